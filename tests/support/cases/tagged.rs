//! The types of the modules `CasesImplicit` and `CasesExplicit`.

use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema, Integer};

use super::types::{EmptySeq, derived, named};

named! {
    TaggedEither: Either, explicit = 3;
    RetaggedEither: TaggedEither, implicit = 4;
    Tag30: bool, implicit = 30;
    Tag31: bool, implicit = 31;
    Tag128: bool, implicit = application(128);
    TaggedOctets: Vec<u8>, implicit = 7;
    Inner: Integer, explicit = application(1);
    Outer: Inner, explicit = 2;
    Replaced: Inner, implicit = 2;
}

derived! {
    asn1();

    pub enum Either { N(Integer), F(bool) }
    pub struct HoldsEither { #[asn1(explicit = 1)] pub pick: Option<Either>, pub tail: bool }
    pub struct BareEither { pub pick: Option<Either>, pub tail: () }
    pub enum Swapped { #[asn1(implicit = 9)] Later(bool), #[asn1(implicit = 4)] Earlier(bool) }
    pub enum OutOfOrder {
        #[asn1(implicit = 2)] Two(bool),
        #[asn1(implicit = 0)] Zero(bool),
        #[asn1(implicit = 1)] One(bool),
    }
    pub enum ByClass {
        #[asn1(implicit = private(0))] P(bool),
        #[asn1(implicit = 1)] C(bool),
        #[asn1(implicit = application(2))] A(bool),
        U(bool),
    }
    pub enum ChoiceInChoice { #[asn1(implicit = 3)] Plain(bool), Inner(InnerChoice) }
    pub enum InnerChoice { #[asn1(implicit = 5)] Hi(bool), #[asn1(implicit = 1)] Lo(bool) }
    #[asn1(set)]
    pub struct SetByTag {
        #[asn1(implicit = 2)] pub c: u8,
        #[asn1(implicit = 0)] pub a: u8,
        #[asn1(implicit = 1)] pub b: u8,
    }
    #[asn1(set)]
    pub struct SetByClass {
        #[asn1(implicit = private(0))] pub p: u8,
        #[asn1(implicit = 1)] pub c: u8,
        #[asn1(implicit = application(2))] pub a: u8,
        pub u: u8,
    }
    #[asn1(set)]
    pub struct SetOptional {
        #[asn1(implicit = 1)] pub b: Option<u8>,
        #[asn1(implicit = 0)] pub a: Option<u8>,
    }
    #[asn1(set)]
    pub struct SetWithChoice { #[asn1(implicit = 3)] pub plain: u8, pub pick: SetPick }
    pub enum SetPick { #[asn1(implicit = 1)] Lo(u8), #[asn1(implicit = 5)] Hi(u8) }
    #[asn1(set)]
    pub struct SetMixedForm {
        #[asn1(implicit = 2)] pub b: bool,
        #[asn1(implicit = 1)] pub a: EmptySeq,
    }
    #[asn1(set)]
    pub struct SetLongTags {
        #[asn1(implicit = 16384)] pub b: bool,
        #[asn1(implicit = 300)] pub a: bool,
    }
    pub struct SameTypeTwice { pub a: Integer, pub b: Option<bool>, pub c: Option<Integer> }
    #[asn1(implicit = private(300))]
    pub struct Tag300 {}
    #[asn1(implicit = private(4_294_967_295))]
    pub struct TagHuge;
    #[asn1(choice)]
    pub enum FarAlts {
        #[asn1(implicit = 62)] A,
        #[asn1(implicit = 63)] B,
        #[asn1(implicit = application(200))] C,
    }

    pub struct Wrapped {
        #[asn1(explicit = 0)] pub a: Option<Integer>,
        #[asn1(explicit = 1)] pub b: Option<Vec<bool>>,
        #[asn1(explicit = 2)] pub c: Option<()>,
    }
    pub struct WrappedDefault { #[asn1(explicit = 0, range = .., default = 1)] pub v: i64, pub w: bool }
    pub struct WrappedChoice { #[asn1(explicit = 4)] pub pick: WrappedPick }
    pub enum WrappedPick { #[asn1(explicit = 0)] A, #[asn1(explicit = 1)] B(bool) }
    pub struct Pair { pub n: Integer, pub f: bool }
}
