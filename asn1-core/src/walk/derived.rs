//! The walk of a derived type: its own tag and check, and then its members, variants or items.

use super::allowing::admit;
use super::choice::{self, Begun, FAILED};
use super::compact::{Outline, names_of};
use super::open;
use super::side::{Decoding, Encoding, Side};
use super::strategy::{Inlined, Strategy, Usage, needs_table, table_for};
use super::traits::{Decode, Described, Encode};
use super::value::{self, read_explicit, write_explicit};
use super::variant::{Blank, Build, Index, Walk};
use crate::allow::Allow;
use crate::codec::progress::may_lack_parts;
use crate::codec::{Attempt, Context, Decoder, Encoder, Fail, Picked, RuleId, Step, sole_type};
use crate::kept::UnknownItem;
use crate::spec::{Field, Form, Head, Kind, Role, Structure, Table, Tag};

const fn is_enum(table: &Table) -> bool {
    matches!(table.head.form, Form::Choice | Form::Open)
}

const fn is_open(table: &Table) -> bool {
    matches!(table.head.form, Form::Open)
}

/// Whether a new `T` is made by filling a blank. Small plain values and flat enums are quicker
/// built in registers.
pub(super) const fn starts_in_place<'de, T: Decode<'de>>() -> bool {
    let small = !core::mem::needs_drop::<T>() && size_of::<T>() <= 32;
    let by_value = T::__TABLES.is_empty() || (is_enum(T::__TABLE) && T::__TABLE.summary.flat);
    T::__BLANK.is_some() && !T::__REBUILT && !(small && by_value)
}

/// Whether decoding over a `T` builds a new one, since the old one has nothing to reuse.
pub(super) const fn is_rebuilt<'de, T: Decode<'de>, M: Strategy>() -> bool {
    T::__REBUILT || !(value::starts_blank::<T, M>() || core::mem::needs_drop::<T>())
}

/// Whether the steps need the table of an enum.
const fn is_needed(table: &Table, rules: RuleId) -> bool {
    if is_open(table) { needs_table(rules) } else { !Outline::serves(rules, table.head) }
}

/// The head has a constant of its own, so that the table can be left out of the program.
#[inline(always)]
fn outline<S: Side, T: Described<S> + ?Sized>() -> &'static Head {
    const { &{ T::__TABLE.head } }
}

