use asn1_core::{ErrorKind, GeneralizedTime, Integer};
use asn1_pkix::cms::*;
use asn1_pkix::keys::*;
use asn1_pkix::ocsp::*;
use asn1_pkix::timestamp::*;
use asn1_pkix::x509::{CertificationRequest, Extension, ExtensionRequest, Name};
use asn1_pkix::{AlgorithmIdentifier, Asn1Decode, Asn1Encode, Attributes, Ber, Der, oids};

use crate::{der, hex, samples};

const DATA: &str = "06092a864886f70d010701";
const DIGEST: &str = "06092a864886f70d010904";

/// A streamed SignedData whose content, `abc`, is in two segments.
fn streamed(certificates: &str, signed: &str, unsigned: &str) -> Vec<u8> {
    der(&format!(
        "3080 06092a864886f70d010702 a080 3080 020103 3100 \
         3080 {DATA} a080 2480 04026162 040163 0000 0000 0000 {certificates} \
         3180 3080 020103 80020102 300406022a03 {signed} 300406022a04 0402beef {unsigned} \
         0000 0000 0000 0000 0000"
    ))
}

#[test]
fn attributes_are_signed_as_they_came_even_if_unsorted() {
    let attributes = format!("30{{{DIGEST} 31{{040107}}}} 30{{06022a05 31020500}}");
    let bytes = streamed("", &format!("a0{{{attributes}}}"), "");
    let message = ContentInfo::decode::<Ber>(&bytes).unwrap();
    let data = message.signed_data().unwrap();
    let signer = &data.signer_infos[0];
    assert_eq!(data.signed_bytes(signer).unwrap(), der(&format!("31{{{attributes}}}")));
    assert_eq!(signer.signed_attrs.as_ref().unwrap().get(), Ok(Some(MessageDigest(&[7]))));
    // To sort them would break the signature.
    assert!(message.encode::<Der>().is_err());
}

