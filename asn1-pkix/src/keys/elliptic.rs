//! The keys and signatures of elliptic curves (RFC 5915, 5480 and 8410).

use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, BitString, Oid, Secret, Unsigned};

/// A private key on a curve such as P-256, or SEC1 (RFC 5915, section 3).
#[derive(Clone, Debug, Asn1Codec)]
pub struct EcPrivateKey<'a> {
    /// Always 1.
    #[asn1(range = 1)]
    pub version: u8,
    /// The scalar, big-endian, in as many octets as the curve's order has.
    pub private_key: Secret<Vec<u8>>,
    /// The curve. The RFC demands it, but OpenSSL leaves it out inside a
    /// [`PrivateKeyInfo`](super::PrivateKeyInfo), whose algorithm has it.
    #[asn1(explicit = 0)]
    pub parameters: Option<EcParameters<'a>>,
    /// The point.
    #[asn1(explicit = 1)]
    pub public_key: Option<BitString<&'a [u8]>>,
}

/// The curve of a key (RFC 5480, 2.1.1). PKIX allows only the first alternative.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum EcParameters<'a> {
    /// Such as [`P256`](crate::oids::P256).
    Named(Oid<&'a [u8]>),
    /// That of the issuer.
    Implicit,
    /// The members of its definition, left encoded.
    Specified(Vec<Any<&'a [u8]>>),
}

/// A private key of Ed25519, Ed448, X25519 or X448 (RFC 8410, section 7).
#[derive(Clone, Debug, Asn1Codec)]
pub struct CurvePrivateKey(pub Secret<Vec<u8>>);

/// An ECDSA signature (RFC 5480, appendix A). `to_array` gives a number in a fixed width.
///
/// ```
/// use asn1_pkix::{Asn1Decode, Der, keys::EcdsaSignature};
///
/// let signature = EcdsaSignature::decode::<Der>(b"\x30\x07\x02\x02\x00\x80\x02\x01\x07")?;
/// let fixed: [[u8; 32]; 2] = [signature.r.to_array()?, signature.s.to_array()?];
/// assert_eq!((fixed[0][31], fixed[1][31]), (0x80, 7));
/// assert_eq!(EcdsaSignature::new(&fixed[0], &fixed[1]), signature);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EcdsaSignature<'a> {
    /// The first number.
    pub r: Unsigned<&'a [u8]>,
    /// The second.
    pub s: Unsigned<&'a [u8]>,
}

impl<'a> EcdsaSignature<'a> {
    /// The signature with these big-endian numbers, which may have leading zeros.
    pub const fn new(r: &'a [u8], s: &'a [u8]) -> Self {
        Self { r: Unsigned::from_bytes(r), s: Unsigned::from_bytes(s) }
    }
}
