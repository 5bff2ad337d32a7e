use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(via = u8)]
struct Level(u8);

impl From<u8> for Level {
    fn from(level: u8) -> Self {
        Self(level)
    }
}

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(default = 3)]
    level: Level,
}

fn main() {}

impl From<&Level> for u8 {
    fn from(level: &Level) -> Self {
        level.0
    }
}
