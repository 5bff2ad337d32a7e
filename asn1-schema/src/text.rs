//! The one place where bytes become text, for schemas and for the command's input.

#[cfg(feature = "cli")]
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
#[cfg(feature = "cli")]
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The characters of a file.
#[derive(Clone, Debug)]
pub struct Text {
    /// Without a byte-order mark, and with `\n` at the end of each line.
    pub characters: String,
    /// The encoding that they were read in, unless the file is faultless UTF-8 or UTF-16.
    pub guess: Option<&'static str>,
}

impl Text {
    /// Reads UTF-8, UTF-16 with a byte-order mark, or a legacy encoding such as Windows-1252.
    pub fn decode(bytes: &[u8]) -> Self {
        // The detector is slow, and would answer UTF-8 for any valid UTF-8.
        let likely = if str::from_utf8(bytes).is_ok() { UTF_8 } else { detected(bytes) };
        let (text, encoding, has_faults) = likely.decode(bytes);
        let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) && !has_faults;
        Self {
            characters: text.replace("\r\n", "\n").replace('\r', "\n"),
            guess: (!is_unicode).then(|| encoding.name()),
        }
    }

    /// The same for a stream, as UTF-8. A stream cannot wait for a guess, so bytes that are not
    /// Unicode come through as they are.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn stream(source: impl Read) -> impl Read {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        LineFeeds { source, after_return: false }
    }
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// Ends each line with `\n`.
#[cfg(feature = "cli")]
struct LineFeeds<R> {
    source: R,
    after_return: bool,
}

#[cfg(feature = "cli")]
impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (len, mut kept) = (self.source.read(buffer)?, 0);
            if len == 0 || !(self.after_return || buffer[..len].contains(&b'\r')) {
                return Ok(len);
            }
            for index in 0..len {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
