use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(via = char)]
struct Key(u32);

impl From<char> for Key {
    fn from(key: char) -> Self {
        Self(key.into())
    }
}

impl From<&Key> for char {
    fn from(key: &Key) -> Self {
        Self::from_u32(key.0).unwrap()
    }
}

fn main() {}
