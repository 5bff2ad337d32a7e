//! A field's DEFAULT: telling whether a value is it, and restoring it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::{Side, choice, constant, generics};
use crate::attr::ungrouped;
use crate::model::{Container, Field, Slot};
use crate::written::words;

/// The DEFAULT as a `View`, if it is a literal that the runtime converts.
pub fn literal(field: &Field<'_>) -> Option<TokenStream> {
    let expr = field.attrs.default.as_ref()?.0.as_ref()?;
    constant::literal(expr).filter(|_| field.conversion.is_none())
}

/// The DEFAULT as an expression.
pub fn value(field @ Field { ty, attrs, conversion, .. }: &Field<'_>) -> Option<TokenStream> {
    Some(match &attrs.default.as_ref()?.0 {
        Some(expr) if leaves_its_type_open(expr) => {
            quote_spanned!(expr.span()=> ::core::convert::identity::<#ty>(#expr))
        }
        Some(expr) if conversion.is_some() => {
            quote_spanned!(expr.span()=> <#ty as ::core::convert::From<_>>::from(#expr))
        }
        Some(expr) if !field.has_empty_default() => quote!(#expr),
        _ => quote_spanned!(attrs.span("default")=> <#ty as ::core::default::Default>::default()),
    })
}

/// The DEFAULT as the runtime's `DefaultValue`, for a field that is not converted.
pub fn stated(field: &Field<'_>, side: Side) -> Option<TokenStream> {
    let (value, span) = (value(field)?, field.attrs.span("default"));
    let gated = |gate: &str, then: TokenStream| {
        let (ty, gate) = (field.gated_type(side), syn::Ident::new(gate, span));
        quote_spanned!(span=> &{
            let __stated = __a::Expression(|| #value);
            __stated.#gate::<#ty, _>().and(__stated) #then
        })
    };
    Some(match literal(field) {
        Some(view) => quote!(&const { &__a::Literal::new(#view) }),
        None if field.has_keyed_default() => {
            gated("defaults_of", quote_spanned!(span=> .per_key()))
        }
        None if field.has_generic_default => gated("default_of", quote!()),
        None => quote_spanned!(span=> &__a::Expression(|| #value)),
    })
}

/// A statement that compiles if an expression that is the field's DEFAULT has a type that fits.
pub fn check(field: &Field<'_>) -> Option<TokenStream> {
    let is_plain =
        !field.has_generic_default && field.conversion.is_none() && literal(field).is_none();
    let (ty, span, value) =
        (field.ty, field.attrs.span("default"), value(field).filter(|_| is_plain)?);
    Some(match field.attrs.defined_by {
        Some(_) if field.has_empty_default() => {
            quote_spanned!(span=> __a::check::empty_default::<#ty>();)
        }
        Some(_) => return None,
        // An error inside a macro is another one for each derive that expands it.
        None if matches!(
            field.attrs.default.as_ref()?.0.as_ref().map(ungrouped),
            Some(Expr::Macro(_))
        ) =>
        {
            quote_spanned!(span=> let _ = || __a::check::default::<#ty, _>((|| #value)());)
        }
        None => quote_spanned!(span=> let _ = || __a::check::default::<#ty, _>(#value);),
    })
}

/// Whether `expr` is a call such as `"a".into()`, which takes its type from where it stands.
fn leaves_its_type_open(expr: &Expr) -> bool {
    match ungrouped(expr) {
        Expr::MethodCall(call) => call.method == "into",
        Expr::Call(call) => Vec::from_iter(words(&call.func).filter(|word| !word.is_empty()))
            .ends_with(&["Default".into(), "default".into()]),
        _ => false,
    }
}

/// Whether the field, to which `reference` refers, is its DEFAULT under the constraints `__c`.
pub fn test(field: &Field<'_>, reference: &TokenStream, side: Side) -> Option<TokenStream> {
    if field.conversion.is_none() {
        let stated = stated(field, side)?;
        return Some(
            quote!(__a::DefaultValue::<__Checked<_>>::equals::<#side>(#stated, #reference, __c)),
        );
    }
    let value = value(field)?;
    let (own, default) = (
        field.walked(side).shown(reference, side),
        field.walked(side).shown(&quote!(&__default), side),
    );
    let ty = field.ty;
    Some(quote!({
        let __default = #value;
        __a::same::<#side, _>(#own, #default, __c).unwrap_or_else(|| <#ty as __a::PartialEq>::eq(#reference, &__default))
    }))
}

/// Tells the DEFAULT of the member at `index` of a `table` from the others of its type.
pub fn number(table: usize, index: usize) -> usize {
    table << 12 | index
}

/// The `HasDefault` impl of each DEFAULT.
pub fn impls(container: &Container<'_>) -> TokenStream {
    let mut impls = TokenStream::new();
    for sequence in choice::sequences(container) {
        for (index, slot) in sequence.slots.iter().enumerate() {
            if let Slot::Field(field) = slot {
                impls.extend(implementation(container, field, number(sequence.table, index)));
            }
        }
    }
    impls
}

fn implementation(
    container: &Container<'_>,
    field: &Field<'_>,
    number: usize,
) -> Option<TokenStream> {
    let (ty, value, stated) = (field.ty, value(field)?, stated(field, Side::Decoding)?);
    let (ty, reference, restore) = match field.conversion {
        Some(_) => (
            field.walked(Side::Decoding).incoming(),
            quote!((&__value.0)),
            quote!(__a::Destination::set(__place, __a::Incoming::new(#value)); __a::Ok(())),
        ),
        None => {
            let gated = field.gated_type(Side::Decoding);
            let place = field.gated(quote!(__place), Side::Decoding);
            (
                quote!(#ty),
                field.gated(quote!(__value), Side::Decoding),
                quote!(__a::DefaultValue::<__Checked<#gated>>::restore(#stated, #place, __absent)),
            )
        }
    };
    let header =
        generics::decoding_header(container, &quote!(__a::HasDefault<'__de, #number, #ty>));
    let test = test(field, &reference, Side::Decoding)?;
    Some(quote!(#header {
        #[inline(always)]
        fn is_default(__value: &#ty, __c: &__a::Constraints<'_>) -> __a::bool { #test }
        #[inline(always)]
        fn restore(__place: &mut impl __a::Destination<#ty>, __absent: __a::Absent<'_, '__de>) -> __a::Step { #restore }
    }))
}
