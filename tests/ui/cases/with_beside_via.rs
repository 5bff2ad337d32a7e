use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Keys {
    #[asn1(via = u32, with = code)]
    first: char,
}

fn main() {}
