//! Steps of the changelog. Version 0.1.0 made `upgrading/release.rs`, and the data is in its forms.

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Der, ErrorKind, Jer, Oer, Options};
use new::stored::{Byte, Digest, Digests, Nested, OldByte, Record};

mod new {
    include!(concat!(env!("OUT_DIR"), "/upgraded.rs"));
}

mod old {
    include!("upgrading/release.rs");
}

#[test]
fn serde_data_with_null_for_a_default_moves_to_the_new_types_through_ber() {
    let json = r#"{"digest":null,"id":1,"with":["DER","010100"],"seal":["DER","0500"],"count":5}"#;
    let stored: old::stored::Record = serde_json::from_str(json).unwrap();
    let packed = postcard::from_bytes(&postcard::to_allocvec(&stored).unwrap()).unwrap();
    let digest = Digest { id: 1, with: Digests::Boolean(true) };
    let expected =
        Record { digest, id: 1, with: Digests::Boolean(false), seal: vec![5, 0], count: 5 };
    for stored in [stored, packed] {
        assert_eq!(Record::decode::<Ber>(&stored.encode::<Ber>().unwrap()).unwrap(), expected);
    }
}

#[test]
fn an_integer_holds_the_additions_that_its_constraint_lists() {
    let der = b"\x30\x12\xa2\x03\x01\x01\x00\x83\x00\x84\x09\0\xff\xff\xff\xff\xff\xff\xff\xff";
    assert_eq!(Record::decode::<Der>(der).unwrap().count, u64::MAX.into());
}

#[test]
fn the_json_of_a_fixed_bit_string_is_read_with_its_last_constraint_alone() {
    let old = OldByte::decode::<Jer>(br#"{"value":"A5","length":8}"#).unwrap();
    let new = Byte::decode::<Ber>(&old.encode::<Ber>().unwrap()).unwrap();
    assert_eq!(new.encode::<Jer>().unwrap(), br#""A5""#);
}

#[test]
fn a_nested_default_that_was_sent_is_read_by_the_basic_rules_or_leniently() {
    // The set is { 2, 1 }, which `==` took for another value.
    let (der, oer) =
        (b"\x30\x0c\xa0\x0a\xa0\x06\x02\x01\x01\x02\x01\x02\x81\x00", b"\x80\x01\x02\x02\x01\x00");
    assert_eq!(Nested::decode::<Der>(der).unwrap_err().kind(), ErrorKind::NotCanonical);
    let lenient = Options::new().lenient(true).decode::<Der, Nested>(der);
    for read in [Nested::decode::<Ber>(der), Nested::decode::<Oer>(oer), lenient] {
        assert_eq!(read.unwrap().encode::<Der>().unwrap(), b"\x30\x00");
    }
}

#[test]
fn a_nested_minus_zero_that_was_left_out_reads_as_the_default() {
    let mut nested = Nested::decode::<Der>(b"\x30\x00").unwrap();
    assert_eq!(nested.inner.real.to_bits(), 0);
    nested.inner.real = -0.0;
    assert_eq!(
        nested.encode::<Der>().unwrap(),
        b"\x30\x0d\xa0\x0b\xa0\x06\x02\x01\x01\x02\x01\x02\x81\x01\x43"
    );
}
