//! Checks that a certificate's P-256 or RSA key signed an OCSP response, a CMS message or a time
//! stamp, with SHA-256. Whether to trust that certificate is not its question.

use asn1_pkix::cms::{ContentInfo, ContentType, MessageDigest, SignedData};
use asn1_pkix::timestamp::{TimeStampResp, TstInfo};
use asn1_pkix::{Asn1Decode, Ber, Der, ocsp::OcspResponse, oids, pem, x509::Certificate};
use ring::digest::{SHA256, digest};
use ring::signature::{ECDSA_P256_SHA256_ASN1, RSA_PKCS1_2048_8192_SHA256, UnparsedPublicKey};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn verify(by: &Certificate, signed: &[u8], signature: &[u8]) -> Outcome {
    let info = by.tbs.subject_public_key_info;
    let key = match (info.algorithm.algorithm, info.subject_public_key.as_bytes()) {
        (oids::EC_PUBLIC_KEY, key) => UnparsedPublicKey::new(&ECDSA_P256_SHA256_ASN1, key),
        (_, key) => UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, key),
    };
    Ok(key.verify(signed, signature).or(Err("the signature is wrong"))?)
}

fn verify_message<'a>(by: &Certificate, message: &'a ContentInfo) -> Outcome<&'a SignedData<'a>> {
    let data = message.signed_data().ok_or("the message is not a signed one")?;
    let signer = data.signer_infos.iter().find(|it| it.sid.matches(by)).ok_or("no such signer")?;
    let info = &data.encap_content_info;
    let hash = digest(&SHA256, info.content.as_deref().ok_or("the content is detached")?);
    let expected = (Some(MessageDigest(hash.as_ref())), Some(ContentType(info.content_type)));
    let is_same = match &signer.signed_attrs {
        Some(attributes) => (attributes.get()?, attributes.get()?) == expected,
        None => info.content_type == oids::DATA,
    };
    is_same.then_some(()).ok_or("the content is not what was signed")?;
    verify(by, &data.signed_bytes(signer).unwrap_or_default(), &signer.signature).map(|()| data)
}

fn main() -> Outcome {
    let usage = "usage: verify ocsp|cms|timestamp FILE CERTIFICATE.pem";
    let [_, kind, file, by] = &std::env::args().collect::<Vec<_>>()[..] else { Err(usage)? };
    let block = pem::blocks(&std::fs::read_to_string(by)?).next().ok_or("no PEM block")??;
    let (by, bytes) = (Certificate::decode::<Der>(block.der())?, std::fs::read(file)?);
    match kind.as_str() {
        "ocsp" => {
            let response = OcspResponse::decode::<Der>(&bytes)?;
            let basic = response.basic().ok_or("the responder gave no answer")?;
            verify(&by, basic.tbs.as_bytes(), basic.signature.as_bytes())?;
            basic.tbs.responses.iter().for_each(|answer| println!("{:?}", answer.cert_status));
        }
        "cms" => _ = verify_message(&by, &ContentInfo::decode::<Ber>(&bytes)?)?,
        "timestamp" => {
            let token = TimeStampResp::decode::<Ber>(&bytes)?.time_stamp_token.ok_or("refused")?;
            println!("{}", TstInfo::of(verify_message(&by, &token)?)?.ok_or("no stamp")?.gen_time);
        }
        _ => Err(usage)?,
    }
    println!("signed by {}", by.tbs.subject);
    Ok(())
}
