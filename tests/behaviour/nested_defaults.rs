//! A DEFAULT is compared as an ASN.1 value at every depth, whatever the derived `==` says.

use asn1_core::{Asn1Codec, Ber, BitString, Cer, Coer, Compact, Der, Oid, Rules};
use asn1_core_suite::{Message, hex, unhex};

use crate::trio::Trio;

#[derive(Debug, PartialEq, Asn1Codec)]
struct Holder<T: Default + PartialEq> {
    #[asn1(default)]
    member: T,
}

fn holder<T: Message + Default>(ty: &str, default: &str) -> Trio<Holder<T>> {
    Trio::new(&format!("SEQUENCE {{ member {ty} DEFAULT {default} }}"))
}

#[track_caller]
fn writes<R: Rules>(value: &impl Message, expected: &str) {
    for bytes in [value.encode::<R>(), value.encode::<Compact<R>>()] {
        assert_eq!(bytes.map(|bytes| hex(&bytes)), Ok(hex(&unhex(expected))), "{value:?}");
    }
}

/// `value`, which `ber` spells out, holds only its one DEFAULT (X.690 11.5, X.696 31).
#[track_caller]
fn is_left_out<T: Message>(trio: &Trio<T>, value: T, ber: &str) {
    writes::<Der>(&value, "3000");
    writes::<Cer>(&value, "3080 0000");
    writes::<Coer>(&value, "00");
    trio.gives::<Ber, Der>(ber, "3000");
    trio.gives::<Ber, Cer>(ber, "3080 0000");
    trio.gives::<Ber, Coer>(ber, "00");
}

/// `value` is not the DEFAULT. It is compared as text, which tells the zeros apart and not NaNs.
#[track_caller]
fn is_sent<T: Message>(trio: &Trio<T>, value: T, der: &str) {
    writes::<Der>(&value, der);
    assert_eq!(format!("{:?}", T::decode::<Der>(&unhex(der)).unwrap()), format!("{value:?}"));
    trio.passes_on::<Der>(der);
}

#[track_caller]
fn is_refused<T: Message>(trio: &Trio<T>, der: &str) {
    trio.refuses::<Der, Der>(der, "equal to its DEFAULT");
}

fn bits(digits: &str) -> BitString {
    digits.chars().map(|digit| digit == '1').collect()
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(set_of)]
struct Numbers(Vec<u16>);

#[test]
fn a_set_of_deep_in_a_default_has_no_order_and_a_sequence_of_has() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    enum Groups {
        Sets(Vec<Numbers>),
        Lists(Vec<Vec<u16>>),
    }

    impl Default for Groups {
        fn default() -> Self {
            Self::Sets(vec![Numbers(vec![2, 1, 2]), Numbers(vec![])])
        }
    }

    let trio = holder(
        "CHOICE { sets [0] SEQUENCE OF SET OF INTEGER, lists [1] SEQUENCE OF SEQUENCE OF INTEGER }",
        "sets : { {2, 1, 2}, {} }",
    );
    let sets = |sets: [&[u16]; 2]| Holder {
        member: Groups::Sets(sets.map(|set| Numbers(set.into())).into()),
    };
    is_left_out(&trio, sets([&[2, 2, 1], &[]]), "300f a00d 3109 020102 020102 020101 3100");
    is_refused(&trio, "300f a00d 3109 020101 020102 020102 3100");
    is_sent(&trio, sets([&[1, 1, 2], &[]]), "300f a00d 3109 020101 020101 020102 3100");
    is_sent(&trio, sets([&[], &[1, 2, 2]]), "300f a00d 3100 3109 020101 020102 020102");
    let lists = Holder { member: Groups::Lists(vec![vec![2, 1, 2], vec![]]) };
    is_sent(&trio, lists, "300f a10d 3009 020102 020101 020102 3000");
}

