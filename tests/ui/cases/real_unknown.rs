use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Wrong {
    #[asn1(real = single)]
    field: f32,
}

fn main() {}
