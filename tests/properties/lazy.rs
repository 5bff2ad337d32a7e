//! A `Lazy<T>` is a `T`, once `get` has run.

use asn1_core::{Allow, Aper, Asn1Codec, Asn1Encode, BitString, Jer, Lazy, Options, Rules};
use asn1_core_suite::with_rule;

use crate::deferred::{agree, draw, is_written_alike};
use crate::random::{Source, rounds};

/// Gives how many errors waited for a `get`.
fn damage<R: Rules>(s: &mut Source) -> usize {
    let (strict, bytes) = (Options::new(), draw(s).encode::<R>().unwrap());
    let mut waited = 0;
    for depth in 0..6 {
        waited += usize::from(agree::<R>(strict.max_depth(depth), &bytes));
    }
    for _ in 0..30 {
        let bytes = s.damaged(&bytes);
        for options in [strict, strict.lenient(true).allow(Allow::TRAILING_DATA)] {
            waited += usize::from(agree::<R>(options, &bytes));
        }
    }
    waited
}

#[test]
fn a_lazy_value_takes_the_inputs_of_a_plain_one_with_the_same_errors_and_limits() {
    let mut waited = 0;
    rounds(40, |s| {
        waited += with_rule!(s.rule, R => damage::<R>(s));
        if s.rule.is("ber") {
            damage::<Jer>(s);
        }
    });
    assert!(waited > 1000, "{waited}");
}

#[test]
fn a_lazy_value_is_relayed_and_built_to_the_bytes_of_a_plain_one() {
    rounds(40, |s| {
        let message = draw(s);
        with_rule!(s.rule, R => is_written_alike::<R>(&message));
        is_written_alike::<Jer>(&message);
    });
}

/// In aligned PER no padding comes before the bits of `front`, so its size moves all that follows.
#[derive(Asn1Codec)]
struct Shifted<T> {
    #[asn1(size = 0..=15)]
    front: Vec<bool>,
    value: T,
    last: bool,
}

/// The same, with padding only if it has `octets`.
#[derive(Asn1Codec)]
struct Padded {
    #[asn1(size = 0..=15)]
    front: Vec<bool>,
    octets: Option<BitString>,
    last: bool,
}

#[test]
fn a_built_value_gets_the_padding_of_any_place_in_aligned_per() {
    rounds(60, |s| {
        let bits = |s: &mut Source| s.list(0..=15, |s| s.rng.u8(..4) == 0);
        let octets = s.maybe(|s| s.list::<_, BitString>(0..=20, |s| s.rng.u8(..9) == 0));
        let value = Padded { front: bits(s), octets, last: s.bool() };
        let lazy = Lazy::new::<Aper>(&value).unwrap();
        let (front, last) = (bits(s), s.bool());
        let moved = Shifted { front: front.clone(), value: lazy, last };
        assert_eq!(moved.encode::<Aper>(), Shifted { front, value, last }.encode::<Aper>());
    });
}
