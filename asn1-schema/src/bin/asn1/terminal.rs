//! Keeps the contents of a message from acting on a terminal.

use std::fmt::Write;

/// Whether `c` could move the cursor, break the line, hide or turn the direction of writing.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// `text` in quotes, with Rust's escapes for what is unsafe or is not UTF-8.
pub fn quoted(text: &[u8]) -> String {
    let mut out = String::from('"');
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\\' => out.extend(['\\', c]),
                _ if !is_unsafe(c) => out.push(c),
                _ if c.is_ascii() => _ = write!(out, "{}", (c as u8).escape_ascii()),
                _ => out.extend(c.escape_unicode()),
            }
        }
        _ = write!(out, "{}", chunk.invalid().escape_ascii());
    }
    out + "\""
}

/// Appends [`quoted`] text.
pub fn push_quoted(out: &mut Vec<u8>, text: &[u8]) {
    if text.iter().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
        [&b"\""[..], text, b"\""].into_iter().for_each(|part| out.extend_from_slice(part));
    } else {
        out.extend_from_slice(quoted(text).as_bytes());
    }
}
