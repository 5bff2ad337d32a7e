//! The types of `constraints.asn`, as a person would write them.

use asn1_core::{Asn1Codec, Asn1Schema, BitString};

macro_rules! named {
    ($($name:ident($inner:ty) $($attribute:meta),*;)*) => {$(
        #[derive(Debug, Asn1Codec, Asn1Schema)]
        #[asn1($($attribute),*)]
        pub struct $name(pub $inner);
    )*};
}

named! {
    Ten(u8) range = 0..=10;
    Level(i32) range(0..=7, extensible);
    Odd(u8) range = [1, 3, 5];
    Octet(u16) range = 0..=255;
    Two(Vec<u8>) size = 2;
    Eight(u8) bits;
    Lengths(BitString) named_bits, size = [8, 16];
    TwoBooleans(Vec<bool>) size = 2;
    Abcd(String) string = ia5, alphabet = 'A'..='D';
    Short(String) string = ia5, size = 1..=4, alphabet('A'..='D', extensible);
    Name(String) string = ia5, size(1..=4, extensible);

    Narrowed(Ten) range(0..=5, extensible);
    Serial(Octet) range(1..=5, extensible);
    Reopened(Level) range(0..=3, extensible);
    Closed(Narrowed) range = 1..=2;
    Signed(i16) range(0..=5, extensible, within = -300..=300);
    Both(u8) range(0..=5, extensible, within = 0..=10);
    SmallOdd(Odd) range(1..=3, extensible);
    Pair(Two) size(2, extensible);
    Byte(Eight) size(8, extensible);
    Marks(Lengths) size(8, extensible);
    Few(TwoBooleans) size(2, extensible);
    Letters(Abcd) alphabet('A'..='B', extensible);
    Lettered(Name) alphabet = 'A'..='D';
    Sized(Short) size = 2;
    Cut(u16) range(0..=256, within = 0..=255);
    NotZero(i64) range(.., within = [..=-1, 1..]);
    NoB(String) string = ia5, alphabet('A'..='E', within = ['A', 'C'..='E']);
    Contained(u8) range(0..=7, oer = ..);
    ContainedPair(Vec<u8>) size(2, oer = 0..);
    Hidden(String) string = ia5, size = 1..=4, alphabet(.., within = 'A'..='D');
    HiddenSized(Hidden) size = 2;
    Single(f32) real = binary32;
    Double(f64) real = binary64;
    Halved(Double) real = binary32;
    Decimal(f64) real = decimal;

    ShortDouble(f32) real = binary64;
    ShortDecimal(f32) real = decimal;
}
