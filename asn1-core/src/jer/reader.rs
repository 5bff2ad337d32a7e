//! The decoder. It reads its input once, but for the members that `object` sets aside.

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::mem::{replace, take};

use super::object::{Aside, Frame, Objects};
use super::parser::Parser;
use super::{fixed_size, is_hex};
use crate::allow::Allow;
use crate::codec::contained::NOT_WHOLE;
use crate::codec::{
    Additions, Alternative, Backend, Checkpoint, Contents, Context, Decoder, Erased, Estimate,
    Input, Picked, Raw, RawContents, Remainder, RuleId, Sink, Step, Take, Visit, erased,
};
use crate::encoded::NAME;
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Items, Kind, Member, Members, Tag, Wide};
use crate::types::{Integer, Oid, RelativeOid};
use crate::wipe::{self, Scratch};

/// So many identifiers are quicker compared with the input than looked up.
const FEW: usize = 8;

const ONE_ALTERNATIVE: &str = "expected an object with just one member, the alternative";
const NOT_BOTH: &str = "no other unknown member can stand beside `_encoded`";
const JUST_CONTAINING: &str = "expected hex digits, or an object with just `containing`";

pub struct Reader<'c, 'de, R> {
    objects: Objects<'c, 'de>,
    depth: u32,
    /// The rules of the last `Any`.
    kept_rules: RuleId,
    rules: PhantomData<R>,
}

/// For contents that came as hex, the parser and the base of offsets to go back to.
pub type Contained<'c, 'de> = Option<(Box<Parser<'c, 'de>>, usize)>;

impl<'c, 'de, R: Backend> Reader<'c, 'de, R> {
    #[inline]
    pub fn new(cx: &'c Context<'de>) -> Self {
        let objects = Objects::new(Parser::new(cx, Input::Borrowed(cx.input)));
        Self { objects, depth: cx.max_depth, kept_rules: R::ID, rules: PhantomData }
    }

    #[inline(always)]
    fn parser(&mut self) -> &mut Parser<'c, 'de> {
        &mut self.objects.parser
    }

    /// Contents are never lent, so that a reference fails on the first message and not a later one.
    #[inline(always)]
    fn found<'s>(&'s self, at: usize, octets: &'s [u8]) -> RawContents<'de, 's> {
        RawContents { cx: self.context(), at, contents: Contents::Passing(octets) }
    }

    /// What the parser has put in its buffer for octets.
    #[inline(always)]
    fn found_octets(&self, at: usize) -> RawContents<'de, '_> {
        self.found(at, self.objects.parser.buffers.octets.get())
    }

    /// Additions that came in JER are kept as the text of their members, with commas between them.
    #[inline(never)]
    fn additions(&mut self, frame: &Frame, known: u16, take: Erased<'de, '_, Additions>) -> Step {
        let count = self.objects.unknown(frame).len();
        for place in 0..count {
            let Aside { name: at, value, .. } = self.objects.unknown(frame)[place];
            let parser = &mut self.objects.parser;
            parser.pos = at;
            if !parser.with_str(|name| name == NAME)? {
                continue;
            } else if count > 1 {
                return Err(parser.refuse(NOT_BOTH, at));
            }
            parser.pos = value;
            let parts = parser.parts(at, self.depth)?;
            let hex = self.objects.parser.buffers.octets.get();
            let (kept, bitmap) = parts.additions(self.context(), hex, known)?;
            let pieces = |sink: Sink<'_>| [&bitmap[..], hex].into_iter().for_each(sink);
            let contents = Contents::Pieces(bitmap.len() + hex.len(), &pieces);
            return take(self.found(at, &[]).with(contents), kept);
        }
        let members = self.objects.unknown(frame);
        let (pieces, mut len) = (|sink: Sink<'_>| self.objects.spell(members, sink), 0);
        pieces(&mut |piece| len += piece.len());
        let found = self.found(members[0].name, &[]).with(Contents::Pieces(len, &pieces));
        take(found, Additions::plain(R::ID))
    }

    /// A value of unknown type, or one that has been `refused` as the type that its key selects.
    fn kept(&mut self, bare: bool, refused: bool) -> Step<RawContents<'de, '_>> {
        let (at, parser) = (self.position(), &mut self.objects.parser);
        if bare && parser.has_plain_contents(self.depth)? {
            (self.kept_rules, parser.pos) = (RuleId::Unencoded, parser.input.len());
            return Ok(self.found_since(0));
        } else if let Some(parts) = parser.encoded_value(self.depth)? {
            self.kept_rules = parts.any(parser.cx, parser.buffers.octets.get(), bare, refused)?;
            return Ok(self.found_octets(at));
        }
        parser.pass_value(self.depth)?;
        self.kept_rules = R::ID;
        Ok(self.found_since(at))
    }

    /// The JSON from `at` to the position.
    fn found_since(&self, at: usize) -> RawContents<'de, '_> {
        self.found(at, self.objects.parser.slice(at..self.position()))
    }
}

