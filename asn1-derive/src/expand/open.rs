//! An open type: an enum whose variant a key selects.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::{Description, Side, choice, constant, generics};
use crate::attr::ungrouped;
use crate::model::{Container, Kind};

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

/// How many keys the open type has, if each is written as a tuple of several.
pub fn arity(container: &Container<'_>) -> Option<usize> {
    let mut lens = container.known().flat_map(|variant| variant.keys()).map(|key| parts(key).len());
    lens.next().filter(|&len| len > 1 && lens.all(|other| other == len))
}

fn parts(key: &Expr) -> Vec<&Expr> {
    match ungrouped(key) {
        Expr::Tuple(tuple) => tuple.elems.iter().collect(),
        _ => vec![key],
    }
}

/// The type of each of the [`arity`] keys, or of the only one, and whether it is the plain `Key`.
fn part_types(container: &Container<'_>) -> Vec<(TokenStream, bool)> {
    let stated = container.attrs.open.as_ref().and_then(|open| open.0.as_ref());
    let first = container.known().flat_map(|variant| variant.keys()).next();
    let implied = |key: Option<&Expr>| match key.and_then(named_type) {
        Some(path) => (quote!(#path), false),
        None => (quote!(__a::Key), true),
    };
    let is_key = |ty: &syn::Type| matches!(ty, syn::Type::Path(it) if it.path.segments.last().is_some_and(|last| last.ident == "Key"));
    match (stated, arity(container).zip(first)) {
        (Some(syn::Type::Tuple(tuple)), Some((len, _))) if tuple.elems.len() == len => {
            tuple.elems.iter().map(|ty| (quote!(#ty), is_key(ty))).collect()
        }
        (Some(ty), _) => vec![(quote!(#ty), false)],
        (None, Some((_, first))) => parts(first).into_iter().map(Some).map(implied).collect(),
        (None, None) => vec![implied(first)],
    }
}

/// The type of the keys, and how to make one of what `key =` says, once [`check`] has passed.
pub fn key_type(container: &Container<'_>) -> (TokenStream, impl Fn(&Expr) -> TokenStream + use<>) {
    keys_as(container, true)
}

/// A statement that compiles if each key has the type of the keys.
pub fn check(container: &Container<'_>) -> Option<TokenStream> {
    let (_, make) = keys_as(container, false);
    let keys = container.known().flat_map(|variant| variant.keys()).map(make);
    (!container.is_keyless()).then(|| quote!(let _ = || { #(let _ = #keys;)* };))
}

/// The same as [`key_type`], or unless `is_checked` what [`check`] asks of each key.
fn keys_as(
    container: &Container<'_>,
    is_checked: bool,
) -> (TokenStream, impl Fn(&Expr) -> TokenStream + use<>) {
    let (types, plain): (Vec<_>, Vec<_>) = part_types(container).into_iter().unzip();
    let ty = if let [only] = &types[..] { only.clone() } else { quote!((#(#types),*)) };
    let types = Vec::from_iter(
        types.into_iter().map(|ty| if is_checked { quote!(__Checked<#ty>) } else { ty }),
    );
    let make = move |key: &Expr, ty: &TokenStream, is_plain: bool| match (
        is_plain,
        constant::is_untyped(key),
    ) {
        (false, _) => quote_spanned!(key.span()=> ({ let __key: #ty = #key; __key })),
        (true, true) => {
            quote_spanned!(key.span()=> <#ty as ::core::convert::From<::core::primitive::i128>>::from(#key))
        }
        (true, false) if !is_checked => quote_spanned!(key.span()=> __a::check::plain_key(#key)),
        (true, false) => quote_spanned!(key.span()=> <#ty as ::core::convert::From<_>>::from(#key)),
    };
    (ty, move |key: &Expr| {
        if let [only] = &types[..] {
            return make(key, only, plain[0]);
        }
        let made = parts(key)
            .into_iter()
            .zip(&types)
            .zip(&plain)
            .map(|((part, ty), plain)| make(part, ty, *plain));
        quote!((#(#made),*))
    })
}

/// For an open type with several keys, the impls by which each narrows the selection.
fn narrowing(container: &Container<'_>, side: Side) -> TokenStream {
    let (types, (whole, make)) = (part_types(container), key_type(container));
    let rows = container.known().zip(0u16..).flat_map(|(variant, index)| {
        variant.keys().into_iter().map(&make).map(move |key| quote!((#key, #index)))
    });
    let (rows, len) = (Vec::from_iter(rows), types.len());
    let implementation = |(position, (ty, _)): (usize, &(TokenStream, bool))| {
        let name = side.in_header();
        let header = generics::unbounded_header(
            container,
            &quote!(__a::keys::KeyedAt<#name, #ty, #position, #len>),
        );
        let (own, earlier) = (syn::Index::from(position), (0..position).map(syn::Index::from));
        let (places, found) = (
            0..rows.len() as u16,
            if position + 1 == len { quote!(__variant) } else { quote!(__place) },
        );
        quote!(#header {
            fn __narrow(__before: __a::u16, __key: &(impl __a::Matches<#ty> + ?::core::marker::Sized)) -> __a::u16 {
                let __row = |__place| -> __a::Option<(#whole, __a::u16)> {
                    __a::Some(match __place { #(#places => #rows,)* _ => return __a::None })
                };
                let (__like, mut __place) = (__row(__before), 0);
                while let __a::Some((__keys, __variant)) = __row(__place) {
                    if #(__like.as_ref().is_some_and(|__like| __like.0.#earlier == __keys.#earlier) &&)* __a::Matches::matches(__key, __keys.#own) {
                        return #found;
                    }
                    __place += 1;
                }
                __a::u16::MAX
            }
        })
    };
    types.iter().enumerate().filter(|_| len > 1).map(implementation).collect()
}

/// The impls that turn a key into a variant, and back.
pub fn keys(container: &Container<'_>, side: Side) -> TokenStream {
    if container.kind != Kind::Open || container.is_keyless() {
        return TokenStream::new();
    }
    let (ty, make) = key_type(container);
    let tests = container.known().map(|variant| {
        let keys = variant.keys().into_iter().map(&make);
        quote!(#(__a::Matches::<#ty>::matches(__key, #keys))||*)
    });
    let select = if has_computed_keys(container) {
        quote!(__a::Call::sole_variant(&[#(#tests),*]))
    } else {
        let indexes = 0..container.known().count() as u16;
        quote!(#(if #tests { return #indexes; })* __a::u16::MAX)
    };
    let name = side.in_header();
    let header = generics::unbounded_header(container, &quote!(__a::Keyed<#name, #ty>));
    let mut items = quote!(#header {
        #[inline]
        fn __select(__key: &(impl __a::Matches<#ty> + ?::core::marker::Sized)) -> __a::u16 {
            #select
        }
    });
    items.extend(narrowing(container, side));
    if side == Side::Encoding {
        let header = generics::unbounded_header(container, &quote!(__a::OpenKey<#ty>));
        let idents = container.known().map(|variant| variant.ident);
        let firsts = container.known().filter_map(|each| each.keys().into_iter().map(&make).next());
        items.extend(quote!(#header {
            fn key(&self) -> __a::Option<#ty> {
                match self { #(Self::#idents { .. } => __a::Some(#firsts),)* _ => __a::None }
            }
        }));
    }
    items
}

/// Whether an expression calls a function, and so may not be a constant.
fn has_call(key: &Expr) -> bool {
    struct Calls(bool);
    impl Visit<'_> for Calls {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= matches!(expr, Expr::Call(_) | Expr::MethodCall(_));
            visit::visit_expr(self, expr);
        }
    }
    let mut calls = Calls(false);
    calls.visit_expr(key);
    calls.0
}

/// Whether the value of an expression does not show in its spelling, as that of a literal or a
/// variant does.
fn is_computed(key: &Expr) -> bool {
    struct Computed(bool);
    impl Visit<'_> for Computed {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= match expr {
                Expr::Path(path) => path.path.segments.last().is_some_and(|last| {
                    let name = last.ident.to_string();
                    let is_variant =
                        name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
                    !is_variant && !matches!(&*name, "from" | "from_static" | "try_from")
                }),
                other => matches!(other, Expr::Binary(_) | Expr::Cast(_) | Expr::Index(_)),
            };
            visit::visit_expr(self, expr);
        }
    }
    let mut computed = Computed(false);
    computed.visit_expr(key);
    computed.0
}

/// Whether the keys have values at compile time, and whether they are plain `Key`s.
fn key_kind(ty: &TokenStream) -> (bool, bool) {
    const KNOWN: &str = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize bool str Oid";
    let text = ty.to_string();
    let name = text.split('<').next().and_then(|path| path.split_whitespace().last());
    let is_plain = text == quote!(__a::Key).to_string();
    (is_plain || KNOWN.split(' ').any(|known| Some(known) == name), is_plain)
}

/// Whether only a call can tell that two variants have one key.
pub fn has_computed_keys(container: &Container<'_>) -> bool {
    if container.kind != Kind::Open {
        return false;
    }
    let (has_values, _) = key_kind(&key_type(container).0);
    let mut keys = container.known().flat_map(|variant| variant.keys());
    keys.any(|key| if has_values { has_call(key) } else { is_computed(key) })
}

/// A constant that refuses two variants with one key, and is the kinds of plain keys. Keys of the
/// user's own types have no value at compile time, and `check` compares their spelling.
fn checked_keys(container: &Container<'_>) -> TokenStream {
    let (ty, span) = (key_type(container).0, container.input.ident.span());
    let (has_values, is_plain) = key_kind(&ty);
    if !has_values {
        return quote!(0);
    }
    let (mut constants, mut kinds) = (Vec::new(), Vec::new());
    for (key, name) in
        container.known().flat_map(|it| it.keys().into_iter().map(|key| (key, it.name())))
    {
        let ty = match (is_plain, constant::is_untyped(key)) {
            (true, true) => quote!(__a::i128),
            (true, false) => quote!(_),
            (false, _) => ty.clone(),
        };
        if !has_call(key) {
            constants
                .push(quote_spanned!(key.span()=> (__a::KeyConstant::<__Checked<#ty>>(#key).key(), #name)));
        } else if is_plain {
            kinds.push(quote_spanned!(key.span()=> __a::kind_of_key::<__Checked<_>>(&|| #key)));
        }
    }
    let distinct = quote_spanned!(span=> __a::distinct_keys([#(#constants),*]));
    if is_plain { quote!(#distinct #(| #kinds)*) } else { quote!({ let _ = #distinct; 0 }) }
}

pub fn describe(container: &Container<'_>, side: Side) -> Description {
    let hot = container.attrs.hot.is_present();
    let head = quote!(__a::Head::new(__a::Form::Open, false, false, #hot));
    let mut description = choice::describe_variants(container, &head, "field", side);
    // The field is OPTIONAL if any variant can be absent.
    let absent = container.known().any(|variant| variant.attrs.absent.is_present());
    let payloads = container.variants.iter().filter_map(|variant| variant.fields.single());
    let payloads = payloads.map(|it| it.walked(side).constant("__FLAGS", side));
    let flags = if container.is_keyless() {
        quote!(__a::TypeFlags::PLAIN)
    } else {
        let kinds = checked_keys(container);
        quote!(__a::TypeFlags::open(#absent #(|| #payloads.optional)*, #kinds))
    };
    description.more.extend(quote!(const __FLAGS: __a::TypeFlags = #flags;));
    let unknown = container.unknown().and_then(|variant| variant.fields.single()).map(|field| {
        let shape = field.walked(side).shape(side);
        quote_spanned!(field.ty.span()=> .holding(#shape))
    });
    let shape =
        quote!(__a::Shape::OPEN #unknown .with_flags(<Self as __a::Described<#side>>::__FLAGS));
    Description { shape, ..description }
}
