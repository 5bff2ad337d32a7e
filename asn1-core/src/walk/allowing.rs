//! The faults that the attribute `allow` admits in a type, a variant or a field.

use core::marker::PhantomData;

use super::fields::At;
use super::member::{Destination, MemberKind, around};
use super::reading::Reading;
use super::strategy::Strategy;
use crate::allow::Allow;
use crate::codec::{Call, Decoder, Step};
use crate::spec::Constraints;

/// Admits `faults` too, and gives those that were admitted before.
#[inline(always)]
pub(super) fn admit(call: &Call, faults: Allow) -> Allow {
    call.allow.replace(call.allow.get() | faults)
}

/// `faults` as the parameter of [`Allowing`].
pub const fn allowed(faults: Allow) -> u16 {
    faults.0
}

/// A member of the kind `Inner`, in which these faults are admitted.
pub struct Allowing<Inner, const FAULTS: u16>(PhantomData<Inner>);

around!(
    [const FAULTS: u16] Allowing<Inner, FAULTS> where [],
    |place, at, r, selected| {
        within(
            r,
            Allow(FAULTS),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |r| Inner::visit(place, at, r, selected),
        )
    }
);

/// Reads `members`, and admits `faults` in them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn within<'a, 'de, D: Decoder<'de>, M: Strategy, T>(
    r: &mut Reading<'a, 'de, D, M>,
    faults: Allow,
    members: impl FnOnce(&mut Reading<'a, 'de, D, M>) -> T,
) -> T {
    // A compact walk leaves a member for the next step to end, which is in another scope.
    let end_member = |r: &mut Reading<'a, 'de, D, M>| _ = M::COMPACT && r.end_previous().is_ok();
    end_member(r);
    let outer = admit(r.d.context(), faults);
    let read = members(r);
    end_member(r);
    r.d.context().allow.set(outer);
    read
}
