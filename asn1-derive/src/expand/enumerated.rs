//! An enum without data: an ENUMERATED, or an INTEGER with named numbers.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::conversion::Walked;
use super::{Description, Filling, Showing, Side, choice, constant, hygiene, shape};
use crate::model::{Container, Variant};

/// The number of each known variant as a `Wide`, by Rust's rule for discriminants.
pub fn numbers_of(container: &Container<'_>) -> Vec<TokenStream> {
    let (mut stated, mut offset) = (None, 0u128);
    let mut numbers = Vec::new();
    for variant in &container.variants {
        if let Some(discriminant) = variant.discriminant {
            (stated, offset) = (Some(constant::wide(discriminant)), 0);
        }
        if !variant.is_unknown() {
            numbers.push(match &stated {
                Some(stated) if offset == 0 => stated.clone(),
                Some(stated) => quote!(#stated.plus(__a::Wide::unsigned(#offset))),
                None => quote!(__a::Wide::unsigned(#offset)),
            });
        }
        offset += 1;
    }
    numbers
}

pub fn describe_items(container: &Container<'_>, _: Side) -> Description {
    let (numbers, extensible) = (numbers_of(container), container.attrs.extensible.is_present());
    let roots = container.known().filter(|variant| !variant.attrs.extension.is_present()).count();
    let identifiers = constant::words(container.known().map(|variant| variant.identifier()));
    // Most enums are small and numbered from 0, and can share one table of the runtime's.
    let (len, span, short_roots) = (numbers.len(), container.input.ident.span(), roots as u16);
    let is_plain = |variant: &Variant<'_>| variant.discriminant.is_none() && !variant.is_unknown();
    let plain = len <= 32 && container.variants.iter().take(len).all(is_plain);
    let items = if plain {
        quote!(plain(#len, #identifiers, #short_roots, #extensible))
    } else {
        let arranged = quote_spanned!(span=> __a::Item::arrange([#(#numbers),*], #roots));
        quote!(new(&const { #arranged }, #identifiers, #short_roots, #extensible))
    };
    let index = constant::index(&identifiers);
    let items = quote!(#items.indexed(#index));
    let (idents, indexes) = (container.known().map(|variant| variant.ident), 0..len);
    let unknown = container.unknown().map(|variant| variant.ident);
    let structure = unknown.map(|_| {
        quote!(
            const __STRUCTURE: __a::Structure = __a::Structure::OpenItems;
        )
    });
    let unknown = unknown.map(|ident| {
        hygiene::unify(
            quote_spanned!(ident.span()=> Self::#ident(__item) => { let __item: __Checked<_> = __item; return __a::picked(__item) }),
        )
    });
    let more = quote! {
        const __ITEMS: __a::Items<'static> = __a::Items::#items;
        #structure
    };
    let methods = quote! {
        #[inline]
        fn __item(&self) -> __a::Picked {
            let __self: __Checked<&Self> = self;
            __a::Picked::Known(match __self { #(Self::#idents => #indexes,)* #unknown })
        }
    };
    Description {
        shape: quote!(__a::Shape::ENUMERATED),
        more,
        methods,
        certain: plain,
        ..Description::default()
    }
}

pub fn fill_items(container: &Container<'_>) -> Filling {
    let idents = container.known().map(|variant| variant.ident);
    let mut more =
        choice::unit_method(&Vec::from_iter(idents.map(|it| quote!(Self::#it)).enumerate()));
    more.extend(container.unknown().map(|Variant { ident, .. }| {
        quote!(#[inline] fn __unknown_item(__item: __Checked<__a::UnknownItem>) -> Self { Self::#ident(__item) })
    }));
    Filling { more, ..Filling::default() }
}

/// The Rust integer of an `integer` enum: what its `unknown` variant holds.
fn integer_of(container: &Container<'_>) -> TokenStream {
    let unknown = container.unknown().and_then(|variant| variant.fields.single());
    unknown
        .map(|field| field.gated_type(Side::Encoding))
        .map_or(quote!(__a::i64), |ty| quote!(__Checked<#ty>))
}

/// `value`, behind the gate of what the `unknown` variant holds.
fn gated(container: &Container<'_>, value: TokenStream) -> TokenStream {
    let unknown = container.unknown().and_then(|variant| variant.fields.single());
    unknown.into_iter().fold(value, |value, field| field.gated(value, Side::Encoding))
}

/// The known variants of an `integer` enum, and their numbers as that integer.
fn named_numbers<'a>(container: &Container<'a>) -> (Vec<&'a syn::Ident>, Vec<TokenStream>) {
    let (ty, numbers) = (integer_of(container), numbers_of(container));
    let values = numbers.iter().map(|number| quote!(const { #number.low() as #ty }));
    container.known().map(|variant| variant.ident).zip(values).unzip()
}

pub fn describe_numbers(container: &Container<'_>, side: Side) -> Description {
    let (ty, numbers) = (integer_of(container), numbers_of(container));
    let ty = Walked::plain(ty.clone(), ty.span());
    let own = ty.shape(side);
    let shape = match container.attrs.range {
        Some(_) => shape::constrained(own, &ty, &[&container.attrs], side),
        None => {
            quote!(#own.with(&const { #own.refine().range(__a::Interval::ALL, false, false).finish() }))
        }
    };
    let shape = quote_spanned!(container.input.ident.span()=> #shape.naming(&[#(#numbers),*]));
    Description { shape, ..Description::default() }
}

pub fn show_numbers(container: &Container<'_>, side: Side) -> Showing {
    let (ty, (idents, values)) = (integer_of(container), named_numbers(container));
    let unknown = container.unknown().map(|variant| variant.ident).into_iter();
    let other = gated(container, quote!(*__n));
    let number =
        quote!(match self { #(Self::#idents => #values,)* #(Self::#unknown(__n) => #other,)* });
    let parts = vec![quote!(__a::layout::of::<__a::Encoding, #ty>())];
    Showing { fields: Some(quote!(__v.value::<#side, #ty>(0, &#number))), parts }
}

pub fn fill_numbers(container: &Container<'_>) -> Filling {
    let (ty, (idents, values)) = (integer_of(container), named_numbers(container));
    let other = container.unknown().map(|variant| variant.ident);
    let (other, first) =
        (other.map_or(quote!(__a::None), |it| quote!(__a::Some(Self::#it(__n)))), idents[0]);
    let number = gated(container, quote!(__n));
    let build = quote!(__b.number(|__n: #ty| {
        let __n = #number;
        #(if __n == #values { return __a::Some(Self::#idents); })*
        #other
    }));
    let more = quote!(#[inline] fn __blank() -> Self { Self::#first });
    Filling { build: Some(build), more, fields_mut: None }
}
