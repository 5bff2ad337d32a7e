//! What a back end does for a walk that decodes.

use super::{
    Additions, Alternative, Checkpoint, Context, Fail, ListPlace, Raw, RawContents, Remainder,
    RuleId, Step, Time,
};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Items, Member, Members, Tag, Wide};
use crate::types::time::TimeFault;

/// Receives contents while the decoder still has them, with whatever else `X` it found.
pub trait Take<'de, T, X = ()>: FnOnce(RawContents<'de, '_>, X) -> Step<T> {}

impl<'de, T, X, F: FnOnce(RawContents<'de, '_>, X) -> Step<T>> Take<'de, T, X> for F {}

/// A [`Take`] whose type is forgotten, so that what calls it is compiled only once.
pub type Erased<'de, 'a, X = ()> = &'a mut dyn FnMut(RawContents<'de, '_>, X) -> Step;

/// Gives `take` to `work`, which calls it once unless it fails.
#[inline(always)]
pub fn erased<'de, T, X>(
    take: impl FnOnce(RawContents<'de, '_>, X) -> Step<T>,
    work: impl FnOnce(Erased<'de, '_, X>) -> Step,
) -> Step<T> {
    let (mut take, mut value) = (Some(take), None);
    work(&mut |found, more| {
        // There is no old value to drop.
        core::mem::forget(value.replace(take.take().ok_or(Fail)?(found, more)?));
        Ok(())
    })?;
    value.ok_or(Fail)
}

/// Reads a value from a decoder whose rules are chosen at run time.
pub trait Visit<'de> {
    type Output;

    fn visit<D: Decoder<'de>>(self, d: &mut D, tag: Tag) -> Step<Self::Output>;
}

/// An item of an ENUMERATED.
#[derive(Clone, Copy)]
pub enum Picked {
    /// The index of one that the type has.
    Known(usize),
    /// A newer item of an extensible type: see `Encoder::unknown_item`.
    Unknown { number: i64, indexed: bool },
}

/// How many elements a list has, as far as can be told before they are decoded.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// The list has at least this many, or the input is bad. Checked against the memory limit.
    pub promised: usize,
    /// How many to reserve room for. It is bounded by the input that is left.
    pub reserve: usize,
}

