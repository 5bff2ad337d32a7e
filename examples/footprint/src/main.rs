//! Copies its input to its output. With the feature `der` it decodes and encodes that on the way,
//! and what the program grows by is the cost of its first derived type.

use std::io::{self, Read, Write};

#[cfg(feature = "der")]
fn relay(bytes: Vec<u8>) -> Option<Vec<u8>> {
    use std::hint::black_box;

    use asn1_core::{Asn1Decode, Asn1Encode, Der};

    #[derive(Asn1Encode, Asn1Decode)]
    struct Ten(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32);

    // The optimiser does not see the value, and must keep each error whole.
    let ten = black_box(Ten::decode::<Der>(&bytes)).ok()?;
    black_box(ten.encode::<Der>()).ok()
}

#[cfg(not(feature = "der"))]
fn relay(bytes: Vec<u8>) -> Option<Vec<u8>> {
    std::hint::black_box(Some(bytes))
}

fn main() -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    io::stdout().write_all(&relay(bytes).ok_or(io::ErrorKind::InvalidData)?)
}
