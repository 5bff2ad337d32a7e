use std::time::{Duration, UNIX_EPOCH};

use asn1_core::{ErrorKind, GeneralizedTime, Integer, Options, WithRaw, oid};
use asn1_pkix::x509::*;
use asn1_pkix::{Asn1Decode, Asn1Encode, Ber, Der, oids};

use crate::{der, hex, samples};

const ED25519: &str = "300506032b6570";
const NAME: &str = "30{31{30{0603550403 0c0161}}}";
/// The first second of 2025.
const TIME: &str = "170d3235303130313030303030305a";

fn signed(tbs: &str) -> Vec<u8> {
    der(&format!("30{{30{{{tbs}}} {ED25519} 030200ff}}"))
}

fn certificate(front: &str, back: &str) -> Vec<u8> {
    signed(&format!(
        "{front} {ED25519} {NAME} 30{{{TIME}{TIME}}} {NAME} 30{{{ED25519} 03020007}} {back}"
    ))
}

fn with_extensions(list: &str) -> Vec<u8> {
    certificate("a003020102 020101", &format!("a3{{30{{{list}}}}}"))
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    Certificate::decode::<Der>(bytes).unwrap_err().to_string()
}

#[test]
fn harmless_faults_decode_in_plain_der_and_the_bytes_come_back() {
    let list = "30{0603551d0f 010100 04{0303070600}} 30{0603551d13 04{30{010100}}}";
    let bytes = certificate("a003020102 0203000005", &format!("a3{{30{{{list}}}}}"));
    let read = Certificate::decode::<Der>(&bytes).unwrap();
    assert_eq!(read.tbs.serial_number, 5);
    let usage = KeyUsage { key_cert_sign: true, crl_sign: true, ..Default::default() };
    assert_eq!(read.extension(), Ok(Some(usage)));
    assert_eq!(read.extension(), Ok(Some(BasicConstraints::default())));
    assert_eq!(read.extension::<SubjectAltName>(), Ok(None));
    assert_eq!(read.tbs.as_bytes(), &bytes[3..bytes.len() - 11]);
    assert_eq!(read.encode::<Der>().unwrap(), bytes);

    let bytes = certificate("a003020100 0201ff", "");
    let read = Certificate::decode::<Der>(&bytes).unwrap();
    assert!(read.tbs.version == Version::V1 && read.tbs.serial_number == -1);

    let unsorted = der("30{31{30{060355040b 0c0161} 30{0603550403 0c0162}}}");
    assert_eq!(Name::decode::<Der>(&unsorted).unwrap().to_string(), "OU=a+CN=b");

    let long = der(&format!("0c{{{}}}", "61".repeat(201)));
    let text = DisplayText::decode::<Der>(&long).unwrap();
    assert_eq!(text.as_str().len(), 201);
    assert_eq!(text.encode::<Der>().unwrap_err().kind(), ErrorKind::Constraint);
}

#[test]
fn faults_that_could_change_a_value_are_refused() {
    for (id, value) in [
        ("551d13", "30{010101}"),
        ("551d13", "30{0101ff 0201ff}"),
        ("551d13", "3000 00"),
        ("551d14", "020180"),
        ("551d11", "30{8201e9}"),
        ("551d11", "3000"),
        ("551d0f", "0303060040"),
    ] {
        let bytes = with_extensions(&format!("30{{0603{id} 04{{{value}}}}}"));
        let read = Certificate::decode::<Der>(&bytes).unwrap();
        assert!(read.extensions()[0].known().is_err(), "{value}");
    }
    assert!(refusal(&with_extensions("30{06022a03 010101 0400}")).contains("TRUE is not ff"));
    assert!(refusal(&with_extensions("")).starts_with("Certificate.tbs.extensions: "));
    let old = certificate("020101", "a3{30{30{06022a03 0400}}}");
    assert!(refusal(&old).contains("only version 3 can have extensions"));
    let mut other = certificate("020101", "");
    let at = other.len() - 5;
    other[at] += 1;
    assert!(refusal(&other).contains("not the one in the signed part"));
}

#[test]
fn a_repeated_extension_is_neither_read_nor_written() {
    let (a, b) = ("30{06022a03 0400}", "30{06022b03 0400}");
    assert!(Certificate::decode::<Der>(&with_extensions(&[a, b].concat())).is_ok());
    let error = refusal(&with_extensions(&[a, b, a].concat()));
    assert!(
        error.starts_with("Certificate.tbs.extensions: the extension 1.2.3 is repeated"),
        "{error}"
    );

    let mut tbs = samples::certificate().unwrap().tbs.into_parts().0;
    tbs.extensions.as_mut().unwrap().0.push(Extension::new(&InhibitAnyPolicy(0)).unwrap());
    assert!(WithRaw::new::<Der>(tbs).unwrap_err().to_string().contains("2.5.29.54 is repeated"));
}

#[test]
fn the_critical_extensions_that_the_caller_does_not_know_are_listed() {
    let bytes = with_extensions(
        "30{06022a03 0101ff 0400} 30{06022a04 0400} 30{0603551d13 0101ff 04023000}",
    );
    let read = Certificate::decode::<Der>(&bytes).unwrap();
    let ids = |known| read.unknown_critical(known).iter().map(|it| it.id).collect::<Vec<_>>();
    assert_eq!(ids(&[]), [oid!("1.2.3"), oids::BASIC_CONSTRAINTS]);
    assert_eq!(ids(KnownExtension::IDS), [oid!("1.2.3")]);
    assert_eq!(read.extensions()[0].known(), Ok(None));
}

