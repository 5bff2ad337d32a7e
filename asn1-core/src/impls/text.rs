//! The character strings.

#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, boxed::Box, string::String, vec::Vec};

use crate::allow::Allow;
use crate::codec::{Contents, Decoder, Encoder, RawContents, Sink, Step};
use crate::error::ErrorKind;
use crate::short::PAYS;
use crate::spec::{Charset, Constraints, Kind, RustKind, Shape, Structure, Tag, View};
use crate::walk::{Decode, Described, Side, Strategy, Usage, value};

impl<S: Side> Described<S> for str {
    const __SHAPE: Shape = {
        const TEXT: &Constraints<'_> = &Constraints::new(Kind::Text);
        Shape::new(TEXT.charset.tag(), RustKind::Text, TEXT)
    };
    const __STRUCTURE: Structure = Structure::Text(None);

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Text(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        e.call().check_text(u.c, self, PAYS && !E::COMPACT, e.position())?;
        e.text(u.tag, u.c, self);
        e.end_string()
    }
}

/// Makes a type be described as the `str` that it holds.
#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! as_str {
    ([$($generics:tt)*] $type:ty, $capacity:expr $(, $($more:tt)*)?) => { const _: () = {
        use crate::spec::{Structure, Shape, View};
        use crate::{codec::Encoder, walk::Described, walk::Side};

        impl<S: Side, $($generics)*> Described<S> for $type {
            const __SHAPE: Shape = <str as Described<S>>::__SHAPE;
            const __STRUCTURE: Structure = Structure::Text($capacity);

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Text(self)
            }

            #[inline(always)]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                <str as Described<S>>::__write(self, e, u)
            }

            $($($more)*)?
        }
    }; };
}

/// Decodes text by `$store`, which puts the UTF-8 that is `$found` in `$text`. If it takes
/// `$tuned`, it is compiled with that both true and false.
macro_rules! decode_text {
    ([$($generics:tt)*] $type:ty $(where $a:lifetime)?, |$text:ident, $found:ident| $store:expr) => {
        decode_text!([$($generics)*] $type $(where $a)?, |$text, $found, _tuned| $store);
    };
    ([$($generics:tt)*] $type:ty $(where $a:lifetime)?, |$text:ident, $found:ident, $tuned:ident| $store:expr) => {
        impl<'de $(: $a)?, $($generics)*> Decode<'de> for $type {
            const __ON_HEAP: bool = {
                use crate::{spec::Structure, walk::Decoding, walk::Described};
                !matches!(<Self as Described<Decoding>>::__STRUCTURE, Structure::Text(Some(_)))
            };
            blank!(filled: Self::default());

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
                super::text::fill(self, d, u.tag, u.c)
            }

            #[inline]
            fn __store(&mut self, $found: RawContents<'de, '_>) -> Step {
                let ($text, $tuned) = (self, false);
                $store
            }

            #[inline]
            fn __store_tuned(&mut self, $found: RawContents<'de, '_>) -> Step {
                let ($text, $tuned) = (self, true);
                $store
            }
        }
    };
}

#[cfg(feature = "heapless")]
pub(super) use {as_str, decode_text};

#[inline(always)]
pub(super) fn not_utf8(found: &RawContents<'_, '_>) -> crate::codec::Fail {
    found.fail(ErrorKind::Malformed, "the text is not valid UTF-8")
}

/// Reads a string into `text` as UTF-8, and checks it.
#[inline(always)]
pub(super) fn fill<'de, T: Decode<'de> + core::ops::Deref<Target = str>, D: Decoder<'de>>(
    text: &mut T,
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step {
    if const { PAYS && !D::COMPACT } {
        // Inlined, all that depends on the string type folds.
        d.text(
            tag,
            c,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |found: RawContents<'de, '_>, ()| accept::<T, D>(text, c, found),
        )
    } else {
        d.text(tag, c, |found: RawContents<'de, '_>, ()| accept::<T, D>(text, c, found))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn accept<'de, T: Decode<'de> + core::ops::Deref<Target = str>, D: Decoder<'de>>(
    text: &mut T,
    c: &Constraints<'_>,
    found: RawContents<'de, '_>,
) -> Step {
    let tuned = const { PAYS && !D::COMPACT };
    // JSON and XML are Unicode, whatever the string type.
    let is_utf8 = D::RULES.is_text()
        || matches!(c.charset, Charset::Utf8 | Charset::Octets)
        || c.charset.is_iri();
    let width = c.charset.transcoded_width().or_else(|| {
        (!is_utf8 && found.cx.allows(Allow::CHARACTERS) && is_latin1(found, c.charset)).then_some(1)
    });
    match width {
        Some(width) if width > 1 || !found.slice().is_some_and(<[u8]>::is_ascii) => {
            transcode(text, found, width)?;
        }
        _ if is_utf8 => store(text, found, tuned)?,
        _ => store(text, found, tuned).map_err(|_| found.cx.explain_text(c.charset))?,
    }
    found.cx.check_text(c, text, tuned, found.at)
}

#[inline(always)]
fn store<'de>(text: &mut impl Decode<'de>, found: RawContents<'de, '_>, tuned: bool) -> Step {
    if tuned { text.__store_tuned(found) } else { text.__store(found) }
}

