//! One value: its explicit tag, its level of nesting, and the user's own check of it.

use core::fmt::Display;

use super::side::Side;
use super::strategy::{Strategy, Usage, needs_table};
use super::traits::{Decode, Described};

use crate::allow::Allow;
use crate::codec::{Call, Decoder, Encoder, Fail, Picked, RawContents, RuleId, Step};
use crate::error::{ErrorKind, Violation};
use crate::spec::{Constraints, Field, Items, Kind, Structure, Tag, View};

/// Defines a step that is inlined, or with a compact strategy `M` is a call to its one copy.
macro_rules! step {
    (
        $(#[$doc:meta])*
        $vis:vis fn $name:ident<$($de:lifetime,)* $B:ident: $bound:path, M>(
            $($arg:ident: $type:ty),* $(,)?
        ) $(-> $output:ty)? $body:block
    ) => {
        $(#[$doc])*
        #[cfg_attr(not(debug_assertions), inline(always))]
        $vis fn $name<$($de,)* $B: $bound, M: Strategy>($($arg: $type),*) $(-> $output)? {
            #[inline(never)]
            #[allow(clippy::extra_unused_type_parameters)]
            fn compact<$($de,)* $B: $bound, M: Strategy>($($arg: $type),*) $(-> $output)? $body

            if M::COMPACT { compact::<$B, M>($($arg),*) } else $body
        }
    };
}

pub(crate) use step;

/// Whether the rules send explicit tags.
pub(crate) const fn wraps(rules: RuleId) -> bool {
    matches!(rules.family(), RuleId::Ber)
}

/// The usage of `field`. Rules without tags are given none, which saves passing it.
#[inline(always)]
fn usage<M>(has_tags: bool, field: Field<'_>) -> Usage<'_, M> {
    Usage::new(if has_tags { field.tag } else { Tag::NONE }, field.constraints)
}

step! {
    pub(crate) fn begin_explicit<E: Encoder, M>(e: &mut E, tag: Tag) -> E::Level {
        e.begin_explicit(tag)
    }
}

step! {
    pub(crate) fn end_explicit<E: Encoder, M>(e: &mut E, level: E::Level) {
        e.end_explicit(level);
    }
}

step! {
    pub(crate) fn enter_explicit<'de, D: Decoder<'de>, M>(d: &mut D, tag: Tag) -> Step<D::Level> {
        d.begin_explicit(tag)
    }
}

step! {
    pub(crate) fn leave_explicit<'de, D: Decoder<'de>, M>(d: &mut D, level: D::Level) -> Step {
        d.end_explicit(level)
    }
}

/// Evaluates `$step` inside the explicit tag `$outer`, if there is one and the rules send it.
macro_rules! write_explicit {
    ($e:ident: $E:ty, $M:ty, $outer:expr, $step:expr) => {{
        use $crate::walk::value::{begin_explicit, end_explicit, wraps};
        let wrapped = const { wraps(<$E>::RULES) } && !$outer.is_none();
        let level = if wrapped { Some(begin_explicit::<$E, $M>($e, $outer)) } else { None };
        let result = $step;
        if let (true, Some(level), Ok(())) = (const { wraps(<$E>::RULES) }, level, &result) {
            end_explicit::<$E, $M>($e, level);
        }
        result
    }};
}

/// The same for decoding. It returns early if the tag is wrong.
macro_rules! read_explicit {
    ($d:ident: $D:ty, $M:ty, $outer:expr, $step:expr) => {{
        use $crate::walk::value::{enter_explicit, leave_explicit, wraps};
        let wrapped = const { wraps(<$D>::RULES) } && !$outer.is_none();
        let level = if wrapped { Some(enter_explicit::<$D, $M>($d, $outer)?) } else { None };
        let result = $step;
        if const { wraps(<$D>::RULES) }
            && let (Some(level), true) = (level, result.is_ok())
        {
            leave_explicit::<$D, $M>($d, level)?;
        }
        result
    }};
}

pub(crate) use {read_explicit, write_explicit};

/// Writes a value that has no explicit tag.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>(
    value: &T,
    e: &mut E,
    u: Usage<'_, M>,
) -> Step {
    #[inline(never)]
    fn compact<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>(
        value: &T,
        e: &mut E,
        u: Usage<'_, M>,
    ) -> Step {
        value.__write(e, u)
    }
    #[cfg(feature = "zeroize")]
    (const { super::strategy::on_value::<M>(T::__SHAPE.secret) })(e.call());
    if const { M::COMPACT && !T::__STRUCTURE.is_derived() && !matches!(T::__STRUCTURE, Structure::Same) }
    {
        compact(value, e, u)
    } else {
        value.__write(e, u)
    }
}

/// Decodes over a value that has no explicit tag.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn fill<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    #[inline(never)]
    fn compact<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
        value: &mut T,
        d: &mut D,
        u: Usage<'_, M>,
    ) -> Step {
        value.__fill(d, u)
    }
    #[cfg(feature = "zeroize")]
    (const { super::strategy::on_value::<M>(T::__SHAPE.secret) })(d.context());
    if const { M::COMPACT && !T::__FORWARDS } { compact(value, d, u) } else { value.__fill(d, u) }
}

