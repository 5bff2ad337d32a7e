//! Prints as PEM a new key, a request, a self-signed certificate for it, and a CRL that revokes it.

use std::time::{Duration, SystemTime};

use asn1_core::{Der, Integer, Secret, Unsigned, WithRaw};
use asn1_pkix::keys::{CurvePrivateKey, PrivateKeyInfo, SubjectPublicKeyInfo};
use asn1_pkix::{AlgorithmIdentifier, Attribute, oids, pem::Pem, x509::*};
use ring::rand::{SystemRandom, generate};
use ring::signature::{Ed25519KeyPair, KeyPair};

const ED25519: AlgorithmIdentifier = AlgorithmIdentifier::new(oids::ED25519);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = Secret::new(generate::<[u8; 32]>(&SystemRandom::new())?.expose().to_vec());
    let pair = Ed25519KeyPair::from_seed_unchecked(seed.expose())?;
    let public = SubjectPublicKeyInfo::new(ED25519, pair.public_key().as_ref());
    print!("{}", PrivateKeyInfo::new(ED25519, &CurvePrivateKey(seed))?.to_pem()?.expose());

    let name: Name = "CN=example.org,O=Example,C=NZ".parse()?;
    let hosts = Extension::new(&SubjectAltName(vec![GeneralName::Dns("example.org")]))?;
    let mut tbs = CertificationRequestInfo::new(name.clone(), public);
    tbs.attributes.0.push(Attribute::new(&ExtensionRequest([hosts.clone()].into()))?);
    let tbs = WithRaw::new::<Der>(tbs)?;
    let signature = pair.sign(tbs.as_bytes());
    print!("{}", CertificationRequest::new(tbs, ED25519, signature.as_ref()).to_pem()?);

    let now = Time::try_from(SystemTime::now())?;
    let later = Time::try_from(SystemTime::now() + Duration::from_secs(90 * 24 * 60 * 60))?;
    let random: [u8; 16] = generate(&SystemRandom::new())?.expose();
    let (number, key_id) = (Integer::from_unsigned_bytes(&random), &random[..8]);
    let (serial, validity) = (number.borrowed(), Validity { not_before: now, not_after: later });
    let usage = KeyUsage { key_cert_sign: true, crl_sign: true, ..Default::default() };
    let mut tbs =
        TbsCertificate::new(serial, ED25519, name.clone(), validity, name.clone(), public);
    tbs.extensions = Some(Extensions(vec![
        Extension::new_critical(&BasicConstraints { ca: true, path_len_constraint: None })?,
        Extension::new_critical(&usage)?,
        Extension::new(&SubjectKeyIdentifier(key_id))?,
        hosts,
    ]));
    let tbs = WithRaw::new::<Der>(tbs)?;
    let signature = pair.sign(tbs.as_bytes());
    print!("{}", Certificate::new(tbs, signature.as_ref()).to_pem()?);

    let reason = Extension::new(&CrlReason::KeyCompromise)?;
    let entry = RevokedCertificate::new(serial, now).with_extensions(&[reason].into())?;
    let authority = AuthorityKeyIdentifier { key_identifier: Some(key_id), ..Default::default() };
    let first = Extension::new(&CrlNumber(Unsigned::from_bytes(&[1])))?;
    let mut tbs = TbsCertList::new(ED25519, name, now, later, vec![entry])?;
    tbs.extensions = Some([Extension::new(&authority)?, first].into());
    let tbs = WithRaw::new::<Der>(tbs)?;
    let signature = pair.sign(tbs.as_bytes());
    print!("{}", CertificateList::new(tbs, signature.as_ref()).to_pem()?);
    Ok(())
}
