//! Refuses to compile a `Lazy` or a `WithRaw` that would keep an unwiped copy of a `Secret`.
//!
//! The secret may lie at any depth, and no constant can say so: for a recursive type that would be
//! a cycle. But the compiler goes through every function that a dead branch names, once each, and
//! evaluates its constants. So these functions name a walk of the value that never runs and gets no
//! code. Its strategy fails to compile where it meets a secret.

use core::marker::PhantomData;

use crate::codec::{Backend, Call, Context, Output, RuleId};
use crate::oer::{Reader, Writer};
use crate::walk::{Decode, Decoding, Described, Side, Strategy, value};
use crate::wipe;

/// Checks a holder `H` whose storage `B` is given the encoding of a `T`, in a walk by `M`.
#[inline(always)]
pub(crate) fn check_decoded<'de, H, T: Decode<'de>, B: Described<Decoding>, M: Strategy>() {
    if false {
        let _ = const {
            if !wipe::ENABLED || B::__SHAPE.secret || (B::__SHAPE.borrowed && !M::IN_ARENA) {
                None
            } else {
                Some(search::<T, Copied<H>> as fn(_))
            }
        };
    }
}

/// The same for a holder that copies the encoding of a decoded `T` to a `Vec`.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn check_owned<'de, H, T: Decode<'de>>() {
    check_decoded::<H, T, crate::types::Owned, crate::walk::Inlined>();
}

/// The same for a `T` that is encoded into a `Vec`.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn check_encoded<H, T: crate::walk::Encode>() {
    search_encoded::<crate::walk::Encoding, T, Copied<H>>();
}

/// Goes on with the search that `M` is, if it is one, in a `T` that is not written.
#[inline(always)]
pub(super) fn search_encoded<S: Side, T: Described<S>, M: Strategy>() {
    if false {
        let _ = const {
            if M::SEARCHES && wipe::ENABLED {
                Some(value::write::<S, T, Writer<'_, '_, NeverRun>, M> as fn(_, _, _) -> _)
            } else {
                None
            }
        };
    }
}

/// Checks a `T` that is decoded in the rules `R` with an arena, to which references are copied.
#[cfg(feature = "bumpalo")]
#[inline(always)]
pub(crate) fn check_in_arena<'de, R: Backend, T: Decode<'de>>() {
    #[derive(Clone, Copy)]
    struct InArena;

    impl Strategy for InArena {
        const COMPACT: bool = false;
        const SEARCHES: bool = true;
        const IN_ARENA: bool = true;
        type Within<T: ?Sized> = Self;
        type Held<'a, F: 'a> = &'a mut F;

        fn hold<F: Default>(frame: &mut F) -> &mut F {
            frame
        }
    }

    if false {
        let _ = const {
            // In DER and OER an encoding is always one piece of the input.
            if wipe::ENABLED && !matches!(R::ID, RuleId::Der | RuleId::Oer | RuleId::Coer) {
                Some(search::<T, InArena> as fn(_))
            } else {
                None
            }
        };
    }
}

/// Names the walk of a `T` by `M`.
fn search<'de, T: Decode<'de>, M: Strategy>(d: &mut Reader<'_, 'de, NeverRun>) {
    let _ = value::read_field::<T, _, M>(d, T::__SHAPE.field);
}

/// The strategy of a search through a value whose encoding is copied. `H` is the innermost derived
/// type, or else the holder. So each type is searched once, however many holders reach it.
struct Copied<H: ?Sized>(PhantomData<H>);

impl<H: ?Sized> Clone for Copied<H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: ?Sized> Copy for Copied<H> {}

impl<H: ?Sized> Strategy for Copied<H> {
    const COMPACT: bool = false;
    const SEARCHES: bool = true;
    const ON_SECRET: fn(&Call) = refuse::<H>;
    type Within<T: ?Sized> = Copied<T>;
    type Held<'a, F: 'a> = &'a mut F;

    fn hold<F: Default>(frame: &mut F) -> &mut F {
        frame
    }
}

#[expect(clippy::extra_unused_type_parameters, reason = "the compiler's message names it")]
fn refuse<H: ?Sized>(_: &Call) {
    const TEXT: &str = "a `Lazy` or `WithRaw` would keep an unwiped copy of the `Secret` in this \
        type: give it the storage `Secret<Vec<u8>>`, or let it borrow from the input without an arena";
    const { crate::spec::refuse(&[TEXT]) }
}

/// The back end of a search. OER has no length for most values, so its walk also enters a `Lazy`.
#[derive(Clone, Copy)]
struct NeverRun;

impl Backend for NeverRun {
    const ID: RuleId = RuleId::Oer;
    const COMPACT: bool = false;

    type Compact = Self;
    type Watch = ();
    type Encoder<'o, 'b: 'o> = Writer<'o, 'b, Self>;
    type Decoder<'c, 'de: 'c> = Reader<'c, 'de, Self>;

    fn encoder<'o, 'b>(output: &'o mut Output<'b>) -> Self::Encoder<'o, 'b> {
        Writer::new(output)
    }

    fn decoder<'c, 'de>(cx: &'c Context<'de>) -> Self::Decoder<'c, 'de> {
        Reader::new(cx)
    }
}
