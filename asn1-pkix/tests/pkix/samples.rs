//! A value of each kind, built with the crate. The fuzz target starts from them too.

use asn1_core::{Any, GeneralizedTime, Integer, Secret, Unsigned, WithRaw, oid};
use asn1_pkix::cms::*;
use asn1_pkix::keys::*;
use asn1_pkix::ocsp::*;
use asn1_pkix::pem::Pem;
use asn1_pkix::timestamp::*;
use asn1_pkix::x509::*;
use asn1_pkix::{AlgorithmIdentifier, Asn1Encode, Attribute, Attributes, Der, Error, oids};

pub const ECDSA: AlgorithmIdentifier = AlgorithmIdentifier::new(oids::ECDSA_WITH_SHA256);
pub const SHA256: AlgorithmIdentifier = AlgorithmIdentifier::new(oids::SHA256);
const ED25519: AlgorithmIdentifier = AlgorithmIdentifier::new(oids::ED25519);
const KEY: SubjectPublicKeyInfo = SubjectPublicKeyInfo::new(ED25519, &[7; 32]);
const SERIAL: Integer<&[u8]> = Integer::from_static(&[0x12, 0x34]);

/// Makes the signature of some bytes.
pub type Sign<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;

fn name() -> Name<'static> {
    "CN=a+OU=b,C=NZ".parse().unwrap()
}

fn time() -> GeneralizedTime {
    GeneralizedTime::new(2025, 1, 2, 3, 4, 5).unwrap()
}

/// One of each extension of RFC 5280.
pub fn extensions() -> Result<Extensions<'static>, Error> {
    use GeneralName::*;
    let uri = || Uri("http://example.org/a");
    let other =
        OtherName { type_id: oid!("1.2.3"), value: Any::from_encoded::<Der>(&b"\x0c\x01u"[..])? };
    let names = vec![
        Other(other),
        Email("a@example.org"),
        Dns("example.org"),
        Directory("CN=a,C=NZ".parse().unwrap()),
        uri(),
        Ip(&[192, 0, 2, 1]),
        Registered(oid!("1.2.4")),
    ];
    let notice = UserNotice {
        notice_ref: Some(NoticeReference {
            organization: DisplayText::Visible("org"),
            notice_numbers: vec![1, 2],
        }),
        explicit_text: Some(DisplayText::Utf8("text")),
    };
    let qualifiers = vec![
        PolicyQualifierInfo { id: oids::CPS, qualifier: PolicyQualifier::Cps("http://c") },
        PolicyQualifierInfo {
            id: oids::USER_NOTICE,
            qualifier: PolicyQualifier::UserNotice(notice),
        },
    ];
    let policy =
        PolicyInformation { policy_identifier: oid!("1.2.5"), policy_qualifiers: Some(qualifiers) };
    let mapping =
        PolicyMapping { issuer_domain_policy: oid!("1.2.5"), subject_domain_policy: oid!("1.2.6") };
    let place = || Some(DistributionPointName::FullName(vec![uri()]));
    let reasons =
        Some(ReasonFlags { key_compromise: true, aa_compromise: true, ..Default::default() });
    let point = DistributionPoint {
        distribution_point: place(),
        reasons,
        crl_issuer: Some(vec![Dns("i")]),
    };
    let access = |access_method| vec![AccessDescription { access_method, access_location: uri() }];
    let attribute =
        Attribute { id: oid!("1.2.7"), values: vec![Any::from_value::<Der>(&true)?.into()] };
    let usage = KeyUsage { digital_signature: true, decipher_only: true, ..Default::default() };
    Ok(Extensions(vec![
        Extension::new_critical(&BasicConstraints { ca: true, path_len_constraint: Some(3) })?,
        Extension::new_critical(&usage)?,
        Extension::new(&ExtendedKeyUsage(vec![oids::SERVER_AUTH, oids::OCSP_SIGNING]))?,
        Extension::new(&SubjectKeyIdentifier(&[1, 2]))?,
        Extension::new(&SubjectAltName(names))?,
        Extension::new(&IssuerAltName(vec![Dns("i")]))?,
        Extension::new(&CertificatePolicies(vec![policy]))?,
        Extension::new(&PolicyMappings(vec![mapping]))?,
        Extension::new(&PolicyConstraints {
            require_explicit_policy: Some(1),
            inhibit_policy_mapping: Some(2),
        })?,
        Extension::new(&InhibitAnyPolicy(4))?,
        Extension::new(&NameConstraints {
            permitted_subtrees: Some(vec![Dns("example.org").into()]),
            excluded_subtrees: Some(vec![Ip(&[10, 0, 0, 0, 255, 0, 0, 0]).into()]),
        })?,
        Extension::new(&CrlDistributionPoints(vec![point.clone()]))?,
        Extension::new(&FreshestCrl(vec![point]))?,
        Extension::new(&AuthorityInfoAccess(access(oids::ACCESS_OCSP)))?,
        Extension::new(&SubjectInfoAccess(access(oids::ACCESS_CA_REPOSITORY)))?,
        Extension::new(&IssuingDistributionPoint {
            distribution_point: place(),
            only_contains_ca_certs: true,
            only_some_reasons: reasons,
            indirect_crl: true,
            ..Default::default()
        })?,
        Extension::new(&AuthorityKeyIdentifier {
            key_identifier: Some(&[1, 2]),
            authority_cert_issuer: Some(vec![Dns("i")]),
            authority_cert_serial_number: Some(SERIAL),
        })?,
        Extension::new(&PrivateKeyUsagePeriod { not_before: None, not_after: Some(time()) })?,
        Extension::new(&SubjectDirectoryAttributes(vec![attribute]))?,
        Extension::new(&CrlNumber(Unsigned::from_bytes(&[0x80])))?,
        Extension::new(&DeltaCrlIndicator(Unsigned::from_bytes(&[5])))?,
        Extension::new(&CrlReason::RemoveFromCrl)?,
        Extension::new(&HoldInstructionCode(oid!("1.2.840.10040.2.3")))?,
        Extension::new(&InvalidityDate(time()))?,
        Extension::new(&CertificateIssuer(vec![Dns("i")]))?,
    ]))
}

