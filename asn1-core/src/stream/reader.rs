//! Typed messages from a blocking source.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::{self, Read};

use super::error::Place;
use super::list::{self, Rest};
use super::probe::Probe;
use super::scan::{Scan, Scanner, Stop, cut_short};
use super::window::Window;
use super::{Frame, Framing, StreamError};
use crate::calls::{DecodeOwned, Rules};
use crate::codec::RuleId;
use crate::error::{Error, ErrorKind};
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

/// All of a reader that does not depend on the type of its messages.
struct Input<R, I> {
    framing: Framing<R>,
    window: Window<I>,
    scanner: Scanner,
    place: Place,
    state: State,
    /// If only decoding finds the end of a message.
    probe: Option<Probe>,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Messages,
    BeforeList,
    InList(Rest),
    AfterList,
    Ended,
}

impl<R: Rules> Framing<R> {
    /// Reads the messages that a [`writer`](Self::writer) with this framing writes.
    pub fn reader<T: DecodeOwned, I: Read>(self, source: I) -> Reader<R, T, I> {
        self.start(source, State::Messages)
    }

    /// Reads encodings that follow each other with no prefix, as in a file of records.
    ///
    /// In PER and OER only decoding finds the end of a record. So one that does not decode is
    /// fatal, and a [`Rest`](crate::Rest) at its end takes nothing. Text rules are refused at
    /// compile time.
    pub fn records<T: DecodeOwned, I: Read>(self, source: I) -> Reader<R, T, I> {
        const { assert!(!matches!(R::ID, RuleId::Jer), "text needs a length prefix: use `reader`") };
        self.start_unprefixed(source, State::Messages)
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
        let mut reader = Self { prefix: None, ..self }.start(source, state);
        if const { !Self::DELIMITED } {
            reader.input.probe = Some(Probe::new::<R, T>());
        }
        reader
    }

    fn start<T, I: Read>(self, source: I, state: State) -> Reader<R, T, I> {
        let (scanner, place) = Default::default();
        let window = Window::new(source);
        let input = Input { framing: self, window, scanner, place, state, probe: None };
        Reader { input, message: PhantomData }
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
        let input = &mut self.input;
        if !matches!(input.state, State::Messages) {
            match input.seek_element() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        if !Framing::<R>::DELIMITED && input.framing.prefix.is_none() {
            return input.record().transpose();
        }
        match input.frame() {
            Ok(frame) => Some(frame?.decode()),
            Err(error) => Some(Err(error)),
        }
    }
}

impl<R: Rules, T: DecodeOwned, I: Read> FusedIterator for Reader<R, T, I> {}

impl<R: Rules, I: Read> Input<R, I> {
    #[inline]
    fn frame(&mut self) -> Result<Option<Frame<'_, R>>, StreamError> {
        let Framing { prefix, max_len, .. } = self.framing;
        loop {
            let scan = self.scanner.scan(self.window.bytes(), prefix, max_len);
            let scan = scan.map_err(|stop| self.end(stop.into()))?;
            let (Scan::Whole(len) | Scan::Needs(len)) = scan;
            if let State::InList(Rest::Until(end)) = self.state
                && len as u64 > end - self.place.offset
            {
                let text = "the element runs past the end of the list";
                return Err(self.end(Error::whole(ErrorKind::Malformed, text)));
            }
            if let Scan::Whole(_) = scan {
                let bytes = &self.window.take(len)[self.framing.width()..];
                let place = self.place.pass(len);
                return Ok(Some(Frame { bytes, place, framing: &self.framing }));
            }
            if !self.read_more()? {
                return Ok(None);
            }
        }
    }

