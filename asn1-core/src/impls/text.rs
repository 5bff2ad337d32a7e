//! The character strings.

#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, boxed::Box, string::String, vec::Vec};

use crate::codec::{Contents, Decoder, Encoder, Found, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Holder, Kind, Node, Shape, Tag, View};
use crate::walk::{Decode, Described, Encode, Side};

impl<S: Side> Described<S> for str {
    const __SHAPE: Shape = {
        const TEXT: &Constraints<'_> = &Constraints::new(Kind::Text);
        Shape::new(TEXT.charset.tag(), Holder::Text, TEXT)
    };

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Text(self)
    }
}

impl Encode for str {
    const __NODE: Node = Node::Text(None);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        e.call().check_text(c, self, e.position())?;
        e.text(tag, c, self);
        Ok(())
    }
}

/// Makes a type be described and encoded as the `str` that it holds.
#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! as_str {
    ([$($generics:tt)*] $type:ty, $capacity:expr) => {
        impl<S: Side, $($generics)*> Described<S> for $type {
            const __SHAPE: Shape = <str as Described<S>>::__SHAPE;

            #[inline(always)]
            fn __view(&self) -> crate::spec::View<'_> {
                crate::spec::View::Text(self)
            }
        }

        impl<$($generics)*> Encode for $type {
            const __NODE: crate::spec::Node = crate::spec::Node::Text($capacity);

            #[inline(always)]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                <str>::__write(self, e, tag, c)
            }
        }
    };
}

/// Decodes text into the storage `$bytes`, and makes it text by `$convert`.
macro_rules! decode_text {
    ([$($generics:tt)*] $type:ty, $bytes:ty, $convert:expr $(, where $a:lifetime)? $(; $($more:tt)*)?) => {
        impl<'de $(: $a)?, $($generics)*> Decode<'de> for $type {
            placeholder!(Self::default());

            #[inline]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                super::text::read(d, tag, c, Self::__store)
            }

            #[inline]
            fn __store(found: Found<'de, '_>) -> Step<Self> {
                let convert: fn($bytes) -> Option<Self> = $convert;
                convert(<$bytes>::__store(found)?).ok_or_else(|| super::text::not_utf8(&found))
            }

            $($($more)*)?
        }
    };
}

#[cfg(feature = "heapless")]
pub(super) use {as_str, decode_text};

#[inline(always)]
pub(super) fn not_utf8(found: &Found<'_, '_>) -> crate::codec::Fail {
    found.fail(ErrorKind::Malformed, "the text is not valid UTF-8")
}

/// Reads a string, lets `store` have it as UTF-8, and checks the text that it makes.
#[inline(always)]
pub(super) fn read<'de, D: Decoder<'de>, T: core::ops::Deref<Target = str>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    store: impl FnOnce(Found<'de, '_>) -> Step<T>,
) -> Step<T> {
    d.text(tag, c, |found: Found<'de, '_>, ()| {
        let text = match c.charset.transcoded_width() {
            Some(width) if width > 1 || !found.slice().is_some_and(<[u8]>::is_ascii) => {
                transcode(found, width, store)?
            }
            _ => store(found)?,
        };
        found.cx.check_text(c, &text, found.at)?;
        Ok(text)
    })
}

/// Calls `each` with the code of every character of `width` octets.
fn for_each_code(found: &Found<'_, '_>, width: usize, each: &mut dyn FnMut(u32)) {
    let (mut code, mut octets) = (0u32, 0);
    found.stream(|piece| {
        for octet in piece {
            code = code << 8 | u32::from(*octet);
            octets += 1;
            if octets == width {
                each(code);
                (code, octets) = (0, 0);
            }
        }
    });
}

#[inline(never)]
fn transcode<'de, T>(
    found: Found<'de, '_>,
    width: usize,
    store: impl FnOnce(Found<'de, '_>) -> Step<T>,
) -> Step<T> {
    if !found.len().is_multiple_of(width) {
        return Err(found.fail(ErrorKind::Malformed, "the string ends inside a character"));
    }
    let mut len = Some(0);
    for_each_code(&found, width, &mut |code| {
        len = len.zip(char::from_u32(code)).map(|(len, c)| len + c.len_utf8());
    });
    let len =
        len.ok_or_else(|| found.fail(ErrorKind::Malformed, "a code is not a Unicode character"))?;
    let pieces = |sink: Sink<'_>| {
        for_each_code(&found, width, &mut |code| {
            sink(char::from_u32(code).unwrap_or_default().encode_utf8(&mut [0; 4]).as_bytes());
        });
    };
    store(found.with(Contents::Pieces(len, &pieces)))
}

decode_text!(['a] &'a str, &'a [u8], |bytes| core::str::from_utf8(bytes).ok(), where 'a);

#[cfg(feature = "alloc")]
const _: () = {
    use crate::{codec::Context, short::Padded, spec::Literal, walk::default};

    as_str!([] String, None);

    /// Stores new text in the allocation of `old`.
    #[inline]
    fn refill(old: String, found: Found<'_, '_>) -> Step<String> {
        let mut bytes = old.into_bytes();
        bytes.__store_into(found)?;
        String::from_utf8(bytes).map_err(|_| not_utf8(&found))
    }

    impl<'de> Decode<'de> for String {
        placeholder!(Self::default());

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
            read(d, tag, c, Self::__store)
        }

        #[inline]
        fn __store(found: Found<'de, '_>) -> Step<Self> {
            let mut padded = Padded::default();
            if let Some(text) = found.slice().and_then(|octets| padded.text(octets)) {
                found.cx.charge(text.len(), found.at)?;
                return Ok(text.into());
            }
            String::from_utf8(Vec::__store(found)?).map_err(|_| not_utf8(&found))
        }

        #[inline]
        fn __read_into<D: Decoder<'de>>(
            &mut self,
            d: &mut D,
            tag: Tag,
            c: &Constraints<'_>,
        ) -> Step {
            *self = read(d, tag, c, |found| refill(core::mem::take(self), found))?;
            Ok(())
        }

        #[inline]
        fn __set_to_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
            *self = refill(core::mem::take(self), default::found(cx, literal))?;
            Ok(())
        }
    }

    decode_text!([] Box<str>, Vec<u8>, |bytes| String::from_utf8(bytes).ok().map(Into::into);
        #[inline]
        fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
            *self = read(d, tag, c, |found| refill(core::mem::take(self).into(), found))?.into();
            Ok(())
        }
    );

    decode_text!(['a] Cow<'a, str>, Cow<'a, [u8]>, |bytes| match bytes {
        Cow::Borrowed(bytes) => core::str::from_utf8(bytes).ok().map(Cow::Borrowed),
        Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
    }, where 'a;
        #[inline]
        fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
            *self = read(d, tag, c, |found| match (core::mem::take(self), found.contents) {
                (Cow::Borrowed(_), _) | (_, Contents::Lent(_)) => Self::__store(found),
                (Cow::Owned(old), _) => refill(old, found).map(Cow::Owned),
            })?;
            Ok(())
        }
    );

    decode_text!([] alloc::rc::Rc<str>, Vec<u8>, |bytes| core::str::from_utf8(&bytes).ok().map(Into::into));
    #[cfg(target_has_atomic = "ptr")]
    decode_text!([] alloc::sync::Arc<str>, Vec<u8>, |bytes| core::str::from_utf8(&bytes).ok().map(Into::into));
};
