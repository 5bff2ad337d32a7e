use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Clone)]
struct Level(u8);

impl From<u8> for Level {
    fn from(number: u8) -> Self {
        Self(number)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

#[derive(Asn1Encode, Asn1Decode)]
struct Lamp {
    #[asn1(via = u8, default = 3)]
    level: Level,
}

fn main() {}
