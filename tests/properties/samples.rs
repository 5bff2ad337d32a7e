//! Types that between them use every kind of Rust type and every attribute.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, Asn1Schema, BitString, Containing, GeneralizedTime, Integer, Oid,
    RelativeOid, UnknownAdditions, UnknownAlternative, UnknownItem, UtcTime, WithRaw,
};
use asn1_core_suite::with_rule;
use bytes::Bytes;

use crate::random::{Sample, Source, sampled};

/// Makes `$check::<T>()` a test for each type that keeps no bytes, and for those named.
macro_rules! for_samples {
    ($check:ident $(, $test:ident $more:ident)*) => {
        for_samples!(@ $check, numbers Numbers, strings Strings, scalars Scalars, lists Lists,
            trees Tree, sets Members, versions Versioned, open_types Keyed $(, $test $more)*);
    };
    (@ $check:ident $(, $test:ident $type:ident)*) => {
        mod $check {
            #[allow(unused_imports)]
            use {super::*, crate::samples::*};

            $(#[test]
            fn $test() {
                super::$check::<$type>();
            })*
        }
    };
}
pub(crate) use for_samples;

const ANY_TEXT: &str = "aZ0 é€𝄞";

sampled! { s;
    #[asn1(automatic_tags)]
    struct Numbers {
        flag: bool = s.bool(),
        byte: u8 = s.int(9) as u8,
        short: i16 = s.int(16) as i16,
        word: u32 = s.int(33) as u32,
        long: i64 = s.int(64) as i64,
        size: usize = s.int(65) as usize,
        huge: u128 = s.int(128) as u128,
        signed: Option<i128> = s.maybe(|s| s.int(128)),
        #[asn1(range = 1..=1000)]
        nonzero: NonZero<u16> = NonZero::new(s.rng.u16(1..=1000)).unwrap(),
        #[asn1(range = [-5..=-1, 8, 70_000])]
        gaps: i32 = s.pick(&[-5, -1, 8, 70_000]),
        #[asn1(range = -3..)]
        floor: i64 = (s.int(64) as i64).max(-3),
        #[asn1(range = ..)]
        free: i32 = s.int(32) as i32,
        #[asn1(range(0..=7, extensible), default = 3)]
        marked: i16 = s.int(11) as i16,
        big: Integer = s.integer(),
        #[asn1(range = 0..=100_000)]
        bounded: Integer = s.rng.u32(0..=100_000).into(),
        version: Version = s.pick(&[Version::V1, Version::V3, Version::Other(7)]),
    }

    struct Strings {
        utf8: String = { let most = s.pick(&[6, 6, 40]); s.text(0..=most, ANY_TEXT) },
        #[asn1(string = ia5, size = 0..=9, default = "a")]
        ia5: String = s.text(0..=2, "a\0\x7f"),
        #[asn1(string = printable, size(1..=3, extensible))]
        printable: String = s.text(0..=5, "Az0 ?'"),
        #[asn1(string = numeric, size = [2, 5])]
        numeric: Option<String> = s.maybe(|s| { let len = s.pick(&[2, 5]); s.text(len..=len, "0 9") }),
        #[asn1(string = visible, alphabet = ['a'..='e', '#'])]
        visible: String = s.text(0..=9, "ace#"),
        #[asn1(string = bmp, size = 0..=4)]
        bmp: String = s.text(0..=4, "aΩ€"),
        #[asn1(string = universal)]
        universal: String = s.text(0..=3, ANY_TEXT),
        #[asn1(string = teletex)]
        teletex: Vec<u8> = s.octets(0..=4),
        #[asn1(string = octets)]
        ldap: String = s.text(0..=3, ANY_TEXT),
        fixed: [u8; 3] = [0; 3].map(|_| s.rng.u8(..)),
        shared: Bytes = { let most = s.pick(&[3, 3, 3, 70, 300, 2100]); s.octets(0..=most).into() },
        bits: BitString = s.bits(0..=20),
        #[asn1(named_bits)]
        named: BitString = { let mut bits = s.bits(0..=12); bits.push(true); bits },
        #[asn1(bits, size = 36)]
        cell: u64 = s.rng.u64(..1 << 36),
        #[asn1(bits, size = 16)]
        mask: [u8; 2] = [s.rng.u8(..), s.rng.u8(..)],
        usage: Usage = Usage { sign: s.bool(), last: s.bool(), others: BitString::default() },
    }

    struct Scalars {
        null: () = (),
        oid: Oid = s.oid(),
        relative: RelativeOid = RelativeOid::from_arcs([s.int(70).unsigned_abs(), 1]).unwrap(),
        utc: UtcTime = UtcTime::from_unix(s.rng.i64(-600_000_000..2_500_000_000)).unwrap(),
        time: GeneralizedTime = GeneralizedTime::from_unix(s.rng.i64(-9_000_000_000..90_000_000_000))
            .and_then(|time| time.with_nanosecond(s.pick(&[0, 1, 50_000_000, 999_999_999])))
            .unwrap(),
        #[asn1(via = u32, explicit = private(70_000))]
        letter: Letter = Letter(s.rng.char(..)),
        even: Even = Even(s.rng.u8(..) & !1),
        #[asn1(skip)]
        skipped: u8 = 0,
        marker: PhantomData<u8> = PhantomData,
    }

    struct Reals {
        single: f32 = Some(f32::from_bits(s.rng.u32(..))).filter(|x| !x.is_nan()).unwrap_or(0.0),
        #[asn1(default = 1.5)]
        double: f64 = { let any = f64::from_bits(s.int(65) as u64 & !(1 << 52));
            s.pick(&[any, any, any, 1.5, -0.0, f64::NEG_INFINITY, f64::MAX]) },
    }

    struct Lists {
        #[asn1(size = 0..=5, each(range = -400..=1250))]
        samples: Vec<i16> = s.list(0..=5, |s| s.rng.i16(-400..=1250)),
        #[asn1(each(size(1..=2, extensible), each(explicit = 1, string = ia5)))]
        nested: Vec<Vec<String>> = s.list(0..=2, |s| s.list(0..=3, |s| s.text(0..=2, "ab"))),
        array: [bool; 2] = [s.bool(), s.bool()],
        boxed: Box<[u32]> = s.list(0..=12, |s| s.int(33) as u32),
        #[asn1(implicit = 0, default)]
        nulls: Vec<()> = s.list(0..=2, |_| ()),
        bag: Bag<Bag<i32>> = Bag(s.list(0..=3, |s| Bag(s.list(0..=3, |s| s.int(20) as i32)))),
        set: BTreeSet<i16> = s.list(0..=4, |s| s.int(10) as i16),
        map: BTreeMap<String, bool> = s.list(0..=3, |s| (s.text(0..=2, "ab"), s.bool())),
        tuple: (Rc<u8>, Option<Arc<bool>>) = (Rc::new(s.rng.u8(..)), s.maybe(|s| s.bool().into())),
        #[asn1(each(range = 0..=9))]
        few: heapless::Vec<u8, 3> = s.list(0..=3, |s| s.rng.u8(0..=9)),
    }

    #[asn1(set, extensible, explicit = application(40))]
    struct Members {
        #[asn1(implicit = 3)]
        count: u16 = s.int(17) as u16,
        either: Either = match s.rng.u8(..3) {
            0 => Either::Low(s.bool()),
            1 => Either::High,
            _ => Either::Text(s.text(0..=3, ANY_TEXT)),
        },
        #[asn1(explicit = private(1), default = true)]
        on: bool = s.bool(),
        octets: Option<Vec<u8>> = s.maybe(|s| s.octets(0..=3)),
        #[asn1(implicit = application(300))]
        list: Option<Vec<bool>> = s.maybe(|s| s.list(0..=3, Source::bool)),
        #[asn1(extension, implicit = private(9))]
        added: Option<i8> = s.maybe(|s| s.rng.i8(..)),
        #[asn1(unknown)]
        unknown: UnknownAdditions = UnknownAdditions::new(),
    }

    #[asn1(automatic_tags, extensible)]
    struct Versioned {
        mode: Mode = s.pick(&[Mode::High, Mode::Low, Mode::Added]),
        #[asn1(extension)]
        note: Option<String> = s.maybe(|s| { let most = s.pick(&[3, 3, 90]); s.text(0..=most, ANY_TEXT) }),
        #[asn1(extension_group)]
        group: Option<Group> = s.maybe(Source::draw),
        #[asn1(extension, default = 4)]
        level: u8 = s.rng.u8(3..=5),
        #[asn1(extension)]
        nothing: Option<()> = s.maybe(|_| ()),
        #[asn1(unknown)]
        unknown: UnknownAdditions = UnknownAdditions::new(),
        #[asn1(range = 0..=7, name = "second-root")]
        last: u8 = s.rng.u8(0..=7),
    }

    #[asn1(automatic_tags)]
    struct Group {
        #[asn1(range = 0..=5)]
        first: u8 = s.rng.u8(0..=5),
        second: Option<Vec<u8>> = s.maybe(|s| s.octets(0..=3)),
    }

    struct Keyed {
        id: u8 = s.rng.u8(1..=4),
        #[asn1(defined_by = id, explicit = 0)]
        one: Option<Box<Body>> = s.maybe(|s| Body::of(id, s).into()),
        #[asn1(defined_by = id)]
        many: Vec<Containing<Body>> = s.list(0..=2, |s| Body::of(id, s).into()),
        #[asn1(bits)]
        in_bits: Containing<(bool, u16)> = Containing((s.bool(), s.rng.u16(..))),
    }

    struct Kept {
        signed: WithRaw<Group> = with_rule!(s.rule, R => WithRaw::new::<R>(s.draw()).unwrap()),
        flag: bool = s.bool(),
        any: Any = with_rule!(s.rule, R => Any::from_value::<R>(&s.draw::<Group>()).unwrap()),
    }
}

