//! Finds the empty SEQUENCEs through which 3GPP's protocols grow.
//!
//! A later release puts members inside `nonCriticalExtension SEQUENCE {}` and the like, with no
//! extension marker. An older receiver must ignore their bits (3GPP TS 38.331, 8.1).

use std::collections::HashMap;

use super::{ComponentList, Definition, Kind, Model, Origin, Role, Type, TypeId};

/// `nonCriticalExtension`, `criticalExtensionsFuture`, `messageClassExtension`, and their plurals
/// and versions.
fn is_placeholder_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("criticalextension") || name.starts_with("messageclassextension")
}

/// Where a type stands in the PER encoding of the definition that uses it.
#[derive(Clone, Copy, PartialEq)]
enum PerPosition {
    /// At the end of an encoding of its own: an addition, an open type or a contained value.
    Enclosed,
    Last,
    /// Before other bits.
    Followed,
}

impl Model {
    /// Sets [`ComponentList::keeps_rest`] of each placeholder that can end an encoding. Where other bits
    /// can follow it, copies of the types that lead to it are used, which keep no rest.
    pub(crate) fn mark_placeholders(&mut self) {
        let (placeholders, count) = (self.placeholders(), self.definitions.len());
        let (mut lasts, mut holders) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut whole: Vec<_> =
            self.ids().filter(|&id| self[id].origin == Origin::Assigned).collect();
        for (index, definition) in self.definitions.iter_mut().enumerate() {
            each_use(&mut definition.ty, PerPosition::Last, &mut |id, place| match place {
                PerPosition::Enclosed => whole.push(*id),
                PerPosition::Last => {
                    lasts[index].push(*id);
                    holders[id.0].push(TypeId(index));
                }
                PerPosition::Followed => {}
            });
        }
        let (ends, grows) = (reached(whole, &lasts), reached(placeholders.clone(), &holders));

        let (mut copies, mut index) = (HashMap::new(), 0);
        while index < self.definitions.len() {
            let mut ty = self.definitions[index].ty.clone();
            let place = if ends.get(index) == Some(&true) {
                PerPosition::Last
            } else {
                PerPosition::Followed
            };
            each_use(&mut ty, place, &mut |id, place| {
                if place == PerPosition::Followed && id.0 < count && ends[id.0] && grows[id.0] {
                    *id = *copies.entry(*id).or_insert_with(|| self.embedded_copy(*id));
                }
            });
            self.definitions[index].ty = ty;
            index += 1;
        }
        for id in placeholders {
            if let Kind::Sequence(all) = &mut self.definitions[id.0].ty.kind {
                all.keeps_rest = ends[id.0];
            }
        }
    }

    fn embedded_copy(&mut self, id: TypeId) -> TypeId {
        let name = format!("{}-embedded", self[id].name);
        self.definitions.push(Definition { name, origin: Origin::Inline, ..self[id].clone() });
        TypeId(self.definitions.len() - 1)
    }

    fn placeholders(&self) -> Vec<TypeId> {
        let members = self.definitions.iter().filter_map(|owner| owner.ty.kind.members());
        let named = members.flat_map(|all| &all.members).filter(|it| is_placeholder_name(&it.name));
        let is_empty = |&id: &TypeId| {
            self[id].origin == Origin::Inline
                && matches!(&self[id].ty.kind, Kind::Sequence(all) if all.members.is_empty() && all.insertion_point.is_none())
        };
        named.filter_map(|member| member.ty.reference()).filter(is_empty).collect()
    }
}

/// For each definition, whether it is among `waiting` or these `edges` lead to it from one.
fn reached(mut waiting: Vec<TypeId>, edges: &[Vec<TypeId>]) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    while let Some(id) = waiting.pop() {
        if !std::mem::replace(&mut reached[id.0], true) {
            waiting.extend(&edges[id.0]);
        }
    }
    reached
}

/// Visits the references in `ty`, which stands in `place`.
fn each_use(ty: &mut Type, place: PerPosition, visit: &mut dyn FnMut(&mut TypeId, PerPosition)) {
    let mut members = |all: &mut ComponentList, place_of: &dyn Fn(usize) -> PerPosition| {
        for (index, member) in all.members.iter_mut().enumerate() {
            let place =
                if member.role == Role::Root { place_of(index) } else { PerPosition::Enclosed };
            each_use(&mut member.ty, place, visit);
        }
    };
    match &mut ty.kind {
        Kind::Sequence(all) => {
            let last = all.members.len().checked_sub(1).filter(|_| all.insertion_point.is_none());
            members(all, &|index| if Some(index) == last { place } else { PerPosition::Followed });
        }
        Kind::Set(all) => members(all, &|_| PerPosition::Followed),
        Kind::Choice(all) => members(all, &|_| place),
        Kind::Reference(id) => visit(id, place),
        Kind::List { element, .. } => each_use(element, PerPosition::Followed, visit),
        Kind::Containing { inner, .. } => each_use(inner, PerPosition::Enclosed, visit),
        Kind::Table(table) => {
            table
                .rows
                .iter_mut()
                .for_each(|row| each_use(&mut row.ty, PerPosition::Enclosed, visit));
        }
        _ => {}
    }
}
