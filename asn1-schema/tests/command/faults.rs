//! The cases of `tests/faults`, each given to the command.
//!
//! A case has a `schema`: whole modules, or assignments under `tags`, by default AUTOMATIC. Its
//! `input`, of the type `T`, is converted along `rules`, so that "der jer der" converts twice.
//! Binary rules are hex on both sides. It then `gives` an output, where "same" is the input and white
//! space does not count; or it `warns` or `refuses` with a message that has the words listed.

use std::fs;

use toml::{Table, Value};

use crate::{asn1, run};

fn words(case: &Value, key: &str) -> Vec<String> {
    let listed = case.get(key).and_then(Value::as_array).into_iter().flatten();
    listed.map(|word| word.as_str().unwrap().to_lowercase()).collect()
}

/// How the command departs from `case`, if it does.
fn departure(case: &Value) -> Option<String> {
    let text = |key: &str| case.get(key).map(|value| value.as_str().unwrap());
    let (folder, mut schema) = (tempfile::tempdir().unwrap(), text("schema").unwrap().to_owned());
    if !schema.contains("DEFINITIONS") {
        let tags = text("tags").unwrap_or("AUTOMATIC");
        schema = format!("M DEFINITIONS {tags} TAGS ::= BEGIN\n{schema}\nEND\n");
    }
    fs::write(folder.path().join("m.asn"), schema).unwrap();
    let (input, rules) = (text("input").unwrap(), text("rules").unwrap());
    let (mut status, mut data, mut said) = (Some(0), input.as_bytes().to_vec(), String::new());
    for step in Vec::from_iter(rules.split(' ')).windows(2) {
        let is_binary = |rules: &str| !matches!(rules, "jer" | "text");
        let mut command = asn1("convert --schema m.asn --type T");
        command.current_dir(&folder).args(["--from", step[0], "--to", step[1]]);
        command.args(is_binary(step[0]).then_some("--input=hex"));
        (status, data, said) = run(command.args(is_binary(step[1]).then_some("--hex")), &data);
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
        && wanted.all(|word| said.to_lowercase().contains(&word));
    (!holds).then(|| format!("status {status:?}, output {output:?}, message {said:?}"))
}

#[test]
fn every_case_has_its_right_result_under_the_default_settings() {
    let cases: Table = include_str!("../faults/defaults.toml").parse().unwrap();
    assert!(cases.len() >= 27);
    let failed =
        cases.iter().filter_map(|(name, case)| Some(format!("{name}: {}", departure(case)?)));
    let failed: Vec<_> = failed.collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}
