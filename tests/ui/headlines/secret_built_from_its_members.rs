use asn1_core::{Asn1Decode, Asn1Encode, Der, Secret, Zeroize};

#[derive(Asn1Encode, Asn1Decode)]
struct Key {
    bytes: Vec<u8>,
    version: Box<u8>,
}

impl Zeroize for Key {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
    }
}

fn main() {
    let _ = Secret::<Key>::decode::<Der>(b"");
}