impl<'c, 'de> Parser<'c, 'de> {
    #[inline]
    fn word(&mut self, c: &Constraints<'_>) -> Step<u64> {
        let at = self.pos;
        match self.short_integer() {
            Some(value) if (c.signed || value >= 0) && c.is_plainly_root(value as u64) => {
                Ok(value as u64)
            }
            _ => self.word_plainly(c, at),
        }
    }

    #[inline(never)]
    fn word_plainly(&mut self, c: &Constraints<'_>, at: usize) -> Step<u64> {
        self.pos = at;
        let value = self.wide()?;
        self.cx.check_integer(c, value, at).map(|()| value.low() as u64)
    }

    fn wide(&mut self) -> Step<Wide> {
        let digits = self.digits()?;
        Ok(match digits.strip_prefix('-') {
            Some(_) => digits.parse().map_or(Wide::MIN, Wide::signed),
            None => digits.parse().map_or(Wide::MAX, Wide::unsigned),
        })
    }

    /// X.697 24: reads a BIT STRING into the buffer for octets, and gives its unused bits.
    fn bits(&mut self, c: &Constraints<'_>) -> Step<u8> {
        const BOTH: &str = "expected an object with `value` and `length`";
        let (at, mut len) = (self.pos, fixed_size(c));
        if len.is_some() && !(self.peek() == b'{' && self.cx.allows(Allow::CONSTRAINTS)) {
            self.buffers.expect_secret(&self.input, self.pos);
            self.hex()?;
        } else if self.record(["value", "length"], BOTH, |parser, index| match index {
            0 => parser.hex(),
            _ => parser.digits().map(|digits| len = digits.parse().ok()),
        })? != [true; 2]
        {
            return Err(self.refuse(BOTH, at));
        }
        let octets = self.buffers.octets.get();
        let Some(len) = len.filter(|len| len.div_ceil(8) == octets.len()) else {
            let text = "the hex digits are too few or too many for the length in bits";
            return Err(self.refuse(text, at));
        };
        let unused = Bits::new(octets, len).unused();
        if octets.last().is_some_and(|last| last & !(0xff << unused) != 0) {
            return Err(self.refuse("a bit is set past the end of the BIT STRING", at));
        }
        Ok(unused)
    }

    #[cold]
    fn unknown_item(&mut self, items: Items<'_>) -> Step<Picked> {
        match self.encoded(0)? {
            Some(parts) => parts.item(self.cx, items),
            None => Err(self.unexpected("expected a JSON string")),
        }
    }

    /// X.697 25.4. Only contents that come as hex, in either place, have a size to check.
    fn begin_containing(&mut self, c: &Constraints<'_>) -> Step<Contained<'c, 'de>> {
        let (cx, at, is_bits) = (self.cx, self.pos, c.kind == Kind::Bits);
        let check =
            |bits: usize| cx.check_size(c, if is_bits { bits } else { bits.div_ceil(8) }, at);
        if self.enter("containing")? {
            let inner = self.pos;
            if let Some(parts) = self.encoded_value(0)?.filter(|parts| parts.has_hex) {
                check(parts.bit_len(self.buffers.octets.get()))?;
            }
            self.pos = inner;
            return Ok(None);
        } else if !is_bits {
            self.expect(b'"', JUST_CONTAINING)?;
            self.hex()?;
        } else if self.bits(c)? != 0 {
            return Err(self.refuse(NOT_WHOLE, at));
        }
        let len = self.buffers.octets.get().len();
        check(len.saturating_mul(8))?;
        cx.charge(len, at)?;
        let inner = Parser::new(cx, Input::Owned(Scratch(self.buffers.octets.take())));
        Ok(Some((Box::new(replace(self, inner)), cx.base.replace(cx.base.get() + at))))
    }

