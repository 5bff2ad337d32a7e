//! Sorts the elements of a SET or SET OF where they have been written.
//!
//! A merge sort that needs no index, and so no heap. It merges through the buffer's own spare room
//! in time n log n, and without spare room by rotations in n log² n.

use super::Output;

/// Whether the first of two elements may stay in front.
pub type InOrder<'a> = &'a dyn Fn(&[u8], &[u8]) -> bool;

/// Gives the length of the element at the front of its argument.
pub trait Boundary: Fn(&[u8]) -> usize + Copy {
    #[inline]
    fn first(self, bytes: &[u8]) -> &[u8] {
        bytes.get(..self(bytes)).unwrap_or(bytes)
    }
}

impl<F: Fn(&[u8]) -> usize + Copy> Boundary for F {}

/// The bytes at the front whose elements are in order.
fn sorted_run(bytes: &[u8], boundary: impl Boundary, in_order: InOrder<'_>) -> usize {
    let mut previous = boundary.first(bytes);
    let mut len = previous.len();
    while len < bytes.len() {
        let next = boundary.first(&bytes[len..]);
        if !in_order(previous, next) {
            break;
        }
        previous = next;
        len += next.len();
    }
    len
}

#[inline(never)]
pub fn sort(
    out: &mut Output<'_>,
    start: usize,
    end: usize,
    boundary: impl Boundary,
    in_order: InOrder<'_>,
) {
    let len = end - start;
    if out
        .bytes()
        .get(start..end)
        .is_none_or(|elements| sorted_run(elements, boundary, in_order) == len)
    {
        return;
    }
    let spare = if out.room(end, end.saturating_add(len)).is_some() { len } else { 0 };
    let Some(room) = out.room(start, end + spare) else { return };
    let (elements, spare) = room.split_at_mut(len);
    // Each pass merges the runs in pairs, until one is left.
    let mut runs = 2;
    while runs > 1 {
        runs = 0;
        let mut rest = &mut *elements;
        while !rest.is_empty() {
            let left = sorted_run(rest, boundary, in_order);
            let (pair, later) =
                rest.split_at_mut(left + sorted_run(&rest[left..], boundary, in_order));
            match spare.get_mut(..left) {
                Some(spare) => merge_through(pair, spare, boundary, in_order),
                None => merge_in_place(pair, left, boundary, in_order),
            }
            rest = later;
            runs += 1;
        }
    }
}

/// Merges the first `spare.len()` bytes of `pair` with the others.
fn merge_through(
    pair: &mut [u8],
    spare: &mut [u8],
    boundary: impl Boundary,
    in_order: InOrder<'_>,
) {
    spare.copy_from_slice(&pair[..spare.len()]);
    let (mut left, mut right, mut to) = (&*spare, spare.len(), 0);
    while !left.is_empty() {
        let (ours, theirs) = (boundary.first(left), boundary.first(&pair[right..]));
        if theirs.is_empty() || in_order(ours, theirs) {
            pair[to..][..ours.len()].copy_from_slice(ours);
            left = &left[ours.len()..];
            to += ours.len();
        } else {
            let len = theirs.len();
            pair.copy_within(right..right + len, to);
            right += len;
            to += len;
        }
    }
}

/// Merges `pair[..middle]` with the rest. Each level halves the left run, which bounds the stack.
fn merge_in_place(pair: &mut [u8], middle: usize, boundary: impl Boundary, in_order: InOrder<'_>) {
    if middle == 0 || middle == pair.len() {
        return;
    }
    let mut cut = 0;
    while cut + boundary.first(&pair[cut..middle]).len() <= middle / 2 {
        cut += boundary.first(&pair[cut..middle]).len();
    }
    let pivot = boundary.first(&pair[cut..middle]);
    let mut smaller = middle;
    while smaller < pair.len() && !in_order(pivot, boundary.first(&pair[smaller..])) {
        smaller += boundary.first(&pair[smaller..]).len();
    }
    let (pivot, moved) = (pivot.len(), smaller - middle);
    pair[cut..smaller].rotate_right(moved);
    let (before, after) = pair.split_at_mut(cut + moved);
    merge_in_place(before, cut, boundary, in_order);
    merge_in_place(&mut after[pivot..], middle - cut - pivot, boundary, in_order);
}
