//! Dates and times against asn1tools.

use std::io::{Seek, Write};
use std::process::Command;

use asn1_core_suite::{hex, stdout_of, unhex};

use crate::{decode, encode, schema, value};

#[test]
#[ignore = "needs asn1tools"]
fn dates_and_times_are_those_of_asn1tools_in_each_of_its_rules() {
    let mut random = fastrand::Rng::with_seed(8601);
    let (mut cases, mut input) = (Vec::new(), tempfile::tempfile().unwrap());
    let edges = [1582, 1748, 1749, 2004, 2005, 2020, 2021, 2276, 2277, 9999];
    for year in edges.into_iter().chain((0..60).map(|step| 1990 + step)) {
        let date = format!("{year}-{:02}-{:02}", random.u8(1..=12), random.u8(1..=28));
        let time = format!("{:02}:{:02}:{:02}", random.u8(..24), random.u8(..60), random.u8(..60));
        let both = format!("{date}T{time}");
        for (ty, text) in [("DATE", date), ("TIME-OF-DAY", time), ("DATE-TIME", both)] {
            for rules in ["ber", "der", "aper", "uper", "oer", "jer", "xer"] {
                writeln!(input, "{ty} {rules} {text}").unwrap();
                cases.push((ty, rules, text.clone()));
            }
        }
    }
    input.rewind().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/times/peer.py");
    let output =
        String::from_utf8(stdout_of(Command::new("python3").arg(script).stdin(input))).unwrap();
    assert_eq!(output.lines().count(), cases.len());
    let schemas = ["DATE", "TIME-OF-DAY", "DATE-TIME"].map(|ty| (ty, schema(ty)));
    let mut faults = Vec::new();
    for ((ty, rules, text), theirs) in cases.iter().zip(output.lines()) {
        let t = schemas.iter().find(|(own, _)| own == ty).unwrap().1.get("T").unwrap();
        let ours = value(t, text).unwrap();
        let written = hex(&encode(rules, t, &ours).unwrap());
        if written != theirs || decode(rules, t, &unhex(theirs)) != Ok(ours) {
            faults.push(format!("{ty} {text} in {rules}: {written}, not {theirs}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
