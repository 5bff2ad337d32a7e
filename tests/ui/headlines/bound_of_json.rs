use asn1_core::{Jer, max_encoded_len};

fn main() {
    let _ = [0; max_encoded_len::<Jer, bool>()];
}
