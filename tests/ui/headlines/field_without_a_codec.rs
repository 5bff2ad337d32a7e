use asn1_core::Asn1Decode;

struct Site;

#[derive(Asn1Decode)]
struct Reading {
    site: Site,
}

fn main() {}
