//! A SEQUENCE or SET: a struct, or a variant with fields.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Parts, Side, always, constant, shape};
use crate::attr::Attrs;
use crate::model::{Container, Field, Fields, Slot};

/// The members of one SEQUENCE or SET. Its statements see each field under its binding.
pub struct Sequence<'f, 'a> {
    fields: &'f Fields<'a>,
    attrs: &'f Attrs,
    slots: Vec<Slot<'f, 'a>>,
    /// The index of its table among those of the type.
    index: usize,
    side: Side,
}

pub fn parts(container: &Container<'_>, side: Side) -> Parts {
    let attrs = &container.attrs;
    let sequence = Sequence::new(&container.fields, attrs, 0, side);
    let table = sequence.table(
        attrs.automatic_tags.is_present(),
        attrs.hot.is_present(),
        container.input.ident.span(),
    );
    let parts = Parts { shape: sequence.shape(), tables: vec![table], ..Parts::default() };
    let (bindings, always) = (container.fields.bindings(), always());
    if side == Side::Encoding {
        let (presence, write) = (sequence.presence(), sequence.write());
        let methods = quote! {
            #always
            fn __presence(&self, __p: &mut [__a::u64]) -> __a::sequence::Kept<'_> {
                let Self #bindings = self;
                #presence
            }
            #always
            fn __write_members<__E: __a::Encoder>(&self, __e: &mut __E, __w: &mut __a::sequence::Writing<'_, __E>) -> __a::Step {
                let Self #bindings = self;
                #write
            }
        };
        return Parts {
            walk: quote!(__a::sequence::write_struct(__e, __tag, self)),
            methods,
            ..parts
        };
    }
    let (read, read_into) = (sequence.read(&quote!(Self)), sequence.read_into());
    let reading = quote!(&mut __a::sequence::Reading<'__de, __D>);
    let methods = quote! {
        #always
        fn __read_members<__D: __a::Decoder<'__de>>(__d: &mut __D, __r: #reading) -> __a::Step<Self> {
            #read
        }
        #always
        fn __read_members_into<__D: __a::Decoder<'__de>>(&mut self, __d: &mut __D, __r: #reading) -> __a::Step {
            let Self #bindings = self;
            #read_into
        }
    };
    Parts {
        walk: quote!(__a::sequence::read_struct::<__D, Self>(__d, __tag)),
        walk_into: Some(quote!(__a::sequence::read_struct_into(__d, __tag, self))),
        methods,
        ..parts
    }
}

