//! `Unsigned`, whose magnitude lacks the sign octet that back ends give and take.

use crate::codec::{Contents, Decoder, Encoder, RawContents, RuleId, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Interval, Layout, RustKind, Shape, Structure, Tag, View, Wide};
use crate::types::Unsigned;
use crate::types::unsigned::{TOO_LARGE, significant};
use crate::walk::value::octets_of;
use crate::walk::{Decode, Described, Side, Strategy, Usage, layout};

/// `0..MAX`.
const NATURAL: Interval = Interval { lo: Wide::ZERO, ..Interval::ALL };

/// Whether `c` refuses a number that is not negative.
#[inline(always)]
fn is_limited(c: &Constraints<'_>) -> bool {
    c.detail.is_some() || !(c.extensible || c.bounds.covers(NATURAL))
}

impl<S: Side, B: Described<S>> Described<S> for Unsigned<B> {
    const __SHAPE: Shape = B::__SHAPE.storing(Shape::new(
        Tag::INTEGER,
        RustKind::Integer,
        &const { Constraints::integer(0, true, NATURAL) },
    ));
    const __STRUCTURE: Structure = Structure::Unsigned;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

    #[inline]
    fn __view(&self) -> View<'_> {
        let octets = significant(octets_of(&self.bytes));
        let value = Wide::from_octets(octets, false);
        if value.is_finite() { View::Integer(value) } else { View::Octets(octets) }
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        write(e, u.tag, u.c, octets_of(&self.bytes))
    }
}

#[inline]
fn write<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, stored: &[u8]) -> Step {
    let magnitude = significant(stored);
    if is_limited(c) {
        e.call().check_integer(c, Wide::from_octets(magnitude, false), e.position())?;
    }
    match (magnitude, stored.len().checked_sub(magnitude.len() + 1)) {
        ([..0x80, ..], _) => e.integer(tag, c, magnitude),
        (_, Some(zero)) => e.integer(tag, c, &stored[zero..]),
        _ => e.unsigned(tag, c, magnitude),
    }
}

/// Stores the magnitude of the integer that was `found`, in its shortest two's complement form.
/// It may be borrowed from the input if the rules ever `lend`.
#[inline]
fn store<'de, B: Decode<'de>>(
    bytes: &mut B,
    found: RawContents<'de, '_>,
    c: &Constraints<'_>,
    lends: bool,
) -> Step {
    // A value of more octets saturates, like its first ones.
    let mut front = [0; 18];
    match found.slice() {
        Some([first, ..]) if !is_limited(c) => front[0] = *first,
        _ => found.copy_to(&mut front),
    }
    if front[0] >= 0x80 {
        return Err(found.cx.beyond_type(c, true, found.at));
    } else if is_limited(c) {
        let value = Wide::from_octets(&front[..found.len().min(18)], true);
        found.cx.check_integer(c, value, found.at)?;
    }
    let sign = usize::from(front[0] == 0 && found.len() > 1);
    let len = found.len() - sign;
    let size = match B::__SHAPE.rust_kind {
        RustKind::ByteArray => B::__SHAPE.field.constraints.min as usize,
        _ => len,
    };
    let Some(zeros) = size.checked_sub(len) else {
        return Err(found.fail(ErrorKind::Overflow, TOO_LARGE.reason()));
    };
    if zeros == 0 && found.slice().is_some() {
        return bytes.__store(found.with(found.part(sign, sign + len)));
    } else if let (0, true, Some(lent)) = (zeros, lends, in_input(&found, len)) {
        return bytes.__store(found.with(Contents::Lent(lent)));
    }
    let pieces = |sink: Sink<'_>| {
        (0..zeros).for_each(|_| sink(&[0]));
        let mut skipped = sign;
        found.stream(|piece| {
            let count = skipped.min(piece.len());
            sink(&piece[count..]);
            skipped -= count;
        });
    };
    bytes.__store(found.with(Contents::Pieces(size, &pieces)))
}

/// The last `len` octets, if a back end has only put a sign octet before them, and they lie in the
/// input.
fn in_input<'de>(found: &RawContents<'de, '_>, len: usize) -> Option<&'de [u8]> {
    let (input, mut lent) = (found.cx.input, None);
    found.stream(|piece| {
        let start = piece.as_ptr().addr().wrapping_sub(input.as_ptr().addr());
        lent = input.get(start..).and_then(|rest| rest.get(..len)).filter(|_| piece.len() == len);
    });
    lent
}

impl<'de, B: Decode<'de>> Decode<'de> for Unsigned<B> {
    const __ON_HEAP: bool = B::__ON_HEAP;
    blank!(filled: Self { bytes: B::__blank() });

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        let lends = const { B::__SHAPE.borrowed && !matches!(D::RULES.family(), RuleId::Uper) };
        d.integer(u.tag, u.c, |found: RawContents<'de, '_>, ()| {
            store(&mut self.bytes, found, u.c, lends)
        })
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        let c = <Self as Described<crate::walk::Decoding>>::__SHAPE.field.constraints;
        store(&mut self.bytes, found, c, false)
    }
}
