//! A public key of any algorithm.

use asn1_core::{Asn1Codec, BitString};

use crate::AlgorithmIdentifier;

/// A public key with its algorithm (RFC 5280, 4.1.2.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct SubjectPublicKeyInfo<'a> {
    /// The kind of key. For [`EC_PUBLIC_KEY`](crate::oids::EC_PUBLIC_KEY) its parameters are
    /// [`EcParameters`](super::EcParameters).
    pub algorithm: AlgorithmIdentifier<'a>,
    /// The DER of an [`RsaPublicKey`](super::RsaPublicKey), or the octets of a point on a curve.
    pub subject_public_key: BitString<&'a [u8]>,
}

impl<'a> SubjectPublicKeyInfo<'a> {
    /// The key whose octets are `key`.
    pub const fn new(algorithm: AlgorithmIdentifier<'a>, key: &'a [u8]) -> Self {
        Self { algorithm, subject_public_key: BitString::from_bytes(key) }
    }
}
