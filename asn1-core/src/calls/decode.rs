//! The calls that decode.

#[cfg(feature = "bytes")]
use bytes::Bytes;

use super::Rules;
use crate::allow::Allow;
use crate::codec::{Context, Decoder, Step};
use crate::error::{Error, ErrorKind};
use crate::options::Options;
use crate::spec::Field;
use crate::walk::{Decode, fill_message, read_message};
#[cfg(feature = "xer")]
use crate::walk::{Decoding, typed};
#[cfg(any(feature = "bytes", feature = "std"))]
use crate::wipe;

/// A type that can be decoded from any of the [`Rules`], borrowing from input that lives for
/// `'de`. Derive it; it cannot be written by hand.
///
/// [`Options`] has the same calls with other limits, or admitting faults.
///
/// ```
/// use asn1_core::{Asn1Decode, Der};
///
/// #[derive(Asn1Decode)]
/// struct Greeting<'a> {
///     text: &'a str,
///     loud: Option<bool>,
/// }
///
/// let greeting = Greeting::decode::<Der>(b"\x30\x04\x0c\x02hi")?;
/// assert_eq!((greeting.text, greeting.loud), ("hi", None));
/// # Ok::<(), asn1_core::Error>(())
/// ```
///
/// # Errors
///
/// Each call fails if the input is not an encoding of a value of the type, or passes a limit.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded from ASN.1",
    note = "derive `Asn1Decode` for it"
)]
pub trait Asn1Decode<'de>: Decode<'de> {
    /// Decodes the whole of `bytes`. Bytes that are left over are an error.
    #[inline]
    fn decode<R: Rules>(bytes: &'de [u8]) -> Result<Self, Error> {
        Options::new().decode::<R, Self>(bytes)
    }

    /// Decodes the value at the front of `bytes`, and gives the rest.
    #[inline]
    fn decode_prefix<R: Rules>(bytes: &'de [u8]) -> Result<(Self, &'de [u8]), Error> {
        Options::new().decode_prefix::<R, Self>(bytes)
    }

    /// Overwrites `self` with the whole of `bytes`, reusing the allocations of the lists, strings
    /// and boxes that are in both. The result is that of [`Self::decode`].
    ///
    /// After an error `self` holds parts of the old message, parts of the new, and placeholders
    /// such as empty strings. It is safe to read and to decode into again, but may not encode.
    #[inline]
    fn decode_into<R: Rules>(&mut self, bytes: &'de [u8]) -> Result<(), Error> {
        Options::new().decode_into::<R, Self>(self, bytes)
    }

    /// Decodes the whole of `bytes`. Fields stored as `Bytes` share its buffer.
    #[cfg(feature = "bytes")]
    #[inline]
    fn decode_bytes<R: Rules>(bytes: &'de Bytes) -> Result<Self, Error> {
        Options::new().decode_bytes::<R, Self>(bytes)
    }
}

#[diagnostic::do_not_recommend]
impl<'de, T: Decode<'de>> Asn1Decode<'de> for T {}

/// A type that can be decoded and borrows nothing from its input.
///
/// # Errors
///
/// Those of [`Asn1Decode`].
pub trait DecodeOwned: for<'de> Asn1Decode<'de> {
    /// Decodes all that remains of any `Buf`. One that is not contiguous is copied first.
    #[cfg(feature = "bytes")]
    fn decode_buf<R: Rules>(buf: impl bytes::Buf) -> Result<Self, Error> {
        Options::new().decode_buf::<R, Self>(buf)
    }

    /// Reads to the end of `reader`, and decodes all of it. Input beyond the memory limit of an
    /// empty message, 16 MiB by default, is refused.
    ///
    /// An [`Error`] comes inside an `io::Error` of the kind `UnexpectedEof` or `InvalidData`.
    #[cfg(feature = "std")]
    fn decode_reader<R: Rules>(reader: impl std::io::Read) -> std::io::Result<Self> {
        Options::new().decode_reader::<R, Self>(reader)
    }
}

impl<T: for<'de> Asn1Decode<'de>> DecodeOwned for T {}

