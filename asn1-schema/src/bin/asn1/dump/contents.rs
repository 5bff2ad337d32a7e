//! What is shown of an element beside its tag. The runtime's decoders read the values.

use std::io::Write;

use asn1_core::__private::Tag;
use asn1_core::{
    Allow, Any, Asn1Decode, Ber, BitString, Error, ErrorKind, GeneralizedTime, Integer, Oid,
    Options, RelativeOid, UtcTime,
};

use super::elements::Element;
use super::oid_names;
use super::page::{NOTE, Page};
use crate::terminal::{is_unsafe, push_quoted};

pub const OCTETS_PER_LINE: usize = 32;
const UNIVERSAL_STRING: Tag = Tag::universal(28);
const BMP_STRING: Tag = Tag::universal(30);
const CONSTRUCTED: u8 = 0x20;

/// Writes the value of `element`. Gives the octets that are to be shown in hex below its line, and
/// why the contents are no value of the type that the tag names.
pub fn show<'a>(page: &mut Page, element: &Element<'a>) -> (&'a [u8], Option<String>) {
    let (tag, contents) = (element.header.tag, element.contents());
    let mut line = Line { page, below: &[] };
    let mut fault = None;
    if tag.is_none() {
    } else if element.header.constructed {
        if !matches!(tag, Tag::SEQUENCE | Tag::SET) && tag.universal_name().is_some() {
            line.note("constructed");
            fault = check_form(tag, CONSTRUCTED).err();
        }
    } else if element.encapsulates {
        line.note("encapsulates");
    } else if !element.whole {
        if !contents.is_empty() {
            line.untyped(contents);
        }
    } else if let Err(error) = line.typed(element) {
        line.untyped(contents);
        fault = Some(error);
    }
    (line.below, fault.map(|error| crate::wording::reason(&error)))
}

/// Whether the type with a universal `tag` can have `form`, whatever its contents.
fn check_form(tag: Tag, form: u8) -> Result<(), Error> {
    Any::from_encoded::<Ber>([tag.octet() | form, 0]).map(drop)
}

fn decode<'a, T: Asn1Decode<'a>>(encoding: &'a [u8]) -> Result<T, Error> {
    const OPTIONS: Options = Options::new().allow(Allow::LONG_TAGS);
    OPTIONS.decode::<Ber, T>(encoding)
}

/// The value of an integer of one to eight octets, none of them needless (X.690 8.3.2). A call of
/// a decoder for each would take a fifth of the time.
fn small_integer(contents: &[u8]) -> Option<i64> {
    match contents {
        [0, 0..=0x7f, ..] | [0xff, 0x80..=0xff, ..] => None,
        [first, rest @ ..] if rest.len() < 8 => Some(
            rest.iter().fold((*first as i8).into(), |value, octet| value << 8 | i64::from(*octet)),
        ),
        _ => None,
    }
}

struct Line<'p, 'a> {
    page: &'p mut Page,
    below: &'a [u8],
}

