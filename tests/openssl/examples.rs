use crate::Folder;

const NEW_CERTIFICATE: &str = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
                               -keyout key.pem -out cert.pem -subj /O=Tests/CN=signer";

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
    assert!(line.starts_with("1: O=Tests, CN=signer | until "), "{line}");
    let extensions = " | CA, path length 3 | usage digitalSignature, decipherOnly | names \
                      DNS:example.org, email:a@example.org, IP:2001:db8::1, registered:1.2.3\n";
    assert!(line.ends_with(extensions), "{line}");
}

#[test]
#[ignore = "needs openssl and the system's CA bundle"]
fn the_system_bundle_encodes_again_and_has_the_dates_that_openssl_reads() {
    const BUNDLE: &str = "/etc/ssl/certs/ca-certificates.crt";
    const MONTHS: &str = "JanFebMarAprMayJunJulAugSepOctNovDec";
    let folder = Folder::new();
    folder.write("all", folder.openssl(&format!("crl2pkcs7 -nocrl -certfile {BUNDLE}")));
    let text = folder.openssl("pkcs7 -in all -print_certs -text -noout");
    let text = String::from_utf8_lossy(&text);
    let dates: Vec<_> = text.lines().filter_map(|line| line.split_once("Not After :")).collect();
    let lines = String::from_utf8(folder.example("certificates", &[])).unwrap();
    assert!(dates.len() > 50);
    assert_eq!(lines.lines().count(), dates.len());
    for (line, (_, date)) in lines.lines().zip(dates) {
        let words: Vec<_> = date.split_whitespace().collect();
        let month = MONTHS.find(words[0]).unwrap() / 3 + 1;
        let until = format!("until {}-{month:02}-{:0>2}", words[3], words[1]);
        assert!(line.contains(&until), "{line} is not {until}");
    }
}
