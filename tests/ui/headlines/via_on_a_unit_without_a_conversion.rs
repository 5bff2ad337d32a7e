use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Ping {
    #[asn1(via = u8)]
    nothing: (),
}

fn main() {}
