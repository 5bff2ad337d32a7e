//! INTEGER, and the unsigned integers as BIT STRINGs of fixed size.

use core::num::NonZero;

use crate::codec::{Context, Decoder, Encoder, Found, Step};
use crate::error::ErrorKind;
use crate::spec::{
    Bits, Constraints, Holder, Interval, Kind, Layout, Literal, Node, Shape, Tag, Traits, View,
    Wide,
};
use crate::types::Integer;
use crate::walk::{
    Decode, Described, Encode, Encoding, Side, default, flags, layout, octets_of, shared,
};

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
    let octets = super::bit_string::read_fixed(d, tag, c)?;
    Ok(u128::from_be_bytes(octets).checked_shr(128 - c.min as u32).unwrap_or(0))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_word<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, word: u64) -> Step {
    if !c.is_plainly_root(word) && !c.permits_all() {
        e.call().check_word(c, word, e.position())?;
    }
    e.word(tag, c, word);
    Ok(())
}

#[inline]
fn write_wide<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: Wide) -> Step {
    e.call().check_integer(c, value, e.position())?;
    e.wide(tag, c, value);
    Ok(())
}

#[inline]
fn read_wide<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<u128> {
    let at = d.position();
    let value = d.wide(tag, c)?;
    d.context().check_integer(c, value, at)?;
    Ok(value.low())
}

#[inline(always)]
const fn integer_of(literal: &Literal) -> u128 {
    if let View::Integer(value) = literal.view { value.low() } else { 0 }
}

macro_rules! integer {
    ($($type:ty, $width:literal $(, $octet:ident)?;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape = Shape::new(Tag::INTEGER, Holder::Integer, &const {
                let signed = <$type>::MIN != 0;
                Constraints::integer($width, signed, Interval::of_integer($width, signed))
            });

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Integer(Wide::new(*self as i128, <$type>::MIN != 0 && (*self as i128) < 0))
            }

            $(
                const __TRAITS: Traits = Traits { $octet: true, ..Traits::PLAIN };

                #[inline(always)]
                fn __as_octets(items: &[u8]) -> Option<&[u8]> {
                    Some(items)
                }

                #[inline(always)]
                fn __from_octets(octets: &[u8]) -> &[u8] {
                    octets
                }

                #[cfg(feature = "alloc")]
                #[inline(always)]
                fn __append_octets(items: &mut alloc::vec::Vec<u8>, octets: &[u8]) {
                    items.extend_from_slice(octets);
                }

                #[inline(always)]
                fn __from_octet(octet: u8) -> u8 {
                    octet
                }
            )?
        }

        impl Encode for $type {
            const __NODE: Node = Node::Word;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                if <$type>::MIN == 0 && c.kind == Kind::Bits {
                    write_as_bits(e, tag, c, *self as u128)
                } else if $width > 64 {
                    write_wide(e, tag, c, Wide::new(*self as i128, c.signed && (*self as i128) < 0))
                } else {
                    write_word(e, tag, c, *self as u64)
                }
            }
        }

        impl<'de> Decode<'de> for $type {
            placeholder!(0);

            #[inline(never)]
            fn __gather<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Self {
                if const { Self::BITS < $width || $width > 64 } {
                    shared::checked(d, ()).and_then(|()| Self::__read(d, tag, c)).unwrap_or(0)
                } else if <$type>::MIN == 0 && c.kind == Kind::Bits {
                    shared::checked(d, ()).and_then(|()| read_as_bits(d, tag, c)).unwrap_or(0) as Self
                } else {
                    shared::leaf::word(d, tag, c).unwrap_or(0) as Self
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                let at = d.position();
                let bits = if <$type>::MIN == 0 && c.kind == Kind::Bits {
                    read_as_bits(d, tag, c)?
                } else if $width > 64 {
                    read_wide(d, tag, c)?
                } else {
                    d.word(tag, c)?.into()
                };
                // The value fits `$width` bits, but `usize` and `isize` may have fewer.
                if Self::BITS < $width && bits as Self as u64 != bits as u64 {
                    let text = "the integer does not fit its Rust type";
                    return Err(d.context().fail(ErrorKind::Overflow, text, at));
                }
                Ok(bits as Self)
            }

            #[inline(always)]
            fn __from_literal(cx: &Context<'de>, literal: &'static Literal) -> Step<Self> {
                let bits = integer_of(literal);
                if Self::BITS < $width && bits as Self as u64 != bits as u64 {
                    return Err(cx.fail(ErrorKind::Overflow, "the DEFAULT does not fit its Rust type", 0));
                }
                Ok(bits as Self)
            }
        }

        impl<S: Side> Described<S> for NonZero<$type> {
            const __SHAPE: Shape = Shape::new(Tag::INTEGER, Holder::NonZero, &const {
                let signed = <$type>::MIN != 0;
                let mut bounds = Interval::of_integer($width, signed);
                if !signed {
                    bounds.lo = Wide::unsigned(1);
                }
                Constraints::integer($width, signed, bounds)
            });

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Integer(Wide::new(self.get() as i128, <$type>::MIN != 0 && (self.get() as i128) < 0))
            }
        }

        impl Encode for NonZero<$type> {
            const __NODE: Node = Node::Word;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                self.get().__write(e, tag, c)
            }
        }

        impl<'de> Decode<'de> for NonZero<$type> {
            placeholder!(Self::MAX);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                let at = d.position();
                let value = Self::new(<$type>::__read(d, tag, c)?);
                value.ok_or_else(|| d.context().fail(ErrorKind::Overflow, ZERO, at))
            }

            #[inline(always)]
            fn __from_literal(cx: &Context<'de>, literal: &'static Literal) -> Step<Self> {
                let value = Self::new(<$type>::__from_literal(cx, literal)?);
                value.ok_or_else(|| cx.fail(ErrorKind::Overflow, ZERO, 0))
            }
        }
    )*};
}