    /// Whether contents that came as hex are next, and are not one JSON value.
    fn has_plain_contents(&mut self, depth: u32) -> Step<bool> {
        if self.pos != self.start || matches!(self.input, Input::Borrowed(_)) {
            return Ok(false);
        }
        let is_json = match self.pass_value(depth) {
            Ok(()) => self.rest().trim_ascii().is_empty(),
            Err(_) if matches!(self.cx.failure(), Some((ErrorKind::Malformed, _))) => {
                self.cx.drop_error();
                false
            }
            Err(fail) => return Err(fail),
        };
        self.pos = self.start;
        Ok(!is_json)
    }

    fn end_containing(&mut self, contained: Contained<'c, 'de>) -> Step {
        if contained.is_none() {
            return self.leave(JUST_CONTAINING);
        }
        self.pass_space();
        let text = "bytes are left over after the contained value";
        let ended = match self.pos < self.input.len() {
            true => self.cx.tolerate(Allow::TRAILING_DATA, ErrorKind::TrailingData, text, self.pos),
            false => Ok(()),
        };
        self.leave_contents(contained);
        ended
    }

    fn leave_contents(&mut self, contained: Contained<'c, 'de>) {
        if let Some((outer, base)) = contained {
            self.cx.release(replace(self, *outer).input);
            self.cx.base.set(base);
        }
    }
}

