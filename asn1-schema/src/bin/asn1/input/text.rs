//! Bytes written as text: hex, base64 (RFC 4648) and PEM (RFC 7468).

use std::fmt;
use std::ops::Range;

use base64::engine::general_purpose::{STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT};
use base64::{DecodeError, Engine};

use super::Message;

pub const BEGIN: &str = "-----BEGIN ";
pub const END: &str = "-----END ";
pub const NO_BLOCK: &str = "the input has no line like `-----BEGIN CERTIFICATE-----`";
const DASHES: &str = "-----";
const HEX_PREFIXES: [&str; 3] = ["0x", "0X", "\\x"];

/// The text of any file. Files that were joined have a byte-order mark in the middle too.
pub fn characters(file: &[u8]) -> String {
    asn1_schema::Text::decode(file).characters.replace('\u{feff}', "")
}

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place after `text`, which starts here.
    pub fn after(self, text: &str) -> Self {
        let (start, last_line) =
            text.rsplit_once('\n').map_or((self.column, text), |(_, last)| (1, last));
        Self {
            line: self.line + text.matches('\n').count(),
            column: start + last_line.chars().count(),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Finds lines from front to back, so that many places in one text take one pass.
struct Lines<'t> {
    text: &'t str,
    at: usize,
    position: Position,
}

impl<'t> Lines<'t> {
    fn new(text: &'t str, start: Position) -> Self {
        Self { text, at: 0, position: start }
    }

    fn place(&mut self, at: usize) -> Position {
        self.position = self.position.after(&self.text[self.at..at]);
        self.at = at;
        self.position
    }

    fn message(&mut self, (bytes, fault): Reading) -> Message {
        let line = self.position.line;
        let fault = fault.map(|(at, cause)| format!("{cause} at {}", self.place(at)));
        Message { fault, line, ..Message::whole(bytes) }
    }
}

/// The bytes up to the first fault, and the offset and cause of that.
type Reading = (Vec<u8>, Option<(usize, String)>);

fn stray(text: &str, at: usize, form: &str) -> Option<(usize, String)> {
    let found = text[at..].chars().next().unwrap_or_default();
    Some((at, format!("unexpected {found:?} in {form}")))
}

pub fn separates_hex(c: char) -> bool {
    c.is_whitespace() || matches!(c, ':' | ',' | '-')
}

/// Pairs of digits in either case, with separators, `0x` or `\x` before any pair.
pub fn hex(text: &str, start: Position) -> Message {
    Lines::new(text, start).message(read_hex(text))
}

fn read_hex(text: &str) -> Reading {
    // Prefixes become spaces, which keeps every offset.
    let spaced =
        HEX_PREFIXES.iter().fold(text.to_owned(), |text, prefix| text.replace(prefix, "  "));
    let (mut digits, mut fault) = (String::new(), None);
    let mut rest = spaced.trim_start_matches(separates_hex);
    while !rest.is_empty() && fault.is_none() {
        let start = text.len() - rest.len();
        let (run, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(rest.len()));
        // As in C, `0x5` is an octet.
        if run.len() == 1 && HEX_PREFIXES.iter().any(|prefix| text[..start].ends_with(prefix)) {
            digits.push('0');
        }
        digits += run;
        rest = after.trim_start_matches(separates_hex);
        // A long run may be wrapped at any width, but a digit on its own is no half of a pair.
        let is_wrapped =
            run.len() > 1 && !rest.is_empty() && after.trim_start_matches('\n').len() == rest.len();
        if !after.is_empty() && after.len() == rest.len() {
            fault = stray(text, start + run.len(), "hex");
        } else if digits.len() % 2 == 1 && !is_wrapped {
            let cause = "a hex digit lacks the other of its pair".to_owned();
            fault = Some((start + run.len() - 1, cause));
        }
    }
    let pairs = &digits[..digits.len() / 2 * 2];
    (base16ct::mixed::decode_vec(pairs).expect("only pairs of digits are left"), fault)
}

/// Either alphabet, with or without padding, and with white space anywhere.
pub fn base64(text: &str, start: Position) -> Message {
    Lines::new(text, start).message(read_base64(text, 0..text.len()))
}

fn read_base64(text: &str, body: Range<usize>) -> Reading {
    let symbols = || text[body.clone()].char_indices().filter(|(_, c)| !c.is_whitespace());
    let octets: Vec<u8> = symbols().map(|(_, c)| u8::try_from(c).unwrap_or(u8::MAX)).collect();
    let url_safe = !octets.iter().any(|octet| b"+/".contains(octet));
    let engine = if url_safe { URL_SAFE_PAD_INDIFFERENT } else { STANDARD_PAD_INDIFFERENT };
    let (mut len, mut fault) = (octets.len(), None);
    // The decoder may report a fault at the end before an earlier one, so it is asked again.
    loop {
        let (index, is_stray) = match engine.decode(&octets[..len]) {
            Ok(bytes) => return (bytes, fault),
            Err(DecodeError::InvalidByte(index, _)) => (index, true),
            Err(_) => (len - 1, false),
        };
        let at = body.start + symbols().nth(index).map_or(0, |(at, _)| at);
        fault = match is_stray {
            true => stray(text, at, "base64"),
            false => fault.or(Some((at, "the base64 stops in the middle of an octet".to_owned()))),
        };
        len = index / 4 * 4;
    }
}

/// The label of the marker at the front of `text`, such as `-----BEGIN CERTIFICATE-----`.
fn label<'t>(text: &'t str, marker: &str) -> Option<&'t str> {
    let rest = text.strip_prefix(marker)?;
    Some(&rest[..rest.find(DASHES)?]).filter(|label| !label.contains(char::is_control))
}

