//! The members of a SEQUENCE or SET, in the order in which they come.
//!
//! A member that cannot be decoded where it stands is set aside: one of an extension group, an open
//! type that is ahead of its key, and an unknown one. At the closing brace the walk is given those
//! and the absent members in canonical order, in which every key is before its open type.

use alloc::vec::Vec;
use core::ops::Range;

use super::parser::Parser;
use crate::codec::{Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Head, Members, Role, Untagged};

/// The index of a member that the type does not have.
const UNKNOWN: usize = usize::MAX;

/// A member that has been set aside.
#[derive(Clone, Copy)]
pub(super) struct Aside {
    /// Its own index in the table, or that of its group.
    index: usize,
    /// Where its name starts, and its value starts and ends.
    pub(super) name: usize,
    pub(super) value: usize,
    end: usize,
}

/// An object, or the part of one that is an extension group.
#[derive(Default)]
pub struct Frame {
    start: usize,
    /// 0 until the closing brace has been read.
    end: usize,
    /// The index after that of the last member, which is likely to be next. After the closing
    /// brace, the next position in canonical order.
    next: usize,
    /// A bit for each of the first 64 members that has come.
    seen: u64,
    /// Where the bits of the later ones are in [`Objects::seen`].
    more_seen: usize,
    /// Its part of [`Objects::aside`], which after the closing brace is sorted by index.
    aside: Range<usize>,
    /// Whether an open type has been set aside.
    postpones: bool,
}

/// What is known of the member that the walk has been told of.
enum Upcoming {
    /// Its value is next, and the separator before its name is at this position.
    Here(usize),
    /// The same, but it has come before.
    Again(usize),
    /// These that have been set aside.
    Aside(Range<usize>),
    Absent,
}

/// A parser, and the state of the objects that are open.
pub(super) struct Objects<'c, 'de> {
    pub(super) parser: Parser<'c, 'de>,
    upcoming: Upcoming,
    aside: Vec<Aside>,
    seen: Vec<u64>,
    /// Whether the `Rest` that is to be decoded next has been left out.
    pub(super) lacks_remainder: bool,
}

impl<'c, 'de> Objects<'c, 'de> {
    #[inline]
    pub(super) fn new(parser: Parser<'c, 'de>) -> Self {
        let (upcoming, aside, seen) = (Upcoming::Here(0), Vec::new(), Vec::new());
        Self { parser, upcoming, aside, seen, lacks_remainder: false }
    }

    #[inline]
    pub(super) fn begin(&mut self, len: usize) -> Step<Frame> {
        self.parser.expect(b'{', "expected a JSON object")?;
        let (more_seen, aside) = (self.seen.len(), self.aside.len()..self.aside.len());
        if len > 64 {
            self.seen.resize(more_seen + len / 64, 0);
        }
        Ok(Frame { start: self.parser.pos, more_seen, aside, ..Frame::default() })
    }

    #[inline]
    pub(super) fn end(&mut self, frame: &Frame) {
        self.parser.pos = frame.end;
        self.aside.truncate(frame.aside.start);
        self.seen.truncate(frame.more_seen);
    }

    /// Notes that a member has come, and says whether it had before.
    #[inline(always)]
    fn see(&mut self, frame: &mut Frame, index: usize) -> bool {
        let word = match index / 64 {
            0 => &mut frame.seen,
            later => match self.seen.get_mut(frame.more_seen.saturating_add(later - 1)) {
                Some(word) => word,
                None => return false,
            },
        };
        let bit = 1 << (index % 64);
        core::mem::replace(word, *word | bit) & bit != 0
    }

    /// Goes to the value of the member at `index`, whose name follows the position `before`.
    #[inline(always)]
    fn arrive(&mut self, frame: &mut Frame, index: usize, before: usize) -> Option<usize> {
        let again = self.see(frame, index);
        self.upcoming = if again { Upcoming::Again(before) } else { Upcoming::Here(before) };
        frame.next = index + 1;
        Some(index)
    }

