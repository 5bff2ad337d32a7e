//! Bytes written as text: hex, base64 (RFC 4648) and PEM (RFC 7468).

use std::borrow::Cow;
use std::ops::Range;

use base64::engine::general_purpose::{STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT};
use base64::{DecodeError, Engine};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Message;

const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark.
pub fn unicode(file: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or(match file {
        [0, 9..=255, 0, 9..=255, 0, 9..=255, 0, 9..=255, ..] => (UTF_16BE, 0),
        [9..=255, 0, 9..=255, 0, 9..=255, 0, 9..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    encoding.decode_without_bom_handling_and_without_replacement(&file[mark..])
}

/// The text of any file. Files that were joined have a byte-order mark in the middle too.
pub fn characters(file: &[u8]) -> String {
    let text = unicode(file).unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(file).0);
    text.replace('\u{feff}', "")
}

fn line_ends(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// The line and column of what follows `before`.
pub fn place(before: &str) -> String {
    Lines::new(before).place(before.len())
}

/// Finds lines from front to back, so that many places in one text take one pass.
struct Lines<'t> {
    text: &'t str,
    at: usize,
    line: usize,
    column: usize,
}

impl<'t> Lines<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, at: 0, line: 1, column: 1 }
    }

    fn line(&mut self, at: usize) -> usize {
        let passed = &self.text[self.at..at];
        let last_line = passed.rsplit(['\r', '\n']).next().unwrap_or(passed);
        let start = if last_line.len() < passed.len() { 1 } else { self.column };
        (self.at, self.column) = (at, start + last_line.chars().count());
        self.line += line_ends(passed);
        self.line
    }

    fn place(&mut self, at: usize) -> String {
        format!("line {}, column {}", self.line(at), self.column)
    }

    fn message(&mut self, (bytes, fault): Reading) -> Message {
        let fault = fault.map(|(at, cause)| format!("{cause} at {}", self.place(at)));
        Message { fault, ..Message::whole(bytes) }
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
pub fn hex(text: &str) -> Message {
    Lines::new(text).message(read_hex(text))
}

fn read_hex(text: &str) -> Reading {
    let digit = |text: &str| text.chars().next()?.to_digit(16).map(|value| value as u8);
    let (mut bytes, mut rest) = (Vec::new(), text);
    loop {
        let pair = rest.trim_start_matches(separates_hex);
        if pair.is_empty() {
            return (bytes, None);
        }
        let starts_group = pair.len() < rest.len() || bytes.is_empty();
        let prefixed = ["0x", "0X", "\\x"].iter().find_map(|prefix| pair.strip_prefix(prefix));
        let first = prefixed.filter(|digits| digit(digits).is_some()).unwrap_or(pair);
        let Some(high) = digit(first) else {
            return (bytes, stray(text, text.len() - first.len(), "hex"));
        };
        // A long run may be wrapped at any width, but a digit on its own is no half of a pair.
        let second =
            if starts_group { &first[1..] } else { first[1..].trim_start_matches(['\r', '\n']) };
        if let Some(low) = digit(second) {
            bytes.push(high << 4 | low);
            rest = &second[1..];
        } else if !second.is_empty() && !second.starts_with(separates_hex) {
            return (bytes, stray(text, text.len() - second.len(), "hex"));
        } else if first.len() < pair.len() {
            // As in C, `0x5` is an octet.
            bytes.push(high);
            rest = second;
        } else {
            let cause = "a hex digit lacks the other of its pair".to_owned();
            return (bytes, Some((text.len() - first.len(), cause)));
        }
    }
}

/// Either alphabet, with or without padding, and with white space anywhere.
pub fn base64(text: &str) -> Message {
    Lines::new(text).message(read_base64(text, 0..text.len()))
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

/// Every block, whatever text is around them.
pub fn pem(text: &str) -> Vec<Message> {
    let (mut lines, mut messages) = (Lines::new(text), Vec::new());
    let mut beginnings = beginnings(text).peekable();
    while let Some((at, name)) = beginnings.next() {
        let start = at + BEGIN.len() + name.len() + DASHES.len();
        while beginnings.next_if(|(next, _)| *next < start).is_some() {}
        let before_next = &text[..beginnings.peek().map_or(text.len(), |(next, _)| *next)];
        let block = Some(format!("{} at line {}", name.escape_debug(), lines.line(at)));
        messages.push(Message { block, ..lines.message(read_block(before_next, start, name)) });
    }
    if messages.is_empty() {
        let fault = Some("the input has no line like `-----BEGIN CERTIFICATE-----`".to_owned());
        messages.push(Message { fault, ..Message::whole(Vec::new()) });
    }
    messages
}

fn read_block(text: &str, start: usize, name: &str) -> Reading {
    let end = text[start..].find(END).map_or(text.len(), |len| start + len);
    // RFC 1421 4.6: lines such as `Proc-Type: 4,ENCRYPTED` may come before the base64.
    let is_header = |line: &&str| line.trim().is_empty() || line.contains(": ");
    let lines = text[start..end].split_inclusive(['\r', '\n']);
    let body = start + lines.take_while(is_header).map(str::len).sum::<usize>();
    if let Some(at) = text[start..body].find("ENCRYPTED") {
        return (Vec::new(), Some((start + at, "the block is marked as encrypted".to_owned())));
    }
    let (bytes, fault) = read_base64(text, body..end);
    let unended = || (end, format!("expected `{END}{}{DASHES}`", name.escape_debug()));
    (bytes, fault.or_else(|| (label(&text[end..], END) != Some(name)).then(unended)))
}
