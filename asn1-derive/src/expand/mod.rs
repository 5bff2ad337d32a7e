//! The impls of a checked type: its constants, and three small functions that hand its fields to
//! the runtime's walk: `__fields`, `__fields_mut` and `__build`.
//!
//! All output sits in an anonymous const and reaches the runtime only as `__a`.

mod choice;
mod constant;
mod constraint;
mod conversion;
mod default;
mod enumerated;
mod field_types;
mod flags;
mod flatten;
mod gates;
mod generics;
mod hygiene;
mod keys;
mod named;
mod open;
pub mod schema;
mod sequence;
mod shape;
mod suspects;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use crate::attr::{Allow, Value};
use crate::model::{Container, Kind};
pub use suspects::{repeated_name, undeclared_lifetime};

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

impl Side {
    /// The side as the header of an impl must name it.
    fn in_header(self) -> TokenStream {
        let decoding = self == Self::Decoding;
        quote!(<Self as __a::Sides<#decoding>>::Side)
    }
}

/// The constants of one kind of type.
#[derive(Default)]
struct Description {
    /// The shape of the type's definition, without the type's own tag.
    shape: TokenStream,
    tables: Vec<TokenStream>,
    /// More items of the `Described` impl.
    more: TokenStream,
    /// Functions of that impl. They stay at the derive, so that a deprecated variant gives no warning.
    methods: TokenStream,
    /// Items beside the impls.
    beside: TokenStream,
    /// Whether the constants hold nothing that could be wrong.
    certain: bool,
}

/// How one kind of type is looked at.
#[derive(Default)]
struct Showing {
    /// The body of `__fields`, which sees `__v`.
    fields: Option<TokenStream>,
    /// The layouts of the types that it holds, from which `max_encoded_len` works.
    parts: Vec<TokenStream>,
}

/// How one kind of type is decoded.
#[derive(Default)]
struct Filling {
    /// The body of `__fields_mut`, which sees `__v`. Without it, a value is built anew each time.
    fields_mut: Option<TokenStream>,
    /// The body of `__build`, which sees `__b`.
    build: Option<TokenStream>,
    /// More items of the `Decode` impl.
    more: TokenStream,
}

impl Container<'_> {
    /// The name of the ASN.1 type.
    fn reference(&self) -> String {
        self.attrs
            .name
            .as_ref()
            .map_or_else(|| self.input.ident.unraw().to_string(), |name| name.0.value())
    }
}

