//! Identifier and length octets (X.690 8.1), apart from any call.

use crate::spec::{Members, Tag};

/// The bit of the first identifier octet that marks a constructed encoding.
pub(crate) const CONSTRUCTED: u8 = 0x20;

/// The length octet of the indefinite form.
pub(crate) const INDEFINITE: u8 = 0x80;

/// Why there is no header.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fault {
    /// The bytes end inside it.
    Short,
    /// X.690 8.1.2.4.2 c): the number starts with seven zero bits.
    PaddedTag,
    /// The tag number needs more than 32 bits.
    LargeTag,
    /// X.690 8.1.3.5 c).
    ReservedLength,
    /// X.690 8.1.3.2 a).
    IndefinitePrimitive,
}

impl Fault {
    /// The cause, for an error.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Short => "an element runs past the end of the one that holds it",
            Self::PaddedTag => "a tag is longer than it need be",
            Self::LargeTag => "a tag number needs more than 32 bits",
            Self::ReservedLength => "a length starts with the reserved octet ff",
            Self::IndefinitePrimitive => "a primitive element has an indefinite length",
        }
    }
}

/// The identifier and the length of an element.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// [`Tag::NONE`] for end-of-contents.
    pub tag: Tag,
    /// Whether the contents are elements.
    pub constructed: bool,
    /// Whether the length has the fewest octets.
    pub shortest: bool,
    /// Whether a tag number below 31 is in the long form, against X.690 8.1.2.2.
    pub long_tag: bool,
    /// Where the contents start.
    pub start: usize,
    /// `None` if indefinite. It saturates, and has not been checked against the bytes.
    pub len: Option<usize>,
}

/// The tag at `at`, and where its length starts. Any number may be in the long form here: whatever
/// takes the element judges [`Header::long_tag`].
#[inline]
pub(crate) fn parse_tag(bytes: &[u8], mut at: usize) -> Result<(Tag, usize), Fault> {
    let first = *bytes.get(at).ok_or(Fault::Short)?;
    at += 1;
    let mut number = u32::from(first & 31);
    if number == 31 {
        number = 0;
        loop {
            let octet = *bytes.get(at).ok_or(Fault::Short)?;
            at += 1;
            if number >> 25 != 0 {
                return Err(Fault::LargeTag);
            }
            number = number << 7 | u32::from(octet & 0x7f);
            match (octet < 0x80, number) {
                (true, 0) if first >> 6 == 0 => return Err(Fault::PaddedTag),
                (true, _) => break,
                (false, 0) => return Err(Fault::PaddedTag),
                (false, _) => {}
            }
        }
    }
    Ok((Tag::new(first >> 6, number), at))
}

/// The same where a member of `table` may be meant, which may have a small number in the long form.
#[inline]
pub(super) fn parse_tag_among(
    table: impl Members,
    bytes: &[u8],
    at: usize,
) -> Result<(Tag, usize), Fault> {
    let (tag, end) = parse_tag(bytes, at)?;
    let is_long = table.head().long_tags
        && end - at > 1
        && tag.is_short()
        && (0..table.head().len.into()).any(|index| table.least_tag(index, tag.long()).is_some());
    Ok((if is_long { tag.long() } else { tag }, end))
}

/// The header of the element at `at`.
#[inline(never)]
pub fn parse(bytes: &[u8], at: usize) -> Result<Header, Fault> {
    let constructed = bytes.get(at).is_some_and(|first| first & CONSTRUCTED != 0);
    let (tag, after) = parse_tag(bytes, at)?;
    let (long_tag, at) = (after - at > 1 && tag.is_short(), after);
    let mut header =
        Header { tag, constructed, shortest: true, long_tag, start: at + 1, len: None };
    match *bytes.get(at).ok_or(Fault::Short)? {
        len @ 0..INDEFINITE => header.len = Some(len.into()),
        INDEFINITE if constructed => {}
        INDEFINITE => return Err(Fault::IndefinitePrimitive),
        0xff => return Err(Fault::ReservedLength),
        first => {
            header.start += usize::from(first & 0x7f);
            let octets = bytes.get(at + 1..header.start).ok_or(Fault::Short)?;
            let mut len = 0usize;
            for octet in octets {
                if len >> (usize::BITS - 8) != 0 {
                    len = usize::MAX;
                    break;
                }
                len = len << 8 | usize::from(*octet);
            }
            header.shortest = len >= 0x80 && octets.first() != Some(&0);
            header.len = Some(len);
        }
    }
    Ok(header)
}

/// Where the element at `at` ends, found without looking into any of definite length.
pub(crate) fn skip(bytes: &[u8], mut at: usize) -> Result<usize, Fault> {
    let mut open = 0usize;
    loop {
        let header = parse(bytes, at)?;
        at = header.start.saturating_add(header.len.unwrap_or(0));
        if at > bytes.len() {
            return Err(Fault::Short);
        }
        if header.len.is_none() {
            open += 1;
        } else if header.tag.is_none() {
            open = open.saturating_sub(1);
        }
        if open == 0 {
            return Ok(at);
        }
    }
}

/// The identifier octets, from the top of the word down, and how many they are.
#[inline(always)]
pub(crate) const fn identifier(tag: Tag, constructed: bool) -> (u64, usize) {
    let constructed = if let Some(form) = tag.form() { form } else { constructed };
    let first = ((tag.octet() | if constructed { CONSTRUCTED } else { 0 }) as u64) << 56;
    if tag.octet() & 31 != 31 { (first, 1) } else { long_identifier(first, tag.number()) }
}

/// The same in the long form, from the `first` octet at the top of its word.
#[inline]
const fn long_identifier(first: u64, mut number: u32) -> (u64, usize) {
    let (mut word, mut len) = (0, 1);
    while number > 0 || len == 1 {
        let more = if len > 1 { 0x80 } else { 0 };
        word = word >> 8 | ((number & 0x7f | more) as u64) << 48;
        number >>= 7;
        len += 1;
    }
    (first | word, len)
}

/// The octets that a definite length needs after its first.
#[inline(always)]
pub(crate) const fn extra_length_octets(len: usize) -> usize {
    if len < 0x80 { 0 } else { (len.ilog2() / 8 + 1) as usize }
}

/// The header of an element with `len` octets of contents, and how many octets it has.
pub(crate) fn definite(tag: Tag, constructed: bool, len: usize) -> ([u8; 16], usize) {
    let ((word, at), extra) = (identifier(tag, constructed), extra_length_octets(len));
    let mut header = (u128::from(word) << 64).to_be_bytes();
    header[at] = if extra == 0 { len as u8 } else { 0x80 | extra as u8 };
    header[at + 1..][..extra].copy_from_slice(&(len as u64).to_be_bytes()[8 - extra..]);
    (header, at + 1 + extra)
}

/// Splits an element into whether it is constructed, and all that follows its identifier.
pub(crate) fn after_identifier(element: &[u8]) -> Option<(bool, &[u8])> {
    let (_, at) = parse_tag(element, 0).ok()?;
    Some((element.first()? & CONSTRUCTED != 0, element.get(at..)?))
}

/// `element` with another tag; unchanged if that is [`Tag::NONE`].
#[cfg(feature = "alloc")]
pub(crate) fn retagged(tag: Tag, element: &[u8]) -> alloc::vec::Vec<u8> {
    match after_identifier(element) {
        Some((constructed, rest)) if !tag.is_none() => {
            let (word, len) = identifier(tag, constructed);
            [&word.to_be_bytes()[..len], rest].concat()
        }
        _ => element.to_vec(),
    }
}
