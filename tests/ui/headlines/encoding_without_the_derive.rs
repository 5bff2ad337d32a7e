use asn1_core::{Asn1Decode, Der, Options};

#[derive(Asn1Decode)]
struct Ping;

fn main() {
    Options::new().encode::<Der, _>(&Ping).unwrap();
}
