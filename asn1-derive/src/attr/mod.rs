//! What is written in `#[asn1(..)]`, wherever it stands.

mod allow;
mod foreign;
mod form;
mod keys;
mod value;

use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::Flag;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::spanned::Spanned;
use syn::{Expr, Meta, MetaNameValue, Token};

pub use allow::Allow;
pub use keys::{Keys, Path, Step};
pub use value::{Bounds, Charset, Constraint, MaybeValue, RealForm, Tag, Value, ungrouped};

/// All the errors of one type.
#[derive(Default)]
pub struct Errors(Vec<darling::Error>);

impl Errors {
    pub fn at(&mut self, span: Span, message: impl std::fmt::Display) {
        self.0.push(syn::Error::new(span, message).into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(darling::Error::write_errors).collect()
    }
}

/// Every attribute. `check` decides which of them belong where they stand.
#[derive(Default, Clone, FromMeta)]
#[darling(default)]
pub struct Attrs {
    pub implicit: Option<Tag>,
    pub explicit: Option<Tag>,
    pub automatic_tags: Flag,
    pub set: Flag,
    pub set_of: Flag,
    pub choice: Flag,
    pub integer: Flag,
    pub bits: Flag,
    pub bit: Option<Value<syn::Expr>>,
    pub named_bits: Flag,
    pub keep_trailing_zeros: Flag,
    pub default: Option<MaybeValue<syn::Expr>>,
    pub range: Option<Constraint>,
    pub size: Option<Constraint>,
    pub alphabet: Option<Constraint>,
    pub real: Option<RealForm>,
    pub predefined: Option<Value<syn::Expr>>,
    pub string: Option<Charset>,
    pub in_arena: Flag,
    pub each: Option<Each>,
    pub extensible: Flag,
    pub extension: Flag,
    pub extension_group: Flag,
    pub unknown: Flag,
    pub open: Option<MaybeValue<syn::Type>>,
    pub key: Option<Value<syn::Expr>>,
    pub absent: Flag,
    pub defined_by: Option<Keys>,
    pub via: Option<Value<syn::Type>>,
    pub with: Option<Value<syn::Path>>,
    pub flatten: Flag,
    pub whole_seconds: Flag,
    pub settings: Option<Value<syn::LitStr>>,
    pub validate: Option<Value<syn::Expr>>,
    pub allow: Option<Allow>,
    pub skip: Flag,
    pub name: Option<Value<syn::LitStr>>,
    pub xml_name: Option<Value<syn::LitStr>>,
    pub xml_item: Option<Value<syn::LitStr>>,
    pub hot: Flag,
    pub recursive: Flag,
    #[darling(rename = "crate")]
    pub runtime: Option<Value<syn::Path>>,
    /// The name and place of each attribute that is there.
    #[darling(skip)]
    pub written: Vec<(String, Span)>,
}

/// The attributes of the elements of a list.
#[derive(Clone)]
pub struct Each(pub Box<Attrs>);

impl FromMeta for Each {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        let parse = |input: ParseStream<'_>| input.parse_terminated(item, Token![,]);
        let items = Vec::from_iter(meta.require_list()?.parse_args_with(parse)?);
        Attrs::from_items(&items).map(|attrs| Self(Box::new(attrs)))
    }
}

/// One attribute. Read as an expression, a type such as `Oid<&'static [u8]>` would be an error.
fn item(input: ParseStream<'_>) -> syn::Result<NestedMeta> {
    let ahead = input.fork();
    if let Ok(name) = ahead.parse::<syn::Ident>()
        && (name == "open" || name == "via")
        && let (Ok(eq_token), Ok(ty)) = (ahead.parse(), ahead.parse::<syn::Type>())
        && (ahead.is_empty() || ahead.peek(Token![,]))
    {
        input.advance_to(&ahead);
        let value = Expr::Verbatim(ty.into_token_stream());
        return Ok(NestedMeta::Meta(Meta::NameValue(MetaNameValue {
            path: name.into(),
            eq_token,
            value,
        })));
    }
    input.parse()
}

impl Attrs {
    pub fn new(attributes: &[syn::Attribute], errors: &mut Errors) -> Self {
        let mut items = Vec::new();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("asn1")) {
            match attribute
                .parse_args_with(|input: ParseStream<'_>| input.parse_terminated(item, Token![,]))
            {
                Ok(more) => items.extend(more),
                Err(error) => errors.0.push(error.into()),
            }
        }
        Self::from_items(&items).unwrap_or_else(|error| {
            errors.0.push(error);
            Self::default()
        })
    }

    fn from_items(items: &[NestedMeta]) -> darling::Result<Self> {
        let mut errors = darling::Error::accumulator();
        let (mut written, mut accepted) = (Vec::<(String, Span)>::new(), Vec::new());
        for item in items {
            let path = match item {
                NestedMeta::Meta(meta) => meta.path().to_token_stream(),
                NestedMeta::NameValueInvalidExpr(meta) => meta.path.to_token_stream(),
                NestedMeta::Lit(literal) => literal.to_token_stream(),
            };
            let name = path.to_string();
            let refusal = if written.iter().any(|(other, _)| *other == name) {
                Some(format!("`{name}` is given twice: remove one"))
            } else {
                foreign::advice(&name).or_else(|| form::refusal(&name, item))
            };
            if let Some(refusal) = refusal {
                errors.push(syn::Error::new_spanned(path, refusal).into());
            } else {
                written.push((name, path.span()));
                accepted.push(item.clone());
            }
        }
        let attrs = errors.handle(Self::from_list(&accepted));
        errors.finish_with(Self { written, ..attrs.unwrap_or_default() })
    }

    /// Where the attribute `name` stands, if it is there.
    pub fn find(&self, name: &str) -> Option<Span> {
        self.written.iter().find(|(written, _)| written == name).map(|(_, span)| *span)
    }

    /// Where the attribute `name` stands, for the errors of the code that it expands to.
    pub fn span(&self, name: &str) -> Span {
        self.find(name).unwrap_or_else(Span::call_site)
    }

    pub fn tag(&self) -> Option<&Tag> {
        self.implicit.as_ref().or(self.explicit.as_ref())
    }
}
