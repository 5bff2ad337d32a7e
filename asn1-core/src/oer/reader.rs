//! The decoder.

use core::marker::PhantomData;

use super::integer::{self, Format};
use super::length::{self, Read, offset};
use super::sequence::{self, Bitmap};
use super::{choice, string};
use crate::allow::Allow;
use crate::codec::{
    Additions, Alternative, Backend, Bookmark, Checkpoint, Contents, Context, Decoder, Estimate,
    Fail, ListPlace, Picked, Raw, RawContents, Remainder, RuleId, Shortfall, Sink, Step, Take,
};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Head, Items, Kind, Member, Members, Tag, Untagged, Wide};
use crate::types::integer::trim;

pub struct Reader<'c, 'de, R> {
    cx: &'c Context<'de>,
    /// What is left of the innermost open type, or of the input.
    rest: &'de [u8],
    depth: u32,
    rules: PhantomData<R>,
}

#[derive(Default)]
pub struct Frame<'de> {
    preamble: &'de [u8],
    /// The extension bit is set, and `bitmap` is still to be read.
    awaits_bitmap: bool,
    bitmap: Bitmap<'de>,
}

impl Frame<'_> {
    #[inline(always)]
    fn is_extended(&self) -> bool {
        self.awaits_bitmap || self.bitmap.is_longer_than(0)
    }
}

#[derive(Default)]
pub struct List<'de> {
    left: usize,
    /// To check the order of a SET OF: the last element but one, and the input from the last on.
    previous: &'de [u8],
    last: &'de [u8],
}

impl<'c, 'de, R: Backend> Reader<'c, 'de, R> {
    #[inline(always)]
    pub fn new(cx: &'c Context<'de>) -> Self {
        Self { cx, rest: cx.input, depth: cx.max_depth, rules: PhantomData }
    }

    #[inline(always)]
    fn pass<T>(&mut self, read: Read<'de, T>) -> Step<T> {
        let value;
        (value, self.rest) = read?;
        Ok(value)
    }

    /// `octets` as the contents of the value at the start of `from`.
    #[inline(always)]
    fn found(&self, from: &[u8], octets: &'de [u8]) -> RawContents<'de, 'c> {
        RawContents { cx: self.cx, at: offset(self.cx, from), contents: Contents::Lent(octets) }
    }

    /// The contents of a string, of which a probe takes no long ones.
    #[inline(always)]
    fn found_string(&self, from: &[u8], octets: &'de [u8]) -> RawContents<'de, 'c> {
        self.found(from, if self.cx.skips_string::<R>(octets.len()) { &[] } else { octets })
    }

    #[inline(always)]
    fn bookmark(&self, left: usize) -> Bookmark {
        Bookmark { position: self.position(), left, ..Bookmark::default() }
    }

    /// What has been read since `from` was left.
    #[inline(always)]
    fn since(&self, from: &'de [u8]) -> &'de [u8] {
        from.get(..from.len().wrapping_sub(self.rest.len())).unwrap_or(from)
    }

    /// Passes so many octets, or with `None` as many as a length says.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, fixed: Option<usize>) -> Step<&'de [u8]> {
        self.pass(match fixed {
            Some(len) => length::split(self.cx, self.rest, len),
            None => length::contents::<R>(self.cx, self.rest),
        })
    }

    /// Goes into `contents`, which have just been passed, and gives what comes after them.
    #[inline(always)]
    fn enter(&mut self, contents: &'de [u8]) -> &'de [u8] {
        self.cx.enclosures.update(|count| count.wrapping_add(1));
        core::mem::replace(&mut self.rest, contents)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn preamble(&mut self, head: Head) -> Step<Frame<'de>> {
        let (from, bits) = (self.rest, sequence::preamble_bits(head));
        let preamble = self.string(Some(bits.div_ceil(8)))?;
        if R::ID.is_canonical() && string::is_padding_set(preamble, (bits.wrapping_neg() % 8) as u8)
        {
            return Err(string::padding_set(self.cx, from));
        }
        let awaits_bitmap = head.extensible && sequence::bit(preamble, 0);
        Ok(Frame { preamble, awaits_bitmap, bitmap: Bitmap::default() })
    }

    /// Begins the addition at `slot` of an extended value, if it is present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_addition(&mut self, frame: &mut Frame<'de>, slot: usize) -> Step<Option<&'de [u8]>> {
        if self.bitmap(frame)?.has(slot) { self.begin_open().map(Some) } else { Ok(None) }
    }

