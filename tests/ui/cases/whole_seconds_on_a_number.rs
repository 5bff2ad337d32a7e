use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Ticket {
    #[asn1(whole_seconds)]
    expires: u64,
}

fn main() {}
