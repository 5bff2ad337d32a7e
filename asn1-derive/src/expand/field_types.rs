//! Checks the type of each field once, so that a mistake gets one message. The runtime's `check`
//! says how that works.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, default, generics, hygiene, keys, open, suspects};
use crate::model::{Container, Conversion, Field, Fields, Kind};
use crate::written::is_fixed;

/// The statements that check a type, by where they stand.
#[derive(Default)]
struct Checks {
    /// Those on which `__Listed` depends: the elements of a field can be named only if it is a list.
    lists: TokenStream,
    /// Those on which `__Checked` depends.
    fields: TokenStream,
    /// More of those, for the key fields of open types.
    keys: TokenStream,
    /// The types whose codec has been asked for.
    seen: HashSet<String>,
}

/// Defines `__Checked<T>`, which is `T` if the fields are right for the one or two `sides`.
pub fn checked(container: &Container<'_>, sides: &[Side]) -> TokenStream {
    aliases(container, sides, Checks::of(container, sides))
}

/// The same for `Asn1Schema`, which compares no keys. Its errors are those of `Asn1Encode`, and the
/// compiler shows them once.
pub fn checked_for_schema(container: &Container<'_>) -> TokenStream {
    let sides = &[Side::Encoding];
    aliases(container, sides, Checks { keys: TokenStream::new(), ..Checks::of(container, sides) })
}

fn aliases(container: &Container<'_>, sides: &[Side], checks: Checks) -> TokenStream {
    let concrete = generics::concrete(container);
    let Checks { lists, mut fields, keys, .. } = checks;
    fields.extend(keys);
    // `Asn1Codec` checks both sides at once, and so has nothing that could be said twice.
    let locate = |checks| match sides {
        [_] => hygiene::located(checks, container.input.ident.span()),
        _ => checks,
    };
    let stage = |name: TokenStream, alias: TokenStream, checks: TokenStream| {
        if checks.is_empty() {
            return quote!(type #alias<__T> = __T;);
        }
        let checks = locate(checks);
        let (header, owner, checks) = match &concrete {
            Some(ty) => (generics::header(container, sides[0], &name), ty.clone(), checks),
            None => {
                (quote!(impl<> #name for ()), quote!(()), generics::with_static(container, checks))
            }
        };
        quote! {
            trait #name { const CHECKED: __a::usize; }
            #header { const CHECKED: __a::usize = { #checks 0 }; }
            type #alias<__T> = __a::check::Checked<__T, { <#owner as #name>::CHECKED }>;
        }
    };
    let mut items = TokenStream::new();
    if container.all_fields().any(|it| matches!(it.conversion, Some(Conversion::Each(_)))) {
        items.extend(stage(quote!(__Lists), quote!(__Listed), lists));
    }
    items.extend(stage(quote!(__Fields), quote!(__Checked), fields));
    items
}

impl Checks {
    fn of(container: &Container<'_>, sides: &[Side]) -> Self {
        let (mut checks, is_concrete) = (Self::default(), generics::concrete(container).is_some());
        if container.kind == Kind::Via {
            let via = sides.iter().filter_map(|&side| container.walked(side).check(side));
            checks.fields.extend(via.filter(|_| is_concrete));
            return checks;
        }
        for fields in container.variants.iter().map(|it| &it.fields).chain([&container.fields]) {
            for field in
                fields.all.iter().filter(|it| !it.attrs.skip.is_present() && !it.is_generic)
            {
                if let Some(role) = field.role {
                    let (ty, span) = (field.ty, field.ty.span());
                    let role = format_ident!("{role:?}", span = span);
                    checks
                        .fields
                        .extend(quote_spanned!(span=> let _: <#ty as __a::role::#role>::Passed;));
                    continue;
                }
                checks.codec(field, sides);
                checks.keys(field, fields, sides[0]);
                checks.fields.extend(default::check(field));
            }
        }
        if container.kind == Kind::Open {
            checks.fields.extend(
                open::check(container).filter(|it| is_fixed(&container.input.generics, it)),
            );
        }
        checks.fields.extend(is_concrete.then(|| suspects::own_tag(container, sides[0])));
        checks.fields.extend(suspects::packing(container));
        if sides.contains(&Side::Decoding) {
            checks.fields.extend(suspects::static_borrows(container));
        }
        checks
    }

    /// Asks whether `field` takes the keys that it has among `fields`.
    fn keys(&mut self, field: &Field<'_>, fields: &Fields<'_>, side: Side) {
        for (nth, path) in field.attrs.defined_by.iter().flat_map(|it| it.own.iter().enumerate()) {
            let key = fields.all.iter().find(|key| key.member == path.field);
            let key = key.filter(|key| !key.is_generic);
            self.keys.extend(key.and_then(|key| keys::check(field, nth, key, side)));
        }
    }

    /// Asks for the codec of `field`, or for its conversion.
    fn codec(&mut self, field: &Field<'_>, sides: &[Side]) {
        let (ty, span) = (field.ty, field.ty.span());
        if let Some(conversion) = &field.conversion {
            for (inner, side) in conversion.inner_lists().iter().cycle().zip(sides) {
                let check = quote_spanned!(span=> let _: <#ty as __a::gate::ConvertsEach<#side, #inner>>::Passed;);
                self.lists.extend(check);
            }
            return self
                .fields
                .extend(sides.iter().filter_map(|&side| field.walked(side).check(side)));
        }
        let tokens = ty.to_token_stream();
        let text = tokens.to_string();
        let has_keys =
            ["BTreeSet", "BTreeMap", "HashSet", "HashMap"].iter().any(|it| text.contains(it));
        // To ask for `Decode` takes longer, and other types have it if they are described.
        let needs_more = (has_keys || text == "str") && sides.contains(&Side::Decoding);
        if self.seen.insert(text) {
            let side = if let [one] = sides { quote!(#one) } else { quote!(__a::Both) };
            // The path starts and ends where `ty` does. If Rust itself refuses `ty`, the error here
            // is then the one that it gives for the field.
            let last = tokens.into_iter().last().map_or(span, |tree| tree.span());
            let passed = syn::Ident::new("Passed", last);
            let gate = quote_spanned!(span=> <#ty as __a::gate::HasCodec<#side>>::#passed);
            self.fields.extend(match needs_more {
                true => quote_spanned!(span=> let _ = __a::suspect::decoded_from::<__a::gate::Behind<#gate, #ty>>;),
                false => quote_spanned!(span=> let _: #gate;),
            });
        }
    }
}
