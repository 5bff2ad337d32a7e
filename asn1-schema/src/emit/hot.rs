//! Chooses the types that stay inlined under `Compact`.
//!
//! Inlining a type saves a shared step for each member that a decoder passes, and costs code for
//! every member. So the types are taken in the order of steps saved for each byte added, as long
//! as they fit the budget.

use crate::model::{Kind, Member, Model, Presence, Role, Type, TypeId};

/// What a type that no sample reaches is credited with, as a share of the chance that the schema
/// gives it. It orders those types, so that a budget that outlasts the samples is spent near them.
const UNSEEN: f64 = 0.1;

/// For each definition, whether to mark it. `visits` has a count for each.
pub(super) fn choose(model: &Model, visits: &[u64], percent: u8) -> Vec<bool> {
    let expected = expected_visits(model, visits);
    let mut candidates: Vec<_> = model
        .ids()
        .filter_map(|id| {
            let (steps, size) = weigh(model, &model[id].ty.kind)?;
            Some((id, expected[id.0] * f64::from(steps) / f64::from(size), u64::from(size)))
        })
        .collect();
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    let all: u64 = candidates.iter().map(|(.., size)| size).sum();
    let mut left = all * u64::from(percent) / 100;
    let mut hot = vec![false; model.definitions.len()];
    for (id, _, size) in candidates {
        if let Some(rest) = left.checked_sub(size) {
            (hot[id.0], left) = (true, rest);
        }
    }
    hot
}

/// For a type that can be marked: the steps of one visit, and the size of its inlined code.
fn weigh(model: &Model, kind: &Kind) -> Option<(u32, u32)> {
    const FRAME: u32 = 4;
    let member = |member: &Member| {
        let opened = if member.role == Role::Root { 0 } else { 2 };
        size(model, &member.ty) + opened + u32::from(member.presence != Presence::Required)
    };
    let members = |all: &[Member]| FRAME + all.iter().map(member).sum::<u32>();
    match kind {
        Kind::Sequence(all) | Kind::Set(all) => {
            Some((2 + all.members.len() as u32, members(&all.members)))
        }
        Kind::Choice(all) => Some((3, members(&all.members))),
        Kind::Table(table) => {
            Some((1, FRAME + table.rows.iter().map(|row| 2 + size(model, &row.ty)).sum::<u32>()))
        }
        _ => None,
    }
}

/// The code for one use of `ty`, in units of about that for a BOOLEAN.
fn size(model: &Model, ty: &Type) -> u32 {
    let (mut kind, mut lists) = (model.base(ty), 0);
    // A list may be its own element.
    while let (Kind::List { element: inner, .. } | Kind::Containing { inner, .. }, 0..3) =
        (kind, lists)
    {
        (kind, lists) = (model.base(inner), lists + 1);
    }
    8 * lists
        + match kind {
            Kind::Null => 0,
            Kind::Boolean => 1,
            Kind::Integer(_) | Kind::Enumerated(_) => 2,
            _ => 3,
        }
}

/// The counted visits, and for the types that have none a guess from the types that hold them.
fn expected_visits(model: &Model, visits: &[u64]) -> Vec<f64> {
    let mut expected: Vec<_> = visits.iter().map(|&count| count as f64).collect();
    let mut reached: Vec<_> = model.ids().filter(|id| visits[id.0] > 0).collect();
    let mut next = 0;
    while let Some(&parent) = reached.get(next) {
        next += 1;
        let unseen = if visits[parent.0] > 0 { UNSEEN } else { 1.0 };
        let from = expected[parent.0] * unseen;
        for (child, chance) in children(&model[parent].ty) {
            if expected[child.0] == 0.0 && from * chance > 0.0 {
                reached.push(child);
            }
            if visits[child.0] == 0 {
                expected[child.0] += from * chance;
            }
        }
    }
    expected
}

/// The definitions that `ty` refers to, each with the chance that a value of it holds one.
fn children(ty: &Type) -> Vec<(TypeId, f64)> {
    let among = |count: usize| 1.0 / count as f64;
    let parts: Vec<_> = match &ty.kind {
        Kind::Choice(all) => {
            all.members.iter().map(|member| (&member.ty, among(all.members.len()))).collect()
        }
        Kind::Table(table) => {
            table.rows.iter().map(|row| (&row.ty, among(table.rows.len()))).collect()
        }
        Kind::Sequence(all) | Kind::Set(all) => (all.members.iter())
            .map(|member| (&member.ty, among(1 + usize::from(super::items::is_option(member)))))
            .collect(),
        _ => vec![(ty, 1.0)],
    };
    let uses = |(ty, chance): (&Type, f64)| ty.references().into_iter().map(move |id| (id, chance));
    parts.into_iter().flat_map(uses).collect()
}
