use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(implicit = octets(0x5F))]
struct Unfinished(u8);

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(implicit = octets(0x5F8001))]
struct Padded(u8);

fn main() {}
