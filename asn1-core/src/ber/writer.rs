//! The encoder.

use core::marker::PhantomData;

use super::header::{self, INDEFINITE, extra_length_octets, identifier};
use super::segment::{self, SEGMENT};
use super::{integer, sequence, set, untyped};
use crate::codec::{
    Alternative, Backend, Call, Encoder, Output, Presence, Raw, Remainder, RuleId, Shortfall, Step,
    real, sort,
};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Form, Items, Kind, Member, Members, Tag, Untagged, Wide};
use crate::types::integer::trim;

pub struct Writer<'o, 'b, R> {
    out: &'o mut Output<'b>,
    pos: usize,
    depth: u32,
    /// Where the last unknown alternative starts, and its tag.
    unknown: Option<(usize, Tag)>,
    /// While a call that only counts stores a `WithRaw` to compare it: how many are open.
    scratches: u32,
    rules: PhantomData<R>,
}

/// An element whose length is not known yet. One octet is set aside for it.
#[derive(Clone, Copy, Default)]
pub struct Open {
    at: usize,
    /// Where the contents start.
    start: usize,
    /// In CER, whether the tag's octets leave only one piece of definite length.
    whole: bool,
}

#[derive(Default)]
pub struct Frame {
    open: Open,
    shift: u32,
}

/// Fills `room` with a length of 128 or more.
#[inline(always)]
fn fill_long_length(room: &mut [u8], mut len: usize) {
    if let [first, rest @ ..] = room {
        *first = 0x80 | rest.len() as u8;
        for octet in rest.iter_mut().rev() {
            *octet = len as u8;
            len >>= 8;
            if len == 0 {
                break;
            }
        }
    }
}

/// Moves the contents `start..end` up to make room for their long length, and gives their end.
#[inline(never)]
fn widen(out: &mut Output<'_>, start: usize, end: usize) -> usize {
    let (len, extra) = (end - start, extra_length_octets((end - start) | 0x80));
    if let Some(room) = out.room(start - 1, end + extra)
        && let Some(kept) = room.len().checked_sub(extra)
        && kept > 0
    {
        room.copy_within(..kept, extra);
        fill_long_length(&mut room[..=extra], len);
    }
    end + extra
}

/// Writes a primitive element at `at` whose contents are `lead` and `contents`, and gives its end.
#[inline(never)]
fn put_primitive(
    out: &mut Output<'_>,
    mut at: usize,
    tag: Tag,
    lead: Option<u8>,
    contents: &[u8],
) -> usize {
    let len = contents.len() + usize::from(lead.is_some());
    let (word, octets) = identifier(tag, false);
    out.put_word(at, word | ((len & 0x7f) as u64) << (56 - 8 * octets), octets + 1);
    at += octets + 1;
    if len >= 0x80 {
        let end = at + extra_length_octets(len);
        fill_long_length(out.room(at - 1, end).unwrap_or(&mut []), len);
        at = end;
    }
    if let Some(lead) = lead {
        out.put(at, &[lead]);
        at += 1;
    }
    out.put(at, contents);
    at + contents.len()
}

/// The plain way to write an integer at `at`.
#[cold]
#[inline(never)]
fn put_signed(out: &mut Output<'_>, at: usize, tag: Tag, value: i64) {
    let ((word, octets), len) = (identifier(tag, false), integer::octets_for(value));
    let mut element = [0; 16];
    element[..8].copy_from_slice(&(word | (len as u64) << (56 - 8 * octets)).to_be_bytes());
    let start = (octets + 1).min(8);
    element[start..start + 8].copy_from_slice(&value.rotate_right(8 * len as u32).to_be_bytes());
    out.put(at, &element[..start + len.min(8)]);
}

/// The length of the element at the front of `bytes`, which this encoder wrote.
#[inline]
fn element_len(bytes: &[u8]) -> usize {
    match *bytes {
        [id, len @ 0..0x80, ..] if id & 31 != 31 => usize::from(len) + 2,
        _ => header::skip(bytes, 0).unwrap_or(bytes.len()),
    }
}

fn tag_of(element: &[u8]) -> Tag {
    header::parse_tag(element, 0).map_or(Tag::NONE, |(tag, _)| tag)
}

