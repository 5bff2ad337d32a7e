//! The members of a SEQUENCE in another order.

use asn1_core::{Allow, Asn1Decode, Asn1Encode, Ber, Der, ErrorKind, UnknownAdditions};
use asn1_core_suite::{hex, unhex};

use super::names::only;
use super::{allowing, derived, interpreted, schema};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Twins(u8, bool, u8, Option<()>);

const TWINS: &str = "SEQUENCE { a INTEGER, b BOOLEAN, c INTEGER, d NULL OPTIONAL }";

#[test]
fn only_member_order_admits_them_and_those_with_one_tag_keep_their_order() {
    let (fault, twins) = (Allow::MEMBER_ORDER, || Twins(1, true, 2, Some(())));
    let shown = (TWINS, "{ a 1, b TRUE, c 2, d NULL }");
    only::<Ber, _>(fault, "300b 0101ff 020101 020102 0500", twins(), shown);
    only::<Ber, _>(fault, "3080 020101 020102 0500 0101ff 0000", twins(), shown);
}

#[test]
fn a_member_that_is_missing_or_comes_twice_is_not_taken_for_one_out_of_order() {
    let schema = schema(TWINS);
    for input in
        ["3006 020101 020102", "300c 0101ff 020101 0101ff 020102", "300b 0101ff 020101 020102 0400"]
    {
        for options in [Allow::NONE, Allow::ALL].map(allowing) {
            assert_eq!(derived::<Ber, Twins>(options, input).unwrap_err().lifted_by(), None);
            assert_eq!(interpreted::<Ber>(&schema, options, input).unwrap_err().lifted_by(), None);
        }
    }
}

#[test]
fn tags_that_do_not_tell_the_members_apart_leave_them_in_turn() {
    let schema = schema("SEQUENCE { a INTEGER OPTIONAL, b BOOLEAN, c INTEGER OPTIONAL, d NULL }");
    let read = |input| interpreted::<Ber>(&schema, allowing(Allow::MEMBER_ORDER), input);
    assert_eq!(read("3008 0101ff 020102 0500").unwrap(), "{ b TRUE, c 2, d NULL }");
    assert_eq!(read("3008 0500 020102 0101ff").unwrap_err().kind(), ErrorKind::UnexpectedTag);
    let schema = super::schema("SEQUENCE { a INTEGER OPTIONAL, b BOOLEAN, ... }");
    let newer = interpreted::<Ber>(&schema, allowing(Allow::MEMBER_ORDER), "3006 0101ff 020102");
    assert!(newer.unwrap().starts_with("{ b TRUE"));
}

#[test]
fn der_has_one_order() {
    let read = derived::<Der, Twins>(allowing(Allow::ALL), "3009 0101ff 020101 020102");
    assert_eq!(read.unwrap_err().lifted_by(), None);
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Grown {
    a: bool,
    b: Option<bool>,
    #[asn1(extension_group)]
    group: Option<Group>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Group {
    c: bool,
    d: Option<bool>,
}

#[test]
fn every_order_of_roots_group_members_and_unknown_additions_gives_the_same_value() {
    let schema = schema(
        "SEQUENCE { a [0] BOOLEAN, b [1] BOOLEAN OPTIONAL, ...,
            [[ c [2] BOOLEAN, d [3] BOOLEAN OPTIONAL ]] }",
    );
    let elements = ["8001ff", "810100", "8201ff", "830100", "870109"];
    let (in_turn, options) = (format!("300f{}", elements.concat()), allowing(Allow::MEMBER_ORDER));
    let ty = schema.get("T").unwrap().options(options);
    for mut number in 0..120 {
        let (mut left, mut input) = (elements.to_vec(), "300f".to_owned());
        for count in (1..=left.len()).rev() {
            input += left.remove(number % count);
            number /= count;
        }
        let typed = derived::<Ber, Grown>(options, &input).expect(&input).encode::<Ber>();
        let untyped = ty.encode::<Ber>(&ty.decode::<Ber>(&unhex(&input)).expect(&input));
        assert_eq!([typed, untyped].map(|bytes| hex(&bytes.unwrap())), [&*in_turn; 2], "{input}");
        let strict =
            derived::<Ber, Grown>(allowing(Allow::NONE), &input).map_err(|it| it.lifted_by());
        assert_eq!(
            strict.err(),
            (input != in_turn).then_some(Some(Allow::MEMBER_ORDER)),
            "{input}"
        );
    }
    let twice = derived::<Ber, Grown>(options, "300c 830100 8001ff 8201ff 830100");
    assert_eq!(twice.unwrap_err().kind(), ErrorKind::Duplicate);
}
