//! Overwrites memory that may have held a `Secret`. Without the feature `zeroize`, nothing does.
//!
//! No constant tells whether a type holds one, since for a recursive type that would be a cycle.
//! The walk notes each one that it meets in the `Call`, whose `must_wipe` decides. For the
//! bytes of a `Lazy`, which no walk reads, see `impls::unwiped`.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Whether the build has `Secret`.
pub const ENABLED: bool = cfg!(feature = "zeroize");

/// Whether a `T` can hold a `Secret`, which needs a drop.
#[cfg(feature = "std")]
pub const fn may_be_secret<T>() -> bool {
    ENABLED && core::mem::needs_drop::<T>()
}

/// Overwrites `bytes` with zeros, which the optimiser leaves in.
#[inline]
pub fn bytes(_bytes: &mut [u8]) {
    #[cfg(feature = "zeroize")]
    zeroize::zeroize_bytes(_bytes);
}

/// Overwrites the capacity that `items` does not use.
#[cfg(feature = "alloc")]
#[inline]
pub fn spare<T>(_items: &mut Vec<T>) {
    #[cfg(feature = "zeroize")]
    zeroize::Zeroize::zeroize(_items.spare_capacity_mut());
}

/// Drops `items`, and overwrites their memory before it is freed.
#[cfg(feature = "alloc")]
#[cold]
#[inline(never)]
pub fn discard<T>(mut items: Vec<T>) {
    items.clear();
    spare(&mut items);
}

/// Frees `items`, by [`discard`] if they `must_wipe`.
#[cfg(feature = "alloc")]
#[inline]
pub fn free<T>(items: Vec<T>, must_wipe: bool) {
    if ENABLED && must_wipe {
        discard(items);
    }
}

/// Gives `items` another capacity. Unlike a reallocation, it leaves no copy behind.
#[cfg(feature = "alloc")]
#[cold]
#[inline(never)]
pub fn relocate<T>(items: &mut Vec<T>, capacity: usize) {
    let mut old = core::mem::replace(items, Vec::with_capacity(capacity));
    items.append(&mut old);
    spare(&mut old);
}

/// Makes room for `more` items as `Vec::reserve` does, and leaves no copy behind.
#[cfg(feature = "alloc")]
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        relocate(items, items.len().saturating_add(more).max(items.capacity().saturating_mul(2)));
    }
}

/// A copy of some input, which is wiped however it is dropped: after an error, nobody knows whether
/// a secret lay further on.
#[cfg(feature = "alloc")]
#[derive(Default)]
pub struct Scratch(pub Vec<u8>);

#[cfg(feature = "alloc")]
impl Scratch {
    /// Frees a copy whose contents have been read, and wipes it only if that `must_wipe`.
    #[inline]
    pub fn release(mut self, must_wipe: bool) {
        free(core::mem::take(&mut self.0), must_wipe);
    }
}

/// Hands the bytes over by value. A drop in place would pin the decoder that holds them in memory.
#[cfg(all(feature = "alloc", feature = "zeroize"))]
impl Drop for Scratch {
    #[inline(always)]
    fn drop(&mut self) {
        let is_held = self.0.capacity() > 0;
        free(core::mem::take(&mut self.0), is_held);
    }
}

/// A share in the allocation of a buffer that another owns, as tokio's `Framed` does. The owner can
/// then not free it, and leaves that to the last share, which wipes it first.
#[cfg(feature = "tokio")]
#[derive(Default)]
pub struct Share(Option<bytes::BytesMut>);

#[cfg(feature = "tokio")]
impl Share {
    /// A share in the allocation of `buffer`, with none of its bytes.
    pub fn of(buffer: &mut bytes::BytesMut) -> Self {
        Self(Some(buffer.split_to(0)))
    }

    /// Whether it is a share in any allocation.
    #[inline]
    pub fn is_held(&self) -> bool {
        ENABLED && self.0.is_some()
    }

    /// Wipes and frees the allocation, if its owner has let go of it.
    #[inline]
    pub fn collect(&mut self) {
        // Only the last share can reclaim room, and only that becomes a `Vec` without a copy.
        if ENABLED && let Some(last) = self.0.take_if(|share| share.try_reclaim(1)) {
            discard(Vec::from(last));
        }
    }
}

#[cfg(feature = "tokio")]
impl Drop for Share {
    #[inline]
    fn drop(&mut self) {
        self.collect();
    }
}

/// The same as [`reserve`], for a buffer that may hold the secrets of other calls.
#[cfg(feature = "bytes")]
#[inline]
pub fn reserve_shared(_buffer: &mut bytes::BytesMut, _more: usize) {
    #[cfg(feature = "zeroize")]
    if _buffer.capacity() - _buffer.len() < _more {
        relocate_shared(_buffer, _more);
    }
}

#[cfg(all(feature = "bytes", feature = "zeroize"))]
#[cold]
fn relocate_shared(buffer: &mut bytes::BytesMut, more: usize) {
    zeroize::Zeroize::zeroize(buffer.spare_capacity_mut());
    // An empty one has nothing to move, and may get back the room that was split off it.
    if !buffer.is_empty() {
        let mut new = bytes::BytesMut::with_capacity(buffer.len() + more.max(buffer.capacity()));
        new.extend_from_slice(buffer);
        bytes(&mut core::mem::replace(buffer, new));
    }
}
