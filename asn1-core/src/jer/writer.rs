//! The encoder. It writes no white space.

use alloc::string::String;
use core::fmt::Display;
use core::marker::PhantomData;
use std::io::{self, Write};

use serde::Serialize;

use super::{fixed_size, is_hex};
use crate::codec::{
    Alternative, Backend, Call, Encoder, Output, Presence, Raw, Remainder, RuleId, Step,
};
use crate::error::ErrorKind;
use crate::spec::{
    Bits, Charset, Constraints, Items, Member, Members, Role, Tag, Untagged, Wide, nth_word,
};
use crate::types::integer::MAX_DECIMAL_OCTETS;
use crate::types::{Integer, Oid, RelativeOid};

const BINARY: &str = "JER cannot carry bytes that were kept from binary rules";

pub struct Writer<'o, 'b, R> {
    out: &'o mut Output<'b>,
    pos: usize,
    depth: u32,
    /// Where the member starts whose value is the next `Rest`, to leave it out if that is empty.
    remainder_key: Option<usize>,
    rules: PhantomData<R>,
}

/// An object or an array.
#[derive(Clone, Copy, Default)]
pub struct Brackets {
    empty: bool,
}

/// Never fails, as [`Output`] never does.
impl<R> Write for Writer<'_, '_, R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'o, 'b, R> Writer<'o, 'b, R> {
    pub fn new(out: &'o mut Output<'b>) -> Self {
        Self { pos: out.start, depth: out.max_depth, remainder_key: None, out, rules: PhantomData }
    }

    fn put(&mut self, text: impl AsRef<[u8]>) {
        self.out.put(self.pos, text.as_ref());
        self.pos += text.as_ref().len();
    }

    /// Writes a string, a number or a `bool`, for which `serde_json` has no error of its own.
    fn json(&mut self, value: &(impl Serialize + ?Sized)) {
        let _ = serde_json::to_writer(self, value);
    }

    fn quoted(&mut self, value: impl Display) {
        self.json(&format_args!("{value}"));
    }

    fn hex(&mut self, octets: impl Iterator<Item = u8>) {
        self.put("\"");
        for octet in octets {
            self.put(base16ct::upper::encode(&[octet], &mut [0; 2]).unwrap_or_default());
        }
        self.put("\"");
    }

    fn open(&mut self, bracket: &str) -> Brackets {
        self.put(bracket);
        Brackets { empty: true }
    }

    fn separate(&mut self, brackets: &mut Brackets) {
        if !core::mem::take(&mut brackets.empty) {
            self.put(",");
        }
    }

    fn key(&mut self, name: &str) {
        self.json(name);
        self.put(":");
    }
}

impl<R: Backend> Writer<'_, '_, R> {
    /// Checks that `table` has none of the members of the kept `object`.
    fn check_unknown(&self, table: impl Members, object: &[u8]) -> Step {
        let is_known = |name: String| table.knows(&name);
        if super::json::names(object).any(is_known) { Err(self.not_unknown()) } else { Ok(()) }
    }
}

