use asn1_core::{Any, Asn1Decode, oid};

#[derive(Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = oid!("1.2.3"))]
    Flag(bool),
    #[asn1(unknown)]
    Unknown(Any),
}

#[derive(Asn1Decode)]
struct Extension {
    id: u8,
    #[asn1(defined_by = id)]
    value: Value,
}

fn main() {}
