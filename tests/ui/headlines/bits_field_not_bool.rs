use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(bits)]
struct Usage {
    sign: bool,
    level: u8,
}

fn main() {}
