//! The Rust type that holds an ASN.1 type.

use super::{Memory, Style, Writer};
use crate::model::{Constraint, Kind, Ranges, StringKind, Type, TypeId};

/// A longer OCTET STRING of fixed size is a vector, to keep its parent small.
const MAX_ARRAY: i128 = 32;
/// Octets for a heapless `Oid` or `Integer`: a UUID arc or a certificate's serial number fits.
const SMALL_CAPACITY: u32 = 32;

/// A Rust integer type.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Primitive {
    pub signed: bool,
    pub bits: u32,
}

impl Primitive {
    /// The smallest of at least `least` bits for `low..=high`.
    pub fn holding(low: i128, high: i128, signed: bool, least: u32) -> Self {
        let mut widths = [8, 16, 32, 64]
            .into_iter()
            .filter(|&bits| bits >= least)
            .map(|bits| Self { signed, bits });
        widths
            .find(|width| width.range().contains(low) && width.range().contains(high))
            .unwrap_or(Self { signed, bits: 128 })
    }

    pub fn range(self) -> Ranges {
        let spare = 128 - self.bits;
        let high =
            if self.signed { i128::MAX >> spare } else { i128::MAX >> spare.saturating_sub(1) };
        Ranges::new([(if self.signed { !high } else { 0 }, high)])
    }

    pub fn name(self) -> String {
        format!("{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
    }
}

/// How a type that is not a struct or enum of its own is held.
#[derive(Clone, Copy)]
pub(super) enum Holder<'a> {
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
    let named: Vec<_> = named.collect();
    let closed = ends.iter().all(Option::is_some) && range.is_some_and(|range| !range.extensible);
    // Without both bounds it may be a serial number or a key, unless its values have names.
    if ends.contains(&None) && named.is_empty() {
        return None;
    }
    let limits = range.map_or([None; 2], |range| [range.admitted().min(), range.admitted().max()]);
    let numbers = || ends.into_iter().chain(limits).flatten().chain(named.iter().copied());
    let (low, high) = (numbers().min()?, numbers().max()?);
    Some(if closed {
        Primitive::holding(low, high, low < 0, 8)
    } else {
        Primitive::holding(low, high, true, 64)
    })
}

pub(super) fn holder(ty: &Type) -> Holder<'_> {
    let fixed = ty.constraints.size.as_ref().and_then(Constraint::fixed);
    match (&ty.kind, fixed) {
        (Kind::Reference(id), _) => Holder::Named(*id),
        (Kind::Boolean, _) => Holder::Plain("bool", false),
        (Kind::Real, _) => Holder::Plain("f64", false),
        (Kind::UtcTime, _) => Holder::Plain("UtcTime", true),
        (Kind::GeneralizedTime, _) => Holder::Plain("GeneralizedTime", true),
        (Kind::Integer(names), _) => integer(ty, names.iter().map(|named| named.number))
            .map_or(Holder::Stored("Integer"), Holder::Integer),
        (Kind::BitString(names), Some(size @ 1..=64)) if names.is_empty() => {
            Holder::Word(Primitive::holding(0, (1 << size) - 1, false, 8))
        }
        (Kind::BitString(_), _) => Holder::Stored("BitString"),
        (Kind::OctetString, Some(size @ 1..=MAX_ARRAY)) => Holder::Array(size as usize),
        (Kind::OctetString, _) => Holder::Bytes,
        (Kind::String(string), _) if string.is_legacy() => Holder::Bytes,
        (Kind::String(_), _) => Holder::Text,
        (Kind::Oid, _) => Holder::Stored("Oid"),
        (Kind::RelativeOid, _) => Holder::Stored("RelativeOid"),
        (Kind::Any, _) => Holder::Stored("Any"),
        (Kind::List { element, .. }, _) => Holder::List(element),
        (Kind::Containing { inner, .. }, _) => Holder::Containing(inner),
        (
            Kind::Null
            | Kind::Enumerated(_)
            | Kind::Sequence(_)
            | Kind::Set(_)
            | Kind::Choice(_)
            | Kind::Table(_),
            _,
        ) => Holder::Plain("()", false),
    }
}

