//! The headers of the impls, with their bounds.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit::{self, Visit};

use super::{Side, hygiene};
use crate::model::{Container, Conversion, Field, Kind};
use crate::written::{encoded_parts, hides_elements, is_container, is_named, words};

/// Finds what must have a codec, in the types of fields that name a type parameter.
///
/// A parameter that is encoded itself is bounded, and not the type of its field, which for a
/// recursive type would ask the compiler to prove an impl by itself. A parameter that is only an
/// argument of other types may end in a `PhantomData`, so those types are bounded in its place,
/// unless the type is marked `recursive`.
struct Parameters<'a> {
    input: &'a syn::DeriveInput,
    /// Parameters, and their associated types.
    bare: Vec<TokenStream>,
    /// Other types, each with the parameters in it.
    holders: Vec<(TokenStream, Vec<TokenStream>)>,
}

impl<'a> Parameters<'a> {
    fn new(input: &'a syn::DeriveInput) -> Self {
        Self { input, bare: Vec::new(), holders: Vec::new() }
    }

    fn of(container: &'a Container<'_>) -> Self {
        let mut found = Self::new(container.input);
        if container.input.generics.type_params().next().is_none() {
            return found;
        }
        let fields = container.all_fields().filter(|_| container.kind != Kind::Via);
        let conversions = fields.map(|field| &field.conversion).chain([&container.conversion]);
        let wires = conversions.flatten().filter_map(Conversion::wire);
        wires.chain(container.plain_fields().map(|it| it.ty)).for_each(|ty| found.visit_type(ty));
        found.bare.extend(aliases(container).flat_map(|ty| parameters(container.input, ty)));
        found
    }

    fn is_parameter(&self, path: &syn::Path) -> bool {
        let mut parameters = self.input.generics.type_params();
        parameters.any(|it| path.segments.first().is_some_and(|first| first.ident == it.ident))
    }

    fn all(self) -> Vec<TokenStream> {
        self.bare.into_iter().chain(self.holders.into_iter().flat_map(|it| it.1)).collect()
    }

    fn bounded(&self, recursive: bool) -> impl Iterator<Item = &TokenStream> {
        let is_bare = move |parameter: &TokenStream| {
            let text = parameter.to_string();
            recursive || self.bare.iter().any(|bare| bare.to_string() == text)
        };
        let of_holders = self.holders.iter().flat_map(move |(ty, inside)| {
            // The compiler cannot choose between two bounds that differ only in their lifetimes.
            let has_twin = self.holders.iter().any(|it| differ_in_lifetimes(&it.0, ty));
            if has_twin || inside.iter().all(is_bare) { inside } else { std::slice::from_ref(ty) }
        });
        self.bare.iter().chain(of_holders)
    }
}

impl Visit<'_> for Parameters<'_> {
    fn visit_type_path(&mut self, ty: &syn::TypePath) {
        let is_rooted = match ty.qself.as_ref().map(|qself| &*qself.ty) {
            Some(syn::Type::Path(inner)) => self.is_parameter(&inner.path),
            Some(_) => false,
            None => self.is_parameter(&ty.path),
        };
        let name = ty.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        if is_rooted {
            self.bare.push(ty.to_token_stream());
        // Only a bound is spared here. That the field is not encoded is decided by its traits.
        } else if name == "PhantomData" {
        } else if self.input.ident == name {
            // Given its own parameters, the type needs of them what its other fields need.
            let mut inner = Self::new(self.input);
            visit::visit_type_path(&mut inner, ty);
            let own = self.input.generics.split_for_impl().1.into_token_stream().to_string();
            if ty
                .path
                .segments
                .last()
                .is_none_or(|it| it.arguments.to_token_stream().to_string() != own)
            {
                self.bare.extend(inner.all());
            }
        } else if is_container(&name) {
            visit::visit_type_path(self, ty);
        } else {
            let mut inner = Self::new(self.input);
            visit::visit_type_path(&mut inner, ty);
            let (text, inside) = (ty.to_token_stream(), inner.all());
            let holds_itself = words(&text).any(|word| self.input.ident == word || word == "Self");
            if holds_itself { self.bare.extend(inside) } else { self.holders.push((text, inside)) }
        }
    }
}

/// Whether both name lifetimes, and not the same. Through an alias they may then be one type.
fn differ_in_lifetimes(a: &TokenStream, b: &TokenStream) -> bool {
    let [a, b] = [a, b].map(|ty| {
        let text = ty.to_string();
        let names = text.split('\'').skip(1).filter_map(|rest| rest.split([' ', ',', '>']).next());
        Vec::from_iter(names.map(String::from))
    });
    !a.is_empty() && !b.is_empty() && a != b
}

