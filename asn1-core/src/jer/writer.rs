//! The encoder. It writes no white space.

use core::fmt::{self, Display, Write};
use core::marker::PhantomData;

use super::parser::{BYTE_ORDER_MARK, Parser};
use super::{fixed_size, is_hex, tokens};
use crate::codec::{
    Additions, Alternative, Backend, Call, Context, Encoder, Input, Output, Presence, Raw,
    Remainder, RuleId, Shortfall, Step,
};
use crate::encoded::Kept;
use crate::error::ErrorKind;
use crate::kept::UnknownItem;
use crate::options::Options;
use crate::spec::{
    Bits, Charset, Constraints, Items, Kind, Member, Members, Role, Tag, Untagged, Wide,
};
use crate::types::integer::MAX_DECIMAL_OCTETS;
use crate::types::{Integer, Oid, RelativeOid};

pub struct Writer<'o, 'b, R> {
    out: &'o mut Output<'b>,
    pos: usize,
    depth: u32,
    /// Where the member starts whose value is the next `Rest`, to leave it out if that is empty.
    remainder_key: Option<usize>,
    /// Where the last kept message that was written as `_encoded` ends, and its bits.
    kept_message: Option<(usize, usize)>,
    rules: PhantomData<R>,
}

/// An object or an array.
#[derive(Clone, Copy, Default)]
pub struct Brackets {
    empty: bool,
}

/// Never fails, as [`Output`] never does.
impl<R> Write for Writer<'_, '_, R> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}

impl<'o, 'b, R> Writer<'o, 'b, R> {
    #[inline]
    pub fn new(out: &'o mut Output<'b>) -> Self {
        let (pos, depth) = (out.start, out.max_depth);
        Self { out, pos, depth, remainder_key: None, kept_message: None, rules: PhantomData }
    }

    #[inline(always)]
    fn put(&mut self, text: impl AsRef<[u8]>) {
        self.out.put(self.pos, text.as_ref());
        self.pos += text.as_ref().len();
    }

    #[inline]
    fn string(&mut self, text: &str) {
        self.pos = tokens::string(self.out, self.pos, text);
    }

    /// A string that needs no escapes.
    fn quoted(&mut self, value: impl Display) {
        let _ = write!(self, "\"{value}\"");
    }

    #[inline]
    fn hex(&mut self, octets: &[u8]) {
        self.put("\"");
        self.pos = tokens::hex(self.out, self.pos, octets);
        self.put("\"");
    }

    fn hex_each(&mut self, octets: impl Iterator<Item = u8>) {
        self.put("\"");
        octets.for_each(|octet| self.pos = tokens::hex(self.out, self.pos, &[octet]));
        self.put("\"");
    }

    #[inline(always)]
    fn open(&mut self, bracket: &str) -> Brackets {
        self.put(bracket);
        Brackets { empty: true }
    }

    #[inline(always)]
    fn separate(&mut self, brackets: &mut Brackets) {
        if !core::mem::take(&mut brackets.empty) {
            self.put(",");
        }
    }

    /// The name of a member. In an inlined walk it is a constant, and this is a few stores.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key<T: Members>(&mut self, table: T, index: usize) {
        let name = table.identifier(index);
        if !T::HAS_PLAIN_IDENTIFIERS {
            self.string(name);
            return self.put(":");
        }
        let end = self.pos + name.len() + 3;
        if let Some([open, own @ .., close, colon]) = self.out.room(self.pos, end) {
            own.copy_from_slice(name.as_bytes());
            (*open, *close, *colon) = (b'"', b'"', b':');
        }
        self.pos = end;
    }
}

impl<R: Backend> Writer<'_, '_, R> {
    /// Checks that `table` has none of the members of the kept `object`.
    fn check_unknown(&self, table: impl Members, object: &[u8]) -> Step {
        let cx = Context::new(&Options::new(), R::ID, object);
        let (mut parser, mut first) = (Parser::new(&cx, Input::Borrowed(object)), true);
        while let Ok(Some(is_known)) = parser.name(first, |name| table.knows(name)) {
            if is_known {
                return Err(self.not_unknown());
            } else if parser.pass_value(u32::MAX).is_err() {
                break;
            }
            first = false;
        }
        Ok(())
    }

    #[inline(never)]
    fn kept_additions(&mut self, table: impl Members, kept: Additions, bytes: &[u8]) -> Step {
        if kept.rules != R::ID {
            return self.encoded_member(Kept::Additions(kept, bytes));
        }
        self.put(bytes);
        self.check_unknown(table, &[b"{", bytes, b"}"].concat())
    }

    fn encoded_member(&mut self, kept: Kept<'_>) -> Step {
        if kept.rules().is_some_and(RuleId::is_xml) {
            return Err(self.wrong_rules());
        }
        super::encoded::write(self, kept).map_err(|_| self.wrong_rules())
    }

