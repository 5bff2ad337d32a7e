//! The compact strategy on the rows of the table, and on damaged copies of them.

use asn1_core::ErrorKind;
use asn1_core_suite::cases::{Row, Visitor, rows, type_name, visit};
use asn1_core_suite::{Message, Rule, assert_strategies_agree};

/// Compares the strategies on the rows of each type that it is shown.
struct Remaining(Vec<Row>);

/// `bytes`, and for each of its first octets a copy that is cut there and some that differ there.
fn variations(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut all = vec![bytes.to_vec()];
    for at in 0..bytes.len().min(if bytes.len() < 300 { 16 } else { 0 }) {
        all.push(bytes[..at].to_vec());
        for change in [0x01, 0x02, 0x08, 0x20, 0x40, 0x80, 0xff] {
            all.push([&bytes[..at], &[bytes[at] ^ change], &bytes[at + 1..]].concat());
        }
    }
    all
}

impl Remaining {
    fn compare(&mut self, name: &str, agree: fn(Rule, &[u8])) {
        for row in self.0.extract_if(.., |row| row.type_name == name) {
            for (rule, _) in crate::rules_of(&row) {
                let rule = Rule::named(rule).expect("known rules");
                variations(&row.bytes).iter().for_each(|bytes| agree(rule, bytes));
            }
        }
    }
}

impl Visitor for Remaining {
    fn value<T: Message>(&mut self, _: &'static str, _: T) {
        self.compare(type_name::<T>(), assert_strategies_agree::<T>);
    }

    fn unknown<T: Message>(&mut self, _: &'static str, _: fn(&T) -> bool) {
        self.compare(type_name::<T>(), assert_strategies_agree::<T>);
    }

    fn reject<T: Message>(&mut self, _: &'static str, _: ErrorKind) {
        self.compare(type_name::<T>(), assert_strategies_agree::<T>);
    }
}

#[test]
fn compact_code_gives_the_same_bytes_and_verdicts_on_every_row_and_its_mutations() {
    let mut remaining = Remaining(rows());
    visit(&mut remaining);
    assert!(remaining.0.is_empty(), "not compared: {:?}", remaining.0);
}
