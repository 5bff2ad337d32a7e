//! Versions of a protocol that talk to each other.

use asn1_core::{
    Asn1Decode, Asn1Encode, Compact, Der, ErrorKind, Oer, Rules, UnknownAdditions, Uper,
    max_encoded_len,
};
use asn1_core_suite::cases::{Grouped, ModeNew, ModeOld, PickNew, PickOld, RecMid, RecNew};
use asn1_core_suite::{Rule, cases, hex, unhex};

use crate::expect::{is, kind, refusal};

/// `RecMid`, keeping what it does not know.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Relay {
    a: bool,
    #[asn1(extension)]
    b: Option<u8>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

fn newer_records() -> impl Iterator<Item = RecNew> {
    let octets = [None, Some(vec![]), Some(vec![0xab; 200]), Some(vec![0xcd; 17_000])];
    (0..16).map(move |n| RecNew {
        a: true,
        b: (n & 1 > 0).then_some(9),
        d: (n & 2 > 0).then_some(()),
        c: octets[n >> 2].clone(),
    })
}

#[test]
fn a_relay_passes_unknown_additions_on_byte_for_byte() {
    for (&rule, new) in
        Rule::ALL.iter().flat_map(|rule| newer_records().map(move |new| (rule, new)))
    {
        let bytes = rule.encode(&new).unwrap();
        let mut relay = rule.decode::<Relay>(&bytes).unwrap();
        assert_eq!(rule.encode(&relay).map(|b| hex(&b)), Ok(hex(&bytes)), "{rule:?}");
        assert_eq!(rule.decode(&bytes), Ok(RecMid { a: true, b: new.b }), "{rule:?}");

        relay.b = relay.b.xor(Some(1));
        let changed = rule.decode::<RecNew>(&rule.encode(&relay).unwrap());
        assert_eq!(changed, Ok(RecNew { b: relay.b, ..new }), "{rule:?}");
    }
}

#[test]
fn a_newer_peer_reads_an_older_one() {
    for &rule in Rule::ALL {
        let bytes = rule.encode(&RecMid { a: true, b: Some(9) }).unwrap();
        assert_eq!(rule.decode(&bytes), Ok(RecNew { a: true, b: Some(9), c: None, d: None }));
    }
}

#[test]
fn a_relay_passes_unknown_alternatives_and_items_on() {
    for &rule in Rule::ALL {
        for pick in [PickNew::C(300), PickNew::D, PickNew::F(true)] {
            let bytes = rule.encode(&pick).unwrap();
            let old = rule.decode::<PickOld>(&bytes).unwrap();
            assert!(matches!(old, PickOld::Unknown(_)));
            assert_eq!(rule.encode(&old), Ok(bytes), "{rule:?} {pick:?}");
        }
        let bytes = rule.encode(&ModeNew::Busy).unwrap();
        assert_eq!(rule.encode(&rule.decode::<ModeOld>(&bytes).unwrap()), Ok(bytes), "{rule:?}");
    }
}

