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
}

impl Field<'_> {
    pub(super) fn walked(&self) -> Walked<'_> {
        let (ty, span) = (self.ty, self.ty.span());
        let ty = match self.conversion {
            Some(Conversion::Each(_)) => quote_spanned!(span=> __Listed<#ty>),
            _ => ty.to_token_stream(),
        };
        Walked { ty, conversion: self.conversion.as_ref(), span }
    }
}

impl Container<'_> {
    /// What a named type or a `via` type stands for.
    pub(super) fn walked(&self) -> Walked<'_> {
        match (&self.conversion, self.fields.single()) {
            (Some(via), _) => Walked { ty: quote!(Self), conversion: Some(via), span: via.span() },
            (_, Some(field)) => field.walked(),
            _ => Walked::plain(quote!(()), self.input.ident.span()),
        }
    }
}

/// How far the checks of the fields have come where a module's function is named. Once one of those
/// has failed, the compiler says nothing more of the function.
#[derive(Clone, Copy)]
enum Stage {
    Unchecked,
    /// The functions of the modules suit their fields, and the wire types have codecs.
    Suited,
    Checked,
}

impl Stage {
    /// The type of a function of `module`, which is left to be inferred.
    fn function(self, module: &syn::Path) -> TokenStream {
        match self {
            Self::Unchecked => quote_spanned!(module.span()=> _),
            Self::Suited => quote_spanned!(module.span()=> __Suited<_>),
            Self::Checked => quote_spanned!(module.span()=> __Checked<_>),
        }
    }
}

impl Conversion {
    fn span(&self) -> Span {
        match self {
            Self::Via(wire) => wire.span(),
            Self::With(module, _) => module.span(),
            Self::Each(inner) => inner.span(),
        }
    }

