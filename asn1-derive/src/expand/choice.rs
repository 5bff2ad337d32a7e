//! A CHOICE, and the variants that it has in common with an open type.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::sequence::Sequence;
use super::{Description, Filling, Showing, Side, constant, keys, shape};
use crate::attr::Attrs;
use crate::model::{Container, Kind, Style, Variant};

/// One variant that is not `unknown`.
pub struct Alternative<'v, 'a> {
    pub variant: &'v Variant<'a>,
    pub index: usize,
    pub sequence: Option<Sequence<'v, 'a>>,
}

pub fn alternatives<'v, 'a>(container: &'v Container<'a>) -> Vec<Alternative<'v, 'a>> {
    let mut tables = 0;
    let alternative = |(index, variant): (usize, &'v Variant<'a>)| {
        let sequence = (variant.fields.style == Style::Sequence).then(|| {
            tables += 1;
            Sequence::new(container, &variant.fields, &variant.attrs, tables)
        });
        Alternative { variant, index, sequence }
    };
    container.known().enumerate().map(alternative).collect()
}

/// The struct's one SEQUENCE or SET, or those that are variants.
pub fn sequences<'v, 'a>(container: &'v Container<'a>) -> Vec<Sequence<'v, 'a>> {
    match container.kind {
        Kind::Sequence => vec![Sequence::of(container)],
        _ => alternatives(container).into_iter().filter_map(|it| it.sequence).collect(),
    }
}

