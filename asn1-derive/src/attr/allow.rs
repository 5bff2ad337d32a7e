//! The faults that `allow(..)` names.

use darling::FromMeta;
use darling::ast::NestedMeta;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

/// All but `filler`, which lies between values and so in no type.
const NAMES: &str = "padded_numbers, unsigned_integers, characters, long_tags, empty_values, \
    trailing_zeros, sent_defaults, unsorted_sets, constraints, member_order, trailing_data, \
    bad_open_types";

#[derive(Clone, Default)]
pub struct Allow(pub Vec<String>);

impl FromMeta for Allow {
    fn from_list(items: &[NestedMeta]) -> darling::Result<Self> {
        let name = |item: &NestedMeta| {
            let name = item.to_token_stream().to_string();
            if NAMES.split(", ").any(|known| known == name) {
                return Ok(name);
            }
            let message = format!("not a fault that a type can admit: write one of {NAMES}");
            Err(syn::Error::new_spanned(item, message).into())
        };
        items.iter().map(name).collect::<darling::Result<_>>().map(Self)
    }
}

impl Allow {
    /// The faults of all the `places` together, if any has the attribute.
    pub fn of<'a>(places: impl IntoIterator<Item = &'a super::Attrs>) -> Option<Self> {
        let names = places.into_iter().flat_map(|attrs| &attrs.allow).flat_map(|it| it.0.clone());
        Some(Self(names.collect())).filter(|all| !all.0.is_empty())
    }
}

impl ToTokens for Allow {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let constants = self.0.iter().map(|name| format_ident!("{}", name.to_uppercase()));
        tokens.extend(quote!(__a::Allow::NONE #(.union(__a::Allow::#constants))*));
    }
}
