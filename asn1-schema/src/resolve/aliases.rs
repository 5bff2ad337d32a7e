//! Chains of types that are each defined as the next.

use crate::model::{Constraints, Kind, Model, TypeId};
use crate::syntax::Fault;

/// An alias with more aliases behind it than this refers straight to the type at their end, so that
/// following references takes a bounded time.
const MAX_ALIASES: usize = 100;
/// How many references may then lead from one definition to its base.
const MAX_LAYERS: usize = 1000;

/// What lies behind a definition.
#[derive(Clone, Copy)]
struct Chain {
    /// The first definition, from this one on, that is more than an alias.
    end: TypeId,
    aliases: usize,
    layers: usize,
}

/// Refuses the chains that do not end, and shortens the long ones.
pub(super) fn check_and_shorten(model: &mut Model) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut chains: Vec<_> = model.ids().map(|end| Chain { end, aliases: 0, layers: 0 }).collect();
    for cycle in model.cycles_by(|id| Vec::from_iter(model[id].ty.reference())) {
        let Some(&id) = cycle.iter().min() else { continue };
        let definition = &mut model.definitions[id.0];
        let (ty, name, span) = (&mut definition.ty, &definition.name, definition.span);
        let Some(mut next) = ty.reference() else { continue };
        if cycle.contains(&next) {
            faults.push(Fault::new(span, format!("`{name}` is defined in terms of itself")));
            continue;
        }
        if chains[next.0].aliases >= MAX_ALIASES {
            next = chains[next.0].end;
            ty.kind = Kind::Reference(next);
        }
        let Chain { end, aliases, layers } = chains[next.0];
        let is_alias = ty.tags.is_empty()
            && ty.notes.is_empty()
            && ty.checks.is_empty()
            && ty.constraints == Constraints::default();
        let (end, aliases) = if is_alias { (end, aliases + 1) } else { (id, 0) };
        chains[id.0] = Chain { end, aliases, layers: layers + 1 };
        if layers == MAX_LAYERS {
            let message = format!(
                "`{name}` is defined through more than {MAX_LAYERS} types that add tags or constraints"
            );
            faults.push(Fault::new(span, message));
        }
    }
    faults
}
