//! Identifiers that are checked at compile time. The functions serve only the two macros.

use super::contents::{INVALID, is_valid_plain, write_dotted};
use super::{Oid, RelativeOid};

/// An [`Oid<&'static [u8]>`](crate::Oid) from dotted text, checked at compile time.
///
/// ```
/// use asn1_core::{Oid, oid};
///
/// const RSADSI: Oid<&[u8]> = oid!("1.2.840.113549");
/// assert_eq!(RSADSI.as_bytes(), [0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d]);
/// ```
///
/// ```compile_fail,E0080
/// let _ = asn1_core::oid!("1.40"); // below arc 0 or 1 the second arc is at most 39
/// ```
#[macro_export]
macro_rules! oid {
    ($text:expr $(,)?) => {
        const {
            $crate::__private::oid::absolute(
                &const {
                    $crate::__private::oid::contents::<{ $crate::__private::oid::len($text, false) }>($text, false)
                },
            )
        }
    };
}

/// A [`RelativeOid<&'static [u8]>`](crate::RelativeOid) from dotted text, checked at compile time.
///
/// ```
/// assert_eq!(asn1_core::relative_oid!("999.1").as_bytes(), [0x87, 0x67, 0x01]);
/// ```
#[macro_export]
macro_rules! relative_oid {
    ($text:expr $(,)?) => {
        const {
            $crate::__private::oid::relative(
                &const {
                    $crate::__private::oid::contents::<{ $crate::__private::oid::len($text, true) }>($text, true)
                },
            )
        }
    };
}

#[track_caller]
const fn write(text: &str, relative: bool, out: &mut [u8]) -> usize {
    match write_dotted(text, relative, out) {
        Ok(len) => len,
        Err(error) => panic!("{}", error.reason()),
    }
}

/// The number of contents octets for `text`.
#[track_caller]
pub const fn len(text: &str, relative: bool) -> usize {
    write(text, relative, &mut [])
}

/// The contents octets for `text`, where `N` is [`len`].
pub const fn contents<const N: usize>(text: &str, relative: bool) -> [u8; N] {
    let mut out = [0; N];
    write(text, relative, &mut out);
    out
}

/// Wraps the result of [`contents`].
pub const fn absolute(bytes: &'static [u8]) -> Oid<&'static [u8]> {
    assert!(is_valid_plain(bytes), "{}", INVALID.reason());
    Oid { bytes }
}

/// Wraps the result of [`contents`].
pub const fn relative(bytes: &'static [u8]) -> RelativeOid<&'static [u8]> {
    RelativeOid { bytes: absolute(bytes).bytes }
}

/// The contents of a constant.
pub const fn contents_of(constant: Oid<&'static [u8]>) -> &'static [u8] {
    constant.bytes
}
