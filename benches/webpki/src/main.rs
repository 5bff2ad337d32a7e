//! rustls-webpki, which reads only the outline of a certificate, and searches a CRL where it lies.

#![allow(clippy::result_large_err, reason = "the asn1 crate's error is large")]

use asn1::{BigInt, BitString, DateTime, SequenceOfWriter, SequenceWriter, UtcTime, Writer, oid};
use harness::{Codec, Messages, Worker, observe};
use rustls_pki_types::CertificateDer;
use webpki::{BorrowedCertRevocationList, CertRevocationList, EndEntityCert};

const ENTRIES: usize = 1_000_000;
/// That of the last entry, which our side looks for too.
const LAST_SERIAL: [u8; 16] = [0x55; 16];

fn sequence(
    w: &mut Writer,
    members: impl Fn(&mut Writer) -> asn1::WriteResult,
) -> asn1::WriteResult {
    w.write_element(&SequenceWriter::new(&members))
}

#[derive(asn1::Asn1Write)]
struct Extension {
    id: asn1::ObjectIdentifier,
    value: &'static [u8],
}

/// Serials of 16 random octets and dates within a year. Every other entry, at random, has a reason.
fn entries(w: &mut Writer) -> asn1::WriteResult {
    let mut rng = fastrand::Rng::with_seed(1);
    (1..=ENTRIES).try_for_each(|count| {
        let serial =
            if count == ENTRIES { LAST_SERIAL } else { rng.u128(1 << 120..1 << 127).to_be_bytes() };
        let date = DateTime::new(
            2025,
            rng.u8(1..=12),
            rng.u8(1..=28),
            rng.u8(..24),
            rng.u8(..60),
            rng.u8(..60),
        );
        let (date, has_reason) = (UtcTime::new(date.unwrap()).unwrap(), rng.bool());
        let reason = [Extension { id: oid!(2, 5, 29, 21), value: b"\x0a\x01\x01" }];
        sequence(w, |w| {
            w.write_element(&BigInt::new(&serial).unwrap())?;
            w.write_element(&date)?;
            w.write_element(&has_reason.then(|| SequenceOfWriter::<Extension>::new(&reason)))
        })
    })
}

fn crl() -> Vec<Vec<u8>> {
    let algorithm = |w: &mut Writer| w.write_element(&oid!(1, 3, 101, 112));
    let date = UtcTime::new(DateTime::new(2026, 1, 1, 0, 0, 0).unwrap()).unwrap();
    let number = [Extension { id: oid!(2, 5, 29, 20), value: b"\x02\x01\x01" }];
    let signed = |w: &mut Writer| {
        w.write_element(&1u8)?;
        sequence(w, algorithm)?;
        sequence(w, |_| Ok(()))?;
        w.write_element(&date)?;
        w.write_element(&date)?;
        sequence(w, entries)?;
        w.write_explicit_element(&SequenceOfWriter::<Extension>::new(&number), 0)
    };
    let whole = |w: &mut Writer| {
        sequence(w, signed)?;
        sequence(w, algorithm)?;
        w.write_element(&BitString::new(&[0; 64], 0).unwrap())
    };
    vec![asn1::write(|w| sequence(w, whole)).unwrap()]
}

fn certificates(messages: Messages) -> Codec {
    Codec::decoding(messages, |bytes| {
        observe(EndEntityCert::try_from(&CertificateDer::from(bytes)))
    })
}

/// It also checks that each is spelt as a host name may be.
fn hosts(messages: Messages) -> Codec {
    Codec::hosts(messages, |bytes, hosts| {
        let der = CertificateDer::from(bytes);
        let certificate = EndEntityCert::try_from(&der);
        certificate.as_ref().unwrap().valid_dns_names().for_each(|host| hosts.see(host));
        observe(certificate);
    })
}

fn search(messages: Messages) -> Codec {
    Codec::decoding(messages, |bytes| {
        let crl = CertRevocationList::from(BorrowedCertRevocationList::from_der(bytes).unwrap());
        observe(crl.find_serial(&LAST_SERIAL).unwrap().ok_or(()));
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    worker.workload("x509/crl", crl);
    worker.side("x509/roots", "rustls-webpki", certificates);
    worker.side("x509/crl", "rustls-webpki", search);
    worker.side("hosts/servers", "rustls-webpki", hosts);
    worker.side("hosts/roots", "rustls-webpki", hosts);
    worker.serve()
}
