use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Word {
    #[asn1(each(each(via = u32)))]
    letters: Vec<char>,
}

fn main() {}
