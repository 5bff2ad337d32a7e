//! What the spelling of a Rust type suggests about it.
//!
//! Any name may be a user's own type or an alias. So a name may decide which bound is written, or
//! what the compiler is asked, but never that a type is refused.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{GenericArgument, Generics, PathArguments, Type};

use crate::attr::Attrs;

/// The type without the invisible brackets that `macro_rules!` puts around a fragment.
pub fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        _ => ty,
    }
}

/// Whether the type of this name passes its arguments on to be encoded, whatever those are.
pub fn is_container(name: &impl ToString) -> bool {
    const CONTAINERS: &str = "Option Box Rc Arc Cow Vec VecDeque BTreeSet BTreeMap HashSet HashMap \
        Any BitString Containing Integer Lazy Oid RelativeOid Rest Secret UnknownAdditions \
        UnknownAlternative Unsigned WithRaw Self";
    CONTAINERS.split(' ').any(|container| container == name.to_string())
}

/// The last name of a path, and its arguments.
fn named(ty: &Type) -> Option<(String, Vec<&GenericArgument>)> {
    let Type::Path(ty) = ty else { return None };
    let last = ty.path.segments.last()?;
    let arguments = match &last.arguments {
        PathArguments::AngleBracketed(it) => it.args.iter().collect(),
        _ => Vec::new(),
    };
    Some((last.ident.to_string(), arguments))
}

/// The types directly inside `ty` that it seems to encode.
pub fn encoded_parts(ty: &Type) -> Vec<&Type> {
    match ty {
        Type::Reference(it) => vec![&it.elem],
        Type::Array(it) => vec![&it.elem],
        Type::Slice(it) => vec![&it.elem],
        Type::Group(it) => vec![&it.elem],
        Type::Tuple(it) => it.elems.iter().collect(),
        _ => {
            let Some((name, arguments)) = named(ty).filter(|it| is_container(&it.0)) else {
                return Vec::new();
            };
            let types = arguments.into_iter().filter_map(|argument| match argument {
                GenericArgument::Type(ty) => Some(ty),
                _ => None,
            });
            // Others are a hasher or the type of a length.
            let has_two = matches!(&*name, "BTreeMap" | "HashMap" | "Lazy" | "WithRaw");
            types.take(if has_two { 2 } else { 1 }).collect()
        }
    }
}

/// Whether the elements that the `each` in `attrs` speaks of are not spelt out in `ty`.
pub fn hides_elements(ty: &Type, attrs: &Attrs) -> bool {
    let Some(each) = &attrs.each else { return false };
    let is_wrapper = match named(ty) {
        Some((name, _)) => matches!(&*name, "Option" | "Box" | "Rc" | "Arc" | "Cow" | "WithRaw"),
        None => matches!(ty, Type::Reference(_) | Type::Group(_)),
    };
    let inner = if is_wrapper { attrs } else { &each.0 };
    encoded_parts(ty).first().is_none_or(|part| hides_elements(part, inner))
}

/// Whether `ty` is written as this one name.
pub fn is_named(ty: &Type, name: &str) -> bool {
    matches!(ungrouped(ty), Type::Path(it) if it.path.is_ident(name))
}

/// The lifetimes that `ty` names and does not bind itself.
pub fn lifetimes(ty: &Type) -> Vec<&syn::Lifetime> {
    #[derive(Default)]
    struct Lifetimes<'t> {
        named: Vec<&'t syn::Lifetime>,
        bound: Vec<&'t syn::Lifetime>,
    }
    impl<'t> Visit<'t> for Lifetimes<'t> {
        fn visit_lifetime(&mut self, lifetime: &'t syn::Lifetime) {
            self.named.push(lifetime);
        }

        fn visit_lifetime_param(&mut self, param: &'t syn::LifetimeParam) {
            self.bound.push(&param.lifetime);
        }

        // The length of an array may have labels.
        fn visit_expr(&mut self, _: &'t syn::Expr) {}
    }
    let mut all = Lifetimes::default();
    visit::visit_type(&mut all, ty);
    all.named.retain(|named| all.bound.iter().all(|bound| bound.ident != named.ident));
    all.named
}

/// Whether `ty` seems to be the type `own`, or a pointer to it.
pub fn points_to(ty: &Type, own: &syn::Ident) -> bool {
    match (ty, named(ty)) {
        (Type::Path(it), Some((name, _))) if *own == name || name == "Self" => {
            it.qself.is_none() && it.path.segments.len() == 1
        }
        (_, Some((name, _))) if !matches!(&*name, "Box" | "Rc" | "Arc") => false,
        (Type::Path(_) | Type::Reference(_) | Type::Group(_), _) => {
            encoded_parts(ty).into_iter().any(|part| points_to(part, own))
        }
        _ => false,
    }
}

/// The names in `tokens`, and some empty strings.
pub fn words(tokens: &impl ToTokens) -> impl Iterator<Item = String> {
    let text = tokens.to_token_stream().to_string();
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    Vec::from_iter(words.map(String::from)).into_iter()
}

/// Whether `code` names `Self`, or a parameter that is no lifetime.
pub fn names_parameter(generics: &Generics, code: &impl ToTokens) -> bool {
    let (types, constants) = (generics.type_params(), generics.const_params());
    let names: Vec<_> = types.map(|it| &it.ident).chain(constants.map(|it| &it.ident)).collect();
    words(code).any(|word| word == "Self" || names.iter().any(|name| **name == word))
}

/// Whether a type or an expression surely means the same outside the type's impls, once its
/// lifetimes are `'static`.
pub fn is_free(generics: &Generics, code: &impl ToTokens) -> bool {
    !code.to_token_stream().to_string().contains('!') && !names_parameter(generics, code)
}

/// Whether a constant in a type can check `code`: it is free, or all parameters are lifetimes.
pub fn is_fixed(generics: &Generics, code: &impl ToTokens) -> bool {
    generics.lifetimes().count() == generics.params.len() || is_free(generics, code)
}
