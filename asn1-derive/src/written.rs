//! What the spelling of a Rust type or expression tells about it.

use proc_macro2::Span;
use syn::{GenericArgument, PathArguments, Type};

use crate::attr::{Attrs, ungrouped};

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

/// The types directly inside `ty` that it surely encodes.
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

/// Whether `ty` is a slice or `str`.
pub fn is_unsized(ty: &Type) -> bool {
    match ty {
        Type::Group(it) => is_unsized(&it.elem),
        Type::Path(it) => it.path.is_ident("str"),
        _ => matches!(ty, Type::Slice(_)),
    }
}

/// A `'static` for which `ty`, or a type that it surely encodes, would borrow from the input.
pub fn static_borrow(ty: &Type) -> Option<Span> {
    let own = match (ty, named(ty)) {
        (Type::Reference(it), _) => Vec::from_iter(&it.lifetime),
        (_, named) => {
            Vec::from_iter(named.into_iter().flat_map(|it| it.1).filter_map(|it| match it {
                GenericArgument::Lifetime(lifetime) => Some(lifetime),
                _ => None,
            }))
        }
    };
    let own = own.into_iter().find(|lifetime| lifetime.ident == "static");
    own.map(syn::Lifetime::span).or_else(|| encoded_parts(ty).into_iter().find_map(static_borrow))
}

/// Whether `ty` is the type `own`, or a pointer to it.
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

/// The text of `oid!("..")`.
pub fn oid_text(expr: &syn::Expr) -> Option<syn::LitStr> {
    let syn::Expr::Macro(it) = ungrouped(expr) else { return None };
    it.mac.path.segments.last().filter(|name| name.ident == "oid")?;
    it.mac.parse_body().ok()
}

/// Whether `text` is an object identifier in dotted form (X.680 32, X.690 8.19.4).
pub fn is_oid(text: &str) -> bool {
    let is_number = |arc: &&str| {
        *arc == "0"
            || (arc.starts_with(|it| it != '0') && arc.bytes().all(|it| it.is_ascii_digit()))
    };
    let arcs = Vec::from_iter(text.split('.'));
    arcs.iter().all(is_number)
        && match arcs[..] {
            ["0" | "1", second, ..] => second.parse::<u8>().is_ok_and(|second| second < 40),
            ["2", _, ..] => true,
            _ => false,
        }
}