/// The others are held to OpenSSL's bytes.
#[test]
fn the_extensions_that_openssl_cannot_write_have_the_bytes_of_rfc_5280() {
    let (all, time) = (samples::extensions().unwrap(), hex("20250102030405Z"));
    assert_eq!(all.0.len(), KnownExtension::IDS.len());
    assert!(all.0.iter().all(|extension| extension.known().unwrap().is_some()));
    let expected = [
        ("2.5.29.35", "30{80020102 a1{820169} 82021234}"),
        ("2.5.29.16", &format!("30{{81{{{time}}}}}")),
        ("2.5.29.9", "30{30{06022a07 31{0101ff}}}"),
        ("2.5.29.20", "02020080"),
        ("2.5.29.27", "020105"),
        ("2.5.29.21", "0a0108"),
        ("2.5.29.23", "06072a8648ce380203"),
        ("2.5.29.24", &format!("18{{{time}}}")),
        ("2.5.29.29", "30{820169}"),
    ];
    let found: Vec<_> =
        all.0[16..].iter().map(|it| (it.id.to_string(), it.value.to_vec())).collect();
    assert_eq!(found, expected.map(|(id, bytes)| (id.to_owned(), der(bytes))));
}

#[test]
fn a_new_time_is_written_as_rfc_5280_demands_whatever_it_is_made_from() {
    let of = |text: &str| Time::try_from(text.parse::<GeneralizedTime>().unwrap());
    for (time, tag, text) in [
        (of("19491231235959Z"), 0x18, "19491231235959Z"),
        (of("19500101000000Z"), 0x17, "500101000000Z"),
        (of("20500101003000.9+0100"), 0x17, "491231233000Z"),
        (of("20500101000000.5Z"), 0x18, "20500101000000Z"),
        (Time::try_from(UNIX_EPOCH + Duration::from_millis(1999)), 0x17, "700101000001Z"),
        (Ok(Time::NO_EXPIRY), 0x18, "99991231235959Z"),
    ] {
        assert_eq!(
            time.unwrap().encode::<Der>().unwrap(),
            der(&format!("{tag:x}{{{}}}", hex(text)))
        );
    }
    assert!(of("20250101000000").is_err());
}

#[test]
fn a_decoded_time_keeps_its_form_and_compares_as_an_instant() {
    let (early, utc) = (b"\x18\x0f20250101000000Z", Time::decode::<Der>(&der(TIME)).unwrap());
    let time = Time::decode::<Der>(early).unwrap();
    assert_eq!((time, time.to_unix()), (utc, 1_735_689_600));
    assert_eq!(time.encode::<Der>().unwrap(), early);
    let period = Validity { not_before: utc, not_after: utc };
    assert!(period.contains(time) && !period.contains(Time::NO_EXPIRY));

    let behind = Time::decode::<Ber>(b"\x17\x11241231223000-0130").unwrap();
    assert_eq!((behind, &*behind.to_string()), (utc, "2024-12-31T22:30:00-01:30"));
    assert!(Time::decode::<Ber>(b"\x18\x0e20250101000000").is_err());
    assert!(Time::decode::<Der>(b"\x18\x1120250101000000.5Z").is_err());
}

#[test]
fn a_crl_is_searched_without_memory_and_a_bad_entry_is_an_error_with_its_place() {
    let reason = "30{30{0603551d15 04{0a0101}}}";
    let entries = format!("30{{020105 {TIME} {reason}}} 30{{02020007 {TIME}}} 30{{0500}}");
    let bytes = signed(&format!("020101 {ED25519} {NAME} {TIME} 30{{{entries}}}"));
    let crl: CertificateList = Options::new().max_memory(0).decode::<Der, _>(&bytes).unwrap();
    assert_eq!(crl.find(&Integer::from(7)).unwrap().unwrap().serial_number, 7);
    let error = crl.find(&Integer::from(8)).unwrap_err();
    assert_eq!((error.path(), error.offset()), ("[2].serial_number", bytes.len() - 13));

    let crl = CertificateList::decode::<Der>(&bytes).unwrap();
    let entry = crl.find(&Integer::from(5)).unwrap().unwrap();
    assert_eq!(entry.decode_extensions().unwrap().get(), Ok(Some(CrlReason::KeyCompromise)));
}

#[test]
fn a_crl_without_entries_leaves_the_list_out() {
    let (algorithm, name, time) =
        (der(ED25519), der(NAME), Time::decode::<Der>(&der(TIME)).unwrap());
    let (algorithm, name) = (Asn1Decode::decode::<Der>(&algorithm), Name::decode::<Der>(&name));
    let tbs = TbsCertList::new(algorithm.unwrap(), name.unwrap(), time, time, Vec::new()).unwrap();
    let crl = CertificateList::new(WithRaw::new::<Der>(tbs).unwrap(), &[0xff]);
    assert_eq!(
        crl.encode::<Der>().unwrap(),
        signed(&format!("020101 {ED25519} {NAME} {TIME} {TIME}"))
    );
    assert_eq!(crl.find(&Integer::from(1)), Ok(None));
}
