//! An X.509 certificate (RFC 5280, 4.1), borrowing from its DER.

use std::borrow::Cow;

use asn1_core::{Any, Asn1Decode, Asn1Encode, BitString, GeneralizedTime, Integer, Oid, UtcTime};

/// To check a signature, make `tbs` a `WithRaw`. Here it is plain, so that encoding the certificate
/// again proves that the fields hold all of it.
#[derive(Asn1Encode, Asn1Decode)]
pub struct Certificate<'a> {
    pub tbs: ToBeSigned<'a>,
    pub signature_algorithm: Algorithm<'a>,
    pub signature: BitString<&'a [u8]>,
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct ToBeSigned<'a> {
    #[asn1(explicit = 0, default = Version::V1)]
    pub version: Version,
    pub serial: Integer<&'a [u8]>,
    pub signature: Algorithm<'a>,
    pub issuer: Name<'a>,
    pub validity: Validity,
    pub subject: Name<'a>,
    pub public_key: PublicKey<'a>,
    #[asn1(implicit = 1)]
    pub issuer_id: Option<BitString<&'a [u8]>>,
    #[asn1(implicit = 2)]
    pub subject_id: Option<BitString<&'a [u8]>>,
    #[asn1(explicit = 3, size = 1..)]
    pub extensions: Option<Vec<Extension<'a>>>,
}

#[derive(PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(integer)]
pub enum Version {
    V1,
    V2,
    V3,
}

#[derive(Clone, Copy, Asn1Encode, Asn1Decode)]
pub struct Algorithm<'a> {
    pub id: Oid<&'a [u8]>,
    pub parameters: Option<Any<&'a [u8]>>,
}

#[derive(Clone, Asn1Encode, Asn1Decode)]
#[asn1(each(set_of, size = 1..))]
pub struct Name<'a>(pub Vec<Vec<Attribute<'a>>>);

#[derive(Clone, Asn1Encode, Asn1Decode)]
pub struct Attribute<'a> {
    pub id: Oid<&'a [u8]>,
    pub value: Any<&'a [u8]>,
}

/// What the value of an [`Attribute`] nearly always is.
#[derive(Asn1Decode)]
pub enum Text<'a> {
    Utf8(&'a str),
    #[asn1(string = printable)]
    Printable(&'a str),
    #[asn1(string = ia5)]
    Ia5(&'a str),
    #[asn1(string = teletex)]
    Teletex(Cow<'a, str>),
    #[asn1(string = bmp)]
    Bmp(String),
    #[asn1(string = universal)]
    Universal(String),
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct Validity {
    pub not_before: Time,
    pub not_after: Time,
}

#[derive(Asn1Encode, Asn1Decode)]
pub enum Time {
    Utc(UtcTime),
    Generalized(GeneralizedTime),
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct PublicKey<'a> {
    pub algorithm: Algorithm<'a>,
    pub key: BitString<&'a [u8]>,
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct Extension<'a> {
    pub id: Oid<&'a [u8]>,
    #[asn1(default = false)]
    pub critical: bool,
    /// Left encoded, so that only the extensions that a program asks for cost time or can fail.
    pub value: &'a [u8],
}
