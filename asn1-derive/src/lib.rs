//! The derive macros of `asn1-core`. Depend on that crate, which re-exports them.
//!
//! The steps are `attr` (what is written), `model` (what it means), `check` (what is wrong with
//! it) and `expand`. None of them knows an encoding rule.

#![forbid(unsafe_code)]

mod attr;
mod check;
mod expand;
mod model;
mod written;

use expand::Side;
use proc_macro::TokenStream;

/// Derives `Asn1Encode`, for every set of encoding rules at once.
///
/// A struct is a SEQUENCE, a tuple struct of one field a named type, an enum with data a CHOICE,
/// and one without an ENUMERATED. An `Option` field is OPTIONAL. All else is said in `#[asn1(..)]`;
/// `docs/attributes.md` in the repository shows each attribute with its ASN.1 and its bytes.
///
/// | Attribute | On | Means |
/// |---|---|---|
/// | `implicit = 0`, `explicit = application(3)`, `implicit = octets(0x5F01)` | type, field, variant | a tag |
/// | `automatic_tags` | type | AUTOMATIC TAGS |
/// | `set`, `set_of` | struct, list | SET, SET OF |
/// | `choice`, `integer` | enum without data | CHOICE of NULLs, INTEGER with named numbers |
/// | `string = ia5`, `in_arena` | text | the string type; a `&str` that is always copied |
/// | `range = 0..=7`, `size = 1..`, `alphabet = 'a'..='z'` | value | constraints; `range(0..=7, extensible)` has a marker |
/// | `each(..)` | list | attributes for its elements |
/// | `default = 5`, `default` | field | DEFAULT |
/// | `bits`, `bit = 9`, `named_bits`, `keep_trailing_zeros` | integer, array, struct of `bool`s | BIT STRING |
/// | `extensible` | type | the marker `...` |
/// | `extension`, `extension_group` | field, variant | an addition, `[[ ]]` |
/// | `unknown` | field, variant | keeps what a newer peer sent |
/// | `open`, `key = 1`, `absent`, `defined_by = id` | enum, its variants, field | an open type chosen by a key |
/// | `defined_by = alg?.id`, `super`, `(kind, id)` | field, variant | a key inside a field, outside the type, or several |
/// | `with = module` | field, `each(..)` | encode as what `module::encode` gives, and come back by `module::decode` |
/// | `flatten` | field | COMPONENTS OF |
/// | `whole_seconds` | time | no fraction of a second |
/// | `settings = "Basic=Date"` | `Time` | its property settings |
/// | `via = Type`, `validate = path` | type; `via` also on a field and in `each(..)` | encode as another type, your own check |
/// | `allow(characters, ..)` | type, field | admits these faults of real senders there |
/// | `skip`, `name = "cell-ID"` | field; `name` also on a type or variant | not encoded, the ASN.1 name |
/// | `xml_item = "level"`, `xml_name = "Levels"` | list or `Containing`, open variant | what XER calls each value |
/// | `recursive` | generic type | holds itself through other generic types |
/// | `hot`, `crate = path` | type | stays inlined in `Compact`, the path of the runtime |
#[proc_macro_derive(Asn1Encode, attributes(asn1))]
pub fn derive_encode(input: TokenStream) -> TokenStream {
    derive(&syn::parse_macro_input!(input), Side::Encoding).into()
}

/// Derives `Asn1Decode`, for every set of encoding rules at once.
///
/// It takes the attributes of [`Asn1Encode`](derive@Asn1Encode). Fields may borrow from the input
/// for any of the type's lifetimes.
#[proc_macro_derive(Asn1Decode, attributes(asn1))]
pub fn derive_decode(input: TokenStream) -> TokenStream {
    derive(&syn::parse_macro_input!(input), Side::Decoding).into()
}

/// Derives both `Asn1Encode` and `Asn1Decode`, which is what imported schemas use.
///
/// It means the same as [`Asn1Encode`](derive@Asn1Encode) beside [`Asn1Decode`](derive@Asn1Decode),
/// but describes the type once, so that many types compile sooner.
#[proc_macro_derive(Asn1Codec, attributes(asn1))]
pub fn derive_codec(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input);
    let (container, errors) = checked(&input, Side::Decoding);
    let Some(errors) = errors else { return expand::both(&container).into() };
    let fallback = |side| TokenStream::from(expand::fallback(&container, side, &errors));
    [Side::Encoding, Side::Decoding].map(fallback).into_iter().collect()
}

/// Derives `Asn1Schema`, for a type that also derives `Asn1Encode`.
#[proc_macro_derive(Asn1Schema, attributes(asn1))]
pub fn derive_schema(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input);
    let (container, errors) = checked(&input, Side::Encoding);
    // `Asn1Encode` reports the errors.
    if errors.is_none() {
        expand::schema::schema(&container).into()
    } else {
        expand::schema::implementation(&container, &quote::quote!()).into()
    }
}

/// The type, and if it is wrong an expression that does not compile.
fn checked(
    input: &syn::DeriveInput,
    side: Side,
) -> (model::Container<'_>, Option<proc_macro2::TokenStream>) {
    let mut errors = attr::Errors::default();
    let container = model::Container::new(input, &mut errors);
    if let Some(value) = expand::repeated_name(&container) {
        return (container, Some(value));
    }
    // What could not be read would only make the checks report it again in other words.
    if errors.is_empty() {
        check::container(&container, &mut errors);
    }
    if errors.is_empty() && side == Side::Decoding {
        check::decoded(&container, &mut errors);
    }
    let errors = match errors.is_empty() {
        true => expand::undeclared_lifetime(&container),
        false => Some(errors.into_tokens()),
    };
    (container, errors)
}

fn derive(input: &syn::DeriveInput, side: Side) -> proc_macro2::TokenStream {
    match checked(input, side) {
        (container, None) => expand::container(&container, side),
        (container, Some(errors)) => expand::fallback(&container, side, &errors),
    }
}
