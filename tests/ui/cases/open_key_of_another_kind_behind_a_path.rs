use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = 1)]
    Enabled(bool),
}

#[derive(Asn1Encode, Asn1Decode)]
struct Header {
    name: String,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Setting {
    header: Header,
    #[asn1(defined_by = header.name)]
    value: Value,
}

fn main() {}
