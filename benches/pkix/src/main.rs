//! asn1-pkix: the host names of a certificate, and an entry of a CRL.

use asn1_core::{Asn1Decode, Der, Integer};
use asn1_pkix::x509::{Certificate, CertificateList, GeneralName, SubjectAltName};
use harness::{Codec, Messages, Worker, observe};

/// That of the CRL's last entry.
const LAST_SERIAL: Integer<&[u8]> = Integer::from_static(&[0x55; 16]);

fn hosts(messages: Messages) -> Codec {
    Codec::hosts(messages, |bytes, hosts| {
        let certificate = Certificate::decode::<Der>(bytes);
        if let Some(names) = certificate.as_ref().unwrap().extension::<SubjectAltName>().unwrap() {
            for name in &names.0 {
                if let GeneralName::Dns(host) = name {
                    hosts.see(host);
                }
            }
        }
        observe(certificate);
    })
}

fn search(messages: Messages) -> Codec {
    Codec::decoding(messages, |bytes| {
        let crl = CertificateList::decode::<Der>(bytes).unwrap();
        observe(crl.find(&LAST_SERIAL).unwrap().ok_or(()));
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    worker.side("hosts/servers", "asn1-pkix", hosts);
    worker.side("hosts/roots", "asn1-pkix", hosts);
    worker.side("x509/crl", "asn1-pkix", search);
    worker.serve()
}
