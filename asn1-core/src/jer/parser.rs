//! The tokens of JSON, one at a time.
//!
//! `jiter` reads them. It is given the input anew for each, so that a decoder can go back to a
//! member that it has set aside. Where a separator or an expected name stands without white space
//! or escapes, a comparison takes the place of that call.

use alloc::vec::Vec;
use core::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, NumberAny, NumberInt};

use super::buffers::Buffers;
use crate::codec::{Context, Fail, Input, Step};
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints};

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The objects of a BIT STRING, a REAL and `_encoded` are no levels of nesting, and go this deep.
const UNCOUNTED_LEVELS: usize = 2;

/// An array or object of fewer bytes is not worth remembering.
const SHORT_VALUE: usize = 64;

pub struct Parser<'c, 'de> {
    pub(super) cx: &'c Context<'de>,
    /// The message, or the contents of a `CONTAINING` that came as hex.
    pub(super) input: Input<'de>,
    /// Before a value this is its first byte, and after one its end.
    pub(super) pos: usize,
    /// Where the outermost value starts.
    pub(super) start: usize,
    pub(super) buffers: Buffers<'c>,
    /// The arrays and objects that have been passed over, by their starts. With them a value is
    /// not passed over again for each level at which it is set aside.
    passed: Vec<Range<usize>>,
}

/// Where the last string is: in the input, or if it had escapes in the buffer.
#[derive(Clone)]
pub(super) struct Text(Option<Range<usize>>);

