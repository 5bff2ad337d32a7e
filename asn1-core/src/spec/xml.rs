//! The names that XER gives to types. Without the feature `xer` they take no room.

use super::Tag;
#[cfg(feature = "xer")]
use super::{Constraints, Kind};

/// A name that only XER reads.
#[derive(Clone, Copy)]
pub struct XmlName(#[cfg(feature = "xer")] &'static str);

impl XmlName {
    pub const NONE: Self = Self::new("");

    pub const fn new(_name: &'static str) -> Self {
        Self(
            #[cfg(feature = "xer")]
            _name,
        )
    }

    /// Empty if there is none.
    pub const fn get(self) -> &'static str {
        #[cfg(feature = "xer")]
        return self.0;
        #[cfg(not(feature = "xer"))]
        ""
    }

    /// X.680 12.36: the name of the built-in type with `tag`, or of the list with that tag.
    pub const fn built_in(tag: Tag, is_list: bool) -> Self {
        if !cfg!(feature = "xer") {
            return Self::NONE;
        }
        Self::new(match (tag.number(), is_list) {
            (0, _) => "OPEN_TYPE",
            (1, _) => "BOOLEAN",
            (2, _) => "INTEGER",
            (3, _) => "BIT_STRING",
            (5, _) => "NULL",
            (6, _) => "OBJECT_IDENTIFIER",
            (9, _) => "REAL",
            (10, _) => "ENUMERATED",
            (12, _) => "UTF8String",
            (13, _) => "RELATIVE_OID",
            (14, _) => "TIME",
            (16, false) => "SEQUENCE",
            (16, true) => "SEQUENCE_OF",
            (17, false) => "SET",
            (17, true) => "SET_OF",
            (18, _) => "NumericString",
            (19, _) => "PrintableString",
            (20, _) => "TeletexString",
            (21, _) => "VideotexString",
            (22, _) => "IA5String",
            (23, _) => "UTCTime",
            (24, _) => "GeneralizedTime",
            (25, _) => "GraphicString",
            (26, _) => "VisibleString",
            (27, _) => "GeneralString",
            (28, _) => "UniversalString",
            (30, _) => "BMPString",
            (31, _) => "DATE",
            (32, _) => "TIME_OF_DAY",
            (33, _) => "DATE_TIME",
            (34, _) => "DURATION",
            (35, _) => "OID_IRI",
            (36, _) => "RELATIVE_OID_IRI",
            _ => "OCTET_STRING",
        })
    }
}

/// A type in a place where XER names it: as a message, an element of a list, or the value of an
/// open type or of a `CONTAINING`.
#[cfg(feature = "xer")]
#[derive(Clone, Copy)]
pub struct XmlType<'a> {
    pub name: &'a str,
    /// Whether each value is one XML element, as those of BOOLEAN, ENUMERATED and CHOICE are.
    pub is_element: bool,
    /// Whether it is an open type, whose values name their own types.
    pub is_open: bool,
}

#[cfg(feature = "xer")]
impl XmlType<'static> {
    pub const SEQUENCE: Self = Self { name: "SEQUENCE", is_element: false, is_open: false };
    pub const SET: Self = Self { name: "SET", ..Self::SEQUENCE };

    pub const fn of(shape: super::Shape) -> Self {
        let is_open = matches!(shape.field.constraints.kind, Kind::Open);
        Self { name: shape.xml_name.get(), is_element: shape.is_xml_element, is_open }
    }

    /// The type where it is used with the constraints `c`, which can change one that is not `named`.
    #[inline]
    pub fn constrained(self, c: &Constraints<'_>, named: bool) -> Self {
        let is_list = matches!(c.kind, Kind::SequenceOf | Kind::SetOf);
        let name = match (c.xml_name.get(), c.universal_tag()) {
            ("", Some(tag)) if !named => XmlName::built_in(tag, is_list).get(),
            ("", _) => self.name,
            (stated, _) => stated,
        };
        Self { name, ..self }
    }
}
