//! The integers that a schema can name.

use std::fmt;

/// Any `i128` or `u128`, or one of the two ends that lie beyond them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Number {
    /// `MIN`.
    Min,
    /// Below zero.
    Negative(i128),
    /// Zero or more.
    Natural(u128),
    /// `MAX`.
    Max,
}

impl Number {
    /// Its value, if an `i128` holds that.
    pub fn signed(self) -> Option<i128> {
        match self {
            Self::Negative(number) => Some(number),
            _ => self.unsigned()?.try_into().ok(),
        }
    }

    /// Its value, if a `u128` holds that.
    pub fn unsigned(self) -> Option<u128> {
        if let Self::Natural(number) = self { Some(number) } else { None }
    }

    /// The next in order. Only [`Self::Max`] has none.
    pub(crate) fn successor(self) -> Option<Self> {
        Some(match self {
            Self::Min => i128::MIN.into(),
            Self::Negative(number) => (number + 1).into(),
            Self::Natural(number) => number.checked_add(1).map_or(Self::Max, Self::Natural),
            Self::Max => return None,
        })
    }

    /// The one before in order. Only [`Self::Min`] has none.
    pub(crate) fn predecessor(self) -> Option<Self> {
        Some(match self {
            Self::Min => return None,
            Self::Negative(number) => number.checked_sub(1).map_or(Self::Min, Self::Negative),
            Self::Natural(number) => {
                number.checked_sub(1).map_or(Self::Negative(-1), Self::Natural)
            }
            Self::Max => Self::Natural(u128::MAX),
        })
    }
}

impl From<i128> for Number {
    fn from(number: i128) -> Self {
        u128::try_from(number).map_or(Self::Negative(number), Self::Natural)
    }
}

impl From<char> for Number {
    fn from(character: char) -> Self {
        Self::Natural(character.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Min => f.write_str("MIN"),
            Self::Negative(number) => number.fmt(f),
            Self::Natural(number) => number.fmt(f),
            Self::Max => f.write_str("MAX"),
        }
    }
}
