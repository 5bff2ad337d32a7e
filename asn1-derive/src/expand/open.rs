//! An open type: an enum whose variant a key selects.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::choice::{self, Alternative};
use super::{Parts, Side, constant, generics, shape};
use crate::attr::ungrouped;
use crate::model::Container;

/// The type that a key such as `Kind::Ping` or `Id(7)` names.
fn named_type(key: &Expr) -> Option<syn::Path> {
    let (path, called) = match ungrouped(key) {
        Expr::Path(path) => (&path.path, false),
        Expr::Call(call) => match ungrouped(&call.func) {
            Expr::Path(path) => (&path.path, true),
            _ => return None,
        },
        _ => return None,
    };
    let is_capitalised =
        |segment: &syn::PathSegment| segment.ident.to_string().starts_with(char::is_uppercase);
    let mut owner = path.clone();
    owner.segments = path.segments.iter().take(path.segments.len() - 1).cloned().collect();
    let last = path.segments.last()?;
    let is_constant =
        last.ident.to_string().len() > 1 && !last.ident.to_string().contains(char::is_lowercase);
    match owner.segments.last() {
        Some(ty) if is_capitalised(ty) && !is_constant => Some(owner),
        _ => (called && is_capitalised(last)).then(|| path.clone()),
    }
}

