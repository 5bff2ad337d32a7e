//! A type as it is walked: itself, or a wrapper that converts it by `via`, `with` or `each`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Side, generics};
use crate::model::{Container, Conversion, Field};

#[derive(Clone)]
pub struct Walked<'c> {
    pub ty: TokenStream,
    pub conversion: Option<&'c Conversion>,
    /// Where an error about it is shown.
    pub span: Span,
    /// Where each use checks the conversion, if no constant can. It is one place for a list and its
    /// elements, so that all uses give the same error.
    gate: Option<Span>,
}

impl Field<'_> {
    pub(super) fn walked(&self, side: Side) -> Walked<'_> {
        let (ty, span) = (self.ty, self.ty.span());
        let ty = match self.conversion {
            Some(Conversion::Each(_)) if !self.is_generic => quote_spanned!(span=> __Listed<#ty>),
            _ => self.gated_type(side),
        };
        Walked {
            ty,
            conversion: self.conversion.as_ref(),
            span,
            gate: self.is_generic.then_some(span),
        }
    }
}

impl Container<'_> {
    /// What a named type or a `via` type stands for.
    pub(super) fn walked(&self, side: Side) -> Walked<'_> {
        match (&self.conversion, self.fields.single()) {
            (Some(via), _) => Walked {
                ty: quote!(Self),
                conversion: Some(via),
                span: via.span(),
                gate: generics::concrete(self).is_none().then(|| via.span()),
            },
            (_, Some(field)) => field.walked(side),
            _ => Walked::plain(quote!(()), self.input.ident.span()),
        }
    }
}

impl Conversion {
    fn span(&self) -> Span {
        match self {
            Self::Via(wire, _) => wire.span(),
            Self::With(module, _) => module.span(),
            Self::Each(inner) => inner.span(),
        }
    }

