//! The impls of a checked type: its constants, and one walk that is generic over the back end.
//!
//! All output sits in an anonymous const and reaches the runtime only as `__a`.

mod choice;
mod constant;
mod constraint;
mod enumerated;
mod flags;
mod generics;
mod hygiene;
mod layout;
mod named;
mod open;
mod role;
pub mod schema;
mod sequence;
mod shape;
mod total;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use crate::model::{Container, Kind};

/// Which derive is being expanded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Encoding,
    Decoding,
}

impl ToTokens for Side {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Encoding => quote!(__a::Encoding),
            Self::Decoding => quote!(__a::Decoding),
        });
    }
}

/// What one kind of type contributes. The bodies see `__e` or `__d`, `__tag` and `__c`.
#[derive(Default)]
struct Parts {
    /// The shape of the type's definition, without an explicit tag that the type has.
    shape: TokenStream,
    /// More items of the `Described` impl.
    described: TokenStream,
    /// The body of `__write` or of `__read`.
    walk: TokenStream,
    /// The body of `__read_into`, if the type has anything to reuse.
    walk_into: Option<TokenStream>,
    /// More items of the `Encode` or `Decode` impl.
    methods: TokenStream,
    /// Items beside the impls.
    items: TokenStream,
    /// Whether the traits' defaults do what `walk` and `walk_into` do, which then need no code.
    provided: bool,
    /// Whether the constants hold nothing that could be wrong.
    certain: bool,
    /// Whether the walk is so small that it should always be inlined.
    thin: bool,
}

/// Inlines so that constants fold. Unoptimised builds would only get larger stack frames.
fn always() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// The impls of one side.
pub fn container(container: &Container<'_>, side: Side) -> TokenStream {
    assemble(container, side, &parts(container, side), &tables(container, side))
}

/// The impls of both sides, with one description: the constants are half of what there is to check.
pub fn both(container: &Container<'_>) -> TokenStream {
    let sides = [Side::Encoding, Side::Decoding];
    // A type parameter may have one side only, and the sides of named bits have items of one name.
    if generics::concrete(container).is_none() || container.kind == Kind::Flags {
        return sides.map(|side| self::container(container, side)).into_iter().collect();
    }
    let [encoding, decoding] = sides.map(|side| parts(container, side));
    // The sides differ only in that the decoding one refuses more types.
    let (header, tables) = (generics::either_side(container), tables(container, Side::Decoding));
    let mut items = description(container, Side::Decoding, &header, &decoding, &tables);
    items.extend([walks(container, sides[0], &encoding), walks(container, sides[1], &decoding)]);
    anonymous(container, &items)
}

fn tables(container: &Container<'_>, side: Side) -> Vec<TokenStream> {
    match container.kind {
        Kind::Sequence => vec![sequence::table(container, side)],
        Kind::Choice => choice::tables(container, side),
        Kind::Open => open::tables(container, side),
        Kind::Named | Kind::Via | Kind::Flags | Kind::Enumerated | Kind::Numbers => Vec::new(),
    }
}

fn parts(container: &Container<'_>, side: Side) -> Parts {
    let mut parts = match container.kind {
        Kind::Sequence => sequence::parts(container, side),
        Kind::Named | Kind::Via => named::parts(container, side),
        Kind::Flags => flags::parts(container, side),
        Kind::Choice => choice::parts(container, side),
        Kind::Enumerated => enumerated::items(container, side),
        Kind::Numbers => enumerated::numbers(container, side),
        Kind::Open => open::parts(container, side),
    };
    parts.provided &= container.attrs.explicit.is_none() && container.attrs.validate.is_none();
    parts.certain &= container.attrs.tag().is_none();
    if side == Side::Encoding {
        parts.methods.extend(layout::constants(container));
    }
    if container.kind != Kind::Open {
        tag(container, side, &mut parts);
    }
    validate(container, side, &mut parts);
    if side == Side::Decoding {
        parts.methods.extend(total::items(container));
    }
    parts.shape = role::checked(container, parts.shape);
    parts
}

