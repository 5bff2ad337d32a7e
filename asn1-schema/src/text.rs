//! The one place where bytes become text, for schemas and for the command's input.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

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
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The detector is slow. Given nothing it answers UTF-8, as it would for any valid UTF-8.
        detector.feed(if str::from_utf8(bytes).is_ok() { &[] } else { bytes }, true);
        let (text, encoding, has_faults) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
        let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) && !has_faults;
        Self {
            characters: text.replace("\r\n", "\n").replace('\r', "\n"),
            guess: (!is_unicode).then(|| encoding.name()),
        }
    }
}
