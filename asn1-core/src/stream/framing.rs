//! What both ends of a stream agree on.

use core::marker::PhantomData;

use super::Prefix;
use super::gap::Spacing;
use super::scan::Stop;
use crate::allow::Allow;
use crate::calls::{Asn1Encode, Rules};
use crate::codec::RuleId;
use crate::error::{Cause, Error, ErrorKind};
use crate::options::Options;

/// How messages in the rules `R` follow each other in a stream, and their limits.
///
/// BER, DER and CER tell where a message ends, so by default nothing is added to them. Other rules
/// have a [`Prefix::U32Be`] before each message.
///
/// ```
/// use asn1_core::Der;
/// use asn1_core::stream::{Framing, Prefix};
///
/// const LINK: Framing<Der> = Framing::new().prefix(Prefix::U16Be).max_len(1024);
///
/// let mut buffer = [0; 8];
/// let len = LINK.encode_to_slice(&true, &mut buffer)?;
/// assert_eq!(buffer[..len], [0, 3, 0x01, 0x01, 0xff]);
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Framing<R> {
    pub(super) prefix: Option<Prefix>,
    pub(super) max_len: usize,
    pub(super) options: Options,
    skip: u64,
    record_header: usize,
    pub(super) rules: PhantomData<R>,
}

impl<R: Rules> Framing<R> {
    /// Whether a message tells its own length, to a reader that does not know its type.
    pub(crate) const DELIMITED: bool = matches!(R::ID.family(), RuleId::Ber);

    /// The defaults that each setter names.
    pub const fn new() -> Self {
        Self {
            prefix: if Self::DELIMITED { None } else { Some(Prefix::U32Be) },
            max_len: 16usize.saturating_mul(1024).saturating_mul(1024),
            options: Options::new(),
            skip: 0,
            record_header: 0,
            rules: PhantomData,
        }
    }

    /// Puts this length before each message, in any rules.
    pub const fn prefix(mut self, prefix: Prefix) -> Self {
        self.prefix = Some(prefix);
        self
    }

    /// The longest message to read or write, without its prefix. The default is 16 MiB.
    ///
    /// A longer one gives [`ErrorKind::LengthLimit`] as soon as a header or prefix shows it.
    pub const fn max_len(mut self, bytes: usize) -> Self {
        self.max_len = bytes;
        self
    }

    /// The options for each message. The default is [`Options::new`].
    ///
    /// With [`Allow::FILLER`], runs of `00` or `ff` between BER messages that have no prefix are
    /// passed over.
    pub const fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Reading passes over so many bytes at the start of the stream, such as a file's header.
    ///
    /// ```
    /// use asn1_core::Ber;
    /// use asn1_core::stream::{Framing, StreamError};
    ///
    /// const FILE: Framing<Ber> = Framing::new().skip(4).record_header(2);
    ///
    /// let file = &b"CDR1#1\x02\x01\x07#2\x02\x01\x09"[..];
    /// let numbers: Vec<u8> = FILE.records(file).collect::<Result<_, StreamError>>()?;
    /// assert_eq!(numbers, [7, 9]);
    /// # Ok::<(), StreamError>(())
    /// ```
    pub const fn skip(mut self, bytes: u64) -> Self {
        self.skip = bytes;
        self
    }

    /// Reading passes over so many bytes before each message and its prefix. Writing adds none.
    ///
    /// A header may itself start with zeros. So before one, zeros are taken for filler only if
    /// they are more than a header has bytes, and the header then starts at the first other byte.
    pub const fn record_header(mut self, bytes: usize) -> Self {
        self.record_header = bytes;
        self
    }

    /// Encodes one frame to the front of `buffer` without touching the heap, and gives its length.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode_to_slice`], and [`ErrorKind::LengthLimit`] for a message that
    /// is too long for the limit or the prefix.
    pub fn encode_to_slice<T: Asn1Encode + ?Sized>(
        &self,
        value: &T,
        buffer: &mut [u8],
    ) -> Result<usize, Error> {
        let (width, room) = (self.width(), buffer.len());
        let Some(rest) = buffer.get_mut(width..) else {
            let cause = Cause::Text("the buffer is too small for the length prefix");
            return Err(Error::new(ErrorKind::BufferFull, cause, room, false));
        };
        let end = width + self.options.encode_to_slice::<R, T>(value, rest)?;
        self.seal(&mut buffer[..end])
    }

    #[cfg(feature = "std")]
    pub(crate) fn unprefixed(self) -> Self {
        Self { prefix: None, ..self }
    }

    #[inline]
    pub(super) fn allows(&self, fault: Allow) -> bool {
        self.options.allowed().contains(fault)
    }

    #[inline]
    pub(super) fn spacing(&self) -> Spacing {
        let filler = Self::DELIMITED && self.prefix.is_none() && self.allows(Allow::FILLER);
        Spacing { skip: self.skip, record_header: self.record_header, filler }
    }

    /// The bytes of the prefix.
    #[inline]
    pub(super) fn width(&self) -> usize {
        self.prefix.map_or(0, Prefix::width)
    }

    /// Checks the length of an encoded frame, fills in its prefix, and gives that length. One that
    /// is too long is wiped, in case it holds a secret.
    #[inline]
    pub(super) fn seal(&self, frame: &mut [u8]) -> Result<usize, Error> {
        let len = frame.len() - self.width();
        let limit = self.prefix.map_or(usize::MAX, Prefix::max).min(self.max_len);
        if len > limit {
            crate::wipe::bytes(frame);
            return Err(Stop::TooLong { limit, at: limit }.into());
        }
        if let Some(prefix) = self.prefix {
            prefix.write(len, frame);
        }
        Ok(frame.len())
    }
}

impl<R: Rules> Default for Framing<R> {
    fn default() -> Self {
        Self::new()
    }
}