/// Whether a new `T` is to be made by filling a blank. Compact code does so wherever it can, so
/// that one function serves new values and old ones.
pub const fn starts_blank<'de, T: Decode<'de>, M: Strategy>() -> bool {
    T::__IN_PLACE || (M::COMPACT && T::__BLANK.is_some())
}

/// Decodes a new value that has no explicit tag.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step<T> {
    if const { starts_blank::<T, M>() } {
        let mut value = T::__blank();
        fill(&mut value, d, u)?;
        Ok(value)
    } else {
        T::__read(d, u)
    }
}

/// Writes a value with the tags of `field`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_field<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>(
    value: &T,
    e: &mut E,
    field: Field<'_>,
) -> Step {
    let u = usage::<M>(const { needs_table(E::RULES) }, field);
    #[cfg(feature = "xer")]
    if const { E::RULES.is_xml() } {
        let element = e.begin_typed(super::typed::of::<S, T>(u.c), false);
        return write(value, e, u).map(|()| e.end_typed(element));
    }
    write_explicit!(e: E, M, field.outer, write(value, e, u))
}

/// Decodes over a value with the tags of `field`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn fill_field<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    field: Field<'_>,
) -> Step {
    let u = usage::<M>(const { needs_table(D::RULES) }, field);
    #[cfg(feature = "xer")]
    if const { D::RULES.is_xml() } {
        let element = d.begin_typed(super::typed::of::<super::Decoding, T>(u.c), false)?;
        return fill(value, d, u).and_then(|()| d.end_typed(element));
    }
    read_explicit!(d: D, M, field.outer, fill(value, d, u))
}

/// Decodes a new value with the tags of `field`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_field<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    field: Field<'_>,
) -> Step<T> {
    let u = usage::<M>(const { needs_table(D::RULES) }, field);
    #[cfg(feature = "xer")]
    if const { D::RULES.is_xml() } {
        let element = d.begin_typed(super::typed::of::<super::Decoding, T>(u.c), false)?;
        return read(d, u).and_then(|value| d.end_typed(element).map(|()| value));
    }
    read_explicit!(d: D, M, field.outer, read(d, u))
}

/// The octets of a storage.
#[inline(always)]
pub fn octets_of<S: Side>(storage: &(impl Described<S> + ?Sized)) -> &[u8] {
    if let View::Octets(octets) = storage.__view() { octets } else { &[] }
}

/// A new storage with these contents.
#[inline]
pub fn stored<'de, B: Decode<'de>>(found: RawContents<'de, '_>) -> Step<B> {
    let mut storage = B::__blank();
    storage.__store(found)?;
    Ok(storage)
}

