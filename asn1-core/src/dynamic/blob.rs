//! The bytes of a schema: their frame, their codes and their numbers.
//!
//! A blob is [`MAGIC`], [`VERSION`], the body, and a CRC-32 of all that. The body lists the names,
//! a code for each node, what each node says beyond its code, the named types and any notes. It
//! holds definitions only: orders and slots are worked out on loading, and so cannot be at odds with them.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use crate::spec::{RealForm, Tag, Wide};

pub(super) const MAGIC: &[u8; 4] = b"ASN1";
/// Format 2 is format 1 with more codes, so one loader reads both.
pub(super) const VERSION: u8 = 2;
pub(super) const MAX_NAME: usize = 255;

/// In a name, this and the octets above it copy [`MIN_COPY`] or more characters.
const COPY: u8 = 0x80;
const MIN_COPY: usize = 4;

/// The code of a node is its universal tag, with high bits where that is missing or not enough.
pub(super) mod code {
    pub const BOOLEAN: u8 = 1;
    pub const INTEGER: u8 = 2;
    pub const BITS: u8 = 3;
    pub const OCTETS: u8 = 4;
    pub const NULL: u8 = 5;
    pub const OID: u8 = 6;
    pub const REAL: u8 = 9;
    pub const ENUMERATED: u8 = 10;
    pub const UTF8: u8 = 12;
    pub const RELATIVE_OID: u8 = 13;
    pub const SEQUENCE: u8 = 16;
    pub const SET: u8 = 17;
    pub const TELETEX: u8 = 20;
    pub const UTC_TIME: u8 = 23;
    pub const GENERALIZED_TIME: u8 = 24;
    pub const CHOICE: u8 = 32;
    pub const BITS_CONTAINING: u8 = 32 + BITS;
    pub const OCTETS_CONTAINING: u8 = 32 + OCTETS;
    pub const PREDEFINED_OID: u8 = 32 + OID;
    pub const EXACT_REAL: u8 = 32 + REAL;
    pub const SEQUENCE_OF: u8 = 32 + SEQUENCE;
    pub const SET_OF: u8 = 32 + SET;
    /// Added to the code of a list or a `CONTAINING` that has XER's name for what it holds.
    pub const NAMED: u8 = 64;
    pub const ANY: u8 = 64;
    pub const TIME: u8 = 14;
    /// The codes of the types whose tags are 31 to 36, which are DATE to RELATIVE-OID-IRI.
    pub const HIGH: core::ops::RangeInclusive<u8> = 65..=70;

    /// The code of a type that is told by the `number` of its universal tag.
    pub fn of_tag(number: u8) -> u8 {
        if number > 30 { number - 31 + HIGH.start() } else { number }
    }

    /// The number of the universal tag of the type with `code`.
    pub fn tag(code: u8) -> u8 {
        let code = code & !DETAILED;
        if HIGH.contains(&code) { code - HIGH.start() + 31 } else { code & 31 }
    }

    /// In a constant, an `Any` in DER.
    pub const ENCODED: u8 = 79;
    /// A `Rest`. It has no tag of its own, and yet can take an implicit one.
    pub const REMAINDER: u8 = 95;
    pub const OPEN: u8 = 96;
    /// No type, but the conditions that another node's values must meet.
    pub const CHECKS: u8 = 80;
    /// No type, but a sign that a condition decodes kept bytes.
    pub const TRIALS: u8 = 81;
    pub const WRAPPED: u8 = 128;
    /// Added to the code of a type with constraints, whose `Detail` then ends the node.
    pub const DETAILED: u8 = 128;
}

/// The bits of a member's flags, above the two of its role.
pub(super) mod flag {
    pub const OPTIONAL: u8 = 4;
    pub const DEFAULT: u8 = 8;
    pub const KEYED: u8 = 16;
    /// The name is the one after that of the member before, and is left out.
    pub const NEXT_NAME: u8 = 32;
    /// The outermost tag is the member's index in the context class, and is left out.
    pub const NUMBERED: u8 = 64;
}

impl RealForm {
    pub(super) fn code(self) -> u8 {
        match self {
            Self::Plain => 0,
            Self::Binary32 => 1,
            Self::Binary64 => 2,
            Self::Decimal(_) => 3,
        }
    }

    pub(super) fn from_code(code: u8) -> Option<Self> {
        [Self::Plain, Self::Binary32, Self::Binary64, Self::DECIMAL].get(usize::from(code)).copied()
    }
}

/// CRC-32 as in IEEE 802.3, with a table of half an octet: the usual one would cost a kilobyte.
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    const NIBBLES: [u32; 16] = {
        let mut table = [0; 16];
        let mut i = 0;
        while i < 64 {
            let crc = if i % 4 == 0 { i as u32 / 4 } else { table[i / 4] };
            table[i / 4] = (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
            i += 1;
        }
        table
    };
    let step = |crc: u32| crc >> 4 ^ NIBBLES[crc as usize & 15];
    !bytes.iter().fold(!0, |crc, octet| step(step(crc ^ u32::from(*octet))))
}