impl Field<'_> {
    /// The field's DEFAULT as a `View`, if it is a literal that the runtime converts.
    fn literal(&self) -> Option<TokenStream> {
        self.attrs
            .default
            .as_ref()?
            .0
            .as_ref()
            .filter(|_| self.attrs.via.is_none())
            .and_then(constant::literal)
    }

    fn default_value(&self) -> Option<TokenStream> {
        let ty = self.ty;
        Some(match &self.attrs.default.as_ref()?.0 {
            Some(expr) if self.attrs.via.is_some() => {
                quote_spanned!(expr.span()=> <#ty as __a::From<_>>::from(#expr))
            }
            Some(expr) => quote!(#expr),
            None => quote_spanned!(self.attrs.span("default")=> <#ty as __a::Default>::default()),
        })
    }

    /// The field's DEFAULT as a `Fallback`.
    fn fallback(&self, side: Side) -> Option<TokenStream> {
        let (value, span) = (self.default_value()?, self.attrs.span("default"));
        let walked = self.walked(side);
        Some(match self.literal() {
            Some(view) => quote!(const { &__a::Literal::new(#view) }),
            None if self.attrs.via.is_some() => {
                quote_spanned!(span=> __a::default::Expression(|| <#walked>::new(#value)))
            }
            None => quote_spanned!(span=> __a::default::Expression(|| #value)),
        })
    }
}

impl<'f, 'a> Sequence<'f, 'a> {
    pub fn new(fields: &'f Fields<'a>, attrs: &'f Attrs, index: usize, side: Side) -> Self {
        Self { fields, attrs, slots: fields.slots(attrs.extensible.is_present()), index, side }
    }

    pub fn shape(&self) -> TokenStream {
        if self.attrs.set.is_present() {
            quote!(__a::Shape::SET)
        } else {
            quote!(__a::Shape::SEQUENCE)
        }
    }

    /// Binds `__t` to the table.
    pub fn bind_table(&self) -> TokenStream {
        let table = shape::table_at(self.index, self.side);
        quote!(let __t = #table;)
    }

    pub fn table(&self, automatic: bool, hot: bool, span: Span) -> TokenStream {
        let form = if self.attrs.set.is_present() { quote!(Set) } else { quote!(Sequence) };
        let extensible = self.attrs.extensible.is_present();
        let entry = |slot: &Slot<'_, '_>| match slot {
            Slot::Field(field) => (self.entry(field, automatic), field.name(), field.identifier()),
            Slot::Rest(field) => (
                quote!(__a::Entry::REST),
                field.map(Field::name).unwrap_or_default(),
                String::new(),
            ),
        };
        let entries: Vec<_> = self.slots.iter().map(entry).collect();
        shape::table(
            &quote!(__a::Head::new(__a::Form::#form, #automatic, #extensible, #hot)),
            span,
            &entries,
        )
    }

    /// The field that holds the key of `field`, and its index.
    fn key_of(&self, field: &Field<'_>) -> Option<(usize, &'f Field<'a>)> {
        let key = &field.attrs.defined_by.as_ref()?.0;
        self.slots.iter().enumerate().find_map(|(index, slot)| match slot {
            Slot::Field(other) if other.member == *key => Some((index, *other)),
            _ => None,
        })
    }

    fn entry(&self, field: &Field<'_>, automatic: bool) -> TokenStream {
        let (attrs, ty, side) = (&field.attrs, field.ty, self.side);
        if let Some(span) = attrs.find("extension_group") {
            return quote_spanned!(span=> __a::Entry::group(<#ty as __a::Described<#side>>::__TABLES, #automatic));
        }
        let mut shape = shape::tagged(field.untagged(None, side), attrs);
        if let Some(span) = attrs.find("default") {
            shape = match field.literal() {
                Some(view) => quote_spanned!(span=> #shape.defaulted_to(#view)),
                None => quote_spanned!(span=> #shape.defaulted()),
            };
        }
        let entry = match self.key_of(field).map(|(index, _)| index as u16) {
            Some(key) => quote!(__a::Entry::keyed(#shape, #key)),
            None => quote_spanned!(field.span()=> __a::Entry::field(#shape)),
        };
        match attrs.find("extension") {
            Some(span) => quote_spanned!(span=> #entry.added_field()),
            None => entry,
        }
    }

    /// Whether some rules take the members in another order than that of the table.
    fn is_reordered(&self) -> bool {
        let rest = self.slots.iter().position(|slot| matches!(slot, Slot::Rest(_)));
        self.attrs.set.is_present() || rest.is_some_and(|rest| rest + 1 < self.slots.len())
    }

    /// One statement for each member: in a straight line, or by index in the order of the rules.
    fn steps(&self, step: impl Fn(usize, Slot<'_, '_>) -> TokenStream) -> TokenStream {
        let steps = self.slots.iter().enumerate().map(|(index, slot)| step(index, *slot));
        let (table, bind, always) = (self.index, self.bind_table(), always());
        if !self.is_reordered() {
            return quote!(#bind #(#steps)*);
        }
        let visit = match self.side {
            Side::Encoding => quote!(writing::<__E, Self, #table>),
            Side::Decoding => quote!(reading::<__D, Self, #table>),
        };
        let indexes = 0..self.slots.len();
        quote! {
            __a::order::#visit(#always |__i| {
                #bind
                match __i { #(#indexes => { #steps })* _ => {} }
                __a::Ok(())
            })?;
            #bind
        }
    }

    /// Lets the key of `field`, which `key` refers to, select its variant.
    fn select(
        &self,
        field: &Field<'_>,
        key: impl Fn(syn::Ident) -> TokenStream,
    ) -> Option<TokenStream> {
        let (key, ty, side) = (key(self.key_of(field)?.1.binding()), field.ty, self.side);
        let call = match side {
            Side::Encoding => quote!(__a::Encoder::call(__e)),
            Side::Decoding => quote!(__a::Decoder::context(__d)),
        };
        Some(
            quote_spanned!(field.attrs.span("defined_by")=> __a::open::select::<#side, #ty, _>(#call, #key);),
        )
    }

    /// Sets the presence bits in `__p`, and evaluates to the kept additions.
    pub fn presence(&self) -> TokenStream {
        let mut kept = quote!(__a::None);
        let mut marks = self.bind_table();
        for (index, slot) in self.slots.iter().enumerate() {
            let field = match slot {
                Slot::Field(field) => field,
                Slot::Rest(field) => {
                    if let Some((binding, ty)) = field.map(|field| (field.binding(), field.ty)) {
                        kept = quote_spanned!(ty.span()=> __a::sequence::kept(#binding));
                    }
                    continue;
                }
            };
            let (binding, source) = (field.binding(), field.source());
            let present = match (field.default_value(), field.fallback(self.side)) {
                (Some(value), _) if field.attrs.via.is_some() => {
                    quote!(__a::via::differs(#binding, &#value))
                }
                (_, Some(default)) => {
                    quote!(__a::default::differs(#binding, #default, __t.entries[#index].field.constraints))
                }
                _ if field.attrs.extension_group.is_present() => {
                    quote!(__a::sequence::group_is_present(#binding))
                }
                _ => quote!(__a::Encode::__is_present(#source)),
            };
            marks.extend(quote!(__a::sequence::mark(__p, __t, #index, #present);));
        }
        quote!(#marks #kept)
    }

    pub fn write(&self) -> TokenStream {
        let steps = self.steps(|index, slot| {
            let Slot::Field(field) = slot else {
                return quote!(__a::sequence::write_rest(__e, __w, __t, #index)?;);
            };
            let function = match &field.attrs {
                attrs if attrs.extension_group.is_present() => quote!(write_group),
                attrs if attrs.default.is_some() => quote!(write_defaulted),
                _ => quote!(write_member),
            };
            let (select, source) = (self.select(field, |key| quote!(#key)), field.source());
            quote!(#select __a::sequence::#function(__e, __w, __t, #index, #source)?;)
        });
        quote!(#steps __a::Ok(()))
    }

    /// The call that reads a member, into `target` if there is one.
    fn read_call(
        &self,
        index: usize,
        slot: Slot<'_, '_>,
        target: Option<&syn::Ident>,
    ) -> TokenStream {
        let (name, field) = match slot {
            Slot::Rest(None) => return quote!(__a::sequence::skip_rest(__d, __r, __t, #index)?),
            Slot::Rest(Some(field)) => ("read_rest", field),
            Slot::Field(field) if field.attrs.extension_group.is_present() => ("read_group", field),
            Slot::Field(field) if field.attrs.default.is_some() => ("read_defaulted", field),
            Slot::Field(field) => ("read_member", field),
        };
        let default = field.fallback(self.side).into_iter();
        if let Some(target) = target {
            let function = quote::format_ident!("{name}_into");
            return quote!(__a::sequence::#function(__d, __r, __t, #index #(, #default)*, #target)?);
        }
        let (function, unwrap) = (quote::format_ident!("{name}"), field.unwrap());
        let walked = field.attrs.via.as_ref().map(|_| field.walked(self.side)).into_iter();
        quote!(__a::sequence::#function #(::<__D, #walked>)* (__d, __r, __t, #index #(, #default)*)? #unwrap)
    }

    /// Reads every member, and evaluates to `constructor` with them.
    pub fn read(&self, constructor: &TokenStream) -> TokenStream {
        let reordered = self.is_reordered();
        let steps = self.steps(|index, slot| {
            let call = self.read_call(index, slot, None);
            let (Slot::Field(field) | Slot::Rest(Some(field))) = slot else {
                return quote!(#call;);
            };
            let (binding, ty) = (field.binding(), field.ty);
            if reordered {
                let select = self.select(field, |key| quote!(#key.as_ref().ok_or(__a::Fail)?));
                quote!(#select #binding = __a::Some(#call);)
            } else {
                let select = self.select(field, |key| quote!(&#key));
                quote!(#select let #binding: #ty = #call;)
            }
        });
        let read =
            self.fields.all.iter().filter(|field| reordered && !field.attrs.skip.is_present());
        let (pending, types): (Vec<_>, Vec<_>) =
            read.map(|field| (field.binding(), field.ty)).unzip();
        let (skipped, bindings) = (self.fields.skipped(false), self.fields.bindings());
        quote! {
            #(let mut #pending: __a::Option<#types> = __a::None;)*
            #steps
            __a::sequence::end(__d, __r, __t)?;
            #(let #pending = #pending.ok_or(__a::Fail)?;)*
            #skipped
            __a::Ok(#constructor #bindings)
        }
    }

    /// Reads every member into its binding.
    pub fn read_into(&self) -> TokenStream {
        let steps = self.steps(|index, slot| {
            let (Slot::Field(field) | Slot::Rest(Some(field))) = slot else {
                let call = self.read_call(index, slot, None);
                return quote!(#call;);
            };
            let (binding, select) = (field.binding(), self.select(field, |key| quote!(&*#key)));
            let call =
                self.read_call(index, slot, Some(&binding).filter(|_| field.attrs.via.is_none()));
            if field.attrs.via.is_some() {
                quote!(*#binding = #call;)
            } else {
                quote!(#select #call;)
            }
        });
        let skipped = self.fields.skipped(true);
        quote!(#steps #skipped __a::sequence::end(__d, __r, __t))
    }
}
