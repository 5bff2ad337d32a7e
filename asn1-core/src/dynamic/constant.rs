//! The values in a blob: defaults and keys.
//!
//! They have a form of their own, so that a program with one rule does not need a second one.

use alloc::{boxed::Box, vec::Vec};

use super::blob::{Reader, Writer, code};
use super::time::HAS_TIMES;
use super::value::{Value, small_integer};
use crate::codec::{RuleId, Time};
use crate::kept::{Any, Marks};
use crate::spec::Wide;
use crate::types::iso::{Text, TimeType};
use crate::types::{BitString, Oid, OidBytes, RelativeOid};

pub(super) const MAX_DEPTH: u8 = 64;

/// The value that is all of `bytes`.
pub(super) fn read(bytes: &[u8]) -> Option<Value<'_>> {
    let mut r = Reader(bytes);
    nested(&mut r, MAX_DEPTH).filter(|_| r.0.is_empty())
}

fn nested<'b>(r: &mut Reader<'b>, depth: u8) -> Option<Value<'b>> {
    let depth = depth.checked_sub(1)?;
    Some(match r.octet()? {
        code::NULL => Value::Null,
        code::BOOLEAN => Value::Boolean(r.octet()? != 0),
        code::INTEGER => {
            let octets = r.octets()?;
            let wide = Some(Wide::from_octets(octets, true))
                .filter(|wide| wide.is_finite() && !wide.is_negative());
            let large = || Some(Value::BigInteger(wide?.low().into()));
            small_integer(octets).map(Value::Integer).or_else(large)?
        }
        code::REAL => Value::Real(f64::from_be_bytes(r.octets()?.try_into().ok()?)),
        code::EXACT_REAL => Value::ExactReal(crate::Real::from_contents(r.octets()?, true).ok()?),
        code::ENUMERATED => Value::Enumerated(r.text()?),
        code::BITS => {
            let len = r.below(usize::MAX)?;
            Value::BitString(BitString::new(r.octets()?.to_vec(), len).ok()?)
        }
        code::OCTETS => Value::OctetString(r.octets()?.to_vec()),
        code::UTF8 => Value::Text(r.text()?.into()),
        code::TELETEX => Value::LegacyText(r.octets()?.to_vec()),
        code::OID => Value::Oid(Oid::from_bytes(OidBytes::copy_from(r.octets()?)?).ok()?),
        code::RELATIVE_OID => {
            Value::RelativeOid(RelativeOid::from_bytes(OidBytes::copy_from(r.octets()?)?).ok()?)
        }
        code::UTC_TIME => Value::UtcTime(Time::from_text(r.octets()?, false).ok()?),
        code::GENERALIZED_TIME => Value::GeneralizedTime(Time::from_text(r.octets()?, false).ok()?),
        code::TIME if HAS_TIMES => {
            Value::parse_time(TimeType::with_tag(r.octet()?.into())?, r.text()?).ok()?
        }
        code::ENCODED => {
            Value::Any(Any { rules: RuleId::Der, marks: Marks::NONE, bytes: r.octets()?.to_vec() })
        }
        code::CHOICE => Value::Choice(r.text()?, Box::new(nested(r, depth)?)),
        code::OPEN => Value::Open(r.text()?, Box::new(nested(r, depth)?)),
        code::OCTETS_CONTAINING => Value::Containing(Box::new(nested(r, depth)?)),
        code::SEQUENCE => {
            let mut components = Vec::new();
            for _ in 0..r.count()? {
                components.push((r.text()?, nested(r, depth)?));
            }
            Value::Sequence(components)
        }
        code::SEQUENCE_OF => {
            let mut elements = Vec::new();
            for _ in 0..r.count()? {
                elements.push(nested(r, depth)?);
            }
            Value::List(elements)
        }
        _ => return None,
    })
}

pub(super) fn to_bytes(value: &Value<'_>) -> Vec<u8> {
    let mut w = Writer::default();
    write(&mut w, value);
    w.0
}

fn write(w: &mut Writer, value: &Value<'_>) {
    if let Some((ty, parts)) = value.as_time() {
        w.0.extend([code::TIME, ty as u8]);
        return w.octets(parts.text().unwrap_or(Text::EMPTY).as_str().as_bytes());
    }
    let mut coded = |code: u8, octets: &[u8]| {
        w.octet(code);
        w.octets(octets);
    };
    let mut text = [0; 32];
    match value {
        Value::Real(value) => coded(code::REAL, &value.to_be_bytes()),
        Value::ExactReal(value) => coded(code::EXACT_REAL, value.as_bytes()),
        Value::Enumerated(name) => coded(code::ENUMERATED, name.as_bytes()),
        Value::OctetString(octets) => coded(code::OCTETS, octets),
        Value::Text(text) => coded(code::UTF8, text.as_bytes()),
        Value::LegacyText(octets) => coded(code::TELETEX, octets),
        Value::Oid(oid) => coded(code::OID, oid.as_bytes()),
        Value::RelativeOid(oid) => coded(code::RELATIVE_OID, oid.as_bytes()),
        Value::UtcTime(time) => {
            let len = time.to_text(false, &mut text).unwrap_or(0);
            coded(code::UTC_TIME, &text[..len]);
        }
        Value::GeneralizedTime(time) => {
            let len = time.to_text(false, &mut text).unwrap_or(0);
            coded(code::GENERALIZED_TIME, &text[..len]);
        }
        Value::Choice(name, value) => {
            coded(code::CHOICE, name.as_bytes());
            write(w, value);
        }
        Value::Open(name, value) => {
            coded(code::OPEN, name.as_bytes());
            write(w, value);
        }
        Value::Containing(value) => {
            w.octet(code::OCTETS_CONTAINING);
            write(w, value);
        }
        Value::Any(any) if any.to_der().is_ok_and(|der| der.as_bytes() == any.as_bytes()) => {
            coded(code::ENCODED, any.as_bytes())
        }
        Value::Null => w.octet(code::NULL),
        Value::Boolean(value) => w.0.extend([code::BOOLEAN, u8::from(*value)]),
        Value::Integer(value) => {
            w.octet(code::INTEGER);
            w.bound(Wide::signed(*value));
        }
        Value::BigInteger(value) => {
            w.octet(code::INTEGER);
            w.octets(value.as_bytes());
        }
        Value::BitString(bits) => {
            w.octet(code::BITS);
            w.count(bits.len());
            w.octets(bits.as_bytes());
        }
        Value::Sequence(components) => {
            w.octet(code::SEQUENCE);
            w.count(components.len());
            for (name, value) in components {
                w.octets(name.as_bytes());
                write(w, value);
            }
        }
        Value::List(elements) => {
            w.octet(code::SEQUENCE_OF);
            w.count(elements.len());
            elements.iter().for_each(|value| write(w, value));
        }
        // No other value can be a constant, and loading refuses this code.
        _ => w.octet(code::ANY),
    }
}
