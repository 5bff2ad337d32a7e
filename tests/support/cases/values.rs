//! The Rust value, or the error, that each name in the table stands for.

use asn1_core::{Asn1Schema, BitString, ErrorKind, GeneralizedTime, RelativeOid, UtcTime};

use super::*;
use crate::{Message, unhex};

/// Is shown every case. A case serves the rows that have its name and its [`type_name`].
pub trait Visitor {
    /// The value of `roundtrip` and `accept` rows.
    fn value<T: Message + Asn1Schema>(&mut self, name: &'static str, value: T);

    /// `accept` rows whose value only a newer peer can make, and how to know it.
    fn unknown<T: Message + Asn1Schema>(&mut self, name: &'static str, holds: fn(&T) -> bool);

    /// The error of `reject` rows.
    fn reject<T: Message + Asn1Schema>(&mut self, name: &'static str, kind: ErrorKind);
}

/// The name of `T` in `cases.asn`.
pub fn type_name<T>() -> &'static str {
    std::any::type_name::<T>().rsplit("::").next().unwrap_or_default()
}

/// Shows `v` every case.
pub fn visit(v: &mut impl Visitor) {
    alignment(v);
    integers(v);
    sizes(v);
    extensions(v);
    orders(v);
    strings(v);
    tags(v);
    scalars(v);
    refusals(v);
}

macro_rules! values {
    ($v:ident; $($($name:literal)|+ => $value:expr,)*) => {
        $(for name in [$($name),+] {
            $v.value(name, $value);
        })*
    };
}

fn bits(text: &str) -> BitString {
    text.chars().map(|digit| digit == '1').collect()
}

fn ab(count: usize) -> Vec<u8> {
    vec![0xab; count]
}

fn alignment(v: &mut impl Visitor) {
    let inner = || NestedPick::Inner { flag: Some(true), text: "ab".into() };
    values! { v;
        "octets-fixed-0" => OctFix0::around(vec![]),
        "octets-fixed-2" => OctFix2::around([0xa1, 0xb2]),
        "octets-var-empty" => OctVar2::around(vec![]),
        "octets-var-one" => OctVar2::around(vec![0xa1]),
        "octets-var255-empty" => OctVar255::around(vec![]),
        "octets-free-empty" => OctFree::around(vec![]),
        "bits-fixed-16" => BitFix16::around(BitString::from_bytes(unhex("a1b3"))),
        "bits-var-empty" => BitVar7::around(bits("")),
        "bits-var-three" => BitVar7::around(bits("101")),
        "text-fixed-2" => TxtFix2::around("ab".into()),
        "text-fixed-3" => TxtFix3::around("abc".into()),
        "text-var-max1" => TxtVar1::around("a".into()),
        "text-var-max2" => TxtVar2::around("a".into()),
        "text-var-empty" => TxtVar9::around(String::new()),
        "digits-fixed-4" => NumFix4::around("1234".into()),
        "digits-fixed-5" => NumFix5::around("12345".into()),
        "digits-var-max3" => NumVar3::around("12".into()),
        "digits-var-max4" => NumVar4::around("12".into()),
        "bmp-fixed-1" => BmpFix1::around("Ω".into()),
        "bmp-var" => BmpVar4::around("aΩ".into()),
        "list-short" => ListVar3::around(vec![true, false]),
        "nested-alignment" => Nested { first: Some(true), pick: inner(), last: Some(true) },
        "padding-not-zero" => OctFix3::around(unhex("a1b2c3")),
    }
}

fn integers(v: &mut impl Visitor) {
    values! { v;
        "range-255" => Range255::around(254),
        "range-256" => Range256::around(255),
        "range-256-offset" => Range256Off::around(-99),
        "range-257" => Range257::around(256),
        "range-65536" => Range65536::around(1),
        "range-65537-low" => Range65537::around(0),
        "range-65537-top" => Range65537::around(65536),
        "range-32bit-low" => Range32Bit::around(77),
        "range-33bit-low" => Range33Bit::around(256),
        "range-33bit-top" => Range33Bit::around(1 << 32),
        "range-64bit-top" => Range64Bit::around(u64::MAX),
        "range-signed64-zero" => RangeSigned64::around(0),
        "range-high-base" => RangeHighBase::around(1_000_002),
        "range-single" => RangeSingle::around(9),
        "int-zero" => Int(0.into()),
        "int-minus-128" => Int((-128).into()),
        "int-minus-129" => Int((-129).into()),
        "semi-zero-200" => FromZero(200),
        "semi-ten-at-bound" => FromTen(10),
        "upper-bound-only" => UpToTen(-3),
        "int-ext-above" => IntExt(200),
        "int-ext-below" => IntExt(-1),
        "int-ext-listed-root" => IntExtListed(5),
        "int-ext-listed-added" => IntExtListed(300),
        "int-semi-ext-root" => IntSemiExt(3),
        "int-union" => IntGaps(11),
        "int-narrowed" => IntNarrowed(IntWide(6)),
        "int-ext-closed" => IntExtClosed(IntExt(2)),
        "element-constraint" => SmallList(vec![3, 6]),
        "optional-constraint" => OptSmall { n: Some(5) },
        "oer-width-u8-plus" => U8Plus(1),
        "oer-width-no-offset" => U8Off(200),
        "oer-width-u16-plus" => U16Plus(1),
        "oer-width-u32-plus" => U32Plus(1),
        "oer-width-u64-plus" => U64Plus(255),
        "oer-width-s8" => S8(-128),
    }
}

fn sizes(v: &mut impl Visitor) {
    values! { v;
        "length-127" => Octets(ab(127)),
        "length-128" => Octets(ab(128)),
        "length-256" => Octets(ab(256)),
        "size-ub-65535" => ListTo65535(vec![true]),
        "octets-ub-65536" => OctTo65536(vec![0xa1]),
        "size-lower-only" => OctAtLeast2(unhex("a1b2c3")),
        "octets-ext-root" => OctSizeExt(unhex("a1b2")),
        "octets-ext-above" => OctSizeExt(unhex("a1b2c3")),
        "octets-ext-below" => OctSizeExt(vec![]),
        "octets-outer-ext" => OctOuterExt(unhex("a1b2")),
        "bits-ext-root" => BitSizeExt(bits("101")),
        "bits-ext-above" => BitSizeExt(bits("10101")),
        "text-ext-above" => TxtSizeExt("abc".into()),
        "list-ext-above" => ListSizeExt(vec![true, false, true]),
        "utf8-size-not-visible" => Utf8Fix2("aΩ".into()),
        "empty-null" => Nothing,
        "empty-single-int" => OnlySeven(7),
        "empty-single-enum" => OnlyItem::Sole,
        "empty-ext-sequence" => EmptyExtSeq {},
        "single-alternative" => OnlyAlt::Sole(200),
        "frag-16383" => Octets(ab(16383)),
        "frag-16385" => Octets(ab(16385)),
        "frag-65536" => Octets(ab(65536)),
        "frag-82120" => Octets(ab(82120)),
        "frag-off-boundary" => OctFree::around(ab(16384)),
        "frag-fixed-64k" => OctExactly64K(ab(65536)),
        "frag-bits" => Bits(bits(&"1".repeat(16385))),
        "frag-list" => Flags(vec![true; 16384]),
        "cer-1000" => Octets(ab(1000)),
        "cer-1001" => Octets(ab(1001)),
        "cer-bits-1000" => Bits(bits(&"1".repeat(7993))),
        "cer-text-1001" => Text("a".repeat(1001)),
        "length-long-form" => Int(5.into()),
        "length-long-form" | "length-leading-zeros" => Octets(vec![0xa1]),
        "length-long-zero" => Flags(vec![]),
    }
}

fn extensions(v: &mut impl Visitor) {
    const YES: Option<bool> = Some(true);
    let rec = |b, c, d| RecNew { a: true, b, c, d };
    let grouped = |b, first, second| Grouped { a: true, b, first, second };
    let first = |c| Some(FirstGroup { c, d: Some(()) });
    let second = |e, f| Some(SecondGroup { e, f });
    let carrier = |id, body| Carrier { id, lead: true, body };
    values! { v;
        "addition-first" | "shorter-bitmap" => rec(Some(9), None, None),
        "addition-null" => rec(None, None, Some(())),
        "frag-addition" => rec(None, Some(ab(16384)), None),
        "indefinite-additions-absent" => rec(None, None, None),
        "addition-default-omitted" => AddedDefault { a: true, b: 4 },
        "group-full" => grouped(YES, first(Some(2)), second(5, YES)),
        "group-skipped" => grouped(None, None, second(5, None)),
        "group-only-null" => grouped(None, first(None), None),
        "group-zero-value" => grouped(None, None, second(0, None)),
        "second-root" => TwoRoots { a: true, b: Some(9), c: Some(3) },
        "choice-ext-added" => PickNew::C(300),
        "choice-ext-null" => PickNew::D,
        "choice-ext-bracketed" => PickNew::F(true),
        "enum-ext-root" => ModeNew::On,
        "enum-ext-added" => ModeNew::Busy,
        "newer-sequence" => BoxRecNew { rec: rec(Some(9), Some(unhex("a1b2c3")), None), tail: 77 },
        "unknown-additions" | "unknown-indefinite" | "unknown-65-additions" =>
            BoxRecOld { rec: RecOld { a: true }, tail: 77 },
        "newer-enum" => BoxModeNew { mode: ModeNew::Busy, tail: 77 },
        "additions-8" => Adds8 { a: true, x8: YES, ..Adds8::default() },
        "additions-64" => Adds64 { a: true, x64: YES, ..Adds64::default() },
        "additions-65" => Adds65 { a: true, x65: YES, ..Adds65::default() },
        "alternative-index-63" => Alts65::X64(true),
        "alternative-index-64" => Alts65::X65(true),
        "item-index-63" => Items65::X64,
        "item-index-64" => Items65::X65,
        "preamble-8-bits" => Opts8 { x8: YES, ..Opts8::default() },
        "preamble-9-bits" => Opts8Ext { x8: YES, ..Opts8Ext::default() },
        "preamble-same-type" => SameTypeTwice { a: 1.into(), b: None, c: Some(2.into()) },
        "open-type" => carrier(1, Kinds::Flag(Flag(true))),
        "open-type-empty" => carrier(2, Kinds::Nothing(Nothing)),
        "frag-open-exact" => carrier(3, Kinds::Octets(Octets(ab(16382)))),
        "indefinite-open-type" => carrier(3, Kinds::Octets(Octets(vec![0, 0]))),
    }
    v.unknown("unknown-alternative", |value: &BoxPickOld| {
        let payload = [0x01, 0x2c];
        value.tail == 77
            && matches!(&value.pick, PickOld::Unknown(kept) if kept.as_bytes().ends_with(&payload))
    });
    v.unknown("unknown-item", |value: &BoxModeOld| {
        let ModeOld::Unknown(item) = value.mode else { return false };
        value.tail == 77 && (item.number() == Some(3) || item.index() == Some(1))
    });
}

fn orders(v: &mut impl Visitor) {
    let bag = |numbers: &[i32]| IntBag(numbers.iter().map(|&number| number.into()).collect());
    values! { v;
        "enum-unsorted-high" => Unsorted::High,
        "enum-partly-numbered" => PartlyNumbered::Q,
        "enum-low-addition" => LowAddition::R,
        "enum-wide-top" => WideItems::Top,
        "enum-wide-far" => WideItems::Far,
        "enum-256-items" => BoxItems256::around(Items256::X256),
        "choice-two-swapped" => Swapped::Later(true),
        "choice-tag-order" => OutOfOrder::Two(true),
        "choice-class-order" => ByClass::P(true),
        "choice-universal-order" => Either::F(true),
        "choice-in-choice" => ChoiceInChoice::Inner(InnerChoice::Hi(true)),
        "set-tag-order" | "set-any-order" => SetByTag { c: 3, a: 1, b: 2 },
        "set-class-order" => SetByClass { p: 4, c: 3, a: 2, u: 1 },
        "set-preamble-order" => SetOptional { b: Some(2), a: None },
        "set-choice-high" => SetWithChoice { plain: 1, pick: SetPick::Hi(2) },
        "set-choice-low" => SetWithChoice { plain: 1, pick: SetPick::Lo(2) },
        "set-constructed-bit" => SetMixedForm { b: true, a: EmptySeq {} },
        "set-long-tags" => SetLongTags { b: true, a: false },
        "setof-by-encoding" => bag(&[256, -1, 3]),
        "setof-shorter-first" => OctBag(vec![vec![1, 2], vec![0xff]]),
        "setof-duplicates" => bag(&[4, 4]),
        "setof-any-order" => bag(&[5, 4]),
    }
}

fn strings(v: &mut impl Visitor) {
    values! { v;
        "digits" => Digits("0 9".into()),
        "printable" => Printable("Az?".into()),
        "visible" => Visible(" _~".into()),
        "universal" => Universal("a𝄞".into()),
        "utf8" => Utf8("a𝄞".into()),
        "alphabet-five" => AlphaFive("bead".into()),
        "alphabet-unsorted-union" => AlphaMixed("x0b1".into()),
        "alphabet-upper" => AlphaUpper("AZ".into()),
        "alphabet-one-char" => AlphaSole("kkk".into()),
        "alphabet-extensible" => AlphaExt("ad".into()),
        "alphabet-bmp" => AlphaBmp("dab".into()),
        "alphabet-and-size" => AlphaSized("dab".into()),
        "alphabet-utf8" => AlphaUtf8("dab".into()),
        "named-trailing-zeros" => Named(bits("0100000000")),
        "named-by-name" | "named-zeros-kept" => Named(bits("01")),
        "named-none-set" => Named(bits("000")),
        "named-last-bit" => Named(bits("1000000001")),
        "named-fixed-size" => NamedFix(bits("010000000000")),
        "named-lower-bound" => NamedRange(bits("01000000")),
        "plain-partial-octet" => Bits(bits("011000")),
        "bits-empty" => Bits(bits("")),
        "unused-bits-set" => Bits(bits("101")),
        "constructed-octets" => Octets(unhex("a1b2c3")),
        "constructed-nested" => Octets(unhex("0000c3")),
        "constructed-no-segments" => Octets(vec![]),
        "constructed-bits" => Bits(bits("10100001101")),
        "constructed-text" => Text("abc".into()),
        "constructed-split-char" => Utf8("Ω".into()),
    }
}

fn tags(v: &mut impl Visitor) {
    values! { v;
        "default-omitted" | "default-sent" => Defaults { n: 5, on: true, s: "hi".into() },
        "default-named-bits" => DefaultBits { b: Named(bits("10")) },
        "default-empty-list" => DefaultList { l: vec![] },
        "tag-on-choice" => TaggedEither(Either::N(5.into())),
        "tag-on-tagged-choice" => RetaggedEither(TaggedEither(Either::N(5.into()))),
        "tagged-choice-field" => HoldsEither { pick: Some(Either::F(true)), tail: false },
        "optional-choice-absent" => BareEither { pick: None, tail: () },
        "optional-choice-present" => BareEither { pick: Some(Either::F(true)), tail: () },
        "auto-tag-on-choice" => AutoChoice { n: 1.into(), pick: Some(AutoPick::B) },
        "auto-tags-switched-off" => AutoOff { a: 1.into(), b: true },
        "explicit-all-absent" => Wrapped { a: None, b: None, c: None },
        "explicit-empty-list" => Wrapped { a: None, b: Some(vec![]), c: None },
        "explicit-choice" => WrappedChoice { pick: WrappedPick::B(true) },
        "explicit-twice" => Outer(Inner(5.into())),
        "tag-31" => Tag31(true),
        "tag-128" => Tag128(true),
        "tag-300" => Tag300 {},
        "tag-32bit" => TagHuge,
        "oer-tag-63" => FarAlts::B,
        "oer-tag-200" => FarAlts::C,
        "indefinite" => Pair { n: 0.into(), f: false },
        "plain-sequence" => Pair { n: 5.into(), f: true },
    }
}

fn scalars(v: &mut impl Visitor) {
    let oid = |arcs: &[u128]| Oid(asn1_core::Oid::from_arcs(arcs).unwrap());
    let utc = |hour, minute, second| UtcTime::new(2031, 4, 5, hour, minute, second).unwrap();
    let at = |hour, minute, second| GeneralizedTime::from(utc(hour, minute, second));
    let fraction = |nanosecond| Gen(at(6, 7, 8).with_nanosecond(nanosecond).unwrap());
    values! { v;
        "true-as-01" => Flag(true),
        "oid-2-999" => oid(&[2, 999, 1]),
        "oid-2-40" => oid(&[2, 40]),
        "oid-2-48" => oid(&[2, 48]),
        "oid-1-39" => oid(&[1, 39]),
        "oid-0-0" => oid(&[0, 0]),
        "oid-arc-edges" => oid(&[1, 2, 0, 127, 128, 16383, 16384, 1 << 32]),
        "relative-oid" => RelOid(RelativeOid::from_arcs([999, 1]).unwrap()),
        "utc-zero-seconds" | "utc-no-seconds" => Utc(utc(6, 7, 0)),
        "utc-offset" => Utc(utc(9, 37, 8).to_offset(-210).unwrap()),
        "gen" => Gen(at(6, 7, 8)),
        "gen-zero-seconds" | "gen-hour-only" => Gen(at(6, 0, 0)),
        "gen-fraction" => fraction(50_000_000),
        "gen-nanoseconds" => fraction(123_456_789),
        "gen-comma" | "gen-fraction-zeros" => fraction(500_000_000),
        "gen-local" => Gen(GeneralizedTime::local(2031, 4, 5, 6, 7, 8).unwrap()),
        "gen-hour-offset" => Gen(at(4, 7, 8).to_offset(120).unwrap()),
        "gen-hour-fraction" => Gen(at(6, 15, 0)),
        "real-zero" => Real(0.0),
        "real-one" => Real(1.0),
        "real-negative-fraction" => Real(-0.625),
        "real-even-mantissa" => Real(12.0),
        "real-mantissa-top-bit" => Real(255.0),
        "real-53-bits" => Real(2.0 - f64::EPSILON),
        "real-exponent-128" => Real(2f64.powi(128)),
        "real-plus-infinity" => Real(f64::INFINITY),
        "real-nan" => Real(f64::NAN),
        "real-minus-zero" => Real(-0.0),
        "real-base-8" => Real(24.0),
        "real-base-16-scaled" => Real(192.0),
        "real-unsigned-mantissa" => Real(3.0 * 2f64.powi(62)),
        "real-decimal-nr1" => Real(25.0),
        "real-decimal-nr2" | "real-decimal-nr3" => Real(2.5),
    }
}

fn refusals(v: &mut impl Visitor) {
    macro_rules! refusals {
        ($($kind:ident: $($name:literal $type:ty),+;)*) => {
            $($(v.reject::<$type>($name, ErrorKind::$kind);)+)*
        };
    }
    refusals! {
        Constraint: "int-in-gap" IntGaps, "int-out-of-range" IntSix, "size-spare-code" OctUpTo5,
            "enum-spare-index" Unsorted, "enum-unlisted-value" Unsorted,
            "choice-spare-index" PickThree, "alphabet-spare-index" AlphaFive,
            "visible-control" Visible, "printable-at-sign" Printable;
        NotCanonical: "set-unsorted" SetByTag, "setof-unsorted" IntBag, "named-zeros-kept" Named,
            "unused-bits-set" Bits, "default-sent" Defaults, "length-long-form" Int,
            "length-leading-zeros" Octets, "length-long-zero" Flags, "indefinite" Pair,
            "constructed-octets" Octets, "true-as-01" Flag, "cer-definite" Pair,
            "cer-unsegmented" Octets, "utc-no-seconds" Utc, "utc-offset" Utc, "gen-local" Gen,
            "gen-hour-only" Gen, "gen-comma" Gen, "gen-fraction-zeros" Gen,
            "real-even-mantissa-sent" Real;
        Malformed: "bmp-odd-length" Bmp, "bits-empty-unused" Bits, "tag-long-form-small" Int,
            "tag-leading-zero" Tag31, "constructed-bits-gap" Bits, "indefinite-primitive" Octets,
            "int-padded" Int, "int-padded-negative" Int, "int-no-contents" Int,
            "null-with-contents" Nothing, "boolean-two-octets" Flag, "oid-padded-arc" Oid,
            "oid-empty" Oid, "gen-month-13" Gen;
        Duplicate: "set-repeated" SetOptional;
        MissingField: "set-missing" SetByTag, "explicit-empty" Wrapped;
        UnexpectedTag: "optional-malformed" Wrapped, "explicit-two-values" Inner,
            "sequence-extra-field" Pair;
        Truncated: "indefinite-unclosed" Pair;
        TrailingData: "trailing-octets" Flag;
    }
}
