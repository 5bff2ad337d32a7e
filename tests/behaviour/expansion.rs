//! Rust that a derive can trip over.

#![deny(clippy::pedantic, warnings)]

use asn1_core::{Asn1Codec, Asn1Decode, Asn1Encode, Der};
use asn1_core_suite::unhex;

use crate::expect::is;

/// One type of each kind, with every attribute that expands to code of its own.
macro_rules! each_kind {
    ($(#[$attribute:meta])*) => {
        each_kind! { @ [$($attribute),*]
            #[asn1(automatic_tags, extensible, explicit = 1, validate = Self::check)]
            pub struct Record {
                #[asn1(range = 1..=LIMIT, default = 2)]
                pub id: u8,
                #[asn1(defined_by = id)]
                pub body: Body,
                pub pick: Pick,
                pub flags: Flags,
                #[asn1(via = Wire)]
                pub version: Version,
                #[asn1(skip)]
                pub skipped: u8,
                #[asn1(extension_group)]
                pub group: ::core::option::Option<Group>,
                #[asn1(unknown)]
                pub unknown: ::asn1_core::UnknownAdditions,
            }
            #[asn1(automatic_tags)]
            pub struct Group {
                #[asn1(default = Mode::On)]
                pub mode: Mode,
                pub set: ::core::option::Option<Set>,
            }
            #[asn1(automatic_tags, set)]
            pub struct Set {
                pub on: bool,
            }
            #[asn1(open)]
            pub enum Body {
                #[asn1(key = 2, size = 1, each(range = 0..=1))]
                List([u16; 1]),
                #[asn1(unknown)]
                Unknown(::asn1_core::Any),
            }
            #[asn1(automatic_tags, extensible)]
            pub enum Pick {
                Unit,
                Fields(bool, bool),
                #[asn1(unknown)]
                Unknown(::asn1_core::UnknownAlternative),
            }
            #[asn1(extensible)]
            pub enum Mode {
                On,
                #[asn1(unknown)]
                Unknown(::asn1_core::UnknownItem),
            }
            #[asn1(integer)]
            pub enum Version {
                First,
                #[asn1(unknown)]
                Other(u8),
            }
            #[asn1(bits)]
            pub struct Flags {
                pub on: bool,
            }
            pub struct Wire(pub u8);
        }

        const LIMIT: u8 = 9;

        impl Record {
            fn check(&self) -> ::core::result::Result<(), &'static ::core::primitive::str> {
                if self.skipped == 0 { ::core::result::Result::Ok(()) } else { ::core::result::Result::Err("set") }
            }
        }

        impl ::core::convert::From<&Version> for Wire {
            fn from(version: &Version) -> Self {
                Self(if let Version::Other(number) = version { *number } else { 0 })
            }
        }

        impl ::core::convert::From<Wire> for Version {
            fn from(wire: Wire) -> Self {
                if wire.0 == 0 { Self::First } else { Self::Other(wire.0) }
            }
        }
    };
    (@ $attribute:tt $($item:item)*) => { $(each_kind!(% $attribute $item);)* };
    (% [$($attribute:meta),*] $item:item) => {
        #[derive(::core::fmt::Debug, ::core::cmp::PartialEq)]
        $(#[$attribute])*
        $item
    };
}

#[no_implicit_prelude]
mod without_a_prelude {
    each_kind!(#[derive(::asn1_core::Asn1Encode, ::asn1_core::Asn1Decode)]);
}

#[no_implicit_prelude]
mod with_one_derive {
    each_kind!(#[derive(::asn1_core::Asn1Codec)]);
}

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod with_shadowed_names {
    macro_rules! shadows {
        ($($name:ident)*) => { $(pub struct $name;)* };
    }
    shadows!(Ok Err Some None Result Option Vec Box String Default From Into Sized E D T);
    shadows!(usize u32 u64 i64 i128 u128 str);
    mod core {}
    mod asn1_core {}
    const value: () = ();
    const tag: () = ();

    each_kind! {
        #[derive(::asn1_core::Asn1Encode, ::asn1_core::Asn1Decode)]
        #[asn1(crate = crate::expansion::facade::runtime)]
    }
}

mod facade {
    pub use ::asn1_core as runtime;
}

#[test]
fn types_that_a_macro_writes_need_no_prelude_and_ignore_shadowed_names() {
    fn comes_back<T: asn1_core_suite::Message>() {
        let der = unhex("a114 3012 a1053003020101 a2028000 83020780 840107");
        assert_eq!(T::decode::<Der>(&der).unwrap().encode::<Der>(), Ok(der));
    }
    comes_back::<without_a_prelude::Record>();
    comes_back::<with_one_derive::Record>();
    comes_back::<with_shadowed_names::Record>();
}

#[test]
fn either_derive_works_alone_and_needs_no_other() {
    #[derive(Asn1Encode)]
    struct Sent<'a>(&'a [Inner], &'a str);
    #[derive(Asn1Encode)]
    struct Inner(bool);
    #[derive(Asn1Decode)]
    struct Received(Vec<Flag>, String);
    #[derive(Asn1Decode)]
    struct Flag(bool);

    let der = unhex("3008 30030101ff 0c0161");
    assert_eq!(Sent(&[Inner(true)], "a").encode::<Der>().as_ref(), Ok(&der));
    let Received(flags, text) = Received::decode::<Der>(&der).unwrap();
    assert_eq!((flags[0].0, &*text), (true, "a"));
}

#[test]
fn one_derive_gives_both_sides_to_types_that_borrow_or_are_generic() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Pair<'a, T>(Name<'a>, T);
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Name<'a>(#[asn1(string = ia5, size = 1..=2)] &'a str);

    let (der, pair) = (unhex("3006 160161 0101ff"), Pair(Name("a"), true));
    assert_eq!(pair.encode::<Der>().as_ref(), Ok(&der));
    assert_eq!(Pair::decode::<Der>(&der), Ok(pair));
    assert!(Name("abc").encode::<Der>().is_err());
}