#[test]
fn trailing_zeros_in_a_default_count_only_where_the_bits_have_no_names() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Flags {
        #[asn1(named_bits)]
        named: BitString,
        plain: BitString,
    }

    impl Default for Flags {
        fn default() -> Self {
            Self { named: bits("10"), plain: bits("1") }
        }
    }

    let trio = holder(
        "SEQUENCE { named BIT STRING { a(0), b(1) }, plain BIT STRING }",
        "{ named '10'B, plain '1'B }",
    );
    let flags = |named, plain| Holder { member: Flags { named: bits(named), plain: bits(plain) } };
    is_left_out(&trio, flags("100000000", "1"), "300b 3009 0303078000 03020780");
    is_refused(&trio, "300a 3008 03020780 03020780");
    is_sent(&trio, flags("1", "10"), "300a 3008 03020780 03020680");
    is_sent(&trio, flags("11", "1"), "300a 3008 030206c0 03020780");
}

/// X.690 8.5.2 and 8.5.9: zero has no contents, NaN is `42` and minus zero is `43`.
#[test]
fn minus_zero_in_a_default_is_not_zero_and_all_nans_are_one() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Point(f64, f32);

    impl Default for Point {
        fn default() -> Self {
            Self(0.0, f32::NAN)
        }
    }

    let trio = holder("SEQUENCE { x REAL, y REAL }", "{ x 0, y NOT-A-NUMBER }");
    let point = |x, y| Holder { member: Point(x, y) };
    is_left_out(&trio, point(0.0, -f32::NAN), "3007 3005 0900 090142");
    is_refused(&trio, "3007 3005 0900 090142");
    is_sent(&trio, point(-0.0, f32::NAN), "3008 3006 090143 090142");
    is_sent(&trio, point(0.0, 0.0), "3006 3004 0900 0900");
}

#[test]
fn a_real_that_is_the_default_itself_is_compared_likewise() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Reals(#[asn1(default = 0.0)] f64, #[asn1(default)] f64, #[asn1(default = f64::NAN)] f64);

    let trio = Trio::new(
        "SEQUENCE { a [0] REAL DEFAULT 0, b [1] REAL DEFAULT 0, c [2] REAL DEFAULT NOT-A-NUMBER }",
    );
    is_left_out(&trio, Reals(0.0, 0.0, -f64::NAN), "3007 8000 8100 820142");
    is_refused(&trio, "3003 820142");
    is_sent(&trio, Reals(-0.0, -0.0, 0.0), "3008 800143 810143 8200");
}

#[test]
fn a_group_with_nothing_to_send_is_an_absent_one_in_a_default() {
    #[derive(Debug, Default, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags, extensible)]
    struct Versioned {
        a: bool,
        #[asn1(extension_group)]
        group: Option<Group>,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Group {
        b: Option<bool>,
        #[asn1(default = 3)]
        c: u8,
    }

    let trio = holder(
        "SEQUENCE { a [0] BOOLEAN, ..., [[ b [1] BOOLEAN OPTIONAL, c [2] INTEGER DEFAULT 3 ]] }",
        "{ a FALSE }",
    );
    let with = |b, c| Holder { member: Versioned { a: false, group: Some(Group { b, c }) } };
    is_left_out(&trio, with(None, 3), "3008 3006 800100 820103");
    is_left_out(&trio, Holder { member: Versioned::default() }, "3005 3003 800100");
    is_refused(&trio, "3005 3003 800100");
    is_sent(&trio, with(Some(false), 3), "3008 3006 800100 810100");
    is_sent(&trio, with(None, 4), "3008 3006 800100 820104");
}

#[test]
fn a_skipped_field_is_no_part_of_a_default() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Counted {
        #[asn1(skip)]
        hits: u32,
        id: u8,
    }

    impl Default for Counted {
        fn default() -> Self {
            Self { hits: 7, id: 1 }
        }
    }

    let trio = holder("SEQUENCE { id INTEGER }", "{ id 1 }");
    is_left_out(&trio, Holder { member: Counted { hits: 9, id: 1 } }, "3005 3003 020101");
    is_refused(&trio, "3005 3003 020101");
    is_sent(&trio, Holder { member: Counted { hits: 0, id: 2 } }, "3005 3003 020102");
}

