use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Host {
    #[asn1(size = 4)]
    address: std::net::IpAddr,
}

fn main() {}
