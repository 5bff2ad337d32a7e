//! What a type and its attributes mean in ASN.1.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use crate::attr::{Attrs, Errors, Keys, ungrouped};
use crate::written::is_fixed;

pub struct Container<'a> {
    pub input: &'a syn::DeriveInput,
    pub attrs: Attrs,
    pub kind: Kind,
    /// The fields of a struct.
    pub fields: Fields<'a>,
    pub variants: Vec<Variant<'a>>,
    /// The type's own `via`.
    pub conversion: Option<Conversion>,
}

/// How a value is turned into the type that is encoded, and back. The number tells this use from
/// the others in the type.
pub enum Conversion {
    Via(Box<syn::Type>, usize),
    With(syn::Path, usize),
    /// That of each element.
    Each(Box<Conversion>),
}

impl Conversion {
    fn new(attrs: &Attrs, number: usize) -> Option<Self> {
        match (&attrs.via, &attrs.with) {
            (Some(wire), _) => Some(Self::Via(Box::new(wire.0.clone()), number)),
            (_, Some(module)) => Some(Self::With(module.0.clone(), number)),
            _ => Self::of_elements(attrs, number),
        }
    }

    pub fn of_elements(attrs: &Attrs, number: usize) -> Option<Self> {
        Self::new(&attrs.each.as_ref()?.0, number).map(|each| Self::Each(Box::new(each)))
    }

    /// The type that `via` names, here or for the elements.
    pub fn wire(&self) -> Option<&syn::Type> {
        match self {
            Self::Via(wire, _) => Some(wire),
            Self::With(..) => None,
            Self::Each(inner) => inner.wire(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A SEQUENCE, or with `set` a SET.
    Sequence,
    /// `Name ::= Inner`, where a unit struct has NULL for `Inner`.
    Named,
    Via,
    /// A struct of `bool`s as named bits.
    Flags,
    Choice,
    Enumerated,
    /// An INTEGER with named numbers.
    Numbers,
    Open,
}

/// The fields of a struct or of a variant.
#[derive(Default)]
pub struct Fields<'a> {
    pub all: Vec<Field<'a>>,
    pub style: Style,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    /// No fields: NULL.
    #[default]
    Unit,
    /// One unnamed field that is encoded: that field's type.
    Single,
    Sequence,
}

pub struct Field<'a> {
    pub member: syn::Member,
    pub ty: &'a syn::Type,
    pub attrs: Attrs,
    /// The field's place among all of them, which names its binding.
    pub position: usize,
    pub conversion: Option<Conversion>,
    pub role: Option<Role>,
    /// Whether it is encoded, and its type, its wire type or that of a key field before it may name a
    /// parameter that is no lifetime.
    pub is_generic: bool,
    /// Whether that is so, or its DEFAULT may name one.
    pub has_generic_default: bool,
}

/// What a field is whose type follows from its attribute. Each is named as the runtime's trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Group,
    Additions,
    Alternative,
    Item,
    Number,
    NamedBit,
    UnnamedBits,
}

impl Role {
    fn of(kind: Kind, attrs: &Attrs, owner: &Attrs) -> Option<Self> {
        let in_unknown = owner.unknown.is_present();
        match kind {
            Kind::Choice if in_unknown => Some(Self::Alternative),
            Kind::Enumerated if in_unknown => Some(Self::Item),
            Kind::Numbers if in_unknown => Some(Self::Number),
            Kind::Flags if attrs.unknown.is_present() => Some(Self::UnnamedBits),
            Kind::Flags => Some(Self::NamedBit),
            _ if attrs.unknown.is_present() => Some(Self::Additions),
            _ if attrs.extension_group.is_present() => Some(Self::Group),
            _ => None,
        }
    }
}

pub struct Variant<'a> {
    pub ident: &'a syn::Ident,
    pub attrs: Attrs,
    pub fields: Fields<'a>,
    pub discriminant: Option<&'a syn::Expr>,
}

/// An entry of the table of a SEQUENCE or SET.
#[derive(Clone, Copy)]
pub enum Slot<'f, 'a> {
    Field(&'f Field<'a>),
    /// The place of the unknown additions, with the field that keeps them.
    UnknownAdditions(Option<&'f Field<'a>>),
}

impl<'f, 'a> Slot<'f, 'a> {
    pub fn field(self) -> Option<&'f Field<'a>> {
        match self {
            Self::Field(field) => Some(field),
            Self::UnknownAdditions(field) => field,
        }
    }
}