/// The decoding half of a back end.
///
/// A back end checks the encoding, and the constraints only as far as they shape it; the walk
/// checks the value. Each `begin_` is matched by its `end_`, unless the call fails in between.
pub trait Decoder<'de>: Sized {
    const RULES: RuleId;
    const COMPACT: bool;
    /// Whether a second root list stays after the additions, where it is written.
    const DECLARATION_ORDER: bool;
    /// Whether [`Self::next_member`] gives the order of the members, and not their table.
    const ANY_ORDER: bool = false;

    /// The state of a SEQUENCE or SET.
    type Frame: Default;
    /// The state of a list.
    type List: Default;
    /// The state of an explicit tag, a member, an alternative or an open type.
    type Level;
    /// The state of a `Containing`.
    type Contained;
    /// A place in the input.
    type Mark;

    fn context(&self) -> &Context<'de>;

    /// The levels of nesting that are left.
    fn depth(&mut self) -> &mut u32;

    /// The offset of what comes next, in the unit of error offsets.
    fn position(&self) -> usize;

    /// Completes the message, and gives the bytes that it took.
    fn finish(self) -> Step<usize>;

    /// In XER, begins the element that names `ty`, if the value `is_message` or its place has one.
    #[cfg(feature = "xer")]
    fn begin_typed(
        &mut self,
        _ty: crate::spec::XmlType<'_>,
        _is_message: bool,
    ) -> Step<super::Element> {
        Ok(super::Element::NONE)
    }
    #[cfg(feature = "xer")]
    fn end_typed(&mut self, _element: super::Element) -> Step {
        Ok(())
    }

    fn boolean(&mut self, tag: Tag) -> Step<bool>;

    fn null(&mut self, tag: Tag) -> Step;

    /// An INTEGER for a Rust type of at most 64 bits, which unlike any other value has been
    /// checked as `Call::check_integer` does.
    fn word(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<u64>;

    /// An INTEGER, saturated if it is beyond 128 bits.
    fn wide(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Wide>;

    /// An INTEGER of any size, in its shortest two's complement form.
    fn integer<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T>;

    /// Fails if the item is unknown and the type is not extensible.
    fn enumerated(&mut self, tag: Tag, items: Items<'_>) -> Step<Picked>;

    /// The same, where `find` is quicker than `items` to give the index of an identifier.
    #[inline(always)]
    fn named_item(
        &mut self,
        tag: Tag,
        items: Items<'_>,
        _find: impl FnOnce(&str) -> Option<usize>,
    ) -> Step<Picked> {
        self.enumerated(tag, items)
    }

    /// Contents that have no constraint that any rule sees: an OID, or a REAL.
    fn contents<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T>;

    #[inline(always)]
    fn oid<T>(&mut self, tag: Tag, _relative: bool, take: impl Take<'de, T>) -> Step<T> {
        self.contents(tag, take)
    }

    /// A REAL that an `f64` holds, or an `f32` if `c.width` is 32.
    #[inline]
    fn real(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<f64> {
        super::real::read(self, tag, c)
    }

    /// A REAL of any precision and either base.
    #[cfg(feature = "alloc")]
    fn exact_real(&mut self, tag: Tag, _: &Constraints<'_>) -> Step<crate::Real> {
        super::exact_real::read_contents(self, tag)
    }

    /// The text of a time, which is a VisibleString.
    fn time_text<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T>;

    #[inline]
    fn time<T: Time>(&mut self, tag: Tag) -> Step<T> {
        self.time_text(tag, |found: RawContents<'de, '_>, ()| {
            found.contiguous(|text| {
                T::from_text(text, Self::RULES.is_canonical()).map_err(|fault| match fault {
                    TimeFault::Invalid(text) => found.fail(ErrorKind::Malformed, text),
                    TimeFault::TooFine(text) => found.fail(ErrorKind::Overflow, text),
                    TimeFault::NotCanonical(text) => found.fail(ErrorKind::NotCanonical, text),
                })
            })
        })
    }

    /// An OCTET STRING, or a legacy string held as bytes, as `c.charset` says.
    fn octets<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T>;

    /// A character string as BER has it: UTF-8, or big-endian units of
    /// [`Charset::transcoded_width`](crate::spec::Charset::transcoded_width) octets.
    fn text<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T>;

    /// A BIT STRING, with the number of unused bits in its last octet, which are zero.
    fn bits<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T>;

    /// An OCTET STRING or a BIT STRING of `bits` as the low ones of a word, if `c` allows no other
    /// size and the rules send it as a plain bit-field. Otherwise nothing is read.
    #[inline(always)]
    fn fixed_string(&mut self, _c: &Constraints<'_>, _bits: u64) -> Option<Step<u64>> {
        None
    }

    /// A value of an open type, kept encoded. If `bare`, it is a whole message.
    fn any<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T>;

    /// The rules of the bytes that the last [`Self::any`] gave.
    #[inline(always)]
    fn rules_of_any(&self, _bare: bool) -> RuleId {
        Self::RULES
    }

    /// In rules that give every value a length, a value of which nothing else is read, with the `tag`
    /// unless that is [`Tag::NONE`]. If it is a `bare` open type, it may be the contents of a
    /// string, and `take` is told so.
    #[inline]
    fn element<T>(&mut self, _tag: Tag, bare: bool, take: impl Take<'de, T, bool>) -> Step<T> {
        self.any(bare, |found: RawContents<'de, '_>, ()| take(found, false))
    }

    /// Makes a new decoder read kept bytes as the one that kept them would have.
    #[inline(always)]
    fn resume(&mut self, _raw: Raw) {}

    /// Makes a new decoder read its input as the contents of a string, less the `unused` bits.
    #[inline]
    fn resume_contents(&mut self, unused: u8) {
        self.context().enclosures.set(1);
        self.context().shortfall.set(super::Shortfall::of(unused));
        self.resume(Raw { trail: unused, ..Raw::whole(Self::RULES) });
    }

    /// A `Rest`. Only in the BER family can it have a `tag`.
    fn remainder<T>(&mut self, tag: Tag, take: impl Take<'de, T, Remainder>) -> Step<T>;

    /// In a text rule, if the next value is an `_encoded`, gives `visit` a decoder of its bytes.
    #[inline(always)]
    fn encoded_value<V: Visit<'de>>(&mut self, _tag: Tag, _visit: V) -> Step<Option<V::Output>> {
        Ok(None)
    }

    fn mark(&self) -> Self::Mark;

    /// The encoding of the one value that was decoded since `mark`.
    fn raw<T>(&mut self, mark: Self::Mark, take: impl Take<'de, T, Raw>) -> Step<T>;

    fn begin_explicit(&mut self, tag: Tag) -> Step<Self::Level>;

    fn end_explicit(&mut self, level: Self::Level) -> Step;

    fn begin_open(&mut self) -> Step<Self::Level>;

    fn end_open(&mut self, level: Self::Level) -> Step;

    /// An OCTET STRING, or a BIT STRING if `c.kind` says so, whose contents are a whole message.
    /// Also checks their size against `c`, and notes their `Shortfall`.
    fn begin_containing(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Self::Contained>;

    fn end_containing(&mut self, contained: Self::Contained) -> Step;

    /// Leaves a string whose contents have failed, as far as [`Self::rewind`] cannot.
    #[inline(always)]
    fn abandon_containing(&mut self, _contained: Self::Contained) {}

    #[inline]
    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { position: self.position(), ..Checkpoint::default() }
    }

    /// Goes back to the start of a value that has failed. The caller restores the depth.
    #[inline]
    fn rewind(&mut self, _to: &Checkpoint) -> Step {
        Err(Fail)
    }

    /// As [`Self::any`] for a value that did not decode, of which only the extent must be right.
    #[inline]
    fn refused<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        self.any(bare, take)
    }

    fn begin_sequence(&mut self, tag: Tag, table: impl Members) -> Step<Self::Frame>;

    /// With [`Self::ANY_ORDER`], the index of the member to begin next, in a group too. It gives
    /// each index once, those of absent members too, but for one that is postponed or repeated.
    #[inline(always)]
    fn next_member(&mut self, _: &mut Self::Frame, _table: impl Members) -> Step<Option<usize>> {
        Ok(None)
    }

    /// Does the same for the member at `index`, if it is quick to see that this is the next one.
    #[inline(always)]
    fn is_next_member(&mut self, _: &mut Self::Frame, _table: impl Members, _index: usize) -> bool {
        false
    }

    /// With [`Self::ANY_ORDER`], called before an open member is begun, with whether its key has been
    /// read. `true` means that it is not to be begun now: `next_member` will give it after its key.
    #[inline(always)]
    fn postpone_member(&mut self, _: &mut Self::Frame, _has_key: bool) -> Step<bool> {
        Ok(false)
    }

    /// Called for each member in turn. `None` means that an optional one is absent.
    fn begin_member(
        &mut self,
        frame: &mut Self::Frame,
        table: impl Members,
        index: usize,
    ) -> Step<Option<Self::Level>>;

    fn end_member(&mut self, member: Member, level: Self::Level) -> Step;

    /// The frame for the members of the group that is `member` of `parent`, after
    /// [`Self::begin_member`]. `None` means that it is absent after all.
    fn begin_group(
        &mut self,
        parent: &mut Self::Frame,
        member: Member,
        group: impl Members,
    ) -> Step<Option<Self::Frame>>;

    #[inline(always)]
    fn end_group(&mut self, _parent: &mut Self::Frame, _group: Self::Frame) {}

    /// What to add to the automatic tags of the members of `frame`.
    #[inline(always)]
    fn tag_shift(_frame: &Self::Frame) -> u32 {
        0
    }

    /// Passes the unknown additions at `index` of an extensible type, and gives them to `take`
    /// if there are any. Presence bits that are all zero come with empty contents.
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Self::Frame,
        table: impl Members,
        index: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>>;

    fn end_sequence(&mut self, frame: &mut Self::Frame, table: impl Members) -> Step;

    /// After a member has failed, adds to the error what only all the members together can tell.
    #[inline(always)]
    fn explain_members(&self, _frame: &Self::Frame, _table: impl Members) {}

    /// The index of the alternative that comes next. An index past the table is an unknown
    /// alternative of an extensible type, of which nothing has been consumed.
    fn choice(&mut self, table: impl Members) -> Step<usize>;

    fn begin_alternative(&mut self, member: Member) -> Step<Self::Level>;

    fn end_alternative(&mut self, member: Member, level: Self::Level) -> Step;

    fn unknown_alternative<T>(
        &mut self,
        table: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T>;

    /// A SEQUENCE OF, or a SET OF if `c.kind` says so.
    fn begin_list(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Self::List>;

    /// With `small` elements, reserving too many costs less than counting them.
    fn estimate(&self, list: &Self::List, small: bool) -> Estimate;

    /// How many elements with the constraints `element` follow as a run. The input
    /// has them all.
    #[inline(always)]
    fn next_run(
        &mut self,
        _list: &mut Self::List,
        _c: &Constraints<'_>,
        _element: &Constraints<'_>,
    ) -> Step<usize> {
        Ok(0)
    }

    /// Reads that run into `items`, each word by `set`, and gives how many of them it has passed.
    #[inline(always)]
    fn read_run<T>(
        &mut self,
        _list: &mut Self::List,
        _element: &Constraints<'_>,
        _items: &mut [T],
        _set: impl Fn(&mut T, u64),
    ) -> usize {
        0
    }

    /// Whether another element follows.
    fn next_element(&mut self, list: &mut Self::List, c: &Constraints<'_>) -> Step<bool>;

    /// The place after an element of `list`. JER has no need of it.
    #[inline(always)]
    fn suspend_list(&self, _list: &Self::List) -> ListPlace {
        ListPlace::default()
    }

    /// Begins the list that comes next at a `place` that another decoder had in it.
    #[inline(always)]
    fn resume_list(&mut self, c: &Constraints<'_>, _place: ListPlace) -> Step<Self::List> {
        self.begin_list(Tag::NONE, c)
    }

    fn end_list(&mut self, list: Self::List, c: &Constraints<'_>) -> Step;

    /// Records an error at the current position.
    #[inline(always)]
    fn fail(&self, kind: ErrorKind, text: &'static str) -> Fail {
        self.context().fail(kind, text, self.position())
    }
}
