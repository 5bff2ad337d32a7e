//! X.696 in its canonical form, clause by clause and with no thought of speed.

use asn1_core_suite::tlv::length;
use num_bigint::BigInt;

use crate::model::{Alphabet, Range, Value};

/// 8.6: a length determinant is that of DER.
fn counted(octets: &[u8]) -> Vec<u8> {
    [&length(octets.len()), octets].concat()
}

/// Whether a string has no length, unless its `count` is not the fixed one and so has no code.
fn is_fixed(count: usize, size: &Range) -> Option<bool> {
    let fixed = size.is_single() && !size.marker;
    (!fixed || size.has(count)).then_some(fixed)
}

/// 14 and 27
fn string(octets: &[u8], count: usize, size: &Range) -> Option<Vec<u8>> {
    Some(if is_fixed(count, size)? { octets.to_vec() } else { counted(octets) })
}

fn packed(bits: &[bool]) -> Vec<u8> {
    let octet = |bits: &[bool]| (0..).zip(bits).map(|(at, bit)| u8::from(*bit) << (7 - at)).sum();
    bits.chunks(8).map(octet).collect()
}

/// 13
fn bit_string(octets: &[u8], count: usize, size: &Range) -> Option<Vec<u8>> {
    let unused = [(8 * octets.len() - count) as u8];
    Some(if is_fixed(count, size)? {
        octets.to_vec()
    } else {
        counted(&[&unused, octets].concat())
    })
}

/// 10
fn integer(number: &BigInt, range: &Range) -> Option<Vec<u8>> {
    let (lo, hi) = if range.marker { (&None, &None) } else { (&range.lo, &range.hi) };
    let unsigned = lo.as_ref().is_some_and(|lo| *lo >= BigInt::ZERO);
    let shortest = |number: &BigInt| match unsigned {
        true => number.to_biguint().map(|number| number.to_bytes_be()),
        false => Some(number.to_signed_bytes_be()),
    };
    let octets = shortest(number)?;
    let (Some(lo), Some(hi)) = (lo, hi) else { return Some(counted(&octets)) };
    match shortest(lo)?.len().max(shortest(hi)?.len()).next_power_of_two() {
        width @ ..=8 => {
            let sign = if *number < BigInt::ZERO { 0xff } else { 0 };
            Some([vec![sign; width.checked_sub(octets.len())?], octets].concat())
        }
        _ => Some(counted(&octets)),
    }
}

fn joined<'v>(values: impl IntoIterator<Item = &'v Value>) -> Option<Vec<u8>> {
    Some(values.into_iter().map(encode).collect::<Option<Vec<_>>>()?.concat())
}

/// 16
fn extensible(root: &[Option<Value>], additions: &[Option<Value>]) -> Option<Vec<u8>> {
    let presence = |all: &[Option<Value>]| all.iter().map(Option::is_some).collect::<Vec<_>>();
    let extended = presence(additions).contains(&true);
    let mut out = packed(&[vec![extended], presence(root)].concat());
    out.extend(joined(root.iter().flatten())?);
    if extended {
        out.extend(bit_string(&packed(&presence(additions)), additions.len(), &Range::any_size())?);
        for addition in additions.iter().flatten() {
            out.extend(counted(&encode(addition)?));
        }
    }
    Some(out)
}

/// 8.7
fn context_tag(number: usize) -> Vec<u8> {
    if number < 63 {
        return vec![0x80 | number as u8];
    }
    let group = |place: u32| (number >> (7 * place)) as u8 & 0x7f | u8::from(place > 0) << 7;
    [0xbf].into_iter().chain((0..=number.ilog2() / 7).rev().map(group)).collect()
}

/// The encoding, unless a value outside its constraint has no code.
pub fn encode(value: &Value) -> Option<Vec<u8>> {
    match value {
        Value::Boolean(bit) => Some(vec![if *bit { 0xff } else { 0 }]),
        Value::Integer(number, range) => integer(number, range),
        Value::Octets(octets, size) => string(octets, octets.len(), size),
        Value::Bits(bits, size) => bit_string(&packed(bits), bits.len(), size),
        Value::Text(text, Alphabet(_, width), size) => {
            let octets = |code: char| u32::from(code).to_be_bytes().into_iter().skip(4 - width);
            string(&text.chars().flat_map(octets).collect::<Vec<_>>(), text.chars().count(), size)
        }
        Value::List(all, _) => {
            Some([integer(&all.len().into(), &Range::any_size())?, joined(all)?].concat())
        }
        Value::Fields(all) => joined(all),
        Value::Extensible(root, additions) => extensible(root, additions),
        Value::Chosen(0, value) => Some([context_tag(0), encode(value)?].concat()),
        Value::Chosen(index, value) => {
            Some([context_tag(*index), counted(&encode(value)?)].concat())
        }
        Value::Open(inner) => Some(counted(&encode(inner)?)),
        Value::InOctets(inner, size) => encode(inner).and_then(|all| string(&all, all.len(), size)),
        Value::InBits(inner, size) => {
            encode(inner).and_then(|all| bit_string(&all, 8 * all.len(), size))
        }
    }
}
