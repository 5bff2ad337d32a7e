//! Lists whose elements are converted, by `each(via = ..)` or `each(with = ..)`.

use core::marker::PhantomData;

use super::incoming::{Conversion, Converts, Incoming, Wire};
use super::side::{Decoding, Side};
use super::strategy::{Strategy, Usage};
use super::traits::{Decode, Described, Elements, Visitor};
use super::via::shape_as;
use super::{layout, list, value};
use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Layout, Shape, Structure, TypeFlags, View};

/// A list that can be shown with other elements.
pub trait ShowsEach: Elements {
    /// A type with the same description, and elements of type `U`.
    type Of<U>: ?Sized;

    /// Shows `v` the list of what `convert` makes of each element.
    fn show<'a, S: Side, U: Described<S>, V: Visitor>(
        &'a self,
        convert: impl Fn(&'a Self::Element) -> U + Copy,
        v: V,
    ) -> V::Output;
}

/// A list that can be made of one with other elements.
pub trait TakesEach: Elements {
    type From<U>;

    /// If it `must_wipe`, the elements leave no copy in the memory of `list`.
    fn take<U>(list: Self::From<U>, convert: impl Fn(U) -> Self::Element, must_wipe: bool) -> Self;
}

/// A list, and the function that wraps each element for its conversion.
pub struct EachOf<'a, L: ?Sized, G>(&'a L, G);

#[inline(always)]
pub fn each<'a, L: ShowsEach + ?Sized, U, G: Fn(&'a L::Element) -> U>(
    list: &'a L,
    convert: G,
) -> EachOf<'a, L, G> {
    EachOf(list, convert)
}

/// It is walked as a named type is.
impl<'a, S: Side, L, U: Described<S>, G> Described<S> for EachOf<'a, L, G>
where
    L: ShowsEach<Of<U>: Described<S>> + ?Sized,
    G: Fn(&'a L::Element) -> U,
{
    const __SHAPE: Shape = shape_as(<L::Of<U>>::__SHAPE);
    const __FLAGS: TypeFlags = <L::Of<U>>::__FLAGS;
    const __BLANK: Option<usize> = None;
    const __PARTS: &'static [Layout] = &[layout::of::<S, L::Of<U>>()];

    #[inline]
    fn __fields<V: Visitor>(&self, v: V) -> V::Output {
        self.0.show(&self.1, v)
    }
}

/// The items of an iterator, as a list.
pub struct Items<I>(pub I);

impl<S: Side, I: ExactSizeIterator<Item: Described<S>> + Clone> Described<S> for Items<I> {
    const __SHAPE: Shape = <[I::Item]>::__SHAPE;
    const __STRUCTURE: Structure = Structure::List(None);

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        list::inspect::<S, I::Item>(self.0.clone(), c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        let field = list::element::<S, I::Item>(u.c);
        list::write_with(e, u, self.0.clone(), |e, item| {
            value::write_field::<S, _, E, M>(&item, e, field)
        })
    }
}

/// The conversion of a list whose elements have the conversion `C`.
pub struct Each<C>(PhantomData<C>);

type Read<L, C, How> = <L as TakesEach>::From<Incoming<<L as Elements>::Element, C, How>>;

impl<L: TakesEach, C, How> Conversion<L, How> for Each<C>
where
    Read<L, C, How>: Described<Decoding>,
{
    const SHAPE: Shape = <Read<L, C, How>>::__SHAPE;
    const FLAGS: TypeFlags = <Read<L, C, How>>::__FLAGS;
}

impl<'de, L: TakesEach, C, How> Converts<'de, L, How> for Each<C>
where
    Read<L, C, How>: Decode<'de>,
{
    #[inline]
    fn read<D: Decoder<'de>>(d: &mut D, wire: impl Wire) -> Step<L> {
        let list: Read<L, C, How> = wire.get(d)?;
        Ok(L::take(list, |element| element.0, d.context().must_wipe()))
    }
}

/// Has the description of an `Option<L>`, where `L` need not be sized. It has no values.
pub struct Optional<L: ?Sized>(PhantomData<L>);

impl<S: Side, L: Described<S> + ?Sized> Described<S> for Optional<L> {
    const __SHAPE: Shape = L::__SHAPE.with_flags(<Self as Described<S>>::__FLAGS);
    const __FLAGS: TypeFlags = TypeFlags { optional: true, ..L::__FLAGS.contained() };
    const __STRUCTURE: Structure = Structure::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<S, L>()];
}
