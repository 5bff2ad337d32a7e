//! Finds a line at whose end a value in ASN.1 notation ends, even one that is broken.

use std::io;

use super::{Document, Documents};

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Code,
    /// Up to this quote.
    String(u8),
    LineComment,
    /// So many deep.
    BlockComment(usize),
}

#[derive(Default)]
struct ValueSplitter {
    within: Within,
    depth: usize,
    /// The byte before, if it can be the first half of `--`, `/*` or `*/`.
    half: u8,
    /// The last token, or the start of a long one.
    last: Vec<u8>,
    /// What `last` was before `half`.
    earlier: Vec<u8>,
    is_in_word: bool,
}

impl ValueSplitter {
    fn pass(&mut self, byte: u8) {
        let pair = [std::mem::replace(&mut self.half, byte), byte];
        let before = self.within;
        self.within = match (before, &pair) {
            (Within::String(quote), _) if byte == quote => Within::Code,
            (Within::LineComment, b"--" | [_, b'\n']) | (Within::BlockComment(1), b"*/") => {
                Within::Code
            }
            (Within::BlockComment(depth), b"*/") => Within::BlockComment(depth - 1),
            (Within::BlockComment(depth), b"/*") => Within::BlockComment(depth + 1),
            (Within::Code, b"--" | b"/*") => {
                std::mem::swap(&mut self.last, &mut self.earlier);
                self.is_in_word = false;
                if byte == b'-' { Within::LineComment } else { Within::BlockComment(1) }
            }
            (Within::Code, _) => self.code(byte),
            _ => before,
        };
        if self.within != before {
            self.half = 0;
        }
    }

    fn code(&mut self, byte: u8) -> Within {
        if matches!(byte, b'-' | b'/') {
            self.earlier.clone_from(&self.last);
        }
        let is_in_word = byte.is_ascii_alphanumeric() || byte == b'-';
        let goes_on = std::mem::replace(&mut self.is_in_word, is_in_word) && is_in_word;
        if !byte.is_ascii_whitespace() {
            self.last.truncate(if goes_on { 20 } else { 0 });
            self.last.push(byte);
        }
        match byte {
            b'"' | b'\'' => return Within::String(byte),
            b'{' => self.depth += 1,
            b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Within::Code
    }

    /// Whether the last token can be the last of a value.
    fn may_end(&self) -> bool {
        match &self.last[..] {
            b"B" | b"H" | b"TRUE" | b"FALSE" | b"NULL" | b"NOT-A-NUMBER" | b"PLUS-INFINITY"
            | b"MINUS-INFINITY" => true,
            [] | [b'A'..=b'Z' | b':' | b'=' | b',' | b'{', ..] => false,
            _ => true,
        }
    }
}

impl Documents<'_> {
    /// Reads whole lines that hold one value, or several. Comments before it are a part of it.
    pub(super) fn notation(&mut self, text: &mut Document) -> io::Result<()> {
        let mut scan = ValueSplitter::default();
        while let Some(byte) = self.peek()? {
            // A value that has lost a brace ends where the next one seems to start.
            if self.position.column == 1 && scan.depth > 0 && scan.within == Within::Code {
                let line =
                    self.ahead().split(|it| matches!(it, b'"' | b'{')).next().unwrap_or_default();
                let is_assignment =
                    byte.is_ascii_lowercase() && line.windows(3).any(|it| it == b"::=");
                let follows_name = scan.last.first().is_some_and(u8::is_ascii_lowercase);
                if is_assignment || (byte == b'{' && scan.may_end() && !follows_name) {
                    break;
                }
            }
            let is_first_line = self.position.line == text.start.line;
            self.take(text);
            scan.pass(byte);
            let is_over = match scan.within {
                Within::Code => scan.depth == 0 && scan.may_end(),
                // It has lost a quote, if the next line starts a value.
                Within::String(_) if is_first_line && byte == b'\n' => self.peek()? == Some(b'{'),
                _ => false,
            };
            if byte == b'\n' && is_over {
                break;
            }
        }
        Ok(())
    }
}
