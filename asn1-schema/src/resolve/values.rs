//! Value notation, read against a type.

use asn1_core::{GeneralizedTime, UtcTime};

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Entity, Site};
use super::stages::Base;
use crate::model::{
    ComponentList, Constraints, Kind, NamedNumber, Number, Presence, Real, Role, Row, Type, TypeId,
    Value,
};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Setting, Tokens, TypeKind, ValueKind};
use crate::syntax::{Lexeme, Parsed, Parser, well_known_arc};

pub(super) fn separated<'a, T>(
    parser: &mut Parser<'a>,
    item: fn(&mut Parser<'a>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut items = Vec::new();
    while !parser.is_done() && (items.is_empty() || parser.eat(",")) {
        items.push(item(parser)?);
    }
    Ok(items)
}

pub(super) fn named_value(parser: &mut Parser) -> Parsed<(Name, ast::Value)> {
    Ok((parser.name(Lexeme::Identifier, "the name of a component")?, parser.value()?))
}

/// Pads with zeros to whole octets (X.680 23.5, 23.6).
fn octets(bits: &[bool]) -> Vec<u8> {
    let octet = |bits: &[bool]| {
        bits.iter().enumerate().fold(0, |octet, (at, &bit)| octet | u8::from(bit) << (7 - at))
    };
    bits.chunks(8).map(octet).collect()
}

