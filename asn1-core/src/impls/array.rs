//! Arrays: lists, OCTET STRINGs and BIT STRINGs of one size.

use super::bit_string::fill_fixed;
use crate::codec::progress::may_lack_parts;
use crate::codec::{Call, Context, Decoder, Encoder, Fail, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::{
    Bits, Constraints, Interval, Kind, Layout, RustKind, Shape, Structure, TypeFlags, View,
};
use crate::walk::value::{self, step};
use crate::walk::{
    Decode, Decoding, Described, Elements, Side, Strategy, Usage, flags, layout, list, run,
};

/// The bits of an array of `len` octets, if it is a string that fits a word and has no spare octet.
#[inline(always)]
fn bits_in_word(len: usize, c: &Constraints<'_>) -> Option<u64> {
    let bits = match c.kind {
        Kind::Octets => 8 * len as u64,
        Kind::Bits => c.min,
        _ => return None,
    };
    ((1..=8).contains(&len) && bits.div_ceil(8) == len as u64).then_some(bits)
}

step! {
    /// Writes an array of `u8`, whatever its length.
    fn write_octets<E: Encoder, M>(octets: &[u8], e: &mut E, u: Usage<'_, M>) -> Step {
        if const { !M::COMPACT && E::RULES.counts_bits() }
            && let Some(bits) = bits_in_word(octets.len(), u.c)
        {
            let mut word = [0; 8];
            word[..octets.len()].copy_from_slice(octets);
            let word = u64::from_be_bytes(word);
            if word << (bits - 1) << 1 == 0 && e.fixed_string(u.c, word >> (64 - bits), bits) {
                return Ok(());
            }
        }
        if u.c.kind != Kind::Bits {
            return Described::<Decoding>::__write(octets, e, u);
        }
        let bits = Bits::new(octets, u.c.min as usize);
        if bits.octet(octets.len().saturating_sub(1)) & !(0xff << bits.unused()) != 0 {
            return Err(e.fail(ErrorKind::Constraint, "a bit is set past the end of the BIT STRING"));
        }
        flags::write_bits(e, u.tag, u.c, bits)
    }
}

impl<S: Side, T: Described<S>, const N: usize> Described<S> for [T; N] {
    const __SHAPE: Shape = {
        let mut shape = <[T] as Described<S>>::__SHAPE;
        shape.field.constraints = &const {
            <[T] as Described<S>>::__SHAPE.field.constraints.bounded(Interval::single(N))
        };
        if T::__FLAGS.octet {
            shape.rust_kind = RustKind::ByteArray;
        }
        shape
    };
    const __FLAGS: TypeFlags = T::__FLAGS.contained();
    const __BLANK: Option<usize> = if T::__BLANK.is_some() { Some(0) } else { None };
    const __STRUCTURE: Structure = Structure::List(Some(N));
    const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        self.as_slice().__view()
    }

    #[inline(always)]
    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.as_slice().__inspect(c, then)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } {
            return write_octets(T::__as_octets(self), e, u);
        }
        value::write(self.as_slice(), e, u)
    }
}

#[inline(always)]
fn not_the_length(call: &Call, len: usize, at: usize) -> Fail {
    call.fail_counted(ErrorKind::Overflow, "the array needs a size of exactly #", len, at)
}

impl<T> run::Room<T> for [T] {
    #[inline(always)]
    fn room(&mut self, start: usize, count: usize, _: &Context<'_>) -> Option<&mut [T]> {
        self.get_mut(start..start + count)
    }
}

