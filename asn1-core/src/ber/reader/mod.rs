//! The decoder.

mod containing;
mod members;

use core::marker::PhantomData;

use containing::Contained;
use members::Frame;

use super::header::{self, CONSTRUCTED, INDEFINITE};
#[cfg(feature = "alloc")]
use super::set_index::SetIndex;
use super::{element, integer, order, segment, sequence, untyped, usual};
use crate::allow::Allow;
use crate::codec::{
    Additions, Alternative, Backend, Checkpoint, Contents, Context, Decoder, Estimate, Input,
    ListPlace, Picked, Raw, RawContents, Remainder, RuleId, Sink, Step, TERSE, Take, contents_of,
    erased, input_of,
};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Interval, Items, Kind, Member, Members, Tag, Untagged, Wide};

pub struct Reader<'c, 'de, R> {
    cx: &'c Context<'de>,
    input: Input<'de>,
    pos: usize,
    /// Where the innermost element of definite length ends.
    end: usize,
    depth: u32,
    /// Inside a string with `CONTAINING`, the rules that its contents are in.
    contained: Option<RuleId>,
    /// Whether a `Rest` that comes next stops at an end-of-contents, rather than at `end`.
    in_indefinite: bool,
    #[cfg(feature = "alloc")]
    set_index: Option<alloc::boxed::Box<SetIndex>>,
    rules: PhantomData<R>,
}

/// A constructed element that is being read.
#[derive(Clone, Copy, Default)]
pub struct Level {
    outer_end: usize,
    indefinite: bool,
}

#[derive(Default)]
pub struct List {
    level: Level,
    /// Where the last two elements start, to check the order of a SET OF.
    previous: usize,
    last: usize,
}

/// Reads a string in any form, and gives its end beside what `take` gives.
#[inline(always)]
fn any_string<'de, R: Backend, T>(
    found: RawContents<'de, '_>,
    tag: Tag,
    bits: bool,
    depth: u32,
    take: impl Take<'de, T, u8>,
) -> Step<(T, usize)> {
    if const { !R::COMPACT } {
        return deliver_string::<R, T>(found, tag, bits, depth, take);
    }
    let mut end = 0;
    let value = erased(take, |take| {
        deliver_string::<R, ()>(found, tag, bits, depth, take).map(|((), stop)| end = stop)
    })?;
    Ok((value, end))
}

#[inline(never)]
fn deliver_string<'de, R: Backend, T>(
    found: RawContents<'de, '_>,
    tag: Tag,
    bits: bool,
    depth: u32,
    take: impl Take<'de, T, u8>,
) -> Step<(T, usize)> {
    let bytes = found.slice().unwrap_or(&[]);
    let string = segment::survey::<R>(found.cx, bytes, found.at, tag, bits, depth)?;
    let pieces = |sink: Sink<'_>| {
        segment::stream(bytes.get(found.at..string.end).unwrap_or(&[]), bits, sink)
    };
    let contents = if R::ID == RuleId::Der || string.whole {
        found.part(string.stop - string.len, string.stop)
    } else {
        Contents::Pieces(string.len, &pieces)
    };
    Ok((take(found.with(contents), string.unused)?, string.end))
}

/// The same for an INTEGER of any size.
#[inline(never)]
fn any_integer<'de, R: Backend, T>(
    all: RawContents<'de, '_>,
    tag: Tag,
    c: &Constraints<'_>,
    take: impl Take<'de, T>,
) -> Step<(T, usize)> {
    let bytes = all.slice().unwrap_or(&[]);
    let (start, stop, unsigned) = integer::contents::<R>(all.cx, bytes, all.at, tag, c)?;
    let pieces = |sink: Sink<'_>| {
        sink(&[0]);
        sink(bytes.get(start..stop).unwrap_or(&[]));
    };
    let contents =
        if unsigned { Contents::Pieces(stop - start + 1, &pieces) } else { all.part(start, stop) };
    Ok((take(all.with(contents), ())?, stop))
}

impl<'c, 'de, R: Backend> Reader<'c, 'de, R> {
    #[inline(always)]
    pub fn new(cx: &'c Context<'de>) -> Self {
        Self {
            contained: None,
            cx,
            input: input_of(cx.input),
            pos: 0,
            end: cx.input.len(),
            depth: cx.max_depth,
            in_indefinite: false,
            #[cfg(feature = "alloc")]
            set_index: None,
            rules: PhantomData,
        }
    }

