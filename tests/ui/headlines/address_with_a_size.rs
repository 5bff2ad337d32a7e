use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Host {
    #[asn1(size = 4)]
    address: std::net::IpAddr,
}

fn main() {}
