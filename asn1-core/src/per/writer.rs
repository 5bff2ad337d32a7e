//! The encoder.

use super::bit_writer::{BitWriter, Cursor};
use super::canonical::Sorter;
use super::length::{Length, may_fragment};
use super::run::Form;
use super::sequence::with_copy;
use super::text::{TIME, visible};
use crate::codec::{
    Alternative, Backend, Call, Encoder, Output, Presence, Raw, Remainder, RuleId, Shortfall, Step,
    real,
};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Head, Items, Kind, Member, Members, Tag, Wide};
use crate::types::integer::trim;

/// `SETS` is 1 in canonical PER, which sorts them.
pub struct Writer<'o, 'b, R: Backend, const SETS: usize = 0> {
    writer: BitWriter<'o, 'b, R>,
    depth: u32,
}

#[derive(Default)]
pub struct Frame {
    /// Whether there are additions whose bitmap has not been written yet.
    bitmap_due: bool,
}

pub struct List<const SETS: usize> {
    /// What is left of the fragment at hand.
    fragment: Length,
    /// The elements after it.
    later: usize,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    sorter: [Option<Sorter>; SETS],
}

impl<'o, 'b, R: Backend, const SETS: usize> Writer<'o, 'b, R, SETS> {
    #[inline(always)]
    pub fn new(out: &'o mut Output<'b>) -> Self {
        Self { depth: out.max_depth, writer: BitWriter::new(out) }
    }

    #[inline(always)]
    fn admit(&self, rules: RuleId) -> Step {
        if rules.is_valid_in(R::ID) { Ok(()) } else { Err(self.wrong_rules()) }
    }

    /// Begins an addition, after the presence bits of all of them if it is the first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_addition(&mut self, frame: &mut Frame, head: Head, presence: &Presence<'_>) -> Cursor {
        if core::mem::take(&mut frame.bitmap_due) {
            self.writer.bitmap(head, presence);
        }
        self.writer.begin_open()
    }

    #[inline(never)]
    fn begin_added_alternative(&mut self, slot: u16) -> Cursor {
        self.writer.added_index(slot.into());
        self.writer.begin_open()
    }

    #[cold]
    #[inline(never)]
    fn unknown_additions(&mut self, bitmap_due: bool, head: Head, presence: &Presence<'_>) -> Step {
        if let Some((kept, bytes)) = presence.unknown.filter(|(_, bytes)| !bytes.is_empty()) {
            self.admit(kept.rules)?;
            if bitmap_due {
                self.writer.bitmap(head, presence);
            }
            self.writer.unknown_additions(kept, bytes);
        }
        Ok(())
    }

    /// Starts the fragment for the next of `left` elements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fragment(&mut self, left: usize) -> List<SETS> {
        if left < 128 {
            self.writer.length(left);
        } else {
            self.writer.out_of_line(move |writer| _ = writer.length(left));
        }
        let fragment = Length::next(left);
        List { fragment, later: left - fragment.count, sorter: [None; SETS] }
    }
}

