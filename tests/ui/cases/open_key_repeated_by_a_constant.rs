use asn1_core::{Asn1Decode, Asn1Encode, Oid, oid};

const FLAG: Oid<&[u8]> = oid!("1.2.3");

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = FLAG)]
    Flag(bool),
    #[asn1(key = oid!("1.2.3"))]
    Level(u8),
}

fn main() {}