impl<'c, 'de> Parser<'c, 'de> {
    #[inline]
    pub(super) fn new(cx: &'c Context<'de>, input: Input<'de>) -> Self {
        let pos = if input.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let mut parser =
            Self { cx, input, pos, start: 0, buffers: Buffers::new(cx), passed: Vec::new() };
        parser.pass_space();
        parser.start = parser.pos;
        parser
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &[u8] {
        self.input.get(self.pos..).unwrap_or(&[])
    }

    /// The `len` bytes that are next, if there are so many.
    #[inline(always)]
    fn ahead(&self, len: usize) -> Option<&[u8]> {
        self.input.get(self.pos..)?.get(..len)
    }

    /// The byte that is next, or 0.
    #[inline(always)]
    pub(super) fn peek(&self) -> u8 {
        self.input.get(self.pos).copied().unwrap_or(0)
    }

    pub(super) fn slice(&self, range: Range<usize>) -> &[u8] {
        self.input.get(range).unwrap_or(&[])
    }

    #[inline(always)]
    pub(super) fn pass_space(&mut self) {
        #[inline(never)]
        fn len_of_space(input: &[u8]) -> usize {
            let mut jiter = Jiter::new(input);
            let _ = jiter.peek();
            jiter.current_index()
        }
        if let Some(0..=b' ') = self.input.get(self.pos) {
            self.pos += len_of_space(self.rest());
        }
    }

    /// Passes `text` if it is next.
    #[inline(always)]
    pub(super) fn eat(&mut self, text: &[u8]) -> bool {
        let found = self.ahead(text.len()) == Some(text);
        if found {
            self.pos += text.len();
        }
        found
    }

    #[cold]
    pub(super) fn refuse(&self, text: &'static str, at: usize) -> Fail {
        self.cx.fail(ErrorKind::Malformed, text, at)
    }

    #[cold]
    fn ends_early(&self) -> Fail {
        match self.input {
            Input::Borrowed(all) => {
                self.cx.fail(ErrorKind::Truncated, "the input ends early", all.len())
            }
            Input::Owned(_) => self.not_json(self.input.len()),
        }
    }

    #[cold]
    fn not_json(&self, at: usize) -> Fail {
        match self.input {
            Input::Borrowed(_) => self.refuse("the input is not valid JSON", at),
            Input::Owned(_) => self.refuse("the hex digits of a CONTAINING do not hold JSON", at),
        }
    }

    /// Records what `jiter` found wrong with the token at the position.
    #[cold]
    #[inline(never)]
    fn fault(&self, error: JiterError) -> Fail {
        use JsonErrorType::*;
        let at = (self.pos + error.index).min(self.input.len().saturating_sub(1));
        match error.error_type {
            JiterErrorType::JsonError(
                EofWhileParsingList
                | EofWhileParsingObject
                | EofWhileParsingString
                | EofWhileParsingValue,
            ) => self.ends_early(),
            JiterErrorType::JsonError(
                LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape,
            ) => self.refuse("an escape is not a Unicode character", at),
            _ => self.not_json(at),
        }
    }

    /// The error for a value that is not what `text` expects, unless it is no JSON at all.
    #[cold]
    #[inline(never)]
    pub(super) fn unexpected(&mut self, text: &'static str) -> Fail {
        let at = self.pos;
        self.pass_value(self.cx.max_depth).err().unwrap_or_else(|| self.refuse(text, at))
    }

    /// Checks that the next value starts with `first`.
    #[inline(always)]
    pub(super) fn expect(&mut self, first: u8, text: &'static str) -> Step {
        if self.peek() == first { Ok(()) } else { Err(self.unexpected(text)) }
    }

    #[inline(always)]
    fn token<T>(&mut self, read: impl FnOnce(&mut Jiter<'_>) -> Result<T, JiterError>) -> Step<T> {
        let input = self.input.get(self.pos..).unwrap_or(&[]);
        let (value, len) = self.buffers.unescaping(input, read).map_err(|e| self.fault(e))?;
        self.pos += len;
        Ok(value)
    }

    #[inline]
    pub(super) fn boolean(&mut self) -> Step<bool> {
        if self.eat(b"true") {
            Ok(true)
        } else if self.eat(b"false") {
            Ok(false)
        } else {
            Err(self.unexpected("expected true or false"))
        }
    }

    pub(super) fn string(&mut self) -> Step<Text> {
        self.expect(b'"', "expected a JSON string")?;
        if self.cx.must_wipe() {
            self.buffers.expect_secret(&self.input, self.pos);
        }
        let start = self.pos + 1;
        let len = self.token(|jiter| jiter.known_str().map(str::len))?;
        // Every escape is longer than its character.
        Ok(Text((start + len + 1 == self.pos).then_some(start..start + len)))
    }

    /// The UTF-8 of the last string.
    #[inline]
    pub(super) fn text(&self, Text(place): Text) -> &[u8] {
        place.map_or(&self.buffers.unescaped, |range| self.slice(range))
    }

    /// Gives a string to `then`.
    #[inline]
    pub(super) fn with_str<T>(&mut self, then: impl FnOnce(&str) -> T) -> Step<T> {
        self.expect(b'"', "expected a JSON string")?;
        self.token(|jiter| jiter.known_str().map(then))
    }

    /// Reads a string of hex digits into the buffer for octets.
    pub(super) fn hex(&mut self) -> Step {
        let at = self.pos;
        let digits = match self.string()? {
            Text(Some(range)) => &self.input[range],
            Text(None) => &self.buffers.unescaped[..],
        };
        match base16ct::mixed::decode(digits, self.buffers.octets.room(digits.len() / 2, self.cx)) {
            Ok(_) => Ok(()),
            Err(_) => Err(self.refuse("expected pairs of hex digits", at)),
        }
    }

    /// Reads a string as BER has it. `None` if that is not UTF-8, and so in the buffer for octets.
    #[inline]
    pub(super) fn units(&mut self, c: &Constraints<'_>) -> Step<Option<Text>> {
        let (at, text) = (self.pos, self.string()?);
        match c.charset.transcoded_width() {
            Some(width) => self.widen(text, c.charset, width, at).map(|()| None),
            None => Ok(Some(text)),
        }
    }

    fn widen(&mut self, Text(place): Text, charset: Charset, width: usize, at: usize) -> Step {
        let text = place.map_or(&self.buffers.unescaped[..], |range| &self.input[range]);
        let text = str::from_utf8(text).unwrap_or_default();
        if !charset.has_all(text) {
            let text = "a character is not in the string type";
            return Err(self.cx.fail(ErrorKind::Constraint, text, at));
        }
        let chars = text.chars();
        let room = self.buffers.octets.room(width * chars.clone().count(), self.cx);
        for (unit, c) in room.chunks_exact_mut(width).zip(chars) {
            unit.copy_from_slice(&u32::from(c).to_be_bytes()[4 - width..]);
        }
        Ok(())
    }

    /// The number that is next, if it is whole and short, and is followed by something.
    pub(super) fn short_integer(&mut self) -> Option<i64> {
        let rest = self.rest();
        let mut jiter = Jiter::new(rest);
        match jiter.known_number(jiter::Peek::new(*rest.first()?)) {
            Ok(NumberAny::Int(NumberInt::Int(value))) if jiter.current_index() < rest.len() => {
                self.pos += jiter.current_index();
                Some(value)
            }
            _ => None,
        }
    }

    /// The text of a number. `text` says what is expected if there is none.
    pub(super) fn number(&mut self, text: &'static str) -> Step<&str> {
        let at = self.pos;
        if !matches!(self.peek(), b'-' | b'0'..=b'9') {
            return Err(self.unexpected(text));
        }
        self.pass_number()?;
        // The rest of its digits may be what is missing.
        if self.pos == self.input.len() && at != self.start {
            return Err(self.ends_early());
        }
        Ok(str::from_utf8(self.slice(at..self.pos)).unwrap_or_default())
    }

    /// The digits of a number that has neither a fraction nor an exponent (X.697 21).
    pub(super) fn digits(&mut self) -> Step<&str> {
        const WHOLE: &str = "expected a whole number";
        let (cx, at) = (self.cx, self.pos);
        let number = self.number(WHOLE)?;
        let is_whole = !number.contains(['.', 'e', 'E']);
        if is_whole { Ok(number) } else { Err(cx.fail(ErrorKind::Malformed, WHOLE, at)) }
    }

    fn pass_number(&mut self) -> Step {
        // `jiter` stops at 4300 digits, and an INTEGER may have more. It is left the last one.
        if let [b'1'..=b'9', later @ ..] | [b'-', b'1'..=b'9', later @ ..] = self.rest() {
            let more = later.iter().take_while(|octet| octet.is_ascii_digit()).count();
            self.pos = self.input.len() - later.len() + more - 1;
        }
        self.token(|jiter| jiter.next_number_bytes().map(drop))
    }

    /// Passes the string `text` if it is next, without escapes.
    #[inline(always)]
    pub(super) fn eat_string(&mut self, text: &str) -> bool {
        let string = self.ahead(text.len() + 2);
        let found = matches!(string, Some([b'"', own @ .., b'"']) if own == text.as_bytes());
        self.pos += if found { text.len() + 2 } else { 0 };
        found
    }

    /// Goes to the value of the next member if that has `name`, and no white space or escape is
    /// before its colon. The `first` member follows the brace, and any other a value.
    #[inline(always)]
    pub(super) fn eat_name(&mut self, first: bool, name: &str) -> bool {
        let Some([opening, b'"', own @ .., b'"', b':']) = self.ahead(name.len() + 4) else {
            return false;
        };
        let found = *opening == if first { b'{' } else { b',' } && own == name.as_bytes();
        if found {
            self.pos += name.len() + 4;
            self.pass_space();
        }
        found
    }

    /// Goes to the value of the next member and gives `then` its name, or passes the object's end.
    #[inline]
    pub(super) fn name<T>(&mut self, first: bool, then: impl FnOnce(&str) -> T) -> Step<Option<T>> {
        let found = self.token(|jiter| {
            let name = if first { jiter.known_object() } else { jiter.next_key() };
            Ok(name?.map(then))
        })?;
        if found.is_some() {
            self.pass_space();
        }
        Ok(found)
    }

    /// Where the name starts that [`Self::name`] has read from the position `before`.
    pub(super) fn start_of_name(&self, before: usize) -> usize {
        before + self.input[before..].iter().take_while(|octet| **octet != b'"').count()
    }

    /// Goes to the value of an object's first member, if that has `name`. Else it does not move.
    pub(super) fn enter(&mut self, name: &str) -> Step<bool> {
        let at = self.pos;
        let found = self.peek() == b'{' && self.name(true, |own| own == name)? == Some(true);
        if !found {
            self.pos = at;
        }
        Ok(found)
    }

    /// Passes the end of an object. `text` says what is wrong if a member is there instead.
    #[inline]
    pub(super) fn leave(&mut self, text: &'static str) -> Step {
        if self.eat(b"}") { Ok(()) } else { self.leave_plainly(text) }
    }

    fn leave_plainly(&mut self, text: &'static str) -> Step {
        let before = self.pos;
        match self.name(false, |_| ())? {
            Some(()) => Err(self.refuse(text, self.start_of_name(before))),
            None => Ok(()),
        }
    }

    /// Reads an object whose members are among `names`, each at most once. `read` is given the
    /// index of each, to read its value. `text` says what is expected.
    pub(super) fn record<const N: usize>(
        &mut self,
        names: [&str; N],
        text: &'static str,
        mut read: impl FnMut(&mut Self, usize) -> Step,
    ) -> Step<[bool; N]> {
        self.expect(b'{', text)?;
        let (at, mut seen, mut count) = (self.pos, [false; N], 0);
        loop {
            let index = match names.get(count) {
                Some(name) if self.eat_name(count == 0, name) => Some(count),
                _ => match self.name(count == 0, |own| names.iter().position(|it| *it == own))? {
                    Some(index) => index,
                    None => return Ok(seen),
                },
            };
            let index = index.filter(|index| !seen[*index]).ok_or_else(|| self.refuse(text, at))?;
            (seen[index], count) = (true, count + 1);
            read(self, index)?;
        }
    }

    /// Goes to the next element, or passes the array's end. The `first` follows the bracket.
    #[inline]
    pub(super) fn element(&mut self, first: bool) -> Step<bool> {
        let (more, len) = match (self.rest(), first) {
            ([b'[', b']', ..], true) => (false, 2),
            ([b']', ..], false) => (false, 1),
            ([b'[', b'!'..=b'~', ..], true) => (true, 1),
            ([b',', next @ b'!'..=b'~', ..], false) if *next != b']' => (true, 1),
            _ => return self.element_plainly(first),
        };
        self.pos += len;
        Ok(more)
    }

    fn element_plainly(&mut self, first: bool) -> Step<bool> {
        let next = self.token(|jiter| if first { jiter.known_array() } else { jiter.array_step() });
        Ok(next?.is_some())
    }

    /// Checks a value of any type, in which `levels` of nesting are allowed, and goes to its end.
    pub(super) fn pass_value(&mut self, levels: u32) -> Step {
        if !matches!(self.peek(), b'[' | b'{') {
            return self.pass_scalar();
        }
        if let Ok(index) = self.passed.binary_search_by_key(&self.pos, |known| known.start) {
            self.pos = self.passed[index].end;
            return Ok(());
        }
        let old = self.passed.len();
        let is_sorted = self.passed.last().is_none_or(|last| last.start < self.pos);
        let result = self.pass_nested((levels as usize).saturating_add(UNCOUNTED_LEVELS));
        if result.is_err() || !is_sorted {
            self.passed.truncate(old);
        }
        result
    }

    fn pass_scalar(&mut self) -> Step {
        match self.peek() {
            b'"' => {
                self.buffers.expect_secret(&self.input, self.pos);
                self.string().map(drop)
            }
            b'-' | b'0'..=b'9' => self.pass_number(),
            _ => self.token(|jiter| jiter.next_skip()),
        }
    }

    /// Until an array or object ends, its entry in `passed` has the index of the one around it.
    fn pass_nested(&mut self, levels: usize) -> Step {
        let (mut open, mut depth) = (0, 0);
        loop {
            let mut first = matches!(self.peek(), b'[' | b'{');
            if !first {
                self.pass_scalar()?;
            } else if depth == levels {
                return Err(self.cx.too_deep(self.pos));
            } else {
                self.passed.push(self.pos..open);
                (open, depth) = (self.passed.len() - 1, depth + 1);
            }
            loop {
                let Range { start, end: outer } = self.passed[open];
                let more = match self.input[start] {
                    b'[' => self.element(first)?,
                    _ => self.name(first, |_| ())?.is_some(),
                };
                if more {
                    break;
                }
                self.passed[open].end = self.pos;
                if self.pos - start < SHORT_VALUE {
                    self.passed.truncate(open);
                }
                (open, depth, first) = (outer, depth - 1, false);
                if depth == 0 {
                    return Ok(());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::RuleId;
    use crate::options::Options;

    #[test]
    fn what_is_inside_a_value_that_has_been_passed_is_not_read_again() {
        let inner = ["[", &"1,".repeat(SHORT_VALUE), "[]]"].concat();
        let json = ["[[", &inner, "],", &inner, "]"].concat();
        let spoilt = json.replace('1', "x");
        let cx = Context::new(&Options::new(), RuleId::Jer, json.as_bytes());
        let mut parser = Parser::new(&cx, Input::Borrowed(cx.input));
        assert!(parser.pass_value(8).is_ok());
        // Any reading of this would fail.
        parser.input = Input::Borrowed(spoilt.as_bytes());
        let len = inner.len();
        for (start, end) in [(1, len + 3), (2, len + 2), (len + 4, 2 * len + 4)] {
            parser.pos = start;
            assert_eq!((parser.pass_value(8).is_ok(), parser.pos), (true, end));
        }
        assert_eq!(parser.passed.len(), 4);
    }
}