#[derive(Debug, Clone, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(integer, range = 0..=9)]
#[repr(u8)]
pub enum Version {
    V1,
    V3 = 2,
    #[asn1(unknown)]
    Other(u8),
}

#[derive(Debug, Clone, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(extensible)]
#[repr(i16)]
pub enum Mode {
    High = 500,
    Low = -3,
    #[asn1(extension)]
    Added = 501,
    #[asn1(unknown)]
    Unknown(UnknownItem),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(bits)]
pub struct Usage {
    sign: bool,
    #[asn1(bit = 9)]
    last: bool,
    #[asn1(unknown)]
    others: BitString,
}

#[derive(Debug, PartialEq)]
pub struct Letter(char);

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

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(validate = |even: &Even| if even.0 & 1 == 0 { Ok(()) } else { Err("odd") })]
pub struct Even(u8);

/// A SET OF, which is equal to the same elements in any order.
#[derive(Debug, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(set_of)]
pub struct Bag<T>(pub Vec<T>);

impl<T: PartialEq> PartialEq for Bag<T> {
    fn eq(&self, other: &Self) -> bool {
        let count = |bag: &Self, element| bag.0.iter().filter(|each| *each == element).count();
        self.0.len() == other.0.len() && self.0.iter().all(|e| count(self, e) == count(other, e))
    }
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
pub enum Either {
    #[asn1(implicit = 5)]
    High,
    #[asn1(explicit = 1)]
    Low(bool),
    Text(String),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(open)]
pub enum Body {
    #[asn1(key = 1)]
    Nothing,
    #[asn1(key = [2, 3], string = ia5)]
    Name(String),
    #[asn1(key = 4)]
    Pair(bool, Vec<u16>),
}

impl Body {
    pub fn of(id: u8, s: &mut Source) -> Self {
        match id {
            1 => Self::Nothing,
            2 | 3 => Self::Name(s.text(0..=4, "abc")),
            _ => Self::Pair(s.bool(), s.list(0..=3, |s| s.rng.u16(..))),
        }
    }
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(automatic_tags, extensible, hot)]
pub enum Tree {
    Leaf,
    Number(i32),
    Not(Box<Tree>),
    #[asn1(size = 0..=3)]
    All(Vec<Tree>),
    Named {
        name: String,
        child: Option<Box<Tree>>,
    },
    #[asn1(extension)]
    Later(Box<Tree>),
    #[asn1(unknown)]
    Unknown(UnknownAlternative),
}

impl Tree {
    fn grow(s: &mut Source, depth: u32) -> Self {
        let child = |s: &mut Source| Self::grow(s, depth - 1);
        match if depth == 0 { s.rng.u8(..2) } else { s.rng.u8(1..6) } {
            0 => Self::Leaf,
            1 => Self::Number(s.int(32) as i32),
            2 => Self::Not(child(s).into()),
            3 => Self::All(s.list(0..=3, child)),
            4 => Self::Named { name: s.text(0..=3, ANY_TEXT), child: s.maybe(|s| child(s).into()) },
            _ => Self::Later(child(s).into()),
        }
    }
}

impl Sample for Tree {
    fn draw(source: &mut Source) -> Self {
        Self::grow(source, 4)
    }
}
