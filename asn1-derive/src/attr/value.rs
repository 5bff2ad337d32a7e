//! The values of attributes, which are Rust expressions and never quoted.

use darling::FromMeta;
use darling::ast::MetaNameValueInvalidExpr;
use quote::ToTokens;
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::{Expr, Meta, RangeLimits, Token};

fn refuse<T>(tokens: impl ToTokens, message: &str) -> darling::Result<T> {
    Err(syn::Error::new_spanned(tokens, message).into())
}

/// The expression without the invisible brackets that `macro_rules!` puts around a fragment.
pub fn ungrouped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => ungrouped(&group.expr),
        _ => expr,
    }
}

fn unquoted(expr: &Expr) -> darling::Result<&Expr> {
    match ungrouped(expr) {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => {
            refuse(text, "this value is Rust code and not a string: remove the quotes")
        }
        expr => Ok(expr),
    }
}

/// `name = value`.
#[derive(Clone)]
pub struct Value<T>(pub T);

impl<T: Parse> FromMeta for Value<T> {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        match syn::parse2(expr.to_token_stream()) {
            Ok(value) => Ok(Self(value)),
            Err(error) => unquoted(expr).and(Err(error.into())),
        }
    }

    fn from_invalid_expr(meta: &MetaNameValueInvalidExpr) -> darling::Result<Self> {
        syn::parse2(meta.value.clone()).map(Self).map_err(|_| meta.error.clone())
    }
}

/// `name`, or `name = value`.
#[derive(Clone)]
pub struct MaybeValue<T>(pub Option<T>);

impl<T: Parse> FromMeta for MaybeValue<T> {
    fn from_word() -> darling::Result<Self> {
        Ok(Self(None))
    }

    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        Value::from_expr(expr).map(|Value(value)| Self(Some(value)))
    }

    fn from_invalid_expr(meta: &MetaNameValueInvalidExpr) -> darling::Result<Self> {
        Value::from_invalid_expr(meta).map(|Value(value)| Self(Some(value)))
    }
}

/// `3`, `application(3)`, `private(3)` or `universal(3)`.
#[derive(Clone)]
pub struct Tag {
    pub class: u8,
    pub number: Expr,
}

impl FromMeta for Tag {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        let expr = unquoted(expr)?;
        let Expr::Call(call) = expr else {
            return Ok(Self { class: 2, number: expr.clone() });
        };
        let name = call.func.to_token_stream().to_string();
        let class = ["universal", "application", "context", "private"]
            .iter()
            .position(|class| *class == name);
        match (class, call.args.first()) {
            (Some(class), Some(number)) if call.args.len() == 1 => {
                Ok(Self { class: class as u8, number: number.clone() })
            }
            _ => {
                refuse(expr, "a tag is a number, `application(N)`, `private(N)` or `universal(N)`")
            }
        }
    }
}

/// One value, or a range with an open end wherever it has `None`.
#[derive(Clone)]
pub struct Bounds {
    pub lo: Option<Expr>,
    pub hi: Option<Expr>,
    /// All that was written, for its span.
    pub expr: Expr,
}

impl Bounds {
    fn new(expr: &Expr) -> darling::Result<Self> {
        let expr = unquoted(expr)?;
        let (lo, hi) = match expr {
            Expr::Range(range)
                if range.end.is_some() && matches!(range.limits, RangeLimits::HalfOpen(_)) =>
            {
                return refuse(
                    range,
                    "Rust excludes this upper bound and ASN.1 includes it: write `..=`",
                );
            }
            Expr::Range(range) => (range.start.as_deref().cloned(), range.end.as_deref().cloned()),
            _ => (Some(expr.clone()), Some(expr.clone())),
        };
        Ok(Self { lo, hi, expr: expr.clone() })
    }
}

/// The value of `range`, `size` or `alphabet`.
#[derive(Clone)]
pub struct Constraint {
    pub parts: Vec<Bounds>,
    pub extensible: bool,
}

impl FromMeta for Constraint {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        const FORMS: &str =
            "write a constraint as `= 1..=8`, `= [1..=5, 8]` or `(1..=8, extensible)`";
        let (value, extensible) = match meta {
            Meta::NameValue(pair) => (pair.value.clone(), false),
            Meta::List(list) => {
                let args = list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
                match Vec::from_iter(args).as_slice() {
                    [value] => (value.clone(), false),
                    [value, Expr::Path(marker)] if marker.path.is_ident("extensible") => {
                        (value.clone(), true)
                    }
                    _ => return refuse(meta, FORMS),
                }
            }
            Meta::Path(_) => return refuse(meta, FORMS),
        };
        let parts = match ungrouped(&value) {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })
                if meta.path().is_ident("alphabet") =>
            {
                return refuse(
                    text,
                    "an alphabet is not a string: write it as in `['a'..='z', '#']`",
                );
            }
            Expr::Array(union) if union.elems.is_empty() => {
                return refuse(union, "this union is empty: list a value or a range");
            }
            Expr::Array(union) => union.elems.iter().map(Bounds::new).collect::<Result<_, _>>()?,
            single => vec![Bounds::new(single)?],
        };
        Ok(Self { parts, extensible })
    }
}

/// The value of `string`, as the variant of the runtime's `Charset`.
#[derive(Clone)]
pub struct Charset(pub syn::Ident);

impl FromMeta for Charset {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        const NAMES: [&str; 12] = [
            "utf8",
            "ia5",
            "printable",
            "numeric",
            "visible",
            "bmp",
            "universal",
            "teletex",
            "videotex",
            "graphic",
            "general",
            "octets",
        ];
        let name = unquoted(expr)?.to_token_stream().to_string();
        if !NAMES.contains(&name.as_str()) {
            return refuse(
                expr,
                &format!("unknown string type: write one of {}", NAMES.join(", ")),
            );
        }
        Ok(Self(quote::format_ident!("{}{}", name[..1].to_uppercase(), &name[1..])))
    }
}
