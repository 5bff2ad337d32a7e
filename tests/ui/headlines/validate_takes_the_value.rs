use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(validate = is_even)]
struct Even(u8);

fn is_even(number: Even) -> bool {
    number.0 % 2 == 0
}

fn main() {}
