//! A value of any type.

use alloc::{boxed::Box, string::String, vec::Vec};

use crate::codec::real::is_respelt;
use crate::kept::{Any, Rest, UnknownAdditions, UnknownAlternative, UnknownItem};
use crate::spec::{Constraints, RealForm, Wide};
use crate::types::{
    BitString, Date, DateTime, Duration, GeneralizedTime, Integer, Oid, Real, RelativeOid, Time,
    TimeOfDay, UtcTime,
};

/// The identifier under which a [`Value::Sequence`] keeps unknown additions.
pub(super) const REST: &str = "...";

/// A component of a SEQUENCE or SET.
pub(super) type Component<'a> = (&'a str, Value<'a>);

/// A value of any ASN.1 type. It owns its contents, and borrows its identifiers for `'a`: those
/// of a decoded value are in the [`Schema`](super::Schema).
///
/// `Display` writes ASN.1 value notation: on one line, or with `{:#}` a component a line.
///
/// ```
/// use asn1_core::dynamic::Value;
///
/// let reading = Value::Sequence(vec![
///     ("sensor", Value::Integer(7)),
///     ("site", Value::Choice("name", Box::new(Value::Text("roof".into())))),
/// ]);
/// assert_eq!(reading.get("sensor"), Some(&Value::Integer(7)));
/// assert_eq!(reading.to_string(), r#"{ sensor 7, site name : "roof" }"#);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// NULL.
    Null,
    /// A BOOLEAN.
    Boolean(bool),
    /// An INTEGER.
    Integer(i128),
    /// An INTEGER of any size. A decoder gives this only for one that does not fit an `i128`.
    BigInteger(Integer),
    /// A REAL of base 2, or of base 10 if its type allows no other.
    Real(f64),
    /// A REAL of any precision and either base. A decoder gives this only for one that would be
    /// encoded as another value if it were a `Real`.
    ExactReal(Real),
    /// An item of an ENUMERATED, by its identifier.
    Enumerated(&'a str),
    /// A BIT STRING.
    BitString(BitString),
    /// An OCTET STRING.
    OctetString(Vec<u8>),
    /// A character string whose characters are Unicode's, or an IRI.
    Text(String),
    /// A Teletex, Videotex, Graphic or General string, whose octets may switch character sets.
    LegacyText(Vec<u8>),
    /// An OBJECT IDENTIFIER.
    Oid(Oid),
    /// A RELATIVE-OID.
    RelativeOid(RelativeOid),
    /// A UTCTime.
    UtcTime(UtcTime),
    /// A GeneralizedTime.
    GeneralizedTime(GeneralizedTime),
    /// A DATE.
    Date(Date),
    /// A TIME-OF-DAY.
    TimeOfDay(TimeOfDay),
    /// A DATE-TIME.
    DateTime(DateTime),
    /// A DURATION.
    Duration(Box<Duration>),
    /// Any other TIME.
    Time(Box<Time>),
    /// The components of a SEQUENCE or SET that are present, those of `[[ ]]` among the others.
    ///
    /// A decoder gives them in the order of the definition, with each DEFAULT filled in. An
    /// encoder takes any order, and does not need the defaults.
    Sequence(Vec<(&'a str, Value<'a>)>),
    /// An alternative of a CHOICE, with its identifier.
    Choice(&'a str, Box<Value<'a>>),
    /// The elements of a SEQUENCE OF or SET OF.
    List(Vec<Value<'a>>),
    /// What a string with `CONTAINING` holds.
    Containing(Box<Value<'a>>),
    /// A value of an open type, with the name of the type that its key selects. If there is no key and
    /// two of the types have one name, each has a name of its own here, such as `Integer-2`.
    Open(&'a str, Box<Value<'a>>),
    /// ANY, or a value of an open type whose key the schema does not list.
    Any(Any),
    /// What was left of an encoding. As the last component of a `Sequence` it is left out if it
    /// is empty.
    Rest(Rest),
    /// The additions of a newer peer: a component of a `Sequence`, with the identifier `...`.
    UnknownAdditions(UnknownAdditions),
    /// A newer peer's alternative, in place of a `Choice`.
    UnknownAlternative(UnknownAlternative),
    /// A newer peer's item, in place of an `Enumerated`.
    UnknownItem(UnknownItem),
}

impl Value<'_> {
    /// The component of a SEQUENCE or SET with this identifier, or the value of a CHOICE if that
    /// is its alternative.
    #[must_use]
    pub fn get(&self, identifier: &str) -> Option<&Self> {
        match self {
            Self::Sequence(components) => component(components, identifier),
            Self::Choice(chosen, value) if *chosen == identifier => Some(value),
            _ => None,
        }
    }

    /// Like [`Self::get`], to change it.
    #[must_use]
    pub fn get_mut(&mut self, identifier: &str) -> Option<&mut Self> {
        match self {
            Self::Sequence(components) => {
                components.iter_mut().find(|(name, _)| *name == identifier).map(|(_, value)| value)
            }
            Self::Choice(chosen, value) if *chosen == identifier => Some(value),
            _ => None,
        }
    }
}

#[inline]
pub(super) fn component<'v, 'a>(
    components: &'v [Component<'a>],
    identifier: &str,
) -> Option<&'v Value<'a>> {
    components.iter().find(|(name, _)| *name == identifier).map(|(_, value)| value)
}

/// A float, if the type with the constraints `c` writes that as `real`.
pub(super) fn real(real: Real, c: &Constraints<'_>) -> Value<'static> {
    let (contents, is_decimal) = (real.as_bytes(), matches!(c.detail().real, RealForm::Decimal(_)));
    match crate::types::real::decode(contents, false, false) {
        Ok(float) if !real.is_decimal() || is_decimal && !is_respelt(contents, c) => {
            Value::Real(float)
        }
        _ => Value::ExactReal(real),
    }
}

/// The value of two's complement `contents`, if it fits.
pub(super) fn small_integer(contents: &[u8]) -> Option<i128> {
    (contents.len() <= 16).then(|| Wide::from_octets(contents, true).low() as i128)
}
