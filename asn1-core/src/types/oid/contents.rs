//! The contents octets of an identifier: subidentifiers in base 128 (X.690 8.19.2).

use crate::types::ValueError;

pub(super) const INVALID: ValueError =
    ValueError::new("the identifier is empty, or an arc is padded, unfinished or above 128 bits");
const TOO_BIG: ValueError = ValueError::new("an arc of the identifier is above 128 bits");

/// Whether `contents` are those of an OBJECT IDENTIFIER or, which is the same, of a RELATIVE-OID.
#[inline]
pub(crate) fn is_valid(contents: &[u8]) -> bool {
    is_short_and_clean(contents) || is_valid_plain(contents)
}

/// Says yes to 2 to 10 octets that end an arc and hold no 0x80 at all, as nearly all real ones do.
///
/// Five overlapping pairs cover each of these lengths, so a mix of lengths mispredicts nothing.
#[inline]
fn is_short_and_clean(contents: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 0xff;
    const TOPS: u64 = ONES * 0x80;
    if !(2..=10).contains(&contents.len()) {
        return false;
    }
    let last = contents.len() - 2;
    let pair = |at: usize| {
        // The pair is always there; saying so with `get` leaves no panic path and one load.
        let octets = contents.get(at..at + 2).and_then(<[u8]>::first_chunk);
        u64::from(u16::from_le_bytes(*octets.unwrap_or(&[0x80; 2])))
    };
    let head =
        pair(0) | pair(last.min(2)) << 16 | pair(last.min(4)) << 32 | pair(last.min(6)) << 48;
    let tail = pair(last);
    // Flipping the top bits turns 0x80 into zero, and only a zero octet starts a borrow.
    let padding = |word: u64| (word ^ TOPS).wrapping_sub(ONES) & word & TOPS;
    (padding(head) | padding(tail) | (tail & 0x8000)) == 0
}

#[inline(never)]
pub(super) const fn is_valid_plain(contents: &[u8]) -> bool {
    let (mut at, mut start) = (0, 0);
    while at < contents.len() {
        if contents[at] < 0x80 {
            // Eighteen octets carry 126 bits, which leaves two for a nineteenth.
            let (first, len) = (contents[start], at + 1 - start);
            if first == 0x80 || len > 19 || (len == 19 && first > 0x83) {
                return false;
            }
            start = at + 1;
        }
        at += 1;
    }
    at != 0 && start == at
}

pub(super) fn subidentifiers(contents: &[u8]) -> impl Iterator<Item = u128> + Clone {
    let value = |octets: &[u8]| octets.iter().fold(0, |sum, b| sum << 7 | u128::from(b & 0x7f));
    contents.split_inclusive(|&octet| octet < 0x80).map(value)
}

/// Turns arcs into contents. It counts the octets that find no room, so it also measures.
pub(super) struct Writer<'a> {
    out: &'a mut [u8],
    len: usize,
    next: Next,
}

enum Next {
    Root,
    Below(u128),
    Plain,
}

impl<'a> Writer<'a> {
    pub(super) const fn new(out: &'a mut [u8], relative: bool) -> Self {
        Self { out, len: 0, next: if relative { Next::Plain } else { Next::Root } }
    }

    pub(super) const fn push(&mut self, arc: u128) -> Result<(), ValueError> {
        let value = match self.next {
            Next::Root if arc > 2 => {
                return Err(ValueError::new("the first arc of an object identifier is 0, 1 or 2"));
            }
            Next::Root => {
                self.next = Next::Below(arc);
                return Ok(());
            }
            Next::Below(0 | 1) if arc > 39 => {
                return Err(ValueError::new("below arc 0 or 1 the second arc is at most 39"));
            }
            Next::Below(root) => match arc.checked_add(40 * root) {
                Some(both) => both,
                None => return Err(TOO_BIG),
            },
            Next::Plain => arc,
        };
        self.next = Next::Plain;
        let mut left = (value | 1).ilog2() / 7 + 1;
        while left > 0 {
            left -= 1;
            if self.len < self.out.len() {
                let more = if left > 0 { 0x80 } else { 0 };
                self.out[self.len] = more | ((value >> (7 * left)) as u8 & 0x7f);
            }
            self.len += 1;
        }
        Ok(())
    }

    pub(super) const fn finish(self) -> Result<usize, ValueError> {
        match self.len {
            0 => Err(ValueError::new(
                "an object identifier needs two arcs, and a relative one needs one",
            )),
            len => Ok(len),
        }
    }
}

/// Writes as much as fits of the contents for text like `1.2.840`, and returns their whole length.
pub(super) const fn write_dotted(
    text: &str,
    relative: bool,
    out: &mut [u8],
) -> Result<usize, ValueError> {
    const SYNTAX: ValueError =
        ValueError::new("an identifier is decimal numbers without leading zeros, joined by dots");
    let mut writer = Writer::new(out, relative);
    let mut text = text.as_bytes();
    loop {
        if let [] | [..b'0' | b':'.., ..] | [b'0', b'0'..=b'9', ..] = text {
            return Err(SYNTAX);
        }
        let mut arc = 0u128;
        while let [digit @ b'0'..=b'9', rest @ ..] = text {
            let digit = (*digit - b'0') as u128;
            if arc > (u128::MAX - digit) / 10 {
                return Err(TOO_BIG);
            }
            (arc, text) = (arc * 10 + digit, rest);
        }
        if let Err(error) = writer.push(arc) {
            return Err(error);
        }
        match text {
            [] => return writer.finish(),
            [b'.', rest @ ..] => text = rest,
            _ => return Err(SYNTAX),
        }
    }
}
