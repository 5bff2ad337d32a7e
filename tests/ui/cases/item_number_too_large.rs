use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[repr(u64)]
enum Mode {
    Last = u64::MAX,
}

fn main() {}
