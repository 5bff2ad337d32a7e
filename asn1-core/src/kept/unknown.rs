//! What a newer peer sent, kept to be encoded again unchanged.

use core::hash::{Hash, Hasher};

use crate::codec::{Additions, Alternative};
use crate::types::Lends;

/// A `Vec` would make every extensible struct a word larger, for bytes that are rarely there, and
/// the discriminants of an enum eight-byte constants.
#[cfg(feature = "alloc")]
type Boxed = alloc::boxed::Box<[u8]>;
#[cfg(not(feature = "alloc"))]
type Boxed = crate::types::Owned;

/// The additions to a SEQUENCE or SET that this version of the type does not have.
///
/// This is the type of a field marked `unknown`; a new value has [`Default::default`]. `S` is the
/// storage. Unless it is empty, it can only be written in the family of rules that it came from.
#[derive(Clone, Copy, Debug)]
pub struct UnknownAdditions<S = Boxed> {
    pub(crate) kept: Option<(Additions, S)>,
}

impl<S> UnknownAdditions<S> {
    /// No additions.
    #[must_use]
    pub const fn new() -> Self {
        Self { kept: None }
    }
}

impl<S> Default for UnknownAdditions<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> UnknownAdditions<S> {
    /// The additions as they were kept: in BER their elements, in JER their members with commas
    /// between them, and in PER and OER the octets that hold them and their presence bits.
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.kept.as_ref().map_or(&[], |(_, bytes)| bytes.__lend())
    }
}

impl<S: AsRef<[u8]>> UnknownAdditions<S> {
    /// Whether the peer sent nothing that we do not know.
    pub fn is_empty(&self) -> bool {
        self.parts().is_none()
    }

    fn parts(&self) -> Option<(Additions, &[u8])> {
        let (additions, bytes) = self.kept.as_ref()?;
        Some((*additions, bytes.as_ref())).filter(|(_, bytes)| !bytes.is_empty())
    }
}

/// The bits that mean something: the unknown presence bits, then the unknown additions.
fn significant((kept, bytes): (Additions, &[u8])) -> impl Iterator<Item = bool> {
    let presence = kept.lead()..kept.lead() + usize::from(kept.count);
    let additions = kept.tail as usize..(bytes.len() * 8).saturating_sub(kept.trail());
    presence
        .chain(additions)
        .map(|bit| bytes.get(bit / 8).is_some_and(|octet| octet << (bit % 8) >= 0x80))
}

impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<UnknownAdditions<T>> for UnknownAdditions<S> {
    fn eq(&self, other: &UnknownAdditions<T>) -> bool {
        match (self.parts(), other.parts()) {
            (Some(a), Some(b)) => {
                (a.0.rules.family(), a.0.count) == (b.0.rules.family(), b.0.count)
                    && significant(a).eq(significant(b))
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl<S: AsRef<[u8]>> Eq for UnknownAdditions<S> {}

impl<S: AsRef<[u8]>> Hash for UnknownAdditions<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().into_iter().flat_map(significant).for_each(|bit| bit.hash(state));
    }
}

/// An alternative of a CHOICE that this version of the type does not have.
///
/// This is what a variant marked `unknown` holds. `S` is the storage. It can only be written in
/// the family of rules that it came from.
#[derive(Clone, Copy, Debug)]
pub struct UnknownAlternative<S = Boxed> {
    pub(crate) kept: Alternative,
    pub(crate) bytes: S,
}

impl<'s, 'a, S: Lends<'s, 'a>> UnknownAlternative<S> {
    /// The encoding: in PER that of the value alone, in other rules with what names it.
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.bytes.__lend()
    }
}

impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<UnknownAlternative<T>> for UnknownAlternative<S> {
    fn eq(&self, other: &UnknownAlternative<T>) -> bool {
        (self.kept.rules.family(), self.kept.index, self.bytes.as_ref())
            == (other.kept.rules.family(), other.kept.index, other.bytes.as_ref())
    }
}

impl<S: AsRef<[u8]>> Eq for UnknownAlternative<S> {}

impl<S: AsRef<[u8]>> Hash for UnknownAlternative<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kept.index, self.bytes.as_ref()).hash(state);
    }
}

/// An item of an ENUMERATED that this version of the type does not have.
///
/// This is what a variant marked `unknown` holds. PER sends an item's place and the other binary
/// rules its number, and neither can be told from the other, so it cannot pass between the two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct UnknownItem {
    pub(crate) number: i64,
    pub(crate) indexed: bool,
}

impl UnknownItem {
    /// The item's number, if the rules sent it.
    #[must_use]
    pub const fn number(self) -> Option<i64> {
        if self.indexed { None } else { Some(self.number) }
    }

    /// The item's place among the additions, from 0, if it came in PER.
    #[must_use]
    pub const fn index(self) -> Option<u64> {
        if self.indexed { Some(self.number as u64) } else { None }
    }
}
