//! BIT STRINGs: their size, and structs of `bool`s as named bits.

use core::marker::PhantomData;

use super::side::{Decoding, Side};
use super::strategy::{Strategy, Usage};
use super::traits::{Decode, Described};
use super::value::{octets_of, stored};
use crate::codec::{Call, Contents, Decoder, Encoder, RawContents, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Kind, RustKind, Shape, Structure, Tag, View};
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
    take: impl FnOnce(RawContents<'de, '_>, usize) -> Step<T>,
) -> Step<T> {
    d.bits(tag, c, |found: RawContents<'de, '_>, unused: u8| {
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
pub fn last_one(found: &RawContents<'_, '_>, ignored: &[u8]) -> usize {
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
    Shape::new(Tag::BIT_STRING, RustKind::BitString, if keep_trailing_zeros { ALL } else { NAMED })
}

/// The place that `bit = number` states. One that is no `u16` is left for [`octets_for`] to refuse.
pub const fn place(number: i128) -> usize {
    if 0 <= number && number < 1 << 16 { number as usize } else { 1 << 16 }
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

/// The octets in which the bits at `places` are set where `flags` are.
#[inline(always)]
pub const fn packed<const N: usize>(places: &[usize], flags: &[bool]) -> [u8; N] {
    let (mut octets, mut i) = ([0; N], 0);
    while i < places.len() {
        octets[places[i] / 8] |= (flags[i] as u8) << (7 - places[i] % 8);
        i += 1;
    }
    octets
}

#[inline(always)]
pub const fn is_set(octets: &[u8], place: usize) -> bool {
    octets[place / 8] << (place % 8) >= 0x80
}

/// The struct of `bool`s `O` as it is sent: its named bits, and its `unknown` field or `()`.
pub struct Flags<O, U, const N: usize>(pub [u8; N], pub U, pub PhantomData<O>);

/// What keeps the bits that have no name.
pub trait Unnamed<S> {
    /// The octets, and the length that the string is to keep.
    fn bits(&self) -> (&[u8], usize);
}

impl<S> Unnamed<S> for () {
    fn bits(&self) -> (&[u8], usize) {
        (&[], 0)
    }
}

impl<S: Side, B: Described<S>> Unnamed<S> for BitString<B> {
    #[inline]
    fn bits(&self) -> (&[u8], usize) {
        let octets = octets_of(&self.bytes);
        (octets, (octets.len() * 8).saturating_sub(self.unused.into()))
    }
}

impl<S, U: Unnamed<S>> Unnamed<S> for &U {
    #[inline]
    fn bits(&self) -> (&[u8], usize) {
        U::bits(self)
    }
}

#[inline(always)]
fn padded(c: &Constraints<'_>, len: usize) -> usize {
    c.least_size_from(len).unwrap_or(len)
}

impl<O, U, const N: usize> Flags<O, U, N> {
    /// Gives `then` the whole string.
    #[inline(always)]
    fn joined<S, T>(&self, c: &Constraints<'_>, then: impl FnOnce(Bits<'_>) -> T) -> T
    where
        U: Unnamed<S>,
    {
        let (mut head, (unnamed, least)) = (self.0, self.1.bits());
        head.iter_mut().zip(unnamed).for_each(|(octet, unnamed)| *octet |= unnamed);
        let tail = unnamed.get(N..).unwrap_or(&[]);
        let mut bits = Bits { head: &head, tail, len: (N + tail.len()) * 8 }.trimmed();
        bits.len = padded(c, if c.named_bits { bits.len } else { bits.len.max(least) });
        then(bits)
    }
}

impl<S: Side, O: Described<S>, U: Unnamed<S>, const N: usize> Described<S> for Flags<O, U, N> {
    const __SHAPE: Shape = O::__SHAPE;
    const __STRUCTURE: Structure = Structure::BitString;

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        let named = const { O::__STRUCTURE.named_bits() };
        if named.iter().zip(self.1.bits().0).any(|(named, unnamed)| named & unnamed != 0) {
            let text = "the `unknown` field sets a bit that has a name";
            return Err(e.fail(ErrorKind::Constraint, text));
        }
        self.joined(u.c, |bits| write_bits(e, u.tag, u.c, bits))
    }

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.joined(c, |bits| then(View::Bits(bits)))
    }
}

/// Reads the octets of the named bits, and gives `keep` the whole string.
#[inline]
fn read<'de, D: Decoder<'de>, M>(
    d: &mut D,
    u: Usage<'_, M>,
    octets: &mut [u8],
    keep: impl FnOnce(RawContents<'de, '_>, usize) -> Step,
) -> Step {
    read_bits(d, u.tag, u.c, |found, len| {
        octets.fill(0);
        found.copy_to(octets);
        keep(found, len)
    })
}

impl<'de, O: Described<Decoding>, const N: usize> Decode<'de> for Flags<O, (), N> {
    const __IN_PLACE: bool = true;

    fn __blank() -> Self {
        Self([0; N], (), PhantomData)
    }

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        read(d, u, &mut self.0, |found, _| {
            // X.680 22.6: unnamed bits are part of the value, so they must not be dropped.
            if last_one(&found, const { O::__STRUCTURE.named_bits() }) != 0 {
                let text = "a bit without a name is set, and there is no `unknown` field";
                return Err(found.fail(ErrorKind::Overflow, text));
            }
            Ok(())
        })
    }
}

impl<'de, O: Described<Decoding>, B: Decode<'de>, const N: usize> Decode<'de>
    for Flags<O, BitString<B>, N>
{
    const __IN_PLACE: bool = true;

    fn __blank() -> Self {
        Self([0; N], BitString { bytes: B::__blank(), unused: 0 }, PhantomData)
    }

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        read(d, u, &mut self.0, |found, len| {
            // The length is kept only if writing would not arrive at it.
            let is_longer = !u.c.named_bits && len > padded(u.c, last_one(&found, &[]));
            self.1 = unnamed(found, O::__STRUCTURE.named_bits(), if is_longer { len } else { 0 })?;
            Ok(())
        })
    }
}

/// The string with its `named` bits cleared, and without trailing zeros past `least`.
fn unnamed<'de, B: Decode<'de>>(
    found: RawContents<'de, '_>,
    named: &[u8],
    least: usize,
) -> Step<BitString<B>> {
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
    Ok(BitString { bytes: stored(found.with(contents))?, unused: Bits::new(&[], len).unused() })
}