/// Runs `walk` on a message, and gives what it gives with the bytes that it took. A value that
/// `allocates` is decoded once more if it has kept more spare capacity than the limit allows.
#[inline(always)]
pub(crate) fn run<'c, 'de, R: Rules, T>(
    cx: &'c Context<'de>,
    allocates: bool,
    mut walk: impl FnMut(&mut R::Decoder<'c, 'de>) -> Step<T>,
) -> Step<(T, usize)> {
    #[cfg(all(feature = "bumpalo", feature = "zeroize"))]
    cx.owns.set(allocates);
    loop {
        let mut d = R::decoder(cx);
        let (value, len) = (walk(&mut d)?, d.finish()?);
        if len != cx.input.len() && !cx.is_prefix.get() {
            let at = if R::ID.counts_bits() { len.saturating_mul(8) } else { len };
            let text = "bytes are left over after the value";
            cx.tolerate(Allow::TRAILING_DATA, ErrorKind::TrailingData, text, at)?;
        }
        if !(allocates && cx.must_shed_spare()) {
            return Ok((value, len));
        }
    }
}

/// Decodes a message with `field` over `value`, and gives its length.
#[inline(always)]
fn fill<'de, R: Rules, T: Decode<'de>>(
    cx: &Context<'de>,
    field: Field<'_>,
    value: &mut T,
) -> Step<usize> {
    #[cfg(feature = "xer")]
    if const { R::ID.is_xml() } {
        let ty = typed::of::<Decoding, T>(field.constraints);
        let filled = run::<R, ()>(cx, core::mem::needs_drop::<T>(), |d| {
            typed::reading(d, ty, true, |d| fill_message(value, d, field))
        });
        return filled.map(|((), len)| len);
    }
    let filled = run::<R, ()>(
        cx,
        core::mem::needs_drop::<T>(),
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d| fill_message(value, d, field),
    );
    filled.map(|((), len)| len)
}

/// Decodes a message with `field`, and gives `finish` the value and its length.
#[inline(always)]
pub(super) fn decode_as<'de, R: Rules, T: Decode<'de>, V>(
    cx: &Context<'de>,
    field: Field<'_>,
    finish: impl FnOnce(T, usize) -> V,
) -> Result<V, Error> {
    #[cfg(feature = "xer")]
    if const { R::ID.is_xml() && !T::__IN_PLACE } {
        let ty = typed::of::<Decoding, T>(field.constraints);
        let read = run::<R, T>(cx, core::mem::needs_drop::<T>(), |d| {
            typed::reading(d, ty, true, |d| read_message(d, field))
        });
        return read.map(|(value, len)| finish(value, len)).map_err(|_| cx.take_error(T::__NAME));
    }
    if T::__IN_PLACE {
        let mut value = T::__blank();
        if let Ok(len) = fill::<R, T>(cx, field, &mut value) {
            return Ok(finish(value, len));
        }
    } else if let Ok((value, len)) = run::<R, T>(
        cx,
        core::mem::needs_drop::<T>(),
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d| read_message(d, field),
    ) {
        return Ok(finish(value, len));
    }
    Err(cx.take_error(T::__NAME))
}

#[inline(always)]
pub(crate) fn fresh<'de, R: Rules, T: Decode<'de>>(cx: &Context<'de>) -> Result<T, Error> {
    decode_as::<R, T, T>(cx, const { T::__SHAPE.standalone().bare() }, |value, _| value)
}

#[inline(always)]
pub(crate) fn prefix<'de, R: Rules, T: Decode<'de>>(
    cx: &Context<'de>,
) -> Result<(T, &'de [u8]), Error> {
    cx.is_prefix.set(true);
    let with_rest = |value, len| (value, cx.input.get(len..).unwrap_or(&[]));
    decode_as::<R, T, _>(cx, const { T::__SHAPE.standalone().bare() }, with_rest)
}

#[inline(always)]
pub(super) fn reused<'de, R: Rules, T: Decode<'de>>(
    cx: &Context<'de>,
    value: &mut T,
) -> Result<(), Error> {
    match fill::<R, T>(cx, const { T::__SHAPE.standalone().bare() }, value) {
        Ok(_) => Ok(()),
        Err(_) => Err(cx.take_error(T::__NAME)),
    }
}

