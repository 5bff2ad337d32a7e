//! Finds the certificates in a file: DER one after another, or PEM blocks (RFC 7468) among text.

use asn1_core::{Any, Asn1Decode, Ber};
use base64::Engine;

const BEGIN: &str = "-----BEGIN CERTIFICATE-----";
const END: &str = "-----END CERTIFICATE-----";

/// One certificate, or why its bytes could not be had.
pub struct Entry {
    /// Where it starts in the file.
    pub place: String,
    pub der: Result<Vec<u8>, String>,
}

pub fn entries(file: &[u8]) -> Vec<Entry> {
    match file {
        // A SEQUENCE with a long length, which no UTF-8 text starts like.
        [0x30, 0x80..=0x84, ..] => binary(file),
        [0xff, 0xfe, rest @ ..] => pem(&utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => pem(&utf16(rest, u16::from_be_bytes)),
        _ => pem(&String::from_utf8_lossy(file)),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn binary(file: &[u8]) -> Vec<Entry> {
    let (mut entries, mut rest) = (Vec::new(), file);
    while !rest.is_empty() {
        let place = format!("byte {}", file.len() - rest.len());
        // Only the outer length is needed to find the next one, whatever is wrong inside.
        let (der, after) = rest.split_at_checked(outer_len(rest)).unwrap_or((rest, &[]));
        entries.push(Entry { place, der: Ok(der.to_vec()) });
        rest = after;
    }
    entries
}

/// The length of the SEQUENCE at the front, or of all of `bytes` if that cannot be told.
fn outer_len(bytes: &[u8]) -> usize {
    match *bytes {
        [0x30, 0x81, len, ..] => 3 + usize::from(len),
        [0x30, 0x82, high, low, ..] => 4 + usize::from(u16::from_be_bytes([high, low])),
        _ => Any::<&[u8]>::decode_prefix::<Ber>(bytes)
            .map_or(bytes.len(), |(element, _)| element.as_bytes().len()),
    }
}

fn pem(text: &str) -> Vec<Entry> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut entries, mut line) = (Vec::new(), 1);
    for (index, piece) in text.split(BEGIN).enumerate() {
        let mut parts = piece.split(END);
        let body = parts.next().unwrap_or_default();
        let (mut ends, mut at) = (0, line + body.matches('\n').count());
        let mut strays = Vec::new();
        for after in parts {
            if index == 0 || ends > 0 {
                let der = Err("this END line has no BEGIN line".to_owned());
                strays.push(Entry { place: format!("line {at}"), der });
            }
            ends += 1;
            at += after.matches('\n').count();
        }
        if index > 0 {
            let der = if ends > 0 { base64(body) } else { Err("the END line is missing".into()) };
            entries.push(Entry { place: format!("line {line}"), der });
        }
        entries.append(&mut strays);
        line = at;
    }
    entries
}

fn base64(body: &str) -> Result<Vec<u8>, String> {
    let digits: String = body.split_whitespace().collect();
    let der = base64::engine::general_purpose::STANDARD.decode(digits);
    der.map_err(|error| format!("the block is not base64: {error}"))
}
