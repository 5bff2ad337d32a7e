//! Checks the type of each field once, so that a mistake gets one message. The runtime's `check`
//! says how that works.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, default, generics};
use crate::model::{Container, Conversion, Field, Kind};

/// Defines `__Checked<T>`, which is `T` if the fields are right for both `sides`.
pub fn checked(container: &Container<'_>, sides: [Side; 2]) -> TokenStream {
    // A constant in a type cannot depend on a parameter, so other fields are checked in an impl.
    let concrete = generics::concrete(container);
    let is_checked = |field: &Field<'_>| {
        let via = field.conversion.iter().filter_map(Conversion::wire);
        concrete.is_some() || via.chain([field.ty]).all(|ty| generics::is_free(container, ty))
    };
    let variants = container.variants.iter().map(|it| (&it.fields, it.is_unknown()));
    let (mut checks, mut in_impl, mut seen) = (quote!(), quote!(), HashSet::new());
    let (mut lists, mut wires) = (TokenStream::new(), TokenStream::new());
    for (fields, in_unknown) in variants.chain([(&container.fields, false)]) {
        for field in fields.all.iter().filter(|it| !it.attrs.skip.is_present()) {
            let (ty, span) = (field.ty, field.ty.span());
            if let Some(role) = role(container.kind, field, in_unknown) {
                let role = format_ident!("{role}", span = span);
                let checks = if is_checked(field) { &mut checks } else { &mut in_impl };
                checks.extend(quote_spanned!(span=> __a::role::#role::<#ty>();));
            } else if container.kind != Kind::Via && is_checked(field) {
                if converts_each(field) {
                    lists.extend(quote_spanned!(span=> __a::check::list::<#ty>();));
                }
                let distinct = sides.into_iter().skip(usize::from(sides[0] == sides[1]));
                wires.extend(distinct.filter_map(|side| field.walked().check_wire(side)));
                let is_new = seen.insert(ty.to_token_stream().to_string());
                checks.extend(codec(
                    field,
                    fields.all.iter().filter(|it| is_checked(it)),
                    sides,
                    is_new,
                ));
                // The expression may name a parameter, which only a concrete type surely lacks.
                checks.extend(concrete.as_ref().and_then(|_| default::check(field)));
            }
        }
    }
    if container.kind == Kind::Via && concrete.is_some() {
        for side in sides.into_iter().skip(usize::from(sides[0] == sides[1])) {
            wires.extend(container.walked().check_wire(side));
            checks.extend(container.walked().check(side));
        }
    }
    if !in_impl.is_empty() {
        let header = generics::header(container, sides[0], &quote!(__Roles));
        in_impl = quote!(trait __Roles { const CHECKED: (); } #header { const CHECKED: () = { #in_impl }; });
    }
    if lists.is_empty() && container.all_fields().any(converts_each) {
        in_impl.extend(quote!(
            type __Listed<__T> = __T;
        ));
    }
    if checks.is_empty() && wires.is_empty() {
        return quote!(#in_impl type __Checked<__T> = __T;);
    }
    let stage = |name: TokenStream, alias: TokenStream, checks: TokenStream| {
        let (header, owner) = match &concrete {
            Some(ty) => (generics::header(container, sides[0], &name), ty.clone()),
            None => (quote!(impl #name for ()), quote!(())),
        };
        quote! {
            trait #name { const CHECKED: __a::usize; }
            #header { const CHECKED: __a::usize = { #checks 0 }; }
            type #alias<__T> = __a::check::Checked<__T, { <#owner as #name>::CHECKED }>;
        }
    };
    // The elements of a field can be asked for only if it is a list.
    let lists = (!lists.is_empty()).then(|| {
        wires.extend(quote!(let _: __Listed<()> = ();));
        stage(quote!(__Lists), quote!(__Listed), lists)
    });
    // A conversion can be asked for only if its wire type is right.
    let wires = (!wires.is_empty()).then(|| {
        let stage = stage(quote!(__Wires), quote!(__Suited), wires);
        checks.extend(quote!(let _: __Suited<()> = ();));
        stage
    });
    let fields = stage(quote!(__Fields), quote!(__Checked), checks);
    quote!(#in_impl use __a::check::Lacking as _; #lists #wires #fields)
}

fn converts_each(field: &Field<'_>) -> bool {
    matches!(field.conversion, Some(Conversion::Each(_)))
}

/// The runtime's check for a field whose type follows from its attribute.
fn role(kind: Kind, Field { attrs, .. }: &Field<'_>, in_unknown: bool) -> Option<&'static str> {
    match kind {
        Kind::Choice if in_unknown => Some("alternative"),
        Kind::Enumerated if in_unknown => Some("item"),
        Kind::Flags if attrs.unknown.is_present() => Some("unnamed_bits"),
        Kind::Flags => Some("named_bit"),
        _ if attrs.unknown.is_present() => Some("additions"),
        _ if attrs.extension_group.is_present() => Some("group"),
        _ => None,
    }
}

/// Asks for the codec of any other field among `fields`, and for the match of its key.
fn codec<'f, 'a: 'f>(
    field: &Field<'_>,
    mut fields: impl Iterator<Item = &'f Field<'a>>,
    [a, b]: [Side; 2],
    is_new: bool,
) -> TokenStream {
    let (ty, span, mut checks) = (field.ty, field.ty.span(), TokenStream::new());
    if field.conversion.is_some() {
        for side in [a, b].into_iter().skip(usize::from(a == b)) {
            checks.extend(field.walked().check(side));
        }
    } else if is_new {
        let lacking = quote_spanned!(span=> <__a::check::FieldType<#ty, #a, #b>>::LACKING);
        checks.extend(quote_spanned!(span=> __a::check::require(#lacking);));
    }
    let is_key = |key: &&Field<'_>| {
        field.attrs.defined_by.iter().any(|it| it.is_plain() && it.own[0].field == key.member)
    };
    if let Some(Field { ty: key, .. }) = fields.find(is_key) {
        let span = field.attrs.span("defined_by");
        checks.extend(
            quote_spanned!(span=> let _: fn(&#key) -> _ = <#ty as __a::Keyed<#a, _>>::__select;),
        );
    }
    checks
}
