//! The members of a SET that are not simply in the expected order (X.690 8.11, 9.3 and 10.3).
//!
//! A walk asks for each member once, in an order fixed at compile time. Here each is looked up
//! among the elements, and at the end every element must have been taken.

use super::{element, header, sequence, untyped};
use crate::codec::{Backend, Context, Fail, RuleId, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Members, Role, Tag, Untagged};

/// The elements of a SET that are looked up rather than read in turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Scattered {
    pub start: usize,
    /// Where the elements stop; 0 while the SET is read in turn.
    pub stop: usize,
    /// The bytes of the elements that no member has taken yet.
    left: usize,
    /// Whether the reader has an index of them.
    #[cfg(feature = "alloc")]
    pub indexed: bool,
}

/// What canonical rules sort an element by. In CER that is the least tag of its member, with all
/// the additions of a CHOICE (X.690 9.3).
pub(super) fn sort_key(rules: RuleId, table: impl Members, tag: Tag) -> Tag {
    let Some(index) = (rules == RuleId::Cer).then(|| table.owner(tag)).flatten() else {
        return tag;
    };
    // An unknown alternative is not among the tags of its CHOICE, and may be the least.
    let known = || table.least_tag(index, table.member(index).tag);
    table.least_tag(index, tag).or_else(known).map_or(tag, |least| least.min(tag))
}

/// Checks the outline of the elements from `start` on, and their order if the rules have one.
#[inline(never)]
pub(super) fn scatter<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    start: usize,
    table: impl Members,
) -> Step<Scattered> {
    let (mut at, mut previous) = (start, Tag::NONE);
    while element::follows(bytes, at) {
        let key = sort_key(R::ID, table, element::tag_at::<R>(cx, bytes, at, table)?);
        if R::ID.is_canonical() && key <= previous {
            return Err(if key == previous { twice(cx, at) } else { unsorted(cx, at) });
        }
        previous = key;
        at = header::skip(bytes, at).map_err(|fault| element::refuse::<R>(cx, bytes, at, fault))?;
    }
    Ok(Scattered::new(start, at))
}

fn twice(cx: &Context<'_>, at: usize) -> Fail {
    cx.fail(ErrorKind::Duplicate, "a member of the SET comes twice", at)
}

fn unsorted(cx: &Context<'_>, at: usize) -> Fail {
    cx.fail(
        ErrorKind::NotCanonical,
        "the members of the SET are not in the order of their tags",
        at,
    )
}

/// The error for the element at `at` of a SET whose rules allow only one order, in which that
/// element is not due.
#[cold]
#[inline(never)]
pub(super) fn out_of_turn<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    start: usize,
    at: usize,
    table: impl Members,
) -> Fail {
    if scatter::<R>(cx, bytes, start, table).is_err() {
        return cx.blame_holder();
    }
    match header::parse_tag_among(table, bytes, at) {
        Ok((tag, _)) if !tag.is_none() && table.owner(tag).is_none() => {
            cx.fail_tag(Tag::NONE, tag, at);
            cx.blame_holder()
        }
        _ => element::ends_early::<R>(cx, &[], at),
    }
}

/// The error for the element at `at`, when every member has had its turn.
#[cold]
#[inline(never)]
pub(super) fn left_over<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    start: usize,
    at: usize,
    table: impl Members,
) -> Fail {
    match header::parse_tag_among(table, bytes, at) {
        Ok((tag, _)) if table.owner(tag).is_some() => {
            scatter::<R>(cx, bytes, start, table).err().unwrap_or_else(|| twice(cx, at))
        }
        _ => element::left_over::<R>(cx, bytes, at),
    }
}

impl Scattered {
    pub(super) fn new(start: usize, stop: usize) -> Self {
        Self {
            start,
            stop,
            left: stop - start,
            #[cfg(feature = "alloc")]
            indexed: false,
        }
    }

    /// What is left once an element of `len` bytes has been taken.
    pub(super) fn without(self, len: usize) -> Self {
        Self { left: self.left.saturating_sub(len), ..self }
    }

    /// The tag, start and end of each element.
    pub(super) fn elements(
        self,
        bytes: &[u8],
        table: impl Members,
    ) -> impl Iterator<Item = (Tag, usize, usize)> {
        let bytes = bytes.get(..self.stop).unwrap_or(&[]);
        let mut at = self.start;
        core::iter::from_fn(move || {
            let (start, (tag, _)) = (at, header::parse_tag_among(table, bytes, at).ok()?);
            at = header::skip(bytes, at).ok()?;
            Some((tag, start, at))
        })
    }

    /// Those that no member owns.
    fn unknown(
        self,
        bytes: &[u8],
        table: impl Members,
    ) -> impl Iterator<Item = (Tag, usize, usize)> {
        self.elements(bytes, table).filter(move |(tag, ..)| table.owner(*tag).is_none())
    }

    /// Where the member at `index` is, and what is left once it has been taken.
    #[inline(never)]
    pub(super) fn take(
        mut self,
        cx: &Context<'_>,
        bytes: &[u8],
        table: impl Members,
        index: usize,
        (shift, grouped): (u32, bool),
    ) -> Step<(Option<usize>, Self)> {
        let member = table.member(index);
        let mut matches = self.elements(bytes, table).filter(|(tag, ..)| match member.untagged {
            Untagged::ExtensibleChoice if !grouped => table.owner(*tag) == Some(index),
            _ => sequence::claims(table, index, shift, *tag),
        });
        let Some((_, start, end)) = matches.next() else {
            return if member.optional {
                Ok((None, self))
            } else if !(grouped || table.head().extensible)
                && let Some((tag, at, _)) = self.unknown(bytes, table).next()
            {
                cx.fail_tag(Tag::NONE, tag, at);
                Err(cx.blame_holder())
            } else {
                Err(cx.fail(ErrorKind::MissingField, "a required value is absent", self.stop))
            };
        };
        // A group's elements are taken by its own members.
        if member.role != Role::Group {
            if let Some((_, again, _)) = matches.next() {
                return Err(twice(cx, again));
            }
            self = self.without(end - start);
        }
        Ok((Some(start), self))
    }

    /// Takes the elements that no member owns. Gives their octets, and the end of the last one if
    /// they lie in one piece.
    #[inline(never)]
    pub(super) fn take_unknown<R: Backend>(
        &mut self,
        cx: &Context<'_>,
        bytes: &[u8],
        table: impl Members,
        depth: u32,
    ) -> Step<(usize, Option<usize>)> {
        let (mut len, mut stop) = (0, None);
        if self.left == 0 {
            return Ok((len, stop));
        }
        for (_, start, end) in self.unknown(bytes, table) {
            untyped::check::<R>(cx, bytes, start, depth)?;
            stop = (len == 0 || stop == Some(start)).then_some(end);
            len += end - start;
        }
        self.left = self.left.saturating_sub(len);
        Ok((len, stop))
    }

    pub(super) fn stream_unknown(self, bytes: &[u8], table: impl Members, sink: Sink<'_>) {
        for (_, start, end) in self.unknown(bytes, table) {
            sink(bytes.get(start..end).unwrap_or(&[]));
        }
    }

    /// Checks that every element has been taken.
    #[inline(never)]
    pub(super) fn finish(self, cx: &Context<'_>, bytes: &[u8], table: impl Members) -> Step {
        if self.left == 0 {
            return Ok(());
        }
        Err(match self.unknown(bytes, table).next() {
            Some((tag, at, _)) => cx.fail_tag(Tag::NONE, tag, at),
            None => twice(cx, self.start),
        })
    }
}