    /// Passes the additions of an extended value after the `known` ones.
    #[inline]
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame<'de>,
        known: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        let bitmap = self.bitmap(frame)?;
        if !bitmap.is_longer_than(known) {
            return Ok(None);
        }
        let from = self.rest;
        let (kept, bytes) = self.pass(bitmap.pass_unknown::<R>(self.cx, from, known))?;
        take(self.found(from, bytes), kept).map(Some)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitmap(&mut self, frame: &mut Frame<'de>) -> Step<Bitmap<'de>> {
        if core::mem::take(&mut frame.awaits_bitmap) {
            frame.bitmap = self.pass(Bitmap::read::<R>(self.cx, self.rest))?;
        }
        Ok(frame.bitmap)
    }
}

impl<'de, R: Backend> Decoder<'de> for Reader<'_, 'de, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = false;

    type Frame = Frame<'de>;
    type List = List<'de>;
    /// What comes after an open type.
    type Level = &'de [u8];
    type Contained = &'de [u8];
    type Mark = &'de [u8];

    #[inline(always)]
    fn context(&self) -> &Context<'de> {
        self.cx
    }

    #[inline(always)]
    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    #[inline(always)]
    fn position(&self) -> usize {
        offset(self.cx, self.rest)
    }

    #[inline(always)]
    fn finish(self) -> Step<usize> {
        Ok(self.position())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn boolean(&mut self, _: Tag) -> Step<bool> {
        let [octet, after @ ..] = self.rest else { return Err(length::ended(self.cx, self.rest)) };
        if R::ID.is_canonical() && octet.wrapping_add(1) > 1 {
            return Err(self.fail(ErrorKind::NotCanonical, "TRUE is not ff"));
        }
        self.rest = after;
        Ok(*octet != 0)
    }

    #[inline(always)]
    fn null(&mut self, _: Tag) -> Step {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, _: Tag, c: &Constraints<'_>) -> Step<u64> {
        if !R::COMPACT {
            let format = Format::of(c);
            if format.octets > 0 {
                let word = integer::fixed(self.rest, format);
                let word = word.ok_or_else(|| length::ended(self.cx, self.rest))?;
                if !c.is_plainly_root(word) {
                    integer::check_fixed(self.cx, self.rest, c, word)?;
                }
                self.rest = &self.rest[format.octets..];
                return Ok(word);
            }
            if let Some((word, after)) = integer::quick(self.rest, format.signed)
                && (format.signed == c.signed || word as i64 >= 0)
                && c.is_plainly_root(word)
            {
                self.rest = after;
                return Ok(word);
            }
        }
        self.pass(integer::word::<R>(self.cx, self.rest, c))
    }

    #[inline]
    fn real(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<f64> {
        match super::real::octets(c) {
            Some(octets) => self.pass(super::real::read(self.cx, self.rest, octets, c.width == 32)),
            None => crate::codec::real::read(self, tag, c),
        }
    }

    #[inline]
    fn wide(&mut self, _: Tag, c: &Constraints<'_>) -> Step<Wide> {
        let format = Format::of(c);
        let octets = self.pass(integer::octets::<R>(self.cx, self.rest, format))?;
        Ok(Wide::from_octets(octets, format.signed))
    }

    #[inline]
    fn integer<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let (from, format) = (self.rest, Format::of(c));
        let octets = self.pass(integer::octets::<R>(self.cx, from, format))?;
        if format.signed || !sequence::bit(octets, 0) {
            return take(self.found(from, trim(octets)), ());
        }
        let pieces = |sink: Sink<'_>| {
            sink(&[0]);
            sink(octets);
        };
        take(self.found(from, octets).with(Contents::Pieces(octets.len() + 1, &pieces)), ())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enumerated(&mut self, _: Tag, items: Items<'_>) -> Step<Picked> {
        let from = self.rest;
        let number = self.pass(match from {
            [number @ 0..0x80, after @ ..] if !R::COMPACT => Ok((i64::from(*number), after)),
            _ => integer::item::<R>(self.cx, from),
        })?;
        match items.with_value(number) {
            Some(index) => Ok(Picked::Known(index)),
            None if items.extensible => Ok(Picked::Unknown { number, indexed: false }),
            None => {
                let text = "the number is not an item of the ENUMERATED";
                Err(length::fail(self.cx, ErrorKind::Constraint, text, from))
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn contents<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T> {
        self.octets(tag, Constraints::NONE, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn time_text<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T> {
        self.contents(tag, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn octets<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let from = self.rest;
        let octets = self.string(string::fixed_octets(c))?;
        take(self.found_string(from, octets), ())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        self.octets(tag, c, take)
    }

    #[inline]
    fn bits<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T> {
        let from = self.rest;
        let (octets, unused) = self.pass(string::bits::<R>(self.cx, from, c))?;
        let found = self.found_string(from, octets);
        if !R::ID.is_canonical() && string::is_padding_set(octets, unused) {
            return found.resized(octets.len(), unused, |found| take(found, unused));
        }
        take(found, unused)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        let from = self.rest;
        let octets = self.string(bare.then_some(from.len()))?;
        take(self.found_string(from, octets), ())
    }

    #[inline]
    fn remainder<T>(&mut self, _: Tag, take: impl Take<'de, T, Remainder>) -> Step<T> {
        let from = self.rest;
        let octets = self.string(Some(from.len()))?;
        take(self.found(from, octets), Remainder::kept(R::ID))
    }

    #[inline(always)]
    fn mark(&self) -> &'de [u8] {
        self.rest
    }

    #[inline(always)]
    fn raw<T>(&mut self, mark: &'de [u8], take: impl Take<'de, T, Raw>) -> Step<T> {
        take(self.found(mark, self.since(mark)), Raw::whole(R::ID))
    }

    #[inline(always)]
    fn begin_explicit(&mut self, _: Tag) -> Step<&'de [u8]> {
        Ok(&[])
    }

    #[inline(always)]
    fn end_explicit(&mut self, _: &'de [u8]) -> Step {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_open(&mut self) -> Step<&'de [u8]> {
        let contents = self.string(None)?;
        Ok(self.enter(contents))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_open(&mut self, after: &'de [u8]) -> Step {
        if !self.rest.is_empty() {
            let text = "bytes are left over after the enclosed value";
            self.cx.tolerate(
                Allow::TRAILING_DATA,
                ErrorKind::TrailingData,
                text,
                self.position(),
            )?;
        }
        self.cx.enclosures.update(|count| count.wrapping_sub(1));
        self.rest = after;
        Ok(())
    }

    #[inline]
    fn begin_containing(&mut self, _: Tag, c: &Constraints<'_>) -> Step<&'de [u8]> {
        let (at, bits) = (self.position(), c.kind == Kind::Bits);
        let (contents, unused) = if bits {
            self.pass(string::bits::<R>(self.cx, self.rest, c))?
        } else {
            (self.string(string::fixed_octets(c))?, 0)
        };
        self.cx.shortfall.set(Shortfall::of(unused));
        let len = contents.len();
        self.cx.check_size(c, if bits { Shortfall::bit_len(len, unused) } else { len }, at)?;
        Ok(self.enter(contents))
    }

    #[inline]
    fn end_containing(&mut self, after: &'de [u8]) -> Step {
        self.end_open(after)
    }

    fn checkpoint(&self) -> Checkpoint {
        let position = self.position();
        Checkpoint { position, end: position + self.rest.len(), ..Checkpoint::default() }
    }

    fn rewind(&mut self, to: &Checkpoint) -> Step {
        self.rest = self.cx.input.get(to.position..to.end).ok_or(Fail)?;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_sequence(&mut self, _: Tag, table: impl Members) -> Step<Frame<'de>> {
        self.preamble(table.head())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        frame: &mut Frame<'de>,
        table: impl Members,
        index: usize,
    ) -> Step<Option<&'de [u8]>> {
        let member = table.member(index);
        let slot = usize::from(member.slot);
        if member.is_addition() {
            return if frame.is_extended() { self.begin_addition(frame, slot) } else { Ok(None) };
        }
        let place = slot + usize::from(table.head().extensible);
        Ok((!member.optional || sequence::bit(frame.preamble, place)).then_some(&[]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_member(&mut self, member: Member, after: &'de [u8]) -> Step {
        if member.is_addition() { self.end_open(after) } else { Ok(()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_group(
        &mut self,
        _: &mut Frame<'de>,
        _: Member,
        group: impl Members,
    ) -> Step<Option<Frame<'de>>> {
        let (from, head) = (self.rest, group.head());
        let frame = self.preamble(head)?;
        if head.optionals < head.roots
            || (0..head.optionals.into()).any(|place| sequence::bit(frame.preamble, place))
        {
            Ok(Some(frame))
        } else if R::ID.is_canonical() {
            let text = "an extension group is sent with none of its members";
            Err(length::fail(self.cx, ErrorKind::NotCanonical, text, from))
        } else {
            Ok(None)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame<'de>,
        table: impl Members,
        _: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        if !frame.is_extended() {
            return Ok(None);
        }
        self.unknown_additions(frame, table.head().additions.into(), take)
    }

    #[inline(always)]
    fn end_sequence(&mut self, _: &mut Frame<'de>, _: impl Members) -> Step {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choice(&mut self, table: impl Members) -> Step<usize> {
        let head = table.head();
        if let Some(octet) = self.rest.first().filter(|_| !head.long_tags) {
            let is_alternative = |index: &usize| {
                let Member { tag, untagged, .. } = table.member(*index);
                untagged == Untagged::No
                    && tag.number() < choice::LONG
                    && choice::first_octet(tag) == *octet
            };
            let index = if head.consecutive && head.len > 0 {
                let first = table.member(0).tag;
                let short = choice::LONG.saturating_sub(first.number()).min(head.len.into());
                let index = octet.wrapping_sub(choice::first_octet(first));
                (u32::from(index) < short).then_some(index.into())
            } else if table.is_indexed() {
                None
            } else {
                (0..head.len.into()).find(is_alternative)
            };
            if let Some(index) = index {
                return Ok(index);
            }
        }
        choice::alternative(self.cx, self.rest, table)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_alternative(&mut self, member: Member) -> Step<&'de [u8]> {
        let repeated = if member.untagged == Untagged::No {
            self.string(Some(choice::octets_for(member.tag)))?;
            None
        } else {
            Some(self.pass(choice::tag(self.cx, self.rest))?)
        };
        let after = if member.is_addition() { self.begin_open()? } else { &[] };
        if let Some(tag) = repeated {
            choice::check_repeated(self.cx, self.rest, tag)?;
        }
        Ok(after)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_alternative(&mut self, member: Member, after: &'de [u8]) -> Step {
        self.end_member(member, after)
    }

    #[inline]
    fn unknown_alternative<T>(
        &mut self,
        _: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T> {
        let from = self.rest;
        self.pass(choice::tag(self.cx, from))?;
        self.string(None)?;
        take(self.found(from, self.since(from)), Alternative { rules: R::ID, index: 0 })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_list(&mut self, _: Tag, c: &Constraints<'_>) -> Step<List<'de>> {
        let from = self.rest;
        let mut left = self.pass(match from {
            [1, count, after @ ..] if !R::COMPACT => Ok((usize::from(*count), after)),
            _ => length::quantity::<R>(self.cx, from),
        })?;
        self.cx.check_size(c, left, offset(self.cx, from))?;
        if self.cx.is_probe::<R>() {
            let bookmark = self.cx.resume_list(self.bookmark(left));
            self.rest = self.rest.get(bookmark.position - self.position()..).unwrap_or(&[]);
            left = bookmark.left;
        }
        Ok(List { left, previous: &[], last: self.rest })
    }

    #[inline(always)]
    fn estimate(&self, list: &List<'de>, _: bool) -> Estimate {
        if self.cx.is_probe::<R>() {
            return Estimate { promised: 0, reserve: 0 };
        }
        Estimate { promised: list.left, reserve: list.left.min(self.rest.len()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_run(
        &mut self,
        list: &mut Self::List,
        c: &Constraints<'_>,
        element: &Constraints<'_>,
    ) -> Step<usize> {
        let is_sorted = R::ID.is_canonical() && c.kind == Kind::SetOf;
        let fits = |(_, octets)| list.left <= self.rest.len() / octets;
        Ok(if !is_sorted && super::run::form(element).is_some_and(fits) { list.left } else { 0 })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_run<T>(
        &mut self,
        list: &mut Self::List,
        element: &Constraints<'_>,
        items: &mut [T],
        set: impl Fn(&mut T, u64),
    ) -> usize {
        let canonical = R::ID.is_canonical();
        let Some(rest) = super::run::get(self.rest, element, canonical, items, set) else {
            return 0;
        };
        (self.rest, list.left) = (rest, list.left - items.len());
        items.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element(&mut self, list: &mut List<'de>, c: &Constraints<'_>) -> Step<bool> {
        if self.cx.is_probe::<R>() {
            self.cx.note_element(self.bookmark(list.left));
        }
        if R::ID.is_canonical() && c.kind == Kind::SetOf {
            let last = self.since(list.last);
            if list.previous > last {
                let text = "the elements of the SET OF are not sorted";
                self.cx.tolerate(
                    Allow::UNSORTED_SETS,
                    ErrorKind::NotCanonical,
                    text,
                    offset(self.cx, last),
                )?;
            }
            (list.previous, list.last) = (last, self.rest);
        }
        let Some(left) = list.left.checked_sub(1) else { return Ok(false) };
        list.left = left;
        Ok(true)
    }

    #[inline(always)]
    fn suspend_list(&self, list: &List<'de>) -> ListPlace {
        let last = offset(self.cx, list.last);
        let (position, previous) = (self.position(), last - list.previous.len());
        ListPlace { position, left: list.left, previous, last, ..ListPlace::default() }
    }

    #[inline(always)]
    fn resume_list(&mut self, _: &Constraints<'_>, place: ListPlace) -> Step<List<'de>> {
        let from = |start: usize| self.cx.input.get(start..).unwrap_or(&[]);
        let previous = self.cx.input.get(place.previous..place.last).unwrap_or(&[]);
        self.rest = from(place.position);
        Ok(List { left: place.left, previous, last: from(place.last) })
    }

    #[inline(always)]
    fn end_list(&mut self, _: List<'de>, _: &Constraints<'_>) -> Step {
        if self.cx.is_probe::<R>() {
            self.cx.note_list_end(self.position());
        }
        Ok(())
    }
}
