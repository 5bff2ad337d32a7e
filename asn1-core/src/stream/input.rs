//! All of a blocking reader that does not depend on the type of its messages.

use std::io::{self, Read};

use super::error::MessagePosition;
use super::gap::{Gap, Spacing};
use super::list::{self, Rest};
use super::probe::Probe;
use super::scan::{self, FrameLength, Scanner, Stop, cut_short};
use super::window::Window;
use super::{Framing, StreamError};
use crate::allow::Allow;
use crate::calls::Rules;
use crate::error::{Error, ErrorKind};
use crate::options::Options;

/// Without a probe, a record that is not all there is decoded after each read up to this length.
const SHORT_RECORD: usize = 64 * 1024;

pub(crate) struct Input<R, I> {
    pub(super) framing: Framing<R>,
    pub(super) window: Window<I>,
    scanner: Scanner,
    gap: Gap,
    pub(crate) place: MessagePosition,
    pub(super) state: State,
    /// If only decoding finds the end of a message.
    pub(super) probe: Option<Probe>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum State {
    Messages,
    /// As `Messages`, in a file that may have filler.
    Records,
    /// In filler that has been refused.
    Filler,
    /// In a message that a `Descent` goes through, outside its list.
    Envelope,
    BeforeList,
    InList(Rest),
    AfterList,
    Ended,
}

impl<R: Rules, I: Read> Input<R, I> {
    pub(crate) fn new(framing: Framing<R>, source: I, state: State) -> Self {
        let (scanner, gap, place) = Default::default();
        Self { framing, window: Window::new(source), scanner, gap, place, state, probe: None }
    }

    /// Passes what stands before the next message, and tells whether there may be one.
    #[inline]
    pub(crate) fn seek(&mut self) -> Result<bool, StreamError> {
        let is_plain = matches!(self.state, State::Messages | State::Records);
        if is_plain && self.framing.spacing().is_none() { Ok(true) } else { self.seek_further() }
    }

    /// Whether only decoding a message can find its end.
    #[inline]
    pub(super) fn is_unframed(&self) -> bool {
        !Framing::<R>::DELIMITED && self.framing.prefix.is_none()
    }

    /// The next message, when its prefix or its own lengths give its end.
    #[inline]
    pub(crate) fn framed<T>(
        &mut self,
        decode: impl FnOnce(&Options, &[u8]) -> Result<T, Error>,
    ) -> Option<Result<T, StreamError>> {
        let len = match self.frame_len() {
            Ok(len) => len?,
            Err(error) => return Some(Err(error)),
        };
        let (bytes, place) = (&self.window.take(len)[self.framing.width()..], self.place.pass(len));
        Some(decode(&self.framing.options, bytes).map_err(|error| place.spoiled(error)))
    }

    #[inline]
    fn frame_len(&mut self) -> Result<Option<usize>, StreamError> {
        let Framing { prefix, max_len, .. } = self.framing;
        loop {
            // The second would start a PRIVATE tag with a number of over two million.
            if let (State::Records, [0, ..] | [0xff, 0xff, 0xff, ..]) =
                (self.state, self.window.bytes())
            {
                self.state = State::Filler;
                return Err(self.place.spoiled(scan::filler()));
            }
            let scan = self.scanner.scan(self.window.bytes(), prefix, max_len);
            let scan = scan.map_err(|stop| self.end(stop.into()))?;
            let (FrameLength::Whole(len) | FrameLength::Needs(len)) = scan;
            if let State::InList(Rest::Until(end)) = self.state
                && len as u64 > end - self.place.offset
            {
                let text = "the element runs past the end of the list";
                return Err(self.end(Error::whole(ErrorKind::Malformed, text)));
            }
            if let FrameLength::Whole(_) = scan {
                return Ok(Some(len));
            }
            if !self.read_more()? {
                return Ok(None);
            }
        }
    }

    /// The next message, when only decoding it can find its end. `decode` gives its length too.
    #[inline]
    pub(crate) fn unframed<T>(
        &mut self,
        decode: impl FnMut(&Options, &[u8]) -> Result<(T, usize), Error>,
    ) -> Option<Result<T, StreamError>> {
        self.record(decode).transpose()
    }

