//! The calls that encode.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::Rules;
use crate::codec::{Encoder, Output, Step};
use crate::error::{Cause, Error, ErrorKind};
use crate::options::Options;
use crate::walk::{Encode, write_message};
#[cfg(any(feature = "bytes", feature = "std"))]
use crate::wipe::Scratch;

/// A type that can be encoded in any of the [`Rules`]. Derive it; it cannot be written by hand.
///
/// Every call checks the value against its constraints. [`Options`] has the same calls with other
/// limits.
///
/// ```
/// use asn1_core::{Asn1Encode, Der};
///
/// #[derive(Asn1Encode)]
/// struct Point {
///     x: i32,
///     y: i32,
/// }
///
/// let point = Point { x: 1, y: -2 };
/// assert_eq!(point.encode::<Der>()?, b"\x30\x06\x02\x01\x01\x02\x01\xfe");
///
/// let mut buffer = [0; 8];
/// assert_eq!(point.encode_to_slice::<Der>(&mut buffer)?, 8);
/// # Ok::<(), asn1_core::Error>(())
/// ```
///
/// # Errors
///
/// Each call fails if the value breaks a constraint, nests deeper than the limits, or holds kept
/// bytes that are not valid in the rules.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be encoded as ASN.1",
    note = "derive `Asn1Encode` for it"
)]
pub trait Asn1Encode: Encode {
    /// Encodes into a new `Vec`.
    #[cfg(feature = "alloc")]
    #[inline]
    fn encode<R: Rules>(&self) -> Result<Vec<u8>, Error> {
        Options::new().encode::<R, Self>(self)
    }

    /// Appends to a `Vec<u8>` or a `BytesMut`. After an error `out` holds what it held before.
    #[cfg(feature = "alloc")]
    #[inline]
    fn encode_to<R: Rules>(&self, out: &mut impl Buffer) -> Result<(), Error> {
        Options::new().encode_to::<R, Self>(self, out)
    }

    /// Encodes to the front of `buffer`, and gives the length.
    ///
    /// A buffer of exactly that length is enough. In a longer one, bytes past it may be
    /// overwritten. One that is too short gives [`ErrorKind::BufferFull`].
    ///
    /// The binary rules allocate only to sort a SET OF in canonical PER, to sort a hash table, and
    /// to copy a `VecDeque<u8>` that wraps around or an `Unsigned` of more than 1024 octets.
    #[inline]
    fn encode_to_slice<R: Rules>(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        Options::new().encode_to_slice::<R, Self>(self, buffer)
    }

    /// Appends to any `BufMut`, by way of a buffer of its own, so that an error writes nothing.
    #[cfg(feature = "bytes")]
    fn encode_to_buf<R: Rules>(&self, out: &mut impl bytes::BufMut) -> Result<(), Error> {
        Options::new().encode_to_buf::<R, Self>(self, out)
    }

    /// Encodes into a buffer of its own, and then writes all of that to `writer`.
    ///
    /// An [`Error`] comes inside an `io::Error` of the kind `InvalidData`.
    #[cfg(feature = "std")]
    fn encode_to_writer<R: Rules>(&self, writer: impl std::io::Write) -> std::io::Result<()> {
        Options::new().encode_to_writer::<R, Self>(self, writer)
    }

