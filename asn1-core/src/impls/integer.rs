//! INTEGER, and the unsigned integers as BIT STRINGs of fixed size.

use core::num::NonZero;

use crate::codec::{Context, Decoder, Encoder, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::{
    Bits, Constraints, Interval, Kind, Layout, Literal, RustKind, Shape, Structure, Tag, TypeFlags,
    View, Wide,
};
use crate::types::Integer;
use crate::walk::value::{octets_of, step};
use crate::walk::{Decode, Described, Side, Strategy, Usage, flags, layout};

/// Writes the low `c.min` bits of `value`.
#[inline]
fn write_as_bits<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: u128) -> Step {
    let len = c.min as u32;
    if value.checked_shr(len).is_some_and(|above| above != 0) {
        return Err(e.fail(ErrorKind::Constraint, "the integer has more bits than the BIT STRING"));
    }
    let octets = value.checked_shl(128 - len).unwrap_or(0).to_be_bytes();
    flags::write_bits(e, tag, c, Bits::new(&octets, len as usize))
}

#[inline]
fn read_as_bits<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<u128> {
    let mut octets = [0; 16];
    super::bit_string::fill_fixed(&mut octets, d, tag, c)?;
    Ok(u128::from_be_bytes(octets).checked_shr(128 - c.min as u32).unwrap_or(0))
}

step! {
    /// Writes a Rust integer of at most 64 bits.
    fn write_word<E: Encoder, M>(e: &mut E, u: Usage<'_, M>, word: u64) -> Step {
        if u.c.kind == Kind::Bits {
            let fits = word.unbounded_shr(u.c.min as u32) == 0;
            if fits && e.fixed_string(u.c, word, u.c.min) {
                return Ok(());
            }
            return write_as_bits(e, u.tag, u.c, word.into());
        } else if !u.c.is_plainly_root(word) && !u.c.permits_all() {
            e.call().check_word(u.c, word, e.position())?;
        }
        e.word(u.tag, u.c, word);
        Ok(())
    }
}

step! {
    fn read_word<'de, D: Decoder<'de>, M>(d: &mut D, u: Usage<'_, M>) -> Step<u64> {
        if u.c.kind == Kind::Bits {
            if let Some(word) = d.fixed_string(u.c, u.c.min) {
                return word;
            }
            return read_as_bits(d, u.tag, u.c).map(|bits| bits as u64);
        }
        d.word(u.tag, u.c)
    }
}

#[inline]
fn write_wide<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: Wide) -> Step {
    if c.kind == Kind::Bits {
        return write_as_bits(e, tag, c, value.low());
    }
    e.call().check_integer(c, value, e.position())?;
    e.wide(tag, c, value);
    Ok(())
}

#[inline]
fn read_wide<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<u128> {
    if c.kind == Kind::Bits {
        return read_as_bits(d, tag, c);
    }
    let at = d.position();
    let value = d.wide(tag, c)?;
    d.context().check_integer(c, value, at)?;
    Ok(value.low())
}