/// Reads an element, a `T`, for each of the `slots`: by `runs` as far as they go, and then by
/// `fill`. An empty one costs a byte.
/// The slots are `FILLED` if they hold values already.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_exactly<'de, T: Decode<'de>, Slot, D: Decoder<'de>, M: Strategy, const FILLED: bool>(
    slots: &mut [Slot],
    d: &mut D,
    u: Usage<'_, M>,
    runs: impl FnOnce(&mut D, &mut list::ListReader<'_, D::List, M>, &mut [Slot]),
    fill: impl Fn(&mut Slot, &mut D) -> Step,
) -> Step {
    let (at, size) = (d.position(), slots.len());
    if size_of::<T>() == 0 {
        d.context().charge(size, at)?;
    }
    let misfit = |d: &D, len| {
        let call = d.context();
        call.check_size(u.c, len, at).err().unwrap_or_else(|| not_the_length(call, size, at))
    };
    let reader = &mut list::begin(d, u, 0, false);
    runs(d, reader, slots);
    while list::next(d, reader) {
        let filled = match slots.get_mut(reader.len - 1) {
            Some(slot) => fill(slot, d),
            None => Err(misfit(d, reader.len)),
        };
        reader.failed = filled.is_err();
    }
    list::end(d, reader)?;
    if reader.len == size || (FILLED && may_lack_parts(d, at)) {
        Ok(())
    } else {
        Err(misfit(d, reader.len))
    }
}

#[inline]
fn fill_elements<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    items: &mut [T],
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    let field = list::element::<Decoding, T>(u.c);
    fill_exactly::<T, T, D, M, true>(
        items,
        d,
        u,
        const { run::reader::<T, D, M, [T]>() },
        |item, d| value::fill_field::<T, D, M>(item, d, field),
    )
}

#[inline(always)]
fn copy_exactly(octets: &mut [u8], found: RawContents<'_, '_>) -> Step {
    if found.len() != octets.len() {
        return Err(not_the_length(found.cx, octets.len(), found.at));
    }
    found.copy_to(octets);
    Ok(())
}

step! {
    /// Reads an array of `u8`, whatever its length.
    fn fill_octets<'de, D: Decoder<'de>, M>(octets: &mut [u8], d: &mut D, u: Usage<'_, M>) -> Step {
        if const { !M::COMPACT && D::RULES.counts_bits() }
            && let Some(bits) = bits_in_word(octets.len(), u.c)
            && let Some(word) = d.fixed_string(u.c, bits)
        {
            octets.copy_from_slice(&(word? << (64 - bits)).to_be_bytes()[..octets.len()]);
            return Ok(());
        }
        match u.c.kind {
            Kind::Octets => d.octets(u.tag, u.c, |found: RawContents<'de, '_>, ()| {
                found.cx.check_size(u.c, found.len(), found.at)?;
                copy_exactly(octets, found)
            }),
            Kind::Text => d.text(u.tag, u.c, |found: RawContents<'de, '_>, ()| {
                copy_exactly(octets, found)?;
                super::text_bytes::check(found.cx, u.c, octets, found.at)
            }),
            Kind::Bits => fill_fixed(octets, d, u.tag, u.c),
            _ => fill_elements(octets, d, u),
        }
    }
}

impl<'de, T: Decode<'de>, const N: usize> Decode<'de> for [T; N] {
    const __ON_HEAP: bool = T::__ON_HEAP;
    const __IN_PLACE: bool = T::__BLANK.is_some();
    const __FORWARDS: bool = T::__FLAGS.octet;

    #[inline]
    fn __blank() -> Self {
        core::array::from_fn(|_| T::__blank())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } {
            return fill_octets(T::__as_octets_mut(self), d, u);
        }
        fill_elements(self, d, u)
    }

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        let (field, mut slots) = (list::element::<Decoding, T>(u.c), [const { None }; N]);
        fill_exactly::<T, _, D, M, false>(
            &mut slots,
            d,
            u,
            |_, _, _| {},
            |slot, d| value::read_field::<T, D, M>(d, field).map(|item| *slot = Some(item)),
        )?;
        Ok(slots.map(|slot| slot.expect("`fill_exactly` fills every slot")))
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        copy_exactly(T::__as_octets_mut(self), found)
    }
}

impl<T, const N: usize> Elements for [T; N] {
    type Element = T;
}

keyed_through!([T, const N: usize] [T; N]);
