//! The elements of a document, one tag at a time.
//!
//! `quick-xml` is given the input anew for each piece of markup, so that a decoder can go back to
//! a member of a SET that it has passed. It expands no entity, and a DOCTYPE is refused here.

use alloc::vec::Vec;
use core::ops::Range;

use quick_xml::errors::{Error, IllFormedError, SyntaxError};
use quick_xml::events::{BytesDecl, BytesStart, Event};

use super::is_in_name;
use crate::codec::{Context, Element, Fail, Input, Step};
use crate::error::ErrorKind;
use crate::wipe::Scratch;

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const NOWHERE: usize = usize::MAX;

/// An element of fewer bytes is not worth remembering.
const SHORT_ELEMENT: usize = 64;

pub struct Parser<'c, 'de> {
    pub(super) cx: &'c Context<'de>,
    /// The message, or the contents of a `CONTAINING` that came as hex.
    pub(super) input: Input<'de>,
    pub(super) pos: usize,
    pub(super) is_canonical: bool,
    /// Whether the input is a whole document. If not, it is the contents of an element.
    is_document: bool,
    /// Where the tag ends, if the element at hand is an empty one.
    empty_at: usize,
    /// Where a value starts that is one element, and not all that is left of the one around it.
    pub(super) single_at: usize,
    /// Where the last characters are in the input, or `None` if they are in `unescaped`.
    pub(super) span: Option<Range<usize>>,
    pub(super) unescaped: Scratch,
    /// What the last digits stood for, or the code units of the last text.
    pub(super) octets: Scratch,
    /// The elements that have been passed over, by their starts. With them an element is not
    /// passed over again for each SET that it is in.
    passed: Vec<Range<usize>>,
}

/// A start tag, or the tag of an empty element.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) element: Element,
    end: usize,
    is_empty: bool,
}

impl Start {
    /// Where its bracket is.
    pub(super) fn at(self) -> usize {
        self.element.name - 1
    }
}

impl<'c, 'de> Parser<'c, 'de> {
    pub(super) fn new(cx: &'c Context<'de>, input: Input<'de>, is_canonical: bool) -> Self {
        Self {
            cx,
            input,
            pos: 0,
            is_canonical,
            is_document: false,
            empty_at: NOWHERE,
            single_at: NOWHERE,
            span: None,
            unescaped: Scratch::default(),
            octets: Scratch::default(),
            passed: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        self.input.get(self.pos..).unwrap_or(&[])
    }

    #[inline]
    pub(super) fn slice(&self, range: Range<usize>) -> &[u8] {
        self.input.get(range).unwrap_or(&[])
    }

    #[inline]
    pub(super) fn name(&self, element: Element) -> &[u8] {
        self.slice(element.name..element.name + element.len)
    }

    #[inline]
    pub(super) fn identifier(&self, tag: Start) -> &str {
        str::from_utf8(self.name(tag.element)).unwrap_or_default()
    }

    /// Whether the element at hand has no end tag, and so no contents.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.pos == self.empty_at
    }

    pub(super) fn rewind(&mut self, pos: usize) {
        self.pos = pos;
        if !self.is_empty() {
            self.empty_at = NOWHERE;
        }
    }

    #[cold]
    pub(super) fn refuse(&self, text: &'static str, at: usize) -> Fail {
        self.cx.fail(ErrorKind::Malformed, text, at)
    }

