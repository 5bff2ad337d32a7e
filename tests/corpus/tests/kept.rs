//! The modules of RFC 5912 as published, with the members that the build script keeps.

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Der};
use corpus::unhex;
use ring::signature::{RSA_PKCS1_2048_8192_SHA256, UnparsedPublicKey};

pub mod set {
    include!(corpus::built!(published, "kept.rs"));
}

use set::pkix1_explicit_2009::Certificate;
use set::pkixcrmf_2009::PrivateKeyInfo;

const SELF_SIGNED: &[u8] =
    include_bytes!(concat!(env!("ASN1_CORPUS"), "/published/pki/certificate-rsa2048-crt.der"));

fn is_self_signed(bytes: &[u8]) -> bool {
    let certificate = Certificate::decode::<Ber>(bytes).unwrap();
    let key = certificate.to_be_signed.subject_public_key_info.subject_public_key.as_bytes();
    UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, key)
        .verify(certificate.to_be_signed.as_bytes(), certificate.signature.as_bytes())
        .is_ok()
}

#[test]
fn a_signature_is_checked_over_the_bytes_that_came() {
    assert!(is_self_signed(SELF_SIGNED));

    // The same value, with an indefinite length on the signed part.
    let end = 8 + usize::from(u16::from_be_bytes([SELF_SIGNED[6], SELF_SIGNED[7]]));
    let (contents, rest) = (&SELF_SIGNED[8..end], &SELF_SIGNED[end..]);
    let other = [&SELF_SIGNED[..4], &[0x30, 0x80], contents, &[0, 0], rest].concat();
    assert!(!is_self_signed(&other));
}

#[test]
fn an_rsa_private_key_prints_nothing() {
    // The key of the textbook: 61 * 53.
    let der = unhex(
        "3033 020100 300d06092a864886f70d0101010500
         041f 301d 020100 02020ca1 020111 02020ac1 02013d 020135 020135 020131 020126",
    );
    let key = PrivateKeyInfo::decode::<Der>(&der).unwrap();
    assert_eq!(key.encode::<Der>().unwrap(), der);
    assert!(format!("{key:?}").contains("private_key: Secret(..),"), "{key:?}");
}
