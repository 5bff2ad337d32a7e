use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Site {
    name: String,
}

#[derive(Asn1Decode)]
struct Reading<'a> {
    site: &'a Site,
}

fn main() {}
