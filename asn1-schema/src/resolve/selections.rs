//! The rows that keys select, as a condition on those keys and a value (X.682 10.18, 10.19).

use std::collections::{BTreeSet, HashMap};

use super::progress::Resolved;
use super::resolver::Resolver;
use crate::model::{Condition, Distance, KeyPath};
use crate::source::Span;

/// Where the type that has a key is, and the members that lead from there to the key.
pub(super) type Way = (Distance, Vec<String>);

pub(super) fn way(KeyPath { up, names }: KeyPath, boundary: Option<usize>) -> Way {
    (Distance { boundary, up }, names)
}

/// One row of a table: what it asks of each key, and of the value.
pub(super) struct Selection {
    pub keys: Vec<Condition>,
    pub value: Condition,
}

fn admits_all(condition: &Condition) -> bool {
    *condition == Condition::TRUE || *condition == Condition::UNSAID
}

/// That the value is that of one of `rows` which the keys at `ways` select, and meets `otherwise`
/// if they select none.
fn by_keys(rows: &[Selection], ways: &[Way], otherwise: &Condition) -> Condition {
    let mut values = rows.iter().map(|row| &row.value).chain([otherwise]);
    if values.clone().all(admits_all) {
        return values.find(|it| **it != Condition::TRUE).unwrap_or(otherwise).clone();
    }
    let passed = ways.iter().flat_map(|&(at, _)| (0..=at.up).map(move |up| Distance { up, ..at }));
    let passed = Vec::from_iter(BTreeSet::from_iter(passed));
    by_keys_at(&passed, &Vec::from_iter(rows), ways, otherwise)
}

/// The same for the keys of the types at the distances `passed`, of which the last is the farthest.
fn by_keys_at(
    passed: &[Distance],
    rows: &[&Selection],
    ways: &[Way],
    otherwise: &Condition,
) -> Condition {
    let Some((&at, nearer)) = passed.split_last() else {
        let values = rows.iter().map(|row| row.value.clone());
        return if rows.is_empty() { otherwise.clone() } else { Condition::any(values) };
    };
    let (mut groups, mut places) = (Vec::<(Condition, Vec<&Selection>)>::new(), HashMap::new());
    for &row in rows {
        let own = ways.iter().zip(&row.keys).filter(|(way, _)| way.0 == at);
        let is_selected = Condition::all(own.map(|((_, names), is_key)| {
            names.iter().rfold(is_key.clone(), |inner, name| Condition::has(name, inner))
        }));
        let place = *places.entry(is_selected.clone()).or_insert(groups.len());
        groups.extend((place == groups.len()).then_some((is_selected, Vec::new())));
        groups[place].1.push(row);
    }
    let inside = |rows: &[&Selection]| {
        Condition::Inside(at, by_keys_at(nearer, rows, ways, otherwise).into())
    };
    // Unless any value will do under other keys, that one is absent is right under all.
    let is_other = admits_all(otherwise)
        .then(|| Condition::any(groups.iter().map(|it| it.0.clone())).negated());
    let other = Condition::all(is_other.into_iter().chain([inside(&[])]));
    let each = groups.iter().map(|(is_it, rows)| Condition::all([is_it.clone(), inside(rows)]));
    Condition::any(each.chain([other]))
}

impl Resolver<'_> {
    /// [`by_keys`] for `rows` whose values may have keys of their own, which may be farther out.
    pub(super) fn related(
        &mut self,
        mut rows: Vec<Selection>,
        ways: &[Way],
        otherwise: &Condition,
        span: Span,
    ) -> Resolved<Condition> {
        let mut parts = Vec::new();
        for row in rows.iter_mut().filter(|row| row.value.is_relation()) {
            let only = [Selection { keys: row.keys.clone(), value: Condition::TRUE }];
            let value = std::mem::replace(&mut row.value, Condition::FALSE);
            parts.push(Condition::all([by_keys(&only, ways, &Condition::FALSE), value]));
        }
        let plain = by_keys(&rows, ways, otherwise);
        if parts.is_empty() { Ok(plain) } else { self.union([vec![plain], parts].concat(), span) }
    }

    /// The union of `parts`, which may name keys.
    pub(super) fn union(&mut self, parts: Vec<Condition>, span: Span) -> Resolved<Condition> {
        let (relations, own): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(Condition::is_relation);
        relations.into_iter().try_fold(Condition::any(own), |union, relation| {
            let (a, b) = (union.extent().0, relation.extent().0);
            let is_alike = union.key_tests() == relation.key_tests();
            self.spend(if is_alike { a + b } else { a.saturating_mul(b) }, span)?;
            Ok(union.or(relation))
        })
    }
}
