//! The headers of the impls, with their bounds.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};

use super::Side;
use crate::model::{Container, Field, Kind};

/// Finds the type parameters in a type, and their associated types.
///
/// These are bounded rather than the types of the fields, which for a recursive type would ask
/// the compiler to prove an impl by itself.
struct Parameters<'a> {
    generics: &'a syn::Generics,
    found: Vec<TokenStream>,
}

impl Visit<'_> for Parameters<'_> {
    fn visit_type_path(&mut self, ty: &syn::TypePath) {
        let is_parameter = |path: &syn::Path| {
            path.segments.first().is_some_and(|first| {
                self.generics.type_params().any(|param| param.ident == first.ident)
            })
        };
        let is_rooted = match ty.qself.as_ref().map(|qself| &*qself.ty) {
            Some(syn::Type::Path(inner)) => is_parameter(&inner.path),
            Some(_) => false,
            None => is_parameter(&ty.path),
        };
        if is_rooted {
            self.found.push(ty.to_token_stream());
        // Only a bound is spared here. That the field is not encoded is decided by its traits.
        } else if ty.path.segments.last().is_none_or(|last| last.ident != "PhantomData") {
            visit::visit_type_path(self, ty);
        }
    }
}

fn parameters(generics: &syn::Generics, ty: &syn::Type) -> Vec<TokenStream> {
    let mut parameters = Parameters { generics, found: Vec::new() };
    parameters.visit_type(ty);
    parameters.found
}

/// `impl<..> name for Type<..> where ..`, with the bounds that a `Described` impl needs.
pub fn header(container: &Container<'_>, side: Side, name: &TokenStream) -> TokenStream {
    bounded_by(container, false, name, &quote!(__a::Described<#side>))
}

/// The same for a `Decode` impl, which has the lifetime `'__de`.
pub fn decoding_header(container: &Container<'_>, name: &TokenStream) -> TokenStream {
    bounded_by(container, true, name, &quote!(__a::Decode<'__de>))
}

/// The same with `bound` on the type parameters.
pub fn bounded_by(
    container: &Container<'_>,
    decodes: bool,
    name: &TokenStream,
    bound: &TokenStream,
) -> TokenStream {
    let input = container.input;
    let mut generics = input.generics.clone();
    let mut bounds = Vec::new();
    let mut add = |ty: &syn::Type, bound: &TokenStream| {
        bounds.extend(
            parameters(&input.generics, ty).into_iter().map(|param| quote!(#param: #bound)),
        );
    };
    let fields = container
        .variants
        .iter()
        .flat_map(|variant| &variant.fields.all)
        .chain(&container.fields.all);
    let fields: Vec<&Field<'_>> = fields.filter(|_| container.kind != Kind::Via).collect();
    for attrs in fields.iter().map(|field| &field.attrs).chain([&container.attrs]) {
        attrs.via.iter().for_each(|via| add(&via.0, bound));
    }
    for field in
        fields.iter().filter(|field| !field.attrs.skip.is_present() && field.attrs.via.is_none())
    {
        add(field.ty, bound);
    }
    for Field { ty, attrs, .. } in
        fields.iter().filter(|field| !parameters(&input.generics, field.ty).is_empty())
    {
        if attrs.default.as_ref().is_some_and(|default| default.0.is_none()) {
            bounds.push(quote!(#ty: __a::Default + ::core::cmp::PartialEq));
        } else if attrs.skip.is_present() && decodes {
            bounds.push(quote!(#ty: __a::Default));
        }
    }
    if decodes {
        let lifetimes = input.generics.lifetimes().map(|param| &param.lifetime);
        generics.params.insert(0, syn::parse_quote!('__de: #(#lifetimes)+*));
    }
    let own = input.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let (ident, (params, ..), (_, arguments, _)) =
        (&input.ident, generics.split_for_impl(), input.generics.split_for_impl());
    quote!(#[automatically_derived] impl #params #name for #ident #arguments where #(#own,)* #(#bounds,)*)
}

/// The header of one `Described` impl for both sides, for a type that is [`concrete`].
pub fn either_side(container: &Container<'_>) -> TokenStream {
    let (ident, generics) = (&container.input.ident, &container.input.generics);
    let (lifetimes, (_, arguments, bounds)) = (generics.lifetimes(), generics.split_for_impl());
    quote!(#[automatically_derived] impl<#(#lifetimes,)* __S: __a::Side> __a::Described<__S> for #ident #arguments #bounds)
}

/// The type with `'static` for its lifetimes, if those are its only parameters.
pub fn concrete(container: &Container<'_>) -> Option<TokenStream> {
    let (ident, generics) = (&container.input.ident, &container.input.generics);
    let lifetimes = generics.lifetimes().map(|_| quote!('static));
    (generics.lifetimes().count() == generics.params.len()).then(|| quote!(#ident<#(#lifetimes),*>))
}

/// Whether `ty` surely means the same outside the type's impls: it names no parameter or `Self`.
pub fn is_free(container: &Container<'_>, ty: &syn::Type) -> bool {
    let generics = &container.input.generics;
    let (types, constants) = (generics.type_params(), generics.const_params());
    let names = types.map(|it| &it.ident).chain(constants.map(|it| &it.ident));
    let names: Vec<_> = names.map(ToString::to_string).chain(["Self".into()]).collect();
    let text = ty.to_token_stream().to_string();
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    !text.contains(['\'', '!']) && !words.any(|word| names.iter().any(|name| name == word))
}
