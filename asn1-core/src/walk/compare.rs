//! Tells whether two values are the same ASN.1 value, at every depth.
//!
//! Rust's `==` does not: it takes -0.0 for 0.0, and sees the order of a SET OF, the trailing zeros
//! of named bits, the fields that are skipped and a group that has nothing in it.

use core::cell::Cell;

use super::fields::{At, Fields};
use super::side::Side;
use super::traits::{Described, Visitor};
use crate::codec::Picked;
use crate::spec::{Constraints, Inspector, Kind, Parts, Table, View, Wide};

/// `None` if they are the same as far as can be told, and one holds a [`View::Other`].
#[inline]
pub fn same<S: Side, T: Described<S> + ?Sized>(a: &T, b: &T, c: &Constraints<'_>) -> Option<bool> {
    let opaque = Cell::new(false);
    let same = a.__inspect(c, |a| b.__inspect(c, |b| same_views(a, b, c, &opaque)));
    (!same || !opaque.get()).then_some(same)
}

#[inline(always)]
fn same_views(a: View<'_>, b: View<'_>, c: &Constraints<'_>, opaque: &Cell<bool>) -> bool {
    match (a, b) {
        (View::Parts(a), View::Parts(b)) => same_parts(a, b, c.kind == Kind::SetOf, opaque),
        (View::Other, View::Other) => {
            opaque.set(true);
            true
        }
        _ => a.is(b, c.named_bits),
    }
}

/// The recursion ends with the shallower of the two values.
fn same_parts(a: Parts<'_>, b: Parts<'_>, unordered: bool, opaque: &Cell<bool>) -> bool {
    let same = |(left, i): (Parts<'_>, usize), j| {
        (left.part)(i, &|x, c| (b.part)(j, &|y, _| same_views(x, y, c, opaque)))
    };
    let count = |among: Parts<'_>, j| (0..b.len).filter(|i| same((among, *i), j)).count();
    (a.variant, a.len) == (b.variant, b.len)
        && (0..b.len).all(|j| if unordered { count(a, j) == count(b, j) } else { same((a, j), j) })
}

/// Gives `then` a part of a value. It takes a `dyn`, or a recursive type would never stop
/// being instantiated.
pub fn inspect<S: Side, T: Described<S> + ?Sized>(
    value: &T,
    c: &Constraints<'_>,
    then: Inspector<'_>,
) -> bool {
    value.__inspect(c, |view| then(view, c))
}

#[inline(always)]
pub(super) fn inspect_derived<S: Side, T: Described<S> + ?Sized>(
    value: &T,
    c: &Constraints<'_>,
    then: impl FnOnce(View<'_>) -> bool,
) -> bool {
    if const { !T::__ITEMS.items.is_empty() } {
        return then(View::Integer(match value.__item() {
            Picked::Known(index) => Wide::unsigned(index as u128),
            Picked::Unknown { number, indexed } => {
                Wide::signed(((1 + i128::from(indexed)) << 80) + i128::from(number))
            }
        }));
    } else if const { T::__TABLES.is_empty() } {
        return value.__fields(Inner(c, then));
    }
    let (variant, len) = value.__fields(Count);
    let part = &|index, then: Inspector<'_>| value.__fields(Part(T::__TABLE, index, then));
    then(View::Parts(Parts { variant, len, part }))
}

/// Inspects what a named type stands for.
struct Inner<'a, F>(&'a Constraints<'a>, F);

impl<F: FnOnce(View<'_>) -> bool> Visitor for Inner<'_, F> {
    type Output = bool;

    #[inline(always)]
    fn value<S: Side, T: Described<S> + ?Sized>(self, _: usize, value: &T) -> bool {
        value.__inspect(self.0, self.1)
    }
}

/// Finds a value's variant, and how many parts that has.
struct Count;

impl Visitor for Count {
    type Output = (usize, usize);

    fn variant(self, index: usize) -> (usize, usize) {
        (index, 1)
    }

    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        index: usize,
        _: impl Fields<S>,
    ) -> (usize, usize) {
        (index, O::__TABLES[TABLE].entries.len())
    }
}

/// Inspects the part with this index of a value whose type has this table.
struct Part<'a>(&'static Table, usize, Inspector<'a>);

impl Visitor for Part<'_> {
    type Output = bool;

    fn value<S: Side, T: Described<S> + ?Sized>(self, index: usize, value: &T) -> bool {
        let c = self.0.entries.get(index).map_or(Constraints::NONE, |it| it.constraints());
        inspect::<S, T>(value, c, self.2)
    }

    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        fields: impl Fields<S>,
    ) -> bool {
        fields.inspect(At::start(&O::__TABLES[TABLE]), self.1, self.2)
    }

    fn unknown<S: Side, B: Described<S>>(
        self,
        _: usize,
        unknown: &crate::kept::UnknownAlternative<B>,
    ) -> bool {
        let part = &|_, then: Inspector<'_>| inspect(&unknown.bytes, Constraints::NONE, then);
        let parts = Parts { variant: unknown.kept.index as usize, len: 1, part };
        self.2(View::Parts(parts), Constraints::NONE)
    }
}
