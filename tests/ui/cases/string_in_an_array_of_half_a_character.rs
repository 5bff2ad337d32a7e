use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
#[asn1(string = bmp)]
struct Label([u8; 3]);

fn main() {}