#[test]
fn what_is_unknown_cannot_pass_into_another_family_of_rules() {
    let family =
        |rule: Rule| ["ber der cer", "oer coer", "aper", "uper"].map(|names| rule.is(names));
    for &from in Rule::ALL {
        let new = RecNew { a: true, b: None, c: Some(vec![1]), d: None };
        let relay: Relay = from.decode(&from.encode(&new).unwrap()).unwrap();
        let pick: PickOld = from.decode(&from.encode(&PickNew::C(1)).unwrap()).unwrap();
        let mode: ModeOld = from.decode(&from.encode(&ModeNew::Busy).unwrap()).unwrap();
        for &to in Rule::ALL.iter().filter(|&&to| family(to) != family(from)) {
            assert_eq!(kind(to.encode(&relay)), ErrorKind::WrongRules, "{from:?} to {to:?}");
            assert_eq!(kind(to.encode(&pick)), ErrorKind::WrongRules, "{from:?} to {to:?}");
            if from.is("aper uper") == to.is("aper uper") {
                assert_eq!(to.encode(&mode), to.encode(&ModeNew::Busy), "{from:?} to {to:?}");
            } else {
                assert_eq!(kind(to.encode(&mode)), ErrorKind::WrongRules, "{from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn without_an_unknown_variant_a_new_alternative_or_item_is_its_own_error() {
    #[derive(Debug, Asn1Decode)]
    #[asn1(automatic_tags, choice, extensible)]
    enum Pick {
        A,
        B,
    }

    #[derive(Debug, Asn1Decode)]
    #[asn1(extensible)]
    enum Mode {
        Off,
        On,
    }

    for &rule in Rule::ALL {
        let (pick, mode) =
            (rule.encode(&PickNew::D).unwrap(), rule.encode(&ModeNew::Idle).unwrap());
        assert_eq!(kind(rule.decode::<Pick>(&pick)), ErrorKind::UnknownExtension, "{rule:?}");
        assert_eq!(kind(rule.decode::<Mode>(&mode)), ErrorKind::UnknownExtension, "{rule:?}");
    }
}

#[test]
fn a_group_is_absent_when_all_of_it_is_and_whole_when_any_is() {
    for &rule in Rule::ALL {
        let none = Grouped { a: true, b: None, first: None, second: None };
        let bytes = rule.encode(&none);
        let first = Some(cases::FirstGroup { c: None, d: None });
        assert_eq!(rule.encode(&Grouped { first, ..none }), bytes, "{rule:?}");
    }
    let error = refusal::<Grouped>("3006 8001ff 8501ff");
    assert!(error.path().ends_with(".e"), "{error}");
}

#[test]
fn unknown_additions_stand_before_the_second_root_list() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Newer {
        a: bool,
        #[asn1(extension)]
        b: Option<u8>,
        #[asn1(extension)]
        added: Option<String>,
        z: u8,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Older {
        a: bool,
        #[asn1(extension)]
        b: Option<u8>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
        z: u8,
    }

    let newer = Newer { a: true, b: Some(2), added: Some("x".into()), z: 3 };
    for &rule in Rule::ALL {
        let bytes = rule.encode(&newer).unwrap();
        let older = rule.decode::<Older>(&bytes).unwrap();
        assert_eq!((older.b, older.z, rule.encode(&older)), (Some(2), 3, Ok(bytes)), "{rule:?}");
    }
    is(newer, "300c 8001ff 820102 830178 810103");
}

#[test]
fn a_group_is_validated() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, validate = Self::is_ordered)]
    struct Span {
        low: u8,
        high: u8,
    }

    impl Span {
        fn is_ordered(&self) -> bool {
            self.low <= self.high
        }
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Holder {
        #[asn1(extension_group)]
        span: Option<Span>,
    }

    fn refuses<R: Rules>(bytes: &[u8]) {
        let holder = |low, high| Holder { span: Some(Span { low, high }) };
        assert_eq!(kind(holder(9, 1).encode::<R>()), ErrorKind::Rejected);
        assert_eq!(kind(Holder::decode::<R>(bytes)), ErrorKind::Rejected);
        assert_eq!(kind(holder(1, 9).decode_into::<R>(bytes)), ErrorKind::Rejected);
    }

    is(Holder { span: Some(Span { low: 1, high: 9 }) }, "3006 800101 810109");
    refuses::<Der>(&unhex("3006 800109 810101"));
    refuses::<Compact<Der>>(&unhex("3006 800109 810101"));
    refuses::<Compact<Oer>>(&unhex("80 020780 020901"));
}

#[test]
fn absent_additions_of_a_newer_peer_keep_to_the_bound() {
    #[derive(Debug, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Old {
        #[asn1(extension)]
        known: Option<u8>,
        #[asn1(unknown)]
        rest: UnknownAdditions<heapless::Vec<u8, 4>>,
    }

    fn relayed<R: Rules>(from_newer: &str) -> Vec<u8> {
        let bytes = Old::decode::<R>(&unhex(from_newer)).unwrap().encode::<R>().unwrap();
        assert!(bytes.len() <= max_encoded_len::<R, Old>());
        bytes
    }

    assert_eq!(relayed::<Oer>("80 0900 8000000000000000 0107"), unhex("80 020780 0107"));
    assert_eq!(relayed::<Oer>("80 0300 8000 0107"), unhex("80 0300 8000 0107"));
    assert_eq!(relayed::<Uper>("bf 8000000000000000 0107"), unhex("80 808380"));
}
