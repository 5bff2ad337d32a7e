//! OBJECT IDENTIFIER and RELATIVE-OID.

use super::collection::{self, OCTETS};
use crate::codec::{Decoder, Encoder, Found, Step, predefined};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Holder, Layout, Node, Shape, Tag, View};
use crate::types::oid::is_valid;
use crate::types::{Oid, OidBytes, RelativeOid};
use crate::walk::{Decode, Decoding, Described, Encode, Encoding, Side, layout, octets_of};

#[inline(always)]
fn check(found: &Found<'_, '_>, contents: &[u8]) -> Step {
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

#[inline(always)]
fn store<'de, S: Decode<'de>>(found: Found<'de, '_>) -> Step<S> {
    let bytes = S::__store(found)?;
    check(&found, octets_of::<Decoding>(&bytes))?;
    Ok(bytes)
}

/// The checked contents of an OBJECT IDENTIFIER, or of a RELATIVE-OID.
#[inline(always)]
pub(crate) fn read_identifier<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    relative: bool,
) -> Step<S> {
    if let Some(detail) = c.detail {
        return predefined::read(d, tag, detail.predefined, store);
    }
    d.oid(
        tag,
        relative,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |found: Found<'de, '_>, ()| store(found),
    )
}

macro_rules! identifier {
    ($($type:ident, $tag:ident, $relative:literal;)*) => {$(
        impl<D: Side, S: Described<D>> Described<D> for $type<S> {
            const __SHAPE: Shape = S::__SHAPE.storing(Shape::plain(Tag::$tag));
        }

        impl<S: Encode> Encode for $type<S> {
            const __NODE: Node = Node::Oid;
            const __PARTS: &'static [Layout] = &[layout::of::<S>()];

            #[inline]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                let contents = octets_of::<Encoding>(&self.bytes);
                if let Some(detail) = c.detail {
                    return predefined::write(e, tag, detail.predefined, contents);
                }
                e.oid(tag, $relative, contents);
                Ok(())
            }
        }

        impl<'de, S: Decode<'de>> Decode<'de> for $type<S> {
            placeholder!(bytes: S => Self { bytes });

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                Ok(Self { bytes: read_identifier(d, tag, c, $relative)? })
            }

            #[inline]
            fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
                if let Some(detail) = c.detail {
                    return predefined::read(d, tag, detail.predefined, store).map(|bytes| self.bytes = bytes);
                }
                // Checked before it is stored, so that an error leaves a valid identifier.
                d.oid(tag, $relative, |found: Found<'de, '_>, ()| match found.slice() {
                    Some(contents) => check(&found, contents).and_then(|()| self.bytes.__store_into(found)),
                    None => store(found).map(|bytes| self.bytes = bytes),
                })
            }
        }
    )*};
}

identifier!(Oid, OID, false; RelativeOid, RELATIVE_OID, true;);

impl<D: Side> Described<D> for OidBytes {
    const __SHAPE: Shape = Shape::new(Tag::OCTET_STRING, Holder::Bytes, OCTETS);

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Octets(self.as_ref())
    }
}

impl Encode for OidBytes {
    const __NODE: Node = Node::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<u8>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        self.as_ref().__write(e, tag, c)
    }
}

impl<'de> Decode<'de> for OidBytes {
    placeholder!(Self::EMPTY);

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        crate::walk::value::read_octets(d, tag, c, Self::__store)
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        if found.len() > Self::INLINE {
            found.cx.charge(found.len(), found.at)?;
        }
        let stored = match found.slice() {
            Some(octets) => Self::copy_from(octets),
            None => Self::zeroed(found.len()).map(|mut stored| {
                found.copy_to(stored.as_mut());
                stored
            }),
        };
        stored.ok_or_else(|| collection::full(found.cx, Self::INLINE, found.at))
    }

    #[inline]
    fn __store_into(&mut self, found: Found<'de, '_>) -> Step {
        if found.len() <= Self::INLINE || found.len() != self.as_ref().len() {
            return Self::__store(found).map(|new| *self = new);
        }
        found.cx.charge(found.len(), found.at)?;
        found.copy_to(self.as_mut());
        Ok(())
    }
}
