//! The spans of the expansion: which locals find each other, and where an error is shown.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;

/// Gives every local of ours the hygiene of the derive: for each `quote_spanned!` that names one.
///
/// Code that carries the span of a user's token, for the sake of its errors, also takes that
/// token's hygiene. Under `macro_rules!` it would not see a local that was declared without it.
pub fn unify(tokens: TokenStream) -> TokenStream {
    respan(tokens, &|tree| match tree {
        TokenTree::Ident(ident) if is_local(&ident.to_string()) => {
            Some(ident.span().resolved_at(Span::call_site()))
        }
        _ => None,
    })
}

/// Moves the tokens that stand at the name of the derive to `span`, one of the user's.
///
/// Their errors are then the same in both derives, and the compiler shows them once.
pub fn located(tokens: TokenStream, span: Span) -> TokenStream {
    // A user may have these in scope. Paths to them would be `unused_qualifications` of the user's.
    const IN_SCOPE: &str =
        "Option Some None Default From PhantomData Tag Key bool str u16 usize i64 i128";
    let Some(derive) = Span::call_site().source_text() else { return tokens };
    let is_ours = |tree: &TokenTree| tree.span().source_text().is_some_and(|text| text == derive);
    respan(tokens, &|tree| match tree {
        TokenTree::Ident(it) if IN_SCOPE.split(' ').any(|name| it == name) => None,
        _ if is_ours(tree) => Some(span),
        TokenTree::Ident(it) if is_local(&it.to_string()) => Some(it.span().resolved_at(span)),
        _ => None,
    })
}

/// The path of a name that is always in scope, for a `quote_spanned!`. With a span of the user's, it
/// would be an `unused_qualifications` of theirs.
pub fn prelude(name: &str) -> TokenStream {
    let name = Ident::new(name, Span::call_site());
    quote!(__a::#name)
}

fn respan(tokens: TokenStream, new_span: &dyn Fn(&TokenTree) -> Option<Span>) -> TokenStream {
    let respanned = |mut tree: TokenTree| {
        let span = new_span(&tree).unwrap_or(tree.span());
        if let TokenTree::Group(group) = &tree {
            tree = Group::new(group.delimiter(), respan(group.stream(), new_span)).into();
        }
        tree.set_span(span);
        tree
    };
    tokens.into_iter().map(respanned).collect()
}

/// `__a` is the runtime: a path, which `macro_rules!` does not hide.
fn is_local(name: &str) -> bool {
    name != "__a"
        && name.strip_prefix("__").is_some_and(|rest| rest.starts_with(char::is_lowercase))
}
