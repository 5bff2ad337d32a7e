//! Rewrites BER as DER, as far as universal tags tell the types (X.690 10 and 11).

use alloc::vec::Vec;

use super::{canonical, element, header, segment, untyped};
use crate::codec::{Backend, Context, RuleId, Step, Time};
use crate::error::{Error, ErrorKind};
use crate::options::Options;
use crate::spec::Tag;
use crate::types::{GeneralizedTime, Real, UtcTime};
use crate::wipe::{self, Scratch};

/// The DER of `element`, whose tags and lengths are good in the rules `R`.
pub(crate) fn to_der<R: Backend>(element: &[u8]) -> Result<Vec<u8>, Error> {
    let cx = Context::new(&Options::new().allow(crate::Allow::LONG_TAGS), R::ID, element);
    let mut out = Scratch(Vec::with_capacity(element.len()));
    rewrite::<R>(&cx, element, 0, cx.max_depth, &mut out.0).map_err(|_| cx.take_error(""))?;
    wipe::spare(&mut out.0);
    Ok(core::mem::take(&mut out.0))
}

/// Puts `octets` into `out` at `at`. They may be a secret, so growing leaves no copy behind.
fn insert(out: &mut Vec<u8>, at: usize, octets: &[u8]) {
    wipe::reserve(out, octets.len());
    out.splice(at..at, octets.iter().copied());
}

/// Appends the element at `at` to `out`, and gives its end.
fn rewrite<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    depth: u32,
    out: &mut Vec<u8>,
) -> Step<usize> {
    let element = element::read::<R>(cx, bytes, at, Tag::NONE)?;
    let (tag, start) = (element.tag, out.len());
    let universal = if tag.class() == 0 { tag.number() } else { 0 };
    let constructed = element.constructed && !untyped::is_string(universal);
    let end = if constructed {
        element::children::<R>(cx, bytes, element, depth, &mut |bytes, at, depth| {
            rewrite::<R>(cx, bytes, at, depth, out)
        })?
    } else if untyped::is_string(universal) {
        let bits = tag == Tag::BIT_STRING;
        let string = segment::survey::<R>(cx, bytes, at, tag, bits, depth)?;
        insert(out, start, bits.then_some(string.unused).as_slice());
        segment::stream(&bytes[at..string.end], bits, &mut |piece| insert(out, out.len(), piece));
        string.end
    } else {
        let stop = element.stop.unwrap_or(element.start);
        insert(out, start, &bytes[element.start..stop]);
        stop
    };
    if constructed {
        if tag == Tag::SET && !canonical::is_sorted(RuleId::Der, &out[start..]) {
            sort(&mut out[start..]);
        }
    } else if canonical::fault(universal, &out[start..]).is_some() {
        let contents =
            respelled(universal, &out[start..]).map_err(|(kind, text)| cx.fail(kind, text, at))?;
        out.truncate(start);
        insert(out, start, &Scratch(contents).0);
    }
    let (front, len) = header::definite(tag, constructed, out.len() - start);
    insert(out, start, &front[..len]);
    Ok(end)
}

/// Sorts `elements` as a SET if their tags all differ (X.690 10.3), or else as a SET OF (11.6).
fn sort(elements: &mut [u8]) {
    let mut rest = &*elements;
    let next = || {
        Some((header::parse_tag(rest, 0).ok()?.0, rest.split_off(..header::skip(rest, 0).ok()?)?))
    };
    let mut all: Vec<_> = core::iter::from_fn(next).collect();
    all.sort_unstable();
    if all.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        all.sort_unstable_by_key(|(_, element)| *element);
    }
    let mut sorted = Scratch(Vec::with_capacity(elements.len()));
    all.iter().for_each(|(_, element)| sorted.0.extend_from_slice(element));
    elements.copy_from_slice(&sorted.0);
}

type Refusal = (ErrorKind, &'static str);

/// The canonical spelling of `contents`, which have the universal tag `number` and another one.
fn respelled(number: u32, contents: &[u8]) -> Result<Vec<u8>, Refusal> {
    let invalid = (ErrorKind::Malformed, "the contents are not those of the element's type");
    match (number, contents) {
        (1, [_]) => Ok([0xff].into()),
        (3, [unused, front @ .., last]) => {
            Ok([&[*unused], front, &[last & (0xff << unused)]].concat())
        }
        (9, _) => Ok(Real::from_contents(contents, false).map_err(|_| invalid)?.as_bytes().into()),
        (23, _) => in_utc(UtcTime::from_text(contents, false).map_err(|_| invalid)?),
        (24, _) => in_utc(GeneralizedTime::from_text(contents, false).map_err(|_| invalid)?),
        _ => Err(invalid),
    }
}

fn in_utc(time: impl Time) -> Result<Vec<u8>, Refusal> {
    let mut text = [0; 32];
    let len =
        time.to_text(true, &mut text).map_err(|why| (ErrorKind::NotCanonical, why.reason()))?;
    Ok(text[..len].into())
}
