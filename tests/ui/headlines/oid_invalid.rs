const ID: asn1_core::Oid<&[u8]> = asn1_core::oid!("1.40.3");

fn main() {}
