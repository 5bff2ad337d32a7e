//! Members with a DEFAULT, which is a literal or an expression.

use core::marker::PhantomData;

use super::compare;
use super::fields::{At, Fields, KeptAdditions};
use super::member::{self, Destination, MemberKind};
use super::reading::Reading;
use super::side::{Decoding, Side};
use super::strategy::Strategy;
use super::traits::{Decode, Described};
use super::writing::Writing;
use crate::allow::Allow;
use crate::codec::{Contents, Context, Decoder, Encoder, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Inspector, Kind, Literal, Member, Structure, View};
use crate::types::integer::trim;

/// The DEFAULT of a field of type `T`.
#[diagnostic::on_unimplemented(
    message = "this is not a DEFAULT for a field of type `{T}`",
    note = "write a literal, or a value of the field's type, and derive `PartialEq` for that type"
)]
pub trait DefaultValue<T> {
    /// Whether `value` is the same ASN.1 value.
    fn equals<S: Side>(&self, value: &T, c: &Constraints<'_>) -> bool
    where
        T: Described<S>;

    /// Puts the default in `place`, for a member that is absent at the offset `at`.
    fn restore<'de>(&self, place: &mut impl Destination<T>, absent: Absent<'_, 'de>) -> Step
    where
        T: Decode<'de>;
}

/// A member with a DEFAULT that is not sent: the call, its constraints and its offset.
pub struct Absent<'a, 'de>(&'a Context<'de>, &'a Constraints<'a>, usize);

impl<T> DefaultValue<T> for &'static Literal {
    #[inline(always)]
    fn equals<S: Side>(&self, value: &T, c: &Constraints<'_>) -> bool
    where
        T: Described<S>,
    {
        value.__inspect(c, |view| match (view, self.view) {
            // An `f32` is compared with what the literal rounds to.
            (View::Real(value), View::Real(literal)) if c.width == 32 => {
                (value as f32).to_bits() == (literal as f32).to_bits()
            }
            (view, literal) => view.is(literal, false),
        })
    }

    #[inline(always)]
    fn restore<'de>(&self, place: &mut impl Destination<T>, Absent(cx, ..): Absent<'_, 'de>) -> Step
    where
        T: Decode<'de>,
    {
        if place.get().is_none() {
            place.set(T::__blank());
        }
        place.get().map_or(Ok(()), |value| value.__fill_literal(cx, self))
    }
}

/// A DEFAULT that is an expression.
pub struct Expression<F>(pub F);

impl<V, F: Fn() -> V> Expression<F> {
    /// The DEFAULT as a value of its field's type. The bounds are those by which codecs infer it.
    pub fn value<T: From<V> + PartialEq<V>>(&self) -> T {
        T::from(self.0())
    }
}

#[diagnostic::do_not_recommend]
impl<T: From<V> + PartialEq<V>, V, F: Fn() -> V> DefaultValue<T> for Expression<F> {
    #[inline(always)]
    fn equals<S: Side>(&self, value: &T, c: &Constraints<'_>) -> bool
    where
        T: Described<S>,
    {
        // Where `==` is right it spares making a `T`, which might allocate.
        if const { T::__SHAPE.is_simple() || matches!(T::__STRUCTURE, Structure::Oid) }
            && c.kind != Kind::SetOf
        {
            return *value == self.0() && admits(value, c);
        }
        let same = compare::same(value, &T::from(self.0()), c);
        same.unwrap_or_else(|| *value == self.0()) && admits(value, c)
    }

    #[inline(always)]
    fn restore<'de>(
        &self,
        place: &mut impl Destination<T>,
        Absent(cx, c, at): Absent<'_, 'de>,
    ) -> Step
    where
        T: Decode<'de>,
    {
        // A string that is the default already keeps its allocation.
        if let Some(old) = place.get()
            && let Some(spare) = old.__spare()
            && *old == self.0()
            && admits::<Decoding, T>(old, c)
            && cx.keep_spare(spare)
        {
            return Ok(());
        }
        let value = T::from(self.0());
        if !admits::<Decoding, T>(&value, c) {
            return Err(cx.fail(ErrorKind::Constraint, "the DEFAULT breaks the constraint", at));
        }
        place.set(value);
        Ok(())
    }
}

/// The DEFAULT of an open type: a value of each variant that has the default's type. Under the key
/// of any other there is none, so the field is an `Option`.
pub struct PerKey<F>(F);

impl<T, const N: usize, F: Fn() -> [T; N]> Expression<F> {
    pub fn per_key(self) -> PerKey<F> {
        PerKey(self.0)
    }
}

fn is_variant<S: Side, T: Described<S>>(value: &T, c: &Constraints<'_>, selected: u16) -> bool {
    value
        .__inspect(c, |view| matches!(view, View::Parts(it) if it.variant == usize::from(selected)))
}

impl<T, const N: usize, F: Fn() -> [T; N]> PerKey<F> {
    /// A value that its key does not select is not left out, so that writing it fails.
    pub fn leaves_out<S: Side>(&self, value: &Option<T>, c: &Constraints<'_>, selected: u16) -> bool
    where
        Option<T>: Described<S>,
    {
        value.is_none() || (self.equals::<S>(value, c) && is_variant(value, c, selected))
    }
}

impl<T, const N: usize, F: Fn() -> [T; N]> DefaultValue<Option<T>> for PerKey<F> {
    fn equals<S: Side>(&self, value: &Option<T>, c: &Constraints<'_>) -> bool
    where
        Option<T>: Described<S>,
    {
        self.0().into_iter().any(|own| compare::same(value, &Some(own), c) == Some(true))
    }

    fn restore<'de>(
        &self,
        place: &mut impl Destination<Option<T>>,
        Absent(cx, c, _): Absent<'_, 'de>,
    ) -> Step
    where
        Option<T>: Decode<'de>,
    {
        let is_selected = |own: &Option<T>| is_variant::<Decoding, _>(own, c, cx.selected.get());
        place.set(self.0().into_iter().map(Some).find(is_selected).flatten());
        Ok(())
    }
}

/// The range or size check for an expression, which the compiler could not make.
#[inline(always)]
fn admits<S: Side, T: Described<S>>(value: &T, c: &Constraints<'_>) -> bool {
    !matches!(c.kind, Kind::Integer | Kind::Octets | Kind::Text)
        || value.__inspect(c, |view| match (view, c.kind) {
            (View::Integer(number), Kind::Integer) => c.permits(number),
            (View::Octets(octets), Kind::Octets) => c.permits_size(octets.len()),
            (View::Text(text), Kind::Text) if c.charset != Charset::Octets => {
                c.permits_size(text.chars().count())
            }
            _ => true,
        })
}

/// The contents of a literal, to be stored as if they had been decoded.
#[inline]
pub fn contents_of<'de, 's>(
    cx: &'s Context<'de>,
    literal: &'static Literal,
) -> RawContents<'de, 's> {
    let octets = match literal.view {
        View::Text(text) => text.as_bytes(),
        View::Octets(octets) => octets,
        _ => trim(&literal.octets),
    };
    RawContents { cx, at: 0, contents: Contents::Lent(octets) }
}

/// A member that is written unless the function says that it is its DEFAULT.
pub struct Unless<'a, T, F>(&'a T, F);

#[inline(always)]
pub fn unless<T, F: Fn(&Constraints<'_>) -> bool>(value: &T, is_default: F) -> Unless<'_, T, F> {
    Unless(value, is_default)
}

impl<S: Side, T: Described<S>, F: Fn(&Constraints<'_>) -> bool> Fields<S> for Unless<'_, T, F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark<'a>(&'a self, at: At, words: &mut [u64], _: &mut KeptAdditions<'a>) {
        at.mark(words, !self.1(at.constraints()));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        member::write::<S, T, E, M, true>(self.0, at, w)
    }

    fn inspect(&self, at: At, _: usize, then: Inspector<'_>) -> bool {
        compare::inspect::<S, T>(self.0, at.constraints(), then)
    }
}

/// A type whose `I`th DEFAULT is that of a `T`.
pub trait HasDefault<'de, const I: usize, T> {
    fn is_default(value: &T, c: &Constraints<'_>) -> bool;

    fn restore(place: &mut impl Destination<T>, absent: Absent<'_, 'de>) -> Step;
}

/// The kind of member that has the `I`th DEFAULT of `O`.
pub struct Defaulted<O, const I: usize>(PhantomData<O>);

impl<'de, T: Decode<'de>, O: HasDefault<'de, I, T>, const I: usize> MemberKind<'de, T>
    for Defaulted<O, I>
{
    #[inline(always)]
    fn blank() -> T {
        T::__blank()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<T>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        c: &'static Constraints<'static>,
    ) -> Step {
        let (present, u) = (r.begin_member::<true>()?, r.usage(c));
        if !present {
            if const { D::RULES.sends_defaults() } {
                O::restore(place, Absent(r.d.context(), u.c, r.d.position()))?;
                let member = r.cursor.table.entries[usize::from(r.cursor.index)].member;
                let has_default = place.get().is_some_and(|it| it.__is_present());
                return if has_default { refuse_absent_default(r.d, member) } else { Ok(()) };
            }
            return O::restore(place, Absent(r.d.context(), u.c, r.d.position()));
        }
        member::fill_place(place, r.d, u)?;
        if const { D::RULES.is_canonical() } {
            r.end_explicit()?;
            refuse_default(r.d, r.start, || place.get().is_some_and(|it| O::is_default(it, u.c)))?;
        }
        r.end_member::<true>()
    }
}

/// X.690 11.5, X.696 31: canonical rules leave out a value that equals its DEFAULT.
#[inline(always)]
pub(crate) fn refuse_default<'de, D: Decoder<'de>>(
    d: &D,
    at: usize,
    is_default: impl FnOnce() -> bool,
) -> Step {
    if const { D::RULES.is_canonical() && !D::RULES.sends_defaults() } && is_default() {
        let text = "a value equal to its DEFAULT is sent";
        d.context().tolerate(Allow::SENT_DEFAULTS, ErrorKind::NotCanonical, text, at)?;
    }
    Ok(())
}

/// Canonical XER sends every DEFAULT, but an older sender does not know an addition.
pub(crate) fn refuse_absent_default<'de, D: Decoder<'de>>(d: &D, member: Member) -> Step {
    if D::RULES.sends_defaults() && !member.is_addition() {
        return Err(
            d.fail(ErrorKind::NotCanonical, "canonical XER sends a value that is its DEFAULT")
        );
    }
    Ok(())
}
