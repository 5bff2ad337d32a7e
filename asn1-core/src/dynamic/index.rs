//! An index by hashes, which finds an entry of a long list without trying each.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::value::{Component, Value, component};

/// A table with at most this many entries is searched in order.
pub(super) const SHORT: usize = 16;

/// Positions by the hashes of their keys. The caller compares the keys themselves.
#[derive(Clone, Default)]
pub(super) struct Index(Vec<(u64, u32)>);

impl Index {
    pub fn new(entries: Vec<(u64, u32)>) -> Self {
        // A heap sorts in a fraction of the code of `sort_unstable`.
        Self(BinaryHeap::from(entries).into_sorted_vec())
    }

    /// The places of `names`.
    pub fn of_names<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        Self::new(names.map(|name| hash(0, name.as_bytes())).zip(0..).collect())
    }

    /// The positions that may have the key with this hash, the lowest first.
    pub fn with_hash(&self, hash: u64) -> impl Iterator<Item = usize> {
        let from = &self.0[self.0.partition_point(|(own, _)| *own < hash)..];
        from.iter().take_while(move |(own, _)| *own == hash).map(|(_, at)| *at as usize)
    }

    /// For [`Self::of_names`], the places that may have `name`.
    pub fn with_name(&self, name: &str) -> impl Iterator<Item = usize> {
        self.with_hash(hash(0, name.as_bytes()))
    }
}

/// FNV-1a, from a `seed`.
pub(super) fn hash(seed: u64, bytes: &[u8]) -> u64 {
    let start = (seed ^ 0xcbf2_9ce4_8422_2325).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bytes.iter().fold(start, |sum, byte| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

/// The components of a value that is to be encoded.
pub(super) struct Given<'v, 'a> {
    pub all: &'v [Component<'a>],
    /// The key that the value is given.
    pub outer: Option<&'v Value<'a>>,
    index: Option<Index>,
}

impl<'v, 'a> Given<'v, 'a> {
    #[inline]
    pub fn new(all: &'v [Component<'a>], outer: Option<&'v Value<'a>>) -> Self {
        let names = all.iter().map(|(name, _)| *name);
        Self { all, outer, index: (all.len() > 2 * SHORT).then(|| Index::of_names(names)) }
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&'v Value<'a>> {
        match &self.index {
            None => component(self.all, name),
            Some(index) => index.with_name(name).find_map(|at| component(&self.all[at..=at], name)),
        }
    }
}
