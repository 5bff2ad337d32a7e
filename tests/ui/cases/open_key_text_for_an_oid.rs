use asn1_core::{Any, Asn1Decode, Asn1Encode, Oid};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = "1.2.3")]
    Flag(bool),
    #[asn1(unknown)]
    Unknown(Any),
}

#[derive(Asn1Encode, Asn1Decode)]
struct Extension {
    id: Oid,
    #[asn1(defined_by = id)]
    value: Value,
}

fn main() {}
