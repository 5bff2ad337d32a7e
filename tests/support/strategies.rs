//! Compares the compact strategy with the inlined one.

use asn1_core::{Allow, Compact, Error, Options};

use crate::{Message, Rule, hex};

/// What a value encodes to in each strategy, and how it is shown.
type Outcome = Result<([Result<Vec<u8>, Error>; 2], String), Error>;

fn outcomes<T: Message>(rule: Rule, options: Options, bytes: &[u8]) -> [Outcome; 2] {
    let outcome = |decoded: Result<T, Error>| {
        let value = decoded?;
        let compact = with_rule!(rule, R => value.encode::<Compact<R>>());
        Ok(([rule.encode(&value), compact], format!("{value:?}")))
    };
    let compact = with_rule!(rule, R => options.decode::<Compact<R>, T>(bytes));
    [outcome(rule.decode_with(options, bytes)), outcome(compact)]
}

fn compare(rule: Rule, bytes: &[u8], outcomes: fn(Rule, Options, &[u8]) -> [Outcome; 2]) {
    // A call that admits faults gives values that cannot be encoded, and so the errors of encoding too.
    let tight = Options::new().max_depth(3).max_memory(bytes.len());
    for options in [Options::new(), Options::new().allow(Allow::ALL), tight] {
        let [inlined, compact] = outcomes(rule, options, bytes);
        assert_eq!(compact, inlined, "{rule:?} {options:?} {}", hex(bytes));
        if let Ok(([inlined, compact], value)) = inlined {
            assert_eq!(compact, inlined, "{rule:?} {value}");
        }
    }
}

/// Panics unless both strategies make the same value or error of `bytes`, and the same bytes or
/// error of that value.
pub fn assert_strategies_agree<T: Message>(rule: Rule, bytes: &[u8]) {
    compare(rule, bytes, outcomes::<T>);
}
