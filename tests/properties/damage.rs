//! Input that was cut or changed.

use std::any::TypeId;

use asn1_core::{Allow, ErrorKind, Options};
use asn1_core_suite::hex;

use crate::random::{Sample, rounds};
use crate::samples::{Versioned, for_samples};

for_samples!(every_truncation_is_called_one, reals Reals, kept Kept);
fn every_truncation_is_called_one<T: Sample>() {
    rounds(6, |s| {
        let ((_, bytes), rule) = (s.message::<T>(), s.rule);
        for len in 0..bytes.len() {
            let result = rule.decode::<T>(&bytes[..len]);
            let kind = result.as_ref().err().map(asn1_core::Error::kind);
            let expected = Some(ErrorKind::Truncated);
            assert_eq!(kind, expected, "{rule:?}, {len} bytes of {}: {result:?}", hex(&bytes));
        }
    });
}

for_samples!(damage_gives_an_error_or_a_valid_value, reals Reals, kept Kept);
fn damage_gives_an_error_or_a_valid_value<T: Sample>() {
    rounds(15, |s| {
        let ((_, bytes), rule) = (s.message::<T>(), s.rule);
        let is_per = rule.is("aper uper");
        let unit = if is_per { 8 } else { 1 };
        for _ in 0..30 {
            let bytes = s.damaged(&bytes);
            let place = || format!("{rule:?} {}", hex(&bytes));
            let admitted = rule.decode_with::<T>(Options::new().allow(Allow::ALL), &bytes);
            match rule.decode::<T>(&bytes) {
                Ok(value) => {
                    assert_eq!(format!("{admitted:?}"), format!("Ok({value:?})"), "{}", place());
                    let again = match rule.encode(&value) {
                        // PER reads a local time, though it may write only UTC (X.691 10.6.5).
                        Err(e) if is_per && e.to_string().contains("a local time") => continue,
                        again => again.unwrap_or_else(|e| panic!("{}: {e}", place())),
                    };
                    assert!(same(&rule.decode(&again), &Ok(value)), "{}", place());
                }
                Err(error) => assert!(error.offset() <= bytes.len() * unit, "{}: {error}", place()),
            }
        }
    });
}

// Not `Reals`: a float does not keep the base of a REAL.
for_samples!(what_canonical_rules_accept_encodes_to_the_same_bytes, kept Kept);
fn what_canonical_rules_accept_encodes_to_the_same_bytes<T: Sample>() {
    let mut accepted = 0;
    rounds(25, |s| {
        let ((_, bytes), rule) = (s.message::<T>(), s.rule);
        for _ in 0..if rule.is("der cer coer") { 40 } else { 0 } {
            let bytes = s.damaged(&bytes);
            if let Ok(value) = rule.decode::<T>(&bytes) {
                accepted += 1;
                let again = rule.encode(&value).unwrap();
                if !(rule.is("coer") && is_from_an_older_peer::<T>(&bytes, &again)) {
                    assert_eq!(hex(&again), hex(&bytes), "{rule:?}");
                }
            }
        }
    });
    assert!(accepted > 50, "only {accepted} inputs were accepted");
}

/// Whether `sent` differs from `ours` only in having fewer than the four presence bits of the
/// additions of a `Versioned` (X.696 16.4), as an older version of that type would.
fn is_from_an_older_peer<T: Sample>(sent: &[u8], ours: &[u8]) -> bool {
    let at = sent.iter().zip(ours).take_while(|(a, b)| a == b).count();
    TypeId::of::<T>() == TypeId::of::<Versioned>()
        && sent[..at].ends_with(&[2])
        && matches!((&sent[at..], &ours[at..]), ([5..8, a @ ..], [4, b @ ..]) if a == b)
}

for_samples!(decoding_into_any_value_equals_decoding_afresh, reals Reals, kept Kept);
fn decoding_into_any_value_equals_decoding_afresh<T: Sample>() {
    rounds(6, |s| {
        let (mut value, rule) = (s.draw::<T>(), s.rule);
        for _ in 0..30 {
            let (_, mut bytes) = s.message::<T>();
            match s.rng.u8(..4) {
                0 => bytes = s.damaged(&bytes),
                1 => bytes.truncate(s.rng.usize(..bytes.len())),
                _ => {}
            }
            let (fresh, reused) = (rule.decode::<T>(&bytes), rule.decode_into(&mut value, &bytes));
            let (fresh, reused) = (fresh.as_ref(), reused.as_ref().map(|()| &value));
            assert!(same(&fresh, &reused), "{rule:?} {}:\n{fresh:?}\n{reused:?}", hex(&bytes));
            if let (Ok(fresh), Ok(reused)) = (fresh, reused) {
                assert_eq!(rule.encode(fresh), rule.encode(reused), "{rule:?} {}", hex(&bytes));
            }
        }
    });
}

/// Equality, for values that may hold a NaN.
fn same<T: PartialEq + std::fmt::Debug>(a: &T, b: &T) -> bool {
    a == b || format!("{a:?}").contains("NaN") && format!("{a:?}") == format!("{b:?}")
}
