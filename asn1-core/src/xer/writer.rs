//! The encoder. It writes no declaration and no white space.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::marker::PhantomData;
use core::mem::take;

use super::characters::is_plain;
use super::parser::Parser;
use super::{CONTROLS, NO_RETURN, ValuePosition, is_in_name, prefix_of};
use crate::codec::{
    Alternative, Backend, Call, Context, Element, Encoder, Input, Output, Presence, Raw, Remainder,
    RuleId, Shortfall, Step,
};
use crate::encoded::Kept;
use crate::error::ErrorKind;
use crate::kept::UnknownItem;
use crate::options::Options;
use crate::spec::{
    Bits, Charset, Constraints, Items, Kind, Member, Members, Role, Tag, Untagged, Wide, XmlType,
};
use crate::types::integer::MAX_DECIMAL_OCTETS;
use crate::types::{Integer, Oid, RelativeOid};
use crate::wipe::{self, Scratch};

pub struct Writer<'o, 'b, R> {
    out: &'o mut Output<'b>,
    pos: usize,
    depth: u32,
    place: ValuePosition,
    /// Where the last kept message that was written as `_encoded` ends, and its bits.
    kept_message: Option<(usize, usize)>,
    /// Why a character of the string at hand has not been written.
    unwritten: Option<&'static str>,
    rules: PhantomData<R>,
}

/// Never fails, as [`Output`] never does.
impl<R> Write for Writer<'_, '_, R> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}

impl<'o, 'b, R> Writer<'o, 'b, R> {
    pub fn new(out: &'o mut Output<'b>) -> Self {
        let (pos, depth) = (out.start, out.max_depth);
        Self {
            out,
            pos,
            depth,
            place: ValuePosition::Inside,
            kept_message: None,
            unwritten: None,
            rules: PhantomData,
        }
    }

    #[inline]
    fn put(&mut self, text: impl AsRef<[u8]>) {
        self.out.put(self.pos, text.as_ref());
        self.pos += text.as_ref().len();
    }

    /// The next `len` bytes, if the buffer has them.
    #[inline]
    fn room(&mut self, len: usize) -> Option<&mut [u8]> {
        self.pos += len;
        self.out.room(self.pos - len, self.pos)
    }

    /// Writes a start tag with a name that has no character of markup.
    #[inline]
    fn open_plain(&mut self, name: &str) -> Element {
        let element = Element { name: self.pos + 1, len: name.len() };
        if let Some([opening, own @ .., closing]) = self.room(name.len() + 2) {
            own.copy_from_slice(name.as_bytes());
            (*opening, *closing) = (b'<', b'>');
        }
        element
    }

    /// The same for any name, as a blob may have.
    fn open(&mut self, prefix: &str, name: &str) -> Element {
        let element = Element { name: self.pos + 1, len: prefix.len() + name.len() };
        if let Some([opening, own @ .., closing]) = self.room(element.len + 2) {
            for (own, octet) in own.iter_mut().zip(prefix.bytes().chain(name.bytes())) {
                *own = if is_in_name(octet) || !octet.is_ascii() { octet } else { b'_' };
            }
            (*opening, *closing) = (b'<', b'>');
        }
        element
    }

    #[inline]
    fn open_member<T: Members>(&mut self, table: T, index: usize) -> Element {
        let name = table.identifier(index);
        if T::HAS_PLAIN_IDENTIFIERS { self.open_plain(name) } else { self.open("", name) }
    }

    #[inline]
    fn is_empty(&self, element: Element) -> bool {
        self.pos == element.name + element.len + 1
    }

    /// Writes the end tag with the name of the start tag, or makes that the tag of an empty element.
    #[inline]
    fn close(&mut self, element @ Element { name, len }: Element) {
        if len == 0 {
            return;
        } else if self.is_empty(element) {
            self.pos -= 1;
            return self.put("/>");
        }
        let at = self.pos - name;
        self.pos += len + 3;
        if let Some(all) = self.out.room(name, self.pos) {
            all.copy_within(..len, at + 2);
            (all[at], all[at + 1], all[at + 2 + len]) = (b'<', b'/', b'>');
        }
    }

