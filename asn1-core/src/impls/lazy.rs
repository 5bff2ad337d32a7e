//! `Lazy`: how far it reaches in each of the rules, and how it is written again.

use super::unwiped;
use crate::ber::header;
use crate::codec::{Decoder, Encoder, Raw, RawContents, RuleId, Shortfall, Step, Suspended};
use crate::error::ErrorKind;
use crate::kept::lazy::{Lazy, LazyEnd, Origin};
use crate::spec::{
    Constraints, Inspector, Kind, Layout, Parts, RustKind, Shape, Structure, Tag, TypeFlags,
    Untagged, View,
};
use crate::walk::value::{self, octets_of};
use crate::walk::{Decode, Decoding, Described, Side, Strategy, Usage, encoded, layout, list};

/// Whether `T` is an open type, which in PER and OER has a length of its own.
pub(crate) const fn is_open<S: Side, T: Described<S>>() -> bool {
    matches!(T::__SHAPE.field.constraints.kind, Kind::Open)
}

impl<S: Side, T: Described<S>, B: Described<S>> Described<S> for Lazy<T, B> {
    const __NAME: &'static str = T::__NAME;
    // The bytes are read and made under `T`'s own constraints, so a field cannot add others.
    const __SHAPE: Shape = {
        assert!(
            !matches!(T::__SHAPE.untagged, Untagged::Remainder) && !T::__FLAGS.phantom,
            "a `Rest` or a `PhantomData` has nothing to decode later: remove the `Lazy`"
        );
        let mut shape = Shape { constructed: false, ..T::__SHAPE.sealed() };
        if !matches!(shape.field.constraints.kind, Kind::Open | Kind::Null) {
            shape.field.constraints = &const { Constraints::new(Kind::Lazy) };
        }
        B::__SHAPE.storing(shape.with_flags(<Self as Described<S>>::__FLAGS))
    };
    const __FLAGS: TypeFlags = TypeFlags { octet: false, ..T::__FLAGS };
    const __BLANK: Option<usize> = Some(0);
    const __STRUCTURE: Structure = Structure::Lazy;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

    fn __inspect(&self, _: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        let (rules, _, bytes) = self.origin.identity(octets_of(&self.bytes));
        let part = &|_, then: Inspector<'_>| then(View::Octets(bytes), Constraints::NONE);
        then(View::Parts(Parts { variant: rules as usize, len: 1, part }))
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if T::__FLAGS.keyed {
            e.call().check_selected(self.origin.call.selected, e.position())?;
        }
        // Only borrowed bytes can hold a secret that neither their storage nor the compiler knows of.
        if B::__SHAPE.borrowed {
            e.call().note_secret();
        }
        unwiped::search_encoded::<S, T, M>();
        let (bytes, bare) = (octets_of(&self.bytes), u.c.kind == Kind::BareOpen);
        write(e, &self.origin, bytes, u.tag, const { is_open::<S, T>() }, bare)
    }

    #[inline(always)]
    fn __is_present(&self) -> bool {
        !T::__FLAGS.optional || self.origin.extent != LazyEnd::Absent
    }

    #[inline]
    fn __write_absent<E: Encoder>(&self, e: &mut E) -> Step {
        e.call().check_selected(self.origin.call.selected, e.position())
    }
}

/// Writes the `bytes` of a value that may be an `open` type, and may be `bare`: a whole message.
#[inline]
fn write<E: Encoder>(
    e: &mut E,
    origin: &Origin,
    bytes: &[u8],
    tag: Tag,
    open: bool,
    bare: bool,
) -> Step {
    let (rules, is_ber) = (origin.raw.rules, E::RULES.family() == RuleId::Ber);
    if origin.extent == LazyEnd::Short {
        if bare {
            return e.kept_contents(rules, bytes, origin.raw.trail);
        } else if !Shortfall::is_encoding(rules, origin.raw.trail) {
            return Err(e.call().misplaced_contents(e.position()));
        }
    }
    // Only the value could tell whether BER is DER, and it has not been read.
    if !rules.is_valid_in(E::RULES) && (!E::RULES.is_text() || rules == RuleId::Torn) {
        return Err(if rules == RuleId::Torn { e.half_decoded() } else { e.wrong_rules() });
    }
    let is_framed = open && !bare && E::RULES.frames_open_types();
    let is_delimited = bare || is_framed || (open && E::RULES.is_text());
    if origin.is_bare() && !is_delimited {
        // Whatever follows the value in the bytes would be taken for the next one.
        if !is_ber || header::skip(bytes, 0) != Ok(bytes.len()) {
            let text = "this `Lazy` came with a length, and its place has none: \
                make a new one from its value";
            return Err(e.fail(ErrorKind::WrongRules, text));
        }
    }
    if is_framed || (is_ber && tag.is_none()) || (open && E::RULES.is_text()) {
        e.any(rules, bytes, bare)
    } else if e.raw(tag, origin.raw, bytes)? || !E::RULES.is_aligned() {
        Ok(())
    } else {
        write_moved(e, origin, bytes)
    }
}

