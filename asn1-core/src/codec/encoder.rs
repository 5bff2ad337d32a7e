//! What a back end does for a walk that encodes.

use super::{Additions, Alternative, Call, Fail, Raw, Remainder, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Head, Items, Member, Members, Tag, Wide};

/// Which optional members of a SEQUENCE or SET are there.
pub struct Presence<'a> {
    /// One bit for each, most significant first: the root's in canonical order, then the
    /// additions'.
    pub words: &'a [u64],
    /// The unknown additions that the value has kept.
    pub unknown: Option<(Additions, &'a [u8])>,
}

impl Presence<'_> {
    /// The place of an optional member's bit.
    #[inline(always)]
    pub fn place(head: Head, member: Member) -> usize {
        usize::from(member.slot) + if member.is_addition() { head.optionals.into() } else { 0 }
    }

    #[inline(always)]
    pub fn set(words: &mut [u64], place: usize, present: bool) {
        if let Some(word) = words.get_mut(place / 64) {
            *word |= u64::from(present) << (63 - place % 64);
        }
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> bool {
        self.words.get(place / 64).is_some_and(|word| word >> (63 - place % 64) & 1 == 1)
    }
}

/// The encoding half of a back end.
///
/// The walk has checked each value against its constraints before it gets here. Every `tag` is
/// the one to write, implicit tagging already applied. Each `begin_` is matched by its `end_`,
/// unless the call fails in between.
pub trait Encoder: Sized {
    const RULES: RuleId;
    const COMPACT: bool;
    /// Whether a second root list stays after the additions, where it is written.
    const DECLARATION_ORDER: bool;

    /// The state of a SEQUENCE or SET.
    type Frame: Default;
    /// The state of a list.
    type List;
    /// The state of an explicit tag, a member, an alternative, an open type or a `Containing`.
    type Level;

    fn call(&self) -> &Call;

    /// The levels of nesting that are left.
    fn depth(&mut self) -> &mut u32;

    /// How much of the message has been written, in the unit of error offsets.
    fn position(&self) -> usize;

    /// Completes the message, and gives the place in the buffer where it ends.
    fn finish(self) -> usize;

    /// In XER, begins the element that names `ty`, if the value `is_message` or its place has one.
    #[cfg(feature = "xer")]
    fn begin_typed(&mut self, _ty: crate::spec::XmlType<'_>, _is_message: bool) -> super::Element {
        super::Element::NONE
    }
    #[cfg(feature = "xer")]
    fn end_typed(&mut self, _element: super::Element) {}

    fn boolean(&mut self, tag: Tag, value: bool);

    fn null(&mut self, tag: Tag);

