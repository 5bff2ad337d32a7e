//! The certificate revocation list (RFC 5280, 5.1).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Asn1Codec, BitString, Der, Error, Integer, Lazy, WithRaw};

use super::certificate::TWO_ALGORITHMS;
use super::extension::extension_methods;
use super::{Extensions, Name, Time, Version};
use crate::AlgorithmIdentifier;

/// A CRL (RFC 5280, 5.1). To decode one reads none of its entries, and checks no signature.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct CertificateList<'a> {
    /// The signed part. Its `as_bytes` gives what was signed.
    pub tbs: WithRaw<TbsCertList<'a>, Cow<'a, [u8]>>,
    /// The same as `tbs.signature`.
    pub signature_algorithm: AlgorithmIdentifier<'a>,
    /// The issuer's signature.
    pub signature: BitString<Cow<'a, [u8]>>,
}

impl<'a> CertificateList<'a> {
    /// Joins the part that [`WithRaw::new`] has encoded, and a `signature` of its bytes.
    pub fn new(tbs: WithRaw<TbsCertList<'a>>, signature: &[u8]) -> Self {
        let signature = BitString::from_bytes(signature.to_vec().into());
        Self { signature_algorithm: tbs.signature, tbs: tbs.into(), signature }
    }

    /// Decodes the entries one at a time, and stores none. The first error is the last item.
    #[inline]
    pub fn revoked<'s>(&'s self) -> impl Iterator<Item = Result<RevokedCertificate<'s>, Error>> {
        let tbs: &'s TbsCertList<'s> = &self.tbs;
        tbs.revoked_certificates.iter().flat_map(Lazy::iter_from::<Der>)
    }

    /// The first entry with this serial number. The search stores nothing.
    ///
    /// In an [indirect](super::IssuingDistributionPoint::indirect_crl) CRL the entries have several
    /// issuers, whose numbers may be the same: go through [`Self::revoked`].
    ///
    /// # Errors
    ///
    /// If an entry up to that one does not decode.
    pub fn find<S: AsRef<[u8]>>(
        &self,
        serial_number: &Integer<S>,
    ) -> Result<Option<RevokedCertificate<'_>>, Error> {
        let tbs: &TbsCertList<'_> = &self.tbs;
        let Some(entries) = &tbs.revoked_certificates else { return Ok(None) };
        // Each is looked at where it lies: `revoked` and `?` would move it twice.
        for entry in entries.iter_from::<Der>() {
            if !entry.as_ref().is_ok_and(|entry| entry.serial_number != *serial_number) {
                return entry.map(Some);
            }
        }
        Ok(None)
    }

    /// RFC 5280, 5.1.1.2.
    fn check(&self) -> Result<(), &'static str> {
        if self.signature_algorithm == self.tbs.signature { Ok(()) } else { Err(TWO_ALGORITHMS) }
    }
}

extension_methods!(CertificateList, tbs.extensions);

/// The part of a CRL that is signed (RFC 5280, 5.1.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct TbsCertList<'a> {
    /// `V2`, or absent in version 1.
    pub version: Option<Version>,
    /// The algorithm with which the issuer signs.
    pub signature: AlgorithmIdentifier<'a>,
    /// Who signs.
    pub issuer: Name<'a>,
    /// When this list was issued.
    pub this_update: Time,
    /// By when the next will be.
    pub next_update: Option<Time>,
    /// See [`CertificateList::find`] and [`CertificateList::revoked`].
    pub revoked_certificates: Option<Lazy<Vec<RevokedCertificate<'a>>, Cow<'a, [u8]>>>,
    /// See [`CertificateList::extension`].
    #[asn1(explicit = 0)]
    pub extensions: Option<Extensions<'a>>,
}

impl<'a> TbsCertList<'a> {
    /// One of version 2, with no extensions yet.
    ///
    /// # Errors
    ///
    /// If an entry cannot be encoded.
    #[inline]
    pub fn new(
        signature: AlgorithmIdentifier<'a>,
        issuer: Name<'a>,
        this_update: Time,
        next_update: Time,
        revoked: Vec<RevokedCertificate<'a>>,
    ) -> Result<Self, Error> {
        // RFC 5280, 5.1.2.6: an empty list is left out.
        let list = (!revoked.is_empty()).then(|| Lazy::new::<Der>(&revoked)).transpose()?;
        Ok(Self {
            version: Some(Version::V2),
            signature,
            issuer,
            this_update,
            next_update: Some(next_update),
            revoked_certificates: list.map(Lazy::into),
            extensions: None,
        })
    }

    /// RFC 5280, 5.1.2.1.
    fn check(&self) -> Result<(), &'static str> {
        match (self.version, &self.extensions) {
            (Some(Version::V3), _) => Err("a CRL has no version 3"),
            (Some(Version::V2), _) | (_, None) => Ok(()),
            _ => Err("only version 2 can have extensions"),
        }
    }
}

/// An entry of a CRL (RFC 5280, 5.1.2.6).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct RevokedCertificate<'a> {
    /// That of the certificate.
    #[asn1(allow(padded_numbers))]
    pub serial_number: Integer<&'a [u8]>,
    /// When it was revoked.
    pub revocation_date: Time,
    /// Left encoded, so that a search allocates nothing: see [`Self::decode_extensions`].
    pub extensions: Option<Lazy<Extensions<'a>, Cow<'a, [u8]>>>,
}

impl<'a> RevokedCertificate<'a> {
    /// An entry without extensions.
    pub const fn new(serial_number: Integer<&'a [u8]>, revocation_date: Time) -> Self {
        Self { serial_number, revocation_date, extensions: None }
    }

    /// The same entry with these `extensions`, such as a [`CrlReason`](super::CrlReason).
    ///
    /// # Errors
    ///
    /// If there are none, or one is repeated.
    #[inline]
    pub fn with_extensions(self, extensions: &Extensions<'a>) -> Result<Self, Error> {
        Ok(Self { extensions: Some(Lazy::new::<Der>(extensions)?.into()), ..self })
    }

    /// The extensions, which may be none.
    ///
    /// # Errors
    ///
    /// If they do not decode, or one is repeated.
    #[inline]
    pub fn decode_extensions<'s>(&'s self) -> Result<Extensions<'s>, Error> {
        let entry: &'s RevokedCertificate<'s> = self;
        entry.extensions.as_ref().map_or(Ok(Extensions::default()), Lazy::get_from::<Der>)
    }
}