#[test]
fn a_converted_field_in_a_default_is_compared_as_what_is_sent() {
    #[derive(Debug, PartialEq)]
    struct Ports(Vec<u16>);

    impl From<&Ports> for Numbers {
        fn from(ports: &Ports) -> Self {
            Self(ports.0.clone())
        }
    }

    impl From<Numbers> for Ports {
        fn from(numbers: Numbers) -> Self {
            Self(numbers.0)
        }
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Host {
        #[asn1(via = Numbers)]
        ports: Ports,
    }

    impl Default for Host {
        fn default() -> Self {
            Self { ports: Ports(vec![2, 1]) }
        }
    }

    let trio = holder("SEQUENCE { ports SET OF INTEGER }", "{ ports {2, 1} }");
    let host = |ports: [u16; 2]| Holder { member: Host { ports: Ports(ports.into()) } };
    is_left_out(&trio, host([1, 2]), "300a 3008 3106 020101 020102");
    is_refused(&trio, "300a 3008 3106 020101 020102");
    is_sent(&trio, host([1, 3]), "300a 3008 3106 020101 020103");

    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Direct {
        #[asn1(via = Numbers, default = Ports(vec![2, 1]))]
        ports: Ports,
    }

    let trio = Trio::new("SEQUENCE { ports SET OF INTEGER DEFAULT {2, 1} }");
    is_left_out(&trio, Direct { ports: Ports(vec![1, 2]) }, "3008 3106 020101 020102");
    is_refused(&trio, "3008 3106 020101 020102");
    is_sent(&trio, Direct { ports: Ports(vec![1, 3]) }, "3008 3106 020101 020103");
}

/// The shape of X.500's `SearchArgument`: DEFAULTs whose own members have DEFAULTs.
#[test]
fn a_search_whose_controls_only_look_different_sends_none() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(set)]
    struct Search {
        #[asn1(explicit = 0)]
        base: Oid,
        #[asn1(explicit = 2, default = Filter::And(vec![]))]
        filter: Filter,
        #[asn1(explicit = 30, default = Controls { options: bits(""), priority: 1 })]
        controls: Controls,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    enum Filter {
        #[asn1(explicit = 1, set_of)]
        And(Vec<Filter>),
        #[asn1(explicit = 2, set_of)]
        Or(Vec<Filter>),
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(set)]
    struct Controls {
        #[asn1(explicit = 0, named_bits, default)]
        options: BitString,
        #[asn1(explicit = 1, default = 1)]
        priority: u8,
    }

    let trio = Trio::new(
        "SET { base [0] EXPLICIT OBJECT IDENTIFIER, filter [2] EXPLICIT Filter DEFAULT and : {},
            controls [30] EXPLICIT Controls DEFAULT {} }
        Filter ::= CHOICE { and [1] EXPLICIT SET OF Filter, or [2] EXPLICIT SET OF Filter }
        Controls ::= SET { options [0] EXPLICIT BIT STRING { chain(0), local(1) } DEFAULT {},
            priority [1] EXPLICIT INTEGER DEFAULT 1 }",
    );
    let search = |filter, options| Search {
        base: "2.5".parse().unwrap(),
        filter,
        controls: Controls { options: bits(options), priority: 1 },
    };
    writes::<Der>(&search(Filter::And(vec![]), "000"), "3105 a003060155");
    let spelled = "311a be0d 310b a103020101 a00403020500 a204a1023100 a003060155";
    trio.gives::<Ber, Der>(spelled, "3105 a003060155");
    trio.gives::<Ber, Cer>(spelled, "3180 a080 060155 0000 0000");
    trio.gives::<Ber, Coer>(spelled, "00 0155");
    is_refused(&trio, "3109 a003060155 be023100");
    is_refused(&trio, "310b a003060155 a204a1023100");
    let other = "3115 a003060155 a204a2023100 be08 3106 a00403020640";
    is_sent(&trio, search(Filter::Or(vec![]), "01"), other);
}
