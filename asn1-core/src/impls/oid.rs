//! OBJECT IDENTIFIER and RELATIVE-OID.

use super::collection::{self, OCTETS};
use crate::codec::{Decoder, Encoder, RawContents, Step, predefined};
use crate::error::ErrorKind;
use crate::spec::{Layout, RustKind, Shape, Structure, Tag, View};
use crate::types::oid::is_valid;
use crate::types::{Oid, OidBytes, RelativeOid};
use crate::walk::value::{self, octets_of};
use crate::walk::{Decode, Decoding, Described, Side, Strategy, Usage, layout};

#[inline(always)]
fn check(found: &RawContents<'_, '_>, contents: &[u8]) -> Step {
    if is_valid(contents) { Ok(()) } else { Err(refuse(found.cx, contents, found.at)) }
}

/// X.690 8.19.2.
#[cold]
#[inline(never)]
fn refuse(call: &crate::codec::Call, contents: &[u8], at: usize) -> crate::codec::Fail {
    let mut arcs = contents.split_inclusive(|octet| *octet < 0x80);
    if contents.last().is_some_and(|last| *last < 0x80)
        && arcs.all(|arc| arc.first() != Some(&0x80))
    {
        call.fail(ErrorKind::Overflow, "an arc of the identifier needs more than 128 bits", at)
    } else {
        call.fail(
            ErrorKind::Malformed,
            "an identifier is empty, or has a padded or unfinished arc",
            at,
        )
    }
}

/// Stores contents that are checked first, so that an error leaves a valid identifier.
#[inline(always)]
fn store<'de, B: Decode<'de>>(bytes: &mut B, found: RawContents<'de, '_>) -> Step {
    #[inline(never)]
    fn store_pieces<'de, B: Decode<'de>>(bytes: &mut B, found: RawContents<'de, '_>) -> Step {
        let joined = value::stored(found)?;
        check(&found, octets_of::<Decoding>(&joined)).map(|()| *bytes = joined)
    }
    let Some(contents) = found.slice() else { return store_pieces(bytes, found) };
    check(&found, contents)?;
    bytes.__store(found)
}

macro_rules! identifier {
    ($($type:ident, $tag:ident, $relative:literal;)*) => {$(
        impl<S: Side, B: Described<S>> Described<S> for $type<B> {
            const __SHAPE: Shape = B::__SHAPE.storing(Shape::plain(Tag::$tag));
            const __STRUCTURE: Structure = Structure::Oid;
            const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

            fn __view(&self) -> View<'_> {
                self.bytes.__view()
            }

            #[inline]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                let contents = octets_of(&self.bytes);
                if contents.is_empty() {
                    return Err(e.half_decoded());
                } else if let Some(detail) = u.c.detail {
                    return predefined::write(e, u.tag, detail.predefined, contents);
                }
                e.oid(u.tag, $relative, contents);
                Ok(())
            }
        }

        impl<'de, B: Decode<'de>> Decode<'de> for $type<B> {
            blank!(filled: Self { bytes: B::__blank() });

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
                if let Some(detail) = u.c.detail {
                    return predefined::read(d, u.tag, detail.predefined, |found| store(&mut self.bytes, found));
                }
                d.oid(
                    u.tag,
                    $relative,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |found: RawContents<'de, '_>, ()| store(&mut self.bytes, found),
                )
            }
        }
    )*};
}

identifier!(Oid, OID, false; RelativeOid, RELATIVE_OID, true;);

impl<S: Side> Described<S> for OidBytes {
    const __SHAPE: Shape = Shape::new(Tag::OCTET_STRING, RustKind::Bytes, OCTETS);
    const __STRUCTURE: Structure = Structure::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<S, u8>()];

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Octets(self.as_ref())
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        Described::<S>::__write(self.as_ref(), e, u)
    }
}

impl<'de> Decode<'de> for OidBytes {
    blank!(filled: Self::EMPTY);

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        value::fill_octets(self, d, u.tag, u.c)
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        if found.len() > Self::INLINE {
            found.cx.charge(found.len(), found.at)?;
        }
        let full = || collection::full(found.cx, Self::INLINE, found.at);
        match found.slice() {
            Some(octets) if octets.len() <= Self::INLINE => {
                *self = Self::copy_from(octets).ok_or_else(full)?;
            }
            _ => {
                if found.len() != self.as_ref().len() {
                    *self = Self::zeroed(found.len()).ok_or_else(full)?;
                }
                found.copy_to(self.as_mut());
            }
        }
        Ok(())
    }
}
