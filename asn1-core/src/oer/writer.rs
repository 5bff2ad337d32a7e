//! The encoder.

use core::marker::PhantomData;

use super::integer::{self, Format};
use super::set_of::Sorter;
use super::{choice, length, sequence, string};
use crate::codec::{
    Alternative, Backend, Call, Encoder, Output, Presence, Raw, Remainder, RuleId, Shortfall, Step,
    real, seldom,
};
use crate::error::ErrorKind;
use crate::spec::{
    Bits, Constraints, Form, Head, Items, Kind, Member, Members, Tag, Untagged, Wide,
};

pub struct Writer<'o, 'b, R> {
    out: &'o mut Output<'b>,
    pos: usize,
    depth: u32,
    /// The tag of the alternative that ended last, which an untagged CHOICE around it repeats.
    chosen: Tag,
    /// The bytes before `pos` that are only there until a SET OF is sorted.
    slack: usize,
    /// The room that sorting has wanted and not had, or 0.
    wanted: usize,
    rules: PhantomData<R>,
}

#[derive(Default)]
pub struct Frame {
    /// The extension bit is set, and the presence bits of the additions are still to come.
    owes_bitmap: bool,
}

impl<'o, 'b, R: Backend> Writer<'o, 'b, R> {
    #[inline(always)]
    pub fn new(out: &'o mut Output<'b>) -> Self {
        let (pos, depth) = (out.start, out.max_depth);
        Self { out, pos, depth, chosen: Tag::NONE, slack: 0, wanted: 0, rules: PhantomData }
    }

    /// Writes the low `len` octets of `word`. With a constant `len` this is one store.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put_low(&mut self, word: u64, len: usize) {
        match self.out.bytes().get_mut(self.pos..self.pos.wrapping_add(len)) {
            Some(room) if !R::COMPACT => room.copy_from_slice(&word.to_be_bytes()[8 - len..]),
            _ => put_seldom::<R>(self.out, self.pos, len, word),
        }
        self.pos += len;
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        self.out.put(self.pos, bytes);
        self.pos += bytes.len();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put_contents(&mut self, contents: &[u8]) {
        let end = self.pos + 1 + contents.len();
        if !R::COMPACT
            && contents.len() < 0x80
            && let Some([len, room @ ..]) = self.out.bytes().get_mut(self.pos..end)
        {
            *len = contents.len() as u8;
            room.copy_from_slice(contents);
            self.pos = end;
        } else {
            self.pos = length::put_contents(self.out, self.pos, contents);
        }
    }

