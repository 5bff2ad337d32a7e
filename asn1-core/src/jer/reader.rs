//! The decoder.

use alloc::vec::{IntoIter, Vec};
use core::marker::PhantomData;

use serde_json::value::RawValue;

use super::json::{self, Json, Property, Unreadable};
use super::real::BASE_10;
use super::{fixed_size, is_hex};
use crate::codec::real::{TOO_FINE, TOO_LARGE};
use crate::codec::{
    Additions, Alternative, Backend, Contents, Context, Decoder, Estimate, Picked, Raw,
    RawContents, Remainder, RuleId, Step, Take,
};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Items, Member, Members, Role, Tag, Untagged, Wide};
use crate::types::{Integer, Oid, RelativeOid, ValueError};

pub struct Reader<'c, 'de, R> {
    cx: &'c Context<'de>,
    /// The value that is to be decoded next.
    next: Result<Json<'de>, Unreadable>,
    /// Where the message ends, with the white space after it.
    end: usize,
    depth: u32,
    /// Whether the `Rest` that is to be decoded next has been left out.
    lacks_remainder: bool,
    rules: PhantomData<R>,
}

#[derive(Default)]
pub struct Frame<'de> {
    /// The members of the object that have not been taken yet.
    properties: Vec<Property<'de>>,
    at: usize,
}

impl<'c, 'de, R: Backend> Reader<'c, 'de, R> {
    pub fn new(cx: &'c Context<'de>) -> Self {
        let next = json::message(cx);
        let end = next.map_or(0, |value| value.offset(cx) + value.0.len());
        let space = cx.input[end..].iter().take_while(|octet| b" \t\r\n".contains(octet)).count();
        Self {
            cx,
            next,
            end: end + space,
            depth: cx.max_depth,
            lacks_remainder: false,
            rules: PhantomData,
        }
    }

    fn value(&self) -> Step<Json<'de>> {
        self.next.map_err(|why| match why {
            Unreadable::TooDeep(at) => self.cx.too_deep(at),
            Unreadable::NotJson(at) if at < self.cx.input.len() => {
                self.cx.fail(ErrorKind::Malformed, "the input is not valid JSON", at)
            }
            Unreadable::NotJson(at) => {
                self.cx.fail(ErrorKind::Truncated, "the input ends early", at)
            }
        })
    }

    /// Contents are never lent, so that a reference fails on the first message and not a later one.
    fn found<'s>(&'s self, octets: &'s [u8]) -> RawContents<'de, 's> {
        RawContents { cx: self.cx, at: self.position(), contents: Contents::Passing(octets) }
    }

    fn number(&self) -> Step<Integer> {
        let digits = self.value()?.digits(self.cx)?;
        digits.parse().map_err(|fault: ValueError| self.fail(ErrorKind::Overflow, fault.reason()))
    }

    fn binary_real(&self, text: &str, single: bool) -> Step<f64> {
        let value = self.value()?;
        if !text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            return Err(
                value.refuse(self.cx, "expected a number, or \"INF\", \"-INF\", \"NaN\" or \"-0\"")
            );
        }
        let real = if single { text.parse::<f32>().map(f64::from) } else { text.parse() };
        let is_zero = !text
            .split(['e', 'E'])
            .take(1)
            .any(|digits| digits.contains(|c| matches!(c, '1'..='9')));
        match real.ok().filter(|real| real.is_finite() && (*real == 0.0) == is_zero) {
            Some(real) if crate::types::real::holds(real, text) => Ok(real),
            Some(_) => Err(self.fail(ErrorKind::Overflow, TOO_FINE)),
            None => Err(self.fail(ErrorKind::Overflow, TOO_LARGE)),
        }
    }
}

impl<'de, R: Backend> Decoder<'de> for Reader<'_, 'de, R> {
    const RULES: RuleId = R::ID;
    const COMPACT: bool = R::COMPACT;
    const DECLARATION_ORDER: bool = false;