/// The calls of [`Asn1Decode`] and [`DecodeOwned`], which describe them and their errors.
impl Options {
    /// Like [`Asn1Decode::decode`].
    #[inline]
    pub fn decode<'de, R: Rules, T: Asn1Decode<'de>>(&self, bytes: &'de [u8]) -> Result<T, Error> {
        fresh::<R, T>(&Context::new(self, R::ID, bytes))
    }

    /// Like [`Asn1Decode::decode_prefix`].
    #[inline]
    pub fn decode_prefix<'de, R: Rules, T: Asn1Decode<'de>>(
        &self,
        bytes: &'de [u8],
    ) -> Result<(T, &'de [u8]), Error> {
        prefix::<R, T>(&Context::new(self, R::ID, bytes))
    }

    /// Like [`Asn1Decode::decode_into`].
    #[inline]
    pub fn decode_into<'de, R: Rules, T: Asn1Decode<'de>>(
        &self,
        value: &mut T,
        bytes: &'de [u8],
    ) -> Result<(), Error> {
        reused::<R, T>(&Context::new(self, R::ID, bytes), value)
    }

    /// Like [`Asn1Decode::decode_bytes`].
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn decode_bytes<'de, R: Rules, T: Asn1Decode<'de>>(
        &self,
        bytes: &'de Bytes,
    ) -> Result<T, Error> {
        let mut cx = Context::new(self, R::ID, bytes);
        cx.shared = Some(bytes);
        fresh::<R, T>(&cx)
    }

    /// Like [`DecodeOwned::decode_buf`].
    #[cfg(feature = "bytes")]
    pub fn decode_buf<R: Rules, T: DecodeOwned>(
        &self,
        mut buf: impl bytes::Buf,
    ) -> Result<T, Error> {
        let bytes = buf.copy_to_bytes(buf.remaining());
        drop(buf);
        let is_ours = wipe::ENABLED && bytes.is_unique();
        let mut cx = Context::new(self, R::ID, &bytes);
        cx.shared = Some(&bytes);
        let mut value = fresh::<R, T>(&cx);
        if is_ours && cx.must_wipe() {
            if !bytes.is_unique() {
                // A `Bytes` field would keep the copy, and free it unwiped.
                value = self.decode::<R, T>(&bytes);
            }
            bytes.try_into_mut().iter_mut().for_each(|copy| wipe::bytes(copy));
        }
        value
    }

    /// Like [`DecodeOwned::decode_reader`].
    #[cfg(feature = "std")]
    pub fn decode_reader<R: Rules, T: DecodeOwned>(
        &self,
        reader: impl std::io::Read,
    ) -> std::io::Result<T> {
        let limit = self.memory_for(0);
        let bytes = read_all::<T>(reader.take((limit as u64).saturating_add(1)))?;
        if bytes.0.len() > limit {
            let text = "the input is longer than the limit of # bytes";
            let cause = crate::error::Cause::Counted(text, limit);
            return Err(Error::new(ErrorKind::MemoryLimit, cause, limit, false).into());
        }
        let cx = Context::new(self, R::ID, &bytes.0);
        let (value, must_wipe) = (fresh::<R, T>(&cx), cx.must_wipe());
        bytes.release(must_wipe);
        Ok(value?)
    }
}

/// Reads the input of a `T`. Only decoding tells whether it holds a secret, so unless `T` cannot,
/// the buffer is wiped each time that it grows.
#[cfg(feature = "std")]
fn read_all<T>(mut reader: impl std::io::Read) -> std::io::Result<wipe::Scratch> {
    use std::io::Read;
    let mut bytes = wipe::Scratch::default();
    if !wipe::may_be_secret::<T>() {
        return reader.read_to_end(&mut bytes.0).map(|_| bytes);
    }
    loop {
        wipe::reserve(&mut bytes.0, 512);
        let room = bytes.0.capacity() - bytes.0.len();
        if reader.by_ref().take(room as u64).read_to_end(&mut bytes.0)? < room {
            return Ok(bytes);
        }
    }
}
