//! What OpenSSL writes is read, and what we write is read by OpenSSL.

use std::process::Command;

use asn1_core::{Integer, oid};
use asn1_pkix::cms::*;
use asn1_pkix::keys::*;
use asn1_pkix::ocsp::*;
use asn1_pkix::pem::{self, Pem};
use asn1_pkix::timestamp::*;
use asn1_pkix::x509::*;
use asn1_pkix::{AlgorithmIdentifier, Asn1Decode, Asn1Encode, Ber, Der, oids};

use crate::exercise::KINDS;
use crate::samples;

/// A scratch folder in which `openssl` runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Vec<u8> {
        let mut command = Command::new("openssl");
        let output = command.args(arguments.split_whitespace()).current_dir(&self.0).output();
        let output = output.expect("openssl is installed");
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8_lossy(&self.run(arguments)).into()
    }

    /// Makes `key.pem` and `cert.pem` with these lines of extensions, and gives the certificate.
    fn certificate(&self, extensions: &str) -> Vec<u8> {
        self.write("req.cnf", format!("[req]\ndistinguished_name=dn\n[dn]\n[new]\n{extensions}"));
        self.run(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem \
             -out cert.pem -subj /CN=signer -set_serial 0x1234 -config req.cnf -extensions new",
        );
        self.run("x509 -in cert.pem -outform DER")
    }

    /// What `openssl dgst` with these `options` makes of `bytes`.
    fn digest(&self, options: &str, bytes: &[u8]) -> Vec<u8> {
        self.write("digested", bytes);
        self.run(&format!("dgst -binary {options} digested"))
    }

    fn signer(&self) -> impl Fn(&[u8]) -> Vec<u8> {
        |bytes| self.digest("-sha256 -sign key.pem", bytes)
    }
}

/// A name with the labels that OpenSSL has. It also turns the attributes of a part around.
fn as_openssl_prints(name: &Name) -> String {
    let attribute = |it: &AttributeTypeAndValue| {
        let text = it.to_string();
        let (label, value) = text.split_once('=').unwrap();
        match label {
            "STREET" => format!("street={value}"),
            "givenName" => format!("GN={value}"),
            _ => text,
        }
    };
    let part = |it: &RelativeName| it.0.iter().rev().map(attribute).collect::<Vec<_>>().join("+");
    name.parts().unwrap().iter().rev().map(part).collect::<Vec<_>>().join(",")
}

pub fn assert_agrees(folder: &Folder, certificate: &Certificate) {
    folder.write("one.pem", certificate.to_pem().unwrap());
    let text = folder.text(
        "x509 -in one.pem -noout -subject -issuer -serial -dates -ext subjectAltName \
         -nameopt RFC2253,-esc_msb -dateopt iso_8601",
    );
    let (tbs, mut lines) = (&certificate.tbs, text.lines());
    let mut next = |label: &str| lines.next().unwrap().strip_prefix(label).unwrap();
    for (label, name) in [("subject=", &tbs.subject), ("issuer=", &tbs.issuer)] {
        let theirs = next(label);
        assert!(
            theirs == name.to_string() || theirs == as_openssl_prints(name),
            "{theirs} is not {name}"
        );
    }
    let serial = format!("{:X}", tbs.serial_number);
    assert_eq!(next("serial=").trim_start_matches('0'), serial.trim_start_matches('0'));
    assert_eq!(next("notBefore=").replace(' ', "T"), tbs.validity.not_before.to_string());
    assert_eq!(next("notAfter=").replace(' ', "T"), tbs.validity.not_after.to_string());

    let name = |name: &GeneralName| match name {
        GeneralName::Directory(name) => {
            let attributes = name.parts().unwrap().into_iter().flat_map(|part| part.0);
            let label =
                |it: AttributeTypeAndValue| it.to_string().split('=').next().unwrap().to_owned();
            let pair =
                |it| format!("/{}={}", label(it).replace("STREET", "street"), it.text().unwrap());
            format!("DirName:{}", attributes.map(pair).collect::<String>())
        }
        name => name.to_string().replace("IP:", "IP Address:"),
    };
    let names = certificate.extension::<SubjectAltName>().unwrap();
    let names = names.map(|names| names.0.iter().map(name).collect::<Vec<_>>().join(", "));
    assert_eq!(lines.nth(1).map(str::trim), names.as_deref());
}