/// A walk over the variant that has `begun`.
#[inline(always)]
fn walk_variant<'a, B, N, M: Strategy>(
    back_end: &'a mut B,
    table: &'static Table,
    looked_up: bool,
    begun: &Begun<N, M>,
    u: Usage<'a, M>,
) -> Walk<'a, B, M> {
    Walk::among(back_end, table, looked_up, if looked_up { begun.usage } else { u })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>(
    value: &T,
    e: &mut E,
    u: Usage<'_, M>,
) -> Step {
    if T::__VALIDATED {
        value.__validate(e.call(), e.position())?;
    }
    if const { T::__WRAPS.is_some() } {
        let inner = Usage::<M>::new(T::__WRAPS.unwrap_or(Tag::NONE), u.c);
        return write_explicit!(e: E, M, u.tag, write_contents::<S, T, E, M>(value, e, inner));
    }
    write_contents::<S, T, E, M>(value, e, u)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_contents<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>(
    value: &T,
    e: &mut E,
    u: Usage<'_, M>,
) -> Step {
    if const { !T::__ITEMS.items.is_empty() } {
        let items = const { &T::__ITEMS.for_rules(E::RULES.is_text()) };
        match value.__item() {
            Picked::Known(index) => value::write_item::<E, M>(e, u.tag, items, index),
            Picked::Unknown { number, indexed } => return e.unknown_item(u.tag, number, indexed),
        }
        return Ok(());
    } else if const { !is_enum(T::__TABLE) } {
        return value.__fields(Walk::whole(e, u));
    } else if const { T::__FLAGS.optional } && !value.__is_present() {
        return Err(open::refuse_absent(e));
    }
    let whole = const { &table_for(T::__TABLE, E::RULES) };
    let table = (
        outline::<S, T>(),
        if const { is_needed(T::__TABLE, E::RULES) } { Some(whole) } else { None },
    );
    let (names, index) = (names_of(T::__TABLE), value.__fields(Index));
    let begun = &mut if const { is_open(T::__TABLE) } {
        if const { !T::__FLAGS.keyed } {
            e.call().selected.set(open::keyless(index, const { T::__TABLE.entries.len() }));
        }
        open::begin_writing::<E, M>(e, table, names, index, u.c.kind == Kind::BareOpen)
    } else {
        choice::begin_writing::<E, M>(e, table, names, index)
    };
    if begun.index == FAILED {
        return Err(Fail);
    }
    let looked_up = const { M::COMPACT && needs_table(E::RULES) };
    let u = if const { is_open(T::__TABLE) } { begun.usage } else { u };
    let written = value.__fields(walk_variant(e, whole, looked_up, begun, u));
    if const { is_open(T::__TABLE) } {
        open::end_writing(e, begun, written)
    } else {
        choice::end_writing(e, begun, written)
    }
}

/// Evaluates `$step` with the faults admitted that the type `$T` names, or its variant at `$index`.
macro_rules! allowing {
    ($d:ident, $T:ty, $step:expr) => {
        allowing!(@ $d, <$T>::__ALLOW.0 != 0, <$T>::__ALLOW, $step)
    };
    ($d:ident, $T:ty, variant $index:expr, $step:expr) => {
        allowing!(
            @ $d,
            !<$T>::__ALLOW_IN_VARIANTS.is_empty(),
            <$T>::__ALLOW_IN_VARIANTS.get($index).copied().unwrap_or_default(),
            $step
        )
    };
    (@ $d:ident, $any:expr, $faults:expr, $step:expr) => {{
        let outer = if const { $any } { admit($d.context(), $faults) } else { Allow::NONE };
        let result = $step;
        if const { $any } {
            $d.context().allow.set(outer);
        }
        result
    }};
}

/// Evaluates `$contents` with the usage `$inner`, inside the type's own explicit tag.
macro_rules! inside_own_tag {
    ($d:ident, $u:ident, |$inner:ident| $contents:expr) => {
        if const { T::__WRAPS.is_some() } {
            let (outer, $inner) = ($u.tag, Usage::<M>::new(T::__WRAPS.unwrap_or(Tag::NONE), $u.c));
            read_explicit!($d: D, M, outer, $contents)
        } else {
            let $inner = $u;
            $contents
        }
    };
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    let at = if T::__VALIDATED { d.position() } else { 0 };
    let fill_contents: fn(&mut T, &mut D, Usage<'_, M>) -> Step = const {
        match is_enum(T::__TABLE) {
            true if needs_trials::<T>() => {
                |value, d, u| read_by_trials(d, u).map(|new| *value = new)
            }
            true if keeps_refused::<T>() => fill_or_keep,
            true => fill_enum,
            false => fill_whole,
        }
    };
    let filled = allowing!(d, T, inside_own_tag!(d, u, |u| fill_contents(value, d, u)));
    if T::__VALIDATED && filled.is_ok() { validate(value, d, at) } else { filled }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step<T> {
    let read_contents: fn(&mut D, Usage<'_, M>) -> Step<T> = const {
        match keeps_refused::<T>() {
            true if needs_trials::<T>() => read_by_trials,
            true => read_or_keep,
            false => read_contents,
        }
    };
    if !T::__VALIDATED {
        return allowing!(d, T, inside_own_tag!(d, u, |u| read_contents(d, u)));
    }
    let at = d.position();
    let value = allowing!(d, T, inside_own_tag!(d, u, |u| read_contents(d, u)))?;
    validate(&value, d, at).map(|()| value)
}

/// The error for a key that selects no variant. A type with computed keys validates them.
#[inline(always)]
pub(super) fn refuse_key<'de, T: Decode<'de>, D: Decoder<'de>>(d: &D) -> Fail {
    let sole = if T::__VALIDATED { d.context().check_sole_variant(d.position()) } else { Ok(()) };
    sole.err().unwrap_or_else(|| open::refuse_key(d))
}

#[inline(always)]
fn validate<'de, T: Decode<'de>, D: Decoder<'de>>(value: &T, d: &D, at: usize) -> Step {
    if may_lack_parts(d, at) { Ok(()) } else { value.__validate(d.context(), at) }
}

/// Whether `T` is an open type with a place for the bytes of a value that does not decode.
const fn keeps_refused<'de, T: Decode<'de>>() -> bool {
    is_open(T::__TABLE) && keeps_unknown::<T>()
}

/// Whether `T` is an open type with several types and no key.
const fn needs_trials<'de, T: Decode<'de>>() -> bool {
    keeps_refused::<T>() && !T::__FLAGS.keyed && T::__TABLE.entries.len() > 1
}

