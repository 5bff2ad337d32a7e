//! Walks whose order belongs to the rules: a SET, or a SEQUENCE with a second root list.

use core::marker::PhantomData;

use super::{Described, Side};
use crate::codec::Decoder;

/// Rules, as far as they order members.
pub trait Order {
    /// Whether a second root list stays after the additions, where it is written.
    const TEXTUAL: bool;
    const COMPACT: bool;
}

/// The order of a decoder.
pub struct Of<'de, D>(PhantomData<(&'de (), D)>);

impl<'de, D: Decoder<'de>> Order for Of<'de, D> {
    const TEXTUAL: bool = D::TEXTUAL;
    const COMPACT: bool = D::COMPACT;
}

/// Calls `step` with the index of each member of table `TABLE` of `T`, while it says to go on.
///
/// The first steps are unrolled with constant indexes, so each inlined `step` keeps one arm.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn each<O: Order, S: Side, T: Described<S>, const TABLE: usize>(
    mut step: impl FnMut(usize) -> bool,
) -> bool {
    const UNROLLED: usize = 16;
    macro_rules! unroll {
        ($($position:literal)*) => {$(
            if const { !O::COMPACT && $position < T::__TABLES[TABLE].entries.len() } {
                let goes_on = step(const { T::__TABLES[TABLE].step($position, O::TEXTUAL) });
                if !goes_on {
                    return false;
                }
            }
        )*};
    }
    unroll!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    if const { O::COMPACT || UNROLLED < T::__TABLES[TABLE].entries.len() } {
        let (table, first) = (&T::__TABLES[TABLE], if O::COMPACT { 0 } else { UNROLLED });
        return (first..table.entries.len()).all(|position| step(table.step(position, O::TEXTUAL)));
    }
    true
}
