//! The calls that make and open kept encodings.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::{Asn1Decode, Asn1Encode, Rules, decode, encode};
use crate::allow::Allow;
use crate::codec::contained::NOT_WHOLE;
use crate::codec::{Context, Decoder, Encoder, Output, Raw, RawContents, Shortfall};
use crate::error::{Error, ErrorKind};
#[cfg(feature = "alloc")]
use crate::impls::unwiped;
use crate::kept::{Any, Marks, WithRaw};
use crate::options::Options;
use crate::types::Lends;

#[cold]
pub(super) const fn from_other_rules() -> Error {
    Error::whole(ErrorKind::WrongRules, "the bytes were kept from other encoding rules")
}

impl<'s, 'a, S: Lends<'s, 'a>> Any<S> {
    /// Decodes the value as a `T`.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Decode::decode`], and [`ErrorKind::WrongRules`] if the bytes came in another
    /// family of rules.
    pub fn decode_as<R: Rules, T: Asn1Decode<'a>>(&'s self) -> Result<T, Error> {
        Options::new().decode_any::<R, T>(Any {
            rules: self.rules,
            marks: self.marks,
            bytes: self.as_bytes(),
        })
    }
}

impl<S: AsRef<[u8]>> Any<S> {
    /// Wraps one complete encoding in the rules `R`.
    ///
    /// # Errors
    ///
    /// If `bytes` cannot be one: in BER its tags and lengths are checked, at every depth.
    pub fn from_encoded<R: Rules>(bytes: S) -> Result<Self, Error> {
        let cx = Context::new(&Options::new(), R::ID, bytes.as_ref());
        decode::run::<R, ()>(&cx, false, |d| d.any(true, |_: RawContents<'_, '_>, ()| Ok(())))
            .map_err(|_| cx.take_error(""))?;
        Ok(Self { rules: R::ID, marks: Marks::NONE, bytes })
    }
}

impl Options {
    /// Like [`Any::decode_as`], with the same errors. The result may borrow from the bytes that
    /// `any` points to, and [`Any::borrowed`] gives one of those for any storage.
    pub fn decode_any<'de, R: Rules, T: Asn1Decode<'de>>(
        &self,
        any: Any<&'de [u8]>,
    ) -> Result<T, Error> {
        if any.rules.source() != R::ID.family() {
            return Err(from_other_rules());
        }
        // Not `Any::is_encoding`: whole octets that were no DER may still be BER.
        if !Shortfall::is_encoding(any.rules, any.marks.unused() % 8) {
            return Err(Error::whole(ErrorKind::Malformed, NOT_WHOLE));
        }
        self.decode::<R, T>(any.bytes)
    }
}

#[cfg(feature = "alloc")]
impl Any {
    /// Encodes `value` in the rules `R`.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn from_value<R: Rules>(value: &(impl Asn1Encode + ?Sized)) -> Result<Self, Error> {
        Ok(Self { rules: R::ID, marks: Marks::NONE, bytes: value.encode::<R>()? })
    }
}

/// Encodes `value`, and gives where it ends and how its bytes are to be read.
fn encode_raw<R: Rules, T: Asn1Encode>(
    value: &T,
    output: &mut Output<'_>,
) -> Result<(usize, Raw), Error> {
    // In XER they are the contents of an element, whose name depends on the place.
    if const { R::ID.is_xml() } {
        let mut e = R::encoder(output);
        let end = crate::walk::write_message(value, &mut e).map(|()| e.finish());
        let room = output.bytes().len();
        output.wipe_from(end.as_ref().ok().copied().filter(|end| *end <= room).unwrap_or(0));
        return end.map(|end| (end, Raw::whole(R::ID))).map_err(|_| output.take_error(T::__NAME));
    }
    let (end, len) = encode::finish::<R, T>(value, output)?;
    let trail = if R::ID.counts_bits() { (end * 8 - len) as u8 } else { 0 };
    Ok((end, Raw { trail, ..Raw::whole(R::ID) }))
}

#[cfg(feature = "alloc")]
impl<T: Asn1Encode> WithRaw<T> {
    /// Encodes `value` in the rules `R`, so that [`Self::as_bytes`] gives what is to be signed.
    ///
    /// If its field has an implicit or automatic tag, the receiver finds those bytes with
    /// [`Self::to_bytes_with_own_tag`].
    ///
    /// It does not compile for a `T` that holds a `Secret`, for which there is `new_secret`.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn new<R: Rules>(value: T) -> Result<Self, Error> {
        unwiped::check_encoded::<Self, T>();
        encoded::<R, T, _>(value)
    }
}

