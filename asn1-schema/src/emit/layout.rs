//! Which members go behind a pointer, and which types need a lifetime.

use std::collections::HashSet;

use super::{Memory, Style};
use crate::derived::{RustType, holder};
use crate::model::{Kind, Model, Presence, Role, Type, TypeId, Wrapper};

/// A variant above this many bytes is boxed, so that the others do not pay for it.
const LARGE_VARIANT: usize = 512;
const POINTER: usize = 8;
const VECTOR: usize = 3 * POINTER;

pub(super) struct Layout {
    boxed: HashSet<(TypeId, usize)>,
    pub borrows: Vec<bool>,
    has_secret: Vec<bool>,
}

/// The types of the members or rows of a definition; else its own.
fn parts(ty: &Type) -> Vec<&Type> {
    match (&ty.kind, ty.kind.members()) {
        (_, Some(all)) => all.members.iter().map(|member| &member.ty).collect(),
        (Kind::Table(table), _) => table.rows.iter().map(|row| &row.ty).collect(),
        _ => vec![ty],
    }
}

/// The definition that `ty` holds in place.
fn held(ty: &Type) -> Option<TypeId> {
    match holder(ty) {
        _ if ty.wrapper == Some(Wrapper::Lazy) => None,
        RustType::Named(id) => Some(id),
        RustType::Containing(inner) => held(inner),
        _ => None,
    }
}

fn keeps_unknown(kind: &Kind) -> bool {
    matches!(kind, Kind::Table(table) if table.extensible)
        || kind.members().is_some_and(|all| all.insertion_point.is_some() || all.keeps_rest)
}

impl Layout {
    pub fn new(model: &Model, style: &Style) -> Self {
        let none = vec![false; model.definitions.len()];
        let mut layout = Self { boxed: HashSet::new(), borrows: none.clone(), has_secret: none };
        for cycle in model.cycles() {
            let has_secret = cycle.iter().any(|&id| layout.holds_secret(&model[id].ty));
            cycle.iter().for_each(|id| layout.has_secret[id.0] = has_secret);
        }
        if style.memory != Memory::Heapless {
            layout.break_cycles(model);
            layout.box_large_variants(model);
        }
        if style.memory == Memory::Arena {
            layout.find_borrowers(model);
        }
        layout
    }

    pub fn is_boxed(&self, owner: TypeId, index: usize) -> bool {
        self.boxed.contains(&(owner, index))
    }

    /// Whether a `Secret` lies in `ty`, at any depth.
    pub fn holds_secret(&self, ty: &Type) -> bool {
        let mut found = false;
        ty.visit(&mut |part| {
            found |= part.wrapper == Some(Wrapper::Secret)
                || part.reference().is_some_and(|id| self.has_secret[id.0]);
        });
        found
    }

    fn in_place(&self, model: &Model, owner: TypeId) -> Vec<TypeId> {
        let unboxed = parts(&model[owner].ty)
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| !self.is_boxed(owner, index));
        unboxed.filter_map(|(_, ty)| held(ty)).collect()
    }

    fn reaches(&self, model: &Model, within: &HashSet<TypeId>, from: TypeId, to: TypeId) -> bool {
        let (mut waiting, mut seen) = (vec![from], HashSet::new());
        while let Some(id) = waiting.pop() {
            if id == to {
                return true;
            }
            if within.contains(&id) && seen.insert(id) {
                waiting.extend(self.in_place(model, id));
            }
        }
        false
    }

    fn break_cycles(&mut self, model: &Model) {
        for cycle in model.cycles_by(|id| self.in_place(model, id)) {
            let within: HashSet<_> = cycle.iter().copied().collect();
            let mut candidates = Vec::new();
            for &owner in &cycle {
                let kind = &model[owner].ty.kind;
                for (index, ty) in parts(&model[owner].ty).into_iter().enumerate() {
                    // A pointer costs least where the member is often absent.
                    let always_there = match kind {
                        Kind::Sequence(all) | Kind::Set(all)
                            if all.members[index].role == Role::Group =>
                        {
                            continue;
                        }
                        Kind::Sequence(all) | Kind::Set(all) => {
                            all.members[index].role == Role::Root
                                && all.members[index].presence != Presence::Optional
                        }
                        Kind::Choice(_) | Kind::Table(_) => false,
                        _ => continue,
                    };
                    candidates.extend(
                        held(ty)
                            .filter(|id| within.contains(id))
                            .map(|target| (always_there, owner, index, target)),
                    );
                }
            }
            candidates.sort();
            for (_, owner, index, target) in candidates {
                if self.reaches(model, &within, target, owner) {
                    self.boxed.insert((owner, index));
                }
            }
        }
    }

    /// Sizes are rough, and the same for every target so that the output is.
    fn box_large_variants(&mut self, model: &Model) {
        let mut sizes = vec![0_usize; model.definitions.len()];
        for id in model.cycles_by(|id| self.in_place(model, id)).into_iter().flatten() {
            let kind = &model[id].ty.kind;
            let is_enum = matches!(kind, Kind::Choice(_) | Kind::Table(_));
            let parts = parts(&model[id].ty);
            let has_others = parts.len() > 1 || keeps_unknown(kind);
            let mut total = if keeps_unknown(kind) { VECTOR + POINTER } else { 0 };
            for (index, &ty) in parts.iter().enumerate() {
                let mut size = match (held(ty), holder(ty)) {
                    (Some(id), _) => sizes[id.0],
                    (_, RustType::Integer(primitive) | RustType::Word(primitive)) => {
                        primitive.bits as usize / 8
                    }
                    (_, RustType::Array(size)) => size,
                    (_, RustType::Plain("bool" | "()", _)) => 1,
                    _ => VECTOR,
                };
                if is_enum && has_others && size > LARGE_VARIANT {
                    self.boxed.insert((id, index));
                }
                if self.is_boxed(id, index) {
                    size = POINTER;
                }
                total = if is_enum { total.max(size + 1) } else { total.saturating_add(size) };
            }
            sizes[id.0] = total.min(usize::MAX / 2);
        }
    }

    fn find_borrowers(&mut self, model: &Model) {
        for cycle in model.cycles() {
            let borrows = cycle.iter().any(|&id| {
                let ty = &model[id].ty;
                keeps_unknown(&ty.kind)
                    || parts(ty)
                        .iter()
                        .enumerate()
                        .any(|(index, part)| self.is_boxed(id, index) || self.type_borrows(part))
            });
            cycle.iter().for_each(|id| self.borrows[id.0] = borrows);
        }
    }

    fn type_borrows(&self, ty: &Type) -> bool {
        match holder(ty) {
            _ if matches!(ty.wrapper, Some(Wrapper::Lazy | Wrapper::WithRaw)) => true,
            RustType::Named(id) => self.borrows[id.0],
            RustType::Containing(inner) => self.type_borrows(inner),
            RustType::Bytes | RustType::Text | RustType::Stored(_) | RustType::List(_) => true,
            RustType::Plain(..) | RustType::Integer(_) | RustType::Word(_) | RustType::Array(_) => {
                false
            }
        }
    }
}