/// Inlines so that constants fold. Unoptimised builds would only get larger stack frames.
fn always() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// The impls of one side.
pub fn container(container: &Container<'_>, side: Side) -> TokenStream {
    // The compiler prints this constant as the source at its span, which is the same for both sides.
    let encoding = side == Side::Encoding;
    let name = quote!(__a::Described<<Self as __a::Sides<{ !#encoding }>>::Side>);
    let locate = |tokens| hygiene::located(tokens, container.input.ident.span());
    let mut items =
        described(container, &generics::header(container, side, &locate(name)), [side; 2], locate);
    items.extend([field_types::checked(container, &[side]), open::keys(container, side)]);
    items.extend(keys::outer_impls(container, side));
    if side == Side::Decoding {
        items.extend(decode(container));
    }
    anonymous(container, &items)
}

/// The impls of both sides, with one description: that is half of what there is to check.
pub fn both(container: &Container<'_>) -> TokenStream {
    let sides = [Side::Encoding, Side::Decoding];
    // A type parameter may have one side only.
    if generics::concrete(container).is_none() {
        return sides.map(|side| self::container(container, side)).into_iter().collect();
    }
    // The constants differ only in that those for decoding refuse more types.
    let header = generics::either_side(container);
    let mut items =
        described(container, &header, [Side::Decoding, Side::Encoding], |tokens| tokens);
    items.extend(sides.map(|side| open::keys(container, side)));
    items.extend(sides.map(|side| keys::outer_impls(container, side)));
    items.extend([field_types::checked(container, &sides), decode(container)]);
    anonymous(container, &items)
}

/// Impls that do nothing, so that a type with errors does not cause more wherever it is used.
///
/// The `errors` are the values of its constants, which stops the compiler from evaluating those of
/// the types around it. It shows errors that are the same only once.
pub fn fallback(container: &Container<'_>, side: Side, errors: &TokenStream) -> TokenStream {
    let name = side.in_header();
    let header = generics::header(container, side, &quote!(__a::Described<#name>));
    let mut items = quote!(#header {
        const __SHAPE: __a::Shape = { #errors };
        const __TABLES: &'static [__a::Table] = { #errors };
    });
    if side == Side::Decoding {
        let header = generics::decoding_header(container, &quote!(__a::Decode<'__de>));
        // With `for`, a bound that is false is no error.
        items.extend(quote!(#header for<'__any> Self: ::core::marker::Sized {}));
    }
    anonymous(container, &items)
}

/// The `Described` impl, with the constants of `side` and the fields as the side `shown` has them.
/// All that is evaluated at compile time goes through `locate`.
fn described(
    container: &Container<'_>,
    header: &TokenStream,
    [side, shown]: [Side; 2],
    locate: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    type Step<T> = fn(&Container<'_>, Side) -> T;
    let (describe, show): (Step<_>, Step<_>) = match container.kind {
        Kind::Sequence => (sequence::describe, sequence::show),
        Kind::Named | Kind::Via => (named::describe, named::show),
        Kind::Flags => (flags::describe, flags::show),
        Kind::Choice => (choice::describe, choice::show),
        Kind::Open => (open::describe, choice::show),
        Kind::Enumerated => (enumerated::describe_items, |_, _| Showing::default()),
        Kind::Numbers => (enumerated::describe_numbers, enumerated::show_numbers),
    };
    let (mut description, Showing { fields, parts }) =
        (describe(container, side), show(container, shown));
    if container.kind != Kind::Open {
        tag(container, &mut description);
    }
    keys::describe(container, &mut description, side);
    // No other constant can hold these checks for a generic type.
    let own_tag =
        generics::concrete(container).is_none().then(|| suspects::own_tag(container, side));
    if let Some(own_tag) = own_tag.filter(|checks| !checks.is_empty()) {
        let shape = description.shape;
        description.shape = quote!({ #own_tag #shape });
    }
    let Description { shape, tables, mut more, methods, beside, certain } = description;
    let name = container.input.ident.unraw().to_string();
    // Constants of a generic type are evaluated only when it is instantiated.
    let eager = generics::concrete(container).filter(|_| !certain).map(|ty| {
        let members = if tables.is_empty() { quote!(__ITEMS) } else { quote!(__TABLES) };
        quote!(let _ = (<#ty as __a::Described<#side>>::__SHAPE, <#ty as __a::Described<#side>>::#members);)
    });
    if !tables.is_empty() {
        more.extend(quote!(const __TABLES: &'static [__a::Table] = &[#(#tables),*];));
    }
    if shown == Side::Encoding && !parts.is_empty() {
        // The binding keeps the array from becoming a constant of its own, which would be evaluated.
        more.extend(
            quote!(const __PARTS: &'static [__a::Layout] = &{ let __p = [#(#parts),*]; __p };),
        );
    }
    let (fields, always, validate) = (fields.into_iter(), always(), validate(container, side));
    let visitor = gates::pass(container, &quote!(__v), shown, false);
    let constants = locate(quote! {
        const __NAME: &'static __a::str = #name;
        const __SHAPE: __a::Shape = #shape;
        #more
    });
    let items = quote! {
        #constants
        #methods
        #validate
        #(#always fn __fields<__V: __a::Visitor>(&self, __v: __V) -> __V::Output { #visitor #fields })*
    };
    let beside = locate(quote!(#beside #eager));
    quote_spanned!(container.input.ident.span()=> #header { #items } #beside)
}

/// The `Decode` impl, and those of the type's defaults and of its fields with `with`.
fn decode(container: &Container<'_>) -> TokenStream {
    let Filling { fields_mut, build, mut more } = match container.kind {
        Kind::Sequence => sequence::fill(container),
        Kind::Named | Kind::Via => named::fill(container),
        Kind::Flags => flags::fill(container),
        Kind::Choice | Kind::Open => choice::fill(container),
        Kind::Enumerated => enumerated::fill_items(container),
        Kind::Numbers => enumerated::fill_numbers(container),
    };
    if fields_mut.is_none() && build.is_some() {
        more.extend(quote!(
            const __REBUILT: __a::bool = true;
        ));
    }
    more.extend(allowed(container));
    more.extend(keys::fill(container));
    let keys = keys::own_impls(container);
    let header = generics::decoding_header(container, &quote!(__a::Decode<'__de>));
    let (fields_mut, build, always) = (fields_mut.into_iter(), build.into_iter(), always());
    let [visitor, builder] =
        [quote!(__v), quote!(__b)].map(|it| gates::pass(container, &it, Side::Decoding, true));
    let (defaults, modules) = (default::impls(container), conversion::impls(container));
    quote! {
        #header {
            #more
            #(#always fn __fields_mut<__V: __a::VisitorMut<'__de>>(&mut self, __v: __V) -> __V::Output { #visitor #fields_mut })*
            #(#always fn __build<__B: __a::Builder<'__de, Self>>(__b: __B) -> __B::Output { #builder #build })*
        }
        #defaults
        #modules
        #keys
    }
}

/// The constants for `allow` on the type, and on the only field of the type or of a variant.
fn allowed(container: &Container<'_>) -> TokenStream {
    let single = container.fields.single().map(|field| &field.attrs);
    let own = Allow::of(single.into_iter().chain([&container.attrs])).into_iter();
    let mut constants = quote!(#(const __ALLOW: __a::Allow = #own;)*);
    let variants = container.known().map(|it| Allow::of(it.fields.single().map(|it| &it.attrs)));
    if variants.clone().any(|faults| faults.is_some()) {
        let each = variants.map(Option::unwrap_or_default);
        constants.extend(quote!(const __ALLOW_IN_VARIANTS: &'static [__a::Allow] = &[#(#each),*];));
    }
    constants
}

/// Applies the type's own tag.
fn tag(container: &Container<'_>, description: &mut Description) {
    let single = container.fields.single().filter(|field| field.attrs.tag().is_some());
    let attrs = single.map_or(&container.attrs, |field| &field.attrs);
    let inner = &description.shape;
    if attrs.explicit.is_some() {
        let wraps = quote!(const __WRAPS: __a::Option<__a::Tag> = __a::Some(#inner.field.tag););
        description.more.extend(wraps);
    }
    let tagged = shape::tagged(inner.clone(), attrs);
    let name = container.reference();
    description.shape = quote_spanned!(container.input.ident.span()=> #tagged.named(#name));
    description.certain &= attrs.tag().is_none();
}

/// Runs the `validate` of each type that is flattened, and then the type's own.
fn validate(container: &Container<'_>, side: Side) -> Option<TokenStream> {
    let mut checks = flatten::validations(container, side);
    if open::has_computed_keys(container) {
        checks.push([quote!(true), quote!(__call.check_sole_variant(__at)?;)]);
    }
    if keys::may_disagree(container) {
        checks.push([quote!(true), quote!(__a::keys::check_agreed(__call, __at)?;)]);
    }
    checks.extend(container.attrs.validate.as_ref().map(|Value(function)| {
        // An error about the argument is shown at the function.
        let (own, place) = (quote!(self), quote!(__call, __at));
        [quote!(true), quote_spanned!(function.span()=> let __value = #own; __a::Verdict::check((#function)(__value), #place)?;)]
    }));
    let (needed, checks): (Vec<_>, Vec<_>) = checks.into_iter().map(Into::into).unzip();
    (!checks.is_empty()).then(|| quote! {
        const __VALIDATED: __a::bool = #(#needed)||*;
        #[inline]
        fn __validate(&self, __call: &__a::Call, __at: __a::usize) -> __a::Step { #(#checks)* __a::Ok(()) }
    })
}

/// `items` in an anonymous const, in which `__a` is the runtime.
fn anonymous(container: &Container<'_>, items: &TokenStream) -> TokenStream {
    let runtime = container.attrs.runtime.as_ref();
    let runtime = runtime.map_or(quote!(::asn1_core), |path| path.0.to_token_stream());
    quote! {
        #[allow(unused_imports, unused_parens, unused_comparisons, unreachable_patterns, unreachable_code, long_running_const_eval, clippy::all, clippy::pedantic, clippy::nursery, clippy::missing_trait_methods, clippy::arbitrary_source_item_ordering, clippy::let_underscore_must_use)]
        const _: () = {
            use #runtime::__private as __a;
            #items
        };
    }
}
