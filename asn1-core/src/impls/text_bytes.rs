//! A character string that is held as bytes: the contents that BER has for it.

use crate::allow::Allow;
use crate::codec::{Call, Decoder, Encoder, RawContents, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Interval, Tag, Wide};
use crate::walk::{Decode, Decoding, value};

const FOREIGN: &str = "a character is outside the string type or its alphabet";

fn has_all(c: &Constraints<'_>, octets: &[u8]) -> bool {
    c.charset.codes(octets).all(|code| {
        let is_in = |alphabet| Interval::allow(alphabet, Wide::unsigned(code.into()));
        c.charset.has(code) && is_in(c.closed_alphabet()) && is_in(c.detail().characters)
    })
}

/// The octets as text, if that is what they are sent as.
fn as_text<'a>(c: &Constraints<'_>, octets: &'a [u8]) -> Option<&'a str> {
    let is_own = c.charset == Charset::Utf8
        || c.charset.is_iri()
        || (c.charset.multiplier() == Some(1) && octets.is_ascii());
    is_own.then(|| core::str::from_utf8(octets).ok())?
}

/// Checks octets that are not UTF-8 against the string type, its alphabet and its size.
fn check_units(call: &Call, c: &Constraints<'_>, octets: &[u8], at: usize) -> Step {
    let Some(width) = c.charset.multiplier() else {
        return Err(call.fail(ErrorKind::Malformed, "the text is not valid UTF-8", at));
    };
    if !octets.len().is_multiple_of(width) {
        return Err(call.fail(ErrorKind::Malformed, "the string ends inside a character", at));
    }
    if !has_all(c, octets) {
        call.tolerate(Allow::CHARACTERS, ErrorKind::Constraint, FOREIGN, at)?;
    }
    call.check_size(c, octets.len() / width, at)
}

#[inline(never)]
pub(crate) fn write<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, octets: &[u8]) -> Step {
    if let Some(text) = as_text(c, octets) {
        e.call().check_text(c, text, false, e.position())?;
        e.text(tag, c, text);
        return e.end_string();
    }
    check_units(e.call(), c, octets, e.position())?;
    // Where they are not sent as they are, characters that a call allows may have no code.
    if !matches!(E::RULES.family(), RuleId::Ber | RuleId::Oer) && !has_all(c, octets) {
        return Err(e.fail(ErrorKind::Constraint, FOREIGN));
    }
    e.units(tag, c, octets)
}

#[inline(never)]
pub(crate) fn fill<'de>(
    storage: &mut impl Decode<'de>,
    d: &mut impl Decoder<'de>,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step {
    d.text(tag, c, |found: RawContents<'de, '_>, ()| {
        storage.__store(found)?;
        check(found.cx, c, value::octets_of::<Decoding>(storage), found.at)
    })
}

pub(super) fn check(call: &Call, c: &Constraints<'_>, octets: &[u8], at: usize) -> Step {
    match as_text(c, octets) {
        Some(text) => call.check_text(c, text, false, at),
        None => check_units(call, c, octets, at),
    }
}