pub fn certificate() -> Result<Certificate<'static>, Error> {
    let validity = Validity { not_before: time().try_into().unwrap(), not_after: Time::NO_EXPIRY };
    let mut tbs = TbsCertificate::new(SERIAL, ED25519, name(), validity, name(), KEY);
    tbs.extensions = Some(extensions()?);
    Ok(Certificate::new(WithRaw::new::<Der>(tbs)?, &[9; 64]))
}

fn crl() -> Result<CertificateList<'static>, Error> {
    let time = time().try_into().unwrap();
    let reason = [Extension::new(&CrlReason::Superseded)?].into();
    let entry = RevokedCertificate::new(SERIAL, time).with_extensions(&reason)?;
    let tbs = TbsCertList::new(ED25519, name(), time, time, vec![entry; 2])?;
    Ok(CertificateList::new(WithRaw::new::<Der>(tbs)?, &[9; 64]))
}

pub fn ocsp_request(cert_id: CertId<'_>) -> Result<OcspRequest<'_>, Error> {
    let extensions = Some([Extension::new(&Nonce(b"nonce"))?].into());
    let tbs = TbsRequest { request_list: vec![cert_id.into()], extensions, ..Default::default() };
    Ok(OcspRequest::new(WithRaw::new::<Der>(tbs)?))
}

/// Says, at the time of the clock, that the certificate was superseded.
pub fn ocsp_response<'a>(
    cert_id: CertId<'a>,
    by: &Certificate<'a>,
    sign: Sign,
) -> Result<OcspResponse<'a>, Error> {
    let now = std::time::SystemTime::now().try_into().unwrap();
    let why = RevokedInfo { revocation_time: now, revocation_reason: Some(CrlReason::Superseded) };
    let cert_status = CertStatus::Revoked(why);
    let answer = SingleResponse {
        cert_id,
        cert_status,
        this_update: now,
        next_update: None,
        extensions: None,
    };
    let tbs = WithRaw::new::<Der>(ResponseData {
        version: 0,
        responder_id: ResponderId::ByName(by.tbs.subject.clone()),
        produced_at: now,
        responses: vec![answer],
        extensions: None,
    })?;
    let signature = sign(tbs.as_bytes());
    Ok(BasicOcspResponse::new(tbs, ECDSA, &signature).into())
}

