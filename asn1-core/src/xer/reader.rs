//! The decoder. It reads its input once, but for the members of a SET that come early.

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::mem::{replace, take};
use core::ops::Range;

use super::members::{Aside, Frame, MemberElement, Shelf};
use super::parser::{BYTE_ORDER_MARK, Parser};
use super::{ValuePosition, prefix_of};
use crate::allow::Allow;
use crate::codec::contained::NOT_WHOLE;
use crate::codec::{
    Additions, Alternative, Backend, Checkpoint, Contents, Context, Decoder, Element, Erased,
    Estimate, Input, ListPlace, Picked, Raw, RawContents, Remainder, RuleId, Sink, Step, Take,
    Visit, erased,
};
use crate::encoded::NAME;
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Form, Items, Kind, Member, Members, Tag, Wide, XmlType};
use crate::types::Integer;
use crate::wipe;

pub struct Reader<'c, 'de, R> {
    parser: Parser<'c, 'de>,
    shelf: Shelf,
    place: ValuePosition,
    depth: u32,
    /// The alternative that has been found, and is to be begun.
    alternative: Element,
    /// Whether the `Rest` that is to be decoded next has been left out.
    lacks_remainder: bool,
    /// Whether the contents that have begun came as digits that are no XML. They are in the parser's
    /// octets, and only a value of unknown type can take them.
    has_plain_contents: bool,
    /// The rules of the last `Any`.
    kept_rules: RuleId,
    rules: PhantomData<R>,
}

/// An element that has begun, and where to go on after it if it had been set aside.
#[derive(Clone, Copy, Default)]
pub struct Level(Element, Option<usize>);

/// Where the last two elements of a list start.
#[derive(Default)]
pub struct List {
    previous: usize,
    last: usize,
    len: usize,
}

/// For contents that came as hex, what to go back to: the parser, its shelf and the base of offsets.
pub struct Contained<'c, 'de>(Option<Box<(Parser<'c, 'de>, Shelf, usize)>>);

impl<'c, 'de, R: Backend> Reader<'c, 'de, R> {
    pub fn new(cx: &'c Context<'de>) -> Self {
        Self {
            parser: Parser::new(cx, Input::Borrowed(cx.input), R::ID.is_canonical()),
            shelf: Shelf::default(),
            place: ValuePosition::Inside,
            depth: cx.max_depth,
            alternative: Element::NONE,
            lacks_remainder: false,
            has_plain_contents: false,
            kept_rules: R::ID,
            rules: PhantomData,
        }
    }

