//! The members of a SEQUENCE or SET.
//!
//! The walk asks for each in turn. In a SEQUENCE it is the next element, or is absent. In a SET of
//! basic XER, the elements before it are set aside until the walk asks for them.

use alloc::vec::Vec;
use core::ops::Range;

use super::parser::{Parser, Start};
use crate::codec::{Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Members, Role, Untagged};

/// A SEQUENCE or SET, which its extension groups share.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    is_unordered: bool,
    /// Where its elements that have been set aside start, among all of them.
    aside: usize,
}

/// An element that has been set aside.
pub(super) struct Aside {
    pub(super) tag: Start,
    pub(super) span: Range<usize>,
}

/// The elements that have been set aside in the types that are open.
#[derive(Default)]
pub(super) struct Shelf {
    pub(super) aside: Vec<Aside>,
}

/// What [`Shelf::find`] has found.
pub(super) enum MemberElement {
    /// The element that is next.
    Next(Start),
    Aside(Start),
    Absent,
    /// A `Rest` that has been left out.
    NoRemainder,
    Group,
}

impl Shelf {
    #[inline]
    pub(super) fn begin(&self, is_unordered: bool) -> Frame {
        Frame { is_unordered, aside: self.aside.len() }
    }

    fn set_aside(&mut self, parser: &mut Parser<'_, '_>, tag: Start, depth: u32) -> Step {
        parser.pass_element(tag, depth)?;
        self.aside.push(Aside { tag, span: tag.at()..parser.pos });
        Ok(())
    }

    /// Finds the member at `index`. `depth` is the levels of nesting that are left.
    #[inline]
    pub(super) fn find(
        &mut self,
        parser: &mut Parser<'_, '_>,
        frame: Frame,
        table: impl Members,
        index: usize,
        depth: u32,
    ) -> Step<MemberElement> {
        let (member, next) = (table.member(index), parser.peek()?);
        let is_group = member.role == Role::Group;
        let is_wanted = |name: &[u8]| match is_group {
            true => table.group_has(index, str::from_utf8(name).unwrap_or_default()),
            false => name == table.identifier(index).as_bytes(),
        };
        let found = match next {
            _ if frame.is_unordered => self.search(parser, frame, &is_wanted, is_group, depth)?,
            Some(tag) if is_wanted(parser.name(tag.element)) => MemberElement::Next(tag),
            _ => MemberElement::Absent,
        };
        match found {
            MemberElement::Absent if member.optional => Ok(MemberElement::Absent),
            MemberElement::Absent if member.untagged == Untagged::Remainder => {
                Ok(MemberElement::NoRemainder)
            }
            MemberElement::Absent => Err(missing(parser, next.is_some() && !frame.is_unordered)),
            _ if is_group => Ok(MemberElement::Group),
            found => Ok(found),
        }
    }

    /// Looks among the elements of a SET, and takes the one that `is_wanted` unless it only `looks`.
    fn search(
        &mut self,
        parser: &mut Parser<'_, '_>,
        frame: Frame,
        is_wanted: &dyn Fn(&[u8]) -> bool,
        looks: bool,
        depth: u32,
    ) -> Step<MemberElement> {
        let own = self.aside.get(frame.aside..).unwrap_or(&[]);
        if let Some(place) = own.iter().position(|it| is_wanted(parser.name(it.tag.element))) {
            let tag =
                if looks { own[place].tag } else { self.aside.remove(frame.aside + place).tag };
            return Ok(MemberElement::Aside(tag));
        }
        while let Some(tag) = parser.peek()? {
            if is_wanted(parser.name(tag.element)) {
                return Ok(MemberElement::Next(tag));
            }
            self.set_aside(parser, tag, depth)?;
        }
        Ok(MemberElement::Absent)
    }

    /// Takes the elements that `table` does not have: in a SEQUENCE, those that are next.
    pub(super) fn unknown(
        &mut self,
        parser: &mut Parser<'_, '_>,
        frame: Frame,
        table: impl Members,
        depth: u32,
    ) -> Step<Vec<Aside>> {
        while let Some(tag) = parser.peek()?
            && (frame.is_unordered || !table.knows(parser.identifier(tag)))
        {
            self.set_aside(parser, tag, depth)?;
        }
        let is_unknown = |it: &mut Aside| !table.knows(parser.identifier(it.tag));
        Ok(self.aside.extract_if(frame.aside.min(self.aside.len()).., is_unknown).collect())
    }

    /// Checks that the walk has asked for every element.
    #[inline]
    pub(super) fn end(
        &self,
        parser: &mut Parser<'_, '_>,
        frame: Frame,
        table: impl Members,
    ) -> Step {
        let aside = self.aside.get(frame.aside).map(|it| it.tag);
        let Some(tag) = aside.map_or_else(|| parser.peek(), |tag| Ok(Some(tag)))? else {
            return Ok(());
        };
        let (kind, text) = match table.knows(parser.identifier(tag)) {
            false if table.head().extensible => (
                ErrorKind::Malformed,
                "the type has no member with this identifier, and no addition can stand here",
            ),
            false => (ErrorKind::Malformed, "the type has no member with this identifier"),
            true if frame.is_unordered => (ErrorKind::Duplicate, "a member of the SET comes twice"),
            true => (
                ErrorKind::Malformed,
                "this member comes twice, out of order, or after one that the type does not have",
            ),
        };
        Err(parser.cx.fail(kind, text, tag.at()))
    }
}

#[cold]
fn missing(parser: &Parser<'_, '_>, is_displaced: bool) -> Fail {
    let text = match is_displaced {
        true => "a required value is absent: another element stands in its place",
        false => "a required value is absent",
    };
    parser.cx.fail(ErrorKind::MissingField, text, parser.pos)
}
