//! What the values of open types are called, and the open types that are left without a table.

use std::mem::discriminant;

use asn1_core::__private::Tag;

use super::{
    Constant, Definition, Kind, Member, Model, Note, Origin, Presence, Row, Table, Type, TypeId,
    Value,
};

impl Model {
    /// What value notation calls `ty` in front of a value of an open type.
    pub fn type_name<'m>(&'m self, ty: &'m Type) -> &'m str {
        match ty.kind {
            Kind::Reference(id) if self[id].origin == Origin::Assigned => &self[id].name,
            _ => match self.base(ty) {
                Kind::List { set: false, .. } => "SEQUENCE OF",
                Kind::List { set: true, .. } => "SET OF",
                Kind::Choice(_) => "CHOICE",
                kind => kind
                    .universal_tag()
                    .and_then(|number| Tag::universal(number).universal_name())
                    .unwrap_or("ANY"),
            },
        }
    }

    /// What the interpreter calls a value of `row`: the name of its type, or the row's own if the
    /// table has no keys and another type of that name.
    pub fn label<'m>(&'m self, table: &'m Table, row: &'m Row) -> &'m str {
        let name = self.type_name(&row.ty);
        let mut alike = table.rows.iter().filter(|it| self.type_name(&it.ty) == name);
        if table.is_keyless() && alike.nth(1).is_some() { &row.name } else { name }
    }

    /// Leaves encoded each open type of several types and no key that can lie inside itself. Trying
    /// every type at every level would take exponential time.
    pub(crate) fn forget_recursive_unions(&mut self) {
        let is_union =
            |id: &TypeId| self.table(*id).is_some_and(|it| it.is_keyless() && it.rows.len() > 1);
        if !self.ids().any(|id| is_union(&id)) {
            return;
        }
        let recursive = self.cycles().into_iter().filter(|cycle| cycle.len() > 1);
        for id in Vec::from_iter(recursive.flatten().filter(is_union)) {
            let Definition { ty, span, .. } = &mut self.definitions[id.0];
            let text = "the open type is left encoded: it has several types and no key, and can lie inside itself";
            *ty = Type {
                notes: vec![Note { span: *span, text: text.to_owned() }],
                ..Kind::Any.into()
            };
        }
    }

    /// Makes a plain string of each `CONTAINING` whose type is not known. Its contents need not be
    /// an encoding: under RFC 5912, an RSA signature is none.
    pub(crate) fn plain_unknown_contents(&mut self) {
        let is_any = |ty: &Type| matches!(self.base(ty), Kind::Any) && self.tags(ty).is_empty();
        let open: Vec<_> = self.definitions.iter().map(|each| is_any(&each.ty)).collect();
        let mut simplify = |ty: &mut Type| {
            let Kind::Containing { bits, inner } = &mut ty.kind else { return };
            let is_open = match inner.kind {
                Kind::Reference(id) => open[id.0],
                ref kind => matches!(kind, Kind::Any),
            };
            if is_open && inner.tags.is_empty() {
                ty.notes.append(&mut inner.notes);
                ty.kind = if *bits { Kind::BitString(Vec::new()) } else { Kind::OctetString };
            }
        };
        self.types_mut().for_each(|ty| ty.visit_mut(&mut simplify));
    }

    /// Makes OPTIONAL each component whose DEFAULT has a part of no known type, or a wrapped one.
    pub(crate) fn drop_untyped_defaults(&mut self) {
        let mut dropped = Vec::new();
        for (owner, definition) in self.definitions.iter().enumerate() {
            let members = definition.ty.kind.members().into_iter().flat_map(|all| &all.members);
            for (index, member) in members.enumerate() {
                let defaults = match &member.presence {
                    Presence::Default(value) => std::slice::from_ref(value),
                    _ => &member.keyed_defaults,
                };
                let why = defaults.iter().find_map(|value| self.untyped(value, &member.ty));
                let is_lost = !defaults.iter().all(|value| self.fits_no_row(value, &member.ty));
                dropped.extend(why.map(|why| (owner, index, why, is_lost)));
            }
        }
        for (owner, index, why, is_lost) in dropped {
            let Some(all) = self.definitions[owner].ty.kind.members_mut() else { continue };
            let member = &mut all.members[index];
            let text =
                format!("a DEFAULT that holds {why} is not applied: the component is OPTIONAL");
            member.presence = Presence::Optional;
            member.keyed_defaults.clear();
            member.ty.notes.extend(is_lost.then_some(Note { span: member.span, text }));
        }
    }

    /// Whether `ty` is an open type in which no key selects a type like that of `value`. As a DEFAULT
    /// that value never applies.
    fn fits_no_row(&self, value: &Value, ty: &Type) -> bool {
        let (Value::Typed(own, _), Kind::Table(table)) = (value, self.base(ty)) else {
            return false;
        };
        table
            .rows
            .iter()
            .all(|row| discriminant(self.base(&row.ty)) != discriminant(self.base(own)))
    }

    /// Warns of each constant that has a part of no known type.
    pub(crate) fn note_untyped_constants(&mut self) {
        for index in 0..self.constants.len() {
            let Constant { name, ty, value, span, .. } = &self.constants[index];
            let note = self.untyped(value, ty).map(|why| Note {
                span: *span,
                text: format!("`{name}` holds {why}, and is left out"),
            });
            self.constants[index].ty.notes.extend(note);
        }
    }

    /// Describes the first part of `value` whose type is not known, or which is wrapped.
    pub(crate) fn untyped(&self, value: &Value, ty: &Type) -> Option<&'static str> {
        const OPEN: &str = "an open type that is left encoded";
        match (value, self.base(ty)) {
            _ if ty.wrapper.is_some() => Some("a member that is kept `lazy`, `raw` or `secret`"),
            (Value::Open(key, value), Kind::Table(table)) => {
                table.row(key).map_or(Some(OPEN), |(_, row)| self.untyped(value, &row.ty))
            }
            (Value::Containing(value), Kind::Containing { inner, .. }) => {
                self.untyped(value, inner)
            }
            (Value::Opaque | Value::Open(..) | Value::Typed(..), Kind::Any | Kind::Table(_)) => {
                Some(OPEN)
            }
            (Value::Opaque, Kind::Containing { .. }) => Some("the encoded form of a `CONTAINING`"),
            (Value::Opaque | Value::Open(..) | Value::Typed(..) | Value::Containing(_), _) => {
                Some("a value of an unknown type")
            }
            (Value::List(values), Kind::List { element, .. }) => {
                values.iter().find_map(|value| self.untyped(value, element))
            }
            (Value::Choice(name, value), Kind::Choice(all)) => {
                self.untyped(value, &all.members.iter().find(|each| each.name == *name)?.ty)
            }
            (Value::Sequence(given), Kind::Sequence(all) | Kind::Set(all)) => {
                given.iter().find_map(|(name, value)| {
                    self.untyped(value, &self.flattened(all).find(|each| each.name == *name)?.ty)
                })
            }
            _ => None,
        }
    }

    /// Turns the member's table into a plain open type, and says whether it had one.
    pub(crate) fn forget_table(&self, member: &mut Member, why: &str) -> bool {
        if member.ty.innermost().and_then(|id| self.table(id)).is_none_or(Table::is_keyless) {
            return false;
        }
        member.defined_by.clear();
        member.keyed_defaults.clear();
        member.ty.visit_mut(&mut |ty| {
            if matches!(ty.kind, Kind::Reference(id) if matches!(self[id].ty.kind, Kind::Table(_)))
            {
                ty.kind = Kind::Any;
            }
        });
        member.ty.notes.push(Note {
            span: member.span,
            text: format!("`{}` is left encoded: {why}", member.name),
        });
        true
    }
}