/// Impls that do nothing, so that a type with errors does not cause more wherever it is used.
///
/// The `errors` are the values of its constants, which stops the compiler from evaluating those of
/// the types around it. It shows errors that are the same only once.
pub fn fallback(container: &Container<'_>, side: Side, errors: &TokenStream) -> TokenStream {
    let parts = Parts {
        shape: quote!({ #errors }),
        described: quote!(const __TABLES: &'static [__a::Table] = { #errors };),
        walk: quote!(__a::Err(__a::Fail)),
        ..Parts::default()
    };
    assemble(container, side, &parts, &[])
}

/// Applies the type's own tag. An explicit one is written here, around the walk.
fn tag(container: &Container<'_>, side: Side, parts: &mut Parts) {
    let single = container.fields.single().filter(|field| field.attrs.tag().is_some());
    let attrs = single.map_or(&container.attrs, |field| &field.attrs);
    let inner = parts.shape.clone();
    let tagged = shape::tagged(inner.clone(), attrs);
    parts.shape = quote_spanned!(container.input.ident.span()=> #tagged.named());
    if attrs.explicit.is_none() {
        return;
    }
    if side == Side::Encoding {
        parts
            .methods
            .extend(quote!(const __WRAPS: __a::Option<__a::Tag> = __a::Some(#inner.field.tag);));
    }
    let always = always();
    let (function, codec) = match side {
        Side::Encoding => (quote!(write_wrapped), quote!(__e)),
        Side::Decoding => (quote!(read_wrapped), quote!(__d)),
    };
    for walk in [&mut parts.walk].into_iter().chain(&mut parts.walk_into) {
        *walk = quote!(__a::value::#function(#codec, __tag, #always |#codec| {
            let __tag = const { #inner.field.tag };
            #walk
        }));
    }
}

fn validate(container: &Container<'_>, side: Side, parts: &mut Parts) {
    let Some(function) = container.attrs.validate.as_ref().map(|validate| &validate.0) else {
        return;
    };
    let value = quote!(self);
    let verdict = hygiene::unify(
        quote_spanned!(function.span()=> __a::value::Verdict::check((#function)(#value), __call, __at)),
    );
    parts.described.extend(quote! {
        #[inline]
        fn __validate(&self, __call: &__a::Call, __at: __a::usize) -> __a::Step { #verdict }
    });
    let check = |value: TokenStream, call: TokenStream| quote!(__a::Described::<#side>::__validate(#value, #call, __at)?;);
    let (walk, always) = (&parts.walk, always());
    if side == Side::Encoding {
        let check = check(quote!(self), quote!(__a::Encoder::call(__e)));
        parts.walk = quote!(let __at = __a::Encoder::position(__e); #check #walk);
        return;
    }
    let around = |walk: &TokenStream, ty: TokenStream, value: TokenStream| {
        let check = check(value, quote!(__a::Decoder::context(__d)));
        quote! {
            let __at = __a::Decoder::position(__d);
            let __value: #ty = __a::value::read_wrapped(__d, __a::Tag::NONE, #always |__d| { #walk })?;
            #check
            __a::Ok(__value)
        }
    };
    parts.walk = around(walk, quote!(Self), quote!(&__value));
    parts.walk_into = parts.walk_into.as_ref().map(|walk| around(walk, quote!(()), quote!(&*self)));
}

fn assemble(
    container: &Container<'_>,
    side: Side,
    parts: &Parts,
    tables: &[TokenStream],
) -> TokenStream {
    let header = generics::header(container, side, false, &quote!(__a::Described<#side>));
    let mut items = description(container, side, &header, parts, tables);
    items.extend(walks(container, side, parts));
    anonymous(container, &items)
}

/// The `Described` impl, and what makes the compiler evaluate it for `side`.
fn description(
    container: &Container<'_>,
    side: Side,
    header: &TokenStream,
    parts: &Parts,
    tables: &[TokenStream],
) -> TokenStream {
    let (Parts { shape, described, certain, .. }, name) =
        (parts, container.input.ident.unraw().to_string());
    let tables = (!tables.is_empty())
        .then(|| quote!(const __TABLES: &'static [__a::Table] = &[#(#tables),*];));
    // Constants of a generic type are evaluated only when it is instantiated.
    let eager = generics::concrete(container).filter(|_| !certain).map(|ty| {
        let members = if tables.is_some() { quote!(__TABLES) } else { quote!(__ITEMS) };
        quote!(let _ = (<#ty as __a::Described<#side>>::__SHAPE, <#ty as __a::Described<#side>>::#members);)
    });
    quote! {
        #header {
            const __NAME: &'static __a::str = #name;
            const __SHAPE: __a::Shape = #shape;
            #tables
            #described
        }
        #eager
    }
}

/// The `Encode` or `Decode` impl, and the items beside it.
fn walks(container: &Container<'_>, side: Side, parts: &Parts) -> TokenStream {
    let Parts { walk, walk_into, methods, items, .. } = parts;
    let inline = if parts.thin { always() } else { quote!(#[inline]) };
    let context = quote!(__tag: __a::Tag, __c: &__a::Constraints<'_>);
    let (name_of_trait, walks) = match side {
        Side::Encoding => (
            quote!(__a::Encode),
            quote! {
                #inline fn __write<__E: __a::Encoder>(&self, __e: &mut __E, #context) -> __a::Step { #walk }
            },
        ),
        Side::Decoding => {
            let walk_into = walk_into.iter();
            (
                quote!(__a::Decode<'__de>),
                quote! {
                    #inline fn __read<__D: __a::Decoder<'__de>>(__d: &mut __D, #context) -> __a::Step<Self> { #walk }
                    #(#inline fn __read_into<__D: __a::Decoder<'__de>>(&mut self, __d: &mut __D, #context) -> __a::Step { #walk_into })*
                },
            )
        }
    };
    let (codec, walks) = (
        generics::header(container, side, true, &name_of_trait),
        (!parts.provided).then_some(walks),
    );
    quote!(#codec { #walks #methods } #items)
}

/// `items` in an anonymous const, in which `__a` is the runtime.
fn anonymous(container: &Container<'_>, items: &TokenStream) -> TokenStream {
    let runtime = container
        .attrs
        .runtime
        .as_ref()
        .map_or(quote!(::asn1_core), |path| path.0.to_token_stream());
    quote! {
        #[allow(unused_imports, unused_parens, unused_comparisons, unreachable_patterns, unreachable_code, clippy::all, clippy::pedantic, clippy::nursery)]
        const _: () = {
            use #runtime::__private as __a;
            #items
        };
    }
}
