//! The text between tags (X.680 12.15).

use core::ops::Range;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, Event};

use super::parser::{Parser, Start};
use super::{CONTROLS, NO_RETURN};
use crate::codec::{Fail, Step};
use crate::wipe;

const NOT_IN_XML: [char; 2] = ['\u{fffe}', '\u{ffff}'];

/// Whether an octet of text stands for itself.
#[inline]
pub(super) fn is_plain(octet: u8) -> bool {
    !matches!(octet, b'<' | b'&' | b'>' | 0..=8 | 11..=31)
}

impl Parser<'_, '_> {
    /// The UTF-8 of the last characters.
    #[inline]
    pub(super) fn last(&self) -> &[u8] {
        self.span.clone().map_or(&self.unescaped.0, |span| self.slice(span))
    }

    /// Reads the contents at hand as text, for [`Self::last`]. Only a `string` can have controls.
    #[inline]
    pub(super) fn characters(&mut self, string: bool) -> Step {
        let (start, len) = (self.pos, self.plain_len());
        if self.is_empty() {
            self.span = Some(start..start);
        } else if let Some((text, [b'<', b'/', ..])) = self.rest().split_at_checked(len)
            && text.is_ascii()
        {
            self.pos += len;
            self.span = Some(start..self.pos);
        } else {
            return self.characters_plainly(string);
        }
        Ok(())
    }

    fn characters_plainly(&mut self, string: bool) -> Step {
        self.span = None;
        self.unescaped.0.clear();
        while let Some(tag) = self.until_tag()? {
            let code = CONTROLS.iter().position(|name| string && *name == self.identifier(tag));
            let code =
                code.ok_or_else(|| self.refuse("expected text, found an element", tag.at()))?;
            let element = self.enter(tag);
            self.leave(element)?;
            self.push(&[code as u8]);
        }
        Ok(())
    }

    /// Checks the text up to the next element, and gives its tag unless the contents end first.
    pub(super) fn pass_characters(&mut self) -> Step<Option<Start>> {
        self.unescaped.0.clear();
        if self.is_empty() { Ok(None) } else { self.until_tag() }
    }

    #[inline]
    fn plain_len(&self) -> usize {
        let rest = if self.is_empty() { &[] } else { self.rest() };
        rest.iter().take_while(|octet| is_plain(**octet)).count()
    }

    fn push(&mut self, octets: &[u8]) {
        wipe::reserve(&mut self.unescaped.0, octets.len());
        self.unescaped.0.extend_from_slice(octets);
    }

    /// The same, and appends the text to `unescaped`.
    fn until_tag(&mut self) -> Step<Option<Start>> {
        loop {
            let end = self.pos + self.plain_len();
            if end == self.input.len() {
                self.at_end()?;
            }
            self.copy(self.pos..end)?;
            self.pos = end;
            match *self.rest() {
                [] | [b'<', b'/', ..] => return Ok(None),
                [b'<', b'!' | b'?', ..] => self.section()?,
                [b'<', ..] => return self.start().map(Some),
                [b'&', ..] => self.reference()?,
                [b'>', ..] => {
                    self.basic_only("canonical XER writes `>` in text as `&gt;`", end)?;
                    self.push(b">");
                    self.pos += 1;
                }
                [b'\r', ..] => {
                    self.basic_only(NO_RETURN, end)?;
                    self.pos += if self.rest().starts_with(b"\r\n") { 2 } else { 1 };
                    self.push(b"\n");
                }
                _ => return Err(self.control(end)),
            }
        }
    }

    fn control(&self, at: usize) -> Fail {
        self.refuse("XML has no such control character: write an element such as `<nul/>`", at)
    }

    fn copy(&mut self, span: Range<usize>) -> Step {
        let text = self.input.get(span.clone()).unwrap_or(&[]);
        let at = match str::from_utf8(text).map(|text| text.find(NOT_IN_XML)) {
            Ok(None) => {
                wipe::reserve(&mut self.unescaped.0, text.len());
                self.unescaped.0.extend_from_slice(text);
                return Ok(());
            }
            Ok(Some(at)) => return Err(self.refuse("XML has no such character", span.start + at)),
            Err(fault) => span.start + fault.valid_up_to(),
        };
        Err(self.refuse("the XML is not valid UTF-8", at))
    }

    /// Reads a CDATA section, or passes a comment.
    fn section(&mut self) -> Step {
        const OPENING: usize = "<![CDATA[".len();
        if self.pass_comment()? {
            return Ok(());
        }
        self.basic_only("canonical XER has no CDATA", self.pos)?;
        let end = self.markup()?.1;
        let (mut at, stop) = (self.pos + OPENING, end - "]]>".len());
        while at < stop {
            let rest = self.slice(at..stop);
            let len = rest.iter().take_while(|it| is_plain(**it) || **it >= b' ').count();
            let line_end = match rest[len..] {
                [] => 0,
                [b'\r', b'\n', ..] => 2,
                [b'\r', ..] => 1,
                _ => return Err(self.control(at + len)),
            };
            self.copy(at..at + len)?;
            self.push(&b"\n"[..line_end.min(1)]);
            at += len + line_end;
        }
        self.pos = end;
        Ok(())
    }

    fn reference(&mut self) -> Step {
        const UNKNOWN: &str = "only character references and XML's own five entities are read";
        let resolve = |reference: &BytesRef<'_>| match reference.resolve_char_ref() {
            Ok(None) => resolve_xml_entity(reference)?.chars().next(),
            other => other.ok()?,
        };
        let (character, end) = match self.markup()? {
            (Event::GeneralRef(reference), end) => (resolve(&reference), end),
            (_, end) => (None, end),
        };
        let character = character.ok_or_else(|| self.refuse(UNKNOWN, self.pos))?;
        if NOT_IN_XML.contains(&character) {
            return Err(self.refuse("XML has no such character", self.pos));
        }
        let written = self.slice(self.pos..end);
        if !matches!(written, b"&amp;" | b"&lt;" | b"&gt;") {
            self.basic_only(
                "canonical XER has no references but `&amp;`, `&lt;` and `&gt;`",
                self.pos,
            )?;
        }
        self.push(character.encode_utf8(&mut [0; 4]).as_bytes());
        self.pos = end;
        Ok(())
    }
}
