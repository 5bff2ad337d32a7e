//! Imports the test schemas. Each value of `cases.tsv` goes through the importer too, as a value
//! assignment, so that a row is compared by value as well as by bytes.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use asn1_schema::{Import, Keep, Memory};

const FEATURES: &str = "../../asn1-schema/tests/features.asn";
const KEPT: &str = "../../asn1-schema/tests/kept.asn";
const SCHEMA: &str = "../cases/cases.asn";
const CONSTRAINTS: &str = "tests/constraints/constraints.asn";
const EDGES: &str = "tests/edges/edges.asn";
const UPGRADED: &str = "tests/upgrading/stored.asn";
const TABLE: &str = "../cases/cases.tsv";

fn main() -> Result<(), Box<dyn Error>> {
    for input in [
        FEATURES,
        CONSTRAINTS,
        EDGES,
        UPGRADED,
        SCHEMA,
        TABLE,
        "recursive.asn",
        "growing.asn",
        "keys.asn",
        "subtypes.asn",
        "defaults.asn",
        "encoded.asn",
        "moved.asn",
        KEPT,
        "named.asn",
        "reals.asn",
    ] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let features = || Import::new().schema(FEATURES).schema("growing.asn").schema("defaults.asn");
    let features = || features().schema("keys.asn").schema("subtypes.asn").schema("encoded.asn");
    let recursive = || features().schema("recursive.asn").schema("moved.asn");
    recursive().generate()?.write(out.join("owned.rs"))?;
    recursive().memory(Memory::Arena).generate()?.write(out.join("arena.rs"))?;
    features().memory(Memory::Heapless).capacity(32).generate()?.write(out.join("heapless.rs"))?;
    for (schema, file) in [("growing.asn", "stored.rs"), (UPGRADED, "upgraded.rs")] {
        let stored = Import::new().schema(schema).derive("serde::Serialize");
        stored.derive("serde::Deserialize").generate()?.write(out.join(file))?;
    }
    let exported = Import::new().schema("defaults.asn").derive("asn1_core::Asn1Schema");
    exported.generate()?.write(out.join("exported.rs"))?;
    let exported = Import::new().schema("keys.asn").derive("asn1_core::Asn1Schema");
    exported.generate()?.write(out.join("keys_exported.rs"))?;
    let kept = [
        ("open", Keep::Lazy),
        ("Signed.body", Keep::Raw),
        ("Signed.level", Keep::Lazy),
        ("Signed.key", Keep::Secret),
        ("Signed.inner", Keep::Bytes),
        ("Signed.later.mode", Keep::Lazy),
    ];
    let kept = kept.iter().fold(Import::new().schema(KEPT), |it, to| it.keep(to.0, to.1));
    let in_place = kept.clone().memory(Memory::Heapless).capacity(16);
    in_place.root("Message").root("Signed").generate()?.write(out.join("kept_heapless.rs"))?;
    let kept = kept.keep("Tree.next", Keep::Lazy).keep("Vault.signed", Keep::Lazy);
    kept.generate()?.write(out.join("kept_owned.rs"))?;
    kept.memory(Memory::Arena).generate()?.write(out.join("kept_arena.rs"))?;
    Import::new().schema("named.asn").generate()?.write(out.join("named.rs"))?;
    let exact = Import::new().schema("reals.asn").keep("real", Keep::Exact);
    exact.generate()?.write(out.join("kept_exact.rs"))?;
    Import::new().schema(CONSTRAINTS).generate()?.write(out.join("constraints.rs"))?;
    Import::new().schema(EDGES).generate()?.write(out.join("edges.rs"))?;
    Import::new().schema(EDGES).dynamic(true).generate()?.write(out.join("edges_blob.rs"))?;

    let (values, rows) = rows()?;
    Import::new().schema(SCHEMA).text("rows", values).generate()?.write(out.join("cases.rs"))?;
    Ok(fs::write(out.join("rows.rs"), rows)?)
}

/// A module with the value of each row, and the Rust list of the rows.
fn rows() -> Result<(String, String), Box<dyn Error>> {
    let schema = Import::new().schema(SCHEMA).load()?;
    let (mut module, mut list) =
        ("Rows DEFINITIONS AUTOMATIC TAGS ::= BEGIN\n".to_owned(), "&[\n".to_owned());
    let (mut types, mut values) = (Vec::new(), Vec::new());
    let table = fs::read_to_string(TABLE)?;
    for row in table.lines().skip(1) {
        let [name, ty, rule, expect, value, hex, ..] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            return Err(format!("too few columns: {row}").into());
        };
        let (t, is_new) = index(&mut types, ty);
        if is_new {
            // An `Integer` is on the heap, so every value becomes a function and none a constant.
            let home = schema.get(ty).ok_or(format!("there is no type {ty}"))?.module();
            writeln!(module, "T{t} ::= {home}.{ty}  H{t} ::= SEQUENCE {{ it T{t}, pad INTEGER }}")?;
        }
        let expected = match (expect, ty) {
            ("reject", _) => "Expected::Refused".to_owned(),
            (_, "BoxRecOld") => "Expected::Newer(keeps_additions)".to_owned(),
            (_, "BoxPickOld") => "Expected::Newer(keeps_alternative)".to_owned(),
            (_, "BoxModeOld") => "Expected::Newer(keeps_item)".to_owned(),
            _ => {
                let value = if ty == "Carrier" {
                    format!("carrier({value:?})")
                } else {
                    let (v, is_new) = index(&mut values, (ty, value));
                    if is_new {
                        writeln!(module, "v{v} H{t} ::= {{ it {}, pad 0 }}", written_out(value))?;
                    }
                    format!("rows::v{v}().it")
                };
                let verb = if expect == "roundtrip" { "Written" } else { "Read" };
                format!("Expected::{verb}({value})")
            }
        };
        let rules = rule[..1].to_uppercase() + &rule[1..];
        writeln!(
            list,
            "({name:?}, {rule:?}, || check::<rows::T{t}, {rules}>({expected}, {hex:?})),"
        )?;
    }
    Ok((module + "END", list + "]"))
}

/// The place of `item` in `known`, and whether it had to be added.
fn index<T: PartialEq>(known: &mut Vec<T>, item: T) -> (usize, bool) {
    let found = known.iter().position(|each| *each == item);
    known.extend(found.is_none().then_some(item));
    (found.unwrap_or(known.len() - 1), found.is_none())
}

/// Replaces a rule such as `16384 octets of 0xAB` by value notation.
fn written_out(value: &str) -> String {
    let mut words: Vec<_> = value.split(' ').map(String::from).collect();
    if let Some(of) = words.iter().position(|word| word == "of") {
        let count = words[of - 2].parse().expect("a count");
        let (item, comma) =
            words[of + 1].strip_suffix(',').map_or((&*words[of + 1], ""), |item| (item, ","));
        let whole = match &*words[of - 1] {
            "octets" => format!("'{}'H", item[2..].repeat(count)),
            "bits" => format!("'{}'B", item.repeat(count)),
            "characters" => format!("\"{}\"", item.trim_matches('"').repeat(count)),
            _ => format!("{{ {} }}", vec![item; count].join(", ")),
        } + comma;
        words.splice(of - 2..of + 2, [whole]);
    }
    words.join(" ")
}
