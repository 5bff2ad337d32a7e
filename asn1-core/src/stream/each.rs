//! The elements of a list inside a message of a derived type.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::Read;

use super::descent::Descent;
use super::input::{Input, State};
use super::route::{Member, PathError, Route, RouteStep, Site};
use super::{Framing, StreamError};
use crate::calls::{Asn1Encode, DecodeOwned, Rules, run_decoder};
use crate::codec::{Context, Decoder};
use crate::error::Error;
use crate::spec::{Field, Form, Kind, Layout, Role, Structure, Table, Tag, nth_word};
use crate::walk::{Decoding, Described, Encoding, layout, read_message};

/// An iterator over the elements of a list inside a message, made by [`Framing::each`].
///
/// It holds one element at a time. It ends at a clean end of the input, or after an error that
/// [is fatal](StreamError::is_fatal).
pub struct Each<R, T, I> {
    input: Input<R, I>,
    descent: Descent,
    field: Field<'static>,
    element: PhantomData<fn() -> T>,
}

impl<R: Rules> Framing<R> {
    /// Reads the elements, as `T`s, of the list at `path` in a message of type `M`.
    ///
    /// The path is the names of fields and variants, or their ASN.1 identifiers, with dots between
    /// them. If it leads through a list, or more messages follow, each gives its elements in turn.
    /// Of the rest of a message only the tags and lengths on the way are checked.
    ///
    /// The limits, and the index in an error, apply to each element. There is no prefix.
    ///
    /// ```
    /// use asn1_core::stream::{Framing, StreamError};
    /// use asn1_core::{Asn1Encode, Ber};
    ///
    /// #[derive(Asn1Encode)]
    /// #[asn1(automatic_tags)]
    /// struct Batch {
    ///     sender: u8,
    ///     seconds: Vec<u32>,
    /// }
    ///
    /// let file = &b"\x30\x0b\x80\x01\x01\xa1\x06\x02\x01\x07\x02\x01\x09"[..];
    /// let seconds = Framing::<Ber>::new().each::<Batch, u32, _>("seconds", file)?;
    /// assert_eq!(seconds.sum::<Result<u32, StreamError>>()?, 16);
    ///
    /// let error = Framing::<Ber>::new().each::<Batch, u32, _>("secs", file).unwrap_err();
    /// assert_eq!(error.to_string(), "the message has no member `secs`; it has `sender` and `seconds`");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Only the BER family can pass a member without decoding it, so other rules are refused at
    /// compile time. `M` is never decoded: its tags come from its `Asn1Encode`. As for
    /// [`max_encoded_len`](crate::max_encoded_len), it cannot be recursive.
    ///
    /// # Errors
    ///
    /// If `path` leads to no list.
    pub fn each<M: Asn1Encode + ?Sized, T: DecodeOwned, I: Read>(
        self,
        path: &str,
        source: I,
    ) -> Result<Each<R, T, I>, PathError> {
        const { assert!(Self::DELIMITED, "only BER, DER and CER can be read a member at a time") };
        let message = const { layout::of::<Encoding, M>() };
        let (route, element) =
            Route::find(Derived { layout: message, field: message.field }, path)?;
        // What `each(..)` says of the elements does not apply to an `Any` that stands for them.
        let own = const { <T as Described<Decoding>>::__SHAPE.standalone() };
        let form = |Field { outer, tag, constraints: c }: Field<'_>| {
            (outer, tag, c.kind, c.width, c.signed)
        };
        let field = if form(own) == form(element.layout.field) { element.field } else { own };
        let input = Input::new(self.unprefixed(), source, State::Envelope);
        Ok(Each { input, descent: Descent::new(route), field, element: PhantomData })
    }
}

fn decode<R: Rules, T: DecodeOwned>(cx: &Context<'_>, field: Field<'_>) -> Result<T, Error> {
    let read = |d: &mut R::Decoder<'_, '_>| {
        let level = (!field.outer.is_none()).then(|| d.begin_explicit(field.outer)).transpose()?;
        let value = read_message(d, Field { outer: Tag::NONE, ..field })?;
        level.map_or(Ok(()), |level| d.end_explicit(level)).map(|()| value)
    };
    run_decoder::<R, T>(cx, false, read)
        .map(|(value, _)| value)
        .map_err(|_| cx.take_error(<T as Described<Decoding>>::__NAME))
}

