//! Identifiers that are checked at compile time. The functions serve only the two macros.

use super::contents::write_dotted;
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
/// ```compile_fail,E0277
/// let _ = asn1_core::oid!("1.40"); // below arc 0 or 1 the second arc is at most 39
/// ```
#[macro_export]
macro_rules! oid {
    ($text:expr $(,)?) => {
        const {
            $crate::__private::oid::absolute(
                &const {
                    use $crate::__private::oid::NotZero as _;
                    let __len = <$crate::__private::oid::Len<
                        { $crate::__private::oid::len($text, false) },
                    >>::CHECKED;
                    let __text = $crate::__private::oid::Text { len: __len, text: $text };
                    $crate::__private::oid::contents(__text.text, __text.len, false)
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
                    use $crate::__private::oid::NotZero as _;
                    let __len = <$crate::__private::oid::Len<
                        { $crate::__private::oid::len($text, true) },
                    >>::CHECKED;
                    let __text = $crate::__private::oid::Text { len: __len, text: $text };
                    $crate::__private::oid::contents(__text.text, __text.len, true)
                },
            )
        }
    };
}

/// The text of a macro. A failed constant would be reported for each copy that a derive makes of
/// the call. A failed bound is reported at the text, and so once.
pub struct Text<T: Dotted<VALID>, const N: usize, const VALID: bool> {
    /// Given first, or the one impl of `Dotted` would decide `VALID`.
    pub len: Len<N, VALID>,
    pub text: T,
}

/// A result of [`len`]. `CHECKED` makes `VALID` false for 0, without reading the text again.
pub struct Len<const N: usize, const VALID: bool = true>;

impl Len<0> {
    pub const CHECKED: Len<0, false> = Len;
}

pub trait NotZero<const N: usize> {
    const CHECKED: Len<N> = Len;
}

impl<const N: usize> NotZero<N> for Len<N> {}

#[diagnostic::on_unimplemented(
    message = "this text is not an object identifier",
    note = "write decimal numbers below 2^128, without leading zeros, joined by dots",
    note = "`oid!` needs two or more: the first is at most 2, and below 0 or 1 the second is at most 39"
)]
pub trait Dotted<const VALID: bool> {}

#[diagnostic::do_not_recommend]
impl<T> Dotted<true> for T {}

const fn write(text: &str, relative: bool, out: &mut [u8]) -> usize {
    if let Ok(len) = write_dotted(text, relative, out) { len } else { 0 }
}

/// The number of contents octets for `text`, or 0 if it is no identifier.
pub const fn len(text: &str, relative: bool) -> usize {
    write(text, relative, &mut [])
}

/// The contents octets for `text`.
pub const fn contents<const N: usize, const VALID: bool>(
    text: &str,
    _: Len<N, VALID>,
    relative: bool,
) -> [u8; N] {
    let mut out = [0; N];
    write(text, relative, &mut out);
    out
}

/// Wraps the result of [`contents`].
pub const fn absolute(bytes: &'static [u8]) -> Oid<&'static [u8]> {
    Oid { bytes }
}

/// Wraps the result of [`contents`].
pub const fn relative(bytes: &'static [u8]) -> RelativeOid<&'static [u8]> {
    RelativeOid { bytes }
}

/// The contents of a constant.
pub const fn contents_of(constant: Oid<&'static [u8]>) -> &'static [u8] {
    constant.bytes
}
