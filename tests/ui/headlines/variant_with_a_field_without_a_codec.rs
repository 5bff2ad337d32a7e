use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
enum Event {
    Tick(u8),
    Key { letter: char },
}

fn main() {}