/// Reads an OCTET STRING, or text that is held as bytes, into `storage`, and checks its size.
#[inline]
pub fn fill_octets<'de, D: Decoder<'de>>(
    storage: &mut impl Decode<'de>,
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step {
    if c.kind == Kind::Text {
        return crate::impls::text_bytes::fill(storage, d, tag, c);
    }
    d.octets(
        tag,
        c,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |found: RawContents<'de, '_>, ()| {
            found.cx.check_size(c, found.len(), found.at)?;
            storage.__store(found)
        },
    )
}

/// Counts one level of nesting while encoding.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn descend_writing<E: Encoder>(e: &mut E) -> Step {
    if *e.depth() == 0 {
        return Err(e.call().too_deep(e.position()));
    }
    *e.depth() -= 1;
    Ok(())
}

/// Counts one level of nesting while decoding.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn descend_reading<'de, D: Decoder<'de>>(d: &mut D) -> Step {
    if *d.depth() == 0 {
        return Err(d.context().too_deep(d.position()));
    }
    *d.depth() -= 1;
    Ok(())
}

/// What a `validate` function returns.
#[diagnostic::on_unimplemented(
    message = "a `validate` function cannot return `{Self}`",
    note = "return `bool`, or `Result<(), E>` where `E: Display`"
)]
pub trait Verdict {
    fn check(self, call: &Call, at: usize) -> Step;
}

const INVALID: &str = "the type's `validate` function refused the value";

impl Verdict for bool {
    #[inline]
    fn check(self, call: &Call, at: usize) -> Step {
        if self { Ok(()) } else { Err(call.fail(ErrorKind::Rejected, INVALID, at)) }
    }
}

impl<E: Display> Verdict for Result<(), E> {
    #[inline]
    fn check(self, call: &Call, at: usize) -> Step {
        self.map_err(|reason| call.fail_described(ErrorKind::Rejected, INVALID, &reason, at))
    }
}

impl Verdict for Result<(), Violation> {
    #[inline]
    fn check(self, call: &Call, at: usize) -> Step {
        let Err(Violation { member, text }) = self else { return Ok(()) };
        let tolerated = call.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, text, at);
        tolerated.map_err(|Fail| call.add_to_error_path(member, 0))
    }
}

#[inline(always)]
pub fn picked(item: &crate::kept::UnknownItem) -> Picked {
    Picked::Unknown { number: item.number, indexed: item.indexed }
}

step! {
    /// Writes an item of an ENUMERATED.
    pub fn write_item<E: Encoder, M>(e: &mut E, tag: Tag, items: &Items<'_>, index: usize) {
        e.enumerated(tag, *items, index);
    }
}

step! {
    /// Reads an item of an ENUMERATED. A newer one is an error unless the type `keeps` it.
    pub fn read_item<'de, D: Decoder<'de>, M>(
        d: &mut D,
        tag: Tag,
        items: &Items<'_>,
        keeps: bool,
    ) -> Step<Picked> {
        let at = d.position();
        let item = d.enumerated(tag, *items)?;
        if keeps || matches!(item, Picked::Known(_)) {
            return Ok(item);
        }
        let text = "a newer item, and the enum has no `unknown` variant to keep it";
        Err(d.context().fail(ErrorKind::UnknownExtension, text, at))
    }
}

/// The error for a number that an `integer` enum does not name.
#[inline]
pub(super) fn unnamed_number(call: &Call, at: usize) -> Fail {
    let text = "no variant has this number, and there is no `unknown` variant to keep it";
    call.fail(ErrorKind::Overflow, text, at)
}

/// The value in `slot`, which is given a blank if it has none.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn some_or_blank<'de, T: Decode<'de>>(slot: &mut Option<T>) -> &mut T {
    /// A large blank may pass through the stack, and is kept out of the frames that recurse.
    #[inline(never)]
    fn insert_large<'de, T: Decode<'de>>(slot: &mut Option<T>) -> &mut T {
        insert(slot)
    }
    #[inline]
    fn insert<'de, T: Decode<'de>>(slot: &mut Option<T>) -> &mut T {
        if slot.is_none() {
            // `get_or_insert_with` would call the code that drops a value, for this `None`.
            core::mem::forget(slot.replace(T::__blank()));
        }
        if let Some(value) = slot { value } else { unreachable!() }
    }
    if const { size_of::<T>() > 64 } { insert_large(slot) } else { insert(slot) }
}
