//! The Rust type that holds an ASN.1 type.

use super::{Memory, Style, Writer};
use crate::derived::{RustType, holder};
use crate::model::{Kind, StringKind, Type, TypeId, Wrapper};

/// Octets for a heapless `Oid` or `Integer`: a UUID arc or a certificate's serial number fits.
const SMALL_CAPACITY: u32 = 32;

/// The most elements, characters or octets that the schema admits.
pub(super) fn longest(ty: &Type) -> Option<u128> {
    let size =
        ty.constraints.size.as_ref().filter(|size| !size.extensible)?.root.max()?.unsigned()?;
    Some(if matches!(ty.kind, Kind::BitString(_)) { size.div_ceil(8) } else { size })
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
        let plain = self.unwrapped_type(ty);
        let Some(wrapper) = ty.wrapper else { return plain };
        let name = self.runtime(&format!("{wrapper:?}"));
        // Arena types borrow their bytes, and the others copy them.
        let is_wiped = self.style.memory != Memory::Arena && self.layout.holds_secret(ty);
        if wrapper == Wrapper::Secret || (self.style.memory == Memory::Owned && !is_wiped) {
            return format!("{name}<{plain}>");
        }
        let storage = self.list("u8", self.style.capacity.into());
        if is_wiped {
            format!("{name}<{plain}, {}<{storage}>>", self.runtime("Secret"))
        } else {
            format!("{name}<{plain}, {storage}>")
        }
    }

    fn unwrapped_type(&mut self, ty: &Type) -> String {
        let capacity = capacity(ty, self.style);
        match holder(ty) {
            RustType::Named(id) => self.path(id) + self.lifetime(id),
            RustType::Plain(name, true) => self.runtime(name),
            RustType::Plain(name, false) => name.to_owned(),
            RustType::Integer(primitive) | RustType::Word(primitive) => primitive.name(),
            RustType::Array(size) => format!("[u8; {size}]"),
            RustType::Bytes => self.list("u8", capacity),
            RustType::Text => match self.style.memory {
                Memory::Owned => self.import("alloc::string", "String"),
                Memory::Arena => "&'a str".to_owned(),
                Memory::Heapless => format!("heapless::String<{capacity}>"),
            },
            RustType::Stored(name) => self.stored(name, capacity),
            RustType::List(element) => {
                let element = self.rust_type(element);
                self.list(&element, capacity)
            }
            RustType::Containing(inner) => {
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
