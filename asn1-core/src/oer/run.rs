//! [Runs](crate::codec::run) of BOOLEANs, and of integers of a fixed size.

use super::integer::Format;
use crate::codec::Output;
use crate::codec::run::{Root, get_codes, put_codes};
use crate::spec::{Constraints, Kind};

/// The root of an element with `c`, and the octets of each value, if a run can take them.
#[inline(always)]
pub(super) fn form(c: &Constraints<'_>) -> Option<(Root, usize)> {
    let octets = if c.kind == Kind::Boolean { 1 } else { Format::of(c).octets };
    Root::of(c).filter(|_| octets > 0).map(|root| (root, octets))
}

/// Writes all of `items` at `at` and gives their end, or else `None`.
#[inline(always)]
pub(super) fn put<T>(
    out: &mut Output<'_>,
    at: usize,
    c: &Constraints<'_>,
    items: &[T],
    word: impl Fn(&T) -> u64,
) -> Option<usize> {
    let (root, octets) = form(c)?;
    let end = at + items.len() * octets;
    let code = |item: &T| match word(item) {
        word if c.kind == Kind::Boolean => (word.wrapping_neg(), true),
        word => (word, root.offset(word) <= root.span),
    };
    put_codes(out.room(at, end)?, octets, items, code).then_some(end)
}

/// Reads all of `items` from `rest` and gives what follows them, or else `None`.
#[inline(always)]
pub(super) fn get<'de, T>(
    rest: &'de [u8],
    c: &Constraints<'_>,
    canonical: bool,
    items: &mut [T],
    set: impl Fn(&mut T, u64),
) -> Option<&'de [u8]> {
    let (root, octets) = form(c)?;
    let (codes, after) = rest.split_at_checked(items.len() * octets)?;
    let store = |item: &mut T, code: u64| {
        if c.kind == Kind::Boolean {
            set(item, (code != 0).into());
            return !canonical || (code as u8).wrapping_add(1) <= 1;
        }
        // The octets hold the whole root, so this also tells the sign.
        let offset = code.wrapping_sub(root.min) & u64::MAX >> (64 - 8 * octets);
        set(item, root.min.wrapping_add(offset));
        offset <= root.span
    };
    get_codes(codes, octets, items, store).then_some(after)
}
