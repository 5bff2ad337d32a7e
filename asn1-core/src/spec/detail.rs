//! What few constraints have to say, kept behind a reference so that the others stay small.

use super::{Interval, Wide};

/// Writes the contents of a REAL in base 10, with the digits of an `f32` if the flag is set, and
/// returns their length.
pub type DecimalWriter = fn(f64, bool, &mut [u8; 32]) -> usize;

/// Checks the text of a string type that has a syntax, and says what is wrong with it.
pub type Syntax = fn(&str) -> Result<(), &'static str>;

/// What the constraint on a REAL says about its encodings.
#[derive(Clone, Copy)]
pub enum RealForm {
    /// Nothing: a value is sent in base 2, with a length.
    Plain,
    /// OER sends it as IEEE 754's binary32 (X.696 12.2).
    Binary32,
    /// OER sends it as IEEE 754's binary64 (X.696 12.3).
    Binary64,
    /// Its base is 10. The writer is named here so that no other program links it.
    Decimal(DecimalWriter),
}

/// The rare part of [`Constraints`](super::Constraints). Each list is sorted, and empty for "all".
#[derive(Clone, Copy)]
pub struct Detail<'a> {
    /// The root is only those values or sizes of the bounds that are in here.
    pub union: &'a [Interval],
    /// No value or size outside these is valid, whatever the root and its marker say. They come
    /// from the parent of an extensible constraint, or from an EXCEPT, which PER does not see.
    pub within: &'a [Interval],
    /// The effective constraint of X.696 8.2, if the constraints are marked `oer_differs`.
    pub oer: Interval,
    /// No character outside these is valid, whatever alphabet PER sees.
    pub characters: &'a [Interval],
    pub real: RealForm,
    /// That of an IRI. It is named here so that no other program links it.
    pub syntax: Option<Syntax>,
    /// The contents of the one value of an OBJECT IDENTIFIER, which has a detail for nothing else.
    pub predefined: &'a [u8],
}

impl Detail<'_> {
    pub const NONE: &'static Detail<'static> = &Detail {
        union: &[],
        within: &[],
        oer: Interval::ALL,
        characters: &[],
        real: RealForm::Plain,
        syntax: None,
        predefined: &[],
    };

    /// Whether a word is valid, if it is within the bounds or those are `extensible`.
    #[inline(never)]
    pub const fn permits_word(&self, word: u64, signed: bool, extensible: bool) -> bool {
        let value = Wide::from_word(word, signed);
        (extensible || Interval::allow(self.union, value)) && Interval::allow(self.within, value)
    }

    /// Whether all that it says, apart from `oer` and `syntax`, is said by the bounds.
    pub const fn is_redundant(&self) -> bool {
        self.union.len() <= 1
            && self.within.is_empty()
            && self.characters.is_empty()
            && self.predefined.is_empty()
            && matches!(self.real, RealForm::Plain)
    }
}
