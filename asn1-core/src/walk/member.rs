//! One member of a SEQUENCE or SET: a plain one, or the place of the unknown additions.

use super::fields::{At, Fields, FieldsMut, KeptAdditions, NewFields, With, with};
use super::reading::Reading;
use super::side::Side;
use super::strategy::{Strategy, Usage, needs_table, on_value};
use super::traits::{Decode, Described};
use super::value::{self, octets_of};
use super::writing::Writing;
use crate::codec::{Decoder, Encoder, Presence, RawContents, RuleId, Step};
use crate::kept::UnknownAdditions;
use crate::spec::{Constraints, Inspector, View};

type Static = &'static Constraints<'static>;

impl At {
    #[inline(always)]
    pub(super) fn constraints(self) -> Static {
        self.table.entries[self.index].constraints()
    }

    /// The constraints to pass to a member: none if the steps find them in the table.
    #[inline(always)]
    fn argument(self, rules: RuleId) -> Static {
        if needs_table(rules) { Constraints::NONE } else { self.constraints() }
    }

    #[inline(always)]
    pub(super) fn mark(self, words: &mut [u64], present: bool) {
        let member = self.table.entries[self.index].member;
        Presence::set(words, Presence::place(self.table.head, member), present);
    }
}

/// Writes a member. One that is `DEFAULTED` is sent if its presence bit is set.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write<S, T, E, M, const DEFAULTED: bool>(
    value: &T,
    at: At,
    w: &mut Writing<'_, E, M>,
) -> bool
where
    S: Side,
    T: Described<S> + ?Sized,
    E: Encoder,
    M: Strategy,
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn here<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy, const DEFAULTED: bool>(
        w: &mut Writing<'_, E, M>,
        value: &T,
        c: Static,
    ) -> Step {
        if const { !DEFAULTED && !T::__FLAGS.optional } {
            w.begin_member::<false>(Some(true))?;
            value::write(value, w.e, w.usage(c))?;
            return w.end_member::<false>();
        }
        let present = if const { DEFAULTED && !E::RULES.sends_defaults() } {
            None
        } else {
            Some(value.__is_present())
        };
        if w.begin_member::<true>(present)? {
            value::write(value, w.e, w.usage(c))?;
            return w.end_member::<true>();
        }
        // A list that is left out as its DEFAULT has no variant to check.
        if const { T::__FLAGS.keyed && T::__FLAGS.optional } {
            value.__write_absent(w.e)
        } else {
            Ok(())
        }
    }
    fn compact<
        S: Side,
        T: Described<S> + ?Sized,
        E: Encoder,
        M: Strategy,
        const DEFAULTED: bool,
    >(
        w: &mut Writing<'_, E, M>,
        value: &T,
        c: Static,
    ) {
        let _ = here::<S, T, E, M, DEFAULTED>(w, value, c);
    }
    if const { T::__FLAGS.phantom } {
        w.cursor.next = at.index as u16 + 1;
    } else if M::COMPACT {
        compact::<S, T, E, M, DEFAULTED>(w, value, at.argument(E::RULES));
    } else {
        w.cursor.index = at.index as u16;
        return here::<S, T, E, M, DEFAULTED>(w, value, at.constraints()).is_ok();
    }
    true
}

impl<S: Side, T: Described<S> + ?Sized> Fields<S> for &T {
    const MARKED: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark<'a>(&'a self, at: At, words: &mut [u64], _: &mut KeptAdditions<'a>) {
        if const { T::__FLAGS.optional } {
            at.mark(words, T::__is_present(self));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        write::<S, T, E, M, false>(*self, at, w)
    }

    fn inspect(&self, at: At, _: usize, then: Inspector<'_>) -> bool {
        super::compare::inspect::<S, T>(self, at.constraints(), then)
    }
}

/// Where a decoded member goes: a field that has a value, or a `Pending` one.
pub trait Destination<T> {
    const FILLED: bool;

    fn get(&mut self) -> Option<&mut T>;

    fn set(&mut self, value: T);
}

/// A field of a value that is still to be put together.
pub struct Pending<T>(pub(super) Option<T>);

impl<T> Destination<T> for T {
    const FILLED: bool = true;

    #[inline(always)]
    fn get(&mut self) -> Option<&mut T> {
        Some(self)
    }

    #[inline(always)]
    fn set(&mut self, value: T) {
        *self = value;
    }
}

