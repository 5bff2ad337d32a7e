//! The longest value of each kind of type.

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, BitString, Containing, Integer, Oid, UnknownAdditions,
    UnknownAlternative, WithRaw,
};
use asn1_core_suite::cases::*;
use asn1_core_suite::{Rule, with_rule};
use heapless::{String as Chars, Vec as Few};

use crate::bound;

/// Checks by how much each bound exceeds the encoding of `value`: not at all, but as `slack` says.
#[track_caller]
fn reaches<T: Asn1Encode>(value: T, slack: &[(&str, usize)]) {
    let spare = |rule| bound::<T>(rule) as isize - rule.encoded_len(&value).unwrap() as isize;
    let allowed = |rule: Rule| slack.iter().find(|(rules, _)| rule.is(rules)).map_or(0, |s| s.1);
    let (found, expected): (Vec<_>, Vec<_>) =
        Rule::ALL.iter().map(|&rule| ((rule, spare(rule)), (rule, allowed(rule) as isize))).unzip();
    assert_eq!(found, expected);
}

#[test]
fn the_widest_integers_reach_the_bound() {
    #[derive(Asn1Encode)]
    struct Big(#[asn1(range = -1..=70_000)] Integer);

    reaches((u8::MAX, i16::MIN, u32::MAX, u64::MAX, i128::MAX, u128::MAX), &[]);
    reaches((FromTen(u64::MAX), FromMinusTen(i64::MAX), UpToTen(i64::MIN)), &[]);
    reaches((IntExt(i64::MIN), U64Plus(1 << 64), Big(70_000.into()), WideItems::Far), &[]);
}

#[test]
fn an_empty_message_is_one_octet_in_per() {
    reaches(Nothing, &[]);
}

#[test]
fn the_longest_strings_reach_the_bound() {
    #[derive(Asn1Encode)]
    struct Held {
        text: Chars<5>,
        #[asn1(string = universal, size = 1..=3)]
        wide: String,
        #[asn1(bits, size = 36)]
        cell: u64,
    }

    reaches((OctVar255::around(vec![0; 255]), NumVar4::around("1234".into())), &[]);
    reaches((Utf8Fix2("𝄞𝄞".into()), AlphaSized("abcd".into())), &[]);
    reaches(Held { text: "abcde".try_into().unwrap(), wide: "abc".into(), cell: 1 }, &[]);
    reaches(NamedRange([true; 12].into_iter().collect()), &[]);
}

#[test]
fn fragments_and_segments_are_counted() {
    #[derive(Asn1Encode)]
    struct Long(#[asn1(size = 0..=100_000)] Vec<u8>);
    #[derive(Asn1Encode)]
    struct LongBits(#[asn1(size = 0..=7992 * 3)] BitString);

    // The bound allows for a last segment with a long length, and for padding before a fragment.
    reaches(Long(vec![0; 100_000]), &[("aper", 2)]);
    reaches(LongBits([true; 7992 * 3].into_iter().collect()), &[]);
    reaches(ListTo65535(vec![true; 65535]), &[]);
}

#[test]
fn every_member_and_the_longest_alternative_reach_the_bound() {
    let first = Some(FirstGroup { c: Some(7), d: Some(()) });
    let second = Some(SecondGroup { e: 7, f: Some(true) });
    reaches(Grouped { a: true, b: Some(true), first, second }, &[]);
    let pick = NestedPick::Inner { flag: Some(true), text: "abcdefgh".into() };
    reaches(Nested { first: Some(true), pick, last: Some(true) }, &[]);
    reaches((PickNew::C(u16::MAX), FarAlts::C, Items65::X65), &[]);
    reaches((WrappedDefault { v: i64::MIN, w: true }, SetLongTags { a: true, b: true }), &[]);
    reaches(SetWithChoice { plain: 255, pick: SetPick::Hi(255) }, &[]);
}

#[test]
fn open_types_and_contained_values_reach_the_bound() {
    #[derive(Asn1Encode)]
    #[asn1(open)]
    enum Body {
        #[asn1(key = 1)]
        Short(bool),
        #[asn1(key = 2)]
        Long([u8; 200]),
    }
    #[derive(Asn1Encode)]
    #[asn1(explicit = application(40))]
    struct Keyed(u8, #[asn1(defined_by = 0)] Body, Containing<(u16, bool)>);

    // The key that selects the long variant is not the longest key.
    reaches(Keyed(2, Body::Long([0; 200]), Containing((u16::MAX, true))), &[("ber der cer", 1)]);
    let short = Keyed(1, Body::Short(true), Containing((0, true)));
    assert!(Rule::Der.encoded_len(&short).unwrap() < 30);
}

#[test]
fn what_fills_its_storage_stays_within_the_bound() {
    #[derive(Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Old {
        a: bool,
        #[asn1(unknown)]
        rest: UnknownAdditions<Few<u8, 12>>,
    }
    #[derive(Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    enum OldPick {
        A(bool),
        B(#[asn1(range = 0..=7)] u8),
        #[asn1(unknown)]
        Unknown(UnknownAlternative<Few<u8, 5>>),
    }
    type Kept = (Old, OldPick, Oid<Few<u8, 4>>, WithRaw<u16, Few<u8, 5>>);

    for &rule in Rule::ALL {
        let mut kept = 0;
        for len in 0..16 {
            let new = RecNew { a: true, b: None, c: Some(vec![1; len]), d: None };
            let sent = (new, PickNew::C(u16::MAX), asn1_core::oid!("1.2.3.4.5"), u16::MAX);
            if let Ok(value) = rule.decode::<Kept>(&rule.encode(&sent).unwrap()) {
                assert!(rule.encoded_len(&value).unwrap() <= bound::<Kept>(rule), "{rule:?}");
                kept += 1;
            }
        }
        assert!((1..16).contains(&kept), "{rule:?} kept {kept} lengths");

        let bytes = rule.encode(&[7u8; 6]).unwrap();
        let any: Any<Few<u8, 8>> = with_rule!(rule, R => Any::decode::<R>(&bytes)).unwrap();
        assert!(rule.encoded_len(&(any,)).unwrap() <= bound::<(Any<Few<u8, 8>>,)>(rule));
    }
}