#[test]
fn a_second_digest_and_an_empty_set_of_signed_attributes_are_refused() {
    let error = ContentInfo::decode::<Ber>(&streamed("", "a000", "")).unwrap_err();
    assert!(error.to_string().contains("signed attributes is empty"), "{error}");
    let one = format!("30{{{DIGEST} 31{{040107}}}}");
    for (attributes, cause) in [
        (one.repeat(2), "is repeated"),
        (format!("30{{{DIGEST} 31{{040107 040108}}}}"), "none, or several"),
        (format!("30{{{DIGEST} 3100}}"), "none, or several"),
    ] {
        let error = Attributes::decode::<Ber>(&der(&format!("31{{{attributes}}}"))).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_certificate_in_a_streamed_message_is_found_and_written_as_der_with_its_faults() {
    // Its key usage is sent with `critical FALSE`.
    let mut certificate = samples::certificate().unwrap().encode::<Der>().unwrap();
    let at = certificate.windows(6).position(|it| it == b"\x55\x1d\x0f\x01\x01\xff").unwrap();
    certificate[at + 5] = 0;
    let inner = "30{020103 800109 300406022a03 300406022a04 0401aa}";
    let unsigned = format!("a1{{30{{06092a864886f70d010906 31{{{inner}}}}}}}");
    let bytes = streamed(&format!("a0{{a2{{0500}} {}}}", hex(&certificate)), "", &unsigned);
    let message = ContentInfo::decode::<Ber>(&bytes).unwrap();
    let data = message.signed_data().unwrap();
    let signer = &data.signer_infos[0];
    assert_eq!(*data.signed_bytes(signer).unwrap(), *b"abc");
    assert_eq!(data.certificate_of(signer).unwrap().encode::<Der>().unwrap(), certificate);
    let others = signer.countersignatures().unwrap();
    assert_eq!((&*others[0].signature, data.certificate_of(&others[0])), (&[0xaa][..], None));
    assert!(hex(message.encode::<Der>().unwrap()).contains(&hex(certificate)));
}

#[test]
fn a_bad_certificate_in_a_message_is_an_error_with_its_path_and_offset() {
    let bytes = streamed("a0{30{30{0500}}}", "", "");
    let error = ContentInfo::decode::<Ber>(&bytes).unwrap_err().to_string();
    let expected = "Certificate.tbs.serial_number: expected INTEGER, found NULL at byte 58";
    assert!(error.contains("certificates[0]") && error.contains(expected), "{error}");
}

/// Neither OpenSSL nor the corpus has these.
#[test]
fn authenticated_data_and_rare_recipients_have_the_tags_of_rfc_5652() {
    let algorithm = "300406022a03";
    let agreed = format!(
        "a1{{020103 a0{{800101}} a1{{040102}} {algorithm} 30{{30{{a0{{040103 30{{06022a04}}}} 040104}}}}}}"
    );
    let attributes = "30{06022a05 31020500}";
    let bytes = der(&format!(
        "30{{060b2a864886f70d0109100102 a0{{30{{020100 a0{{a0{{a3{{06022a06 0500}}}} a1{{a1{{06022a07 0500}}}}}} \
         31{{{agreed} a4{{06022a08 0500}}}} {algorithm} a1{{06022a09}} 30{{{DATA}}} \
         a2{{{attributes}}} 0401cc a3{{{attributes}}}}}}}}}"
    ));
    let message = ContentInfo::decode::<Der>(&bytes).unwrap();
    assert_eq!(message.encode::<Der>().unwrap(), bytes);
    let Content::Authenticated(data) = message.content else { panic!() };
    assert_eq!(
        data.auth_attrs.unwrap().to_bytes_with_own_tag(),
        der(&format!("31{{{attributes}}}"))
    );
    assert!(matches!(
        data.recipient_infos[..],
        [RecipientInfo::KeyAgreement(_), RecipientInfo::Other(_)]
    ));
}

#[test]
fn an_ocsp_time_is_written_without_its_fraction_and_read_with_it() {
    let revocation_time: GeneralizedTime = "20250101000000.5Z".parse().unwrap();
    let status = CertStatus::Revoked(RevokedInfo { revocation_time, revocation_reason: None });
    assert_eq!(status.encode::<Der>().unwrap(), b"\xa1\x11\x18\x0f20250101000000Z");
    assert_eq!(CertStatus::decode::<Der>(b"\xa1\x13\x18\x1120250101000000.5Z"), Ok(status));
}

#[test]
fn an_ocsp_answer_is_given_only_under_success_and_found_only_by_its_whole_id() {
    let bytes = &samples::all().unwrap()[4];
    let mut response = OcspResponse::decode::<Der>(bytes).unwrap();
    let basic = response.basic().unwrap();
    let id = basic.tbs.responses[0].cert_id;
    let hash_algorithm = AlgorithmIdentifier::with_null(oids::SHA256);
    assert!(basic.find(&CertId { hash_algorithm, ..id }).is_some());
    assert_eq!(basic.find(&CertId { issuer_key_hash: &[0; 32], ..id }), None);
    response.response_status = OcspResponseStatus::TryLater;
    assert_eq!(response.basic(), None);
}

#[test]
fn a_refused_time_stamp_says_why() {
    let bytes = der("30{30{020102 30{0c026e6f} 030506 20009040}}");
    let status = TimeStampResp::decode::<Der>(&bytes).unwrap().status;
    assert_eq!((status.status, status.status_string), (PkiStatus::Rejection, Some(vec!["no"])));
    let why = status.fail_info.unwrap();
    assert!(why.bad_request && why.unaccepted_extension && why.system_failure && !why.bad_alg);
    assert_eq!(why.others.get(19), Some(true));
}

#[test]
fn a_request_may_ask_for_an_empty_list_of_extensions() {
    assert!(ExtensionRequest::decode::<Der>(b"\x30\x00").unwrap().0.0.is_empty());
    let bytes = &samples::all().unwrap()[2];
    let request = CertificationRequest::decode::<Der>(bytes).unwrap();
    assert_eq!(request.decode_extensions(), samples::extensions());
}

#[test]
fn no_private_part_of_a_key_is_printed() {
    let rsa = format!("30{{020100 020121 020103 {}}}", "02027a7a ".repeat(6));
    let bytes = der(&format!("30{{020100 30{{06092a864886f70d010101 0500}} 04{{{rsa}}}}}"));
    let info = PrivateKeyInfo::decode::<Der>(&bytes).unwrap();
    let key: RsaPrivateKey = info.key().unwrap();
    assert!(key.public_key.modulus == 0x21u8 && key.coefficient == 0x7a7a_u16);
    let elliptic = EcPrivateKey::decode::<Der>(b"\x30\x07\x02\x01\x01\x04\x02\x7a\x7a").unwrap();
    let text = format!("{info:?} {key:?} {elliptic:?} {}", key.prime1);
    assert!(!["122", "31354", "7a"].iter().any(|secret| text.contains(secret)), "{text}");
}

#[test]
fn the_version_of_a_key_must_suit_its_members() {
    let key =
        |version| der(&format!("30{{0201{version} 300506032b6570 04{{040105}} a000 81020007}}"));
    assert_eq!(
        PrivateKeyInfo::decode::<Der>(&key("01")).unwrap().public_key.unwrap().as_bytes(),
        [7]
    );
    assert!(PrivateKeyInfo::decode::<Der>(&key("00")).is_err());
    assert!(RsaPrivateKey::decode::<Der>(&der(&format!("30{{{}}}", "020101".repeat(9)))).is_err());
}

#[test]
fn the_parameters_of_rsa_default_to_sha1() {
    let pss = RsaPssParameters::decode::<Der>(b"\x30\x00").unwrap();
    let sha1 = AlgorithmIdentifier::with_null(oids::SHA1);
    assert_eq!((pss.hash_algorithm, pss.salt_length), (sha1, 20));
    assert_eq!(pss.mask_gen_algorithm.parameters_as(), Ok(Some(sha1)));
    assert_eq!(pss.encode::<Der>().unwrap(), b"\x30\x00");
    let oaep = RsaOaepParameters::decode::<Der>(b"\x30\x00").unwrap();
    assert_eq!(oaep.p_source_algorithm.parameters_as(), Ok(Some(&b""[..])));
}

#[test]
fn a_private_key_may_be_ber_and_have_the_members_of_a_later_version() {
    let elliptic = "3080 020101 2480 040107 040108 0000 0000";
    let bytes = der(&format!("3080 020101 300406022a03 04{{{elliptic}}} 81020009 820100 0000"));
    let info = PrivateKeyInfo::decode::<Ber>(&bytes).unwrap();
    assert_eq!(info.public_key.unwrap().as_bytes(), [9]);
    assert_eq!(*info.key::<EcPrivateKey>().unwrap().private_key.expose(), [7, 8]);
}

#[test]
fn a_time_stamp_comes_with_a_status_that_grants_it_and_with_no_other() {
    let token = format!("30{{{DATA} a0{{0400}}}}");
    for status in 0..=5 {
        let is_read = |token: &str| {
            let bytes = der(&format!("30{{30{{02010{status}}} {token}}}"));
            TimeStampResp::decode::<Ber>(&bytes).is_ok()
        };
        assert_eq!((is_read(&token), is_read("")), (status < 2, status >= 2), "{status}");
    }
}

#[test]
fn an_empty_set_of_attributes_is_read_only_if_it_is_not_protected_and_is_never_written() {
    let bytes = streamed("", "", "a100");
    let error = ContentInfo::decode::<Ber>(&bytes).unwrap().encode::<Der>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Constraint);
    assert!(error.path().ends_with("unsigned_attrs"), "{error}");

    let bytes =
        der(&format!("30{{020100 31{{a4{{06022a08 0500}}}} 300406022a03 30{{{DATA}}} a200 0400}}"));
    let error = AuthenticatedData::decode::<Der>(&bytes).unwrap_err();
    assert!(error.to_string().contains("authenticated attributes is empty"), "{error}");
}

#[test]
fn a_request_may_not_ask_for_an_extension_twice() {
    let bytes = der(&format!("30{{{}}}", "30{06022a03 0400}".repeat(2)));
    let error = ExtensionRequest::decode::<Der>(&bytes).unwrap_err();
    assert!(error.to_string().contains("1.2.3 is repeated"), "{error}");
}

/// Neither OpenSSL nor the corpus has all of these.
#[test]
fn the_extensions_of_ocsp_have_the_bytes_of_rfc_6960() {
    let (time, text) = ("20250102030405Z".parse().unwrap(), hex("20250102030405Z"));
    let crl_num = Some(Integer::from_static(&[5]));
    let preferred =
        PreferredSignatureAlgorithm { sig_identifier: samples::ECDSA, cert_identifier: None };
    let locator = ServiceLocator { issuer: Name::default(), locator: None };
    for (extension, arc, value) in [
        (Extension::new(&Nonce(&[7])), 2, "040107"),
        (
            Extension::new(&CrlId { crl_url: Some("a"), crl_num, crl_time: Some(time) }),
            3,
            &format!("30{{a0{{160161}} a1{{020105}} a2{{18{{{text}}}}}}}"),
        ),
        (
            Extension::new(&AcceptableResponses(vec![oids::OCSP_BASIC])),
            4,
            "30{06092b0601050507300101}",
        ),
        (Extension::new(&NoCheck), 5, "0500"),
        (Extension::new(&ArchiveCutoff(time)), 6, &format!("18{{{text}}}")),
        (Extension::new(&locator), 7, "30{3000}"),
        (
            Extension::new(&PreferredSignatureAlgorithms(vec![preferred])),
            8,
            "30{30{30{06082a8648ce3d040302}}}",
        ),
        (Extension::new(&ExtendedRevoke), 9, "0500"),
    ] {
        let Extension { id, value: found, .. } = extension.unwrap();
        assert_eq!(id.to_string(), format!("1.3.6.1.5.5.7.48.1.{arc}"));
        assert_eq!(*found, der(value), "{id}");
    }
}