pub fn signed_message<'a>(
    encap_content_info: EncapsulatedContentInfo<'a>,
    digest: &[u8],
    by: &Certificate<'a>,
    sign: Sign,
) -> Result<ContentInfo<'a>, Error> {
    let attributes = WithRaw::new::<Der>(Attributes(vec![
        Attribute::new(&MessageDigest(digest))?,
        Attribute::new(&SigningTime(time().try_into().unwrap()))?,
        Attribute::new(&ContentType(encap_content_info.content_type))?,
    ]))?;
    let signer = SignerInfo {
        version: 1,
        sid: by.into(),
        digest_algorithm: SHA256,
        signature_algorithm: ECDSA,
        signature: sign(attributes.as_bytes()).into(),
        signed_attrs: Some(attributes.into()),
        unsigned_attrs: None,
    };
    Ok(ContentInfo::from(SignedData {
        version: 1,
        digest_algorithms: vec![SHA256],
        encap_content_info,
        certificates: Some(vec![CertificateChoice::Certificate(by.clone())]),
        crls: Some(vec![RevocationInfoChoice::Crl(crl()?)]),
        signer_infos: vec![signer],
    }))
}

/// An encoding for each of the kinds of `exercise`, in their order.
pub fn all() -> Result<Vec<Vec<u8>>, Error> {
    let (certificate, sign) = (certificate()?, &|_: &[u8]| vec![9; 8]);
    let mut request = CertificationRequestInfo::new(name(), KEY);
    request.attributes.0.push(Attribute::new(&ExtensionRequest(extensions()?))?);
    let (issuer_name_hash, issuer_key_hash) = (&[1; 32][..], &[2; 32][..]);
    let id =
        CertId { hash_algorithm: SHA256, issuer_name_hash, issuer_key_hash, serial_number: SERIAL };
    let imprint = MessageImprint { hash_algorithm: SHA256, hashed_message: &[3; 32] };
    let stamp = TstInfo {
        version: 1,
        policy: oid!("1.2.8"),
        message_imprint: imprint,
        serial_number: SERIAL,
        gen_time: time(),
        accuracy: Some(Accuracy { millis: Some(5), ..Default::default() }),
        ordering: true,
        nonce: Some(SERIAL),
        tsa: Some(GeneralName::Directory(name())),
        extensions: None,
    };
    let content = Some(stamp.encode::<Der>()?.into());
    let content = EncapsulatedContentInfo { content_type: oids::TST_INFO, content };
    let token = signed_message(content, &[4; 32], &certificate, sign)?;
    let status = PkiStatusInfo { status: PkiStatus::Granted, status_string: None, fail_info: None };
    let key = PrivateKeyInfo::new(ED25519, &CurvePrivateKey(Secret::new(vec![5; 32])))?;
    Ok(vec![
        certificate.encode::<Der>()?,
        crl()?.encode::<Der>()?,
        CertificationRequest::new(WithRaw::new::<Der>(request)?, ED25519, &[9]).encode::<Der>()?,
        ocsp_request(id)?.encode::<Der>()?,
        ocsp_response(id, &certificate, sign)?.encode::<Der>()?,
        token.encode::<Der>()?,
        TimeStampReq::new(imprint).encode::<Der>()?,
        TimeStampResp { status, time_stamp_token: Some(token) }.encode::<Der>()?,
        key.encode::<Der>()?,
        br#"CN=\#a\, \C4\8D\ +1.2.3=#0500, DC=org,C=NZ"#.to_vec(),
        format!("a\r\n{}{}", KEY.to_pem()?, key.to_pem()?.expose()).into(),
    ])
}
