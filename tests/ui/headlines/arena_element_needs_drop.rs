use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading<'a> {
    sites: &'a [String],
}

fn main() {}
