//! A named type, which passes its tag and constraints straight to the type that it is made of.

use quote::quote;
use syn::spanned::Spanned;

use super::{Description, Filling, Showing, Side, shape};
use crate::model::{Container, Kind};

pub fn describe(container: &Container<'_>, side: Side) -> Description {
    let attrs = &container.attrs;
    let (shape, walked) = match (&attrs.via, container.fields.single()) {
        (Some(via), _) => {
            let (wire, walked) = (&via.0, shape::walked(&quote!(Self), attrs, side));
            let own = shape::of(&walked, wire.span(), side);
            (shape::constrained(own, &quote!(#wire), &[attrs], side), walked)
        }
        (_, Some(field)) => (field.own_shape(Some(attrs), side), field.walked(side)),
        _ => {
            (shape::constrained(quote!(__a::Shape::NULL), &quote!(()), &[attrs], side), quote!(()))
        }
    };
    let span =
        container.fields.single().map_or(container.input.ident.span(), |field| field.ty.span());
    let blank = shape::constant(&walked, "__BLANK", span, side);
    let more = quote!(const __BLANK: __a::Option<__a::usize> = #blank;);
    Description { shape, more, ..Description::default() }
}

pub fn show(container: &Container<'_>, side: Side) -> Showing {
    let (value, part) = match container.fields.single() {
        _ if container.kind == Kind::Via => {
            let walked = shape::walked(&quote!(Self), &container.attrs, Side::Encoding);
            let part = quote!(__a::layout::of::<__a::Encoding, #walked>());
            (shape::shown(&quote!(self), &container.attrs, side), part)
        }
        Some(field) => {
            let member = &field.member;
            (field.shown(&quote!(&self.#member), side), field.layout())
        }
        None => (quote!(&()), container.fields.layout()),
    };
    Showing { fields: Some(quote!(__v.value::<#side, _>(0, #value))), parts: vec![part] }
}

pub fn fill(container: &Container<'_>) -> Filling {
    let fields = &container.fields;
    let make = if container.kind == Kind::Via {
        let walked = shape::walked(&quote!(Self), &container.attrs, Side::Decoding);
        quote!(|__via: #walked| __via.0)
    } else {
        fields.maker(&quote!(Self))
    };
    let direct =
        fields.single().filter(|field| container.kind != Kind::Via && field.attrs.via.is_none());
    let unique = |field: &crate::model::Field<'_>| {
        let member = &field.member;
        quote!(&mut self.#member)
    };
    let resets = fields.resets(unique);
    let fields_mut = direct.map(unique).map(|value| quote!(#resets __v.value(0, #value)));
    Filling { fields_mut, build: Some(quote!(__b.value(0, #make))), ..Filling::default() }
}
