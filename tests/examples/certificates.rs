use asn1_core_suite::{example, hex, stdout_of, unhex};

use crate::run_on;

const LINE: &str = "CN=root | until 2045-01-01T00:00:00Z | usage keyCertSign, cRLSign";

/// A certificate for a name of four octets. Its key usage has trailing zero bits.
fn der(name: &[u8; 4]) -> Vec<u8> {
    let name = format!("300f 310d 300b 0603550403 0c04{}", hex(name));
    let (from, to) = (hex(b"250101000000Z"), hex(b"450101000000Z"));
    unhex(&format!(
        "3081dc 30818f a003020102 020101 300506032b6570 {name} 301e 170d{from} 170d{to} {name} \
         302a 300506032b6570 032100 00*32 a310 300e 300c 0603551d0f 0405 0303070600 \
         300506032b6570 034100 00*64"
    ))
}

fn pem(der: &[u8]) -> String {
    let lines = pem::EncodeConfig::new().set_line_ending(pem::LineEnding::LF).set_line_wrap(256);
    pem::encode_config(&pem::Pem::new("CERTIFICATE", der), lines)
}

fn list(file: impl AsRef<[u8]>) -> (i32, String, String) {
    let (status, lines, errors) = run_on("certificates", &[], file.as_ref());
    (status, String::from_utf8(lines).unwrap(), errors)
}

#[test]
fn the_sample_has_three_typed_extensions() {
    assert_eq!(
        String::from_utf8(stdout_of(example("certificates").arg("--sample"))).unwrap(),
        "1: CN=Sample root | until 2045-01-01T00:00:00Z | CA, path length 0 \
         | usage keyCertSign, cRLSign | names DNS:example.org, IP:192.0.2.1\n"
    );
}

#[test]
fn der_and_pem_as_editors_save_it_give_the_same_lines() {
    let block = pem(&der(b"root"));
    let text = format!("0 Some roots\n{block}\nand another:\n{block}");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        der(b"root").repeat(2),
        text.clone().into(),
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{block}\u{feff}{}", block.trim_end()).into(),
        utf16,
    ] {
        let (status, lines, errors) = list(file);
        assert_eq!((status, lines), (0, format!("1: {LINE}\n2: {LINE}\n")), "{errors}");
    }
}

#[test]
fn control_characters_and_separators_in_a_name_are_escaped() {
    assert!(list(der(b"\x1b\n|a")).1.starts_with(r"1: CN=\1B\0A\7Ca | until"));
}

#[test]
fn a_bad_certificate_is_reported_with_its_place_and_the_others_are_listed() {
    let (good, mut bad) = (pem(&der(b"root")), der(b"root"));
    bad[11] = 0x04;
    for (block, report) in [
        (
            pem(&bad),
            "line 5: Certificate.tbs.serial_number: expected INTEGER, found OCTET STRING at byte 11",
        ),
        (good.replacen("MI", "M!", 1), "line 5: the block is not base64"),
        (good.replace("-----END", ""), "line 5: the END line is missing"),
        (good.replace("-----BEGIN", ""), "line 8: this END line has no BEGIN line"),
    ] {
        let (status, lines, errors) = list(format!("{good}{block}{good}"));
        assert_eq!((status, lines), (1, format!("1: {LINE}\n3: {LINE}\n")));
        assert!(errors.contains(&format!("certificate 2 at {report}")), "{errors}");
    }
    bad[12] = 0x7f;
    let (status, lines, errors) = list([bad, der(b"root")].concat());
    assert_eq!((status, lines), (1, format!("2: {LINE}\n")));
    assert!(errors.contains("certificate 1 at byte 0"), "{errors}");
}

#[test]
fn a_file_without_certificates_is_an_error() {
    let (status, _, errors) = list("");
    assert_eq!(status, 1);
    assert!(errors.contains("found neither DER nor a PEM"), "{errors}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = example("certificates");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command.arg("--sample").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    // A process that another test is starting may hold the pipe open for a moment.
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.is_empty() || errors.ends_with("byte for byte\n"), "{errors}");
}