/// The bits of the Rust integer of at most 64 that holds an INTEGER, and whether it is signed.
pub(crate) fn word(ty: &Type) -> Option<(u8, bool)> {
    match holder(ty) {
        Holder::Integer(Primitive { signed, bits: bits @ ..=64 }) => Some((bits as u8, signed)),
        _ => None,
    }
}

/// The most elements, characters or octets that the schema admits.
pub(super) fn longest(ty: &Type) -> Option<i128> {
    let size = ty.constraints.size.as_ref().filter(|size| !size.extensible)?.root.max()?;
    Some(if matches!(ty.kind, Kind::BitString(_)) { (size + 7) / 8 } else { size })
}

/// The capacity of a heapless `ty`, in elements or octets.
pub(super) fn capacity(ty: &Type, style: &Style) -> u64 {
    let most = match ty.kind {
        Kind::Oid | Kind::RelativeOid | Kind::Integer(_) => SMALL_CAPACITY,
        _ => longest(ty)
            .and_then(|longest| u32::try_from(longest).ok())
            .map_or(style.capacity, |longest| longest.min(style.capacity)),
    };
    let octets_each = match ty.kind {
        Kind::String(StringKind::Utf8 | StringKind::Universal) => 4,
        Kind::String(StringKind::Bmp) => 3,
        _ => 1,
    };
    u64::from(most.max(1)) * octets_each
}

impl Writer<'_> {
    /// `<'a>` if the definition borrows.
    pub(super) fn lifetime(&self, id: TypeId) -> &'static str {
        if self.layout.borrows[id.0] { "<'a>" } else { "" }
    }

    fn list(&mut self, element: &str, capacity: u64) -> String {
        match self.style.memory {
            Memory::Owned => format!("{}<{element}>", self.import("alloc::vec", "Vec")),
            Memory::Arena => format!("&'a [{element}]"),
            Memory::Heapless => format!("heapless::Vec<{element}, {capacity}>"),
        }
    }

    /// The runtime's `name<S>`.
    pub(super) fn stored(&mut self, name: &str, capacity: u64) -> String {
        let name = self.runtime(name);
        if self.style.memory == Memory::Owned {
            name
        } else {
            format!("{name}<{}>", self.list("u8", capacity))
        }
    }

    pub(super) fn rust_type(&mut self, ty: &Type) -> String {
        let capacity = capacity(ty, self.style);
        match holder(ty) {
            Holder::Named(id) => self.path(id) + self.lifetime(id),
            Holder::Plain(name, true) => self.runtime(name),
            Holder::Plain(name, false) => name.to_owned(),
            Holder::Integer(primitive) | Holder::Word(primitive) => primitive.name(),
            Holder::Array(size) => format!("[u8; {size}]"),
            Holder::Bytes => self.list("u8", capacity),
            Holder::Text => match self.style.memory {
                Memory::Owned => self.import("alloc::string", "String"),
                Memory::Arena => "&'a str".to_owned(),
                Memory::Heapless => format!("heapless::String<{capacity}>"),
            },
            Holder::Stored(name) => self.stored(name, capacity),
            Holder::List(element) => {
                let element = self.rust_type(element);
                self.list(&element, capacity)
            }
            Holder::Containing(inner) => {
                format!("{}<{}>", self.runtime("Containing"), self.rust_type(inner))
            }
        }
    }

    /// The type of member or row `index` of `owner`, behind a pointer if it must be.
    pub(super) fn part_type(&mut self, owner: TypeId, index: usize, ty: &Type) -> String {
        let plain = self.rust_type(ty);
        match self.style.memory {
            _ if !self.layout.is_boxed(owner, index) => plain,
            Memory::Arena => format!("&'a {plain}"),
            _ => format!("{}<{plain}>", self.import("alloc::boxed", "Box")),
        }
    }
}
