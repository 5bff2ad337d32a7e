//! The decoder.

use super::big_integer::wide_of;
use super::bit_reader::{BitReader, PADDING, is_tuned, mask, not_canonical, past_end};
use super::canonical::{Element, Order, check_named_bits};
use super::length::{Length, may_fragment};
use super::open_type::item_width;
use super::run::Form;
use super::sequence::Bitmap;
use super::source::Source;
use super::string::Verbatim;
use super::text::{TIME, visible};
use super::watch::Watch;
use crate::allow::Allow;
use crate::codec::{
    Additions, Alternative, Backend, Bookmark, Checkpoint, Context, Decoder, Estimate, Fail,
    ListPlace, Picked, Raw, RawContents, Remainder, RuleId, Shortfall, Slot, Step, Take, input_of,
};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Items, Kind, Member, Members, Tag, Wide};

/// `SETS` is 1 in canonical PER, which checks their order.
pub struct Reader<'c, 'de, R: Backend, const SETS: usize = 0> {
    cx: &'c Context<'de>,
    source: Source<'de>,
    /// In bits, like `end`.
    pos: usize,
    /// Where the input ends, or the innermost open type.
    end: usize,
    depth: u32,
    /// Where the message starts, or the last contained one that was begun.
    message_start: usize,
    /// A [`Watch`].
    watch: R::Watch,
}

/// A whole encoding inside another, and what to go back to after it.
#[derive(Clone, Copy, Default)]
pub struct Level {
    start: usize,
    outer_end: usize,
    joined: bool,
    /// In canonical PER, whether it fills a BIT STRING without padding.
    is_exact: bool,
}

#[derive(Default)]
pub struct Frame {
    bitmap: Bitmap,
    extended: bool,
}

pub struct List<const SETS: usize> {
    /// What is left of the fragment at hand.
    fragment: Length,
    first: Length,
    /// Where the first element starts.
    start: usize,
    /// The elements of all fragments so far.
    total: usize,
    order: [Order; SETS],
}

impl<const SETS: usize> Default for List<SETS> {
    #[inline(always)]
    fn default() -> Self {
        let first = Length::default();
        Self { fragment: first, first, start: 0, total: 0, order: [Order::NONE; SETS] }
    }
}

impl<const SETS: usize> List<SETS> {
    #[inline(always)]
    fn bookmark(&self, position: usize) -> Bookmark {
        Bookmark {
            position,
            left: self.fragment.count,
            total: self.total,
            more: self.fragment.more,
        }
    }
}

/// A `BitReader` at the decoder's position. Unlike a method, it borrows only the source.
macro_rules! bit_reader {
    ($d:ident) => {
        BitReader::<R> {
            cx: $d.cx,
            window: $d.source.window(),
            pos: $d.pos,
            end: $d.end,
            watch: $d.watch,
        }
    };
}

/// Evaluates `$work` with `$bits` at the decoder's position, and moves on as far as that does.
macro_rules! with_bits {
    ($d:ident, |$bits:ident| $work:expr) => {{
        let mut $bits = bit_reader!($d);
        let result = $work;
        ($d.pos, $d.watch) = ($bits.pos, $bits.watch);
        result
    }};
    ($d:ident, |$bits:ident, $input:ident| $work:expr) => {{
        let $input = $d.source.found($d.cx, $d.pos);
        with_bits!($d, |$bits| $work)
    }};
}

#[cold]
#[inline(never)]
fn left_over(cx: &Context<'_>, at: usize) -> Step {
    let text = "octets are left over after the contained value";
    cx.tolerate(Allow::TRAILING_DATA, ErrorKind::TrailingData, text, at)
}

impl<'c, 'de, R: Backend, const SETS: usize> Reader<'c, 'de, R, SETS> {
    #[inline(always)]
    pub fn new(cx: &'c Context<'de>) -> Self {
        // Positions are bits, and a fragment may be added to one: with 32 bits, 256 MiB are read.
        let len = cx.input.len();
        let end = 8 * if usize::BITS < 64 { len.min(usize::MAX / 16) } else { len };
        let source = Source::new(input_of(cx.input));
        let watch = Slot::of(Watch::OFF.0);
        Self { cx, source, pos: 0, end, depth: cx.max_depth, message_start: 0, watch }
    }

