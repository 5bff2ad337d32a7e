//! A struct of `bool`s as a BIT STRING with named bits.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Description, Filling, Showing, Side, constant, shape};
use crate::attr::Attrs;
use crate::model::{Container, Field, Fields};

/// The bit of each field.
pub fn places(fields: &Fields<'_>) -> Vec<TokenStream> {
    // As with discriminants, a field without a place takes the one after the field before.
    let (mut stated, mut offset) = (quote!(0), 0usize);
    let mut places = Vec::new();
    for field in fields.encoded() {
        if let Some(bit) = field.attrs.bit.as_ref().map(|bit| &bit.0) {
            let number = constant::small(bit);
            (stated, offset) = (quote!(__a::flags::place(#number)), 0);
        }
        places.push(quote!(#stated + #offset));
        offset += 1;
    }
    places
}

pub fn describe(container: &Container<'_>, side: Side) -> Description {
    let (attrs, places) = (&container.attrs, places(&container.fields));
    let count = places.len();
    let octets = quote_spanned!(container.input.ident.span()=> __a::flags::octets_for(&__PLACES));
    let keep = attrs.keep_trailing_zeros.is_present();
    let written = attrs.written.iter().filter(|(name, _)| name == "size").cloned().collect();
    let size = Attrs { size: attrs.size.clone(), written, ..Attrs::default() };
    Description {
        shape: shape::constrained(
            quote!(__a::flags::shape(#keep)),
            &container.walked(side),
            &[&size],
            side,
        ),
        more: quote! {
            const __STRUCTURE: __a::Structure =
                __a::Structure::Flags(&__a::flags::packed::<__OCTETS>(&__PLACES, &[true; #count]));
        },
        beside: quote!(const __PLACES: [__a::usize; #count] = [#(#places),*]; const __OCTETS: __a::usize = #octets;),
        ..Description::default()
    }
}

pub fn show(container: &Container<'_>, side: Side) -> Showing {
    let fields = &container.fields;
    let flags = fields
        .encoded()
        .map(|field @ Field { member, .. }| field.gated(quote!(__self.#member), side));
    let unnamed =
        fields.unknown().map(|field| &field.member).map_or(quote!(()), |it| quote!(&self.#it));
    let named = quote!(__a::flags::packed::<__OCTETS>(&__PLACES, &[#(#flags),*]));
    let flags = quote!(__a::flags::Flags::<Self, _, __OCTETS>(#named, #unnamed, __a::PhantomData));
    let parts = vec![shape::kept_layout(fields.unknown())];
    Showing {
        fields: Some(
            quote!(let __self: __Checked<&Self> = self; __v.value::<#side, _>(0, &#flags)),
        ),
        parts,
    }
}

pub fn fill(container: &Container<'_>) -> Filling {
    let fields = &container.fields;
    let flags = fields.encoded().map(|field| field.binding());
    let values = fields.encoded().enumerate().map(|(index, field)| {
        field.gated(quote!(__a::flags::is_set(&__named, __PLACES[#index])), Side::Decoding)
    });
    let unnamed =
        fields.unknown().map(|field| field.binding()).map_or(quote!(()), |it| quote!(#it));
    let initialisers = fields.initialisers();
    let build = quote!(__b.value(0, |__a::flags::Flags::<Self, _, __OCTETS>(__named, #unnamed, _)| {
        #(let #flags: __Checked<_> = #values;)*
        Self #initialisers
    }));
    Filling { build: Some(build), ..Filling::default() }
}
