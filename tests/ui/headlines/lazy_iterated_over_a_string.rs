use asn1_core::{Asn1Decode, Der, Lazy};

fn main() {
    let octets = Lazy::<Vec<u8>>::decode::<Der>(b"\x04\x00").unwrap();
    let _ = octets.iter_from::<Der>();
}
