//! The interpreter's values, limits and blobs. `tests/conformance` holds it to the table of cases.

use asn1_core::dynamic::{Export, Schema, Value};
use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema, Der, Error, ErrorKind, Options, Uper};
use asn1_core_suite::cases::{Carrier, Defaults, Grouped, RetaggedEither, SetWithChoice};
use asn1_core_suite::{Rule, hex, unhex};
use asn1_schema::Import;

const MODULE: &str = r#"M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
    Reading ::= SEQUENCE {
        sensor INTEGER (1..4095),
        site CHOICE { name IA5String (SIZE (1..8)), none NULL },
        samples SEQUENCE OF INTEGER (0..9),
        mode ENUMERATED { off, on } DEFAULT on }
    Tree ::= SEQUENCE OF Tree
    Chain ::= CHOICE { end NULL, next Chain }
    Nulls ::= SEQUENCE OF NULL
END"#;

#[derive(Debug, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(automatic_tags)]
enum Chain {
    End,
    Next(Box<Chain>),
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
struct Tree(Vec<Tree>);

fn schema() -> Schema {
    Import::new().text("m.asn", MODULE).load().unwrap()
}

fn reading() -> Value<'static> {
    Value::Sequence(vec![
        ("samples", Value::List(vec![Value::Integer(1), Value::Integer(9)])),
        ("site", Value::Choice("name", Value::Text("roof".into()).into())),
        ("sensor", Value::Integer(7)),
    ])
}

/// By X.690, with automatic tags.
const READING: &str = "3013800107a1068004726f6f66a206020101020109";

#[test]
fn a_value_is_built_in_any_order_and_without_its_defaults() {
    assert_eq!(hex(&schema().get("Reading").unwrap().encode::<Der>(&reading()).unwrap()), READING);
}