    /// The wrapper of the value to which `reference` refers.
    fn outgoing(&self, reference: &TokenStream, side: Side, stage: Stage) -> TokenStream {
        let span = self.span();
        let (wire, otherwise) = match (self, side) {
            (Self::Via(wire), Side::Encoding) => (wire, quote!(Demanded)),
            // A type that borrows from the input cannot be made from a passing reference.
            (Self::Via(wire), _) if !quote!(#wire).to_string().contains('\'') => {
                (wire, quote!(Opaque))
            }
            (_, Side::Decoding) => return quote!(__a::Incomparable),
            (Self::With(module, _), _) => {
                let function = stage.function(module);
                return quote_spanned!(span=> __a::via::with_module::<_, #function, _, _>(#reference, #module::encode));
            }
            (Self::Each(inner), _) => {
                let element = quote!(__e);
                let inner = inner.outgoing(&element, side, stage);
                let list = quote!({ let __list: __Listed<&_> = #reference; __list });
                return quote_spanned!(span=> __a::each::each(#list, |#element| #inner));
            }
        };
        quote_spanned!(span=> {
            use __a::via::{ByClone as _, ByReference as _, #otherwise as _};
            (&&&__a::via::Probe::<_, #wire>(#reference, __a::PhantomData)).outgoing()
        })
    }

    /// The runtime's `Conversion` and its `How`, which for `via` is `how`.
    fn incoming(&self, how: &TokenStream) -> [TokenStream; 2] {
        match self {
            Self::Via(wire) => [quote_spanned!(wire.span()=> __a::Via<#wire>), how.clone()],
            Self::With(_, number) => [quote!(Self), quote!([(); #number])],
            Self::Each(inner) => {
                let [inner, how] = inner.incoming(&quote!(__a::Direct));
                [quote!(__a::each::Each<#inner>), how]
            }
        }
    }
}

impl<'c> Walked<'c> {
    pub fn plain(ty: TokenStream, span: Span) -> Self {
        Self { ty, conversion: None, span }
    }

    /// The elements that `each` speaks of: those of the type that `via` names, if it names one.
    pub fn element(&self, span: Span) -> Self {
        let (list, conversion) = match self.conversion {
            Some(Conversion::Via(wire)) => (wire.to_token_stream(), None),
            Some(Conversion::Each(inner)) => (self.ty.clone(), Some(&**inner)),
            _ => (self.ty.clone(), None),
        };
        Self { ty: quote_spanned!(span=> <#list as __a::Elements>::Element), conversion, span }
    }

    /// Itself, or the elements that are converted.
    fn innermost(&self) -> Self {
        match self.conversion {
            Some(Conversion::Each(_)) => self.element(self.span).innermost(),
            _ => self.clone(),
        }
    }

    /// The type that is decoded. `how` is `_`, or for a type that is no `Option` `__a::Direct`.
    pub fn incoming(&self, how: &TokenStream) -> TokenStream {
        let Self { ty, conversion: Some(conversion), .. } = self else { return self.ty.clone() };
        let [by, how] = conversion.incoming(how);
        quote_spanned!(conversion.span()=> __a::Incoming<#ty, #by, #how>)
    }

    /// The type that is encoded, as the runtime's `Inferred`, if it is converted.
    pub fn inferred(&self) -> Option<TokenStream> {
        self.inferred_at(Stage::Checked)
    }

    fn inferred_at(&self, stage: Stage) -> Option<TokenStream> {
        let (ty, value) = (&self.ty, quote!(__value));
        let outgoing = self.conversion?.outgoing(&value, Side::Encoding, stage);
        Some(quote_spanned!(self.span=> __a::via::inferred::<#ty, _>(&|#value| #outgoing)))
    }

    /// What a visitor is shown of the value to which `reference` refers.
    pub fn shown(&self, reference: &TokenStream, side: Side) -> TokenStream {
        let outgoing = self.conversion.map(|it| it.outgoing(reference, side, Stage::Checked));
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
                let (ty, name) = (self.incoming(&quote!(_)), syn::Ident::new(name, span));
                quote_spanned!(span=> <#ty as __a::Described<__Checked<#side>>>::#name)
            }
        }
    }

    /// A statement that compiles if the wire type has a codec, and any module's function suits.
    pub fn check_wire(&self, side: Side) -> Option<TokenStream> {
        let (inner, span) = (self.innermost(), self.span);
        let lacking = match (inner.conversion?, side) {
            (Conversion::With(..), Side::Encoding) => {
                let wire = inner.inferred_at(Stage::Unchecked)?;
                quote_spanned!(span=> __a::check::encoded::<#side, _, _, _>(#wire).lacking())
            }
            (Conversion::With(module, _), Side::Decoding) => {
                let (ty, decode) = (&inner.ty, quote_spanned!(module.span()=> &#module::decode));
                quote_spanned!(span=> __a::check::decoded::<#side, #ty, _, _, _>(#decode).lacking())
            }
            (via, _) => {
                let wire = via.wire()?;
                quote_spanned!(span=> <__a::check::FieldType<#wire, #side, #side>>::LACKING)
            }
        };
        Some(quote_spanned!(span=> let _ = || __a::check::require(#lacking);))
    }

    /// A statement that compiles if the conversion is there, once [`Self::check_wire`] has passed.
    pub fn check(&self, side: Side) -> Option<TokenStream> {
        if side == Side::Encoding {
            let ty = self.inferred_at(Stage::Suited)?;
            return Some(quote_spanned!(self.span=> let _ = || #ty.flags::<__Suited<#side>>();));
        }
        let ty = self.incoming(&quote!(_));
        // The conversion by a module is an impl that depends on these checks.
        let is_via = matches!(self.innermost().conversion?, Conversion::Via(_));
        is_via.then(|| quote_spanned!(self.span=> let _ = <#ty as __a::Described<__Suited<#side>>>::__NAME;))
    }

    /// The type that `module` decodes it from, as the runtime's `Inferred`.
    fn wire_of(&self, module: &syn::Path) -> TokenStream {
        let (ty, function) = (&self.ty, Stage::Checked.function(module));
        quote_spanned!(module.span()=> __a::incoming::wire_of::<#ty, #function, _, _>(&#module::decode))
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

/// The impls by which `container` decodes each field that has a `with`.
pub fn impls(container: &Container<'_>) -> TokenStream {
    let mut impls = TokenStream::new();
    for field in container.all_fields() {
        let walked = field.walked().innermost();
        let Some(Conversion::With(module, number)) = walked.conversion else { continue };
        let (ty, span, side, wire) =
            (&walked.ty, module.span(), Side::Decoding, walked.wire_of(module));
        let (d, from, function) = (quote!(__d), quote!(__wire), Stage::Checked.function(module));
        let read = quote_spanned!(span=> __a::incoming::read_with::<_, #function, _, _>(#d, #from, #module::decode));
        let conversion = quote!(__a::incoming::Conversion<#ty, [(); #number]>);
        let converts = quote!(__a::incoming::Converts<'__de, #ty, [(); #number]>);
        let (described, decodes) = (
            generics::header(container, side, &conversion),
            generics::decoding_header(container, &converts),
        );
        impls.extend(quote! {
            #described {
                const SHAPE: __a::Shape = #wire.shape::<__Checked<#side>>();
                const FLAGS: __a::TypeFlags = #wire.flags::<__Checked<#side>>();
            }
            #decodes {
                #[inline]
                fn read<__D: __a::Decoder<'__de>>(__d: &mut __D, __wire: impl __a::incoming::Wire) -> __a::Step<#ty> {
                    let __d: __Checked<&mut __D> = __d;
                    #read
                }
            }
        });
    }
    impls
}