impl<'a> Container<'a> {
    pub fn new(input: &'a syn::DeriveInput, errors: &mut Errors) -> Self {
        let attrs = Attrs::new(&input.attrs, errors);
        let (mut fields, mut variants) = (Fields::default(), Vec::new());
        match &input.data {
            syn::Data::Struct(data) => fields = Fields::new(&data.fields, &attrs, errors),
            syn::Data::Enum(data) => {
                variants.extend(data.variants.iter().map(|variant| Variant::new(variant, errors)))
            }
            syn::Data::Union(data) => {
                errors.at(data.union_token.span, "a union has no ASN.1 meaning: use an enum")
            }
        }
        let has_data =
            |variant: &Variant<'_>| !variant.is_unknown() && variant.fields.style != Style::Unit;
        let kind = match &input.data {
            _ if attrs.via.is_some() => Kind::Via,
            syn::Data::Enum(_) if attrs.open.is_some() => Kind::Open,
            syn::Data::Enum(_) if attrs.integer.is_present() => Kind::Numbers,
            syn::Data::Enum(_) if attrs.choice.is_present() || variants.iter().any(has_data) => {
                Kind::Choice
            }
            syn::Data::Enum(_) => Kind::Enumerated,
            _ if fields.style != Style::Sequence => Kind::Named,
            _ if attrs.bits.is_present() => Kind::Flags,
            _ => Kind::Sequence,
        };
        // The `defined_by` of an only field may stand outside it.
        for (fields, owner) in
            variants.iter_mut().map(|it| (&mut it.fields, &it.attrs)).chain([(&mut fields, &attrs)])
        {
            let is_single = fields.style == Style::Single;
            for field in fields.all.iter_mut().filter(|it| is_single && !it.attrs.skip.is_present())
            {
                field.attrs.defined_by = field.attrs.defined_by.take().or(owner.defined_by.clone());
            }
        }
        let owned = variants.iter_mut().map(|it| (&mut it.fields, &it.attrs));
        let mut numbers = 0..;
        for (fields, owner) in owned.chain([(&mut fields, &attrs)]).filter(|_| kind != Kind::Via) {
            // The `each` of an only field may stand outside it.
            let outer = Some(owner).filter(|_| fields.style == Style::Single);
            let mut generic = Vec::new();
            let all = fields.all.iter_mut().zip(&mut numbers);
            for (field, number) in all.filter(|(it, _)| !it.attrs.skip.is_present()) {
                let outside = || Conversion::of_elements(outer?, number);
                field.conversion = Conversion::new(&field.attrs, number).or_else(outside);
                field.role = Role::of(kind, &field.attrs, owner);
                let wire = field.conversion.iter().filter_map(Conversion::wire);
                field.is_generic = !wire.chain([field.ty]).all(|ty| is_fixed(&input.generics, ty));
                let mut keys = field.attrs.defined_by.iter().flat_map(|it| &it.own);
                field.is_generic |= keys.any(|it| generic.contains(&it.field));
                generic.extend(field.is_generic.then(|| field.member.clone()));
                let default = field.attrs.default.as_ref().and_then(|it| it.0.as_ref());
                field.has_generic_default =
                    field.is_generic || !is_fixed(&input.generics, &default);
            }
        }
        let conversion = Conversion::new(&attrs, 0).filter(|_| kind == Kind::Via);
        Self { input, attrs, kind, fields, variants, conversion }
    }

    /// The fields of the struct, or those of all variants.
    pub fn all_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.variants.iter().flat_map(|variant| &variant.fields.all).chain(&self.fields.all)
    }

    /// The fields that are encoded as their own type.
    pub fn plain_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        let is_plain = |it: &&Field<'_>| !it.attrs.skip.is_present() && it.conversion.is_none();
        self.all_fields().filter(|_| self.kind != Kind::Via).filter(is_plain)
    }

    /// The fields that have keys from outside the type.
    pub fn inheritors(&self) -> impl Iterator<Item = (&Field<'a>, &Keys)> {
        let keyed = self.all_fields().filter_map(|it| Some((it, it.attrs.defined_by.as_ref()?)));
        keyed.filter(|(_, keys)| keys.outer > 0)
    }

    /// The variants that are not `unknown`.
    pub fn known(&self) -> impl Iterator<Item = &Variant<'a>> + Clone {
        self.variants.iter().filter(|variant| !variant.is_unknown())
    }

    pub fn unknown(&self) -> Option<&Variant<'a>> {
        self.variants.iter().find(|variant| variant.is_unknown())
    }

    /// Whether this is an open type whose variants all have the key `()`. With several, it needs an
    /// `unknown` variant for a value that fits more than one.
    pub fn is_keyless(&self) -> bool {
        let is_unit =
            |key: &syn::Expr| matches!(ungrouped(key), syn::Expr::Tuple(it) if it.elems.is_empty());
        let count = self.known().count();
        self.attrs.open.as_ref().is_some_and(|open| open.0.is_none())
            && self.known().all(|variant| matches!(variant.keys()[..], [only] if is_unit(only)))
            && (count == 1 || (count > 1 && self.unknown().is_some()))
    }

    /// Whether the members of the SEQUENCE that `variant` is get automatic tags. As in a module
    /// with AUTOMATIC TAGS, they do unless one has a tag of its own.
    pub fn tags_fields_of(&self, variant: &Variant<'_>) -> bool {
        variant.attrs.automatic_tags.is_present()
            || (self.attrs.automatic_tags.is_present()
                && variant.fields.all.iter().all(|field| field.attrs.tag().is_none()))
    }
}

