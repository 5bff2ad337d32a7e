//! Tells from the start of an input how its many messages are written, and reads them as they come.

use std::io::{self, Cursor, Read};

use asn1_schema::Text;

use super::detect::{self, TEXT_AFTER};
use super::lines::{Joined, Lines};
use super::text::{self, Position};
use super::{Form, IS_PEM, Input, Message, is_pem};
use crate::Failure;

/// The most that is read before the form must be told.
pub const HEAD: usize = 64 * 1024;

pub enum Stream<'r> {
    /// Messages one after another.
    Bytes(Box<dyn Read + 'r>),
    /// Lines, or PEM blocks.
    Messages(Box<dyn Iterator<Item = io::Result<Message>> + 'r>),
}

/// Whether some bytes are whole records, given whether they start the input.
type IsWhole<'a> = &'a dyn Fn(&[u8], bool) -> bool;

/// What the rules and the type tell of some bytes.
pub struct Judge<'a> {
    /// The bytes of a header at the start of the input, which may be text.
    pub skip: u64,
    pub is_message: &'a dyn Fn(&[u8]) -> bool,
    /// For rules in which a record tells its own length.
    pub is_whole: Option<IsWhole<'a>>,
}

/// The start of an input.
struct Head {
    bytes: Vec<u8>,
    is_all: bool,
}

impl Input {
    /// It waits for no more of `source` than it needs. No line is held that is above `max_len`.
    pub fn stream<'r>(
        &self,
        source: &'r mut dyn Read,
        judge: &Judge<'_>,
        max_len: usize,
    ) -> Result<Stream<'r>, Failure> {
        let (mut head, mut piece) = (Head { bytes: Vec::new(), is_all: false }, vec![0; HEAD]);
        let (form, is_joined) = loop {
            match source.read(&mut piece) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(self.unread(&cause)),
                Ok(0) => head.is_all = true,
                Ok(len) => head.bytes.extend_from_slice(&piece[..len]),
            }
            if let Some(layout) = head.layout(self.form, judge).map_err(Failure::Input)? {
                break layout;
            }
        };
        // A terminal would wait for a second end of the input.
        let source =
            Cursor::new(head.bytes).chain(source.take(if head.is_all { 0 } else { u64::MAX }));
        if form == Form::Binary {
            return Ok(Stream::Bytes(Box::new(source)));
        }
        let mut lines = Lines::new(source);
        Ok(match form {
            Form::Pem => Stream::Messages(pem_blocks(lines, max_len)),
            _ if is_joined => Stream::Bytes(Box::new(Joined::new(lines, form))),
            _ => Stream::Messages(Box::new(std::iter::from_fn(move || {
                lines.message(form, max_len).transpose()
            }))),
        })
    }
}

fn pem_blocks<'r>(
    mut lines: Lines<'r>,
    max_len: usize,
) -> Box<dyn Iterator<Item = io::Result<Message>> + 'r> {
    let (mut found, mut is_first) = (Vec::new().into_iter(), true);
    Box::new(std::iter::from_fn(move || {
        if found.len() == 0 {
            found = match lines.blocks(max_len) {
                Ok(blocks) if blocks.is_empty() && is_first => {
                    return Some(Err(io::Error::other(text::NO_BLOCK)));
                }
                Ok(blocks) => blocks.into_iter(),
                Err(cause) => return Some(Err(cause)),
            };
        }
        is_first = false;
        found.next().map(Ok)
    }))
}

/// Lines may be wrapped inside an octet, but any four of one width end with one.
fn is_wrapped_base64(lines: &[&str]) -> bool {
    Form::Base64.read(&lines[..lines.len().min(4)].concat(), Position::START).fault.is_none()
}

impl Head {
    /// Whether no more is to be read before the layout is told.
    fn is_final(&self) -> bool {
        self.is_all || self.bytes.len() >= HEAD
    }

