//! Values that keep their encoding: `Any`, `Rest` and `WithRaw`.

use super::unwiped;
use crate::allow::Allow;
use crate::codec::{Call, Decoder, Encoder, Raw, RawContents, RuleId, Shortfall, Step};
use crate::error::ErrorKind;
use crate::kept::{Any, Marks, Rest, WithRaw};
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
        then(View::Parts(Parts {
            variant: usize::from(self.marks.unused()) << 8 | self.rules.source() as usize,
            len: 1,
            part,
        }))
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if u.c.is_refused() {
            check_stand_in(e.call(), self.marks, e.position())?;
        }
        let (bytes, bare) = (octets_of(&self.bytes), u.c.kind == Kind::BareOpen);
        if self.marks.unused() > 0 {
            return write_short(e, self.rules, bytes, self.marks.unused(), bare);
        }
        e.any(self.rules, bytes, bare)
    }
}

/// Checks that bytes with these `marks` may stand in for the type that their key selects.
#[cold]
pub(crate) fn check_stand_in(call: &Call, marks: Marks, at: usize) -> Step {
    if marks.lacks_key() {
        let text = "the unknown variant has no key: pass on the whole element that it came in";
        Err(call.fail(ErrorKind::KeyMismatch, text, at))
    } else if marks.is_refused() || call.allows(Allow::BAD_OPEN_TYPES) {
        Ok(())
    } else {
        Err(call.key_mismatch(at))
    }
}

/// Writes the kept contents of a string that end in `unused` bits, where they may be `bare` again.
#[cold]
#[inline(never)]
fn write_short<E: Encoder>(e: &mut E, rules: RuleId, bytes: &[u8], unused: u8, bare: bool) -> Step {
    if bare {
        e.kept_contents(rules, bytes, unused)
    } else if Shortfall::is_encoding(rules, unused) {
        e.any(rules, bytes, false)
    } else {
        Err(e.call().misplaced_contents(e.position()))
    }
}

impl<'de, B: Decode<'de>> Decode<'de> for Any<B> {
    const __ON_HEAP: bool = B::__ON_HEAP;
    blank!(filled: Self { rules: RuleId::Torn, marks: Marks::NONE, bytes: B::__blank() });

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        /// An open type that a key selects rarely falls back on this.
        #[inline(never)]
        fn out_of_line<'de, B: Decode<'de>, const BARE: bool>(
            bytes: &mut B,
            d: &mut impl Decoder<'de>,
        ) -> Step {
            d.any(BARE, |found: RawContents<'de, '_>, ()| bytes.__store(found))
        }
        /// The bytes of a value that was `refused`, or of contents that may end in unused bits.
        #[cold]
        #[inline(never)]
        fn rare<'de>(
            bytes: &mut impl Decode<'de>,
            d: &mut impl Decoder<'de>,
            bare: bool,
            refused: bool,
        ) -> Step {
            let store = |found: RawContents<'de, '_>, ()| match bare {
                true => found.without_unused(|found| bytes.__store(found)),
                false => bytes.__store(found),
            };
            if refused { d.refused(bare, store) } else { d.any(bare, store) }
        }
        let bare = u.c.kind == Kind::BareOpen;
        if (bare && (D::RULES.is_text() || d.context().shortfall.get().unused() > 0))
            || (u.c.is_refused() && const { !D::RULES.frames_open_types() })
        {
            rare(&mut self.bytes, d, bare, u.c.is_refused())?;
        } else if const { !D::RULES.frames_open_types() } {
            d.any(
                bare,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |found: RawContents<'de, '_>, ()| self.bytes.__store(found),
            )?;
        } else if bare {
            out_of_line::<B, true>(&mut self.bytes, d)?;
        } else {
            out_of_line::<B, false>(&mut self.bytes, d)?;
        }
        self.rules = d.rules_of_any(bare);
        let unused = if bare { d.context().keep_contents() } else { 0 };
        self.marks = Marks::new(u.c.is_refused(), unused);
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
        // Only borrowed bytes can hold a secret that neither their storage nor the compiler knows of.
        if B::__SHAPE.borrowed {
            e.call().note_secret();
        }
        // An open type has a length in some places and none in others; its value knows which.
        let movable =
            !matches!(u.c.kind, Kind::Open | Kind::BareOpen) || !E::RULES.frames_open_types();
        let (start, bytes) = (e.position(), octets_of(&self.bytes));
        match u.c.kind {
            Kind::BareOpen if self.is_plain => {
                return e.kept_contents(self.raw.rules, bytes, self.raw.trail);
            }
            Kind::Open if self.is_plain => return value::write(&self.value, e, u),
            _ => {}
        }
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
}

impl<Mark> Start<Mark> {
    #[inline(always)]
    fn of<'de>(d: &impl Decoder<'de, Mark = Mark>) -> Self {
        Self { mark: d.mark(), selected: d.context().selected.get() }
    }
}

impl<T, B> WithRaw<T, B> {
    /// A value without its bytes, which no rules can write.
    #[inline(always)]
    fn torn(value: T, bytes: B) -> Self {
        Self {
            value,
            bytes,
            raw: Raw::whole(RuleId::Torn),
            selected: 0,
            is_plain: false,
            faults: Allow::NONE,
        }
    }

    /// Keeps the bytes since `start`.
    #[inline(always)]
    fn keep<'de, D: Decoder<'de>>(&mut self, d: &mut D, start: Start<D::Mark>, bare: bool) -> Step
    where
        T: Decode<'de>,
        B: Decode<'de>,
    {
        self.selected = if T::__FLAGS.keyed { start.selected } else { 0 };
        self.faults = d.context().allow.get();
        let shortfall = d.context().shortfall.get();
        let unused = shortfall.unused();
        self.is_plain = bare
            && shortfall.is_kept()
            && !D::RULES.is_text()
            && (unused > 0 || d.rules_of_any(true) == RuleId::Unencoded);
        d.raw(start.mark, |found: RawContents<'de, '_>, mut raw: Raw| {
            if self.is_plain {
                raw.trail = unused;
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
        unwiped::check_decoded::<Self, T, B, M>();
        let start = Start::of(d);
        // Until both halves are new they may disagree, and must not be encoded.
        self.raw.rules = RuleId::Torn;
        value::fill(&mut self.value, d, u)?;
        self.keep(d, start, u.c.kind == Kind::BareOpen)
    }

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        if const { D::RULES.is_text() }
            && let Some(new) = encoded::read(d, u.tag, u.c)?
        {
            return Ok(new);
        }
        unwiped::check_decoded::<Self, T, B, M>();
        let start = Start::of(d);
        let mut new = Self::torn(value::read(d, u)?, B::__blank());
        new.keep(d, start, u.c.kind == Kind::BareOpen).map(|()| new)
    }
}

keyed_through!([T, S] WithRaw<T, S>);