    fn record<T>(
        &mut self,
        mut decode: impl FnMut(&Options, &[u8]) -> Result<(T, usize), Error>,
    ) -> Result<Option<T>, StreamError> {
        let limit = self.framing.max_len;
        loop {
            let bytes = self.window.bytes();
            let options = &self.framing.options;
            let is_incomplete = bytes.len() < limit
                && self.probe.as_mut().is_some_and(|probe| probe.is_incomplete(options, bytes));
            if !is_incomplete && (!bytes.is_empty() || matches!(self.state, State::InList(_))) {
                let bytes = &bytes[..bytes.len().min(limit)];
                match decode(options, bytes) {
                    // An endless run of these would take no input.
                    Ok((_, 0)) => {
                        let text = "a value that takes no bytes cannot be read from a stream";
                        return Err(self.end(Error::whole(ErrorKind::Malformed, text)));
                    }
                    Ok((value, len)) => {
                        self.window.take(len);
                        self.place.pass(len);
                        self.probe.iter_mut().for_each(Probe::reset);
                        return Ok(Some(value));
                    }
                    // The memory limit grows with the input, of which more may be to come.
                    Err(error) if error.kind() == ErrorKind::MemoryLimit && bytes.len() < limit => {
                        match self.read_more_of_record() {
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
            if !self.read_more_of_record()? {
                return Ok(None);
            }
        }
    }

    /// Without a probe a long record must grow by half, or decoding it again and again would take
    /// quadratic time. An end or a failure of the source is left for the next read to meet.
    fn read_more_of_record(&mut self) -> Result<bool, StreamError> {
        let (len, limit) = (self.window.bytes().len(), self.framing.max_len);
        let has_more = self.read_more()?;
        if self.probe.is_none() && len > SHORT_RECORD {
            let wanted = len.saturating_add(len / 2).min(limit);
            while self.window.bytes().len() < wanted && self.window.fill(limit).unwrap_or(false) {}
        }
        Ok(has_more)
    }

    /// Passes a gap, or the start or end of a list.
    fn seek_further(&mut self) -> Result<bool, StreamError> {
        loop {
            if !matches!(self.state, State::InList(_) | State::Ended) && !self.pass_gap() {
                self.read_more()?;
                continue;
            }
            match (self.state, self.window.bytes()) {
                (State::Ended, _) => return Ok(false),
                (State::Filler, _) => self.state = State::Records,
                (State::BeforeList, bytes) => {
                    match list::open(&self.framing, bytes, self.place.offset) {
                        Ok(Some((len, rest))) => self.skip(len, State::InList(rest)),
                        Ok(None) => _ = self.read_more()?,
                        Err(error) => return Err(self.end(error)),
                    }
                }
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
                (State::AfterList, _) => self.refuse_left_over()?,
                _ => return Ok(true),
            }
        }
    }

    fn spacing(&self) -> Spacing {
        let spacing = self.framing.spacing();
        Spacing { filler: spacing.filler || matches!(self.state, State::Filler), ..spacing }
    }

    /// Passes as much of a gap as has been read, and tells whether a message has been reached.
    pub(super) fn pass_gap(&mut self) -> bool {
        let passed = self.gap.pass(self.spacing(), &mut self.place.offset, self.window.bytes());
        self.window.take(passed);
        !self.window.bytes().is_empty()
    }

    /// Passes bytes that are no message.
    pub(super) fn pass(&mut self, len: usize) {
        self.window.take(len);
        self.place.offset += len as u64;
    }

    fn skip(&mut self, len: usize, state: State) {
        self.pass(len);
        self.state = state;
    }

    /// Ends the stream at bytes that follow the message with the list, and are no other message.
    pub(super) fn refuse_left_over(&mut self) -> Result<(), StreamError> {
        if self.framing.allows(Allow::TRAILING_DATA) {
            self.state = State::Ended;
            return Ok(());
        }
        let mut error =
            Error::whole(ErrorKind::TrailingData, "bytes are left over after the message");
        // Another message may follow filler, and would be dropped as trailing data.
        let is_filler = Framing::<R>::DELIMITED && matches!(self.window.bytes(), [0 | 0xff, ..]);
        error.fault = if is_filler { Allow::FILLER } else { Allow::TRAILING_DATA };
        Err(self.end(error))
    }

    /// Reads once. `false` is a clean end, and any other end is an error.
    pub(super) fn read_more(&mut self) -> Result<bool, StreamError> {
        let width = self.framing.width();
        match self.window.fill(self.framing.max_len.saturating_add(width)) {
            Ok(true) => Ok(true),
            Ok(false) => match (self.state, self.window.bytes().len()) {
                (State::Messages | State::Records | State::Filler | State::AfterList, 0) => {
                    let unfinished = self.gap.unfinished(self.spacing(), self.place.offset);
                    self.state = State::Ended;
                    unfinished.map_or(Ok(false), |error| Err(self.place.lost(error)))
                }
                // Too short to be told from the start of a PRIVATE tag until now.
                (State::Records, _)
                    if Framing::<R>::DELIMITED
                        && matches!(self.window.bytes(), [0xff] | [0xff, 0xff]) =>
                {
                    Err(self.end(scan::filler()))
                }
                (State::Envelope, 0) => Err(self.end(cut_short(0))),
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
    pub(super) fn end(&mut self, error: Error) -> StreamError {
        self.state = State::Ended;
        self.place.lost(error)
    }
}
