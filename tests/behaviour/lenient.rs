//! The faults that a lenient call admits, and those that it does not.

use asn1_core::{Asn1Encode, Der, ErrorKind, Options};
use asn1_core_suite::cases::{self, Expect, Visitor, rows, type_name, visit};
use asn1_core_suite::{Message, Rule, unhex};

use crate::expect::{kind, refusal};

const LENIENT: Options = Options::new().lenient(true);

#[track_caller]
fn admits<T: Message>(der: &str, strictly: ErrorKind, value: T) {
    assert_eq!(refusal::<T>(der).kind(), strictly);
    assert_eq!(LENIENT.decode::<Der, T>(&unhex(der)), Ok(value));
}

#[test]
fn each_named_fault_is_admitted() {
    use ErrorKind::{Constraint, Malformed, NotCanonical, Overflow};
    admits("0203 000005", Malformed, 5i32);
    admits("0202 ff80", Malformed, cases::Int((-128).into()));
    admits("0201 c8", Overflow, 200u8);
    admits("0208 ff*8", Malformed, u64::MAX);
    admits("0208 80 00*7", Overflow, 1u64 << 63);
    admits("1304 2a405f26", Constraint, cases::Printable("*@_&".into()));
    admits("0303 064000", NotCanonical, cases::Named([false, true].into_iter().collect()));
    admits("3003 800105", NotCanonical, cases::Defaults { n: 5, on: true, s: "hi".into() });
    admits("3106 020105 020104", NotCanonical, cases::IntBag(vec![5.into(), 4.into()]));
    admits("0201 06", Constraint, cases::IntSix(6));
    admits("0400", Constraint, cases::OctUpTo5(vec![]));
}

#[test]
fn the_faults_that_per_and_oer_can_have_are_admitted() {
    #[track_caller]
    fn admits<T: Message>(rule: Rule, bytes: &str, strictly: ErrorKind, value: T) {
        assert_eq!(kind(rule.decode::<T>(&unhex(bytes))), strictly);
        assert_eq!(rule.decode_with(LENIENT, &unhex(bytes)), Ok(value));
    }

    use ErrorKind::{Constraint, Malformed, NotCanonical};
    admits(Rule::Uper, "02 0005", Malformed, cases::Int(5.into()));
    admits(Rule::Coer, "02 0005", NotCanonical, cases::Int(5.into()));
    admits(Rule::Aper, "01 40", Constraint, cases::Printable("@".into()));
    admits(Rule::Uper, "01 80", Constraint, cases::Printable("@".into()));
    admits(Rule::Oer, "01 40", Constraint, cases::Printable("@".into()));
    admits(Rule::Coer, "02 06 80", NotCanonical, cases::Named([true].into_iter().collect()));
    admits(Rule::Coer, "80 05", NotCanonical, cases::Defaults { n: 5, on: true, s: "hi".into() });
    admits(Rule::Coer, "0102 0105 0104", NotCanonical, cases::IntBag(vec![5.into(), 4.into()]));
    admits(Rule::Aper, "c0", Constraint, cases::IntSix(6));
    admits(Rule::Oer, "06", Constraint, cases::IntSix(6));
}

#[test]
fn a_signed_integer_keeps_its_sign_and_nothing_wraps() {
    assert_eq!(LENIENT.decode::<Der, i16>(&[2, 1, 0xc8]), Ok(-56));
    assert!(LENIENT.decode::<Der, cases::IntSix>(&[2, 2, 1, 0]).is_err());
}

#[test]
fn encoding_is_strict_all_the_same() {
    assert_eq!(kind(LENIENT.encode::<Der, _>(&cases::IntSix(6))), ErrorKind::Constraint);
    let text = cases::Printable("@".into());
    assert_eq!(LENIENT.encode::<Der, _>(&text), text.encode::<Der>());
}

/// The names of the `reject` rows that a lenient call admits.
struct Admitted(Vec<&'static str>, Vec<cases::Row>);

impl Visitor for Admitted {
    fn value<T: Message>(&mut self, _: &'static str, _: T) {}

    fn unknown<T: Message>(&mut self, _: &'static str, _: fn(&T) -> bool) {}

    fn reject<T: Message>(&mut self, name: &'static str, _: ErrorKind) {
        for row in &self.1 {
            let bytes = &row.bytes;
            let admitted = (row.name, row.type_name, row.expect)
                == (name, type_name::<T>(), Expect::Reject)
                && match Rule::named(row.rule) {
                    Some(Rule::Ber) => LENIENT.decode::<asn1_core::Ber, T>(bytes).is_ok(),
                    Some(Rule::Der) => LENIENT.decode::<Der, T>(bytes).is_ok(),
                    _ => false,
                };
            self.0.extend(admitted.then_some(name));
        }
    }
}

#[test]
fn no_other_fault_of_ber_or_der_in_the_table_is_admitted() {
    let mut admitted = Admitted(vec![], rows());
    visit(&mut admitted);
    admitted.0.sort_unstable();
    admitted.0.dedup();
    let expected = [
        "bits-empty-unused",
        "default-sent",
        "int-out-of-range",
        "int-padded",
        "int-padded-negative",
        "named-zeros-kept",
        "oid-empty",
        "oid-padded-arc",
        "printable-at-sign",
        "setof-unsorted",
        "tag-long-form-small",
        "visible-control",
    ];
    assert_eq!(admitted.0, expected);
}
