//! An enum without data: an ENUMERATED, or an INTEGER with named numbers.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Parts, Side, constant, hygiene, shape};
use crate::model::Container;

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

pub fn items(container: &Container<'_>, side: Side) -> Parts {
    let (numbers, extensible) = (numbers_of(container), container.attrs.extensible.is_present());
    let roots = container.known().filter(|variant| !variant.attrs.extension.is_present()).count();
    let identifiers = constant::words(container.known().map(|variant| variant.identifier()));
    let arranged =
        quote_spanned!(container.input.ident.span()=> __a::Item::arrange([#(#numbers),*], #roots));
    let items = quote!(<Self as __a::Described<#side>>::__ITEMS);
    let (idents, indexes) = (container.known().map(|variant| variant.ident), 0..numbers.len());
    let unknown = container.unknown().map(|variant| variant.ident);
    let walk = if side == Side::Encoding {
        let unknown = unknown.map(|ident| {
            hygiene::unify(quote_spanned!(ident.span()=> Self::#ident(__item) => return __a::value::write_unknown_item(__e, __tag, __item),))
        });
        quote! {
            let __i = match self { #(Self::#idents => #indexes,)* #unknown };
            __a::value::write_item(__e, __tag, #items, __i)
        }
    } else {
        let keeps = unknown.is_some();
        let unknown = unknown.map(|ident| {
            hygiene::unify(
                quote_spanned!(ident.span()=> __a::Ok(__a::Err(__item)) => Self::#ident(__item),),
            )
        });
        quote!(__a::Ok(match __a::value::read_item(__d, __tag, #items, #keeps) {
            #(__a::Ok(__a::Ok(#indexes)) => Self::#idents,)*
            #unknown
            _ => return __a::Err(__a::Fail),
        }))
    };
    // Most enums are small and numbered from 0, and can share one table of the runtime's.
    let (len, roots) = (numbers.len(), roots as u16);
    let plain = len <= 32
        && container
            .variants
            .iter()
            .take(len)
            .all(|variant| variant.discriminant.is_none() && !variant.is_unknown());
    let items = if plain {
        quote!(plain(#len, #identifiers, #roots, #extensible))
    } else {
        quote!(new(&const { #arranged }, #identifiers, #roots, #extensible))
    };
    Parts {
        shape: quote!(__a::Shape::ENUMERATED),
        described: quote!(const __ITEMS: __a::Items<'static> = __a::Items::#items;),
        walk,
        certain: plain,
        thin: true,
        ..Parts::default()
    }
}

pub fn numbers(container: &Container<'_>, side: Side) -> Parts {
    let unknown =
        container.unknown().and_then(|variant| Some((variant.ident, variant.fields.single()?.ty)));
    let ty = unknown.map_or(quote!(__a::i64), |(_, ty)| quote!(#ty));
    let own = shape::of(&ty, ty.span(), side);
    let shape = match container.attrs.range {
        Some(_) => shape::constrained(own, &ty, &[&container.attrs], side),
        None => {
            quote!(#own.with(&const { #own.refine().range(__a::Interval::ALL, false, false).finish() }))
        }
    };
    let (idents, numbers): (Vec<_>, _) =
        (container.known().map(|variant| variant.ident).collect(), numbers_of(container));
    let values: Vec<_> =
        numbers.iter().map(|number| quote!(const { #number.low() as #ty })).collect();
    let other = unknown.map(|(ident, _)| quote!(Self::#ident(__number) => *__number,));
    let number = quote!(match self { #(Self::#idents => #values,)* #other });
    let variant = |call: TokenStream, context: TokenStream, at: TokenStream| {
        let other = match unknown {
            Some((ident, _)) => quote!(__a::Ok(Self::#ident(__number))),
            None => quote!(__a::Err(__a::value::unnamed_number(#context, __at))),
        };
        quote! {
            let __at = #at;
            let __number = <#ty as __a::Decode<'__de>>::#call?;
            #(if __number == #values { return __a::Ok(Self::#idents); })*
            #other
        }
    };
    let mut parts = Parts {
        shape: quote_spanned!(container.input.ident.span()=> #shape.naming(&[#(#numbers),*])),
        described: quote! {
            #[inline]
            fn __view(&self) -> __a::View<'_> {
                let __number: #ty = #number;
                __a::View::Integer(__a::Wide::new(__number as __a::i128, __number < 0))
            }
        },
        thin: true,
        ..Parts::default()
    };
    if side == Side::Encoding {
        parts.walk =
            quote!(let __number: #ty = #number; __a::Encode::__write(&__number, __e, __tag, __c));
    } else {
        parts.walk = variant(
            quote!(__read(__d, __tag, __c)),
            quote!(__a::Decoder::context(__d)),
            quote!(__a::Decoder::position(__d)),
        );
        let literal = variant(quote!(__from_literal(__cx, __literal)), quote!(__cx), quote!(0));
        parts.methods = quote! {
            #[inline]
            fn __from_literal(__cx: &__a::Context<'__de>, __literal: &'static __a::Literal) -> __a::Step<Self> {
                #literal
            }
        };
    }
    parts
}
