//! Every kind of type and every attribute, in a crate that gives the expansion nothing to lean on:
//! no `std`, no prelude, the usual names taken, and strict lints.

#![no_std]
#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![deny(warnings, rust_2018_idioms)]
#![forbid(trivial_casts, trivial_numeric_casts, unused_qualifications)]
#![deny(unused_lifetimes, unused_results, clippy::pedantic, clippy::nursery)]

use ::asn1_core::{
    Any, Asn1Decode, Asn1Encode, BitString, Containing, Der, Oid, UnknownAdditions,
    UnknownAlternative, UnknownItem, oid,
};

#[expect(dead_code, non_camel_case_types, non_upper_case_globals)]
mod taken {
    macro_rules! take {
        ($($name:ident)*) => { $(pub struct $name;)* };
    }
    take!(Option Some None Result Ok Err Default From Into TryFrom PartialEq Sized Copy Vec Box);
    take!(str usize isize u32 u64 u128 i64 i128 char core std alloc asn1_core);
    pub const value: () = ();
    pub const index: () = ();
    pub const tag: () = ();
    pub const key: () = ();
    pub const e: () = ();
    pub const d: () = ();
    pub const v: () = ();
}
#[allow(unused_imports)]
use taken::*;

type Maybe<T> = ::core::option::Option<T>;
type Text<'a> = &'a ::core::primitive::str;

const LEVEL: u8 = 3;

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible, explicit = application(1), validate = Self::is_sane, hot)]
struct Sequence<'a> {
    #[asn1(range = [1..=5, 8], default = LEVEL, name = "level-ID")]
    level: u8,
    #[asn1(string = ia5, alphabet = ['a'..='z', '#'], size(1..=8, extensible), default = "x")]
    site: Text<'a>,
    #[asn1(set_of, each(range = 0..=7, implicit = 4))]
    list: [u8; 2],
    #[asn1(default)]
    flag: bool,
    #[asn1(via = Named)]
    foreign: Maybe<Foreign>,
    #[asn1(skip)]
    _cache: u8,
    #[asn1(extension)]
    added: Maybe<Items>,
    #[asn1(extension_group)]
    group: Maybe<Group>,
    #[asn1(unknown)]
    rest: UnknownAdditions<&'a [u8]>,
    last: Null,
}

impl Sequence<'_> {
    const fn is_sane(&self) -> bool {
        self.level != 8
    }
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Group {
    number: Numbers,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Set<T, const N: ::core::primitive::usize>(#[asn1(explicit = 0)] T, [bool; N]);

#[derive(Asn1Encode, Asn1Decode)]
struct Empty {}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(crate = ::asn1_core)]
struct Null;

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits, size = 12)]
struct Named(u16);

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(via = Named)]
struct Foreign(u16);

impl ::core::convert::From<&Foreign> for Named {
    fn from(foreign: &Foreign) -> Self {
        Self(foreign.0)
    }
}

impl ::core::convert::From<Named> for Foreign {
    fn from(named: Named) -> Self {
        Self(named.0)
    }
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits, size = 32.., keep_trailing_zeros)]
struct Flags<'a> {
    first: bool,
    #[asn1(bit = 9)]
    tenth: bool,
    #[asn1(unknown)]
    rest: BitString<&'a [u8]>,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum Items {
    Low = -1,
    #[asn1(extension)]
    High = 7,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum OpenItems {
    Only,
    #[asn1(unknown)]
    Other(UnknownItem),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(integer, range = 0..=9)]
enum Numbers {
    Zero,
    #[asn1(unknown)]
    Other(u8),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(choice, automatic_tags)]
enum Answer {
    Yes,
    No,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
enum Choice<'a> {
    Sequence(Sequence<'a>),
    Set(Set<Answer, 1>),
    Fields {
        id: Oid<&'a [u8]>,
        #[asn1(defined_by = id)]
        open: Open<'a>,
    },
    Several(Flags<'a>, OpenItems, Containing<Empty>, #[asn1(named_bits)] BitString<&'a [u8]>),
    #[asn1(extension)]
    Nothing,
    #[asn1(unknown)]
    Other(UnknownAlternative<&'a [u8]>),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Open<'a> {
    #[asn1(key = [oid!("1.2.3"), oid!("1.2.4")])]
    Flag(bool),
    #[asn1(key = oid!("1.2.5"), absent)]
    Nothing,
    #[asn1(unknown)]
    Other(Any<&'a [u8]>),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Numbered {
    #[asn1(key = LEVEL)]
    Flag(bool),
}

#[derive(Asn1Encode, Asn1Decode)]
pub enum Aging {
    #[deprecated]
    Old,
    New,
}

/// The paths of the expansion are not needless qualifications where the prelude is there.
mod with_the_prelude {
    use ::asn1_core::{Asn1Decode, Asn1Encode};
    use ::core::convert::From;
    #[allow(unused_imports)]
    use ::core::default::Default;

    #[derive(Asn1Encode, Asn1Decode)]
    struct Message {
        #[asn1(default)]
        id: u8,
        #[asn1(skip)]
        _cache: u8,
    }

    #[derive(Asn1Encode, Asn1Decode)]
    #[asn1(open)]
    enum Body {
        #[asn1(key = 1)]
        Message(Message),
    }

    impl From<Message> for Body {
        fn from(message: Message) -> Self {
            Self::Message(message)
        }
    }
}

#[test]
fn types_that_were_derived_without_a_prelude_read_and_write_their_der() {
    let messages: [&[u8]; 3] = [
        b"\xa0\x0c\x30\x0a\xa2\x06\x84\x01\x01\x84\x01\x02\x85\x00",
        b"\xa1\x09\x30\x03\x01\x01\xff\xa0\x02\x81\x00",
        b"\xa2\x09\x80\x02\x2a\x04\xa1\x03\x01\x01\xff",
    ];
    for der in messages {
        let mut buffer = [0; 32];
        let choice = Choice::decode::<Der>(der).unwrap();
        let len = choice.encode_to_slice::<Der>(&mut buffer).unwrap();
        ::core::assert_eq!(&buffer[..len], der);
    }
}
