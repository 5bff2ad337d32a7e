//! The interpreter on `cases.asn`, beside the table and beside the derived types.

use asn1_core::dynamic::{Schema, Type, Value};
use asn1_core::{Error, ErrorKind, Options};
use asn1_core_suite::cases::{Expect, Row, Visitor, rows, type_name, visit};
use asn1_core_suite::{Message, Rule, hex};
use asn1_schema::Import;

use crate::{Check, rules_of, same};

fn schema() -> Schema {
    let import = Import::new().text("cases.asn", include_str!("../cases/cases.asn"));
    Schema::from_bytes(&import.load().unwrap().to_bytes()).unwrap()
}

fn holds(ty: Type<'_>, row: &Row, rule: Rule, write: bool) -> Check {
    let decoded = rule.decode_value(ty, &row.bytes);
    if row.expect == Expect::Reject {
        return same("decode", decoded.ok(), None);
    }
    let value = decoded.map_err(|error| error.to_string())?;
    if write {
        same("encode", rule.encode_value(ty, &value).map(|b| hex(&b)), Ok(hex(&row.bytes)))?;
    }
    // The table has these in words, or in one of several forms that mean the same.
    let free_form = [" of ", "UNKNOWN", "mantissa"].iter().any(|text| row.value.contains(text))
        || ["Named", "Default", "AddedDefault", "WrappedDefault", "Utc", "Gen", "IntBag", "OctBag"]
            .iter()
            .any(|name| row.type_name.starts_with(name));
    let mut shown = value.to_string().replace("{}", "{ }");
    // The table leaves out unknown additions.
    while let Some(start) = shown.find(", _encoded {") {
        shown.replace_range(start..=start + shown[start..].find('}').unwrap(), "");
    }
    if free_form { Ok(()) } else { same("the notation", shown.as_str(), row.value) }
}

#[test]
fn every_row_of_the_table_holds_by_notation_and_by_bytes() {
    let (schema, mut faults) = (schema(), Vec::new());
    for row in rows() {
        let ty = schema.get(row.type_name).unwrap();
        for (rule, write) in rules_of(&row) {
            let outcome = holds(ty, &row, Rule::named(rule).unwrap(), write);
            faults.extend(outcome.err().map(|fault| format!("{} in {rule}: {fault}", row.name)));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// The kind and offset of an error. Paths differ, as Rust names do from identifiers.
type Verdict<T> = Result<T, (ErrorKind, usize)>;

/// What each rule makes of the value that some input decodes to.
type Outcome = Verdict<Vec<Verdict<String>>>;

fn outcome<T>(
    decoded: Result<T, Error>,
    encode: impl Fn(Rule, &T) -> Result<Vec<u8>, Error>,
) -> Outcome {
    let verdict = |error: Error| (error.kind(), error.offset());
    let value = decoded.map_err(verdict)?;
    let encoded = |rule: &Rule| encode(*rule, &value).map(|bytes| hex(&bytes)).map_err(verdict);
    Ok(Rule::ALL.iter().map(encoded).collect())
}

/// No struct of the cases has an `unknown` field, and their REALs are floats.
fn narrow(value: &mut Value<'_>) {
    if let Value::ExactReal(real) = value {
        *value = Value::Real(real.to_f64().unwrap());
    }
    if let Value::Sequence(components) = value {
        components.retain(|(_, value)| !matches!(value, Value::UnknownAdditions(_)));
        components.iter_mut().for_each(|(_, value)| narrow(value));
    }
}

fn mutated(bytes: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..=2) {
        let at = rng.usize(..=bytes.len());
        match rng.u8(..8) {
            _ if at == bytes.len() => bytes.push(rng.u8(..)),
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u8(..)),
            2 => _ = bytes.remove(at),
            3 => bytes[at] = rng.u8(..),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    bytes
}

/// Gives a derived type and the interpreter the same input.
struct Twins {
    schema: Schema,
    rows: Vec<Row>,
    rng: fastrand::Rng,
    accepted: usize,
    refused: usize,
    faults: Vec<String>,
}

impl Twins {
    fn case<T: Message>(&mut self, name: &str) {
        self.compare(name, type_name::<T>(), &|rule, options, bytes| {
            outcome(rule.decode_with::<T>(options, bytes), Rule::encode)
        });
    }

    fn compare(
        &mut self,
        name: &str,
        type_name: &str,
        derived: &dyn Fn(Rule, Options, &[u8]) -> Outcome,
    ) {
        let ty = self.schema.get(type_name).unwrap();
        for row in self.rows.iter().filter(|row| (row.name, row.type_name) == (name, type_name)) {
            let rounds = if row.bytes.len() < 300 { 60 } else { 2 };
            for (rule, _) in rules_of(row) {
                let rule = Rule::named(rule).unwrap();
                for round in 0..rounds {
                    let damaged = (round > 0).then(|| mutated(&row.bytes, &mut self.rng));
                    let bytes = damaged.as_ref().unwrap_or(&row.bytes);
                    let options = Options::new().lenient(round % 4 == 3);
                    let expected = derived(rule, options, bytes);
                    // The Rust type is narrower than the ASN.1 one, or has no `unknown` variant.
                    if let Err((ErrorKind::Overflow | ErrorKind::UnknownExtension, _)) = expected {
                        continue;
                    }
                    // The interpreter holds any integer that is outside its range.
                    if round % 4 == 3 && matches!(expected, Err((ErrorKind::Constraint, _))) {
                        continue;
                    }
                    *if expected.is_ok() { &mut self.accepted } else { &mut self.refused } += 1;
                    let mut decoded = rule.decode_value(ty.options(options), bytes);
                    decoded.iter_mut().for_each(narrow);
                    let got = outcome(decoded, |rule, value| rule.encode_value(ty, value));
                    // A `Value` takes more memory than a field, so a false count may show sooner.
                    if expected.is_err() && matches!(got, Err((ErrorKind::MemoryLimit, _))) {
                        continue;
                    }
                    if let Err(fault) = same("the interpreter", got, expected) {
                        self.faults
                            .push(format!("{name} in {rule:?}, {:.80}: {fault}", hex(bytes)));
                    }
                }
            }
        }
    }
}

impl Visitor for Twins {
    fn value<T: Message>(&mut self, name: &'static str, _: T) {
        self.case::<T>(name);
    }

    fn unknown<T: Message>(&mut self, name: &'static str, _: fn(&T) -> bool) {
        self.case::<T>(name);
    }

    fn reject<T: Message>(&mut self, name: &'static str, _: ErrorKind) {
        self.case::<T>(name);
    }
}

#[test]
fn rows_and_their_mutations_get_the_verdicts_and_bytes_of_derived_types() {
    let (schema, rng) = (schema(), fastrand::Rng::with_seed(1));
    let mut twins = Twins { schema, rows: rows(), rng, accepted: 0, refused: 0, faults: vec![] };
    visit(&mut twins);
    let Twins { accepted, refused, faults, .. } = twins;
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(accepted > 5000 && refused > 5000, "{accepted} accepted, {refused} refused");
}
