//! The two programs against OpenSSL: `cargo test --workspace --test signing -- --ignored`.

use std::process::Command;

use asn1_core_suite::{Folder, NEW_CERTIFICATE, stdout_of};

#[test]
#[ignore = "needs openssl"]
fn openssl_verifies_the_key_request_certificate_and_crl_that_we_issue() {
    let folder = Folder::new();
    folder.write("all.pem", stdout_of(&mut Command::new(env!("CARGO_BIN_EXE_issue"))));
    // OpenSSL gives some verdicts only on standard error.
    let says = |arguments: &str, expected: &str| {
        let output = folder.command(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains(expected), "{arguments}: {text}");
    };
    let key = folder.openssl("pkey -in all.pem -pubout");
    assert_eq!(folder.openssl("req -in all.pem -noout -pubkey"), key);
    assert_eq!(folder.openssl("x509 -in all.pem -noout -pubkey"), key);
    says("req -in all.pem -noout -verify", "verify OK");
    says("req -in all.pem -noout -text", "DNS:example.org");
    let verify = "verify -x509_strict -check_ss_sig -verify_hostname example.org -CAfile all.pem";
    says(&format!("{verify} all.pem"), "all.pem: OK");
    says("crl -in all.pem -noout -CAfile all.pem", "verify OK");
    says("crl -in all.pem -noout -text", "Key Compromise");
    says(&format!("{verify} -crl_check all.pem"), "certificate revoked");
}

#[test]
#[ignore = "needs openssl"]
fn what_openssl_signs_verifies_over_the_bytes_that_we_give_and_not_once_it_is_changed() {
    const RSA: &str = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem \
                       -subj /O=Tests/CN=signer";
    const SIGN: &str = "cms -sign -stream -nodetach -binary -outform DER -md sha256 -in letter \
                        -signer cert.pem -inkey key.pem";
    const ANSWER: &str = "ocsp -index index -CA cert.pem -rsigner cert.pem -rkey key.pem \
                          -issuer cert.pem -serial 7 -respout -";
    const STAMP: &str = "ts -reply -config tsa.cnf -section own -queryfile query";
    for new in [NEW_CERTIFICATE, RSA] {
        let folder = Folder::new();
        folder.openssl(&format!("{new} -addext extendedKeyUsage=critical,timeStamping"));
        folder.write("letter", "a long letter. ".repeat(2000));
        folder.write("index", "V\t450101000000Z\t\t07\tunknown\t/CN=other\n");
        folder.openssl("ts -query -data letter -sha256 -cert -out query");
        let settings = "[own]\nserial=serial\nsigner_cert=cert.pem\nsigner_key=key.pem\n\
                        signer_digest=sha256\ndefault_policy=1.2.8\ndigests=sha256";
        folder.write("tsa.cnf", settings);
        // Each is then changed in the last byte of `part`, which is signed.
        for (kind, command, start, part) in [
            ("ocsp", ANSWER, "Good\n", &b"Tests"[..]),
            ("cms", SIGN, "signed", b"letter"),
            ("cms", &format!("{SIGN} -keyid -noattr"), "signed", b"letter"),
            ("timestamp", STAMP, "20", b"\x06\x02\x2a\x08"),
        ] {
            let mut verify = Command::new(env!("CARGO_BIN_EXE_verify"));
            verify.args([kind, "file", "cert.pem"]).current_dir(folder.path());
            let mut bytes = folder.openssl(command);
            folder.write("file", &bytes);
            let text = String::from_utf8(stdout_of(&mut verify)).unwrap();
            assert!(text.starts_with(start) && text.ends_with("by CN=signer,O=Tests\n"), "{text}");

            let at = bytes.windows(part.len()).position(|window| window == part).unwrap();
            bytes[at + part.len() - 1] ^= 1;
            folder.write("file", &bytes);
            let output = verify.output().unwrap();
            let text = String::from_utf8(output.stderr).unwrap();
            assert!(text.contains("is wrong") || text.contains("not what was signed"), "{text}");
        }
    }
}
