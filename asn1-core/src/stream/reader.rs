//! Typed messages from a blocking source.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::Read;

use super::input::{Input, State};
use super::probe::Probe;
use super::{Framing, StreamError};
use crate::calls::{DecodeOwned, Rules, decode_fresh, decode_prefix};
use crate::codec::{Context, RuleId};
use crate::options::Options;
use crate::spec::Kind;
use crate::walk::{Decoding, Described};

/// An iterator over the messages of type `T` in an `io::Read`, made by [`Framing::reader`],
/// [`Framing::records`] or [`Framing::elements`].
///
/// It has its own buffer, which grows to the longest message, and it never waits for bytes past
/// the message at hand. It ends at a clean end of the input, or after an error that
/// [is fatal](StreamError::is_fatal).
///
/// ```
/// use asn1_core::Der;
/// use asn1_core::stream::Framing;
///
/// let input = &b"\x02\x01\x07\x01\x01\xff\x02\x01\x09"[..];
/// let mut numbers = Framing::<Der>::new().reader::<u8, _>(input);
/// assert_eq!(numbers.next().unwrap()?, 7);
/// assert_eq!(numbers.next().unwrap().unwrap_err().offset(), 3);
/// assert_eq!(numbers.next().unwrap()?, 9);
/// assert!(numbers.next().is_none());
/// # Ok::<(), asn1_core::stream::StreamError>(())
/// ```
pub struct Reader<R, T, I> {
    input: Input<R, I>,
    message: PhantomData<fn() -> T>,
}

impl<R: Rules> Framing<R> {
    /// Reads the messages that a [`writer`](Self::writer) with this framing writes.
    pub fn reader<T: DecodeOwned, I: Read>(self, source: I) -> Reader<R, T, I> {
        self.start(source, State::Messages)
    }

    /// Reads encodings that follow each other with no prefix, as in a file of records.
    ///
    /// In the BER family, a run of [filler](Self::options) that is not allowed is one error, and
    /// is not fatal.
    ///
    /// In PER and OER only decoding finds the end of a record. So one that does not decode is
    /// fatal, and so is one that ends in a [`Rest`](crate::Rest). Text rules are refused at
    /// compile time.
    pub fn records<T: DecodeOwned, I: Read>(self, source: I) -> Reader<R, T, I> {
        const { assert!(!R::ID.is_text(), "text needs a length prefix: use `reader`") };
        self.start_unprefixed(source, State::Records)
    }

    /// Reads an input that is one untagged SEQUENCE OF `T`, an element at a time.
    ///
    /// The limits, and the index in an error, apply to each element. There is no prefix, and bytes
    /// after the list are an error. OER elements are read as [`records`](Self::records) are.
    ///
    /// ```
    /// use asn1_core::Ber;
    /// use asn1_core::stream::{Framing, StreamError};
    ///
    /// let list = &b"\x30\x80\x02\x01\x07\x02\x01\x09\x00\x00"[..];
    /// let sum: Result<u32, StreamError> = Framing::<Ber>::new().elements::<u32, _>(list).sum();
    /// assert_eq!(sum?, 16);
    /// # Ok::<(), StreamError>(())
    /// ```
    ///
    /// Only the BER and OER families start each element on a byte. Other rules are refused at
    /// compile time.
    pub fn elements<T: DecodeOwned, I: Read>(self, source: I) -> Reader<R, T, I> {
        const {
            assert!(
                matches!(R::ID.family(), RuleId::Ber | RuleId::Oer),
                "only BER, DER, CER, OER and COER lists can be read an element at a time"
            );
        }
        self.start_unprefixed(source, State::BeforeList)
    }

    fn start_unprefixed<T: DecodeOwned, I: Read>(self, source: I, state: State) -> Reader<R, T, I> {
        const {
            let kind = <T as Described<Decoding>>::__SHAPE.standalone().constraints.kind;
            assert!(
                Self::DELIMITED || !matches!(kind, Kind::Open),
                "in these rules an open type has no end of its own: use `reader`"
            );
        }
        let mut reader = self.unprefixed().start(source, state);
        if const { !Self::DELIMITED } {
            reader.input.probe = Some(Probe::new::<R, T>());
        }
        reader
    }

    fn start<T, I: Read>(self, source: I, state: State) -> Reader<R, T, I> {
        Reader { input: Input::new(self, source, state), message: PhantomData }
    }
}

impl<R: Rules, T, I: Read> Reader<R, T, I> {
    /// The source, to change its settings or to write to it.
    pub fn get_mut(&mut self) -> &mut I {
        &mut self.input.window.source
    }

    /// The source, and the bytes that were read from it past the last message.
    pub fn into_parts(self) -> (I, Vec<u8>) {
        let unused = self.input.window.bytes().to_vec();
        (self.input.window.source, unused)
    }
}

impl<R: Rules, T: DecodeOwned, I: Read> Iterator for Reader<R, T, I> {
    type Item = Result<T, StreamError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (input, mut must_wipe) = (&mut self.input, false);
        let item = match input.seek() {
            Ok(true) if input.is_unframed() => input.unframed(|options: &Options, bytes: &[u8]| {
                let cx = Context::new(options, R::ID, bytes);
                let value = decode_prefix::<R, T>(&cx);
                must_wipe = cx.must_wipe();
                value.map(|(value, rest)| (value, bytes.len() - rest.len()))
            }),
            Ok(true) => input.framed(|options, bytes| {
                let cx = Context::new(options, R::ID, bytes);
                let value = decode_fresh::<R, T>(&cx);
                must_wipe = cx.must_wipe();
                value
            }),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        };
        if must_wipe {
            input.window.wipe_taken();
        }
        item
    }
}

impl<R: Rules, T: DecodeOwned, I: Read> FusedIterator for Reader<R, T, I> {}

impl<R, T, I> fmt::Debug for Reader<R, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("place", &self.input.place).finish_non_exhaustive()
    }
}
