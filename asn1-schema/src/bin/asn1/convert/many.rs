//! `--many` and `--each`: each value is written as soon as it is read, and a bad one stops no other.

use std::fmt::Display;
use std::io::{self, Read};

use asn1_core::dynamic::Value;
use asn1_core::stream::StreamError;
use asn1_core::{Allow, Ber, ErrorKind};

use super::Source;
use super::console::Console;
use super::notation::Notation;
use super::output::Output;
use super::single::Decoder;
use crate::input::{Documents, Input, Judge, Message, Stream};
use crate::rules::{Records, Syntax};
use crate::{Failure, wording};

/// A byte may take this many characters of text, as in `0x00, `.
const TEXT_PER_BYTE: usize = 6;

struct Many<'a, 's> {
    input: &'a Input,
    output: &'a Output<'s>,
    console: &'a Console,
    /// With the bytes that are still to be skipped.
    records: Records<'a>,
    /// The values that were met, and those of them that were not written.
    met: u64,
    failed: u64,
    has_errors: bool,
}

/// Converts all of `input`. Without `is_many`, only the BER family reads it a piece at a time.
pub fn convert<'s>(
    input: &Input,
    values: &mut Source<'_, 's>,
    records: Records<'_>,
    output: &Output<'s>,
    is_many: bool,
) -> Result<(), Failure> {
    let is_whole = !is_many && !matches!(values, Source::Encoding(decoder) if decoder.rule.is_ber);
    let source = if is_whole { None } else { Some(input.open()?) };
    let console = &source
        .as_ref()
        .map_or_else(|| Console::new(None, true), |it| Console::new(it.len, it.is_typed));
    let mut many = Many { input, output, console, records, met: 0, failed: 0, has_errors: false };
    let outcome = match source {
        Some(source) => match values {
            Source::Encoding(decoder) => many.read(decoder, &mut console.watch(source.reader)),
            Source::Notation(notation) => {
                many.notation(notation, &mut console.watch(source.reader))
            }
        },
        None => values.all(input, |value| many.elements(&"", &value, records.each.unwrap_or(""))),
    };
    console.flush().and(outcome)?;
    let Many { met, failed, .. } = many;
    match failed {
        0 if many.has_errors => Err(Failure::Reported),
        0 => Ok(()),
        _ => Err(Failure::Input(format!("converted {} of {met} {}s", met - failed, many.noun()))),
    }
}

