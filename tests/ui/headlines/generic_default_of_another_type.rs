use asn1_core::{Asn1Decode, Asn1Encode};

const WIDE: u32 = 7;

#[derive(Asn1Encode, Asn1Decode)]
struct Timed<T> {
    value: T,
    #[asn1(default = WIDE)]
    seconds: u8,
}

fn main() {}
