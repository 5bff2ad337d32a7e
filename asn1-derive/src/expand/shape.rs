//! The shape of a type where it is used: its own, with the attributes there applied to it.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::conversion::Walked;
use super::{Side, constant};
use crate::attr::Attrs;
use crate::model::{Field, Fields};

impl Field<'_> {
    /// The name to which a pattern binds the field.
    pub(super) fn binding(&self) -> syn::Ident {
        // A type error about the binding is shown at the field's type.
        let span = Span::call_site().located_at(self.ty.span());
        quote::format_ident!("__f{}", self.position, span = span)
    }

    /// The field's shape without its tags. `owner` has more attributes for it.
    pub(super) fn own_shape(&self, owner: Option<&Attrs>, side: Side) -> TokenStream {
        self.shape_from("__SHAPE", owner, side)
    }

    /// The same for an entry of a table.
    pub(super) fn member_shape(&self, owner: Option<&Attrs>, side: Side) -> TokenStream {
        self.shape_from("__MEMBER", owner, side)
    }

    fn shape_from(&self, name: &str, owner: Option<&Attrs>, side: Side) -> TokenStream {
        let attrs: Vec<_> = [&self.attrs].into_iter().chain(owner).collect();
        constrained(self.walked(side).constant(name, side), &self.walked(side), &attrs, side)
    }

    /// The value of a field that is skipped.
    fn skipped(&self) -> Option<TokenStream> {
        let ty = self.ty;
        self.attrs
            .skip
            .is_present()
            .then(|| quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default()))
    }
}

/// The layout of the storage of an `unknown` member, if there is one.
pub fn kept_layout(field: Option<&Field<'_>>) -> TokenStream {
    let kept = |field: &Field<'_>| {
        let ty = field.gated_type(Side::Encoding);
        quote_spanned!(field.ty.span()=> __a::layout::kept::<__Checked<#ty>>())
    };
    field.map_or(quote!(__a::Layout::NOTHING), kept)
}

impl Fields<'_> {
    /// The pattern `{ a: __f0, b: __f1 }`.
    pub(super) fn bindings(&self) -> TokenStream {
        let members = self.all.iter().map(|field| &field.member);
        let bindings = self.all.iter().map(Field::binding);
        quote!({ #(#members: #bindings),* })
    }

    /// The same as an expression, in which skipped fields have their default.
    pub(super) fn initialisers(&self) -> TokenStream {
        let members = self.all.iter().map(|field| &field.member);
        let value = |field: &Field<'_>| {
            field.skipped().unwrap_or_else(|| field.binding().into_token_stream())
        };
        let values = self.all.iter().map(value);
        quote!({ #(#members: #values),* })
    }

    /// Statements that give the skipped fields their default, through the `unique` reference.
    pub(super) fn resets(&self, unique: impl Fn(&Field<'_>) -> TokenStream) -> TokenStream {
        let reset = |field: &Field<'_>| {
            let (value, place) = (field.skipped()?, unique(field));
            Some(quote!(*#place = #value;))
        };
        self.all.iter().filter_map(reset).collect()
    }

    /// The function that gives `constructor` its one encoded field, or none.
    pub(super) fn maker(&self, constructor: &TokenStream) -> TokenStream {
        let Some(field) = self.single() else { return quote!(|()| #constructor) };
        let (binding, initialisers) = (field.binding(), self.initialisers());
        if field.conversion.is_some() {
            let walked = field.walked(Side::Decoding).incoming();
            quote!(|__a::Incoming(#binding, _): #walked| #constructor #initialisers)
        } else if self.all.len() > 1 {
            quote!(|#binding| #constructor #initialisers)
        } else {
            constructor.clone()
        }
    }

    /// The layout of the one encoded field, or of NULL.
    pub(super) fn layout(&self) -> TokenStream {
        self.single().map_or(quote!(__a::layout::of::<__a::Encoding, ()>()), |it| {
            it.walked(Side::Encoding).layout()
        })
    }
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
    ty: &Walked<'_>,
    attrs: &[&Attrs],
    side: Side,
) -> TokenStream {
    let mut steps = TokenStream::new();
    let redefining = [
        "in_arena",
        "string",
        "bits",
        "named_bits",
        "set_of",
        "each",
        "whole_seconds",
        "settings",
        "xml_name",
        "xml_item",
    ];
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
            "settings" => attrs.settings.iter().map(|text| text.0.to_token_stream()).collect(),
            "xml_name" => attrs.xml_name.iter().map(|name| name.0.to_token_stream()).collect(),
            "xml_item" => attrs.xml_item.iter().map(|name| name.0.to_token_stream()).collect(),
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

fn element(list: &Walked<'_>, attrs: &Attrs, span: Span, side: Side) -> TokenStream {
    let ty = list.element(span);
    let shape = tagged(constrained(ty.shape(side), &ty, &[attrs], side), attrs);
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
    let index = constant::index(&identifiers);
    quote!(__a::Table::new(&const { #arranged }, #identifiers).indexed(#index))
}

/// The constant that is the table at `index` of the type at hand.
pub fn table_at(index: usize, side: Side) -> TokenStream {
    match index {
        0 => quote!(<Self as __a::Described<#side>>::__TABLE),
        _ => quote!(const { &<Self as __a::Described<#side>>::__TABLES[#index] }),
    }
}