    /// Fails in canonical XER, which does not have the form that `text` describes.
    #[inline]
    pub(super) fn basic_only(&self, text: &'static str, at: usize) -> Step {
        if self.is_canonical {
            Err(self.cx.fail(ErrorKind::NotCanonical, text, at))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn ends_early(&self) -> Fail {
        match self.input {
            Input::Borrowed(all) => {
                self.cx.fail(ErrorKind::Truncated, "the input ends early", all.len())
            }
            Input::Owned(_) => self.refuse("the XML in a CONTAINING ends early", self.input.len()),
        }
    }

    /// Called at the end of the input, which can end contents but not a document.
    pub(super) fn at_end(&self) -> Step {
        if self.is_document { Err(self.ends_early()) } else { Ok(()) }
    }

    /// The markup or the reference that is next, and where it ends.
    pub(super) fn markup(&self) -> Step<(Event<'_>, usize)> {
        let rest = self.rest();
        if rest.starts_with(b"<!D") || rest.starts_with(b"<!d") {
            return Err(self.refuse("XER has no DOCTYPE, and none is read", self.pos));
        }
        let mut reader = quick_xml::Reader::from_reader(rest);
        let config = reader.config_mut();
        (config.allow_unmatched_ends, config.check_comments) = (true, true);
        match reader.read_event() {
            Ok(event) => Ok((event, self.pos + reader.buffer_position() as usize)),
            Err(Error::Encoding(_)) => Err(self.refuse("the XML is not valid UTF-8", self.pos)),
            Err(Error::IllFormed(IllFormedError::UnclosedReference)) if rest.contains(&b'<') => {
                Err(self.refuse("an ampersand in text must be written as `&amp;`", self.pos))
            }
            Err(Error::IllFormed(IllFormedError::UnclosedReference)) => Err(self.ends_early()),
            Err(Error::Syntax(fault))
                if fault != SyntaxError::InvalidBangMarkup || rest == b"<!" =>
            {
                Err(self.ends_early())
            }
            Err(_) => Err(self.refuse("the XML is not well formed", self.pos)),
        }
    }

    /// Passes a byte-order mark and a declaration.
    pub(super) fn begin_document(&mut self) -> Step {
        const PROLOG: &str = "canonical XER has nothing before the element of the message";
        self.is_document = true;
        if self.rest().starts_with(BYTE_ORDER_MARK) {
            self.basic_only(PROLOG, 0)?;
            self.pos += BYTE_ORDER_MARK.len();
        } else if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'<', 0, ..] = self.rest() {
            return Err(self.refuse("the XML is in UTF-16, and XER is in UTF-8", 0));
        } else if BYTE_ORDER_MARK.starts_with(self.rest()) {
            return Err(self.ends_early());
        }
        self.pass_space()?;
        if self.rest().starts_with(b"<?")
            && let (Event::Decl(declaration), end) = self.markup()?
        {
            self.basic_only(PROLOG, self.pos)?;
            self.check_encoding(&declaration)?;
            self.pos = end;
        }
        Ok(())
    }

    /// A declaration of UTF-16 that can be read as ASCII was left by a conversion to UTF-8.
    fn check_encoding(&self, declaration: &BytesDecl<'_>) -> Step {
        let is_unicode =
            |name: &str| name.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("utf"));
        match declaration.encoding() {
            Some(Ok(name)) if !is_unicode(&name) && !self.input.is_ascii() => {
                Err(self.refuse("the XML declares another encoding, and XER is in UTF-8", self.pos))
            }
            _ => Ok(()),
        }
    }

    /// Passes the white space and the comments after a document.
    pub(super) fn end_document(&mut self) {
        while !self.is_canonical {
            self.pos = self.input.len() - self.rest().trim_ascii_start().len();
            let mut reader = quick_xml::Reader::from_reader(self.rest());
            if !self.rest().starts_with(b"<!--") || reader.read_event().is_err() {
                break;
            }
            self.pos += reader.buffer_position() as usize;
        }
    }

    #[inline]
    fn pass_space(&mut self) -> Step {
        let len = self.rest().iter().take_while(|octet| is_space(**octet)).count();
        if len > 0 {
            self.basic_only("canonical XER has no white space between tags", self.pos)?;
            self.pos += len;
        }
        Ok(())
    }

    /// Passes white space, comments and processing instructions.
    #[inline]
    fn pass_filler(&mut self) -> Step {
        loop {
            self.pass_space()?;
            if !matches!(self.rest(), [b'<', b'!' | b'?', ..]) || !self.pass_comment()? {
                return Ok(());
            }
        }
    }

    /// Passes a comment or a processing instruction, if that is the markup that is next.
    pub(super) fn pass_comment(&mut self) -> Step<bool> {
        let end = match self.markup()? {
            (Event::Comment(_) | Event::PI(_), end) => end,
            (Event::Decl(_), _) => {
                return Err(self.refuse("an XML declaration can only start a message", self.pos));
            }
            _ => return Ok(false),
        };
        self.basic_only("canonical XER has no comments or processing instructions", self.pos)?;
        self.pos = end;
        Ok(true)
    }

