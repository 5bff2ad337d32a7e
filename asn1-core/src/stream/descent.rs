//! Follows a [`Route`] through a stream, holding nothing of what it passes.

use alloc::{vec, vec::Vec};
use std::io::Read;

use super::StreamError;
use super::input::{Input, State};
use super::list::{self, Rest};
use super::route::Route;
use super::scan::{self, Stop};
use crate::ber::header::{self, CONSTRUCTED, Fault, Header};
use crate::calls::Rules;
use crate::error::{Cause, Error, ErrorKind};
use crate::spec::Tag;

pub(crate) struct Descent {
    route: Route,
    /// The stream, then the elements on the way to the list, then the list.
    open: Vec<Open>,
    /// The bytes that are left of an element of definite length that is being passed.
    discard: u64,
    /// The elements of indefinite length that are open in one that is being passed.
    passing: u64,
}

#[derive(Clone, Copy)]
struct Open {
    /// Where it ends, if its length is definite.
    end: Option<u64>,
    /// Where the innermost element of definite length ends.
    limit: u64,
    /// The first member that has not been passed.
    next: usize,
    /// Whether the member that leads to the list has come.
    found: bool,
}

impl Descent {
    pub(crate) fn new(route: Route) -> Self {
        let stream = Open { end: None, limit: u64::MAX, next: 0, found: false };
        Self { route, open: vec![stream], discard: 0, passing: 0 }
    }

    /// Goes on to the next element of a list, and tells whether there is one.
    pub(crate) fn seek<R: Rules, I: Read>(
        &mut self,
        input: &mut Input<R, I>,
    ) -> Result<bool, StreamError> {
        while !matches!(input.state, State::Ended) {
            let depth = self.open.len() - 1;
            let (open, is_passing) = (self.open[depth], self.discard > 0 || self.passing > 0);
            let in_list = depth == self.route.0.len();
            input.state = match depth {
                _ if in_list => State::InList(Rest::Until(open.limit)),
                0 if open.found && !is_passing => State::Messages,
                _ => State::Envelope,
            };
            let step = if self.discard > 0 {
                let len = self.discard.min(input.window.bytes().len() as u64);
                input.pass(len as usize);
                self.discard -= len;
                Ok(len > 0)
            } else if !is_passing && open.end == Some(input.place.offset) {
                self.close().map(|()| true)
            } else if depth == 0 && !is_passing && !input.pass_gap() {
                Ok(false)
            } else if in_list
                && input.window.bytes().first().is_some_and(|id| *id != 0 || open.end.is_some())
            {
                return Ok(true);
            } else if matches!(input.state, State::Messages)
                && !self.is_message(input.window.bytes())
            {
                return input.refuse_left_over().map(|()| false);
            } else {
                self.element(input)
            };
            if !step.map_err(|error| input.end(error))? {
                input.read_more()?;
            }
        }
        Ok(false)
    }

    /// Whether `bytes` may be the start of a message.
    fn is_message(&self, bytes: &[u8]) -> bool {
        let tags = &self.route.0[0].members[0].tags;
        match header::parse_tag(bytes, 0) {
            Ok((tag, _)) => tags.iter().any(|own| own.plain() == tag),
            Err(fault) => {
                fault == Fault::Short
                    && tags.iter().any(|tag| (bytes[0] ^ tag.octet()) & !CONSTRUCTED == 0)
            }
        }
    }

    /// Enters, leaves or begins to pass the element that is next. `false` if its header is not all
    /// there.
    fn element<R: Rules, I: Read>(&mut self, input: &mut Input<R, I>) -> Result<bool, Error> {
        let (open, bytes) = (self.open[self.open.len() - 1], input.window.bytes());
        let room = open.limit - input.place.offset;
        let header = match header::parse(bytes, 0) {
            Ok(header) => header,
            Err(Fault::Short) if (bytes.len() as u64) < room => return Ok(false),
            Err(fault) => return Err(Stop::Header { fault, at: 0 }.into()),
        };
        let size = list::size(&header)?.unwrap_or(header.start as u64);
        if size > room {
            return Err(Stop::Header { fault: Fault::Short, at: 0 }.into());
        }
        if header.tag.is_none() {
            if self.open.len() == 1 && self.passing == 0 && bytes[0] == 0 {
                return Err(scan::filler());
            } else if !bytes.starts_with(&[0, 0]) || (self.passing == 0 && open.end.is_some()) {
                return Err(Error::whole(
                    ErrorKind::Malformed,
                    "an end-of-contents is out of place",
                ));
            } else if self.passing > 0 {
                self.passing -= 1;
            } else {
                self.close()?;
            }
            input.pass(2);
        } else if self.passing == 0 && self.leads_on(&header)? {
            // The octets that a type gives for its tag do not tell what the contents are.
            match self.route.0[self.open.len() - 1].tag {
                tag if tag.form().is_none() => list::check_form(&input.framing, &header)?,
                tag if tag.form() == Some(header.constructed)
                    && tag.is_long() == header.long_tag => {}
                _ => {
                    return Err(Error::whole(
                        ErrorKind::UnexpectedTag,
                        "the tag has other octets than its type",
                    ));
                }
            }
            let end = header.len.map(|_| input.place.offset + size);
            self.open.push(Open { end, limit: end.unwrap_or(open.limit), next: 0, found: false });
            input.pass(header.start);
        } else {
            self.discard = size;
            self.passing += u64::from(header.len.is_none());
        }
        Ok(true)
    }

    /// Notes which member an element is, and tells whether the list is inside it.
    fn leads_on(&mut self, header: &Header) -> Result<bool, Error> {
        let depth = self.open.len() - 1;
        let (level, open) = (&self.route.0[depth], &mut self.open[depth]);
        let tag = level.tag_of(header);
        let Some(member) = level.member(open.next, tag) else {
            let expected = match &level.members[..] {
                _ if level.extensible => return Ok(false),
                [only] if only.tags.len() == 1 => only.tags[0],
                _ => Tag::NONE,
            };
            return Err(Error::new(ErrorKind::UnexpectedTag, Cause::Tags(expected, tag), 0, false));
        };
        if member == level.wanted && core::mem::replace(&mut open.found, true) && !level.repeats {
            // A newer peer may use a UNIVERSAL tag again, for a member that we do not know.
            let is_unknown = level.extensible && (tag != level.tag || tag.class() == 0);
            let text = "the member that leads to the list comes twice";
            return if is_unknown {
                Ok(false)
            } else {
                Err(Error::whole(ErrorKind::Duplicate, text))
            };
        }
        open.next = if level.repeats { 0 } else { member + 1 };
        Ok(member == level.wanted && tag == level.tag)
    }

    fn close(&mut self) -> Result<(), Error> {
        let found = self.open.pop().is_some_and(|open| open.found);
        if !found && self.route.0.get(self.open.len()).is_some_and(|level| level.required) {
            let text = "the list is absent, and is not optional";
            return Err(Error::whole(ErrorKind::MissingField, text));
        }
        Ok(())
    }
}