    /// Contents are never lent, so that a reference fails on the first message and not a later one.
    #[inline]
    fn found<'s>(&'s self, at: usize, octets: &'s [u8]) -> RawContents<'de, 's> {
        RawContents { cx: self.parser.cx, at, contents: Contents::Passing(octets) }
    }

    /// What the parser has put in its buffer for octets.
    #[inline]
    fn found_octets(&self, at: usize) -> RawContents<'de, '_> {
        self.found(at, &self.parser.octets.0)
    }

    /// The XML from `at` to the position.
    fn found_since(&self, at: usize) -> RawContents<'de, '_> {
        self.found(at, self.parser.slice(at..self.parser.pos))
    }

    /// A value of unknown type is kept as its XML, without the tags of the element around it.
    fn kept(&mut self, bare: bool, refused: bool) -> Step<RawContents<'de, '_>> {
        let (at, parser) = (self.position(), &mut self.parser);
        if bare && take(&mut self.has_plain_contents) {
            self.kept_rules = RuleId::Unencoded;
            return Ok(self.found_octets(at));
        } else if let Some(parts) = parser.encoded_value(self.depth)? {
            self.kept_rules = parts.any(parser.cx, &parser.octets.0, bare, refused)?;
            return Ok(self.found_octets(at));
        }
        parser.pass_value(self.depth)?;
        self.kept_rules = R::ID;
        Ok(self.found_since(at))
    }

    /// Additions that came in XER are kept as their elements, one after another.
    fn additions(&mut self, all: &[Aside], known: u16, take: Erased<'de, '_, Additions>) -> Step {
        let Some(encoded) = all.iter().find(|it| self.parser.identifier(it.tag) == NAME) else {
            let pieces =
                |sink: Sink<'_>| all.iter().for_each(|it| sink(self.parser.slice(it.span.clone())));
            let contents = Contents::Pieces(all.iter().map(|it| it.span.len()).sum(), &pieces);
            return take(
                self.found(all[0].span.start, &[]).with(contents),
                Additions::plain(R::ID),
            );
        };
        let (at, after) = (encoded.span.start, self.position());
        if all.len() > 1 {
            return Err(self
                .parser
                .refuse("no other unknown member can stand beside `_encoded`", at));
        }
        let parts = self.parser.parts(encoded.tag, self.depth)?;
        self.parser.pos = after;
        let hex = &self.parser.octets.0[..];
        let (kept, bitmap) = parts.additions(self.context(), hex, known)?;
        let pieces = |sink: Sink<'_>| [&bitmap[..], hex].into_iter().for_each(sink);
        take(self.found(at, &[]).with(Contents::Pieces(bitmap.len() + hex.len(), &pieces)), kept)
    }

    /// Begins the element around a value of `ty`. Only that of a message, or any in canonical
    /// XER, must have the right name: the others say nothing, and tools differ in them.
    fn begin_element(
        &mut self,
        place: ValuePosition,
        ty: XmlType<'_>,
        is_message: bool,
    ) -> Step<Element> {
        let (name, in_list) = (place.element(ty), matches!(place, ValuePosition::InList(_)));
        if name.is_none() && !in_list {
            return Ok(Element::NONE);
        }
        self.refuse_plain_contents()?;
        let parser = &mut self.parser;
        let next = if in_list || is_message { parser.peek()? } else { parser.peek_past_space()? };
        let found = next.map_or(&[][..], |tag| parser.name(tag.element));
        let is_expected = name.is_some_and(|name| {
            found.strip_prefix(prefix_of(name).as_bytes()) == Some(name.as_bytes())
        });
        let is_lax = !R::ID.is_canonical() && !is_message;
        let is_around = match in_list && ty.is_element {
            // The name of a type cannot be that of an item or an alternative.
            true => is_lax && found.first().is_some_and(u8::is_ascii_uppercase),
            false => is_lax,
        };
        match (next, name) {
            (Some(tag), _) if is_expected || is_around => Ok(parser.enter(tag)),
            (Some(_), _) if name.is_none() || (is_lax && ty.is_element) => {
                parser.single_at = parser.pos;
                Ok(Element::NONE)
            }
            (_, name) => {
                let at = parser.pos;
                if next.is_none() {
                    // The input may have ended instead.
                    parser.characters(false)?;
                }
                let is_misnamed = next.is_some() && !is_message;
                let kind = if is_misnamed { ErrorKind::NotCanonical } else { ErrorKind::Malformed };
                let (name, text) = (name.unwrap_or(ty.name), "expected the element of the type");
                Err(parser.cx.fail_described(
                    kind,
                    text,
                    &format_args!("expected the element <{name}>"),
                    at,
                ))
            }
        }
    }

    #[inline]
    fn refuse_plain_contents(&self) -> Step {
        const TEXT: &str =
            "the digits of a CONTAINING are not XML, and XER does not tell their rules";
        if self.has_plain_contents {
            Err(self.parser.refuse(TEXT, self.position()))
        } else {
            Ok(())
        }
    }

    /// Checks that the last two elements of a SET OF, which end at the position, are in order.
    fn check_order(&self, list: &List, c: &Constraints<'_>) -> Step {
        let part = |range: Range<usize>| self.parser.slice(range);
        if R::ID.is_canonical()
            && c.kind == Kind::SetOf
            && list.len > 1
            && part(list.previous..list.last) > part(list.last..self.position())
        {
            let text = "the elements of a SET OF are not in order";
            self.context().tolerate(
                Allow::UNSORTED_SETS,
                ErrorKind::NotCanonical,
                text,
                list.last,
            )?;
        }
        Ok(())
    }

    /// X.680 22.9, 23.3: the contents as digits, which if their type is known are those of their XML.
    fn begin_digits(&mut self, c: &Constraints<'_>) -> Step<Contained<'c, 'de>> {
        let (cx, at, parser) = (self.parser.cx, self.position(), &mut self.parser);
        if c.kind != Kind::Bits {
            parser.hex()?;
        } else if parser.bits(c)? != 0 {
            return Err(parser.refuse(NOT_WHOLE, at));
        }
        parser.basic_only("canonical XER writes the contents of a CONTAINING as XML", at)?;
        check_contained_size(cx, c, parser.octets.0.len().saturating_mul(8), at)?;
        let text = parser.octets.0.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&parser.octets.0);
        if !matches!(text.trim_ascii(), [b'<', .., b'>']) {
            self.has_plain_contents = true;
            return Ok(Contained(None));
        }
        let octets = take(&mut parser.octets);
        cx.charge(octets.0.len(), at)?;
        let outer = replace(parser, Parser::new(cx, Input::Owned(octets), false));
        let base = cx.base.replace(cx.base.get() + at);
        let contained = Contained(Some(Box::new((outer, take(&mut self.shelf), base))));
        match self.parser.begin_document() {
            Ok(()) => {
                self.parser.single_at = self.position();
                Ok(contained)
            }
            Err(fail) => {
                self.abandon_containing(contained);
                Err(fail)
            }
        }
    }
}

