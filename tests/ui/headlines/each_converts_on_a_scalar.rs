use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Keys {
    #[asn1(each(via = u32))]
    first: char,
}

fn main() {}
