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

pub fn table(container: &Container<'_>, side: Side) -> TokenStream {
    let attrs = &container.attrs;
    Sequence::new(&container.fields, attrs, 0, side).table(
        attrs.automatic_tags.is_present(),
        attrs.hot.is_present(),
        container.input.ident.span(),
    )
}

pub fn parts(container: &Container<'_>, side: Side) -> Parts {
    let sequence = Sequence::new(&container.fields, &container.attrs, 0, side);
    let parts = Parts { shape: sequence.shape(), provided: true, ..Parts::default() };
    let (bindings, always) = (container.fields.bindings(), always());
    if side == Side::Encoding {
        let visit = sequence.visit(&quote!(__V));
        let methods = quote! {
            #always
            fn __visit<'__v, __V: __a::visit::Visit<'__v>>(&'__v self, __v: &mut __V) -> __a::bool {
                let Self #bindings = self;
                #visit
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
    pub(super) fn literal(&self) -> Option<TokenStream> {
        self.attrs
            .default
            .as_ref()?
            .0
            .as_ref()
            .filter(|_| self.attrs.via.is_none())
            .and_then(constant::literal)
    }

    pub(super) fn default_value(&self) -> Option<TokenStream> {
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
    pub(super) fn fallback(&self, side: Side) -> Option<TokenStream> {
        let (value, span) = (self.default_value()?, self.attrs.span("default"));
        let walked = self.walked(side);
        Some(match self.literal() {
            Some(view) => quote!(const { &__a::Literal::new(#view) }),
            None if self.attrs.via.is_some() => {
                quote_spanned!(span=> __a::default::Expression(|| <#walked>::new(#value)))
            }
            None if self.attrs.set_of.is_present() => {
                let ty = self.ty;
                let same =
                    quote!(|__x: &#ty, __y: &#ty| __a::default::same_set(__x.iter(), __y.iter()));
                quote_spanned!(span=> __a::default::Unordered(__a::default::Expression(|| #value), #same))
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
            return quote_spanned!(span=> __a::Entry::group(<#ty as __a::Described<#side>>::__TABLES, <#ty as __a::Described<#side>>::__SHAPE, #automatic));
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
    pub fn is_reordered(&self) -> bool {
        let rest = self.slots.iter().position(|slot| matches!(slot, Slot::Rest(_)));
        self.attrs.set.is_present() || rest.is_some_and(|rest| rest + 1 < self.slots.len())
    }

    /// One test for each member, which says whether to go on: in a straight line, or by index in
    /// the order that the type `order` has.
    fn chain(
        &self,
        order: &TokenStream,
        step: impl Fn(usize, Slot<'_, '_>) -> TokenStream,
    ) -> TokenStream {
        let steps: Vec<_> =
            self.slots.iter().enumerate().map(|(index, slot)| step(index, *slot)).collect();
        let (table, side, bind, always) = (self.index, self.side, self.bind_table(), always());
        if !self.is_reordered() {
            return if steps.is_empty() { quote!(true) } else { all(&steps) };
        }
        let indexes = 0..self.slots.len();
        quote!(__a::order::each::<#order, #side, Self, #table>(#always |__i| {
            #bind
            match __i { #(#indexes => #steps,)* _ => true }
        }))
    }

    /// Lets the key of `field`, which `key` refers to, select its variant.
    fn select(
        &self,
        field: &Field<'_>,
        key: impl Fn(syn::Ident) -> TokenStream,
    ) -> Option<TokenStream> {
        let (key, ty) = (key(self.key_of(field)?.1.binding()), field.ty);
        let (visitor, decoder) = (quote!(__v), quote!(__a::Decoder::context(__d)));
        let span = field.attrs.span("defined_by");
        Some(match self.side {
            Side::Encoding => {
                quote_spanned!(span=> __a::visit::Visit::select::<#ty, _>(#visitor, #key))
            }
            Side::Decoding => quote_spanned!(span=> __a::open::select::<#ty, _>(#decoder, #key)),
        })
    }

    /// Shows each member to `__v`, which has the order of the type `order`.
    pub fn visit(&self, order: &TokenStream) -> TokenStream {
        let chain = self.chain(order, |index, slot| {
            let field = match slot {
                Slot::Field(field) => field,
                Slot::Rest(None) => return quote!(__a::visit::Visit::rest(__v, __t, #index)),
                Slot::Rest(Some(field)) => {
                    let binding = field.binding();
                    return quote!(__a::visit::Visit::unknown(__v, __t, #index, #binding));
                }
            };
            let (binding, source) = (field.binding(), field.source());
            let (method, more) = match (field.default_value(), field.fallback(self.side)) {
                (Some(value), _) if field.attrs.via.is_some() => {
                    (quote!(sent_if), quote!(|| *#binding != #value))
                }
                (_, Some(default)) => (quote!(defaulted), default),
                _ if field.attrs.extension_group.is_present() => (quote!(group), quote!()),
                _ => (quote!(member), quote!()),
            };
            let select = self.select(field, |key| quote!(#key)).into_iter();
            quote!(#(#select &&)* __a::visit::Visit::#method(__v, __t, #index, #source, #more))
        });
        let bind = self.bind_table();
        quote!(#bind #chain)
    }

    /// The call that reads a member, into `target` if there is one.
    fn read_call(
        &self,
        index: usize,
        slot: Slot<'_, '_>,
        target: Option<&syn::Ident>,
    ) -> TokenStream {
        let (name, field) = match slot {
            Slot::Rest(None) => return quote!(__a::sequence::skip_rest(__d, __r, __t, #index)),
            Slot::Rest(Some(field)) => ("read_rest", field),
            Slot::Field(field) if field.attrs.extension_group.is_present() => ("read_group", field),
            Slot::Field(field) if field.attrs.default.is_some() => ("read_defaulted", field),
            Slot::Field(field) => ("read_member", field),
        };
        let default = field.fallback(self.side).into_iter();
        if let Some(target) = target {
            let function = quote::format_ident!("{name}_into");
            return quote!(__a::sequence::#function(__d, __r, __t, #index #(, #default)*, #target));
        }
        let (function, walked) = (quote::format_ident!("{name}"), field.walked(self.side));
        let via = field.attrs.via.as_ref().map(|_| quote!(.map(|__via: #walked| __via.0)));
        quote!(__a::sequence::#function(__d, __r, __t, #index #(, #default)*) #via)
    }

    /// Reads every member, and evaluates to `constructor` with them.
    pub fn read(&self, constructor: &TokenStream) -> TokenStream {
        let fail = quote!({ return __a::Err(__a::Fail) });
        let members =
            if self.is_reordered() { self.read_in_order(&fail) } else { self.read_in_line(&fail) };
        let (bind, skipped, bindings) =
            (self.bind_table(), self.fields.skipped(false), self.fields.bindings());
        quote! {
            #bind
            #members
            let __a::Ok(()) = __a::sequence::end(__d, __r, __t) else #fail;
            #skipped
            __a::Ok(#constructor #bindings)
        }
    }

    fn read_in_line(&self, fail: &TokenStream) -> TokenStream {
        let step = |(index, slot): (usize, &Slot<'_, '_>)| {
            let call = self.read_call(index, *slot, None);
            let (Slot::Field(field) | Slot::Rest(Some(field))) = slot else {
                return quote!(let __a::Ok(()) = #call else #fail;);
            };
            let (binding, select) =
                (field.binding(), self.select(field, |key| quote!(&#key)).into_iter());
            // Other types are inferred from the constructor, which comes too late for a key.
            let is_key = self
                .fields
                .encoded()
                .any(|other| self.key_of(other).is_some_and(|(key, _)| key == index));
            let ty = (is_key || field.attrs.default.is_some()).then_some(field.ty).into_iter();
            quote!(#(#select;)* let __a::Ok(#binding) #(: __a::Step<#ty>)* = #call else #fail;)
        };
        self.slots.iter().enumerate().map(step).collect()
    }

    fn read_in_order(&self, fail: &TokenStream) -> TokenStream {
        let chain = self.chain(&quote!(__a::order::Of<'__de, __D>), |index, slot| {
            let call = self.read_call(index, slot, None);
            let (Slot::Field(field) | Slot::Rest(Some(field))) = slot else {
                return quote!(#call.is_ok());
            };
            let key = |key| quote!(match &#key { __a::Some(__key) => __key, _ => return false });
            let (binding, select) = (field.binding(), self.select(field, key).into_iter());
            quote!({ #(#select;)* #binding = #call.ok(); #binding.is_some() })
        });
        let read = self.fields.all.iter().filter(|field| !field.attrs.skip.is_present());
        let (pending, types): (Vec<_>, Vec<_>) =
            read.map(|field| (field.binding(), field.ty)).unzip();
        quote! {
            #(let mut #pending: __a::Option<#types> = __a::None;)*
            if !#chain #fail
            #(let __a::Some(#pending) = #pending else #fail;)*
        }
    }

    /// Reads every member into its binding.
    pub fn read_into(&self) -> TokenStream {
        let chain = self.chain(&quote!(__a::order::Of<'__de, __D>), |index, slot| {
            let (Slot::Field(field) | Slot::Rest(Some(field))) = slot else {
                let call = self.read_call(index, slot, None);
                return quote!(#call.is_ok());
            };
            let (binding, select) =
                (field.binding(), self.select(field, |key| quote!(&*#key)).into_iter());
            let call =
                self.read_call(index, slot, Some(&binding).filter(|_| field.attrs.via.is_none()));
            let assign = field.attrs.via.as_ref().map(|_| quote!(.map(|__new| *#binding = __new)));
            quote!(#(#select &&)* #call #assign .is_ok())
        });
        let (bind, skipped) = (self.bind_table(), self.fields.skipped(true));
        quote!(#bind #skipped if #chain { __a::sequence::end(__d, __r, __t) } else { __a::Err(__a::Fail) })
    }
}

/// The tests joined by `&&`, in a balanced tree: a chain of thousands would exhaust a stack.
fn all(tests: &[TokenStream]) -> TokenStream {
    if tests.len() <= 32 {
        return quote!(#(#tests)&&*);
    }
    let (first, second) = tests.split_at(tests.len() / 2);
    let (first, second) = (all(first), all(second));
    quote!((#first) && (#second))
}
