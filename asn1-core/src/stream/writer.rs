//! Messages to a blocking sink.

use alloc::vec::Vec;
use core::fmt;
use std::io::{self, Write};

use super::error::MessagePosition;
use super::{Framing, StreamError};
use crate::calls::{Asn1Encode, Rules};
use crate::wipe;

/// Writes messages to an `io::Write`. [`Framing::writer`] makes one.
///
/// Each frame goes out in one `write_all`, and nothing is held back. To gather small messages, give
/// it a `BufWriter`.
///
/// ```
/// use asn1_core::Der;
/// use asn1_core::stream::{Framing, Prefix};
///
/// let mut writer = Framing::<Der>::new().prefix(Prefix::U8).writer(Vec::new());
/// writer.write(&7)?;
/// writer.write("hi")?;
/// assert_eq!(writer.into_inner(), b"\x03\x02\x01\x07\x04\x0c\x02hi");
/// # Ok::<(), asn1_core::stream::StreamError>(())
/// ```
pub struct Writer<R, W> {
    framing: Framing<R>,
    sink: W,
    frame: Vec<u8>,
    place: MessagePosition,
    /// Whether part of a frame may have gone out, so that a reader would misread what follows.
    torn: bool,
}

impl<R: Rules> Framing<R> {
    /// Writes messages with this framing to `sink`.
    pub fn writer<W: Write>(self, sink: W) -> Writer<R, W> {
        Writer {
            framing: self,
            sink,
            frame: Vec::new(),
            place: MessagePosition::default(),
            torn: false,
        }
    }
}

impl<R: Rules, W: Write> Writer<R, W> {
    /// Writes one message.
    ///
    /// # Errors
    ///
    /// A value that does not encode, or is too long, writes nothing and is not fatal. An error of
    /// the sink is fatal, and later calls fail too.
    pub fn write<T: Asn1Encode + ?Sized>(&mut self, value: &T) -> Result<(), StreamError> {
        if self.torn {
            let error = io::Error::other("an earlier write failed, perhaps inside a message");
            return Err(self.place.io(error, true));
        }
        let frame = &mut self.frame;
        frame.clear();
        frame.resize(self.framing.width(), 0);
        let encoded = self.framing.options.append::<R, T>(value, frame);
        let sealed = encoded.and_then(|is_secret| Ok((self.framing.seal(frame)?, is_secret)));
        let (len, is_secret) = sealed.map_err(|error| self.place.spoiled(error))?;
        let written = self.sink.write_all(frame);
        if is_secret {
            wipe::bytes(frame);
        }
        if let Err(error) = written {
            self.torn = true;
            return Err(self.place.io(error, true));
        }
        self.place.pass(len);
        Ok(())
    }

    /// The sink, to flush it or to change its settings.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.sink
    }

    /// The sink, which is not flushed.
    pub fn into_inner(self) -> W {
        self.sink
    }
}

impl<R, W> fmt::Debug for Writer<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("place", &self.place).finish_non_exhaustive()
    }
}
