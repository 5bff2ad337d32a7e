//! Every row of `tests/cases/cases.tsv` through derived types, by value and by bytes.

mod compact;
mod export;
mod interpreter;

use std::fmt::Debug;

use asn1_core::{Error, ErrorKind};
use asn1_core_suite::cases::{Expect, Row, Visitor, rows, type_name, visit};
use asn1_core_suite::{Message, Rule, hex};

/// Runs each case on its rows, and gathers what fails.
struct Run {
    /// Each row, and how many cases it met.
    rows: Vec<(Row, usize)>,
    faults: Vec<String>,
}

type Check = Result<(), String>;

fn same<T: PartialEq + Debug>(call: &str, got: T, expected: T) -> Check {
    if got == expected {
        return Ok(());
    }
    let (got, expected) = (format!("{got:?}"), format!("{expected:?}"));
    Err(format!("{call} gives {got:.300}, not {expected:.300}"))
}

/// The rules in which a row must hold, each with whether it must also write the bytes.
fn rules_of(row: &Row) -> Vec<(&'static str, bool)> {
    let roundtrip = row.expect == Expect::Roundtrip;
    let mut rules = vec![(row.rule, roundtrip)];
    match row.rule {
        "oer" if roundtrip => rules.push(("coer", true)),
        "der" | "cer" if row.expect != Expect::Reject => rules.push(("ber", false)),
        _ => {}
    }
    rules
}

fn writes<T: Message>(rule: Rule, value: &T, bytes: &[u8]) -> Check {
    same("encode", rule.encode(value).map(|bytes| hex(&bytes)), Ok(hex(bytes)))?;
    same("encoded_len", rule.encoded_len(value), Ok(bytes.len()))?;
    let mut exact = vec![0x55; bytes.len()];
    same("encode_to_slice", rule.encode_to_slice(value, &mut exact), Ok(bytes.len()))?;
    same("an exact slice", hex(&exact), hex(bytes))?;
    let Some(short) = exact.get_mut(1..) else { return Ok(()) };
    same("a short slice", kind(rule.encode_to_slice(value, short)), Err(ErrorKind::BufferFull))
}

fn kind<T>(result: Result<T, Error>) -> Result<T, ErrorKind> {
    result.map_err(|error| error.kind())
}

impl Run {
    fn each_row(
        &mut self,
        (name, type_name, reject): (&str, &str, bool),
        check: &dyn Fn(Rule, &[u8], bool) -> Check,
    ) {
        let mut found = false;
        for (row, met) in &mut self.rows {
            if (row.name, row.type_name, row.expect == Expect::Reject) != (name, type_name, reject)
            {
                continue;
            }
            (found, *met) = (true, *met + 1);
            for (rule, write) in rules_of(row) {
                let outcome = match Rule::named(rule) {
                    Some(rule) => check(rule, &row.bytes, write),
                    None => Err("there are no such rules".into()),
                };
                self.faults.extend(outcome.err().map(|fault| format!("{name} in {rule}: {fault}")));
            }
        }
        if !found {
            self.faults.push(format!("{name}: the case of {type_name} has no row"));
        }
    }
}

impl Visitor for Run {
    fn value<T: Message>(&mut self, name: &'static str, value: T) {
        self.each_row((name, type_name::<T>(), false), &|rule, bytes, write| {
            if write {
                writes(rule, &value, bytes)?;
            }
            same("decode", rule.decode::<T>(bytes).as_ref(), Ok(&value))
        });
    }

    fn unknown<T: Message>(&mut self, name: &'static str, holds: fn(&T) -> bool) {
        self.each_row(
            (name, type_name::<T>(), false),
            &|rule, bytes, _| match rule.decode(bytes) {
                Ok(value) if holds(&value) => writes(rule, &value, bytes),
                other => Err(format!("decode gives {other:?}")),
            },
        );
    }

    fn reject<T: Message>(&mut self, name: &'static str, expected: ErrorKind) {
        self.each_row((name, type_name::<T>(), true), &|rule, bytes, _| match rule
            .decode::<T>(bytes)
        {
            Err(error) if error.kind() == expected => Ok(()),
            other => Err(format!("decode gives {other:?}, not {expected:?}")),
        });
    }
}

#[test]
fn every_row_of_the_table_holds_by_value_and_by_bytes() {
    let mut run = Run { rows: rows().into_iter().map(|row| (row, 0)).collect(), faults: vec![] };
    visit(&mut run);
    for (row, met) in run.rows.iter().filter(|(_, met)| *met != 1) {
        run.faults.push(format!("{} in {}: the row has {met} cases", row.name, row.rule));
    }
    assert!(run.faults.is_empty(), "{} faults:\n{}", run.faults.len(), run.faults.join("\n"));
}
