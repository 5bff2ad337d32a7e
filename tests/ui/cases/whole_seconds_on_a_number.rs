use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Ticket {
    #[asn1(whole_seconds)]
    expires: u64,
}

fn main() {}
