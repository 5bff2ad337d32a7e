//! Each fault against each name.

use asn1_core::stream::Framing;
use asn1_core::{
    Allow, Any, Aper, Asn1Decode, Asn1Encode, Ber, BitString, Coer, Containing, Der, Integer, Jer,
    Oer, Oid, Options, Rules, Uper,
};
use asn1_core_suite::cases::{Defaults, IntBag, IntSix, Named, OctUpTo5, Printable};
use asn1_core_suite::{Message, unhex};

use super::{allowing, derived, interpreted, schema};

/// Only `fault` admits `input`, as `value`; and the error of a strict call names it.
#[track_caller]
pub fn only<R: Rules, T: Message>(
    fault: Allow,
    input: &str,
    value: T,
    (asn1, shown): (&str, &str),
) {
    let schema = schema(asn1);
    let others = Allow::ALL.difference(fault);
    let lenient = (Options::new().lenient(true), Allow::ALL.iter().take(9).any(|it| it == fault));
    let sets = Allow::ALL.iter().chain([Allow::NONE, others, Allow::ALL]);
    for (options, admits) in sets.map(|set| (allowing(set), set.contains(fault))).chain([lenient]) {
        let place = format!("{input} with {:?}", options.allowed());
        let (typed, untyped) =
            (derived::<R, T>(options, input), interpreted::<R>(&schema, options, input));
        if admits {
            assert_eq!((typed.as_ref(), untyped.as_deref()), (Ok(&value), Ok(shown)), "{place}");
            continue;
        }
        assert_eq!(typed.expect_err(&place).lifted_by(), Some(fault), "{place}");
        if fault == Allow::UNSIGNED_INTEGERS && options.allowed().contains(Allow::CONSTRAINTS) {
            // As it is sent, the number is negative, and the interpreter holds that too.
            assert!(untyped.unwrap().starts_with('-'), "{place}");
        } else {
            assert_eq!(untyped.expect_err(&place).lifted_by(), Some(fault), "{place}");
        }
    }
}

fn oid(text: &str) -> Oid {
    text.parse().unwrap()
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(string = ia5, size = 1..=2)]
struct Ia5(String);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(range = 0..)]
struct Serial(Integer);

#[test]
fn only_padded_numbers_admits_needless_octets() {
    let (fault, five) = (Allow::PADDED_NUMBERS, ("INTEGER", "5"));
    only::<Der, _>(fault, "0202 0005", 5u8, ("INTEGER (0..255)", "5"));
    only::<Der, _>(fault, "0202 0005", Integer::from(5), five);
    only::<Uper, _>(fault, "02 0005", Integer::from(5), five);
    only::<Coer, _>(fault, "02 0005", Integer::from(5), five);
    let arc = ("OBJECT IDENTIFIER", "{ 1 3 16384 }");
    only::<Der, _>(fault, "0606 2b 8080818000", oid("1.3.16384"), arc);
    only::<Uper, _>(fault, "06 802b 80818000", oid("1.3.16384"), arc);
}

#[test]
fn only_unsigned_integers_admits_a_missing_zero() {
    let fault = Allow::UNSIGNED_INTEGERS;
    only::<Der, _>(fault, "0201 c8", 200u8, ("INTEGER (0..255)", "200"));
    let number = Options::new().allow(fault).decode::<Der, u16>(&unhex("0202 ff80"));
    assert_eq!(number, Ok(0xff80));
    let serial = |faults| derived::<Der, Serial>(allowing(faults), "0201 c8");
    assert_eq!(serial(Allow::NONE).unwrap_err().lifted_by(), Some(fault));
    assert_eq!(serial(fault), Ok(Serial(200.into())));
    assert_eq!(serial(Allow::CONSTRAINTS), Ok(Serial((-56).into())));
}

#[test]
fn only_characters_admits_a_foreign_character() {
    let (fault, short) = (Allow::CHARACTERS, "IA5String (SIZE (1..2))");
    only::<Der, _>(fault, "1301 21", Printable("!".into()), ("PrintableString", "\"!\""));
    only::<Der, _>(fault, "1602 e9e9", Ia5("éé".into()), (short, "\"éé\""));
    only::<Der, _>(fault, "1602 c3a9", Ia5("Ã©".into()), (short, "\"Ã©\""));
    only::<Aper, _>(fault, "00 e9", Ia5("é".into()), (short, "\"é\""));
    let json = allowing(fault).encode::<Jer, _>(&Ia5("é".into())).unwrap();
    assert_eq!(allowing(fault).decode::<Jer, _>(&json), Ok(Ia5("é".into())));
}