impl Variant<'_> {
    pub(super) fn path(&self) -> TokenStream {
        let ident = self.ident;
        quote!(Self::#ident)
    }

    fn pattern(&self) -> TokenStream {
        let (path, bindings) = (self.path(), self.fields.bindings());
        quote!(#path #bindings)
    }
}

impl Alternative<'_, '_> {
    /// The attributes that hold the tag: the variant's, or those of its one field.
    fn tagging(&self) -> &Attrs {
        let field = self.variant.fields.single().filter(|field| field.attrs.tag().is_some());
        field.map_or(&self.variant.attrs, |field| &field.attrs)
    }

    /// The shape for a table, or `!in_table` one that does not ask whether the type has a blank.
    fn shape(&self, in_table: bool, side: Side) -> TokenStream {
        let owner = Some(&self.variant.attrs);
        let untagged = match (&self.sequence, self.variant.fields.single()) {
            (Some(sequence), _) => sequence.shape(),
            (_, Some(field)) if in_table => keys::satisfied(field.member_shape(owner, side), field),
            (_, Some(field)) => field.own_shape(owner, side),
            _ if self.variant.attrs.absent.is_present() => quote!(__a::Shape::ABSENT),
            _ => quote!(__a::Shape::NULL),
        };
        shape::tagged(untagged, self.tagging())
    }

    /// A shape with the same first tags. For a tagged variant it does not name the variant's
    /// type, which may be the enum itself.
    fn outline(&self, side: Side) -> TokenStream {
        match self.tagging().tag().map(constant::tag) {
            Some(tag) => quote!(__a::Shape::plain(#tag)),
            None => self.shape(false, side),
        }
    }
}

/// The enum's own table, whose entries `constructor` makes, and then those of its variants. Also
/// the constant that makes an `unknown` variant the blank.
pub fn describe_variants(
    container: &Container<'_>,
    head: &TokenStream,
    constructor: &str,
    side: Side,
) -> Description {
    let (alternatives, span) = (alternatives(container), container.input.ident.span());
    let entry = |each: &Alternative<'_, '_>| {
        let (variant, shape) = (each.variant, each.shape(true, side));
        let added = variant.attrs.extension.is_present().then(|| quote!(.added()));
        let style = match variant.fields.style {
            Style::Unit => quote!(.unit()),
            Style::Single => quote!(),
            Style::Sequence => quote!(.with_fields()),
        };
        let constructor = syn::Ident::new(constructor, variant.ident.span());
        let entry = quote_spanned!(variant.ident.span()=> __a::Component::#constructor(#shape) #style #added);
        (entry, variant.name(), variant.identifier())
    };
    let own = shape::table(head, span, &alternatives.iter().map(entry).collect::<Vec<_>>());
    let inner = alternatives.iter().filter_map(|Alternative { variant, sequence, .. }| {
        let (automatic, hot) =
            (container.tags_fields_of(variant), container.attrs.hot.is_present());
        Some(sequence.as_ref()?.describe(automatic, hot, variant.ident.span(), side))
    });
    let len = container.unknown().map(|_| alternatives.len()).into_iter();
    Description {
        tables: [own].into_iter().chain(inner).collect(),
        more: quote!(#(const __BLANK: __a::Option<__a::usize> = __a::Some(#len);)*),
        ..Description::default()
    }
}

pub fn describe(container: &Container<'_>, side: Side) -> Description {
    let (attrs, alternatives) = (&container.attrs, alternatives(container));
    let (automatic, extensible, hot) =
        (attrs.automatic_tags.is_present(), attrs.extensible.is_present(), attrs.hot.is_present());
    let shape = if automatic {
        let count = alternatives.len() as u32;
        quote!(__a::Shape::automatic_choice(#count, #extensible))
    } else if attrs.tag().is_some() {
        // A tagged CHOICE starts with that tag alone, and so may hold itself untagged.
        quote!(__a::Shape::choice(&const { [].as_slice() }, &[], #extensible))
    } else {
        let all = alternatives.iter().map(|each| each.outline(side));
        let roots = alternatives.iter().filter(|each| !each.variant.attrs.extension.is_present());
        let roots = roots.map(|each| each.outline(side));
        quote!(__a::Shape::choice(&const { const { &[#(#all.tags),*] }.as_slice() }, &[#(#roots),*], #extensible))
    };
    let head = quote!(__a::Head::new(__a::Form::Choice, #automatic, #extensible, #hot));
    Description { shape, ..describe_variants(container, &head, "alternative", side) }
}

/// The `unknown` variant, the method that takes what it holds, and its index.
fn unknown<'c, 'a>(container: &'c Container<'a>) -> Option<(&'c Variant<'a>, TokenStream, usize)> {
    let method = if container.kind == Kind::Open { quote!(value) } else { quote!(unknown) };
    Some((container.unknown()?, method, container.known().count()))
}

/// A `match` of `self` with these `arms`. One that is `partial` gets an arm for the others.
fn match_self(arms: &[TokenStream], partial: bool) -> Option<TokenStream> {
    let others = (partial || arms.is_empty()).then(|| quote!(_ => __v.variant(__a::usize::MAX),));
    Some(quote!(match self { #(#arms,)* #others }))
}

pub fn show(container: &Container<'_>, side: Side) -> Showing {
    let (mut arms, mut parts, mut later) = (Vec::new(), Vec::new(), Vec::new());
    for Alternative { variant, index, sequence } in alternatives(container) {
        let (pattern, fields) = (variant.pattern(), &variant.fields);
        let call = match (&sequence, fields.single()) {
            (Some(sequence), _) => sequence.show(index, side),
            (_, Some(field)) => {
                let value = field.walked(side).shown(
                    &field.gated(quote::ToTokens::to_token_stream(&field.binding()), side),
                    side,
                );
                quote!(__v.value::<#side, _>(#index, #value))
            }
            _ if variant.attrs.absent.is_present() => {
                quote!(__v.value::<#side, _>(#index, &__a::ABSENT))
            }
            _ => quote!(__v.value::<#side, _>(#index, &())),
        };
        arms.push(quote!(#pattern => #call));
        parts.push(
            sequence.as_ref().map_or_else(|| fields.layout(), |_| quote!(__a::Layout::VARIANT)),
        );
        later.extend(sequence.iter().flat_map(Sequence::parts));
    }
    if let Some((variant, method, index)) = unknown(container) {
        let (pattern, value) = (variant.pattern(), variant.fields.all[0].binding());
        arms.push(quote!(#pattern => __v.#method::<#side, _>(#index, #value)));
    }
    parts.push(match container.unknown().map(|variant| &variant.fields) {
        Some(fields) if container.kind == Kind::Open => fields.layout(),
        fields => shape::kept_layout(fields.and_then(|fields| fields.single())),
    });
    Showing { fields: match_self(&arms, false), parts: [parts, later].concat() }
}

pub fn fill(container: &Container<'_>) -> Filling {
    let (mut fills, mut builds, mut units) = (Vec::new(), Vec::new(), Vec::new());
    let mut partial = false;
    for Alternative { variant, index, sequence } in alternatives(container) {
        let (pattern, constructor, fields) = (variant.pattern(), variant.path(), &variant.fields);
        if let Some(sequence) = sequence {
            let fill = sequence.fill(index);
            fills.push(quote!(#pattern => #fill));
            builds.push((index, sequence.build(index, &constructor)));
        } else if let Some(field) = fields.single() {
            let (binding, make) = (field.binding(), fields.maker(&constructor));
            let resets = fields.resets(|field| quote::ToTokens::to_token_stream(&field.binding()));
            match field.conversion {
                Some(_) => partial = true,
                None => fills.push(quote!(#pattern => { #resets __v.value(#index, #binding) })),
            }
            builds.push((index, quote!(__b.value(#index, #make))));
        } else {
            fills.push(quote!(#pattern => __v.value(#index, &mut ())));
            units.push((index, constructor));
        }
    }
    let mut more = unit_method(&units);
    if let Some((variant, method, index)) = unknown(container) {
        let (pattern, ident, value) =
            (variant.pattern(), variant.ident, variant.fields.all[0].binding());
        fills.push(quote!(#pattern => __v.#method(#index, #value)));
        let (build, blank) = match container.kind {
            Kind::Open => (quote!(value(#index, Self::#ident)), quote!(Decode::__blank)),
            _ => (quote!(unknown(Self::#ident)), quote!(blank_alternative)),
        };
        builds.push((index, quote!(__b.#build)));
        let gated = |value| variant.fields.all[0].gated(value, Side::Decoding);
        let (kept, blank) =
            (gated(quote!(__a::refused(__d, __bare)?)), gated(quote!(__a::#blank())));
        if container.kind == Kind::Open {
            more.extend(quote!(#[inline] fn __refused<__D: __a::Decoder<'__de>>(__d: &mut __D, __bare: __a::bool) -> __a::Step<Self> {
                let __kept: __Checked<_> = #kept;
                __a::Ok(Self::#ident(__kept))
            }));
        }
        more.extend(quote!(#[inline] fn __blank() -> Self { let __blank: __Checked<_> = #blank; Self::#ident(__blank) }));
    }
    let last = if units.is_empty() { builds.pop().map(|(_, last)| last) } else { None };
    let (last, (indexes, builds)): (_, (Vec<_>, Vec<_>)) =
        (last.unwrap_or(quote!(__b.unit())), builds.into_iter().unzip());
    let build = Some(quote!(match __b.index() { #(#indexes => #builds,)* _ => #last }));
    Filling { fields_mut: match_self(&fills, partial), build, more }
}

/// The method that gives each of the variants without data by its index.
pub fn unit_method(units: &[(usize, TokenStream)]) -> TokenStream {
    let Some(((_, last), others)) = units.split_last() else { return TokenStream::new() };
    let arms = others.iter().map(|(index, variant)| quote!(#index => #variant,));
    quote!(#[inline] fn __unit(__i: __a::usize) -> Self { match __i { #(#arms)* _ => #last } })
}
