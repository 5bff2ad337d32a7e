//! A CHOICE, and the variants that it has in common with an open type.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::sequence::Sequence;
use super::{Parts, Side, always, constant, hygiene, shape};
use crate::attr::Attrs;
use crate::model::{Container, Kind, Style, Variant};

/// One variant that is not `unknown`. Its expressions see the type's table as `__t`.
pub struct Alternative<'v, 'a> {
    pub variant: &'v Variant<'a>,
    pub index: usize,
    sequence: Option<Sequence<'v, 'a>>,
    /// The runtime's module for this kind of enum, and what its functions take before the table.
    module: TokenStream,
    context: TokenStream,
    side: Side,
}

pub fn alternatives<'v, 'a>(container: &'v Container<'a>, side: Side) -> Vec<Alternative<'v, 'a>> {
    let (module, context) = match container.kind {
        Kind::Open => (quote!(__a::open), quote!(__c,)),
        _ => (quote!(__a::choice), quote!()),
    };
    let mut tables = 0;
    let alternative = |(index, variant): (usize, &'v Variant<'a>)| {
        let sequence = (variant.fields.style == Style::Sequence).then(|| {
            tables += 1;
            Sequence::new(&variant.fields, &variant.attrs, tables, side)
        });
        Alternative {
            variant,
            index,
            sequence,
            module: module.clone(),
            context: context.clone(),
            side,
        }
    };
    container.known().enumerate().map(alternative).collect()
}

/// The enum's own table, with the entries that `entry` makes, and then those of its variants.
pub fn with_variants(
    container: &Container<'_>,
    alternatives: &[Alternative<'_, '_>],
    head: &TokenStream,
    entry: impl Fn(&Alternative<'_, '_>) -> TokenStream,
) -> Vec<TokenStream> {
    let entries: Vec<_> = alternatives
        .iter()
        .map(|each| (entry(each), each.variant.name(), each.variant.identifier()))
        .collect();
    let inner = alternatives.iter().filter_map(|Alternative { variant, sequence, .. }| {
        Some(sequence.as_ref()?.table(
            container.tags_fields_of(variant),
            container.attrs.hot.is_present(),
            variant.ident.span(),
        ))
    });
    [shape::table(head, container.input.ident.span(), &entries)].into_iter().chain(inner).collect()
}

impl Alternative<'_, '_> {
    /// The attributes that hold the tag: the variant's, or those of its one field.
    fn tagging(&self) -> &Attrs {
        let field = self.variant.fields.single().filter(|field| field.attrs.tag().is_some());
        field.map_or(&self.variant.attrs, |field| &field.attrs)
    }

    pub fn shape(&self) -> TokenStream {
        let untagged = match (&self.sequence, self.variant.fields.single()) {
            (Some(sequence), _) => sequence.shape(),
            (_, Some(field)) => field.untagged(Some(&self.variant.attrs), self.side),
            _ => quote!(__a::Shape::NULL),
        };
        shape::tagged(untagged, self.tagging())
    }

