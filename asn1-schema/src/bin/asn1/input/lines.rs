//! Text that is too long to hold: its lines, and the bytes that they spell.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use asn1_schema::Text;

use super::text::{self, Position};
use super::{Form, Message};

/// A longer line is read in pieces.
const PIECE: usize = 64 * 1024;
const MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Lines<'r> {
    source: BufReader<Box<dyn Read + 'r>>,
    /// The line of what is next.
    line: usize,
    in_line: bool,
}

impl<'r> Lines<'r> {
    pub fn new(source: impl Read + 'r) -> Self {
        let source: Box<dyn Read> = Box::new(Text::stream(source));
        Self { source: BufReader::with_capacity(PIECE, source), line: 1, in_line: false }
    }

    /// Appends a line with `\n` at its end, or a piece of a long one. `false` if none is left.
    pub fn read(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let (start, starts_line) = (text.len(), !self.in_line);
        let has_more = self.source.by_ref().take(PIECE as u64).read_until(b'\n', text)? > 0;
        self.in_line = !text[start..].ends_with(b"\n");
        self.line += usize::from(!self.in_line);
        // Files that were joined have a byte-order mark in the middle too.
        if starts_line && text[start..].starts_with(MARK) {
            text.drain(start..start + MARK.len());
        }
        Ok(has_more)
    }

    /// The next line and its number. Of one above `max_len` only the start is kept.
    fn whole(&mut self, max_len: usize) -> io::Result<Option<(usize, String)>> {
        let (number, mut text) = (self.line, Vec::new());
        while self.read(&mut text)? && self.in_line {
            text.truncate(max_len.saturating_add(1));
        }
        Ok((!text.is_empty()).then(|| (number, text::characters(&text))))
    }

    /// The message on the next line that is not blank.
    pub fn message(&mut self, form: Form, max_len: usize) -> io::Result<Option<Message>> {
        while let Some((line, text)) = self.whole(max_len)? {
            if text.len() > max_len {
                return Ok(Some(too_long(line)));
            } else if !text.trim().is_empty() {
                return Ok(Some(form.read(&text, Position { line, column: 1 })));
            }
        }
        Ok(None)
    }

    /// The PEM blocks up to the next line that ends one.
    pub fn blocks(&mut self, max_len: usize) -> io::Result<Vec<Message>> {
        let (mut start, mut blocks) = (Position::START, String::new());
        while let Some((line, text)) = self.whole(max_len)? {
            if blocks.is_empty() && text::first_pem_block(&text).is_none() {
                continue;
            } else if blocks.is_empty() {
                start.line = line;
            }
            blocks += &text;
            if blocks.len() > max_len {
                return Ok(vec![too_long(start.line)]);
            } else if text.rfind(text::END) > text.rfind(text::BEGIN) {
                break;
            }
        }
        Ok(if blocks.is_empty() { Vec::new() } else { text::pem(&blocks, start) })
    }
}

fn too_long(line: usize) -> Message {
    let fault = Some("its text is too long; `--max-memory` raises the limit".to_owned());
    Message { fault, line, ..Message::whole(Vec::new()) }
}

/// The bytes that all the lines of hex or base64 spell together. A fault in the text ends them.
pub struct Joined<'r> {
    lines: Lines<'r>,
    form: Form,
    /// What has been read and not decoded, and where that starts.
    text: Vec<u8>,
    start: Position,
    bytes: Cursor<Vec<u8>>,
    fault: Option<String>,
}

impl<'r> Joined<'r> {
    pub fn new(lines: Lines<'r>, form: Form) -> Self {
        let (text, bytes, fault) = Default::default();
        Self { lines, form, text, start: Position::START, bytes, fault }
    }

    /// Decodes some more, and tells whether any text is left.
    fn decode(&mut self) -> io::Result<bool> {
        // Lines may be wrapped inside an octet, but one of a few in a row ends with one.
        let mut spare_lines = 16;
        loop {
            let has_more = self.lines.read(&mut self.text)?;
            let len = if has_more { self.complete_len() } else { self.text.len() };
            let text = text::characters(&self.text[..len]);
            let Message { bytes, fault, .. } = self.form.read(&text, self.start);
            let symbols = || text.chars().filter(|c| !c.is_whitespace()).count();
            let is_whole = fault.is_none() && (self.form == Form::Hex || symbols() % 4 == 0);
            if is_whole || !has_more || spare_lines == 0 {
                self.start = self.start.after(&text);
                self.text.drain(..len);
                (self.bytes, self.fault) = (Cursor::new(bytes), fault);
                return Ok(has_more);
            }
            spare_lines -= 1;
        }
    }

    /// How much of the text cannot be changed by the rest of its line.
    fn complete_len(&self) -> usize {
        let separates = |c: char| {
            c.is_ascii_whitespace()
                || (self.form == Form::Hex && c.is_ascii() && text::separates_hex(c))
        };
        let after_separator =
            self.text.iter().rposition(|byte| separates(char::from(*byte))).map(|at| at + 1);
        let before_escape = self.text.iter().rposition(|byte| *byte == b'\\').filter(|at| *at > 0);
        after_separator.max(before_escape).unwrap_or(self.text.len() / 4 * 4)
    }
}

impl Read for Joined<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_more = true;
        loop {
            match (self.bytes.read(buffer)?, &self.fault) {
                (0, Some(fault)) => return Err(io::Error::other(fault.clone())),
                (0, None) if has_more => has_more = self.decode()?,
                (len, _) => return Ok(len),
            }
        }
    }
}
