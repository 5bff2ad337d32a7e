//! Values of an interpreted type from a blocking source.

use alloc::{format, vec::Vec};
use core::fmt;
use core::iter::FusedIterator;
use std::io::Read;

use super::tables::{Body, Named, Span, Tables, Use};
use super::{Type, Value};
use crate::calls::Rules;

use crate::options::Options;
use crate::spec::{Role, Tag};
use crate::stream::descent::Descent;
use crate::stream::input::{Input, State};
use crate::stream::route::{Member, Route, RouteStep, Site};
use crate::stream::{Framing, PathError, StreamError};

/// An iterator over the values in an `io::Read`, made by [`Framing::values`] or
/// [`Framing::each_value`].
///
/// It holds one value at a time. It ends at a clean end of the input, or after an error that
/// [is fatal](StreamError::is_fatal).
///
/// ```
/// use asn1_core::Ber;
/// use asn1_core::dynamic::Export;
/// use asn1_core::stream::Framing;
///
/// #[derive(asn1_core::Asn1Schema, asn1_core::Asn1Encode)]
/// struct Batch {
///     seconds: Vec<u8>,
///     answered: Vec<bool>,
/// }
///
/// let schema = Export::new("Billing").with::<Batch>().to_schema()?;
/// let batch = schema.get("Batch").unwrap();
/// let file = &b"\x30\x0a\x04\x00\x30\x06\x01\x01\xff\x01\x01\x00"[..];
///
/// let mut batches = Framing::<Ber>::new().values(batch, file);
/// assert_eq!(batches.next().unwrap()?.to_string(), "{ seconds ''H, answered { TRUE, FALSE } }");
///
/// let mut answers = Framing::<Ber>::new().each_value(batch, "answered", file)?;
/// assert_eq!(answers.nth(1).unwrap()?.to_string(), "FALSE");
/// assert_eq!(answers.last_offset(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Values<'s, R, I> {
    input: Input<R, I>,
    descent: Option<Descent>,
    ty: Type<'s>,
    last_len: usize,
}

impl<R: Rules> Framing<R> {
    /// Reads [`records`](Self::records) of an interpreted type, with the options of this framing.
    ///
    /// Inside a PER or OER record of over 64 KiB it may wait for more bytes than the record has.
    pub fn values<I: Read>(self, ty: Type<'_>, source: I) -> Values<'_, R, I> {
        const { assert!(!R::ID.is_text(), "only binary rules can be read as records") };
        let input = Input::new(self.unprefixed(), source, State::Records);
        Values { input, descent: None, ty, last_len: 0 }
    }

    /// Like [`each`](Self::each), for a message of an interpreted type.
    ///
    /// # Errors
    ///
    /// Those of [`Type::element`].
    pub fn each_value<'s, I: Read>(
        self,
        message: Type<'s>,
        path: &str,
        source: I,
    ) -> Result<Values<'s, R, I>, PathError> {
        const { assert!(Self::DELIMITED, "only BER, DER and CER can be read a member at a time") };
        let (route, ty) = message.route(path)?;
        let input = Input::new(self.unprefixed(), source, State::Envelope);
        Ok(Values { input, descent: Some(Descent::new(route)), ty, last_len: 0 })
    }
}

impl<R, I> Values<'_, R, I> {
    /// How many bytes of the stream came before the value that has just been given.
    #[must_use]
    pub fn last_offset(&self) -> u64 {
        self.input.place.offset - self.last_len as u64
    }
}

impl<'s, R: Rules, I: Read> Iterator for Values<'s, R, I> {
    type Item = Result<Value<'s>, StreamError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { input, descent, ty, last_len } = self;
        let found = match descent {
            Some(descent) => descent.seek(input),
            None => input.seek(),
        };
        match found {
            Ok(true) if Framing::<R>::DELIMITED => input.framed(|options, bytes| {
                *last_len = bytes.len();
                ty.options(*options).decode::<R>(bytes)
            }),
            Ok(true) => input.unframed(|options: &Options, bytes: &[u8]| {
                let (value, rest) = ty.options(*options).decode_prefix::<R>(bytes)?;
                *last_len = bytes.len() - rest.len();
                Ok((value, *last_len))
            }),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl<R: Rules, I: Read> FusedIterator for Values<'_, R, I> {}

impl<R, I> fmt::Debug for Values<'_, R, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("place", &self.input.place).finish_non_exhaustive()
    }
}

impl Type<'_> {
    /// The type of the elements of the list at `path`, which is identifiers with dots between them.
    /// It has the name of the list.
    ///
    /// # Errors
    ///
    /// If `path` leads to no list, or to one whose elements take their type from a key beside it.
    pub fn element(&self, path: &str) -> Result<Self, PathError> {
        self.route(path).map(|(_, element)| element)
    }

    fn route(&self, path: &str) -> Result<(Route, Self), PathError> {
        let Named { place, module, name } = self.named;
        let message =
            Interpreted { tables: self.tables, place, name, key: Span::default(), item: name };
        let (route, Interpreted { place, name, key, item, .. }) = Route::find(message, path)?;
        if !key.is_empty() {
            let (name, key) = (self.tables.name(name), self.tables.name(key));
            let text = format!(
                "the elements of `{name}` cannot be read without `{key}`, which gives their type"
            );
            return Err(PathError(text));
        }
        Ok((route, Self { named: Named { place, module, name }, xml_name: item, ..*self }))
    }
}

/// An interpreted type where it is used.
#[derive(Clone, Copy)]
struct Interpreted<'s> {
    tables: &'s Tables,
    place: Use,
    /// The name of the innermost member around it, and of that member's key.
    name: Span,
    key: Span,
    /// What XER calls the elements of the innermost list around it.
    item: Span,
}

impl<'s> Site<'s> for Interpreted<'s> {
    fn node(self) -> RouteStep<'s, Self> {
        let (tables, Use { outer, tag, .. }) = (self.tables, self.place);
        match &tables.node(&self.place).body {
            &Body::Wrapped(place) if !outer.is_none() => {
                RouteStep::Explicit(outer, Self { place, ..self })
            }
            _ if !outer.is_none() => RouteStep::Explicit(
                outer,
                Self { place: Use { outer: Tag::NONE, ..self.place }, ..self },
            ),
            Body::Sequence(table) | Body::Choice(table) => {
                let (view, mut members) = (tables.view(table), Vec::new());
                for outer in view.parts.iter().filter(|it| it.member.role != Role::UnknownAdditions)
                {
                    let group = view.group(outer);
                    let parts = group.map_or(core::slice::from_ref(outer), |group| group.parts);
                    members.extend(parts.iter().map(|part| Member {
                        names: [tables.name(part.name); 2],
                        optional: outer.member.optional || part.member.optional,
                        site: Self {
                            tables,
                            place: part.place,
                            name: part.name,
                            key: part.key,
                            ..self
                        },
                    }));
                }
                RouteStep::Members(tag, table.head, members)
            }
            &Body::List(place) => {
                RouteStep::List(tag, Self { place, item: tables.node(&self.place).item, ..self })
            }
            Body::Any | Body::Open { .. } => RouteStep::Leaf(Tag::NONE),
            _ => RouteStep::Leaf(tag),
        }
    }
}