    /// A shape with the same first tags. For a tagged variant it does not name the variant's
    /// type, which may be the enum itself.
    fn outline(&self) -> TokenStream {
        match self.tagging().tag().map(constant::tag) {
            Some(tag) => quote!(__a::Shape::plain(#tag)),
            None => self.shape(),
        }
    }

    pub fn pattern(&self) -> TokenStream {
        let (ident, bindings) = (self.variant.ident, self.variant.fields.bindings());
        quote!(Self::#ident #bindings)
    }

    /// Writes the variant from its bindings.
    pub fn write(&self) -> TokenStream {
        let Self { index, module, context, .. } = self;
        let Some(sequence) = &self.sequence else {
            let source = self.variant.fields.single().map_or(quote!(&()), |field| field.source());
            return quote!(#module::write(__e, #context __t, #index, #source));
        };
        let (bind, always) = (sequence.bind_table(), always());
        let mark = sequence.visit(&quote!(__a::visit::Mark<'_, '_>));
        let write = sequence.visit(&quote!(__a::visit::Write<'_, '_, __E>));
        let presence = quote!(__a::visit::mark(__p, #always |__v| { #mark }));
        let members = quote!(__a::visit::write(__e, __w, #always |__v| { #write }));
        quote!(#module::write_with(__e, #context __t, #index, |__e, __field| {
            __a::value::write_wrapped(__e, __field.outer, #always |__e| {
                #bind
                __a::sequence::write(__e, __field.tag, __t, #always |__p| { #presence }, #always |__e, __w| { #members })
            })
        }))
    }

    fn read_sequence(&self, sequence: &Sequence<'_, '_>, members: &TokenStream) -> TokenStream {
        let (Self { index, module, context, .. }, bind, always) =
            (self, sequence.bind_table(), always());
        quote!(#module::read_with(__d, #context __t, #index, |__d, __field| {
            __a::value::read_wrapped(__d, __field.outer, #always |__d| {
                #bind
                let __r = &mut __a::sequence::begin(__d, __field.tag, __t)?;
                #members
            })
        }))
    }

    /// Reads the variant, and evaluates to a `Step<Self>`.
    pub fn read(&self) -> TokenStream {
        let (Self { index, module, context, .. }, ident) = (self, self.variant.ident);
        if let Some(sequence) = &self.sequence {
            return self.read_sequence(sequence, &sequence.read(&quote!(Self::#ident)));
        }
        self.build(|walked| quote!(#module::read::<__D, #walked>(__d, #context __t, #index)))
    }

    /// Builds a variant of at most one field from what `call` gives for that field's type.
    pub fn build(&self, call: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
        let (fields, pattern) = (&self.variant.fields, self.pattern());
        let (binding, call) = match fields.single() {
            Some(field) => {
                let (binding, via) = (field.binding(), field.unwrap().into_iter());
                let call = call(field.walked(self.side));
                (quote!(#binding), quote!(#call #(.map(|__via| __via #via))*))
            }
            None => (quote!(()), call(quote!(()))),
        };
        let skipped = fields.skipped(false);
        quote!(if let __a::Ok(#binding) = #call { #skipped __a::Ok(#pattern) } else { __a::Err(__a::Fail) })
    }

    /// A match arm on `self` that reads into the payload, if there is one to reuse.
    pub fn read_into(&self) -> Option<TokenStream> {
        let Self { index, module, context, .. } = self;
        let body = match (&self.sequence, self.variant.fields.single()) {
            (Some(sequence), _) => self.read_sequence(sequence, &sequence.read_into()),
            (_, Some(field)) if field.attrs.via.is_none() => {
                let (binding, skipped) = (field.binding(), self.variant.fields.skipped(true));
                quote!({ #skipped #module::read_into(__d, #context __t, #index, #binding) })
            }
            _ => return None,
        };
        let pattern = self.pattern();
        Some(quote!(#pattern if __i == #index => #body,))
    }
}

fn own_shape(container: &Container<'_>, alternatives: &[Alternative<'_, '_>]) -> TokenStream {
    let (extensible, count) = (container.attrs.extensible.is_present(), alternatives.len() as u32);
    if container.attrs.automatic_tags.is_present() {
        return quote!(__a::Shape::automatic_choice(#count, #extensible));
    }
    // A tagged CHOICE starts with that tag alone, and so may hold itself untagged.
    if container.attrs.tag().is_some() {
        return quote!(__a::Shape::choice(&[], &[], #extensible));
    }
    let all = alternatives.iter().map(Alternative::outline);
    let roots = alternatives
        .iter()
        .filter(|each| !each.variant.attrs.extension.is_present())
        .map(Alternative::outline);
    quote!(__a::Shape::choice(&const { [#(#all.tags),*] }, &[#(#roots),*], #extensible))
}

pub fn tables(container: &Container<'_>, side: Side) -> Vec<TokenStream> {
    let (attrs, alternatives) = (&container.attrs, alternatives(container, side));
    let (automatic, extensible, hot) =
        (attrs.automatic_tags.is_present(), attrs.extensible.is_present(), attrs.hot.is_present());
    let head = quote!(__a::Head::new(__a::Form::Choice, #automatic, #extensible, #hot));
    with_variants(container, &alternatives, &head, |each| {
        let (shape, added) =
            (each.shape(), each.variant.attrs.extension.is_present().then(|| quote!(.added())));
        quote_spanned!(each.variant.ident.span()=> __a::Entry::alternative(#shape) #added)
    })
}

pub fn parts(container: &Container<'_>, side: Side) -> Parts {
    let (alternatives, extensible) =
        (alternatives(container, side), container.attrs.extensible.is_present());
    let parts = Parts { shape: own_shape(container, &alternatives), ..Parts::default() };
    let (table, unknown) =
        (shape::table_at(0, side), container.unknown().map(|variant| variant.ident));
    if side == Side::Encoding {
        let (patterns, writes) = (
            alternatives.iter().map(Alternative::pattern),
            alternatives.iter().map(Alternative::write),
        );
        let unknown = unknown.map(|ident| hygiene::unify(quote_spanned!(ident.span()=> Self::#ident(__f0) => __a::choice::write_unknown(__e, __t, __f0),)));
        return Parts {
            walk: quote!(let __t = #table; match self { #(#patterns => #writes,)* #unknown }),
            ..parts
        };
    }
    let (count, reads) = (alternatives.len(), alternatives.iter().map(Alternative::read));
    let (indexes, reuses) = (0..count, alternatives.iter().filter_map(Alternative::read_into));
    let other = match unknown {
        Some(ident) => hygiene::unify(
            quote_spanned!(ident.span()=> match __a::choice::read_unknown(__d, __t) {
                __a::Ok(__f0) => __a::Ok(Self::#ident(__f0)),
                _ => __a::Err(__a::Fail),
            }),
        ),
        None if extensible => quote!(__a::Err(__a::choice::refuse_unknown(__d))),
        None => quote!(__a::Err(__a::Fail)),
    };
    let reuse_other = unknown.map(|ident| quote!(Self::#ident(__f0) if __i >= #count => __a::choice::read_unknown_into(__d, __t, __f0),));
    Parts {
        walk: quote!(__a::choice::read_enum::<__D, Self>(__d, __c)),
        walk_into: Some(quote!(__a::choice::read_enum_into(__d, __c, self))),
        methods: variant_methods(
            &quote!(#(#indexes => #reads,)* _ => #other),
            &quote!(#(#reuses)* #reuse_other),
        ),
        provided: true,
        ..parts
    }
}

/// The methods that read the variant `__i`, from their match arms: on `__i`, and on `self`.
pub fn variant_methods(reads: &TokenStream, reuses: &TokenStream) -> TokenStream {
    let (table, always) = (shape::table_at(0, Side::Decoding), always());
    let context = quote!(__d: &mut __D, __c: &__a::Constraints<'_>, __i: __a::usize);
    let into = (!reuses.is_empty()).then(|| {
        quote! {
            #always
            fn __read_variant_into<__D: __a::Decoder<'__de>>(&mut self, #context) -> __a::Step {
                let __t = #table;
                match self { #reuses _ => __a::choice::replace(__d, __c, __i, self) }
            }
        }
    });
    quote! {
        #always
        fn __read_variant<__D: __a::Decoder<'__de>>(#context) -> __a::Step<Self> {
            let __t = #table;
            match __i { #reads }
        }
        #into
    }
}
