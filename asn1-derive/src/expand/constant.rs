//! A user's expressions, as constants of the runtime.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Lit, UnOp};

use crate::attr::{Bounds, Tag, ungrouped};

/// Whether only literals give the expression a type, which left alone would be `i32`.
pub fn is_untyped(expr: &Expr) -> bool {
    match ungrouped(expr) {
        Expr::Lit(literal) => matches!(&literal.lit, Lit::Int(int) if int.suffix().is_empty()),
        Expr::Paren(inner) => is_untyped(&inner.expr),
        Expr::Unary(unary) => is_untyped(&unary.expr),
        Expr::Binary(binary) if matches!(binary.op, BinOp::Shl(_) | BinOp::Shr(_)) => {
            is_untyped(&binary.left)
        }
        Expr::Binary(binary) => is_untyped(&binary.left) && is_untyped(&binary.right),
        _ => false,
    }
}

/// An integer of any type as a `Wide`.
pub fn wide(expr: &Expr) -> TokenStream {
    match ungrouped(expr) {
        // At the end of an attribute, a minus sign is parsed as part of the literal.
        Expr::Lit(_) if is_untyped(expr) && !quote!(#expr).to_string().starts_with('-') => {
            quote_spanned!(expr.span()=> __a::Wide::unsigned(#expr))
        }
        _ if is_untyped(expr) => quote_spanned!(expr.span()=> __a::Wide::signed(#expr)),
        // What is no integer fails in the first step, and the compiler is silent about the others.
        _ => {
            let number = quote_spanned!(expr.span()=> let __n = __a::check::bound(#expr););
            super::hygiene::unify(quote!(({ #number __a::Wide::new(__n as __a::i128, __n < 0) })))
        }
    }
}

/// The number of a tag or a bit, as an `i128`.
pub fn small(number: &Expr) -> TokenStream {
    match is_untyped(number) {
        true => quote!(#number),
        false => quote_spanned!(number.span()=> (#number) as ::core::primitive::i128),
    }
}

pub fn tag(Tag { class, number }: &Tag) -> TokenStream {
    let value = small(number);
    match class {
        Some(class) => quote_spanned!(number.span()=> __a::Tag::stated(#class, #value)),
        None => quote_spanned!(number.span()=> __a::Tag::of_octets(#value)),
    }
}

/// An interval of integers, or with `characters` of `char`s.
pub fn interval(bounds: &Bounds, characters: bool) -> TokenStream {
    let end = |end: &Option<Expr>, open: TokenStream| match end {
        Some(expr) if characters => quote_spanned!(expr.span()=> __a::Wide::character(#expr)),
        Some(expr) => wide(expr),
        None => open,
    };
    let (lo, hi) =
        (end(&bounds.lo, quote!(__a::Wide::MIN)), end(&bounds.hi, quote!(__a::Wide::MAX)));
    quote_spanned!(bounds.expr.span()=> __a::Interval::stated(#lo, #hi))
}

/// A literal as a `View`, or `None` for any other expression.
pub fn literal(expr: &Expr) -> Option<TokenStream> {
    let inner = match ungrouped(expr) {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => ungrouped(&unary.expr),
        inner => inner,
    };
    let Expr::Lit(literal) = inner else { return None };
    Some(match &literal.lit {
        Lit::Bool(_) => quote!(__a::View::Boolean(#expr)),
        Lit::Int(int) if !int.suffix().starts_with('f') => {
            let value = wide(expr);
            quote!(__a::View::Integer(#value))
        }
        Lit::Int(_) | Lit::Float(_) => quote!(__a::View::Real((#expr) as ::core::primitive::f64)),
        Lit::Str(_) => quote!(__a::View::Text(#expr)),
        Lit::ByteStr(_) => quote!(__a::View::Octets(#expr)),
        _ => return None,
    })
}

/// The names or identifiers of a table.
pub fn words(words: impl Iterator<Item = String>) -> String {
    words.map(|word| word + " ").collect()
}

/// The octets of the runtime's `IdentifierIndex` for what [`words`] gave.
pub fn index(identifiers: &str) -> proc_macro2::Literal {
    let words: Vec<_> = identifiers.split_terminator(' ').collect();
    let mut sorted: Vec<_> = (0..words.len()).collect();
    sorted.sort_by_key(|index| (words[*index].len(), words[*index]));
    let mut octets = Vec::new();
    for ((end, _), index) in identifiers.match_indices(' ').zip(sorted) {
        octets.extend((end as u32).to_le_bytes());
        octets.extend((index as u16).to_le_bytes());
    }
    proc_macro2::Literal::byte_string(&octets)
}
