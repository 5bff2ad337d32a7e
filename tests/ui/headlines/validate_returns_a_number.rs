use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(validate = Self::check)]
struct Reading {
    level: u8,
}

impl Reading {
    fn check(&self) -> u8 {
        self.level
    }
}

fn main() {}
