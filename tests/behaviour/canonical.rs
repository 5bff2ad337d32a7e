//! What a canonical rule writes, it reads; and where BER differs from DER.

use asn1_core::{
    Any, Asn1Codec, Asn1Decode, Asn1Encode, Ber, BitString, Cer, Compact, Der, ErrorKind, Options,
    UnknownAdditions, UnknownAlternative, WithRaw,
};
use asn1_core_suite::{hex, tlv::tlv, unhex};

use crate::expect::kind;
use crate::trio::Trio;

/// Elements that break X.690 8 or 11, each beside one that does not.
const PAIRS: &[(&str, &str)] = &[
    ("010101", "0101ff"),
    ("02020005", "02020080"),
    ("0a02ff80", "0a0180"),
    ("030204f1", "030204f0"),
    ("030107", "030100"),
    ("050100", "0500"),
    ("06032a8001", "06042a818001"),
    ("0903800002", "0903800101"),
    ("0903900101", "090140"),
    ("09020131", "0906 03 312e452b30"),
    ("0906 03 31302e4531", "0907 03 2d312e452d31"),
    ("170b 32343032323931323030 5a", "170d 323430323239313230303030 5a"),
    ("1812 3230323430323239313230303030 2e3530 5a", "1811 3230323430323239313230303030 2e35 5a"),
    ("3106 020105 020104", "3106 020104 020105"),
    // A SET is in the order of its tags, which is not that of its encodings.
    ("3104 8200 8100", "3104 a000 8100"),
];

const CHECKED: Options = Options::new().check_kept_contents(true);

fn inside(identifier: u8, elements: &str) -> String {
    hex(&tlv(&[identifier], &unhex(elements)))
}

#[test]
fn the_contents_of_an_any_are_checked_on_request_and_on_their_way_from_ber_to_der() {
    let new = || Trio::<(Any,)>::new("SEQUENCE { x ANY }");
    let (trio, checked) = (new(), new().with(CHECKED));
    for (bad, good) in PAIRS {
        // Deeper than eight levels, the quick check hands over to the plain one.
        for levels in [0, 1, 10] {
            let nest = |element: &str| {
                inside(0x30, &(0..levels).fold(element.into(), |all: String, _| inside(0xa1, &all)))
            };
            trio.passes_on::<Der>(&nest(bad));
            checked.refuses::<Der, Ber>(&nest(bad), "NotCanonical");
            trio.refuses::<Ber, Der>(&nest(bad), "WrongRules");
            checked.passes_on::<Ber>(&nest(bad));
            checked.passes_on::<Der>(&nest(good));
            trio.gives::<Ber, Der>(&nest(good), &nest(good));
        }
    }
    trio.passes_on::<Cer>("3080 010101 0000");
    checked.passes_on::<Cer>("3080 3180 020104 020105 0000 0000");
    checked.refuses::<Cer, Cer>("3080 010101 0000", "NotCanonical");
    checked.refuses::<Cer, Cer>("3080 3180 020105 020104 0000 0000", "NotCanonical");
    checked.refuses::<Cer, Cer>("3080 2380 038203e8 00*1000 030204f1 0000 0000", "NotCanonical");
    checked.passes_on::<Cer>("3080 2380 038203e8 00*1000 030204f0 0000 0000");
}

#[test]
fn unknown_extensions_are_held_to_der_as_an_any_is() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(set, extensible)]
    struct Bag {
        #[asn1(implicit = 0)]
        a: u8,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
    }

    let bag = Trio::<Bag>::new("SET { a [0] INTEGER, ... }");
    bag.passes_on::<Der>("3106 010101 800101");
    let bag = bag.with(CHECKED);
    bag.refuses::<Der, Der>("3106 010101 800101", "NotCanonical");
    bag.refuses::<Ber, Der>("3106 010101 800101", "WrongRules");
    bag.refuses::<Ber, Der>("3109 800101 850100 850101", "comes twice");
    bag.refuses::<Ber, Der>("310b 850100 8600 800101 850101", "comes twice");
    let len = |ber| Bag::decode::<Ber>(&unhex(ber)).unwrap().encoded_len::<Der>();
    assert_eq!(kind(len("310b 850100 8600 800101 850101")), ErrorKind::WrongRules);
    assert_eq!(len("3108 8600 800101 850100"), Ok(10));
    bag.gives::<Ber, Der>("3108 8600 800101 850100", "3108 800101 850100 8600");

    let either = Trio::<Either>::new("CHOICE { c [5] BOOLEAN, ..., d [1] BOOLEAN }");
    either.refuses::<Ber, Der>("a703 010101", "WrongRules");
    either.passes_on::<Der>("a703 010101");
    either.with(CHECKED).refuses::<Der, Der>("a703 010101", "NotCanonical");
}