#[test]
#[ignore = "needs openssl and the system's CA bundle"]
fn the_system_roots_decode_with_their_extensions_come_back_the_same_and_agree_with_openssl() {
    let bundle = std::fs::read_to_string("/etc/ssl/certs/ca-certificates.crt").unwrap();
    let (folder, mut again, mut count) = (Folder::new(), String::new(), 0);
    for block in pem::blocks(&bundle).map(Result::unwrap) {
        let root = Certificate::decode::<Der>(block.der()).unwrap();
        let subject = &root.tbs.subject;
        KINDS[0].1(block.der()).unwrap_or_else(|error| panic!("{subject}: {error}"));
        // Without the kept bytes, too: the fields hold all of it.
        assert_eq!((*root.tbs).encode::<Der>().unwrap(), root.tbs.as_bytes(), "{subject}");
        assert_eq!(subject.to_string().parse::<Name>().unwrap().to_string(), subject.to_string());
        assert_agrees(&folder, &root);
        again += &root.to_pem().unwrap();
        count += 1;
    }
    assert!(count > 50 && again == bundle);
}

#[test]
#[ignore = "needs openssl"]
fn our_extensions_have_the_bytes_of_those_that_openssl_writes() {
    let der = Folder::new().certificate(
        "basicConstraints=critical,CA:TRUE,pathlen:3
         keyUsage=critical,digitalSignature,decipherOnly
         extendedKeyUsage=serverAuth,OCSPSigning
         subjectKeyIdentifier=0102
         subjectAltName=otherName:1.2.3;UTF8:u,email:a@example.org,DNS:example.org,dirName:name,\
             URI:http://example.org/a,IP:192.0.2.1,RID:1.2.4
         issuerAltName=DNS:i
         certificatePolicies=@policy
         policyMappings=1.2.5:1.2.6
         policyConstraints=requireExplicitPolicy:1,inhibitPolicyMapping:2
         inhibitAnyPolicy=4
         nameConstraints=permitted;DNS:example.org,excluded;IP:10.0.0.0/255.0.0.0
         crlDistributionPoints=point
         freshestCRL=point
         authorityInfoAccess=OCSP;URI:http://example.org/a
         subjectInfoAccess=caRepository;URI:http://example.org/a
         issuingDistributionPoint=@issuing
         authorityKeyIdentifier=none
         [name]\nC=NZ\nCN=a
         [policy]\npolicyIdentifier=1.2.5\nCPS.1=http://c\nuserNotice.1=@notice
         [notice]\nexplicitText=UTF8:text\norganization=org\nnoticeNumbers=1,2
         [point]\nfullname=URI:http://example.org/a\nreasons=keyCompromise,AACompromise\nCRLissuer=DNS:i
         [issuing]\nfullname=URI:http://example.org/a\nonlyCA=TRUE\nindirectCRL=TRUE
         onlysomereasons=keyCompromise,AACompromise",
    );
    let (theirs, ours) =
        (Certificate::decode::<Der>(&der).unwrap(), samples::extensions().unwrap());
    assert_eq!(theirs.extensions().len(), 16);
    theirs.extensions().iter().zip(&ours.0).for_each(|(theirs, ours)| assert_eq!(theirs, ours));
}

#[test]
#[ignore = "needs openssl"]
fn the_alternative_names_of_a_server_agree_with_openssl() {
    let folder = Folder::new();
    let der = folder.certificate(
        "subjectAltName=DNS:*.example.org,email:a+b@example.org,URI:http://a/b;c?d=e+f,IP:192.0.2.1",
    );
    assert_agrees(&folder, &Certificate::decode::<Der>(&der).unwrap());
}

