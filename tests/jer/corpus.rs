//! The messages of the corpus in JER, through the interpreter.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use asn1_core::dynamic::{Schema, Type, Value};
use asn1_core::{Error, Jer};
use asn1_core_suite::{Rule, hex, stdout_of, unhex};
use asn1_schema::Import;
use serde_json::Value as Json;

fn corpus() -> PathBuf {
    std::env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS names the corpus").into()
}

struct Message<'s> {
    name: &'s str,
    ty: Type<'s>,
    rule: Rule,
    bytes: Vec<u8>,
    canonical: Vec<u8>,
    value: Value<'s>,
    json: Result<Vec<u8>, Error>,
}

impl<'s> Message<'s> {
    fn new(schema: &'s Schema, row: &'s str) -> Self {
        let [name, ty, rule, bytes, canonical] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        // H.245 has some of the same names as H.225.
        let ty = schema.get(ty).or_else(|| schema.get(&format!("H323-MESSAGES.{ty}"))).expect(name);
        let canonical = unhex(if canonical == "same" { bytes } else { canonical });
        let (rule, bytes) = (Rule::named(rule).expect(name), unhex(bytes));
        let value = rule.decode_value(ty, &bytes).expect(name);
        Self { name, ty, rule, bytes, canonical, json: ty.encode::<Jer>(&value), value }
    }
}

fn each_set(mut check: impl FnMut(&str, &[Message<'_>])) {
    for entry in fs::read_dir(corpus().join("messages")).unwrap() {
        let path = entry.unwrap().path();
        let set = path.file_stem().unwrap().to_str().unwrap();
        let schema = Import::new().schema(corpus().join("schemas").join(set)).load().unwrap();
        let table = fs::read_to_string(&path).unwrap();
        let messages: Vec<_> =
            table.lines().skip(1).map(|row| Message::new(&schema, row)).collect();
        check(set, &messages);
    }
}

fn keeps_bytes(value: &Value<'_>) -> bool {
    match value {
        Value::Any(_) | Value::UnknownAlternative(_) | Value::UnknownItem(_) => true,
        Value::UnknownAdditions(additions) => !additions.is_empty(),
        Value::Sequence(components) => components.iter().any(|(_, value)| keeps_bytes(value)),
        Value::List(elements) => elements.iter().any(keeps_bytes),
        Value::Choice(_, value) | Value::Open(_, value) | Value::Containing(value) => {
            keeps_bytes(value)
        }
        _ => false,
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_message_comes_back_from_jer_as_its_canonical_bytes() {
    let (mut carried, mut canonicals, mut faults) = (0, 0, Vec::new());
    each_set(|set, messages| {
        for Message { name, ty, rule, canonical, value, json, .. } in messages {
            let again = ty.decode::<Jer>(json.as_ref().expect(name)).expect(name);
            let strict = if *rule == Rule::Ber { Rule::Der } else { *rule };
            let (bytes, expected) = match strict.encode_value(*ty, value) {
                Ok(_) => (strict.encode_value(*ty, &again), canonical.clone()),
                // It keeps BER that is not DER.
                Err(_) => (rule.encode_value(*ty, &again), rule.encode_value(*ty, value).unwrap()),
            };
            let bytes = bytes.expect(name);
            if bytes != expected {
                faults.push(format!("{set} {name}: {}\n{}", hex(&bytes), hex(&expected)));
            }
            canonicals += usize::from(bytes == *canonical);
            carried += 1;
        }
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!((carried, canonicals), (340, 333));
}

/// Where `theirs` does not say what `ours` does. It may have more members, another case, and more
/// zero bits in the last octet of a BIT STRING.
fn difference(ours: &Json, theirs: &Json) -> Option<String> {
    let has_more_bits =
        ours["length"].is_u64() && ours["length"].as_u64() < theirs["length"].as_u64();
    match (ours, theirs) {
        _ if has_more_bits => difference(&ours["value"], &theirs["value"]),
        (Json::Object(ours), Json::Object(theirs)) => ours.iter().find_map(|(name, ours)| {
            let inner = theirs.get(name).map_or(Some(" is absent".into()), |t| difference(ours, t));
            inner.map(|inner| format!(".{name}{inner}"))
        }),
        (Json::Array(ours), Json::Array(theirs)) if ours.len() == theirs.len() => {
            ours.iter().zip(theirs).find_map(|(ours, theirs)| difference(ours, theirs))
        }
        (Json::String(ours), Json::String(theirs)) if ours.eq_ignore_ascii_case(theirs) => None,
        _ => (ours != theirs).then(|| format!(" is {ours}, not {theirs}")),
    }
}

/// The texts must have the same members and values. That ours reads theirs as the same value
/// shows that any more members are defaults, that only hex differs in case, and that only named
/// bits differ in their trailing zeros (X.680 22.7).
fn agreement(message: &Message<'_>, theirs: &str) -> Result<(), String> {
    let ours: Json = serde_json::from_slice(message.json.as_ref().unwrap()).unwrap();
    let tree = serde_json::from_str(theirs).map_err(|_| theirs.to_owned())?;
    difference(&ours, &tree).map_or(Ok(()), Err)?;
    let read = message.ty.decode::<Jer>(theirs.as_bytes()).map_err(|error| error.to_string())?;
    let is_same = message.ty.encode::<Jer>(&read) == message.json;
    is_same.then_some(()).ok_or_else(|| "it is another value".to_owned())
}

#[test]
#[ignore = "needs the corpus, pycrate and asn1tools"]
fn our_jer_is_that_of_pycrate_or_asn1tools() {
    let (mut agreed, mut faults) = (0, BTreeMap::new());
    each_set(|set, messages| {
        // `_encoded` is ours alone.
        let carried: Vec<_> = messages.iter().filter(|it| !keeps_bytes(&it.value)).collect();
        if carried.is_empty() {
            return;
        }
        let mut input = tempfile::tempfile().unwrap();
        for Message { ty, rule, bytes, .. } in &carried {
            let rule = format!("{rule:?}").to_lowercase();
            writeln!(input, "{} {} {rule} {}", ty.module(), ty.name(), hex(bytes)).unwrap();
        }
        input.rewind().unwrap();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/jer/peers.py");
        let output =
            stdout_of(Command::new("python3").arg(script).arg(corpus()).arg(set).stdin(input));
        let lines: Vec<_> = str::from_utf8(&output).unwrap().lines().collect();
        assert_eq!(lines.len(), carried.len(), "{set}");
        for (message, theirs) in carried.into_iter().zip(lines) {
            match agreement(message, theirs) {
                Ok(()) => agreed += 1,
                Err(fault) => _ = faults.insert(format!("{set} {}", message.name), fault),
            }
        }
    });
    assert!(faults.is_empty(), "{faults:#?}");
    assert_eq!(agreed, 308);
}