    /// The exact length of the encoding, found without storing it.
    #[inline]
    fn encoded_len<R: Rules>(&self) -> Result<usize, Error> {
        Options::new().encoded_len::<R, Self>(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Encode + ?Sized> Asn1Encode for T {}

/// Encodes a whole message, and gives where it ends and its length in the unit of offsets.
#[inline]
fn run<R: Rules, T: Encode + ?Sized>(value: &T, output: &mut Output<'_>) -> Step<(usize, usize)> {
    let mut e = R::encoder(output);
    #[cfg(feature = "xer")]
    if const { R::ID.is_xml() } {
        use crate::walk::{Encoding, typed};
        let ty = typed::of::<Encoding, T>(const { T::__SHAPE.field.constraints });
        typed::writing(&mut e, ty, true, |e| write_message(value, e))?;
        let len = e.position();
        return Ok((e.finish(), len));
    }
    write_message(value, &mut e)?;
    let len = e.position();
    Ok((e.finish(), len))
}

/// Encodes, and builds any error. If a secret was written, wipes all of the buffer but a complete
/// message.
#[inline]
pub(super) fn finish<R: Rules, T: Encode + ?Sized>(
    value: &T,
    output: &mut Output<'_>,
) -> Result<(usize, usize), Error> {
    let result = run::<R, T>(value, output);
    let room = output.bytes().len();
    output.wipe_from(
        if let Ok((end, _)) = result
            && end <= room
        {
            end
        } else {
            0
        },
    );
    result.map_err(|_| output.take_error(T::__NAME))
}

/// Encodes as much as fits `output`, and gives the room that all of it needs.
#[inline]
fn measure<R: Rules, T: Encode + ?Sized>(
    value: &T,
    output: &mut Output<'_>,
) -> Result<usize, Error> {
    finish::<R, T>(value, output).map(|(end, _)| end)
}

#[cold]
pub(super) fn buffer_full(needed: usize, room: usize, in_bits: bool) -> Error {
    let cause = Cause::Counted("the buffer is too small for a message of # bytes", needed);
    Error::new(
        ErrorKind::BufferFull,
        cause,
        if in_bits { room.saturating_mul(8) } else { room },
        in_bits,
    )
}

/// The calls of [`Asn1Encode`], which describes them and their errors.
impl Options {
    /// Like [`Asn1Encode::encode`].
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn encode<R: Rules, T: Asn1Encode + ?Sized>(&self, value: &T) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::with_capacity(128);
        self.encode_to::<R, T>(value, &mut bytes)?;
        Ok(bytes)
    }

    /// Like [`Asn1Encode::encode_to`].
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn encode_to<R: Rules, T: Asn1Encode + ?Sized>(
        &self,
        value: &T,
        out: &mut impl Buffer,
    ) -> Result<(), Error> {
        self.append::<R, T>(value, out).map(|_| ())
    }

    /// The same, and tells whether a secret was written.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn append<R: Rules, T: Encode + ?Sized>(
        &self,
        value: &T,
        out: &mut impl Buffer,
    ) -> Result<bool, Error> {
        out.append::<R, T>(self, value)
    }

    /// Like [`Asn1Encode::encode_to_slice`].
    #[inline]
    pub fn encode_to_slice<R: Rules, T: Asn1Encode + ?Sized>(
        &self,
        value: &T,
        buffer: &mut [u8],
    ) -> Result<usize, Error> {
        let len = measure::<R, T>(value, &mut Output::fixed(self, R::ID, buffer))?;
        if len <= buffer.len() {
            Ok(len)
        } else {
            Err(buffer_full(len, buffer.len(), R::ID.counts_bits()))
        }
    }

    /// Like [`Asn1Encode::encode_to_buf`].
    #[cfg(feature = "bytes")]
    pub fn encode_to_buf<R: Rules, T: Asn1Encode + ?Sized>(
        &self,
        value: &T,
        out: &mut impl bytes::BufMut,
    ) -> Result<(), Error> {
        self.staged::<R, T, _>(value, |bytes| {
            if bytes.len() > out.remaining_mut() {
                return Err(buffer_full(bytes.len(), out.remaining_mut(), R::ID.counts_bits()));
            }
            out.put_slice(bytes);
            Ok(())
        })?
    }

    /// Like [`Asn1Encode::encode_to_writer`].
    #[cfg(feature = "std")]
    pub fn encode_to_writer<R: Rules, T: Asn1Encode + ?Sized>(
        &self,
        value: &T,
        mut writer: impl std::io::Write,
    ) -> std::io::Result<()> {
        self.staged::<R, T, _>(value, |bytes| writer.write_all(bytes))?
    }

    /// Like [`Asn1Encode::encoded_len`].
    #[inline]
    pub fn encoded_len<R: Rules, T: Asn1Encode + ?Sized>(&self, value: &T) -> Result<usize, Error> {
        measure::<R, T>(value, &mut Output::fixed(self, R::ID, &mut []))
    }

    /// Gives `then` the encoding, which is on the stack if it is small.
    #[cfg(any(feature = "bytes", feature = "std"))]
    fn staged<R: Rules, T: Encode + ?Sized, V>(
        &self,
        value: &T,
        then: impl FnOnce(&[u8]) -> V,
    ) -> Result<V, Error> {
        let mut small = [0; 512];
        let output = &mut Output::trial(self, R::ID, &mut small);
        let len = measure::<R, T>(value, output)?;
        if let Some(bytes) = output.bytes().get(..len) {
            let result = then(bytes);
            output.wipe_from(0);
            return Ok(result);
        }
        let mut large = Scratch(Vec::with_capacity(len));
        self.encode_to::<R, T>(value, &mut large.0)?;
        let result = then(&large.0);
        large.release(output.must_wipe());
        Ok(result)
    }
}

/// A growing buffer that [`Asn1Encode::encode_to`] appends to: a `Vec<u8>` or a `BytesMut`.
#[cfg(feature = "alloc")]
pub trait Buffer: sealed::Append {}

#[cfg(feature = "alloc")]
mod sealed {
    use super::{Buffer, Encode, Error, Options, Output, Rules, Vec, run};

