use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading<'a> {
    #[asn1(string = bmp)]
    site: &'a str,
}

fn main() {}