    /// The next message, when only decoding it can find its end.
    fn record<T: DecodeOwned>(&mut self) -> Result<Option<T>, StreamError> {
        let limit = self.framing.max_len;
        loop {
            let bytes = self.window.bytes();
            let options = &self.framing.options;
            let is_incomplete = bytes.len() < limit
                && self.probe.as_mut().is_some_and(|probe| probe.is_incomplete(options, bytes));
            if !is_incomplete && (!bytes.is_empty() || matches!(self.state, State::InList(_))) {
                let bytes = &bytes[..bytes.len().min(limit)];
                match options.decode_prefix::<R, T>(bytes) {
                    // An endless run of these would take no input.
                    Ok((_, rest)) if rest.len() == bytes.len() => {
                        let text = "a value that takes no bytes cannot be read from a stream";
                        return Err(self.end(Error::whole(ErrorKind::Malformed, text)));
                    }
                    Ok((value, rest)) => {
                        let len = bytes.len() - rest.len();
                        self.window.take(len);
                        self.place.pass(len);
                        self.probe.iter_mut().for_each(Probe::reset);
                        return Ok(Some(value));
                    }
                    // The memory limit grows with the input, of which more may be to come.
                    Err(error) if error.kind() == ErrorKind::MemoryLimit && bytes.len() < limit => {
                        match self.read_more() {
                            Err(cut) if cut.kind() == ErrorKind::Truncated => {
                                return Err(self.end(error));
                            }
                            read => read?,
                        };
                        continue;
                    }
                    Err(error) if error.kind() != ErrorKind::Truncated => {
                        return Err(self.end(error));
                    }
                    Err(_) if bytes.len() == limit => {
                        return Err(self.end(Stop::TooLong { limit, at: limit }.into()));
                    }
                    Err(_) => self.probe.iter_mut().for_each(|probe| probe.ran_out(bytes.len())),
                }
            }
            if !self.read_more()? {
                return Ok(None);
            }
        }
    }

    /// Passes the start or end of a list, and tells whether an element is next.
    fn seek_element(&mut self) -> Result<bool, StreamError> {
        loop {
            match (self.state, self.window.bytes()) {
                (State::Ended, _) => return Ok(false),
                (State::BeforeList, bytes) => match list::open::<R>(bytes) {
                    Ok(Some((len, rest))) => self.skip(len, State::InList(rest)),
                    Ok(None) => _ = self.read_more()?,
                    Err(error) => return Err(self.end(error)),
                },
                (State::InList(Rest::Until(end)), _) if end == self.place.offset => {
                    self.state = State::AfterList;
                }
                (State::InList(Rest::Count(count)), _) if count == self.place.index => {
                    self.state = State::AfterList;
                }
                (State::InList(Rest::Indefinite), [0, 0, ..]) => self.skip(2, State::AfterList),
                (State::InList(Rest::Indefinite), [] | [0]) | (State::AfterList, []) => {
                    self.read_more()?;
                }
                (State::AfterList, _) => {
                    let text = "bytes are left over after the list";
                    return Err(self.end(Error::whole(ErrorKind::TrailingData, text)));
                }
                (State::InList(_) | State::Messages, _) => return Ok(true),
            }
        }
    }

    /// Passes bytes that are no message.
    fn skip(&mut self, len: usize, state: State) {
        self.window.take(len);
        self.place.offset += len as u64;
        self.state = state;
    }

    /// Reads once. `false` is a clean end, and any other end is an error.
    fn read_more(&mut self) -> Result<bool, StreamError> {
        let width = self.framing.width();
        match self.window.fill(self.framing.max_len.saturating_add(width)) {
            Ok(true) => Ok(true),
            Ok(false) => match (self.state, self.window.bytes().len()) {
                (State::Messages | State::AfterList, 0) => {
                    self.state = State::Ended;
                    Ok(false)
                }
                (_, 0) => {
                    let text = "the stream ends before the list does";
                    Err(self.end(Error::whole(ErrorKind::Truncated, text)))
                }
                (_, len) => Err(self.end(cut_short(len.saturating_sub(width)))),
            },
            Err(error) => {
                let passing =
                    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
                if !passing {
                    self.state = State::Ended;
                }
                Err(self.place.io(error, !passing))
            }
        }
    }

    #[cold]
    fn end(&mut self, error: Error) -> StreamError {
        self.state = State::Ended;
        self.place.lost(error)
    }
}

impl<R, T, I> fmt::Debug for Reader<R, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("place", &self.input.place).finish_non_exhaustive()
    }
}
