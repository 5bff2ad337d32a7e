//! Values come back from their encodings.

use asn1_core_suite::{Rule, hex, with_rule};

use crate::random::{Sample, rounds};
use crate::samples::for_samples;

for_samples!(a_value_comes_back_from_its_encoding, reals Reals, kept Kept);
fn a_value_comes_back_from_its_encoding<T: Sample>() {
    rounds(100, |s| {
        let ((value, bytes), rule) = (s.message::<T>(), s.rule);
        assert_eq!(rule.decode::<T>(&bytes).as_ref(), Ok(&value), "{rule:?} {}", hex(&bytes));

        let rest = s.octets(1..=12);
        let longer = [&bytes[..], &rest].concat();
        let prefix = with_rule!(rule, R => T::decode_prefix::<R>(&longer));
        assert_eq!(prefix, Ok((value, &rest[..])), "{rule:?} {}", hex(&longer));
    });
}

for_samples!(a_value_survives_every_pair_of_rules, reals Reals);
fn a_value_survives_every_pair_of_rules<T: Sample>() {
    rounds(10, |s| {
        let ((value, bytes), first) = (s.message::<T>(), s.rule);
        let decoded: T = first.decode(&bytes).unwrap();
        for second in Rule::ALL {
            let again = second.encode(&decoded).unwrap();
            assert_eq!(second.decode::<T>(&again).as_ref(), Ok(&value), "{first:?} to {second:?}");
        }
    });
}

for_samples!(canonical_bytes_are_valid_in_the_basic_rules, reals Reals, kept Kept);
fn canonical_bytes_are_valid_in_the_basic_rules<T: Sample>() {
    rounds(20, |s| {
        let basic = if s.rule.is("der cer") { "ber" } else { "oer" };
        if s.rule.is("der cer coer") {
            let (value, bytes) = s.message::<T>();
            assert_eq!(Rule::named(basic).unwrap().decode(&bytes), Ok(value), "{:?}", s.rule);
        }
    });
}