impl<R: Rules, T: DecodeOwned, I: Read> Iterator for Each<R, T, I> {
    type Item = Result<T, StreamError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.descent.seek(&mut self.input) {
            Ok(true) => {
                let mut must_wipe = false;
                let item = self.input.framed(|options, bytes| {
                    let cx = Context::new(options, R::ID, bytes);
                    let value = decode::<R, T>(&cx, self.field);
                    must_wipe = cx.must_wipe();
                    value
                });
                if must_wipe {
                    self.input.window.wipe_taken();
                }
                item
            }
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl<R: Rules, T: DecodeOwned, I: Read> FusedIterator for Each<R, T, I> {}

impl<R, T, I> fmt::Debug for Each<R, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Each").field("place", &self.input.place).finish_non_exhaustive()
    }
}

/// A derived type where it is used.
#[derive(Clone, Copy)]
struct Derived {
    layout: Layout,
    field: Field<'static>,
}

impl Site<'static> for Derived {
    fn node(self) -> RouteStep<'static, Self> {
        let Self { layout, field: field @ Field { outer, tag, constraints } } = self;
        if !outer.is_none() {
            return RouteStep::Explicit(
                outer,
                Self { layout, field: Field { outer: Tag::NONE, ..field } },
            );
        }
        if let Some(inner) = layout.wraps {
            let (layout, field) = (Layout { wraps: None, ..layout }, Field { tag: inner, ..field });
            return RouteStep::Explicit(tag, Self { layout, field });
        }
        match (layout.structure, layout.tables, layout.parts) {
            (Structure::Same, _, &[layout])
            | (Structure::Derived, [], &[layout])
            | (Structure::WithRaw, _, &[_, layout]) => Self { layout, field }.node(),
            (Structure::Derived, [table, ..], _) if table.head.form != Form::Open => {
                let mut members = Vec::new();
                add_members(&mut members, layout.tables, layout.parts, 0);
                RouteStep::Members(tag, table.head, members)
            }
            (Structure::List(_), _, &[layout])
                if !matches!(constraints.kind, Kind::Octets | Kind::Bits | Kind::Text) =>
            {
                let field = constraints.element.copied().unwrap_or(layout.field);
                RouteStep::List(tag, Self { layout, field })
            }
            _ => RouteStep::Leaf(tag),
        }
    }
}

/// Adds the members of the first of `tables`, whose automatic tags are `shift` places later.
fn add_members(
    members: &mut Vec<Member<'static, Derived>>,
    tables: &'static [Table],
    parts: &'static [Layout],
    shift: u32,
) {
    let Some((table, mut later_tables)) = tables.split_first() else { return };
    // An enum's variants are followed by its `unknown` one, and then by their fields.
    let mut later_parts = parts.get(table.entries.len() + 1..).unwrap_or(&[]);
    for (index, entry) in table.entries.iter().enumerate() {
        let mut layout = *Layout::of_entry(table, parts, index);
        match entry.member.role {
            Role::UnknownAdditions | Role::Phantom => {}
            Role::Group => {
                let shift =
                    if layout.tables[0].head.automatic { entry.member.tag.number() } else { 0 };
                let first = members.len();
                add_members(members, layout.tables, layout.parts[0].parts, shift);
                members[first..].iter_mut().for_each(|member| member.optional = true);
            }
            Role::Root | Role::Addition => {
                if let Structure::Variant = layout.structure {
                    layout.structure = Structure::Derived;
                    (layout.tables, later_tables) = later_tables.split_at(1);
                    (layout.parts, later_parts) =
                        later_parts.split_at(Layout::count(&layout.tables[0], later_parts));
                }
                members.push(Member {
                    names: [table.names, table.identifiers].map(|names| nth_word(names, index)),
                    optional: entry.member.optional,
                    site: Derived { layout, field: entry.field().shifted(shift) },
                });
            }
        }
    }
}
