//! Finds where each of many JSON values ends, even one that is broken.

use std::io;

use super::{Document, Documents};

impl Documents<'_> {
    /// Reads a value that starts with `first`.
    pub(super) fn json(&mut self, json: &mut Document, first: u8) -> io::Result<()> {
        let mut nesting = Nesting::default();
        while let Some(byte) = self.peek()?
            && !self.ends_before(byte, first, json, &nesting)
        {
            self.take(json);
            nesting.pass(byte);
            if matches!(first, b'{' | b'[' | b'"') && nesting.depth == 0 && !nesting.in_string {
                break;
            }
        }
        Ok(())
    }

    /// Whether a value that has no closing bracket or quote, or has lost it, ends before `byte`.
    fn ends_before(&self, byte: u8, first: u8, json: &Document, nesting: &Nesting) -> bool {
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