/// Decodes the one block of `$text`, and checks that it is written as the same text.
macro_rules! read_back {
    ($name:ident: $type:ty = $text:expr $(, $expose:ident)?) => {
        let text = $text;
        let block = pem::blocks(&text).next().unwrap().unwrap();
        assert!(block.holds::<$type>());
        let $name = <$type>::decode::<Der>(block.der()).unwrap();
        assert_eq!(*$name.to_pem().unwrap()$(.$expose())?, *text);
    };
}

#[test]
#[ignore = "needs openssl"]
fn the_rsa_keys_that_openssl_writes_are_read_and_written_alike() {
    let folder = Folder::new();
    folder.run("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -pkeyopt rsa_keygen_primes:3 -out key");
    read_back!(info: PrivateKeyInfo = folder.text("pkey -in key"), expose);
    read_back!(private: RsaPrivateKey = folder.text("rsa -in key -traditional"), expose);
    read_back!(public: RsaPublicKey = folder.text("rsa -in key -RSAPublicKey_out"));
    read_back!(spki: SubjectPublicKeyInfo = folder.text("pkey -in key -pubout"));
    assert_eq!(
        format!("Modulus={:X}\n", public.modulus),
        folder.text("rsa -in key -noout -modulus")
    );
    assert_eq!(
        (private.public_key, private.other_prime_infos.as_ref().unwrap().len()),
        (public, 1)
    );
    let rsa = AlgorithmIdentifier::with_null(oids::RSA_ENCRYPTION);
    assert_eq!(SubjectPublicKeyInfo::new(rsa, &public.encode::<Der>().unwrap()), spki);
    assert_eq!(PrivateKeyInfo::new(rsa, &private).unwrap().encode::<Der>(), info.encode::<Der>());

    let encrypt = "pkcs8 -topk8 -in key -v2 aes-256-cbc -iter 77 -passout pass:a";
    read_back!(encrypted: EncryptedPrivateKeyInfo = folder.text(encrypt));
    assert_eq!(encrypted.encryption_algorithm.algorithm, oids::PBES2);
    let scheme: Pbes2Parameters = encrypted.encryption_algorithm.parameters_as().unwrap().unwrap();
    let derivation: Pbkdf2Parameters = scheme.key_derivation_func.parameters_as().unwrap().unwrap();
    assert_eq!(
        (derivation.iteration_count, derivation.prf.algorithm),
        (77, oids::HMAC_WITH_SHA256)
    );
    assert_eq!(scheme.encryption_scheme.algorithm, oids::AES256_CBC);

    let pss = "-sha256 -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:24";
    read_back!(request: CertificationRequest = folder.text(&format!("req -new -key key -subj /CN=a {pss}")));
    assert_eq!(request.signature_algorithm.algorithm, oids::RSA_PSS);
    let pss: RsaPssParameters = request.signature_algorithm.parameters_as().unwrap().unwrap();
    assert_eq!((pss.hash_algorithm.algorithm, pss.salt_length), (oids::SHA256, 24));

    folder.run("dgst -sha256 -sign key -out signature key");
    let signed = folder.run("pkeyutl -verifyrecover -inkey key -in signature");
    let digest_algorithm = AlgorithmIdentifier::with_null(oids::SHA256);
    let digest = &folder.run("dgst -sha256 -binary key");
    assert_eq!(DigestInfo::decode::<Der>(&signed), Ok(DigestInfo { digest_algorithm, digest }));
}

