//! How each of the rules sends a time.

use core::fmt::Write;

use super::packed::{Packer, Wire};
use super::parts::Parts;
use super::text::Text;
use super::{Settings, TimeType};
use crate::allow::Allow;
use crate::codec::{Decoder, Encoder, Fail, RawContents, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Tag};

const OTHER_SETTINGS: &str = "the time does not have the settings of its type";

struct Writing<'a, E>(&'a mut E);

impl<E: Encoder> Wire for Writing<'_, E> {
    fn number(&mut self, c: &Constraints<'_>, number: &mut i64) -> Step {
        self.0.word(Tag::NONE, c, *number as u64);
        Ok(())
    }

    fn fail(&self, kind: ErrorKind, text: &'static str) -> Fail {
        self.0.fail(kind, text)
    }
}

struct Reading<'a, D>(&'a mut D);

impl<'de, D: Decoder<'de>> Wire for Reading<'_, D> {
    /// No fault is admitted, since the number decides what follows or must make a possible time.
    fn number(&mut self, c: &Constraints<'_>, number: &mut i64) -> Step {
        let allowed = self.0.context().allow.get();
        self.0.context().allow.set(allowed.difference(Allow::CONSTRAINTS));
        let word = self.0.word(Tag::NONE, c);
        self.0.context().allow.set(allowed);
        word.map(|word| *number = word as i64)
    }

    fn fail(&self, kind: ErrorKind, text: &'static str) -> Fail {
        self.0.fail(kind, text)
    }
}

/// Whether `rules` send a type with `settings` as numbers, and not as text.
fn is_packed(rules: RuleId, settings: Settings) -> bool {
    rules.counts_bits() || (rules.family() == RuleId::Oer && settings.form(true).is_some())
}

impl TimeType {
    /// X.690 8.26: the text, with a `#` for each character that BER sends. The rest is sent too.
    fn template(self) -> &'static str {
        match self {
            Self::Time => "",
            Self::Date => "####-##-##",
            Self::TimeOfDay => "##:##:##",
            Self::DateTime => "####-##-##T##:##:##",
            Self::Duration => "P",
        }
    }

    fn contract(self, text: &str) -> Text {
        let (mut contents, mut template) = (Text::EMPTY, self.template().chars());
        for character in text.chars().filter(|_| template.next().is_none_or(|it| it == '#')) {
            let _ = contents.write_char(character);
        }
        contents
    }

    fn expand(self, contents: &[u8]) -> Option<Text> {
        let (mut text, mut contents) = (Text::EMPTY, str::from_utf8(contents).ok()?.chars());
        for character in self.template().chars() {
            text.write_char(if character == '#' { contents.next()? } else { character }).ok()?;
        }
        text.write_str(contents.as_str()).ok().map(|()| text)
    }

    /// Writes `parts`, which are a value of this type. `c` has any more settings.
    pub(crate) fn write<E: Encoder>(
        self,
        e: &mut E,
        tag: Tag,
        c: &Constraints<'_>,
        mut parts: Parts,
    ) -> Step {
        let settings = self.settings(c);
        if !parts.has(settings) && !e.call().allows(Allow::CONSTRAINTS) {
            return Err(e.fail(ErrorKind::Constraint, OTHER_SETTINGS));
        } else if is_packed(E::RULES, settings) {
            let is_oer = !E::RULES.counts_bits();
            return Packer { wire: &mut Writing(e), is_oer }.parts(&mut parts, settings);
        }
        let text = parts.text().map_err(|fault| e.fail(ErrorKind::Overflow, fault.reason()))?;
        let text = if E::RULES.is_text() { text } else { self.contract(text.as_str()) };
        e.time(tag, text.as_str().as_bytes());
        Ok(())
    }

    pub(crate) fn read<'de, D: Decoder<'de>>(
        self,
        d: &mut D,
        tag: Tag,
        c: &Constraints<'_>,
    ) -> Step<Parts> {
        let (at, settings, mut parts) = (d.position(), self.settings(c), Parts::default());
        // X.696 29.1.6: OER sends the text of DER.
        let is_canonical = D::RULES.is_canonical() || D::RULES == RuleId::Oer;
        let parse = |found: RawContents<'de, '_>, ()| {
            found.contiguous(|contents| {
                let own = if D::RULES.is_text() { Self::Time } else { self };
                let text = own.expand(contents).unwrap_or(Text::EMPTY);
                let parts = Parts::parse(text.as_str().as_bytes());
                let parts =
                    parts.ok_or_else(|| found.fail(ErrorKind::Malformed, self.expected()))?;
                if is_canonical && parts.text().is_ok_and(|own| own != text) {
                    return Err(found
                        .fail(ErrorKind::NotCanonical, "the time is not in its canonical form"));
                }
                Ok(parts)
            })
        };
        if is_packed(D::RULES, settings) {
            Packer { wire: &mut Reading(d), is_oer: !D::RULES.counts_bits() }
                .parts(&mut parts, settings)?;
        } else {
            parts =
                if D::RULES.is_text() { d.time_text(tag, parse) } else { d.contents(tag, parse) }?;
        }
        let cx = d.context();
        self.check(&parts).map_err(|fault| cx.fail(ErrorKind::Malformed, fault.reason(), at))?;
        if !parts.has(settings) {
            cx.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, OTHER_SETTINGS, at)?;
        }
        Ok(parts)
    }
}