    /// An INTEGER held in 64 bits, which are signed if `c.signed`.
    fn word(&mut self, tag: Tag, c: &Constraints<'_>, value: u64);

    fn wide(&mut self, tag: Tag, c: &Constraints<'_>, value: Wide);

    /// An INTEGER of any size, in its shortest two's complement form.
    fn integer(&mut self, tag: Tag, c: &Constraints<'_>, contents: &[u8]) -> Step;

    /// Writes a positive INTEGER from its magnitude, by copying it behind a zero octet.
    #[inline(never)]
    fn unsigned(&mut self, tag: Tag, c: &Constraints<'_>, magnitude: &[u8]) -> Step {
        if let Some(room) = [0; 1025].get_mut(..=magnitude.len()) {
            room[1..].copy_from_slice(magnitude);
            return self.integer(tag, c, room);
        }
        #[cfg(feature = "alloc")]
        return {
            let contents = crate::wipe::Scratch([&[0], magnitude].concat());
            self.integer(tag, c, &contents.0)
                .inspect(|()| contents.release(self.call().must_wipe()))
        };
        #[cfg(not(feature = "alloc"))]
        Err(self.fail(ErrorKind::CollectionFull, "an `Unsigned` of over 1024 octets needs `alloc`"))
    }

    fn enumerated(&mut self, tag: Tag, items: Items<'_>, index: usize);

    /// An item that a newer peer sent: its index among the additions if `indexed` (as PER sends
    /// it), or else its value.
    fn unknown_item(&mut self, tag: Tag, number: i64, indexed: bool) -> Step;

    /// Contents that have no constraint that any rule sees: an OID, or a REAL.
    fn contents(&mut self, tag: Tag, contents: &[u8]);

    #[inline]
    fn oid(&mut self, tag: Tag, _relative: bool, contents: &[u8]) {
        self.contents(tag, contents);
    }

    #[inline]
    fn real(&mut self, tag: Tag, c: &Constraints<'_>, value: f64) -> Step {
        super::real::write(self, tag, c, value);
        Ok(())
    }

    /// A REAL of base 10, or one of base 2 that no `f64` holds.
    #[cfg(feature = "alloc")]
    fn exact_real(&mut self, tag: Tag, _: &Constraints<'_>, value: &crate::Real) -> Step {
        self.contents(tag, value.as_bytes());
        Ok(())
    }

    /// The text of a time, which is a VisibleString.
    fn time(&mut self, tag: Tag, text: &[u8]);

    /// An OCTET STRING, or a legacy string held as bytes, as `c.charset` says.
    fn octets(&mut self, tag: Tag, c: &Constraints<'_>, octets: &[u8]);

    /// Text of the string type `c.charset`.
    fn text(&mut self, tag: Tag, c: &Constraints<'_>, text: &str);

    /// Follows [`Self::octets`] and [`Self::text`]. Fails if the rules had no form for a character.
    #[inline(always)]
    fn end_string(&mut self) -> Step {
        Ok(())
    }

    /// Text of a known-multiplier type, as the octets that BER has for it.
    fn units(&mut self, tag: Tag, c: &Constraints<'_>, octets: &[u8]) -> Step {
        self.octets(tag, c, octets);
        Ok(())
    }

    /// A BIT STRING. If `c.named_bits`, it comes without trailing zeros, and may be shorter than
    /// its constraint allows.
    fn bits(&mut self, tag: Tag, c: &Constraints<'_>, bits: Bits<'_>);

    /// Writes an OCTET STRING or a BIT STRING that is the low `bits` of `word`, if `c` allows no
    /// other size and the rules send it as a plain bit-field. Otherwise gives `false`.
    #[inline(always)]
    fn fixed_string(&mut self, _c: &Constraints<'_>, _word: u64, _bits: u64) -> bool {
        false
    }

    /// A value of an open type that is kept encoded. If `bare`, it is a whole message.
    fn any(&mut self, rules: RuleId, bytes: &[u8], bare: bool) -> Step;

    /// All the contents of a string, which are kept encoded and need not be an encoding. The last
    /// `unused` bits are no part of them: see `Shortfall`.
    fn kept_contents(&mut self, rules: RuleId, bytes: &[u8], unused: u8) -> Step;

    /// A value as it was received, under `tag`. Gives `false`, having written nothing, if the
    /// value is to be encoded afresh and [`Self::end_afresh`] called.
    fn raw(&mut self, tag: Tag, raw: Raw, bytes: &[u8]) -> Step<bool>;

    /// In aligned PER, pads to an octet boundary.
    #[inline(always)]
    fn align(&mut self) {}

    /// Checks that what was written from the position `start` on may stand for kept `bytes`.
    #[inline]
    fn end_afresh(&mut self, _start: usize, raw: Raw, _bytes: &[u8]) -> Step {
        if raw.rules.is_valid_in(Self::RULES) { Ok(()) } else { Err(self.wrong_rules()) }
    }

    /// A `Rest`. Only in the BER family can it have a `tag`.
    fn remainder(&mut self, tag: Tag, kept: Remainder, bytes: &[u8]) -> Step;

    fn begin_explicit(&mut self, tag: Tag) -> Self::Level;

    fn end_explicit(&mut self, level: Self::Level);

    fn begin_open(&mut self) -> Self::Level;

    fn end_open(&mut self, level: Self::Level);

    /// An OCTET STRING, or a BIT STRING if `c.kind` says so, whose contents are a whole message.
    fn begin_containing(&mut self, tag: Tag, c: &Constraints<'_>) -> Self::Level;

    /// Also checks the size of the contents against `c`.
    fn end_containing(&mut self, c: &Constraints<'_>, level: Self::Level) -> Step;

    fn begin_sequence(
        &mut self,
        tag: Tag,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step<Self::Frame>;

    /// Called only for members that are present, and for a group before [`Self::begin_group`].
    fn begin_member(
        &mut self,
        frame: &mut Self::Frame,
        table: impl Members,
        index: usize,
        presence: &Presence<'_>,
    ) -> Self::Level;

    /// Called after the value of a member or an alternative, before that is ended. Fails if it was
    /// an unknown alternative that a decoder would take for another member of `table`.
    #[inline(always)]
    fn check_member(&self, _table: impl Members, _index: usize, _nest: &Self::Level) -> Step {
        Ok(())
    }

    fn end_member(&mut self, member: Member, level: Self::Level);

    /// The frame for the members of the group that is `member` of `parent`.
    fn begin_group(
        &mut self,
        parent: &mut Self::Frame,
        member: Member,
        group: impl Members,
        presence: &Presence<'_>,
    ) -> Step<Self::Frame>;

    #[inline(always)]
    fn end_group(&mut self, _parent: &mut Self::Frame, _group: Self::Frame) {}

    /// What to add to the automatic tags of the members of `frame`.
    #[inline(always)]
    fn tag_shift(_frame: &Self::Frame) -> u32 {
        0
    }

    /// Called for every extensible type, after its known additions, to write `presence.unknown`.
    fn unknown_additions(
        &mut self,
        frame: &mut Self::Frame,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step;

    fn end_sequence(&mut self, frame: Self::Frame, table: impl Members);

    fn begin_alternative(&mut self, table: impl Members, index: usize) -> Self::Level;

    fn end_alternative(&mut self, member: Member, level: Self::Level);

    fn unknown_alternative(&mut self, table: impl Members, kept: Alternative, bytes: &[u8])
    -> Step;

    /// A SEQUENCE OF, or a SET OF if `c.kind` says so, of `len` elements.
    fn begin_list(&mut self, tag: Tag, c: &Constraints<'_>, len: usize) -> Self::List;

    /// Called right after [`Self::begin_list`], for `items` that are each a `word` with the
    /// constraints `element`. Writes the first of them as runs, and gives their number.
    #[inline(always)]
    fn write_runs<T>(
        &mut self,
        _list: &mut Self::List,
        _c: &Constraints<'_>,
        _element: &Constraints<'_>,
        _items: &[T],
        _word: impl Fn(&T) -> u64,
    ) -> usize {
        0
    }

    /// Called before each element.
    fn next_element(&mut self, list: &mut Self::List, c: &Constraints<'_>);

    /// Called after the last element. If it gives `true`, all of them are to be written again:
    /// that is how `Coer` sorts a SET OF in a slice with no room to spare.
    #[inline(always)]
    fn repeats_list(&mut self, _list: &mut Self::List) -> bool {
        false
    }

    fn end_list(&mut self, list: Self::List, c: &Constraints<'_>);

    /// Records an error at the current position.
    #[inline(always)]
    fn fail(&self, kind: ErrorKind, text: &'static str) -> Fail {
        self.call().fail(kind, text, self.position())
    }

    /// The error for a kept extension that a decoder of this type would read as a known member.
    #[inline(always)]
    fn not_unknown(&self) -> Fail {
        self.fail(ErrorKind::Duplicate, "a kept extension would be read as a known member")
    }

    /// The error for a blank, which a failed `decode_into` can leave in a value.
    #[inline(always)]
    fn half_decoded(&self) -> Fail {
        self.fail(ErrorKind::Constraint, "a `decode_into` that failed left this value empty")
    }

    /// The error for kept bytes that these rules cannot send.
    #[inline(always)]
    fn wrong_rules(&self) -> Fail {
        self.fail(
            ErrorKind::WrongRules,
            "bytes kept from other encoding rules are not valid in these",
        )
    }
}
