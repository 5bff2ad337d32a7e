//! The lists and sets whose elements `each` can convert.

use crate::kept::Containing;
use crate::walk::each::{Items, ShowsEach, TakesEach};
use crate::walk::{Described, Side, Visitor};

/// `$shown` is what stands for `$list` when each element is given to `$convert`.
macro_rules! shows {
    ($([$($generics:tt)*] $type:ty as $of:ty, |$list:ident, $convert:ident| $shown:expr;)*) => {$(
        impl<$($generics)*> ShowsEach for $type {
            type Of<U> = $of;

            #[inline]
            fn show<'a, S: Side, U: Described<S>, V: Visitor>(
                &'a self,
                $convert: impl Fn(&'a T) -> U + Copy,
                v: V,
            ) -> V::Output {
                let $list = self;
                v.value::<S, _>(0, &$shown)
            }
        }
    )*};
}

/// The same for a type that only holds a list `L`.
macro_rules! shows_through {
    ($($type:ty $(: $bound:ident)?),*) => {$(
        impl<L: ShowsEach + ?Sized $(+ $bound)?> ShowsEach for $type {
            type Of<U> = L::Of<U>;

            #[inline]
            fn show<'a, S: Side, U: Described<S>, V: Visitor>(
                &'a self,
                convert: impl Fn(&'a L::Element) -> U + Copy,
                v: V,
            ) -> V::Output {
                L::show(self, convert, v)
            }
        }
    )*};
}

/// A type that is decoded as `$from`, and collected from that. One that is a `Vec` can be `$wiped`.
#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! collects {
    ($([$($generics:tt)*] $type:ty as $from:ty $(, $wiped:ident)?;)*) => {$(
        impl<$($generics)*> TakesEach for $type {
            type From<U> = $from;

            fn take<U>(list: $from, convert: impl Fn(U) -> T, _must_wipe: bool) -> Self {
                $(if _must_wipe {
                    return $wiped(list, convert);
                })?
                list.into_iter().map(convert).collect()
            }
        }
    )*};
}

shows! {
    [T] [T] as [U], |list, convert| Items(list.iter().map(convert));
    [T, const N: usize] [T; N] as [U; N], |list, convert| Items(list.iter().map(convert));
    [T] Containing<T> as Containing<U>, |one, convert| Containing(convert(&one.0));
}
shows_through!(&L);

impl<T, const N: usize> TakesEach for [T; N] {
    type From<U> = [U; N];

    fn take<U>(list: [U; N], convert: impl Fn(U) -> T, _: bool) -> Self {
        list.map(convert)
    }
}

impl<T> TakesEach for Containing<T> {
    type From<U> = Containing<U>;

    fn take<U>(one: Containing<U>, convert: impl Fn(U) -> T, _: bool) -> Self {
        Self(convert(one.0))
    }
}

impl<L: ShowsEach> ShowsEach for Option<L> {
    type Of<U> = crate::walk::each::Optional<L::Of<U>>;

    #[inline]
    fn show<'a, S: Side, U: Described<S>, V: Visitor>(
        &'a self,
        convert: impl Fn(&'a L::Element) -> U + Copy,
        v: V,
    ) -> V::Output {
        match self {
            Some(list) => list.show(convert, v),
            None => v.value::<S, Option<()>>(0, &None),
        }
    }
}

impl<L: TakesEach> TakesEach for Option<L> {
    type From<U> = Option<L::From<U>>;

    fn take<U>(list: Self::From<U>, convert: impl Fn(U) -> L::Element, must_wipe: bool) -> Self {
        list.map(|list| L::take(list, convert, must_wipe))
    }
}

#[cfg(feature = "heapless")]
const _: () = {
    use heapless::{LenType, Vec};

    shows!([T, L: LenType, const N: usize] Vec<T, N, L> as Vec<U, N, L>,
        |list, convert| Items(list.iter().map(convert)););
    collects!([T, L: LenType, const N: usize] Vec<T, N, L> as Vec<U, N, L>;);
};

#[cfg(feature = "alloc")]
const _: () = {
    use alloc::borrow::{Cow, ToOwned};
    use alloc::collections::{BTreeSet, VecDeque};
    use alloc::{boxed::Box, rc::Rc, vec::Vec};

    /// The iterator's length is trusted, so what is collected never moves.
    fn wiped<U, T, L: FromIterator<T>>(mut list: Vec<U>, convert: impl Fn(U) -> T) -> L {
        let converted = list.drain(..).map(convert).collect();
        crate::wipe::discard(list);
        converted
    }

    shows! {
        [T] Vec<T> as [U], |list, convert| Items(list.iter().map(convert));
        [T] VecDeque<T> as [U], |list, convert| Items(list.iter().map(convert));
        [T] BTreeSet<T> as BTreeSet<U>, |set, convert| Items(set.iter().map(convert));
    }
    shows_through!(Box<L>, Rc<L>, Cow<'_, L>: ToOwned);
    collects! {
        [T] Vec<T> as Vec<U>, wiped;
        [T] VecDeque<T> as Vec<U>, wiped;
        [T] Box<[T]> as Vec<U>, wiped;
        [T] Rc<[T]> as Vec<U>, wiped;
        [T: Clone] Cow<'_, [T]> as Vec<U>, wiped;
        [T: Ord] BTreeSet<T> as BTreeSet<U>;
    }
    #[cfg(target_has_atomic = "ptr")]
    shows_through!(alloc::sync::Arc<L>);
    #[cfg(target_has_atomic = "ptr")]
    collects!([T] alloc::sync::Arc<[T]> as Vec<U>, wiped;);

    #[cfg(feature = "std")]
    {
        use core::hash::{BuildHasher, Hash};
        use std::collections::HashSet;

        // In the order of its elements, as when they are not converted.
        shows!([T: Ord, H] HashSet<T, H> as BTreeSet<U>,
            |set, convert| Items(BTreeSet::from_iter(set).iter().map(|item| convert(item))););
        collects!([T: Eq + Hash, H: BuildHasher + Default] HashSet<T, H> as BTreeSet<U>;);
    }
};