/// What is left of a body. `None` means that it is not valid.
pub(super) struct Reader<'b>(pub &'b [u8]);

impl<'b> Reader<'b> {
    #[inline]
    pub fn octet(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// Seven bits an octet, the least significant first.
    pub fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in 0..9 {
            let octet = self.octet()?;
            number |= u64::from(octet & 0x7f) << (7 * shift);
            if octet < 0x80 {
                return Some(number);
            }
        }
        None
    }

    pub fn below(&mut self, limit: usize) -> Option<usize> {
        usize::try_from(self.number()?).ok().filter(|number| *number < limit)
    }

    /// How many things follow, each of an octet or more.
    pub fn count(&mut self) -> Option<usize> {
        self.below(self.0.len())
    }

    pub fn octets(&mut self) -> Option<&'b [u8]> {
        let len = self.count()?;
        self.0.split_off(..len)
    }

    pub fn text(&mut self) -> Option<&'b str> {
        core::str::from_utf8(self.octets()?).ok()
    }

    /// Appends a name to `text`, which holds the earlier ones: see [`Writer::names`].
    pub fn name(&mut self, text: &mut String) -> Option<()> {
        let start = text.len();
        while text.len() - start <= MAX_NAME {
            match self.octet()? {
                0 => return Some(()),
                octet @ b' '..=b'~' => text.push(octet.into()),
                octet @ COPY.. => {
                    let from = self.below(start)?;
                    let run = from..from + usize::from(octet - COPY) + MIN_COPY;
                    text.get(run.clone())?;
                    text.extend_from_within(run);
                }
                _ => return None,
            }
        }
        None
    }

    /// Two's complement, or no octets for `infinite`.
    pub fn bound(&mut self, infinite: Wide) -> Option<Wide> {
        match self.octets()? {
            [] => Some(infinite),
            octets => Some(Wide::from_octets(octets, true)).filter(|bound| bound.is_finite()),
        }
    }

    pub fn tag(&mut self) -> Option<Tag> {
        let both = self.number()?;
        Some(Tag::new(both as u8, u32::try_from(both >> 2).ok()?)).filter(|tag| !tag.is_none())
    }
}

/// The other half of [`Reader`].
#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn octet(&mut self, octet: u8) {
        self.0.push(octet);
    }

    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.octet(number as u8 | 0x80);
            number >>= 7;
        }
        self.octet(number as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub fn octets(&mut self, octets: &[u8]) {
        self.count(octets.len());
        self.0.extend_from_slice(octets);
    }

    /// Names, each ended by a zero. A run of characters that an earlier name has is its length and
    /// its place among all the characters so far, which halves the names of a real schema.
    pub fn names<'n>(&mut self, names: impl Iterator<Item = &'n str>) {
        /// Looking at no more places than this keeps the time linear.
        const TRIED: usize = 64;
        let (mut text, mut places) = (Vec::<u8>::new(), BTreeMap::<&[u8], Vec<usize>>::new());
        for name in names.map(str::as_bytes) {
            let mut rest = name;
            while let [first, ..] = rest {
                let run = |&from: &usize| {
                    let same = text[from..].iter().zip(rest).take_while(|(a, b)| a == b).count();
                    (same.min(MIN_COPY + usize::from(u8::MAX - COPY)), from)
                };
                let found = rest.get(..MIN_COPY).and_then(|start| places.get(start));
                let best = found.and_then(|all| all.iter().take(TRIED).map(run).max());
                if let Some((len, from)) = best {
                    self.octet(COPY + (len - MIN_COPY) as u8);
                    self.count(from);
                } else {
                    // Loading refuses this in place of anything but printable ASCII.
                    self.octet(if matches!(first, b' '..=b'~') { *first } else { 0x7f });
                }
                rest = &rest[best.map_or(1, |(len, _)| len)..];
            }
            self.octet(0);
            for (start, from) in name.windows(MIN_COPY).zip(text.len()..) {
                places.entry(start).or_default().push(from);
            }
            text.extend_from_slice(name);
        }
    }

    pub fn bound(&mut self, bound: Wide) {
        let octets = bound.to_octets();
        self.octets(if bound.is_finite() { crate::types::integer::trim(&octets) } else { &[] });
    }

    pub fn tag(&mut self, tag: Tag) {
        self.number(u64::from(tag.number()) << 2 | u64::from(tag.class()));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_has_the_check_value_of_crc_32() {
        assert_eq!(super::checksum(b"123456789"), 0xcbf4_3926);
    }
}
