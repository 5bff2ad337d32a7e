//! What a type has no name for is kept or refused, and takes no known member with it.

use asn1_core::dynamic::Value;
use asn1_core::{
    Allow, Asn1Codec, Asn1Decode, Asn1Encode, Ber, BitString, Cer, Der, ErrorKind, Oer, Options,
    UnknownAdditions, UnknownAlternative, Uper,
};
use asn1_core_suite::tlv::tlv;
use asn1_core_suite::unhex;

use crate::expect::{is, kind, refusal};
use crate::trio::Trio;

const PICK: &str = "pick CHOICE { five [5] BOOLEAN, ... } OPTIONAL";

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(extensible)]
enum Pick {
    #[asn1(implicit = 5)]
    Five(bool),
    #[asn1(unknown)]
    Unknown(UnknownAlternative),
}

#[test]
fn an_unknown_element_before_a_known_addition_is_a_newer_alternative() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(extensible)]
    struct Report {
        pick: Option<Pick>,
        #[asn1(extension)]
        count: Option<u8>,
        #[asn1(extension, implicit = 1)]
        late: Option<bool>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
    }

    let trio = Trio::<Report>::new(&format!(
        "SEQUENCE {{ {PICK}, ..., count INTEGER OPTIONAL, late [1] BOOLEAN OPTIONAL }}"
    ));
    for (der, count, late) in
        [("3007 8600 020107 8900", Some(7), None), ("3005 8600 8101ff", None, Some(true))]
    {
        trio.passes_on::<Der>(der);
        let report = Report::decode::<Der>(&unhex(der)).unwrap();
        assert!(matches!(report.pick, Some(Pick::Unknown(_))));
        assert_eq!((report.count, report.late), (count, late));
        let value = trio.schema.get("T").unwrap().decode::<Der>(&unhex(der)).unwrap();
        assert!(matches!(value.get("pick"), Some(Value::UnknownAlternative(_))));
    }
    trio.passes_on::<Cer>("3080 a680 0000 8101ff 0000");
    trio.passes_on::<Der>("3004 8600 8900");
    trio.refuses::<Der, Der>("3007 8600 8700 8101ff", "`late`");

    let unknown = Report::decode::<Der>(&unhex("3008 020101 8600 020107")).unwrap().unknown;
    let misread = Report { pick: None, count: None, late: None, unknown };
    assert_eq!(kind(misread.encode::<Der>()), ErrorKind::Duplicate);
}

#[test]
fn a_newer_alternative_in_a_group_takes_no_later_member_with_it() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Group {
        pick: Option<Pick>,
        #[asn1(implicit = 1)]
        flag: Option<bool>,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(extensible)]
    struct Report {
        #[asn1(extension_group)]
        group: Option<Group>,
        #[asn1(extension)]
        count: Option<u8>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
    }

    let trio = Trio::<Report>::new(&format!(
        "SEQUENCE {{ ..., [[ {PICK}, flag [1] BOOLEAN OPTIONAL ]], count INTEGER OPTIONAL }}"
    ));
    for (der, is_newer, count) in [
        ("3005 8600 020107", true, Some(7)),
        ("3005 8600 8101ff", true, None),
        ("3006 8101ff 020107", false, Some(7)),
        ("3003 020107", false, Some(7)),
        ("3002 8600", false, None),
    ] {
        trio.passes_on::<Der>(der);
        let report = Report::decode::<Der>(&unhex(der)).unwrap();
        assert_eq!(
            (report.group.is_some_and(|group| group.pick.is_some()), report.count),
            (is_newer, count),
            "{der}"
        );
    }
}

#[test]
fn a_bit_without_a_name_is_kept_or_refused() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(bits)]
    struct Named {
        #[asn1(bit = 1)]
        write: bool,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(bits)]
    struct Kept {
        #[asn1(bit = 1)]
        write: bool,
        #[asn1(unknown)]
        others: BitString,
    }

    assert_eq!(Named::decode::<Ber>(&unhex("0303 00 4000")), Ok(Named { write: true }));
    for der in ["0302 06 c0", "0303 07 4080"] {
        assert_eq!(refusal::<Named>(der).kind(), ErrorKind::Overflow);
    }
    is(Kept { write: true, others: "1".parse().unwrap() }, "0302 06 c0");
}

#[test]
fn the_interpreter_holds_any_number_that_an_integer_admits() {
    for notation in ["INTEGER (0..7, ...)", "INTEGER { none (0) }", "INTEGER { none (0) } (0..MAX)"]
    {
        let schema = Trio::<u8>::new(notation).schema;
        let (ty, large) = (schema.get("T").unwrap(), Value::Integer(1 << 64));
        assert_eq!(ty.decode::<Der>(&unhex("0209 01 00*8")).as_ref(), Ok(&large));
        assert_eq!(ty.encode::<Oer>(&large), Ok(unhex("09 01 00*8")));
        let uper = if notation.contains("...") { "848080 00*8" } else { "09 01 00*8" };
        assert_eq!(ty.decode::<Uper>(&unhex(uper)), Ok(large));
    }
}

#[test]
fn large_sets_inside_each_other_are_read_in_any_order() {
    let members: String = (1..100).map(|n| format!(", m{n} [{n}] INTEGER OPTIONAL")).collect();
    let schema = Trio::<u8>::new(&format!("SET {{ inner [0] T OPTIONAL {members}, ... }}")).schema;
    let ty = schema.get("T").unwrap();
    let member = |n: u8| if n < 31 { vec![0x80 | n, 1, n] } else { vec![0x9f, n, 1, n] };
    let run = |numbers: &[u8]| Vec::from_iter(numbers.iter().flat_map(|n| member(*n)));
    let (sorted, mut shuffled) =
        (Vec::from_iter((1..110).step_by(3)), Vec::from_iter((1..110).step_by(3)));
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    let der = tlv(&[0x31], &[tlv(&[0xa0], &run(&sorted[5..])), run(&sorted)].concat());
    let inner = Vec::from_iter(sorted[5..].iter().rev().copied());
    let ber = tlv(&[0x31], &[run(&shuffled), tlv(&[0xa0], &run(&inner))].concat());
    let value = ty.decode::<Ber>(&ber).unwrap();
    assert_eq!(value.get("inner").and_then(|it| it.get("m97")), Some(&Value::Integer(97)));
    assert_eq!(ty.encode::<Der>(&value).as_ref(), Ok(&der));
    assert_eq!(ty.encode::<Der>(&ty.decode::<Der>(&der).unwrap()), Ok(der));
}

#[test]
fn a_large_set_that_fails_in_a_kept_open_type_does_not_mislead_the_set_around_it() {
    let members: String = (1..70).map(|n| format!(", m{n} [{n}] BOOLEAN OPTIONAL")).collect();
    let notation = format!(
        "SET {{ held [0] SEQUENCE {{ id C.&id ({{S}}), it C.&T ({{S}}{{@.id}}) }} OPTIONAL {members}, ... }}
         C ::= CLASS {{ &id INTEGER, &T }} S C ::= {{ {{ &id 1, &T T }}, ... }}"
    );
    let schema = Trio::<u8>::new(&notation).schema;
    let ty = schema.get("T").unwrap().options(Options::new().allow(Allow::BAD_OPEN_TYPES));
    let value = ty.decode::<Ber>(&unhex("310c a007 020101 3102 8100 8201ff")).unwrap();
    assert_eq!((value.get("m1"), value.get("m2")), (None, Some(&Value::Boolean(true))));
}
