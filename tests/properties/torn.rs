//! What a failed `decode_into` leaves: parts of two messages, and blanks that were never filled.

use std::num::NonZero;

use asn1_core::{
    Asn1Codec, Asn1Schema, Compact, GeneralizedTime, Integer, Oid, RelativeOid, UtcTime,
};
use asn1_core_suite::{Rule, hex, with_rule};

use crate::random::{Sample, Source, rounds, sampled};
use crate::samples::for_samples;

// Types for which empty contents are no value, in each place where a blank is made.
sampled! { s;
    #[asn1(automatic_tags)]
    struct Blanks {
        optional: Option<Strict> = s.maybe(Source::draw),
        list: Vec<Strict> = s.list(0..=2, Source::draw),
        boxed: Option<Box<Strict>> = s.maybe(|s| Box::new(s.draw())),
        few: heapless::Vec<Pick, 2> = s.list(0..=2, |s| match s.rng.u8(..3) {
            0 => Pick::Oid(s.oid()),
            1 => Pick::Integer(s.integer()),
            _ => Pick::Both(s.integer(), s.oid()),
        }),
    }

    #[asn1(automatic_tags)]
    struct Strict {
        flag: bool = s.bool(),
        oid: Oid = s.oid(),
        on_heap: Oid<Vec<u8>> = Oid::from_bytes(s.oid().as_bytes().to_vec()).unwrap(),
        relative: RelativeOid = RelativeOid::from_arcs([s.rng.u128(..999)]).unwrap(),
        integer: Integer = s.integer(),
        #[asn1(range = 1..=100_000)]
        bounded: Integer = s.rng.u32(1..=100_000).into(),
        nonzero: NonZero<u8> = NonZero::new(s.rng.u8(1..)).unwrap(),
        utc: UtcTime = UtcTime::from_unix(s.rng.i64(0..1 << 30)).unwrap(),
        time: GeneralizedTime = GeneralizedTime::from_unix(s.rng.i64(0..1 << 30)).unwrap(),
    }
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
pub enum Pick {
    Oid(Oid),
    Integer(Integer),
    Both(Integer, Oid),
}

for_samples!(a_torn_value_can_be_shown_and_is_refused_or_written_validly, kept Kept, blanks Blanks);
fn a_torn_value_can_be_shown_and_is_refused_or_written_validly<T: Sample>() {
    let mut written = 0;
    rounds(3, |s| {
        let ((_, bytes), rule) = (s.message::<T>(), s.rule);
        for len in 0..bytes.len() {
            // A cut shows in the first definite length, so damage is what tears a value there.
            for (input, is_cut) in [(&bytes[..len], true), (&s.damaged(&bytes), false)] {
                let mut value = s.draw::<T>();
                let result = match s.bool() {
                    true => rule.decode_into(&mut value, input),
                    false => with_rule!(rule, R => value.decode_into::<Compact<R>>(input)),
                };
                let place = format!("{rule:?} {} left {value:?}", hex(input));
                if result.is_ok() {
                    assert!(!is_cut, "{place}");
                    continue;
                }
                for to in [rule, Rule::Der] {
                    let Ok(output) = to.encode(&value) else { continue };
                    let error = to.decode::<T>(&output).err();
                    assert_eq!(error, None, "{place}, which is {to:?} {}", hex(&output));
                    written += 1;
                }
            }
        }
    });
    assert!(written > 0);
}
