//! The derive macros of `asn1-core`. Depend on that crate, which re-exports and documents them.
//!
//! The steps are `attr` (what is written), `model` (what it means), `check` (what is wrong with
//! it) and `expand`. None of them knows an encoding rule.

#![forbid(unsafe_code)]

mod attr;
mod check;
mod expand;
mod model;

use expand::Side;
use proc_macro::TokenStream;

/// Derives `Asn1Encode`, for every set of encoding rules at once.
#[proc_macro_derive(Asn1Encode, attributes(asn1))]
pub fn derive_encode(input: TokenStream) -> TokenStream {
    derive(&syn::parse_macro_input!(input), Side::Encoding).into()
}

/// Derives `Asn1Decode`, for every set of encoding rules at once.
#[proc_macro_derive(Asn1Decode, attributes(asn1))]
pub fn derive_decode(input: TokenStream) -> TokenStream {
    derive(&syn::parse_macro_input!(input), Side::Decoding).into()
}

fn derive(input: &syn::DeriveInput, side: Side) -> proc_macro2::TokenStream {
    let mut errors = attr::Errors::default();
    let container = model::Container::new(input, &mut errors);
    // What could not be read would only make the checks report it again in other words.
    if errors.is_empty() {
        check::container(&container, &mut errors);
    }
    if errors.is_empty() {
        expand::container(&container, side)
    } else {
        let (messages, fallback) = (errors.into_tokens(), expand::fallback(&container, side));
        quote::quote!(#messages #fallback)
    }
}
