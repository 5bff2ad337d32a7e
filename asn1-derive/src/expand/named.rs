//! A named type, which passes its tag and constraints straight to the type that it is made of.

use quote::quote;

use super::{Description, Filling, Showing, Side, keys, shape};
use crate::model::{Container, Field, Kind};

/// The one field, unless the type itself is converted.
fn single<'c, 'a>(container: &'c Container<'a>) -> Option<&'c Field<'a>> {
    container.fields.single().filter(|_| container.kind != Kind::Via)
}

pub fn describe(container: &Container<'_>, side: Side) -> Description {
    let (attrs, walked) = (&container.attrs, container.walked(side));
    let shape = match single(container) {
        Some(field) => keys::satisfied(field.own_shape(Some(attrs), side), field),
        None => shape::constrained(walked.shape(side), &walked, &[attrs], side),
    };
    let blank = walked.constant("__BLANK", side);
    let more = quote!(const __BLANK: __a::Option<__a::usize> = #blank;);
    Description { shape, more, ..Description::default() }
}

pub fn show(container: &Container<'_>, side: Side) -> Showing {
    let reference = match single(container) {
        Some(field @ Field { member, .. }) => field.gated(quote!(&self.#member), side),
        None if container.kind == Kind::Via => quote!(self),
        None => quote!(&()),
    };
    let (value, part) =
        (container.walked(side).shown(&reference, side), container.walked(side).layout());
    Showing { fields: Some(quote!(__v.value::<#side, _>(0, #value))), parts: vec![part] }
}

pub fn fill(container: &Container<'_>) -> Filling {
    let fields = &container.fields;
    let make = if container.kind == Kind::Via {
        let walked = container.walked(Side::Decoding).incoming();
        quote!(|__via: #walked| __via.0)
    } else {
        fields.maker(&quote!(Self))
    };
    let direct = single(container).filter(|field| field.conversion.is_none());
    let unique = |Field { member, .. }: &Field<'_>| quote!(&mut self.#member);
    let resets = fields.resets(unique);
    let fields_mut = direct.map(unique).map(|value| quote!(#resets __v.value(0, #value)));
    Filling { fields_mut, build: Some(quote!(__b.value(0, #make))), ..Filling::default() }
}
