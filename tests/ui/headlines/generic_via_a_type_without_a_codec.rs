use asn1_core::{Asn1Decode, Asn1Encode};

struct Wire;

#[derive(Asn1Encode, Asn1Decode)]
struct Reading<T: Clone + From<Wire> + Into<Wire>> {
    #[asn1(via = Wire)]
    value: T,
}

fn main() {}
