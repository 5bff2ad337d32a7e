//! A SEQUENCE or SET: a struct, or a variant with fields.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Description, Filling, Showing, Side, default, keys, shape};
use crate::attr::Attrs;
use crate::model::{Container, Field, Fields, Slot};

/// The members of one SEQUENCE or SET.
pub struct Sequence<'f, 'a> {
    pub container: &'f Container<'a>,
    fields: &'f Fields<'a>,
    attrs: &'f Attrs,
    pub slots: Vec<Slot<'f, 'a>>,
    /// The index of its table among those of the type. A struct has 0, and its fields are reached
    /// through `self`. Those of a variant are reached by their bindings.
    pub table: usize,
}

pub fn describe(container: &Container<'_>, side: Side) -> Description {
    let (attrs, sequence) = (&container.attrs, Sequence::of(container));
    let automatic = attrs.automatic_tags.is_present();
    let table =
        sequence.describe(automatic, attrs.hot.is_present(), container.input.ident.span(), side);
    Description { shape: sequence.shape(), tables: vec![table], ..Description::default() }
}

pub fn show(container: &Container<'_>, side: Side) -> Showing {
    let sequence = Sequence::of(container);
    Showing { fields: Some(sequence.show(0, side)), parts: sequence.parts() }
}

pub fn fill(container: &Container<'_>) -> Filling {
    let sequence = Sequence::of(container);
    // With `Self`, a field type that Rust refuses would be reported again.
    let build = Some(sequence.build(0, &quote!(__Checked::<Self>)));
    Filling { fields_mut: Some(sequence.fill(0)), build, ..Filling::default() }
}

