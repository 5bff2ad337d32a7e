//! Locals of the expansion that find each other, whichever macro wrote the type.

use proc_macro2::{Group, Span, TokenStream, TokenTree};

/// Gives every local of ours the hygiene of the derive: for each `quote_spanned!` that names one.
///
/// Code that carries the span of a user's token, for the sake of its errors, also takes that
/// token's hygiene. Under `macro_rules!` it would not see a local that was declared without it.
pub fn unify(tokens: TokenStream) -> TokenStream {
    let unified = |tree| match tree {
        TokenTree::Group(group) => {
            let mut new = Group::new(group.delimiter(), unify(group.stream()));
            new.set_span(group.span());
            new.into()
        }
        TokenTree::Ident(mut ident) if is_local(&ident.to_string()) => {
            ident.set_span(ident.span().resolved_at(Span::call_site()));
            ident.into()
        }
        other => other,
    };
    tokens.into_iter().map(unified).collect()
}

/// `__a` is the runtime: a path, which `macro_rules!` does not hide.
fn is_local(name: &str) -> bool {
    name != "__a"
        && name.strip_prefix("__").is_some_and(|rest| rest.starts_with(char::is_lowercase))
}
