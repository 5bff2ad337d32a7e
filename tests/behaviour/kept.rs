//! `Any` and `WithRaw`, and the rules in which their bytes may be written.

use asn1_core::{Any, Asn1Decode, Asn1Encode, Ber, Cer, Der, ErrorKind, WithRaw};
use asn1_core_suite::{Rule, unhex, with_rule};

use crate::expect::kind;

#[test]
fn kept_bytes_are_written_only_in_rules_where_they_are_valid() {
    let value = (true, 300u16);
    for &from in Rule::ALL {
        let bytes = from.encode(&value).unwrap();
        let any = (with_rule!(from, R => Any::from_encoded::<R>(bytes.clone())).unwrap(),);
        let raw = from.decode::<WithRaw<(bool, u16)>>(&bytes).unwrap();
        for &to in Rule::ALL {
            let valid = from == to
                || from.is("der cer") && to.is("ber")
                || from.is("ber") && to.is("der")
                || from.is("coer") && to.is("oer");
            let (any, raw) = (to.encode(&any), to.encode(&raw));
            if valid {
                assert_eq!(raw.as_ref(), Ok(&bytes), "{from:?} to {to:?}");
                assert!(any.unwrap().windows(bytes.len()).any(|window| window == bytes));
            } else {
                assert_eq!(
                    [kind(any), kind(raw)],
                    [ErrorKind::WrongRules; 2],
                    "{from:?} to {to:?}"
                );
            }
        }
    }
}

#[test]
fn ber_passes_into_der_only_if_its_tags_and_lengths_are_canonical() {
    for ber in ["3080 0500 0000", "3003 058100", "3005 2403 0401aa", "3004 3080 0000"] {
        let any = Any::from_encoded::<Ber>(unhex(ber)).unwrap();
        assert_eq!(any.encode::<Ber>(), Ok(unhex(ber)));
        assert_eq!(kind(any.encode::<Der>()), ErrorKind::WrongRules, "{ber}");
        assert_eq!(kind(Any::from_encoded::<Der>(unhex(ber))), ErrorKind::NotCanonical, "{ber}");
    }
}

#[test]
fn an_any_is_exactly_one_element() {
    use ErrorKind::{Malformed, TrailingData, Truncated};
    for (ber, expected) in [
        ("-", Truncated),
        ("0402aa", Truncated),
        ("0500 0500", TrailingData),
        ("3002 0401", Malformed),
    ] {
        assert_eq!(kind(Any::from_encoded::<Ber>(unhex(ber))), expected, "{ber}");
    }
    assert!(Any::from_encoded::<Ber>([0, 0]).is_err());
}

#[test]
fn an_any_is_decoded_in_its_own_family_of_rules() {
    let any = Any::from_value::<Cer>(&[7u16]).unwrap();
    assert_eq!(any.decode_as::<Ber, [u16; 1]>(), Ok([7]));
    assert_eq!(kind(any.decode_as::<Der, [u16; 1]>()), ErrorKind::NotCanonical);
    for &rule in Rule::ALL.iter().filter(|rule| !rule.is("ber der cer")) {
        assert_eq!(kind(with_rule!(rule, R => any.decode_as::<R, bool>())), ErrorKind::WrongRules);
    }
}

#[test]
fn signed_attributes_keep_their_bytes_and_give_them_under_their_own_tag() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(set_of)]
    struct Attributes(Vec<u16>);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Signer {
        #[asn1(implicit = 0)]
        signed: Option<WithRaw<Attributes>>,
    }

    let ber = unhex("3009 a007 02810105 020104");
    let signer = Signer::decode::<Ber>(&ber).unwrap();
    assert_eq!(signer.encode::<Ber>().as_ref(), Ok(&ber));
    let signed = signer.signed.unwrap();
    assert_eq!((&signed.0[..], signed.as_bytes()), (&[5, 4][..], &ber[2..]));
    assert_eq!(signed.to_bytes_with_own_tag(), unhex("3107 02810105 020104"));

    let built = WithRaw::new::<Der>(Attributes(vec![5, 4])).unwrap();
    assert_eq!(built.as_bytes(), unhex("3106 020104 020105"));
    assert_eq!(
        Signer { signed: Some(built) }.encode::<Der>(),
        Ok(unhex("3008 a006 020104 020105"))
    );
}

#[test]
fn a_with_raw_is_built_in_a_buffer_that_is_large_enough() {
    let mut buffer = [0; 3];
    assert_eq!(WithRaw::new_in_slice::<Der>(5u16, &mut buffer).unwrap().as_bytes(), [2, 1, 5]);
    assert_eq!(kind(WithRaw::new_in_slice::<Der>(500u16, &mut buffer)), ErrorKind::BufferFull);
}

#[test]
fn an_any_is_decoded_with_options_and_lends_the_input() {
    let lenient = asn1_core::Options::new().lenient(true);
    let padded = Any::<&[u8]>::decode::<Der>(b"\x02\x02\x00\x05").unwrap();
    assert_eq!(lenient.decode_any::<Der, u8>(padded), Ok(5));
    assert_eq!(kind(lenient.decode_any::<asn1_core::Oer, u8>(padded)), ErrorKind::WrongRules);

    let text = |der| lenient.decode_any::<Der, &str>(Any::decode::<Der>(der).unwrap());
    assert_eq!(text(b"\x0c\x02hi"), Ok("hi"));
}
