//! Right types that are spelt like mistakes.

use std::marker::PhantomData;

use asn1_core::{Asn1Codec, Asn1Decode, Asn1Encode, Der};

use crate::expect::is;

#[test]
fn a_macro_named_oid_may_be_the_users_own() {
    macro_rules! oid {
        ("abc") => {
            7u8
        };
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open)]
    enum Body {
        #[asn1(key = oid!("abc"))]
        Flag(bool),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Entry {
        #[asn1(default = oid!("abc"))]
        id: u8,
        #[asn1(defined_by = id, explicit = 0)]
        body: Body,
    }

    is(Entry { id: 7, body: Body::Flag(true) }, "3005 a003 0101ff");
}

#[test]
fn a_type_may_take_static_without_borrowing_for_it() {
    type Count<'a> = u8;

    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Counts(Count<'static>, Vec<(Count<'static>, bool)>);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Marked<T>(T, Count<'static>, PhantomData<&'static str>);

    type Bytes<'a> = Vec<u8>;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    enum Pick {
        Count(Count<'static>),
        #[asn1(unknown)]
        Unknown(asn1_core::UnknownAlternative<Bytes<'static>>),
    }

    is(Pick::Count(3), "020103");
    is(Counts(1, vec![(2, true)]), "300d 020101 3008 3006 020102 0101ff");
    is(Marked(true, 1, PhantomData), "3006 0101ff 020101");
}

#[test]
fn a_field_may_borrow_for_static_if_a_bound_says_that_the_input_lives_so_long() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    struct Names<'a: 'static>(&'a str, &'static str);

    assert_eq!(Names::decode::<Der>(b"\x30\x06\x0c\x01a\x0c\x01b"), Ok(Names("a", "b")));
}

#[test]
fn a_type_named_str_may_have_a_size() {
    #[expect(non_camel_case_types)]
    type str = String;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Name {
        text: str,
    }

    is(Name { text: "a".into() }, "3003 0c0161");
}

#[test]
fn a_type_named_box_may_have_a_tag_of_its_own() {
    type Box<T> = Vec<T>;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    enum Filter {
        All(Box<Filter>),
        Flag(bool),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Tree(Box<Tree>);

    is(Filter::All(vec![Filter::Flag(true)]), "3003 0101ff");
    is(Tree(vec![Tree(vec![])]), "3002 3000");
}

#[test]
fn a_type_named_lazy_need_not_encode_its_arguments() {
    #[derive(Debug, PartialEq)]
    struct Metres;

    type Lazy<T, Unit> = (T, PhantomData<Unit>);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Length<T>(Lazy<T, Metres>);

    is(Length((5u8, PhantomData)), "3003 020105");
}

#[test]
fn a_packed_struct_is_taken_if_its_fields_are_aligned() {
    #[derive(Clone, Copy, Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[repr(C, packed(2))]
    struct Header {
        kind: u8,
        len: u16,
    }

    is(Header { kind: 1, len: 2 }, "3006 020101 020102");
}

#[test]
fn a_default_may_take_its_type_from_the_field() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Level(u8);

    impl From<u8> for Level {
        fn from(level: u8) -> Self {
            Self(level)
        }
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Lamp {
        #[asn1(default = 3u8.into())]
        level: Level,
    }

    is(Lamp { level: Level(3) }, "3000");
    is(Lamp { level: Level(4) }, "3003 020104");
}

#[test]
fn a_generic_type_need_not_work_for_every_argument() {
    trait Profile {
        type Id;
    }

    impl Profile for u8 {
        type Id = Ids<u8>;
    }

    impl Profile for bool {
        type Id = bool;
    }

    #[derive(Asn1Encode, Asn1Decode)]
    struct Ids<P: Profile>(Vec<P::Id>);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Values<T: Into<Self>>(Vec<T>);

    impl From<bool> for Values<bool> {
        fn from(value: bool) -> Self {
            Self(vec![value])
        }
    }

    assert_eq!(Ids::<bool>::decode::<Der>(b"\x30\x03\x01\x01\xff").unwrap().0, [true]);
    is(Values::from(true), "3003 0101ff");
}