const ZERO: &str = "the integer is zero, and its Rust type is `NonZero`";

integer! {
    u8, 8, octet; u16, 16; u32, 32; u64, 64; u128, 128; usize, 64;
    i8, 8; i16, 16; i32, 32; i64, 64; i128, 128; isize, 64;
}

impl<D: Side, S: Described<D>> Described<D> for Integer<S> {
    const __SHAPE: Shape = S::__SHAPE.storing(Shape::new(
        Tag::INTEGER,
        Holder::Integer,
        &const { Constraints::integer(0, true, Interval::ALL) },
    ));

    #[inline]
    fn __view(&self) -> View<'_> {
        View::Integer(Wide::from_octets(octets_of(&self.bytes), true))
    }
}

impl<S: Encode> Encode for Integer<S> {
    const __NODE: Node = Node::Integer;
    const __PARTS: &'static [Layout] = &[layout::of::<S>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        let contents = octets_of::<Encoding>(&self.bytes);
        if is_limited(c) {
            e.call().check_integer(c, Wide::from_octets(contents, true), e.position())?;
        }
        e.integer(tag, c, contents)
    }
}

#[inline(always)]
fn is_limited(c: &Constraints<'_>) -> bool {
    c.detail.is_some() || (!c.extensible && c.bounds != Interval::ALL)
}

#[inline]
fn check_found(found: &Found<'_, '_>, c: &Constraints<'_>) -> Step {
    if !is_limited(c) {
        return Ok(());
    }
    // The shortest form of a value beyond this many octets saturates, like its first octets.
    let mut front = [0; 18];
    found.copy_to(&mut front);
    found.cx.check_integer(c, Wide::from_octets(&front[..found.len().min(18)], true), found.at)
}

impl<'de, S: Decode<'de>> Decode<'de> for Integer<S> {
    placeholder!(bytes: S => Self { bytes });

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        d.integer(tag, c, |found: Found<'de, '_>, ()| {
            check_found(&found, c)?;
            Ok(Self { bytes: S::__store(found)? })
        })
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        d.integer(tag, c, |found: Found<'de, '_>, ()| {
            check_found(&found, c)?;
            self.bytes.__store_into(found)
        })
    }

    #[inline]
    fn __from_literal(cx: &Context<'de>, literal: &'static Literal) -> Step<Self> {
        Ok(Self { bytes: S::__store(default::found(cx, literal))? })
    }
}