macro_rules! integer {
    ($($type:ty, $width:literal $(, $octet:ident)?;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape = Shape::new(Tag::INTEGER, RustKind::Integer, &const {
                let signed = <$type>::MIN != 0;
                Constraints::integer($width, signed, Interval::of_integer($width, signed))
            });
            const __STRUCTURE: Structure = Structure::Word;

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Integer(Wide::new(*self as i128, <$type>::MIN != 0 && (*self as i128) < 0))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                if $width > 64 {
                    write_wide(e, u.tag, u.c, Wide::new(*self as i128, u.c.signed && (*self as i128) < 0))
                } else {
                    write_word(e, u, *self as u64)
                }
            }

            #[inline(always)]
            fn __word(&self) -> Option<u64> {
                ($width <= 64).then_some(*self as u64)
            }

            $(
                const __FLAGS: TypeFlags = TypeFlags { $octet: true, ..TypeFlags::PLAIN };

                #[inline(always)]
                fn __as_octets(items: &[u8]) -> &[u8] {
                    items
                }
            )?
        }

        impl<'de> Decode<'de> for $type {
            blank!(read: 0);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                if $width > 64 {
                    return read_wide(d, u.tag, u.c).map(|bits| bits as Self);
                }
                let at = d.position();
                let word = read_word(d, u)?;
                // The value fits `$width` bits, but `usize` and `isize` may have fewer.
                if Self::BITS < $width && word as Self as u64 != word {
                    let text = "the integer does not fit its Rust type";
                    return Err(d.context().fail(ErrorKind::Overflow, text, at));
                }
                Ok(word as Self)
            }

            #[inline(always)]
            fn __fill_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
                let bits = if let View::Integer(value) = literal.view { value.low() } else { 0 };
                if Self::BITS < $width && bits as Self as u64 != bits as u64 {
                    return Err(cx.fail(ErrorKind::Overflow, "the DEFAULT does not fit its Rust type", 0));
                }
                *self = bits as Self;
                Ok(())
            }

            #[inline(always)]
            fn __set_word(&mut self, word: u64) -> bool {
                *self = word as Self;
                $width <= 64 && Self::BITS == $width
            }

            $(
                #[inline(always)]
                fn __from_octets($octet: &[u8]) -> &[u8] {
                    $octet
                }

                #[inline(always)]
                fn __as_octets_mut(items: &mut [u8]) -> &mut [u8] {
                    items
                }

                #[cfg(feature = "alloc")]
                #[inline(always)]
                fn __append_octets(items: &mut alloc::vec::Vec<u8>, octets: &[u8]) {
                    items.extend_from_slice(octets);
                }
            )?
        }

        impl<S: Side> Described<S> for NonZero<$type> {
            const __SHAPE: Shape = Shape::new(Tag::INTEGER, RustKind::NonZero, &const {
                let signed = <$type>::MIN != 0;
                let mut bounds = Interval::of_integer($width, signed);
                if !signed {
                    bounds.lo = Wide::unsigned(1);
                }
                Constraints::integer($width, signed, bounds)
            });
            const __STRUCTURE: Structure = Structure::Word;

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Integer(Wide::new(self.get() as i128, <$type>::MIN != 0 && (self.get() as i128) < 0))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                Described::<S>::__write(&self.get(), e, u)
            }
        }

        impl<'de> Decode<'de> for NonZero<$type> {
            blank!(read: Self::MAX);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                let at = d.position();
                let value = Self::new(<$type>::__read(d, u)?);
                value.ok_or_else(|| d.context().fail(ErrorKind::Overflow, ZERO, at))
            }

            #[inline(always)]
            fn __fill_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
                let mut value: $type = 0;
                value.__fill_literal(cx, literal)?;
                *self = Self::new(value).ok_or_else(|| cx.fail(ErrorKind::Overflow, ZERO, 0))?;
                Ok(())
            }
        }
    )*};
}

const ZERO: &str = "the integer is zero, and its Rust type is `NonZero`";

integer! {
    u8, 8, octet; u16, 16; u32, 32; u64, 64; u128, 128; usize, 64;
    i8, 8; i16, 16; i32, 32; i64, 64; i128, 128; isize, 64;
}

impl<S: Side, B: Described<S>> Described<S> for Integer<B> {
    const __SHAPE: Shape = B::__SHAPE.storing(Shape::new(
        Tag::INTEGER,
        RustKind::Integer,
        &const { Constraints::integer(0, true, Interval::ALL) },
    ));
    const __STRUCTURE: Structure = Structure::Integer;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

    #[inline]
    fn __view(&self) -> View<'_> {
        let octets = octets_of(&self.bytes);
        let value = Wide::from_octets(octets, true);
        // A blank has no octets, and is not zero.
        if value.is_finite() && !octets.is_empty() {
            View::Integer(value)
        } else {
            View::Octets(octets)
        }
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        let contents = octets_of(&self.bytes);
        if contents.is_empty() {
            return Err(e.half_decoded());
        } else if is_limited(u.c) {
            e.call().check_integer(u.c, Wide::from_octets(contents, true), e.position())?;
        }
        e.integer(u.tag, u.c, contents)
    }
}

#[inline(always)]
fn is_limited(c: &Constraints<'_>) -> bool {
    c.detail.is_some() || (!c.extensible && c.bounds != Interval::ALL)
}

#[inline]
fn check_found(found: &RawContents<'_, '_>, c: &Constraints<'_>) -> Step {
    if !is_limited(c) {
        return Ok(());
    }
    // The shortest form of a value beyond this many octets saturates, like its first octets.
    let mut front = [0; 18];
    found.copy_to(&mut front);
    found.cx.check_integer(c, Wide::from_octets(&front[..found.len().min(18)], true), found.at)
}

impl<'de, B: Decode<'de>> Decode<'de> for Integer<B> {
    const __ON_HEAP: bool = B::__ON_HEAP;
    blank!(filled: Self { bytes: B::__blank() });

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        d.integer(u.tag, u.c, |found: RawContents<'de, '_>, ()| {
            check_found(&found, u.c)?;
            self.bytes.__store(found)
        })
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        self.bytes.__store(found)
    }
}
