//! The text of a tree. It is put together without `fmt`, which would take most of the time.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

/// What a pipe holds.
const BATCH: usize = 64 * 1024;
const SPACES: [u8; 128] = [b' '; 128];

pub const PLACE: Style = Style::new().dimmed();
pub const TAG: Style = AnsiColor::Cyan.on_default();
pub const NOTE: Style = AnsiColor::Green.on_default();
pub const FAULT: Style = AnsiColor::Red.on_default();
pub const HEADING: Style = Style::new().bold();

pub struct Page {
    pub text: Vec<u8>,
    has_colour: bool,
}

impl Page {
    pub fn new() -> Self {
        // The choice honours NO_COLOR.
        let has_colour =
            io::stdout().is_terminal() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { text: Vec::with_capacity(2 * BATCH), has_colour }
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    /// At most 128.
    #[inline]
    pub fn spaces(&mut self, count: usize) {
        self.text.extend_from_slice(&SPACES[..count]);
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.push(itoa::Buffer::new().format(number));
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
        if self.text.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        // A stream that takes out colours would read every byte.
        let choice = if self.has_colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let mut out = AutoStream::new(io::stdout().lock(), choice);
        out.write_all(&self.text).and_then(|()| out.flush())?;
        self.text.clear();
        Ok(())
    }
}
