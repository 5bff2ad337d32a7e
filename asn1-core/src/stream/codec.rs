//! The codec for `tokio_util`.

use core::fmt;
use core::marker::PhantomData;
use std::io;

use bytes::{Buf, Bytes, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use super::error::MessagePosition;
use super::gap::Gap;
use super::scan::{FrameLength, Scanner, cut_short};
use super::{Framing, StreamError};
use crate::calls::{Asn1Encode, DecodeOwned, Rules, decode_fresh};
use crate::codec::Context;
use crate::error::Error;
use crate::wipe::{self, Share};

/// A `tokio_util` codec for byte streams, which decodes messages of type `T` and encodes those of
/// any type. [`Framing::codec`] makes one.
///
/// Fields stored as `Bytes` share the read buffer.
///
/// A `Framed` ends after an error of its decoder. So each item is itself a `Result`, whose error is
/// a whole frame that did not decode, and the stream goes on. The outer error is fatal: an
/// `io::Error`, which holds a [`StreamError`] unless it came from the transport.
///
/// ```
/// use asn1_core::Der;
/// use asn1_core::stream::Framing;
/// use bytes::BytesMut;
/// use tokio_util::codec::Decoder;
///
/// let mut codec = Framing::<Der>::new().codec::<u8>();
/// let mut input = BytesMut::from(&b"\x01\x01\xff\x02\x01\x09\x02"[..]);
/// assert!(matches!(codec.decode(&mut input), Ok(Some(Err(_)))));
/// assert!(matches!(codec.decode(&mut input), Ok(Some(Ok(9)))));
/// assert!(matches!(codec.decode(&mut input), Ok(None)));
/// assert!(codec.decode_eof(&mut input).is_err());
/// ```
pub struct Codec<R, T> {
    framing: Framing<R>,
    scanner: Scanner,
    gap: Gap,
    read: MessagePosition,
    written: MessagePosition,
    /// Whether a message has had a `Bytes` field.
    shares: bool,
    /// The read buffer while it has bytes that are not decoded, and the write buffer once it has had
    /// a secret. `Framed` drops its buffers before its codec.
    unread: Share,
    sent: Share,
    message: PhantomData<fn() -> T>,
}

impl<R: Rules> Framing<R> {
    /// A codec with this framing, for `Framed`, `FramedRead` or `FramedWrite`.
    #[must_use]
    pub fn codec<T>(self) -> Codec<R, T> {
        let (scanner, gap, read, written, shares, unread, sent, message) = Default::default();
        Codec { framing: self, scanner, gap, read, written, shares, unread, sent, message }
    }
}

impl<R: Rules, T: DecodeOwned> Codec<R, T> {
    #[inline]
    fn next_item(&mut self, input: &mut BytesMut) -> io::Result<Option<Result<T, StreamError>>> {
        let spacing = self.framing.spacing();
        if !spacing.is_none() {
            let passed = self.gap.pass(spacing, &mut self.read.offset, input);
            input.advance(passed);
        }
        let scan = self.scanner.scan(input, self.framing.prefix, self.framing.max_len);
        // Nothing is reserved for a frame that is not whole: its length is only a claim.
        let FrameLength::Whole(len) = scan.map_err(|stop| self.read.lost(stop.into()))? else {
            if wipe::may_be_secret::<T>() && !input.is_empty() && input.len() == input.capacity() {
                // Or `Framed` would move the start of the frame, and leave a copy behind.
                wipe::reserve_shared(input, 8 * 1024);
            }
            return Ok(None);
        };
        let place = self.read.pass(len);
        input.advance(self.framing.width());
        let value = self.decode_frame(input.split_to(len - self.framing.width()));
        Ok(Some(value.map_err(|error| place.spoiled(error))))
    }

    /// A frame that is shared cannot be wiped, and only decoding tells whether it must be. So it is
    /// decoded where it lies, until `T` turns out to have a field that would share it.
    fn decode_frame(&mut self, mut frame: BytesMut) -> Result<T, Error> {
        let options = &self.framing.options;
        if !wipe::may_be_secret::<T>() {
            return options.decode_bytes::<R, T>(&frame.freeze());
        }
        if !self.shares {
            let cx = Context::new(options, R::ID, &frame);
            let (value, must_wipe) = (decode_fresh::<R, T>(&cx), cx.must_wipe());
            self.shares = cx.would_share() && !must_wipe;
            if must_wipe {
                wipe::bytes(&mut frame);
            }
            if !self.shares {
                return value;
            }
        }
        options.decode_bytes::<R, T>(&Bytes::from_owner(Wiped(frame)))
    }
}

/// A frame that is wiped when the last field that shares it is dropped.
struct Wiped(BytesMut);

impl AsRef<[u8]> for Wiped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Wiped {
    fn drop(&mut self) {
        wipe::bytes(&mut self.0);
    }
}

impl<R: Rules, T: DecodeOwned> Decoder for Codec<R, T> {
    type Item = Result<T, StreamError>;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        if !wipe::may_be_secret::<T>() {
            return self.next_item(input);
        }
        self.unread = Share::default();
        let item = self.next_item(input);
        if !input.is_empty() {
            self.unread = Share::of(input);
        }
        item
    }

    fn decode_eof(&mut self, input: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        let item = self.decode(input)?;
        if item.is_none() && !input.is_empty() {
            let len = input.len().saturating_sub(self.framing.width());
            return Err(self.read.lost(cut_short(len)).into());
        }
        match self.gap.unfinished(self.framing.spacing(), self.read.offset) {
            Some(error) => Err(self.read.lost(error).into()),
            None => Ok(item),
        }
    }
}

/// A value that does not encode, or is too long, adds nothing to the output.
impl<R: Rules, T, M: Asn1Encode> Encoder<M> for Codec<R, T> {
    type Error = io::Error;

    fn encode(&mut self, value: M, output: &mut BytesMut) -> io::Result<()> {
        if self.sent.is_held() && output.is_empty() {
            // The secrets that have been sent still lie before the start of this buffer.
            *output = BytesMut::new();
            self.sent.collect();
        }
        let start = output.len();
        // Secrets that wait to be sent move with the buffer if it grows.
        let has_unsent = self.sent.is_held() && start > 0;
        wipe::reserve_shared(output, self.framing.width());
        output.resize(start + self.framing.width(), 0);
        let encoded = self.framing.options.append::<R, M>(&value, output);
        self.sent.collect();
        if has_unsent || matches!(encoded, Ok(true)) {
            self.sent = Share::of(output);
        }
        match encoded.and_then(|_| self.framing.seal(&mut output[start..])) {
            Ok(len) => {
                self.written.pass(len);
                Ok(())
            }
            Err(error) => {
                output.truncate(start);
                Err(self.written.spoiled(error).into())
            }
        }
    }
}

impl<R, T> fmt::Debug for Codec<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec").field("read", &self.read).field("written", &self.written).finish()
    }
}
