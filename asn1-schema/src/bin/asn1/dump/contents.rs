//! What is shown of an element beside its tag. The runtime's decoders read the values.

use asn1_core::__private::Tag;
use asn1_core::{
    Any, Asn1Decode, Ber, BitString, Error, ErrorKind, GeneralizedTime, Integer, Oid, RelativeOid,
    UtcTime,
};

use super::elements::Element;
use super::oid_names;
use crate::terminal::{is_unsafe, quoted};

const UNIVERSAL_STRING: Tag = Tag::universal(28);
const BMP_STRING: Tag = Tag::universal(30);

#[derive(Default)]
pub struct Shown<'a> {
    pub value: String,
    /// To be shown in hex.
    pub octets: &'a [u8],
    pub note: Option<String>,
    /// Why the contents are no value of the type that the tag names.
    pub fault: Option<String>,
}

impl<'a> Shown<'a> {
    fn value(value: impl ToString) -> Self {
        Self { value: value.to_string(), ..Self::default() }
    }

    fn octets(octets: &'a [u8]) -> Self {
        Self { octets, ..Self::default() }
    }

    fn noted(self, note: Option<impl ToString>) -> Self {
        Self { note: note.map(|note| note.to_string()), ..self }
    }
}

pub fn of<'a>(element: &Element<'a>) -> Shown<'a> {
    let (tag, contents) = (element.header.tag, element.contents());
    if tag.is_none() {
        Shown::default()
    } else if element.header.constructed {
        constructed(element)
    } else if element.encapsulates {
        Shown::default().noted(Some("encapsulates"))
    } else if !element.whole {
        if contents.is_empty() { Shown::default() } else { untyped(contents) }
    } else {
        typed(element)
            .unwrap_or_else(|error| Shown { fault: Some(cause(&error)), ..untyped(contents) })
    }
}

/// The words of `error`, without its path and its offset in the element.
fn cause(error: &Error) -> String {
    let text = crate::without_offset(error);
    text.strip_prefix(&format!("{}: ", error.path())).unwrap_or(&text).to_owned()
}

fn constructed<'a>(element: &Element<'a>) -> Shown<'a> {
    let tag = element.header.tag;
    if tag.universal_name().is_none() || matches!(tag, Tag::SEQUENCE | Tag::SET) {
        return Shown::default();
    }
    // Without its contents, which the walk comes to, only its form is judged.
    let fault = Any::from_encoded::<Ber>([element.encoding[0], 0]).err().map(|error| cause(&error));
    Shown { fault, ..Shown::default().noted(Some("constructed")) }
}

fn typed<'a>(element: &Element<'a>) -> Result<Shown<'a>, Error> {
    let (encoding, contents) = (element.encoding, element.contents());
    Any::from_encoded::<Ber>(encoding)?;
    Ok(match element.header.tag {
        Tag::NULL => <()>::decode::<Ber>(encoding).map(|()| Shown::default())?,
        Tag::BOOLEAN => Shown::value(if bool::decode::<Ber>(encoding)? { "TRUE" } else { "FALSE" }),
        Tag::INTEGER => integer(&Integer::decode::<Ber>(encoding)?, contents),
        // X.690 8.4: it is encoded as an INTEGER is.
        Tag::ENUMERATED => {
            let retagged = [&[Tag::INTEGER.octet()], &encoding[1..]].concat();
            integer(&Integer::decode::<Ber>(&retagged)?, contents)
        }
        // A REAL that no `f64` can hold is still a good one.
        Tag::REAL => match f64::decode::<Ber>(encoding) {
            Err(error) if error.kind() == ErrorKind::Overflow => Shown::octets(contents),
            real => Shown::value(format!("{:?}", real?)),
        },
        Tag::BIT_STRING => bits(&BitString::decode::<Ber>(encoding)?, contents),
        Tag::OID => {
            let dotted = <Oid>::decode::<Ber>(encoding)?.to_string();
            Shown::value(&dotted).noted(oid_names::of(&dotted))
        }
        Tag::RELATIVE_OID => Shown::value(<RelativeOid>::decode::<Ber>(encoding)?),
        Tag::UTC_TIME => time(UtcTime::decode::<Ber>(encoding)?.into(), contents),
        Tag::GENERALIZED_TIME => time(GeneralizedTime::decode::<Ber>(encoding)?, contents),
        BMP_STRING => wide_text(contents, 2),
        UNIVERSAL_STRING => wide_text(contents, 4),
        // The other character strings, and the types that are defined as such.
        tag if tag.class() == 0 && matches!(tag.number(), 7 | 12 | 14 | 18..=22 | 25..=27) => {
            Shown::value(quoted(contents))
        }
        _ => untyped(contents),
    })
}

/// Text if that is all that they hold, or else hex.
fn untyped(contents: &[u8]) -> Shown<'_> {
    let is_plain = |c: char| !is_unsafe(c) || matches!(c, '\t' | '\r' | '\n');
    match str::from_utf8(contents) {
        Ok("") => Shown::value("\"\""),
        // One or two octets are more often a number that happens to be printable.
        Ok(text) if text.len() <= 2 && !text.contains(is_unsafe) => {
            Shown::octets(contents).noted(Some(quoted(contents)))
        }
        Ok(text) if text.len() > 2 && text.chars().all(is_plain) => Shown::value(quoted(contents)),
        _ => Shown::octets(contents),
    }
}

fn integer<'a>(value: &Integer, contents: &'a [u8]) -> Shown<'a> {
    match value.unsigned_bytes() {
        _ if contents.len() <= 8 => Shown::value(value),
        Some(magnitude @ [first, ..]) => {
            let bits = 8 * magnitude.len() - first.leading_zeros() as usize;
            Shown::octets(contents).noted(Some(format!("{bits} bits")))
        }
        _ => Shown::octets(contents).noted(Some("negative")),
    }
}

fn bits<'a>(value: &BitString, contents: &'a [u8]) -> Shown<'a> {
    match value.len() {
        0..=32 => Shown::value(format!("'{value}'B")),
        len => Shown::octets(&contents[1..]).noted(Some(format!("{len} bits"))),
    }
}

fn time<'a>(value: GeneralizedTime, contents: &[u8]) -> Shown<'a> {
    let date = format!("{:04}-{:02}-{:02}", value.year(), value.month(), value.day());
    let time = format!("{:02}:{:02}:{:02}", value.hour(), value.minute(), value.second());
    Shown::value(quoted(contents)).noted(Some(format!("{date} {time}")))
}

/// Text with `width` octets for each character, or hex if it is not that.
fn wide_text(contents: &[u8], width: usize) -> Shown<'_> {
    let character = |octets: &[u8]| {
        let code = octets.iter().fold(0, |code, octet| code << 8 | u32::from(*octet));
        char::from_u32(code).filter(|_| octets.len() == width)
    };
    let text: Option<String> = contents.chunks(width).map(character).collect();
    text.map_or_else(|| Shown::octets(contents), |text| Shown::value(quoted(text.as_bytes())))
}
