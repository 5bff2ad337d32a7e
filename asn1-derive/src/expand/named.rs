//! A named type, which passes its tag and constraints straight to the type that it is made of.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::{Parts, Side, shape};
use crate::model::{Container, Field, Kind};

pub fn parts(container: &Container<'_>, side: Side) -> Parts {
    let parts = match container.fields.single() {
        _ if container.kind == Kind::Via => via(container, side),
        Some(field) => wrapper(container, field, side),
        None => Parts {
            shape: shape::constrained(
                quote!(__a::Shape::NULL),
                &quote!(()),
                &[&container.attrs],
                side,
            ),
            walk: match side {
                Side::Encoding => quote!(__a::Encode::__write(&(), __e, __tag, __c)),
                Side::Decoding => {
                    quote!(<() as __a::Decode<'__de>>::__read(__d, __tag, __c).map(|()| Self))
                }
            },
            ..Parts::default()
        },
    };
    Parts { thin: container.attrs.validate.is_none(), ..parts }
}

fn via(container: &Container<'_>, side: Side) -> Parts {
    let attrs = &container.attrs;
    let walked = shape::walked(&quote!(Self), attrs, side);
    let wire: TokenStream = attrs.via.iter().map(|via| &via.0).map(|wire| quote!(#wire)).collect();
    Parts {
        shape: shape::constrained(shape::of(&walked, wire.span(), side), &wire, &[attrs], side),
        walk: match side {
            Side::Encoding => quote!(__a::Encode::__write(&<#walked>::new(self), __e, __tag, __c)),
            Side::Decoding => {
                quote!(__a::Ok(<#walked as __a::Decode<'__de>>::__read(__d, __tag, __c)?.0))
            }
        },
        ..Parts::default()
    }
}

fn wrapper(container: &Container<'_>, field: &Field<'_>, side: Side) -> Parts {
    let (fields, member, binding) = (&container.fields, &field.member, field.binding());
    let (bindings, walked, direct) =
        (fields.bindings(), field.walked(side), field.attrs.via.is_none());
    let mut parts =
        Parts { shape: field.untagged(Some(&container.attrs), side), ..Parts::default() };
    if direct {
        parts.described = quote! {
            #[inline]
            fn __view(&self) -> __a::View<'_> {
                __a::Described::<#side>::__view(&self.#member)
            }
        };
    }
    if side == Side::Encoding {
        let source = field.source();
        parts.walk =
            quote!(let #binding = &self.#member; __a::Encode::__write(#source, __e, __tag, __c));
        return parts;
    }
    let (skipped, unwrap) = (fields.skipped(false), field.unwrap());
    let build = |call: TokenStream| {
        quote! {
            let #binding = <#walked as __a::Decode<'__de>>::#call? #unwrap;
            #skipped
            __a::Ok(Self #bindings)
        }
    };
    parts.walk = build(quote!(__read(__d, __tag, __c)));
    if direct {
        let (skipped, literal) =
            (fields.skipped(true), build(quote!(__from_literal(__cx, __literal))));
        parts.walk_into = Some(
            quote!(let Self #bindings = self; #skipped __a::Decode::__read_into(#binding, __d, __tag, __c)),
        );
        parts.methods = quote! {
            #[inline]
            fn __from_literal(__cx: &__a::Context<'__de>, __literal: &'static __a::Literal) -> __a::Step<Self> {
                #literal
            }
        };
    }
    parts
}
