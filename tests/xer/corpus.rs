//! The messages of the corpus in XER, through the interpreter.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Ber, Cxer, Der, Xer};
use asn1_core_suite::{Rule, hex, stdout_of, unhex};
use asn1_schema::Import;

use crate::text;

fn corpus() -> PathBuf {
    std::env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS names the corpus").into()
}

struct Message<'s> {
    name: &'s str,
    ty: Type<'s>,
    rule: Rule,
    value: Value<'s>,
}

fn with_messages(set: &str, check: impl FnOnce(Vec<Message<'_>>)) {
    let import = Import::new().schema(corpus().join("schemas").join(set));
    let (schema, _) = import.load_with_warnings().unwrap();
    let table = fs::read_to_string(corpus().join(format!("messages/{set}.tsv"))).unwrap();
    let messages = table.lines().skip(1).map(|row| {
        let [name, ty, rule, bytes, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        // H.245 has some of the same names as H.225.
        let ty = schema.get(ty).or_else(|| schema.get(&format!("H323-MESSAGES.{ty}"))).expect(name);
        let rule = Rule::named(rule).expect(name);
        Message { name, ty, rule, value: rule.decode_value(ty, &unhex(bytes)).expect(name) }
    });
    check(messages.collect());
}

#[test]
#[ignore = "needs the corpus"]
fn each_message_comes_back_from_xer_as_its_bytes() {
    let mut carried = 0;
    for entry in fs::read_dir(corpus().join("messages")).unwrap() {
        with_messages(entry.unwrap().path().file_stem().unwrap().to_str().unwrap(), |messages| {
            for Message { name, ty, rule, value } in messages {
                let again = ty.decode::<Xer>(&ty.encode::<Xer>(&value).expect(name)).expect(name);
                assert_eq!(rule.encode_value(ty, &again), rule.encode_value(ty, &value), "{name}");
                let canonical = ty.encode::<Cxer>(&value).expect(name);
                let again = ty.decode::<Cxer>(&canonical).expect(name);
                assert_eq!(ty.encode::<Cxer>(&again), Ok(canonical), "{name}");
                carried += 1;
            }
        });
    }
    assert_eq!(carried, 340);
}

/// X.693 A.3 and A.4: the length of the record, and where canonical XER moves its number.
#[test]
#[ignore = "needs the corpus"]
fn the_personnel_record_is_that_of_the_annex_of_x693() {
    with_messages("x691-a1", |messages| {
        let xml = text(messages[0].ty.encode::<Cxer>(&messages[0].value).unwrap());
        assert_eq!(xml.len(), 653);
        assert!(xml.contains("</name><number>51</number><title>Director</title><dateOfHire>"));
    });
}

/// asn1c gives an empty element two tags, where canonical XER has one.
fn with_empty_elements(xml: &str) -> String {
    let (mut out, mut last) = (String::new(), "");
    for piece in xml.split_inclusive('>') {
        if piece.strip_prefix("</").is_some_and(|name| last.strip_prefix('<') == Some(name)) {
            out.insert(out.len() - 1, '/');
        } else {
            out += piece;
        }
        last = piece;
    }
    out
}

/// What a peer gets wrong: its name, a set, words in our canonical XER of a message, and the ways
/// that it then fails in. docs/xer.md gives the clauses.
const FAULTS: [(&str, &str, &str, &str); 10] = [
    // It leaves out a value that equals its DEFAULT.
    ("asn1c", "ldap", "<criticality><false/>", "canonical"),
    ("asn1c", "lte-rrc-r8", "<q-OffsetFreq><dB0/>", "canonical"),
    // It has a GeneralString in hex.
    ("asn1c", "kerberos", "realm>", "its our canonical"),
    ("asn1c", "kerberos", "<salt>", "its our canonical"),
    // In a list it puts an element around a CHOICE, if that is recursive.
    ("asn1tools", "ldap", "<filter><and>", "its our"),
    ("asn1tools", "ldap", "<filter><or>", "its our"),
    // It drops the Z of a GeneralizedTime.
    ("asn1tools", "kerberos", "Z</", "its"),
    // Its DER is at fault: it has 2.999 as 26.39, demands additions, and tags them otherwise.
    ("asn1tools", "snmp", ">2.999.", "its"),
    ("asn1tools", "h245", "<protocolIdentifier>0.0.8.245.0.3<", "its"),
    ("asn1tools", "x691-a4", "<Ax>", "its our"),
];

/// Compares the messages of `set`. Gives how many comparisons agree, and how many are known not to.
fn compare(peer: &str, set: &str, strange: &mut Vec<String>) -> (usize, usize) {
    let (mut agreed, mut known) = (0, 0);
    with_messages(set, |messages| {
        let (mut input, mut carried) = (tempfile::tempfile().unwrap(), Vec::new());
        for Message { name, ty, value, .. } in messages {
            let xml = text(ty.encode::<Xer>(&value).unwrap());
            // `_encoded` is ours alone.
            if let (Ok(der), false) = (ty.encode::<Der>(&value), xml.contains("<_encoded>")) {
                writeln!(input, "{} {} {}", ty.name(), hex(&der), hex(xml.as_bytes())).unwrap();
                carried.push((name, ty, der));
            }
        }
        input.rewind().unwrap();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/xer/peers.py");
        let (mut command, schemas) = (Command::new("python3"), corpus().join("schemas").join(set));
        let output = text(stdout_of(command.args([script, peer]).arg(schemas).stdin(input)));
        assert_eq!(output.lines().count(), carried.len(), "{set}");
        for ((name, ty, der), line) in carried.iter().zip(output.lines()) {
            let canonical = text(ty.encode::<Cxer>(&ty.decode::<Der>(der).unwrap()).unwrap());
            let is_ours = |read: Result<Value<'_>, _>| {
                read.and_then(|it| ty.encode::<Der>(&it)).as_ref() == Ok(der)
            };
            for (way, theirs) in ["its", "our", "canonical"].into_iter().zip(line.split(' ')) {
                let bytes = if theirs == "-" { Vec::new() } else { unhex(theirs) };
                let agrees = match way {
                    "its" => is_ours(ty.decode::<Xer>(&bytes)),
                    "our" => is_ours(ty.decode::<Ber>(&bytes)),
                    _ => with_empty_elements(&String::from_utf8_lossy(&bytes)) == canonical,
                };
                let is_known = FAULTS.iter().any(|fault| {
                    (fault.0, fault.1) == (peer, set)
                        && canonical.contains(fault.2)
                        && fault.3.contains(way)
                });
                match (agrees, is_known) {
                    (true, _) => agreed += 1,
                    (false, true) => known += 1,
                    (false, false) => strange.push(format!("{peer} {set} {name}: {way}")),
                }
            }
        }
    });
    (agreed, known)
}

fn agrees_with(peer: &str, sets: &str) -> (usize, usize) {
    let mut strange = Vec::new();
    let counts = Vec::from_iter(sets.split(' ').map(|set| compare(peer, set, &mut strange)));
    assert!(strange.is_empty(), "{}", strange.join("\n"));
    println!("{peer}: {counts:?}");
    counts.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
}

#[test]
#[ignore = "needs the corpus and asn1c"]
fn asn1c_reads_our_xer_writes_our_canonical_xer_and_we_read_its_xer() {
    let sets = "its ldap kerberos x691-a1 x691-a2 x691-a3 h245 lte-rrc-r8";
    let (agreed, known) = agrees_with("asn1c", sets);
    assert!(agreed > 240 && known < 120, "{agreed} {known}");
}

#[test]
#[ignore = "needs the corpus and asn1tools"]
fn asn1tools_reads_our_xer_and_we_read_its_xer() {
    let sets = "its ldap kerberos snmp z3950 cms ieee1609dot2 x691-a1 x691-a2 x691-a3 x691-a4 h245 lte-rrc-r8";
    let (agreed, known) = agrees_with("asn1tools", sets);
    assert!(agreed > 280 && known < 40, "{agreed} {known}");
}
