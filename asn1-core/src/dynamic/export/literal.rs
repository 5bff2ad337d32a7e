//! Literals as values of the interpreter.

use alloc::vec::Vec;

use crate::dynamic::Value;
use crate::spec::{Charset, Constraints, Kind, View, Wide};
use crate::types::Integer;
use crate::types::integer::trim;

pub(super) fn integer(number: Wide) -> Value<'static> {
    let small = number.low() as i128;
    if number.is(Wide::signed(small)) {
        Value::Integer(small)
    } else {
        Value::BigInteger(Integer { bytes: trim(&number.to_octets()).into() })
    }
}

/// What a literal stands for in a field with the constraints `c`.
pub(super) fn literal(view: View<'_>, c: &Constraints<'_>) -> Value<'static> {
    let size = c.min as usize;
    let bits = |bit: &dyn Fn(usize) -> bool| Value::BitString((0..size).map(bit).collect());
    let string = |octets: Vec<u8>| match c.charset {
        Charset::Octets => Value::OctetString(octets),
        _ => Value::LegacyText(octets),
    };
    match (view, c.kind) {
        (View::Boolean(value), _) => Value::Boolean(value),
        (View::Real(value), _) if c.width == 32 => Value::Real((value as f32).into()),
        (View::Real(value), _) => Value::Real(value),
        (View::Octets(contents), Kind::Real) => {
            Value::ExactReal(crate::Real::from_contents(contents, true).unwrap_or_default())
        }
        (View::Integer(word), Kind::Bits) => bits(&|at| word.low() >> (size - 1 - at) & 1 == 1),
        (View::Integer(number), _) => integer(number),
        (View::Octets(octets), Kind::Bits) => {
            bits(&|at| octets.get(at / 8).is_some_and(|octet| octet << (at % 8) >= 0x80))
        }
        (View::Octets(octets), _) => string(octets.into()),
        // Held as text, a TeletexString is Latin-1.
        (View::Text(text), _) if c.charset == Charset::Teletex => {
            string(text.chars().map(|c| c as u8).collect())
        }
        (View::Text(text), Kind::Text) if c.charset == Charset::Octets || c.charset.is_legacy() => {
            string(text.into())
        }
        (View::Text(text), _) => Value::Text(text.into()),
        (View::Bits(_) | View::Parts(_) | View::Absent | View::Other, _) => Value::Null,
    }
}
