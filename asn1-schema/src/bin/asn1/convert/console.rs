//! The output, the errors and the progress bar of a conversion that streams.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Read, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Failure;

const BUFFER: usize = 64 * 1024;
const WITH_LENGTH: &str = "{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left";
const WITHOUT_LENGTH: &str = "{spinner} {decimal_bytes} read, {decimal_bytes_per_sec}";

pub struct Console {
    unwritten: RefCell<Vec<u8>>,
    /// Drawn only if standard error is a terminal.
    bar: ProgressBar,
    shares_terminal: bool,
}

impl Console {
    /// For an input of `len` bytes, if that is known. One that `is_typed` gets no bar.
    pub fn new(len: Option<u64>, is_typed: bool) -> Self {
        let (bar, template) = match len {
            _ if is_typed => (ProgressBar::hidden(), ""),
            Some(len) => (ProgressBar::new(len), WITH_LENGTH),
            None => (ProgressBar::no_length(), WITHOUT_LENGTH),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        Self { unwritten: RefCell::default(), bar, shares_terminal: io::stdout().is_terminal() }
    }

    pub fn write(&self, record: &[u8]) -> Result<(), Failure> {
        self.unwritten.borrow_mut().extend_from_slice(record);
        if self.unwritten.borrow().len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Writes an error, after the output that came before it.
    pub fn report(&self, cause: &str) -> Result<(), Failure> {
        self.flush()?;
        self.bar.suspend(|| _ = io::stderr().write_all(format!("error: {cause}\n").as_bytes()));
        Ok(())
    }

    pub fn flush(&self) -> Result<(), Failure> {
        self.write_out().map_err(Failure::Output)
    }

    /// What cannot be written stays, so that the next flush meets the error again.
    fn write_out(&self) -> io::Result<()> {
        let mut unwritten = self.unwritten.borrow_mut();
        if unwritten.is_empty() {
            return Ok(());
        }
        let write = || io::stdout().write_all(&unwritten).and_then(|()| io::stdout().flush());
        if self.shares_terminal { self.bar.suspend(write) } else { write() }?;
        unwritten.clear();
        Ok(())
    }

    /// `source`, which moves the bar. A read may wait, so the output is flushed before each.
    pub fn watch(&self, source: impl Read) -> impl Read {
        Watched { console: self, source }
    }
}

struct Watched<'c, R> {
    console: &'c Console,
    source: R,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.console.write_out()?;
        self.source.read(buffer).inspect(|len| self.console.bar.inc(*len as u64))
    }
}
