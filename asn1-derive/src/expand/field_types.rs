//! Checks the type of each field once, so that a mistake gets one message. The runtime's `check`
//! says how that works.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, default, generics, hygiene, keys, open, suspects};
use crate::model::{Container, Conversion, Field, Fields, Kind};
use crate::written::is_named;

/// The statements that check a type, by where they stand.
#[derive(Default)]
struct Checks {
    /// Those on which `__Listed` depends: the elements of a field can be named only if it is a list.
    lists: TokenStream,
    /// Those on which `__Checked` depends.
    fields: TokenStream,
    /// More of those, for the key fields of open types.
    keys: TokenStream,
    /// Those that name a parameter. `__Checked` depends on them through an instance of the type.
    generic: TokenStream,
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
    let Checks { lists, mut fields, keys, generic, .. } = checks;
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
    let is_needed = !fields.is_empty() || !generic.is_empty();
    let mut items = TokenStream::from_iter(is_needed.then(|| {
        quote!(
            use __a::check::Lacking as _;
        )
    }));
    if container.all_fields().any(converts_each) {
        items.extend(stage(quote!(__Lists), quote!(__Listed), lists));
    }
    if !generic.is_empty() {
        let header = match sides[0] {
            Side::Encoding => generics::header(container, sides[0], &quote!(__Generic<'static>)),
            Side::Decoding => generics::decoding_header(container, &quote!(__Generic<'__de>)),
        };
        let generic = locate(generic);
        // The closure keeps the checks from being evaluated for the instance.
        items.extend(quote! {
            trait __Generic<'__de> { const CHECKED: (); }
            #header { const CHECKED: () = { let _ = || { #generic }; }; }
        });
        if let Some(instance) = instance(container) {
            items.extend(instance);
            fields.extend(quote!(let () = __Instance::__FITS;));
        }
    }
    items.extend(stage(quote!(__Fields), quote!(__Checked), fields));
    items
}

/// Defines `__Instance::__FITS`, which evaluates `__Generic` with a stand-in for each parameter,
/// unless those miss a bound. A constant in a type cannot name the parameters themselves.
fn instance(container: &Container<'_>) -> Option<TokenStream> {
    let (ident, own) = (&container.input.ident, &container.input.generics);
    let mut kept = own.clone();
    let is_kept = |it: &syn::GenericParam| !matches!(it, syn::GenericParam::Lifetime(_));
    kept.params = kept.params.into_iter().filter(is_kept).collect();
    let (params, bounds) = generics::parameters_at_derive(&kept);
    // `Self`, which a macro may hide, is another type in the impl below.
    let is_tied =
        bounds.to_string().contains('!') || generics::words(&bounds).any(|it| it == "Self");
    // To ask for the codec of another type overflows if `recursive` is missing.
    let may_overflow = generics::bounds_holders(container);
    if is_tied || may_overflow || own.const_params().any(|it| !is_named(&it.ty, "usize")) {
        return None;
    }
    let types = Vec::from_iter(own.type_params().map(|it| &it.ident));
    let lengths = Vec::from_iter(own.const_params().map(|it| &it.ident));
    // A `PhantomData` has a codec and the standard traits. Of this one, no impl of the user's speaks.
    let stand_in = quote!(__a::PhantomData<__With<()>>);
    let stand_ins = types.iter().map(|_| quote!(__a::PhantomData<#stand_in>));
    let stand_ins = stand_ins.chain(lengths.iter().map(|_| quote!([(); 0])));
    let arguments = own.split_for_impl().1;
    let items = quote! {
        use __a::check::Unfit as _;
        struct __With<__P>(__P);
        type __Instance = __With<(#(#stand_ins,)*)>;
        impl #params __With<(#(__a::PhantomData<#types>,)* #([(); #lengths],)*)>
        where #bounds #(#types: 'static,)* #ident #arguments: __Generic<'static>
        { const __FITS: () = <#ident #arguments as __Generic<'static>>::CHECKED; }
    };
    Some(generics::with_static(container, items))
}

impl Checks {
    fn of(container: &Container<'_>, sides: &[Side]) -> Self {
        let (mut checks, is_concrete) = (Self::default(), generics::concrete(container).is_some());
        if container.kind == Kind::Via {
            checks
                .add(is_concrete, sides.iter().filter_map(|&side| container.walked().check(side)));
            return checks;
        }
        let is_checkable = |check: &TokenStream| is_concrete || generics::is_free(container, check);
        let variants = container.variants.iter().map(|it| (&it.fields, it.is_unknown()));
        for (fields, in_unknown) in variants.chain([(&container.fields, false)]) {
            for field in fields.all.iter().filter(|it| !it.attrs.skip.is_present()) {
                let (ty, span) = (field.ty, field.ty.span());
                if let Some(role) = role(container.kind, field, in_unknown) {
                    let role = format_ident!("{role}", span = span);
                    let check = quote_spanned!(span=> __a::role::#role::<#ty>(););
                    checks.add(is_free(container, field), [check]);
                    continue;
                }
                checks.codec(container, field, sides);
                checks.keys(container, field, fields, sides[0]);
                checks.fields.extend(default::check(field).filter(is_checkable));
            }
        }
        if container.kind == Kind::Open {
            checks.fields.extend(open::check(container).filter(is_checkable));
        }
        checks.add(is_concrete, [suspects::own_tag(container)]);
        checks.fields.extend(suspects::packing(container));
        if sides.contains(&Side::Decoding) {
            checks.fields.extend(suspects::static_borrows(container));
        }
        checks
    }

    fn add(&mut self, is_free: bool, statements: impl IntoIterator<Item = TokenStream>) {
        if is_free { &mut self.fields } else { &mut self.generic }.extend(statements);
    }

    /// Asks whether `field` takes the keys that it has among `fields`.
    fn keys(
        &mut self,
        container: &Container<'_>,
        field: &Field<'_>,
        fields: &Fields<'_>,
        side: Side,
    ) {
        for (nth, path) in field.attrs.defined_by.iter().flat_map(|it| it.own.iter().enumerate()) {
            let key = fields.all.iter().find(|key| key.member == path.field);
            let key = key.filter(|key| is_free(container, key) && is_free(container, field));
            self.keys.extend(key.and_then(|key| keys::check(field, nth, key, side)));
        }
    }

    /// Asks for the codec of `field`, or for its conversion.
    fn codec(&mut self, container: &Container<'_>, field: &Field<'_>, sides: &[Side]) {
        let (ty, span, is_free) = (field.ty, field.ty.span(), is_free(container, field));
        if let Some(conversion) = &field.conversion {
            for (inner, side) in conversion.inner_lists().iter().cycle().zip(sides) {
                let check = quote_spanned!(span=> __a::check::list::<#side, #ty, #inner>(););
                if is_free { &mut self.lists } else { &mut self.generic }.extend(check);
            }
            return self.add(is_free, sides.iter().filter_map(|&side| field.walked().check(side)));
        }
        if self.seen.insert(ty.to_token_stream().to_string()) {
            self.add(is_free, [require(ty, sides[0], sides[sides.len() - 1])]);
        }
    }
}

/// A statement that compiles if `ty` has a codec for the sides `a` and `b`.
///
/// Its paths start and end where `ty` does. If Rust itself refuses `ty`, their errors are then the
/// one that it gives for the field.
fn require(ty: &syn::Type, a: Side, b: Side) -> TokenStream {
    let first = ty.span();
    let last = ty.to_token_stream().into_iter().last().map_or(first, |tree| tree.span());
    let has_keys = generics::words(ty)
        .any(|word| matches!(&*word, "BTreeSet" | "BTreeMap" | "HashSet" | "HashMap"));
    let end = match has_keys || is_named(ty, "str") {
        true => quote_spanned!(last=> >>::LACKING_A_BOUND),
        false => quote_spanned!(last=> >>::LACKING),
    };
    let lacking = quote_spanned!(first=> <__a::check::FieldType<#ty, #a, #b #end);
    let call = quote_spanned!(last=> require(#lacking););
    quote_spanned!(first=> __a::check::#call)
}

/// Whether a constant in a type can check `field`.
fn is_free(container: &Container<'_>, field: &Field<'_>) -> bool {
    let via = field.conversion.iter().filter_map(Conversion::wire);
    generics::concrete(container).is_some()
        || via.chain([field.ty]).all(|ty| generics::is_free(container, ty))
}

fn converts_each(field: &Field<'_>) -> bool {
    matches!(field.conversion, Some(Conversion::Each(_)))
}

/// The runtime's check for a field whose type follows from its attribute.
fn role(kind: Kind, Field { attrs, .. }: &Field<'_>, in_unknown: bool) -> Option<&'static str> {
    match kind {
        Kind::Choice if in_unknown => Some("alternative"),
        Kind::Enumerated if in_unknown => Some("item"),
        Kind::Numbers if in_unknown => Some("number"),
        Kind::Flags if attrs.unknown.is_present() => Some("unnamed_bits"),
        Kind::Flags => Some("named_bit"),
        _ if attrs.unknown.is_present() => Some("additions"),
        _ if attrs.extension_group.is_present() => Some("group"),
        _ => None,
    }
}
