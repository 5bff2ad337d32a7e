use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Packet {
    id: u8,
    payload: [u8],
}

fn main() {}