    /// Writes a word of varying size without a branch on that size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put_varying(&mut self, word: u64, len: usize) {
        if !R::COMPACT
            && len <= 8
            && let Some([count, room @ ..]) =
                self.out.bytes().get_mut(self.pos..self.pos.wrapping_add(9))
        {
            room.copy_from_slice(&word.rotate_right(8 * len as u32).to_be_bytes());
            *count = len as u8;
        } else {
            put_seldom::<R>(self.out, self.pos, 1, len as u64);
            put_seldom::<R>(self.out, self.pos + 1, len, word);
        }
        self.pos += 1 + len;
    }

    /// Sets one octet aside for a length, and gives where the contents start.
    #[inline(always)]
    fn open(&mut self) -> usize {
        self.put_low(0, 1);
        self.pos
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, start: usize) {
        match self.pos - start {
            len @ 0..0x80 => self.out.patch(start - 1, len as u8),
            _ => self.pos = length::widen(self.out, start, self.pos),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn preamble(&mut self, head: Head, presence: &Presence<'_>) -> Frame {
        let (bits, extended) =
            (sequence::preamble_bits(head), sequence::is_extended(head, presence));
        if bits > 32 || (R::COMPACT && bits > 0) {
            self.pos = sequence::put_preamble(self.out, self.pos, head, extended, presence);
        } else if bits > 0 {
            let root = sequence::first_word(presence, 0) & !(u64::MAX >> head.optionals);
            let word = u64::from(extended) << 63 | root >> u8::from(head.extensible);
            self.put_low(word >> (64 - bits.next_multiple_of(8)), bits.div_ceil(8));
        }
        Frame { owes_bitmap: extended }
    }

    #[cold]
    #[inline(never)]
    fn unknown_additions(&mut self, mut frame: Frame, head: Head, presence: &Presence<'_>) -> Step {
        if let Some((kept, bytes)) = presence.unknown.filter(|(_, bytes)| !bytes.is_empty()) {
            self.admit(kept.rules)?;
            self.bitmap(&mut frame, head, presence);
            self.put(bytes.get((kept.tail / 8) as usize..).unwrap_or(&[]));
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitmap(&mut self, frame: &mut Frame, head: Head, presence: &Presence<'_>) {
        if !core::mem::take(&mut frame.owes_bitmap) {
            return;
        }
        let (first, count) = (usize::from(head.optionals), usize::from(head.additions));
        if !R::COMPACT && presence.unknown.is_none() && (1..=8).contains(&count) && first <= 56 {
            let bits = sequence::first_word(presence, first) >> 56;
            self.put_low(2 << 16 | (8 - count as u64) << 8 | bits, 3);
        } else {
            self.pos = sequence::put_bitmap(self.out, self.pos, head, presence);
        }
    }

    #[inline]
    fn admit(&self, rules: RuleId) -> Step {
        if rules.is_valid_in(R::ID) { Ok(()) } else { Err(self.wrong_rules()) }
    }

    /// Writes kept bytes, which start with a tag if they are a CHOICE.
    #[inline]
    fn put_kept(&mut self, rules: RuleId, bytes: &[u8]) -> Step {
        self.admit(rules)?;
        self.chosen = choice::parse_tag(bytes).map_or(Tag::NONE, |(tag, _)| tag);
        self.put(bytes);
        Ok(())
    }
}

/// [`integer::put_low`], which inlined code needs only at the end of a buffer.
#[inline(always)]
fn put_seldom<R: Backend>(out: &mut Output<'_>, at: usize, len: usize, word: u64) {
    if !R::COMPACT {
        seldom();
    }
    integer::put_low(out, at, len, word);
}

impl<R: Backend> Encoder for Writer<'_, '_, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = false;

    type Frame = Frame;
    type List = Option<Sorter>;
    /// Where the contents start.
    type Level = usize;

    #[inline(always)]
    fn call(&self) -> &Call {
        self.out
    }

    #[inline(always)]
    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.pos - self.out.start - if R::ID.is_canonical() { self.slack } else { 0 }
    }

    #[inline(always)]
    fn finish(self) -> usize {
        let asks_for_room = R::ID.is_canonical() && self.out.may_allocate();
        if asks_for_room { self.pos.max(self.wanted) } else { self.pos }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn boolean(&mut self, _: Tag, value: bool) {
        self.put_low(u64::from(value) * 0xff, 1);
    }

    #[inline(always)]
    fn null(&mut self, _: Tag) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, _: Tag, c: &Constraints<'_>, value: u64) {
        match Format::of(c) {
            Format { octets: 0, signed } => {
                let needs_sign = signed && !c.signed && (value as i64) < 0;
                let len = if needs_sign { 9 } else { integer::octets_for(value, signed) };
                self.put_varying(value, len);
            }
            Format { octets, .. } => self.put_low(value, octets),
        }
    }

    #[inline]
    fn real(&mut self, tag: Tag, c: &Constraints<'_>, value: f64) -> Step {
        match super::real::octets(c) {
            Some(octets) => match super::real::bits(value, octets) {
                Some(bits) => self.put_low(bits, octets),
                None => return Err(self.fail(crate::ErrorKind::Constraint, super::real::INEXACT)),
            },
            None => match (real::quick::<Self>(c, value), self.out.ahead(self.pos)) {
                (Some(quick), Some(room)) => self.pos += quick.put(room),
                _ => real::write(self, tag, c, value),
            },
        }
        Ok(())
    }

    #[inline]
    fn wide(&mut self, _: Tag, c: &Constraints<'_>, value: Wide) {
        self.pos = integer::put(self.out, self.pos, Format::of(c), &value.to_octets());
    }

    #[inline]
    fn integer(&mut self, _: Tag, c: &Constraints<'_>, contents: &[u8]) -> Step {
        self.pos = integer::put(self.out, self.pos, Format::of(c), contents);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enumerated(&mut self, _: Tag, items: Items<'_>, index: usize) {
        match items.value(index) {
            number @ 0..0x80 => self.put_low(number as u64, 1),
            number => self.pos = integer::put_item(self.out, self.pos, number),
        }
    }

    fn unknown_item(&mut self, _: Tag, number: i64, indexed: bool) -> Step {
        if indexed {
            return Err(self.wrong_rules());
        }
        self.pos = integer::put_item(self.out, self.pos, number);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn contents(&mut self, _: Tag, contents: &[u8]) {
        self.put_contents(contents);
    }

    #[inline]
    fn time(&mut self, _: Tag, text: &[u8]) {
        self.put_contents(text);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn octets(&mut self, _: Tag, c: &Constraints<'_>, octets: &[u8]) {
        if string::fixed_octets(c).is_some() { self.put(octets) } else { self.put_contents(octets) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, tag: Tag, c: &Constraints<'_>, text: &str) {
        let Some(width) = c.charset.transcoded_width() else {
            return self.octets(tag, c, text.as_bytes());
        };
        let fixed = string::fixed_octets(c).is_some();
        self.pos = string::put_transcoded(self.out, self.pos, fixed, width, text);
    }

    #[inline]
    fn bits(&mut self, _: Tag, c: &Constraints<'_>, mut bits: Bits<'_>) {
        if c.named_bits {
            bits.len = string::named_size(c, bits.len);
        }
        self.pos = string::put_bits(self.out, self.pos, string::fixed_octets(c).is_some(), bits);
    }

    #[inline]
    fn any(&mut self, rules: RuleId, bytes: &[u8], bare: bool) -> Step {
        self.admit(rules)?;
        if bare {
            self.put(bytes);
        } else {
            self.put_contents(bytes);
        }
        Ok(())
    }

    fn kept_contents(&mut self, rules: RuleId, bytes: &[u8], unused: u8) -> Step {
        self.admit(rules)?;
        self.out.put_contents(self.pos, bytes, unused);
        self.pos += bytes.len();
        Ok(())
    }

    #[inline]
    fn raw(&mut self, _: Tag, raw: Raw, bytes: &[u8]) -> Step<bool> {
        self.put_kept(raw.rules, bytes).map(|()| true)
    }

    #[inline]
    fn remainder(&mut self, _: Tag, kept: Remainder, bytes: &[u8]) -> Step {
        self.any(kept.rules.unwrap_or(R::ID), bytes, true)
    }

    #[inline(always)]
    fn begin_explicit(&mut self, _: Tag) -> usize {
        0
    }

    #[inline(always)]
    fn end_explicit(&mut self, _: usize) {}

    #[inline(always)]
    fn begin_open(&mut self) -> usize {
        self.open()
    }

    #[inline(always)]
    fn end_open(&mut self, start: usize) {
        self.close(start);
    }

    #[inline]
    fn begin_containing(&mut self, _: Tag, c: &Constraints<'_>) -> usize {
        if string::fixed_octets(c).is_some() {
            return self.pos;
        }
        let start = self.open();
        if c.kind == Kind::Bits {
            self.put_low(0, 1);
        }
        start
    }

    #[inline]
    fn end_containing(&mut self, c: &Constraints<'_>, start: usize) -> Step {
        let (counted, len) = (usize::from(string::fixed_octets(c).is_none()), self.pos - start);
        let (bits, at) = (c.kind == Kind::Bits, self.position() - len - counted);
        let unused = self.out.take_unused(bits, R::ID, at)?;
        let size = if bits { Shortfall::bit_len(len - counted, unused) } else { len };
        self.out.check_size(c, size, at)?;
        if counted == 1 {
            if unused > 0 {
                self.out.patch(start, unused);
            }
            self.close(start);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_sequence(
        &mut self,
        _: Tag,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step<Frame> {
        Ok(self.preamble(table.head(), presence))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
        presence: &Presence<'_>,
    ) -> usize {
        if !table.member(index).is_addition() {
            return 0;
        }
        self.bitmap(frame, table.head(), presence);
        self.open()
    }

    #[inline(always)]
    fn check_member(&self, table: impl Members, index: usize, _: &usize) -> Step {
        if table.head().form == Form::Choice
            && table.member(index).untagged == Untagged::ExtensibleChoice
            && table.owner(self.chosen).is_some_and(|owner| owner != index)
        {
            return Err(self.not_unknown());
        }
        let member = table.member(index);
        let tag = if member.untagged == Untagged::No { member.tag } else { self.chosen };
        if table.head().form == Form::Choice && choice::is_ambiguous(table, tag) {
            let text = "OER sends a class and a number, and another alternative has the same";
            return Err(self.fail(ErrorKind::WrongRules, text));
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_member(&mut self, member: Member, start: usize) {
        if member.is_addition() {
            self.close(start);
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
        Ok(self.preamble(group.head(), presence))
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
        self.unknown_additions(core::mem::take(frame), table.head(), presence)
    }

    #[inline(always)]
    fn end_sequence(&mut self, _: Frame, _: impl Members) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_alternative(&mut self, table: impl Members, index: usize) -> usize {
        let member = table.member(index);
        if member.untagged == Untagged::No {
            if member.tag.number() < choice::LONG {
                self.put_low(choice::first_octet(member.tag).into(), 1);
            } else {
                choice::put_tag(self.out, self.pos, member.tag);
                self.pos += choice::octets_for(member.tag);
            }
        }
        if member.is_addition() { self.open() } else { self.pos }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_alternative(&mut self, member: Member, start: usize) {
        self.end_member(member, start);
        if member.untagged == Untagged::No {
            self.chosen = member.tag;
        } else {
            let at = start - usize::from(member.is_addition());
            self.pos = choice::insert_tag(self.out, at, self.pos, self.chosen);
        }
    }

    #[inline]
    fn unknown_alternative(
        &mut self,
        table: impl Members,
        kept: Alternative,
        bytes: &[u8],
    ) -> Step {
        self.put_kept(kept.rules, bytes)?;
        if table.owner(self.chosen).is_some() { Err(self.not_unknown()) } else { Ok(()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_list(&mut self, _: Tag, c: &Constraints<'_>, len: usize) -> Self::List {
        if len <= 0xff {
            self.put_low(0x100 | len as u64, 2);
        } else {
            self.pos = length::put_counted(self.out, self.pos, 0, len);
        }
        (R::ID.is_canonical() && c.kind == Kind::SetOf && len > 1)
            .then(|| Sorter::new(self.pos, len, self.wanted > 0 && !self.out.may_allocate()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_runs<T>(
        &mut self,
        list: &mut Self::List,
        _: &Constraints<'_>,
        element: &Constraints<'_>,
        items: &[T],
        word: impl Fn(&T) -> u64,
    ) -> usize {
        if list.is_none()
            && let Some(end) = super::run::put(self.out, self.pos, element, items, word)
        {
            self.pos = end;
            return items.len();
        }
        0
    }

    #[inline(always)]
    fn next_element(&mut self, list: &mut Self::List, _: &Constraints<'_>) {
        if let Some(sorter) = list.as_mut().filter(|_| R::ID.is_canonical()) {
            self.slack -= sorter.slack();
            let mut wanted = self.wanted;
            self.pos = sorter.begin_element(self.out, self.pos, &mut wanted);
            self.wanted = wanted;
            self.slack += sorter.slack();
        }
    }

    #[inline(always)]
    fn repeats_list(&mut self, list: &mut Self::List) -> bool {
        let Some(sorter) = list.as_mut().filter(|_| R::ID.is_canonical()) else { return false };
        self.slack -= sorter.slack();
        // A copy, since a reference into the writer would keep all of it out of registers.
        let mut wanted = self.wanted;
        let (pos, again) = sorter.end_pass(self.out, self.pos, &mut wanted);
        (self.pos, self.wanted) = (pos, wanted);
        again
    }

    #[inline(always)]
    fn end_list(&mut self, _: Self::List, _: &Constraints<'_>) {}
}
