//! Tries a value as a type: to find which of several an open type has, or to check kept bytes.

use super::attempt::{Before, is_in_the_value};
use super::{Call, Context, Decoder, Fail, RawContents, RuleId, Step, checks, real};
use crate::allow::Allow;
use crate::error::{Error, ErrorKind};
use crate::options::Options;
use crate::types::time;

pub const NO_TYPE_FITS: &str = "the value has none of the types that this open type admits";

/// The errors that are the fault of a Rust type, and not of the value.
const UNHELD: [&str; 4] = [checks::TOO_WIDE, real::TOO_FINE, real::TOO_LARGE, time::TOO_FINE];

/// What a trial costs at least. Trials count against the memory limit, which bounds the time that
/// they take where such open types lie inside each other.
const LEAST_CHARGE: usize = 64;

/// What it costs that a constraint includes itself once. One that does so twice for the same part
/// can take exponential time.
const STEP_CHARGE: usize = 16;

impl Call {
    /// Whether the call checks that kept bytes have the type that a constraint gives them.
    pub(crate) fn checks_kept_bytes(&self) -> bool {
        !self.allows(Allow::BAD_OPEN_TYPES) && !self.has_failed()
    }

    /// Whether `decode` takes `bytes`, which are in `rules`. It runs within what is left of this
    /// call's limits, and passing one of them is an error of this call. `None` if they hold a
    /// number or a time that may be valid, but is too large or too fine for its Rust type.
    pub(crate) fn decodes<'de>(
        &self,
        rules: RuleId,
        bytes: &'de [u8],
        at: usize,
        decode: &dyn Fn(&mut Context<'de>) -> Result<(), Error>,
    ) -> Step<Option<bool>> {
        self.check_stack(at)?;
        self.charge(bytes.len().max(LEAST_CHARGE), at)?;
        let mut options = Options::new().max_memory(self.memory_left()).allow(self.allow.get());
        options.max_depth = self.max_depth.checked_sub(1).ok_or_else(|| self.too_deep(at))?;
        options.max_stack = self.max_stack.saturating_sub(self.stack_used() as u32);
        let mut cx = Context::new(&options, rules, bytes);
        let outcome = decode(&mut cx);
        self.memory_left.set(self.memory_left().min(cx.memory_left()));
        if outcome.as_ref().is_err_and(|error| UNHELD.iter().any(|text| error.says(text))) {
            return Ok(None);
        }
        match outcome.map_err(|error| error.kind()) {
            Err(ErrorKind::DepthLimit) => Err(self.fail(
                ErrorKind::DepthLimit,
                "kept bytes are nested deeper than the limit",
                at,
            )),
            Err(ErrorKind::StackLimit) => Err(self.fail(
                ErrorKind::StackLimit,
                "kept bytes use more stack than the limit",
                at,
            )),
            Err(ErrorKind::MemoryLimit) => Err(self.out_of_memory(at)),
            Err(kind @ (ErrorKind::CollectionFull | ErrorKind::CannotBorrow)) => {
                Err(self.fail(kind, "the type that checks kept bytes cannot hold their value", at))
            }
            outcome => Ok(Some(outcome.is_ok())),
        }
    }

    /// Pays for one level of a constraint that includes itself.
    pub(crate) fn recur(&self, at: usize) -> Step {
        self.check_stack(at)?;
        self.charge(STEP_CHARGE, at)
    }
}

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
