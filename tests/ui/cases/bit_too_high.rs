use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Rights {
    #[asn1(bit = 65536)]
    read: bool,
}

fn main() {}