/// Whether the tag of each of `elements` is greater than that of the one before.
fn tags_rise(mut elements: &[u8]) -> bool {
    while let Some(later @ [_, ..]) = elements.get(element_len(elements)..) {
        if tag_of(later) <= tag_of(elements) {
            return false;
        }
        elements = later;
    }
    true
}

/// Whether two of `elements` have the same tag. They have been written at `start`, and are sorted
/// there to find out.
#[inline(never)]
fn repeats_tag(out: &mut Output<'_>, mut start: usize, elements: &[u8]) -> bool {
    if tags_rise(elements) {
        return false;
    }
    let is_scratch = out.begin_scratch();
    if is_scratch {
        start = 0;
        out.put(start, elements);
    }
    let end = start + elements.len();
    sort(out, start, end, element_len, &|a, b| tag_of(a) <= tag_of(b));
    let repeats = !tags_rise(out.bytes().get(start..end).unwrap_or(&[]));
    if is_scratch {
        out.end_scratch();
    }
    repeats
}

impl<'o, 'b, R: Backend> Writer<'o, 'b, R> {
    const CER: bool = matches!(R::ID, RuleId::Cer);

    #[inline(always)]
    pub fn new(out: &'o mut Output<'b>) -> Self {
        Self {
            pos: out.start,
            depth: out.max_depth,
            unknown: None,
            scratches: 0,
            out,
            rules: PhantomData,
        }
    }

    #[inline(always)]
    fn put_word(&mut self, word: u64, len: usize) {
        self.out.put_word(self.pos, word, len);
        self.pos += len;
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        self.out.put(self.pos, bytes);
        self.pos += bytes.len();
    }

    /// Writes the identifier, and the top `len` octets of `rest`, which are at most two.
    #[inline(always)]
    fn put_header(&mut self, tag: Tag, constructed: bool, rest: u64, len: usize) {
        let (word, octets) = identifier(tag, constructed);
        self.put_word(word | rest >> (8 * octets), octets + len);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, tag: Tag, constructed: bool) -> Open {
        let at = self.pos;
        self.put_header(tag, constructed, u64::from(INDEFINITE) << 56, 1);
        let whole = Self::CER && tag.form().is_some_and(|form| !(form && constructed));
        Open { at, start: self.pos, whole }
    }