impl<R: Backend> Encoder for Writer<'_, '_, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = true;

    type Frame = Brackets;
    type List = Brackets;
    type Nest = ();

    fn call(&self) -> &Call {
        self.out
    }

    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    fn position(&self) -> usize {
        self.pos - self.out.start
    }

    fn finish(self) -> usize {
        self.pos
    }

    fn boolean(&mut self, _: Tag, value: bool) {
        self.json(&value);
    }

    fn null(&mut self, _: Tag) {
        self.put("null");
    }

    fn word(&mut self, tag: Tag, c: &Constraints<'_>, value: u64) {
        self.wide(tag, c, Wide::from_word(value, c.signed));
    }

    fn wide(&mut self, _: Tag, _: &Constraints<'_>, value: Wide) {
        if value.is_negative() {
            self.json(&(value.low() as i128))
        } else {
            self.json(&value.low())
        }
    }

    fn integer(&mut self, tag: Tag, c: &Constraints<'_>, contents: &[u8]) -> Step {
        if contents.len() <= 16 {
            self.wide(tag, c, Wide::from_octets(contents, true));
        } else if contents.len() <= MAX_DECIMAL_OCTETS {
            self.put(Integer { bytes: contents }.to_decimal());
        } else {
            let text = "an INTEGER of more than 4096 octets takes too long to write in decimal";
            return Err(self.fail(ErrorKind::Overflow, text));
        }
        Ok(())
    }

    fn enumerated(&mut self, _: Tag, items: Items<'_>, index: usize) {
        self.json(nth_word(items.identifiers, index));
    }

    fn unknown_item(&mut self, _: Tag, _: i64, _: bool) -> Step {
        let text = "JER cannot carry an item whose identifier is unknown";
        Err(self.fail(ErrorKind::WrongRules, text))
    }

    fn contents(&mut self, _: Tag, contents: &[u8]) {
        self.hex(contents.iter().copied());
    }

    fn oid(&mut self, _: Tag, relative: bool, bytes: &[u8]) {
        if relative { self.quoted(RelativeOid { bytes }) } else { self.quoted(Oid { bytes }) }
    }

    /// X.697 23.
    fn real(&mut self, _: Tag, c: &Constraints<'_>, value: f64) -> Step {
        let single = super::is_single(c) && f64::from(value as f32) == value;
        match value {
            f64::INFINITY => self.json("INF"),
            f64::NEG_INFINITY => self.json("-INF"),
            0.0 => self.put(if value.is_sign_negative() { "\"-0\"" } else { "0" }),
            _ if value.is_nan() => self.json("NaN"),
            _ if single => self.json(&(value as f32)),
            _ => self.json(&value),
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
        self.quoted(text.escape_ascii());
    }

    fn octets(&mut self, tag: Tag, _: &Constraints<'_>, octets: &[u8]) {
        self.contents(tag, octets);
    }

    fn text(&mut self, _: Tag, c: &Constraints<'_>, text: &str) {
        match c.charset {
            Charset::Teletex => self.hex(text.chars().map(|latin| latin as u8)),
            charset if is_hex(charset) => self.hex(text.bytes()),
            _ => self.json(text),
        }
    }

    /// X.697 24.
    fn bits(&mut self, _: Tag, c: &Constraints<'_>, mut bits: Bits<'_>) {
        if c.named_bits {
            bits.len = c.least_size_from(bits.len).unwrap_or(bits.len);
        }
        if fixed_size(c).is_some() {
            return self.hex(bits.octets());
        }
        self.put("{\"value\":");
        self.hex(bits.octets());
        self.put(",\"length\":");
        self.json(&bits.len);
        self.put("}");
    }

    fn any(&mut self, rules: RuleId, bytes: &[u8], _: bool) -> Step {
        if rules != R::ID {
            return Err(self.fail(ErrorKind::WrongRules, BINARY));
        }
        self.put(bytes.strip_prefix(super::json::BYTE_ORDER_MARK).unwrap_or(bytes));
        Ok(())
    }

    fn raw(&mut self, _: Tag, raw: Raw, bytes: &[u8]) -> Step<bool> {
        self.any(raw.rules, bytes, false).map(|()| true)
    }

    fn remainder(&mut self, tag: Tag, kept: Remainder, bytes: &[u8]) -> Step {
        match (self.remainder_key.take(), kept.rules) {
            (_, Some(_)) => return Err(self.fail(ErrorKind::WrongRules, BINARY)),
            (Some(key), _) if bytes.is_empty() => self.pos = key,
            _ => self.contents(tag, bytes),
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

    fn end_containing(&mut self, _: &Constraints<'_>, (): ()) -> Step {
        self.put("}");
        Ok(())
    }

    fn begin_sequence(&mut self, _: Tag, _: impl Members, _: &Presence<'_>) -> Step<Brackets> {
        Ok(self.open("{"))
    }

    fn begin_member(
        &mut self,
        frame: &mut Brackets,
        table: impl Members,
        index: usize,
        _: &Presence<'_>,
    ) {
        let member = table.member(index);
        self.remainder_key = (member.untagged == Untagged::Remainder).then_some(self.pos);
        if member.role != Role::Group {
            self.separate(frame);
            self.key(table.identifier(index));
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
        self.any(kept.rules, bytes, false)?;
        self.check_unknown(table, &[b"{", bytes, b"}"].concat())
    }

    fn end_sequence(&mut self, _: Brackets, _: impl Members) {
        self.put("}");
    }

    fn begin_alternative(&mut self, table: impl Members, index: usize) {
        self.put("{");
        self.key(table.identifier(index));
    }

    fn end_alternative(&mut self, _: Member, (): ()) {
        self.put("}");
    }

    fn unknown_alternative(
        &mut self,
        table: impl Members,
        kept: Alternative,
        bytes: &[u8],
    ) -> Step {
        self.any(kept.rules, bytes, false)?;
        self.check_unknown(table, bytes)
    }

    fn begin_list(&mut self, _: Tag, _: &Constraints<'_>, _: usize) -> Brackets {
        self.open("[")
    }

    fn next_element(&mut self, list: &mut Brackets, _: &Constraints<'_>) {
        self.separate(list);
    }

    fn end_list(&mut self, _: Brackets, _: &Constraints<'_>) {
        self.put("]");
    }
}