impl Resolver<'_> {
    /// A number that is neither a bound nor a value of the schema's: a tag's, say.
    pub(super) fn integer(&mut self, value: &ast::Value, site: &Site) -> Resolved<i128> {
        let number = self.number(value, site)?.signed();
        number.map_or_else(|| self.fail(value.span, "this number is too large"), Ok)
    }

    pub(super) fn number(&mut self, value: &ast::Value, site: &Site) -> Resolved<Number> {
        match self.value(value, &Kind::Integer(Vec::new()).into(), site)? {
            Value::Integer(number) => Ok(number),
            _ => self.fail(value.span, "expected a number"),
        }
    }

    pub(super) fn value_setting(
        &mut self,
        setting: &Setting,
        ty: &Type,
        site: &Site,
    ) -> Resolved<Value> {
        match setting {
            Setting::Value(value) => self.value(value, ty, site),
            Setting::Type(written) if matches!(*written.kind, TypeKind::Plain(Kind::Null)) => {
                self.value(&ast::Value { span: written.span, kind: ValueKind::Null }, ty, site)
            }
            Setting::Type(written) => self.fail(written.span, "expected a value, found a type"),
        }
    }

    pub(super) fn value(
        &mut self,
        written: &ast::Value,
        ty: &Type,
        site: &Site,
    ) -> Resolved<Value> {
        let base = self.base(ty, true)?;
        self.value_of(written, &base, site)
    }

    pub(super) fn value_of(
        &mut self,
        written: &ast::Value,
        base: &Base,
        site: &Site,
    ) -> Resolved<Value> {
        self.deeper(written.span, |this| {
            let value = this.read(written, base, site)?;
            this.spend(value.weight(), written.span)?;
            this.conform(value, base, written.span)
        })
    }

    pub(super) fn referenced_value(
        &mut self,
        reference: &ast::Reference,
        site: &Site,
    ) -> Resolved<Value> {
        match self.entity(reference, site)? {
            Entity::Value(value) => {
                self.spend(value.weight(), reference.name.span).map(|()| (*value).clone())
            }
            other => self.mismatch(&reference.name, &other, "a value"),
        }
    }

    fn read(&mut self, written: &ast::Value, base: &Base, site: &Site) -> Resolved<Value> {
        let kind = &base.kind;
        Ok(match (&written.kind, kind) {
            (ValueKind::Containing(value), Kind::Containing { inner, .. }) => {
                Value::Containing(Box::new(self.value(value, inner, site)?))
            }
            (ValueKind::Reference(reference), Kind::Containing { .. }) => {
                self.referenced_value(reference, site)?
            }
            (_, Kind::Any | Kind::Table(_)) => self.typed(written, site)?,
            (_, Kind::Containing { .. }) | (ValueKind::Open(..) | ValueKind::Containing(_), _) => {
                Value::Opaque
            }
            (ValueKind::Reference(reference), _) => {
                match (reference.bare().and_then(|name| base.numbers.get_key_value(name)), kind) {
                    (Some((name, _)), Kind::Enumerated(_)) => Value::Enumerated(name.clone()),
                    (Some((_, &number)), _) => Value::Integer(number.into()),
                    (None, _) => self.referenced_value(reference, site)?,
                }
            }
            (ValueKind::Null, _) => Value::Null,
            (ValueKind::Boolean(flag), _) => Value::Boolean(*flag),
            (ValueKind::Integer(number), _) => Value::Integer(*number),
            (ValueKind::Real(real), _) => Value::Real(Real(*real)),
            (ValueKind::Decimal(exact), _) => exact.clone().into(),
            (ValueKind::Text(text), _) => Value::Text(text.to_string()),
            (ValueKind::Bits(bits), Kind::OctetString) => Value::Octets(octets(bits)),
            (ValueKind::Bits(bits), _) => Value::Bits(bits.clone()),
            (ValueKind::Choice(name, value), Kind::Choice(members)) => {
                let ty = self.member_type(members, &name.text, name.span)?;
                Value::Choice(name.text.to_string(), Box::new(self.value(value, &ty, site)?))
            }
            // A predefined identification is written as a CHOICE, and held as a SEQUENCE of one.
            (ValueKind::Choice(name, value), Kind::Sequence(members)) if matches!(&members.members[..], [only] if matches!(&*only.name, "fixed" | "syntaxes")) =>
            {
                let ty = self.member_type(members, &name.text, name.span)?;
                Value::Sequence(vec![(name.text.to_string(), self.value(value, &ty, site)?)])
            }
            (ValueKind::Block(block), Kind::Sequence(members) | Kind::Set(members)) => {
                self.components(block, members, site)?
            }
            (ValueKind::Block(block), Kind::List { element, .. }) => {
                let values = self.elements(block, site)?;
                Value::List(
                    values
                        .iter()
                        .map(|value| self.value(value, element, site))
                        .collect::<Resolved<_>>()?,
                )
            }
            (ValueKind::Block(block), Kind::Oid | Kind::RelativeOid) => {
                Value::Oid(self.arcs(block, site)?)
            }
            (ValueKind::Block(block), Kind::BitString(names)) => {
                self.named_bits_set(block, names)?
            }
            (ValueKind::Block(block), Kind::String(_)) => {
                Value::Text(self.characters(block, kind, site, written.span)?)
            }
            (ValueKind::Block(block), Kind::Real) => self.real(block, site, written.span)?,
            (ValueKind::Block(_) | ValueKind::Choice(..), _) => {
                return self.fail(written.span, "this value does not fit its type");
            }
        })
    }

    /// A value of an open type whose key is not at hand. Before 1994 its type was left out.
    fn typed(&mut self, written: &ast::Value, site: &Site) -> Resolved<Value> {
        let (ty, value) = match &written.kind {
            ValueKind::Null => (Kind::Null.into(), Value::Null),
            ValueKind::Open(named, value) => {
                let ty = self.ty(named, site)?;
                let value = self.value(value, &ty, site)?;
                (ty, value)
            }
            ValueKind::Reference(reference) => {
                let symbol = self.symbols.find(site.env.module, reference).filter(|_| {
                    reference.fields.is_empty() && site.env.binding(reference).is_none()
                });
                let span = symbol.map(|it| self.symbols.assignment(it).declared.name.span);
                let value = match span {
                    Some(_) => Some(self.referenced_value(reference, site)?),
                    None => self.attempt(|this| this.referenced_value(reference, site)),
                };
                match (value, self.model.constants.iter().rfind(|each| Some(each.span) == span)) {
                    (Some(Value::Typed(ty, value)), _) => (*ty, *value),
                    (Some(value), Some(constant)) => (constant.ty.clone(), value),
                    _ => return Ok(Value::Opaque),
                }
            }
            _ => return Ok(Value::Opaque),
        };
        self.value_types.extend(ty.references());
        Ok(Value::Typed(ty.into(), value.into()))
    }

    /// The elements of a list, each of which may follow the name that the type gives them (X.680 26.3).
    fn elements(&mut self, block: &Tokens, site: &Site) -> Resolved<Vec<ast::Value>> {
        let mut parser = Parser::new(self.tokens, block.clone());
        let is_named = parser.name(Lexeme::Identifier, "").is_ok_and(|name| {
            let reference =
                ast::Reference { module: None, name, arguments: Vec::new(), fields: Vec::new() };
            let symbol = self.symbols.find(site.env.module, &reference);
            symbol.is_none_or(|symbol| self.symbols.assignment(symbol).parameters.is_empty())
                && !(parser.is_done() || [",", ":", "."].iter().any(|next| parser.sees(next)))
        });
        self.inside(block, |parser| match is_named {
            true => separated(parser, |parser| named_value(parser).map(|(_, value)| value)),
            false => separated(parser, Parser::value),
        })
    }

    fn components(
        &mut self,
        block: &Tokens,
        members: &ComponentList,
        site: &Site,
    ) -> Resolved<Value> {
        let mut written = Vec::new();
        for (name, value) in self.inside(block, |parser| separated(parser, named_value))? {
            let member = self.model.flattened(members).find(|member| member.name == *name.text);
            written.push((
                member.and_then(|member| member.sibling_key()).map(str::to_owned),
                name,
                value,
            ));
        }
        // In a value of a SET, a key may come after its open type.
        written.sort_by_key(|(key, ..)| key.is_some());
        let mut components: Vec<(String, Value)> = Vec::new();
        for (key, name, value) in written {
            let ty = self.member_type(members, &name.text, name.span)?;
            let given = components.iter().find(|(name, _)| Some(name) == key.as_ref());
            let default = || match &self
                .model
                .flattened(members)
                .find(|it| Some(&it.name) == key.as_ref())?
                .presence
            {
                Presence::Default(key) => Some(key.clone()),
                _ => None,
            };
            let value = match given.map(|(_, key)| key.clone()).or_else(default) {
                Some(key) => self.keyed(&value, &ty, &key, site)?,
                None => self.value(&value, &ty, site)?,
            };
            components.push((name.text.to_string(), value));
        }
        Ok(Value::Sequence(components))
    }

    /// The value of a component in whose table `key` selects the row.
    fn keyed(
        &mut self,
        written: &ast::Value,
        ty: &Type,
        key: &Value,
        site: &Site,
    ) -> Resolved<Value> {
        Ok(match (&written.kind, self.base(ty, true)?.kind) {
            (ValueKind::Open(named, value), Kind::Table(table)) => {
                let may_grow = table.extensible && key.is_known() && self.job_home.is_none();
                let held = match (table.row(key), ty.reference()) {
                    (Some((_, row)), _) => row.ty.clone(),
                    (None, Some(id)) if may_grow => {
                        let held = self.ty(named, site)?;
                        self.add_row(id, key, &held);
                        held
                    }
                    _ => return self.value(written, ty, site),
                };
                let value = self.value(value, &held, site)?;
                Value::Typed(held.into(), value.into())
            }
            (ValueKind::Containing(value), Kind::Containing { inner, .. }) => {
                Value::Containing(Box::new(self.keyed(value, &inner, key, site)?))
            }
            (ValueKind::Block(block), Kind::List { element, .. }) => {
                let values = self.elements(block, site)?;
                let values = values.iter().map(|value| self.keyed(value, &element, key, site));
                Value::List(values.collect::<Resolved<_>>()?)
            }
            _ => self.value(written, ty, site)?,
        })
    }

    fn member_type(&mut self, members: &ComponentList, name: &str, span: Span) -> Resolved<Type> {
        let found = self
            .model
            .flattened(members)
            .find(|member| member.name == name)
            .map(|member| member.ty.clone());
        found.map_or_else(|| self.fail(span, format!("the type has no member `{name}`")), Ok)
    }

    /// Checks a value, which may come from a reference to another type, against `base`.
    fn conform(&mut self, value: Value, base: &Base, span: Span) -> Resolved<Value> {
        let held = &base.constraints;
        let sized = |size: usize| held.size.as_ref().is_none_or(|sizes| sizes.admits(size as i128));
        let part = |value: Value, ty: &Type, this: &mut Self| {
            let base = this.base(ty, true)?;
            this.deeper(span, |this| this.conform(value, &base, span))
        };
        let (admitted, value) = match (value, &base.kind) {
            (Value::Containing(value), Kind::Containing { inner, .. }) => {
                (true, Value::Containing(Box::new(part(*value, inner, self)?)))
            }
            (value @ Value::Typed(..), Kind::Any | Kind::Table(_)) => (true, value),
            // That of a field whose type another field gives.
            (Value::Typed(_, value), _) => return self.conform(*value, base, span),
            (Value::Opaque | Value::Containing(_), _)
            | (Value::Bits(_) | Value::Octets(_), Kind::Containing { .. }) => (true, Value::Opaque),
            (Value::Integer(number), Kind::Real) => {
                let exact = number.to_string().parse().expect("an integer is a `realnumber`");
                (true, in_base(exact, held))
            }
            (Value::ExactReal(exact), Kind::Real) => (true, in_base(exact, held)),
            (Value::Integer(number), Kind::Integer(_)) => (
                held.value.as_ref().is_none_or(|range| range.admits(number)),
                Value::Integer(number),
            ),
            (Value::Bits(bits), Kind::BitString(names)) if names.is_empty() => {
                (sized(bits.len()), Value::Bits(bits))
            }
            (Value::Bits(mut bits), Kind::BitString(_)) => {
                bits.truncate(bits.iter().rposition(|&bit| bit).map_or(0, |last| last + 1));
                let longest = held.size.as_ref().and_then(|size| size.admitted().max());
                (
                    longest.is_none_or(|longest| Number::Natural(bits.len() as u128) <= longest),
                    Value::Bits(bits),
                )
            }
            (Value::Octets(octets), Kind::OctetString) => {
                (sized(octets.len()), Value::Octets(octets))
            }
            (Value::Text(text), Kind::UtcTime) => {
                (text.parse::<UtcTime>().is_ok(), Value::Text(text))
            }
            (Value::Text(text), Kind::GeneralizedTime) => {
                (text.parse::<GeneralizedTime>().is_ok(), Value::Text(text))
            }
            (Value::Text(text), Kind::Time(ty)) => {
                match ty.admit(&text, held.settings.unwrap_or_default()) {
                    Ok(()) => (true, Value::Text(text)),
                    Err(fault) => return self.fail(span, fault.to_string()),
                }
            }
            (Value::Text(text), Kind::String(string)) => {
                let mut alphabet = string.repertoire();
                if let Some(permitted) = &held.alphabet {
                    alphabet = alphabet.intersection(permitted.admitted());
                }
                let spelt = text.chars().all(|c| alphabet.contains(c));
                (spelt && sized(text.chars().count()), Value::Text(text))
            }
            (Value::Enumerated(name), Kind::Enumerated(_)) => {
                (base.numbers.contains_key(&name), Value::Enumerated(name))
            }
            (Value::List(values), Kind::List { element, .. }) => (
                sized(values.len()),
                Value::List(
                    values
                        .into_iter()
                        .map(|value| part(value, element, self))
                        .collect::<Resolved<_>>()?,
                ),
            ),
            (Value::Choice(name, value), Kind::Choice(members)) => {
                let ty = self.member_type(members, &name, span)?;
                (true, Value::Choice(name, Box::new(part(*value, &ty, self)?)))
            }
            (Value::Sequence(components), Kind::Sequence(members) | Kind::Set(members)) => {
                self.check_complete(&components, members, span)?;
                let mut checked = Vec::new();
                for (name, value) in components {
                    let ty = self.member_type(members, &name, span)?;
                    checked.push((name, part(value, &ty, self)?));
                }
                (true, Value::Sequence(checked))
            }
            (value @ Value::Null, Kind::Null)
            | (value @ Value::Boolean(_), Kind::Boolean)
            | (value @ Value::Real(_), Kind::Real) => (true, value),
            (Value::Oid(arcs), Kind::Oid) => {
                (matches!(arcs[..], [0..=2] | [0 | 1, 0..40, ..] | [2, ..]), Value::Oid(arcs))
            }
            (Value::Oid(arcs), Kind::RelativeOid) => (!arcs.is_empty(), Value::Oid(arcs)),
            _ => return self.fail(span, "this value does not fit its type"),
        };
        if admitted {
            Ok(value)
        } else {
            self.fail(span, "this value is outside what its type admits")
        }
    }

    fn check_complete(
        &mut self,
        components: &[(String, Value)],
        members: &ComponentList,
        span: Span,
    ) -> Resolved<()> {
        let given = |name: &str| components.iter().any(|(given, _)| given == name);
        let groups = members
            .members
            .iter()
            .filter(|member| member.role == Role::Group)
            .filter_map(|group| self.model.base(&group.ty).members());
        let begun = groups.filter(|group| group.members.iter().any(|member| given(&member.name)));
        let mut all = std::iter::once(members).chain(begun).flat_map(|all| &all.members);
        let missing = all.find(|member| {
            member.role == Role::Root
                && member.presence == Presence::Required
                && !given(&member.name)
        });
        match missing.map(|member| format!("this value lacks the component `{}`", member.name)) {
            Some(message) => self.fail(span, message),
            None => Ok(()),
        }
    }

    fn arcs(&mut self, block: &Tokens, site: &Site) -> Resolved<Vec<u128>> {
        let written = self.inside(block, Parser::arcs)?;
        let mut arcs = Vec::new();
        for arc in written {
            let value = match &arc.kind {
                ValueKind::Integer(number) => Value::Integer(*number),
                ValueKind::Reference(reference) => {
                    let is_defined = site.env.binding(reference).is_some()
                        || self.symbols.find(site.env.module, reference).is_some();
                    match reference.bare().and_then(|name| well_known_arc(&arcs, name)) {
                        Some(known) if !is_defined => Value::Oid(vec![known]),
                        _ => self.referenced_value(reference, site)?,
                    }
                }
                _ => Value::Null,
            };
            match value {
                Value::Integer(Number::Natural(number)) => arcs.push(number),
                Value::Oid(more) => arcs.extend(more),
                _ => {
                    return self.fail(
                        arc.span,
                        "expected an arc: a number from 0, or an object identifier",
                    );
                }
            }
        }
        Ok(arcs)
    }

    fn named_bits_set(&mut self, block: &Tokens, names: &[NamedNumber]) -> Resolved<Value> {
        let mut bits = Vec::new();
        for name in self.inside(block, |parser| {
            separated(parser, |parser| parser.name(Lexeme::Identifier, "a named bit"))
        })? {
            let Some(bit) = names.iter().find(|bit| bit.name == *name.text) else {
                return self.fail(name.span, format!("the type has no bit named `{}`", name.text));
            };
            let at = bit.number as usize;
            bits.resize(bits.len().max(at + 1), false);
            bits[at] = true;
        }
        Ok(Value::Bits(bits))
    }

    /// `{ column, row }`, `{ group, plane, row, cell }` or a list of strings (X.680 41.8).
    fn characters(
        &mut self,
        block: &Tokens,
        kind: &Kind,
        site: &Site,
        span: Span,
    ) -> Resolved<String> {
        let parts = self.inside(block, |parser| separated(parser, Parser::value))?;
        let numbers = parts.iter().map(|part| match part.kind {
            ValueKind::Integer(Number::Natural(number)) => u8::try_from(number).ok(),
            _ => None,
        });
        let code = match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[column @ 0..16, row @ 0..16]) => u32::from(column << 4 | row),
            Some(&[group, plane, row, cell]) => u32::from_be_bytes([group, plane, row, cell]),
            _ => {
                let mut text = String::new();
                for part in &parts {
                    if let Value::Text(piece) = self.value(part, &kind.clone().into(), site)? {
                        text += &piece;
                    }
                }
                return Ok(text);
            }
        };
        char::from_u32(code).map_or_else(
            || self.fail(span, "this is not a Unicode character"),
            |c| Ok(c.to_string()),
        )
    }

    fn real(&mut self, block: &Tokens, site: &Site, span: Span) -> Resolved<Value> {
        let parts = self.inside(block, |parser| separated(parser, named_value))?;
        let numbers =
            parts.iter().map(|(_, part)| self.integer(part, site)).collect::<Resolved<Vec<_>>>()?;
        let text = match numbers[..] {
            [0, 2 | 10, _] => "0".to_owned(),
            [mantissa, 2, exponent] => {
                format!("{{ mantissa {mantissa}, base 2, exponent {exponent} }}")
            }
            [mantissa, 10, exponent] => format!("{mantissa}e{exponent}"),
            _ => String::new(),
        };
        let is_small = numbers.get(2).is_some_and(|&exponent| exponent < 0);
        match text.parse().ok().filter(|real: &asn1_core::Real| is_small || real.to_f64().is_some()) {
            Some(real) => Ok(real.into()),
            None => self.fail(span, "expected `{ mantissa m, base 2 or 10, exponent e }` within the range of a 64-bit float"),
        }
    }

    /// Adds to an extensible table what a value of the schema says: that `key` selects `ty`.
    fn add_row(&mut self, table: TypeId, key: &Value, ty: &Type) {
        if self.disputed.get(&table).is_some_and(|all| all.iter().any(|it| it.0 == *key)) {
            return;
        }
        let row = Row { name: self.type_label(ty), key: key.clone(), ty: ty.clone() };
        if let Kind::Table(table) = &mut self.model.definitions[table.0].ty.kind {
            table.rows.push(row);
        }
    }
}

/// X.680 21.8: a number in decimal has base 10, unless its type allows only base 2.
fn in_base(exact: asn1_core::Real, held: &Constraints) -> Value {
    if exact.is_decimal() && !held.admits_decimal() {
        return Value::Real(Real(exact.to_f64().unwrap_or(0.0)));
    }
    exact.into()
}
