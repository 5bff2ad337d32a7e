//! One derived type for each way of writing one, against bytes worked out from X.690.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::net::Ipv4Addr;

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, Ber, BitString, Containing, Der, ErrorKind, Integer, Oid, OpenKey,
    UnknownAdditions, UnknownAlternative, UnknownItem, oid,
};
use asn1_core_suite::unhex;

use crate::expect::is;

#[test]
fn a_borrowing_struct_has_constraints_defaults_and_additions() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Reading<'a> {
        #[asn1(range = 1..=4095)]
        sensor: u16,
        #[asn1(string = ia5, size = 1..=32, alphabet = ['a'..='z', '#'])]
        site: Cow<'a, str>,
        #[asn1(size = [1, 3..=64], each(range = -400..=1250))]
        samples: Vec<i16>,
        #[asn1(default = false)]
        calibrated: bool,
        #[asn1(extension)]
        battery: Option<u8>,
    }

    let reading = Reading {
        sensor: 300,
        site: "a#".into(),
        samples: vec![-400],
        calibrated: false,
        battery: Some(9),
    };
    let bytes = unhex("3011 8002012c 81026123 a2040202fe70 840109");
    assert_eq!(reading.encode::<Der>().unwrap(), bytes);
    assert_eq!(Reading::decode::<Der>(&bytes).unwrap(), reading);
}

#[test]
fn a_generic_choice_holds_itself_and_variants_with_fields() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    enum Filter<T> {
        #[asn1(implicit = 0, set_of)]
        And(Vec<Filter<T>>),
        #[asn1(explicit = 2)]
        Not(Box<Self>),
        #[asn1(implicit = 3)]
        Equal {
            #[asn1(string = octets)]
            name: String,
            value: Option<T>,
        },
        Always,
        #[asn1(unknown)]
        Unknown(UnknownAlternative),
    }

    let equal = Filter::Equal { name: "a".into(), value: Some(true) };
    is(
        Filter::And(vec![Filter::Always, Filter::Not(Box::new(equal))]),
        "a00c 0500 a208 a306 040161 0101ff",
    );
}

#[test]
fn a_set_is_sorted_and_a_group_continues_its_parents_tags() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(set, explicit = application(1))]
    struct Sorted<T>(
        #[asn1(implicit = 1, default = "x")] String,
        Integer,
        PhantomData<T>,
        #[asn1(skip)] u8,
    );

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct Group {
        c: u8,
        d: Option<()>,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Outer {
        a: bool,
        #[asn1(extension_group)]
        group: Option<Group>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
        z: u8,
    }

    is(
        Sorted::<std::time::Instant>("y".into(), 5.into(), PhantomData, 0),
        "6108 3106 020105 810179",
    );
    let group = Some(Group { c: 2, d: Some(()) });
    is(
        Outer { a: true, group, unknown: UnknownAdditions::new(), z: 3 },
        "300b 8001ff 820102 8300 810103",
    );
}

#[test]
fn a_key_selects_the_variant_of_an_open_type() {
    const NAMES: Oid<&[u8]> = oid!("1.2.4");

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open)]
    enum Value {
        #[asn1(key = oid!("1.2.3"))]
        Flag(bool),
        #[asn1(key = [NAMES], string = ia5)]
        Name(String),
        #[asn1(unknown)]
        Unknown(Any),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Attribute {
        id: Oid,
        #[asn1(defined_by = id, set_of)]
        values: Vec<Containing<Value>>,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open = u8)]
    enum Parameters {
        #[asn1(key = 1, absent)]
        None,
        #[asn1(key = 2)]
        Some(Option<()>),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Algorithm(u8, #[asn1(defined_by = 0)] Parameters);

    let values = vec![Containing(Value::Name("a".into()))];
    is(Attribute { id: NAMES.into(), values }, "300b 06022a04 3105 0403 160161");
    is(Algorithm(1, Parameters::None), "3003 020101");
    is(Algorithm(2, Parameters::Some(Some(()))), "3005 020102 0500");
    assert_eq!(Parameters::None.key(), Some(1));
}

#[test]
fn enums_without_data_are_items_or_named_numbers() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    #[repr(i16)]
    enum Mode {
        High = 50,
        Low = -3,
        #[asn1(extension)]
        Added,
        #[asn1(unknown)]
        Unknown(UnknownItem),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(integer, range = 0..=9)]
    enum Version {
        V1,
        V2,
        #[asn1(unknown)]
        Other(u8),
    }

    is((Mode::High, Mode::Low, Mode::Added), "3009 0a0132 0a01fd 0a01fe");
    is((Version::V1, Version::V2, Version::Other(7)), "3009 020100 020101 020107");
}

