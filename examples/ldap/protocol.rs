//! The part of LDAP (RFC 4511) that this server speaks. The module has IMPLICIT TAGS.

use asn1_core::{Asn1Decode, Asn1Encode, UnknownAlternative};
use bytes::Bytes;

/// LDAPString: UTF-8 in an OCTET STRING.
#[derive(Clone, Default, Debug, Asn1Encode, Asn1Decode)]
#[asn1(string = octets)]
pub struct Text(pub String);

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub struct Message<Operation> {
    #[asn1(range = 0..=2147483647)]
    pub id: u32,
    pub operation: Operation,
    #[asn1(implicit = 0)]
    pub controls: Option<Vec<Control>>,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub struct Control {
    pub oid: Text,
    #[asn1(default = false)]
    pub critical: bool,
    pub value: Option<Bytes>,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
pub enum Request {
    #[asn1(implicit = application(0))]
    Bind(Bind),
    #[asn1(implicit = application(2))]
    Unbind,
    #[asn1(implicit = application(3))]
    Search(Search),
    #[asn1(implicit = application(16))]
    Abandon(u32),
    #[asn1(unknown)]
    Other(UnknownAlternative),
}

#[derive(Debug, Asn1Encode)]
pub enum Response {
    #[asn1(implicit = application(1))]
    Bind(BindResponse),
    #[asn1(implicit = application(4))]
    Entry(Entry),
    #[asn1(implicit = application(5))]
    SearchDone(Outcome),
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub struct Bind {
    #[asn1(range = 1..=127)]
    pub version: u8,
    pub name: Text,
    pub authentication: Authentication,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
pub enum Authentication {
    #[asn1(implicit = 0)]
    Simple(Bytes),
    #[asn1(unknown)]
    Other(UnknownAlternative),
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub struct Search {
    pub base: Text,
    pub scope: Scope,
    pub aliases: Aliases,
    pub size_limit: u32,
    pub time_limit: u32,
    pub types_only: bool,
    pub filter: Filter,
    pub attributes: Vec<Text>,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub enum Scope {
    Base,
    OneLevel,
    Subtree,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub enum Aliases {
    Never,
    InSearching,
    FindingBase,
    Always,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
pub enum Filter {
    #[asn1(implicit = 0, set_of)]
    And(Vec<Filter>),
    #[asn1(implicit = 1, set_of)]
    Or(Vec<Filter>),
    #[asn1(explicit = 2)]
    Not(Box<Filter>),
    #[asn1(implicit = 3)]
    Equal(Text, Bytes),
    #[asn1(implicit = 4)]
    Substrings(Text, #[asn1(size = 1..)] Vec<Substring>),
    #[asn1(implicit = 5)]
    AtLeast(Text, Bytes),
    #[asn1(implicit = 6)]
    AtMost(Text, Bytes),
    #[asn1(implicit = 7)]
    Present(Text),
    #[asn1(unknown)]
    Other(UnknownAlternative),
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub enum Substring {
    Initial(Bytes),
    Any(Bytes),
    Final(Bytes),
}

#[derive(Debug, Asn1Encode)]
pub struct Entry {
    pub name: Text,
    pub attributes: Vec<Attribute>,
}

#[derive(Debug, Asn1Encode)]
pub struct Attribute {
    pub name: Text,
    #[asn1(set_of)]
    pub values: Vec<Bytes>,
}

#[derive(Debug, Asn1Encode)]
pub struct BindResponse {
    /// COMPONENTS OF LDAPResult.
    #[asn1(flatten)]
    pub outcome: Outcome,
    #[asn1(implicit = 7)]
    pub sasl_credentials: Option<Bytes>,
}

impl From<Code> for BindResponse {
    fn from(code: Code) -> Self {
        Self { outcome: code.into(), sasl_credentials: None }
    }
}

/// LDAPResult.
#[derive(Debug, Asn1Encode)]
pub struct Outcome {
    pub code: Code,
    pub matched_name: Text,
    pub diagnostic: Text,
}

#[derive(Debug, Asn1Encode)]
pub enum Code {
    Success = 0,
    ProtocolError = 2,
    SizeLimitExceeded = 4,
    AuthMethodNotSupported = 7,
    UnavailableCriticalExtension = 12,
    NoSuchObject = 32,
    InvalidCredentials = 49,
}

impl From<Code> for Outcome {
    fn from(code: Code) -> Self {
        Self { code, matched_name: Text::default(), diagnostic: Text::default() }
    }
}
