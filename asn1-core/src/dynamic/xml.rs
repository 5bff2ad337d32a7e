//! The values that XER puts in an element with the name of their type.

use super::tables::{Around, Span, Tables, Use};
use super::value::Value;
use super::{decode, encode};
use crate::codec::{Decoder, Encoder, Step};
#[cfg(feature = "xer")]
use crate::walk::typed;

/// A use of a type, with its name there. Without one, it has that of the built-in type.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "xer"), expect(dead_code))]
pub(super) struct Typed<'p> {
    place: &'p Use,
    name: Span,
    is_message: bool,
}

impl<'p> Typed<'p> {
    pub fn message(place: &'p Use, name: Span) -> Self {
        Self { place, name, is_message: true }
    }

    /// An element of a list, or the value of an open type or of a `CONTAINING`.
    pub fn inner(place: &'p Use, name: Span) -> Self {
        Self { place, name, is_message: false }
    }

    #[cfg(feature = "xer")]
    fn xml_type(self, t: &Tables) -> crate::spec::XmlType<'_> {
        use super::tables::Body;
        use crate::spec::{XmlName, XmlType};

        let mut place = self.place;
        while let Body::Wrapped(inner) = &t.node(place).body {
            place = inner;
        }
        let body = &t.node(place).body;
        let built_in = match body {
            Body::Choice(_) => "CHOICE",
            Body::Remainder => "OCTET_STRING",
            _ => {
                XmlName::built_in(t.universal_tag(place.node), matches!(body, Body::List(_))).get()
            }
        };
        // A row of an open type has the name of value notation, such as `OCTET STRING`.
        let name = t.name(self.name);
        let is_built_in = name.is_empty()
            || name.contains(' ')
            || name.bytes().map(|it| if it == b'-' { b'_' } else { it }).eq(built_in.bytes());
        XmlType {
            name: if is_built_in { built_in } else { name },
            is_element: matches!(body, Body::Boolean | Body::Enumerated(_) | Body::Choice(_)),
            is_open: matches!(body, Body::Any | Body::Open { .. }),
        }
    }

    #[inline(always)]
    pub fn write<E: Encoder>(
        self,
        e: &mut E,
        t: &Tables,
        value: &Value<'_>,
        around: Around<'_, '_>,
    ) -> Step {
        #[cfg(feature = "xer")]
        if const { E::RULES.is_xml() } {
            let write = |e: &mut E| encode::write(e, t, self.place, value, around);
            return typed::writing(e, self.xml_type(t), self.is_message, write);
        }
        encode::write(e, t, self.place, value, around)
    }

    #[inline(always)]
    pub fn read<'s, 'de, D: Decoder<'de>>(
        self,
        d: &mut D,
        t: &'s Tables,
        around: Around<'_, 's>,
        out: &mut Value<'s>,
    ) -> Step {
        #[cfg(feature = "xer")]
        if const { D::RULES.is_xml() } {
            let read = |d: &mut D| decode::read(d, t, self.place, around, out);
            return typed::reading(d, self.xml_type(t), self.is_message, read);
        }
        decode::read(d, t, self.place, around, out)
    }
}
