//! The preamble and the extension additions of a SEQUENCE or SET (X.696 16 and 18).

use super::length::{self, Read, fail, offset};
use super::string;
use crate::codec::{Additions, Backend, Context, Output, Presence};
use crate::error::ErrorKind;
use crate::spec::Head;

#[inline(always)]
pub(super) fn bit(octets: &[u8], place: usize) -> bool {
    octets.get(place / 8).is_some_and(|octet| octet << (place % 8) >= 0x80)
}

/// The bits of the preamble, without its padding.
#[inline(always)]
pub(super) const fn preamble_bits(head: Head) -> usize {
    head.extensible as usize + head.optionals as usize
}

/// The presence bits of the additions that the sender's version of a type has.
#[derive(Clone, Copy, Default)]
pub(super) struct Bitmap<'de> {
    octets: &'de [u8],
    len: usize,
}

impl<'de> Bitmap<'de> {
    #[inline(never)]
    pub(super) fn read<R: Backend>(cx: &Context<'_>, rest: &'de [u8]) -> Read<'de, Self> {
        let ((octets, unused), after) = string::counted_bits::<R>(cx, rest)?;
        if R::ID.is_canonical() {
            if string::is_padding_set(octets, unused) {
                return Err(string::padding_set(cx, rest));
            }
            if octets.iter().all(|octet| *octet == 0) {
                let text = "the extension bit is set, and no addition is present";
                return Err(fail(cx, ErrorKind::NotCanonical, text, rest));
            }
        }
        Ok((Self { octets, len: octets.len().saturating_mul(8) - usize::from(unused) }, after))
    }

    #[inline(always)]
    pub(super) fn has(self, slot: usize) -> bool {
        slot < self.len && bit(self.octets, slot)
    }

    #[inline(always)]
    pub(super) fn is_longer_than(self, known: usize) -> bool {
        self.len > known
    }

    /// Passes the additions after the first `known`, and gives the bytes that keep them.
    #[inline(never)]
    pub(super) fn pass_unknown<R: Backend>(
        self,
        cx: &Context<'de>,
        rest: &'de [u8],
        known: usize,
    ) -> Read<'de, (Additions, &'de [u8])> {
        let too_many = || fail(cx, ErrorKind::Overflow, "the additions are too many", rest);
        let count = u16::try_from(self.len - known).map_err(|_| too_many())?;
        let mut kept = Additions { count, ..Additions::plain(R::ID) };
        let mut after = rest;
        for _ in (known..self.len).filter(|slot| bit(self.octets, *slot)) {
            (_, after) = length::any_contents::<R>(cx, after)?;
        }
        if after.len() == rest.len() {
            return Ok(((kept, &rest[..0]), after));
        }
        let start = offset(cx, self.octets) + known / 8;
        let tail = u32::try_from(offset(cx, rest) - start).ok().and_then(|at| at.checked_mul(8));
        (kept.margins, kept.tail) = ((known as u8 % 8) << 4, tail.ok_or_else(too_many)?);
        Ok(((kept, cx.input.get(start..offset(cx, after)).unwrap_or(&[])), after))
    }
}

/// The first presence bits of `presence` from `place` on, at the top of a word.
#[inline(always)]
pub(super) fn first_word(presence: &Presence<'_>, place: usize) -> u64 {
    presence.words.first().and_then(|word| word.checked_shl(place as u32)).unwrap_or(0)
}

/// Whether a value has any addition, which is what its extension bit says.
#[inline(always)]
pub(super) fn is_extended(head: Head, presence: &Presence<'_>) -> bool {
    let (first, count) = (usize::from(head.optionals), usize::from(head.additions));
    let known = if first + count <= 64 {
        count > 0 && first_word(presence, first) != 0
    } else {
        (first..first + count).any(|place| presence.get(place))
    };
    head.extensible && (known || presence.unknown.is_some_and(|(_, bytes)| !bytes.is_empty()))
}

/// Writes `len` bits at `at`, padded with zeros, and gives their end.
#[inline]
fn put_bits(out: &mut Output<'_>, at: usize, len: usize, is_set: impl Fn(usize) -> bool) -> usize {
    let end = at + len.div_ceil(8);
    for (index, octet) in out.room(at, end).into_iter().flatten().enumerate() {
        let places = 8 * index..8 * index + 8;
        *octet = places.fold(0, |bits, place| bits << 1 | u8::from(place < len && is_set(place)));
    }
    end
}

/// Writes a preamble of any length at `at`, and gives its end.
#[inline(never)]
pub(super) fn put_preamble(
    out: &mut Output<'_>,
    at: usize,
    head: Head,
    extended: bool,
    presence: &Presence<'_>,
) -> usize {
    put_bits(out, at, preamble_bits(head), |place| {
        place.checked_sub(head.extensible.into()).map_or(extended, |place| presence.get(place))
    })
}

/// Writes the presence bits of the known and the kept additions at `at`, and gives their end.
#[inline(never)]
pub(super) fn put_bitmap(
    out: &mut Output<'_>,
    at: usize,
    head: Head,
    presence: &Presence<'_>,
) -> usize {
    let known = usize::from(head.additions);
    let len = known + presence.unknown.map_or(0, |(kept, _)| kept.count.into());
    let at = length::put(out, at, 1 + len.div_ceil(8));
    out.put(at, &[(len.wrapping_neg() % 8) as u8]);
    put_bits(out, at + 1, len, |slot| match (slot.checked_sub(known), presence.unknown) {
        (Some(slot), Some((kept, bytes))) => bit(bytes, kept.lead() + slot),
        _ => presence.get(usize::from(head.optionals) + slot),
    })
}
