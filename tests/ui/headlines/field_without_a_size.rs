use asn1_core::Asn1Codec;

#[derive(Asn1Codec)]
struct Packet {
    id: u8,
    payload: [u8],
}

fn main() {}
