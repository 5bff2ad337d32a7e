//! Lays JSON out for a person, or for a tool that reads lines. It works on the text, so that numbers keep all their digits.

use std::fmt::Write;

use crate::terminal::is_unsafe;

/// `json`, which is valid, with a member or an element on each line.
pub fn indented(json: &str) -> String {
    let (mut out, mut depth) = (String::new(), 0usize);
    let mut chars = json.chars();
    let mut last = ' ';
    while let Some(c) = chars.find(|c| !c.is_ascii_whitespace()) {
        let (opened, closes) = (matches!(last, '{' | '['), matches!(c, '}' | ']'));
        depth = depth + usize::from(opened) - usize::from(closes);
        if opened != closes || last == ',' {
            // Kept JSON can nest without limit.
            out.push('\n');
            out.extend(std::iter::repeat_n("  ", depth.min(128)));
        }
        out.push(c);
        match c {
            ':' => out.push(' '),
            '"' => copy_string(&mut chars, &mut out),
            _ => {}
        }
        last = c;
    }
    out + "\n"
}

/// `json`, which is valid, on one line.
pub fn dense(mut json: Vec<u8>) -> Vec<u8> {
    if !json.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        let (text, mut out) = (String::from_utf8_lossy(&json), String::new());
        let mut chars = text.chars();
        while let Some(c) = chars.find(|c| !c.is_ascii_whitespace()) {
            out.push(c);
            if c == '"' {
                copy_string(&mut chars, &mut out);
            }
        }
        json = out.into_bytes();
    }
    json.push(b'\n');
    json
}

/// Copies up to the closing quote. JSON itself lets DEL and the C1 controls through unescaped.
fn copy_string(chars: &mut impl Iterator<Item = char>, out: &mut String) {
    while let Some(c) = chars.next() {
        match c {
            '"' => return out.push(c),
            '\\' => out.extend([c].into_iter().chain(chars.next())),
            _ if is_unsafe(c) => _ = write!(out, "\\u{:04x}", u32::from(c)),
            _ => out.push(c),
        }
    }
}
