//! Finds the certificates in a file: DER one after another, or PEM blocks (RFC 7468) among text.

use asn1_core::{Any, Asn1Decode, Ber};
use asn1_pkix::{pem, x509::Certificate};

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

/// Blocks that hold something else, such as a key, are passed over.
fn blocks(text: &str) -> Vec<Entry> {
    let entry = |line: usize, der| Entry { place: format!("line {line}"), der };
    let entries = pem::blocks(text).filter_map(|block| match block {
        Ok(block) if !block.holds::<Certificate>() => None,
        Ok(block) => Some(entry(block.line(), Ok(block.der().to_vec()))),
        Err(error) => Some(entry(error.line(), Err(error.reason().to_owned()))),
    });
    entries.collect()
}
