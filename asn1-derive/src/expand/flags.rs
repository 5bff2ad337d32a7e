//! A struct of `bool`s as a BIT STRING with named bits.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Parts, Side, shape};
use crate::attr::Attrs;
use crate::model::{Container, Fields};

/// The bit of each field.
pub fn places(fields: &Fields<'_>) -> Vec<TokenStream> {
    // As with discriminants, a field without a place takes the one after the field before.
    let (mut stated, mut offset) = (quote!(0), 0usize);
    let mut places = Vec::new();
    for field in fields.encoded() {
        if let Some(bit) = field.attrs.bit.as_ref().map(|bit| &bit.0) {
            (stated, offset) = (quote!((#bit) as __a::usize), 0);
        }
        places.push(quote!(#stated + #offset));
        offset += 1;
    }
    places
}

pub fn parts(container: &Container<'_>, side: Side) -> Parts {
    let (attrs, fields) = (&container.attrs, &container.fields);
    let places = places(fields);
    let count = places.len();
    let octets = quote_spanned!(container.input.ident.span()=> __a::flags::octets_for(&__PLACES));
    let items = quote!(const __PLACES: [__a::usize; #count] = [#(#places),*]; const __OCTETS: __a::usize = #octets;);
    let keep = attrs.keep_trailing_zeros.is_present();
    let written = attrs.written.iter().filter(|(name, _)| name == "size").cloned().collect();
    let size = Attrs { size: attrs.size.clone(), written, ..Attrs::default() };
    let shape = shape::constrained(quote!(__a::flags::shape(#keep)), &quote!(Self), &[&size], side);
    let bindings = fields.bindings();
    let typed = fields.encoded().map(|field| {
        let (binding, value) =
            (field.binding(), if side == Side::Encoding { quote!(*) } else { quote!() });
        quote_spanned!(field.ty.span()=> #value #binding)
    });
    let unknown = fields.unknown().map(|field| field.binding());
    let walk = if side == Side::Encoding {
        let unnamed =
            unknown.map_or(quote!((&[], 0)), |binding| quote!(__a::flags::unnamed(#binding)));
        quote! {
            let Self #bindings = self;
            __a::flags::write::<__E, __OCTETS>(__e, __tag, __c, &__PLACES, &[#(#typed),*], #unnamed)
        }
    } else {
        let (binding, keep) = unknown.map_or((quote!(()), quote!(skip_unnamed)), |binding| {
            (quote!(#binding), quote!(keep_unnamed))
        });
        let skipped = fields.skipped(false);
        quote! {
            let ([#(#typed),*], #binding) =
                __a::flags::read::<__D, _, __OCTETS, #count>(__d, __tag, __c, &__PLACES, __a::flags::#keep)?;
            #skipped
            __a::Ok(Self #bindings)
        }
    };
    Parts { shape, walk, items, ..Parts::default() }
}
