//! Signed statements that some data existed at a time (RFC 3161).

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Asn1Decode, BitString, Der, Error, GeneralizedTime, Integer, Oid};

use crate::cms::{ContentInfo, SignedData};
use crate::x509::extension::extension_methods;
use crate::x509::{Extensions, GeneralName};
use crate::{AlgorithmIdentifier, oids};

/// A request for a time stamp (RFC 3161, 2.4.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct TimeStampReq<'a> {
    /// Always 1.
    #[asn1(range = 1)]
    pub version: u8,
    /// What is to be stamped.
    pub message_imprint: MessageImprint<'a>,
    /// The policy under which it should be.
    pub req_policy: Option<Oid<&'a [u8]>>,
    /// A random number, which the stamp must repeat.
    pub nonce: Option<Integer<&'a [u8]>>,
    /// Whether the stamp should carry the authority's certificate.
    #[asn1(default = false, allow(sent_defaults))]
    pub cert_req: bool,
    /// See [`Self::extension`].
    #[asn1(implicit = 0)]
    pub extensions: Option<Extensions<'a>>,
}

impl<'a> TimeStampReq<'a> {
    /// A request with no policy or nonce yet, which asks for the authority's certificate.
    pub const fn new(message_imprint: MessageImprint<'a>) -> Self {
        let (req_policy, nonce) = (None, None);
        Self { version: 1, message_imprint, req_policy, nonce, cert_req: true, extensions: None }
    }
}

/// The hash of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct MessageImprint<'a> {
    /// Its algorithm.
    pub hash_algorithm: AlgorithmIdentifier<'a>,
    /// Its value.
    pub hashed_message: &'a [u8],
}

/// An authority's answer (RFC 3161, 2.4.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct TimeStampResp<'a> {
    /// Whether the stamp is granted. This is not signed.
    pub status: PkiStatusInfo<'a>,
    /// If it is, a signed message: see [`TstInfo::of`].
    pub time_stamp_token: Option<ContentInfo<'a>>,
}

impl TimeStampResp<'_> {
    /// RFC 3161, 2.4.2. A caller who takes the token then need not look at the status.
    fn check(&self) -> Result<(), &'static str> {
        let is_granted =
            matches!(self.status.status, PkiStatus::Granted | PkiStatus::GrantedWithMods);
        match (is_granted, &self.time_stamp_token) {
            (true, None) => Err("the stamp is granted, but there is no token"),
            (false, Some(_)) => Err("the stamp is not granted, but there is a token"),
            _ => Ok(()),
        }
    }
}

/// Whether a stamp is granted, and if not, why.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PkiStatusInfo<'a> {
    /// Whether it is.
    pub status: PkiStatus,
    /// Why not, in words.
    #[asn1(size = 1..)]
    pub status_string: Option<Vec<&'a str>>,
    /// Why not, for a program.
    pub fail_info: Option<PkiFailureInfo>,
}

/// Whether a stamp is granted. Only the first two come with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
#[asn1(integer)]
pub enum PkiStatus {
    /// As it was asked for.
    Granted,
    /// With changes.
    GrantedWithMods,
    /// It is refused.
    Rejection,
    /// The request has not been dealt with yet.
    Waiting,
    /// A revocation is about to happen.
    RevocationWarning,
    /// A revocation has happened.
    RevocationNotification,
}

/// Why a stamp is refused.
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
#[asn1(bits, allow(trailing_zeros))]
pub struct PkiFailureInfo {
    /// The algorithm is not supported.
    pub bad_alg: bool,
    /// The request is not permitted.
    #[asn1(bit = 2)]
    pub bad_request: bool,
    /// The data has the wrong format.
    #[asn1(bit = 5)]
    pub bad_data_format: bool,
    /// The authority's clock is out of order.
    #[asn1(bit = 14)]
    pub time_not_available: bool,
    /// The policy is not supported.
    pub unaccepted_policy: bool,
    /// An extension is not supported.
    pub unaccepted_extension: bool,
    /// Further information was asked for, and cannot be given.
    pub add_info_not_available: bool,
    /// The authority is out of order.
    #[asn1(bit = 25)]
    pub system_failure: bool,
    /// The bits that RFC 3161 does not name.
    #[asn1(unknown)]
    pub others: BitString,
}

/// What a time stamp says (RFC 3161, 2.4.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct TstInfo<'a> {
    /// Always 1.
    #[asn1(range = 1)]
    pub version: u8,
    /// The policy under which it was made.
    pub policy: Oid<&'a [u8]>,
    /// What is stamped.
    pub message_imprint: MessageImprint<'a>,
    /// Unique for the authority.
    pub serial_number: Integer<&'a [u8]>,
    /// When it was made. Unlike the times of a certificate, it may have a fraction.
    pub gen_time: GeneralizedTime,
    /// How far that time may be off.
    pub accuracy: Option<Accuracy>,
    /// Whether the authority's stamps can be ordered by their times, whatever the accuracy.
    #[asn1(default = false, allow(sent_defaults))]
    pub ordering: bool,
    /// That of the request.
    pub nonce: Option<Integer<&'a [u8]>>,
    /// The authority's name.
    #[asn1(explicit = 0)]
    pub tsa: Option<GeneralName<'a>>,
    /// See [`Self::extension`].
    #[asn1(implicit = 1)]
    pub extensions: Option<Extensions<'a>>,
}

impl<'a> TstInfo<'a> {
    /// Decodes the content of a `token`, if that is a time stamp. It checks no signature.
    ///
    /// # Errors
    ///
    /// If the content does not decode.
    #[inline]
    pub fn of(token: &'a SignedData<'_>) -> Result<Option<Self>, Error> {
        let info = &token.encap_content_info;
        let content = info.content.as_deref().filter(|_| info.content_type == oids::TST_INFO);
        content.map(Self::decode::<Der>).transpose()
    }
}

/// How far a time may be off, either way: the sum of the three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Asn1Codec)]
pub struct Accuracy {
    /// Seconds.
    #[asn1(range = 0..)]
    pub seconds: Option<u64>,
    /// Milliseconds. Some authorities send 0, which is read.
    #[asn1(implicit = 0, range = 1..=999, allow(constraints))]
    pub millis: Option<u16>,
    /// Microseconds. Some authorities send 0, which is read.
    #[asn1(implicit = 1, range = 1..=999, allow(constraints))]
    pub micros: Option<u16>,
}

extension_methods!(TimeStampReq, extensions);
extension_methods!(TstInfo, extensions);