    /// The input, up to the end of the innermost element of definite length.
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        &self.input[..self.end.min(self.input.len())]
    }

    #[inline(always)]
    fn found(&self, at: usize, start: usize, stop: usize) -> RawContents<'de, '_> {
        let contents = match contents_of(&self.input, 0, self.end.min(self.input.len())) {
            Contents::Lent(bytes) => Contents::Lent(&bytes[start..stop]),
            // Only segments make a decoder read anything but the input, and DER has none.
            _ if R::ID == RuleId::Der => unreachable!(),
            _ => Contents::Passing(&self.bytes()[start..stop]),
        };
        RawContents { cx: self.cx, at, contents }
    }

    /// The contents of the next element, if its header is two octets and the first is `id`.
    #[inline(always)]
    fn short(&self, tag: Tag, form: u8) -> Option<(usize, usize)> {
        let bytes = self.bytes();
        let octets: [u8; 2] = bytes.get(self.pos..self.pos.wrapping_add(2))?.try_into().ok()?;
        // One comparison checks both the identifier and the form of the length.
        let (header, len) = (u16::from_le_bytes(octets), octets[1]);
        if !tag.is_short() || header & 0x80ff != u16::from(tag.octet() | form) {
            return None;
        }
        let stop = self.pos + 2 + usize::from(len);
        (stop <= bytes.len()).then_some((self.pos + 2, stop))
    }

    /// Passes a primitive element, and gives its contents.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn primitive(&mut self, tag: Tag) -> Step<RawContents<'de, '_>> {
        let at = self.pos;
        let (start, stop) = match self.short(tag, 0) {
            Some(contents) => contents,
            None => element::primitive::<R>(self.cx, self.bytes(), at, tag)
                .map(|(start, stop)| (start.get(), stop))?,
        };
        self.pos = stop;
        Ok(self.found(at, start, stop))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T> {
        let at = self.pos;
        if let Some((start, stop)) = self.short(tag, 0) {
            self.pos = stop;
            return take(self.found(at, start, stop), ());
        }
        let take = |found: RawContents<'de, '_>, _| take(found, ());
        let (value, end) =
            any_string::<R, T>(self.found(at, 0, self.end), tag, false, self.depth, take)?;
        self.pos = end;
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, tag: Tag) -> Step<Level> {
        let header = [tag.octet() | CONSTRUCTED, INDEFINITE];
        let (start, stop) = match self.short(tag, CONSTRUCTED) {
            Some((start, stop)) if R::ID != RuleId::Cer => {
                self.pos = start;
                return Ok(Level {
                    outer_end: core::mem::replace(&mut self.end, stop),
                    indefinite: false,
                });
            }
            _ if R::ID == RuleId::Cer && tag.is_short() && self.ahead() == Some(header) => {
                (self.pos + 2, 0)
            }
            _ => element::constructed::<R>(self.cx, self.bytes(), self.pos, tag)
                .map(|(start, stop)| (start.get(), stop))?,
        };
        let level = Level { outer_end: self.end, indefinite: R::ID != RuleId::Der && stop == 0 };
        self.pos = start;
        if !level.indefinite {
            self.end = stop;
        }
        Ok(level)
    }

    #[inline(always)]
    fn ahead(&self) -> Option<[u8; 2]> {
        self.bytes().get(self.pos..self.pos.wrapping_add(2))?.try_into().ok()
    }

    #[inline]
    fn close(&mut self, level: Level) -> Step {
        if !level.indefinite && self.pos == self.end {
            self.end = level.outer_end;
        } else if level.indefinite && self.ahead() == Some([0, 0]) {
            self.pos += 2;
        } else {
            return Err(element::left_over::<R>(self.cx, self.bytes(), self.pos));
        }
        Ok(())
    }

    /// Whether another element follows in the constructed one at hand.
    #[inline]
    fn more(&self) -> bool {
        element::follows(self.bytes(), self.pos)
    }

    /// Fails if the elements of `level` stop at `at` only because the input does, so that a member
    /// that was cut off is not taken for absent.
    #[inline]
    fn check_stop(&self, level: Level, at: usize) -> Step {
        if R::ID != RuleId::Der && level.indefinite && at >= self.end {
            return Err(element::left_over::<R>(self.cx, self.bytes(), at));
        }
        Ok(())
    }
}

