use asn1_pkix::keys::{PrivateKeyInfo, SubjectPublicKeyInfo};
use asn1_pkix::pem::{Pem, blocks};
use asn1_pkix::{AlgorithmIdentifier, oids};

/// A key of 60 zeros, as RFC 7468 has it written.
fn block() -> String {
    let (front, back) = ("A".repeat(48), "A".repeat(32));
    format!(
        "-----BEGIN PUBLIC KEY-----\nMEYwBQYDK2VwAz0A{front}\n{back}\n-----END PUBLIC KEY-----\n"
    )
}

/// The line and the length of each block, or its error.
fn read(text: &str) -> Vec<String> {
    let describe = |block: Result<asn1_pkix::pem::Block, _>| match block {
        Ok(block) => format!("line {}: {}", block.line(), block.der().len()),
        Err::<_, asn1_pkix::pem::PemError>(error) => error.to_string(),
    };
    blocks(text).map(describe).collect()
}

#[test]
fn a_block_is_written_in_lines_of_64_and_read_with_its_label() {
    let key = SubjectPublicKeyInfo::new(AlgorithmIdentifier::new(oids::ED25519), &[0; 60]);
    assert_eq!(key.to_pem().unwrap(), block());
    let read = blocks(&block()).next().unwrap().unwrap();
    assert!(read.holds::<SubjectPublicKeyInfo>() && !read.holds::<PrivateKeyInfo>());
    assert_eq!(format!("{read:?}"), r#"Block { label: "PUBLIC KEY", line: 1, der: Secret(..) }"#);
}

#[test]
fn a_bundle_as_editors_and_mail_leave_it_has_the_same_bytes() {
    let (block, expected) = (block(), blocks(&block()).next().unwrap().unwrap());
    let bundle = format!("# é\n{block}\n{block}");
    for text in [
        bundle.replace('\n', "\r\n"),
        bundle.replace('\n', "\r"),
        bundle.replace('\n', " \t\n    "),
        bundle.replace('\n', "\n\u{a0}"),
        format!("\u{feff}{bundle}"),
    ] {
        assert_eq!(read(&text), ["line 2: 72", "line 7: 72"], "{text:?}");
    }
    for text in
        [bundle.replace('\n', ""), bundle.replace('\n', "\n\n"), bundle.replace("AAAAA", "AAA\nAA")]
    {
        let same = blocks(&text).filter(|block| block.as_ref().unwrap().der() == expected.der());
        assert_eq!(same.count(), 2);
    }
}

#[test]
fn a_bad_block_is_an_error_with_its_line_and_hides_no_other() {
    let good = block();
    for (bad, error) in [
        (good.replace("MEY", "M!Y"), "line 5: the block is not base64"),
        (good.replace("MEY", "MY"), "line 5: the block is not base64"),
        (good.replace("-----END", ""), "line 5: the END line is missing"),
        ("\n\n\n\n-----BEGIN ".into(), "line 9: the END line is missing"),
        (good.replace("-----BEGIN", ""), "line 8: this END line has no BEGIN line"),
        (good.replace("END PUBLIC", "END PRIVATE"), "line 5: the END line does not match"),
        (good.replace("PUBLIC", "\x1b"), "line 5: the label is not valid"),
        (good.replace("MEY", "Proc-Type: 4,ENCRYPTED MEY"), "line 5: the key is encrypted"),
    ] {
        let found = read(&format!("{good}{bad}{good}"));
        assert!(found.len() == 3 && found[1].starts_with(error), "{found:?}");
        assert_eq!([&found[0], &found[2]], ["line 1: 72", "line 9: 72"]);
    }
}
