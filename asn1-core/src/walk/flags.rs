//! BIT STRINGs: their size, and structs of `bool`s as named bits.

use super::{Decode, Encode, octets_of};
use crate::codec::{Call, Contents, Decoder, Encoder, Found, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Holder, Kind, Shape, Tag};
use crate::types::BitString;

/// X.680 22.7: named bits meet a size constraint if adding or removing trailing zeros does.
#[inline]
fn check_size(call: &Call, c: &Constraints<'_>, len: usize, at: usize) -> Step {
    if c.permits_size(len) || (c.named_bits && c.least_size_from(len).is_some()) {
        Ok(())
    } else {
        call.wrong_size(len, at)
    }
}

/// Writes any BIT STRING.
#[inline]
pub fn write_bits<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, bits: Bits<'_>) -> Step {
    let bits = if c.named_bits { bits.trimmed() } else { bits };
    check_size(e.call(), c, bits.len, e.position())?;
    e.bits(tag, c, bits);
    Ok(())
}

/// Reads any BIT STRING, and gives `take` its octets and its length in bits.
#[inline]
pub fn read_bits<'de, D: Decoder<'de>, T>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    take: impl FnOnce(Found<'de, '_>, usize) -> Step<T>,
) -> Step<T> {
    d.bits(tag, c, |found: Found<'de, '_>, unused: u8| {
        let bits = found.len().checked_mul(8);
        let len = bits.ok_or_else(|| found.fail(ErrorKind::Overflow, "too many bits to count"))?;
        let len = len.saturating_sub(unused.into());
        if !c.permits_size(len) {
            let significant = if c.named_bits { last_one(&found, &[]) } else { len };
            check_size(found.cx, c, significant, found.at)?;
        }
        take(found, len)
    })
}

/// The length up to the last bit that is set in `found` and not in `ignored`.
pub fn last_one(found: &Found<'_, '_>, ignored: &[u8]) -> usize {
    let (mut index, mut len) = (0, 0);
    found.stream(|piece| {
        for octet in piece {
            let octet = octet & !ignored.get(index).unwrap_or(&0);
            index += 1;
            if octet != 0 {
                len = index * 8 - octet.trailing_zeros() as usize;
            }
        }
    });
    len
}

/// The shape of a struct of `bool`s.
pub const fn shape(keep_trailing_zeros: bool) -> Shape {
    const ALL: &Constraints<'_> = &Constraints::new(Kind::Bits);
    const NAMED: &Constraints<'_> = &Constraints { named_bits: true, ..*ALL };
    Shape::new(Tag::BIT_STRING, Holder::BitString, if keep_trailing_zeros { ALL } else { NAMED })
}

/// The octets that bits at `places` need.
#[track_caller]
pub const fn octets_for(places: &[usize]) -> usize {
    let (mut octets, mut i) = (0, 0);
    while i < places.len() {
        assert!(places[i] < 1 << 16, "a named bit must be below 65536: use a `BitString` for more");
        let mut j = 0;
        while j < i {
            assert!(places[j] != places[i], "two fields have the same bit: change a `bit = N`");
            j += 1;
        }
        if places[i] / 8 >= octets {
            octets = places[i] / 8 + 1;
        }
        i += 1;
    }
    octets
}

#[inline(always)]
fn packed<const N: usize>(places: &[usize], set: impl Fn(usize) -> bool) -> [u8; N] {
    let mut octets = [0; N];
    for (index, place) in places.iter().enumerate() {
        octets[place / 8] |= u8::from(set(index)) << (7 - place % 8);
    }
    octets
}

/// The `unknown` field of a struct of `bool`s.
#[inline]
pub fn unnamed<S: Encode>(bits: &BitString<S>) -> (&[u8], usize) {
    let octets = octets_of(&bits.bytes);
    (octets, (octets.len() * 8).saturating_sub(bits.unused.into()))
}

#[inline]
pub fn write<E: Encoder, const N: usize>(
    e: &mut E,
    tag: Tag,
    c: &Constraints<'_>,
    places: &[usize],
    flags: &[bool],
    (unnamed, least): (&[u8], usize),
) -> Step {
    let mut head = packed::<N>(places, |index| flags[index]);
    for ((octet, named), unnamed) in head.iter_mut().zip(packed::<N>(places, |_| true)).zip(unnamed)
    {
        if named & unnamed != 0 {
            return Err(
                e.fail(ErrorKind::Constraint, "the `unknown` field sets a bit that has a name")
            );
        }
        *octet |= unnamed;
    }
    let tail = unnamed.get(N..).unwrap_or(&[]);
    let mut bits = Bits { head: &head, tail, len: (N + tail.len()) * 8 }.trimmed();
    bits.len = padded(c, if c.named_bits { bits.len } else { bits.len.max(least) });
    write_bits(e, tag, c, bits)
}

#[inline(always)]
fn padded(c: &Constraints<'_>, len: usize) -> usize {
    c.least_size_from(len).unwrap_or(len)
}

/// Reads the named bits. `keep` gets the whole string, the mask of those bits, and the string's
/// length if writing would not arrive at it, or else 0.
#[inline]
pub fn read<'de, D: Decoder<'de>, U, const N: usize, const FLAGS: usize>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    places: &[usize; FLAGS],
    keep: impl FnOnce(Found<'de, '_>, &[u8], usize) -> Step<U>,
) -> Step<([bool; FLAGS], U)> {
    read_bits(d, tag, c, |found, len| {
        let is_longer =
            size_of::<U>() > 0 && !c.named_bits && len > padded(c, last_one(&found, &[]));
        let mut octets = [0; N];
        found.copy_to(&mut octets);
        let flags = places.map(|place| octets[place / 8] << (place % 8) >= 0x80);
        Ok((flags, keep(found, &packed::<N>(places, |_| true), if is_longer { len } else { 0 })?))
    })
}

/// For a struct without an `unknown` field.
#[inline]
pub fn skip_unnamed(_: Found<'_, '_>, _: &[u8], _: usize) -> Step {
    Ok(())
}

/// The string with its `named` bits cleared, and without trailing zeros past `least`.
pub fn keep_unnamed<'de, S: Decode<'de>>(
    found: Found<'de, '_>,
    named: &[u8],
    least: usize,
) -> Step<BitString<S>> {
    let len = last_one(&found, named).max(least);
    let pieces = |sink: Sink<'_>| {
        let mut index = 0;
        found.stream(|piece| {
            for octet in piece.iter().take(len.div_ceil(8) - index) {
                sink(&[octet & !named.get(index).unwrap_or(&0)]);
                index += 1;
            }
        });
    };
    let contents =
        if len == 0 { Contents::Lent(&[]) } else { Contents::Pieces(len.div_ceil(8), &pieces) };
    Ok(BitString { bytes: S::__store(found.with(contents))?, unused: Bits::new(&[], len).unused() })
}
