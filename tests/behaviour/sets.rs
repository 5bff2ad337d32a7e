//! SETs whose order is not plain.

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Cer, Der, ErrorKind, UnknownAdditions};
use asn1_core_suite::cases::SetPick;
use asn1_core_suite::tlv::tlv;
use asn1_core_suite::{Rule, unhex};

use crate::expect::{is, kind, refusal};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
enum Wide {
    #[asn1(implicit = 7)]
    High(bool),
    #[asn1(implicit = 0)]
    Low(bool),
}

#[test]
fn untagged_choices_sort_by_the_tag_sent_in_der_and_by_their_least_in_cer() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(set)]
    struct Picks(#[asn1(implicit = 3)] (), SetPick, Option<Wide>);

    let high = Picks((), SetPick::Hi(2), Some(Wide::High(true)));
    assert_eq!(high.encode::<Cer>(), Ok(unhex("3180 8701ff 850102 8300 0000")));
    is(high, "3108 8300 850102 8701ff");
    is(Picks((), SetPick::Hi(2), Some(Wide::Low(true))), "3108 8001ff 8300 850102");
    is(Picks((), SetPick::Lo(2), None), "3105 810102 8300");

    assert_eq!(refusal::<Picks>("3108 8701ff 850102 8300").kind(), ErrorKind::NotCanonical);
    let der_order = unhex("3180 8300 850102 8701ff 0000");
    assert_eq!(kind(Picks::decode::<Cer>(&der_order)), ErrorKind::NotCanonical);
    let both = unhex("3108 810101 8300 850102");
    assert_eq!(kind(Picks::decode::<Ber>(&both)), ErrorKind::Duplicate);
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Group {
    #[asn1(implicit = 6)]
    late: u8,
    #[asn1(implicit = 4)]
    early: Option<bool>,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(set, extensible)]
struct Versioned {
    #[asn1(implicit = 2)]
    root: bool,
    #[asn1(extension_group)]
    group: Option<Group>,
    #[asn1(extension, implicit = 8)]
    added: Option<()>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

#[test]
fn the_members_of_a_group_are_sorted_among_the_others() {
    let versioned =
        |group| Versioned { root: true, group, added: Some(()), unknown: <_>::default() };
    let full = || versioned(Some(Group { late: 1, early: Some(false) }));
    is(full(), "310b 8201ff 840100 860101 8800");
    is(versioned(None), "3105 8201ff 8800");
    assert_eq!(Versioned::decode::<Ber>(&unhex("310b 860101 8800 8201ff 840100")), Ok(full()));
    assert_eq!(refusal::<Versioned>("3106 8201ff 840100").kind(), ErrorKind::MissingField);
    for &rule in Rule::ALL {
        assert_eq!(rule.decode(&rule.encode(&full()).unwrap()), Ok(full()), "{rule:?}");
    }
}

#[test]
fn unknown_members_keep_their_places_in_der_and_may_stand_anywhere_in_ber() {
    let der = unhex("310c 8100 8201ff 8501aa 8800 8900");
    assert_eq!(Versioned::decode::<Der>(&der).unwrap().encode::<Der>().as_ref(), Ok(&der));
    let shuffled = "310c 8900 8800 8501aa 8201ff 8100";
    assert_eq!(Versioned::decode::<Ber>(&unhex(shuffled)).unwrap().encode::<Der>(), Ok(der));
    assert_eq!(refusal::<Versioned>(shuffled).kind(), ErrorKind::NotCanonical);
}

#[test]
fn a_set_of_seventy_members_comes_in_any_order() {
    macro_rules! large {
        ($($field:ident $tag:literal)*) => {
            #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
            #[asn1(set)]
            struct Large {
                $(#[asn1(implicit = $tag)] $field: u8,)*
            }

            const LARGE: Large = Large { $($field: $tag),* };
        };
    }
    large! {
        a 69 b 68 c 67 d 66 e 65 f 64 g 63 h 62 i 61 j 60 k 59 l 58 m 57 n 56 o 55 p 54 q 53 r 52
        s 51 t 50 u 49 v 48 w 47 x 46 y 45 z 44 aa 43 ab 42 ac 41 ad 40 ae 39 af 38 ag 37 ah 36
        ai 35 aj 34 ak 33 al 32 am 31 an 30 ao 29 ap 28 aq 27 ar 26 at 25 au 24 av 23 aw 22 ax 21
        ay 20 az 19 ba 18 bb 17 bc 16 bd 15 be 14 bf 13 bg 12 bh 11 bi 10 bj 0 bk 1 bl 2 bm 3 bn 4
        bo 5 bp 6 bq 7 br 8 bs 9
    }

    let member = |n: u8| if n < 31 { vec![0x80 | n, 1, n] } else { vec![0x9f, n, 1, n] };
    let set =
        |order: &[u8]| tlv(&[0x31], &order.iter().flat_map(|&n| member(n)).collect::<Vec<_>>());
    let mut order: Vec<u8> = (0..70).collect();
    assert_eq!(LARGE.encode::<Der>(), Ok(set(&order)));
    assert_eq!(Large::decode::<Der>(&set(&order)), Ok(LARGE));

    fastrand::Rng::with_seed(1).shuffle(&mut order);
    assert_eq!(Large::decode::<Ber>(&set(&order)), Ok(LARGE));
    assert_eq!(kind(Large::decode::<Der>(&set(&order))), ErrorKind::NotCanonical);
    for n in 0..70 {
        let twice = set(&[&order[..], &[n]].concat());
        assert_eq!(kind(Large::decode::<Ber>(&twice)), ErrorKind::Duplicate, "{n}");
        let without: Vec<u8> = order.iter().copied().filter(|&other| other != n).collect();
        assert_eq!(kind(Large::decode::<Ber>(&set(&without))), ErrorKind::MissingField, "{n}");
    }
}