impl<R: Backend, const SETS: usize> Encoder for Writer<'_, '_, R, SETS> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = false;

    type Frame = Frame;
    type List = List<SETS>;
    type Level = Cursor;

    #[inline(always)]
    fn call(&self) -> &Call {
        self.writer.out
    }

    #[inline(always)]
    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.writer.position()
    }

    #[inline(always)]
    fn finish(self) -> usize {
        self.writer.finish()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn boolean(&mut self, _: Tag, value: bool) {
        self.writer.put(value.into(), 1);
    }

    #[inline(always)]
    fn null(&mut self, _: Tag) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, _: Tag, c: &Constraints<'_>, value: u64) {
        self.writer.word(c, value);
    }

    #[inline]
    fn wide(&mut self, _: Tag, c: &Constraints<'_>, value: Wide) {
        self.writer.out_of_line(move |writer| writer.integer(c, trim(&value.to_octets())));
    }

    #[inline]
    fn integer(&mut self, _: Tag, c: &Constraints<'_>, contents: &[u8]) -> Step {
        self.writer.out_of_line(move |writer| writer.integer(c, contents));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enumerated(&mut self, _: Tag, items: Items<'_>, index: usize) {
        let rank = items.rank(index) as u64;
        match rank.checked_sub(items.roots.into()) {
            Some(added) if items.extensible => self.writer.added_index(added),
            _ => self.writer.root_index(rank, items.roots, items.extensible),
        }
    }

    #[inline]
    fn unknown_item(&mut self, _: Tag, number: i64, indexed: bool) -> Step {
        if !indexed {
            return Err(self.wrong_rules());
        }
        self.writer.added_index(number as u64);
        Ok(())
    }

    #[inline(always)]
    fn contents(&mut self, _: Tag, contents: &[u8]) {
        self.writer.octet_string(Constraints::NONE, contents);
    }

    #[inline]
    fn real(&mut self, tag: Tag, c: &Constraints<'_>, value: f64) -> Step {
        match real::quick::<Self>(c, value) {
            Some(quick) => self.writer.out_of_line(move |writer| writer.quick_real(quick)),
            None => real::write(self, tag, c, value),
        }
        Ok(())
    }

    #[inline(always)]
    fn time(&mut self, _: Tag, text: &[u8]) {
        self.writer.ascii(TIME, text);
    }

    #[inline(always)]
    fn octets(&mut self, _: Tag, c: &Constraints<'_>, octets: &[u8]) {
        self.writer.octet_string(visible(c), octets);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, _: Tag, c: &Constraints<'_>, text: &str) {
        self.writer.text(c, text);
    }

    fn units(&mut self, _: Tag, c: &Constraints<'_>, octets: &[u8]) -> Step {
        self.writer.out_of_line(move |writer| writer.transcoded(c, c.charset.codes(octets)));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits(&mut self, _: Tag, c: &Constraints<'_>, bits: Bits<'_>) {
        self.writer.bit_string(c, bits);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fixed_string(&mut self, c: &Constraints<'_>, word: u64, bits: u64) -> bool {
        self.writer.fixed_string(c, word, bits)
    }

    #[inline]
    fn any(&mut self, rules: RuleId, bytes: &[u8], bare: bool) -> Step {
        self.admit(rules)?;
        if bare {
            self.writer.out_of_line(move |writer| writer.put_octets(bytes));
        } else {
            self.writer.octet_string(Constraints::NONE, bytes);
        }
        Ok(())
    }

    fn kept_contents(&mut self, rules: RuleId, bytes: &[u8], unused: u8) -> Step {
        self.admit(rules)?;
        let len = Shortfall::bit_len(bytes.len(), unused);
        self.writer.out_of_line(move |writer| writer.put_bits(bytes, 0, len));
        self.call().shortfall.set(Shortfall::of(unused));
        Ok(())
    }

    #[inline]
    fn raw(&mut self, _: Tag, raw: Raw, bytes: &[u8]) -> Step<bool> {
        self.admit(raw.rules)?;
        let (start, stop) = (raw.lead.into(), (8 * bytes.len()).saturating_sub(raw.trail.into()));
        // The padding inside an aligned value depends on where in an octet it starts.
        if R::ID.is_aligned()
            && start < stop
            && (self.writer.may_move() || self.writer.used % 8 != u32::from(raw.lead))
        {
            return Ok(false);
        }
        self.writer.out_of_line(move |writer| writer.put_bits(bytes, start, stop));
        Ok(true)
    }

    #[inline(always)]
    fn align(&mut self) {
        self.writer.align();
    }

    #[inline]
    fn remainder(&mut self, _: Tag, kept: Remainder, bytes: &[u8]) -> Step {
        if bytes.is_empty() {
            return Ok(());
        }
        self.admit(kept.rules.unwrap_or(R::ID))?;
        let len = kept.bit_len(bytes);
        // It ended on an octet boundary, and the padding inside it holds only if it does again.
        if kept.rules.is_some_and(RuleId::is_aligned)
            && (self.writer.may_move() || !(self.writer.used as usize + len).is_multiple_of(8))
        {
            let text =
                "an unread remainder in aligned PER cannot move to another place within an octet";
            return Err(self.fail(ErrorKind::WrongRules, text));
        }
        self.writer.out_of_line(move |writer| {
            let stored = len.min(8 * bytes.len());
            writer.put_bits(bytes, 0, stored);
            writer.put(0, (len - stored) as u32);
        });
        Ok(())
    }

    #[inline(always)]
    fn begin_explicit(&mut self, _: Tag) -> Cursor {
        Cursor::default()
    }

    #[inline(always)]
    fn end_explicit(&mut self, _: Cursor) {}

    #[inline(always)]
    fn begin_open(&mut self) -> Cursor {
        self.writer.begin_open()
    }

    #[inline(always)]
    fn end_open(&mut self, start: Cursor) {
        self.writer.end_open(start);
    }

    #[inline]
    fn begin_containing(&mut self, _: Tag, _: &Constraints<'_>) -> Cursor {
        self.writer.begin_containing()
    }

    #[inline]
    fn end_containing(&mut self, c: &Constraints<'_>, outer: Cursor) -> Step {
        let mut step = Ok(());
        self.writer.out_of_line(|writer| step = writer.end_containing(c, outer));
        step
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_sequence(
        &mut self,
        _: Tag,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step<Frame> {
        Ok(Frame { bitmap_due: self.writer.preamble(table.head(), presence) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
        presence: &Presence<'_>,
    ) -> Cursor {
        if !table.member(index).is_addition() {
            return Cursor::default();
        }
        self.begin_addition(frame, table.head(), presence)
    }

    #[inline(always)]
    fn end_member(&mut self, member: Member, start: Cursor) {
        if member.is_addition() {
            self.writer.end_open(start);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_group(
        &mut self,
        _: &mut Frame,
        _: Member,
        group: impl Members,
        presence: &Presence<'_>,
    ) -> Step<Frame> {
        self.begin_sequence(Tag::NONE, group, presence)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unknown_additions(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step {
        if presence.unknown.is_none() {
            return Ok(());
        }
        with_copy::<R, _>(presence, |copy| {
            self.unknown_additions(frame.bitmap_due, table.head(), copy)
        })
    }

    #[inline(always)]
    fn end_sequence(&mut self, _: Frame, _: impl Members) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_alternative(&mut self, table: impl Members, index: usize) -> Cursor {
        let (head, member) = (table.head(), table.member(index));
        if member.is_addition() {
            return self.begin_added_alternative(member.slot);
        }
        self.writer.root_index(member.slot.into(), head.roots, head.extensible);
        Cursor::default()
    }

    #[inline(always)]
    fn end_alternative(&mut self, member: Member, start: Cursor) {
        self.end_member(member, start);
    }

    #[inline]
    fn unknown_alternative(
        &mut self,
        table: impl Members,
        kept: Alternative,
        bytes: &[u8],
    ) -> Step {
        self.admit(kept.rules)?;
        if kept.index < table.head().additions.into() {
            return Err(self.not_unknown());
        }
        self.writer.added_index(kept.index.into());
        self.writer.octet_string(Constraints::NONE, bytes);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_list(&mut self, _: Tag, c: &Constraints<'_>, len: usize) -> Self::List {
        #[cfg_attr(not(feature = "alloc"), expect(unused_mut))]
        let mut list = if self.writer.bounded_size(c, len, 0) {
            List { fragment: Length::whole(len), later: 0, sorter: [None; SETS] }
        } else {
            self.fragment(len)
        };
        #[cfg(feature = "alloc")]
        if const { SETS > 0 } && c.kind == Kind::SetOf && len > 1 {
            let mut sorter = None;
            self.writer.out_of_line(|writer| sorter = Some(writer.begin_set()));
            list.sorter = [sorter; SETS];
        }
        list
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_runs<T>(
        &mut self,
        list: &mut Self::List,
        c: &Constraints<'_>,
        element: &Constraints<'_>,
        items: &[T],
        word: impl Fn(&T) -> u64,
    ) -> usize {
        let Some(form) = Form::of(element, R::ID.is_aligned()) else { return 0 };
        if SETS > 0 && (c.kind == Kind::SetOf || self.writer.may_move()) {
            return 0;
        }
        let mut done = 0;
        loop {
            let fragment = items.get(done..done + list.fragment.count).unwrap_or(&[]);
            let count = self.writer.run(form, fragment, &word);
            (done, list.fragment.count) = (done + count, list.fragment.count - count);
            if !may_fragment(c) || list.fragment.count > 0 || list.later == 0 {
                return done;
            }
            *list = self.fragment(list.later);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element(&mut self, list: &mut Self::List, c: &Constraints<'_>) {
        #[cfg(feature = "alloc")]
        if const { SETS > 0 }
            && c.kind == Kind::SetOf
            && let Some(Some(sorter)) = list.sorter.first_mut()
        {
            return self.writer.next_in_set(sorter);
        }
        if may_fragment(c) {
            if list.fragment.count == 0 {
                *list = self.fragment(list.later);
            }
            list.fragment.count = list.fragment.count.wrapping_sub(1);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_list(&mut self, list: Self::List, c: &Constraints<'_>) {
        #[cfg(feature = "alloc")]
        if const { SETS > 0 }
            && c.kind == Kind::SetOf
            && let Some(&Some(sorter)) = list.sorter.first()
        {
            let List { mut fragment, mut later, .. } = list;
            self.writer.watch_at = crate::codec::Slot::of(sorter.outer);
            return self.writer.out_of_line(move |writer| {
                writer.end_set(sorter, &mut |writer| {
                    if fragment.count == 0 {
                        fragment = writer.length(later);
                        later -= fragment.count;
                    }
                    fragment.count -= 1;
                });
                if fragment.more {
                    writer.length(0);
                }
            });
        }
        // X.691 11.9.3.8.3: a last fragment that is full is followed by an empty one.
        if may_fragment(c) && list.fragment.more {
            self.writer.out_of_line(|writer| _ = writer.length(0));
        }
    }
}