impl<'a> Fields<'a> {
    fn new(fields: &'a syn::Fields, owner: &Attrs, errors: &mut Errors) -> Self {
        let all: Vec<_> = (fields.iter().zip(fields.members()).enumerate())
            .map(|(position, (field, member))| Field {
                member,
                ty: &field.ty,
                attrs: Attrs::new(&field.attrs, errors),
                position,
                conversion: None,
                role: None,
                is_generic: false,
                has_generic_default: false,
            })
            .collect();
        let encoded = all.iter().filter(|field| !field.attrs.skip.is_present()).count();
        let style = match fields {
            syn::Fields::Unit => Style::Unit,
            syn::Fields::Unnamed(_) if encoded == 1 && !owner.set.is_present() => Style::Single,
            _ => Style::Sequence,
        };
        Self { all, style }
    }

    /// The fields that are neither `skip` nor `unknown`.
    pub fn encoded(&self) -> impl Iterator<Item = &Field<'a>> + Clone {
        self.all
            .iter()
            .filter(|field| !field.attrs.skip.is_present() && !field.attrs.unknown.is_present())
    }

    pub fn unknown(&self) -> Option<&Field<'a>> {
        self.all.iter().find(|field| field.attrs.unknown.is_present())
    }

    /// The one field of [`Style::Single`].
    pub fn single(&self) -> Option<&Field<'a>> {
        self.all.iter().find(|field| self.style == Style::Single && !field.attrs.skip.is_present())
    }

    /// The entries of the table: the encoded fields, and the place of the unknown additions.
    ///
    /// That place is after the last addition. Without additions it is where the `unknown` field
    /// stands, so that a second root list can follow it.
    pub fn slots(&self, extensible: bool) -> Vec<Slot<'_, 'a>> {
        let mut slots: Vec<_> = self.encoded().map(Slot::Field).collect();
        if extensible {
            let last_addition = self.encoded().filter(|field| field.is_addition()).last();
            let after = last_addition.or(self.unknown()).map_or(usize::MAX, |field| field.position);
            slots.insert(
                self.encoded().filter(|field| field.position <= after).count(),
                Slot::UnknownAdditions(self.unknown()),
            );
        }
        slots
    }
}

impl Field<'_> {
    pub fn is_addition(&self) -> bool {
        self.attrs.extension.is_present() || self.attrs.extension_group.is_present()
    }

    /// Whether it has `defined_by` and `default = []`: an empty list, which goes with any key.
    pub fn has_empty_default(&self) -> bool {
        let stated = self.attrs.default.as_ref().and_then(|it| it.0.as_ref()).map(ungrouped);
        self.attrs.defined_by.is_some()
            && matches!(stated, Some(syn::Expr::Array(all)) if all.elems.is_empty())
    }

    /// Whether it has a DEFAULT that depends on its key.
    pub fn has_keyed_default(&self) -> bool {
        self.attrs.default.is_some() && self.attrs.defined_by.is_some() && !self.has_empty_default()
    }

    pub fn span(&self) -> Span {
        match &self.member {
            syn::Member::Named(ident) => ident.span(),
            syn::Member::Unnamed(_) => self.ty.span(),
        }
    }

    pub fn name(&self) -> String {
        match &self.member {
            syn::Member::Named(ident) => ident.unraw().to_string(),
            syn::Member::Unnamed(index) => index.index.to_string(),
        }
    }

    pub fn identifier(&self) -> String {
        match &self.member {
            syn::Member::Named(_) => identifier(&self.attrs, &self.name()),
            syn::Member::Unnamed(index) => {
                identifier(&self.attrs, &format!("field{}", index.index))
            }
        }
    }
}

impl<'a> Variant<'a> {
    fn new(variant: &'a syn::Variant, errors: &mut Errors) -> Self {
        let attrs = Attrs::new(&variant.attrs, errors);
        let fields = Fields::new(&variant.fields, &attrs, errors);
        Self {
            ident: &variant.ident,
            attrs,
            fields,
            discriminant: variant.discriminant.as_ref().map(|(_, expr)| expr),
        }
    }

    pub fn is_unknown(&self) -> bool {
        self.attrs.unknown.is_present()
    }

    /// The keys that select this variant of an open type.
    pub fn keys(&self) -> Vec<&syn::Expr> {
        match self.attrs.key.as_ref().map(|key| ungrouped(&key.0)) {
            Some(syn::Expr::Array(keys)) => keys.elems.iter().collect(),
            key => key.into_iter().collect(),
        }
    }

    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    pub fn identifier(&self) -> String {
        identifier(&self.attrs, &self.name())
    }
}

/// The ASN.1 identifier: what `name` says, or else the Rust name in lower camel case.
fn identifier(attrs: &Attrs, rust: &str) -> String {
    if let Some(name) = &attrs.name {
        return name.0.value();
    }
    let mut identifier = String::new();
    for word in rust.split('_') {
        let mut chars = word.chars();
        let first = chars.next().into_iter();
        if identifier.is_empty() {
            identifier.extend(first.flat_map(char::to_lowercase));
        } else {
            identifier.extend(first.flat_map(char::to_uppercase));
        }
        identifier.extend(chars);
    }
    identifier
}
