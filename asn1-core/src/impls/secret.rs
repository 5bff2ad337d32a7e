//! `Secret`, which tells the call to wipe what it leaves behind.

use zeroize::Zeroize;

use crate::codec::{Context, Decoder, Encoder, RawContents, RuleId, Step};
use crate::kept::{Any, Containing};
use crate::spec::{Constraints, Layout, Literal, Shape, Structure, TypeFlags, View};
use crate::types::{BitString, Integer, Secret, Unsigned};
use crate::walk::via::IsSecret;
use crate::walk::{Decode, Described, Elements, Side, Strategy, Usage, layout, value};

impl<S: Side, T: Described<S> + Zeroize> Described<S> for Secret<T> {
    const __NAME: &'static str = T::__NAME;
    const __SHAPE: Shape = Shape { secret: true, ..T::__SHAPE };
    const __FLAGS: TypeFlags = TypeFlags { octet: false, ..T::__FLAGS };
    const __BLANK: Option<usize> = T::__BLANK;
    const __STRUCTURE: Structure = Structure::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

    #[inline]
    fn __view(&self) -> View<'_> {
        self.expose().__view()
    }

    #[inline]
    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.expose().__inspect(c, then)
    }

    /// `value::write` has noted the secret, as it does where this is a storage.
    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        value::write(self.expose(), e, u)
    }

    #[inline]
    fn __is_present(&self) -> bool {
        self.expose().__is_present()
    }

    #[inline]
    fn __write_absent<E: Encoder>(&self, e: &mut E) -> Step {
        self.expose().__write_absent(e)
    }
}

impl<'de, T: Decode<'de> + Zeroize> Secret<T> {
    #[inline]
    fn note(cx: &Context<'_>) {
        cx.note_secret();
        if !T::__ON_HEAP {
            cx.set_inline_secret::<Self>(true);
        }
    }

    /// The value, to be decoded over. It is wiped first, since `T` frees what it cannot reuse.
    #[inline]
    fn wiped(&mut self, cx: &Context<'_>) -> &mut T {
        Self::note(cx);
        self.zeroize();
        self.expose_mut()
    }
}

impl<'de, T: Decode<'de> + Zeroize> Decode<'de> for Secret<T> {
    const __IN_PLACE: bool = {
        // Such a value is put together from its members, which an error would drop unwiped.
        assert!(
            T::__BLANK.is_some() || !core::mem::needs_drop::<T>(),
            "a type with a required `Box` or a `via` cannot be wiped if decoding fails halfway: \
             put `Secret` around its fields"
        );
        T::__BLANK.is_some()
    };
    const __ON_HEAP: bool = T::__ON_HEAP;

    #[inline]
    fn __blank() -> Self {
        Self::new(T::__blank())
    }

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        value::fill(self.wiped(d.context()), d, u)
    }

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        Self::note(d.context());
        value::read(d, u).map(Self::new)
    }

    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        T::__absent(d).map(Self::new)
    }

    #[inline]
    fn __fill_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
        self.wiped(cx).__fill_literal(cx, literal)
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        self.wiped(found.cx).__store(found)
    }
}

impl<T: Elements + Zeroize> Elements for Secret<T> {
    type Element = T::Element;
}

keyed_through!([T: Zeroize] Secret<T>);

impl<T: Zeroize> IsSecret for Secret<T> {}

macro_rules! secret_through {
    ($($holder:ident)*) => {$(
        impl<T: IsSecret> IsSecret for $holder<T> {}
    )*};
}

secret_through!(Option Containing Any BitString Integer Unsigned);

#[cfg(feature = "alloc")]
const _: () = {
    use alloc::{boxed::Box, vec::Vec};
    secret_through!(Box Vec);
};

/// Leaves a value that refuses to be encoded.
impl<S: Zeroize> Zeroize for Any<S> {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
        self.rules = RuleId::Torn;
    }
}

impl<T: Zeroize> Zeroize for Containing<T> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
