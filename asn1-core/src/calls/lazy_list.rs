//! A `Lazy` list, decoded an element at a time.
//!
//! A decoder borrows its call, so the iterator can keep neither. For each element it makes both
//! anew, and goes to the place where the last decoder stopped.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::lazy::{undecoded, with_kept_rules};
use super::{Asn1Decode, Rules};
use crate::codec::{Context, Decoder, ListPlace, RuleId, Step};
use crate::error::Error;
use crate::kept::lazy::{Lazy, Origin};
use crate::spec::{Constraints, Kind, Tag};
use crate::types::Lends;
use crate::walk::{Decode, Decoding, Described, Elements, Inlined, list, value};

impl<'s, 'a, T: Described<Decoding>, S: Lends<'s, 'a>> Lazy<T, S> {
    /// Decodes the elements of a list one at a time, and stores none of them.
    ///
    /// The errors are those of [`Self::get`], and the first one ends the iterator. A wrong size
    /// may come after the last element. Each element has the memory limit to itself, and nothing
    /// looks for duplicates in a set. Without an allocator, write the list as `&[T]`.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Der, Lazy};
    ///
    /// let der = b"\x30\x09\x02\x01\x05\x02\x01\x07\x01\x01\xff";
    /// let serials = Lazy::<Vec<u64>, &[u8]>::decode::<Der>(der)?;
    /// let mut each = serials.iter();
    /// assert_eq!((each.next(), each.next()), (Some(Ok(5)), Some(Ok(7))));
    /// assert_eq!(each.next().unwrap().unwrap_err().path(), "[2]");
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    #[inline]
    pub fn iter(&'s self) -> LazyIter<'a, AsReceived, T, T::Element>
    where
        T: Elements<Element: Asn1Decode<'a>>,
    {
        self.elements()
    }

    /// Like [`Self::iter`], with only the code of the rules `R`, as in [`Self::get_from`].
    #[inline]
    pub fn iter_from<R: Rules>(&'s self) -> LazyIter<'a, R, T, T::Element>
    where
        T: Elements<Element: Asn1Decode<'a>>,
    {
        self.elements()
    }

    /// Like [`Self::iter_from`] for a named type over a list, whose elements are `E`s. Any `validate`
    /// of the named type is not run, since it needs the whole list.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Der, Lazy};
    ///
    /// // Words ::= SET SIZE (1..MAX) OF UTF8String
    /// #[derive(Asn1Decode)]
    /// struct Words<'a>(#[asn1(set_of, size = 1..)] Vec<&'a str>);
    ///
    /// let words = Lazy::<Words, &[u8]>::decode::<Der>(b"\x31\x06\x0c\x01a\x0c\x01b")?;
    /// assert_eq!(words.iter_as::<Der, &str>().last(), Some(Ok("b")));
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    #[inline]
    pub fn iter_as<R: Rules, E: Asn1Decode<'a>>(&'s self) -> LazyIter<'a, R, T, E> {
        self.elements()
    }

    #[inline]
    fn elements<R, E>(&'s self) -> LazyIter<'a, R, T, E> {
        const {
            assert!(
                matches!(T::__SHAPE.field.constraints.kind, Kind::SequenceOf | Kind::SetOf),
                "only a `Lazy` list has elements, and one of `u8` is a string: use `get`"
            );
        }
        let (bytes, origin, place) = (self.as_bytes(), self.origin, Some(ListPlace::default()));
        LazyIter { bytes, origin, place, len: 0, empty: 0, types: PhantomData }
    }
}

/// Stands in a [`LazyIter`] for whichever rules the list came in.
#[derive(Clone, Copy, Debug)]
pub enum AsReceived {}

/// The elements, `E`s, of a [`Lazy`] list `T` in the rules `R`: see [`Lazy::iter`].
#[must_use = "an iterator does nothing unless it is used"]
pub struct LazyIter<'a, R, T, E> {
    bytes: &'a [u8],
    origin: Origin,
    /// `None` after the end, or an error.
    place: Option<ListPlace>,
    /// The elements so far, and those of them that took no input.
    len: usize,
    empty: usize,
    types: PhantomData<fn(R) -> (T, E)>,
}