#[test]
fn a_pair_of_surrogates_is_a_foreign_character_and_half_of_one_is_none() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(string = bmp)]
    struct Bmp(String);

    let (fault, shown) = (Allow::CHARACTERS, ("BMPString", "\"a😀\""));
    only::<Der, _>(fault, "1e06 0061 d83dde00", Bmp("a😀".into()), shown);
    only::<Uper, _>(fault, "03 0061 d83dde00", Bmp("a😀".into()), shown);
    assert!(allowing(fault).encode::<Der, _>(&Bmp("😀".into())).is_err());
    for half in ["1e02 d83d", "1e02 de00", "1e04 d83d 0061", "1e04 d83d d83d"] {
        let error = derived::<Der, Bmp>(allowing(fault), half).unwrap_err();
        assert_eq!(error.reason().to_string(), "a code is not a Unicode character");
    }
}

#[test]
fn only_long_tags_admits_a_small_number_in_the_long_form() {
    only::<Der, _>(Allow::LONG_TAGS, "1f0201 05", 5u8, ("INTEGER (0..255)", "5"));
    let defaults = Defaults { n: 7, on: true, s: "hi".into() };
    let shown = (DEFAULTS, r#"{ n 7, on TRUE, s "hi" }"#);
    only::<Der, _>(Allow::LONG_TAGS, "3004 9f000107", defaults, shown);
    let inside = |faults| derived::<Der, Any>(allowing(faults), "3003 9f0100");
    assert_eq!(inside(Allow::NONE).unwrap_err().lifted_by(), Some(Allow::LONG_TAGS));
    assert_eq!(inside(Allow::LONG_TAGS).unwrap().as_bytes(), unhex("3003 9f0100"));
}

#[test]
fn only_empty_values_admits_an_empty_identifier_or_unused_bits_of_nothing() {
    let (fault, no_bits) = (Allow::EMPTY_VALUES, || BitString::from_iter([false; 0]));
    only::<Der, _>(fault, "0600", oid("0.0"), ("OBJECT IDENTIFIER", "{ 0 0 }"));
    only::<Der, BitString>(fault, "0301 07", no_bits(), ("BIT STRING", "''B"));
    only::<Oer, BitString>(fault, "01 07", no_bits(), ("BIT STRING", "''B"));
    let nothing = ("OCTET STRING (CONTAINING NULL)", "CONTAINING NULL");
    only::<Uper, _>(fault, "00", Containing(()), nothing);
}

const DEFAULTS: &str = r#"SEQUENCE { n [0] INTEGER (0..255) DEFAULT 5, on [1] BOOLEAN DEFAULT TRUE,
    s [2] UTF8String DEFAULT "hi" }"#;

