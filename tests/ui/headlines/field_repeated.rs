use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Point {
    x: u8,
    x: bool,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Line(Point, Point);

fn main() {}
