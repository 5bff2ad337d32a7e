use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(bits)]
struct Rights {
    read: bool,
    #[asn1(unknown)]
    rest: u32,
}

fn main() {}
