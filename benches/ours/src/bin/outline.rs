//! Certificates and a CRL, with the parts that rustls-webpki keeps as bytes left encoded.

use asn1_core::{
    Any, Asn1Codec, Asn1Decode, BitString, Der, Error, GeneralizedTime, Integer, Lazy, Oid,
    UtcTime, WithRaw,
};
use harness::{Codec, Messages, Worker, observe};
use ours::fresh;

/// That of the CRL's last entry.
const LAST_SERIAL: [u8; 16] = [0x55; 16];

type Bytes<'a> = &'a [u8];

/// A SEQUENCE of which only the length is read.
type Unread<'a> = Lazy<Vec<Any<Bytes<'a>>>, Bytes<'a>>;
type Extensions<'a> = Lazy<Vec<Extension<'a>>, Bytes<'a>>;

#[derive(Asn1Codec)]
struct Signed<'a, T, Part> {
    signed: WithRaw<T, Bytes<'a>>,
    algorithm: Part,
    signature: BitString<Bytes<'a>>,
}

#[derive(Asn1Codec)]
struct Tbs<'a, Part, List> {
    #[asn1(explicit = 0, default = 0)]
    version: u8,
    serial: Integer<Bytes<'a>>,
    algorithm: Part,
    issuer: Part,
    validity: Part,
    subject: Part,
    key: Part,
    #[asn1(explicit = 3)]
    extensions: Option<List>,
}

#[derive(Asn1Codec)]
struct Extension<'a> {
    id: Oid<Bytes<'a>>,
    #[asn1(default = false)]
    critical: bool,
    value: Bytes<'a>,
}

type Certificate<'a, Part, List> = Signed<'a, Tbs<'a, Part, List>, Part>;

#[derive(Asn1Codec)]
struct TbsCrl<'a> {
    version: u8,
    algorithm: Unread<'a>,
    issuer: Unread<'a>,
    this_update: Time,
    next_update: Option<Time>,
    revoked: Lazy<Vec<Revoked<'a>>, Bytes<'a>>,
    #[asn1(explicit = 0)]
    extensions: Option<Extensions<'a>>,
}

#[derive(Asn1Codec)]
struct Revoked<'a> {
    serial: Integer<Bytes<'a>>,
    date: Time,
    extensions: Option<Extensions<'a>>,
}

#[derive(Asn1Codec)]
enum Time {
    Utc(UtcTime),
    General(GeneralizedTime),
}

#[inline]
fn read_each(extensions: &Option<Extensions<'_>>) {
    if let Some(extensions) = extensions {
        extensions.iter().for_each(observe);
    }
}

/// rustls-webpki goes through the extensions too.
fn with_extensions(messages: Messages) -> Codec {
    Codec::decoding(messages, |bytes| {
        let certificate = Certificate::<Unread, Extensions>::decode::<Der>(bytes);
        read_each(&certificate.as_ref().unwrap().signed.extensions);
        observe(certificate);
    })
}

fn find<const EXTENSIONS: bool>(bytes: &[u8]) -> Result<Option<Revoked<'_>>, Error> {
    for entry in Signed::<TbsCrl, Unread>::decode::<Der>(bytes)?.signed.revoked.iter() {
        let entry = entry?;
        if EXTENSIONS {
            read_each(&entry.extensions);
        }
        if entry.serial.as_bytes() == LAST_SERIAL {
            return Ok(Some(entry));
        }
    }
    Ok(None)
}

fn search<const EXTENSIONS: bool>(messages: Messages) -> Codec {
    Codec::decoding(messages, |bytes| observe(find::<EXTENSIONS>(bytes).unwrap().ok_or(())))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    worker.side("x509/roots", "any", fresh::<Der, Certificate<Any<Bytes>, Any<Bytes>>>);
    worker.side("x509/roots", "lazy", fresh::<Der, Certificate<Unread, Extensions>>);
    worker.side("x509/roots", "lazy-extensions", with_extensions);
    worker.side("x509/crl", "lazy", search::<false>);
    worker.side("x509/crl", "lazy-extensions", search::<true>);
    worker.serve()
}
