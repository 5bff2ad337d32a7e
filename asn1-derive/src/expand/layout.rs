//! The types that a type is made of, from which `max_encoded_len` works out its bound.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, shape};
use crate::attr::Attrs;
use crate::model::{Container, Field, Fields, Kind, Slot, Style, Variant};

fn of(field: &Field<'_>) -> TokenStream {
    let walked = field.walked(Side::Encoding);
    quote_spanned!(field.ty.span()=> __a::layout::of::<#walked>())
}

fn kept(field: Option<&Field<'_>>) -> TokenStream {
    field.map_or(
        quote!(__a::Layout::NOTHING),
        |Field { ty, .. }| quote_spanned!(ty.span()=> __a::layout::kept::<#ty>()),
    )
}

fn members(fields: &Fields<'_>, attrs: &Attrs) -> Vec<TokenStream> {
    let part = |slot| match slot {
        Slot::Field(field) => of(field),
        Slot::Rest(field) => kept(field),
    };
    fields.slots(attrs.extensible.is_present()).into_iter().map(part).collect()
}

fn single(fields: &Fields<'_>) -> TokenStream {
    fields.single().map_or(quote!(__a::layout::of::<()>()), of)
}

fn variants(container: &Container<'_>, unknown: Option<&Field<'_>>) -> Vec<TokenStream> {
    let is_sequence = |variant: &&Variant<'_>| variant.fields.style == Style::Sequence;
    let known = container.known().map(|variant| match is_sequence(&variant) {
        true => quote!(__a::Layout::VARIANT),
        false => single(&variant.fields),
    });
    let any = unknown.filter(|_| container.kind == Kind::Open).map(of);
    let later = container.known().filter(is_sequence);
    known
        .chain([any.unwrap_or_else(|| kept(unknown))])
        .chain(later.flat_map(|variant| members(&variant.fields, &variant.attrs)))
        .collect()
}

/// The constants of the `Encode` impl.
pub fn constants(container: &Container<'_>) -> TokenStream {
    let unknown = container.unknown().and_then(|variant| variant.fields.single());
    let node = |node: TokenStream| quote!(const __NODE: __a::Node = __a::Node::#node;);
    let (node, parts) = match container.kind {
        Kind::Enumerated => return unknown.map(|_| node(quote!(OpenItems))).unwrap_or_default(),
        Kind::Sequence => (None, members(&container.fields, &container.attrs)),
        Kind::Choice | Kind::Open => (None, variants(container, unknown)),
        Kind::Named => (None, vec![single(&container.fields)]),
        Kind::Numbers => (None, vec![unknown.map_or(quote!(__a::layout::of::<__a::i64>()), of)]),
        Kind::Flags => {
            (Some(node(quote!(Flags(__OCTETS)))), vec![kept(container.fields.unknown())])
        }
        Kind::Via => {
            let walked = shape::walked(&quote!(Self), &container.attrs, Side::Encoding);
            (None, vec![quote!(__a::layout::of::<#walked>())])
        }
    };
    // The binding keeps the array from becoming a constant of its own, which would be evaluated.
    quote!(#node const __PARTS: &'static [__a::Layout] = &{ let __p = [#(#parts),*]; __p };)
}
