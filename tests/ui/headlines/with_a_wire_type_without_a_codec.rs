use asn1_core::{Asn1Decode, Asn1Encode};

mod letter {
    pub fn encode(code: &u8) -> Result<char, String> {
        Ok(char::from(*code))
    }

    pub fn decode(letter: char) -> Result<u8, String> {
        Ok(letter as u8)
    }
}

#[derive(Asn1Encode, Asn1Decode)]
struct Keys {
    #[asn1(with = letter)]
    first: u8,
}

fn main() {}