    #[inline(always)]
    fn watch(&self) -> Watch {
        Watch(self.watch.get())
    }

    #[inline(always)]
    fn set_watch(&mut self, watch: Watch) {
        self.watch = Slot::of(watch.0);
    }

    /// Turns to the encoding in the items of `width` bits that come next, and gives their number.
    #[inline]
    fn enter(&mut self, first: Length, width: u32) -> Step<(Level, usize)> {
        // Padding is counted from the start of the inner encoding.
        let joined = first.more || (R::ID.is_aligned() && !self.pos.is_multiple_of(8));
        let (cx, pos, outer_end, mut total) = (self.cx, self.pos, self.end, first.count);
        if joined {
            total = self.source.out_of_line(|s| s.join::<R>(cx, (pos, outer_end), first, width))?;
            self.pos = 0;
        } else if pos + total * width as usize > outer_end {
            return Err(past_end(cx, pos));
        }
        self.end = self.pos + total * width as usize;
        cx.enclosures.update(|count| count.wrapping_add(1));
        Ok((
            Level {
                start: self.pos,
                outer_end,
                joined: cfg!(feature = "alloc") && joined,
                is_exact: SETS > 0 && !R::ID.is_aligned() && width == 1,
            },
            total,
        ))
    }

    /// Begins an open type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self) -> Step<Level> {
        if const { !is_tuned::<R>() } {
            return self.open_any();
        }
        let Some((start, stop)) = bit_reader!(self).short_open() else { return self.open_rare() };
        let outer_end = core::mem::replace(&mut self.end, stop);
        self.pos = start;
        self.cx.enclosures.update(|count| count.wrapping_add(1));
        Ok(Level { start, outer_end, joined: false, is_exact: false })
    }

    #[cold]
    #[inline(never)]
    fn open_rare(&mut self) -> Step<Level> {
        self.open_any()
    }

    #[inline]
    fn open_any(&mut self) -> Step<Level> {
        let first = with_bits!(self, |reader| reader.open_length())?;
        Ok(self.enter(first, 8)?.0)
    }

    /// Ends an open type or a contained message.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, level: Level) -> Step {
        if const { SETS > 0 } {
            let (left, is_empty) = (self.end - self.pos, self.pos == level.start);
            if left <= 7 + usize::from(is_empty)
                && self.source.window().few_before(self.end, left as u32) != 0
            {
                return Err(not_canonical(self.cx, PADDING, self.pos));
            } else if level.is_exact && (usize::from(is_empty) + 1..=8).contains(&left) {
                return Err(not_canonical(self.cx, "a contained encoding has padding", self.pos));
            }
        }
        if const { !is_tuned::<R>() } {
            return self.close_any(level);
        } else if self.end - self.pos > 7 || level.joined {
            return self.close_rare(level.start, level.outer_end, level.joined);
        }
        (self.pos, self.end) = (self.end, level.outer_end);
        self.cx.enclosures.update(|count| count.wrapping_sub(1));
        Ok(())
    }

    /// The `Level` comes in its parts, which are passed in registers.
    #[cold]
    #[inline(never)]
    fn close_rare(&mut self, start: usize, outer_end: usize, joined: bool) -> Step {
        self.close_any(Level { start, outer_end, joined, is_exact: false })
    }

    /// X.691 11.1: only padding may be left, which is a whole octet if the value has no bits.
    #[inline]
    fn close_any(&mut self, level: Level) -> Step {
        if self.end - self.pos > 7 + usize::from(self.pos == level.start) {
            left_over(self.cx, self.pos)?;
        }
        (self.pos, self.end) = (self.end, level.outer_end);
        self.cx.enclosures.update(|count| count.wrapping_sub(1));
        #[cfg(feature = "alloc")]
        if level.joined {
            self.pos = self.source.out_of_line(|source| source.leave(self.cx));
        }
        Ok(())
    }

    /// Begins the addition at `slot` of an extended value, if it is present. The presence bits of
    /// the additions take the place of those of the root.
    #[inline(never)]
    fn begin_addition(&mut self, frame: &mut Frame, slot: u16) -> Step<Option<Level>> {
        if slot == 0 {
            frame.bitmap = with_bits!(self, |reader| reader.bitmap())?;
        }
        if frame.bitmap.get(self.source.window(), slot) { self.open().map(Some) } else { Ok(None) }
    }

    #[inline(never)]
    fn begin_added_alternative(&mut self) -> Step<Level> {
        self.open()
    }

    #[inline(never)]
    fn end_addition(&mut self, level: &Level) -> Step {
        self.close(*level)
    }

    /// Passes the additions of an extended value after the `known` ones, the first of which has
    /// read their `bitmap`.
    #[inline(never)]
    fn unknown_additions<T>(
        &mut self,
        bitmap: Option<&Bitmap>,
        known: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        let bitmap = match bitmap {
            Some(bitmap) => *bitmap,
            None => with_bits!(self, |reader| reader.bitmap())?,
        };
        if bitmap.len() <= known {
            return Ok(None);
        }
        with_bits!(self, |reader, input| {
            let unknown = reader.unknown_additions(input, bitmap, known);
            unknown.and_then(|(found, kept)| take(found, kept)).map(Some)
        })
    }

    /// Whether a list has another element. If its fragment is used up, this begins the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has_element(&mut self, list: &mut List<SETS>, c: &Constraints<'_>) -> Step<bool> {
        if list.fragment.count == 0 {
            if !(may_fragment(c) && list.fragment.more) {
                return Ok(false);
            }
            let (start, total) = (list.start, list.total);
            list.fragment = with_bits!(self, |reader| reader
                .out_of_line(move |reader| reader.next_fragment(start, total)))?;
            list.total = total.saturating_add(list.fragment.count);
            if list.fragment.count == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn added_index(&mut self) -> Step<u32> {
        with_bits!(self, |reader| reader.added_index())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string<T>(&mut self, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        with_bits!(self, |reader, input| reader.verbatim(input, c, 8, |found, _| take(found, ())))
    }
}

impl<'de, R: Backend, const SETS: usize> Decoder<'de> for Reader<'_, 'de, R, SETS> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = false;

    type Frame = Frame;
    type List = List<SETS>;
    type Level = Level;
    type Contained = Level;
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
        // X.691 11.1: a value without bits is sent as one octet.
        if self.end == 0 {
            return Err(past_end(self.cx, 0));
        }
        let len = self.pos.div_ceil(8).max(1);
        if const { SETS > 0 } {
            let last = self.source.window().bytes.get(len - 1).copied().unwrap_or(0);
            if u64::from(last) & mask((8 * len - self.pos) as u32) != 0 {
                return Err(not_canonical(self.cx, PADDING, self.pos));
            }
        }
        Ok(len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn boolean(&mut self, _: Tag) -> Step<bool> {
        with_bits!(self, |reader| reader.bit())
    }

    #[inline(always)]
    fn null(&mut self, _: Tag) -> Step {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, _: Tag, c: &Constraints<'_>) -> Step<u64> {
        with_bits!(self, |reader| reader.word(c))
    }

    #[inline]
    fn wide(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Wide> {
        self.integer(tag, c, |found: RawContents<'de, '_>, ()| Ok(wide_of(&found)))
    }

    #[inline]
    fn integer<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let (mut take, mut value) = (Some(take), None);
        let mut receive = |found: RawContents<'de, '_>| {
            value = Some(take.take().ok_or(Fail)?(found, ())?);
            Ok(())
        };
        let receive: &mut dyn FnMut(RawContents<'de, '_>) -> Step = &mut receive;
        with_bits!(self, |reader, input| reader
            .out_of_line(move |reader| reader.integer(input, c, receive)))?;
        value.ok_or(Fail)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enumerated(&mut self, _: Tag, items: Items<'_>) -> Step<Picked> {
        if !(items.extensible && self.boolean(Tag::NONE)?) {
            let rank = with_bits!(self, |reader| reader.root_index(items.roots))?;
            return Ok(Picked::Known(items.with_rank(rank).unwrap_or(0)));
        }
        let index = self.added_index()?;
        let known = items.with_rank((index as usize).saturating_add(items.roots.into()));
        Ok(known.map_or(Picked::Unknown { number: index.into(), indexed: true }, Picked::Known))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn contents<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        self.string(Constraints::NONE, take)
    }

    #[inline]
    fn time_text<T>(&mut self, tag: Tag, take: impl Take<'de, T>) -> Step<T> {
        self.text(tag, TIME, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn octets<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        self.string(visible(c), take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        with_bits!(self, |reader, input| reader.text(input, c, take))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T> {
        with_bits!(self, |reader, input| reader.bit_string(input, c, |found, len| {
            if const { SETS > 0 } && c.named_bits && !found.cx.is_probe::<R>() {
                check_named_bits(&found, c, len)?;
            }
            take(found, (len.wrapping_neg() % 8) as u8)
        }))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fixed_string(&mut self, c: &Constraints<'_>, bits: u64) -> Option<Step<u64>> {
        with_bits!(self, |reader| reader.fixed_string(c, bits))
    }

    #[inline]
    fn any<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        if const { is_tuned::<R>() && BitReader::<R>::ALIGNED }
            && !bare
            && let Some((start, stop)) = bit_reader!(self).short_open()
        {
            let input = self.source.found(self.cx, core::mem::replace(&mut self.pos, stop));
            return take(input.with(input.part(start / 8, stop / 8)), ());
        }
        with_bits!(self, |reader, input| reader.out_of_line(move |reader| {
            let (first, width) = match reader.end - reader.pos {
                _ if !bare => (reader.open_length()?, 8),
                0 if reader.cx.shortfall.get().unused() != Shortfall::EMPTY => {
                    return Err(past_end(reader.cx, reader.pos));
                }
                bits => (Length::whole(bits), 1),
            };
            reader.deliver(input, Constraints::NONE, first, Verbatim(width), |found, _| {
                take(found, ())
            })
        }))
    }

    #[inline]
    fn remainder<T>(&mut self, _: Tag, take: impl Take<'de, T, Remainder>) -> Step<T> {
        let is_first = self.pos == self.message_start;
        with_bits!(self, |reader, input| reader
            .out_of_line(move |reader| reader.remainder(input, is_first, take)))
    }

    #[inline(always)]
    fn resume(&mut self, raw: Raw) {
        self.end = self.end.saturating_sub(raw.trail.into());
        self.pos = self.end.min(raw.lead.into());
    }

    #[inline(always)]
    fn mark(&self) -> usize {
        self.pos
    }

    #[inline]
    fn raw<T>(&mut self, mark: usize, take: impl Take<'de, T, Raw>) -> Step<T> {
        let input = self.source.found(self.cx, mark);
        with_bits!(self, |reader| reader.out_of_line(move |reader| reader.raw(input, take)))
    }

    #[inline(always)]
    fn begin_explicit(&mut self, _: Tag) -> Step<Level> {
        Ok(Level::default())
    }

    #[inline(always)]
    fn end_explicit(&mut self, _: Level) -> Step {
        Ok(())
    }

    #[inline(always)]
    fn begin_open(&mut self) -> Step<Level> {
        self.open()
    }

    #[inline(always)]
    fn end_open(&mut self, level: Level) -> Step {
        self.close(level)
    }

    #[inline]
    fn begin_containing(&mut self, _: Tag, c: &Constraints<'_>) -> Step<Level> {
        let (at, base, width) = (self.pos, self.cx.base.get(), item_width(c));
        let first = with_bits!(self, |reader| reader.size(c, width))?;
        let (level, size) = self.enter(first, width)?;
        // Faults of the size lie in the outer encoding.
        let inner = self.cx.base.replace(base);
        first.check::<R>(self.cx, c, size, at)?;
        self.cx.check_size(c, size, at)?;
        let odd = (size.wrapping_mul(width as usize).wrapping_neg() % 8) as u8;
        self.cx.shortfall.set(Shortfall::of(if size == 0 { Shortfall::EMPTY } else { odd }));
        self.cx.base.set(inner);
        self.message_start = self.pos;
        self.set_watch(self.watch().entering());
        Ok(level)
    }

    #[inline(always)]
    fn end_containing(&mut self, level: Level) -> Step {
        self.abandon_containing(level);
        self.close(level)
    }

    #[inline(always)]
    fn abandon_containing(&mut self, _: Level) {
        self.set_watch(self.watch().leaving());
    }

    fn checkpoint(&self) -> Checkpoint {
        let Self { pos: position, end, message_start, .. } = *self;
        let (joins, watch) = (self.source.joins(), self.watch.get());
        Checkpoint { position, end, message_start, joins, watch, contained: None }
    }

    fn rewind(&mut self, to: &Checkpoint) -> Step {
        #[cfg(feature = "alloc")]
        for _ in to.joins..self.source.joins() {
            self.source.leave(self.cx);
        }
        (self.pos, self.end, self.message_start) = (to.position, to.end, to.message_start);
        self.set_watch(Watch(to.watch));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_sequence(&mut self, _: Tag, table: impl Members) -> Step<Frame> {
        let (extended, bitmap) = with_bits!(self, |reader| reader.preamble(table.head()))?;
        Ok(Frame { bitmap, extended })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
    ) -> Step<Option<Level>> {
        let member = table.member(index);
        if member.is_addition() {
            return if frame.extended { self.begin_addition(frame, member.slot) } else { Ok(None) };
        }
        let present = !member.optional || frame.bitmap.get(self.source.window(), member.slot);
        Ok(present.then(Level::default))
    }

    #[inline(always)]
    fn end_member(&mut self, member: Member, level: Level) -> Step {
        if member.is_addition() { self.end_addition(&level) } else { Ok(()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_group(
        &mut self,
        _: &mut Frame,
        _: Member,
        group: impl Members,
    ) -> Step<Option<Frame>> {
        let (head, frame) = (group.head(), self.begin_sequence(Tag::NONE, group)?);
        // X.691 19.9: a group with nothing in it is absent.
        let empty = head.optionals == head.roots && frame.bitmap.is_clear(self.source.window());
        if SETS > 0 && empty {
            return Err(not_canonical(
                self.cx,
                "an extension group is sent with none of its members",
                self.pos,
            ));
        }
        Ok((!empty).then_some(frame))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        _: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        if !frame.extended {
            return Ok(None);
        }
        // Passing no address lets the frame of a type without additions stay in registers.
        let known = table.head().additions.into();
        self.unknown_additions((known > 0).then_some(&frame.bitmap), known, take)
    }

    #[inline(always)]
    fn end_sequence(&mut self, _: &mut Frame, _: impl Members) -> Step {
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choice(&mut self, table: impl Members) -> Step<usize> {
        let (head, at) = (table.head(), self.pos);
        if !(head.extensible && self.boolean(Tag::NONE)?) {
            return Ok(table.nth(with_bits!(self, |reader| reader.root_index(head.roots))?));
        }
        let index = self.added_index()?;
        if index < head.additions.into() {
            return Ok(table.nth(usize::from(head.roots) + index as usize));
        }
        self.pos = at;
        Ok(usize::MAX)
    }

    #[inline(always)]
    fn begin_alternative(&mut self, member: Member) -> Step<Level> {
        if member.is_addition() { self.begin_added_alternative() } else { Ok(Level::default()) }
    }

    #[inline(always)]
    fn end_alternative(&mut self, member: Member, level: Level) -> Step {
        self.end_member(member, level)
    }

    #[inline]
    fn unknown_alternative<T>(
        &mut self,
        _: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T> {
        let index = with_bits!(self, |reader| reader.skip(1).and_then(|()| reader.added_index()))?;
        let kept = Alternative { rules: R::ID, index };
        self.any(false, |found: RawContents<'de, '_>, ()| take(found, kept))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_list(&mut self, _: Tag, c: &Constraints<'_>) -> Step<List<SETS>> {
        let first = with_bits!(self, |reader| reader.size(c, 0))?;
        let mut list = List {
            fragment: first,
            first,
            start: self.pos,
            total: first.count,
            order: [Order::NONE; SETS],
        };
        if self.cx.is_probe::<R>() {
            let Bookmark { position, left, total, more } =
                self.cx.resume_list(list.bookmark(self.pos));
            (self.pos, list.fragment.count, list.fragment.more) = (position, left, more);
            list.total = total;
        }
        Ok(list)
    }

    #[inline(always)]
    fn estimate(&self, list: &List<SETS>, _: bool) -> Estimate {
        if self.cx.is_probe::<R>() {
            return Estimate { promised: 0, reserve: 0 };
        }
        Estimate { promised: list.total, reserve: list.total.min(self.end - self.pos) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_run(
        &mut self,
        list: &mut Self::List,
        c: &Constraints<'_>,
        element: &Constraints<'_>,
    ) -> Step<usize> {
        let Some(form) = Form::of(element, R::ID.is_aligned()) else { return Ok(0) };
        if SETS > 0 && (c.kind == Kind::SetOf || self.watch() == Watch::WAITING) {
            return Ok(0);
        }
        let count = if self.has_element(list, c)? { list.fragment.count } else { 0 };
        Ok(if count * form.width as usize <= self.end - self.pos { count } else { 0 })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_run<T>(
        &mut self,
        list: &mut Self::List,
        element: &Constraints<'_>,
        items: &mut [T],
        set: impl Fn(&mut T, u64),
    ) -> usize {
        let Some(form) = Form::of(element, R::ID.is_aligned()) else { return 0 };
        let count = with_bits!(self, |reader| reader.run(form, items, set));
        list.fragment.count -= count;
        count
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element(&mut self, list: &mut List<SETS>, c: &Constraints<'_>) -> Step<bool> {
        if self.cx.is_probe::<R>() {
            self.cx.note_element(list.bookmark(self.pos));
        }
        let is_sorted = SETS > 0 && c.kind == Kind::SetOf && !self.cx.is_probe::<R>();
        // By value, so that a list that is no SET OF stays in registers.
        if const { SETS > 0 }
            && is_sorted
            && let [order] = list.order[..]
        {
            let (order, outer) =
                order.end(self.cx, self.source.window(), self.pos, self.watch())?;
            list.order = [order; SETS];
            self.set_watch(outer);
        }
        if !self.has_element(list, c)? {
            return Ok(false);
        }
        if const { SETS > 0 }
            && is_sorted
            && let [order] = list.order[..]
        {
            list.order = [Order { last: self.pos, outer: self.watch(), ..order }; SETS];
            self.set_watch(Watch::WAITING);
        }
        list.fragment.count -= 1;
        Ok(true)
    }

    #[inline(always)]
    fn suspend_list(&self, list: &List<SETS>) -> ListPlace {
        let Bookmark { position, left, total, more } = list.bookmark(self.pos);
        let place = ListPlace { position, left, total, more, ..ListPlace::default() };
        let Some(&Order { previous: Element { start, padding, stop }, last, .. }) =
            list.order.first()
        else {
            return place;
        };
        ListPlace { previous: start, last, marks: [stop, padding, self.watch.get()], ..place }
    }

    #[inline(always)]
    fn resume_list(&mut self, c: &Constraints<'_>, place: ListPlace) -> Step<List<SETS>> {
        let mut list = self.begin_list(Tag::NONE, c)?;
        (self.pos, list.total) = (place.position, place.total);
        (list.fragment.count, list.fragment.more) = (place.left, place.more);
        if let Some(order) = list.order.first_mut() {
            let [stop, padding, watch] = place.marks;
            (order.previous, order.last) =
                (Element { start: place.previous, padding, stop }, place.last);
            self.set_watch(Watch(watch));
        }
        Ok(list)
    }

    #[inline(always)]
    fn end_list(&mut self, list: List<SETS>, c: &Constraints<'_>) -> Step {
        if self.cx.is_probe::<R>() {
            self.cx.note_list_end(self.pos);
        }
        list.first.check::<R>(self.cx, c, list.total, list.start)
    }
}
