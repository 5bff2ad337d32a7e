//! What every library under test provides, and the loops that time them all alike.
//!
//! The loops are generic, so each is compiled in the crate that names the library, and the worker
//! reaches it through one indirect call for a whole batch of messages.

use std::fmt::Debug;
use std::hint::black_box;
use std::ops::Range;

/// Encoded messages. They last for the whole run, so that values may borrow from them.
pub type Messages = &'static [&'static [u8]];

/// Encodes or decodes the messages at the given positions.
pub type Batch = Box<dyn FnMut(Range<usize>)>;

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

    /// Times decoding a certificate, and showing each of its host names to the [`Hosts`].
    ///
    /// # Panics
    ///
    /// Unless `read` finds as many hosts of [`Hosts::DOMAIN`] as a search of the bytes does.
    pub fn hosts(messages: Messages, read: impl Fn(&'static [u8], &mut Hosts) + 'static) -> Self {
        let domain = Hosts::DOMAIN.as_bytes();
        for &bytes in messages {
            let mut hosts = Hosts(0);
            read(bytes, &mut hosts);
            assert_eq!(hosts.0, bytes.windows(domain.len()).filter(|it| *it == domain).count());
        }
        Self::decoding(messages, move |bytes| read(bytes, black_box(&mut Hosts(0))))
    }

    /// Times decoding each message into the value of the one before.
    ///
    /// # Panics
    ///
    /// Unless `value` then encodes to the same bytes.
    pub fn reusing<T: 'static, E: Debug>(
        messages: Messages,
        mut value: T,
        decode_into: impl Fn(&mut T, &'static [u8]) -> Result<(), E> + 'static,
        encode: impl Fn(&T, &mut Vec<u8>) -> Result<(), E>,
    ) -> Self {
        for &bytes in messages {
            let mut again = Vec::new();
            decode_into(&mut value, bytes).and_then(|()| encode(&value, &mut again)).unwrap();
            assert_eq!(again, bytes);
        }
        Self::decoding(messages, move |bytes| {
            observe(decode_into(&mut value, bytes));
            black_box(&value);
        })
    }
}

/// Counts host names, for [`Codec::hosts`].
pub struct Hosts(usize);

impl Hosts {
    /// The end of those in the workload.
    pub const DOMAIN: &str = ".example.org";

    /// Counts `host` if it is one of those.
    #[inline]
    pub fn see(&mut self, host: &str) {
        self.0 += usize::from(host.ends_with(Self::DOMAIN));
    }
}

/// Times `$decode(bytes, &arena)` with an arena that is reset first, and `$encode` on values held
/// in an arena. The caller depends on bumpalo.
///
/// A macro, because the value's type takes a new lifetime after each reset.
#[macro_export]
macro_rules! in_arena {
    ($messages:expr, $decode:expr, $encode:expr) => {{
        let kept = &*Box::leak(Box::new(bumpalo::Bump::new()));
        let checked = $crate::Codec::new($messages, move |bytes| $decode(bytes, kept), $encode);
        let mut arena = bumpalo::Bump::new();
        let decoder = $crate::Codec::decoding($messages, move |bytes| {
            arena.reset();
            $crate::observe($decode(bytes, &arena));
        });
        $crate::Codec { encode: checked.encode, ..decoder }
    }};
}

/// Makes the optimiser produce all of a result, which must be `Ok`, and then drops it.
#[inline(always)]
pub fn observe<T, E>(result: Result<T, E>) {
    assert!(black_box(&result).is_ok());
}
