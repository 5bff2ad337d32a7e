use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum Mode {
    Off,
    #[asn1(unknown)]
    Other(i64),
}

fn main() {}