impl<'a> Line<'_, 'a> {
    /// The page, after the space before a value.
    fn value(&mut self) -> &mut Page {
        self.page.push(" ");
        self.page
    }

    fn note(&mut self, note: &str) {
        self.page.remark(&NOTE, |page| page.push(note));
    }

    fn note_bits(&mut self, count: usize) {
        self.page.remark(&NOTE, |page| {
            page.number(count as u64);
            page.push(" bits");
        });
    }

    fn octets(&mut self, octets: &'a [u8]) {
        match octets.len() {
            0 => {}
            1..=OCTETS_PER_LINE => self.value().hex(octets),
            _ => self.below = octets,
        }
    }

    fn text(&mut self, text: &[u8]) {
        push_quoted(&mut self.value().text, text);
    }

    /// Writes nothing if it fails.
    fn typed(&mut self, element: &Element<'a>) -> Result<(), Error> {
        let (encoding, contents) = (element.encoding, element.contents());
        match element.header.tag {
            tag if tag.class() != 0 => self.untyped(contents),
            Tag::NULL => decode::<()>(encoding)?,
            Tag::BOOLEAN => {
                let value = if decode(encoding)? { "TRUE" } else { "FALSE" };
                self.value().push(value);
            }
            // X.690 8.4: an ENUMERATED is encoded as an INTEGER is.
            Tag::INTEGER | Tag::ENUMERATED => match small_integer(contents) {
                Some(value) => {
                    self.value().push(if value < 0 { "-" } else { "" });
                    self.page.number(value.unsigned_abs());
                }
                None => self.large_integer(element)?,
            },
            // A REAL that no `f64` can hold is still a good one.
            Tag::REAL => match decode::<f64>(encoding) {
                Ok(real) => _ = write!(self.value().text, "{real:?}"),
                Err(error) if error.kind() == ErrorKind::Overflow => self.octets(contents),
                Err(error) => return Err(error),
            },
            Tag::BIT_STRING => self.bits(&decode(encoding)?, contents),
            Tag::OID => {
                let start = self.page.text.len() + " ".len();
                self.arcs(decode::<Oid<&[u8]>>(encoding)?.arcs());
                let name = str::from_utf8(&self.page.text[start..]).ok().and_then(oid_names::of);
                name.into_iter().for_each(|name| self.note(name));
            }
            Tag::RELATIVE_OID => self.arcs(decode::<RelativeOid<&[u8]>>(encoding)?.arcs()),
            Tag::UTC_TIME => self.time(decode::<UtcTime>(encoding)?.into(), contents),
            Tag::GENERALIZED_TIME => self.time(decode(encoding)?, contents),
            BMP_STRING => self.wide_text(contents, 2),
            UNIVERSAL_STRING => self.wide_text(contents, 4),
            // The other character strings, and the types that are defined as such.
            tag if matches!(tag.number(), 7 | 12 | 14 | 18..=22 | 25..=27) => self.text(contents),
            tag => {
                if tag != Tag::OCTET_STRING && tag.is_short() {
                    check_form(tag, 0)?;
                }
                self.untyped(contents);
            }
        }
        Ok(())
    }

    /// Text if that is all that they hold, or else hex.
    fn untyped(&mut self, contents: &'a [u8]) {
        let is_plain = |c: char| !is_unsafe(c) || matches!(c, '\t' | '\r' | '\n');
        match str::from_utf8(contents) {
            Ok("") => self.text(contents),
            // One or two octets are more often a number that happens to be printable.
            Ok(text) if text.len() <= 2 && !text.contains(is_unsafe) => {
                self.octets(contents);
                self.page.remark(&NOTE, |page| push_quoted(&mut page.text, contents));
            }
            Ok(text) if text.len() > 2 && text.chars().all(is_plain) => self.text(contents),
            _ => self.octets(contents),
        }
    }

    fn large_integer(&mut self, element: &Element<'a>) -> Result<(), Error> {
        let Element { header, encoding, .. } = *element;
        let after_tag = &encoding[1 + usize::from(header.long_tag)..];
        let retagged =
            (header.tag != Tag::INTEGER).then(|| [&[Tag::INTEGER.octet()], after_tag].concat());
        let value = decode::<Integer<&[u8]>>(retagged.as_deref().unwrap_or(encoding))?;
        self.octets(element.contents());
        match value.unsigned_bytes() {
            Some(all @ [first, ..]) => {
                self.note_bits(8 * all.len() - first.leading_zeros() as usize)
            }
            _ => self.note("negative"),
        }
        Ok(())
    }

    fn bits(&mut self, value: &BitString, contents: &'a [u8]) {
        if value.len() > 32 {
            self.octets(&contents[1..]);
            return self.note_bits(value.len());
        }
        self.value().push("'");
        self.page.text.extend(value.iter().map(|bit| b'0' + u8::from(bit)));
        self.page.push("'B");
    }

    fn arcs(&mut self, arcs: impl Iterator<Item = u128>) {
        let mut before = b' ';
        for arc in arcs {
            self.page.text.push(std::mem::replace(&mut before, b'.'));
            match u64::try_from(arc) {
                Ok(small) => self.page.number(small),
                Err(_) => self.page.push(&arc.to_string()),
            }
        }
    }

    fn time(&mut self, value: GeneralizedTime, contents: &[u8]) {
        let (century, year) = ((value.year() / 100) as u8, (value.year() % 100) as u8);
        let pairs = [
            century,
            year,
            value.month(),
            value.day(),
            value.hour(),
            value.minute(),
            value.second(),
        ];
        let mut text = *b"YYYY-MM-DD hh:mm:ss";
        for (at, pair) in [0, 2, 5, 8, 11, 14, 17].into_iter().zip(pairs) {
            (text[at], text[at + 1]) = (b'0' + pair / 10, b'0' + pair % 10);
        }
        self.text(contents);
        self.page.remark(&NOTE, |page| page.text.extend_from_slice(&text));
    }

    /// Text with `width` octets for each character, or hex if it is not that.
    fn wide_text(&mut self, contents: &'a [u8], width: usize) {
        let character = |octets: &[u8]| {
            let code = octets.iter().fold(0, |code, octet| code << 8 | u32::from(*octet));
            char::from_u32(code).filter(|_| octets.len() == width)
        };
        match contents.chunks(width).map(character).collect::<Option<String>>() {
            Some(text) => self.text(text.as_bytes()),
            None => self.octets(contents),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_small_integer_is_what_the_decoder_gives() {
        let mut random = fastrand::Rng::with_seed(690);
        for _ in 0..20_000 {
            let len = random.u8(..=9);
            let octet = |_| [0, 0x7f, 0x80, 0xff, random.u8(..)][random.usize(..5)];
            let encoding: Vec<u8> = [2, len].into_iter().chain((0..len).map(octet)).collect();
            assert_eq!(super::small_integer(&encoding[2..]), super::decode(&encoding).ok());
        }
    }
}
