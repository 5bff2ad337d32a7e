//! The cases of `tests/faults`, each given to the command.
//!
//! A case has a `schema`: whole modules, or assignments under `tags`, by default AUTOMATIC. Or it
//! names a set of the `corpus`. Its `input`, of the `type` T unless it says another, is converted
//! with `flags` along `rules`, so that "der jer der" converts twice. Binary rules are hex on both
//! sides. It then `gives` an output, where "same" is the input and white space does not count, or
//! one that `shows` some words; or it `warns` or `refuses` with a message that has the words listed.
//! A case with `import` has its schema imported with those flags instead.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use toml::{Table, Value};

use crate::{asn1, run};

fn words(case: &Value, key: &str) -> Vec<String> {
    let listed = case.get(key).and_then(Value::as_array).into_iter().flatten();
    listed.map(|word| word.as_str().unwrap().to_lowercase()).collect()
}

pub fn corpus() -> PathBuf {
    env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS must name the corpus").into()
}

/// The calls of the command that `case` makes, each of which reads the output of the one before.
fn calls(case: &Value, folder: &Path) -> Vec<Command> {
    let text = |key: &str| case.get(key).map(|value| value.as_str().unwrap());
    let schema = text("corpus")
        .map_or_else(|| folder.join("m.asn"), |set| corpus().join("schemas").join(set));
    if let Some(body) = text("schema") {
        let tags = text("tags").unwrap_or("AUTOMATIC");
        let module = format!("M DEFINITIONS {tags} TAGS ::= BEGIN\n{body}\nEND\n");
        fs::write(&schema, if body.contains("DEFINITIONS") { body } else { &module }).unwrap();
    }
    if let Some(flags) = text("import") {
        let mut command = asn1(&format!("import {flags}"));
        command.arg(&schema);
        return vec![command];
    }
    let rules = Vec::from_iter(text("rules").unwrap().split(' '));
    if rules == ["dump"] {
        return vec![asn1("dump --input hex")];
    }
    let is_binary = |rules: &str| !matches!(rules, "jer" | "xer" | "cxer" | "text");
    let convert = |step: &[&str]| {
        let mut command = asn1(&format!("convert {}", text("flags").unwrap_or("")));
        command.arg("--schema").arg(&schema).args(["--type", text("type").unwrap_or("T")]);
        command.args(["--from", step[0], "--to", step[1]]);
        command.args(is_binary(step[0]).then_some("--input=hex"));
        command.args(is_binary(step[1]).then_some("--hex"));
        command
    };
    rules.windows(2).map(convert).collect()
}

/// How the command departs from `case`, if it does.
fn departure(case: &Value) -> Option<String> {
    let text = |key: &str| case.get(key).map(|value| value.as_str().unwrap());
    let (folder, input) = (tempfile::tempdir().unwrap(), text("input").unwrap_or(""));
    let (mut status, mut data, mut said) = (Some(0), input.as_bytes().to_vec(), String::new());
    for mut call in calls(case, folder.path()) {
        (status, data, said) = run(&mut call, &data);
        if status != Some(0) {
            break;
        }
    }
    let dense = |text: &str| text.split_whitespace().collect::<String>();
    let output = dense(&String::from_utf8(data).unwrap());
    let expected = text("gives").map(|gives| dense(if gives == "same" { input } else { gives }));
    let mut wanted = words(case, "refuses").into_iter().chain(words(case, "warns"));
    let holds = status == Some(case.get("refuses").is_some().into())
        && expected.is_none_or(|expected| expected == output)
        && words(case, "shows").iter().all(|word| output.to_lowercase().contains(&dense(word)))
        && wanted.all(|word| said.to_lowercase().contains(&word));
    (!holds).then(|| format!("status {status:?}, output {output:?}, message {said:?}"))
}

/// Checks those cases of `file` that need the corpus, or the others, and gives their number.
fn check(file: &str, of_corpus: bool) -> usize {
    let mut cases: Table = file.parse().unwrap();
    cases.retain(|_, case| case.get("corpus").is_some() == of_corpus);
    let failed =
        cases.iter().filter_map(|(name, case)| Some(format!("{name}: {}", departure(case)?)));
    let failed: Vec<_> = failed.collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    cases.len()
}

#[test]
fn every_case_has_its_right_result_under_the_default_settings() {
    assert!(check(include_str!("../faults/defaults.toml"), false) >= 27);
}

#[test]
fn traffic_is_read_as_real_senders_write_it() {
    assert!(check(include_str!("../faults/traffic.toml"), false) >= 12);
}

#[test]
fn xer_canonical_per_times_and_value_notation_give_the_bytes_of_their_standards() {
    assert!(check(include_str!("../faults/rules.toml"), false) >= 9);
}

#[test]
fn schemas_are_read_as_they_are_published() {
    assert!(check(include_str!("../faults/schemas.toml"), false) >= 38);
}

#[test]
#[ignore = "needs ASN1_CORPUS"]
fn traffic_of_published_schemas_is_read_as_real_senders_write_it() {
    assert!(check(include_str!("../faults/traffic.toml"), true) >= 8);
}
