//! `--from text`.

use asn1_core::dynamic::{Type, Value};
use asn1_core::{ErrorKind, Jer};
use asn1_schema::notation::Reader;

use crate::input::Document;
use crate::wording;

pub struct Notation<'s> {
    pub reader: Reader<'s>,
    /// The type, if the values are to be checked against its constraints here, since no encoder will.
    pub judge: Option<Type<'s>>,
}

impl<'s> Notation<'s> {
    /// The messages of `document`, each with its line. Only the last can be a mistake in the notation.
    pub fn read(&mut self, document: &Document) -> Vec<(usize, Result<Value<'s>, String>)> {
        let refused = |cause: String| Err(format!("cannot read value notation: {cause}"));
        let text = match str::from_utf8(&document.text) {
            _ if document.is_too_long => {
                Err("it is too long; `--max-memory` raises the limit".to_owned())
            }
            Err(error) => {
                Err(format!("the text is not UTF-8 at {}", document.place(error.valid_up_to())))
            }
            Ok(text) => Ok(text),
        };
        let text = match text {
            Ok(text) => text,
            Err(cause) => return vec![(document.start.line, refused(cause))],
        };
        let (mut place, mut passed) = (document.start, 0);
        let messages = self.reader.read(text).into_iter().map(|message| {
            let offset = message.as_ref().map_or_else(|mistake| mistake.offset, |(_, at)| *at);
            place = place.after(&text[std::mem::replace(&mut passed, offset)..offset]);
            let value = match message {
                Ok((value, _)) => match self.judge.map(|ty| ty.encode::<Jer>(&value)) {
                    Some(Err(error)) if error.kind() != ErrorKind::WrongRules => {
                        refused(wording::cause(&error))
                    }
                    _ => Ok(value),
                },
                Err(mistake) => {
                    refused(format!("{mistake} at {place}{}", wording::limit(mistake.kind)))
                }
            };
            (place.line, value)
        });
        messages.collect()
    }

    /// The one message of `document`.
    pub fn single(&mut self, document: &Document) -> Result<Value<'s>, String> {
        let mut messages = self.read(document).into_iter();
        let (_, first) = messages.next().ok_or("the input has no value of the type")?;
        match (first?, messages.next()) {
            (first, None) => Ok(first),
            (_, Some((_, Err(cause)))) => Err(cause),
            (_, Some((line, Ok(_)))) => {
                Err(format!("another value follows at line {line}, and `--many` converts them all"))
            }
        }
    }
}
