use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Rights {
    read: bool,
    #[asn1(unknown)]
    rest: u32,
}

fn main() {}
