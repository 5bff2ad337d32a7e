//! Tells the form of an input from its contents.
//!
//! Any text is also binary, and much hex is also base64. So text is taken for what it looks like
//! only if no other reading of it is a good message: a slip in hex must not become another value.

use asn1_schema::Text;

use super::Form;
use super::text::{self, Position};

const FLAG: &str = "`--input binary`, `hex`, `base64` or `pem` settles the form";

/// A first control character after this many others is more likely a stray one in text.
pub const TEXT_AFTER: usize = 64;

/// The form of `file`, or why it cannot be told. `fits` says whether bytes are a good message.
pub fn form(file: &[u8], fits: &dyn Fn(&[u8]) -> bool) -> Result<Form, String> {
    // Most binary messages show in their first bytes, which spares decoding the rest.
    let start = text::characters(&file[..file.len().min(8 * TEXT_AFTER)]);
    if first_control(&start).is_some_and(|at| at < TEXT_AFTER) {
        return Ok(Form::Binary);
    }
    let Text { characters, guess } = Text::decode(file);
    let characters = characters.replace('\u{feff}', "");
    if first_control(&characters).is_some() && fits(file) {
        return Ok(Form::Binary);
    }
    if text::first_pem_block(&characters).is_some() {
        return if fits(file) { Err(ambiguous(Form::Pem, Form::Binary)) } else { Ok(Form::Pem) };
    }
    if guess.is_some() {
        return Ok(Form::Binary);
    }
    if characters.trim().is_empty() {
        return if fits(file) { Ok(Form::Binary) } else { Err("the input is empty".to_owned()) };
    }
    let (hex, base64) = (
        Form::Hex.read(&characters, Position::START),
        Form::Base64.read(&characters, Position::START),
    );
    let is_hex = hex.fault.is_none() && !hex.bytes.is_empty();
    let likely = match &base64.fault {
        _ if is_hex || is_mostly_hex(&characters) => Form::Hex,
        None => Form::Base64,
        Some(_) if fits(file) => return Ok(Form::Binary),
        Some(fault) => return Err(unknown(&characters, fault)),
    };
    if likely == Form::Hex && base64.fault.is_none() && fits(&base64.bytes) {
        Err(ambiguous(likely, Form::Base64))
    } else if fits(file) {
        Err(ambiguous(likely, Form::Binary))
    } else {
        Ok(likely)
    }
}

/// A binary message may hold a PEM file, but has control characters before that.
pub fn first_control(text: &str) -> Option<usize> {
    let front = &text[..text::first_pem_block(text).unwrap_or(text.len())];
    front.find(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace())
}

/// The error for `text` of no known form, which has `fault` as base64.
pub fn unknown(text: &str, fault: &str) -> String {
    match text.trim_start().chars().next() {
        Some('<') => {
            format!("the input looks like XML, which `convert --from xer` reads; or {FLAG}")
        }
        Some('{' | '[' | '"') => {
            format!("the input looks like JSON, which `convert --from jer` reads; or {FLAG}")
        }
        _ => format!("the input is text, but not hex, PEM or base64: {fault}; {FLAG}"),
    }
}

pub fn ambiguous(likely: Form, rival: Form) -> String {
    let (one, other) = (likely.name(), rival.name());
    format!("the input could be {one} or {other}; say `--input {one}` or `--input {other}`")
}

/// Whether `text` is hex but for a few slips. In base64 about a third of the symbols are hex digits.
pub fn is_mostly_hex(text: &str) -> bool {
    let text = text.replace("0x", "").replace("\\x", "");
    let digits = text.chars().filter(char::is_ascii_hexdigit).count();
    let all = text.chars().filter(|c| !text::separates_hex(*c)).count();
    digits >= 2 && 4 * digits >= 3 * all && !text.contains(['+', '/', '='])
}