/// Whether octets beyond ASCII are to be read as Latin-1: always in a string type that has none,
/// and in a legacy one unless they are UTF-8.
#[inline(always)]
fn is_latin1(found: RawContents<'_, '_>, charset: Charset) -> bool {
    !charset.is_legacy()
        || found.slice().is_some_and(|octets| core::str::from_utf8(octets).is_err())
}

/// Calls `each` with the code of every character of `width` octets.
fn for_each_code(found: &RawContents<'_, '_>, width: usize, each: &mut dyn FnMut(u32)) {
    let (mut code, mut octets) = (0u32, 0);
    found.stream(|piece| {
        for octet in piece {
            code = code << 8 | u32::from(*octet);
            octets += 1;
            // A pair of surrogates is one character, though none of a BMPString.
            if octets == width && !(width == 2 && code >> 10 == 0xd800 >> 10) {
                each(code);
                (code, octets) = (0, 0);
            } else if octets == 4 {
                let pair = char::decode_utf16([(code >> 16) as u16, code as u16]).next();
                each(pair.and_then(Result::ok).map_or(u32::MAX, u32::from));
                (code, octets) = (0, 0);
            }
        }
    });
    if octets > 0 {
        each(code);
    }
}

#[inline(never)]
fn transcode<'de>(text: &mut impl Decode<'de>, found: RawContents<'de, '_>, width: usize) -> Step {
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
    text.__store(found.with(Contents::Pieces(len, &pieces)))
}

decode_text!(['a] &'a str where 'a, |text, found, tuned| {
    let octets = value::stored(found)?;
    let checked = if tuned { crate::utf8::text(octets) } else { core::str::from_utf8(octets).ok() };
    *text = checked.ok_or_else(|| not_utf8(&found))?;
    Ok(())
});

#[cfg(feature = "alloc")]
const _: () = {
    use core::mem::take;

    as_str!([] String, None,
        #[inline(always)]
        fn __spare(&self) -> Option<usize> {
            Some(self.capacity() - self.len())
        }
    );

    /// Empties `text`, and gives it room for what was `found`.
    #[inline(always)]
    fn make_room(text: &mut String, found: &RawContents<'_, '_>) -> Step {
        found.cx.charge(found.len(), found.at)?;
        if !found.cx.can_reuse(text.capacity(), found.len()) {
            *text = String::with_capacity(found.len());
        }
        text.clear();
        Ok(())
    }

    #[inline(never)]
    fn store_long(text: &mut String, found: &RawContents<'_, '_>) -> Step {
        make_room(text, found)?;
        let mut appender = crate::utf8::Appender::default();
        found.stream(|piece| appender.append(text, piece));
        if !appender.is_valid() {
            crate::wipe::free(take(text).into_bytes(), true);
            return Err(not_utf8(found));
        }
        Ok(())
    }

    decode_text!([] String, |text, found, tuned| {
        if !tuned {
            let mut bytes: Vec<u8> = take(text).into_bytes();
            bytes.__store(found)?;
            *text = String::from_utf8(bytes).map_err(|error| {
                crate::wipe::free(error.into_bytes(), true);
                not_utf8(&found)
            })?;
            return Ok(());
        }
        let mut padded;
        let checked = match found.contents {
            Contents::Text(text) => Some(text),
            _ => {
                padded = crate::short::Padded::EMPTY;
                found.slice().and_then(|octets| padded.text(octets))
            }
        };
        match checked {
            Some(short) => make_room(text, &found).map(|()| text.push_str(short)),
            None => store_long(text, &found),
        }
    });

    decode_text!([] Box<str>, |text, found, tuned| {
        // One of another length would be moved to fit, and leave a copy behind.
        let mut string = take(text).into_string();
        if string.len() != found.len() {
            string = String::new();
        }
        if let Err(fail) = store(&mut string, found, tuned) {
            crate::wipe::free(string.into_bytes(), true);
            return Err(fail);
        }
        *text = string.into();
        Ok(())
    });

    decode_text!(['a] Cow<'a, str> where 'a, |text, found, tuned| {
        let copies = matches!(text, Cow::Owned(_)) || !found.cx.has_arena();
        if !copies || matches!(found.contents, Contents::Lent(_)) {
            let mut new = "";
            return store(&mut new, found, tuned).map(|()| *text = Cow::Borrowed(new));
        }
        let mut string = if let Cow::Owned(old) = take(text) { old } else { String::new() };
        store(&mut string, found, tuned).map(|()| *text = Cow::Owned(string))
    });

    decode_text!([] alloc::rc::Rc<str>, |text, found, tuned| {
        let mut new = String::new();
        store(&mut new, found, tuned).map(|()| *text = new.into())
    });

    #[cfg(target_has_atomic = "ptr")]
    decode_text!([] alloc::sync::Arc<str>, |text, found, tuned| {
        let mut new = String::new();
        store(&mut new, found, tuned).map(|()| *text = new.into())
    });
};
