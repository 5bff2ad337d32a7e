//! Finds the certificates in a file: DER one after another, or PEM blocks (RFC 7468) among text.

use asn1_core::{Any, Asn1Decode, Ber};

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
        // A byte-order mark overrides the encoding.
        _ => blocks(&encoding_rs::UTF_8.decode(file).0),
    }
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

/// Each block is parsed apart, so that a bad one hides no other.
fn blocks(text: &str) -> Vec<Entry> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut entries, mut line) = (Vec::new(), 1);
    for (index, piece) in text.split(BEGIN).enumerate() {
        let place = |at: usize| format!("line {}", line + piece[..at].matches('\n').count());
        let mut ends = piece.match_indices(END);
        if index > 0 {
            let der = match ends.next() {
                Some(_) => pem::parse(format!("{BEGIN}{piece}"))
                    .map(pem::Pem::into_contents)
                    .map_err(|error| format!("the block is not base64: {error}")),
                None => Err("the END line is missing".to_owned()),
            };
            entries.push(Entry { place: place(0), der });
        }
        let stray = "this END line has no BEGIN line";
        entries.extend(ends.map(|(at, _)| Entry { place: place(at), der: Err(stray.to_owned()) }));
        line += piece.matches('\n').count();
    }
    entries
}