#[test]
fn an_option_is_optional_behind_an_alias_or_a_parameter_and_a_lookalike_is_not() {
    type Maybe<T> = std::option::Option<T>;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Option<T>(T);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Holder<T> {
        aliased: Maybe<bool>,
        parameter: T,
        lookalike: Option<u8>,
    }

    is(Holder { aliased: None, parameter: None::<()>, lookalike: Option(1) }, "3003 020101");
    is(
        Holder { aliased: Some(true), parameter: Some(()), lookalike: Option(1) },
        "3008 0101ff 0500 020101",
    );
}

#[test]
fn generic_types_may_hold_each_other_and_take_constants_and_bounds() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Branch<T: Copy = bool, const N: usize = 1>
    where
        T: Default,
    {
        key: [u8; N],
        #[asn1(size = 0..=N)]
        children: Vec<Node<T, N>>,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    enum Node<T: Copy + Default, const N: usize> {
        #[asn1(explicit = 0)]
        Leaf(T),
        Branch(Box<Branch<T, N>>),
    }

    let inner = Branch { key: [2], children: vec![Node::Leaf(true)] };
    let outer: Branch = Branch { key: [1], children: vec![Node::Branch(inner.into())] };
    is(outer, "3011 040101 300c 300a 040102 3005 a0030101ff");
    let crowded: Branch = Branch { key: [1], children: vec![Node::Leaf(true), Node::Leaf(true)] };
    assert_eq!(crowded.encode::<Der>().unwrap_err().path(), "Branch.children");
}

