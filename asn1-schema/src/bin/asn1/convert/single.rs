//! Decodes a message that is all in memory, and finds the flags that would help if that fails.

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Allow, Error, ErrorKind};

use crate::input::{Document, Input};
use crate::rules::{Records, Rule, Syntax};
use crate::{Failure, wording};

pub struct Decoder<'a, 's> {
    pub ty: Type<'s>,
    pub rule: Rule,
    pub records: Records<'a>,
}

impl<'s> Decoder<'_, 's> {
    /// Gives `take` the one message of `input`, or that of each PEM block.
    pub fn all(
        &self,
        input: &Input,
        mut take: impl FnMut(Value<'s>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(syntax) = self.rule.syntax {
            return take(self.document(syntax, &input.document(syntax)?).map_err(Failure::Input)?);
        }
        let fits = |bytes: &[u8]| self.after_headers(bytes).is_ok_and(|bytes| self.fits(bytes));
        for message in input.messages(&fits)? {
            let bytes =
                message.fault.clone().map_or_else(|| self.after_headers(&message.bytes), Err);
            let value = bytes.and_then(|bytes| self.binary(bytes)).map_err(Failure::Input);
            value.and_then(&mut take).map_err(|failure| match failure {
                Failure::Input(cause) => Failure::Input(message.blame(&cause)),
                other => other,
            })?;
        }
        Ok(())
    }

    fn after_headers<'b>(&self, bytes: &'b [u8]) -> Result<&'b [u8], String> {
        let passed = self.records.skip.saturating_add(self.records.header as u64);
        let rest = usize::try_from(passed).ok().and_then(|passed| bytes.get(passed..));
        rest.ok_or_else(|| {
            format!("the input has {} bytes, and {passed} are to be passed over", bytes.len())
        })
    }

    pub fn fits(&self, bytes: &[u8]) -> bool {
        (self.rule.decode)(&self.ty, bytes).is_ok()
    }

    /// One message of many.
    pub fn record(&self, bytes: &[u8]) -> Result<Value<'s>, String> {
        (self.rule.decode)(&self.ty, bytes)
            .map_err(|error| wording::undecoded(self.rule, &error) + &self.remedy(&error))
    }

    /// A message that is to be all of the input.
    fn binary(&self, bytes: &[u8]) -> Result<Value<'s>, String> {
        (self.rule.decode)(&self.ty, bytes).map_err(|error| {
            let remedy = self.further(&error, bytes).unwrap_or_else(|| self.remedy(&error));
            wording::undecoded(self.rule, &error) + &remedy
        })
    }

    pub fn document(&self, syntax: Syntax, document: &Document) -> Result<Value<'s>, String> {
        if document.is_too_long {
            return Err(format!(
                "the {} value is too long; `--max-memory` raises the limit",
                syntax.name()
            ));
        }
        // An editor ends the last line, which canonical XER does not.
        let text =
            if syntax == Syntax::Xml { document.text.trim_ascii_end() } else { &document.text };
        (self.rule.decode)(&self.ty, text).map_err(|error| {
            let remedy = self.further(&error, text).unwrap_or_else(|| self.remedy(&error));
            let (cause, place) = (wording::cause(&error), document.place(error.offset()));
            format!("cannot decode {}: {cause} at {place}{remedy}", self.rule.name)
        })
    }

    /// The flags that read the messages after the first, if `error` is that there are such.
    fn further(&self, error: &Error, bytes: &[u8]) -> Option<String> {
        let measure = |bytes| (self.rule.measure)(&self.ty, bytes);
        let rest = (error.kind() == ErrorKind::TrailingData).then(|| measure(bytes))??;
        let rest = bytes.get(rest + self.records.header..).filter(|rest| !rest.is_empty())?;
        let rest = if self.rule.syntax.is_some() { rest.trim_ascii_start() } else { rest };
        let filler = rest.iter().take_while(|byte| matches!(byte, 0 | 0xff)).count();
        // Padding in PER or OER often decodes as messages.
        if filler == rest.len() {
            None
        } else if measure(rest).is_some() {
            Some("; another message follows, and `--many` converts them all".to_owned())
        } else {
            measure(&rest[filler..]).filter(|_| self.rule.is_ber)?;
            Some(format!(
                "; another message follows filler, and `--many --allow {}` converts them all",
                Allow::FILLER
            ))
        }
    }

    /// As [`wording::remedy`], but a list that is too large for memory is named.
    pub fn remedy(&self, error: &Error) -> String {
        let remedy = wording::remedy(self.rule, error);
        if error.kind() != ErrorKind::MemoryLimit
            || !self.rule.is_ber
            || self.records.each.is_some()
        {
            return remedy;
        }
        let outermost = error.path().split('[').next().unwrap_or_default();
        let path = outermost.split_once('.').map_or(".", |(_, path)| path);
        let path = if self.ty.element(path).is_ok() { path } else { "PATH" };
        format!(
            "; `--each {path}` converts a list an element at a time{}",
            remedy.replacen(';', ", and", 1)
        )
    }
}
