use asn1_core::{Asn1Codec, Asn1Schema};

#[derive(Asn1Codec, Asn1Schema)]
struct Job {
    id: u8,
    file: std::path::PathBuf,
}

fn main() {}
