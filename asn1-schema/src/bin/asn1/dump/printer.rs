//! Writes to standard output on a thread of its own. A pipe takes half as long as making the text.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anstream::{AutoStream, ColorChoice};

pub struct Printer {
    full: Sender<Vec<u8>>,
    /// Each text comes back empty once it is written.
    written: Receiver<io::Result<Vec<u8>>>,
    is_busy: bool,
}

impl Printer {
    pub fn new(has_colour: bool) -> io::Result<Self> {
        let ((full, texts), (done, written)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        // A stream that takes out colours would read every byte.
        let choice = if has_colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        thread::Builder::new().spawn(move || {
            let mut out = AutoStream::new(io::stdout().lock(), choice);
            for mut text in texts {
                let outcome = out.write_all(&text).and_then(|()| out.flush());
                text.clear();
                _ = done.send(outcome.map(|()| text));
            }
        })?;
        Ok(Self { full, written, is_busy: false })
    }

    /// Begins to write `text`, and leaves it empty.
    pub fn print(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        let empty = self.wait()?;
        self.is_busy = true;
        self.full.send(std::mem::replace(text, empty)).map_err(io::Error::other)
    }

    /// Waits until all is written, and gives the buffer that held the last of it.
    pub fn wait(&mut self) -> io::Result<Vec<u8>> {
        match std::mem::take(&mut self.is_busy) {
            true => self.written.recv().map_err(io::Error::other)?,
            false => Ok(Vec::new()),
        }
    }
}
