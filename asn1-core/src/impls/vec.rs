//! The collections on the heap.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use super::collection::as_slice;
use crate::codec::{Contents, Context, Decoder, Encoder, Found, Step};
use crate::spec::{Constraints, Kind, Literal, Shape, Tag};
use crate::walk::value::read_octets;
use crate::walk::{Decode, Decoding, Described, Encode, Side, default, list, shared, value};

as_slice!([T] Vec<T>, T, None);
keyed_through!([T] Vec<T>);

#[inline(always)]
fn reserve<T>(items: &mut Vec<T>, room: usize) {
    if items.capacity() == 0 {
        *items = Vec::with_capacity(room);
    } else if room > items.capacity() {
        items.reserve_exact(room - items.len());
    }
}

/// Reads a list into `items`, each element by `read`, and gives its length. If `ahead`, room is
/// made for as many elements as the input may hold.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_list<'de, D: Decoder<'de>, T>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    items: &mut Vec<T>,
    ahead: bool,
    read: impl FnMut(&mut D, &mut Vec<T>, usize) -> Step,
) -> Step<usize> {
    list::read(
        d,
        tag,
        c,
        list::cost_of::<T>(),
        items,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |items, room, _, _| {
            if ahead {
                reserve(items, room);
            }
            Ok(())
        },
        read,
    )
}

/// Reads a list over the elements that `items` has.
#[cfg_attr(not(debug_assertions), inline(always))]
fn overwrite<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    items: &mut Vec<T>,
    ahead: bool,
) -> Step {
    let field = list::element::<Decoding, T>(c);
    let len = read_list(
        d,
        tag,
        c,
        items,
        ahead,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, items, index| match items.get_mut(index) {
            Some(old) => value::read_into(d, field, old),
            None => value::read(d, field).map(|item| items.push(item)),
        },
    )?;
    items.truncate(len);
    Ok(())
}

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    placeholder!(Self::new());

    #[inline(never)]
    fn __gather<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Self {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return shared::leaf::octets(d, tag, c, Self::__store).unwrap_or_default();
        }
        let mut steps = list::Steps::begin(d, tag, c, list::cost_of::<T>());
        let mut items = Self::with_capacity(steps.room());
        while steps.next(d, c) {
            let field = list::element::<Decoding, T>(c);
            if const { T::__TOTAL } {
                items.push(shared::gather(d, field));
            } else if let Ok(item) = shared::read(d, field) {
                items.push(item);
            }
        }
        items
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, Self::__store);
        }
        let field = list::element::<Decoding, T>(c);
        let mut items = Self::new();
        read_list(
            d,
            tag,
            c,
            &mut items,
            true,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |d, items, _| {
                items.push(value::read(d, field)?);
                Ok(())
            },
        )?;
        Ok(items)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, |found| self.__store_into(found));
        }
        overwrite(d, tag, c, self, true)
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        let mut octets = Self::new();
        octets.__store_into(found)?;
        Ok(octets)
    }

    #[inline(always)]
    fn __store_into(&mut self, found: Found<'de, '_>) -> Step {
        found.cx.charge(found.len(), found.at)?;
        self.clear();
        reserve(self, found.len());
        found.stream(|piece| T::__append_octets(self, piece));
        Ok(())
    }

    #[inline]
    fn __set_to_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
        self.__store_into(default::found(cx, literal))
    }
}

/// Runs `change` on the box as a `Vec`, which keeps its allocation if the length stays the same.
#[inline]
fn as_vec<T>(items: &mut Box<[T]>, change: impl FnOnce(&mut Vec<T>) -> Step) -> Step {
    let mut vec = core::mem::take(items).into_vec();
    let result = change(&mut vec);
    *items = vec.into_boxed_slice();
    result
}

impl<'de, T: Decode<'de>> Decode<'de> for Box<[T]> {
    placeholder!(Self::default());

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        Vec::__read(d, tag, c).map(Vec::into_boxed_slice)
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, |found| self.__store_into(found));
        }
        as_vec(self, |items| overwrite(d, tag, c, items, false))
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        Vec::__store(found).map(Vec::into_boxed_slice)
    }

    #[inline]
    fn __store_into(&mut self, found: Found<'de, '_>) -> Step {
        as_vec(self, |items| items.__store_into(found))
    }
}

macro_rules! shared_slice {
    ($pointer:path) => {
        const _: () = {
            use $pointer as Shared;

            impl<'de, T: Decode<'de>> Decode<'de> for Shared<[T]> {
                #[inline]
                fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                    Vec::__read(d, tag, c).map(Self::from)
                }

                #[inline]
                fn __store(found: Found<'de, '_>) -> Step<Self> {
                    Vec::__store(found).map(Self::from)
                }
            }
        };
    };
}

shared_slice!(alloc::rc::Rc);
#[cfg(target_has_atomic = "ptr")]
shared_slice!(alloc::sync::Arc);

impl<'de: 'a, 'a, T: Decode<'de> + Clone> Decode<'de> for Cow<'a, [T]> {
    placeholder!(Self::default());

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, Self::__store);
        }
        Vec::__read(d, tag, c).map(Cow::Owned)
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        match self {
            _ if const { T::__TRAITS.octet } && c.kind == Kind::Octets => {
                read_octets(d, tag, c, |found| self.__store_into(found))
            }
            Cow::Owned(items) => items.__read_into(d, tag, c),
            Cow::Borrowed(_) => Self::__read(d, tag, c).map(|new| *self = new),
        }
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        if matches!(found.contents, Contents::Lent(_)) || found.cx.has_arena() {
            <&[T]>::__store(found).map(Cow::Borrowed)
        } else {
            Vec::__store(found).map(Cow::Owned)
        }
    }

    #[inline]
    fn __store_into(&mut self, found: Found<'de, '_>) -> Step {
        match self {
            Cow::Owned(octets) if !matches!(found.contents, Contents::Lent(_)) => {
                octets.__store_into(found)
            }
            _ => Self::__store(found).map(|new| *self = new),
        }
    }
}
