//! `Rest`: all that is left of an encoding.

use asn1_core::{
    Aper, Asn1Codec, Asn1Decode, Asn1Encode, Ber, Cer, Coer, Compact, Containing, Der, ErrorKind,
    Jer, Oer, Rest, Rules, Uper, max_encoded_len,
};
use asn1_core_suite::{Rule, assert_strategies_agree, unhex};

use crate::expect::kind;

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
struct Token {
    flag: bool,
    rest: Rest,
}

fn token(rest: &str) -> Token {
    Token { flag: true, rest: Rest::new(unhex(rest)) }
}

#[test]
fn a_rest_is_what_follows_the_last_member_in_every_rule() {
    for (rules, empty, full) in [
        ("ber der", "3003 8001ff", "3005 8001ff 0500"),
        ("cer", "3080 8001ff 0000", "3080 8001ff 0500 0000"),
        ("aper uper", "80", "828000"),
        ("oer coer", "ff", "ff 0500"),
    ] {
        for &rule in Rule::ALL.iter().filter(|rule| rule.is(rules)) {
            let mut reused = token("aa");
            for (value, bytes) in [(token("0500"), unhex(full)), (token("-"), unhex(empty))] {
                assert_eq!(rule.encode(&value).as_ref(), Ok(&bytes), "{rule:?}");
                rule.decode_into(&mut reused, &bytes).unwrap();
                assert_eq!(reused, value, "{rule:?}");
                assert_eq!(rule.encode(&reused).as_ref(), Ok(&bytes), "{rule:?}");
                assert_strategies_agree::<Token>(rule, &bytes);
            }
        }
    }
    for (value, json) in
        [(token("-"), r#"{"flag":true}"#), (token("05"), r#"{"flag":true,"rest":"05"}"#)]
    {
        assert_eq!(value.encode::<Jer>().unwrap(), json.as_bytes());
        assert_eq!(Token::decode::<Compact<Jer>>(json.as_bytes()), Ok(value));
    }
}

#[test]
fn a_rest_need_not_be_ber_unless_only_an_end_of_contents_ends_it() {
    let der = unhex("3006 8001ff 0000ff");
    assert_eq!(Token::decode::<Der>(&der), Ok(token("0000ff")));
    assert_eq!(token("0000ff").encode::<Der>(), Ok(der));
    assert_eq!(kind(token("0000ff").encode::<Cer>()), ErrorKind::WrongRules);
    let ber = unhex("3080 3080 8001ff 3080 0000 0000 0500 0000");
    assert_eq!(<(Token, ())>::decode::<Ber>(&ber), Ok((token("3080 0000"), ())));
    assert_eq!(kind(Token::decode::<Ber>(&unhex("3080 8001ff 0500"))), ErrorKind::Truncated);
}

#[test]
fn a_received_rest_stays_in_its_rules_unless_it_is_empty() {
    let kept = Token::decode::<Uper>(&unhex("c4")).unwrap();
    assert_eq!((kept.rest.as_bytes(), kept.rest.bit_len()), (&[0x88][..], 7));
    assert_eq!(kept.encode::<Uper>(), Ok(unhex("c4")));
    for refused in [kept.encode::<Aper>(), kept.encode::<Der>()] {
        assert_eq!(kind(refused), ErrorKind::WrongRules);
    }
    assert_eq!(Token::decode::<Uper>(&[0x80]).unwrap().encode::<Coer>(), Ok(vec![0xff]));
    let ber = Token::decode::<Ber>(&unhex("3006 8001ff 010101")).unwrap();
    assert_eq!(kind(ber.encode::<Der>()), ErrorKind::WrongRules);
}

#[test]
fn a_rest_moves_within_an_octet_with_all_its_bits_but_not_in_aligned_per() {
    let unaligned = Token::decode::<Uper>(&unhex("ff80")).unwrap();
    assert_eq!((true, unaligned).encode::<Uper>(), Ok(unhex("ffc000")));
    let aligned = Token::decode::<Aper>(&unhex("ff80")).unwrap();
    assert_eq!(kind((true, aligned).encode::<Aper>()), ErrorKind::WrongRules);
}

#[test]
fn a_rest_ends_with_the_string_that_contains_it_and_has_no_end_in_a_prefix() {
    let value = (Containing(token("05")), 7u8);
    assert_eq!(<(Containing<Token>, u8)>::decode::<Oer>(&unhex("02ff05 07")).as_ref(), Ok(&value));
    let bytes = unhex("028280 07 aa");
    assert_eq!(<(Containing<Token>, u8)>::decode_prefix::<Uper>(&bytes), Ok((value, &[0xaa][..])));
    assert_eq!(kind(Token::decode_prefix::<Uper>(&[0x80, 0xaa])), ErrorKind::WrongRules);
    assert_eq!(kind(Token::decode_prefix::<Oer>(&[0xff, 0xaa])), ErrorKind::WrongRules);
    // X.691 11.1: a message without bits is one octet.
    assert_eq!(<(Rest,)>::decode::<Uper>(&[0]), Ok((Rest::empty(),)));
    assert_eq!(Containing::<(Rest,)>::decode::<Aper>(&[1, 0]), Ok(Containing((Rest::empty(),))));
}

#[derive(Debug, PartialEq, Asn1Codec)]
struct Tagged<S: AsRef<[u8]>> {
    #[asn1(implicit = 1)]
    contents: Rest<S>,
    flag: bool,
}

#[test]
fn under_an_implicit_tag_a_rest_is_the_contents_of_an_element() {
    let primitive = Tagged { contents: Rest::new(vec![0xab]), flag: true };
    let constructed = Tagged { contents: Rest::constructed(vec![5, 0]), flag: true };
    for (rule, value, bytes) in [
        (Rule::Der, &primitive, "3006 8101ab 0101ff"),
        (Rule::Der, &constructed, "3007 a1020500 0101ff"),
        (Rule::Cer, &constructed, "3080 a180 0500 0000 0101ff 0000"),
        (Rule::Uper, &primitive, "01ab80"),
        (Rule::Oer, &primitive, "01abff"),
    ] {
        assert_eq!(rule.encode(value), Ok(unhex(bytes)));
        assert_eq!(rule.decode(&unhex(bytes)).as_ref(), Ok(value));
        assert_strategies_agree::<Tagged<Vec<u8>>>(rule, &unhex(bytes));
    }
    assert_eq!(kind(constructed.encode::<Oer>()), ErrorKind::WrongRules);
}

#[test]
fn under_an_explicit_tag_a_rest_is_all_that_the_tag_holds() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Growing {
        flag: bool,
        later: Option<Rest>,
    }

    let value = Growing { flag: true, later: Some(Rest::new(vec![5, 0])) };
    assert_eq!(value.encode::<Der>(), Ok(unhex("3007 8001ff a1020500")));
    assert_eq!(Growing::decode::<Ber>(&unhex("3009 8001ff a180 0500 0000")), Ok(value));
}

#[test]
fn a_rest_is_bounded_by_its_storage() {
    fn fits<R: Rules>() {
        type Small = heapless::Vec<u8, 2>;
        let contents = Rest::new(Small::from([5, 0]));
        let value = (Tagged { contents: contents.clone(), flag: true }, contents);
        let bound = max_encoded_len::<R, (Tagged<Small>, Rest<Small>)>();
        assert!((0..=3).contains(&(bound - value.encoded_len::<R>().unwrap())), "{}", R::NAME);
    }
    fits::<Der>();
    fits::<Cer>();
    fits::<Uper>();
    fits::<Oer>();
}

#[test]
fn a_rest_passes_through_serde_and_is_empty_where_it_is_missing() {
    #[derive(serde::Deserialize)]
    struct Future {
        rest: Rest,
    }

    let kept = Token::decode::<Uper>(&unhex("c4")).unwrap().rest;
    let json = serde_json::to_string(&kept).unwrap();
    assert_eq!(json, r#"["UPER","88",false,-1]"#);
    let token = Token { flag: true, rest: serde_json::from_str(&json).unwrap() };
    assert_eq!(token.encode::<Uper>(), Ok(unhex("c4")));
    assert!(serde_json::from_str::<Rest>(r#"["UPER","88",false,99]"#).is_err());
    assert!(serde_json::from_str::<Future>("{}").unwrap().rest.is_empty());
}
