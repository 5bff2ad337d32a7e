//! A certificate as one line of text.

use std::net::IpAddr;

use asn1_core::{Allow, Der, GeneralizedTime, Oid, Options, oid};
use base16ct::lower::encode_string as hex;

use crate::extensions::{GeneralName, KeyUsage, Known};
use crate::x509::{Attribute, Certificate, Name, Text, Time};

pub fn line(certificate: &Certificate<'_>) -> Result<String, String> {
    let tbs = &certificate.tbs;
    let end: GeneralizedTime = match tbs.validity.not_after {
        Time::Utc(time) => time.into(),
        Time::Generalized(time) => time,
    };
    let until = format!("until {:04}-{:02}-{:02}", end.year(), end.month(), end.day());
    let mut parts = vec![name(&tbs.subject), until];
    for extension in tbs.extensions.iter().flatten() {
        let known = extension.known();
        let known = known.map_err(|error| format!("in extension {}: {error}", extension.id))?;
        parts.extend(known.as_ref().map(describe));
    }
    Ok(parts.join(" | "))
}

/// Whoever made the certificate chose its text, which must not steer a terminal or pass for ours.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\'' | '"' => c.to_string(),
        '|' | ',' => format!("\\{c}"),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}

fn name(name: &Name<'_>) -> String {
    name.0.iter().flatten().map(attribute).collect::<Vec<_>>().join(", ")
}

fn attribute(Attribute { id, value }: &Attribute<'_>) -> String {
    const LABELS: [(Oid<&[u8]>, &str); 6] = [
        (oid!("2.5.4.3"), "CN"),
        (oid!("2.5.4.6"), "C"),
        (oid!("2.5.4.7"), "L"),
        (oid!("2.5.4.8"), "ST"),
        (oid!("2.5.4.10"), "O"),
        (oid!("2.5.4.11"), "OU"),
    ];
    let label = LABELS.iter().find(|(known, _)| known == id);
    let label = label.map_or_else(|| id.to_string(), |(_, label)| (*label).to_owned());
    // Issuers put `*` and `&` in a PrintableString.
    let text =
        match Options::new().allow(Allow::CHARACTERS).decode::<Der, Text<'_>>(value.as_bytes()) {
            Ok(Text::Utf8(text) | Text::Printable(text) | Text::Ia5(text)) => escaped(text),
            Ok(Text::Teletex(text)) => escaped(&text),
            Ok(Text::Bmp(text) | Text::Universal(text)) => escaped(&text),
            // RFC 4514, 2.4: a value that is not text is shown as its encoding.
            Err(_) => format!("#{}", hex(value.as_bytes())),
        };
    format!("{label}={text}")
}

fn describe(extension: &Known<'_>) -> String {
    match extension {
        Known::BasicConstraints(basic) => match (basic.ca, basic.path_length) {
            (true, Some(length)) => format!("CA, path length {length}"),
            (true, None) => "CA".to_owned(),
            (false, _) => "not a CA".to_owned(),
        },
        Known::KeyUsage(usage) => format!("usage {}", usages(usage).join(", ")),
        Known::AlternativeNames(names) => {
            format!("names {}", names.iter().map(general_name).collect::<Vec<_>>().join(", "))
        }
    }
}

fn usages(usage: &KeyUsage) -> Vec<&'static str> {
    let all = [
        (usage.digital_signature, "digitalSignature"),
        (usage.non_repudiation, "nonRepudiation"),
        (usage.key_encipherment, "keyEncipherment"),
        (usage.data_encipherment, "dataEncipherment"),
        (usage.key_agreement, "keyAgreement"),
        (usage.key_cert_sign, "keyCertSign"),
        (usage.crl_sign, "cRLSign"),
        (usage.encipher_only, "encipherOnly"),
        (usage.decipher_only, "decipherOnly"),
    ];
    all.into_iter().filter_map(|(set, name)| set.then_some(name)).collect()
}

fn general_name(general: &GeneralName<'_>) -> String {
    match general {
        GeneralName::Email(text) => format!("email:{}", escaped(text)),
        GeneralName::Dns(text) => format!("DNS:{}", escaped(text)),
        GeneralName::Uri(text) => format!("URI:{}", escaped(text)),
        GeneralName::Directory(directory) => format!("directory:({})", name(directory)),
        GeneralName::Ip(octets) => {
            let v4 = <[u8; 4]>::try_from(*octets).map(IpAddr::from);
            let address = v4.or_else(|_| <[u8; 16]>::try_from(*octets).map(IpAddr::from));
            address.map_or_else(|_| format!("IP:#{}", hex(octets)), |ip| format!("IP:{ip}"))
        }
        GeneralName::Other(id, _) => format!("other:{id}"),
        GeneralName::Registered(id) => format!("registered:{id}"),
        GeneralName::X400(_) => "an X.400 address".to_owned(),
        GeneralName::EdiParty(_) => "an EDI party".to_owned(),
    }
}
