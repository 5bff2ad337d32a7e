use asn1_core::{Asn1Decode, Asn1Encode, Der, Lazy};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Setting {
    #[asn1(key = 1)]
    Enabled(bool),
}

fn main() {
    let _ = Lazy::new::<Der>(&vec![Setting::Enabled(true)]);
}
