//! What a set of encoding rules is to the calls.

use super::{Context, Decoder, Encoder, Output};
use crate::types::time::TimeFault;
use crate::types::{GeneralizedTime, UtcTime, ValueError};

/// The rules in which bytes are encoded, whichever strategy did it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum RuleId {
    Ber,
    Der,
    Cer,
    Aper,
    Uper,
    Oer,
    Coer,
    Jer,
    Xer,
    Cxer,
    Caper,
    Cuper,
    /// No rules at all: the bytes of a `WithRaw` that a failed `decode_into` left half written.
    Torn,
    /// The contents of a BER string that was to hold a value of an unknown type, where they are no
    /// encoding: an RSA signature, say. They can only be written as such contents again.
    Unencoded,
}

impl RuleId {
    /// The rules that read all that these write.
    #[inline]
    pub const fn family(self) -> Self {
        match self {
            Self::Der | Self::Cer => Self::Ber,
            Self::Caper => Self::Aper,
            Self::Cuper => Self::Uper,
            Self::Coer => Self::Oer,
            Self::Cxer => Self::Xer,
            _ => self,
        }
    }

    /// The family of the message that kept bytes came from.
    #[inline]
    pub const fn source(self) -> Self {
        if matches!(self, Self::Unencoded) { Self::Ber } else { self.family() }
    }

    /// The rules of contents that came in these and are not whole octets.
    #[inline]
    pub const fn of_contents(self) -> Self {
        if matches!(self.family(), Self::Ber) { Self::Unencoded } else { self }
    }

    /// Whether each value has one encoding, and a decoder refuses the others.
    #[inline]
    pub const fn is_canonical(self) -> bool {
        matches!(self, Self::Der | Self::Cer | Self::Caper | Self::Cuper | Self::Coer | Self::Cxer)
    }

    /// Whether members and items are sent by name, and kept bytes of other rules as `_encoded`.
    #[inline]
    pub const fn is_text(self) -> bool {
        matches!(self, Self::Jer | Self::Xer | Self::Cxer)
    }

    #[inline]
    pub const fn is_xml(self) -> bool {
        matches!(self, Self::Xer | Self::Cxer)
    }

    /// Whether a value that equals its DEFAULT is sent, which only canonical XER demands.
    #[inline]
    pub const fn sends_defaults(self) -> bool {
        matches!(self, Self::Cxer)
    }

    /// Whether a time is written in UTC. PER takes its text from DER (X.691 10.6.5).
    #[inline]
    pub const fn demands_utc(self) -> bool {
        self.is_canonical() || self.counts_bits()
    }

    #[inline]
    pub const fn counts_bits(self) -> bool {
        matches!(self.family(), Self::Aper | Self::Uper)
    }

    /// Whether these are the aligned variant of PER.
    #[inline]
    pub const fn is_aligned(self) -> bool {
        matches!(self, Self::Aper | Self::Caper)
    }

    /// Whether an open type is sent with a length that a whole message does not have.
    #[inline]
    pub const fn frames_open_types(self) -> bool {
        matches!(self.family(), Self::Aper | Self::Uper | Self::Oer)
    }

    /// Whether bytes in `self` are always valid in `target`.
    #[inline]
    pub fn is_valid_in(self, target: Self) -> bool {
        self == target || self.family() == target
    }
}

/// A set of rules with a strategy: the hidden half of [`Rules`](crate::Rules).
pub trait Backend: Copy + Send + Sync + 'static {
    const ID: RuleId;
    /// Whether walks call shared, out-of-line code.
    const COMPACT: bool;

    /// The same rules with the compact strategy.
    type Compact: Backend;

    /// What a back end carries to find padding. Only that of canonical aligned PER takes room.
    type Watch: Slot;

    type Encoder<'o, 'b: 'o>: Encoder;
    type Decoder<'c, 'de: 'c>: Decoder<'de>;

    fn encoder<'o, 'b>(output: &'o mut Output<'b>) -> Self::Encoder<'o, 'b>;

    fn decoder<'c, 'de>(cx: &'c Context<'de>) -> Self::Decoder<'c, 'de>;
}

/// A `usize`, or nothing, which always reads as 0.
pub trait Slot: Copy {
    fn of(value: usize) -> Self;

    fn get(self) -> usize;
}

impl Slot for usize {
    #[inline(always)]
    fn of(value: usize) -> Self {
        value
    }

    #[inline(always)]
    fn get(self) -> usize {
        self
    }
}

impl Slot for () {
    #[inline(always)]
    fn of(_: usize) {}

    #[inline(always)]
    fn get(self) -> usize {
        0
    }
}

/// A time type, which every rule sends as text.
pub trait Time: Copy {
    fn from_text(text: &[u8], canonical: bool) -> Result<Self, TimeFault>;

    fn to_text(&self, canonical: bool, text: &mut [u8; 32]) -> Result<usize, ValueError>;
}

macro_rules! time {
    ($($type:ty),*) => {$(
        impl Time for $type {
            #[inline(always)]
            fn from_text(text: &[u8], canonical: bool) -> Result<Self, TimeFault> {
                Self::parse(text, canonical)
            }

            #[inline(always)]
            fn to_text(&self, canonical: bool, text: &mut [u8; 32]) -> Result<usize, ValueError> {
                self.write(canonical, text)
            }
        }
    )*};
}

time!(UtcTime, GeneralizedTime);