#[test]
#[ignore = "needs openssl"]
fn the_elliptic_keys_that_openssl_writes_are_read_and_written_alike() {
    let folder = Folder::new();
    folder.run("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384 -out key");
    read_back!(info: PrivateKeyInfo = folder.text("pkey -in key"), expose);
    read_back!(sec1: EcPrivateKey = folder.text("ec -in key"), expose);
    read_back!(spelt: EcPrivateKey = folder.text("ec -in key -param_enc explicit"), expose);
    read_back!(public: SubjectPublicKeyInfo = folder.text("pkey -in key -pubout"));
    assert_eq!(info.key::<EcPrivateKey>().unwrap().private_key, sec1.private_key);
    assert_eq!(sec1.public_key, Some(public.subject_public_key));
    assert_eq!(sec1.parameters, Some(EcParameters::Named(oids::P384)));
    assert_eq!(public.algorithm.parameters_as(), Ok(sec1.parameters));
    assert!(matches!(spelt.parameters, Some(EcParameters::Specified(_))));

    read_back!(info: PrivateKeyInfo = folder.text("genpkey -algorithm X448"), expose);
    assert_eq!(info.algorithm.algorithm, oids::X448);
    assert_eq!(info.key::<CurvePrivateKey>().unwrap().0.expose().len(), 56);
}

#[test]
#[ignore = "needs openssl"]
fn openssl_answers_our_ocsp_request_and_verifies_our_response() {
    let folder = Folder::new();
    let der = folder.certificate("basicConstraints=CA:TRUE");
    let root = Certificate::decode::<Der>(&der).unwrap();
    let name = folder.digest("-sha1", &root.tbs.subject.encode::<Der>().unwrap());
    let key =
        folder.digest("-sha1", root.tbs.subject_public_key_info.subject_public_key.as_bytes());
    let id = CertId {
        hash_algorithm: AlgorithmIdentifier::with_null(oids::SHA1),
        issuer_name_hash: name.as_ref(),
        issuer_key_hash: key.as_ref(),
        serial_number: root.tbs.serial_number,
    };
    folder.write("request", samples::ocsp_request(id).unwrap().encode::<Der>().unwrap());
    folder.write(
        "index",
        "R\t450101000000Z\t250102030405Z,keyCompromise\t1234\tunknown\t/CN=signer\n",
    );
    let bytes = folder.run(
        "ocsp -index index -CA cert.pem -rsigner cert.pem -rkey key.pem -reqin request -respout -",
    );
    let response = OcspResponse::decode::<Der>(&bytes).unwrap();
    let basic = response.basic().unwrap();
    let revocation_time = "20250102030405Z".parse().unwrap();
    let why = RevokedInfo { revocation_time, revocation_reason: Some(CrlReason::KeyCompromise) };
    assert_eq!(basic.find(&id).unwrap().cert_status, CertStatus::Revoked(why));
    assert_eq!(basic.extension(), Ok(Some(Nonce(b"nonce"))));

    let ours = samples::ocsp_response(id, &root, &folder.signer()).unwrap();
    folder.write("response", ours.encode::<Der>().unwrap());
    let text = folder
        .text("ocsp -respin response -CAfile cert.pem -issuer cert.pem -cert cert.pem -no_nonce");
    assert!(text.starts_with("cert.pem: revoked") && text.contains("Reason: superseded"), "{text}");
}

#[test]
#[ignore = "needs openssl"]
fn openssl_verifies_a_message_that_we_sign() {
    let folder = Folder::new();
    let der = folder.certificate("keyUsage=digitalSignature");
    let signer = Certificate::decode::<Der>(&der).unwrap();
    let info = EncapsulatedContentInfo { content_type: oids::DATA, content: Some(b"abc".into()) };
    let hash = folder.digest("-sha256", b"abc");
    let message = samples::signed_message(info, hash.as_ref(), &signer, &folder.signer());
    folder.write("message", message.unwrap().to_pem().unwrap());
    assert_eq!(folder.run("cms -verify -inform PEM -in message -CAfile cert.pem"), b"abc");
}

