//! The keys and parameters of RSA (RFC 8017, appendix A).

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Secret, Unsigned};

use crate::{AlgorithmIdentifier, oids};

/// A number that is wiped and never printed.
pub type SecretNumber = Unsigned<Secret<Vec<u8>>>;

/// An RSA public key, or PKCS #1 (RFC 8017, A.1.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct RsaPublicKey<'a> {
    /// n.
    pub modulus: Unsigned<&'a [u8]>,
    /// e.
    pub public_exponent: Unsigned<&'a [u8]>,
}

/// An RSA private key, or PKCS #1 (RFC 8017, A.1.2).
#[derive(Clone, Debug, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct RsaPrivateKey<'a> {
    /// 0, or 1 if there are other primes.
    #[asn1(range = 0..=1)]
    pub version: u8,
    /// n and e.
    #[asn1(flatten)]
    pub public_key: RsaPublicKey<'a>,
    /// d.
    pub private_exponent: SecretNumber,
    /// p.
    pub prime1: SecretNumber,
    /// q.
    pub prime2: SecretNumber,
    /// d mod (p - 1).
    pub exponent1: SecretNumber,
    /// d mod (q - 1).
    pub exponent2: SecretNumber,
    /// The inverse of q, mod p.
    pub coefficient: SecretNumber,
    /// The primes after the first two.
    #[asn1(size = 1..)]
    pub other_prime_infos: Option<Vec<OtherPrimeInfo>>,
}

impl RsaPrivateKey<'_> {
    fn check(&self) -> Result<(), &'static str> {
        let agrees = (self.version == 1) == self.other_prime_infos.is_some();
        if agrees { Ok(()) } else { Err("the version must be 1 with other primes, and 0 without") }
    }
}

/// A further prime of an [`RsaPrivateKey`].
#[derive(Clone, Debug, Asn1Codec)]
pub struct OtherPrimeInfo {
    /// r.
    pub prime: SecretNumber,
    /// d mod (r - 1).
    pub exponent: SecretNumber,
    /// The inverse of the product of the earlier primes, mod r.
    pub coefficient: SecretNumber,
}

fn sha1<'a>() -> AlgorithmIdentifier<'a> {
    AlgorithmIdentifier::with_null(oids::SHA1)
}

fn mgf1_with_sha1<'a>() -> AlgorithmIdentifier<'a> {
    AlgorithmIdentifier::with_der(oids::MGF1, b"\x30\x09\x06\x05\x2b\x0e\x03\x02\x1a\x05\x00")
}

fn empty_label<'a>() -> AlgorithmIdentifier<'a> {
    AlgorithmIdentifier::with_der(oids::P_SPECIFIED, b"\x04\x00")
}

/// The parameters of [`oids::RSA_PSS`] (RFC 8017, A.2.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(sent_defaults))]
pub struct RsaPssParameters<'a> {
    /// The digest.
    #[asn1(explicit = 0, default = sha1())]
    pub hash_algorithm: AlgorithmIdentifier<'a>,
    /// [`oids::MGF1`], whose parameters are the [`AlgorithmIdentifier`] of a digest.
    #[asn1(explicit = 1, default = mgf1_with_sha1())]
    pub mask_gen_algorithm: AlgorithmIdentifier<'a>,
    /// In octets.
    #[asn1(explicit = 2, range = 0.., default = 20)]
    pub salt_length: u32,
    /// Always 1.
    #[asn1(explicit = 3, range = 1, default = 1)]
    pub trailer_field: u8,
}

/// The parameters of [`oids::RSA_OAEP`] (RFC 8017, A.2.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(sent_defaults))]
pub struct RsaOaepParameters<'a> {
    /// The digest.
    #[asn1(explicit = 0, default = sha1())]
    pub hash_algorithm: AlgorithmIdentifier<'a>,
    /// [`oids::MGF1`], whose parameters are the [`AlgorithmIdentifier`] of a digest.
    #[asn1(explicit = 1, default = mgf1_with_sha1())]
    pub mask_gen_algorithm: AlgorithmIdentifier<'a>,
    /// [`oids::P_SPECIFIED`], whose parameters are the label, an OCTET STRING.
    #[asn1(explicit = 2, default = empty_label())]
    pub p_source_algorithm: AlgorithmIdentifier<'a>,
}

/// What a PKCS #1 v1.5 signature pads and signs (RFC 8017, A.2.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct DigestInfo<'a> {
    /// The digest's algorithm, [with NULL](AlgorithmIdentifier::with_null).
    pub digest_algorithm: AlgorithmIdentifier<'a>,
    /// The digest of the message.
    pub digest: &'a [u8],
}