    /// What converts a value on `side`, for the runtime's `Probe`.
    fn converter(&self, side: Side) -> TokenStream {
        match (self, side) {
            (Self::Via(wire, _), _) => quote_spanned!(wire.span()=> __a::PhantomData::<#wire>),
            (Self::With(module, _), Side::Encoding) => {
                quote_spanned!(module.span()=> #module::encode)
            }
            (Self::With(module, _), Side::Decoding) => {
                quote_spanned!(module.span()=> #module::decode)
            }
            (Self::Each(inner), _) => inner.converter(side),
        }
    }

    /// For `each`, the `Inner` of the runtime's `ConvertsEach`.
    pub(super) fn inner_lists(&self) -> Option<TokenStream> {
        let Self::Each(inner) = self else { return None };
        let inner = inner.inner_lists().into_iter();
        Some(quote!((#(#inner,)*)))
    }

    /// The runtime's `Conversion` and its `How`.
    fn incoming(&self) -> [TokenStream; 2] {
        match self {
            Self::Via(_, number) | Self::With(_, number) => [quote!(Self), quote!([(); #number])],
            Self::Each(inner) => {
                let [inner, how] = inner.incoming();
                [quote!(__a::each::Each<#inner>), how]
            }
        }
    }
}

impl<'c> Walked<'c> {
    pub fn plain(ty: TokenStream, span: Span) -> Self {
        Self { ty, conversion: None, span, gate: None }
    }

    /// The elements that `each` speaks of: those of the type that `via` names, if it names one.
    pub fn element(&self, span: Span) -> Self {
        let (list, conversion) = match self.conversion {
            Some(Conversion::Via(wire, _)) => (wire.to_token_stream(), None),
            Some(Conversion::Each(inner)) => (self.ty.clone(), Some(&**inner)),
            _ => (self.ty.clone(), None),
        };
        Self {
            ty: quote_spanned!(span=> <#list as __a::Elements>::Element),
            conversion,
            span,
            ..*self
        }
    }

    /// Itself, or the elements that are converted.
    fn innermost(&self) -> Self {
        match self.conversion {
            Some(Conversion::Each(_)) => self.element(self.span).innermost(),
            _ => self.clone(),
        }
    }

    /// The type that is decoded.
    pub fn incoming(&self) -> TokenStream {
        let Self { ty, conversion: Some(conversion), .. } = self else { return self.ty.clone() };
        let [by, how] = conversion.incoming();
        quote_spanned!(conversion.span()=> __a::Incoming<#ty, #by, #how>)
    }

    /// `found`, which is what a probe gives for `side`, behind the gates for the conversion and for
    /// the codec of its wire type. The conversion may be missing unless it `is_required`.
    fn gated(&self, found: TokenStream, side: Side, is_required: bool) -> TokenStream {
        let (ty, Some(span)) = (&self.ty, self.gate) else { return found };
        let gate = match self.conversion {
            Some(Conversion::With(..)) => quote_spanned!(span=> require_module),
            _ => quote_spanned!(span=> require_via),
        };
        let first = match is_required {
            true => {
                quote_spanned!(span=> __a::check::#gate(__a::check::unconverted::<#ty, _>(&__found)))
            }
            false => quote_spanned!(span=> __a::gate::Pass),
        };
        quote_spanned!(span=> {
            let __found = #found;
            #first
                .and(__a::check::require_wire::<#side, _, _>(__a::check::wire::<#ty, _>(&__found)))
                .and(__found)
        })
    }

    /// The wrapper of the value to which `reference` refers, if that is converted.
    fn outgoing(&self, reference: &TokenStream, side: Side) -> Option<TokenStream> {
        let conversion = self.conversion?;
        let (span, converter) = (conversion.span(), conversion.converter(Side::Encoding));
        let ways = match (conversion, side) {
            // A type that borrows from the input cannot be made from a passing reference.
            (Conversion::Via(wire, _), Side::Decoding)
                if quote!(#wire).to_string().contains('\'') =>
            {
                None
            }
            (Conversion::Via(..), _) => Some(quote!(ByReference as _, ByClone as _)),
            (_, Side::Decoding) => None,
            (Conversion::With(..), _) => Some(quote!(ByModule as _)),
            (Conversion::Each(_), _) => {
                let element = quote!(__e);
                let inner = self.element(self.span).outgoing(&element, side);
                let list = quote!({ let __list: __Listed<&_> = #reference; __list });
                return Some(quote_spanned!(span=> __a::each::each(#list, |#element| #inner)));
            }
        };
        let Some(ways) = ways else { return Some(quote!(__a::Incomparable)) };
        let found = quote_spanned!(span=> {
            use __a::via::{#ways, Missing as _, OfSecret as _};
            let __probe = __a::via::Probe(#reference, #converter);
            (&&&__probe).outgoing().with((&&__probe).secrecy())
        });
        // A type that is only decoded needs no conversion to its wire type.
        Some(self.gated(found, side, side == Side::Encoding))
    }

    /// The type that is encoded, as the runtime's `Inferred`, if it is converted.
    pub fn inferred(&self) -> Option<TokenStream> {
        let (ty, value) = (&self.ty, quote!(__value));
        let outgoing = self.outgoing(&value, Side::Encoding)?;
        Some(quote_spanned!(self.span=> __a::via::inferred::<#ty, _>(&|#value| #outgoing)))
    }

    /// What a visitor is shown of the value to which `reference` refers.
    pub fn shown(&self, reference: &TokenStream, side: Side) -> TokenStream {
        let outgoing = self.outgoing(reference, side);
        outgoing.map_or_else(|| reference.clone(), |outgoing| quote!(&#outgoing))
    }

    /// The constant `name` of `Described`.
    pub fn constant(&self, name: &str, side: Side) -> TokenStream {
        let span = self.span;
        match (self.inferred().filter(|_| side == Side::Encoding), name) {
            (Some(_), "__BLANK") => quote!(__a::None),
            (Some(ty), "__FLAGS") => quote_spanned!(span=> #ty.flags::<__Checked<#side>>()),
            (Some(ty), _) => quote_spanned!(span=> #ty.shape::<__Checked<#side>>()),
            (None, _) => {
                let (ty, name) = (self.incoming(), syn::Ident::new(name, span));
                quote_spanned!(span=> <#ty as __a::Described<__Checked<#side>>>::#name)
            }
        }
    }

    /// The runtime's `Making` for a value that is converted.
    fn making(&self) -> Option<TokenStream> {
        let (ty, converter) = (&self.ty, self.conversion?.converter(Side::Decoding));
        let found = quote_spanned!(self.span=> {
            use __a::{incoming::Makes as _, via::Missing as _, via::OfSecret as _};
            let __probe = __a::via::Probe(__a::PhantomData::<#ty>, #converter);
            (&&__probe).incoming().with((&&__probe).secrecy())
        });
        Some(self.gated(found, Side::Decoding, true))
    }

    /// What converts the value on `side`, as the runtime's `Inferred`.
    fn found(&self, side: Side) -> Option<TokenStream> {
        match side {
            Side::Encoding => self.inferred(),
            Side::Decoding => {
                let (ty, making) = (&self.ty, self.making()?);
                Some(quote_spanned!(self.span=> __a::via::inferred::<#ty, _>(&|_| #making)))
            }
        }
    }

    /// A statement that compiles if the conversion is there, and its wire type has a codec.
    pub fn check(&self, side: Side) -> Option<TokenStream> {
        let found = Self { gate: Some(self.span), ..self.innermost() }.found(side)?;
        Some(quote_spanned!(self.span=> let _ = || #found;))
    }

    pub fn shape(&self, side: Side) -> TokenStream {
        self.constant("__SHAPE", side)
    }

    pub fn layout(&self) -> TokenStream {
        let (ty, span) = (&self.ty, self.span);
        match self.inferred() {
            Some(inferred) => quote_spanned!(span=> #inferred.layout::<__Checked<__a::Encoding>>()),
            None => quote_spanned!(span=> __a::layout::of::<__Checked<__a::Encoding>, #ty>()),
        }
    }
}

/// The impls by which `container` decodes each value that is converted.
pub fn impls(container: &Container<'_>) -> TokenStream {
    let (mut impls, side) = (TokenStream::new(), Side::Decoding);
    let own = container.conversion.as_ref().map(|_| container.walked(side));
    for walked in
        container.all_fields().map(|it| it.walked(side)).chain(own).map(|it| it.innermost())
    {
        let Some(Conversion::Via(_, number) | Conversion::With(_, number)) = walked.conversion
        else {
            continue;
        };
        let (ty, found, making) = (&walked.ty, walked.found(side), walked.making());
        let conversion = quote!(__a::incoming::Conversion<#ty, [(); #number]>);
        let converts = quote!(__a::incoming::Converts<'__de, #ty, [(); #number]>);
        let (described, decodes) = (
            generics::header(container, side, &conversion),
            generics::decoding_header(container, &converts),
        );
        impls.extend(quote! {
            #described {
                const SHAPE: __a::Shape = #found.shape::<__Checked<#side>>();
                const FLAGS: __a::TypeFlags = #found.flags::<__Checked<#side>>();
            }
            #decodes {
                #[inline]
                fn read<__D: __a::Decoder<'__de>>(__d: &mut __D, __wire: impl __a::incoming::Wire) -> __a::Step<#ty> {
                    let __making: __Checked<_> = #making;
                    __making.read(__d, __wire)
                }
            }
        });
    }
    impls
}
