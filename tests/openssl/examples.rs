use asn1_core_suite::{Folder, NEW_CERTIFICATE};

#[test]
#[ignore = "needs openssl"]
fn openssl_verifies_a_streamed_signature_over_the_bytes_that_we_give() {
    let folder = Folder::new();
    folder.openssl(NEW_CERTIFICATE);
    // Long enough to be streamed in several segments.
    let letter: Vec<u8> = (0..=255).cycle().take(20_000).collect();
    folder.write("letter", &letter);
    for options in ["", "-noattr", "-keyid"] {
        let message = folder.openssl(&format!(
            "cms -sign -stream -nodetach -binary -outform DER -md sha256 -in letter \
             -signer cert.pem -inkey key.pem {options}"
        ));
        assert_eq!(message[..2], [0x30, 0x80], "the length is indefinite");
        folder.write("message", message);
        assert_eq!(folder.example("cms", &["content", "message"]), letter);

        let verify = "dgst -sha256 -prverify key.pem -signature signature signed";
        let mut signed = folder.example("cms", &["signed", "message"]);
        folder.write("signature", folder.example("cms", &["signature", "message"]));
        folder.write("signed", &signed);
        assert_eq!(folder.openssl(verify), b"Verified OK\n");

        signed[0] ^= 1;
        folder.write("signed", &signed);
        assert!(!folder.command(verify).output().unwrap().status.success());
    }
}

#[test]
#[ignore = "needs openssl"]
fn the_extensions_that_openssl_writes_are_shown() {
    let folder = Folder::new();
    folder.write("empty.cnf", "[req]\ndistinguished_name = dn\n[dn]\n");
    folder.openssl(&format!(
        "{NEW_CERTIFICATE} -config empty.cnf -addext basicConstraints=CA:TRUE,pathlen:3 \
         -addext keyUsage=digitalSignature,decipherOnly \
         -addext subjectAltName=DNS:example.org,email:a@example.org,IP:2001:db8::1,RID:1.2.3"
    ));
    let line = String::from_utf8(folder.example("certificates", &["cert.pem"])).unwrap();
    assert!(line.starts_with("1: CN=signer,O=Tests | until "), "{line}");
    let extensions = " | CA, path length 3 | usage digitalSignature, decipherOnly | names \
                      DNS:example.org, email:a@example.org, IP:2001:db8::1, registered:1.2.3\n";
    assert!(line.ends_with(extensions), "{line}");
}

#[test]
#[ignore = "needs the system's CA bundle"]
fn without_a_file_the_system_bundle_is_listed() {
    let bundle = std::fs::read_to_string("/etc/ssl/certs/ca-certificates.crt").unwrap();
    let lines = String::from_utf8(Folder::new().example("certificates", &[])).unwrap();
    assert_eq!(lines.lines().count(), bundle.matches("BEGIN CERTIFICATE").count());
}
