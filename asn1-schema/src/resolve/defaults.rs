//! Refuses values that grow without measure once the DEFAULTs that they omit are filled in.

use crate::model::{Kind, Model, Presence, Type, Value};
use crate::syntax::Fault;

/// The omitted components that all the values of a schema may have.
const MOST: usize = 100_000;
const DEEPEST: usize = 200;

pub(super) fn runaway(model: &Model) -> Option<Fault> {
    let members = model.definitions.iter().filter_map(|each| each.ty.kind.members());
    let defaults =
        members.flat_map(|all| &all.members).filter_map(|member| match &member.presence {
            Presence::Default(value) => Some((value, &member.ty, member.span)),
            _ => Some((member.keyed_defaults.first()?, &member.ty, member.span)),
        });
    let constants = model.constants.iter().map(|each| (&each.value, &each.ty, each.span));
    let keys = model.definitions.iter().flat_map(|each| match &each.ty.kind {
        Kind::Table(table) => {
            table.rows.iter().map(|row| (&row.key, &*table.key, each.span)).collect()
        }
        _ => Vec::new(),
    });
    let mut left = MOST;
    let (.., span) = defaults
        .chain(constants)
        .chain(keys)
        .find(|(value, ty, _)| !fits(model, value, ty, DEEPEST, &mut left))?;
    Some(Fault::new(span, "with the DEFAULTs that it omits, this value expands too far"))
}

fn fits(model: &Model, value: &Value, ty: &Type, depth: usize, left: &mut usize) -> bool {
    let Some(depth) = depth.checked_sub(1) else { return false };
    match (value, model.base(ty)) {
        (Value::List(values), Kind::List { element, .. }) => {
            values.iter().all(|value| fits(model, value, element, depth, left))
        }
        (Value::Containing(value), Kind::Containing { inner, .. }) => {
            fits(model, value, inner, depth, left)
        }
        (Value::Typed(own, value), _) => fits(model, value, own, depth, left),
        (Value::Choice(name, value), Kind::Choice(all)) => (model.flattened(all))
            .filter(|member| member.name == *name)
            .all(|member| fits(model, value, &member.ty, depth, left)),
        (Value::Sequence(given), Kind::Sequence(all) | Kind::Set(all)) => {
            model.flattened(all).all(|member| {
                match (given.iter().find(|(name, _)| *name == member.name), &member.presence) {
                    (Some((_, value)), _) => fits(model, value, &member.ty, depth, left),
                    (None, Presence::Default(value)) => {
                        *left = left.saturating_sub(value.weight());
                        *left > 0 && fits(model, value, &member.ty, depth, left)
                    }
                    (None, _) => true,
                }
            })
        }
        _ => true,
    }
}