impl<'a, Named, T: Described<Decoding>, E: Decode<'a>> LazyIter<'a, Named, T, E> {
    const LIST: &'static Constraints<'static> = T::__SHAPE.field.constraints;

    #[inline(always)]
    fn element<D: Decoder<'a>>(&self, d: &mut D) -> Step<E> {
        let field = list::element::<Decoding, E>(Self::LIST);
        // Reading the element as a whole message inlines its walk, which keeps the decoder in
        // registers.
        let element = if const { Self::LIST.element.is_none() && !D::RULES.is_xml() } {
            super::lazy::read(d, field)
        } else {
            value::read_field::<E, _, Inlined>(d, field)
        };
        element.map_err(|_| d.context().add_index_to_error_path(self.len))
    }

    #[inline(always)]
    fn step<R: Rules>(&mut self, cx: &Context<'a>, place: ListPlace) -> Step<Option<E>> {
        let (mut d, c) = (self.origin.decoder::<R>(cx), Self::LIST);
        let own = || self.origin.field::<R, T>(self.bytes).tag;
        let explicit = T::__WRAPS.map(|_| d.begin_explicit(own())).transpose()?;
        let at = d.position();
        value::descend_reading(&mut d)?;
        let mut list = match self.len {
            0 => d.begin_list(T::__WRAPS.unwrap_or_else(own), c)?,
            _ => d.resume_list(c, place)?,
        };
        if !d.next_element(&mut list, c)? {
            d.end_list(list, c)?;
            cx.check_size(c, self.len, at)?;
            explicit.map_or(Ok(()), |level| d.end_explicit(level))?;
            return self.origin.finish(d, cx).map(|()| None);
        }
        let start = d.position();
        let element = self.element(&mut d)?;
        // As in a stored list, this keeps a few bytes from giving elements without end.
        if R::ID.frames_open_types() && d.position() == start {
            self.empty += 1;
            cx.charge(self.empty, at)?;
        }
        self.place = Some(d.suspend_list(&list));
        Ok(Some(element))
    }

    /// The same in JSON, which is known to be well formed. Each element is a message of its own.
    fn json_step<R: Rules>(&mut self, cx: &mut Context<'a>, place: ListPlace) -> Step<Option<E>> {
        let rest = self.bytes.get(place.position..).unwrap_or(&[]).trim_ascii_start();
        if self.len == 0 && (self.origin.call.depth == 0 || !rest.starts_with(b"[")) {
            let mut d = self.origin.decoder::<R>(cx);
            value::descend_reading(&mut d)?;
            return d.begin_list(Tag::NONE, Self::LIST).map(|_| None);
        }
        let next = rest.get(1..).unwrap_or(&[]).trim_ascii_start();
        if rest.starts_with(b"]") || next.starts_with(b"]") {
            return cx.check_size(Self::LIST, self.len, 0).map(|()| None);
        }
        let start = self.bytes.len() - next.len();
        cx.input = next;
        cx.is_prefix.set(true);
        cx.base.update(|base| base + start);
        let mut d = self.origin.decoder::<R>(cx);
        value::descend_reading(&mut d)?;
        let element = self.element(&mut d)?;
        self.place = Some(ListPlace { position: start + d.finish()?, ..place });
        Ok(Some(element))
    }

    #[inline]
    fn next_from<R: Rules>(&mut self) -> Option<Result<E, Error>> {
        let place = self.place.take()?;
        let mut cx = match self.origin.context::<R>(self.bytes) {
            Ok(cx) => cx,
            Err(error) => return Some(Err(error)),
        };
        let element = if const { matches!(R::ID, RuleId::Jer) } {
            self.json_step::<R>(&mut cx, place)
        } else {
            self.step::<R>(&cx, place)
        };
        self.len += 1;
        element.map_err(|_| cx.take_error(T::__NAME)).transpose()
    }
}

impl<'a, R: Rules, T: Described<Decoding>, E: Asn1Decode<'a>> Iterator for LazyIter<'a, R, T, E> {
    type Item = Result<E, Error>;

    #[inline]
    fn next(&mut self) -> Option<Result<E, Error>> {
        self.next_from::<R>()
    }
}

impl<'a, T: Described<Decoding>, E: Asn1Decode<'a>> Iterator for LazyIter<'a, AsReceived, T, E> {
    type Item = Result<E, Error>;

    #[inline]
    fn next(&mut self) -> Option<Result<E, Error>> {
        with_kept_rules!(
            self.origin.raw.rules, R => self.next_from::<R>(),
            else self.place.take().map(|_| Err(undecoded()))
        )
    }
}

impl<R, T, E> FusedIterator for LazyIter<'_, R, T, E> where Self: Iterator {}

impl<R, T, E> Clone for LazyIter<'_, R, T, E> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<R, T, E> core::fmt::Debug for LazyIter<'_, R, T, E> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("LazyIter").finish_non_exhaustive()
    }
}
