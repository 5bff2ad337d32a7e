use asn1_core::{Asn1Decode, Asn1Encode};

mod code {
    pub fn encode(flag: &bool) -> Result<u8, String> {
        Ok(u8::from(*flag))
    }

    pub fn decode(code: u8) -> Result<bool, String> {
        Ok(code != 0)
    }
}

#[derive(Asn1Encode, Asn1Decode)]
struct Keys {
    #[asn1(with = code)]
    first: char,
}

fn main() {}
