use asn1_core::{Asn1Decode, Asn1Encode};

struct Site;

#[derive(Asn1Encode, Asn1Decode)]
struct Reading<T, const N: usize> {
    value: T,
    serial: [u8; N],
    site: Site,
}

fn main() {}