impl<'de, R: Backend> Decoder<'de> for Reader<'_, 'de, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = true;

    type Frame = Frame;
    type List = List;
    type Level = Level;
    type Contained = Contained<'de>;
    type Mark = usize;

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
        self.pos
    }

    #[inline(always)]
    fn finish(self) -> Step<usize> {
        Ok(self.pos)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn boolean(&mut self, tag: Tag) -> Step<bool> {
        let found = self.primitive(tag)?;
        match found.slice() {
            // X.690 11.1.
            Some(&[octet]) if !R::ID.is_canonical() || octet.wrapping_add(1) <= 1 => Ok(octet != 0),
            Some([_]) => Err(found.fail(ErrorKind::NotCanonical, "TRUE is not ff")),
            _ => Err(found.fail(ErrorKind::Malformed, "a BOOLEAN is not one octet")),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn null(&mut self, tag: Tag) -> Step {
        let found = self.primitive(tag)?;
        if found.is_empty() {
            Ok(())
        } else {
            Err(found.fail(ErrorKind::Malformed, "a NULL has contents"))
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<u64> {
        let quick = match integer::most_octets(c) {
            _ if !tag.is_short() => None,
            1 => integer::quick::<1>(self.bytes(), self.pos, tag.octet()),
            2..=4 => integer::quick::<4>(self.bytes(), self.pos, tag.octet()),
            _ => integer::quick::<8>(self.bytes(), self.pos, tag.octet()),
        };
        let (word, stop) = match quick {
            Some((value, stop)) if (c.signed || value >= 0) && c.is_plainly_root(value as u64) => {
                (value as u64, stop)
            }
            _ => integer::word::<R>(self.cx, self.bytes(), self.pos, tag, c)
                .map(|(word, stop)| (word, stop.get()))?,
        };
        self.pos = stop;
        Ok(word)
    }

    #[inline]
    fn wide(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Wide> {
        let (value, stop) = integer::wide::<R>(self.cx, self.bytes(), self.pos, tag, c)?;
        self.pos = stop;
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn integer<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let at = self.pos;
        if const { usual::is_tuned::<R>() }
            && let Some((start, stop)) = usual::natural(self.bytes(), at, tag)
        {
            self.pos = stop;
            return take(self.found(at, start, stop), ());
        }
        let (value, stop) = any_integer::<R, T>(self.found(at, 0, self.end), tag, c, take)?;
        self.pos = stop;
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enumerated(&mut self, tag: Tag, items: Items<'_>) -> Step<Picked> {
        const NUMBER: &Constraints<'_> = &Constraints::integer(64, true, Interval::ALL);
        let at = self.pos;
        let (number, stop) = match integer::quick::<1>(self.bytes(), at, tag.octet()) {
            Some(small) if tag.is_short() => small,
            _ => integer::word::<R>(self.cx, self.bytes(), at, tag, NUMBER)
                .map(|(word, stop)| (word as i64, stop.get()))?,
        };
        self.pos = stop;
        match items.with_value(number) {
            Some(index) => Ok(Picked::Known(index)),
            None if items.extensible => Ok(Picked::Unknown { number, indexed: false }),
            None => Err(self.cx.fail(
                ErrorKind::Constraint,
                "the number is not an item of the ENUMERATED",
                at,
            )),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn contents<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T> {
        take(self.primitive(tag)?, ())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn time_text<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T> {
        self.string(tag, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn octets<T>(&mut self, tag: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        self.string(tag, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text<T>(&mut self, tag: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        self.string(tag, take)
    }

    #[inline]
    fn bits<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T> {
        let (at, named) = (self.pos, c.named_bits);
        if const { usual::is_tuned::<R>() }
            && !named
            && let Some((start, stop)) = usual::whole_octets(self.bytes(), at, tag)
        {
            self.pos = stop;
            return take(self.found(at, start, stop), 0);
        }
        let checked = |found: RawContents<'de, '_>, unused: u8| {
            let last = found.last();
            // X.690 11.2.
            if last & !(0xff << unused) != 0 {
                return if R::ID.is_canonical() {
                    Err(found.fail(ErrorKind::NotCanonical, "the unused bits are not zero"))
                } else {
                    found.resized(found.len(), unused, |found| take(found, unused))
                };
            }
            if R::ID.is_canonical() && named && !found.is_empty() && last >> unused & 1 == 0 {
                found.cx.tolerate(
                    Allow::TRAILING_ZEROS,
                    ErrorKind::NotCanonical,
                    "named bits end in a zero",
                    found.at,
                )?;
            }
            take(found, unused)
        };
        let (value, end) =
            any_string::<R, T>(self.found(at, 0, self.end), tag, true, self.depth, checked)?;
        self.pos = end;
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        let at = self.pos;
        self.pos = match self.ahead() {
            // Without a type, nothing says that the contents of the string are an encoding.
            _ if bare && self.contained.is_some() => {
                let contents = self.bytes().get(at..).unwrap_or(&[]);
                self.contained = Some(untyped::rules_of::<R>(self.cx, contents, self.depth));
                self.end
            }
            Some([id, len @ 0..0x80])
                if untyped::needs_no_check::<R>(self.cx, id)
                    && at + 2 + usize::from(len) <= self.end =>
            {
                at + 2 + usize::from(len)
            }
            _ => untyped::check::<R>(self.cx, self.bytes(), at, self.depth)?,
        };
        take(self.found(at, at, self.pos), ())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn element<T>(&mut self, tag: Tag, bare: bool, take: impl Take<'de, T, bool>) -> Step<T> {
        let (at, enclosed) = (self.pos, bare && tag.is_none() && self.contained.is_some());
        self.pos =
            if enclosed { self.end } else { untyped::skip::<R>(self.cx, self.bytes(), at, tag)? };
        take(self.found(at, at, self.pos), enclosed)
    }

    #[inline(always)]
    fn resume(&mut self, _: Raw) {
        self.contained = (self.cx.enclosures.get() > 0).then_some(R::ID);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remainder<T>(&mut self, tag: Tag, take: impl Take<'de, T, Remainder>) -> Step<T> {
        let (at, mut kept) = (self.pos, Remainder::kept(R::ID));
        let mut level = Level { outer_end: self.end, indefinite: self.in_indefinite };
        if !tag.is_none() {
            // Under a tag that is given by its octets, the contents are any octets.
            kept.constructed = tag.form().is_none()
                && self.bytes().get(at).is_some_and(|id| id & CONSTRUCTED != 0);
            if !kept.constructed {
                return take(self.primitive(tag)?, Remainder::OCTETS);
            }
            level = self.open(tag)?;
        }
        let start = self.pos;
        self.pos = if R::ID != RuleId::Der && level.indefinite {
            untyped::pass_all::<R>(self.cx, self.bytes(), start, self.depth)?
        } else {
            self.end
        };
        let value = take(self.found(at, start, self.pos), kept)?;
        if !tag.is_none() {
            self.close(level)?;
        }
        Ok(value)
    }

    #[inline(always)]
    fn rules_of_any(&self, bare: bool) -> RuleId {
        self.contained.filter(|_| bare).unwrap_or(R::ID)
    }

    #[inline(always)]
    fn mark(&self) -> usize {
        self.pos
    }

    #[inline(always)]
    fn raw<T>(&mut self, mark: usize, take: impl Take<'de, T, Raw>) -> Step<T> {
        take(self.found(mark, mark, self.pos), Raw::whole(R::ID))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_explicit(&mut self, tag: Tag) -> Step<Level> {
        let level = self.open(tag)?;
        if R::ID != RuleId::Der {
            self.in_indefinite = level.indefinite;
        }
        Ok(level)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_explicit(&mut self, level: Level) -> Step {
        self.close(level)
    }

    #[inline(always)]
    fn begin_open(&mut self) -> Step<Level> {
        Ok(Level::default())
    }

    #[inline(always)]
    fn end_open(&mut self, _: Level) -> Step {
        Ok(())
    }

    #[inline]
    fn begin_containing(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Contained<'de>> {
        self.enter_string(tag, c)
    }

    fn end_containing(&mut self, contained: Contained<'de>) -> Step {
        let mut ended = Ok(());
        if self.pos != self.end {
            let text = "bytes are left over after the contained value";
            ended = self.cx.tolerate(Allow::TRAILING_DATA, ErrorKind::TrailingData, text, self.pos);
        }
        self.abandon_containing(contained);
        ended
    }

    #[inline]
    fn abandon_containing(&mut self, contained: Contained<'de>) {
        self.leave_string(contained)
    }

    fn checkpoint(&self) -> Checkpoint {
        let Self { pos: position, end, contained, .. } = *self;
        Checkpoint { position, end, contained, ..Checkpoint::default() }
    }

    fn rewind(&mut self, to: &Checkpoint) -> Step {
        (self.pos, self.end, self.contained) = (to.position, to.end, to.contained);
        Ok(())
    }

    fn refused<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        if bare && self.contained.is_some() {
            return self.any(bare, take);
        }
        let (cx, at) = (self.cx, self.pos);
        element::read::<R>(cx, self.bytes(), at, Tag::NONE)?;
        let end = header::skip(self.bytes(), at);
        self.pos = end.map_err(|fault| element::refuse::<R>(cx, self.bytes(), at, fault))?;
        take(self.found(at, at, self.pos), ())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_sequence(&mut self, tag: Tag, table: impl Members) -> Step<Frame> {
        self.open_members(tag, table)
    }

    #[inline(always)]
    fn explain_members(&self, frame: &Frame, table: impl Members) {
        // A frame that could not begin starts at 0.
        if !TERSE && Self::may_shuffle(table) && !frame.grouped && frame.start > 0 {
            order::explain(self.cx, self.bytes(), frame.start, table);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
    ) -> Step<Option<Level>> {
        self.find_member(frame, table, index)
    }

    #[inline(always)]
    fn end_member(&mut self, _: Member, _: Level) -> Step {
        Ok(())
    }

    #[inline(always)]
    fn begin_group(
        &mut self,
        parent: &mut Frame,
        member: Member,
        group: impl Members,
    ) -> Step<Option<Frame>> {
        self.open_group(parent, member, group)
    }

    #[inline(always)]
    fn end_group(&mut self, parent: &mut Frame, group: Frame) {
        (parent.scattered, parent.shuffled) = (group.scattered, group.shuffled);
    }

    #[inline(always)]
    fn tag_shift(frame: &Frame) -> u32 {
        frame.shift
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        self.pass_additions(frame, table, index, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_sequence(&mut self, frame: &mut Frame, table: impl Members) -> Step {
        self.close_members(frame, table)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choice(&mut self, table: impl Members) -> Step<usize> {
        let head = table.head();
        if let Some(id) = self.bytes().get(self.pos).map(|id| id & !CONSTRUCTED) {
            let first = table.member(0).tag;
            let short = 31u32.saturating_sub(first.number()).min(head.len.into());
            let is_alternative = |index: &usize| {
                let member = table.member(*index);
                member.untagged == Untagged::No && member.tag.is_short() && member.tag.octet() == id
            };
            let index = if head.consecutive {
                Some(id.wrapping_sub(first.octet()).into()).filter(|index| *index < short as usize)
            } else if table.is_indexed() {
                None
            } else {
                (0..head.len.into()).find(is_alternative)
            };
            if let Some(index) = index {
                return Ok(index);
            }
        }
        sequence::alternative::<R>(self.cx, self.bytes(), self.pos, table)
    }

    #[inline(always)]
    fn begin_alternative(&mut self, _: Member) -> Step<Level> {
        Ok(Level::default())
    }

    #[inline(always)]
    fn end_alternative(&mut self, _: Member, _: Level) -> Step {
        Ok(())
    }

    #[inline]
    fn unknown_alternative<T>(
        &mut self,
        _: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T> {
        self.any(false, |found: RawContents<'de, '_>, ()| {
            take(found, Alternative { rules: R::ID, index: 0 })
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_list(&mut self, tag: Tag, _: &Constraints<'_>) -> Step<List> {
        Ok(List { level: self.open(tag)?, previous: self.pos, last: self.pos })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn estimate(&self, list: &List, small: bool) -> Estimate {
        let reserve = match self.ahead() {
            _ if list.level.indefinite => 0,
            // A list of numbers: hardly any takes fewer than three octets.
            Some([id, 0..=9]) if small && id & CONSTRUCTED == 0 => {
                (self.end - self.pos).div_ceil(3)
            }
            _ => element::count(self.bytes(), self.pos),
        };
        Estimate { promised: 0, reserve }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element(&mut self, list: &mut List, c: &Constraints<'_>) -> Step<bool> {
        if R::ID.is_canonical() && c.kind == Kind::SetOf {
            // X.690 11.6.
            let (previous, last) = (list.previous..list.last, list.last..self.pos);
            if !previous.is_empty() && self.input.get(previous) > self.input.get(last) {
                self.cx.tolerate(
                    Allow::UNSORTED_SETS,
                    ErrorKind::NotCanonical,
                    "the elements of the SET OF are not sorted",
                    list.last,
                )?;
            }
            (list.previous, list.last) = (list.last, self.pos);
        }
        Ok(if list.level.indefinite { self.more() } else { self.pos < self.end })
    }

    #[inline(always)]
    fn suspend_list(&self, list: &List) -> ListPlace {
        let (previous, last) = (list.previous, list.last);
        let end = (!list.level.indefinite).then_some(self.end);
        ListPlace { position: self.pos, previous, last, end, ..ListPlace::default() }
    }

    #[inline(always)]
    fn resume_list(&mut self, _: &Constraints<'_>, place: ListPlace) -> Step<List> {
        let indefinite = R::ID != RuleId::Der && place.end.is_none();
        let level = Level { outer_end: self.end, indefinite };
        (self.pos, self.end) = (place.position, place.end.unwrap_or(self.end));
        Ok(List { level, previous: place.previous, last: place.last })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_list(&mut self, list: List, _: &Constraints<'_>) -> Step {
        self.close(list.level)
    }
}