    /// The tag of the element that is next, or `None` at the end of the contents at hand.
    #[inline]
    pub(super) fn peek(&mut self) -> Step<Option<Start>> {
        if self.is_empty() {
            return Ok(None);
        }
        self.pass_filler()?;
        match self.rest() {
            [b'<', b'/', ..] => Ok(None),
            [b'<', ..] => self.start().map(Some),
            [] => self.at_end().map(|()| None),
            _ => Err(self.refuse("expected an XML element, found text", self.pos)),
        }
    }

    /// The same where text may be next instead, in which case it does not move.
    pub(super) fn peek_past_space(&mut self) -> Step<Option<Start>> {
        let at = self.pos;
        let may_be_tag = |rest: &[u8]| rest.trim_ascii_start().starts_with(b"<");
        if !self.is_empty() && may_be_tag(self.rest()) {
            let is_canonical = core::mem::take(&mut self.is_canonical);
            let passed = self.pass_filler();
            self.is_canonical = is_canonical;
            passed?;
            if matches!(self.rest(), [b'<', next, ..] if !matches!(next, b'/' | b'!')) {
                if self.pos != at {
                    self.basic_only("canonical XER has nothing between tags", at)?;
                }
                return self.start().map(Some);
            }
        }
        self.pos = at;
        Ok(None)
    }

    /// The tag whose bracket is next.
    #[inline]
    pub(super) fn start(&self) -> Step<Start> {
        let after = self.rest().get(1..).unwrap_or(&[]);
        let len = after.iter().take_while(|octet| is_in_name(**octet)).count();
        let element = Element { name: self.pos + 1, len };
        match after.split_at(len) {
            ([b'A'..=b'z', ..], [b'>', ..]) => {
                Ok(Start { element, end: self.pos + len + 2, is_empty: false })
            }
            ([b'A'..=b'z', ..], [b'/', b'>', ..]) => {
                Ok(Start { element, end: self.pos + len + 3, is_empty: true })
            }
            _ => self.start_plainly(),
        }
    }

    fn start_plainly(&self) -> Step<Start> {
        let (tag, end, is_empty) = match self.markup()? {
            (Event::Start(tag), end) => (tag, end, false),
            (Event::Empty(tag), end) => (tag, end, true),
            _ => return Err(self.refuse("expected an XML element, found text", self.pos)),
        };
        let name = tag.name().0;
        let is_own = |octet: u8| is_in_name(octet) || octet == b':' || !octet.is_ascii();
        if !name.bytes().all(is_own) || name.bytes().next().is_none_or(|first| first < b'A') {
            return Err(self.refuse("a tag has no valid name; in text, write `&lt;`", self.pos));
        }
        if name.len() < tag.len() {
            self.basic_only("canonical XER has nothing but the name in a tag", self.pos)?;
            self.check_attributes(&tag)?;
        }
        Ok(Start { element: Element { name: self.pos + 1, len: name.len() }, end, is_empty })
    }

