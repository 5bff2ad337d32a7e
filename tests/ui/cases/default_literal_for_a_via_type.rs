use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(via = u8)]
struct Level(u8);

impl From<u8> for Level {
    fn from(level: u8) -> Self {
        Self(level)
    }
}

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(default = 3)]
    level: Level,
}

fn main() {}
