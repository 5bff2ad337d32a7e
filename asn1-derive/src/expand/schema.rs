//! The impl of `Asn1Schema`. Tags and constraints are in the constants that `Asn1Encode` derives;
//! this adds the Rust type of each member, and the values of defaults and keys.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use syn::spanned::Spanned;

use super::conversion::Walked;
use super::sequence::Sequence;
use super::{Side, default, enumerated, field_types, flags, gates, generics, hygiene, open, shape};
use crate::attr::Step;
use crate::model::{Container, Field, Kind, Slot, Style};

const SIDE: Side = Side::Encoding;

pub fn schema(container: &Container<'_>) -> TokenStream {
    let name = container.reference();
    let id = quote!(__a::export::Identity::of::<Self, __Marker>(#name));
    let (table, members) = (shape::table_at(0, SIDE), quote!(<Self as __a::Asn1Schema>::__members));
    let describe = if container.kind == Kind::Open {
        quote!(__x.open(#id, #table, #members))
    } else {
        let definition = definition(container);
        quote!(__x.named::<Self>(#id, __tag, __c, |__x, __tag, __c| { #definition }))
    };
    let members = match container.kind {
        Kind::Sequence => fields(&Sequence::of(container)),
        Kind::Choice | Kind::Open => variants(container),
        _ => TokenStream::new(),
    };
    let [exporter, list] =
        [quote!(__x), quote!(__m)].map(|it| gates::pass(container, &it, SIDE, false));
    let methods = quote! {
        fn __describe(
            __x: &mut __a::export::Exporter<'_>,
            __tag: __a::Tag,
            __c: &'static __a::Constraints<'static>,
        ) -> __a::export::Placed {
            struct __Marker;
            #exporter
            #describe
        }
        fn __members(__m: &mut __a::export::MemberList<'_, '_>) { #list #members }
    };
    hygiene::unify(implementation(container, &methods))
}

/// The impl around `methods`. Without any, it is that of a type with errors.
pub fn implementation(container: &Container<'_>, methods: &TokenStream) -> TokenStream {
    let name = quote!(__a::Asn1Schema);
    let header = generics::bounded_by(container, false, &name, &name);
    let checks = (!methods.is_empty()).then(|| field_types::checked_for_schema(container));
    super::anonymous(container, &quote!(#checks #header { #methods }))
}

/// Defines the type, inside any explicit tag of its own, with `__tag` and the constraints `__c`.
fn definition(container: &Container<'_>) -> TokenStream {
    let labelled = |names: Vec<String>, numbers: Vec<TokenStream>| quote!(__x.labelled(__tag, __c, &[#((#names, #numbers)),*]));
    match container.kind {
        Kind::Sequence | Kind::Choice | Kind::Open => {
            let table = shape::table_at(0, SIDE);
            quote!(__x.members(__tag, #table, <Self as __a::Asn1Schema>::__members))
        }
        Kind::Named | Kind::Via => {
            let ty = described(&container.walked(SIDE));
            quote!(__x.like(#ty, __tag, __c))
        }
        Kind::Enumerated => quote!(__x.enumerated(__tag, <Self as __a::Described<#SIDE>>::__ITEMS)),
        Kind::Numbers => labelled(
            container.known().map(|variant| variant.identifier()).collect(),
            enumerated::numbers_of(container),
        ),
        Kind::Flags => labelled(
            container.fields.encoded().map(Field::identifier).collect(),
            flags::places(&container.fields)
                .iter()
                .map(|place| quote!(__a::Wide::unsigned((#place) as __a::u128)))
                .collect(),
        ),
    }
}

/// The type that is encoded, as the runtime's `Inferred`.
fn described(walked: &Walked<'_>) -> TokenStream {
    let Walked { ty, span, .. } = walked;
    walked.inferred().unwrap_or_else(|| quote_spanned!(*span=> __a::via::named::<#ty>()))
}

fn fields(sequence: &Sequence<'_, '_>) -> TokenStream {
    let member = |(index, slot): (usize, Slot<'_, '_>)| {
        let Slot::Field(field) = slot else { return None };
        let (ty, walked, span) = (field.gated_type(SIDE), field.walked(SIDE), field.ty.span());
        let (index, described) = (sequence.place(index), described(&walked));
        let key = key_paths(Some(sequence), field, &index);
        let member = match (default::literal(field), default::value(field)) {
            _ if field.attrs.flatten.is_present() => {
                quote_spanned!(span=> __m.flattened::<#ty>(#index);)
            }
            _ if field.attrs.extension_group.is_present() => {
                quote_spanned!(span=> __m.group::<#ty>(#index);)
            }
            _ if field.attrs.defined_by.is_some() && !field.has_empty_default() => {
                quote_spanned!(span=> __m.member_of(#described, #index);)
            }
            (Some(view), _) => quote_spanned!(span=> __m.literal::<#ty>(#index, #view);),
            (_, Some(value)) if field.conversion.is_some() => {
                let shown = walked.shown(&quote!(&__default), SIDE);
                quote_spanned!(span=> let __default = #value; __m.defaulted(#index, #shown);)
            }
            (_, Some(_)) => {
                let stated = default::stated(field, SIDE);
                quote_spanned!(span=> __m.defaulted(#index, &(#stated).value::<__Checked<#ty>>());)
            }
            _ => quote_spanned!(span=> __m.member_of(#described, #index);),
        };
        Some(quote!(#key #member))
    };
    sequence.slots.iter().copied().enumerate().filter_map(member).collect()
}

/// Says where the keys of `field`, the member at `index`, are.
fn key_paths(
    sequence: Option<&Sequence<'_, '_>>,
    field: &Field<'_>,
    index: &TokenStream,
) -> TokenStream {
    let Some(keys) = &field.attrs.defined_by else { return TokenStream::new() };
    let own = keys.own.iter().filter_map(|path| {
        let holder = sequence?.place(sequence?.holder(path)?.0);
        let names = path.steps.iter().filter_map(|step| match step {
            Step::Field(member) => Some(quote!(#member).to_string().replace("r#", "")),
            Step::Method(name) => Some(name.to_string()),
            Step::Try => None,
        });
        let names = Vec::from_iter(names).join(".");
        Some(quote!(__m.keyed(#index, __a::Some(#holder), #names);))
    });
    let outer = (0..keys.outer).map(|_| quote!(__m.keyed(#index, __a::None, "");));
    outer.chain(own).collect()
}

fn variants(container: &Container<'_>) -> TokenStream {
    let (mut steps, mut tables) = (TokenStream::new(), 0);
    let (key_type, make) = open::key_type(container);
    for (index, variant) in container.known().enumerate() {
        if variant.fields.style == Style::Sequence {
            tables += 1;
            let table = shape::table_at(tables, SIDE);
            let fields = fields(&Sequence::new(container, &variant.fields, &variant.attrs, tables));
            steps.extend(quote!(__m.fields(#index, #table, |__m| { #fields });));
        } else if !variant.attrs.absent.is_present() {
            steps.extend(variant.fields.single().map(|it| key_paths(None, it, &quote!(#index))));
            let null = Walked::plain(quote!(()), variant.ident.span());
            let ty = described(&variant.fields.single().map_or(null, |it| it.walked(SIDE)));
            steps.extend(quote_spanned!(variant.ident.span()=> __m.member_of(#ty, #index);));
        }
        let keys = variant.keys().into_iter().map(&make);
        if container.is_keyless() {
            steps.extend(quote!(__m.keys(#index, &[]);));
        } else if let Some(len) = open::arity(container) {
            let parts = Vec::from_iter((0..len).map(syn::Index::from));
            steps.extend(keys.map(
                |key| quote!(let __key: #key_type = #key; __m.keys(#index, &[#(&__key.#parts),*]);),
            ));
        } else {
            steps.extend(quote!(#(__m.key::<#key_type>(#index, &#keys);)*));
        }
    }
    if container.kind == Kind::Open && container.unknown().is_some() {
        steps.extend(quote!(__m.unknown();));
    }
    steps
}
