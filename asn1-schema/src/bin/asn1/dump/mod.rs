//! `asn1 dump`.

mod contents;
mod elements;
mod oid_names;
mod page;
mod printer;

use std::io;

use asn1_core::__private::Tag;
use asn1_core::{Allow, Any, Ber, Options};
use clap::Args;

use self::contents::OCTETS_PER_LINE;
use self::elements::{Element, Elements, Item};
use self::page::{FAULT, HEADING, MAX_SPACES, NOTE, PLACE, Page, TAG};
use crate::Failure;
use crate::input::{Input, Message};

/// Deeper elements are not indented further, so that the output stays in proportion to the input.
const MAX_INDENT: usize = (MAX_SPACES - 2) / 2;
/// How many names of tags are remembered.
const TAG_NAMES: usize = 2048;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let messages = self.input.messages(&is_one_element)?;
        let tag_names = vec![TagName::of(Tag::NONE); TAG_NAMES];
        let page = Page::new().map_err(Failure::Output)?;
        let (mut tree, mut errors) =
            (Tree { page, offsets: Offsets::default(), tag_names }, Vec::new());
        for message in &messages {
            let damage = tree.message(message).map_err(Failure::Output)?;
            // A fault in the text cuts the bytes short, so it is the cause of any other.
            errors.extend(message.fault.clone().or(damage).map(|cause| message.blame(&cause)));
        }
        tree.page.finish().map_err(Failure::Output)?;
        if errors.is_empty() { Ok(()) } else { Err(Failure::Input(errors.join("\nerror: "))) }
    }
}

/// Several do not count: any text in UTF-16 is a row of empty elements.
fn is_one_element(bytes: &[u8]) -> bool {
    Options::new().allow(Allow::LONG_TAGS).decode::<Ber, Any<&[u8]>>(bytes).is_ok()
}

struct Tree {
    page: Page,
    offsets: Offsets,
    tag_names: Vec<TagName>,
}

/// The column of offsets, in which only the last digits change from line to line.
#[derive(Default)]
struct Offsets {
    /// Of the greatest.
    digits: usize,
    thousands: usize,
    /// The text of `thousands`.
    padded: [u8; 20],
}

impl Offsets {
    #[inline]
    fn write(&mut self, page: &mut Page, at: usize) {
        let (start, thousands) = (page.text.len(), at / 1000);
        if thousands == self.thousands && thousands > 0 {
            page.push_front_of(&self.padded, self.digits - 3);
            return page.text.extend([100, 10, 1].map(|unit| b'0' + (at % 1000 / unit % 10) as u8));
        }
        page.right_aligned(at as u64, self.digits);
        self.padded[..self.digits].copy_from_slice(&page.text[start..]);
        self.thousands = thousands;
    }
}

#[derive(Clone, Copy)]
struct TagName {
    tag: Tag,
    /// The longest is `[APPLICATION 4294967295]`.
    padded: [u8; 24],
    len: usize,
}

impl TagName {
    #[cold]
    fn of(tag: Tag) -> Self {
        let name = if tag.is_none() { "end-of-contents".to_owned() } else { tag.to_string() };
        let mut padded = [0; 24];
        padded[..name.len()].copy_from_slice(name.as_bytes());
        Self { tag, padded, len: name.len() }
    }
}

impl Tree {
    /// Writes the tree of `message`, and gives the first thing that is wrong with it.
    fn message(&mut self, message: &Message) -> io::Result<Option<String>> {
        if let Some(block) = &message.block {
            self.page.styled(&HEADING, |page| page.push(block));
            self.page.end_line()?;
        }
        self.offsets =
            Offsets { digits: message.bytes.len().to_string().len(), ..Offsets::default() };
        let mut first = message.bytes.is_empty().then(|| "the input is empty".to_owned());
        for item in Elements::new(&message.bytes) {
            match item {
                Item::Element(element) => {
                    if let Some(fault) = self.element(&element)?
                        && !element.guessed
                    {
                        first.get_or_insert_with(|| format!("{fault} at byte {}", element.at));
                    }
                }
                Item::Filler { at, depth, bytes } => self.filler(at, depth, bytes)?,
                Item::Damage { at, depth, cause, skipped } => {
                    self.skipped(at, depth, skipped)?;
                    first.get_or_insert(cause);
                }
            }
        }
        Ok(first)
    }

