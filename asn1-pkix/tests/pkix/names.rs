use asn1_pkix::x509::{GeneralName, Name};
use asn1_pkix::{Asn1Decode, Asn1Encode, Ber, Der, oids};

use crate::{der, hex};

/// A name that is one common name with this value.
fn printed(value: &str) -> String {
    let bytes = der(&format!("30{{31{{30{{0603550403 {value}}}}}}}"));
    Name::decode::<Der>(&bytes).unwrap().to_string()
}

#[test]
fn the_examples_of_rfc_4514_parse_to_their_der_and_print_again() {
    let dc = |text| format!("31{{30{{060a0992268993f22c640119 16{{{}}}}}}}", hex(text));
    let domain = dc("net") + &dc("example");
    let utf8 = |id, text| format!("30{{06{{{id}}} 0c{{{}}}}}", hex(text));
    let cn = |text| utf8("550403", text);
    for (text, front, last) in [
        ("UID=jsmith,DC=example,DC=net", &*domain, utf8("0992268993f22c640101", "jsmith")),
        (
            "OU=Sales+CN=J.  Smith,DC=example,DC=net",
            &domain,
            utf8("55040b", "Sales") + &cn("J.  Smith"),
        ),
        (
            r#"CN=James \"Jim\" Smith\, III,DC=example,DC=net"#,
            &domain,
            cn(r#"James "Jim" Smith, III"#),
        ),
        (r"CN=Before\0DAfter,DC=example,DC=net", &domain, cn("Before\rAfter")),
        ("1.3.6.1.4.1.1466.0=#04024869", "", "30{06082b060104018b3a00 04024869}".into()),
        ("CN=Lučić", "", cn("Lučić")),
    ] {
        let bytes = der(&format!("30{{{front} 31{{{last}}}}}"));
        assert_eq!(text.parse::<Name>().unwrap().encode::<Der>().unwrap(), bytes, "{text}");
        assert_eq!(Name::decode::<Der>(&bytes).unwrap().to_string(), text);
    }
    assert_eq!(r"CN=Lu\C4\8Di\c4\87".parse::<Name>(), "CN=Lučić".parse());
    assert_eq!("".parse::<Name>().unwrap().encode::<Der>().unwrap(), [0x30, 0]);
    assert_eq!(
        "C=NZ".parse::<Name>().unwrap().encode::<Der>().unwrap(),
        der("30{31{30{0603550406 13024e5a}}}")
    );
}

#[test]
fn special_and_hidden_characters_are_escaped_and_parse_back() {
    for (value, text) in [
        (" a b ", r"\ a b\ "),
        (" ", r"\ "),
        ("#a#", r"\#a#"),
        (r#"a"+,;<>\="#, r#"a\"\+\,\;\<\>\\="#),
        (r"a\", r"a\\"),
        ("a\0.org\n\x1b\x7f\u{9b}", r"a\00.org\0A\1B\7F\C2\9B"),
        ("\u{202e}a", r"\E2\80\AEa"),
        ("ที่", "ที่"),
    ] {
        assert_eq!(printed(&format!("0c{{{}}}", hex(value))), format!("CN={text}"));
        let name: Name = format!("CN={text},O=x").parse().unwrap();
        assert_eq!(name.texts(oids::COMMON_NAME).unwrap(), [value]);
    }
}

#[test]
fn every_string_type_prints_as_text_and_what_would_be_a_guess_as_hex() {
    for (value, text) in [
        ("1303 2a4026", "CN=*@&"),
        ("1401 e9", "CN=é"),
        ("1e02 20ac", "CN=€"),
        ("1c04 0001f600", "CN=😀"),
        ("1601 61", "CN=a"),
        ("1201 31", "CN=1"),
        ("1302 c3a9", "CN=#1302c3a9"),
        ("1601 e9", "CN=#1601e9"),
        ("0c01 ff", "CN=#0c01ff"),
        ("0201 05", "CN=#020105"),
    ] {
        assert_eq!(printed(value), text);
    }
}

#[test]
fn a_name_as_people_type_it_is_the_same_name() {
    let name = "CN=a b+OU=c,C=NZ".parse::<Name>();
    for text in [" cn = a b + ou = c , c = NZ \n", "OU=c+2.5.4.3=a b,C=#13024E5A"] {
        assert_eq!(text.parse(), name);
    }
}

#[test]
fn a_text_that_is_no_name_is_refused_with_its_cause_and_place() {
    for (text, offset, cause) in [
        ("O=Sun, Moon", 6, "has no `=`"),
        ("CN=a,", 5, "has no `=`"),
        ("/CN=a/O=b", 0, "no known label"),
        ("CN=a+E=b", 5, "no known label"),
        ("CN=a;O=b", 0, "must be escaped"),
        (r"CN=a\", 0, "two hex digits"),
        (r"CN=a\é", 0, "two hex digits"),
        (r"CN=\ff", 0, "not UTF-8"),
        ("CN=#1 fan", 0, "must be hex"),
        ("CN=#0c05", 0, "not the DER"),
        ("CN=", 0, "is empty"),
        ("O=a,C=New Zealand", 4, "two letters"),
        ("C=64", 0, "two letters"),
        ("emailAddress=é@a", 0, "cannot hold"),
    ] {
        let error = text.parse::<Name>().unwrap_err();
        assert!(error.offset() == offset && error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_name_that_does_not_decode_prints_as_no_other_does() {
    let name = Name::decode::<Der>(b"\x30\x02\x31\x00").unwrap();
    assert_eq!(name.to_string(), "#3100");
    assert!(name.parts().is_err() && "#3100".parse::<Name>().is_err());
    assert!(Name::decode::<Der>(b"\x10\x00").is_err());
}

#[test]
fn a_name_that_was_read_as_ber_can_be_written_in_der_if_it_is_der() {
    let bytes = der("30{31{30{0603550403 0c0161}}}");
    assert_eq!(Name::decode::<Ber>(&bytes).unwrap().encode::<Der>().unwrap(), bytes);
    let long = der("30{31{30{0603550403 0c810161}}}");
    assert!(Name::decode::<Ber>(&long).unwrap().encode::<Der>().is_err());
}

#[test]
fn general_names_of_all_kinds_print_on_one_line() {
    for (bytes, text) in [
        ("a0{06022a03 a0{0500}}", "other:1.2.3=#0500"),
        ("81{612b634062}", "email:a+c@b"),
        ("82{61002c62}", r"DNS:a\00\,b"),
        ("a3{3000}", "X400:#3000"),
        ("a4{30{31{30{0603550403 0c0161}}}}", "directory:<CN=a>"),
        ("a5{a0{130161} a1{0c0162}}", "EDI:b"),
        ("86{613a623b5c}", r"URI:a:b;\\"),
        ("87{20010db8 00000000 00000000 00000001}", "IP:2001:db8::1"),
        ("87{0a000000 ff000000}", "IP:10.0.0.0/255.0.0.0"),
        ("87{0a}", "IP:#0a"),
        ("88{2a03}", "registered:1.2.3"),
    ] {
        assert_eq!(GeneralName::decode::<Der>(&der(bytes)).unwrap().to_string(), text);
    }
}
