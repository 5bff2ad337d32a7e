//! A certificate to show on a machine that has none. Its key and signature are zeros.

use std::error::Error;

use asn1_core::{Any, Asn1Encode, BitString, Der, Integer, UtcTime, oid};

use crate::extensions::{self, BasicConstraints, GeneralName, KeyUsage};
use crate::x509::{
    Algorithm, Attribute, Certificate, Extension, Name, PublicKey, Time, ToBeSigned, Validity,
    Version,
};

pub fn certificate() -> Result<Vec<u8>, Box<dyn Error>> {
    let ed25519 = Algorithm { id: oid!("1.3.101.112"), parameters: None };
    let common_name = Any::from_value::<Der>("Sample root")?;
    let name = Name(vec![vec![Attribute { id: oid!("2.5.4.3"), value: common_name.borrowed() }]]);

    let basic = BasicConstraints { ca: true, path_length: Some(0) }.encode::<Der>()?;
    let usage = KeyUsage { key_cert_sign: true, crl_sign: true, ..KeyUsage::default() };
    let usage = usage.encode::<Der>()?;
    let names = [GeneralName::Dns("example.org"), GeneralName::Ip(&[192, 0, 2, 1])];
    let names = names.encode::<Der>()?;

    let tbs = ToBeSigned {
        version: Version::V3,
        serial: Integer::from_static(&[1]),
        signature: ed25519,
        issuer: name.clone(),
        validity: Validity {
            not_before: Time::Utc(UtcTime::new(2025, 1, 1, 0, 0, 0)?),
            not_after: Time::Utc(UtcTime::new(2045, 1, 1, 0, 0, 0)?),
        },
        subject: name,
        public_key: PublicKey { algorithm: ed25519, key: BitString::from_bytes(&[0; 32]) },
        issuer_id: None,
        subject_id: None,
        extensions: Some(vec![
            Extension { id: extensions::BASIC_CONSTRAINTS, critical: true, value: &basic },
            Extension { id: extensions::KEY_USAGE, critical: true, value: &usage },
            Extension { id: extensions::ALTERNATIVE_NAMES, critical: false, value: &names },
        ]),
    };
    let signature = BitString::from_bytes(&[0; 64][..]);
    Ok(Certificate { tbs, signature_algorithm: ed25519, signature }.encode::<Der>()?)
}