/// The output for bytes that are to be kept in an `S`.
#[cfg(feature = "alloc")]
#[inline]
pub(super) fn output_for<R: Rules, S: Asn1Encode>() -> Output<'static> {
    let output = Output::growing(&Options::new(), R::ID, Vec::new(), false);
    if S::__SHAPE.secret {
        output.note_secret();
    }
    output
}

#[cfg(feature = "alloc")]
fn encoded<R: Rules, T: Asn1Encode, S>(value: T) -> Result<WithRaw<T, S>, Error>
where
    S: Asn1Encode + From<Vec<u8>>,
{
    let mut output = output_for::<R, S>();
    let (end, raw) = encode_raw::<R, T>(&value, &mut output)?;
    let bytes = output.take_vec(end).into();
    Ok(WithRaw { value, bytes, raw, selected: 0, is_plain: false, faults: Allow::NONE })
}

#[cfg(all(feature = "alloc", feature = "zeroize"))]
impl<T: Asn1Encode> WithRaw<T, crate::Secret<Vec<u8>>> {
    /// Like [`WithRaw::new`], with bytes that are wiped.
    ///
    /// ```
    /// use asn1_core::{Der, Secret, WithRaw};
    ///
    /// let pin = WithRaw::new_secret::<Der>(Secret::new(*b"1234"))?;
    /// assert_eq!(pin.as_bytes(), b"\x04\x041234");
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn new_secret<R: Rules>(value: T) -> Result<Self, Error> {
        encoded::<R, T, _>(value)
    }
}

impl<'a, T: Asn1Encode> WithRaw<T, &'a [u8]> {
    /// Encodes `value` in the rules `R` to the front of `buffer`, without touching the heap.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode_to_slice`].
    pub fn new_in_slice<R: Rules>(value: T, buffer: &'a mut [u8]) -> Result<Self, Error> {
        let mut output = Output::fixed(&Options::new(), R::ID, buffer);
        let (end, raw) = encode_raw::<R, T>(&value, &mut output)?;
        #[allow(clippy::drop_non_drop, reason = "with `alloc` it has a destructor")]
        drop(output);
        let bytes = buffer
            .get(..end)
            .ok_or_else(|| encode::buffer_full(end, buffer.len(), R::ID.counts_bits()))?;
        Ok(Self { value, bytes, raw, selected: 0, is_plain: false, faults: Allow::NONE })
    }
}

#[cfg(feature = "alloc")]
impl<T: Asn1Encode, S: AsRef<[u8]>> WithRaw<T, S> {
    /// The encoding as received, but under `T`'s own tag in place of an implicit one.
    ///
    /// This is what CMS signs of its signed attributes (RFC 5652, 5.4). Outside the BER family
    /// it is the same as [`Self::as_bytes`].
    pub fn to_bytes_with_own_tag(&self) -> Vec<u8> {
        let tag = T::__SHAPE.field.tag;
        if self.raw.rules.family() == crate::codec::RuleId::Ber {
            crate::ber::retagged(tag, self.bytes.as_ref())
        } else {
            self.bytes.as_ref().to_vec()
        }
    }
}

#[cfg(feature = "alloc")]
impl<T: Clone, S: AsRef<[u8]>> WithRaw<T, S> {
    /// A copy whose encoding is in the default storage. That is not wiped, so `T` must hold no
    /// `Secret`.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Der, WithRaw};
    ///
    /// let flag = WithRaw::<bool, &[u8]>::decode::<Der>(&vec![1, 1, 0xff])?.to_owned_storage();
    /// assert_eq!(flag.as_bytes(), [1, 1, 0xff]);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    pub fn to_owned_storage<'a>(&self) -> WithRaw<T>
    where
        T: Asn1Decode<'a>,
    {
        unwiped::check_owned::<WithRaw<T>, T>();
        let (value, bytes) = (self.value.clone(), self.bytes.as_ref().to_vec());
        let Self { raw, selected, is_plain, faults, .. } = *self;
        WithRaw { value, bytes, raw, selected, is_plain, faults }
    }
}