    /// Starts a line with its two columns and its indentation.
    #[inline]
    fn start(&mut self, at: Option<usize>, depth: usize, lengths: impl FnOnce(&mut Page)) {
        let (digits, wide) = (self.offsets.digits, self.offsets.digits.max("inf".len()) + 2);
        self.page.styled(&PLACE, |page| {
            match at {
                Some(at) => self.offsets.write(page, at),
                None => page.spaces(digits),
            }
            page.push("  ");
            let end = page.text.len() + wide;
            lengths(page);
            page.spaces(end.saturating_sub(page.text.len()));
        });
        self.page.spaces(2 + 2 * depth.min(MAX_INDENT));
    }

    /// Gives what is wrong with the contents, if anything is.
    fn element(&mut self, element: &Element<'_>) -> io::Result<Option<String>> {
        let Element { at, depth, header, .. } = *element;
        self.start(Some(at), depth, |page| {
            page.number((header.start - at) as u64);
            page.push("+");
            match header.len {
                Some(len) => page.number(len as u64),
                None => page.push("inf"),
            }
        });
        if depth > MAX_INDENT {
            self.page.styled(&PLACE, |page| page.push(&format!("(depth {depth})")));
            self.page.push(" ");
        }
        self.tag(header.tag);
        let (below, fault) = contents::show(&mut self.page, element);
        if header.long_tag {
            self.page.remark(&NOTE, |page| {
                page.push("tag ");
                page.hex(&element.encoding[..2]);
                page.push(" in the long form");
            });
        }
        if let Some(fault) = &fault {
            self.page.remark(&FAULT, |page| page.push(fault));
        }
        self.page.end_line()?;
        for line in below.chunks(OCTETS_PER_LINE) {
            self.start(None, depth + 1, |_| {});
            self.page.hex(line);
            self.page.end_line()?;
        }
        Ok(fault)
    }

    #[inline]
    fn tag(&mut self, tag: Tag) {
        let slot = (tag.number() as usize).wrapping_mul(4) + usize::from(tag.class());
        let name = &mut self.tag_names[slot % TAG_NAMES];
        if name.tag != tag {
            *name = TagName::of(tag);
        }
        self.page.styled(if tag.is_none() { &PLACE } else { &TAG }, |page| {
            page.push_front_of(&name.padded, name.len)
        });
    }

    fn filler(&mut self, at: usize, depth: usize, bytes: &[u8]) -> io::Result<()> {
        self.start(Some(at), depth, |_| {});
        let unit = if bytes.len() == 1 { "byte" } else { "bytes" };
        let text = format!("(filler: {} {unit} of {:02x})", bytes.len(), bytes[0]);
        self.page.styled(&NOTE, |page| page.push(&text));
        self.page.end_line()
    }

    /// Shows the start of bytes that are no element.
    fn skipped(&mut self, at: usize, depth: usize, bytes: &[u8]) -> io::Result<()> {
        self.start(Some(at), depth, |_| {});
        let (shown, more) = bytes.split_at(bytes.len().min(OCTETS_PER_LINE));
        let what = if shown.is_empty() { "(cut short)" } else { "(unreadable)" };
        self.page.styled(&FAULT, |page| page.push(what));
        if !shown.is_empty() {
            self.page.push(" ");
            self.page.hex(shown);
        }
        if !more.is_empty() {
            self.page.push(&format!(" and {} more", more.len()));
        }
        self.page.end_line()
    }
}
