//! The back end's steps for numbers and strings, each compiled once for all Rust types.

use super::value::checked;
use crate::codec::{Decoder, Erased, Found, Step, erased};
use crate::spec::{Constraints, Tag};

#[inline(never)]
pub fn word<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<u64> {
    checked(d, ())?;
    d.word(tag, c)
}

/// Reads an OCTET STRING and checks its size.
#[inline(always)]
pub fn octets<'de, D: Decoder<'de>, T>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    store: impl FnOnce(Found<'de, '_>) -> Step<T>,
) -> Step<T> {
    #[inline(never)]
    fn read<'de, D: Decoder<'de>>(
        d: &mut D,
        tag: Tag,
        c: &Constraints<'_>,
        take: Erased<'de, '_>,
    ) -> Step {
        checked(d, ())?;
        crate::walk::value::read_octets(d, tag, c, |found| take(found, ()))
    }

    erased(|found, ()| store(found), |take| read(d, tag, c, take))
}