/// Where each block starts, with its label.
fn beginnings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices(BEGIN).filter_map(|(at, _)| Some((at, label(&text[at..], BEGIN)?)))
}

pub fn first_pem_block(text: &str) -> Option<usize> {
    beginnings(text).next().map(|(at, _)| at)
}

/// Every block, whatever text is around them. Each is parsed apart, so that a bad one hides no other.
pub fn pem(text: &str, start: Position) -> Vec<Message> {
    let (mut lines, mut messages) = (Lines::new(text, start), Vec::new());
    let mut beginnings = beginnings(text).peekable();
    while let Some((at, name)) = beginnings.next() {
        let before_next = &text[..beginnings.peek().map_or(text.len(), |(next, _)| *next)];
        let line = lines.place(at).line;
        let block = Some(format!("{} at line {line}", name.escape_debug()));
        messages.push(Message { block, line, ..lines.message(read_block(before_next, at, name)) });
    }
    if messages.is_empty() {
        messages.push(Message { fault: Some(NO_BLOCK.to_owned()), ..Message::whole(Vec::new()) });
    }
    messages
}

/// The block that starts at `at`.
fn read_block(text: &str, at: usize, name: &str) -> Reading {
    // Mail and editors add blank lines, but the only one that PEM has ends its headers.
    let (mut block, mut follows_header) = (String::new(), false);
    for line in text[at..].lines().map(str::trim) {
        if !line.is_empty() || follows_header {
            block.extend([line, "\n"]);
        }
        follows_header = line.contains(':');
    }
    match pem::parse(block) {
        // RFC 1421 4.6.1.1.
        Ok(block)
            if block.headers().get("Proc-Type").is_some_and(|kind| kind.contains("ENCRYPTED")) =>
        {
            (Vec::new(), Some((at, "the block is marked as encrypted".to_owned())))
        }
        Ok(block) => (block.into_contents(), None),
        // The parser gives neither the place of a fault nor the bytes before it.
        Err(error) => {
            let start = text.len().min(at + BEGIN.len() + name.len() + DASHES.len());
            let end = text[start..].find(END).map_or(text.len(), |len| start + len);
            let (bytes, fault) = read_base64(text, start..end);
            let cause = match label(&text[end..], END) == Some(name) {
                true => error.to_string().escape_debug().to_string(),
                false => format!("expected `{END}{}{DASHES}`", name.escape_debug()),
            };
            (bytes, fault.or(Some((end, cause))))
        }
    }
}
