//! Finds the type of a value of an open type that has several types and no key, by trying each.

use super::attempt::{Before, is_in_the_value};
use super::{Decoder, Fail, RawContents, Step};
use crate::allow::Allow;
use crate::error::ErrorKind;

pub const NO_TYPE_FITS: &str = "the value has none of the types that this open type admits";

/// What a trial costs at least. Trials count against the memory limit, which bounds the time that
/// they take where such open types lie inside each other.
const LEAST_CHARGE: usize = 64;

/// How well a type fits a value, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It fails at this offset.
    FailsAt(usize),
    /// The input ends early. The type's index breaks a tie, so that this error is the one given.
    NeedsMore(usize),
    /// It fits. The number is the octets that it takes, if the value must take all that are left.
    Takes(usize),
}

/// The index of the one type among `len` as which the next value can be `read`, without moving on.
///
/// It is `None` if there are several, since nothing then tells which was sent. If there is none, it
/// is the type that got furthest, so that reading the value again gives the most telling error.
#[inline(never)]
pub fn sole_type<'de, D: Decoder<'de>>(
    d: &mut D,
    len: usize,
    bare: bool,
    read: &mut dyn FnMut(&mut D, usize) -> Step,
) -> Step<Option<usize>> {
    let (before, start) = (Before::of(d), d.position());
    // A text rule has `_encoded` for a value whose type could not be told in a binary one.
    if const { D::RULES.is_text() } {
        let is_encoded = d.any(bare, |_: RawContents<'de, '_>, ()| Ok(())).is_ok()
            && !d.rules_of_any(bare).is_text();
        before.restore(d)?;
        if is_encoded {
            return Ok(None);
        }
    }
    // In PER and OER a wrong type may fit the start of a whole message, and leave octets over.
    let cx = d.context();
    let must_end = bare && !cx.is_prefix.get() && !cx.allows(Allow::TRAILING_DATA);
    let mut best = None;
    for index in 0..len {
        // With that fault admitted, a type would fit whatever its own open types hold.
        d.context().allow.update(|allow| allow.difference(Allow::BAD_OPEN_TYPES));
        let outcome = read(d, index);
        let taken = d.position().saturating_sub(start);
        let octets = if D::RULES.counts_bits() { taken.div_ceil(8).max(1) } else { taken };
        let fit = match (outcome, d.context().failure()) {
            (Ok(()), _) => Fit::Takes(if must_end { octets } else { 0 }),
            (_, Some((ErrorKind::Truncated, _))) => Fit::NeedsMore(index),
            (_, Some((_, at))) if is_in_the_value(d.context()) => Fit::FailsAt(at),
            _ => return Err(Fail),
        };
        before.restore(d)?;
        d.context().charge(octets.max(LEAST_CHARGE), start)?;
        best = match best {
            Some((better, _)) if better > fit => best,
            Some((equal, _)) if equal == fit => Some((fit, None)),
            _ => Some((fit, Some(index))),
        };
    }
    match best {
        Some((Fit::Takes(_), sole) | (_, sole @ Some(_))) => Ok(sole),
        _ => Err(d.fail(ErrorKind::Constraint, NO_TYPE_FITS)),
    }
}
