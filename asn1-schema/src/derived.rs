//! What a type is as a derived Rust type. The interpreter's tables follow the same choices, so that
//! both give the same values.

use asn1_core::__private::TimeType;

use crate::model::{ComponentList, Constraint, Kind, Model, Number, Ranges, Type, TypeId};

/// A longer OCTET STRING of fixed size is a vector, to keep its parent small.
const MAX_ARRAY: u128 = 32;

/// A Rust integer type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Primitive {
    pub signed: bool,
    pub bits: u32,
}

impl Primitive {
    /// The smallest of at least `least` bits for `low..=high`.
    pub fn holding(low: Number, high: Number, signed: bool, least: u32) -> Option<Self> {
        let widths = [8, 16, 32, 64, 128].into_iter().filter(|&bits| bits >= least);
        let holds = |width: &Self| width.range().contains(low) && width.range().contains(high);
        widths.map(|bits| Self { signed, bits }).find(holds)
    }

    /// The smallest for `low..=high`, which is signed only if it must be.
    pub fn smallest(low: Number, high: Number) -> Option<Self> {
        Self::holding(low, high, matches!(low, Number::Negative(_)), 8)
    }

    pub fn range(self) -> Ranges {
        let spare = 128 - self.bits;
        match self.signed {
            true => Ranges::new([(i128::MIN >> spare, i128::MAX >> spare)]),
            false => Ranges::new([(Number::Natural(0), Number::Natural(u128::MAX >> spare))]),
        }
    }

    pub fn name(self) -> String {
        format!("{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
    }
}

/// How a type that is not a struct or enum of its own is held.
#[derive(Clone, Copy)]
pub(crate) enum RustType<'a> {
    Named(TypeId),
    /// A type without storage of its own; `true` if it is one of the runtime's.
    Plain(&'static str, bool),
    Integer(Primitive),
    /// A BIT STRING of fixed size.
    Word(Primitive),
    Array(usize),
    Bytes,
    Text,
    /// A runtime type with a storage parameter.
    Stored(&'static str),
    List(&'a Type),
    Containing(&'a Type),
}

fn integer(ty: &Type, named: impl Iterator<Item = i128>) -> Option<Primitive> {
    let range = ty.constraints.value.as_ref();
    let ends = [range.and_then(|range| range.root.min()), range.and_then(|range| range.root.max())];
    let named: Vec<_> = named.map(Number::from).collect();
    let closed = ends.iter().all(Option::is_some) && range.is_some_and(|range| !range.extensible);
    // Without both bounds it may be a serial number or a key, unless its values have names.
    if ends.contains(&None) && named.is_empty() {
        return None;
    }
    let limits = range.map_or([None; 2], |range| [range.admitted().min(), range.admitted().max()]);
    let numbers = || {
        ends.into_iter()
            .chain(limits)
            .flatten()
            .chain(range.into_iter().flat_map(Constraint::wide_additions))
            .chain(named.iter().chain(&ty.subtype_bounds).copied())
    };
    let (low, high) = (numbers().min()?, numbers().max()?);
    let roomy = Primitive::holding(low, high, true, 64).filter(|_| !closed);
    roomy.or_else(|| Primitive::smallest(low, high))
}

pub(crate) fn holder(ty: &Type) -> RustType<'_> {
    let fixed = ty.constraints.size.as_ref().and_then(Constraint::fixed);
    match (&ty.kind, fixed) {
        (Kind::Reference(id), _) => RustType::Named(*id),
        (Kind::Boolean, _) => RustType::Plain("bool", false),
        (Kind::Real, _) if ty.is_exact => RustType::Plain("Real", true),
        (Kind::Real, _) => RustType::Plain("f64", false),
        (Kind::UtcTime, _) => RustType::Plain("UtcTime", true),
        (Kind::GeneralizedTime, _) => RustType::Plain("GeneralizedTime", true),
        (Kind::Time(ty), _) => RustType::Plain(
            match ty {
                TimeType::Time => "Time",
                TimeType::Date => "Date",
                TimeType::TimeOfDay => "TimeOfDay",
                TimeType::DateTime => "DateTime",
                TimeType::Duration => "Duration",
            },
            true,
        ),
        (Kind::Integer(names), _) => integer(ty, names.iter().map(|named| named.number))
            .map_or(RustType::Stored("Integer"), RustType::Integer),
        (Kind::BitString(names), Some(Number::Natural(size @ 1..=64))) if names.is_empty() => {
            RustType::Word(Primitive {
                signed: false,
                bits: (size as u32).next_power_of_two().max(8),
            })
        }
        (Kind::BitString(_), _) => RustType::Stored("BitString"),
        (Kind::OctetString, Some(Number::Natural(size @ 1..=MAX_ARRAY))) => {
            RustType::Array(size as usize)
        }
        (Kind::OctetString, _) => RustType::Bytes,
        (Kind::String(string), _) if string.is_legacy() => RustType::Bytes,
        (Kind::String(_), _) => RustType::Text,
        (Kind::Oid, _) => RustType::Stored("Oid"),
        (Kind::RelativeOid, _) => RustType::Stored("RelativeOid"),
        (Kind::Any, _) => RustType::Stored("Any"),
        (Kind::List { element, .. }, _) => RustType::List(element),
        (Kind::Containing { inner, .. }, _) => RustType::Containing(inner),
        (
            Kind::Null
            | Kind::Enumerated(_)
            | Kind::Sequence(_)
            | Kind::Set(_)
            | Kind::Choice(_)
            | Kind::Table(_),
            _,
        ) => RustType::Plain("()", false),
    }
}

/// The bits of the Rust integer of at most 64 that holds all of an INTEGER's `range`, and whether
/// it is signed. The interpreter takes any other for one of any size.
pub(crate) fn word(ty: &Type, range: &Constraint) -> Option<(u8, bool)> {
    match holder(ty) {
        RustType::Integer(word @ Primitive { signed, bits: bits @ ..=64 })
            if word.range().covers(range.admitted()) =>
        {
            Some((bits as u8, signed))
        }
        _ => None,
    }
}

/// Whether `automatic_tags` gives the tags that the model has. It does not know that a tag on a
/// parameter is explicit, nor that a component can bring a tag of its own.
pub(crate) fn derive_can_tag(model: &Model, members: &ComponentList) -> bool {
    members.automatic && model.flattened(members).all(|member| matches!(member.ty.tags[..], [tag] if tag.explicit == model.is_untagged(&member.ty.kind)))
}

/// The bits of a value of `ty`. Named bits get back the trailing zeros that a size asks for.
pub(crate) fn padded(bits: &[bool], ty: &Type) -> Vec<bool> {
    let least = ty
        .constraints
        .size
        .as_ref()
        .filter(|_| matches!(&ty.kind, Kind::BitString(names) if !names.is_empty()));
    let least =
        least.and_then(|size| u16::try_from(size.root.min()?.unsigned()?).ok()).unwrap_or(0);
    let mut bits = bits.to_vec();
    bits.resize(bits.len().max(least.into()), false);
    bits
}