fn check_contained_size(cx: &Context<'_>, c: &Constraints<'_>, bits: usize, at: usize) -> Step {
    cx.check_size(c, if c.kind == Kind::Bits { bits } else { bits.div_ceil(8) }, at)
}

impl<'c, 'de, R: Backend> Decoder<'de> for Reader<'c, 'de, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = true;

    type Frame = Frame;
    type List = List;
    type Level = Level;
    type Contained = Contained<'c, 'de>;
    type Mark = usize;

    #[inline]
    fn context(&self) -> &Context<'de> {
        self.parser.cx
    }

    #[inline]
    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    #[inline]
    fn position(&self) -> usize {
        self.parser.pos
    }

    fn finish(mut self) -> Step<usize> {
        self.parser.end_document();
        Ok(self.position())
    }

    #[inline]
    fn begin_typed(&mut self, ty: XmlType<'_>, is_message: bool) -> Step<Element> {
        if is_message {
            self.parser.begin_document()?;
            self.place = ValuePosition::Held("");
            if ty.is_open {
                self.parser.peek()?;
                self.parser.single_at = self.position();
            }
        }
        match take(&mut self.place) {
            ValuePosition::Inside => Ok(Element::NONE),
            place => self.begin_element(place, ty, is_message),
        }
    }

    #[inline]
    fn end_typed(&mut self, element: Element) -> Step {
        if element.len == 0 { Ok(()) } else { self.parser.leave(element) }
    }

    fn boolean(&mut self, _: Tag) -> Step<bool> {
        self.parser.boolean()
    }

    fn null(&mut self, _: Tag) -> Step {
        Ok(())
    }

    fn word(&mut self, _: Tag, c: &Constraints<'_>) -> Step<u64> {
        let (at, value) = (self.position(), self.parser.wide()?);
        self.context().check_integer(c, value, at).map(|()| value.low() as u64)
    }

    fn wide(&mut self, _: Tag, _: &Constraints<'_>) -> Step<Wide> {
        self.parser.wide()
    }

    fn integer<T>(&mut self, _: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let (at, must_wipe) = (self.position(), self.context().must_wipe());
        match Integer::parse(self.parser.digits()?, must_wipe) {
            Ok(value) => {
                let taken = take(self.found(at, value.as_bytes()), ());
                wipe::free(value.bytes, must_wipe);
                taken
            }
            Err(fault) => Err(self.context().fail(ErrorKind::Overflow, fault.reason(), at)),
        }
    }

    fn enumerated(&mut self, tag: Tag, items: Items<'_>) -> Step<Picked> {
        self.named_item(tag, items, |name| items.named(name))
    }

    fn named_item(
        &mut self,
        _: Tag,
        items: Items<'_>,
        find: impl FnOnce(&str) -> Option<usize>,
    ) -> Step<Picked> {
        const EXPECTED: &str = "expected an item as an empty element, such as `<red/>`";
        let (at, parser) = (self.position(), &mut self.parser);
        if let Some(tag) = parser.peek_past_space()?
            && parser.name(tag.element) == NAME.as_bytes()
        {
            return parser.parts(tag, 0)?.item(parser.cx, items);
        }
        let (kind, text) = match parser.empty_element(EXPECTED, find)? {
            Some(index) => return Ok(Picked::Known(index)),
            None if items.extensible => (
                ErrorKind::UnknownExtension,
                "no item has this identifier, and XER cannot keep a newer one",
            ),
            None => (ErrorKind::Constraint, "no item of the ENUMERATED has this identifier"),
        };
        Err(self.context().fail(kind, text, at))
    }

    fn contents<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        let at = self.position();
        self.parser.hex()?;
        take(self.found_octets(at), ())
    }

    fn oid<T>(&mut self, _: Tag, relative: bool, take: impl Take<'de, T>) -> Step<T> {
        let (at, contents) = (self.position(), self.parser.oid(relative)?);
        take(self.found(at, contents.as_ref()), ())
    }

    fn real(&mut self, _: Tag, c: &Constraints<'_>) -> Step<f64> {
        super::real::read_float(&mut self.parser, c)
    }

    fn exact_real(&mut self, _: Tag, c: &Constraints<'_>) -> Step<crate::Real> {
        super::real::read_exact(&mut self.parser, c)
    }

    fn time_text<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        let at = self.position();
        self.parser.token()?;
        take(self.found(at, self.parser.last().trim_ascii()), ())
    }

    /// Each octet of a legacy string is the character of Latin-1.
    fn octets<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let at = self.position();
        if c.charset.is_legacy() {
            self.parser.units(Charset::Teletex, 1)
        } else {
            self.parser.hex()
        }?;
        take(self.found_octets(at), ())
    }

    fn text<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let (at, parser) = (self.position(), &mut self.parser);
        let is_transcoded = match c.charset.transcoded_width() {
            Some(width) => parser.units(c.charset, width).map(|()| true),
            None if c.charset == Charset::Octets => parser.hex().map(|()| true),
            None => parser.characters(true).map(|()| false),
        }?;
        take(
            if is_transcoded { self.found_octets(at) } else { self.found(at, self.parser.last()) },
            (),
        )
    }

    fn bits<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T> {
        let (at, unused) = (self.position(), self.parser.bits(c)?);
        take(self.found_octets(at), unused)
    }

    fn any<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        take(self.kept(bare, false)?, ())
    }

    fn refused<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        take(self.kept(bare, true)?, ())
    }

    fn rewind(&mut self, to: &Checkpoint) -> Step {
        self.parser.rewind(to.position);
        self.shelf.aside.truncate(to.end);
        self.place = ValuePosition::Inside;
        Ok(())
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            position: self.position(),
            end: self.shelf.aside.len(),
            ..Checkpoint::default()
        }
    }

    fn rules_of_any(&self, _: bool) -> RuleId {
        self.kept_rules
    }

    fn remainder<T>(&mut self, _: Tag, keep: impl Take<'de, T, Remainder>) -> Step<T> {
        let (at, parser) = (self.position(), &mut self.parser);
        if take(&mut self.lacks_remainder) {
            return keep(self.found(at, &[]), Remainder::OCTETS);
        }
        let kept = match parser.encoded(self.depth)? {
            Some(parts) => parts.rest(parser.cx, &parser.octets.0)?,
            None => parser.hex().map(|()| Remainder::OCTETS)?,
        };
        keep(self.found_octets(at), kept)
    }

    fn encoded_value<V: Visit<'de>>(&mut self, tag: Tag, visit: V) -> Step<Option<V::Output>> {
        self.refuse_plain_contents()?;
        let Some(parts) = self.parser.encoded_value(self.depth)? else { return Ok(None) };
        parts.decode(self.parser.cx, &self.parser.octets.0, tag, visit).map(Some)
    }

    fn mark(&self) -> usize {
        self.position()
    }

    fn raw<T>(&mut self, mark: usize, take: impl Take<'de, T, Raw>) -> Step<T> {
        take(self.found_since(mark), Raw::whole(R::ID))
    }

    fn begin_explicit(&mut self, _: Tag) -> Step<Level> {
        Ok(Level::default())
    }

    fn end_explicit(&mut self, _: Level) -> Step {
        Ok(())
    }

    fn begin_open(&mut self) -> Step<Level> {
        self.place = ValuePosition::Held("");
        Ok(Level::default())
    }

    fn end_open(&mut self, _: Level) -> Step {
        Ok(())
    }

    /// Only contents that come as digits, here or in an `_encoded`, have a size to check.
    fn begin_containing(&mut self, _: Tag, c: &Constraints<'_>) -> Step<Self::Contained> {
        let at = self.position();
        let Some(tag) = self.parser.peek_past_space()? else {
            return self
                .begin_digits(c)
                .inspect(|_| self.place = ValuePosition::Held(c.xml_item.get()));
        };
        if self.parser.identifier(tag) != NAME {
            self.parser.enter(tag);
        }
        if let Some(parts) = self.parser.encoded_value(0)?.filter(|parts| parts.has_hex) {
            check_contained_size(self.context(), c, parts.bit_len(&self.parser.octets.0), at)?;
        }
        self.parser.rewind(at);
        self.place = ValuePosition::Held(c.xml_item.get());
        Ok(Contained(None))
    }

    fn end_containing(&mut self, contained: Self::Contained) -> Step {
        let mut ended = self.refuse_plain_contents();
        if contained.0.is_some() {
            self.parser.end_document();
            if !self.parser.rest().is_empty() {
                let (text, at) = ("bytes are left over after the contained value", self.position());
                ended = self.context().tolerate(
                    Allow::TRAILING_DATA,
                    ErrorKind::TrailingData,
                    text,
                    at,
                );
            }
        }
        self.abandon_containing(contained);
        ended
    }

    fn abandon_containing(&mut self, contained: Self::Contained) {
        self.has_plain_contents = false;
        if let Some((parser, shelf, base)) = contained.0.map(|outer| *outer) {
            (self.parser, self.shelf) = (parser, shelf);
            self.context().base.set(base);
        }
    }

    #[inline]
    fn begin_sequence(&mut self, _: Tag, table: impl Members) -> Step<Frame> {
        Ok(self.shelf.begin(table.head().form == Form::Set && !R::ID.is_canonical()))
    }

    fn begin_member(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
    ) -> Step<Option<Level>> {
        Ok(match self.shelf.find(&mut self.parser, *frame, table, index, self.depth)? {
            MemberElement::Next(tag) => Some(Level(self.parser.enter(tag), None)),
            MemberElement::Aside(tag) => {
                let after = self.position();
                Some(Level(self.parser.enter(tag), Some(after)))
            }
            MemberElement::Absent => None,
            MemberElement::Group => Some(Level::default()),
            MemberElement::NoRemainder => {
                self.lacks_remainder = true;
                Some(Level::default())
            }
        })
    }

    fn end_member(&mut self, _: Member, Level(element, after): Level) -> Step {
        self.end_typed(element)?;
        self.parser.pos = after.unwrap_or(self.position());
        Ok(())
    }

    fn begin_group(
        &mut self,
        parent: &mut Frame,
        _: Member,
        _: impl Members,
    ) -> Step<Option<Frame>> {
        Ok(Some(*parent))
    }

    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        _: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        let all = self.shelf.unknown(&mut self.parser, *frame, table, self.depth)?;
        if all.is_empty() {
            return Ok(None);
        }
        erased(take, |take| self.additions(&all, table.head().additions, take)).map(Some)
    }

    fn end_sequence(&mut self, frame: &mut Frame, table: impl Members) -> Step {
        self.shelf.end(&mut self.parser, *frame, table)
    }

    fn choice(&mut self, table: impl Members) -> Step<usize> {
        let parser = &mut self.parser;
        let Some(tag) = parser.peek()? else {
            return Err(parser.refuse("expected the element of an alternative", parser.pos));
        };
        match table.named(parser.identifier(tag)) {
            Some(index) => {
                self.alternative = parser.enter(tag);
                Ok(index)
            }
            None if table.head().extensible => Ok(usize::MAX),
            None => {
                Err(parser.refuse("the type has no alternative with this identifier", tag.at()))
            }
        }
    }

    fn begin_alternative(&mut self, _: Member) -> Step<Level> {
        Ok(Level(self.alternative, None))
    }

    fn end_alternative(&mut self, _: Member, level: Level) -> Step {
        self.parser.leave(level.0)
    }

    fn unknown_alternative<T>(
        &mut self,
        _: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T> {
        let (at, parser) = (self.position(), &mut self.parser);
        if let Some(parts) = parser.encoded(self.depth)? {
            let kept = parts.alternative(parser.cx, &parser.octets.0)?;
            return take(self.found_octets(at), kept);
        }
        parser.pass_element(parser.start()?, self.depth)?;
        take(self.found_since(at), Alternative { rules: R::ID, index: 0 })
    }

    fn begin_list(&mut self, _: Tag, _: &Constraints<'_>) -> Step<List> {
        Ok(List::default())
    }

    /// Counting the elements would be a second pass.
    fn estimate(&self, _: &List, _: bool) -> Estimate {
        Estimate { promised: 0, reserve: 0 }
    }

    fn next_element(&mut self, list: &mut List, c: &Constraints<'_>) -> Step<bool> {
        self.check_order(list, c)?;
        let has_more = self.parser.peek()?.is_some();
        if has_more {
            *list = List { previous: list.last, last: self.position(), len: list.len + 1 };
            self.place = ValuePosition::InList(c.xml_item.get());
        }
        Ok(has_more)
    }

    fn suspend_list(&self, &List { previous, last, len }: &List) -> ListPlace {
        ListPlace { position: self.position(), previous, last, total: len, ..ListPlace::default() }
    }

    fn resume_list(&mut self, _: &Constraints<'_>, place: ListPlace) -> Step<List> {
        self.parser.pos = place.position;
        Ok(List { previous: place.previous, last: place.last, len: place.total })
    }

    fn end_list(&mut self, _: List, _: &Constraints<'_>) -> Step {
        Ok(())
    }
}
