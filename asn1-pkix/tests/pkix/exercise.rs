//! Decodes a value of each kind with all that it leaves encoded, and holds it to what must be true
//! of any input. The fuzz target runs this too.

use std::error::Error;

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Der, Rules};
use asn1_pkix::cms::*;
use asn1_pkix::keys::*;
use asn1_pkix::ocsp::*;
use asn1_pkix::timestamp::*;
use asn1_pkix::x509::*;
use asn1_pkix::{oids, pem};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// It gives the input as the crate writes it again.
pub type Exercise = fn(&[u8]) -> Outcome<Vec<u8>>;

pub const KINDS: [(&str, Exercise); 11] = [
    ("certificate", |der| unchanged(der, again::<Der, _>(der, certificate))),
    ("crl", |der| unchanged(der, again::<Der, _>(der, crl))),
    ("request", |der| unchanged(der, again::<Der, _>(der, request))),
    ("ocsp-request", |der| again::<Der, _>(der, ocsp_request)),
    ("ocsp-response", |der| again::<Der, _>(der, ocsp_response)),
    ("content-info", |ber| again::<Ber, _>(ber, message)),
    ("time-stamp-request", |der| {
        again::<Der, _>(der, |it: &TimeStampReq| extensions(it.extensions()))
    }),
    ("time-stamp-response", |ber| {
        again::<Ber, _>(ber, |it: &TimeStampResp| it.time_stamp_token.iter().try_for_each(message))
    }),
    ("private-key", |ber| again::<Ber, _>(ber, private_key)),
    ("name", |text| name(&str::from_utf8(text)?.parse()?).map(|()| text.into())),
    ("pem", |text| {
        let blocks: Vec<_> = pem::blocks(str::from_utf8(text)?).collect();
        Ok(blocks.into_iter().try_for_each(|block| block.map(drop)).map(|()| text.into())?)
    }),
];

fn again<'a, R: Rules, T: Asn1Encode + Asn1Decode<'a>>(
    bytes: &'a [u8],
    look: impl Fn(&T) -> Outcome,
) -> Outcome<Vec<u8>> {
    let value = T::decode::<R>(bytes)?;
    look(&value)?;
    Ok(value.encode::<Der>()?)
}

fn unchanged(der: &[u8], again: Outcome<Vec<u8>>) -> Outcome<Vec<u8>> {
    again.inspect(|again| assert_eq!(again, der))
}

fn name(name: &Name) -> Outcome {
    let text = name.to_string();
    assert!(!text.contains(char::is_control), "{text:?}");
    // Parsing may change string types, and with them the order in a part, but only once.
    if let Ok(parsed) = text.parse::<Name>() {
        assert_eq!(parsed.to_string().len(), text.len());
        assert_eq!(parsed.to_string().parse(), Ok(parsed));
    }
    Ok(name.parts().map(drop)?)
}

fn extensions(extensions: &[Extension]) -> Outcome {
    for extension in extensions {
        let known = extension.known()?;
        if let Some(KnownExtension::SubjectAltName(names)) = known {
            assert_eq!(names.encode::<Der>()?, *extension.value);
            assert!(!names.0.iter().any(|name| name.to_string().contains(char::is_control)));
        }
    }
    Ok(())
}

fn certificate(certificate: &Certificate) -> Outcome {
    let tbs = &certificate.tbs;
    for time in [tbs.validity.not_before, tbs.validity.not_after] {
        assert_eq!(Time::from_unix(time.to_unix())?, time);
    }
    let SubjectPublicKeyInfo { algorithm, subject_public_key } = tbs.subject_public_key_info;
    match algorithm.algorithm {
        oids::RSA_ENCRYPTION => _ = RsaPublicKey::decode::<Der>(subject_public_key.as_bytes())?,
        oids::EC_PUBLIC_KEY => _ = algorithm.parameters_as::<EcParameters>()?,
        _ => {}
    }
    name(&tbs.issuer).and(name(&tbs.subject)).and(extensions(certificate.extensions()))
}

fn crl(crl: &CertificateList) -> Outcome {
    let mut last = None;
    for entry in crl.revoked() {
        extensions(&last.insert(entry?).decode_extensions()?.0)?;
    }
    if let Some(last) = last {
        assert_eq!(crl.find(&last.serial_number)?.unwrap().serial_number, last.serial_number);
    }
    name(&crl.tbs.issuer).and(extensions(crl.extensions()))
}

fn request(request: &CertificationRequest) -> Outcome {
    request.tbs.attributes.get::<ChallengePassword>()?;
    name(&request.tbs.subject).and(extensions(&request.decode_extensions()?.0))
}

fn ocsp_extensions(list: &Option<Extensions>) -> Outcome {
    let Some(list) = list else { return Ok(()) };
    _ = (list.get::<Nonce>()?, list.get::<CrlId>()?, list.get::<AcceptableResponses>()?);
    _ = (list.get::<ArchiveCutoff>()?, list.get::<ServiceLocator>()?);
    _ = (list.get::<PreferredSignatureAlgorithms>()?, list.get::<ExtendedRevoke>()?);
    extensions(&list.0)
}

fn ocsp_request(request: &OcspRequest) -> Outcome {
    request.tbs.request_list.iter().try_for_each(|it| ocsp_extensions(&it.extensions))?;
    request.signature.iter().flat_map(|it| &it.certs).flatten().try_for_each(certificate)?;
    ocsp_extensions(&request.tbs.extensions)
}

fn ocsp_response(response: &OcspResponse) -> Outcome {
    let Some(basic) = response.basic() else { return Ok(()) };
    for answer in &basic.tbs.responses {
        assert!(basic.find(&answer.cert_id).is_some());
        ocsp_extensions(&answer.extensions)?;
    }
    basic.certs.iter().flatten().try_for_each(certificate)?;
    ocsp_extensions(&basic.tbs.extensions)
}

fn message(message: &ContentInfo) -> Outcome {
    let Some(data) = message.signed_data() else { return Ok(()) };
    data.x509_certificates().try_for_each(certificate)?;
    for signer in &data.signer_infos {
        _ = (data.certificate_of(signer), signer.countersignatures()?);
        if let Some(signed) = &signer.signed_attrs {
            assert_eq!(data.signed_bytes(signer).unwrap()[0], 0x31);
            _ = (signed.get::<ContentType>()?, signed.get::<MessageDigest>()?);
            _ = (signed.get::<SigningTime>()?, signed.get::<SigningCertificate>()?);
            signed.get::<SigningCertificateV2>()?;
        }
    }
    Ok(TstInfo::of(data).map(drop)?)
}

fn private_key(key: &PrivateKeyInfo) -> Outcome {
    fn check<'a, T: Asn1Encode + Asn1Decode<'a>>(key: &'a PrivateKeyInfo) -> Outcome {
        let (der, sent) = (key.key::<T>()?.encode::<Der>()?, key.private_key.expose());
        assert_eq!(der == *sent, T::decode::<Der>(sent).is_ok());
        Ok(())
    }
    match key.algorithm.algorithm {
        oids::RSA_ENCRYPTION => check::<RsaPrivateKey>(key),
        oids::EC_PUBLIC_KEY => check::<EcPrivateKey>(key),
        _ => check::<CurvePrivateKey>(key),
    }
}
