//! Keys that are not one field beside their open type: inside a field, outside the type, or
//! several. The runtime's `keys` says how they are passed.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::sequence::Sequence;
use super::{Description, Side, choice, default, generics};
use crate::attr::{Keys, Path, Step};
use crate::model::{Container, Field, Kind};

/// The trait by which a type takes the key at `position` of `len`, which is a `key`.
fn taker(side: &impl ToTokens, key: &TokenStream, position: usize, len: usize) -> TokenStream {
    match len {
        1 => quote!(__a::Keyed<#side, #key>),
        _ => quote!(__a::keys::KeyedAt<#side, #key, #position, #len>),
    }
}

/// What `field`, whose type is `ty`, selects for `__key`, the key at `position`, after the
/// selection `__before`.
fn selection(
    (field, ty): (&Field<'_>, &dyn ToTokens),
    keys: &Keys,
    position: usize,
    side: Side,
    key: &TokenStream,
) -> TokenStream {
    let span = field.attrs.span("defined_by");
    let taker = taker(&side, key, position, keys.len());
    super::hygiene::unify(match keys.len() {
        1 => quote_spanned!(span=> <#ty as #taker>::__select(__key)),
        _ => quote_spanned!(span=> <#ty as #taker>::__narrow(__before, __key)),
    })
}

/// A reference to the key at the end of `path`, from a `reference` to its field. Where an `Option`
/// on the way is `None`, it evaluates `absent`.
fn reach(path: &Path, reference: &TokenStream, absent: &TokenStream) -> TokenStream {
    let (mut place, mut is_call) = (quote!((*#reference)), false);
    for step in &path.steps {
        place = match step {
            Step::Field(member) => quote!(#place.#member),
            Step::Method(name) => quote!(#place.#name()),
            Step::Try => {
                // The error for what is no `Option` is then the same in both derives.
                let as_ref = syn::Ident::new("as_ref", path.field.span());
                let option = if is_call { place } else { quote!(#place.#as_ref()) };
                quote!((*match #option { __a::Some(__some) => __some, __a::None => #absent }))
            }
        };
        is_call = matches!(step, Step::Method(_));
    }
    if is_call { place } else { quote!(&#place) }
}

/// What [`selection`] gives for the own key number `nth`, which is found from `reference` to its field.
fn narrowed(
    field: &Field<'_>,
    keys: &Keys,
    nth: usize,
    reference: &TokenStream,
    side: Side,
) -> TokenStream {
    let key = reach(&keys.own[nth], reference, &quote!(break '__key __a::u16::MAX));
    let selection =
        selection((field, &field.keyed_type(side)), keys, keys.outer + nth, side, &quote!(_));
    let label =
        keys.own[nth].steps.iter().any(|it| matches!(it, Step::Try)).then(|| quote!('__key:));
    quote!(#label { let __key = #key; #selection })
}

/// A statement that compiles if `field` takes its own key number `nth`, which lies in `holder`.
pub fn check(field: &Field<'_>, nth: usize, holder: &Field<'_>, side: Side) -> Option<TokenStream> {
    let (keys, ty) = (field.attrs.defined_by.as_ref()?, holder.ty);
    let selection = narrowed(field, keys, nth, &quote!(__field), side);
    Some(quote!(let _ = |__before: __a::u16, __field: &#ty| #selection;))
}

impl<'f, 'a> Sequence<'f, 'a> {
    /// The field in which `path` starts, and its index.
    pub fn holder(&self, path: &Path) -> Option<(usize, &'f Field<'a>)> {
        let fields = self.slots.iter().enumerate().filter_map(|(at, it)| Some((at, it.field()?)));
        fields.into_iter().find(|(_, field)| field.member == path.field)
    }

    /// A constant for the kind of the key of `field`, if it has just one, and that in this type.
    pub fn key_kind(&self, field: &Field<'_>) -> Option<TokenStream> {
        let path = field.attrs.defined_by.as_ref().filter(|keys| keys.len() == 1)?.own.first()?;
        let (ty, key) = (self.holder(path)?.1.ty, reach(path, &quote!(__field), &quote!(loop {})));
        Some(quote!(__a::check::key_kind::<#ty, _>(&|__field| {
            use __a::check::{OfKind as _, OfNoKind as _};
            (&&__a::check::KeyField(#key)).kind()
        })))
    }

    /// The fields that have a key in this type, which is not just one field.
    fn narrowed_fields(&self) -> impl Iterator<Item = (usize, &'f Field<'a>, &'f Keys)> {
        let all = self.open_fields().enumerate();
        let all = all.filter_map(|(slot, it)| Some((slot, it, it.attrs.defined_by.as_ref()?)));
        all.filter(|(.., keys)| !keys.is_plain())
    }

    /// Tells the own key number `nth` of the open member `slot` from the others of the type.
    fn key_number(&self, slot: usize, nth: usize) -> usize {
        default::number(self.table, slot) << 3 | nth
    }

    /// An expression for what the own keys of `field` make of the selection `__before`.
    pub fn narrowing(&self, field: &Field<'_>, keys: &Keys, side: Side) -> TokenStream {
        let steps = keys.own.iter().enumerate().filter_map(|(nth, path)| {
            Some(narrowed(field, keys, nth, &self.reference(self.holder(path)?.1, &quote!()), side))
        });
        quote!({ #(let __before: __a::u16 = #steps;)* __before })
    }

    /// `kind`, of the member at `index`, with the work for each such key that is in that member.
    pub fn narrowing_kind(
        &self,
        index: usize,
        mut kind: Option<TokenStream>,
    ) -> Option<TokenStream> {
        let mut is_late = false;
        for (slot, field, keys) in self.narrowed_fields() {
            let is_own = self.slots[index].field().is_some_and(|it| it.position == field.position);
            is_late |= is_own && keys.own.len() > 1;
            for (nth, path) in keys.own.iter().enumerate() {
                if self.holder(path).is_some_and(|(at, _)| at == index) {
                    let (inner, number) =
                        (kind.unwrap_or(quote!(__a::Plain)), self.key_number(slot, nth));
                    let first = nth == 0;
                    kind = Some(quote!(__a::keys::Narrows<#inner, Self, #number, #slot, #first>));
                    is_late |= !first;
                }
            }
        }
        // A key that is put off must select nothing until it is read.
        let is_open = self.slots[index].field().is_some_and(|it| it.attrs.defined_by.is_some());
        let is_key = self
            .open_fields()
            .flat_map(|it| &it.attrs.defined_by)
            .flat_map(|it| &it.own)
            .any(|path| self.holder(path).is_some_and(|(at, _)| at == index));
        kind.map(
            |kind| {
                if is_late || (is_open && is_key) { quote!(__a::keys::Late<#kind>) } else { kind }
            },
        )
    }

    /// The index of the field that has the key before one in the field at `index`.
    pub fn key_before(&self, index: usize) -> Option<usize> {
        let pairs = self.narrowed_fields().flat_map(|(.., keys)| keys.own.windows(2));
        let pairs =
            pairs.filter_map(|pair| Some((self.holder(&pair[0])?.0, self.holder(&pair[1])?.0)));
        pairs.filter(|&(before, own)| own == index && before != own).map(|(before, _)| before).max()
    }

    /// `element`, made to leave alone the selection that the type is given, if it is given one.
    pub fn keeping(&self, element: TokenStream) -> TokenStream {
        let mut keys = self.slots.iter().filter_map(|slot| slot.field()?.attrs.defined_by.as_ref());
        if keys.any(|keys| keys.outer > 0) { quote!(__a::keys::Keeping(#element)) } else { element }
    }
}

/// The `HasKey` impl of each own key that is not just one field.
pub fn own_impls(container: &Container<'_>) -> TokenStream {
    let mut impls = TokenStream::new();
    for sequence in choice::sequences(container) {
        for (slot, field, keys) in sequence.narrowed_fields() {
            for (nth, (_, holder)) in
                keys.own.iter().filter_map(|it| sequence.holder(it)).enumerate()
            {
                let (number, ty) = (sequence.key_number(slot, nth), holder.ty);
                let name = quote!(__a::keys::HasKey<#number, #ty>);
                let header = generics::header(container, Side::Decoding, &name);
                let selection = narrowed(field, keys, nth, &quote!(__field), Side::Decoding);
                impls.extend(quote!(#header {
                    #[inline]
                    fn select(__before: __a::u16, __field: &#ty) -> __a::u16 { #selection }
                }));
            }
        }
    }
    impls
}

/// The members that are given keys, but one for each type and number of keys.
fn distinct<'c, 'a>(container: &'c Container<'a>) -> Vec<(&'c Field<'a>, &'c Keys)> {
    let mut seen = std::collections::BTreeSet::new();
    let all = container.inheritors();
    all.filter(|(it, keys)| seen.insert((it.ty.to_token_stream().to_string(), keys.len())))
        .collect()
}

/// The impls by which a type takes the keys that its members call `super`.
pub fn outer_impls(container: &Container<'_>, side: Side) -> TokenStream {
    let (members, key) = (distinct(container), quote!(__K));
    let len = members.first().map_or(0, |(_, keys)| keys.outer);
    let implementation = |position| {
        let bounds = members.iter().map(|(Field { ty, .. }, keys)| {
            let taker = taker(&side, &key, position, keys.len());
            quote!(#ty: #taker)
        });
        let name = taker(&side.in_header(), &key, position, len);
        let header = generics::header_with(container, &name, &Vec::from_iter(bounds));
        let all = members
            .iter()
            .map(|(field, keys)| selection((field, field.ty), keys, position, side, &key));
        let parameter = quote!(__key: &(impl __a::Matches<__K> + ?::core::marker::Sized));
        let (signature, start) = match len {
            1 => (quote!(__select(#parameter)), quote!(let __before = 0u16;)),
            _ => (quote!(__narrow(__before: __a::u16, #parameter)), quote!()),
        };
        quote!(#header {
            #[inline]
            fn #signature -> __a::u16 { #start __a::keys::agreed([#(#all),*]) }
        })
    };
    (0..len).map(implementation).collect()
}

/// Says of a type with such members that it needs a key itself.
pub fn describe(container: &Container<'_>, description: &mut Description, side: Side) {
    if container.inheritors().next().is_none() {
        return;
    }
    let (shape, flags) = (&description.shape, quote!(__a::TypeFlags::open(false, 0)));
    description.shape = quote!(#shape.with_flags(#flags));
    description.more.extend(quote!(const __FLAGS: __a::TypeFlags = #flags;));
    description.more.extend((container.kind == Kind::Choice).then(|| quote! {
        #[inline]
        fn __write<__E: __a::Encoder, __M: __a::Strategy>(&self, __e: &mut __E, __u: __a::Usage<'_, __M>) -> __a::Step {
            __a::keys::write::<#side, _, _, _>(self, __e, __u)
        }
    }));
}

/// The items of such a type's `Decode` impl.
pub fn fill(container: &Container<'_>) -> Option<TokenStream> {
    (container.kind == Kind::Choice && container.inheritors().next().is_some()).then(|| quote! {
        #[inline]
        fn __fill<__D: __a::Decoder<'__de>, __M: __a::Strategy>(&mut self, __d: &mut __D, __u: __a::Usage<'_, __M>) -> __a::Step {
            __a::keys::fill(self, __d, __u)
        }
        #[inline]
        fn __read<__D: __a::Decoder<'__de>, __M: __a::Strategy>(__d: &mut __D, __u: __a::Usage<'_, __M>) -> __a::Step<Self> {
            __a::keys::read(__d, __u)
        }
    })
}

/// Whether only a call can tell that those members take the same keys.
pub fn may_disagree(container: &Container<'_>) -> bool {
    distinct(container).len() > 1
}

/// `shape`, which is that of `field`, without the need of a key if the field has `defined_by`.
pub fn satisfied(shape: TokenStream, field: &Field<'_>) -> TokenStream {
    let span = field.attrs.find("defined_by").unwrap_or_else(Span::call_site);
    if field.attrs.defined_by.is_some() {
        quote_spanned!(span=> #shape.inheriting())
    } else {
        shape
    }
}
