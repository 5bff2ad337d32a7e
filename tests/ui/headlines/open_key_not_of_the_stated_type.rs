use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Value {
    #[asn1(key = "on")]
    Enabled(bool),
}

fn main() {}
