use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Levels(Vec<u16>);

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(each(range = 0..=7))]
    levels: Levels,
}

fn main() {}
