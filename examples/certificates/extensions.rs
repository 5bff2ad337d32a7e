//! Three extensions (RFC 5280, 4.2.1), decoded on demand.

use asn1_core::{Allow, Any, Asn1Decode, Asn1Encode, Der, Error, ErrorKind, Oid, Options, oid};

use crate::x509::{Extension, Name};

pub const KEY_USAGE: Oid<&[u8]> = oid!("2.5.29.15");
pub const ALTERNATIVE_NAMES: Oid<&[u8]> = oid!("2.5.29.17");
pub const BASIC_CONSTRAINTS: Oid<&[u8]> = oid!("2.5.29.19");

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
pub enum Known<'a> {
    #[asn1(key = KEY_USAGE)]
    KeyUsage(KeyUsage),
    #[asn1(key = ALTERNATIVE_NAMES, size = 1..)]
    AlternativeNames(Vec<GeneralName<'a>>),
    #[asn1(key = BASIC_CONSTRAINTS)]
    BasicConstraints(BasicConstraints),
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct BasicConstraints {
    #[asn1(default = false)]
    pub ca: bool,
    pub path_length: Option<u64>,
}

#[derive(Default, Asn1Encode, Asn1Decode)]
#[asn1(bits)]
pub struct KeyUsage {
    pub digital_signature: bool,
    pub non_repudiation: bool,
    pub key_encipherment: bool,
    pub data_encipherment: bool,
    pub key_agreement: bool,
    pub key_cert_sign: bool,
    pub crl_sign: bool,
    pub encipher_only: bool,
    pub decipher_only: bool,
}

#[derive(Asn1Encode, Asn1Decode)]
pub enum GeneralName<'a> {
    #[asn1(implicit = 0)]
    Other(Oid<&'a [u8]>, #[asn1(explicit = 0)] Any<&'a [u8]>),
    #[asn1(implicit = 1, string = ia5)]
    Email(&'a str),
    #[asn1(implicit = 2, string = ia5)]
    Dns(&'a str),
    #[asn1(implicit = 3)]
    X400(Vec<Any<&'a [u8]>>),
    #[asn1(explicit = 4)]
    Directory(Name<'a>),
    #[asn1(implicit = 5)]
    EdiParty(Vec<Any<&'a [u8]>>),
    #[asn1(implicit = 6, string = ia5)]
    Uri(&'a str),
    #[asn1(implicit = 7)]
    Ip(&'a [u8]),
    #[asn1(implicit = 8)]
    Registered(Oid<&'a [u8]>),
}

impl<'a> Extension<'a> {
    /// The value, if this is one of the extensions that we know.
    pub fn known(&self) -> Result<Option<Known<'a>>, Error> {
        // Two public roots have a key usage with trailing zero bits, which DER forbids.
        let options = Options::new().allow(Allow::TRAILING_ZEROS);
        match options.decode_for::<Der, Known<'a>, _>(&self.id, self.value) {
            Err(error) if error.kind() == ErrorKind::UnknownKey => Ok(None),
            result => result.map(Some),
        }
    }
}
