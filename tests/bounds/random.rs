//! Random values of a type in which padding, presence and lengths all vary.

use asn1_core::{Asn1Encode, BitString};
use asn1_core_suite::Rule;
use fastrand::Rng;

use crate::bound;

#[derive(Asn1Encode)]
#[asn1(automatic_tags, extensible)]
enum Part {
    Flags(bool, Option<bool>, bool),
    Number(u32),
    Bits(#[asn1(size = 0..=19)] BitString),
    Digits(#[asn1(string = numeric, size = 1..=5)] String),
    #[asn1(extension)]
    Later(bool),
}

#[derive(Asn1Encode)]
#[asn1(automatic_tags, extensible)]
struct Mixed {
    first: Option<Part>,
    #[asn1(range = 0..=5)]
    small: u8,
    #[asn1(size = 0..=2)]
    parts: Vec<Part>,
    #[asn1(extension)]
    last: Option<Part>,
}

fn part(rng: &mut Rng) -> Part {
    match rng.u8(..5) {
        0 => Part::Flags(true, rng.bool().then_some(true), false),
        1 => Part::Number(rng.u32(..) >> rng.u32(..10)),
        2 => Part::Bits((0..rng.usize(..=30).min(19)).map(|_| true).collect()),
        3 => Part::Digits("1".repeat(rng.usize(1..=5))),
        _ => Part::Later(true),
    }
}

#[test]
fn no_random_value_passes_the_bound_and_the_longest_comes_near() {
    let rng = &mut Rng::with_seed(5);
    let mut mixed = || {
        // Parts repeat, so that some values have the longest everywhere.
        let seeds = [rng.u64(..), rng.u64(..)];
        let [a, b, c, d] = [(); 4].map(|()| part(&mut Rng::with_seed(seeds[rng.usize(..2)])));
        Mixed {
            first: (rng.u8(..4) > 0).then_some(a),
            small: 5,
            parts: [b, c].into_iter().take(rng.usize(..5)).collect(),
            last: (rng.u8(..4) > 0).then_some(d),
        }
    };
    let values: Vec<Mixed> = (0..4000).map(|_| mixed()).collect();
    for &rule in Rule::ALL {
        let longest = values.iter().map(|value| rule.encoded_len(value).unwrap()).max().unwrap();
        let (bound, padding) = (bound::<Mixed>(rule), if rule == Rule::Aper { 3 } else { 0 });
        assert!((longest..=longest + padding).contains(&bound), "{rule:?}: {longest}, {bound}");
    }
}