    #[inline]
    fn close_definite(&mut self, open: Open) {
        match self.pos - open.start {
            len @ 0..0x80 => self.out.patch(open.start - 1, len as u8),
            _ => self.pos = widen(self.out, open.start, self.pos),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, open: Open) {
        if Self::CER && !open.whole { self.put_word(0, 2) } else { self.close_definite(open) }
    }

    #[inline]
    fn close_string(&mut self, open: Open, bits: bool) {
        if Self::CER && !open.whole && self.pos - open.start > SEGMENT {
            self.pos = segment::split(self.out, open.at, open.start, self.pos, bits);
        } else {
            self.close_definite(open);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn primitive(&mut self, tag: Tag, contents: &[u8]) {
        let end = self.pos + 2 + contents.len();
        if tag.is_short()
            && contents.len() < 0x80
            && let Some([id, len, room @ ..]) = self.out.bytes().get_mut(self.pos..end)
        {
            (*id, *len) = (tag.octet(), contents.len() as u8);
            room.copy_from_slice(contents);
            self.pos = end;
        } else {
            self.pos = put_primitive(self.out, self.pos, tag, None, contents);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, tag: Tag, contents: &[u8]) {
        if Self::CER && contents.len() > SEGMENT {
            let open = self.open(tag, false);
            self.put(contents);
            self.close_string(open, false);
        } else {
            self.primitive(tag, contents);
        }
    }

    /// Writes an integer, which if `small` is known to fit one octet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn signed(&mut self, tag: Tag, value: i64, small: bool) {
        if small && tag.is_short() {
            return self.put_header(tag, false, 1 << 56 | u64::from(value as u8) << 48, 2);
        }
        let len = integer::octets_for(value);
        // All eight octets are stored, the value's first, and the position moves by its length.
        if tag.is_short()
            && let Some([id, count, room @ ..]) =
                self.out.bytes().get_mut(self.pos..self.pos.wrapping_add(10))
        {
            room.copy_from_slice(&value.swap_bytes().rotate_left(8 * len as u32).to_le_bytes());
            (*id, *count) = (tag.octet(), len as u8);
        } else {
            put_signed(self.out, self.pos, tag, value);
        }
        self.pos += identifier(tag, false).1 + 1 + len;
    }

    /// Checks that elements kept from `rules` may be written here.
    #[inline]
    fn admit(&self, rules: RuleId, elements: &[u8]) -> Step {
        let admitted = rules.is_valid_in(R::ID)
            || (R::ID == RuleId::Der
                && rules.family() == RuleId::Ber
                && untyped::are_valid::<R>(elements, self.depth));
        if admitted { Ok(()) } else { Err(self.wrong_rules()) }
    }
}

impl<R: Backend> Encoder for Writer<'_, '_, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = true;

    type Frame = Frame;
    type List = (Open, usize);
    type Level = Open;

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
        self.pos - self.out.start
    }

    #[inline(always)]
    fn finish(self) -> usize {
        self.pos
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn boolean(&mut self, tag: Tag, value: bool) {
        self.put_header(tag, false, 1 << 56 | (u64::from(value) * 0xff) << 48, 2);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn null(&mut self, tag: Tag) {
        self.put_header(tag, false, 0, 1);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, tag: Tag, c: &Constraints<'_>, value: u64) {
        let most = if c.extensible { 9 } else { integer::most_octets(c) };
        if most > 8 && !c.signed && (value as i64) < 0 {
            self.pos = put_primitive(self.out, self.pos, tag, Some(0), &value.to_be_bytes());
        } else {
            self.signed(tag, value as i64, most == 1);
        }
    }

    #[inline]
    fn wide(&mut self, tag: Tag, _: &Constraints<'_>, value: Wide) {
        self.primitive(tag, trim(&value.to_octets()));
    }

    #[inline]
    fn integer(&mut self, tag: Tag, _: &Constraints<'_>, contents: &[u8]) -> Step {
        self.primitive(tag, contents);
        Ok(())
    }

    #[inline]
    fn unsigned(&mut self, tag: Tag, _: &Constraints<'_>, magnitude: &[u8]) -> Step {
        self.pos = put_primitive(self.out, self.pos, tag, Some(0), magnitude);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enumerated(&mut self, tag: Tag, items: Items<'_>, index: usize) {
        self.signed(tag, items.value(index), items.dense && items.items.len() <= 128);
    }

    fn unknown_item(&mut self, tag: Tag, number: i64, indexed: bool) -> Step {
        if indexed {
            return Err(self.wrong_rules());
        }
        self.signed(tag, number, false);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn contents(&mut self, tag: Tag, contents: &[u8]) {
        self.primitive(tag, contents);
    }

    #[inline]
    fn real(&mut self, tag: Tag, c: &Constraints<'_>, value: f64) -> Step {
        if let Some(quick) = real::quick::<Self>(c, value).filter(|_| tag.is_short())
            && let Some([id, room @ ..]) = self.out.ahead::<12>(self.pos)
        {
            *id = tag.octet();
            self.pos += 1 + quick.put(room);
        } else {
            real::write(self, tag, c, value);
        }
        Ok(())
    }

    #[inline]
    fn time(&mut self, tag: Tag, text: &[u8]) {
        self.primitive(tag, text);
    }

    #[inline]
    fn octets(&mut self, tag: Tag, _: &Constraints<'_>, octets: &[u8]) {
        self.string(tag, octets);
    }

    #[inline]
    fn text(&mut self, tag: Tag, c: &Constraints<'_>, text: &str) {
        let Some(width) = c.charset.transcoded_width() else {
            return self.string(tag, text.as_bytes());
        };
        let open = self.open(tag, false);
        for character in text.chars() {
            self.put_word(u64::from(character) << (64 - 8 * width), width);
        }
        self.close_string(open, false);
    }

    #[inline]
    fn bits(&mut self, tag: Tag, c: &Constraints<'_>, mut bits: Bits<'_>) {
        // Only DER and CER must drop every trailing zero (X.690 11.2.2). Many peers of BER check
        // the size that is sent.
        if R::ID == RuleId::Ber && c.named_bits {
            bits.len = c.least_size_from(bits.len).unwrap_or(bits.len);
        }
        if let Some(octets) = bits.whole().filter(|octets| !Self::CER || octets.len() < SEGMENT) {
            self.pos = put_primitive(self.out, self.pos, tag, Some(bits.unused()), octets);
            return;
        }
        let open = self.open(tag, false);
        for octet in core::iter::once(bits.unused()).chain(bits.octets()) {
            self.put(&[octet]);
        }
        self.close_string(open, true);
    }

    #[inline]
    fn any(&mut self, rules: RuleId, bytes: &[u8], bare: bool) -> Step {
        // A bare value behind other bytes is the contents of a string, which may be any octets.
        if !(bare && self.pos != self.out.start && rules.source() == RuleId::Ber) {
            self.admit(rules, bytes)?;
        }
        self.put(bytes);
        Ok(())
    }

    fn kept_contents(&mut self, rules: RuleId, bytes: &[u8], unused: u8) -> Step {
        if self.pos == self.out.start || rules.source() != RuleId::Ber {
            return Err(self.wrong_rules());
        }
        self.out.put_contents(self.pos, bytes, unused);
        self.pos += bytes.len();
        Ok(())
    }

    #[inline]
    fn raw(&mut self, tag: Tag, raw: Raw, bytes: &[u8]) -> Step<bool> {
        self.admit(raw.rules, bytes)?;
        // Only the type tells whether BER is DER under implicit tags, or sends a DEFAULT.
        if !raw.rules.is_valid_in(R::ID) {
            if self.scratches > 0 {
                self.scratches += 1;
            } else if self.out.begin_scratch() {
                self.out.base.set(self.pos);
                (self.pos, self.unknown, self.scratches) = (0, None, 1);
            }
            return Ok(false);
        }
        match header::after_identifier(bytes) {
            Some((constructed, rest)) if !tag.is_none() => {
                self.put_header(tag, constructed, 0, 0);
                self.put(rest);
            }
            _ => self.put(bytes),
        }
        Ok(true)
    }

    #[inline]
    fn end_afresh(&mut self, start: usize, _: Raw, bytes: &[u8]) -> Step {
        let at = if self.scratches == 1 { 0 } else { self.out.start + start };
        let written = self.out.bytes().get(at..self.pos).map(header::after_identifier);
        let is_same = written.is_none_or(|written| written == header::after_identifier(bytes));
        if self.scratches == 1 {
            self.out.end_scratch();
            self.out.base.set(0);
            self.pos += start;
            self.unknown = self.unknown.map(|(at, tag)| (at + start, tag));
        }
        self.scratches = self.scratches.saturating_sub(1);
        if is_same {
            return Ok(());
        }
        Err(self.out.fail(ErrorKind::WrongRules, "the kept BER is not the DER of its value", start))
    }

    fn remainder(&mut self, tag: Tag, kept: Remainder, bytes: &[u8]) -> Step {
        let is_primitive = !tag.is_none() && (!kept.constructed || tag.form().is_some());
        match kept.rules {
            Some(rules) => self.admit(rules, bytes)?,
            // Nothing else would let a decoder find the end-of-contents.
            None if Self::CER && !is_primitive && !untyped::are_valid::<R>(bytes, self.depth) => {
                let text = "CER can only send an unread remainder that is whole elements in CER";
                return Err(self.fail(ErrorKind::WrongRules, text));
            }
            None => {}
        }
        if is_primitive {
            self.primitive(tag, bytes);
            return Ok(());
        }
        let open = (!tag.is_none()).then(|| self.open(tag, true));
        self.put(bytes);
        if let Some(open) = open {
            self.close(open);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_explicit(&mut self, tag: Tag) -> Open {
        self.open(tag, true)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_explicit(&mut self, open: Open) {
        self.close(open);
    }

    #[inline(always)]
    fn begin_open(&mut self) -> Open {
        Open::default()
    }

    #[inline(always)]
    fn end_open(&mut self, _: Open) {}

    #[inline]
    fn begin_containing(&mut self, tag: Tag, c: &Constraints<'_>) -> Open {
        let open = self.open(tag, false);
        if c.kind == Kind::Bits {
            self.put_word(0, 1);
        }
        open
    }

    #[inline]
    fn end_containing(&mut self, c: &Constraints<'_>, open: Open) -> Step {
        let (bits, len) = (c.kind == Kind::Bits, self.pos - open.start);
        let at = open.at - self.out.start;
        let unused = self.out.take_unused(bits, R::ID, at)?;
        if unused > 0 {
            self.out.patch(open.start, unused);
        }
        self.out.check_size(c, if bits { Shortfall::bit_len(len - 1, unused) } else { len }, at)?;
        self.close_string(open, bits);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_sequence(&mut self, tag: Tag, _: impl Members, _: &Presence<'_>) -> Step<Frame> {
        Ok(Frame { open: self.open(tag, true), shift: 0 })
    }

    #[inline(always)]
    fn begin_member(&mut self, _: &mut Frame, _: impl Members, _: usize, _: &Presence<'_>) -> Open {
        Open { at: self.pos, start: self.pos, whole: false }
    }

    #[inline(always)]
    fn check_member(&self, table: impl Members, index: usize, open: &Open) -> Step {
        if table.member(index).untagged == Untagged::ExtensibleChoice
            && let Some((at, tag)) = self.unknown
            && at == open.at
            && !sequence::admits_alternative(table, index, tag)
        {
            return Err(self.not_unknown());
        }
        Ok(())
    }

    #[inline(always)]
    fn end_member(&mut self, _: Member, _: Open) {}

    #[inline(always)]
    fn begin_group(
        &mut self,
        parent: &mut Frame,
        member: Member,
        group: impl Members,
        _: &Presence<'_>,
    ) -> Step<Frame> {
        Ok(Frame {
            open: parent.open,
            shift: if group.head().automatic { member.tag.number() } else { 0 },
        })
    }

    #[inline(always)]
    fn tag_shift(frame: &Frame) -> u32 {
        frame.shift
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unknown_additions(
        &mut self,
        _: &mut Frame,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step {
        let Some((kept, bytes)) = presence.unknown else { return Ok(()) };
        self.admit(kept.rules, bytes)?;
        if !sequence::admits_additions(table, presence, bytes) {
            return Err(self.not_unknown());
        }
        let start = self.pos;
        self.put(bytes);
        if R::ID.is_canonical()
            && table.head().form == Form::Set
            && repeats_tag(self.out, start, bytes)
        {
            return Err(self.fail(ErrorKind::WrongRules, "a kept member of the SET comes twice"));
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_sequence(&mut self, frame: Frame, table: impl Members) {
        let head = table.head();
        if head.form == Form::Set && !head.regular {
            let key = move |element: &[u8]| set::sort_key(R::ID, table, tag_of(element));
            sort(self.out, frame.open.start, self.pos, element_len, &move |a, b| key(a) <= key(b));
        }
        self.close(frame.open);
    }

    #[inline(always)]
    fn begin_alternative(&mut self, _: impl Members, _: usize) -> Open {
        Open { at: self.pos, start: self.pos, whole: false }
    }

    #[inline(always)]
    fn end_alternative(&mut self, _: Member, _: Open) {}

    #[inline]
    fn unknown_alternative(
        &mut self,
        table: impl Members,
        kept: Alternative,
        bytes: &[u8],
    ) -> Step {
        self.admit(kept.rules, bytes)?;
        let tag = tag_of(bytes);
        if table.owner(tag).is_some() {
            return Err(self.not_unknown());
        }
        self.unknown = Some((self.pos, tag));
        self.put(bytes);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_list(&mut self, tag: Tag, _: &Constraints<'_>, len: usize) -> Self::List {
        (self.open(tag, true), len)
    }

    #[inline(always)]
    fn next_element(&mut self, _: &mut Self::List, _: &Constraints<'_>) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_list(&mut self, (open, len): Self::List, c: &Constraints<'_>) {
        if R::ID.is_canonical() && c.kind == Kind::SetOf && len > 1 {
            sort(self.out, open.start, self.pos, element_len, &|a, b| a <= b);
        }
        self.close(open);
    }
}