#[test]
fn each_departure_from_a_canonical_rule_has_its_own_name() {
    let bits = || Named([true, false].into_iter().collect());
    let named = "BIT STRING { a(0), b(1) }";
    let trimmed = || derived::<Der, Named>(allowing(Allow::TRAILING_ZEROS), "0302 0680").unwrap();
    assert_eq!(trimmed().encode::<Der>(), bits().encode::<Der>());
    only::<Der, _>(Allow::TRAILING_ZEROS, "0302 0680", trimmed(), (named, "'1'B"));
    only::<Coer, _>(Allow::TRAILING_ZEROS, "02 0680", trimmed(), (named, "'1'B"));

    let defaults = || Defaults { n: 5, on: true, s: "hi".into() };
    let shown = (DEFAULTS, r#"{ n 5, on TRUE, s "hi" }"#);
    only::<Der, _>(Allow::SENT_DEFAULTS, "3003 800105", defaults(), shown);
    only::<Coer, _>(Allow::SENT_DEFAULTS, "80 05", defaults(), shown);

    let (bag, shown) = (|| IntBag(vec![5.into(), 4.into()]), ("SET OF INTEGER", "{ 5, 4 }"));
    only::<Der, _>(Allow::UNSORTED_SETS, "3106 020105 020104", bag(), shown);
    only::<Coer, _>(Allow::UNSORTED_SETS, "0102 0105 0104", bag(), shown);
}

#[test]
fn only_constraints_admits_a_value_or_size_outside_them() {
    let (fault, six) = (Allow::CONSTRAINTS, ("INTEGER (0..5)", "6"));
    only::<Der, _>(fault, "0201 06", IntSix(6), six);
    only::<Aper, _>(fault, "c0", IntSix(6), six);
    only::<Oer, _>(fault, "06", IntSix(6), six);
    only::<Der, _>(fault, "0400", OctUpTo5(vec![]), ("OCTET STRING (SIZE (1..5))", "''H"));
}

#[test]
fn an_integer_that_its_rust_type_cannot_hold_is_held_by_the_interpreter_alone() {
    let (schema, input) = (schema("INTEGER (0..5)"), "0209 010000000000000000");
    assert_eq!(derived::<Der, IntSix>(allowing(Allow::NONE), input).unwrap_err().lifted_by(), None);
    assert!(derived::<Der, IntSix>(allowing(Allow::ALL), input).is_err());
    let strict = interpreted::<Der>(&schema, Options::new(), input);
    assert_eq!(strict.unwrap_err().lifted_by(), Some(Allow::CONSTRAINTS));
    let ty = schema.get("T").unwrap().options(allowing(Allow::CONSTRAINTS));
    let value = ty.decode::<Der>(&unhex(input)).unwrap();
    assert_eq!(ty.encode::<Jer>(&value).unwrap(), b"18446744073709551616");
    assert_eq!(ty.encode::<Der>(&value).unwrap_err().lifted_by(), None);
}

#[test]
fn json_shows_the_length_of_a_bit_string_that_has_not_its_fixed_size() {
    let schema = schema("BIT STRING (SIZE (8))");
    let ty = schema.get("T").unwrap().options(allowing(Allow::CONSTRAINTS));
    let value = ty.decode::<Der>(&unhex("0302 0450")).unwrap();
    let json = br#"{"value":"50","length":4}"#;
    assert_eq!(ty.encode::<Jer>(&value).unwrap(), json);
    assert_eq!(ty.decode::<Jer>(json), Ok(value));
}

#[test]
fn only_trailing_data_admits_bytes_after_a_value() {
    let fault = Allow::TRAILING_DATA;
    only::<Der, _>(fault, "020105 ffff", 5u8, ("INTEGER (0..255)", "5"));
    only::<Aper, _>(fault, "a0 0000", IntSix(5), ("INTEGER (0..5)", "5"));
    let contained = ("OCTET STRING (CONTAINING BOOLEAN)", "CONTAINING TRUE");
    only::<Ber, _>(fault, "0404 0101ff 00", Containing(true), contained);
    only::<Uper, _>(fault, "02 8000", Containing(true), contained);
    only::<Oer, _>(fault, "02 ff00", Containing(true), contained);
}

#[test]
fn only_filler_admits_runs_between_records() {
    let file = unhex("020107 ffffff 020109 00");
    for faults in Allow::ALL.iter().chain([Allow::ALL.difference(Allow::FILLER)]) {
        let records = Framing::<Ber>::new().options(allowing(faults)).records::<u8, _>(&file[..]);
        match records.collect::<Result<Vec<_>, _>>() {
            Ok(values) => assert_eq!((faults, values), (Allow::FILLER, vec![7, 9])),
            Err(error) => {
                assert_ne!(faults, Allow::FILLER);
                assert!(error.to_string().contains("`Allow::FILLER`"), "{error}");
            }
        }
    }
}

#[test]
fn the_check_of_kept_contents_goes_by_the_same_names() {
    for (fault, input) in [
        (Allow::PADDED_NUMBERS, "0202 0005"),
        (Allow::PADDED_NUMBERS, "0603 2b8001"),
        (Allow::EMPTY_VALUES, "0600"),
        (Allow::EMPTY_VALUES, "0301 07"),
        (Allow::UNSORTED_SETS, "3106 020105 020104"),
    ] {
        let checked =
            |faults| derived::<Der, Any>(allowing(faults).check_kept_contents(true), input);
        assert!(checked(fault).is_ok(), "{input}");
        let error = checked(Allow::ALL.difference(fault)).unwrap_err();
        assert_eq!(error.lifted_by(), Some(fault), "{input}");
    }
}

#[test]
fn the_names_are_printed_and_parsed_as_the_command_has_them() {
    let names = "padded-numbers,unsigned-integers,characters,long-tags,empty-values,trailing-zeros,\
        sent-defaults,unsorted-sets,constraints,member-order,trailing-data,filler,bad-open-types";
    assert_eq!((Allow::ALL.to_string(), names.parse()), (names.to_owned(), Ok(Allow::ALL)));
    assert_eq!(" filler, long-tags".parse(), Ok(Allow::FILLER | Allow::LONG_TAGS));
    assert!("filler,long".parse::<Allow>().is_err());
    let pair = format!("{:?}", Allow::BAD_OPEN_TYPES | Allow::MEMBER_ORDER);
    assert_eq!(pair, "Allow::MEMBER_ORDER | Allow::BAD_OPEN_TYPES");
}
