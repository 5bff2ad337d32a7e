use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(string = numeric, default = "a")]
    site: String,
}

fn main() {}
