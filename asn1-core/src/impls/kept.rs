//! Values that keep their encoding: `Any`, `Rest` and `WithRaw`.

use crate::codec::{Decoder, Encoder, Found, Step};
use crate::kept::{Any, Rest, WithRaw};
use crate::spec::{Constraints, Kind, Layout, Node, Shape, Tag, Traits};
use crate::walk::{Decode, Described, Encode, Encoding, Side, layout, octets_of};

impl<D: Side, S: Described<D>> Described<D> for Any<S> {
    const __SHAPE: Shape = S::__SHAPE.storing(Shape::OPEN);
}

impl<S: Encode> Encode for Any<S> {
    const __NODE: Node = Node::Any;
    const __PARTS: &'static [Layout] = &[layout::of::<S>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, _: Tag, c: &Constraints<'_>) -> Step {
        e.any(self.rules, octets_of::<Encoding>(&self.bytes), c.kind == Kind::BareOpen)
    }
}

impl<'de, S: Decode<'de>> Decode<'de> for Any<S> {
    placeholder!(bytes: S => Self { rules: crate::codec::RuleId::Torn, bytes });

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, _: Tag, c: &Constraints<'_>) -> Step<Self> {
        let bytes = d.any(
            c.kind == Kind::BareOpen,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |found: Found<'de, '_>, ()| S::__store(found),
        )?;
        Ok(Self { rules: d.rules_of_any(c.kind == Kind::BareOpen), bytes })
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, _: Tag, c: &Constraints<'_>) -> Step {
        d.any(c.kind == Kind::BareOpen, |found: Found<'de, '_>, ()| self.bytes.__store_into(found))
            .map(|()| self.rules = d.rules_of_any(c.kind == Kind::BareOpen))
    }
}

impl<D: Side, S: Described<D>> Described<D> for Rest<S> {
    const __SHAPE: Shape = S::__SHAPE.storing(Shape::REMAINDER);
}

impl<S: Encode> Encode for Rest<S> {
    const __NODE: Node = Node::Rest;
    const __PARTS: &'static [Layout] = &[layout::of::<S>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        self.write(e, tag, c, octets_of::<Encoding>)
    }
}

impl<'de, S: Decode<'de>> Decode<'de> for Rest<S> {
    placeholder!(Self::empty());

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        let mut rest = Self::empty();
        rest.read(d, tag, c, S::__store, S::__store_into).map(|()| rest)
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        self.read(d, tag, c, S::__store, S::__store_into)
    }
}

impl<D: Side, T: Described<D>, S: Described<D>> Described<D> for WithRaw<T, S> {
    const __NAME: &'static str = T::__NAME;
    // The kept bytes were made under `T`'s own constraints, so a field cannot add others.
    const __SHAPE: Shape =
        S::__SHAPE.storing(T::__SHAPE.sealed().with_traits(T::__TRAITS.contained()));
    const __TRAITS: Traits = T::__TRAITS.contained();
}

impl<T: Encode, S: Encode> Encode for WithRaw<T, S> {
    const __NODE: Node = Node::WithRaw;
    const __PARTS: &'static [Layout] = &[layout::of::<S>(), layout::of::<T>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        if T::__TRAITS.keyed {
            e.call().check_selected(self.selected, e.position())?;
        }
        // An open type has a length in some places and none in others; its value knows which.
        let movable =
            !matches!(c.kind, Kind::Open | Kind::BareOpen) || !E::RULES.frames_open_types();
        let (start, bytes) = (e.position(), octets_of::<Encoding>(&self.bytes));
        if movable && e.raw(tag, self.raw, bytes)? {
            return Ok(());
        }
        self.value.__write(e, tag, c)?;
        e.end_afresh(start, self.raw, bytes)
    }
}

impl<'de, T: Decode<'de>, S: Decode<'de>> Decode<'de> for WithRaw<T, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        let (mark, selected) =
            (d.mark(), if T::__TRAITS.keyed { d.context().selected.get() } else { 0 });
        let value = T::__read(d, tag, c)?;
        let (raw, bytes) =
            d.raw(mark, |found: Found<'de, '_>, raw| Ok((raw, S::__store(found)?)))?;
        Ok(Self { value, bytes, raw, selected })
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        let mark = d.mark();
        // Until both halves are new they may disagree, and must not be encoded.
        self.raw.rules = crate::codec::RuleId::Torn;
        self.selected = if T::__TRAITS.keyed { d.context().selected.get() } else { 0 };
        self.value.__read_into(d, tag, c)?;
        d.raw(mark, |found: Found<'de, '_>, raw| {
            self.bytes.__store_into(found).map(|()| self.raw = raw)
        })
    }
}

keyed_through!([T, S] WithRaw<T, S>);
