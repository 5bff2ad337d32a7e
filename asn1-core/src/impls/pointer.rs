//! References and smart pointers, which are encoded as what they point to.

#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, borrow::ToOwned, boxed::Box};

#[cfg(feature = "alloc")]
use crate::codec::progress::{end_pointer, is_probing, skips_pointer};
#[cfg(feature = "alloc")]
use crate::codec::{Context, Decoder, RawContents};
use crate::codec::{Encoder, Step};
#[cfg(feature = "alloc")]
use crate::spec::Literal;
use crate::spec::{Constraints, Layout, RustKind, Shape, Structure, TypeFlags, View};
#[cfg(feature = "alloc")]
use crate::walk::Decode;
use crate::walk::{Described, Elements, Side, Strategy, Usage, layout, value};

macro_rules! pointer {
    ($type:ty $(: $bound:ident)?, $shape:expr) => {
        impl<S: Side, T: Described<S> + ?Sized $(+ $bound)?> Described<S> for $type {
            const __NAME: &'static str = T::__NAME;
            const __SHAPE: Shape = $shape;
            const __FLAGS: TypeFlags = TypeFlags { octet: false, ..T::__FLAGS };
            /// A pointer to a slice or to text, which is wide, can be empty.
            const __BLANK: Option<usize> =
                if size_of::<&T>() > size_of::<usize>() { Some(0) } else { None };
            const __STRUCTURE: Structure = Structure::Same;
            const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                T::__view(self)
            }

            #[inline(always)]
            fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                T::__inspect(self, c, then)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                // Strings and numbers hold nothing, and lists check for themselves.
                if const { matches!(T::__SHAPE.rust_kind, RustKind::Other | RustKind::Containing) } {
                    e.call().check_stack(e.position())?;
                }
                value::write::<S, T, E, M>(self, e, u)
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
    let mut shape = Shape { borrowed: true, ..T::__SHAPE };
    if S::DECODING {
        assert!(
            !core::mem::needs_drop::<T>(),
            "an arena never drops what is in it: use references all the way down, or a `Box` or `Vec` here"
        );
        if matches!(shape.rust_kind, RustKind::Text) {
            shape.rust_kind = RustKind::TextRef;
        }
        shape.literals &=
            !shape.named && matches!(shape.rust_kind, RustKind::TextRef | RustKind::Bytes);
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

/// Counts a value that is put behind a pointer against the limits.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(super) fn admit<'de, D: Decoder<'de>, T>(d: &D) -> Step {
    d.context().check_stack(d.position())?;
    d.context().charge(size_of::<T>(), d.position())
}

/// Ends a pointer. A secret behind it does not lie in its holder, so only an `outer` one counts.
#[cfg(feature = "alloc")]
#[inline(always)]
fn finish<'de, D: Decoder<'de>, T>(d: &D, outer: bool) {
    d.context().set_inline_secret::<T>(outer);
    if is_probing(d) {
        end_pointer(d.context(), d.position());
    }
}

#[cfg(feature = "alloc")]
macro_rules! owner {
    ($type:ty, $get_mut:path) => {
        impl<'de, T: Decode<'de>> Decode<'de> for $type {
            const __IN_PLACE: bool = T::__BLANK.is_some();
            const __FORWARDS: bool = true;

            fn __blank() -> Self {
                Self::new(T::__blank())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
                if $get_mut(self).is_none() && const { T::__BLANK.is_some() } {
                    *self = Self::__blank();
                }
                match $get_mut(self) {
                    Some(old) => {
                        admit::<D, T>(d)?;
                        if is_probing(d) && skips_pointer(d) {
                            return Ok(());
                        }
                        let outer = d.context().has_inline_secret::<T>();
                        value::fill(old, d, u).map(|()| finish::<D, T>(d, outer))
                    }
                    None if const { T::__BLANK.is_some() } => Ok(()),
                    None => Self::__read(d, u).map(|new| *self = new),
                }
            }

            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                admit::<D, T>(d)?;
                let outer = d.context().has_inline_secret::<T>();
                if const { T::__BLANK.is_none() } {
                    let new = value::read(d, u).map(Self::new);
                    d.context().set_inline_secret::<T>(outer);
                    return new;
                } else if is_probing(d) && skips_pointer(d) {
                    return Ok(Self::__blank());
                }
                value::read(d, u).map(Self::new).inspect(|_| finish::<D, T>(d, outer))
            }

            #[inline]
            fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
                admit::<D, T>(d)?;
                T::__absent(d).map(Self::new)
            }

            #[inline]
            fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
                value::stored(found).map(|new| *self = Self::new(new))
            }

            #[inline]
            fn __fill_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
                if $get_mut(self).is_none() {
                    *self = Self::__blank();
                }
                $get_mut(self).map_or(Ok(()), |old| old.__fill_literal(cx, literal))
            }
        }
    };
}

#[cfg(feature = "alloc")]
#[inline(always)]
fn unboxed<T>(boxed: &mut Box<T>) -> Option<&mut T> {
    Some(boxed)
}

#[cfg(feature = "alloc")]
owner!(Box<T>, unboxed);
#[cfg(feature = "alloc")]
owner!(alloc::rc::Rc<T>, Self::get_mut);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
owner!(alloc::sync::Arc<T>, Self::get_mut);
