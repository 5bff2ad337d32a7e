//! OBJECT IDENTIFIER and RELATIVE-OID, kept as their contents octets.

mod compare;
mod contents;
#[doc(hidden)]
pub mod literal;
#[cfg(any(feature = "dynamic", feature = "xer"))]
pub(crate) mod names;
mod storage;
#[cfg(all(test, feature = "alloc"))]
mod tests;

use core::{cmp::Ordering, fmt, str::FromStr};

use super::owned::{HIDDEN, equal_by_bytes, is_secret, storage_methods};
use super::{Lends, ValueError};
pub use compare::OidKey;
pub(crate) use contents::is_valid;
use contents::{Writer, subidentifiers};
pub use storage::OidBytes;

/// An OBJECT IDENTIFIER, held as it is on the wire, so that comparing two is comparing bytes.
///
/// Arcs have up to 128 bits. Identifiers are ordered arc by arc. [`oid!`](crate::oid!) makes constants.
///
/// ```
/// use asn1_core::{Oid, oid};
///
/// let rsa: Oid = "1.2.840.113549.1.1.1".parse()?;
/// assert!(rsa.starts_with(&oid!("1.2.840.113549")));
/// assert_eq!(rsa.arcs().nth(2), Some(840));
/// assert_eq!(Oid::from_arcs([2, 999, 1])?.as_bytes(), [0x88, 0x37, 0x01]);
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
///
/// A constant is a pattern for an `Oid<&[u8]>`, which [`borrowed`](Self::borrowed) gives for any
/// storage. Identifiers in different storages compare with `==`.
///
/// ```
/// use asn1_core::{Oid, oid};
///
/// const COUNTRY: Oid<&[u8]> = oid!("2.5.4.6");
///
/// assert!(matches!("2.5.4.6".parse::<Oid>()?.borrowed(), COUNTRY));
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Oid<S = OidBytes> {
    pub(crate) bytes: S,
}

/// A RELATIVE-OID: one or more arcs below some [`Oid`], held as they are on the wire.
///
/// ```
/// use asn1_core::{RelativeOid, relative_oid};
///
/// assert_eq!(RelativeOid::from_arcs([999, 1])?, relative_oid!("999.1"));
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy)]
pub struct RelativeOid<S = OidBytes> {
    pub(crate) bytes: S,
}

impl<'s, 'a, S: Lends<'s, 'a>> Oid<S> {
    /// The arcs, from the root down.
    pub fn arcs(&'s self) -> impl Iterator<Item = u128> + Clone + use<'a, S> {
        let mut rest = subidentifiers(self.as_bytes());
        // X.690 8.19.4: the first two arcs share a subidentifier.
        let both = rest.next().unwrap_or(0);
        let root = (both / 40).min(2);
        [root, both - 40 * root].into_iter().chain(rest)
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> RelativeOid<S> {
    /// The arcs, in order.
    pub fn arcs(&'s self) -> impl Iterator<Item = u128> + Clone + use<'a, S> {
        subidentifiers(self.as_bytes())
    }
}

/// Runs `write` once to measure and once to fill.
fn build(write: impl Fn(&mut [u8]) -> Result<usize, ValueError>) -> Result<OidBytes, ValueError> {
    let mut bytes = OidBytes::zeroed(write(&mut [])?).ok_or(storage::TOO_LONG)?;
    write(bytes.as_mut())?;
    Ok(bytes)
}

macro_rules! identifier {
    ($name:ident, relative: $relative:literal) => {
        storage_methods!($name {}, "The contents octets (X.690 8.19 and 8.20).");

        impl $name {
            /// Builds the identifier from its arcs.
            ///
            /// # Errors
            ///
            /// If the arcs name no identifier, or without `alloc` need more than 30 octets.
            pub fn from_arcs(arcs: impl AsRef<[u128]>) -> Result<Self, ValueError> {
                let bytes = build(|out| {
                    let mut writer = Writer::new(out, $relative);
                    arcs.as_ref().iter().try_for_each(|&arc| writer.push(arc))?;
                    writer.finish()
                })?;
                Ok(Self { bytes })
            }
        }

        impl $name<&[u8]> {
            fn order(self, other: $name<&[u8]>) -> Ordering {
                subidentifiers(self.bytes).cmp(subidentifiers(other.bytes))
            }
        }

        impl<S: AsRef<[u8]>> $name<S> {
            /// Takes the contents octets, without tag and length.
            ///
            /// # Errors
            ///
            /// If they are empty, or an arc is padded, unfinished or above 128 bits.
            pub fn from_bytes(bytes: S) -> Result<Self, ValueError> {
                if is_valid(bytes.as_ref()) { Ok(Self { bytes }) } else { Err(contents::INVALID) }
            }

            /// Whether the arcs of `prefix` are the first arcs of this identifier, or all of them.
            pub fn starts_with<T: AsRef<[u8]>>(&self, prefix: &$name<T>) -> bool {
                self.bytes.as_ref().starts_with(prefix.bytes.as_ref())
            }
        }

        impl FromStr for $name {
            type Err = ValueError;

            fn from_str(text: &str) -> Result<Self, ValueError> {
                build(|out| contents::write_dotted(text, $relative, out))
                    .map(|bytes| Self { bytes })
            }
        }

        #[cfg(feature = "alloc")]
        impl From<$name<&[u8]>> for $name {
            fn from(borrowed: $name<&[u8]>) -> Self {
                borrowed.to_owned_storage()
            }
        }

        impl<S: AsRef<[u8]>> fmt::Display for $name<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                if is_secret::<S>() {
                    return f.write_str(HIDDEN);
                }
                let mut separator = "";
                self.borrowed().arcs().try_for_each(|arc| {
                    write!(f, "{}{arc}", core::mem::replace(&mut separator, "."))
                })
            }
        }
    };
}
identifier!(Oid, relative: false);
identifier!(RelativeOid, relative: true);
equal_by_bytes!(RelativeOid {});
