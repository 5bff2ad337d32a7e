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

/// `3`, `application(3)`, `private(3)`, `universal(3)` or `octets(0x5F01)`.
#[derive(Clone)]
pub struct Tag {
    /// `None` for `octets`, which the `number` then spells.
    pub class: Option<u8>,
    pub number: Expr,
}

impl FromMeta for Tag {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        let expr = unquoted(expr)?;
        let Expr::Call(call) = expr else {
            return Ok(Self { class: Some(2), number: expr.clone() });
        };
        let name = call.func.to_token_stream().to_string();
        let class = ["universal", "application", "context", "private", "octets"]
            .iter()
            .position(|class| *class == name);
        match (class, call.args.first()) {
            (Some(class), Some(number)) if call.args.len() == 1 => {
                Ok(Self { class: (class < 4).then_some(class as u8), number: number.clone() })
            }
            _ => refuse(
                expr,
                "a tag is a number, `application(N)`, `private(N)`, `universal(N)` or `octets(N)`",
            ),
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
    /// Empty if it is not stated.
    pub within: Vec<Bounds>,
    pub oer: Option<Bounds>,
}

impl Constraint {
    /// Every value and range that is written.
    pub fn all(&self) -> impl Iterator<Item = &Bounds> {
        self.parts.iter().chain(&self.within).chain(&self.oer)
    }

    /// Whether it is `..`, which for an alphabet leaves all to `within`.
    pub fn is_full(&self) -> bool {
        matches!(self.parts[..], [Bounds { lo: None, hi: None, .. }])
    }
}

/// A value, a range, or a union of them.
fn parts(value: &Expr, is_alphabet: bool) -> darling::Result<Vec<Bounds>> {
    match ungrouped(value) {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if is_alphabet => {
            refuse(text, "an alphabet is not a string: write it as in `['a'..='z', '#']`")
        }
        Expr::Array(union) if union.elems.is_empty() => {
            refuse(union, "this union is empty: list a value or a range")
        }
        Expr::Array(union) => union.elems.iter().map(Bounds::new).collect(),
        single => Ok(vec![Bounds::new(single)?]),
    }
}

impl FromMeta for Constraint {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        const FORMS: &str =
            "write a constraint as `= 1..=8`, `= [1..=5, 8]` or `(1..=8, extensible)`";
        let arguments = match meta {
            Meta::NameValue(pair) => vec![pair.value.clone()],
            Meta::List(list) => Vec::from_iter(
                list.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)?,
            ),
            Meta::Path(_) => Vec::new(),
        };
        let (is_alphabet, is) = (
            meta.path().is_ident("alphabet"),
            |expr: &Expr, name: &str| matches!(expr, Expr::Path(word) if word.path.is_ident(name)),
        );
        let Some((root, options)) =
            arguments.split_first().filter(|(root, _)| !matches!(root, Expr::Assign(_)))
        else {
            return refuse(meta, FORMS);
        };
        let mut it = Self {
            parts: parts(root, is_alphabet)?,
            extensible: false,
            within: Vec::new(),
            oer: None,
        };
        for option in options {
            match option {
                word if is(word, "extensible") && !it.extensible => it.extensible = true,
                Expr::Assign(pair) if is(&pair.left, "within") && it.within.is_empty() => {
                    it.within = parts(&pair.right, is_alphabet)?;
                }
                Expr::Assign(pair) if is(&pair.left, "oer") && it.oer.is_none() && !is_alphabet => {
                    it.oer = Some(Bounds::new(&pair.right)?);
                }
                Expr::Assign(_) => {
                    return refuse(
                        option,
                        "a constraint takes one `within`, and unless it is an alphabet one `oer`",
                    );
                }
                _ => return refuse(meta, FORMS),
            }
        }
        Ok(it)
    }
}

/// The value of `real`, as the variant or constant of the runtime's `RealForm`.
#[derive(Clone)]
pub struct RealForm(pub syn::Ident);

impl FromMeta for RealForm {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        let name = match unquoted(expr)?.to_token_stream().to_string().as_str() {
            "binary32" => "Binary32",
            "binary64" => "Binary64",
            "decimal" => "DECIMAL",
            _ => return refuse(expr, "unknown form of REAL: write binary32, binary64 or decimal"),
        };
        Ok(Self(quote::format_ident!("{name}")))
    }
}

/// The value of `string`, as the variant of the runtime's `Charset`.
#[derive(Clone)]
pub struct Charset(pub syn::Ident);

impl FromMeta for Charset {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        const NAMES: [&str; 14] = [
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
            "oid_iri",
            "relative_oid_iri",
        ];
        let name = unquoted(expr)?.to_token_stream().to_string();
        if !NAMES.contains(&name.as_str()) {
            return refuse(
                expr,
                &format!("unknown string type: write one of {}", NAMES.join(", ")),
            );
        }
        let words = name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
        Ok(Self(quote::format_ident!("{}", words.collect::<String>())))
    }
}
