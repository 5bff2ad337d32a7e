//! Compares identifiers across storages, and looks them up in maps.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::{Oid, OidBytes};

/// Compares each two of the storages. One generic impl would leave no room for the derived one,
/// which is what makes a constant a pattern.
macro_rules! across {
    () => {};
    (cfg($gate:meta) [$($generics:tt)*] $type:ty; $(cfg($other_gate:meta) $others:tt $other:ty;)*) => {
        across!(@with cfg($gate) [$($generics)*] $type; $(cfg($other_gate) $others $other;)*);
        across!($(cfg($other_gate) $others $other;)*);
    };
    (@with cfg($gate:meta) $generics:tt $type:ty; $(cfg($other_gate:meta) $others:tt $other:ty;)*) => {$(
        #[cfg(all($gate, $other_gate))]
        across!(@pair $generics $others $type, $other);
        #[cfg(all($gate, $other_gate))]
        across!(@pair $generics $others $other, $type);
    )*};
    (@pair [$($first:tt)*] [$($second:tt)*] $left:ty, $right:ty) => {
        #[doc(hidden)]
        impl<$($first)* $($second)*> PartialEq<Oid<$right>> for Oid<$left> {
            #[inline]
            fn eq(&self, other: &Oid<$right>) -> bool {
                self.borrowed() == other.borrowed()
            }
        }
    };
}

across! {
    cfg(all()) [] &[u8];
    cfg(all()) [] OidBytes;
    cfg(feature = "alloc") [] alloc::vec::Vec<u8>;
    cfg(feature = "alloc") [] alloc::boxed::Box<[u8]>;
    cfg(feature = "alloc") [] alloc::borrow::Cow<'_, [u8]>;
    cfg(feature = "alloc") [] alloc::rc::Rc<[u8]>;
    cfg(all(feature = "alloc", target_has_atomic = "ptr")) [] alloc::sync::Arc<[u8]>;
    cfg(feature = "bytes") [] bytes::Bytes;
    cfg(feature = "heapless") [L: heapless::LenType, const N: usize,] heapless::Vec<u8, N, L>;
    cfg(all()) [const M: usize,] [u8; M];
    cfg(all()) [const K: usize,] &[u8; K];
}

/// An identifier in any storage, as the key of a map: see [`Oid::as_key`].
pub trait OidKey {
    /// The identifier.
    fn as_oid(&self) -> Oid<&[u8]>;
}

impl<S: AsRef<[u8]>> OidKey for Oid<S> {
    #[inline]
    fn as_oid(&self) -> Oid<&[u8]> {
        self.borrowed()
    }
}

impl<S: AsRef<[u8]>> Oid<S> {
    /// What looks the identifier up in a map or a set, whatever storage the keys there have.
    ///
    /// ```
    /// use std::collections::HashMap;
    ///
    /// use asn1_core::{Oid, oid};
    ///
    /// const COUNTRY: Oid<&[u8]> = oid!("2.5.4.6");
    ///
    /// let names: HashMap<Oid, &str> = [("2.5.4.6".parse()?, "NZ")].into();
    /// assert_eq!(names[COUNTRY.as_key()], "NZ");
    /// # Ok::<(), asn1_core::ValueError>(())
    /// ```
    #[inline]
    pub fn as_key(&self) -> &(dyn OidKey + '_) {
        self
    }
}

impl<'a, S: AsRef<[u8]> + 'a> Borrow<dyn OidKey + 'a> for Oid<S> {
    #[inline]
    fn borrow(&self) -> &(dyn OidKey + 'a) {
        self
    }
}

impl PartialEq for dyn OidKey + '_ {
    fn eq(&self, other: &Self) -> bool {
        self.as_oid() == other.as_oid()
    }
}

impl Eq for dyn OidKey + '_ {}

impl Hash for dyn OidKey + '_ {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_oid().hash(state);
    }
}

impl PartialOrd for dyn OidKey + '_ {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for dyn OidKey + '_ {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_oid().cmp(&other.as_oid())
    }
}
