//! The identifier of a BER element.

use core::fmt;

use crate::spec;

/// The identifier of an element in the BER family: a class, a number, and its form.
///
/// Constants of it are patterns in a `match`. It prints as the notation has it, without the form.
///
/// ```
/// use asn1_core::{Any, Asn1Decode, Der, Tag, TagClass};
///
/// const VERSION: Tag = Tag::context(0).constructed();
///
/// let tag = Any::<&[u8]>::decode::<Der>(b"\xa0\x03\x02\x01\x02")?.tag().unwrap();
/// assert!(matches!(tag, VERSION));
/// assert_eq!((tag.class(), tag.number(), tag.is_constructed()), (TagClass::Context, 0, true));
/// assert_eq!(format!("{tag}, {}", Tag::INTEGER), "[0], INTEGER");
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Tag {
    class: TagClass,
    number: u32,
    constructed: bool,
}

/// The class of a [`Tag`], in the canonical order (X.680 8.6).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum TagClass {
    /// The tags of ASN.1's own types.
    Universal,
    /// `[APPLICATION n]`.
    Application,
    /// `[n]`.
    Context,
    /// `[PRIVATE n]`.
    Private,
}

macro_rules! universal {
    ($($name:ident $number:literal)*) => {$(
        #[doc = concat!("`[UNIVERSAL ", $number, "]`, primitive.")]
        pub const $name: Self = Self::universal($number);
    )*};
}

impl Tag {
    /// `[UNIVERSAL 16]`, constructed.
    pub const SEQUENCE: Self = Self::universal(16).constructed();
    /// `[UNIVERSAL 17]`, constructed.
    pub const SET: Self = Self::universal(17).constructed();

    universal! {
        BOOLEAN 1 INTEGER 2 BIT_STRING 3 OCTET_STRING 4 NULL 5 OID 6 REAL 9 ENUMERATED 10
        UTF8_STRING 12 RELATIVE_OID 13 TIME 14 NUMERIC_STRING 18 PRINTABLE_STRING 19 TELETEX_STRING 20
        VIDEOTEX_STRING 21 IA5_STRING 22 UTC_TIME 23 GENERALIZED_TIME 24 GRAPHIC_STRING 25
        VISIBLE_STRING 26 GENERAL_STRING 27 UNIVERSAL_STRING 28 BMP_STRING 30 DATE 31
        TIME_OF_DAY 32 DATE_TIME 33 DURATION 34 OID_IRI 35 RELATIVE_OID_IRI 36
    }

    /// The tag of a primitive element; [`Self::constructed`] gives the other form.
    #[must_use]
    pub const fn new(class: TagClass, number: u32) -> Self {
        Self { class, number, constructed: false }
    }

    /// `[UNIVERSAL number]`, primitive.
    #[must_use]
    pub const fn universal(number: u32) -> Self {
        Self::new(TagClass::Universal, number)
    }

    /// `[APPLICATION number]`, primitive.
    #[must_use]
    pub const fn application(number: u32) -> Self {
        Self::new(TagClass::Application, number)
    }

    /// `[number]`, primitive.
    #[must_use]
    pub const fn context(number: u32) -> Self {
        Self::new(TagClass::Context, number)
    }

    /// `[PRIVATE number]`, primitive.
    #[must_use]
    pub const fn private(number: u32) -> Self {
        Self::new(TagClass::Private, number)
    }

    /// The same tag for an element whose contents are elements.
    #[must_use]
    pub const fn constructed(self) -> Self {
        Self { constructed: true, ..self }
    }

    /// The class.
    #[must_use]
    pub const fn class(self) -> TagClass {
        self.class
    }

    /// The number within the class.
    #[must_use]
    pub const fn number(self) -> u32 {
        self.number
    }

    /// Whether the contents are elements.
    #[must_use]
    pub const fn is_constructed(self) -> bool {
        self.constructed
    }

    #[inline]
    pub(crate) const fn of(tag: spec::Tag, constructed: bool) -> Self {
        use TagClass::{Application, Context, Private, Universal};
        let class = [Universal, Application, Context, Private][tag.class() as usize & 3];
        Self { class, number: tag.number(), constructed }
    }

    /// The class and the number alone.
    pub(crate) const fn without_form(self) -> spec::Tag {
        spec::Tag::new(self.class as u8, self.number)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.without_form().fmt(f)
    }
}
