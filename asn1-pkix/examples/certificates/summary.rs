//! A certificate as one line of text.

use asn1_pkix::x509::{Certificate, KeyUsage, KnownExtension};

pub fn line(certificate: &Certificate<'_>) -> Result<String, String> {
    let tbs = &certificate.tbs;
    let mut parts = vec![tbs.subject.to_string(), format!("until {}", tbs.validity.not_after)];
    for extension in certificate.extensions() {
        let known = extension.known();
        let known = known.map_err(|error| format!("in extension {}: {error}", extension.id))?;
        parts.extend(known.as_ref().and_then(describe));
    }
    // Names print with their control characters escaped, but could still pass for another part.
    Ok(parts.iter().map(|part| part.replace('|', r"\7C")).collect::<Vec<_>>().join(" | "))
}

fn describe(extension: &KnownExtension<'_>) -> Option<String> {
    Some(match extension {
        KnownExtension::BasicConstraints(basic) => match (basic.ca, basic.path_len_constraint) {
            (true, Some(length)) => format!("CA, path length {length}"),
            (true, None) => "CA".to_owned(),
            (false, _) => "not a CA".to_owned(),
        },
        KnownExtension::KeyUsage(usage) => format!("usage {}", usages(usage).join(", ")),
        KnownExtension::SubjectAltName(names) => {
            let names: Vec<_> = names.0.iter().map(ToString::to_string).collect();
            format!("names {}", names.join(", "))
        }
        _ => return None,
    })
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
