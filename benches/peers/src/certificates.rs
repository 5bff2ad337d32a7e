//! The system's root certificates.

use asn1::{Asn1Read, Asn1Write, BigInt, BitString, ObjectIdentifier, Sequence, Tlv};
use der::{Decode, Encode};
use harness::{Codec, Worker};

use crate::{with_asn1, with_der};

pub fn roots() -> Vec<Vec<u8>> {
    let path = std::env::var("SSL_CERT_FILE");
    let path = path.as_deref().unwrap_or("/etc/ssl/certs/ca-certificates.crt");
    let text = std::fs::read(path)
        .unwrap_or_else(|error| panic!("{path}: {error}; set SSL_CERT_FILE to a PEM bundle"));
    let blocks = pem::parse_many(text).unwrap_or_else(|error| panic!("{path}: {error}"));
    blocks
        .into_iter()
        .map(pem::Pem::into_contents)
        .filter(|root| survives_x509_cert(root))
        .collect()
}

/// x509-cert writes a GeneralizedTime before 2050 as a UTCTime, which changes a public root.
fn survives_x509_cert(root: &[u8]) -> bool {
    let again = x509_cert::Certificate::from_der(root).and_then(|value| value.to_der());
    again.is_ok_and(|again| again == root)
}

/// The certificate `der` with other `extensions`, and so with a wrong signature.
pub fn with_extensions(der: &[u8], extensions: &[u8]) -> Vec<u8> {
    let mut certificate: Certificate = asn1::parse_single(der).unwrap();
    certificate.tbs.version = 2;
    certificate.tbs.extensions = Some(asn1::parse_single(extensions).unwrap());
    asn1::write_single(&certificate).unwrap()
}

pub fn add(worker: &mut Worker) {
    worker.workload("x509/roots", roots);
    worker.side("x509/roots", "rasn-pkix", |messages| {
        Codec::new(messages, rasn::der::decode::<rasn_pkix::Certificate>, rasn::der::encode_buf)
    });
    worker.side("x509/roots", "x509-cert", with_der::calls::<x509_cert::Certificate>);
    worker.side("x509/roots", "asn1", with_asn1::calls::<Certificate>);
}

/// Unlike the other models, this one leaves names and extensions as bytes.
#[derive(Asn1Read, Asn1Write)]
struct Certificate<'a> {
    tbs: Tbs<'a>,
    algorithm: Algorithm<'a>,
    signature: BitString<'a>,
}

#[derive(Asn1Read, Asn1Write)]
struct Tbs<'a> {
    #[explicit(0)]
    #[default(0)]
    version: u8,
    serial: BigInt<'a>,
    algorithm: Algorithm<'a>,
    issuer: Sequence<'a>,
    validity: Validity,
    subject: Sequence<'a>,
    key: PublicKey<'a>,
    #[implicit(1)]
    issuer_id: Option<BitString<'a>>,
    #[implicit(2)]
    subject_id: Option<BitString<'a>>,
    #[explicit(3)]
    extensions: Option<Sequence<'a>>,
}

#[derive(Asn1Read, Asn1Write)]
struct Algorithm<'a> {
    id: ObjectIdentifier,
    parameters: Option<Tlv<'a>>,
}

#[derive(Asn1Read, Asn1Write)]
struct Validity {
    not_before: Time,
    not_after: Time,
}

#[derive(Asn1Read, Asn1Write)]
enum Time {
    Utc(asn1::UtcTime),
    General(asn1::X509GeneralizedTime),
}

#[derive(Asn1Read, Asn1Write)]
struct PublicKey<'a> {
    algorithm: Algorithm<'a>,
    key: BitString<'a>,
}
