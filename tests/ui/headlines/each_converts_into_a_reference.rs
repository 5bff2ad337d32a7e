use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Keys<'a> {
    #[asn1(each(via = u32))]
    all: &'a [char],
}

fn main() {}
