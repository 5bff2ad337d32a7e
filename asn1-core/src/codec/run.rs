//! Runs: elements of a list that are numbers of one width, and so are coded by one loop.
//!
//! A run takes only values that are plainly right. It stops before any other, and reports nothing:
//! the rest of the list goes element by element, where the checks and their errors are.

use crate::spec::{Constraints, Kind};

/// The values of an element that a run takes. A BOOLEAN is 0 or 1.
#[derive(Clone, Copy)]
pub struct Root {
    pub min: u64,
    pub span: u64,
    /// The bits of the Rust type. Cutting a word to them lets the optimiser use narrow lanes.
    mask: u64,
}

impl Root {
    /// `None` unless an element with `c` is a BOOLEAN, or an INTEGER with both bounds and no gaps.
    #[inline(always)]
    pub fn of(c: &Constraints<'_>) -> Option<Self> {
        match (c.kind, c.width) {
            (Kind::Boolean, _) => Some(Self { min: 0, span: 1, mask: 0xff }),
            (Kind::Integer, 1..=64) if c.exact && c.detail.is_none() => {
                Some(Self { min: c.min, span: c.span, mask: u64::MAX >> (64 - c.width) })
            }
            _ => None,
        }
    }

    /// How far `word` is above the least value. Outside the root that is more than the span.
    #[inline(always)]
    pub fn offset(self, word: u64) -> u64 {
        word.wrapping_sub(self.min) & self.mask
    }
}

/// Evaluates `$body` with the constant `$N` set to `$octets`, if a `$T` has at least that many.
macro_rules! with_octets {
    ($T:ty, $octets:expr, |$N:ident| $body:expr) => {
        with_octets!($T, $octets, $N, $body, 1 2 4 8)
    };
    ($T:ty, $octets:expr, $N:ident, $body:expr, $($n:literal)*) => {
        match $octets {
            $($n if const { size_of::<$T>() >= $n } => {
                const $N: usize = $n;
                $body
            })*
            _ => false,
        }
    };
}

/// Fills `room` with a code of so many `octets` for each of `items`. `code` gives that and whether
/// it is valid, and the result is whether all are.
#[inline(always)]
pub fn put_codes<T>(
    room: &mut [u8],
    octets: usize,
    items: &[T],
    code: impl Fn(&T) -> (u64, bool),
) -> bool {
    with_octets!(T, octets, |N| {
        let mut all_valid = true;
        for (room, item) in room.as_chunks_mut::<N>().0.iter_mut().zip(items) {
            let (code, valid) = code(item);
            room.copy_from_slice(&code.to_be_bytes()[8 - N..]);
            all_valid &= valid;
        }
        all_valid
    })
}

/// The reverse: `set` stores a code, and says whether it is valid.
#[inline(always)]
pub fn get_codes<T>(
    bytes: &[u8],
    octets: usize,
    items: &mut [T],
    set: impl Fn(&mut T, u64) -> bool,
) -> bool {
    with_octets!(T, octets, |N| {
        let mut all_valid = true;
        for (code, item) in bytes.as_chunks::<N>().0.iter().zip(items) {
            let mut word = [0; 8];
            word[8 - N..].copy_from_slice(code);
            all_valid &= set(item, u64::from_be_bytes(word));
        }
        all_valid
    })
}
