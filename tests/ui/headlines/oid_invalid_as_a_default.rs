use asn1_core::{Asn1Decode, Asn1Encode, Oid, oid};

#[derive(Asn1Encode, Asn1Decode)]
struct Digest {
    #[asn1(default = oid!("1.40"))]
    algorithm: Oid,
}

fn main() {}
