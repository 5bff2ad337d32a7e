//! The check that each field has a codec. The runtime's `check` says why it is made this way.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, generics};
use crate::model::{Container, Field, Kind};

/// Defines `__Checked<T>`, which is `T` if the fields have a codec for both `sides`.
pub fn checked(container: &Container<'_>, sides: [Side; 2]) -> TokenStream {
    let variants = container.known().map(|variant| &variant.fields);
    let fields = variants.chain([&container.fields]).flat_map(|fields| fields.encoded());
    let mut seen = std::collections::HashSet::new();
    let checks: Vec<_> = (fields.filter(|_| !matches!(container.kind, Kind::Via | Kind::Flags)))
        .filter(|field| {
            field.attrs.via.is_some() || seen.insert(field.ty.to_token_stream().to_string())
        })
        .map(|field| check(field, sides))
        .collect();
    let Some(concrete) = generics::concrete(container).filter(|_| !checks.is_empty()) else {
        return quote!(
            type __Checked<T> = T;
        );
    };
    let (ident, (params, arguments, bounds)) =
        (&container.input.ident, container.input.generics.split_for_impl());
    quote! {
        use __a::check::Lacking as _;
        trait __Fields { const CHECKED: __a::usize; }
        impl #params __Fields for #ident #arguments #bounds { const CHECKED: __a::usize = { #(#checks)* 0 }; }
        type __Checked<T> = __a::check::Checked<T, { <#concrete as __Fields>::CHECKED }>;
    }
}

fn check(field: &Field<'_>, [first, second]: [Side; 2]) -> TokenStream {
    let (ty, span) = (field.ty, field.ty.span());
    if field.attrs.via.is_none() {
        return quote_spanned!(span=> __a::check::require(<__a::check::FieldType<#ty, #first, #second>>::LACKING););
    }
    let sides = [first, second].into_iter().skip(usize::from(first == second));
    let converts = |side| (field.walked(side), side);
    sides
        .map(converts)
        .map(|(ty, side)| quote_spanned!(span=> let _ = <#ty as __a::Described<#side>>::__NAME;))
        .collect()
}
