//! Effective constraints as conditions on a value.

use crate::model::{Condition, Constraints, Kind, Number, Ranges};

pub(super) const AFTER_CONTENTS: &str = "no constraint may follow a `CONTAINING` (X.682 11.3)";

/// That a value of the `kind` has one of these `sizes`.
pub(super) fn sized(sizes: &Ranges, kind: &Kind) -> Condition {
    match kind {
        _ if sizes.covers(&Ranges::sizes()) => Condition::TRUE,
        Kind::Containing { .. } => Condition::unchecked(AFTER_CONTENTS),
        // X.680 22.7: zeros can be added to named bits at will.
        Kind::BitString(names) if !names.is_empty() => {
            sizes.max().map_or(Condition::TRUE, |most| {
                Condition::Size(Ranges::new([(Number::Natural(0), most)]))
            })
        }
        _ => Condition::Size(sizes.clone()),
    }
}

/// That a string of the `kind` has only these `letters`.
pub(super) fn spelt(letters: &Ranges, kind: &Kind) -> Condition {
    match kind {
        Kind::String(own) if letters.covers(&own.repertoire()) => Condition::TRUE,
        _ => Condition::Alphabet(letters.clone()),
    }
}

/// That a value of the `kind` meets those of `held` that `own` does not ask already.
pub(super) fn meets(held: &Constraints, own: &Constraints, kind: &Kind) -> Condition {
    let makers: [fn(&Ranges, &Kind) -> Condition; 3] =
        [|set, _| Condition::Range(set.clone()), sized, spelt];
    let parts = makers.into_iter().zip(held.each()).zip(own.each());
    Condition::all(parts.filter_map(|((make, held), own)| {
        let held = held.as_ref().filter(|held| Some(*held) != own.as_ref())?;
        Some(match held.extensible {
            true => Condition::any([make(&held.root, kind), Condition::UNSAID]),
            false => make(held.admitted(), kind),
        })
    }))
}
