//! The compact walk of a total type: one expression, which gives a value even after a failure.
//!
//! A type has one if nothing of the user's runs while it is built, and its members come in the
//! order in which they are written. Whether its members are total too is left to a constant.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::sequence::Sequence;
use super::{Side, always, shape};
use crate::model::{Container, Field, Fields, Kind, Slot, Style, Variant};

/// The items of the `Decode` impl that make `container` total, if it can be.
pub fn items(container: &Container<'_>) -> Option<TokenStream> {
    if container.attrs.explicit.is_some() || container.attrs.validate.is_some() {
        return None;
    }
    let (needed, walk, more) = match container.kind {
        Kind::Sequence => sequence(container).map(|(needed, walk)| (needed, walk, None))?,
        Kind::Choice => choice(container).map(|(needed, walk)| (needed, walk, None))?,
        Kind::Named => named(&container.fields)?,
        Kind::Enumerated | Kind::Numbers => {
            let first = container.known().next()?.ident;
            (Vec::new(), quote!(Self::#first), None)
        }
        Kind::Via | Kind::Flags | Kind::Open => return None,
    };
    let mut seen = std::collections::BTreeSet::new();
    let needed = needed.iter().filter(|ty| seen.insert(ty.to_string()));
    let always = always();
    Some(quote! {
        const __TOTAL: __a::bool = true #(& <#needed as __a::Decode<'__de>>::__TOTAL)*;
        #always
        fn __assemble<__D: __a::Decoder<'__de>>(__d: &mut __D, __tag: __a::Tag) -> Self { #walk }
        #more
    })
}

/// The types that must be total, and the walk.
type Walk = (Vec<TokenStream>, TokenStream);

fn is_plain(field: &Field<'_>) -> bool {
    let attrs = &field.attrs;
    attrs.via.is_none() && attrs.defined_by.is_none() && !attrs.skip.is_present()
}

fn sequence(container: &Container<'_>) -> Option<Walk> {
    let (fields, side) = (&container.fields, Side::Decoding);
    let sequence = Sequence::new(fields, &container.attrs, 0, side);
    if sequence.is_reordered() || !fields.all.iter().all(is_plain) {
        return None;
    }
    let slots = fields.slots(container.attrs.extensible.is_present());
    let members = slots.iter().enumerate().filter_map(|(index, slot)| {
        let (field, call) = match *slot {
            Slot::Rest(field) => (field?, quote!(rest(__w))),
            Slot::Field(field) => match field.fallback(side) {
                Some(default) => (field, quote!(defaulted(__w, __t, #index, #default))),
                None if field.attrs.extension_group.is_present() => {
                    (field, quote!(group(__w, __t, #index)))
                }
                None => (field, quote!(member(__w, __t, #index))),
            },
        };
        let member = &field.member;
        Some(quote!(#member: __a::total::#call))
    });
    let table = shape::table_at(0, side);
    let walk = quote! {
        let (__w, __t) = (&mut __a::total::sequence::<__D, Self>(__d, __tag), #table);
        Self { #(#members),* }
    };
    Some((fields.encoded().map(|field| field.ty.to_token_stream()).collect(), walk))
}

fn choice(container: &Container<'_>) -> Option<Walk> {
    let fits = |variant: &Variant<'_>| {
        variant.fields.style != Style::Sequence && variant.fields.all.iter().all(is_plain)
    };
    if !container.variants.iter().all(fits) {
        return None;
    }
    let read = |index: usize, variant: &Variant<'_>| {
        let ident = variant.ident;
        match variant.fields.style {
            Style::Unit => quote!(__a::total::unit(__s, #index, Self::#ident)),
            _ => quote!(__a::total::variant(__s, #index, Self::#ident)),
        }
    };
    let mut arms: Vec<_> = container
        .known()
        .enumerate()
        .map(|(index, each)| (index, each, read(index, each)))
        .collect();
    // After a failure no arm matches but the last, so that one must give a value.
    let (needed, other) = if let Some(unknown) = container.unknown() {
        let (ident, ty) = (unknown.ident, unknown.fields.single()?.ty);
        (
            vec![quote!(<#ty as __a::total::Kept>::Storage)],
            quote!(__a::total::unknown(__s, Self::#ident)),
        )
    } else {
        let is_unit = |each: &Variant<'_>| each.fields.style == Style::Unit;
        let place = arms.iter().position(|(_, each, _)| is_unit(each)).unwrap_or(0);
        let needed = arms.get(place)?.1.fields.single().map(|field| field.ty.to_token_stream());
        (needed.into_iter().collect(), arms.remove(place).2)
    };
    let arms = arms.iter().map(|(index, _, read)| quote!(#index => #read,));
    let keeps = container.unknown().is_some();
    let walk = quote! {
        let __s = &mut __a::total::choice::<__D, Self>(__d, #keeps);
        match __s.index { #(#arms)* _ => #other }
    };
    Some((needed, walk))
}

fn named(fields: &Fields<'_>) -> Option<(Vec<TokenStream>, TokenStream, Option<TokenStream>)> {
    let field = match &fields.all[..] {
        [] => return Some((Vec::new(), quote!(Self), None)),
        [field] if is_plain(field) && field.attrs.explicit.is_none() => field,
        _ => return None,
    };
    let gather = quote! {
        #[inline(always)]
        fn __gather<__D: __a::Decoder<'__de>>(__d: &mut __D, __tag: __a::Tag, __c: &__a::Constraints<'_>) -> Self {
            Self(__a::Decode::__gather(__d, __tag, __c))
        }
    };
    let walk = quote!(Self(__a::Decode::__assemble(__d, __tag)));
    Some((vec![field.ty.to_token_stream()], walk, Some(gather)))
}