#[test]
fn a_with_raw_from_ber_is_written_in_der_only_if_it_is_the_der_of_its_value() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Signed {
        #[asn1(default = false)]
        flag: bool,
        #[asn1(set_of)]
        numbers: Vec<u16>,
    }

    let kept = |ber| WithRaw::<Signed>::decode::<Ber>(&unhex(ber)).unwrap();
    for ber in ["3005 800101 a100", "3005 800100 a100", "3008 a106 020105 020104"] {
        assert_eq!(kept(ber).encode::<Ber>(), Ok(unhex(ber)));
        assert_eq!(kind(kept(ber).encode::<Der>()), ErrorKind::WrongRules, "{ber}");
        assert_eq!(kind(kept(ber).encode::<Compact<Der>>()), ErrorKind::WrongRules, "{ber}");
    }
    for ber in ["3005 800101 a100", "3005 800100 a100", "3008 a106 020105 020104"] {
        let nested = WithRaw::<(u8, WithRaw<Signed>)>::decode::<Ber>(&unhex(&inside(
            0x30,
            &format!("020101 {ber}"),
        )));
        let value = (true, nested.unwrap());
        assert_eq!(value.encoded_len::<Der>(), Err(value.encode::<Der>().unwrap_err()), "{ber}");
    }
    let der = "300b 8001ff a106 020104 020105";
    assert_eq!((true, kept(der), kept(der), 5u8).encoded_len::<Der>(), Ok(2 + 3 + 13 + 13 + 3));
    assert_eq!(kept(der).encode::<Der>(), Ok(unhex(der)));
}

#[test]
fn whatever_der_writes_of_damaged_ber_it_reads_and_writes_again() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(set, extensible)]
    struct Bag {
        #[asn1(implicit = 0, set_of)]
        numbers: Vec<u16>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(extensible)]
    struct Keeper {
        any: Any,
        raw: WithRaw<Bag>,
        bag: Bag,
        either: Either,
        #[asn1(implicit = 2, default = false)]
        flag: bool,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
    }

    let bag = "310e a006 020101 020102 8400 8502 0000";
    let good = format!("3107 0101ff 030204f0 {bag} {bag} a703 0101ff 8201ff 8900 020105");
    let (good, mut written) = (unhex(&inside(0x30, &good)), 0);
    for (at, octet) in (0..good.len()).flat_map(|at| (0..=255).map(move |octet| (at, octet))) {
        let mut ber = good.clone();
        ber[at] = octet;
        let Ok(value) = Keeper::decode::<Ber>(&ber) else { continue };
        let der = value.encode::<Der>();
        assert_eq!(value.encoded_len::<Der>(), der.clone().map(|der| der.len()), "{}", hex(&ber));
        if let Ok(der) = der {
            let again = CHECKED.decode::<Der, Keeper>(&der).and_then(|value| value.encode::<Der>());
            assert_eq!(again, Ok(der), "{}", hex(&ber));
            written += 1;
        }
    }
    assert!(written > 1000, "{written}");
}

#[test]
fn what_der_kept_unchecked_is_written_again_and_passes_through_serde() {
    let bytes = unhex("3004 02020005");
    let any = <Any>::decode::<Der>(&bytes).unwrap();
    assert_eq!(any.encode::<Der>().as_ref(), Ok(&bytes));
    assert_eq!(serde_json::from_str::<Any>(r#"["DER","300402020005"]"#).unwrap(), any);

    let json = r#"[[["DER","02020005"]],"DER","300402020005",0,0]"#;
    let raw: WithRaw<(Any,)> = serde_json::from_str(json).unwrap();
    assert_eq!(raw.encode::<Der>(), Ok(bytes));
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(extensible)]
enum Either {
    #[asn1(implicit = 5)]
    C(bool),
    #[asn1(implicit = 1, extension)]
    D(bool),
    #[asn1(unknown)]
    Unknown(UnknownAlternative),
}

/// X.690 9.3.
#[test]
fn a_choice_in_a_cer_set_sorts_by_the_least_of_all_its_tags() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(set)]
    struct Both {
        #[asn1(implicit = 3)]
        a: bool,
        b: Either,
    }

    let both =
        Trio::<Both>::new("SET { a [3] BOOLEAN, b CHOICE { c [5] BOOLEAN, ..., d [1] BOOLEAN } }");
    both.passes_on::<Cer>("3180 850100 8301ff 0000");
    both.passes_on::<Cer>("3180 870100 8301ff 0000");
    both.refuses::<Cer, Cer>("3180 8301ff 850100 0000", "NotCanonical");
    both.gives::<Ber, Cer>("3180 8301ff 850100 0000", "3180 850100 8301ff 0000");
    both.gives::<Cer, Der>("3180 850100 8301ff 0000", "3106 8301ff 850100");
}

#[test]
fn ber_keeps_named_bits_at_their_least_size_and_der_does_not() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(named_bits, size = 2..=8)]
    struct Radios(BitString);

    let radios = Trio::<Radios>::new("BIT STRING { utran(0), geran(1) } (SIZE (2..8))");
    radios.passes_on::<Ber>("03020600");
    radios.gives::<Ber, Ber>("03020080", "03020680");
    radios.gives::<Ber, Ber>("030100", "03020600");
    radios.gives::<Ber, Der>("03020600", "030100");
}