impl<'c, 'de, R: Backend> Decoder<'de> for Reader<'c, 'de, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = false;
    const ANY_ORDER: bool = true;

    type Frame = Frame;
    /// Whether an element has been read.
    type List = bool;
    type Level = ();
    type Contained = Contained<'c, 'de>;
    type Mark = usize;

    #[inline(always)]
    fn context(&self) -> &Context<'de> {
        self.objects.parser.cx
    }

    #[inline(always)]
    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    #[inline(always)]
    fn position(&self) -> usize {
        self.objects.parser.pos
    }

    #[inline]
    fn finish(mut self) -> Step<usize> {
        self.parser().pass_space();
        Ok(self.position())
    }

    #[inline]
    fn boolean(&mut self, _: Tag) -> Step<bool> {
        self.parser().boolean()
    }

    #[inline]
    fn null(&mut self, _: Tag) -> Step {
        let parser = self.parser();
        if parser.eat(b"null") { Ok(()) } else { Err(parser.unexpected("expected null")) }
    }

    #[inline]
    fn word(&mut self, _: Tag, c: &Constraints<'_>) -> Step<u64> {
        self.parser().word(c)
    }

    fn wide(&mut self, _: Tag, _: &Constraints<'_>) -> Step<Wide> {
        self.parser().wide()
    }

    fn integer<T>(&mut self, _: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let at = self.position();
        let must_wipe = self.context().must_wipe();
        match Integer::parse(self.parser().digits()?, must_wipe) {
            Ok(value) => {
                let taken = take(self.found(at, value.as_bytes()), ());
                wipe::free(value.bytes, must_wipe);
                taken
            }
            Err(fault) => Err(self.context().fail(ErrorKind::Overflow, fault.reason(), at)),
        }
    }

    #[inline]
    fn enumerated(&mut self, tag: Tag, items: Items<'_>) -> Step<Picked> {
        let mut few = 0..if items.items.len() <= FEW { items.items.len() } else { 0 };
        match few.find(|index| self.parser().eat_string(items.identifier(*index))) {
            Some(index) => Ok(Picked::Known(index)),
            None => self.named_item(tag, items, |name| items.named(name)),
        }
    }

    #[inline]
    fn named_item(
        &mut self,
        _: Tag,
        items: Items<'_>,
        find: impl FnOnce(&str) -> Option<usize>,
    ) -> Step<Picked> {
        let at = self.position();
        if self.parser().peek() == b'{' {
            return self.objects.parser.unknown_item(items);
        }
        let (kind, text) = match self.parser().with_str(find)? {
            Some(index) => return Ok(Picked::Known(index)),
            None if items.extensible => (
                ErrorKind::UnknownExtension,
                "no item has this identifier, and JER cannot keep a newer one",
            ),
            None => (ErrorKind::Constraint, "no item of the ENUMERATED has this identifier"),
        };
        Err(self.context().fail(kind, text, at))
    }

    #[inline]
    fn contents<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        let at = self.position();
        self.parser().hex()?;
        take(self.found_octets(at), ())
    }

    fn oid<T>(&mut self, _: Tag, relative: bool, take: impl Take<'de, T>) -> Step<T> {
        let at = self.position();
        let contents = self.parser().with_str(|text| match relative {
            true => text.parse::<RelativeOid>().map(RelativeOid::into_storage),
            false => text.parse::<Oid>().map(Oid::into_storage),
        })?;
        let contents = contents.map_err(|fault| self.parser().refuse(fault.reason(), at))?;
        take(self.found(at, contents.as_ref()), ())
    }

    fn real(&mut self, _: Tag, c: &Constraints<'_>) -> Step<f64> {
        super::real::read_float(self.parser(), c)
    }

    fn exact_real(&mut self, _: Tag, c: &Constraints<'_>) -> Step<crate::Real> {
        super::real::read_exact(self.parser(), c)
    }

    fn time_text<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        let (at, text) = (self.position(), self.parser().string()?);
        take(self.found(at, self.objects.parser.text(text)), ())
    }

    #[inline]
    fn octets<T>(&mut self, tag: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        self.contents(tag, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        let (at, parser) = (self.position(), &mut self.objects.parser);
        let plain = if is_hex(c.charset) { parser.hex().map(|()| None) } else { parser.units(c) }?;
        let parser = &self.objects.parser;
        let octets = plain.map_or_else(|| parser.buffers.octets.get(), |text| parser.text(text));
        take(self.found(at, octets), ())
    }

    fn bits<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T> {
        let (at, unused) = (self.position(), self.parser().bits(c)?);
        take(self.found_octets(at), unused)
    }

    fn any<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        take(self.kept(bare, false)?, ())
    }

    fn refused<T>(&mut self, bare: bool, take: impl Take<'de, T>) -> Step<T> {
        take(self.kept(bare, true)?, ())
    }

    fn rewind(&mut self, to: &Checkpoint) -> Step {
        self.parser().pos = to.position;
        Ok(())
    }

    fn rules_of_any(&self, _: bool) -> RuleId {
        self.kept_rules
    }

    fn remainder<T>(&mut self, _: Tag, keep: impl Take<'de, T, Remainder>) -> Step<T> {
        if take(&mut self.objects.lacks_remainder) {
            return keep(self.found(self.position(), &[]), Remainder::OCTETS);
        }
        let (at, parser) = (self.position(), &mut self.objects.parser);
        let kept = match parser.encoded(self.depth)? {
            Some(parts) => parts.rest(parser.cx, parser.buffers.octets.get())?,
            None => parser.hex().map(|()| Remainder::OCTETS)?,
        };
        keep(self.found_octets(at), kept)
    }

    fn encoded_value<V: Visit<'de>>(&mut self, tag: Tag, visit: V) -> Step<Option<V::Output>> {
        let parser = &mut self.objects.parser;
        if parser.has_plain_contents(self.depth)? {
            let text = "the digits of a CONTAINING are not JSON, and JER does not tell their rules";
            return Err(parser.refuse(text, parser.pos));
        }
        let Some(parts) = parser.encoded_value(self.depth)? else { return Ok(None) };
        parts.decode(parser.cx, parser.buffers.octets.get(), tag, visit).map(Some)
    }

    fn mark(&self) -> usize {
        self.position()
    }

    fn raw<T>(&mut self, mark: usize, take: impl Take<'de, T, Raw>) -> Step<T> {
        take(self.found_since(mark), Raw::whole(R::ID))
    }

    fn begin_explicit(&mut self, _: Tag) -> Step {
        Ok(())
    }

    fn end_explicit(&mut self, (): ()) -> Step {
        Ok(())
    }

    fn begin_open(&mut self) -> Step {
        Ok(())
    }

    fn end_open(&mut self, (): ()) -> Step {
        Ok(())
    }

    fn begin_containing(&mut self, _: Tag, c: &Constraints<'_>) -> Step<Self::Contained> {
        self.parser().begin_containing(c)
    }

    fn end_containing(&mut self, contained: Self::Contained) -> Step {
        self.parser().end_containing(contained)
    }

    fn abandon_containing(&mut self, contained: Self::Contained) {
        self.parser().leave_contents(contained);
    }

    #[inline]
    fn begin_sequence(&mut self, _: Tag, table: impl Members) -> Step<Frame> {
        self.objects.begin(table.head().len.into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_member(&mut self, frame: &mut Frame, table: impl Members) -> Step<Option<usize>> {
        self.objects.next(frame, table, self.depth)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_next_member(&mut self, frame: &mut Frame, table: impl Members, index: usize) -> bool {
        self.objects.is_next(frame, table, index)
    }

    #[inline]
    fn postpone_member(&mut self, frame: &mut Frame, has_key: bool) -> Step<bool> {
        self.objects.postpone(frame, has_key, self.depth)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_member(
        &mut self,
        _: &mut Frame,
        table: impl Members,
        index: usize,
    ) -> Step<Option<()>> {
        Ok(self.objects.begin_member(table, index)?.then_some(()))
    }

    fn end_member(&mut self, _: Member, (): ()) -> Step {
        Ok(())
    }

    fn begin_group(
        &mut self,
        parent: &mut Frame,
        _: Member,
        group: impl Members,
    ) -> Step<Option<Frame>> {
        self.objects.begin_group(parent, group)
    }

    #[inline]
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        _: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        if self.objects.unknown(frame).is_empty() {
            return Ok(None);
        }
        erased(take, |take| self.additions(frame, table.head().additions, take)).map(Some)
    }

    #[inline]
    fn end_sequence(&mut self, frame: &mut Frame, _: impl Members) -> Step {
        self.objects.end(frame);
        Ok(())
    }

    fn choice(&mut self, table: impl Members) -> Step<usize> {
        let (at, len, parser) = (self.position(), table.head().len.into(), self.parser());
        let mut few = 0..if len <= FEW { len } else { 0 };
        if let Some(index) = few.find(|index| parser.eat_name(true, table.identifier(*index))) {
            return Ok(index);
        }
        parser.expect(b'{', "expected a JSON object")?;
        match parser.name(true, |name| table.named(name))? {
            Some(Some(index)) => Ok(index),
            Some(None) if table.head().extensible => {
                parser.pos = at;
                Ok(usize::MAX)
            }
            Some(None) => {
                let text = "the type has no alternative with this identifier";
                Err(parser.refuse(text, parser.start_of_name(at)))
            }
            None => Err(parser.refuse(ONE_ALTERNATIVE, at)),
        }
    }

    fn begin_alternative(&mut self, _: Member) -> Step {
        Ok(())
    }

    #[inline]
    fn end_alternative(&mut self, _: Member, (): ()) -> Step {
        self.parser().leave(ONE_ALTERNATIVE)
    }

    fn unknown_alternative<T>(
        &mut self,
        _: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T> {
        let (at, parser) = (self.position(), &mut self.objects.parser);
        if let Some(parts) = parser.encoded(self.depth)? {
            let kept = parts.alternative(parser.cx, parser.buffers.octets.get())?;
            return take(self.found_octets(at), kept);
        }
        parser.name(true, |_| ())?;
        parser.pass_value(self.depth.saturating_sub(1))?;
        parser.leave(ONE_ALTERNATIVE)?;
        take(self.found_since(at), Alternative { rules: R::ID, index: 0 })
    }

    #[inline]
    fn begin_list(&mut self, _: Tag, _: &Constraints<'_>) -> Step<bool> {
        self.parser().expect(b'[', "expected a JSON array").map(|()| false)
    }

    /// Counting the elements would be a second pass.
    #[inline]
    fn estimate(&self, _: &bool, _: bool) -> Estimate {
        Estimate { promised: 0, reserve: 0 }
    }

    #[inline]
    fn next_element(&mut self, begun: &mut bool, _: &Constraints<'_>) -> Step<bool> {
        self.parser().element(!replace(begun, true))
    }

    fn end_list(&mut self, _: bool, _: &Constraints<'_>) -> Step {
        Ok(())
    }
}
