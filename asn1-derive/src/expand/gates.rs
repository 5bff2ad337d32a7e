//! The gates through which a field is reached if its type names a parameter, so that a mistake gets
//! one message. The runtime's `gate` says how that works.
//!
//! Every path to a gate stands at the field's type. Its errors are then the same, in both derives.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::Side;
use crate::model::{Container, Conversion, Field, Role};

impl Field<'_> {
    /// Whether its own type must have a codec.
    fn needs_codec(&self) -> bool {
        self.conversion.is_none() && self.role.is_none_or(|role| role == Role::Group)
    }

    /// The gate for what a generic field must be on `side`, and then for each of the traits `more`.
    fn gate(&self, side: Side, more: &[Option<TokenStream>]) -> Option<TokenStream> {
        let own = self.is_generic.then(|| {
            let role = self.role.map(|role| format_ident!("{role:?}"));
            let inner = self.conversion.as_ref().and_then(Conversion::inner_lists);
            [
                role.map(|role| quote!(role::#role)),
                inner.map(|inner| quote!(gate::ConvertsEach<#side, #inner>)),
                self.needs_codec().then(|| quote!(gate::HasCodec<#side>)),
            ]
        });
        own.iter().flatten().chain(more).flatten().fold(None, |before, name| {
            let ty = self.behind(before);
            Some(quote_spanned!(self.ty.span()=> <#ty as __a::#name>::Passed))
        })
    }

    /// The trait for taking keys that are all in the field's own type. Several need it even where a
    /// constant checks them, or each would get an error.
    fn key_taker(&self, side: Side) -> Option<TokenStream> {
        match self.attrs.defined_by.as_ref().filter(|keys| keys.outer == 0)?.len() {
            1 => self.is_generic.then(|| quote!(gate::TakesKey<#side, _>)),
            count => Some(quote!(gate::TakesKeys<#side, _, [(); #count]>)),
        }
    }

    fn behind(&self, gate: Option<TokenStream>) -> TokenStream {
        let ty = self.ty;
        gate.map_or(quote!(#ty), |it| quote_spanned!(ty.span()=> __a::gate::Behind<#it, #ty>))
    }

    fn after(&self, gate: TokenStream, value: &TokenStream) -> TokenStream {
        quote_spanned!(self.ty.span()=> __a::gate::pass::<#gate>().and(#value))
    }

    /// The field's type, behind its gate.
    pub(super) fn gated_type(&self, side: Side) -> TokenStream {
        self.behind(self.gate(side, &[]))
    }

    /// The same where it is given a key.
    pub(super) fn keyed_type(&self, side: Side) -> TokenStream {
        self.behind(self.gate(side, &[self.key_taker(side)]))
    }

    /// `value`, behind the gate for `key` as the one key of this field, if the field is generic.
    pub(super) fn keyed_by(&self, key: &Self, value: TokenStream, side: Side) -> TokenStream {
        if !self.is_generic {
            return value;
        }
        let (ty, key) = (self.keyed_type(side), key.gated_type(side));
        quote_spanned!(self.ty.span()=> __a::gate::keys::<#ty, #side, _>().given_by::<#key, _>().and(#value))
    }

    /// `value`, behind the field's gate.
    pub(super) fn gated(&self, value: TokenStream, side: Side) -> TokenStream {
        let Some(gate) = self.gate(side, &[]) else { return value };
        self.after(gate, &value)
    }
}

/// Statements after which `local` is behind the checks and the gates of all fields. Those for
/// decoding may name `'__de` if they stand `in_decode`.
pub fn pass(
    container: &Container<'_>,
    local: &TokenStream,
    side: Side,
    in_decode: bool,
) -> TokenStream {
    let values = container.all_fields().filter(|it| it.is_generic).filter_map(|field| {
        let decoded = (in_decode && field.needs_codec()).then(|| quote!(gate::IsDecoded<'__de>));
        Some(field.after(field.gate(side, &[field.key_taker(side), decoded])?, local))
    });
    quote!(let #local: __Checked<_> = #local; #(let #local = #values;)*)
}