    #[inline(never)]
    fn encoded(&mut self, kept: Kept<'_>) -> Step {
        self.put("{");
        self.encoded_member(kept).map(|()| self.put("}"))
    }
}

impl<R: Backend> Encoder for Writer<'_, '_, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = true;

    type Frame = Brackets;
    type List = Brackets;
    type Level = ();

    #[inline]
    fn call(&self) -> &Call {
        self.out
    }

    #[inline]
    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    #[inline]
    fn position(&self) -> usize {
        self.pos - self.out.start
    }

    fn finish(self) -> usize {
        self.pos
    }

    #[inline]
    fn boolean(&mut self, _: Tag, value: bool) {
        if value { self.put("true") } else { self.put("false") }
    }

    #[inline]
    fn null(&mut self, _: Tag) {
        self.put("null");
    }

    #[inline]
    fn word(&mut self, _: Tag, c: &Constraints<'_>, value: u64) {
        self.pos = match c.signed {
            true => tokens::signed(self.out, self.pos, value as i64),
            false => tokens::unsigned(self.out, self.pos, value),
        };
    }

    fn wide(&mut self, _: Tag, _: &Constraints<'_>, value: Wide) {
        self.pos = tokens::wide(self.out, self.pos, value.low(), value.is_negative());
    }

    fn integer(&mut self, tag: Tag, c: &Constraints<'_>, contents: &[u8]) -> Step {
        if contents.len() <= 16 {
            self.wide(tag, c, Wide::from_octets(contents, true));
        } else if contents.len() <= MAX_DECIMAL_OCTETS {
            let digits = Integer { bytes: contents }.to_decimal(self.out.must_wipe());
            self.put(&digits);
            crate::wipe::free(digits.into_bytes(), self.out.must_wipe());
        } else {
            let text = "an INTEGER of more than 4096 octets takes too long to write in decimal";
            return Err(self.fail(ErrorKind::Overflow, text));
        }
        Ok(())
    }

    #[inline]
    fn enumerated(&mut self, _: Tag, items: Items<'_>, index: usize) {
        self.string(items.identifier(index));
    }

    fn unknown_item(&mut self, _: Tag, number: i64, indexed: bool) -> Step {
        self.encoded(Kept::Item(UnknownItem { number, indexed }))
    }

    #[inline]
    fn contents(&mut self, _: Tag, contents: &[u8]) {
        self.hex(contents);
    }

    fn oid(&mut self, _: Tag, relative: bool, bytes: &[u8]) {
        if relative { self.quoted(RelativeOid { bytes }) } else { self.quoted(Oid { bytes }) }
    }

    /// X.697 23.
    fn real(&mut self, _: Tag, c: &Constraints<'_>, value: f64) -> Step {
        let single = crate::codec::real_text::is_single(c) && f64::from(value as f32) == value;
        match value {
            f64::INFINITY => self.string("INF"),
            f64::NEG_INFINITY => self.string("-INF"),
            0.0 => self.put(if value.is_sign_negative() { "\"-0\"" } else { "0" }),
            _ if value.is_nan() => self.string("NaN"),
            _ => self.pos = tokens::float(self.out, self.pos, value, single),
        }
        Ok(())
    }

    fn exact_real(&mut self, _: Tag, c: &Constraints<'_>, value: &crate::Real) -> Step {
        let text =
            super::real::write(value, c).map_err(|text| self.fail(ErrorKind::Overflow, text))?;
        self.put(text);
        Ok(())
    }

    fn time(&mut self, _: Tag, text: &[u8]) {
        self.string(str::from_utf8(text).unwrap_or_default());
    }

    #[inline]
    fn octets(&mut self, tag: Tag, _: &Constraints<'_>, octets: &[u8]) {
        self.contents(tag, octets);
    }

    #[inline]
    fn text(&mut self, _: Tag, c: &Constraints<'_>, text: &str) {
        match c.charset {
            Charset::Teletex => self.hex_each(text.chars().map(|latin| latin as u8)),
            charset if is_hex(charset) => self.hex(text.as_bytes()),
            _ => self.string(text),
        }
    }

    fn units(&mut self, _: Tag, c: &Constraints<'_>, octets: &[u8]) -> Step {
        self.put("\"");
        for code in c.charset.codes(octets) {
            let text = "a code is not a Unicode character";
            let _ =
                match char::from_u32(code).ok_or_else(|| self.fail(ErrorKind::Malformed, text))? {
                    '\0'..' ' | '"' | '\\' => write!(self, "\\u{code:04x}"),
                    character => self.write_char(character),
                };
        }
        self.put("\"");
        Ok(())
    }

    /// X.697 24.
    fn bits(&mut self, _: Tag, c: &Constraints<'_>, mut bits: Bits<'_>) {
        if c.named_bits {
            bits.len = c.least_size_from(bits.len).unwrap_or(bits.len);
        }
        // A call that allows it may bring another size than the fixed one.
        let has_length = fixed_size(c) != Some(bits.len);
        if has_length {
            self.put("{\"value\":");
        }
        match bits.whole() {
            Some(octets) => self.hex(octets),
            None => self.hex_each(bits.octets()),
        }
        if has_length {
            self.put(",\"length\":");
            self.pos = tokens::unsigned(self.out, self.pos, bits.len as u64);
            self.put("}");
        }
    }

    fn any(&mut self, rules: RuleId, bytes: &[u8], bare: bool) -> Step {
        self.raw(Tag::NONE, Raw::whole(rules), bytes)?;
        self.kept_message =
            (bare && rules != R::ID).then_some((self.pos, Shortfall::bit_len(bytes.len(), 0)));
        Ok(())
    }

    fn kept_contents(&mut self, rules: RuleId, bytes: &[u8], unused: u8) -> Step {
        if rules == RuleId::Torn {
            return Err(self.wrong_rules());
        }
        self.encoded(Kept::Contents(rules, unused, bytes))?;
        self.kept_message = Some((self.pos, Shortfall::bit_len(bytes.len(), unused)));
        Ok(())
    }

    fn raw(&mut self, _: Tag, raw: Raw, bytes: &[u8]) -> Step<bool> {
        if raw.rules == RuleId::Torn {
            return Err(self.wrong_rules());
        } else if raw.rules == R::ID {
            self.put(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes));
        } else {
            self.encoded(Kept::Value(raw, bytes))?;
        }
        Ok(true)
    }

    fn remainder(&mut self, tag: Tag, kept: Remainder, bytes: &[u8]) -> Step {
        match self.remainder_key.take() {
            Some(key) if bytes.is_empty() => self.pos = key,
            _ if kept == Remainder::OCTETS => self.contents(tag, bytes),
            _ => self.encoded(Kept::Rest(kept, bytes))?,
        }
        Ok(())
    }

    fn begin_explicit(&mut self, _: Tag) {}

    fn end_explicit(&mut self, (): ()) {}

    fn begin_open(&mut self) {}

    fn end_open(&mut self, (): ()) {}

    fn begin_containing(&mut self, _: Tag, _: &Constraints<'_>) {
        self.put("{\"containing\":");
    }

    /// Only contents that are kept bytes have a size to check.
    fn end_containing(&mut self, c: &Constraints<'_>, (): ()) -> Step {
        if let Some((_, bits)) = self.kept_message.filter(|(end, _)| *end == self.pos) {
            let size = if c.kind == Kind::Bits { bits } else { bits.div_ceil(8) };
            self.out.check_size(c, size, self.position())?;
        }
        self.put("}");
        Ok(())
    }

    #[inline]
    fn begin_sequence(&mut self, _: Tag, _: impl Members, _: &Presence<'_>) -> Step<Brackets> {
        Ok(self.open("{"))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        frame: &mut Brackets,
        table: impl Members,
        index: usize,
        _: &Presence<'_>,
    ) {
        let member = table.member(index);
        if member.untagged == Untagged::Remainder {
            self.remainder_key = Some(self.pos);
        }
        if member.role != Role::Group {
            self.separate(frame);
            self.key(table, index);
        }
    }

    fn end_member(&mut self, _: Member, (): ()) {}

    fn begin_group(
        &mut self,
        parent: &mut Brackets,
        _: Member,
        _: impl Members,
        _: &Presence<'_>,
    ) -> Step<Brackets> {
        Ok(*parent)
    }

    fn end_group(&mut self, parent: &mut Brackets, group: Brackets) {
        *parent = group;
    }

    #[inline]
    fn unknown_additions(
        &mut self,
        frame: &mut Brackets,
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step {
        let Some((kept, bytes)) = presence.unknown.filter(|(_, bytes)| !bytes.is_empty()) else {
            return Ok(());
        };
        self.separate(frame);
        self.kept_additions(table, kept, bytes)
    }

    #[inline]
    fn end_sequence(&mut self, _: Brackets, _: impl Members) {
        self.put("}");
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_alternative(&mut self, table: impl Members, index: usize) {
        self.put("{");
        self.key(table, index);
    }

    #[inline]
    fn end_alternative(&mut self, _: Member, (): ()) {
        self.put("}");
    }

    fn unknown_alternative(
        &mut self,
        table: impl Members,
        kept: Alternative,
        bytes: &[u8],
    ) -> Step {
        if !matches!(kept.rules, RuleId::Jer | RuleId::Torn) {
            return self.encoded(Kept::Alternative(kept, bytes));
        }
        self.any(kept.rules, bytes, false)?;
        self.check_unknown(table, bytes)
    }

    #[inline]
    fn begin_list(&mut self, _: Tag, _: &Constraints<'_>, _: usize) -> Brackets {
        self.open("[")
    }

    #[inline]
    fn next_element(&mut self, list: &mut Brackets, _: &Constraints<'_>) {
        self.separate(list);
    }

    #[inline]
    fn end_list(&mut self, _: Brackets, _: &Constraints<'_>) {
        self.put("]");
    }
}
