//! Checks the members whose type follows from their attribute, for the sake of the message.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::model::{Container, Field, Kind};

/// `shape`, after a statement for each such member.
pub fn checked(container: &Container<'_>, shape: TokenStream) -> TokenStream {
    let in_variants = container
        .variants
        .iter()
        .flat_map(|variant| variant.fields.all.iter().map(|field| (field, variant.is_unknown())));
    let fields = container.fields.all.iter().map(|field| (field, false)).chain(in_variants);
    let check = |(field, in_unknown): (&Field<'_>, bool)| {
        let (role, ty) = (role(container.kind, field, in_unknown)?, field.ty);
        let role = format_ident!("{role}", span = ty.span());
        Some(quote_spanned!(ty.span()=> __a::role::#role::<#ty>();))
    };
    let checks: TokenStream = fields.filter_map(check).collect();
    if checks.is_empty() { shape } else { quote!({ #checks #shape }) }
}

fn role(kind: Kind, Field { attrs, .. }: &Field<'_>, in_unknown: bool) -> Option<&'static str> {
    match kind {
        Kind::Choice if in_unknown => Some("alternative"),
        Kind::Enumerated if in_unknown => Some("item"),
        Kind::Flags if attrs.unknown.is_present() => Some("unnamed_bits"),
        Kind::Flags if !attrs.skip.is_present() => Some("named_bit"),
        _ if attrs.unknown.is_present() => Some("additions"),
        _ if attrs.extension_group.is_present() => Some("group"),
        _ => None,
    }
}