/// The `elements` as a tuple, nested so that none has more than 16. Each tuple is put in `wrapper`.
fn tuple(mut elements: Vec<TokenStream>, wrapper: &TokenStream) -> TokenStream {
    let wrap = |elements: &[TokenStream]| match wrapper.is_empty() {
        true => quote!((#(#elements,)*)),
        false => quote!(#wrapper((#(#elements,)*))),
    };
    while elements.len() > 16 {
        elements = elements.chunks(16).map(wrap).collect();
    }
    wrap(&elements)
}

impl<'f, 'a> Sequence<'f, 'a> {
    pub fn new(
        container: &'f Container<'a>,
        fields: &'f Fields<'a>,
        attrs: &'f Attrs,
        table: usize,
    ) -> Self {
        Self { container, fields, attrs, slots: fields.slots(attrs.extensible.is_present()), table }
    }

    pub fn of(container: &'f Container<'a>) -> Self {
        Self::new(container, &container.fields, &container.attrs, 0)
    }

    pub fn shape(&self) -> TokenStream {
        if self.attrs.set.is_present() {
            quote!(__a::Shape::SET)
        } else {
            quote!(__a::Shape::SEQUENCE)
        }
    }

    pub fn describe(&self, automatic: bool, hot: bool, span: Span, side: Side) -> TokenStream {
        let form = if self.attrs.set.is_present() { quote!(Set) } else { quote!(Sequence) };
        let extensible = self.attrs.extensible.is_present();
        let entry = |(index, slot): (usize, &Slot<'_, '_>)| match slot {
            Slot::Field(field) => {
                (self.entry(index, field, automatic, side), field.name(), field.identifier())
            }
            Slot::UnknownAdditions(field) => (
                quote!(__a::Component::UNKNOWN_ADDITIONS),
                field.map(Field::name).unwrap_or_default(),
                String::new(),
            ),
        };
        let head = quote!(__a::Head::new(__a::Form::#form, #automatic, #extensible, #hot));
        let entries: Vec<_> = self.slots.iter().enumerate().map(entry).collect();
        match self.flattens() {
            true => self.flattened_table(&head, span, &entries, side),
            false => shape::table(&head, span, &entries),
        }
    }

    /// The field that is the one key of `field`, and its index.
    fn key_of(&self, field: &Field<'_>) -> Option<(usize, &'f Field<'a>)> {
        self.holder(field.attrs.defined_by.as_ref().filter(|keys| keys.is_plain())?.own.first()?)
    }

    /// The fields that have a key in this type.
    pub fn open_fields(&self) -> impl Iterator<Item = &'f Field<'a>> {
        self.fields
            .encoded()
            .filter(|field| field.attrs.defined_by.iter().any(|it| !it.own.is_empty()))
    }

    /// The places that keys need: for the own open fields, and those that may be in the flattened
    /// fields among the first `count` slots.
    fn open_slots(&self, count: usize) -> TokenStream {
        let slots = self.entries_and(self.open_fields().count(), count, Side::Decoding);
        if self.flattens() { quote!({ #slots }) } else { slots }
    }

    fn entry(&self, index: usize, field: &Field<'_>, automatic: bool, side: Side) -> TokenStream {
        let (attrs, ty) = (&field.attrs, field.gated_type(side));
        let last_key = attrs.defined_by.as_ref().and_then(|keys| self.holder(keys.own.last()?));
        let after =
            last_key.map(|(at, _)| at).max(self.key_before(index)).map(|at| quote!(.after(#at)));
        if let Some(span) = attrs.find("extension_group") {
            let shape = keys::satisfied(
                quote_spanned!(span=> <#ty as __a::Described<__Checked<#side>>>::__SHAPE),
                field,
            );
            return quote_spanned!(span=> __a::Component::group(<#ty as __a::Described<__Checked<#side>>>::__TABLES, #shape, #automatic) #after);
        }
        let mut shape = shape::tagged(field.member_shape(None, side), attrs);
        if let Some(span) = attrs.find("default").filter(|_| !field.has_keyed_default()) {
            shape = match default::literal(field) {
                Some(view) => quote_spanned!(span=> #shape.defaulted_to(#view)),
                None => quote_spanned!(span=> #shape.defaulted()),
            };
        }
        let span = attrs.span("defined_by");
        if let Some(kind) = self.key_kind(field) {
            shape = quote_spanned!(span=> #shape.keyed_by(#kind));
        }
        let entry = match self.key_of(field) {
            Some((index, _)) => quote_spanned!(span=> __a::Component::keyed(#shape, #index)),
            None => {
                let shape = keys::satisfied(shape, field);
                quote_spanned!(field.span()=> __a::Component::field(#shape) #after)
            }
        };
        match attrs.find("extension") {
            Some(span) => quote_spanned!(span=> #entry.added_field()),
            None => entry,
        }
    }

    pub fn parts(&self) -> Vec<TokenStream> {
        let part = |slot: &Slot<'_, '_>| match slot {
            Slot::Field(field) if field.attrs.flatten.is_present() => {
                let layout = field.walked(Side::Encoding).layout();
                quote!(#layout.flattened())
            }
            Slot::Field(field) => field.walked(Side::Encoding).layout(),
            Slot::UnknownAdditions(field) => shape::kept_layout(*field),
        };
        self.slots.iter().map(part).collect()
    }

    /// A reference to `field`: shared, or with `mutability` unique.
    pub fn reference(&self, field: &Field<'_>, mutability: &TokenStream) -> TokenStream {
        let (member, binding) = (&field.member, field.binding());
        if self.table > 0 {
            return quote!(#binding);
        }
        // An error about the field is shown at its type.
        quote_spanned!(binding.span()=> &#mutability self.#member)
    }

    /// Shows the fields to `__v`, as those of the variant `index`.
    pub fn show(&self, index: usize, side: Side) -> TokenStream {
        let element = |slot: &Slot<'_, '_>| {
            let reference = |field: &Field<'_>| field.gated(self.reference(field, &quote!()), side);
            let field = match *slot {
                Slot::Field(field) => field,
                Slot::UnknownAdditions(field) => {
                    let kept = field.map_or(quote!(&()), reference);
                    return quote!(__a::Additions(#kept));
                }
            };
            let (own, ty) = (reference(field), field.keyed_type(side));
            let mut element = field.walked(side).shown(&own, side);
            if field.attrs.flatten.is_present() {
                quote!(__a::Flatten::<_, 0>(#element))
            } else if let Some(keys) = &field.attrs.defined_by {
                let (span, narrowing) =
                    (field.attrs.span("defined_by"), self.narrowing(field, keys, side));
                let selected = match self
                    .key_of(field)
                    .map(|(_, key)| field.keyed_by(key, reference(key), side))
                {
                    Some(key) => {
                        quote_spanned!(span=> <#ty as __a::Keyed<__Checked<#side>, _>>::__select({ let __key: __Checked<&_> = #key; __key }))
                    }
                    None => quote!({ let __before = 0u16; #narrowing }),
                };
                if let Some(stated) =
                    default::stated(field, side).filter(|_| field.has_keyed_default())
                {
                    element = quote!(__a::unless(#element, |__c| (#stated).leaves_out::<#side>({ let __own: __Checked<&_> = #own; __own }, __c, #selected)));
                } else if let Some(is_default) = default::test(field, &own, side) {
                    element = quote!(__a::unless(#element, |__c| #is_default));
                } else if field.attrs.extension_group.is_present() {
                    element = quote!(__a::Group(#element));
                }
                match keys.outer {
                    0 => quote_spanned!(span=> __a::Chosen(#element, #selected)),
                    _ if keys.own.is_empty() => element,
                    _ => quote!(__a::keys::Narrowed(#element, |__before: __a::u16| #narrowing)),
                }
            } else if field.attrs.extension_group.is_present() {
                quote!(__a::Group(#element))
            } else if let Some(is_default) = default::test(field, &own, side) {
                quote!(__a::unless(#element, |__c| #is_default))
            } else {
                element
            }
        };
        let (table, len) = (self.table, self.slots.len());
        let words = match (self.flattens(), self.entries_and(len, len, side)) {
            (true, len) => quote!({ __a::usize::div_ceil(#len, 64) }),
            _ => quote::ToTokens::into_token_stream(len.div_ceil(64)),
        };
        let fields =
            tuple(self.slots.iter().map(|slot| self.keeping(element(slot))).collect(), &quote!());
        quote!(__v.members::<#side, Self, #table, #words>(#index, #fields))
    }

    /// The runtime's kind of member, unless it is a plain one.
    fn kind(&self, index: usize) -> Option<TokenStream> {
        let Slot::Field(field) = self.slots[index] else { return Some(quote!(__a::Additions)) };
        let (attrs, number) = (&field.attrs, default::number(self.table, index));
        let mut kind = attrs.extension_group.is_present().then(|| quote!(__a::Group));
        kind = kind.or(attrs.default.as_ref().map(|_| quote!(__a::Defaulted<Self, #number>)));
        let inner = |kind: Option<_>| kind.unwrap_or(quote!(__a::Plain));
        if field.conversion.is_some() {
            let (inner, walked) = (inner(kind), field.walked(Side::Decoding).incoming());
            kind = Some(quote!(__a::Converted<#inner, #walked>));
        }
        if let Some(faults) = &attrs.allow {
            let inner = inner(kind);
            kind = Some(quote!(__a::Allowing<#inner, { __a::allowed(#faults) }>));
        }
        for (slot, open) in self.open_fields().enumerate() {
            let (ty, span) = (open.ty, open.attrs.span("defined_by"));
            if open.position == field.position {
                let inner = inner(kind);
                kind = Some(quote!(__a::DefinedBy<#inner, #slot>));
            } else if self.key_of(open).is_some_and(|(key, _)| key == index) {
                let inner = inner(kind);
                kind = Some(quote_spanned!(span=> __a::KeyOf<#inner, #ty, _, #slot>));
            }
        }
        self.narrowing_kind(index, kind)
    }

    /// Each member as `plain` makes it of its field, and `special` of that and its kind.
    fn elements(
        &self,
        plain: impl Fn(Option<&Field<'_>>) -> TokenStream,
        special: impl Fn(TokenStream, TokenStream) -> TokenStream,
    ) -> Vec<TokenStream> {
        let element = |(index, slot): (usize, &Slot<'_, '_>)| {
            let field = plain(slot.field());
            if slot.field().is_some_and(|it| it.attrs.flatten.is_present()) {
                let slot = self.open_slots(index);
                return quote!(__a::Flatten::<_, #slot>(#field));
            }
            if let Some(kind) = self.kind(index) { special(field, kind) } else { field }
        };
        self.slots.iter().enumerate().map(|slot| self.keeping(element(slot))).collect()
    }

    /// `local`, behind the gates for the key fields.
    fn keyed(&self, local: TokenStream) -> TokenStream {
        let pairs = self.open_fields().filter_map(|field| Some((field, self.key_of(field)?.1)));
        pairs.fold(local, |local, (field, key)| field.keyed_by(key, local, Side::Decoding))
    }

    /// Gives `__v` the fields to fill, as those of the variant `index`.
    pub fn fill(&self, index: usize) -> TokenStream {
        let unique = |field: &Field<'_>| self.reference(field, &quote!(mut));
        let elements = self.elements(
            |field| field.map_or(quote!(&mut ()), unique),
            |field, kind| quote!(__a::with::<#kind, _>(#field)),
        );
        let (table, open) = (self.table, self.open_slots(usize::MAX));
        let (fields, resets) = (tuple(elements, &quote!()), self.fields.resets(unique));
        let visitor = self.keyed(quote!(__v));
        quote!({ #resets #visitor.members::<Self, #table, #open>(#index, #fields) })
    }

    /// Has `__b` make the fields of the variant `index`, and gives them to `constructor`.
    pub fn build(&self, index: usize, constructor: &TokenStream) -> TokenStream {
        let elements = self.elements(
            |field| {
                field
                    .map_or(quote!(()), |field| quote::ToTokens::into_token_stream(field.binding()))
            },
            |field, kind| quote!(__a::With::<_, #kind>(#field, _)),
        );
        let (table, open) = (self.table, self.open_slots(usize::MAX));
        let (pattern, fields) = (tuple(elements, &quote!(__a::Tuple)), self.fields.initialisers());
        let builder = self.keyed(quote!(__b));
        quote!(#builder.members::<#table, #open, _>(#index, |#pattern| #constructor #fields))
    }
}