#[test]
fn a_decoded_value_is_walked_changed_and_printed() {
    let schema = schema();
    let ty = schema.get("M.Reading").unwrap();
    let mut value = ty.decode::<Der>(&unhex(READING)).unwrap();
    assert_eq!(
        value.get("site").and_then(|site| site.get("name")),
        Some(&Value::Text("roof".into()))
    );
    assert_eq!(value.get("site").and_then(|site| site.get("none")), None);
    assert_eq!(value.to_string(), r#"{ sensor 7, site name : "roof", samples { 1, 9 }, mode on }"#);
    *value.get_mut("mode").unwrap() = Value::Enumerated("off");
    assert_eq!(hex(&ty.encode::<Der>(&value).unwrap()), format!("3016{}830100", &READING[4..]));
}

#[test]
fn a_wrong_value_is_refused_with_its_path_in_every_rule() {
    let site = |name, value: Value<'static>| Some(Value::Choice(name, value.into()));
    let list = Value::List(vec![Value::Integer(1), Value::Integer(10)]);
    let changes = [
        ("sensor", Some(Value::Integer(0)), ErrorKind::Constraint, "sensor"),
        ("sensor", Some(Value::Integer(i128::MAX)), ErrorKind::Constraint, "sensor"),
        ("sensor", Some(Value::Boolean(true)), ErrorKind::Constraint, "sensor"),
        ("sensor", None, ErrorKind::MissingField, "sensor"),
        ("samples", Some(list), ErrorKind::Constraint, "samples[1]"),
        ("site", site("name", Value::Text("é".into())), ErrorKind::Constraint, "site.name"),
        ("site", site("nmae", Value::Null), ErrorKind::Constraint, "site.nmae"),
        ("mode", Some(Value::Enumerated("idle")), ErrorKind::Constraint, "mode.idle"),
        ("extra", Some(Value::Null), ErrorKind::Constraint, "extra"),
    ];
    let schema = schema();
    for (name, new, kind, path) in changes {
        let Value::Sequence(mut components) = reading() else { unreachable!() };
        components.retain(|(other, _)| *other != name);
        components.extend(new.map(|new| (name, new)));
        let value = Value::Sequence(components);
        for rule in Rule::ALL {
            let error = rule.encode_value(schema.get("Reading").unwrap(), &value).unwrap_err();
            assert_eq!(
                (error.kind(), error.path()),
                (kind, &*format!("Reading.{path}")),
                "{rule:?}"
            );
        }
    }
}

fn verdict<T>(result: Result<T, Error>) -> Result<(), (ErrorKind, usize)> {
    result.map(drop).map_err(|error| (error.kind(), error.offset()))
}

#[test]
fn nesting_is_limited_at_the_same_level_as_in_a_derived_type() {
    let (schema, options, mut refused) = (schema(), Options::new().max_depth(6), 0);
    let ty = |name| schema.get(name).unwrap();
    let (mut chain, mut tree) = (Chain::End, Tree(vec![]));
    for _ in 0..9 {
        (chain, tree) = (Chain::Next(chain.into()), Tree(vec![tree]));
        for rule in Rule::ALL {
            let (links, twigs) = (rule.encode(&chain).unwrap(), rule.encode(&tree).unwrap());
            let expected = [
                ("Chain", &links, verdict(rule.decode_with::<Chain>(options, &links))),
                ("Tree", &twigs, verdict(rule.decode_with::<Tree>(options, &twigs))),
            ];
            for (name, bytes, expected) in expected {
                let limited = ty(name).options(options);
                assert_eq!(verdict(rule.decode_value(limited, bytes)), expected, "{name} {rule:?}");
                let value = rule.decode_value(ty(name), bytes).unwrap();
                assert_eq!(rule.encode_value(limited, &value).is_ok(), expected.is_ok());
                refused += usize::from(matches!(expected, Err((ErrorKind::DepthLimit, _))));
            }
        }
    }
    assert_eq!(refused, 4 * 2 * Rule::ALL.len());
}

#[test]
fn without_a_depth_limit_endless_nesting_meets_the_stack_limit() {
    let schema = schema();
    let ty = schema.get("Chain").unwrap().options(Options::new().max_depth(usize::MAX));
    assert_eq!(ty.decode::<Uper>(&[0xff; 100_000]).unwrap_err().kind(), ErrorKind::StackLimit);
}

#[test]
fn elements_that_take_no_input_meet_the_memory_limit() {
    let schema = schema();
    // X.691 11.9.3.8: each of these octets announces 65,536 elements.
    let bytes = [&[0xc4; 1000][..], &[0]].concat();
    let error = schema.get("Nulls").unwrap().decode::<Uper>(&bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

fn blob() -> Vec<u8> {
    let export = Export::new("M").with::<(Carrier, Defaults, Grouped, RetaggedEither)>();
    export.with::<SetWithChoice>().with::<Chain>().to_schema().unwrap().to_bytes()
}

#[test]
fn a_blob_that_is_cut_or_has_any_bit_changed_is_an_error() {
    let mut blob = blob();
    Schema::from_bytes(&blob).unwrap();
    for at in 0..blob.len() {
        assert_eq!(Schema::from_bytes(&blob[..at]).unwrap_err().kind(), ErrorKind::Malformed);
        for bit in 0..8 {
            blob[at] ^= 1 << bit;
            assert_eq!(Schema::from_bytes(&blob).unwrap_err().kind(), ErrorKind::Malformed);
            blob[at] ^= 1 << bit;
        }
    }
}

#[test]
fn a_blob_of_another_version_says_what_to_do() {
    let mut blob = blob();
    blob[4] = 200;
    assert_eq!(
        Schema::from_bytes(&blob).unwrap_err().to_string(),
        "the schema is in format 200, which this version cannot read: import it again at byte 4"
    );
}

fn crc32(bytes: &[u8]) -> u32 {
    let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    !bytes.iter().fold(!0, |crc, octet| (0..8).fold(crc ^ u32::from(*octet), step))
}

#[test]
fn damage_behind_a_right_checksum_makes_nothing_panic() {
    let (blob, mut rng) = (blob(), fastrand::Rng::with_seed(1));
    let (mut loaded, mut decoded) = (0, 0);
    for _ in 0..2500 {
        let mut body = blob[..blob.len() - 4].to_vec();
        let at = rng.usize(5..body.len());
        body[at] = if rng.bool() { rng.u8(..40) } else { body[at] ^ 1 << rng.u8(..8) };
        body.extend(crc32(&body).to_be_bytes());
        let Ok(schema) = Schema::from_bytes(&body) else { continue };
        loaded += 1;
        assert!(schema.to_asn1().ends_with("END\n"));
        for ty in schema.types() {
            let bytes: Vec<_> = (0..8).map(|_| rng.u8(..) >> rng.u8(..8)).collect();
            if let Ok((value, _)) = ty.decode_prefix::<Uper>(&bytes) {
                decoded += 1;
                let rule = rng.choice(Rule::ALL).unwrap();
                _ = rule.encode_value(ty, &value).map(|bytes| rule.decode_value(ty, &bytes));
            }
        }
    }
    assert!((500..2400).contains(&loaded) && decoded > 2000, "{loaded} loaded, {decoded} decoded");
}
