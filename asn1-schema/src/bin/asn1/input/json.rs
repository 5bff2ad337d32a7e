//! Finds where each of many JSON values ends, even one that is broken. The decoder judges them.

use std::io::{self, Read};

use super::lines::Lines;
use super::text::{self, Position};
use super::{IS_PEM_NOT_JSON, Input};

/// A message in JSON.
pub struct Json {
    pub text: Vec<u8>,
    pub start: Position,
    /// Whether the text is only the start of it.
    pub is_too_long: bool,
}

impl Json {
    /// The line and column of the byte at `offset`.
    pub fn place(&self, offset: usize) -> Position {
        self.start.after(&String::from_utf8_lossy(&self.text[..offset.min(self.text.len())]))
    }
}

/// Values that follow each other, on one line each or laid out in any way.
pub struct JsonValues<'r> {
    lines: Lines<'r>,
    piece: Vec<u8>,
    /// The next byte of the piece, and its place in the input.
    at: usize,
    position: Position,
    /// Whether the last value was all on one line, so that the next is taken to be.
    is_one_a_line: bool,
    max_len: usize,
}

impl Input {
    pub fn json_values<'r>(&self, source: &'r mut dyn Read, max_len: usize) -> JsonValues<'r> {
        let (lines, position) = (Lines::new(source), Position::START);
        JsonValues { lines, piece: Vec::new(), at: 0, position, is_one_a_line: false, max_len }
    }
}

impl JsonValues<'_> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        while self.at == self.piece.len() {
            self.piece.clear();
            self.at = 0;
            if !self.lines.read(&mut self.piece)? {
                return Ok(None);
            }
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

    pub fn next(&mut self) -> io::Result<Option<Json>> {
        while self.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.advance();
        }
        let Some(first) = self.peek()? else { return Ok(None) };
        if self.piece[self.at..].starts_with(text::BEGIN.as_bytes()) {
            return Err(io::Error::other(IS_PEM_NOT_JSON));
        }
        let mut json = Json { text: Vec::new(), start: self.position, is_too_long: false };
        let mut nesting = Nesting::default();
        while let Some(byte) = self.peek()?
            && !self.ends_before(byte, first, &json, &nesting)
        {
            self.advance();
            json.is_too_long = json.text.len() == self.max_len;
            if !json.is_too_long {
                json.text.push(byte);
            }
            nesting.pass(byte);
            if matches!(first, b'{' | b'[' | b'"') && nesting.depth == 0 && !nesting.in_string {
                break;
            }
        }
        self.is_one_a_line = self.position.line == json.start.line;
        Ok(Some(json))
    }

    /// Whether a value that has no closing bracket or quote, or has lost it, ends before `byte`.
    fn ends_before(&self, byte: u8, first: u8, json: &Json, nesting: &Nesting) -> bool {
        match (first, byte) {
            (_, b'\n') if nesting.in_string => true,
            (b'{' | b'[', b'\n') => {
                let is_first_line = self.position.line == json.start.line;
                self.is_one_a_line && is_first_line && json.text.trim_ascii().len() > 1
            }
            (b'{' | b'[', _) => {
                let may_be_inside = matches!(nesting.last, 0 | b'[' | b',' | b':');
                byte == first && self.position.column == 1 && !may_be_inside
            }
            (b'"', _) => false,
            (b'-' | b'0'..=b'9', _) => byte.is_ascii_whitespace(),
            // A line of other words is one error.
            _ => {
                byte == b'\n'
                    || (byte.is_ascii_whitespace()
                        && matches!(&json.text[..], b"true" | b"false" | b"null"))
            }
        }
    }
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    /// The last byte that is not white space.
    last: u8,
}

impl Nesting {
    fn pass(&mut self, byte: u8) {
        match (self.in_string, byte) {
            (true, _) if std::mem::take(&mut self.is_escaped) => {}
            (true, b'\\') => self.is_escaped = true,
            (_, b'"') => self.in_string = !self.in_string,
            (false, b'{' | b'[') => self.depth += 1,
            (false, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            self.last = byte;
        }
    }
}