    fn hex(&mut self, octets: &[u8]) {
        if let Some(room) = self.room(2 * octets.len()) {
            let _ = base16ct::upper::encode(octets, room);
        }
    }
}

impl<R: Backend> Writer<'_, '_, R> {
    /// X.680 12.15.
    fn character(&mut self, character: char) {
        match character {
            '<' => self.put("&lt;"),
            '>' => self.put("&gt;"),
            '&' => self.put("&amp;"),
            '\r' if R::ID.is_canonical() => self.unwritten = Some(NO_RETURN),
            '\r' => self.put("&#13;"),
            // X.680 41.10.
            '\u{fffe}' | '\u{ffff}' => self.unwritten = Some("XML has no U+FFFE and no U+FFFF"),
            _ => match CONTROLS.get(character as usize) {
                None | Some(&"") => self.put(character.encode_utf8(&mut [0; 4])),
                Some(name) => _ = write!(self, "<{name}/>"),
            },
        }
    }

    fn encoded(&mut self, kept: Kept<'_>) -> Step {
        super::encoded::write(self, kept).map_err(|_| self.wrong_rules())
    }

    /// Writes `bytes` that were kept from `rules`, and says whether they are XML.
    fn kept(&mut self, rules: RuleId, bytes: &[u8], kept: Kept<'_>) -> Step<bool> {
        if rules.is_valid_in(R::ID) {
            self.put(bytes);
            Ok(true)
        } else if rules.is_text() || rules == RuleId::Torn {
            Err(self.wrong_rules())
        } else {
            self.encoded(kept).map(|()| false)
        }
    }

    /// Checks that `table` has none of the kept `elements`.
    fn check_unknown(&self, table: impl Members, elements: &[u8]) -> Step {
        let cx = Context::new(&Options::new(), R::ID, elements);
        let mut parser = Parser::new(&cx, Input::Borrowed(elements), false);
        while let Ok(Some(tag)) = parser.peek() {
            if table.knows(parser.identifier(tag)) {
                return Err(self.not_unknown());
            } else if parser.pass_element(tag, u32::MAX).is_err() {
                break;
            }
        }
        if cx.has_failed() {
            cx.drop_error();
            return Err(self.fail(ErrorKind::Malformed, "a kept extension is not XML elements"));
        }
        Ok(())
    }

    /// Sorts the elements that begin at `starts` and end at the position. X.693 9.7 orders them by
    /// the codes of their characters, which is the order of their UTF-8.
    fn sort(&mut self, mut starts: Vec<usize>) {
        let first = starts[0];
        starts.push(self.pos);
        let Some(written) = self.out.bytes().get_mut(first..self.pos) else { return };
        let span = |pair: &[usize]| pair[0] - first..pair[1] - first;
        if starts.windows(2).map(|pair| &written[span(pair)]).is_sorted() {
            return;
        }
        let copy = Scratch(written.to_vec());
        let mut elements: Vec<_> = starts.windows(2).map(|pair| &copy.0[span(pair)]).collect();
        elements.sort_unstable();
        let mut at = 0;
        for element in elements {
            written[at..][..element.len()].copy_from_slice(element);
            at += element.len();
        }
        copy.release(self.out.must_wipe());
    }
}

