//! The spans of the expansion: which locals find each other, and where an error is shown.

use proc_macro2::{Group, Span, TokenStream, TokenTree};

/// Gives every local of ours the hygiene of the derive: for each `quote_spanned!` that names one.
///
/// Code that carries the span of a user's token, for the sake of its errors, also takes that
/// token's hygiene. Under `macro_rules!` it would not see a local that was declared without it.
pub fn unify(tokens: TokenStream) -> TokenStream {
    rewrite(tokens, &mut |tree| {
        if is_local(tree) {
            tree.set_span(tree.span().resolved_at(Span::call_site()));
        }
    })
}

/// Moves the tokens that stand at the name of the derive to `span`, one of the user's.
///
/// Their errors are then the same in both derives, and the compiler shows them once.
pub fn located(tokens: TokenStream, span: Span) -> TokenStream {
    // A user may have these in scope. Paths to them would be `unused_qualifications` of the user's.
    // That lint passes over a path from `::core`, which is what a `quote_spanned!` writes.
    const IN_SCOPE: &str =
        "Option Some None Default From PhantomData Tag Key bool str u16 usize i64 i128";
    let Some(derive) = Span::call_site().source_text() else { return tokens };
    let is_ours = |tree: &TokenTree| tree.span().source_text().is_some_and(|text| text == derive);
    rewrite(tokens, &mut |tree| match &tree {
        TokenTree::Ident(it) if IN_SCOPE.split(' ').any(|name| it == name) => {}
        _ if is_ours(tree) => tree.set_span(span),
        _ if is_local(tree) => tree.set_span(tree.span().resolved_at(span)),
        _ => {}
    })
}

/// `tokens` after `change` has seen each in order, and a group after its contents.
pub fn rewrite(tokens: TokenStream, change: &mut dyn FnMut(&mut TokenTree)) -> TokenStream {
    let rewritten = |mut tree: TokenTree| {
        if let TokenTree::Group(group) = &mut tree {
            let span = group.span();
            *group = Group::new(group.delimiter(), rewrite(group.stream(), change));
            group.set_span(span);
        }
        change(&mut tree);
        tree
    };
    tokens.into_iter().map(rewritten).collect()
}

/// `__a` is the runtime: a path, which `macro_rules!` does not hide.
fn is_local(tree: &TokenTree) -> bool {
    let TokenTree::Ident(ident) = tree else { return false };
    let name = ident.to_string();
    name != "__a"
        && name.strip_prefix("__").is_some_and(|rest| rest.starts_with(char::is_lowercase))
}
