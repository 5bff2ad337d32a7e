//! One of everything that the derive can say and the conformance cases do not.

#![allow(dead_code, reason = "a variant is exported without being built")]

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;
use std::net::Ipv4Addr;
use std::num::NonZero;

use asn1_core::{Any, Asn1Encode, Asn1Schema, Containing, Integer, Oid, UnknownAdditions, oid};

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags, extensible, explicit = application(3))]
pub struct Order<'a> {
    #[asn1(default = Version::V2)]
    pub version: Version,
    #[asn1(string = ia5, size(1..=32, extensible), alphabet = ['a'..='z', '-'])]
    pub site: Cow<'a, str>,
    pub buyer: Buyer,
    #[asn1(size = 1..=4)]
    pub initials: Name,
    pub rights: Rights,
    pub lines: Page<Line>,
    pub notes: Page<bool>,
    pub limits: Limits,
    pub tree: Tree,
    pub request: Request,
    pub extension: Extension,
    #[asn1(skip)]
    pub _cache: u8,
    pub marker: PhantomData<u8>,
    #[asn1(extension_group)]
    pub delivery: Option<Delivery>,
    #[asn1(unknown)]
    pub unknown: UnknownAdditions,
}

#[derive(PartialEq, Asn1Encode, Asn1Schema)]
#[asn1(integer, range = 0..=7)]
pub enum Version {
    V1,
    V2,
}

#[derive(Asn1Encode, Asn1Schema)]
pub struct Name(#[asn1(string = printable, size = 1..=64)] pub String);

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(name = "Buyer-Name")]
pub struct Buyer(pub Name);

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(bits)]
pub struct Rights {
    pub read: bool,
    #[asn1(bit = 9)]
    pub write_back: bool,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub struct Page<T> {
    #[asn1(size = 0..=9)]
    pub items: Vec<T>,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub enum Line {
    Gift,
    Goods {
        #[asn1(range = [1..=5, 10])]
        count: u8,
        codes: BTreeSet<NonZero<u16>>,
    },
    Sealed(Containing<Name>),
    Nested(Box<Line>),
}

#[derive(PartialEq, Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub struct Window {
    #[asn1(default = 8)]
    pub size: u8,
    pub open: bool,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub struct Limits {
    #[asn1(default = Window { size: 8, open: true })]
    pub window: Window,
    #[asn1(bits, size = 6, default = 5)]
    pub mask: u8,
    #[asn1(string = octets, default = "ok")]
    pub word: String,
    #[asn1(default = 0.5)]
    pub ratio: f32,
    #[asn1(default = oid!("1.2.3"))]
    pub policy: Oid,
    #[asn1(via = Address, default = Ipv4Addr::LOCALHOST)]
    pub host: Ipv4Addr,
    #[asn1(range = ..)]
    pub total: u32,
}

#[derive(Asn1Encode, Asn1Schema)]
pub struct Address([u8; 4]);

impl From<&Ipv4Addr> for Address {
    fn from(address: &Ipv4Addr) -> Self {
        Self(address.octets())
    }
}

#[derive(Asn1Encode, Asn1Schema)]
pub struct Tree(pub Vec<Tree>);

#[derive(Clone, Copy, PartialEq, Asn1Encode, Asn1Schema)]
pub enum Verb {
    Ping,
    Put,
    Post,
    Quit,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub struct Request {
    pub verb: Verb,
    #[asn1(defined_by = verb)]
    pub argument: Argument,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(open, automatic_tags)]
pub enum Argument {
    #[asn1(key = Verb::Ping)]
    Ping(Integer),
    #[asn1(key = [Verb::Put, Verb::Post])]
    Store { name: Name, value: u8 },
    #[asn1(key = Verb::Quit, absent)]
    Quit,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub struct Extension {
    pub id: Oid,
    #[asn1(defined_by = id)]
    pub values: Vec<Containing<ExtensionValue>>,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(open)]
pub enum ExtensionValue {
    #[asn1(key = oid!("2.5.29.15"))]
    Rights(Rights),
    #[asn1(unknown)]
    Other(Any),
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(automatic_tags)]
pub struct Delivery {
    pub days: u8,
    pub express: Option<bool>,
}

/// Text that must be escaped, in forms that the peers do not all read.
#[derive(Asn1Encode, Asn1Schema)]
pub struct Escapes {
    #[asn1(string = ia5, alphabet = ['a'..='z', '"', '\t'])]
    pub word: String,
    #[asn1(string = bmp, alphabet = ['α'..='ω'])]
    pub greek: String,
    #[asn1(default = "say \"hi\" -- \n")]
    pub greeting: String,
}

/// Its parts have no automatic tags, and so neither has its module.
#[derive(Asn1Encode, Asn1Schema)]
#[asn1(set)]
pub struct Stock {
    #[asn1(implicit = 1)]
    pub counts: BTreeMap<u8, bool>,
    #[asn1(explicit = private(2), each(explicit = 0))]
    pub pairs: Vec<(bool, Window)>,
    #[asn1(explicit = 3)]
    pub rest: Any,
    pub options: Options,
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(bits, keep_trailing_zeros, size = 32)]
pub struct Options {
    pub reserved: bool,
    pub forwardable: bool,
}