impl<T> Destination<T> for Pending<T> {
    const FILLED: bool = false;

    #[inline(always)]
    fn get(&mut self) -> Option<&mut T> {
        self.0.as_mut()
    }

    #[inline(always)]
    fn set(&mut self, value: T) {
        self.0 = Some(value);
    }
}

/// Decodes a value that is present into its place.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill_place<'de, T: Decode<'de>, P: Destination<T>, D: Decoder<'de>, M: Strategy>(
    place: &mut P,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    if !P::FILLED {
        place.set(value::read(d, u)?);
    } else if let Some(value) = place.get() {
        return value::fill(value, d, u);
    }
    Ok(())
}

/// How a field of type `T` is decoded.
pub trait MemberKind<'de, T> {
    /// Whether the field takes no place in an encoding.
    const PHANTOM: bool = false;

    fn blank() -> T;

    /// Reads the member. Without a table, its constraints are `c`.
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        c: Static,
    ) -> Step;

    /// Runs [`Self::read`] by the strategy, and says whether to go on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
        place: &mut P,
        at: At,
        r: &mut Reading<'_, 'de, D, M>,
        _selected: &mut [u16],
    ) -> bool {
        if Self::PHANTOM {
            r.cursor.next = at.index as u16 + 1;
            place.set(Self::blank());
        } else if M::COMPACT {
            Self::read_compact(r, place, at.argument(D::RULES));
        } else {
            r.cursor.index = at.index as u16;
            return Self::read(r, place, at.constraints()).is_ok();
        }
        true
    }

    /// The one copy of [`Self::read`] that all members of this kind and type share.
    fn read_compact<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        c: Static,
    ) {
        let _ = Self::read(r, place, c);
    }
}

/// Implements a kind that reads a member as the kind `Inner` does. Its `$visit` does something
/// before or after it calls that of `Inner`.
macro_rules! around {
    (
        [$($generics:tt)*] $kind:ty where [$($bounds:tt)*],
        |$place:ident, $at:ident, $r:ident, $selected:ident| $visit:block
    ) => {
        impl<'de, T, Inner: MemberKind<'de, T>, $($generics)*> MemberKind<'de, T> for $kind
        where
            $($bounds)*
        {
            #[inline(always)]
            fn blank() -> T {
                Inner::blank()
            }

            fn read<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
                r: &mut Reading<'_, 'de, D, M>,
                place: &mut P,
                c: &'static Constraints<'static>,
            ) -> Step {
                Inner::read(r, place, c)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn visit<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
                $place: &mut P,
                $at: At,
                $r: &mut Reading<'_, 'de, D, M>,
                $selected: &mut [u16],
            ) -> bool $visit
        }
    };
}

pub(super) use around;

/// A member that is required or OPTIONAL.
pub struct Plain;

impl<'de, T: Decode<'de>> MemberKind<'de, T> for Plain {
    const PHANTOM: bool = T::__FLAGS.phantom;

    #[inline(always)]
    fn blank() -> T {
        T::__blank()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        c: Static,
    ) -> Step {
        if const { !T::__FLAGS.optional } {
            r.begin_member::<false>()?;
            fill_place(place, r.d, r.usage(c))?;
            r.end_member::<false>()
        } else if r.begin_member::<true>()? {
            fill_place(place, r.d, r.usage(c))?;
            r.end_member::<true>()
        } else if !P::FILLED {
            T::__absent(r.d).map(|absent| place.set(absent))
        } else if let Some(value) = place.get() {
            value.__fill_absent(r.d)
        } else {
            Ok(())
        }
    }
}

macro_rules! fields_mut {
    ($([$($generics:tt)*] $type:ty, $kind:ty, $field:ident => $place:expr;)*) => {$(
        impl<'de, $($generics)*> FieldsMut<'de> for $type {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn fill<D: Decoder<'de>, M: Strategy, const ALL: bool>(
                &mut self,
                at: At,
                r: &mut Reading<'_, 'de, D, M>,
                selected: &mut [u16],
            ) -> bool {
                if const { D::ANY_ORDER } && super::any_order::is_passed_by(r, at) {
                    return true;
                }
                let $field = self;
                <$kind as MemberKind<'de, T>>::visit($place, at, r, selected)
            }
        }
    )*};
}

