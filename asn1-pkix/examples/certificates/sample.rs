//! A certificate to show on a machine that has none. Its key and signature are zeros.

use std::error::Error;

use asn1_core::{Asn1Encode, Der, Integer, WithRaw};
use asn1_pkix::keys::SubjectPublicKeyInfo;
use asn1_pkix::x509::*;
use asn1_pkix::{AlgorithmIdentifier, oids};

pub fn certificate() -> Result<Vec<u8>, Box<dyn Error>> {
    let ed25519 = AlgorithmIdentifier::new(oids::ED25519);
    let (serial, name) = (Integer::from_static(&[1]), "CN=Sample root".parse::<Name>()?);
    let not_before = Time::new(2025, 1, 1, 0, 0, 0)?;
    let validity = Validity { not_before, not_after: Time::new(2045, 1, 1, 0, 0, 0)? };
    let key = SubjectPublicKeyInfo::new(ed25519, &[0; 32]);
    let mut tbs = TbsCertificate::new(serial, ed25519, name.clone(), validity, name, key);

    let usage = KeyUsage { key_cert_sign: true, crl_sign: true, ..KeyUsage::default() };
    let names = vec![GeneralName::Dns("example.org"), GeneralName::Ip(&[192, 0, 2, 1])];
    tbs.extensions = Some(Extensions(vec![
        Extension::new_critical(&BasicConstraints { ca: true, path_len_constraint: Some(0) })?,
        Extension::new_critical(&usage)?,
        Extension::new(&SubjectAltName(names))?,
    ]));
    Ok(Certificate::new(WithRaw::new::<Der>(tbs)?, &[0; 64]).encode::<Der>()?)
}
