//! The calls that take an `Any` of the BER family apart, and put one together.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::{Ber, Der, encode};
use crate::ber::{self, header};
use crate::codec::RuleId;
use crate::error::Error;
use crate::kept::{Any, Marks};
use crate::types::{Lends, Tag};

impl<S: AsRef<[u8]>> Any<S> {
    fn header(&self) -> Option<header::Header> {
        let is_element = self.rules.family() == RuleId::Ber;
        is_element.then(|| header::parse(self.bytes.as_ref(), 0).ok()).flatten()
    }

    /// Checks the tags and lengths inside an element, unless the decoder that kept it has.
    fn check(&self) -> Result<(), Error> {
        if self.marks.is_refused() {
            Any::from_encoded::<Ber>(self.bytes.as_ref()).map(drop)
        } else {
            Ok(())
        }
    }

    /// The tag, if the value is an element of the BER family.
    ///
    /// ```
    /// use asn1_core::{Any, Der, Tag, Uper};
    ///
    /// assert_eq!(Any::from_value::<Der>(&true)?.tag(), Some(Tag::BOOLEAN));
    /// assert_eq!(Any::from_value::<Uper>(&true)?.tag(), None);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    pub fn tag(&self) -> Option<Tag> {
        self.header().map(|header| Tag::of(header.tag, header.constructed))
    }

    /// The same value in DER, as far as universal tags tell the types.
    ///
    /// Lengths become definite and short, strings are joined, sets sorted and times put in UTC,
    /// and a BOOLEAN, a REAL and unused bits get their one spelling. Only a schema tells a
    /// DEFAULT, named bits, or what is under an implicit tag, so those stay as they are. A set
    /// that is in neither of DER's orders is sorted by tag if its tags all differ.
    ///
    /// ```
    /// use asn1_core::{Any, Ber};
    ///
    /// let ber = Any::from_encoded::<Ber>(b"\x30\x80\x01\x01\x01\x24\x06\x04\x01a\x04\x01b\0\0")?;
    /// assert_eq!(ber.to_der()?.as_bytes(), b"\x30\x07\x01\x01\xff\x04\x02ab");
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If contents are not those of their type or have no DER, as a local time has none; if the
    /// value is more than 128 levels deep; or if it is no element of the BER family.
    #[cfg(feature = "alloc")]
    pub fn to_der(&self) -> Result<Any, Error> {
        self.header().ok_or_else(super::kept::from_other_rules)?;
        self.check()?;
        Ok(Any {
            rules: RuleId::Der,
            marks: Marks::NONE,
            bytes: ber::to_der::<Ber>(self.bytes.as_ref())?,
        })
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> Any<S> {
    /// The contents octets, without tag, length or end-of-contents, if the value is an element of
    /// the BER family. Those of a string in segments are the segments.
    ///
    /// ```
    /// use asn1_core::{Any, Der};
    ///
    /// assert_eq!(Any::from_encoded::<Der>(b"\x0c\x02hi")?.contents(), Some(&b"hi"[..]));
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    pub fn contents(&'s self) -> Option<&'a [u8]> {
        let (header, bytes) = (self.header()?, self.as_bytes());
        let end_of_contents = if header.len.is_none() { 2 } else { 0 };
        bytes.get(header.start..bytes.len() - end_of_contents)
    }

    /// The elements in a constructed element of the BER family. Any other value has none, nor has
    /// one with broken lengths that [`Allow::BAD_OPEN_TYPES`](crate::Allow::BAD_OPEN_TYPES) kept.
    ///
    /// ```
    /// use asn1_core::{Any, Der, Tag};
    ///
    /// let pair = Any::from_encoded::<Der>(b"\x30\x05\x02\x01\x07\x05\x00")?;
    /// assert!(pair.children().map(|child| child.tag()).eq([Some(Tag::INTEGER), Some(Tag::NULL)]));
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    pub fn children(&'s self) -> Children<'a> {
        let is_constructed = self.tag().is_some_and(Tag::is_constructed);
        let elements = self.contents().filter(|_| is_constructed && self.check().is_ok());
        Children { rules: self.rules, rest: elements.unwrap_or(&[]) }
    }
}

/// The elements in an [`Any`]: see [`Any::children`].
#[derive(Clone)]
#[must_use = "an iterator does nothing unless it is used"]
pub struct Children<'a> {
    rules: RuleId,
    rest: &'a [u8],
}

impl<'a> Iterator for Children<'a> {
    type Item = Any<&'a [u8]>;

    fn next(&mut self) -> Option<Any<&'a [u8]>> {
        let bytes = self.rest.split_off(..header::skip(self.rest, 0).ok()?)?;
        Some(Any { rules: self.rules, marks: Marks::NONE, bytes })
    }
}

impl FusedIterator for Children<'_> {}

impl core::fmt::Debug for Children<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Children").finish_non_exhaustive()
    }
}

#[cfg(feature = "alloc")]
impl Any {
    /// The element with this `tag` and these `contents`, and a definite length.
    ///
    /// It can be written in `Ber`, and in `Der` if it is DER as far as universal tags tell.
    ///
    /// ```
    /// use asn1_core::{Any, Asn1Encode, Der, Tag};
    ///
    /// let version = Any::from_parts(Tag::context(0).constructed(), b"\x02\x01\x02")?;
    /// assert_eq!(version.encode::<Der>()?, b"\xa0\x03\x02\x01\x02");
    /// assert!(Any::from_parts(Tag::SEQUENCE, b"\x02\x05").is_err());
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::from_encoded`]: the contents of a constructed element must be elements.
    pub fn from_parts(tag: Tag, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        let contents = contents.as_ref();
        let (front, len) =
            header::definite(tag.without_form(), tag.is_constructed(), contents.len());
        assembled::<Vec<u8>>([&front[..len], contents].concat())
    }
}

impl<'a> Any<&'a [u8]> {
    /// Like `from_parts`, but in the front of `buffer`, without touching the heap.
    ///
    /// ```
    /// use asn1_core::{Any, Tag};
    ///
    /// let mut buffer = [0; 8];
    /// let record = Any::from_parts_in_slice(Tag::application(1), b"01", &mut buffer)?;
    /// assert_eq!(record.as_bytes(), b"\x41\x0201");
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The same, and [`BufferFull`](crate::ErrorKind::BufferFull).
    pub fn from_parts_in_slice(
        tag: Tag,
        contents: impl AsRef<[u8]>,
        buffer: &'a mut [u8],
    ) -> Result<Self, Error> {
        let (contents, room) = (contents.as_ref(), buffer.len());
        let (front, len) =
            header::definite(tag.without_form(), tag.is_constructed(), contents.len());
        let end = len + contents.len();
        let bytes = buffer.get_mut(..end).ok_or_else(|| encode::buffer_full(end, room, false))?;
        bytes[..len].copy_from_slice(&front[..len]);
        bytes[len..].copy_from_slice(contents);
        assembled(&*bytes)
    }
}

/// The element in `bytes`, in the strictest of the rules that it keeps to.
fn assembled<S: AsRef<[u8]>>(bytes: S) -> Result<Any<S>, Error> {
    if ber::are_valid::<Der>(bytes.as_ref(), crate::Options::new().max_depth) {
        return Ok(Any { rules: RuleId::Der, marks: Marks::NONE, bytes });
    }
    Any::from_encoded::<Ber>(bytes)
}