fields_mut! {
    [T: Decode<'de>] &mut T, Plain, field => &mut **field;
    [T, K: MemberKind<'de, T>] With<&mut T, K>, K, field => &mut *field.0;
    [T, K: MemberKind<'de, T>] With<Pending<T>, K>, K, field => &mut field.0;
}

macro_rules! new_fields {
    ($([$($generics:tt)*] $type:ty, $kind:ty, $make:expr;)*) => {$(
        impl<'de, $($generics)*> NewFields<'de> for $type {
            type Pending = With<Pending<T>, $kind>;

            #[inline(always)]
            fn blank() -> Self {
                $make(<$kind as MemberKind<'de, T>>::blank())
            }

            #[inline(always)]
            fn pending() -> Self::Pending {
                with(Pending(None))
            }

            #[inline(always)]
            fn finish(pending: Self::Pending) -> Option<Self> {
                pending.0.0.map($make)
            }
        }
    )*};
}

new_fields! {
    [T: Decode<'de>] T, Plain, core::convert::identity;
    [T, K: MemberKind<'de, T>] With<T, K>, K, with;
}

/// The place of the unknown additions. It holds the field that keeps them, or `()`.
pub struct Additions<T = ()>(pub T);

/// What keeps unknown additions: an `UnknownAdditions`, or `()` to drop them.
pub trait KeepsAdditions<S> {
    const SECRET: bool = false;

    fn kept(&self) -> KeptAdditions<'_>;
}

impl<S> KeepsAdditions<S> for () {
    #[inline(always)]
    fn kept(&self) -> KeptAdditions<'_> {
        None
    }
}

impl<S: Side, B: Described<S>> KeepsAdditions<S> for UnknownAdditions<B> {
    const SECRET: bool = B::__SHAPE.secret;

    #[inline(always)]
    fn kept(&self) -> KeptAdditions<'_> {
        let (kept, bytes) = self.kept.as_ref()?;
        // `max_encoded_len` bounds the presence bits by the storage's capacity, though absent
        // additions take no storage. A longer run of them is dropped to stay within that bound.
        match const { super::layout::of::<S, B>().capacity() } {
            Some(capacity) if usize::from(kept.count).div_ceil(8) > capacity => None,
            _ => Some((*kept, octets_of::<S>(bytes))),
        }
    }
}

impl<S: Side, T: KeepsAdditions<S>> Fields<S> for Additions<&T> {
    #[inline(always)]
    fn mark<'a>(&'a self, _: At, _: &mut [u64], unknown: &mut KeptAdditions<'a>) {
        *unknown = self.0.kept();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        #[inline(never)]
        fn compact<E: Encoder, M: Strategy>(w: &mut Writing<'_, E, M>) {
            let _ = w.additions();
        }
        (const { on_value::<M>(T::SECRET) })(w.e.call());
        if M::COMPACT {
            compact(w);
            return true;
        }
        w.cursor.index = at.index as u16;
        w.additions().is_ok()
    }

    fn inspect(&self, _: At, _: usize, then: Inspector<'_>) -> bool {
        then(View::Octets(self.0.kept().map_or(&[], |(_, bytes)| bytes)), Constraints::NONE)
    }
}

impl<'de> MemberKind<'de, ()> for Additions {
    fn blank() {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<()>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        _: Static,
    ) -> Step {
        place.set(());
        r.additions(|_: RawContents<'de, '_>, _| Ok(())).map(drop)
    }
}

impl<'de, B: Decode<'de>> MemberKind<'de, UnknownAdditions<B>> for Additions {
    #[inline(always)]
    fn blank() -> UnknownAdditions<B> {
        UnknownAdditions::new()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<UnknownAdditions<B>>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        _: Static,
    ) -> Step {
        #[cold]
        #[inline(never)]
        fn clear<B>(unknown: &mut UnknownAdditions<B>) {
            unknown.kept = None;
        }
        if !P::FILLED {
            place.set(UnknownAdditions::new());
        }
        let Some(unknown) = place.get() else { return Ok(()) };
        let found = r.additions(|found: RawContents<'de, '_>, additions| {
            (const { on_value::<M>(B::__SHAPE.secret) })(found.cx);
            let mut bytes = unknown.kept.take().map_or_else(B::__blank, |(_, bytes)| bytes);
            bytes.__store(found)?;
            unknown.kept = Some((additions, bytes));
            Ok(())
        })?;
        if !found && unknown.kept.is_some() {
            clear(unknown);
        }
        Ok(())
    }
}
