//! Values of defaults, constants and keys.

use std::hash::{Hash, Hasher};

use asn1_core::{Asn1Decode, Asn1Encode, Der};

use super::{Number, RealForm, Type};

/// A value. Its type says how to read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Of NULL.
    Null,
    /// Of BOOLEAN.
    Boolean(bool),
    /// Of INTEGER.
    Integer(Number),
    /// Of REAL: a zero, a special value, or a number of base 2 that an `f64` holds.
    Real(Real),
    /// Of REAL: any other, such as one of base 10.
    ExactReal(asn1_core::Real),
    /// Of ENUMERATED: the identifier of the item.
    Enumerated(String),
    /// Of BIT STRING, first bit first. With named bits there are no trailing zeros.
    Bits(Vec<bool>),
    /// Of OCTET STRING.
    Octets(Vec<u8>),
    /// Of a character string or a time.
    Text(String),
    /// Of OBJECT IDENTIFIER or RELATIVE-OID: the arcs.
    Oid(Vec<u128>),
    /// Of SEQUENCE or SET: the components that are written, those of groups among the rest.
    Sequence(Vec<(String, Value)>),
    /// Of CHOICE.
    Choice(String, Box<Value>),
    /// Of SEQUENCE OF or SET OF.
    List(Vec<Value>),
    /// Of an open type: the key of its row, and a value of that row's type.
    Open(Box<Value>, Box<Value>),
    /// Of an open type, with the type that it is written with. It is replaced where it can be.
    Typed(Box<Type>, Box<Value>),
    /// Of an open type without a table, or without a row for it: its encoding in DER.
    Encoded(Vec<u8>),
    /// Of a string with `CONTAINING`: the value inside.
    Containing(Box<Value>),
    /// Of an open type and written without its type, or of a `CONTAINING` and written as bits.
    /// It is never in a default or a key: such a component is OPTIONAL instead, with a note.
    Opaque,
}

/// A value of REAL. Minus zero differs from zero, and NOT-A-NUMBER equals itself.
#[derive(Clone, Copy, Debug)]
pub struct Real(pub f64);

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Real {}

impl Hash for Real {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl From<asn1_core::Real> for Value {
    fn from(exact: asn1_core::Real) -> Self {
        match exact.to_f64().filter(|&float| exact == float.into()) {
            Some(float) => Self::Real(Real(float)),
            None => Self::ExactReal(exact),
        }
    }
}

/// The float that a type of this `form` reads for `exact`. If its base is 10, it must write the same
/// digits again.
pub(crate) fn float_of(exact: &asn1_core::Real, form: Option<RealForm>) -> Option<f64> {
    let float = f64::decode::<Der>(&exact.encode::<Der>().ok()?).ok()?;
    let is_respelt = || format!("{float:e}").parse().ok().as_ref() != Some(exact);
    (form != Some(RealForm::Decimal) || !is_respelt()).then_some(float)
}

impl Value {
    /// Whether no part of it is a value of an open type or of a `CONTAINING`.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Opaque
            | Self::Open(..)
            | Self::Typed(..)
            | Self::Encoded(_)
            | Self::Containing(_) => false,
            Self::Sequence(components) => components.iter().all(|(_, value)| value.is_known()),
            Self::Choice(_, value) => value.is_known(),
            Self::List(values) => values.iter().all(Self::is_known),
            _ => true,
        }
    }

    /// Its [`Self::Typed`] parts: the type that each is written with, and that whole part.
    pub(crate) fn typed_parts(&self) -> Vec<(&Type, &Self)> {
        match self {
            Self::Typed(ty, value) => [vec![(&**ty, self)], value.typed_parts()].concat(),
            Self::Choice(_, value) | Self::Open(_, value) | Self::Containing(value) => {
                value.typed_parts()
            }
            Self::Sequence(all) => all.iter().flat_map(|(_, value)| value.typed_parts()).collect(),
            Self::List(all) => all.iter().flat_map(Self::typed_parts).collect(),
            _ => Vec::new(),
        }
    }

    /// Roughly the work of copying it.
    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::Bits(bits) => bits.len() / 32,
            Self::Octets(octets) => octets.len() / 32,
            Self::Text(text) => text.len() / 32,
            Self::ExactReal(exact) => exact.as_bytes().len() / 32,
            Self::Oid(arcs) => arcs.len() / 2,
            Self::Sequence(components) => components.iter().map(|(_, value)| value.weight()).sum(),
            Self::Choice(_, value) | Self::Containing(value) | Self::Typed(_, value) => {
                value.weight()
            }
            Self::Open(key, value) => key.weight() + value.weight(),
            Self::List(values) => values.iter().map(Self::weight).sum(),
            _ => 0,
        }
    }
}
