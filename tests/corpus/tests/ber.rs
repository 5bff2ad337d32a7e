//! The sets in BER and DER.

use asn1_core::{Any, Asn1Decode, Asn1Encode, Ber, DecodeOwned, Der, Error, ErrorKind};

corpus::set!(cms, 28, |message| {
    (message.ty == "ContentInfo").then(|| crate::recode_content_info(&message.bytes))
});
corpus::set!(kerberos, 52);
corpus::set!(ldap, 59);
corpus::set!(pkix, 3);
corpus::set!(snmp, 41);
corpus::set!(z3950, 18, |message| {
    (message.name == "yaz-presentresponse-5").then(|| crate::recode_opac_record(&message.bytes))
});

fn recode<T: DecodeOwned + Asn1Encode>(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    T::decode::<Ber>(bytes)?.encode::<Der>()
}

/// The reference has the content in DER too, so it is decoded as its identifier says.
fn recode_content_info(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    use cms::cryptographic_message_syntax2004::*;
    let mut info = ContentInfo::decode::<Ber>(bytes)?;
    let content = match &info.content_type {
        id if *id == ID_DATA => recode::<Vec<u8>>,
        id if *id == ID_SIGNED_DATA => recode::<SignedData>,
        id if *id == ID_ENVELOPED_DATA => recode::<EnvelopedData>,
        id if *id == ID_DIGESTED_DATA => recode::<DigestedData>,
        id if *id == ID_ENCRYPTED_DATA => recode::<EncryptedData>,
        _ => return info.encode::<Der>(),
    };
    info.content = Any::from_encoded::<Der>(content(info.content.as_bytes())?)?;
    info.encode::<Der>()
}

/// Its EXTERNAL holds indefinite lengths, in a type that is not in the schema. DER must refuse
/// those; the reference has made them definite.
fn recode_opac_record(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let pdu = z3950::roots::T0::decode::<Ber>(bytes)?;
    assert_eq!(pdu.encode::<Der>().unwrap_err().kind(), ErrorKind::WrongRules);
    recode::<z3950::roots::T0>(&definite(&mut &pdu.encode::<Ber>()?[..]))
}

/// Takes one BER element from `input`, and gives it with every length definite.
fn definite(input: &mut &[u8]) -> Vec<u8> {
    let whole = *input;
    let more = whole[1..].iter().position(|octet| octet & 0x80 == 0).unwrap() + 1;
    let (tag, rest) = whole.split_at(if whole[0] & 0x1f == 0x1f { 1 + more } else { 1 });
    let (form, mut rest) = (usize::from(rest[0]), &rest[1..]);
    let length = match form {
        ..0x80 => form,
        _ => rest
            .split_off(..form - 0x80)
            .unwrap()
            .iter()
            .fold(0, |sum, &octet| sum << 8 | usize::from(octet)),
    };
    let mut contents = Vec::new();
    let end = rest.len() - length;
    if tag[0] & 0x20 == 0 {
        contents.extend(rest.split_off(..length).unwrap());
    }
    while if form == 0x80 { rest[0] != 0 } else { rest.len() > end } {
        contents.extend(definite(&mut rest));
    }
    *input = &rest[if form == 0x80 { 2 } else { 0 }..];
    // An OCTET STRING has the length and contents that are wanted, after a tag of one octet.
    [tag, &contents.encode::<Der>().unwrap()[1..]].concat()
}
