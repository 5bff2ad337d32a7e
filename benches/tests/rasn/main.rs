//! asn1-core beside rasn, on seeded random values.
//!
//! For each value both must write the same bytes and read them back. Where they do not,
//! `settled.tsv` has the clause that decides, and the bytes that it gives for the first such value.

mod cases;
mod compare;
mod draw;
mod twin;

use std::collections::BTreeMap;
use std::fs;

use compare::{Disagreement, hex};
use fastrand::Rng;

const VALUES: usize = 300;
/// A case ends early once its encodings add up to this.
const BYTES: usize = 1 << 20;

/// For each case and set of rules, the first value on which the libraries disagree, and our bytes.
fn disagreements() -> BTreeMap<String, (Disagreement, String)> {
    let mut first = BTreeMap::new();
    for case in cases::all() {
        let mut rng = Rng::with_seed(1);
        let mut bytes = 0;
        for outcome in (0..VALUES).flat_map(|_| (case.trial)(&mut rng)) {
            bytes += outcome.ours.len();
            if let Some(disagreement) = outcome.disagreement {
                let name = format!("{} {}", case.name, outcome.rules);
                first.entry(name).or_insert_with(|| (disagreement, hex(&outcome.ours)));
            }
            if bytes > BYTES {
                break;
            }
        }
    }
    first
}

/// The standard's bytes for each case and set of rules. Long ones are given up to a `..`.
fn settled() -> BTreeMap<String, String> {
    let table =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rasn/settled.tsv")).unwrap();
    let mut settled = BTreeMap::new();
    for row in table.lines().skip(1) {
        let [case, rules, _value, bytes, _clause, _rasn] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("a row does not have six columns: {row}");
        };
        settled.extend(rules.split(' ').map(|rules| (format!("{case} {rules}"), bytes.into())));
    }
    settled
}

#[test]
fn rasn_agrees_except_where_the_standard_sides_with_us() {
    let mut settled = settled();
    let mut faults = Vec::new();
    for (name, (Disagreement { value, rasn }, ours)) in disagreements() {
        let is_ours = |bytes: &str| match bytes.strip_suffix("..") {
            Some(start) => ours.starts_with(start),
            None => ours == bytes,
        };
        let fault = match settled.remove(&name) {
            Some(bytes) if is_ours(&bytes) => continue,
            Some(bytes) => format!("the standard gives {bytes}"),
            None => format!("rasn {rasn:.120}"),
        };
        faults.push(format!("{name}: for {value:.160} we write {ours:.120}, but {fault}"));
    }
    faults.extend(settled.keys().map(|name| format!("{name}: settled, but rasn now agrees")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