impl<'s> Many<'_, 's> {
    fn noun(&self) -> &'static str {
        if self.records.each.is_some() { "element" } else { "record" }
    }

    fn read(&mut self, decoder: &Decoder<'_, 's>, source: &mut dyn Read) -> Result<(), Failure> {
        let input = self.input;
        let max_text = self.records.max_len.saturating_mul(TEXT_PER_BYTE);
        let unread = |error: io::Error| input.unread(&error);
        if let Some(syntax) = decoder.rule.syntax {
            let mut documents = Documents::new(source, max_text);
            while let Some(document) = documents.next(syntax).map_err(unread)? {
                self.message(
                    &RecordStart { line: Some(document.start.line), offset: 0 },
                    decoder.document(syntax, &document),
                )?;
            }
            return Ok(());
        }
        let records = self.records;
        let is_whole = |bytes: &[u8], is_first| is_whole(records, bytes, is_first);
        let judge = Judge {
            skip: records.skip,
            is_message: &|bytes| bytes.get(records.header..).is_some_and(|it| decoder.fits(it)),
            is_whole: decoder.rule.is_ber.then_some(&is_whole),
        };
        match input.stream(source, &judge, max_text)? {
            Stream::Bytes(mut bytes) => self.stream(decoder, &mut bytes, None),
            Stream::Messages(mut messages) => {
                messages.try_for_each(|it| self.line(decoder, it.map_err(unread)?))
            }
        }
    }

    fn notation(
        &mut self,
        notation: &mut Notation<'s>,
        source: &mut dyn Read,
    ) -> Result<(), Failure> {
        let mut documents =
            Documents::new(source, self.records.max_len.saturating_mul(TEXT_PER_BYTE));
        while let Some(document) =
            documents.next(Syntax::Notation).map_err(|it| self.input.unread(&it))?
        {
            for (line, message) in notation.read(&document) {
                self.message(&RecordStart { line: Some(line), offset: 0 }, message)?;
            }
        }
        Ok(())
    }

    /// Converts a line of hex or base64, or a PEM block.
    fn line(&mut self, decoder: &Decoder<'_, 's>, message: Message) -> Result<(), Failure> {
        let line = message.line;
        let place = RecordStart { line: Some(line), offset: 0 };
        if let Some(fault) = message.fault {
            return self.message(&place, Err(fault));
        }
        let skipped = self.records.skip.min(message.bytes.len() as u64);
        let (mut bytes, skip) = (&message.bytes[skipped as usize..], self.records.skip - skipped);
        self.records.skip = 0;
        let outcome = match bytes.get(self.records.header..) {
            _ if bytes.is_empty() && skipped > 0 => Ok(()),
            _ if decoder.rule.is_ber && !bytes.is_empty() => {
                self.stream(decoder, &mut bytes, Some(line))
            }
            Some(record) => self.message(&place, decoder.record(record)),
            None => self.message(&place, Err("the line ends inside the record header".to_owned())),
        };
        self.records.skip = skip;
        outcome
    }

    /// Converts records that follow each other: all of the input, or one `line`.
    fn stream(
        &mut self,
        decoder: &Decoder<'_, 's>,
        source: &mut dyn Read,
        line: Option<usize>,
    ) -> Result<(), Failure> {
        let Decoder { ty, rule, .. } = *decoder;
        let (records, before, mut outcome) = (self.records, self.met, Ok(()));
        let is_padded = line.is_some() && records.options.allowed().contains(Allow::TRAILING_DATA);
        rule.stream.expect("the rules are binary")(ty, &records, source, &mut |item| {
            outcome = match item {
                Ok((value, offset)) if rule.is_ber => {
                    self.value(&RecordStart { line, offset }, Ok(&value))
                }
                Ok((value, offset)) => self.message(&RecordStart { line, offset }, Ok(value)),

                Err(error)
                    if is_padded
                        && self.met > before
                        && (error.is_fatal() || is_filler(&error)) =>
                {
                    Ok(())
                }
                Err(error) => match error.io_error() {
                    Some(cause) => Err(self.input.unread(cause)),
                    None => self.stream_error(decoder, line, &error),
                },
            };
            outcome.is_ok()
        });
        outcome
    }

    fn stream_error(
        &mut self,
        decoder: &Decoder<'_, 's>,
        line: Option<usize>,
        failure: &StreamError,
    ) -> Result<(), Failure> {
        let (rule, place) = (decoder.rule, RecordStart { line, offset: failure.offset() });
        let error = failure.error().expect("only an error of the source has no cause");
        let mut remedy = wording::remedy(rule, error);
        if is_filler(failure) || (failure.is_fatal() && self.records.each.is_some()) {
            // It is in no record, or in no element.
            let cause =
                format!("cannot decode {}{place}: {}{remedy}", rule.name, wording::cause(error));
            self.has_errors = true;
            return self.console.report(&cause);
        }
        if error.kind() == ErrorKind::LengthLimit && rule.is_ber {
            remedy += ", and `--each PATH` converts a list inside it an element at a time";
        } else if error.kind() == ErrorKind::MemoryLimit {
            remedy = decoder.remedy(error);
        }
        if failure.is_fatal() && line.is_none() && error.kind() != ErrorKind::Truncated {
            remedy += "; the records after it cannot be found";
        }
        let cause = format!("{} of the {}{remedy}", wording::undecoded(rule, error), self.noun());
        self.value(&place, Err(cause))
    }

    /// Writes a whole message, or with `--each` the elements of its list.
    fn message(
        &mut self,
        place: &dyn Display,
        message: Result<Value<'s>, String>,
    ) -> Result<(), Failure> {
        match (message, self.records.each) {
            (Ok(value), Some(path)) => self.elements(place, &value, path),
            (Ok(value), None) => self.value(place, Ok(&value)),
            (Err(cause), None) => self.value(place, Err(cause)),
            (Err(cause), Some(_)) => {
                self.has_errors = true;
                self.console.report(&format!("the record{place}: {cause}"))
            }
        }
    }

    fn elements(
        &mut self,
        place: &dyn Display,
        value: &Value<'s>,
        path: &str,
    ) -> Result<(), Failure> {
        let path = path.trim_start_matches('.');
        match (value, path.split_once('.').unwrap_or((path, ""))) {
            (Value::List(all), ("", _)) => all.iter().try_for_each(|it| self.value(place, Ok(it))),
            (Value::List(all), _) => all.iter().try_for_each(|it| self.elements(place, it, path)),
            (_, (step, rest)) => {
                value.get(step).map_or(Ok(()), |it| self.elements(place, it, rest))
            }
        }
    }

    fn value(
        &mut self,
        place: &dyn Display,
        value: Result<&Value<'s>, String>,
    ) -> Result<(), Failure> {
        self.met += 1;
        match value.and_then(|value| self.output.bytes(value)) {
            Ok(bytes) => self.console.write(&bytes),
            Err(cause) => {
                self.failed += 1;
                self.console.report(&format!("{} {}{place}: {cause}", self.noun(), self.met))
            }
        }
    }
}

/// Where a record starts: in the input's bytes, or in those of one line.
struct RecordStart {
    line: Option<usize>,
    offset: u64,
}

impl Display for RecordStart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.line, self.offset) {
            (None, offset) => write!(f, " at byte {offset}"),
            (Some(line), 0) => write!(f, " at line {line}"),
            (Some(line), offset) => write!(f, " at line {line}, byte {offset}"),
        }
    }
}

fn is_filler(error: &StreamError) -> bool {
    error.error().is_some_and(|error| error.lifted_by() == Some(Allow::FILLER))
}

/// Whether `bytes` are BER records from start to end. Only the first of an input skips any.
fn is_whole(records: Records<'_>, mut bytes: &[u8], is_first: bool) -> bool {
    let options = records.options.allow(Allow::FILLER);
    let records = Records { options, skip: if is_first { records.skip } else { 0 }, ..records };
    let (mut framer, mut is_empty) =
        (records.framing::<Ber>().framer(Vec::new()), records.skip == 0);
    while let Ok(Some(_)) = framer.feed(&mut bytes) {
        is_empty = false;
    }
    !is_empty && framer.finish().is_ok()
}
