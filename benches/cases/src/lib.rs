//! What every library under test provides, and the loops that time them all alike.
//!
//! The loops are generic, so each is compiled in the crate that names the library, and the harness
//! reaches it through one indirect call for a whole batch of messages.

use std::fmt::Debug;
use std::hint::black_box;
use std::ops::Range;

/// Encoded messages. They last for the whole run, so that values may borrow from them.
pub type Messages = &'static [&'static [u8]];

/// Encodes or decodes the messages at the given positions.
pub type Batch = Box<dyn FnMut(Range<usize>)>;

/// A set of encoded messages, none of them written by asn1-core.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub messages: fn() -> Vec<Vec<u8>>,
}

impl Workload {
    /// Enters a library for this workload.
    pub const fn side(self, name: &'static str, prepare: fn(Messages) -> Codec) -> Side {
        Side { name, workload: self, prepare }
    }
}

/// One library on one workload.
#[derive(Clone, Copy)]
pub struct Side {
    pub name: &'static str,
    pub workload: Workload,
    pub prepare: fn(Messages) -> Codec,
}

/// A library's timed loops.
pub struct Codec {
    pub encode: Option<Batch>,
    pub decode: Batch,
}

impl Codec {
    /// Times a library whose encoder writes into a reused, empty buffer.
    ///
    /// # Panics
    ///
    /// Unless every message decodes, and encodes again to the same bytes.
    pub fn new<T: 'static, D: Debug, E: Debug>(
        messages: Messages,
        decode: impl Fn(&'static [u8]) -> Result<T, D> + 'static,
        encode: impl Fn(&T, &mut Vec<u8>) -> Result<(), E> + 'static,
    ) -> Self {
        let encode = move |value: &T, out: &mut Vec<u8>| {
            out.clear();
            encode(value, out).map(|()| out.len())
        };
        Self::with_buffer(messages, Vec::new(), decode, encode)
    }

    /// The same for a library whose encoder writes into a slice and returns the length.
    pub fn into_slice<T: 'static, D: Debug, E: Debug>(
        messages: Messages,
        decode: impl Fn(&'static [u8]) -> Result<T, D> + 'static,
        encode: impl Fn(&T, &mut [u8]) -> Result<usize, E> + 'static,
    ) -> Self {
        let longest = messages.iter().map(|bytes| bytes.len()).max().unwrap_or(0);
        Self::with_buffer(messages, vec![0; longest], decode, move |value, out| encode(value, out))
    }

    /// The same for a library whose encoder can only return a new buffer.
    pub fn allocating<T: 'static, D: Debug, E: Debug>(
        messages: Messages,
        decode: impl Fn(&'static [u8]) -> Result<T, D> + 'static,
        encode: impl Fn(&T) -> Result<Vec<u8>, E> + 'static,
    ) -> Self {
        Self::new(messages, decode, move |value, out| encode(value).map(|bytes| *out = bytes))
    }

    fn with_buffer<T: 'static, D: Debug, E: Debug>(
        messages: Messages,
        mut out: Vec<u8>,
        decode: impl Fn(&'static [u8]) -> Result<T, D> + 'static,
        encode: impl Fn(&T, &mut Vec<u8>) -> Result<usize, E> + 'static,
    ) -> Self {
        let checked = |(index, &bytes): (usize, &&'static [u8])| {
            let value = decode(bytes).unwrap_or_else(|error| panic!("message {index}: {error:?}"));
            let len = encode(&value, &mut out).unwrap_or_else(|e| panic!("message {index}: {e:?}"));
            let again = &out[..len];
            assert!(again == bytes, "message {index} was {bytes:02x?} and became {again:02x?}");
            value
        };
        let values: Vec<T> = messages.iter().enumerate().map(checked).collect();
        let encode = move |range: Range<usize>| {
            for value in &values[range] {
                observe(encode(black_box(value), &mut out));
                black_box(&out);
            }
        };
        let decoder = Self::decoding(messages, move |bytes| observe(decode(bytes)));
        Self { encode: Some(Box::new(encode)), ..decoder }
    }

    /// Times decoding alone. `decode` must pass its result to [`observe`], and the caller must
    /// have checked that it reads the messages rightly.
    pub fn decoding(messages: Messages, mut decode: impl FnMut(&'static [u8]) + 'static) -> Self {
        let decode = move |range: Range<usize>| {
            for &bytes in &messages[range] {
                decode(black_box(bytes));
            }
        };
        Self { encode: None, decode: Box::new(decode) }
    }

    /// Keeps the check that [`Codec::new`] made, but times only decoding.
    #[must_use]
    pub fn without_encoding(self) -> Self {
        Self { encode: None, ..self }
    }
}

/// Makes the optimiser produce all of a result, which must be `Ok`, and then drops it.
#[inline(always)]
pub fn observe<T, E>(result: Result<T, E>) {
    assert!(black_box(&result).is_ok());
}
