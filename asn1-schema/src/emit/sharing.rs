//! Makes types that are written out alike one Rust type.
//!
//! NR RRC spells out `ENUMERATED { supported }` over a thousand times, and each derive costs
//! compile time. Every place keeps its name, as an alias, so that no name depends on the others.

use std::collections::HashMap;

use crate::model::{Kind, Model, Origin, TypeId};
use crate::source::Span;

pub(super) fn share(model: &mut Model) {
    // For each definition, the first met that is like it.
    let mut likeness: Vec<TypeId> = model.ids().collect();
    let mut known = HashMap::new();
    for cycle in model.cycles() {
        let [id] = cycle[..] else { continue };
        let mut ty = model[id].ty.clone();
        // An alias cannot build a tuple struct, and the derive wants a group or table by itself.
        let is_built_by_name =
            ty.kind.members().is_some() || matches!(ty.kind, Kind::Enumerated(_));
        if !is_built_by_name || !matches!(model[id].origin, Origin::Inline | Origin::Instance) {
            continue;
        }
        ty.visit_mut(&mut |part| part.has_unchecked = false);
        ty.visit_mut(&mut |part| match &mut part.kind {
            Kind::Reference(used) => *used = likeness[used.0],
            kind => {
                kind.members_mut().into_iter().flat_map(|all| &mut all.members).for_each(|member| {
                    (member.span, member.written_at) = (Span::default(), Span::default())
                })
            }
        });
        likeness[id.0] = *known.entry((model[id].module, ty)).or_insert(id);
    }
    let mut earliest = HashMap::new();
    for id in model.ids() {
        let first = *earliest.entry(likeness[id.0]).or_insert(id);
        if first != id {
            model.definitions[id.0].ty = Kind::Reference(first).into();
        }
    }
}
