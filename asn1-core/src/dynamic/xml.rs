//! The values that XER puts in an element with the name of their type.

use super::tables::{Span, Use};

/// A use of a type, with its name there. Without one, it has that of the built-in type.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "xer"), expect(dead_code))]
pub(super) struct Typed<'p> {
    pub place: &'p Use,
    name: Span,
    pub is_message: bool,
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
    pub fn xml_type(self, t: &super::tables::Tables) -> crate::spec::XmlType<'_> {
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
}
