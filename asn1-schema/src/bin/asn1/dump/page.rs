//! The text of a tree. It is put together without `fmt`, which would take most of the time.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::printer::Printer;

const BATCH: usize = 512 * 1024;
pub const MAX_SPACES: usize = 66;

pub const PLACE: Style = Style::new().dimmed();
pub const TAG: Style = AnsiColor::Cyan.on_default();
pub const NOTE: Style = AnsiColor::Green.on_default();
pub const FAULT: Style = AnsiColor::Red.on_default();
pub const HEADING: Style = Style::new().bold();

pub struct Page {
    pub text: Vec<u8>,
    has_colour: bool,
    printer: Printer,
}

impl Page {
    pub fn new() -> io::Result<Self> {
        // The choice honours NO_COLOR.
        let has_colour =
            io::stdout().is_terminal() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Ok(Self { text: Vec::new(), has_colour, printer: Printer::new(has_colour)? })
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    /// Appends the first `len` bytes of `padded`. A copy of a fixed size needs no call.
    #[inline]
    pub fn push_front_of<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
        let end = self.text.len() + len;
        self.text.extend_from_slice(padded);
        self.text.truncate(end);
    }

    /// At most [`MAX_SPACES`].
    #[inline]
    pub fn spaces(&mut self, count: usize) {
        self.push_front_of(&[b' '; MAX_SPACES], count);
    }

    /// `number` at the right of `width` columns, which are enough for it.
    #[inline]
    pub fn right_aligned(&mut self, mut number: u64, width: usize) {
        let start = self.text.len();
        self.push_front_of(&[b' '; 20], width);
        for place in self.text[start..].iter_mut().rev() {
            (*place, number) = (b'0' + (number % 10) as u8, number / 10);
            if number == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        match number {
            0..10 => self.text.push(b'0' + number as u8),
            _ => self.right_aligned(number, number.ilog10() as usize + 1),
        }
    }

    pub fn hex(&mut self, octets: &[u8]) {
        let start = self.text.len();
        self.text.resize(start + 2 * octets.len(), 0);
        base16ct::lower::encode(octets, &mut self.text[start..]).expect("there is room");
    }

    #[inline]
    pub fn styled(&mut self, style: &Style, write: impl FnOnce(&mut Self)) {
        if self.has_colour {
            _ = style.write_to(&mut self.text);
        }
        write(self);
        if self.has_colour {
            _ = style.write_reset_to(&mut self.text);
        }
    }

    /// A remark in brackets, after a space.
    #[inline]
    pub fn remark(&mut self, style: &Style, write: impl FnOnce(&mut Self)) {
        self.push(" ");
        self.styled(style, |page| {
            page.push("(");
            write(page);
            page.push(")");
        });
    }

    #[inline]
    pub fn end_line(&mut self) -> io::Result<()> {
        self.push("\n");
        if self.text.len() >= BATCH { self.printer.print(&mut self.text) } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.printer.print(&mut self.text)?;
        self.printer.wait().map(drop)
    }
}
