//! The values that hold others.

use asn1_core::dynamic::{Value, written::KeptKind};

use super::kept::NAME;
use super::{Misread, Read, Walk};
use crate::diagnostic::suggestion;
use crate::model::{
    ComponentList, KeyPath, Kind, Member, Origin, Presence, Role, Row, Table, Type,
};
use crate::syntax::{Lexeme, Parser, Token, spelling};

/// A SEQUENCE, SET or CHOICE that is being read.
pub(super) struct Frame<'m> {
    all: &'m ComponentList,
    found: Vec<(&'m str, Value<'m>)>,
    /// The member at hand.
    member: Option<&'m Member>,
}

impl<'r, 'm> Walk<'r, 'm> {
    pub(super) fn value(&mut self, ty: &'m Type) -> Read<Value<'m>> {
        self.placed(ty, false)
    }

    /// `bare` says that the value is all that a string contains.
    fn placed(&mut self, ty: &'m Type, bare: bool) -> Read<Value<'m>> {
        self.charge(size_of::<(&str, Value<'_>)>())?;
        let (kind, parser) = (self.model.base(ty), &self.parser);
        let is_kept = &*parser.peek(0).text == NAME && parser.peek(0).kind == Lexeme::Identifier;
        let sees_type = parser.peek(0).kind == Lexeme::Word && !parser.sees_external_value();
        let wanted = match kind {
            Kind::Any | Kind::Table(_) if is_kept => return self.kept(KeptKind::Open { bare }),
            Kind::Choice(all) if is_kept && all.insertion_point.is_some() => {
                return self.kept(KeptKind::Alternative);
            }
            Kind::Enumerated(all) => return self.item(all),
            Kind::Sequence(_) | Kind::Set(_) | Kind::List { .. } if !parser.sees("{") => "`{`",
            Kind::Choice(_) if !parser.sees_at(1, ":") => "`alternative : value`",
            Kind::Containing { .. } if !parser.sees("CONTAINING") => "`CONTAINING value`",
            Kind::Any | Kind::Table(_) if !sees_type => "`Type : value`",
            Kind::Sequence(_)
            | Kind::Set(_)
            | Kind::List { .. }
            | Kind::Choice(_)
            | Kind::Containing { .. }
            | Kind::Any
            | Kind::Table(_) => {
                self.depth = self.reach(1)?;
                let value = self.structure(kind)?;
                self.depth += 1;
                return Ok(value);
            }
            _ => return self.builtin(ty),
        };
        self.reference(wanted)
    }

    fn structure(&mut self, kind: &'m Kind) -> Read<Value<'m>> {
        match kind {
            Kind::Sequence(all) | Kind::Set(all) => self.components(all),
            Kind::Choice(all) => self.alternative(all),
            Kind::List { element, .. } => self.elements(element),
            Kind::Table(table) => self.open(table),
            Kind::Containing { inner, .. } => {
                self.parser.bump();
                Ok(Value::Containing(Box::new(self.placed(inner, true)?)))
            }
            _ => self.typed(),
        }
    }

    /// Reads an identifier of one of `all`.
    fn member(&mut self, all: &'m ComponentList, noun: &str) -> Read<&'m Member> {
        let (model, name) = (self.model, self.parser.name(Lexeme::Identifier, "an identifier")?);
        model.flattened(all).find(|member| member.name == *name.text).ok_or_else(|| {
            let hint = suggestion(&name.text, model.flattened(all).map(|it| it.name.as_str()));
            Misread::new(name.span, format!("the type has no {noun} `{}`{hint}", name.text))
        })
    }

    fn frame(&mut self) -> &mut Frame<'m> {
        self.frames.last_mut().expect("a member is inside a frame")
    }

    fn member_value(&mut self, member: &'m Member) -> Read<Value<'m>> {
        self.frame().member = Some(member);
        self.value(&member.ty).map_err(|it| it.inside(format!(".{}", member.name)))
    }

    fn alternative(&mut self, all: &'m ComponentList) -> Read<Value<'m>> {
        let member = self.member(all, "alternative")?;
        self.parser.expect(":")?;
        self.frames.push(Frame { all, found: Vec::new(), member: None });
        let value = self.member_value(member)?;
        self.frames.pop();
        Ok(Value::Choice(&member.name, Box::new(value)))
    }

    /// Each element may follow the name that the type gives them (X.680 26.3).
    fn elements(&mut self, element: &'m Type) -> Read<Value<'m>> {
        let mut values = Vec::new();
        self.braces(|this| {
            let is_last = [",", "}", ":"].iter().any(|next| this.parser.sees_at(1, next));
            if this.parser.peek(0).kind == Lexeme::Identifier
                && element.xml_name.as_deref() == Some(&this.parser.peek(0).text)
                && !is_last
            {
                this.parser.bump();
            }
            let value =
                this.value(element).map_err(|it| it.inside(format!("[{}]", values.len())))?;
            values.push(value);
            Ok(())
        })?;
        Ok(Value::List(values))
    }

    fn components(&mut self, all: &'m ComponentList) -> Read<Value<'m>> {
        let (start, mut seen, mut waiting) = (self.span(), Vec::new(), Vec::new());
        self.frames.push(Frame { all, found: Vec::new(), member: None });
        self.braces(|this| this.component(all, &mut seen, &mut waiting))?;
        for (member, parser) in waiting {
            let after = std::mem::replace(&mut self.parser, parser);
            let value = self.member_value(member)?;
            if !self.parser.sees(",") && !self.parser.sees("}") {
                return self.expected("`,` or `}`");
            }
            self.frame().found.push((&member.name, value));
            self.parser = after;
        }
        let mut found = self.frames.pop().map_or_else(Vec::new, |frame| frame.found);
        let mut sorted = Vec::with_capacity(found.len());
        if let Some(missing) = self.complete(all, &mut found, &mut sorted)? {
            return Err(Misread::new(start, format!("this value lacks the component `{missing}`")));
        }
        sorted.append(&mut found);
        Ok(Value::Sequence(sorted))
    }

    /// A component whose key may be still to come is left `waiting`.
    fn component(
        &mut self,
        all: &'m ComponentList,
        seen: &mut Vec<&'r str>,
        waiting: &mut Vec<(&'m Member, Parser<'r>)>,
    ) -> Read<()> {
        let name: &'r Token = self.parser.peek(0);
        if seen.contains(&&*name.text) {
            return Err(Misread::new(
                name.span,
                format!("the component `{}` is given twice", name.text),
            ));
        }
        seen.push(&name.text);
        let component = match (name.kind, &*name.text) {
            (Lexeme::Identifier, NAME) if all.insertion_point.is_some() => {
                ("...", self.additions(all)?)
            }
            (Lexeme::Identifier, "rest") if all.keeps_rest => ("rest", self.rest()?),
            _ => {
                let member = self.member(all, "component")?;
                let found = &self.frame().found;
                let is_found = |key: &str| found.iter().any(|(name, _)| *name == key);
                if member.defined_by.iter().any(|key| key.up == 0 && !is_found(&key.names[0])) {
                    waiting.push((member, self.parser.clone()));
                    self.pass(&[",", "}"]);
                    return Ok(());
                }
                (member.name.as_str(), self.member_value(member)?)
            }
        };
        self.frame().found.push(component);
        Ok(())
    }

    /// Passes tokens up to one of `ends` outside braces, and gives them.
    fn pass(&mut self, ends: &[&str]) -> &'r [Token] {
        let (start, mut depth) = (self.parser.at, 0_usize);
        while !self.parser.is_done() && (depth > 0 || !ends.iter().any(|end| self.parser.sees(end)))
        {
            let sees = |any: [&str; 2]| usize::from(any.iter().any(|it| self.parser.sees(it)));
            depth = (depth + sees(["{", "("])).saturating_sub(sees(["}", ")"]));
            self.parser.bump();
        }
        &self.tokens[start..self.parser.at]
    }

    /// Moves what is `found` to `sorted` as a decoder gives it: in order, and with each DEFAULT.
    /// Names the first component that is missing.
    fn complete(
        &mut self,
        all: &'m ComponentList,
        found: &mut Vec<(&'m str, Value<'m>)>,
        sorted: &mut Vec<(&'m str, Value<'m>)>,
    ) -> Read<Option<&'m str>> {
        for (index, member) in all.members.iter().enumerate() {
            let place = |found: &[(&str, _)], name| found.iter().position(|(own, _)| *own == name);
            if all.insertion_point == Some(index) {
                sorted.extend(place(found, "...").map(|at| found.swap_remove(at)));
            }
            if member.role == Role::Group {
                let group = self.model.base(&member.ty).members();
                let is_begun = |group: &&ComponentList| {
                    group.members.iter().any(|it| found.iter().any(|(name, _)| *name == it.name))
                };
                if let Some(group) = group.filter(is_begun)
                    && let missing @ Some(_) = self.complete(group, found, sorted)?
                {
                    return Ok(missing);
                }
            } else if let Some(at) = place(found, &member.name) {
                sorted.push(found.swap_remove(at));
            } else if let Presence::Default(value) = &member.presence {
                sorted.push((&member.name, self.constant(value, &member.ty)?));
            } else if member.role == Role::Root && member.presence == Presence::Required {
                return Ok(Some(&member.name));
            }
        }
        Ok(None)
    }

    /// The key that a member of the innermost frame refers to.
    fn key(&self, KeyPath { up, names, .. }: &KeyPath) -> Option<Value<'m>> {
        let (model, frame) = (self.model, self.frames.iter().rev().nth(*up)?);
        let (first, later) = names.split_first()?;
        let default;
        let value = match frame.found.iter().find(|(name, _)| name == first) {
            Some((_, value)) => value,
            None => {
                let member = model.flattened(frame.all).find(|it| it.name == *first)?;
                let Presence::Default(value) = &member.presence else { return None };
                default = model.interpreted(value, &member.ty).ok()?;
                &default
            }
        };
        later.iter().try_fold(value, |value, name| value.get(name)).cloned()
    }

    fn row(&self, table: &'m Table) -> Option<&'m Row> {
        let keys = self.frames.last()?.member?.defined_by.iter().map(|path| self.key(path));
        let keys = keys.collect::<Option<Vec<_>>>()?;
        table.rows.iter().find(|row| {
            match (self.model.interpreted(&row.key, &table.key), &keys[..]) {
                (Ok(own), [key]) => own == *key,
                (Ok(Value::Sequence(own)), _) => own.iter().map(|(_, key)| key).eq(&keys),
                _ => false,
            }
        })
    }

    /// Reads `Type : value`. If the key selects a type, the name must agree with it.
    fn open(&mut self, table: &'m Table) -> Read<Value<'m>> {
        let (model, start) = (self.model, self.span());
        let rows = match self.row(table) {
            _ if table.is_keyless() => &table.rows[..],
            Some(row) => std::slice::from_ref(row),
            None => return self.typed(),
        };
        let written = spelling(self.pass(&[":", ",", "}"]));
        self.parser.expect(":")?;
        let bare = written.split_once('.').map_or(&*written, |(_, bare)| bare);
        let label = |row: &'m Row| model.label(table, row);
        let is_named = |row: &&'m Row| match row.ty.reference().map(|id| model[id].origin) {
            Some(Origin::Assigned) => {
                model.layers(&row.ty).filter_map(Type::reference).any(|id| model[id].name == bare)
            }
            Some(Origin::Instance) if rows.len() == 1 => true,
            _ => written.split(' ').next() == label(row).split(' ').next(),
        };
        let exact = rows.iter().find(|&row| label(row) == bare);
        let Some(row) = exact.or_else(|| rows.iter().find(is_named)) else {
            let names = Vec::from_iter(rows.iter().map(label)).join("` or `");
            let cause = if table.is_keyless() { "expected" } else { "the key selects" };
            return Err(Misread::new(start, format!("{cause} the type `{names}`")));
        };
        let value = self.value(&row.ty).map_err(|it| it.inside(format!(".{}", row.name)))?;
        Ok(Value::Open(label(row), Box::new(value)))
    }
}