impl<R: Backend> Encoder for Writer<'_, '_, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = true;

    type Frame = ();
    /// Where the elements start, if they are to be sorted.
    type List = Option<Vec<usize>>;
    type Level = Element;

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
    fn begin_typed(&mut self, ty: XmlType<'_>, is_message: bool) -> Element {
        let place = if is_message { ValuePosition::Held("") } else { take(&mut self.place) };
        place.element(ty).map_or(Element::NONE, |name| self.open(prefix_of(name), name))
    }

    #[inline]
    fn end_typed(&mut self, element: Element) {
        self.close(element);
    }

    #[inline]
    fn boolean(&mut self, _: Tag, value: bool) {
        if value { self.put("<true/>") } else { self.put("<false/>") }
    }

    fn null(&mut self, _: Tag) {}

    fn word(&mut self, _: Tag, c: &Constraints<'_>, value: u64) {
        let mut digits = itoa::Buffer::new();
        self.put(if c.signed { digits.format(value as i64) } else { digits.format(value) });
    }

    fn wide(&mut self, _: Tag, _: &Constraints<'_>, value: Wide) {
        let (mut digits, low) = (itoa::Buffer::new(), value.low());
        self.put(if value.is_negative() { digits.format(low as i128) } else { digits.format(low) });
    }

    fn integer(&mut self, tag: Tag, c: &Constraints<'_>, contents: &[u8]) -> Step {
        if contents.len() <= 16 {
            self.wide(tag, c, Wide::from_octets(contents, true));
        } else if contents.len() <= MAX_DECIMAL_OCTETS {
            let digits = Integer { bytes: contents }.to_decimal(self.out.must_wipe());
            self.put(&digits);
            wipe::free(digits.into_bytes(), self.out.must_wipe());
        } else {
            let text = "an INTEGER of more than 4096 octets takes too long to write in decimal";
            return Err(self.fail(ErrorKind::Overflow, text));
        }
        Ok(())
    }

    fn enumerated(&mut self, _: Tag, items: Items<'_>, index: usize) {
        let element = self.open("", items.identifier(index));
        self.close(element);
    }

    fn unknown_item(&mut self, _: Tag, number: i64, indexed: bool) -> Step {
        self.encoded(Kept::Item(UnknownItem { number, indexed }))
    }

    fn contents(&mut self, _: Tag, contents: &[u8]) {
        self.hex(contents);
    }

    fn oid(&mut self, _: Tag, relative: bool, bytes: &[u8]) {
        let _ = match relative {
            true => write!(self, "{}", RelativeOid { bytes }),
            false => write!(self, "{}", Oid { bytes }),
        };
    }

    fn real(&mut self, _: Tag, c: &Constraints<'_>, value: f64) -> Step {
        self.put(super::real::write_float(value, c));
        Ok(())
    }

    fn exact_real(&mut self, _: Tag, c: &Constraints<'_>, value: &crate::Real) -> Step {
        let refuse = || self.fail(ErrorKind::Overflow, "XML would round this REAL of base 2");
        let text = super::real::write_exact(value, c).ok_or_else(refuse)?;
        self.put(text);
        Ok(())
    }

    fn time(&mut self, _: Tag, text: &[u8]) {
        self.put(text);
    }

    /// Each octet of a legacy string is the character of Latin-1.
    fn octets(&mut self, _: Tag, c: &Constraints<'_>, octets: &[u8]) {
        if c.charset.is_legacy() {
            octets.iter().for_each(|octet| self.character(char::from(*octet)));
        } else {
            self.hex(octets);
        }
    }

    fn text(&mut self, _: Tag, c: &Constraints<'_>, mut text: &str) {
        if c.charset == Charset::Octets {
            return self.hex(text.as_bytes());
        }
        // U+FFFE and U+FFFF start with 0xef.
        while let Some(len) = text.bytes().position(|octet| !is_plain(octet) || octet == 0xef) {
            let mut later = text[len..].chars();
            self.put(&text[..len]);
            later.next().into_iter().for_each(|character| self.character(character));
            text = later.as_str();
        }
        self.put(text);
    }

    fn units(&mut self, _: Tag, c: &Constraints<'_>, octets: &[u8]) -> Step {
        for code in c.charset.codes(octets) {
            let refuse = || self.fail(ErrorKind::Malformed, "a code is not a Unicode character");
            let character = char::from_u32(code).ok_or_else(refuse)?;
            self.character(character);
        }
        self.end_string()
    }

    #[inline]
    fn end_string(&mut self) -> Step {
        self.unwritten.take().map_or(Ok(()), |text| Err(self.fail(ErrorKind::Constraint, text)))
    }

    fn bits(&mut self, _: Tag, c: &Constraints<'_>, mut bits: Bits<'_>) {
        // X.693 9.3.2: canonical XER has no trailing zeros, whatever the size constraint.
        if c.named_bits && !R::ID.is_canonical() {
            bits.len = c.least_size_from(bits.len).unwrap_or(bits.len);
        }
        for (digits, octet) in
            self.room(bits.len).unwrap_or_default().chunks_mut(8).zip(bits.octets())
        {
            for (digit, place) in digits.iter_mut().zip((0..8).rev()) {
                *digit = b'0' + (octet >> place & 1);
            }
        }
    }

    fn any(&mut self, rules: RuleId, bytes: &[u8], bare: bool) -> Step {
        let is_xml = self.kept(rules, bytes, Kept::Value(Raw::whole(rules), bytes))?;
        self.kept_message =
            (bare && !is_xml).then_some((self.pos, Shortfall::bit_len(bytes.len(), 0)));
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
        self.kept(raw.rules, bytes, Kept::Value(raw, bytes)).map(|_| true)
    }

    fn remainder(&mut self, _: Tag, kept: Remainder, bytes: &[u8]) -> Step {
        if kept == Remainder::OCTETS || (bytes.is_empty() && !kept.constructed) {
            self.hex(bytes);
            return Ok(());
        }
        self.encoded(Kept::Rest(kept, bytes))
    }

    fn begin_explicit(&mut self, _: Tag) -> Element {
        Element::NONE
    }

    fn end_explicit(&mut self, _: Element) {}

    fn begin_open(&mut self) -> Element {
        self.place = ValuePosition::Held("");
        Element::NONE
    }

    fn end_open(&mut self, _: Element) {}

    fn begin_containing(&mut self, _: Tag, c: &Constraints<'_>) -> Element {
        self.place = ValuePosition::Held(c.xml_item.get());
        Element::NONE
    }

    /// Only contents that are kept bytes have a size to check.
    fn end_containing(&mut self, c: &Constraints<'_>, _: Element) -> Step {
        let Some((_, bits)) = self.kept_message.filter(|(end, _)| *end == self.pos) else {
            return Ok(());
        };
        let size = if c.kind == Kind::Bits { bits } else { bits.div_ceil(8) };
        self.out.check_size(c, size, self.position())
    }

    fn begin_sequence(&mut self, _: Tag, _: impl Members, _: &Presence<'_>) -> Step {
        Ok(())
    }

    #[inline]
    fn begin_member(
        &mut self,
        (): &mut (),
        table: impl Members,
        index: usize,
        _: &Presence<'_>,
    ) -> Element {
        match table.member(index).role {
            Role::Group => Element::NONE,
            _ => self.open_member(table, index),
        }
    }

    /// An empty `Rest` is left out, since it stands for members that the schema does not have.
    #[inline]
    fn end_member(&mut self, member: Member, element: Element) {
        if member.untagged == Untagged::Remainder && self.is_empty(element) {
            self.pos = element.name - 1;
        } else {
            self.close(element);
        }
    }

    fn begin_group(&mut self, (): &mut (), _: Member, _: impl Members, _: &Presence<'_>) -> Step {
        Ok(())
    }

    fn unknown_additions(
        &mut self,
        (): &mut (),
        table: impl Members,
        presence: &Presence<'_>,
    ) -> Step {
        if let Some((kept, bytes @ [_, ..])) = presence.unknown
            && self.kept(kept.rules, bytes, Kept::Additions(kept, bytes))?
        {
            return self.check_unknown(table, bytes);
        }
        Ok(())
    }

    fn end_sequence(&mut self, (): (), _: impl Members) {}

    #[inline]
    fn begin_alternative(&mut self, table: impl Members, index: usize) -> Element {
        self.open_member(table, index)
    }

    #[inline]
    fn end_alternative(&mut self, _: Member, element: Element) {
        self.close(element);
    }

    fn unknown_alternative(
        &mut self,
        table: impl Members,
        kept: Alternative,
        bytes: &[u8],
    ) -> Step {
        let is_xml = self.kept(kept.rules, bytes, Kept::Alternative(kept, bytes))?;
        if is_xml { self.check_unknown(table, bytes) } else { Ok(()) }
    }

    fn begin_list(&mut self, _: Tag, c: &Constraints<'_>, len: usize) -> Self::List {
        (R::ID.is_canonical() && c.kind == Kind::SetOf && len > 1).then(Vec::new)
    }

    #[inline]
    fn next_element(&mut self, list: &mut Self::List, c: &Constraints<'_>) {
        self.place = ValuePosition::InList(c.xml_item.get());
        if let Some(starts) = list {
            starts.push(self.pos);
        }
    }

    fn end_list(&mut self, list: Self::List, _: &Constraints<'_>) {
        if let Some(starts) = list {
            self.sort(starts);
        }
    }
}