#[inline(never)]
fn read_by_trials<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step<T> {
    let (bare, at, mut attempt) = (u.c.kind == Kind::BareOpen, d.position(), Attempt::NONE);
    attempt.begin(d, false);
    let read_as = |d: &mut D, index: usize| {
        d.context().selected.set(index as u16);
        let value = read_contents::<T, D, M>(d, u)?;
        if T::__VALIDATED { validate(&value, d, at).map(|()| value) } else { Ok(value) }
    };
    let len = T::__TABLE.entries.len();
    let sole = sole_type(d, len, bare, &mut |d, index| read_as(d, index).map(drop));
    match sole.and_then(|sole| sole.map(|index| read_as(d, index)).transpose()) {
        Ok(Some(value)) => return Ok(value),
        Ok(None) => {}
        Err(Fail) => attempt.take_back(d)?,
    }
    T::__refused(d, bare)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_or_keep<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    #[cold]
    #[inline(never)]
    fn keep<'de, T: Decode<'de>>(
        value: &mut T,
        d: &mut impl Decoder<'de>,
        attempt: &Attempt,
        bare: bool,
    ) -> Step {
        attempt.take_back(d)?;
        *value = T::__refused(d, bare)?;
        Ok(())
    }
    let mut attempt = Attempt::NONE;
    attempt.begin(d, const { T::__FLAGS.keyed });
    match fill_enum(value, d, u) {
        Ok(()) => Ok(()),
        Err(Fail) => keep(value, d, &attempt, u.c.kind == Kind::BareOpen),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_or_keep<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step<T> {
    let mut attempt = Attempt::NONE;
    attempt.begin(d, const { T::__FLAGS.keyed });
    let value = read_contents(d, u);
    if value.is_ok() {
        return value;
    }
    attempt.take_back(d)?;
    T::__refused(d, u.c.kind == Kind::BareOpen)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_contents<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step<T> {
    if const { !T::__ITEMS.items.is_empty() } {
        let items = const { &T::__ITEMS.for_rules(D::RULES.is_text()) };
        let keeps = const { matches!(T::__STRUCTURE, Structure::OpenItems) };
        return match value::read_item::<D, M>(d, u.tag, items, keeps) {
            Ok(Picked::Known(index)) => Ok(T::__unit(index)),
            Ok(Picked::Unknown { number, indexed }) if keeps => {
                Ok(T::__unknown_item(UnknownItem { number, indexed }))
            }
            _ => Err(Fail),
        };
    } else if const { !is_enum(T::__TABLE) } {
        return T::__build(Build::<D, M, T, false>::new(Walk::whole(d, u), 0, &mut false));
    }
    let begun = &mut begin_variant::<T, D, M>(d, u);
    if begun.index == FAILED {
        return Err(Fail);
    }
    let value;
    allowing!(d, T, variant begun.index, {
        let looked_up = const { M::COMPACT && needs_table(D::RULES) };
        let table = const { &table_for(T::__TABLE, D::RULES) };
        let walk = walk_variant(d, table, looked_up, begun, u);
        value = T::__build(Build::<D, M, T, false>::new(walk, begun.index, &mut false));
        end_variant::<T, D, M>(d, begun, if value.is_ok() { Ok(()) } else { Err(Fail) })
    })?;
    value
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_whole<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    value.__fields_mut(Walk::whole(d, u))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_enum<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    let begun = &mut begin_variant::<T, D, M>(d, u);
    if begun.index == FAILED {
        return Err(Fail);
    }
    allowing!(d, T, variant begun.index, {
        let looked_up = const { M::COMPACT && needs_table(D::RULES) };
        let mut unread = Ok(true);
        if value.__fields_mut(Index) != begun.index {
            unread = switch(value, d, begun.index, if looked_up { begun.usage } else { u });
        }
        let table = const { &table_for(T::__TABLE, D::RULES) };
        let filled = match unread {
            Ok(true) => value.__fields_mut(walk_variant(d, table, looked_up, begun, u)),
            Ok(false) => Ok(()),
            Err(Fail) => Err(Fail),
        };
        end_variant::<T, D, M>(d, begun, filled)
    })
}

/// Makes `value` a blank of the variant at `index`, and gives `true`. A variant that has no blank
/// is read instead. An unoptimised build gives each variant its own room on the stack, and that
/// room is gone before a blank is filled.
#[cfg_attr(not(debug_assertions), inline(always))]
fn switch<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    index: usize,
    own: Usage<'_, M>,
) -> Step<bool> {
    let walk = Walk::among(d, T::__TABLE, const { M::COMPACT && needs_table(D::RULES) }, own);
    let mut unread = true;
    *value = T::__build(Build::<D, M, T, true>::new(walk, index, &mut unread))?;
    Ok(unread)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn begin_variant<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Begun<D::Level, M> {
    let whole = const { &table_for(T::__TABLE, D::RULES) };
    let table = (
        outline::<Decoding, T>(),
        if const { is_needed(T::__TABLE, D::RULES) } { Some(whole) } else { None },
    );
    let (names, len) = (names_of(T::__TABLE), const { T::__TABLE.entries.len() });
    if const { is_open(T::__TABLE) } {
        if const { !T::__FLAGS.keyed && !needs_trials::<T>() } {
            d.context().selected.set(0);
        }
        let selected = usize::from(d.context().selected.get());
        if const { !keeps_unknown::<T>() } && selected >= len {
            refuse_key::<T, D>(d);
        } else if const { T::__FLAGS.optional } && is_absent::<T>(selected) {
            open::refuse_present(d);
        } else {
            return open::begin_reading::<D, M>(d, table, names, u.c.kind == Kind::BareOpen);
        }
        return Begun::new(table, names, FAILED);
    }
    let mut begun = choice::begin_reading::<D, M>(d, table, names);
    if const { T::__TABLE.head.extensible && !keeps_unknown::<T>() } && begun.index == len {
        choice::refuse_unknown(d);
        begun.index = FAILED;
    }
    begun
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn end_variant<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    begun: &mut Begun<D::Level, M>,
    read: Step,
) -> Step {
    if const { is_open(T::__TABLE) } {
        open::end_reading(d, begun, read)
    } else {
        choice::end_reading(d, begun, read)
    }
}

/// The blank of an enum that has an `unknown` variant is that variant.
pub(super) const fn keeps_unknown<'de, T: Decode<'de>>() -> bool {
    matches!(T::__BLANK, Some(index) if index == T::__TABLE.entries.len())
}

/// Whether the variant at `index` of an open type is marked `absent`.
#[inline]
pub(super) fn is_absent<'de, T: Decode<'de>>(index: usize) -> bool {
    T::__TABLE.entries.get(index).is_some_and(|entry| entry.member.role == Role::Phantom)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn blank<'de, T: Decode<'de>>() -> T {
    if const {
        !T::__ITEMS.items.is_empty() || (T::__TABLE.summary.blank_is_unit && !keeps_unknown::<T>())
    } {
        T::__unit(T::__BLANK.unwrap_or(0))
    } else {
        T::__build(Blank(T::__BLANK.unwrap_or(0)))
    }
}

/// Writes a whole message. The walk of its type is inlined, so that the back end's state can stay
/// in registers.
#[inline(always)]
pub fn write_message<T: Encode + ?Sized, E: Encoder>(value: &T, e: &mut E) -> Step {
    let field = const { T::__SHAPE.standalone().bare() };
    if const { !T::__TABLES.is_empty() && (!E::COMPACT || T::__TABLE.head.hot) } {
        write::<Encoding, T, E, Inlined>(value, e, Usage::new(field.tag, field.constraints))
    } else {
        value::write_field::<Encoding, T, E, Inlined>(value, e, field)
    }
}

/// Decodes a whole message, which has `field`, over `value`.
#[inline(always)]
pub fn fill_message<'de, T: Decode<'de>, D: Decoder<'de>>(
    value: &mut T,
    d: &mut D,
    field: Field<'_>,
) -> Step {
    admit_after::<T>(d.context());
    if const { is_inlined::<T, D>() && is_rebuilt::<T, Inlined>() } {
        *value = read_message(d, field)?;
        Ok(())
    } else if const { is_inlined::<T, D>() } {
        fill(value, d, Usage::<Inlined>::new(field.tag, field.constraints))
    } else {
        value::fill_field::<T, D, Inlined>(value, d, field)
    }
}

/// Decodes a whole message of a type that is not filled in place.
#[inline(always)]
pub fn read_message<'de, T: Decode<'de>, D: Decoder<'de>>(d: &mut D, field: Field<'_>) -> Step<T> {
    admit_after::<T>(d.context());
    if const { is_inlined::<T, D>() } {
        read(d, Usage::<Inlined>::new(field.tag, field.constraints))
    } else {
        value::read_field::<T, D, Inlined>(d, field)
    }
}

/// Trailing bytes are checked after the walk, when the type's `allow` no longer applies. So
/// `allow(trailing_data)` on the outermost type is applied again here.
#[inline(always)]
fn admit_after<'de, T: Decode<'de>>(cx: &Context<'de>) {
    if const { T::__ALLOW.contains(Allow::TRAILING_DATA) } {
        admit(cx, Allow::TRAILING_DATA);
    }
}

const fn is_inlined<'de, T: Decode<'de>, D: Decoder<'de>>() -> bool {
    !T::__TABLES.is_empty() && (!D::COMPACT || T::__TABLE.head.hot)
}
