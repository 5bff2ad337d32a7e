//! Finds the empty SEQUENCEs through which 3GPP's protocols grow.
//!
//! A later release puts members inside `nonCriticalExtension SEQUENCE {}` and the like, with no
//! extension marker. An older receiver must ignore their bits (3GPP TS 38.331, 8.1).

use super::{Definition, Kind, Member, Members, Model, Note, Origin, Role, Type, TypeId};

/// `nonCriticalExtension`, `criticalExtensionsFuture`, `messageClassExtension`, and their plurals
/// and versions.
fn is_placeholder_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("criticalextension") || name.starts_with("messageclassextension")
}

impl Model {
    /// Sets [`Members::keeps_rest`] of each placeholder that ends its encoding wherever it is used.
    pub(crate) fn mark_placeholders(&mut self) {
        let followed = self.followed();
        let placeholders: Vec<_> = self.placeholders().map(|(.., id)| id).collect();
        for id in placeholders {
            if let Kind::Sequence(all) = &mut self.definitions[id.0].ty.kind {
                all.keeps_rest = !followed[id.0];
            }
        }
    }

    /// A note on each placeholder that cannot keep the rest.
    pub(super) fn placeholder_notes(&self) -> Vec<Note> {
        let keeps_rest = |id: TypeId| self[id].ty.kind.members().is_some_and(|all| all.keeps_rest);
        let note = |(owner, member, _): (&Definition, &Member, _)| Note {
            span: member.span,
            text: format!(
                "`{}` of `{}` gets no `Rest`, so what a later release puts there cannot be read: \
                 other bits can follow it, as in a list or before another component",
                member.name, owner.name
            ),
        };
        self.placeholders().filter(|&(.., id)| !keeps_rest(id)).map(note).collect()
    }

    /// Each placeholder, after the definition and the member that it is written in.
    fn placeholders(&self) -> impl Iterator<Item = (&Definition, &Member, TypeId)> {
        let members = self.definitions.iter().flat_map(|owner| {
            let all = owner.ty.kind.members().into_iter().flat_map(|all| &all.members);
            all.map(move |member| (owner, member))
        });
        members.filter(|(_, each)| is_placeholder_name(&each.name)).filter_map(|(owner, member)| {
            let id = member.ty.reference().filter(|&id| self[id].origin == Origin::Inline)?;
            let Kind::Sequence(all) = &self[id].ty.kind else { return None };
            (all.members.is_empty() && all.insertion_point.is_none()).then_some((owner, member, id))
        })
    }

    /// For each definition, whether in some use other bits can follow it in the same PER encoding.
    fn followed(&self) -> Vec<bool> {
        let (mut followed, mut waiting) = (vec![false; self.definitions.len()], Vec::new());
        self.definitions.iter().for_each(|each| add_followed(&each.ty, false, &mut waiting));
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut followed[id.0], true) {
                add_followed(&self[id].ty, true, &mut waiting);
            }
        }
        followed
    }
}

/// Adds to `found` the definitions in `ty` that something can follow, given whether `ty` itself is
/// `followed`. An addition, an open type and a contained value each have an encoding of their own.
fn add_followed(ty: &Type, followed: bool, found: &mut Vec<TypeId>) {
    let mut members = |all: &Members, is_followed: &dyn Fn(usize) -> bool| {
        for (index, member) in all.members.iter().enumerate() {
            add_followed(&member.ty, member.role == Role::Root && is_followed(index), found);
        }
    };
    match &ty.kind {
        Kind::Sequence(all) => members(all, &|index| {
            followed || all.insertion_point.is_some() || index + 1 < all.members.len()
        }),
        Kind::Set(all) => members(all, &|_| true),
        Kind::Choice(all) => members(all, &|_| followed),
        Kind::Reference(id) if followed => found.push(*id),
        Kind::List { element, .. } => add_followed(element, true, found),
        Kind::Containing { inner, .. } => add_followed(inner, false, found),
        Kind::Table(table) => table.rows.iter().for_each(|row| add_followed(&row.ty, false, found)),
        _ => {}
    }
}
