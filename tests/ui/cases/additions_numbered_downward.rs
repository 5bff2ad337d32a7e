use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(extensible)]
enum Mode {
    On,
    #[asn1(extension)]
    Idle = 5,
    #[asn1(extension)]
    Off = 4,
}

fn main() {}
