//! A name of any kind (RFC 5280, 4.2.1.6).

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::net::IpAddr;

use asn1_core::{Any, Asn1Codec, Oid};
use base16ct::HexDisplay;

use super::text::{Address, Escaped};
use super::{DirectoryString, Name};

/// A name of any kind (RFC 5280, 4.2.1.6).
///
/// It prints as `DNS:example.org` or `IP:192.0.2.1`. In an address, a comma, a backslash and a
/// control character are escaped as in a [`Name`].
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum GeneralName<'a> {
    /// One of a kind that an identifier gives.
    #[asn1(implicit = 0)]
    Other(OtherName<'a>),
    /// A mail address.
    #[asn1(implicit = 1, string = ia5)]
    Email(&'a str),
    /// The name of a host.
    #[asn1(implicit = 2, string = ia5)]
    Dns(&'a str),
    /// The members of an X.400 address, left encoded.
    #[asn1(implicit = 3)]
    X400(Vec<Any<&'a [u8]>>),
    /// A distinguished name.
    #[asn1(explicit = 4)]
    Directory(Name<'a>),
    /// A party to electronic data interchange.
    #[asn1(implicit = 5)]
    EdiParty(Box<EdiPartyName<'a>>),
    /// A URI.
    #[asn1(implicit = 6, string = ia5)]
    Uri(&'a str),
    /// An address of 4 or 16 octets. In a name constraint, a mask of the same length follows.
    #[asn1(implicit = 7)]
    Ip(&'a [u8]),
    /// An identifier.
    #[asn1(implicit = 8)]
    Registered(Oid<&'a [u8]>),
}

impl GeneralName<'_> {
    /// The IP address, if the name is one.
    pub fn ip_address(&self) -> Option<IpAddr> {
        if let Self::Ip(octets) = self { address(octets) } else { None }
    }
}

fn address(octets: &[u8]) -> Option<IpAddr> {
    let v4 = <[u8; 4]>::try_from(octets).map(IpAddr::from);
    v4.or_else(|_| <[u8; 16]>::try_from(octets).map(IpAddr::from)).ok()
}

impl fmt::Display for GeneralName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(OtherName { type_id, value }) => {
                write!(f, "other:{type_id}=#{:x}", HexDisplay(value.as_bytes()))
            }
            Self::Email(text) => write!(f, "email:{}", Address(text)),
            Self::Dns(text) => write!(f, "DNS:{}", Address(text)),
            Self::X400(members) => {
                f.write_str("X400:#")?;
                members.iter().try_for_each(|it| write!(f, "{:x}", HexDisplay(it.as_bytes())))
            }
            // RFC 4514, appendix A: no name has these brackets unescaped.
            Self::Directory(name) => write!(f, "directory:<{name}>"),
            Self::EdiParty(party) => write!(f, "EDI:{}", Escaped(party.party_name.as_str())),
            Self::Uri(text) => write!(f, "URI:{}", Address(text)),
            Self::Ip(octets) => {
                let (front, back) = octets.split_at(octets.len() / 2);
                match (address(octets), address(front).zip(address(back))) {
                    (Some(address), _) => write!(f, "IP:{address}"),
                    (_, Some((address, mask))) => write!(f, "IP:{address}/{mask}"),
                    _ => write!(f, "IP:#{:x}", HexDisplay(octets)),
                }
            }
            Self::Registered(id) => write!(f, "registered:{id}"),
        }
    }
}

/// A name of a kind that RFC 5280 does not define, such as a Kerberos principal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct OtherName<'a> {
    /// The kind.
    pub type_id: Oid<&'a [u8]>,
    /// The name, left encoded.
    #[asn1(explicit = 0)]
    pub value: Any<&'a [u8]>,
}

/// A party to electronic data interchange.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EdiPartyName<'a> {
    /// Who gave it its name.
    #[asn1(explicit = 0)]
    pub name_assigner: Option<DirectoryString<'a>>,
    /// Its name.
    #[asn1(explicit = 1)]
    pub party_name: DirectoryString<'a>,
}
