//! The shape of a type where it is used: its own, with the attributes there applied to it.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, constant};
use crate::attr::Attrs;
use crate::model::{Field, Fields};

/// The type that is walked for `ty`: itself, or with `via` a wrapper that converts it.
pub fn walked(ty: &TokenStream, attrs: &Attrs, side: Side) -> TokenStream {
    let Some(wire) = attrs.via.as_ref().map(|via| &via.0) else { return ty.clone() };
    match side {
        Side::Encoding => quote_spanned!(wire.span()=> __a::via::Via<&#ty, #wire, _>),
        Side::Decoding => quote_spanned!(wire.span()=> __a::via::Via<#ty, #wire, _>),
    }
}

impl Field<'_> {
    /// The name to which a pattern binds the field.
    pub(super) fn binding(&self) -> syn::Ident {
        // A type error about the binding is shown at the field's type.
        let span = Span::call_site().located_at(self.ty.span());
        quote::format_ident!("__f{}", self.position, span = span)
    }

    pub(super) fn walked(&self, side: Side) -> TokenStream {
        let ty = self.ty;
        walked(&quote!(#ty), &self.attrs, side)
    }

    /// The reference that an encoding walk is given, from the binding.
    pub(super) fn source(&self) -> TokenStream {
        let (binding, walked) = (self.binding(), self.walked(Side::Encoding));
        if self.attrs.via.is_some() { quote!(&<#walked>::new(#binding)) } else { quote!(#binding) }
    }

    /// What makes the field's value of what a decoding walk gave.
    pub(super) fn unwrap(&self) -> Option<TokenStream> {
        self.attrs.via.as_ref().map(|_| quote!(.0))
    }

    /// The field's shape without its tags. `owner` has more attributes for it.
    pub(super) fn untagged(&self, owner: Option<&Attrs>, side: Side) -> TokenStream {
        let attrs: Vec<_> = [&self.attrs].into_iter().chain(owner).collect();
        let source = self.attrs.via.as_ref().map_or(self.ty, |via| &via.0);
        constrained(of(&self.walked(side), self.ty.span(), side), &quote!(#source), &attrs, side)
    }
}

impl Fields<'_> {
    /// `{ a: __f0, b: __f1 }`, which as a pattern binds every field and as an expression builds.
    pub(super) fn bindings(&self) -> TokenStream {
        let (members, bindings) =
            (self.all.iter().map(|field| &field.member), self.all.iter().map(Field::binding));
        quote!({ #(#members: #bindings),* })
    }

    /// Gives the bindings of skipped fields their default: new ones, or `in_place` the old ones.
    pub(super) fn skipped(&self, in_place: bool) -> TokenStream {
        let skipped = self.all.iter().filter(|field| field.attrs.skip.is_present());
        let target = if in_place { quote!(*) } else { quote!(let) };
        let reset = |field: &Field<'_>| {
            let (binding, ty) = (field.binding(), field.ty);
            let value = quote_spanned!(ty.span()=> <#ty as __a::Default>::default());
            quote!(#target #binding = #value;)
        };
        skipped.map(reset).collect()
    }
}

/// A type's own shape.
pub fn of(ty: &TokenStream, span: Span, side: Side) -> TokenStream {
    quote_spanned!(span=> <#ty as __a::Described<#side>>::__SHAPE)
}

pub fn tagged(shape: TokenStream, attrs: &Attrs) -> TokenStream {
    let Some(tag) = attrs.tag().map(constant::tag) else { return shape };
    match attrs.find("implicit") {
        Some(span) => quote_spanned!(span=> #shape.implicit(#tag)),
        None => quote_spanned!(attrs.span("explicit")=> #shape.explicit(#tag)),
    }
}

/// Applies the constraints in `attrs` to `shape`, which is that of `ty`.
///
/// What changes the ASN.1 type comes first, since the constraints depend on it.
pub fn constrained(
    shape: TokenStream,
    ty: &TokenStream,
    attrs: &[&Attrs],
    side: Side,
) -> TokenStream {
    let mut steps = TokenStream::new();
    let redefining = ["in_arena", "string", "bits", "named_bits", "set_of", "each"];
    for name in redefining {
        let Some((attrs, span)) = attrs.iter().find_map(|attrs| Some((attrs, attrs.find(name)?)))
        else {
            continue;
        };
        let arguments = match name {
            "string" => attrs
                .string
                .iter()
                .map(|charset| &charset.0)
                .map(|name| quote!(__a::Charset::#name))
                .collect(),
            "each" => attrs.each.iter().map(|each| element(ty, &each.0, span, side)).collect(),
            _ => TokenStream::new(),
        };
        let method = syn::Ident::new(name, span);
        steps.extend(quote_spanned!(span=> .#method(#arguments)));
    }
    steps.extend(super::constraint::steps(&shape, attrs));
    if steps.is_empty() {
        shape
    } else {
        quote!(#shape.with(&const { #shape.refine() #steps .finish() }))
    }
}

fn element(list: &TokenStream, attrs: &Attrs, span: Span, side: Side) -> TokenStream {
    let ty = quote_spanned!(span=> <#list as __a::Elements>::Element);
    let shape = tagged(constrained(of(&ty, span, side), &ty, &[attrs], side), attrs);
    quote!(&const { #shape.field })
}

/// A table of `entries`, each with its Rust name and its ASN.1 identifier.
pub fn table(
    head: &TokenStream,
    span: Span,
    entries: &[(TokenStream, String, String)],
) -> TokenStream {
    let names = constant::words(entries.iter().map(|entry| entry.1.clone()));
    let identifiers = constant::words(entries.iter().map(|entry| entry.2.clone()));
    let entries = entries.iter().map(|entry| &entry.0);
    let arranged = quote_spanned!(span=> __a::arrange(#head, #names, [#(#entries),*]));
    quote!(__a::Table::new(&const { #arranged }, #identifiers))
}

/// The constant that is the table at `index` of the type at hand.
pub fn table_at(index: usize, side: Side) -> TokenStream {
    match index {
        0 => quote!(<Self as __a::Described<#side>>::__TABLE),
        _ => quote!(const { &<Self as __a::Described<#side>>::__TABLES[#index] }),
    }
}