/// Writes aligned PER at another place within an octet than the one that it was made for.
#[inline(never)]
fn write_moved<E: Encoder>(e: &mut E, origin: &Origin, bytes: &[u8]) -> Step {
    let Raw { rules, lead, trail } = origin.raw;
    let (start, stop) = (usize::from(lead), (8 * bytes.len()).saturating_sub(trail.into()));
    let padding = match origin.head {
        Origin::UNKNOWN_HEAD => {
            let text = "a `Lazy` that was received in aligned PER cannot move to another place \
                within an octet: make a new one from its value";
            return Err(e.fail(ErrorKind::WrongRules, text));
        }
        Origin::UNPADDED => stop,
        head => stop.min(start + usize::from(head)),
    };
    for bit in start..padding {
        e.boolean(Tag::NONE, bytes.get(bit / 8).is_some_and(|octet| octet << (bit % 8) >= 0x80));
    }
    if origin.head != Origin::UNPADDED {
        e.align();
        let aligned = bytes.get(padding.div_ceil(8)..).unwrap_or(&[]);
        e.raw(Tag::NONE, Raw { rules, lead: 0, trail }, aligned)?;
    }
    Ok(())
}

impl<'de, T: Decode<'de>, B: Decode<'de>> Decode<'de> for Lazy<T, B> {
    blank!(filled: {
        let origin = Origin::new(Suspended::start(0), RuleId::Torn, LazyEnd::Exact);
        Self::from_parts(B::__blank(), origin)
    });

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        unwiped::check_decoded::<Self, T, B, M>();
        // An open type is kept as an `Any` is: its bytes there lack the length that its place has.
        if const { D::RULES.is_text() && !is_open::<Decoding, T>() }
            && let Some(new) = encoded::read(d, u.tag, u.c)?
        {
            *self = new;
            return Ok(());
        }
        let (open, bare) = (const { is_open::<Decoding, T>() }, u.c.kind == Kind::BareOpen);
        // The origin is filled where it lies, since a copy would wait for each of its narrow stores.
        let Self { bytes, origin, .. } = self;
        *origin = origin_at::<T, D>(d, LazyEnd::Exact);
        // Until the bytes and their origin are both new, they must not be encoded.
        origin.raw.rules = RuleId::Torn;
        let start = if const { !D::RULES.frames_open_types() } {
            d.element(u.tag, open && bare, |found: RawContents<'de, '_>, enclosed| {
                if enclosed {
                    origin.extent = LazyEnd::Enclosed;
                } else if const { is_tagged::<Decoding, T>(D::RULES) } {
                    origin.extent = LazyEnd::under(u.tag);
                }
                bytes.__store(found).map(|()| found.at)
            })?
        } else if const { is_open::<Decoding, T>() }
            || (bare && d.context().knows_end() && D::RULES != RuleId::Cuper)
        {
            // Canonical UPER has no padding in a BIT STRING, so there the value's own end is needed.
            read_enclosed(bytes, d, origin, bare)?
        } else {
            let (at, mark) = (d.position(), d.mark());
            pass::<T, D, M>(d)?;
            origin.raw =
                d.raw(mark, |found: RawContents<'de, '_>, raw| bytes.__store(found).map(|()| raw))?;
            if const { starts_with_padding::<T>() } {
                origin.head = 0;
            }
            at - usize::from(origin.raw.lead)
        };
        origin.raw.rules = D::RULES;
        if const { D::RULES.is_text() } {
            // Those of an `_encoded` are in other rules.
            match d.rules_of_any(open && bare) {
                rules if rules.is_text() => {}
                RuleId::Unencoded => {
                    (origin.raw.rules, origin.extent) = (RuleId::Ber, LazyEnd::Enclosed)
                }
                rules => (origin.raw.rules, origin.extent) = (rules, LazyEnd::Enclosed),
            }
        }
        if bare && origin.extent == LazyEnd::Enclosed {
            origin.raw.trail = d.context().keep_contents();
            if origin.raw.trail > 0 {
                origin.extent = LazyEnd::Short;
            }
        }
        origin.call.base = origin.call.base.wrapping_add(start);
        Ok(())
    }

    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        T::__absent(d)?;
        Ok(Self::from_parts(B::__blank(), origin_at::<T, D>(d, LazyEnd::Absent)))
    }
}

