use asn1_core::Secret;

fn main() {
    println!("{}", Secret::new(1234));
}
