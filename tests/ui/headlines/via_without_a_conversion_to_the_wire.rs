use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Reading {
    #[asn1(via = u8)]
    wait: std::time::Duration,
}

fn main() {}
