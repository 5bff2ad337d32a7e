//! Kept bytes are written out again unread. So those that come from anywhere but a decoder of their
//! rules are checked here, by such a decoder.

use crate::allow::Allow;
use crate::calls::{Rules, run_decoder};
use crate::codec::{Context, Decoder, RawContents, RuleId, Step};
use crate::error::{Error, ErrorKind};
use crate::options::Options;
use crate::spec::Tag;

pub(crate) fn misfit() -> Error {
    Error::whole(ErrorKind::Malformed, "the kept bytes do not fit what is said of them")
}

pub(crate) fn require(holds: bool) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(misfit()) }
}

pub(crate) fn skip_bits<'de>(d: &mut impl Decoder<'de>, bits: usize) -> Step {
    (0..bits).try_for_each(|_| d.boolean(Tag::NONE).map(drop))
}

fn pass<'de>(d: &mut impl Decoder<'de>, bare: bool) -> Step {
    d.any(bare, |_: RawContents<'_, '_>, ()| Ok(()))
}

/// Checks that `bytes` can be one value. Of one that has been `refused`, only the extent counts.
pub(crate) fn value<R: Rules>(options: &Options, bytes: &[u8], refused: bool) -> Result<(), Error> {
    let cx = Context::new(options, R::ID, bytes);
    if R::ID.counts_bits() && bytes.is_empty() {
        let text = "an open type has no octets";
        let admitted = cx.tolerate(Allow::EMPTY_VALUES, ErrorKind::Malformed, text, 0);
        return admitted.map_err(|_| cx.take_error(""));
    }
    let passed = run_decoder::<R, ()>(&cx, false, |d| match refused {
        true => d.refused(true, |_: RawContents<'_, '_>, ()| Ok(())),
        false => pass(d, true),
    });
    passed.map(drop).map_err(|_| cx.take_error(""))
}

/// Checks that `bytes` are whole elements in the BER family.
pub(crate) fn elements<R: Rules>(options: &Options, bytes: &[u8]) -> Result<(), Error> {
    let cx = Context::new(options, R::ID, bytes);
    let mut d = R::decoder(&cx);
    while d.position() < bytes.len() {
        pass(&mut d, false).map_err(|_| cx.take_error(""))?;
    }
    Ok(())
}

/// Checks that `bytes` hold `lead` bits and then `count` open types. Gives the bits left over.
pub(crate) fn open_types<R: Rules>(
    options: &Options,
    bytes: &[u8],
    lead: usize,
    count: usize,
) -> Result<u8, Error> {
    let cx = Context::new(options, R::ID, bytes);
    let mut d = R::decoder(&cx);
    skip_bits(&mut d, lead)
        .and_then(|()| (0..count).try_for_each(|_| pass(&mut d, false)))
        .map_err(|_| cx.take_error(""))?;
    let end = if R::ID.counts_bits() { d.position() } else { 8 * d.position() };
    require(end.div_ceil(8) == bytes.len()).map(|()| (end.wrapping_neg() % 8) as u8)
}

/// Checks the framing of an unknown alternative.
pub(crate) fn alternative<R: Rules>(options: &Options, bytes: &[u8]) -> Result<(), Error> {
    if R::ID.family() == RuleId::Oer {
        let (_, value) = crate::oer::parse_tag(bytes).map_err(|_| misfit())?;
        open_types::<R>(options, value, 0, 1).map(drop)
    } else {
        value::<R>(options, bytes, false)
    }
}