/// Whether a `T` in these rules starts with a tag that an implicit one can replace.
pub(crate) const fn is_tagged<S: Side, T: Described<S>>(rules: RuleId) -> bool {
    matches!(rules.family(), RuleId::Ber) && !T::__SHAPE.field.tag.is_none()
}

#[inline(always)]
fn origin_at<'de, T: Decode<'de>, D: Decoder<'de>>(d: &mut D, extent: LazyEnd) -> Origin {
    let depth = *d.depth();
    let mut call = Suspended::of(d.context(), depth);
    if !T::__FLAGS.keyed {
        call.selected = 0;
    }
    Origin::new(call, D::RULES, extent)
}

/// Stores the contents of an open type in PER or OER, or if `bare` all that is left. Gives the
/// offset that their errors count from.
#[inline]
fn read_enclosed<'de, B: Decode<'de>, D: Decoder<'de>>(
    bytes: &mut B,
    d: &mut D,
    origin: &mut Origin,
    bare: bool,
) -> Step<usize> {
    /// X.691 11.9.3.8: from this many octets on they come in fragments, each with its length.
    const FRAGMENT: usize = 16 * 1024;
    let at = d.position();
    let is_message = bare && d.context().enclosures.get() == 0;
    origin.extent = if is_message { LazyEnd::Message } else { LazyEnd::Enclosed };
    let len =
        d.any(bare, |found: RawContents<'de, '_>, ()| bytes.__store(found).map(|()| found.len()))?;
    let size = if D::RULES.counts_bits() { 8 * len } else { len };
    // An open type refuses an unknown key, or one level too many, before it reads its length.
    Ok(if bare || origin.call.depth == 0 || origin.call.selected == u16::MAX {
        at
    } else if D::RULES.counts_bits() && len >= FRAGMENT {
        8 + if D::RULES.is_aligned() { at.next_multiple_of(8) } else { at }
    } else {
        d.position() - size
    })
}

/// Whether `T` is a string with `CONTAINING` and no size, whose length is aligned (X.691 11.9.3.5).
const fn starts_with_padding<'de, T: Decode<'de>>() -> bool {
    let c = T::__SHAPE.field.constraints;
    matches!(T::__SHAPE.rust_kind, RustKind::Containing)
        && !c.extensible
        && !c.bounds.hi.is_finite()
}

/// Finds the end of a `T` in PER or OER.
#[inline(never)]
fn pass<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(d: &mut D) -> Step {
    let c = const { T::__SHAPE.field.constraints };
    if const { !matches!(T::__SHAPE.rust_kind, RustKind::Containing) } {
        // A type can hold itself through a `Lazy` as it can through a pointer.
        d.context().check_stack(d.position())?;
        let outer = d.context().has_inline_secret::<T>();
        T::__pass(d, Usage::<M>::new(Tag::NONE, c))
            .map(|()| d.context().set_inline_secret::<T>(outer))
    } else if c.kind == Kind::Bits {
        d.bits(Tag::NONE, c, |_: RawContents<'de, '_>, _| Ok(()))
    } else {
        d.octets(Tag::NONE, c, |_: RawContents<'de, '_>, ()| Ok(()))
    }
}

/// Finds the end of a list of `T` in PER or OER. Only an element that takes no input costs memory.
#[inline]
pub(super) fn pass_list<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    if super::collection::holds_octets::<T>(u.c) {
        let check =
            |found: RawContents<'de, '_>, ()| found.cx.check_size(u.c, found.len(), found.at);
        return d.octets(u.tag, u.c, check);
    }
    let (at, field) = (d.position(), list::element::<Decoding, T>(u.c));
    let reader = &mut list::begin(d, u, 0, false);
    while list::next(d, reader) {
        let start = d.position();
        reader.failed = value::read_field::<T, D, M>(d, field).is_err()
            || (d.position() == start && d.context().charge(1, at).is_err());
    }
    list::end(d, reader)
}

keyed_through!([T, S] Lazy<T, S>);
