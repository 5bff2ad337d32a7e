//! `range`, `size`, `alphabet`, `real` and `predefined`, as steps of the runtime's `Refinement`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::constant;
use crate::attr::{Attrs, Bounds, Constraint};

/// The steps that apply the constraints in `attrs` to `shape`.
///
/// A single range without a marker is one call. All else needs a `Detail` in a constant of its own.
pub fn steps(shape: &TokenStream, attrs: &[&Attrs]) -> TokenStream {
    let (mut steps, mut detail) = (TokenStream::new(), TokenStream::new());
    let inherited = quote!(#shape.field.constraints.detail());
    let find = |name| attrs.iter().find_map(|attrs| Some((*attrs, attrs.find(name)?)));
    for (name, (attrs, span)) in ["range", "size", "alphabet", "real"]
        .into_iter()
        .filter_map(|name| Some((name, find(name)?)))
    {
        let arguments = match (name, &attrs.range, &attrs.size, &attrs.alphabet, &attrs.real) {
            ("range", Some(it), ..) => bounds(it, shape, &mut detail),
            // A type takes only one of the two, which the step then says.
            ("size", _, Some(it), ..) if find("range").is_some() => {
                bounds(it, shape, &mut quote!())
            }
            ("size", _, Some(it), ..) => bounds(it, shape, &mut detail),
            ("alphabet", .., Some(it), _) => characters(it, shape, &mut detail),
            (.., form) => {
                detail.extend(
                    form.iter().map(|form| &form.0).map(|form| quote!(real: __a::RealForm::#form,)),
                );
                TokenStream::new()
            }
        };
        let method = syn::Ident::new(name, span);
        steps.extend(quote_spanned!(span=> .#method(#arguments)));
    }
    if let Some((Attrs { predefined: Some(only), .. }, span)) = find("predefined") {
        let only = &only.0;
        detail.extend(
            quote_spanned!(span=> predefined: #shape.predefined(__a::oid::contents_of(#only)),),
        );
    }
    if steps.is_empty() && detail.is_empty() {
        return steps;
    }
    let detail = (!detail.is_empty())
        .then(|| quote!(.detail(&const { __a::Detail { #detail ..*#inherited } })));
    quote!(.constrain() #detail #steps)
}

fn intervals(parts: &[Bounds], characters: bool) -> TokenStream {
    let parts = parts.iter().map(|part| constant::interval(part, characters));
    quote!(&[#(#parts),*])
}

/// The intervals of the `Union` that `made` gives, from so many written `parts`.
fn stored(parts: usize, made: TokenStream) -> TokenStream {
    // Intersecting with an inherited union can make more pieces than were written.
    let room = parts + 16;
    quote!({
        let __union: &'static __a::Union<#room> = &const { #made };
        __union.as_slice()
    })
}

fn union(parts: &[Bounds], characters: bool, inherited: TokenStream) -> TokenStream {
    let stated = intervals(parts, characters);
    stored(parts.len(), quote!(__a::Union::new(#stated, #inherited)))
}

/// The arguments of `range` or `size`. Adds to the fields of `detail`.
fn bounds(constraint: &Constraint, shape: &TokenStream, detail: &mut TokenStream) -> TokenStream {
    let Constraint { parts, extensible, within, oer } = constraint;
    let bounds = if let [single] = parts.as_slice() {
        constant::interval(single, false)
    } else {
        let union = union(parts, false, quote!(#shape.field.constraints.detail().union));
        detail.extend(quote!(union: #union,));
        quote!(__a::Interval::ALL)
    };
    let stated = intervals(within, false);
    if *extensible || !within.is_empty() {
        let within = stored(within.len(), quote!(#shape.within(#stated, #extensible)));
        detail.extend(quote!(within: #within,));
    }
    let oer = oer.as_ref().map(|oer| constant::interval(oer, false));
    let oer = oer.or_else(|| extensible.then(|| quote!(#shape.oer_behind_marker(#stated))));
    detail.extend(oer.iter().map(|oer| quote!(oer: #oer,)));
    let has_oer = oer.is_some();
    quote!(#bounds, #extensible, #has_oer)
}

/// The same for `alphabet`.
fn characters(
    constraint: &Constraint,
    shape: &TokenStream,
    detail: &mut TokenStream,
) -> TokenStream {
    let Constraint { parts, extensible, within, .. } = constraint;
    if !within.is_empty() {
        let within = union(within, true, quote!(#shape.field.constraints.detail().characters));
        detail.extend(quote!(characters: #within,));
    }
    if constraint.is_full() {
        return quote!(&[], false);
    }
    let union = union(parts, true, quote!(#shape.field.constraints.alphabet));
    quote!(#union, #extensible)
}