#[test]
fn a_generic_type_gives_its_key_to_a_generic_open_type() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open)]
    enum Body<T> {
        #[asn1(key = 1)]
        Own(T),
    }
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Message<T>(u8, #[asn1(defined_by = 0)] Body<T>);
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Inner<T>(#[asn1(defined_by = super)] Body<T>, ());
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Outer<T>(u8, #[asn1(defined_by = 0)] Inner<T>);

    is(Message(1, Body::Own(true)), "3006 020101 0101ff");
    is(Outer(1, Inner(Body::Own(true), ())), "300a 020101 3005 0101ff 0500");
}

#[test]
fn the_elements_and_the_group_of_a_generic_type_may_be_behind_aliases() {
    type List<T> = Vec<T>;
    type Maybe<T> = Option<T>;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Tagged<T>(#[asn1(each(explicit = 0))] List<T>);
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Group<T> {
        added: T,
    }
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    struct Grown<T>((), #[asn1(extension_group)] Maybe<Group<T>>);

    is(Tagged(vec![true]), "3005 a003 0101ff");
    is(Grown((), Some(Group { added: true })), "3005 0500 0101ff");
}

#[test]
fn a_field_of_a_generic_type_may_bind_a_lifetime_of_its_own() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Marked<T>(T, (), std::marker::PhantomData<for<'a> fn(&'a u8)>);

    is(Marked(true, (), std::marker::PhantomData), "3005 0101ff 0500");
}

#[test]
fn a_struct_whose_last_field_has_no_size_is_encoded() {
    #[derive(Asn1Encode)]
    struct Packet<T: ?Sized> {
        last: bool,
        payload: T,
    }

    let packet: &Packet<[u8]> = &Packet { last: true, payload: [1, 2] };
    assert_eq!(packet.encode::<Der>(), Ok(unhex("3007 0101ff 04020102")));
}

#[test]
fn names_may_be_raw_or_those_that_the_expansion_uses() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct r#Struct<'de, 'a, E, D> {
        r#type: &'de str,
        r#fn: &'a [u8],
        value: E,
        tag: D,
    }

    let der = unhex("300a 800161 8100 8200 8301ff");
    let value = r#Struct { r#type: "a", r#fn: &[], value: (), tag: true };
    assert_eq!(value.encode::<Der>().as_ref(), Ok(&der));
    assert_eq!(r#Struct::decode::<Der>(&der), Ok(value));
}

#[test]
fn a_type_may_bound_its_parameters_by_the_traits_that_it_derives() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Pair<A: Asn1Encode + asn1_core::DecodeOwned, B>
    where
        B: for<'de> Asn1Decode<'de>,
    {
        first: A,
        rest: Vec<B>,
    }

    let (pair, der) =
        (Pair { first: 5u8, rest: vec![true] }, b"\x30\x08\x02\x01\x05\x30\x03\x01\x01\xff");
    assert_eq!(pair.encode::<Der>().unwrap(), der);
    assert_eq!(Pair::decode::<Der>(der).unwrap(), pair);
}

#[test]
fn a_bound_that_only_mentions_decode_owned_leaves_the_type_decodable() {
    trait Profile {
        type Id;
    }

    impl Profile for bool {
        type Id = u8;
    }

    #[derive(Debug, PartialEq, Asn1Decode)]
    struct Pair<A: der::DecodeOwned, B: Profile<Id: asn1_core::DecodeOwned>>(A, B);

    assert_eq!(Pair::decode::<Der>(b"\x30\x06\x02\x01\x05\x01\x01\xff"), Ok(Pair(5u8, true)));
}

#[test]
fn generic_fields_may_differ_only_in_their_lifetimes() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Named<'a, T>(&'a str, T);

    type Renamed<'a, T> = Named<'a, T>;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Change<'old, 'new, T>(Named<'old, T>, Renamed<'new, T>);

    let change = Change(Named("a", 1u8), Named("b", 2));
    let der = b"\x30\x10\x30\x06\x0c\x01a\x02\x01\x01\x30\x06\x0c\x01b\x02\x01\x02";
    assert_eq!(change.encode::<Der>().unwrap(), der);
    assert_eq!(Change::decode::<Der>(der), Ok(change));
}