    /// Goes to the value of the member at `index` if its name is next, as an encoder writes it.
    #[inline(always)]
    pub(super) fn is_next(&mut self, frame: &mut Frame, table: impl Members, index: usize) -> bool {
        let before = self.parser.pos;
        frame.end == 0
            && table.member(index).is_named()
            && self.parser.eat_name(before == frame.start, table.identifier(index))
            && self.arrive(frame, index, before).is_some()
    }

    /// The index of the next member to decode. `depth` is the levels of nesting that are left.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        depth: u32,
    ) -> Step<Option<usize>> {
        let Head { len, ordered, .. } = table.head();
        if len <= 64 && ordered && frame.aside.is_empty() {
            if frame.end == 0 && self.parser.eat(b"}") {
                frame.end = self.parser.pos;
            }
            // What has not come is absent.
            if frame.end != 0 {
                let index = frame.seen.trailing_ones() as usize;
                if index >= len.into() {
                    return Ok(None);
                }
                frame.seen |= 1 << index;
                (self.parser.pos, self.upcoming) = (frame.start, Upcoming::Absent);
                return Ok(Some(index));
            }
        }
        self.next_plainly(frame, table, depth)
    }

    #[inline(never)]
    fn next_plainly(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        depth: u32,
    ) -> Step<Option<usize>> {
        let likely = Some(frame.next)
            .filter(|next| *next < table.head().len.into() && table.member(*next).is_named());
        if likely.is_some_and(|index| self.is_next(frame, table, index)) {
            return Ok(likely);
        }
        while frame.end == 0 {
            let before = self.parser.pos;
            let find = |name: &str| {
                let index = likely.filter(|index| table.identifier(*index) == name);
                index.or_else(|| table.named(name)).ok_or_else(|| table.group_with(name))
            };
            match self.parser.name(before == frame.start, find)? {
                Some(Ok(index)) => return Ok(self.arrive(frame, index, before)),
                Some(Err(None)) if !table.head().extensible => {
                    let text = "the type has no member with this identifier";
                    return Err(self.parser.refuse(text, self.parser.start_of_name(before)));
                }
                Some(Err(group)) => {
                    self.set_aside(frame, group.unwrap_or(UNKNOWN), before, depth)?;
                }
                None => {
                    (frame.end, frame.next) = (self.parser.pos, 0);
                    self.sort(frame.aside.clone());
                }
            }
        }
        while frame.next < table.head().len.into() {
            let index = table.nth(frame.next);
            frame.next += 1;
            let aside = self.with_index(frame, index);
            if !self.see(frame, index) || !aside.is_empty() {
                self.parser.pos = frame.start;
                self.upcoming =
                    if aside.is_empty() { Upcoming::Absent } else { Upcoming::Aside(aside) };
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn set_aside(&mut self, frame: &mut Frame, index: usize, before: usize, depth: u32) -> Step {
        let (name, value) = (self.parser.start_of_name(before), self.parser.pos);
        self.parser.pass_value(depth)?;
        // An inner object that has failed, and been given up, may have left some.
        self.aside.truncate(frame.aside.end);
        self.aside.push(Aside { index, name, value, end: self.parser.pos });
        frame.aside.end += 1;
        Ok(())
    }

    #[inline]
    fn sort(&mut self, part: Range<usize>) {
        if part.len() > 1 {
            self.aside[part].sort_unstable_by_key(|member| (member.index, member.name));
        }
    }

    /// Those of `frame` that have been set aside with `index`.
    #[inline]
    fn with_index(&self, frame: &Frame, index: usize) -> Range<usize> {
        if frame.aside.is_empty() {
            return 0..0;
        }
        let (all, first) = (&self.aside[frame.aside.clone()], frame.aside.start);
        first + all.partition_point(|member| member.index < index)
            ..first + all.partition_point(|member| member.index <= index)
    }

    /// Sets the member at hand aside if it may be ahead of its key, and says whether it did.
    #[inline]
    pub(super) fn postpone(&mut self, frame: &mut Frame, has_key: bool, depth: u32) -> Step<bool> {
        match self.upcoming {
            // Its key may be one of those that have been set aside.
            Upcoming::Here(before) if !has_key || frame.postpones => {
                frame.postpones = true;
                self.set_aside(frame, frame.next - 1, before, depth).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Goes to the value of the member at `index`, unless it is absent.
    #[inline(always)]
    pub(super) fn begin_member(&mut self, table: impl Members, index: usize) -> Step<bool> {
        match self.upcoming {
            Upcoming::Here(_) => Ok(!self.passes_null(table, index)),
            Upcoming::Absent if table.member(index).optional => Ok(false),
            _ => self.begin_other(table, index),
        }
    }

    /// X.697 27.3.4: `null` may stand for a member that is absent.
    #[inline(always)]
    fn passes_null(&mut self, table: impl Members, index: usize) -> bool {
        table.member(index).optional
            && self.parser.peek() == b'n'
            && !table.admits_null(index)
            && self.parser.eat(b"null")
    }

    #[inline(never)]
    fn begin_other(&mut self, table: impl Members, index: usize) -> Step<bool> {
        let (cx, member) = (self.parser.cx, table.member(index));
        let twice = |at| cx.fail(ErrorKind::Duplicate, "a member of the object comes twice", at);
        let aside = match &self.upcoming {
            Upcoming::Aside(part) => &self.aside[part.clone()],
            Upcoming::Absent => &[],
            Upcoming::Here(before) | Upcoming::Again(before) => {
                return Err(twice(self.parser.start_of_name(*before)));
            }
        };
        match aside {
            _ if member.role == Role::Group => Ok(true),
            [] if member.untagged == Untagged::Remainder => {
                self.lacks_remainder = true;
                Ok(true)
            }
            [] => {
                Err(cx.fail(ErrorKind::MissingField, "a required value is absent", self.parser.pos))
            }
            [only] => {
                self.parser.pos = only.value;
                Ok(!self.passes_null(table, index))
            }
            [_, again, ..] => Err(twice(again.name)),
        }
    }

    /// The frame of the group that has begun, unless `null` stands for all of it.
    pub(super) fn begin_group(
        &mut self,
        parent: &Frame,
        group: impl Members,
    ) -> Step<Option<Frame>> {
        let Upcoming::Aside(aside) = &self.upcoming else { return Ok(None) };
        let (first, mut present) = (self.aside.len(), false);
        // The parent still searches its own, so the group is given copies with its indexes.
        self.aside.extend_from_within(aside.clone());
        for member in &mut self.aside[first..] {
            self.parser.pos = member.name;
            let index = self.parser.with_str(|name| group.named(name).or(group.group_with(name)));
            member.index = index?.unwrap_or(UNKNOWN);
            present |= self.parser.slice(member.value..member.end) != b"null"
                || (member.index != UNKNOWN && group.admits_null(member.index));
        }
        let aside = first..self.aside.len();
        self.parser.pos = parent.start;
        let Frame { start, end, .. } = *parent;
        let frame = Frame { start, end, more_seen: usize::MAX, aside, ..Frame::default() };
        self.sort(frame.aside.clone());
        Ok(present.then_some(frame))
    }

    /// The members of `frame` that its type does not have.
    #[inline]
    pub(super) fn unknown(&self, frame: &Frame) -> &[Aside] {
        &self.aside[self.with_index(frame, UNKNOWN)]
    }

    /// Gives `sink` the text of `members`, with commas between them.
    pub(super) fn spell(&self, members: &[Aside], sink: Sink<'_>) {
        for (place, member) in members.iter().enumerate() {
            let name = self.parser.slice(member.name..member.value).trim_ascii_end();
            sink(if place == 0 { b"" } else { b"," });
            sink(name.strip_suffix(b":").unwrap_or(name).trim_ascii_end());
            sink(b":");
            sink(self.parser.slice(member.value..member.end));
        }
    }
}