/// The type of the keys, and how to make one of what `key =` says.
pub fn key_type(container: &Container<'_>) -> (TokenStream, fn(&Expr) -> TokenStream) {
    let stated =
        container.attrs.open.as_ref().and_then(|open| open.0.as_ref()).map(|ty| quote!(#ty));
    let first = container.known().flat_map(|variant| variant.keys()).next();
    match stated.or(first.and_then(named_type).map(|path| quote!(#path))) {
        Some(ty) => (ty, |key| quote!(#key)),
        None => (quote!(__a::Key), |key| match constant::is_untyped(key) {
            true => quote_spanned!(key.span()=> <__a::Key as __a::From<__a::i128>>::from(#key)),
            false => quote_spanned!(key.span()=> <__a::Key as __a::From<_>>::from(#key)),
        }),
    }
}

fn keys(
    container: &Container<'_>,
    alternatives: &[Alternative<'_, '_>],
    side: Side,
) -> TokenStream {
    let (ty, make) = key_type(container);
    let tests = alternatives.iter().map(|each| {
        let (keys, index) = (each.variant.keys().into_iter().map(make), each.index as u16);
        quote!(if #(__a::open::Matches::<#ty>::matches(__key, #keys))||* { return #index; })
    });
    let header = generics::header(container, side, false, &quote!(__a::open::Keyed<#side, #ty>));
    let mut items = quote!(#header {
        #[inline]
        fn __select(__key: &(impl __a::open::Matches<#ty> + ?::core::marker::Sized)) -> __a::u16 {
            #(#tests)*
            __a::open::UNKNOWN
        }
    });
    if side == Side::Encoding {
        let header = generics::header(container, side, false, &quote!(__a::OpenKey<#ty>));
        let idents = alternatives.iter().map(|each| each.variant.ident);
        let firsts =
            alternatives.iter().filter_map(|each| each.variant.keys().into_iter().map(make).next());
        items.extend(quote!(#header {
            fn key(&self) -> __a::Option<#ty> {
                match self { #(Self::#idents { .. } => __a::Some(#firsts),)* _ => __a::None }
            }
        }));
    }
    items
}

fn is_absent(alternative: &Alternative<'_, '_>) -> bool {
    alternative.variant.attrs.absent.is_present()
}

pub fn tables(container: &Container<'_>, side: Side) -> Vec<TokenStream> {
    let alternatives = choice::alternatives(container, side);
    let hot = container.attrs.hot.is_present();
    choice::with_variants(
        container,
        &alternatives,
        &quote!(__a::Head::new(__a::Form::Open, false, false, #hot)),
        |each| {
            let shape = each.shape();
            quote_spanned!(each.variant.ident.span()=> __a::Entry::field(#shape))
        },
    )
}

pub fn parts(container: &Container<'_>, side: Side) -> Parts {
    let alternatives = choice::alternatives(container, side);
    // The field is OPTIONAL if any variant can be absent.
    let absent = alternatives.iter().any(is_absent);
    let payloads = container
        .variants
        .iter()
        .filter_map(|variant| variant.fields.single())
        .map(|field| field.walked(side));
    let traits = quote!(<Self as __a::Described<#side>>::__TRAITS);
    let unknown = container.unknown().and_then(|variant| variant.fields.single()).map(|field| {
        let shape = shape::of(&field.walked(side), field.ty.span(), side);
        quote_spanned!(field.ty.span()=> .holding(#shape))
    });
    let parts = Parts {
        shape: quote!(__a::Shape::OPEN #unknown .with_traits(#traits)),
        described: quote! {
            const __TRAITS: __a::Traits =
                __a::Traits::open(#absent #(|| <#payloads as __a::Described<#side>>::__TRAITS.optional)*);
        },
        items: keys(container, &alternatives, side),
        ..Parts::default()
    };
    match side {
        Side::Encoding => encoding(container, &alternatives, parts),
        Side::Decoding => decoding(container, &alternatives, parts),
    }
}

fn encoding(
    container: &Container<'_>,
    alternatives: &[Alternative<'_, '_>],
    parts: Parts,
) -> Parts {
    let patterns: Vec<_> = alternatives.iter().map(Alternative::pattern).collect();
    let writes = alternatives.iter().map(|each| match is_absent(each) {
        true => quote!(__a::Err(__a::open::refuse_absent(__e))),
        false => each.write(),
    });
    let presences = alternatives.iter().map(|each| {
        match each.variant.fields.single().map(|field| field.source()) {
            Some(source) => quote!(__a::Encode::__is_present(#source)),
            None => quote::ToTokens::into_token_stream(!is_absent(each)),
        }
    });
    let indexes = alternatives.iter().map(|each| each.index as u16);
    let unknown: Vec<_> = container.unknown().map(|variant| variant.ident).into_iter().collect();
    let table = shape::table_at(0, Side::Encoding);
    Parts {
        walk: quote! {
            let __t = #table;
            match self {
                #(#patterns => #writes,)*
                #(Self::#unknown(__f0) => __a::open::write_unknown(__e, __c, __f0),)*
                _ => __a::Ok(()),
            }
        },
        methods: quote! {
            #[inline]
            fn __is_present(&self) -> __a::bool {
                match self { #(#patterns => #presences,)* #(Self::#unknown(__f0) => __a::Encode::__is_present(__f0),)* _ => true }
            }
            #[inline]
            fn __write_absent<__E: __a::Encoder>(&self, __e: &mut __E) -> __a::Step {
                __a::Described::<__a::Encoding>::__validate(self, __a::Encoder::call(__e), __a::Encoder::position(__e))?;
                __a::open::expect(__e, match self { #(#patterns => #indexes,)* _ => __a::open::UNKNOWN })
            }
        },
        ..parts
    }
}

fn decoding(
    container: &Container<'_>,
    alternatives: &[Alternative<'_, '_>],
    parts: Parts,
) -> Parts {
    let indexes: Vec<_> = alternatives.iter().map(|each| each.index).collect();
    let reads = alternatives.iter().map(|each| match is_absent(each) {
        true => quote!(__a::Err(__a::open::refuse_present(__d))),
        false => each.read(),
    });
    let absences = alternatives.iter().map(|each| match each.variant.fields.single() {
        Some(_) => each.build(|walked| quote!(<#walked as __a::Decode<'__de>>::__absent(__d))),
        None if is_absent(each) => each.build(|_| quote!(__a::Ok::<(), __a::Fail>(()))),
        None => quote!(__a::Err(__a::open::refuse_missing(__d))),
    });
    let unknown = container.unknown().map(|variant| variant.ident);
    let other = |call: TokenStream| match unknown {
        Some(ident) => quote!(__a::Ok(Self::#ident(__a::Decode::#call?))),
        None => quote!(__a::Err(__a::open::refuse_key(__d))),
    };
    let (read_other, absent_other) =
        (other(quote!(__read(__d, __a::Tag::NONE, __c))), other(quote!(__absent(__d))));
    let (count, reuses) =
        (alternatives.len(), alternatives.iter().filter_map(Alternative::read_into));
    let reuse_other = unknown.map(|ident| quote!(Self::#ident(__f0) if __i >= #count => __a::Decode::__read_into(__f0, __d, __a::Tag::NONE, __c),));
    let variants = choice::variant_methods(
        &quote!(#(#indexes => #reads,)* _ => #read_other),
        &quote!(#(#reuses)* #reuse_other),
    );
    Parts {
        walk: quote!(let __i = __a::open::selected(__d); <Self as __a::Decode<'__de>>::__read_variant(__d, __c, __i)),
        walk_into: Some(
            quote!(let __i = __a::open::selected(__d); __a::Decode::__read_variant_into(self, __d, __c, __i)),
        ),
        methods: quote! {
            #variants
            #[inline]
            fn __absent<__D: __a::Decoder<'__de>>(__d: &mut __D) -> __a::Step<Self> {
                let __value: __a::Step<Self> = match __a::open::selected(__d) { #(#indexes => #absences,)* _ => #absent_other };
                let __value = __value?;
                __a::Described::<__a::Decoding>::__validate(&__value, __a::Decoder::context(__d), __a::Decoder::position(__d))?;
                __a::Ok(__value)
            }
        },
        ..parts
    }
}
