//! Messages in text that follow each other, on one line each or laid out in any way.

use std::io::{self, Read};

use super::lines::Lines;
use super::text::{self, Position};
use crate::rules::Syntax;

/// A message in text.
pub struct Document {
    pub text: Vec<u8>,
    pub start: Position,
    /// Whether the text is only the start of it.
    pub is_too_long: bool,
}

impl Document {
    /// The line and column of the byte at `offset`.
    pub fn place(&self, offset: usize) -> Position {
        self.start.after(&String::from_utf8_lossy(&self.text[..offset.min(self.text.len())]))
    }
}

pub struct Documents<'r> {
    lines: Lines<'r>,
    piece: Vec<u8>,
    /// The next byte of the piece, and its place in the input.
    at: usize,
    pub(super) position: Position,
    /// Whether the last message was all on one line, so that the next is taken to be.
    pub(super) is_one_a_line: bool,
    max_len: usize,
}

impl<'r> Documents<'r> {
    pub fn new(source: &'r mut dyn Read, max_len: usize) -> Self {
        let (lines, position) = (Lines::new(source), Position::START);
        Self { lines, piece: Vec::new(), at: 0, position, is_one_a_line: false, max_len }
    }

    pub(super) fn peek(&mut self) -> io::Result<Option<u8>> {
        while self.at == self.piece.len() {
            self.piece.clear();
            self.at = 0;
            if !self.lines.read(&mut self.piece)? {
                return Ok(None);
            }
        }
        // The name in a tag may go on in the next piece of a long line.
        if self.piece[self.at] == b'<'
            && self.ahead().len() < 512
            && !self.piece.ends_with(b"\n")
            && !self.ahead().contains(&b'>')
        {
            self.piece.drain(..std::mem::take(&mut self.at));
            self.lines.read(&mut self.piece)?;
        }
        Ok(Some(self.piece[self.at]))
    }

    fn advance(&mut self) {
        match self.piece[self.at] {
            b'\n' => self.position = Position { line: self.position.line + 1, column: 1 },
            // The later bytes of a character in UTF-8.
            0x80..0xc0 => {}
            _ => self.position.column += 1,
        }
        self.at += 1;
    }

    /// What is left of the line at hand, or of its piece.
    pub(super) fn ahead(&self) -> &[u8] {
        &self.piece[self.at..]
    }

    /// Moves the next byte to `document`.
    pub(super) fn take(&mut self, document: &mut Document) {
        document.is_too_long = document.text.len() == self.max_len;
        if !document.is_too_long {
            document.text.push(self.piece[self.at]);
        }
        self.advance();
    }

    /// The next message, even one that is broken. The decoder judges it.
    pub fn next(&mut self, syntax: Syntax) -> io::Result<Option<Document>> {
        while self.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.advance();
        }
        let Some(first) = self.peek()? else { return Ok(None) };
        if self.ahead().starts_with(text::BEGIN.as_bytes()) {
            return Err(io::Error::other(super::is_pem_not(syntax)));
        }
        let mut document = Document { text: Vec::new(), start: self.position, is_too_long: false };
        match syntax {
            Syntax::Json => self.json(&mut document, first)?,
            Syntax::Xml if !self.xml(&mut document)? => return Ok(None),
            Syntax::Xml => {}
            Syntax::Notation => self.notation(&mut document)?,
        }
        self.is_one_a_line = self.position.line == document.start.line;
        Ok(Some(document))
    }
}