    /// The form, and whether its lines are to be joined. `None` if more must be read to tell.
    fn layout(
        &self,
        given: Option<Form>,
        judge: &Judge<'_>,
    ) -> Result<Option<(Form, bool)>, String> {
        match given {
            Some(Form::Pem) => return Ok(Some((Form::Pem, false))),
            Some(_) if is_pem(&self.bytes) => return Err(IS_PEM.to_owned()),
            Some(Form::Binary) => return Ok(Some((Form::Binary, true))),
            _ => {}
        }
        let Text { characters, guess } = Text::decode(&self.bytes);
        let characters = characters.replace('\u{feff}', "");
        let complete = match characters.trim_start().rsplit_once('\n') {
            Some((complete, _)) if !self.is_all => complete,
            _ if self.is_final() => &characters,
            _ => "",
        };
        let lines: Vec<_> =
            complete.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let form = match given {
            None => self.form(&characters, &lines, guess.is_none(), judge)?,
            _ => given,
        };
        Ok(form.and_then(|form| match form {
            Form::Hex | Form::Base64 => Some((form, self.is_joined(form, &lines, judge)?)),
            _ => Some((form, form == Form::Binary)),
        }))
    }

    /// As [`detect::form`], but some of the lines may be bad.
    fn form(
        &self,
        text: &str,
        lines: &[&str],
        is_unicode: bool,
        judge: &Judge<'_>,
    ) -> Result<Option<Form>, String> {
        let header = usize::try_from(judge.skip).unwrap_or(usize::MAX);
        if detect::first_control(text).is_some_and(|at| at < header.saturating_add(TEXT_AFTER)) {
            return Ok(Some(Form::Binary));
        } else if text::first_pem_block(text).is_some() {
            return Ok(Some(Form::Pem));
        } else if self.bytes.len() <= header {
            return Ok(self.is_final().then_some(Form::Binary));
        }
        let base64 = |line: &str| Form::Base64.read(line, Position::START);
        // A full head may stop inside a character.
        let may_be_text = (is_unicode || self.bytes.len() >= HEAD) && !lines.is_empty();
        let mostly = |is: &dyn Fn(&str) -> bool| {
            may_be_text && 2 * lines.iter().filter(|line| is(line)).count() >= lines.len()
        };
        let likely = if mostly(&detect::is_mostly_hex) {
            Form::Hex
        } else if mostly(&|line| base64(line).fault.is_none())
            || (may_be_text && is_wrapped_base64(lines))
        {
            Form::Base64
        } else if !is_unicode || detect::first_control(text).is_some() {
            return Ok(Some(Form::Binary));
        } else if !self.is_final() {
            return Ok(None);
        } else if lines.is_empty() {
            return Ok(Some(Form::Hex));
        } else {
            return Err(detect::unknown(text, &base64(text).fault.unwrap_or_default()));
        };
        let as_base64 = base64(lines[0]);
        if likely == Form::Hex && as_base64.fault.is_none() && (judge.is_message)(&as_base64.bytes)
        {
            Err(detect::ambiguous(likely, Form::Base64))
        } else if (judge.is_message)(&self.bytes) {
            Err(detect::ambiguous(likely, Form::Binary))
        } else {
            Ok(Some(likely))
        }
    }

    /// Whether a message may go on in the next line, or another follow it on its own.
    fn is_joined(&self, form: Form, lines: &[&str], judge: &Judge<'_>) -> Option<bool> {
        let holds = |text: &str, is_first| {
            let Message { bytes, fault, .. } = form.read(text, Position::START);
            fault.is_none()
                && judge
                    .is_whole
                    .map_or_else(|| (judge.is_message)(&bytes), |is| is(&bytes, is_first))
        };
        let Some((first, others)) = lines.split_first() else {
            return self.is_final().then_some(false);
        };
        let is_first_whole = holds(first, true);
        if others.is_empty() && (is_first_whole || self.is_final()) {
            // The head may hold only the start of the line.
            return Some(!is_first_whole || self.bytes.len() >= HEAD);
        } else if !others.is_empty() && judge.is_whole.is_none() {
            return Some(false);
        }
        let whole =
            usize::from(is_first_whole) + others.iter().filter(|line| holds(line, false)).count();
        if whole == lines.len() {
            return Some(false);
        } else if !self.is_final() {
            return None;
        }
        // Tools wrap their lines at one width.
        let is_wrapped =
            lines.len() > 2 && lines[..others.len()].iter().all(|line| line.len() == first.len());
        let is_doubtful = !is_first_whole || 2 * whole < lines.len();
        Some((is_wrapped && is_doubtful) || (self.is_all && holds(&lines.join("\n"), true)))
    }
}