/// The parameters in `ty`, but for those that are in a `PhantomData`.
fn parameters(input: &syn::DeriveInput, ty: &syn::Type) -> Vec<TokenStream> {
    let mut found = Parameters::new(input);
    found.visit_type(ty);
    found.all()
}

/// `impl<..> name for Type<..> where ..`, with the bounds that a `Described` impl needs.
pub fn header(container: &Container<'_>, side: Side, name: &TokenStream) -> TokenStream {
    bounded_by(container, false, name, &quote!(__a::Described<#side>))
}

/// The header of an impl for keys, which needs no codec. The type that holds this one may know only
/// that it has a codec, and nothing of its parameters.
pub fn unbounded_header(container: &Container<'_>, name: &TokenStream) -> TokenStream {
    written_out(container, &container.input.generics, name, &[])
}

/// The same with one more parameter, `__K`, and with `bounds`.
pub fn header_with(
    container: &Container<'_>,
    name: &TokenStream,
    bounds: &[TokenStream],
) -> TokenStream {
    let mut generics = container.input.generics.clone();
    generics.params.push(syn::parse_quote!(__K));
    written_out(container, &generics, name, bounds)
}

/// The header of a `Decode` impl, which has the lifetime `'__de`.
pub fn decoding_header(container: &Container<'_>, name: &TokenStream) -> TokenStream {
    bounded_by(container, true, name, &quote!(__a::Decode<'__de>))
}

/// The same with `bound` on the type parameters.
pub fn bounded_by(
    container: &Container<'_>,
    decodes: bool,
    name: &TokenStream,
    bound: &TokenStream,
) -> TokenStream {
    let input = container.input;
    let mut generics = input.generics.clone();
    let is_defaulted = |it: &&Field<'_>| it.attrs.default.is_some() || it.attrs.skip.is_present();
    let fields =
        container.all_fields().filter(|_| container.kind != Kind::Via).filter(is_defaulted);
    let mut bounds: Vec<_> = Parameters::of(container)
        .bounded(container.attrs.recursive.is_present())
        // Beside a bound of the user's with another lifetime, the compiler could not choose.
        .filter(|ty| !(decodes && has_bound(&input.generics, ty, "Asn1Decode")))
        .map(|ty| match decodes && has_bound(&input.generics, ty, "DecodeOwned") {
            // This repeats what ours says. Other crates have a trait of that name too.
            true => quote!(#ty: for<'__any> __a::Decode<'__any>),
            false => quote!(#ty: #bound),
        })
        .collect();
    for Field { ty, attrs, .. } in fields.filter(|field| !parameters(input, field.ty).is_empty()) {
        if attrs.default.as_ref().is_some_and(|default| default.0.is_none()) {
            bounds.push(quote!(#ty: __a::Default + ::core::cmp::PartialEq));
        } else if attrs.skip.is_present() && decodes {
            bounds.push(quote!(#ty: __a::Default));
        }
    }
    if decodes {
        // The check of the fields reports a `str`. With `for`, a bound that is false is no error.
        for Field { ty, .. } in container.plain_fields().filter(|field| is_named(field.ty, "str")) {
            bounds.push(quote!(for<'__any> #ty: ::core::marker::Sized));
        }
        let lifetimes = input.generics.lifetimes().map(|param| &param.lifetime);
        generics.params.insert(0, syn::parse_quote!('__de: #(#lifetimes)+*));
    }
    written_out(container, &generics, name, &bounds)
}

/// Whether the user has bounded `ty` by a trait that is called `name`.
fn has_bound(generics: &syn::Generics, ty: &TokenStream, name: &str) -> bool {
    let own = generics.type_params().map(|it| (it.ident.to_token_stream(), &it.bounds));
    let stated =
        generics.where_clause.iter().flat_map(|it| &it.predicates).filter_map(|it| match it {
            syn::WherePredicate::Type(it) => Some((it.bounded_ty.to_token_stream(), &it.bounds)),
            _ => None,
        });
    let is_it = |bound: &syn::TypeParamBound| {
        let syn::TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound else { return false };
        path.segments.last().is_some_and(|it| it.ident == name)
    };
    own.chain(stated)
        .any(|(bounded, bounds)| bounded.to_string() == ty.to_string() && bounds.iter().any(is_it))
}

/// The types of the fields whose group or elements are behind an alias. A bound on the alias would
/// say nothing of those.
fn aliases<'c>(container: &'c Container<'_>) -> impl Iterator<Item = &'c syn::Type> {
    let variants = container.variants.iter().map(|it| (&it.fields, &it.attrs));
    let owners = variants.chain([(&container.fields, &container.attrs)]);
    let owners = owners.filter(|_| container.kind != Kind::Via);
    let fields = owners.flat_map(|(fields, owner)| fields.encoded().map(move |it| (it, owner)));
    fields.filter(|(field, _)| field.conversion.is_none()).filter_map(|(field, owner)| {
        let Field { ty, attrs, .. } = field;
        let is_group = attrs.extension_group.is_present() && encoded_parts(ty).is_empty();
        (is_group || hides_elements(ty, attrs) || hides_elements(ty, owner)).then_some(*ty)
    })
}

fn written_out(
    container: &Container<'_>,
    generics: &syn::Generics,
    name: &TokenStream,
    bounds: &[TokenStream],
) -> TokenStream {
    let input = container.input;
    let (ident, (params, own), (_, arguments, _)) =
        (&input.ident, parameters_at_derive(generics), input.generics.split_for_impl());
    // The compiler names an impl by its place, which is then the same for both derives.
    let header = quote_spanned!(ident.span()=> impl #params #name for #ident #arguments where #own #(#bounds,)*);
    quote!(#[automatically_derived] #header)
}

/// The parameters of an impl, which end in a token of the derive, and all their bounds.
///
/// After a token of the user's, the compiler would suggest an unknown type as one more parameter,
/// and so report it again. The names stay the user's, so that an error that points to one is the
/// same in both derives.
fn parameters_at_derive(generics: &syn::Generics) -> (TokenStream, TokenStream) {
    let (mut names, mut own) = (Vec::new(), TokenStream::new());
    for syn::LifetimeParam { lifetime, bounds, .. } in generics.lifetimes() {
        names.push(quote!(#lifetime));
        own.extend((!bounds.is_empty()).then(|| quote!(#lifetime: #bounds,)));
    }
    for param in &generics.params {
        match param {
            syn::GenericParam::Type(syn::TypeParam { ident, bounds, .. }) => {
                // A name in the user's place would get the lint about its case again.
                let is_usual = ident.to_string().starts_with(char::is_uppercase);
                let end = is_usual.then(|| quote!(: __a::check::Parameter));
                names.push(quote!(#ident #end));
                own.extend((!bounds.is_empty()).then(|| quote!(#ident: #bounds,)));
            }
            syn::GenericParam::Const(syn::ConstParam { ident, ty, .. }) => {
                names.push(quote!(const #ident: #ty))
            }
            syn::GenericParam::Lifetime(_) => {}
        }
    }
    let stated = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let mut tokens = Vec::from_iter(quote!(#(#names),*));
    tokens.last_mut().into_iter().for_each(|last| last.set_span(Span::call_site()));
    (quote!(<#(#tokens)*>), quote!(#own #(#stated,)*))
}

/// The header of one `Described` impl for both sides, for a type that is [`concrete`].
pub fn either_side(container: &Container<'_>) -> TokenStream {
    let (ident, generics) = (&container.input.ident, &container.input.generics);
    let (lifetimes, (_, arguments, bounds)) = (generics.lifetimes(), generics.split_for_impl());
    quote!(#[automatically_derived] impl<#(#lifetimes,)* __S: __a::Side> __a::Described<__S> for #ident #arguments #bounds)
}

/// The type with `'static` for its lifetimes, if those are its only parameters.
pub fn concrete(container: &Container<'_>) -> Option<TokenStream> {
    let (ident, generics) = (&container.input.ident, &container.input.generics);
    let lifetimes = generics.lifetimes().map(|_| quote!('static));
    (generics.lifetimes().count() == generics.params.len()).then(|| quote!(#ident<#(#lifetimes),*>))
}

/// `tokens` with `'static` for each of the type's own lifetimes.
pub fn with_static(container: &Container<'_>, tokens: TokenStream) -> TokenStream {
    let is_own =
        |name: &Ident| container.input.generics.lifetimes().any(|it| it.lifetime.ident == *name);
    let mut is_lifetime = false;
    hygiene::rewrite(tokens, &mut |tree| {
        let follows = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match (std::mem::replace(&mut is_lifetime, follows), tree) {
            (true, TokenTree::Ident(name)) if is_own(name) => {
                *name = Ident::new("static", name.span())
            }
            _ => {}
        }
    })
}
