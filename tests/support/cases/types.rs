//! The types of the module `CasesAuto`.

use asn1_core::{
    Asn1Decode, Asn1Encode, Asn1Schema, BitString, GeneralizedTime, Integer, RelativeOid,
    UnknownAlternative, UnknownItem, UtcTime,
};

use super::large::{Adds65, Items256};

/// Derives each item, with the attribute that comes first.
macro_rules! derived {
    ($attribute:meta; $($item:item)*) => {
        $(#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)] #[$attribute] $item)*
    };
}
pub(super) use derived;

/// A `body` one bit off an octet boundary, and a `tail` that shows where it ended.
macro_rules! framed {
    ($($name:ident: $body:ty $(, $attribute:meta)*;)*) => {$(
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        #[asn1(automatic_tags)]
        pub struct $name {
            pub lead: bool,
            $(#[asn1($attribute)])*
            pub body: $body,
            pub tail: bool,
        }

        impl $name {
            pub fn around(body: $body) -> Self {
                Self { lead: true, body, tail: true }
            }
        }
    )*};
}

/// `Name ::= Inner`, with any attributes.
macro_rules! named {
    ($($name:ident: $inner:ty $(, $attribute:meta)*;)*) => {$(
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        $(#[asn1($attribute)])*
        pub struct $name(pub $inner);
    )*};
}
pub(super) use named;

/// Named types that are equal when their abstract values, which `$value` gives, are.
macro_rules! abstracted {
    ($($name:ident: $inner:ty as $value:ident $(, $attribute:meta)*;)*) => {$(
        #[derive(Debug, Asn1Encode, Asn1Decode, Asn1Schema)]
        $(#[asn1($attribute)])*
        pub struct $name(pub $inner);

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $value(&self.0) == $value(&other.0)
            }
        }
    )*};
}

fn ones(bits: &BitString) -> Vec<usize> {
    (0..bits.len()).filter(|&index| bits.get(index) == Some(true)).collect()
}

fn sorted<T: Ord>(elements: &[T]) -> Vec<&T> {
    let mut sorted: Vec<_> = elements.iter().collect();
    sorted.sort();
    sorted
}

/// Tells the two zeros apart, and takes every NaN for the same.
fn exact(real: &f64) -> Option<u64> {
    (!real.is_nan()).then_some(real.to_bits())
}

framed! {
    OctFix0: Vec<u8>, size = 0;
    OctFix2: [u8; 2];
    OctFix3: Vec<u8>, size = 3;
    OctVar2: Vec<u8>, size = 0..=2;
    OctVar255: Vec<u8>, size = 0..=255;
    OctFrom3: Vec<u8>, size = 3..=6;
    OctFree: Vec<u8>;
    BitFix16: BitString, size = 16;
    BitFix17: BitString, size = 17;
    BitVar7: BitString, size = 0..=7;
    TxtFix2: String, string = ia5, size = 2;
    TxtFix3: String, string = ia5, size = 3;
    TxtVar1: String, string = ia5, size = 0..=1;
    TxtVar2: String, string = ia5, size = 0..=2;
    TxtVar9: String, string = ia5, size = 0..=9;
    NumFix4: String, string = numeric, size = 4;
    NumFix5: String, string = numeric, size = 5;
    NumVar3: String, string = numeric, size = 1..=3;
    NumVar4: String, string = numeric, size = 1..=4;
    BmpFix1: String, string = bmp, size = 1;
    BmpVar4: String, string = bmp, size = 1..=4;
    ListVar3: Vec<bool>, size = 0..=3;
    OidAfterBit: asn1_core::Oid;
    Range255: u8, range = 0..=254;
    Range256: u8;
    Range256Off: i16, range = -100..=155;
    Range257: u16, range = 0..=256;
    Range65536: u16;
    Range65537: u32, range = 0..=65536;
    Range32Bit: u32;
    Range33Bit: u64, range = 0..=4_294_967_296;
    Range64Bit: u64;
    RangeSigned64: i64;
    RangeHighBase: u32, range = 1_000_000..=1_000_003;
    RangeSingle: u8, range = 9;
    BoxItems256: Items256;
}

named! {
    Int: Integer;
    FromZero: u64, range = 0..;
    FromTen: u64, range = 10..;
    FromMinusTen: i64, range = -10..;
    UpToTen: i64, range = ..=10;
    IntExt: i64, range(0..=7, extensible);
    IntExtListed: i64, range(0..=7, extensible);
    IntSemiExt: i64, range(1.., extensible);
    IntGaps: u8, range = [2, 9..=12];
    IntSix: u8, range = 0..=5;
    IntWide: u16, range = 0..=1000;
    IntNarrowed: IntWide, range = 4..=7;
    IntExtClosed: IntExt, range = 0..=3;
    U8: u8;
    U8Plus: u16, range = 0..=256;
    U8Off: u16, range = 200..=300;
    U16Plus: u32, range = 0..=65536;
    U32Plus: u64, range = 0..=4_294_967_296;
    U64Plus: u128, range = 0..=18_446_744_073_709_551_616;
    S8: i8;
    S8Plus: i16, range = -1..=128;
    S16Plus: i32, range = -32769..=0;
    S64: i64;
    SmallList: Vec<u8>, each(range = 3..=6);

    Octets: Vec<u8>;
    Bits: BitString;
    Flags: Vec<bool>;
    Bytes: Vec<u8>, each(range = 0..=255);
    Text: String, string = ia5;
    ListTo65535: Vec<bool>, size = 0..=65535;
    ListTo65536: Vec<bool>, size = 1..=65536;
    OctTo65535: Vec<u8>, size = 0..=65535;
    OctTo65536: Vec<u8>, size = 1..=65536;
    OctAtLeast2: Vec<u8>, size = 2..;
    OctExactly64K: Vec<u8>, size = 65536;
    OctUpTo5: Vec<u8>, size = 1..=5;
    OctSizeExt: Vec<u8>, size(1..=2, extensible);
    OctFixExt: Vec<u8>, size(2, extensible);
    OctOuterExt: Vec<u8>, size(1..=2, extensible);
    BitSizeExt: BitString, size(1..=4, extensible);
    TxtSizeExt: String, string = ia5, size(1..=2, extensible);
    ListSizeExt: Vec<bool>, size(1..=2, extensible);
    ListSizeListed: Vec<bool>, size(1..=2, extensible);
    Utf8Fix2: String, size = 2;
    Flag: bool;
    OnlySeven: u8, range = 7;
    UnsortedAlias: Unsorted;

    Digits: String, string = numeric;
    Printable: String, string = printable;
    Visible: String, string = visible;
    Bmp: String, string = bmp;
    Universal: String, string = universal;
    Utf8: String;
    AlphaFive: String, string = ia5, alphabet = ['a'..='e'];
    AlphaMixed: String, string = ia5, alphabet = ['x', 'b', '0'..='1'];
    AlphaUpper: String, string = ia5, alphabet = ['A'..='Z'];
    AlphaSole: String, string = ia5, alphabet = ['k'];
    AlphaExt: String, string = ia5, alphabet(['a'..='d'], extensible);
    AlphaBmp: String, string = bmp, alphabet = ['a', 'b', 'c', 'd'];
    AlphaSized: String, string = ia5, alphabet = ['a'..='d'], size = 1..=4;
    AlphaUtf8: String, alphabet = ['a', 'b', 'c', 'd'];

    Oid: asn1_core::Oid;
    RelOid: RelativeOid;
    Utc: UtcTime;
    Gen: GeneralizedTime;
}

abstracted! {
    Named: BitString as ones, named_bits;
    NamedFix: BitString as ones, named_bits, size = 12;
    NamedRange: BitString as ones, named_bits, size = 4..=12;
    Real: f64 as exact;
    IntBag: Vec<Integer> as sorted, set_of;
    OctBag: Vec<Vec<u8>> as sorted, set_of;
}

derived! {
    asn1(automatic_tags);

    pub struct Nested { pub first: Option<bool>, pub pick: NestedPick, pub last: Option<bool> }
    pub enum NestedPick {
        None,
        Inner { flag: Option<bool>, #[asn1(string = visible, size = 1..=8)] text: String },
    }
    pub struct OptSmall { #[asn1(range = 3..=6)] pub n: Option<u8> }
    pub struct EmptySeq {}
    #[asn1(extensible)]
    pub struct EmptyExtSeq {}
    pub enum OnlyAlt { Sole(u8) }

    #[asn1(extensible)]
    pub struct RecOld { pub a: bool }
    #[asn1(extensible)]
    pub struct RecMid { pub a: bool, #[asn1(extension)] pub b: Option<u8> }
    #[asn1(extensible)]
    pub struct RecNew {
        pub a: bool,
        #[asn1(extension)] pub b: Option<u8>,
        #[asn1(extension)] pub c: Option<Vec<u8>>,
        #[asn1(extension)] pub d: Option<()>,
    }
    pub struct BoxRecOld { pub rec: RecOld, pub tail: u8 }
    pub struct BoxRecNew { pub rec: RecNew, pub tail: u8 }
    #[asn1(extensible)]
    pub struct OnlyAdditions { #[asn1(extension)] pub a: Option<u8> }
    #[asn1(extensible)]
    pub struct Grouped {
        pub a: bool,
        #[asn1(extension)] pub b: Option<bool>,
        #[asn1(extension_group)] pub first: Option<FirstGroup>,
        #[asn1(extension_group)] pub second: Option<SecondGroup>,
    }
    pub struct FirstGroup { #[asn1(range = 0..=7)] pub c: Option<u8>, pub d: Option<()> }
    pub struct SecondGroup { #[asn1(range = 0..=7)] pub e: u8, pub f: Option<bool> }
    #[asn1(extensible)]
    pub struct TwoRoots {
        pub a: bool,
        #[asn1(extension)] pub b: Option<u8>,
        #[asn1(range = 0..=7)] pub c: Option<u8>,
    }
    #[asn1(extensible)]
    pub struct AddedDefault { pub a: bool, #[asn1(extension, default = 4)] pub b: u8 }
    #[asn1(extensible)]
    pub enum PickOld {
        A(bool),
        #[asn1(range = 0..=7)] B(u8),
        #[asn1(unknown)] Unknown(UnknownAlternative),
    }
    #[asn1(extensible)]
    pub enum PickNew {
        A(bool),
        #[asn1(range = 0..=7)] B(u8),
        #[asn1(extension)] C(u16),
        #[asn1(extension)] D,
        #[asn1(extension)] E(bool),
        #[asn1(extension)] F(bool),
    }
    pub struct BoxPickOld { pub pick: PickOld, pub tail: u8 }
    pub struct BoxPickNew { pub pick: PickNew, pub tail: u8 }
    #[asn1(choice)]
    pub enum PickThree { A, B, C }
    pub struct BoxModeOld { pub mode: ModeOld, pub tail: u8 }
    pub struct BoxModeNew { pub mode: ModeNew, pub tail: u8 }
    pub struct BoxAdds65 { pub rec: Adds65, pub tail: u8 }

    pub struct Carrier { pub id: u8, pub lead: bool, #[asn1(defined_by = id)] pub body: Kinds }
    pub struct HoldsAlias { pub e: Option<UnsortedAlias> }

    pub struct Defaults {
        #[asn1(default = 5)] pub n: u8,
        #[asn1(default = true)] pub on: bool,
        #[asn1(string = ia5, default = "hi")] pub s: String,
    }
    pub struct DefaultBits { #[asn1(default = Named(BitString::from_iter([true])))] pub b: Named }
    pub struct DefaultList { #[asn1(default)] pub l: Vec<bool> }
    pub struct AutoChoice { pub n: Integer, pub pick: Option<AutoPick> }
    pub enum AutoPick { A(bool), B }
}

derived! {
    asn1();

    pub struct Nothing;
    pub enum OnlyItem { Sole }
    #[asn1(extensible)]
    pub enum ModeOld { Off, On, #[asn1(unknown)] Unknown(UnknownItem) }
    #[asn1(extensible)]
    pub enum ModeNew { Off, On, #[asn1(extension)] Idle, #[asn1(extension)] Busy }
    #[asn1(open)]
    pub enum Kinds {
        #[asn1(key = 1)] Flag(Flag),
        #[asn1(key = 2)] Nothing(Nothing),
        #[asn1(key = 3)] Octets(Octets),
    }
    pub enum Unsorted { High = 50, Low = -3, Mid = 4 }
    pub enum PartlyNumbered { P = 2, Q = 1, R = 0, S = 3 }
    #[asn1(extensible)]
    pub enum LowAddition { P = 0, Q = 40, #[asn1(extension)] R = 1 }
    pub enum WideItems { Neg = -1, Top = 127, Over = 128, Far = 70000 }
    pub struct AutoOff { #[asn1(implicit = 5)] pub a: Integer, pub b: bool }
}
