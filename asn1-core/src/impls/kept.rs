//! Values that keep their encoding: `Any`, `Rest` and `WithRaw`.

use crate::allow::Allow;
use crate::codec::{Contents, Decoder, Encoder, Raw, RawContents, RuleId, Step};
use crate::error::ErrorKind;
use crate::kept::{Any, Rest, UNWIPED, WithRaw};
use crate::spec::{Constraints, Inspector, Kind, Layout, Parts, Shape, Structure, TypeFlags, View};
use crate::walk::value::{self, octets_of};
use crate::walk::{Decode, Described, Side, Strategy, Usage, encoded, layout};

impl<S: Side, B: Described<S>> Described<S> for Any<B> {
    const __SHAPE: Shape = B::__SHAPE.storing(Shape { constructed: false, ..Shape::OPEN });
    const __STRUCTURE: Structure = Structure::Any;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

    fn __view(&self) -> View<'_> {
        self.bytes.__view()
    }

    /// The same bytes mean another value in other rules.
    fn __inspect(&self, _: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        let part = &|_, then: Inspector<'_>| then(self.bytes.__view(), Constraints::NONE);
        then(View::Parts(Parts { variant: self.rules.source() as usize, len: 1, part }))
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if u.c.is_refused() && !self.is_refused && !e.call().allows(Allow::BAD_OPEN_TYPES) {
            return Err(e.call().key_mismatch(e.position()));
        }
        e.any(self.rules, octets_of(&self.bytes), u.c.kind == Kind::BareOpen)
    }
}

impl<'de, B: Decode<'de>> Decode<'de> for Any<B> {
    const __ON_HEAP: bool = B::__ON_HEAP;
    blank!(filled: Self { rules: RuleId::Torn, is_refused: false, bytes: B::__blank() });

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        /// An open type that a key selects rarely falls back on this.
        #[inline(never)]
        fn out_of_line<'de, B: Decode<'de>>(
            bytes: &mut B,
            d: &mut impl Decoder<'de>,
            bare: bool,
        ) -> Step {
            d.any(bare, |found: RawContents<'de, '_>, ()| bytes.__store(found))
        }
        #[cold]
        #[inline(never)]
        fn refused<'de>(
            bytes: &mut impl Decode<'de>,
            d: &mut impl Decoder<'de>,
            bare: bool,
        ) -> Step {
            d.refused(bare, |found: RawContents<'de, '_>, ()| bytes.__store(found))
        }
        let bare = u.c.kind == Kind::BareOpen;
        self.is_refused = u.c.is_refused();
        if const { D::RULES.frames_open_types() } {
            out_of_line(&mut self.bytes, d, bare)?;
        } else if u.c.is_refused() {
            refused(&mut self.bytes, d, bare)?;
        } else {
            d.any(
                bare,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |found: RawContents<'de, '_>, ()| self.bytes.__store(found),
            )?;
        }
        self.rules = d.rules_of_any(bare);
        Ok(())
    }
}

impl<S: Side, B: Described<S>> Described<S> for Rest<B> {
    const __SHAPE: Shape = B::__SHAPE.storing(Shape::REMAINDER);
    const __STRUCTURE: Structure = Structure::Rest;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

    fn __view(&self) -> View<'_> {
        self.bytes.as_ref().map_or(View::Octets(&[]), B::__view)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        self.write(e, u.tag, u.c, octets_of::<S>)
    }
}

impl<'de, B: Decode<'de>> Decode<'de> for Rest<B> {
    blank!(filled: Self::empty());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        self.read(d, u.tag, u.c, value::stored, B::__store)
    }
}

impl<S: Side, T: Described<S>, B: Described<S>> Described<S> for WithRaw<T, B> {
    const __NAME: &'static str = T::__NAME;
    // The kept bytes were made under `T`'s own constraints, so a field cannot add others.
    const __SHAPE: Shape =
        B::__SHAPE.storing(T::__SHAPE.sealed().with_flags(T::__FLAGS.contained()));
    const __FLAGS: TypeFlags = T::__FLAGS.contained();
    const __BLANK: Option<usize> = T::__BLANK;
    const __STRUCTURE: Structure = Structure::WithRaw;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>(), layout::of::<S, T>()];

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.value.__inspect(c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if T::__FLAGS.keyed {
            e.call().check_selected(self.selected, e.position())?;
        }
        if crate::wipe::ENABLED && self.secret {
            e.call().note_secret();
        }
        // An open type has a length in some places and none in others; its value knows which.
        let movable =
            !matches!(u.c.kind, Kind::Open | Kind::BareOpen) || !E::RULES.frames_open_types();
        let (start, bytes) = (e.position(), octets_of(&self.bytes));
        if movable && e.raw(u.tag, self.raw, bytes)? {
            return Ok(());
        }
        value::write(&self.value, e, u)?;
        e.end_afresh(start, self.raw, bytes)
    }
}

/// The state of a decoder before the value of a `WithRaw`.
struct Start<Mark> {
    mark: Mark,
    /// The variant that the key selects.
    selected: u16,
    secrets: u64,
}

impl<Mark> Start<Mark> {
    #[inline(always)]
    fn of<'de>(d: &impl Decoder<'de, Mark = Mark>) -> Self {
        let cx = d.context();
        Self { mark: d.mark(), selected: cx.selected.get(), secrets: cx.secrets() }
    }
}

impl<T, B> WithRaw<T, B> {
    /// A value without its bytes, which no rules can write.
    #[inline(always)]
    fn torn(value: T, bytes: B) -> Self {
        Self { value, bytes, raw: Raw::whole(RuleId::Torn), selected: 0, secret: false }
    }

    /// Keeps the bytes since `start`.
    #[inline(always)]
    fn keep<'de, D: Decoder<'de>>(&mut self, d: &mut D, start: Start<D::Mark>) -> Step
    where
        T: Decode<'de>,
        B: Decode<'de>,
    {
        self.selected = if T::__FLAGS.keyed { start.selected } else { 0 };
        self.secret = d.context().secrets() != start.secrets;
        d.raw(start.mark, |found: RawContents<'de, '_>, raw| {
            let is_copied = !(B::__SHAPE.borrowed && matches!(found.contents, Contents::Lent(_)));
            if crate::wipe::ENABLED && self.secret && is_copied && !B::__SHAPE.secret {
                return Err(found.fail(ErrorKind::Rejected, UNWIPED));
            }
            self.bytes.__store(found).map(|()| self.raw = raw)
        })
    }
}

impl<'de, T: Decode<'de>, B: Decode<'de>> Decode<'de> for WithRaw<T, B> {
    const __IN_PLACE: bool = T::__BLANK.is_some();

    #[inline]
    fn __blank() -> Self {
        Self::torn(T::__blank(), B::__blank())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { D::RULES.is_text() }
            && let Some(new) = encoded::read(d, u.tag, u.c)?
        {
            *self = new;
            return Ok(());
        }
        let start = Start::of(d);
        // Until both halves are new they may disagree, and must not be encoded.
        self.raw.rules = RuleId::Torn;
        value::fill(&mut self.value, d, u)?;
        self.keep(d, start)
    }

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        if const { D::RULES.is_text() }
            && let Some(new) = encoded::read(d, u.tag, u.c)?
        {
            return Ok(new);
        }
        let start = Start::of(d);
        let mut new = Self::torn(value::read(d, u)?, B::__blank());
        new.keep(d, start).map(|()| new)
    }
}

keyed_through!([T, S] WithRaw<T, S>);