    type Frame = Frame<'de>;
    type List = IntoIter<&'de RawValue>;
    type Nest = ();
    type Contained = ();
    type Mark = Option<Json<'de>>;

    fn context(&self) -> &Context<'de> {
        self.cx
    }

    fn depth(&mut self) -> &mut u32 {
        &mut self.depth
    }

    fn position(&self) -> usize {
        self.next.map_or(0, |value| value.offset(self.cx))
    }

    fn finish(self) -> Step<usize> {
        Ok(self.end)
    }

    fn boolean(&mut self, _: Tag) -> Step<bool> {
        let value = self.value()?;
        value.0.parse().map_err(|_| value.refuse(self.cx, "expected true or false"))
    }

    fn null(&mut self, _: Tag) -> Step {
        let value = self.value()?;
        if value.0 == "null" { Ok(()) } else { Err(value.refuse(self.cx, "expected null")) }
    }

    fn word(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<u64> {
        let value = self.wide(tag, c)?;
        self.cx.check_integer(c, value, self.position())?;
        Ok(value.low() as u64)
    }

    fn wide(&mut self, _: Tag, _: &Constraints<'_>) -> Step<Wide> {
        let digits = self.value()?.digits(self.cx)?;
        Ok(match digits.strip_prefix('-') {
            Some(_) => digits.parse().map_or(Wide::MIN, Wide::signed),
            None => digits.parse().map_or(Wide::MAX, Wide::unsigned),
        })
    }

    fn integer<T>(&mut self, _: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        take(self.found(self.number()?.as_bytes()), ())
    }

    fn enumerated(&mut self, _: Tag, items: Items<'_>) -> Step<Picked> {
        let name = self.value()?.string(self.cx)?;
        match items.identifiers.split_terminator(' ').position(|identifier| identifier == name) {
            Some(index) => Ok(Picked::Known(index)),
            None if items.extensible => Err(self.fail(
                ErrorKind::UnknownExtension,
                "no item has this identifier, and JER cannot keep a newer one",
            )),
            None => {
                Err(self
                    .fail(ErrorKind::Constraint, "no item of the ENUMERATED has this identifier"))
            }
        }
    }

    fn contents<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        take(self.found(&self.value()?.hex(self.cx)?), ())
    }

    fn oid<T>(&mut self, _: Tag, relative: bool, take: impl Take<'de, T>) -> Step<T> {
        let text = self.value()?.string(self.cx)?;
        let contents = match relative {
            true => text.parse::<RelativeOid>().map(RelativeOid::into_storage),
            false => text.parse::<Oid>().map(Oid::into_storage),
        };
        take(
            self.found(
                contents.map_err(|fault| self.fail(ErrorKind::Malformed, fault.reason()))?.as_ref(),
            ),
            (),
        )
    }

    /// X.697 23.
    fn real(&mut self, _: Tag, c: &Constraints<'_>) -> Step<f64> {
        let single = super::is_single(c);
        let value = self.value()?;
        match value.0 {
            text if text.starts_with('"') => match &*value.string(self.cx)? {
                "INF" => Ok(f64::INFINITY),
                "-INF" => Ok(f64::NEG_INFINITY),
                "NaN" => Ok(f64::NAN),
                "-0" => Ok(-0.0),
                _ => self.binary_real(text, single),
            },
            text if text.starts_with('{') => {
                let [number] = value.exactly(self.cx, ["base10Value"], BASE_10)?;
                self.binary_real(number.0, single)
            }
            text => self.binary_real(text, single),
        }
    }

    fn exact_real(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<crate::Real> {
        let (value, at) = (self.value()?, self.position());
        let is_object = value.0.starts_with('{');
        let [number] =
            if is_object { value.exactly(self.cx, ["base10Value"], BASE_10)? } else { [value] };
        match super::real::read(number.0, is_object, c) {
            Some(real) => real.map_err(|_| self.cx.fail(ErrorKind::Overflow, TOO_LARGE, at)),
            None => self.real(tag, c).map(Into::into),
        }
    }

    fn time_text<T>(&mut self, _: Tag, take: impl Take<'de, T>) -> Step<T> {
        take(self.found(self.value()?.string(self.cx)?.as_bytes()), ())
    }

    fn octets<T>(&mut self, tag: Tag, _: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        self.contents(tag, take)
    }

    fn text<T>(&mut self, tag: Tag, c: &Constraints<'_>, take: impl Take<'de, T>) -> Step<T> {
        if is_hex(c.charset) {
            return self.contents(tag, take);
        }
        let text = self.value()?.string(self.cx)?;
        let Some(width) = c.charset.transcoded_width() else {
            return take(self.found(text.as_bytes()), ());
        };
        if !c.charset.has_all(&text) {
            return Err(self.fail(ErrorKind::Constraint, "a character is not in the string type"));
        }
        let units: Vec<u8> = text
            .chars()
            .flat_map(|c| u32::from(c).to_be_bytes().into_iter().skip(4 - width))
            .collect();
        take(self.found(&units), ())
    }

    /// X.697 24.
    fn bits<T>(&mut self, _: Tag, c: &Constraints<'_>, take: impl Take<'de, T, u8>) -> Step<T> {
        let value = self.value()?;
        let (octets, len) = match fixed_size(c) {
            Some(len) => (value.hex(self.cx)?, Some(len)),
            None => {
                let [octets, len] = value.exactly(
                    self.cx,
                    ["value", "length"],
                    "expected an object with `value` and `length`",
                )?;
                (octets.hex(self.cx)?, len.digits(self.cx)?.parse::<usize>().ok())
            }
        };
        let Some(len) = len.filter(|len| len.div_ceil(8) == octets.len()) else {
            return Err(value
                .refuse(self.cx, "the hex digits are too few or too many for the length in bits"));
        };
        let unused = Bits::new(&octets, len).unused();
        if octets.last().is_some_and(|last| last & !(0xff << unused) != 0) {
            return Err(value.refuse(self.cx, "a bit is set past the end of the BIT STRING"));
        }
        take(self.found(&octets), unused)
    }

    fn any<T>(&mut self, _: bool, take: impl Take<'de, T>) -> Step<T> {
        take(self.found(self.value()?.0.as_bytes()), ())
    }

    fn remainder<T>(&mut self, tag: Tag, take: impl Take<'de, T, Remainder>) -> Step<T> {
        if core::mem::take(&mut self.lacks_remainder) {
            return take(self.found(&[]), Remainder::OCTETS);
        }
        self.contents(tag, |found: RawContents<'de, '_>, ()| take(found, Remainder::OCTETS))
    }

    fn mark(&self) -> Self::Mark {
        self.next.ok()
    }

    fn raw<T>(&mut self, mark: Self::Mark, take: impl Take<'de, T, Raw>) -> Step<T> {
        take(self.found(mark.map_or("", |value| value.0).as_bytes()), Raw::whole(R::ID))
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

    /// X.697 25.4. The contents have no size here, so none is checked.
    fn begin_containing(&mut self, _: Tag, _: &Constraints<'_>) -> Step {
        let [inner] = self.value()?.exactly(
            self.cx,
            ["containing"],
            "expected an object with just `containing`",
        )?;
        self.next = Ok(inner);
        Ok(())
    }

    fn end_containing(&mut self, (): ()) -> Step {
        Ok(())
    }

    fn begin_sequence(&mut self, _: Tag, _: impl Members) -> Step<Frame<'de>> {
        Ok(Frame { properties: self.value()?.object(self.cx)?, at: self.position() })
    }

    fn begin_member(
        &mut self,
        frame: &mut Frame<'de>,
        table: impl Members,
        index: usize,
    ) -> Step<Option<()>> {
        let (member, identifier) = (table.member(index), table.identifier(index));
        if member.role == Role::Group {
            return Ok(Some(()));
        }
        let is_named = |property: &Property<'_>| property.name == identifier;
        let Some(place) = frame.properties.iter().position(is_named) else {
            let missing =
                || self.cx.fail(ErrorKind::MissingField, "a required value is absent", frame.at);
            if member.untagged == Untagged::Remainder {
                self.lacks_remainder = true;
                return Ok(Some(()));
            }
            return if member.optional { Ok(None) } else { Err(missing()) };
        };
        let value = frame.properties.remove(place).value;
        self.next = Ok(value);
        match frame.properties.iter().find(|property| is_named(property)) {
            Some(again) => Err(self.cx.fail(
                ErrorKind::Duplicate,
                "a member of the object comes twice",
                again.key.offset(self.cx),
            )),
            // X.697 27.3.4: `null` may stand for a member that is absent.
            None if value.0 == "null" && member.optional && !table.admits_null(index) => Ok(None),
            None => Ok(Some(())),
        }
    }

    fn end_member(&mut self, _: Member, (): ()) -> Step {
        Ok(())
    }

    fn begin_group(
        &mut self,
        parent: &mut Frame<'de>,
        _: Member,
        group: impl Members,
    ) -> Step<Option<Frame<'de>>> {
        let member = |property: &Property<'_>| group.named(&property.name);
        let present = parent.properties.iter().any(|property| {
            member(property)
                .is_some_and(|index| property.value.0 != "null" || group.admits_null(index))
        });
        if !present {
            parent.properties.retain(|property| member(property).is_none());
        }
        Ok(present
            .then(|| Frame { properties: core::mem::take(&mut parent.properties), at: parent.at }))
    }

    fn end_group(&mut self, parent: &mut Frame<'de>, group: Frame<'de>) {
        *parent = group;
    }

    /// Unknown additions are kept as the text of their members, with commas between them.
    fn unknown_additions<T>(
        &mut self,
        frame: &mut Frame<'de>,
        _: impl Members,
        _: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        let Some(first) = frame.properties.first() else { return Ok(None) };
        self.next = Ok(first.key);
        let members: Vec<_> =
            frame.properties.drain(..).map(|each| [each.key.0, each.value.0].join(":")).collect();
        take(self.found(members.join(",").as_bytes()), Additions::plain(R::ID)).map(Some)
    }

    fn end_sequence(&mut self, frame: &mut Frame<'de>, _: impl Members) -> Step {
        frame.properties.first().map_or(Ok(()), |extra| {
            Err(extra.key.refuse(self.cx, "the type has no member with this identifier"))
        })
    }

    fn choice(&mut self, table: impl Members) -> Step<usize> {
        let value = self.value()?;
        let properties = value.object(self.cx)?;
        let [property] = properties.as_slice() else {
            return Err(
                value.refuse(self.cx, "expected an object with just one member, the alternative")
            );
        };
        match table.named(&property.name) {
            Some(index) => {
                self.next = Ok(property.value);
                Ok(index)
            }
            None if table.head().extensible => Ok(usize::MAX),
            None => Err(property
                .key
                .refuse(self.cx, "the type has no alternative with this identifier")),
        }
    }

    fn begin_alternative(&mut self, _: Member) -> Step {
        Ok(())
    }

    fn end_alternative(&mut self, _: Member, (): ()) -> Step {
        Ok(())
    }

    fn unknown_alternative<T>(
        &mut self,
        _: impl Members,
        take: impl Take<'de, T, Alternative>,
    ) -> Step<T> {
        take(self.found(self.value()?.0.as_bytes()), Alternative { rules: R::ID, index: 0 })
    }

    fn begin_list(&mut self, _: Tag, _: &Constraints<'_>) -> Step<Self::List> {
        Ok(self.value()?.array(self.cx)?.into_iter())
    }

    fn estimate(&self, list: &Self::List, _: bool) -> Estimate {
        Estimate { promised: list.len(), reserve: list.len() }
    }

    fn next_element(&mut self, list: &mut Self::List, _: &Constraints<'_>) -> Step<bool> {
        Ok(list.next().map(|element| self.next = Ok(Json(element.get()))).is_some())
    }

    fn end_list(&mut self, _: Self::List, _: &Constraints<'_>) -> Step {
        Ok(())
    }
}
