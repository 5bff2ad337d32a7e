//! Integers at the edges of every form that a constraint can give them.

use asn1_core::{Asn1Decode, Asn1Encode, Integer};
use asn1_core_suite::Message;
use num_bigint::BigInt;

use crate::compare::{EVERY_PHASE, TWO_PHASES, holds, is_refused, places};
use crate::model::{Range, Value, range};

/// The numbers around each bound, and where the value or its offset needs another octet.
fn edges(range: &Range) -> Vec<BigInt> {
    let power = |bits: u32| BigInt::from(1) << bits;
    let mut edges: Vec<BigInt> = range.lo.iter().chain(&range.hi).cloned().collect();
    for bits in [0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 120, 128, 136, 144, 1040] {
        edges.extend([power(bits), power(bits) / 2, -power(bits) / 2]);
        edges.extend(range.lo.iter().map(|lo| lo + power(bits)));
    }
    let mut around: Vec<_> = edges.iter().flat_map(|edge| [edge - 1, edge + 0, edge + 1]).collect();
    around.sort();
    around.dedup();
    around
}

fn check<T: Message>(range: &Range, gaps: &[i128], hold: fn(&BigInt) -> Option<T>) {
    let gaps: Vec<_> = gaps.iter().copied().map(BigInt::from).collect();
    for (number, lead) in edges(range).iter().chain(&gaps).zip(EVERY_PHASE.iter().cycle()) {
        let model = Value::Integer(number.clone(), range.clone());
        match hold(number) {
            Some(value) if range.permits(number.clone()) && !gaps.contains(number) => {
                holds(value, &model, &[*lead]);
            }
            value => is_refused(value, &model, &places(&[*lead])),
        }
    }
}

macro_rules! integers {
    ($($test:ident: $type:ty, $bound:ty, ($($range:tt)*);)*) => {$(
        #[test]
        fn $test() {
            #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
            struct Number(#[asn1(range($($range)*))] $type);

            let hold = |number: &BigInt| <$type>::try_from(number).ok().map(Number);
            check(&range!($bound, $($range)*), &[], hold);
        }
    )*};
}

#[allow(clippy::unnecessary_fallible_conversions)]
mod values_have_the_codes_of_the_standard_and_spare_codes_are_refused {
    use super::*;

    integers! {
        in_a_few_bits: i8, i8, (-3..=2);
        in_an_octet_at_the_top_of_the_type: u64, u64, (u64::MAX - 200..=u64::MAX);
        in_two_octets: i16, i16, (-30_000..=30_000);
        in_three_octets: u32, u32, (5..=10_000_000);
        in_49_bits: i64, i64, (-1..=1 << 48);
        in_57_bits: u64, u64, (0..=1 << 56);
        in_a_signed_word: i64, i64, (i64::MIN..=i64::MAX - 1);
        in_half_a_signed_word: i64, i64, (0..=i64::MAX);
        above_a_negative_bound: i64, i64, (-300..);
        above_a_positive_bound: u64, u64, (7..);
        below_a_bound: i32, i32, (..=1000);
        unsigned_and_unconstrained: u64, u64, (..);
        with_a_marker: i64, i64, (-2..=300, extensible);
        unsigned_with_a_marker: u64, u64, (1.., extensible);

        wide_and_unsigned: u128, u128, (0..=u128::MAX);
        wide_and_signed: i128, i128, (i128::MIN..=i128::MAX);
        wide_in_65_bits: i128, i128, (-1..=u64::MAX as i128);
        wide_in_a_few_bits: u128, u128, (1 << 100..=(1 << 100) + 5);
        wide_in_five_octets: i128, i128, (-(1 << 70)..=(1 << 36) - (1 << 70));
        wide_above_a_bound: i128, i128, (i128::MIN..);
        wide_with_a_marker: u128, u128, (3..=1 << 90, extensible);

        big_in_two_octets: Integer, i32, (-1..=256);
        big_in_a_word: Integer, u64, (0..=u64::MAX);
        big_in_128_bits: Integer, u128, (1..=u128::MAX);
        big_above_zero: Integer, i32, (0..);
        big_above_a_negative_bound: Integer, i128, (i128::MIN..);
        big_above_a_positive_bound: Integer, u128, (u128::MAX..);
        big_below_a_bound: Integer, i32, (..=-1);
        big_with_a_marker: Integer, i32, (-5.., extensible);
    }
}

#[test]
fn a_union_has_the_codes_of_its_hull_and_none_for_its_gaps() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Gaps<T>(#[asn1(range = [300..=70_000, -9..=-4, -1..=257])] T);

    let (hull, gaps) = (range!(i32, -9..=70_000), [-3, -2, 258, 299]);
    check(&hull, &gaps, |number| i32::try_from(number).ok().map(Gaps));
    check(&hull, &gaps, |number| Some(Gaps(Integer::from(number))));
}

#[test]
fn an_integer_of_16k_octets_and_more_is_sent_in_fragments() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Both(Integer, #[asn1(range = -1..)] Integer);

    for octets in [16383, 16384, 16385] {
        let number: BigInt = (BigInt::from(1) << (8 * octets - 8)) - 1;
        let models = [range!(i8, ..), range!(i8, -1..)].map(|r| Value::Integer(number.clone(), r));
        holds(Both((&number).into(), number.into()), &Value::Fields(models.into()), TWO_PHASES);
    }
}
