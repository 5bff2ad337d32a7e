//! The fields that are `flatten`: what only their types can say of the table of their struct.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::sequence::Sequence;
use super::{Side, choice, constant, generics};
use crate::model::{Container, Field, Kind, Slot};
use crate::written::names_parameter;

impl<'f, 'a> Sequence<'f, 'a> {
    /// The flattened fields among the first `count` slots.
    fn flattened(&self, count: usize) -> impl Iterator<Item = &'f Field<'a>> {
        let fields = self.slots.iter().take(count).filter_map(|slot| slot.field());
        fields.filter(|field| field.attrs.flatten.is_present())
    }

    pub fn flattens(&self) -> bool {
        self.flattened(usize::MAX).next().is_some()
    }

    /// A constant that is `own` more than the length of the `list` in the tables of the flattened
    /// fields among the first `count` slots. For a type with parameters it has `guess` instead.
    fn room(&self, own: usize, count: usize, list: &str, guess: usize, side: Side) -> TokenStream {
        let rooms = self.flattened(count).map(|field| {
            let (ty, list) = (
                generics::with_static(self.container, field.ty.to_token_stream()),
                Ident::new(list, Span::call_site()),
            );
            match names_parameter(&self.container.input.generics, field.ty) {
                true => quote!(#guess),
                false => quote!(<#ty as __a::Described<__Checked<#side>>>::__TABLE.#list.len()),
            }
        });
        quote!(#own #(+ #rooms)*)
    }

    /// At least `own` more than the entries of the flattened fields among the first `count` slots.
    pub fn entries_and(&self, own: usize, count: usize, side: Side) -> TokenStream {
        self.room(own, count, "entries", 64, side)
    }

    /// The index in the table of the slot at `index`.
    pub fn place(&self, index: usize) -> TokenStream {
        let tables = self
            .flattened(index)
            .map(|it| it.walked(Side::Encoding).constant("__TABLE", Side::Encoding));
        quote!(#index #(+ #tables.entries.len() - 1)*)
    }

    /// The table, from the `entries` that the slots would have if none was flattened.
    pub fn flattened_table(
        &self,
        head: &TokenStream,
        span: Span,
        entries: &[(TokenStream, String, String)],
        side: Side,
    ) -> TokenStream {
        let flattened =
            |slot: &Slot<'f, 'a>| slot.field().filter(|it| it.attrs.flatten.is_present());
        let words = |list: &str, own: Vec<&String>| {
            let name = Ident::new(list, Span::call_site());
            let lists = self.slots.iter().zip(&own).map(|(slot, own)| match flattened(slot) {
                Some(field) => {
                    let table = field.walked(side).constant("__TABLE", side);
                    quote!(#table.#name)
                }
                None => constant::words([(*own).clone()].into_iter()).to_token_stream(),
            });
            let len = own.iter().map(|word| word.len() + 1).sum();
            let room = self.room(len, usize::MAX, list, 2048, side);
            quote_spanned!(span=> __a::Words::as_str(&const { __a::Words::<{ #room }>::join(&[#(#lists),*]) }))
        };
        let names = words("names", entries.iter().map(|entry| &entry.1).collect());
        let identifiers = words("identifiers", entries.iter().map(|entry| &entry.2).collect());
        let pieces =
            self.slots.iter().zip(entries).map(|(slot, (own, ..))| match flattened(slot) {
                Some(field) => {
                    let (walked, span) = (field.walked(side), field.attrs.span("flatten"));
                    let (tables, shape) = (walked.constant("__TABLES", side), walked.shape(side));
                    quote_spanned!(span=> __a::Piece::flattened(#tables, #shape, #head))
                }
                None => quote!(__a::Piece::Own(#own)),
            });
        let room = self.entries_and(self.slots.len(), usize::MAX, side);
        quote_spanned!(span=> __a::Table::flattened(
            &const { __a::arrange_pieces::<{ #room }>(#head, #names, &[#(#pieces),*]) },
            #identifiers,
            &const { __a::Table::index_of::<{ #room }>(#identifiers) },
        ))
    }
}

/// For each flattened field, whether its type has a `validate`, and the statement that runs that.
pub fn validations(container: &Container<'_>, side: Side) -> Vec<[TokenStream; 2]> {
    let sequences = match container.kind {
        Kind::Sequence => vec![(quote!(Self), Sequence::of(container))],
        _ => (choice::alternatives(container).into_iter())
            .filter_map(|it| Some((it.variant.path(), it.sequence?)))
            .collect(),
    };
    let mut all = Vec::new();
    for (path, sequence) in sequences {
        all.extend(sequence.flattened(usize::MAX).map(|field| {
            let (member, value) = (&field.member, field.gated(quote!(__f), side));
            let run = quote!(match self {
                #path { #member: __f, .. } => __a::Described::<__Checked<#side>>::__validate(#value, __call, __at)?,
                _ => {}
            });
            [field.walked(side).constant("__VALIDATED", side), run]
        }));
    }
    all
}