    pub trait Append {
        fn append<R: Rules, T: Encode + ?Sized>(
            &mut self,
            options: &Options,
            value: &T,
        ) -> Result<bool, Error>;
    }

    /// Gives a `Vec` back as it was, should a user's `validate` function or conversion panic.
    struct Unwinding<'a, 'b> {
        home: &'a mut Vec<u8>,
        output: &'a mut Output<'b>,
    }

    impl Drop for Unwinding<'_, '_> {
        #[inline]
        fn drop(&mut self) {
            *self.home = self.output.take_vec(self.output.start);
        }
    }

    impl Buffer for Vec<u8> {}

    impl Append for Vec<u8> {
        #[inline]
        fn append<R: Rules, T: Encode + ?Sized>(
            &mut self,
            options: &Options,
            value: &T,
        ) -> Result<bool, Error> {
            let mut output =
                Output::growing(options, R::ID, core::mem::take(self), size_of_val(value) > 64);
            let guard = Unwinding { home: self, output: &mut output };
            let result = run::<R, T>(value, guard.output);
            core::mem::forget(guard);
            *self = output.take_vec(result.as_ref().map_or(output.start, |(end, _)| *end));
            result.map(|_| output.has_secret()).map_err(|_| output.take_error(T::__NAME))
        }
    }

    #[cfg(feature = "bytes")]
    impl Buffer for bytes::BytesMut {}

    #[cfg(feature = "bytes")]
    impl Append for bytes::BytesMut {
        fn append<R: Rules, T: Encode + ?Sized>(
            &mut self,
            options: &Options,
            value: &T,
        ) -> Result<bool, Error> {
            // A first pass that does not fit still finds the room for the second.
            let start = self.len();
            let mut room = (self.capacity() - start).min(4096);
            loop {
                crate::wipe::reserve_shared(self, room - (self.len() - start));
                self.resize(start + room, 0);
                let mut output = Output::trial(options, R::ID, &mut self[start..]);
                let (result, is_secret) =
                    (super::measure::<R, T>(value, &mut output), output.has_secret());
                drop(output);
                match result {
                    Ok(len) if len > room => room = len,
                    _ => {
                        self.truncate(start + result.as_ref().map_or(0, |len| *len));
                        return result.map(|_| is_secret);
                    }
                }
            }
        }
    }
}