#[test]
#[ignore = "needs openssl"]
fn openssl_stamps_our_request_and_we_read_the_stamp() {
    let folder = Folder::new();
    let der = folder.certificate("extendedKeyUsage=critical,timeStamping");
    let imprint = MessageImprint { hash_algorithm: samples::SHA256, hashed_message: &[3; 32] };
    let nonce = Some(Integer::from_static(&[0x77]));
    let request =
        TimeStampReq { nonce, req_policy: Some(oid!("1.2.9")), ..TimeStampReq::new(imprint) };
    folder.write("request", request.encode::<Der>().unwrap());
    folder.write(
        "tsa.cnf",
        "[own]\nserial=serial\nsigner_cert=cert.pem\nsigner_key=key.pem\nsigner_digest=sha256
         default_policy=1.2.8\nother_policies=1.2.9\ndigests=sha256\ness_cert_id_alg=sha256
         accuracy=secs:1,millisecs:2,microsecs:3\nordering=yes\ntsa_name=yes\nclock_precision_digits=3",
    );
    let bytes = folder.run("ts -reply -config tsa.cnf -section own -queryfile request");
    let response = TimeStampResp::decode::<Ber>(&bytes).unwrap();
    assert_eq!(response.encode::<Der>().unwrap(), bytes);
    assert_eq!(response.status.status, PkiStatus::Granted);
    let token = response.time_stamp_token.as_ref().unwrap().signed_data().unwrap();
    let stamp = TstInfo::of(token).unwrap().unwrap();
    assert_eq!((stamp.message_imprint, stamp.nonce, stamp.policy), (imprint, nonce, oid!("1.2.9")));
    assert_eq!(
        stamp.accuracy,
        Some(Accuracy { seconds: Some(1), millis: Some(2), micros: Some(3) })
    );
    assert!(stamp.ordering && stamp.tsa.unwrap().to_string() == "directory:<CN=signer>");
    let signer = &token.signer_infos[0];
    assert_eq!(token.certificate_of(signer).unwrap().encode::<Der>().unwrap(), der);
    let ids = signer.signed_attrs.as_ref().unwrap().get::<SigningCertificateV2>().unwrap().unwrap();
    assert_eq!(ids.certs[0].hash_algorithm, samples::SHA256);
    assert_eq!(ids.certs[0].cert_hash, folder.digest("-sha256", &der));
}

#[test]
#[ignore = "needs openssl"]
fn each_kind_of_recipient_in_a_streamed_message_of_openssl_is_read_and_can_decrypt_our_der() {
    let folder = Folder::new();
    folder.certificate("subjectKeyIdentifier=0102");
    folder.run("req -x509 -newkey rsa:2048 -nodes -keyout rsa.key -out rsa.pem -subj /CN=rsa");
    let letter = b"a long letter. ".repeat(1000);
    folder.write("letter", &letter);
    let shared = "-secretkey 000102030405060708090a0b0c0d0e0f -secretkeyid 07";
    for (to, with, kind) in [
        ("-recip rsa.pem", "-inkey rsa.key", "KeyTransport"),
        ("-recip rsa.pem -keyid -keyopt rsa_padding_mode:oaep", "-inkey rsa.key", "KeyTransport"),
        ("-recip cert.pem", "-inkey key.pem", "KeyAgreement"),
        ("-recip cert.pem -keyid", "-inkey key.pem", "KeyAgreement"),
        (shared, shared, "Kek"),
        ("-pwri_password word", "-pwri_password word", "Password"),
    ] {
        let bytes = folder
            .run(&format!("cms -encrypt -stream -binary -aes128 -in letter -outform DER {to}"));
        let message = ContentInfo::decode::<Ber>(&bytes).unwrap();
        let Content::Enveloped(data) = &message.content else { panic!("{to}") };
        assert!(format!("{:?}", data.recipient_infos[0]).starts_with(kind), "{to}");
        folder.write("message", message.encode::<Der>().unwrap());
        assert!(folder.run(&format!("cms -decrypt -inform DER -in message {with}")) == letter);
    }
}
