//! A certificate, and the host names among its alternative names.

use asn1::{ObjectIdentifier, SequenceOfWriter, oid};
use der::Decode;
use harness::{Codec, Hosts, Messages, Worker, observe};
use x509_parser::prelude::{FromDer, SubjectAlternativeName, X509CertificateParser};

use crate::certificates::{roots, with_extensions};

#[derive(asn1::Asn1Write)]
struct Extension<'a> {
    id: ObjectIdentifier,
    #[default(false)]
    critical: bool,
    value: &'a [u8],
}

#[derive(asn1::Asn1Write)]
enum Host<'a> {
    #[implicit(2)]
    Dns(&'a [u8]),
}

/// A SEQUENCE of `parts`.
fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    [&[0x30, contents.len().try_into().unwrap()], &contents[..]].concat()
}

/// Each root, with the nine extensions of a web server and one to four host names.
fn servers() -> Vec<Vec<u8>> {
    let uri = b"\x86\x16http://ca.example/item";
    let access = |method| sequence(&[b"\x06\x08\x2b\x06\x01\x05\x05\x07\x30", &[method], uri]);
    let purpose = |last| [b"\x06\x08\x2b\x06\x01\x05\x05\x07\x03", &[last][..]].concat();
    let mut rng = fastrand::Rng::with_seed(1);
    let server = |root: &Vec<u8>| {
        let mut host = |_| {
            let label: String = (0..rng.usize(3..16)).map(|_| rng.lowercase()).collect();
            label + Hosts::DOMAIN
        };
        let hosts = [0; 4].map(&mut host);
        let hosts = hosts[..rng.usize(1..=4)].iter().map(|host| Host::Dns(host.as_bytes()));
        let hosts = asn1::write_single(&SequenceOfWriter::<Host, Vec<_>>::new(hosts.collect()));
        let values = [
            (oid!(2, 5, 29, 15), true, b"\x03\x02\x05\xa0".to_vec()),
            (oid!(2, 5, 29, 37), false, sequence(&[&purpose(1), &purpose(2)])),
            (oid!(2, 5, 29, 19), true, sequence(&[])),
            (oid!(2, 5, 29, 14), false, [&b"\x04\x14"[..], &[1; 20]].concat()),
            (oid!(2, 5, 29, 35), false, sequence(&[b"\x80\x14", &[2; 20]])),
            (oid!(1, 3, 6, 1, 5, 5, 7, 1, 1), false, sequence(&[&access(1), &access(2)])),
            (oid!(2, 5, 29, 17), false, hosts.unwrap()),
            (oid!(2, 5, 29, 32), false, sequence(&[b"\x30\x08\x06\x06\x67\x81\x0c\x01\x02\x01"])),
            (oid!(2, 5, 29, 31), false, sequence(&[&sequence(&[b"\xa0\x1a\xa0\x18", uri])])),
        ];
        let list =
            values.iter().map(|it| Extension { id: it.0.clone(), critical: it.1, value: &it.2 });
        let list = SequenceOfWriter::<Extension, Vec<_>>::new(list.collect());
        with_extensions(root, &asn1::write_single(&list).unwrap())
    };
    roots().iter().map(server).collect()
}

fn with_x509_cert(messages: Messages) -> Codec {
    use x509_cert::ext::pkix::{SubjectAltName, name::GeneralName};
    Codec::hosts(messages, |bytes, hosts| {
        let certificate = x509_cert::Certificate::from_der(bytes);
        let tbs = certificate.as_ref().unwrap().tbs_certificate();
        for name in tbs.get_extension::<SubjectAltName>().unwrap().iter().flat_map(|it| &it.1.0) {
            if let GeneralName::DnsName(host) = name {
                hosts.see(host.as_str());
            }
        }
        observe(certificate);
    })
}

/// By default it would decode every extension.
fn with_x509_parser(messages: Messages) -> Codec {
    use x509_parser::{extensions::GeneralName, nom::Parser, oid_registry};
    Codec::hosts(messages, |bytes, hosts| {
        let certificate =
            X509CertificateParser::new().with_deep_parse_extensions(false).parse(bytes);
        let tbs = &certificate.as_ref().unwrap().1;
        let extension = tbs.get_extension_unique(&oid_registry::OID_X509_EXT_SUBJECT_ALT_NAME);
        let names =
            extension.unwrap().map(|it| SubjectAlternativeName::from_der(it.value).unwrap());
        for name in names.iter().flat_map(|it| &it.1.general_names) {
            if let GeneralName::DNSName(host) = name {
                hosts.see(host);
            }
        }
        observe(certificate);
    })
}

pub fn add(worker: &mut Worker) {
    worker.workload("hosts/servers", servers);
    worker.workload("hosts/roots", roots);
    for workload in ["hosts/servers", "hosts/roots"] {
        worker.side(workload, "x509-cert", with_x509_cert);
        worker.side(workload, "x509-parser", with_x509_parser);
    }
}
