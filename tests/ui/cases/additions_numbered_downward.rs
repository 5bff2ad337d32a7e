use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum Mode {
    On,
    #[asn1(extension)]
    Idle = 5,
    #[asn1(extension)]
    Off = 4,
}

fn main() {}
