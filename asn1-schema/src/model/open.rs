//! What the values of open types are called, and the open types that are left without a table.

use std::collections::HashSet;
use std::mem::discriminant;

use asn1_core::__private::Tag;

use super::{
    Constant, Kind, Member, Model, Note, Origin, Presence, Row, Table, Type, TypeId, Value,
};
use crate::source::Span;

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

    /// Whether two types are one but for tags and constraints (X.680 annex C).
    pub(crate) fn is_same_type(&self, a: &Type, b: &Type) -> bool {
        self.are_same(a, b, &mut HashSet::new())
    }

    /// `seen` has the pairs of definitions that are being compared, or have been.
    fn are_same(&self, a: &Type, b: &Type, seen: &mut HashSet<[TypeId; 2]>) -> bool {
        if let [Some(a), Some(b)] = [a, b].map(|ty| self.definition_of(ty))
            && (a == b || !seen.insert([a, b]))
        {
            return true;
        }
        match (self.base(a), self.base(b)) {
            (Kind::Any | Kind::Table(_), Kind::Any | Kind::Table(_)) => true,
            (a, b) if a.universal_tag() != b.universal_tag() => false,
            (Kind::Containing { .. }, _) | (_, Kind::Containing { .. }) => true,
            (Kind::List { element: a, .. }, Kind::List { element: b, .. }) => {
                self.are_same(a, b, seen)
            }
            (Kind::Enumerated(a), Kind::Enumerated(b)) => {
                let [a, b] = [a, b].map(|all| {
                    all.items().map(|item| (&item.name, item.number)).collect::<HashSet<_>>()
                });
                a == b
            }
            (a, b) => {
                let members = |kind| {
                    Vec::from_iter(
                        Kind::members(kind).into_iter().flat_map(|it| self.flattened(it)),
                    )
                };
                let (ours, theirs) = (members(a), members(b));
                discriminant(a) == discriminant(b)
                    && ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(a, b)| {
                        a.name == b.name
                            && a.presence == b.presence
                            && self.are_same(&a.ty, &b.ty, seen)
                    })
            }
        }
    }

    /// Where each open type of several types and no key is written that can lie inside itself.
    /// Decoding that by trials would read each level twice for the one around it.
    pub(crate) fn recursive_unions(&self) -> Vec<(Span, &'static str)> {
        const WHY: &str = "it has several types and no key, and can lie inside itself";
        let is_union =
            |id: &TypeId| self.table(*id).is_some_and(|it| it.is_keyless() && it.rows.len() > 1);
        if !self.ids().any(|id| is_union(&id)) {
            return Vec::new();
        }
        let recursive = self.cycles().into_iter().filter(|cycle| cycle.len() > 1);
        recursive.flatten().filter(is_union).map(|id| (self[id].span, WHY)).collect()
    }

    /// Makes a plain string of each `CONTAINING` whose type is not known. Its contents need not be
    /// an encoding: under RFC 5912, an RSA signature is none.
    pub(crate) fn plain_unknown_contents(&mut self) {
        let is_any = |ty: &Type| {
            matches!(self.base(ty), Kind::Any)
                && self.tags(ty).is_empty()
                && self.layers(ty).all(|layer| layer.why_encoded.is_none())
        };
        let open: Vec<_> = self.definitions.iter().map(|each| is_any(&each.ty)).collect();
        let mut simplify = |ty: &mut Type| {
            let Kind::Containing { bits, inner } = &mut ty.kind else { return };
            let is_open = match inner.kind {
                Kind::Reference(id) => open[id.0],
                ref kind => matches!(kind, Kind::Any),
            };
            if is_open && inner.tags.is_empty() && inner.why_encoded.is_none() {
                ty.notes.append(&mut inner.notes);
                ty.kind = if *bits { Kind::BitString(Vec::new()) } else { Kind::OctetString };
            }
        };
        self.types_mut().for_each(|ty| ty.visit_mut(&mut simplify));
    }

    /// Makes OPTIONAL each component whose DEFAULT has a part of no known type, or a wrapped one.
    pub(crate) fn drop_untyped_defaults(&mut self) {
        self.ids().for_each(|owner| self.drop_untyped_defaults_of(owner));
    }

    /// The same for the components of one type.
    pub(crate) fn drop_untyped_defaults_of(&mut self, owner: TypeId) {
        for index in 0..self.members_of(owner).len() {
            let member = &self.members_of(owner)[index];
            let defaults = match &member.presence {
                Presence::Default(value) => std::slice::from_ref(value),
                _ => &member.keyed_defaults,
            };
            let Some(why) = defaults.iter().find_map(|it| self.untyped(it, &member.ty)) else {
                continue;
            };
            let mut member = Member {
                presence: Presence::Optional,
                keyed_defaults: Vec::new(),
                ..member.clone()
            };
            let text =
                format!("a DEFAULT that holds {why} is not applied: the component is OPTIONAL");
            member.ty.notes.push(Note { span: member.span, text });
            self.set_member((owner, index), member);
        }
    }

    /// Whether `member` is an open type with a DEFAULT, and some key selects the type of that.
    pub(crate) fn may_have_default(&self, member: &Member) -> bool {
        match (member.keyed_defaults.first(), self.base(&member.ty)) {
            (Some(Value::Typed(own, _)), Kind::Table(table)) => {
                table.rows.iter().any(|row| self.is_same_type(own, &row.ty))
            }
            (bound, _) => bound.is_some(),
        }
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
        const OPEN: &str =
            "a value of an open type whose type its key does not select (against X.682 10.19)";
        match (value, self.base(ty)) {
            _ if ty.wrapper.is_some() => Some("a member that is kept `lazy`, `raw` or `secret`"),
            (Value::Open(key, value), Kind::Table(table)) => {
                table.row(key).map_or(Some(OPEN), |(_, row)| self.untyped(value, &row.ty))
            }
            (Value::Containing(value), Kind::Containing { inner, .. }) => {
                self.untyped(value, inner)
            }
            (Value::Opaque, Kind::Any | Kind::Table(_)) => {
                Some("a value of an open type that does not name its type (against X.681 14.8)")
            }
            (Value::Typed(..), Kind::Table(_)) => Some(OPEN),
            (Value::Opaque, Kind::Containing { .. }) => {
                Some("the encoded form of a `CONTAINING` (against X.680 22.20 and 23.10)")
            }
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
