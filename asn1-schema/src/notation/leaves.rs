//! The values that hold no other.

use std::fmt::Display;

use asn1_core::dynamic::Value;
use asn1_core::{BitString, Integer, Oid, Real, RelativeOid};

use super::kept::NAME;
use super::{Misread, Read, Walk};
use crate::derived;
use crate::diagnostic::suggestion;
use crate::model::{Enumeration, Kind, NamedNumber, RealForm, Type};
use crate::source::Span;
use crate::syntax::{Lexeme, well_known_arc};

fn valid<T>(span: Span, result: Result<T, impl Display>) -> Read<T> {
    result.map_err(|fault| Misread::new(span, fault.to_string()))
}

impl<'m> Walk<'_, 'm> {
    /// Reads a value of a type that is no ENUMERATED, and holds no other.
    pub(super) fn builtin(&mut self, ty: &Type) -> Read<Value<'m>> {
        let (model, token, start) = (self.model, self.parser.peek(0), self.span());
        let is_number =
            matches!(token.kind, Lexeme::Number | Lexeme::Real) || self.parser.sees("-");
        let is_bits = matches!(token.kind, Lexeme::Binary | Lexeme::Hex);
        let (is_text, is_block) = (token.kind == Lexeme::Text, self.parser.sees("{"));
        self.charge(token.text.len())?;
        let wanted = match model.base(ty) {
            Kind::Null if self.parser.eat("NULL") => return Ok(Value::Null),
            Kind::Null => "`NULL`",
            Kind::Boolean if self.parser.eat("TRUE") => return Ok(Value::Boolean(true)),
            Kind::Boolean if self.parser.eat("FALSE") => return Ok(Value::Boolean(false)),
            Kind::Boolean => "`TRUE` or `FALSE`",
            Kind::Integer(_) if is_number => {
                let digits = self.digits(false)?;
                let big = || valid(start, digits.parse::<Integer>()).map(Value::BigInteger);
                return digits.parse().map_or_else(|_| big(), |small| Ok(Value::Integer(small)));
            }
            Kind::Integer(names) => match self.named(names.iter()) {
                Some(named) => return Ok(Value::Integer(named.number)),
                None => "a number",
            },
            Kind::Real if token.kind != Lexeme::Identifier && !self.parser.sees_at(1, ".") => {
                return self.real(model.constraints(ty).real_form());
            }
            Kind::Real => "a number",
            Kind::OctetString if is_bits => return Ok(Value::OctetString(self.parser.bits()?.0)),
            Kind::OctetString => "hex digits such as '1F'H",
            Kind::BitString(_) if is_bits => {
                let (octets, len) = self.parser.bits()?;
                return valid(start, BitString::new(octets, len)).map(Value::BitString);
            }
            Kind::BitString(names) if is_block => return self.named_bits(ty, names),
            Kind::BitString(_) => "bits such as '0101'B",
            Kind::Oid if is_block => {
                return valid(start, Oid::from_arcs(&self.arcs()?)).map(Value::Oid);
            }
            Kind::RelativeOid if is_block => {
                return valid(start, RelativeOid::from_arcs(&self.arcs()?)).map(Value::RelativeOid);
            }
            Kind::Oid | Kind::RelativeOid => "arcs such as { 1 2 840 }",
            kind if is_text || is_block => {
                let text = self.characters()?;
                return text_of(kind, text, start);
            }
            _ => "a string in double quotes",
        };
        self.reference(wanted)
    }

    pub(super) fn item(&mut self, all: &'m Enumeration) -> Read<Value<'m>> {
        let token = self.parser.peek(0);
        if let Some(item) = self.named(all.items()) {
            Ok(Value::Enumerated(&item.name))
        } else if let (NAME, Some(additions)) = (&*token.text, &all.additions) {
            self.newer_item(all, additions.len())
        } else {
            self.reference("an item of the type").map_err(|mut mistake| {
                mistake.message += &suggestion(&token.text, all.items().map(|it| it.name.as_str()));
                mistake
            })
        }
    }

    /// Reads the identifier of one of `names`, if that is next.
    fn named<'n>(
        &mut self,
        mut names: impl Iterator<Item = &'n NamedNumber>,
    ) -> Option<&'n NamedNumber> {
        let token = self.parser.peek(0);
        let found = names.find(|it| token.kind == Lexeme::Identifier && it.name == *token.text)?;
        self.parser.bump();
        Some(found)
    }

    /// A number of any size, with its sign.
    pub(super) fn digits(&mut self, may_be_real: bool) -> Read<String> {
        let sign = if self.parser.eat("-") { "-" } else { "" };
        match self.parser.peek(0).kind {
            Lexeme::Number => {}
            Lexeme::Real if may_be_real => {}
            _ => return self.expected(if may_be_real { "a number" } else { "a whole number" }),
        }
        Ok(format!("{sign}{}", self.parser.bump().text))
    }

    /// Digits are a float, as in a schema, unless that would lose some of them.
    fn real(&mut self, form: Option<RealForm>) -> Read<Value<'m>> {
        let start = self.span();
        let words = [
            ("PLUS-INFINITY", f64::INFINITY),
            ("MINUS-INFINITY", f64::NEG_INFINITY),
            ("NOT-A-NUMBER", f64::NAN),
        ];
        if let Some((_, float)) = words.iter().find(|(word, _)| self.parser.eat(word)) {
            return Ok(Value::Real(*float));
        }
        let is_plain = !self.parser.sees("{");
        let text = if is_plain { self.digits(true)? } else { self.real_components()? };
        let real: Real = valid(start, text.parse())?;
        let float = real.to_f64();
        let is_same = |float: &f64| {
            Real::from(*float) == real
                || (is_plain || form.is_some())
                    && format!("{float:e}").parse().is_ok_and(|it: Real| it == real)
        };
        let float = match form {
            Some(RealForm::Binary32) if real.is_decimal() => {
                text.parse::<f32>().ok().filter(|it| it.is_finite() && *it != 0.0).map(f64::from)
            }
            Some(RealForm::Binary64) if real.is_decimal() => float,
            Some(RealForm::Decimal) if !is_plain => None,
            _ => float.filter(is_same),
        };
        Ok(float.map_or(Value::ExactReal(real), Value::Real))
    }

    /// Reads `{ mantissa m, base b, exponent e }`, and gives it as a [`Real`] parses it.
    fn real_components(&mut self) -> Read<String> {
        let (start, mut numbers) = (self.span(), Vec::new());
        self.braces(|this| {
            let name = ["mantissa", "base", "exponent"].get(numbers.len()).unwrap_or(&"}");
            if *this.parser.peek(0).text != **name {
                return this.expected(&format!("`{name}`"));
            }
            this.parser.bump();
            this.digits(false).map(|digits| numbers.push(digits))
        })?;
        match &numbers[..] {
            [mantissa, base, exponent] if base == "10" || base == "2" && mantissa == "0" => {
                Ok(format!("{mantissa}e{exponent}"))
            }
            [mantissa, base, exponent] if base == "2" => {
                Ok(format!("{{ mantissa {mantissa}, base 2, exponent {exponent} }}"))
            }
            _ => Err(Misread::new(start, "expected `{ mantissa m, base 2 or 10, exponent e }`")),
        }
    }

    fn named_bits(&mut self, ty: &Type, names: &[NamedNumber]) -> Read<Value<'m>> {
        let mut bits = Vec::new();
        self.braces(|this| {
            let Some(bit) = this.named(names.iter()) else {
                return this.expected("a named bit of the type");
            };
            let at = bit.number as usize;
            bits.resize(bits.len().max(at + 1), false);
            bits[at] = true;
            Ok(())
        })?;
        let model = self.model;
        let sized = Type { constraints: model.constraints(ty), ..model.base(ty).clone().into() };
        let bits = derived::padded(&bits, &sized);
        self.charge(bits.len() / 8)?;
        Ok(Value::BitString(bits.into_iter().collect()))
    }

    /// X.680 32.3: numbers, `name (number)`, the names of the first arcs, and other values.
    fn arcs(&mut self) -> Read<Vec<u128>> {
        let mut arcs = Vec::new();
        self.parser.expect("{")?;
        while !self.parser.eat("}") {
            let is_numbered =
                self.parser.peek(0).kind == Lexeme::Identifier && self.parser.sees_at(1, "(");
            if is_numbered {
                _ = (self.parser.bump(), self.parser.bump());
            }
            let token = self.parser.peek(0);
            let known =
                (token.kind == Lexeme::Identifier).then(|| well_known_arc(&arcs, &token.text));
            if token.kind == Lexeme::Number {
                arcs.push(valid(
                    token.span,
                    self.parser.bump().text.parse().map_err(|_| "an arc has at most 128 bits"),
                )?);
            } else {
                match (self.reference("an arc"), known.flatten()) {
                    (Ok(Value::Oid(oid)), _) if arcs.is_empty() => arcs.extend(oid.arcs()),
                    (Ok(Value::RelativeOid(oid)), _) => arcs.extend(oid.arcs()),
                    (Ok(Value::Integer(number @ 0..)), _) => arcs.push(number as u128),
                    (Ok(_), _) => return Err(Misread::new(token.span, "this value is no arc")),
                    (Err(_), Some(arc)) => _ = (arcs.push(arc), self.parser.bump()),
                    (Err(mistake), None) => return Err(mistake),
                }
            }
            if is_numbered {
                self.parser.expect(")")?;
            }
        }
        self.charge(arcs.len()).map(|()| arcs)
    }

    /// A string, a character by its place in the code table, or a list of those (X.680 41.8).
    fn characters(&mut self) -> Read<String> {
        let mut text = String::new();
        if self.parser.sees("{") && self.parser.peek(1).kind != Lexeme::Number {
            self.braces(|this| this.piece(&mut text))?;
        } else {
            self.piece(&mut text)?;
        }
        self.charge(text.len()).map(|()| text)
    }

    fn piece(&mut self, text: &mut String) -> Read<()> {
        let (start, mut numbers) = (self.span(), Vec::new());
        if self.parser.peek(0).kind == Lexeme::Text {
            text.push_str(&self.parser.bump().text);
        } else if self.parser.sees("{") {
            self.braces(|this| {
                this.digits(false).map(|digits| numbers.push(digits.parse::<u8>().ok()))
            })?;
            let code = match numbers.into_iter().collect::<Option<Vec<_>>>().as_deref() {
                Some(&[column @ 0..16, row @ 0..16]) => Some(u32::from(column << 4 | row)),
                Some(&[group, plane, row, cell]) => {
                    Some(u32::from_be_bytes([group, plane, row, cell]))
                }
                _ => None,
            };
            text.push(valid(
                start,
                code.and_then(char::from_u32).ok_or("this is not a Unicode character"),
            )?);
        } else {
            match self.reference("a string in double quotes")? {
                Value::Text(piece) => text.push_str(&piece),
                Value::LegacyText(octets) => text.extend(octets.into_iter().map(char::from)),
                _ => return Err(Misread::new(start, "this value is no string")),
            }
        }
        Ok(())
    }
}

/// As in JER and XER, each octet of a legacy string is the character of Latin-1.
fn text_of<'m>(kind: &Kind, text: String, span: Span) -> Read<Value<'m>> {
    match kind {
        Kind::UtcTime => valid(span, text.parse()).map(Value::UtcTime),
        Kind::GeneralizedTime => valid(span, text.parse()).map(Value::GeneralizedTime),
        Kind::Time(ty) => valid(span, Value::parse_time(*ty, &text)),
        Kind::String(kind) if kind.is_legacy() => {
            let octets = text.chars().map(|c| {
                u8::try_from(c).map_err(|_| "this type takes only characters up to U+00FF")
            });
            valid(span, octets.collect()).map(Value::LegacyText)
        }
        _ => Ok(Value::Text(text)),
    }
}
