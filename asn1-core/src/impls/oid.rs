//! OBJECT IDENTIFIER and RELATIVE-OID.

use super::collection::{self, OCTETS};
use crate::allow::Allow;
use crate::codec::{Contents, Decoder, Encoder, Erased, RawContents, Sink, Step, predefined};
use crate::error::ErrorKind;
use crate::spec::{Layout, RustKind, Shape, Structure, Tag, View};
use crate::types::oid::is_valid;
use crate::types::{Oid, OidBytes, RelativeOid};
use crate::walk::value::{self, octets_of};
use crate::walk::{Decode, Described, Side, Strategy, Usage, layout};

/// Stores contents that are checked first, so that an error leaves a valid identifier.
#[inline(always)]
fn store<'de, B: Decode<'de>>(bytes: &mut B, found: RawContents<'de, '_>, relative: bool) -> Step {
    match found.slice() {
        Some(contents) if is_valid(contents) => bytes.__store(found),
        _ => store_unusual(bytes, found, relative),
    }
}

/// The same for contents that come in pieces, or have a fault.
#[inline(never)]
fn store_unusual<'de, B: Decode<'de>>(
    bytes: &mut B,
    found: RawContents<'de, '_>,
    relative: bool,
) -> Step {
    mend(found, relative, &mut |found, ()| bytes.__store(found))
}

/// Checks contents by X.690 8.19.2, and gives them to `take` without the faults that are admitted.
#[inline(never)]
fn mend<'de>(found: RawContents<'de, '_>, relative: bool, take: Erased<'de, '_>) -> Step {
    let tolerate = |fault, text| found.cx.tolerate(fault, ErrorKind::Malformed, text, found.at);
    if found.is_empty() && !relative {
        tolerate(Allow::EMPTY_VALUES, "an identifier is empty")?;
        return take(found.with(Contents::Lent(&[0])), ());
    } else if found.is_empty() || found.last() >= 0x80 {
        return Err(
            found.fail(ErrorKind::Malformed, "an identifier is empty, or ends inside an arc")
        );
    }
    let unpadded = |sink: Sink<'_>| {
        let mut starts_arc = true;
        found.stream(|piece| {
            for octet in piece {
                if !(starts_arc && *octet == 0x80) {
                    sink(&[*octet]);
                    starts_arc = *octet < 0x80;
                }
            }
        });
    };
    let (mut len, mut arc, mut fits) = (0, 0u128, true);
    unpadded(&mut |octets| {
        for octet in octets {
            fits &= arc >> 121 == 0;
            arc = if *octet < 0x80 { 0 } else { arc << 7 | u128::from(octet & 0x7f) };
            len += 1;
        }
    });
    let is_padded = len < found.len();
    if is_padded {
        tolerate(Allow::PADDED_NUMBERS, "an arc of the identifier has a needless leading octet")?;
    }
    if !fits {
        let text = "an arc of the identifier needs more than 128 bits";
        return Err(found.fail(ErrorKind::Overflow, text));
    }
    take(if is_padded { found.with(Contents::Pieces(len, &unpadded)) } else { found }, ())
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
                    return predefined::read(d, u.tag, detail.predefined, |found| store(&mut self.bytes, found, $relative));
                }
                d.oid(
                    u.tag,
                    $relative,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |found: RawContents<'de, '_>, ()| store(&mut self.bytes, found, $relative),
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        #[cold]
        #[inline(never)]
        fn plain(bytes: &mut OidBytes, found: RawContents<'_, '_>) -> Step {
            if found.len() > OidBytes::INLINE {
                found.cx.charge(found.len(), found.at)?;
            }
            if found.len() != bytes.as_ref().len() {
                let full = || collection::full(found.cx, OidBytes::INLINE, found.at);
                *bytes = OidBytes::zeroed(found.len()).ok_or_else(full)?;
            }
            found.copy_to(bytes.as_mut());
            Ok(())
        }
        if found.slice().is_some_and(|octets| self.overwrite(octets)) {
            Ok(())
        } else {
            plain(self, found)
        }
    }
}
