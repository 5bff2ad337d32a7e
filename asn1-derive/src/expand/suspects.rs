//! Asks the compiler about what looks like a mistake, since only types can tell. A type that looks
//! right gets none of this code. The runtime's `suspect` has the answers.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, generics};
use crate::model::{Container, Field, Fields, Kind, Variant};
use crate::written::{encoded_parts, is_free, lifetimes, points_to};

/// Statements that compile unless the type's tag would follow from itself, which the compiler
/// reports as a long cycle.
pub fn own_tag(container: &Container<'_>, side: Side) -> TokenStream {
    let (attrs, own) = (&container.attrs, &container.input.ident);
    let ask = |check: &str, ty: &TokenStream, span: Span| {
        let check = Ident::new(check, span);
        quote_spanned!(span=> { use __a::suspect::Cleared as _; __a::suspect::#check(<__a::suspect::Field<#ty, Self>>::ITSELF); })
    };
    let mut checks = TokenStream::new();
    let single = container.fields.single().filter(|it| it.conversion.is_none());
    if let (Kind::Named, Some(field)) = (container.kind, single) {
        let (mut ty, mut walked) = (field.ty, field.walked(side));
        let mut each = field.attrs.each.as_ref().or(attrs.each.as_ref());
        while let (Some(inner), [element]) = (each, &encoded_parts(ty)[..]) {
            (ty, walked, each) = (element, walked.element(element.span()), inner.0.each.as_ref());
        }
        checks.extend(points_to(ty, own).then(|| ask("named_type", &walked.ty, ty.span())));
    }
    if container.kind == Kind::Choice && attrs.tag().is_none() && !attrs.automatic_tags.is_present()
    {
        let variants = container.known().filter(|it| it.attrs.tag().is_none());
        let untagged =
            |field: &&Field<'_>| field.attrs.tag().is_none() && field.conversion.is_none();
        for Field { ty, .. } in variants.filter_map(|it| it.fields.single()).filter(untagged) {
            checks.extend(points_to(ty, own).then(|| ask("alternative", &quote!(#ty), ty.span())));
        }
    }
    checks
}

/// Statements that compile unless a decoded field borrows from the input for `'static`.
pub fn static_borrows(container: &Container<'_>) -> TokenStream {
    let own = &container.input.generics;
    // A bound may say that the input does live that long.
    let is_bounded = own.where_clause.is_some() || own.lifetimes().any(|it| !it.bounds.is_empty());
    let ask = |Field { ty, .. }: &Field<'_>| {
        let all = lifetimes(ty);
        let span = all.first()?.ident.span();
        (!is_bounded && all.iter().all(|it| it.ident == "static") && is_free(own, ty))
            .then(|| quote_spanned!(span=> { let input_of_the_decoder = (); __a::suspect::decoded_from::<#ty>(&input_of_the_decoder); }))
    };
    // What is `unknown` is not decoded as a type of its own.
    let fields = container.known().map(|it| &it.fields).chain([&container.fields]);
    let plain = fields.flat_map(Fields::encoded).filter(|it| it.conversion.is_none());
    plain.filter(|_| container.kind != Kind::Via).filter_map(ask).collect()
}

/// A statement that compiles unless `repr(packed)` leaves a field unaligned.
pub fn packing(container: &Container<'_>) -> Option<TokenStream> {
    let mut packed = None;
    for repr in container.input.attrs.iter().filter(|it| it.path().is_ident("repr")) {
        // The compiler reports a `repr` that cannot be read.
        let _ = repr.parse_nested_meta(|meta| {
            let number: Option<proc_macro2::Group> = meta.input.parse()?;
            if meta.path.is_ident("packed") {
                packed = Some((meta.path.span(), number.map_or(quote!(1), |it| it.stream())));
            }
            Ok(())
        });
    }
    let (span, most) = packed?;
    let types = container
        .plain_fields()
        .map(|it| it.ty)
        .filter(|ty| is_free(&container.input.generics, ty));
    let fit =
        quote_spanned!(span=> true #(&& #most >= <__a::suspect::Field<#types, ()>>::ALIGNMENT)*);
    let fit = generics::with_static(container, fit);
    Some(
        quote_spanned!(span=> { use __a::suspect::Cleared as _; __a::suspect::packed(__a::suspect::Fits::<{ #fit }>); }),
    )
}

/// If a field names a lifetime that the type lacks, an expression that fails without a message.
///
/// The compiler has reported that at the field, and would do so again for each copy of its type.
pub fn undeclared_lifetime(container: &Container<'_>) -> Option<TokenStream> {
    let is_declared = |it: &&syn::Lifetime| {
        let mut own = container.input.generics.lifetimes();
        it.ident == "static" || it.ident == "_" || own.any(|own| own.lifetime.ident == it.ident)
    };
    let variants = container.variants.iter().map(|it| (it.path(), &it.fields));
    variants.chain([(quote!(Self), &container.fields)]).find_map(|(path, fields)| {
        let Field { member, .. } =
            fields.all.iter().find(|it| !lifetimes(it.ty).iter().all(is_declared))?;
        Some(quote! {
            let _ = |__value: Self| match __value { #path { #member: __field, .. } => {} _ => {} };
            ::core::unreachable!()
        })
    })
}

/// If two fields or variants have one Rust name, which the compiler reports, a value for any constant.
pub fn repeated_name(container: &Container<'_>) -> Option<TokenStream> {
    let repeats = |names: Vec<String>| BTreeSet::from_iter(&names).len() < names.len();
    let mut lists = container.variants.iter().map(|it| &it.fields).chain([&container.fields]);
    (repeats(container.variants.iter().map(Variant::name).collect())
        || lists.any(|fields| repeats(fields.all.iter().map(Field::name).collect())))
    .then(|| quote!(__a::check::Placeholder::VALUE))
}