    /// Editors add namespaces and the place of a schema, which say nothing of the value.
    fn check_attributes(&self, tag: &BytesStart<'_>) -> Step {
        for attribute in tag.attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|_| self.refuse("the XML is not well formed", self.pos))?;
            let key = attribute.key.0;
            let is_idle = key == "xmlns"
                || key.starts_with("xmlns:")
                || key.ends_with(":schemaLocation")
                || key.ends_with(":noNamespaceSchemaLocation");
            if !is_idle {
                let text = "an attribute is extended XER, which is not supported";
                return Err(self.refuse(text, self.pos));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn enter(&mut self, tag: Start) -> Element {
        self.pos = tag.end;
        self.empty_at = if tag.is_empty { tag.end } else { NOWHERE };
        tag.element
    }

    /// Passes the end of `element`, whose contents have been read.
    #[inline]
    pub(super) fn leave(&mut self, element: Element) -> Step {
        if self.is_empty() {
            self.empty_at = NOWHERE;
            return Ok(());
        }
        if self.pos == element.name + element.len + 1 && self.rest().starts_with(b"</") {
            self.basic_only("canonical XER writes an empty element as one tag", self.pos)?;
        }
        self.pass_filler()?;
        match self.rest().get(..element.len + 3) {
            Some([b'<', b'/', name @ .., b'>']) if name == self.name(element) => {
                self.pos += element.len + 3;
                Ok(())
            }
            _ => self.leave_plainly(element),
        }
    }

    #[cold]
    fn leave_plainly(&mut self, element: Element) -> Step {
        match self.rest() {
            [] | [b'<'] => return Err(self.ends_early()),
            [b'<', b'/', ..] => {}
            _ => return Err(self.refuse("expected the end tag: the value is complete", self.pos)),
        }
        let end = match self.markup()? {
            (Event::End(tag), end) if tag.as_bytes() == self.name(element) => end,
            _ => return Err(self.refuse("the end tag does not match its start tag", self.pos)),
        };
        self.basic_only("canonical XER has nothing but the name in a tag", self.pos)?;
        self.pos = end;
        Ok(())
    }

    /// Checks a value of any type, in which `levels` of nesting are allowed, and goes to its end.
    pub(super) fn pass_value(&mut self, levels: u32) -> Step {
        if self.pos == self.single_at {
            let tag =
                self.peek()?.ok_or_else(|| self.refuse("expected an XML element", self.pos))?;
            return self.pass_element(tag, levels);
        }
        while let Some(tag) = self.pass_characters()? {
            self.pass_element(tag, levels)?;
        }
        Ok(())
    }

    /// The same for the element that has `tag`.
    pub(super) fn pass_element(&mut self, tag: Start, levels: u32) -> Step {
        if let Ok(index) = self.passed.binary_search_by_key(&tag.at(), |known| known.start) {
            self.pos = self.passed[index].end;
            return Ok(());
        }
        let old = self.passed.len();
        let is_sorted = self.passed.last().is_none_or(|last| last.start < tag.at());
        // Each level has at most one element. A leaf and `_encoded` add up to four.
        let result = self.pass_nested(tag, (levels as usize).saturating_add(4));
        if result.is_err() || !is_sorted {
            self.passed.truncate(old);
        }
        result
    }

    fn pass_nested(&mut self, first: Start, levels: usize) -> Step {
        let (mut open, mut next) = (Vec::new(), Some(first));
        loop {
            if let Some(tag) = next {
                if open.len() == levels {
                    return Err(self.cx.too_deep(tag.at()));
                }
                open.push((self.enter(tag), self.passed.len()));
                self.passed.push(tag.at()..tag.at());
            } else if let Some((element, index)) = open.pop() {
                self.leave(element)?;
                self.passed[index].end = self.pos;
                if self.passed[index].len() < SHORT_ELEMENT {
                    self.passed.truncate(index);
                }
                if open.is_empty() {
                    return Ok(());
                }
            }
            next = self.pass_characters()?;
        }
    }
}

/// XML's white space.
#[inline]
pub(super) fn is_space(octet: u8) -> bool {
    matches!(octet, b' ' | b'\t' | b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::RuleId;
    use crate::options::Options;

    #[test]
    fn what_is_inside_an_element_that_has_been_passed_is_not_read_again() {
        let inner = ["<b>", &"1".repeat(SHORT_ELEMENT), "</b>"].concat();
        let xml = ["<a>", &inner, "</a>"].concat();
        let cx = Context::new(&Options::new(), RuleId::Xer, xml.as_bytes());
        let mut parser = Parser::new(&cx, Input::Borrowed(cx.input), false);
        assert!(parser.pass_value(8).is_ok());
        // Any reading of this would fail.
        let spoilt = xml.replace('1', "&");
        (parser.input, parser.pos) = (Input::Borrowed(spoilt.as_bytes()), 3);
        let tag = parser.start().unwrap();
        assert_eq!((parser.pass_element(tag, 8).is_ok(), parser.pos), (true, 3 + inner.len()));
    }
}
