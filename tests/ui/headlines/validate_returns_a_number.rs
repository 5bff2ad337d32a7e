use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(validate = Self::check)]
struct Reading {
    level: u8,
}

impl Reading {
    fn check(&self) -> u8 {
        self.level
    }
}

fn main() {}
