use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
enum Id {
    Short(u8),
    Long(u64),
}

fn main() {}
