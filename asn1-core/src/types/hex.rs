//! `{:x}` and `{:X}` for integers of any size.

use core::fmt::{self, Alignment, Write};

/// Gives `$type` both formats. `$parts` says whether it is negative, and gives its magnitude.
macro_rules! formats {
    ($type:ident, |$number:ident| $parts:expr) => {
        $crate::types::hex::formats!($type, LowerHex, false, |$number| $parts);
        $crate::types::hex::formats!($type, UpperHex, true, |$number| $parts);
    };
    ($type:ident, $format:ident, $upper:literal, |$number:ident| $parts:expr) => {
        /// The magnitude, after a minus sign if it is negative. It takes the flags of a primitive.
        impl<S: AsRef<[u8]>> core::fmt::$format for $type<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                if $crate::types::owned::is_secret::<S>() {
                    return f.write_str($crate::types::owned::HIDDEN);
                }
                let $number = self;
                let (negative, magnitude) = $parts;
                $crate::types::hex::write(f, negative, magnitude, $upper)
            }
        }
    };
}
pub(super) use formats;

/// `Formatter::pad_integral` needs all the digits in one string, and there may be no allocator.
pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    negative: bool,
    magnitude: impl Iterator<Item = u8> + Clone,
    upper: bool,
) -> fmt::Result {
    let mut octets = magnitude.skip_while(|octet| *octet == 0);
    let first = octets.next().unwrap_or(0);
    let sign = if negative {
        "-"
    } else if f.sign_plus() {
        "+"
    } else {
        ""
    };
    let prefix = if f.alternate() { "0x" } else { "" };
    let lead = 1 + usize::from(first > 0xf);
    let len = sign.len() + prefix.len() + lead + 2 * octets.clone().count();
    let (spare, fill) = (f.width().unwrap_or(0).saturating_sub(len), f.fill());
    let (before, zeros) = match f.align() {
        _ if f.sign_aware_zero_pad() => (0, spare),
        Some(Alignment::Left) => (0, 0),
        Some(Alignment::Center) => (spare / 2, 0),
        _ => (spare, 0),
    };
    (0..before).try_for_each(|_| f.write_char(fill))?;
    write!(f, "{sign}{prefix}")?;
    (0..zeros).try_for_each(|_| f.write_char('0'))?;
    let encode = if upper { base16ct::upper::encode_str } else { base16ct::lower::encode_str };
    for (octet, digits) in [(first, lead)].into_iter().chain(octets.map(|octet| (octet, 2))) {
        f.write_str(&encode(&[octet], &mut [0; 2]).map_err(|_| fmt::Error)?[2 - digits..])?;
    }
    (before + zeros..spare).try_for_each(|_| f.write_char(fill))
}
