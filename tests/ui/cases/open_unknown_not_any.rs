use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(unknown)]
    Other(Vec<u8>),
}

fn main() {}
