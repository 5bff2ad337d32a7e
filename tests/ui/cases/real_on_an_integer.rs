use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Wrong {
    #[asn1(real = binary32)]
    field: u32,
}

fn main() {}
