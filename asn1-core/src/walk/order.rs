//! Walks whose order belongs to the rules: a SET, or a SEQUENCE with a second root list.

use super::{Described, Side};
use crate::codec::{Decoder, Encoder, Step};
use crate::walk::{Decoding, Encoding};

/// Rules, as far as they order members.
trait Order {
    const TEXTUAL: bool;
    const COMPACT: bool;
}

struct OfEncoder<E>(E);

impl<E: Encoder> Order for OfEncoder<E> {
    const TEXTUAL: bool = E::TEXTUAL;
    const COMPACT: bool = E::COMPACT;
}

struct OfDecoder<'de, D>(core::marker::PhantomData<&'de ()>, D);

impl<'de, D: Decoder<'de>> Order for OfDecoder<'de, D> {
    const TEXTUAL: bool = D::TEXTUAL;
    const COMPACT: bool = D::COMPACT;
}

/// Calls `step` with the index of each member of table `TABLE` of `T`, in the encoder's order.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn writing<E: Encoder, T: Described<Encoding>, const TABLE: usize>(
    step: impl FnMut(usize) -> Step,
) -> Step {
    visit::<OfEncoder<E>, Encoding, T, TABLE>(step)
}

/// The same in the decoder's order.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn reading<'de, D: Decoder<'de>, T: Described<Decoding>, const TABLE: usize>(
    step: impl FnMut(usize) -> Step,
) -> Step {
    visit::<OfDecoder<'de, D>, Decoding, T, TABLE>(step)
}

/// The first steps are unrolled with constant indexes, so each inlined `step` keeps one arm.
#[cfg_attr(not(debug_assertions), inline(always))]
fn visit<O: Order, S: Side, T: Described<S>, const TABLE: usize>(
    mut step: impl FnMut(usize) -> Step,
) -> Step {
    const UNROLLED: usize = 16;
    macro_rules! unroll {
        ($($position:literal)*) => {$(
            if const { !O::COMPACT && $position < T::__TABLES[TABLE].entries.len() } {
                step(const { T::__TABLES[TABLE].step($position, O::TEXTUAL) })?;
            }
        )*};
    }
    unroll!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    if const { O::COMPACT || UNROLLED < T::__TABLES[TABLE].entries.len() } {
        let table = &T::__TABLES[TABLE];
        for position in if O::COMPACT { 0 } else { UNROLLED }..table.entries.len() {
            step(table.step(position, O::TEXTUAL))?;
        }
    }
    Ok(())
}