#[test]
fn bits_are_held_in_structs_and_integers() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(bits)]
    struct Usage {
        sign: bool,
        #[asn1(bit = 9)]
        last: bool,
        #[asn1(unknown)]
        others: BitString,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(bits, size = 12)]
    struct Cell(u16);

    is(
        Usage { sign: true, last: true, others: [false, true].into_iter().collect() },
        "0303 06 c040",
    );
    is(Cell(0xabc), "0303 04 abc0");
}

#[test]
fn named_bits_are_equal_however_many_trailing_zeros_were_sent() {
    #[derive(Asn1Decode)]
    struct Named<S>(#[asn1(named_bits, size = 4..)] BitString<S>);

    let expected = BitString::from_static(&[0x40], 4);
    for ber in ["0302 0640", "0302 0440", "0302 0040", "0304 01400000"].map(unhex) {
        assert_eq!(Named::<Vec<u8>>::decode::<Ber>(&ber).unwrap().0, expected);
        assert_eq!(Named::<&[u8]>::decode::<Ber>(&ber).unwrap().0, expected);
    }
    let segmented = unhex("2308 03020040 03020000");
    assert_eq!(Named::<Vec<u8>>::decode::<Ber>(&segmented).unwrap().0, expected);
}

#[test]
fn a_type_or_a_field_is_encoded_via_another() {
    #[derive(Asn1Encode, Asn1Decode)]
    struct Address([u8; 4]);

    impl From<&Ipv4Addr> for Address {
        fn from(address: &Ipv4Addr) -> Self {
            Self(address.octets())
        }
    }

    impl From<Address> for Ipv4Addr {
        fn from(address: Address) -> Self {
            address.0.into()
        }
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, validate = Self::differ)]
    struct Route {
        #[asn1(via = Address, default = Ipv4Addr::LOCALHOST)]
        from: Ipv4Addr,
        #[asn1(via = Address)]
        to: Option<Ipv4Addr>,
    }

    impl Route {
        fn differ(&self) -> Result<(), &'static str> {
            if Some(self.from) == self.to { Err("a loop") } else { Ok(()) }
        }
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(via = u32, implicit = 1)]
    struct Letter(char);

    impl From<&Letter> for u32 {
        fn from(letter: &Letter) -> Self {
            letter.0.into()
        }
    }

    impl TryFrom<u32> for Letter {
        type Error = std::char::CharTryFromError;

        fn try_from(code: u32) -> Result<Self, Self::Error> {
            code.try_into().map(Self)
        }
    }

    is(
        Route { from: Ipv4Addr::LOCALHOST, to: Some(Ipv4Addr::new(1, 2, 3, 4)) },
        "3006 810401020304",
    );
    is(Letter('a'), "810161");
    let error = Route::decode::<Der>(&unhex("3006 81047f000001")).unwrap_err();
    assert_eq!(error.to_string(), "Route: a loop at byte 0");
}

#[test]
fn a_type_in_an_attribute_may_have_a_lifetime_among_its_arguments() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open = asn1_core::Oid<&'static [u8]>)]
    enum Body {
        #[asn1(key = asn1_core::oid!("1.2"))]
        Flag(bool),
    }
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Keyed {
        id: asn1_core::Oid,
        #[asn1(defined_by = id)]
        body: Body,
    }
    let keyed = Keyed::decode::<Der>(&[0x30, 6, 6, 1, 0x2a, 1, 1, 0xff]).unwrap();
    assert_eq!(keyed.body, Body::Flag(true));
}

#[test]
fn flags_with_their_trailing_zeros_keep_the_length_that_they_came_in() {
    #[derive(Debug, Default, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(bits, size = 32.., keep_trailing_zeros)]
    struct Flags {
        #[asn1(bit = 1)]
        forwardable: bool,
        #[asn1(unknown)]
        rest: BitString,
    }

    is(Flags { forwardable: true, ..Flags::default() }, "0305 00 40000000");
    for der in ["0306 00 4000000000", "0306 00 4000000080", "0306 07 4000000080"].map(unhex) {
        assert_eq!(Flags::decode::<Der>(&der).unwrap().encode::<Der>().unwrap(), der);
    }
}

#[test]
fn a_time_finer_than_a_nanosecond_overflows() {
    let der = b"\x18\x1a20240101120000.0000000001Z";
    assert_eq!(
        asn1_core::GeneralizedTime::decode::<Der>(der).unwrap_err().kind(),
        ErrorKind::Overflow
    );
}
