//! The values that hold no other.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::parser::{Parser, is_space};
use crate::codec::Step;
use crate::error::ErrorKind;
use crate::spec::{Bits, Charset, Constraints, Wide};
use crate::types::oid::names::well_known_arc;
use crate::types::{Oid, OidBytes, RelativeOid};
use crate::wipe;

const NO_SPACE: &str = "canonical XER has no white space in a value";

impl Parser<'_, '_> {
    /// The contents at hand, without the white space around them.
    #[inline]
    pub(super) fn token(&mut self) -> Step<&[u8]> {
        let at = self.pos;
        self.characters(false)?;
        let token = self.last().trim_ascii();
        if token.len() != self.last().len() {
            self.basic_only(NO_SPACE, at)?;
        }
        Ok(token)
    }

    /// Reads an empty element, and gives `find` its name. `expected` says what it should be.
    #[inline]
    pub(super) fn empty_element<T>(
        &mut self,
        expected: &'static str,
        find: impl FnOnce(&str) -> T,
    ) -> Step<T> {
        let Some(tag) = self.peek_past_space()? else {
            // The input may have ended instead.
            let at = self.pos;
            return Err(self.characters(false).err().unwrap_or_else(|| self.refuse(expected, at)));
        };
        let (found, element) = (find(self.identifier(tag)), self.enter(tag));
        self.leave(element).map(|()| found)
    }

    #[inline]
    pub(super) fn boolean(&mut self) -> Step<bool> {
        const EXPECTED: &str = "expected `<true/>` or `<false/>`";
        let at = self.pos;
        self.empty_element(EXPECTED, |name| name.parse().ok())?
            .ok_or_else(|| self.refuse(EXPECTED, at))
    }

    /// The digits of an INTEGER, with any minus sign.
    #[inline]
    pub(super) fn digits(&mut self) -> Step<&str> {
        let at = self.pos;
        self.token()?;
        let token = self.last().trim_ascii();
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(self.refuse("expected a whole number", at));
        } else if digits[0] == b'0' && token.len() > 1 {
            self.basic_only("canonical XER has no leading zeros in a number", at)?;
        }
        Ok(str::from_utf8(token).unwrap_or_default())
    }

    #[inline]
    pub(super) fn wide(&mut self) -> Step<Wide> {
        let digits = self.digits()?;
        Ok(match (digits.parse::<i64>(), digits.starts_with('-')) {
            (Ok(short), _) => Wide::signed(short.into()),
            (_, true) => digits.parse().map_or(Wide::MIN, Wide::signed),
            (_, false) => digits.parse().map_or(Wide::MAX, Wide::unsigned),
        })
    }

    /// Reads text, and leaves it in `unescaped` without its white space if it had any.
    fn packed_characters(&mut self) -> Step {
        let at = self.pos;
        self.characters(false)?;
        if self.last().iter().any(|octet| is_space(*octet)) {
            self.basic_only(NO_SPACE, at)?;
            if let Some(span) = self.span.take() {
                self.unescaped.0.clear();
                wipe::reserve(&mut self.unescaped.0, span.len());
                self.unescaped.0.extend_from_slice(&self.input[span]);
            }
            self.unescaped.0.retain(|octet| !is_space(*octet));
        }
        Ok(())
    }

    /// The last characters, and `len` zeros in `octets`.
    fn with_room(&mut self, len: usize) -> (&[u8], &mut [u8]) {
        self.octets.0.clear();
        wipe::reserve(&mut self.octets.0, len);
        self.octets.0.resize(len, 0);
        let last = self.span.clone().map_or(&self.unescaped.0[..], |span| &self.input[span]);
        (last, &mut self.octets.0)
    }

    /// Reads hex digits into `octets`.
    pub(super) fn hex(&mut self) -> Step {
        let at = self.pos;
        self.packed_characters()?;
        let (digits, room) = self.with_room(self.last().len() / 2);
        if base16ct::mixed::decode(digits, room).is_err() {
            return Err(self.refuse("expected pairs of hex digits", at));
        } else if self.is_canonical && self.last().iter().any(u8::is_ascii_lowercase) {
            self.basic_only("canonical XER writes hex digits as capitals", at)?;
        }
        Ok(())
    }

    /// Reads zeros and ones into `octets`, and gives the unused bits of the last.
    pub(super) fn bits(&mut self, c: &Constraints<'_>) -> Step<u8> {
        let at = self.pos;
        self.packed_characters()?;
        let len = self.last().len();
        if !self.last().iter().all(|digit| matches!(digit, b'0' | b'1')) {
            return Err(self.refuse("expected zeros and ones", at));
        } else if self.is_canonical && c.named_bits && self.last().ends_with(b"0") {
            let (fault, text) = (crate::Allow::TRAILING_ZEROS, "named bits end in a zero");
            self.cx.tolerate(fault, ErrorKind::NotCanonical, text, at)?;
        }
        let (digits, room) = self.with_room(len.div_ceil(8));
        for (octet, digits) in room.iter_mut().zip(digits.chunks(8)) {
            *octet =
                digits.iter().fold(0, |octet, digit| octet << 1 | digit & 1) << (8 - digits.len());
        }
        Ok(Bits::new(&[], len).unused())
    }

    /// Reads a string into `octets`, as big-endian units of `width` octets.
    pub(super) fn units(&mut self, charset: Charset, width: usize) -> Step {
        let at = self.pos;
        self.characters(true)?;
        let text = str::from_utf8(self.last()).unwrap_or_default();
        if !charset.has_all(text) {
            let text = "a character is not in the string type";
            return Err(self.cx.fail(ErrorKind::Constraint, text, at));
        }
        let (text, room) = self.with_room(width * text.chars().count());
        let text = str::from_utf8(text).unwrap_or_default();
        for (unit, character) in room.chunks_exact_mut(width).zip(text.chars()) {
            unit.copy_from_slice(&u32::from(character).to_be_bytes()[4 - width..]);
        }
        Ok(())
    }

    /// X.680 32.3: arcs with dots between them, each a number, `name(number)` or a known name.
    pub(super) fn oid(&mut self, relative: bool) -> Step<OidBytes> {
        let at = self.pos;
        self.token()?;
        let written = str::from_utf8(self.last().trim_ascii()).unwrap_or_default();
        let has_names = written.contains(char::is_alphabetic);
        let numbers = if has_names { without_names(written, relative) } else { None };
        let text = numbers.as_deref().unwrap_or(written);
        let contents = match relative {
            true => text.parse::<RelativeOid>().map(RelativeOid::into_storage),
            false => text.parse::<Oid>().map(Oid::into_storage),
        };
        let contents = contents.map_err(|fault| self.refuse(fault.reason(), at))?;
        let bytes = contents.as_ref();
        let own =
            || if relative { RelativeOid { bytes }.to_string() } else { Oid { bytes }.to_string() };
        if self.is_canonical && own() != written {
            self.basic_only("canonical XER writes each arc as a plain number", at)?;
        }
        Ok(contents)
    }
}

/// The arcs of `text` as numbers with dots between them.
fn without_names(text: &str, relative: bool) -> Option<String> {
    let mut arcs = Vec::new();
    for arc in text.split('.') {
        let number = arc.split_once('(').map_or(Some(arc), |(_, rest)| rest.strip_suffix(')'))?;
        let known = well_known_arc(&arcs, arc).filter(|_| !relative);
        arcs.push(known.or_else(|| number.parse().ok())?);
    }
    Some(Vec::from_iter(arcs.iter().map(u128::to_string)).join("."))
}
