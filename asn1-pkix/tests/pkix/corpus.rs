//! The messages of other implementations in `ASN1_CORPUS`.

use std::path::PathBuf;

use asn1_pkix::cms::ContentInfo;
use asn1_pkix::x509::{Certificate, CertificateList};
use asn1_pkix::{Asn1Decode, Ber, Der};

use crate::der;
use crate::exercise::KINDS;
use crate::openssl::{Folder, assert_agrees};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS is set")).join(path)
}

#[track_caller]
fn again(kind: &str, name: &str, bytes: &[u8]) -> Vec<u8> {
    let (_, exercise) = KINDS.iter().find(|(own, _)| kind.starts_with(own)).expect(name);
    exercise(bytes).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
#[ignore = "needs ASN1_CORPUS and openssl"]
fn every_published_file_decodes_with_its_extensions_and_its_der_comes_back() {
    let (folder, mut count) = (Folder::new(), 0);
    for file in std::fs::read_dir(corpus("published/pki")).unwrap() {
        let file = file.unwrap();
        let (name, bytes) = (file.file_name().into_string().unwrap(), std::fs::read(file.path()));
        let bytes = bytes.unwrap();
        folder.write("file", &bytes);
        let is_streamed = bytes[1] == 0x80;
        let rewrite = "cms -cmsout -inform DER -outform DER -in file";
        let expected = if is_streamed { folder.run(rewrite) } else { bytes.clone() };
        assert!(again(&name, &name, &bytes) == expected, "{name}");
        if name.starts_with("certificate") {
            assert_agrees(&folder, &Certificate::decode::<Der>(&bytes).unwrap());
        } else if name.starts_with("content-info") {
            let from_der = ContentInfo::decode::<Der>(&expected).unwrap();
            assert_eq!(ContentInfo::decode::<Ber>(&bytes).unwrap(), from_der);
        } else if name.starts_with("crl") {
            let text = folder.text("crl -inform DER -in file -noout -text");
            let theirs =
                text.lines().filter_map(|line| line.trim().strip_prefix("Serial Number: "));
            let crl = CertificateList::decode::<Der>(&bytes).unwrap();
            let ours = crl.revoked().map(|entry| format!("{:X}", entry.unwrap().serial_number));
            assert!(ours.eq(theirs.map(|serial| serial.trim_start_matches('0'))), "{name}");
        }
        count += 1;
    }
    assert!(count >= 27);
}

#[test]
#[ignore = "needs ASN1_CORPUS"]
fn the_tables_of_cms_and_pkix_messages_give_their_canonical_bytes() {
    let mut count = 0;
    for table in ["messages/cms.tsv", "messages/pkix.tsv"] {
        for row in std::fs::read_to_string(corpus(table)).unwrap().lines().skip(1) {
            let [name, kind, _, bytes, canonical] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}");
            };
            let kind = match kind {
                "ContentInfo" => "content-info",
                "Certificate" => "certificate",
                "CertificateList" => "crl",
                // The content of another row.
                _ => continue,
            };
            let expected = der(if canonical == "same" { bytes } else { canonical });
            assert!(again(kind, name, &der(bytes)) == expected, "{name}");
            count += 1;
        }
    }
    assert!(count >= 18);
}
