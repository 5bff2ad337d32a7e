//! `asn1 dump`.

mod contents;
mod elements;
mod oid_names;

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use asn1_core::{Any, Ber};
use base16ct::lower::encode_string as hex;
use clap::Args;

use self::contents::Shown;
use self::elements::{Element, Elements, Item};
use crate::Failure;
use crate::input::{Input, Message};

const PLACE: Style = Style::new().dimmed();
const TAG: Style = AnsiColor::Cyan.on_default();
const NOTE: Style = AnsiColor::Green.on_default();
const FAULT: Style = AnsiColor::Red.on_default();
const HEADING: Style = Style::new().bold();

/// Deeper elements are not indented further, so that the output stays in proportion to the input.
const MAX_INDENT: usize = 32;
const OCTETS_PER_LINE: usize = 32;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let messages = self.input.messages(&is_one_element)?;
        // `Auto` honours NO_COLOR.
        let colour =
            if io::stdout().is_terminal() { ColorChoice::Auto } else { ColorChoice::Never };
        let mut out = BufWriter::new(AutoStream::new(io::stdout().lock(), colour));
        let mut errors = Vec::new();
        for message in &messages {
            let damage = show(&mut out, message).map_err(Failure::Output)?;
            // A fault in the text cuts the bytes short, so it is the cause of any other.
            errors.extend(message.fault.clone().or(damage).map(|cause| message.blame(&cause)));
        }
        out.flush().map_err(Failure::Output)?;
        if errors.is_empty() { Ok(()) } else { Err(Failure::Input(errors.join("\nerror: "))) }
    }
}

/// Several do not count: any text in UTF-16 is a row of empty elements.
fn is_one_element(bytes: &[u8]) -> bool {
    Any::from_encoded::<Ber>(bytes).is_ok()
}

/// Writes the tree of `message`, and gives the first thing that is wrong with it.
fn show(out: &mut impl Write, message: &Message) -> io::Result<Option<String>> {
    if let Some(block) = &message.block {
        writeln!(out, "{HEADING}{block}{HEADING:#}")?;
    }
    let mut tree = Tree { out, digits: message.bytes.len().to_string().len() };
    let mut first = message.bytes.is_empty().then(|| "the input is empty".to_owned());
    for item in Elements::new(&message.bytes) {
        let fault = match item {
            Item::Element(element) => {
                let shown = contents::of(&element);
                tree.element(&element, &shown)?;
                let fault = shown.fault.filter(|_| !element.guessed);
                fault.map(|fault| format!("{fault} at byte {}", element.at))
            }
            Item::Damage { at, depth, cause, skipped } => {
                tree.skipped(at, depth, skipped)?;
                Some(cause)
            }
        };
        first = first.or(fault);
    }
    Ok(first)
}

struct Tree<'o, W> {
    out: &'o mut W,
    /// Of the greatest offset.
    digits: usize,
}

impl<W: Write> Tree<'_, W> {
    /// Starts a line with its two columns and its indentation.
    fn start(&mut self, offset: &str, lengths: &str, depth: usize) -> io::Result<()> {
        let (digits, wide) = (self.digits, self.digits.max("inf".len()) + 2);
        let indent = 2 * depth.min(MAX_INDENT);
        write!(self.out, "{PLACE}{offset:>digits$}  {lengths:wide$}{PLACE:#}  {:indent$}", "")
    }

    fn element(&mut self, element: &Element<'_>, shown: &Shown<'_>) -> io::Result<()> {
        let Element { at, depth, header, .. } = *element;
        let len = header.len.map_or_else(|| "inf".to_owned(), |len| len.to_string());
        self.start(&at.to_string(), &format!("{}+{len}", header.start - at), depth)?;
        if depth > MAX_INDENT {
            write!(self.out, "{PLACE}(depth {depth}){PLACE:#} ")?;
        }
        match header.tag.is_none() {
            true => write!(self.out, "{PLACE}end-of-contents{PLACE:#}")?,
            false => write!(self.out, "{TAG}{}{TAG:#}", header.tag)?,
        }
        let (beside, below) = match shown.octets.len() {
            0..=OCTETS_PER_LINE => (shown.octets, &[][..]),
            _ => (&[][..], shown.octets),
        };
        for value in [&shown.value, &hex(beside)].into_iter().filter(|value| !value.is_empty()) {
            write!(self.out, " {value}")?;
        }
        for (style, note) in [(NOTE, &shown.note), (FAULT, &shown.fault)] {
            note.iter().try_for_each(|note| write!(self.out, " {style}({note}){style:#}"))?;
        }
        writeln!(self.out)?;
        below.chunks(OCTETS_PER_LINE).try_for_each(|line| {
            self.start("", "", depth + 1)?;
            writeln!(self.out, "{}", hex(line))
        })
    }

    /// Shows the start of bytes that are no element.
    fn skipped(&mut self, at: usize, depth: usize, bytes: &[u8]) -> io::Result<()> {
        self.start(&at.to_string(), "", depth)?;
        let (shown, more) = bytes.split_at(bytes.len().min(OCTETS_PER_LINE));
        match (shown.len(), more.len()) {
            (0, _) => writeln!(self.out, "{FAULT}(cut short){FAULT:#}"),
            (_, 0) => writeln!(self.out, "{FAULT}(unreadable){FAULT:#} {}", hex(shown)),
            (_, more) => {
                writeln!(self.out, "{FAULT}(unreadable){FAULT:#} {} and {more} more", hex(shown))
            }
        }
    }
}
