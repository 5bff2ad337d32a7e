//! References and smart pointers, which are encoded as what they point to.

#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, borrow::ToOwned, boxed::Box};

#[cfg(feature = "alloc")]
use crate::codec::Context;
use crate::codec::{Decoder, Encoder, Fail, Step};
use crate::error::ErrorKind;
#[cfg(feature = "alloc")]
use crate::spec::Literal;
use crate::spec::{Constraints, Holder, Layout, Node, Shape, Tag, Traits, View};
use crate::walk::{Decode, Described, Elements, Encode, Side, layout};

macro_rules! pointer {
    ($type:ty $(: $bound:ident)?, $shape:expr) => {
        impl<S: Side, T: Described<S> + ?Sized $(+ $bound)?> Described<S> for $type {
            const __NAME: &'static str = T::__NAME;
            const __SHAPE: Shape = $shape;
            const __TRAITS: Traits = Traits { octet: false, ..T::__TRAITS };

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                T::__view(self)
            }
        }

        impl<T: Encode + ?Sized $(+ $bound)?> Encode for $type {
            const __NODE: Node = Node::Same;
            const __PARTS: &'static [Layout] = &[layout::of::<T>()];

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                // Strings and numbers hold nothing, and lists check for themselves.
                if matches!(T::__SHAPE.holder, Holder::Other | Holder::Containing) {
                    e.call().check_stack(e.position())?;
                }
                T::__write(self, e, tag, c)
            }

            #[inline(always)]
            fn __is_present(&self) -> bool {
                T::__is_present(self)
            }

            #[inline(always)]
            fn __write_absent<E: Encoder>(&self, e: &mut E) -> Step {
                T::__write_absent(self, e)
            }
        }

        impl<T: Elements + ?Sized $(+ $bound)?> Elements for $type {
            type Element = T::Element;
        }

        keyed_through!([T: ?Sized $(+ $bound)?] $type);
    };
}

pointer!(&T, {
    let mut shape = T::__SHAPE;
    if S::DECODING {
        assert!(
            !core::mem::needs_drop::<T>(),
            "an arena never drops what is in it: use references all the way down, or a `Box` or `Vec` here"
        );
        shape.borrowed = true;
        if matches!(shape.holder, Holder::Text) {
            shape.holder = Holder::TextRef;
        }
        shape.literals &= !shape.named && matches!(shape.holder, Holder::TextRef | Holder::Bytes);
    }
    shape
});
#[cfg(feature = "alloc")]
pointer!(Box<T>, T::__SHAPE);
#[cfg(feature = "alloc")]
pointer!(alloc::rc::Rc<T>, T::__SHAPE);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointer!(alloc::sync::Arc<T>, T::__SHAPE);
#[cfg(feature = "alloc")]
pointer!(Cow<'_, T>: ToOwned, T::__SHAPE);

#[inline(always)]
pub(super) fn needs_arena<'de, D: Decoder<'de>>(d: &D) -> Fail {
    let text = "a reference to decoded values needs an arena: decode with `Options::in_arena` \
        (the feature `bumpalo`), or use `Cow`, `Vec` or `Box`";
    d.fail(ErrorKind::CannotBorrow, text)
}

/// Counts a value that is put behind a pointer against the limits.
#[cfg(any(feature = "alloc", feature = "bumpalo"))]
#[inline(always)]
fn admit<'de, D: Decoder<'de>, T>(d: &D) -> Step {
    d.context().check_stack(d.position())?;
    d.context().charge(size_of::<T>(), d.position())
}

impl<'de: 'a, 'a, T: Decode<'de>> Decode<'de> for &'a T {
    #[inline]
    #[cfg_attr(not(feature = "bumpalo"), expect(unused_variables))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        #[cfg(feature = "bumpalo")]
        if let Some(arena) = d.context().arena {
            admit::<D, T>(d)?;
            let value = arena.try_alloc(T::__read(d, tag, c)?);
            return value.map(|value| &*value).map_err(|_| d.context().arena_full(d.position()));
        }
        Err(needs_arena(d))
    }

    #[cfg(feature = "bumpalo")]
    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        let arena = d.context().arena.ok_or_else(|| needs_arena(d))?;
        admit::<D, T>(d)?;
        let value = arena.try_alloc(T::__absent(d)?);
        value.map(|value| &*value).map_err(|_| d.context().arena_full(d.position()))
    }
}

#[cfg(feature = "alloc")]
macro_rules! owner {
    ($type:ty, $get_mut:expr) => {
        impl<'de, T: Decode<'de>> Decode<'de> for $type {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                admit::<D, T>(d)?;
                T::__read(d, tag, c).map(Self::new)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read_into<D: Decoder<'de>>(
                &mut self,
                d: &mut D,
                tag: Tag,
                c: &Constraints<'_>,
            ) -> Step {
                let get_mut: fn(&mut Self) -> Option<&mut T> = $get_mut;
                match get_mut(self) {
                    Some(old) => admit::<D, T>(d).and_then(|()| old.__read_into(d, tag, c)),
                    None => Self::__read(d, tag, c).map(|new| *self = new),
                }
            }

            #[inline]
            fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
                admit::<D, T>(d)?;
                T::__absent(d).map(Self::new)
            }

            #[inline]
            fn __store(found: crate::codec::Found<'de, '_>) -> Step<Self> {
                T::__store(found).map(Self::new)
            }

            #[inline]
            fn __from_literal(cx: &Context<'de>, literal: &'static Literal) -> Step<Self> {
                T::__from_literal(cx, literal).map(Self::new)
            }
        }
    };
}

#[cfg(feature = "alloc")]
owner!(Box<T>, |boxed| Some(boxed));
#[cfg(feature = "alloc")]
owner!(alloc::rc::Rc<T>, Self::get_mut);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
owner!(alloc::sync::Arc<T>, Self::get_mut);
