//! Random values, which favour the edges where encodings change.

use std::ops::RangeInclusive;

use asn1_core::{BitString, Oid};
use fastrand::Rng;

/// A bound of the range, a number near a power of two, or any other.
pub fn integer<T: TryFrom<i128>>(rng: &mut Rng, range: RangeInclusive<i128>) -> T {
    let (low, high) = (*range.start(), *range.end());
    let widest = (low.unsigned_abs() | high.unsigned_abs() | 1).ilog2();
    let near_power = (1 << rng.u32(..=widest)) + rng.i128(-1..=1);
    let candidates = [low, high, near_power, -near_power, low + near_power];
    let edge = candidates.get(rng.usize(..8)).copied().filter(|value| range.contains(value));
    let value = edge.unwrap_or_else(|| rng.i128(range));
    T::try_from(value).unwrap_or_else(|_| panic!("{value} does not fit the field"))
}

pub fn list<T, C: FromIterator<T>>(
    rng: &mut Rng,
    len: RangeInclusive<i128>,
    mut element: impl FnMut(&mut Rng) -> T,
) -> C {
    (0..integer::<usize>(rng, len)).map(|_| element(rng)).collect()
}

pub fn optional<T>(rng: &mut Rng, value: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    rng.bool().then(|| value(rng))
}

pub fn octets(rng: &mut Rng, len: RangeInclusive<i128>) -> Vec<u8> {
    list(rng, len, |rng| rng.u8(..))
}

pub fn bits(rng: &mut Rng, len: RangeInclusive<i128>) -> BitString {
    list(rng, len, Rng::bool)
}

pub fn text(rng: &mut Rng, len: RangeInclusive<i128>, alphabet: &str) -> String {
    let alphabet: Vec<char> = alphabet.chars().collect();
    list(rng, len, |rng| alphabet[rng.usize(..alphabet.len())])
}

pub fn oid(rng: &mut Rng) -> Oid {
    let mut arcs = vec![rng.u128(..=2), rng.u128(..40)];
    arcs.extend(list::<u128, Vec<_>>(rng, 0..=8, |rng| integer(rng, 0..=u32::MAX.into())));
    Oid::from_arcs(arcs).unwrap()
}
