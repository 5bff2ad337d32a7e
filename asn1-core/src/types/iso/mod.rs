//! TIME and its four useful subtypes (X.680 38), which follow ISO 8601.

mod calendar;
mod codec;
mod duration;
#[cfg(any(feature = "chrono", feature = "jiff", feature = "time"))]
mod foreign;
mod packed;
mod parts;
mod settings;
mod subtypes;
mod text;

use core::{fmt, str::FromStr};

pub use calendar::{Date, DateTime, TimeOfDay};
pub use duration::Duration;
pub(crate) use parts::Parts;
pub use settings::Settings;
pub(crate) use text::Text;

use super::ValueError;
use crate::spec::{Constraints, Tag};

/// One of the five types. The discriminant is its universal tag.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[doc(hidden)]
pub enum TimeType {
    Time = 14,
    Date = 31,
    TimeOfDay = 32,
    DateTime = 33,
    Duration = 34,
}

#[doc(hidden)]
impl TimeType {
    pub const fn tag(self) -> Tag {
        Tag::universal(self as u32)
    }

    pub fn with_tag(number: u32) -> Option<Self> {
        let all = [Self::Time, Self::Date, Self::TimeOfDay, Self::DateTime, Self::Duration];
        all.into_iter().find(|own| *own as u32 == number)
    }

    /// X.680 38.4: the settings of the type where it has the constraints `c`.
    fn settings(self, c: &Constraints<'_>) -> Settings {
        macro_rules! of {
            ($text:literal) => {
                const { Settings::parse($text).unwrap() }
            };
        }
        match self {
            Self::Time => c.settings(),
            Self::Date => of!("Basic=Date Date=YMD Year=Basic"),
            Self::TimeOfDay => of!("Basic=Time Time=HMS Local-or-UTC=L"),
            Self::DateTime => of!("Basic=Date-Time Date=YMD Year=Basic Time=HMS Local-or-UTC=L"),
            Self::Duration => of!("Basic=Interval Interval-type=D"),
        }
    }

    /// Those that the type has by its definition.
    pub fn own_settings(self) -> Settings {
        self.settings(Constraints::NONE)
    }

    const fn expected(self) -> &'static str {
        match self {
            Self::Time => "expected a TIME in the extended format of ISO 8601",
            Self::Date => "expected a DATE of the years 1582 to 9999, such as 2024-02-29",
            Self::TimeOfDay => "expected a TIME-OF-DAY, such as 23:59:01",
            Self::DateTime => {
                "expected a DATE-TIME of the years 1582 to 9999, such as 2024-02-29T23:59:01"
            }
            Self::Duration => "expected a DURATION, such as P1Y2M3DT4H5M6.5S",
        }
    }

    /// Checks that `parts` are a value of the type.
    fn check(self, parts: &Parts) -> Result<(), ValueError> {
        if !parts.has(self.own_settings()) {
            return Err(ValueError::new(self.expected()));
        }
        parts.check()?;
        if self == Self::Time { parts.text().map(drop) } else { Ok(()) }
    }

    pub(crate) fn parse(self, text: &str) -> Result<Parts, ValueError> {
        let parts = Parts::parse(text.as_bytes()).ok_or(ValueError::new(self.expected()))?;
        self.check(&parts).map(|()| parts)
    }

    /// Checks that `text` is a value of the type, and has `settings`.
    pub fn admit(self, text: &str, settings: Settings) -> Result<(), ValueError> {
        let has_them = self.parse(text)?.has(settings);
        has_them
            .then_some(())
            .ok_or(ValueError::new("the time does not have the settings of its type"))
    }
}

/// A Rust type that holds the values of a [`TimeType`].
pub(crate) trait IsoTime: Sized {
    const TYPE: TimeType;

    fn parts(&self) -> Parts;
    /// `parts` have been checked.
    fn from_parts(parts: &Parts) -> Self;

    fn checked(parts: Parts) -> Result<Self, ValueError> {
        Self::TYPE.check(&parts).map(|()| Self::from_parts(&parts))
    }

    /// The canonical text, for which a value that has been checked has room.
    fn text(&self) -> Text {
        self.parts().text().unwrap_or(Text::EMPTY)
    }
}

/// Any value of TIME, as checked text: a date, a time of day or both to any accuracy, an interval,
/// or a recurring one.
///
/// The text is in the extended format of ISO 8601, and has at most 160 characters. It is kept in
/// its canonical spelling (X.690 11.9), so two values are equal when their texts are.
///
/// ```
/// use asn1_core::{Asn1Encode, Der, Time};
///
/// let time: Time = "2024-W09-4T12:30,5+01:00".parse()?;
/// assert_eq!(time.as_str(), "2024-W09-4T12:30.5+01");
/// assert!("2023-366".parse::<Time>().is_err());
/// assert_eq!("R/P1D".parse::<Time>()?.encode::<Der>()?, b"\x0e\x05R/P1D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Time(Text);

impl Time {
    /// The text, without quotes.
    #[must_use]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl IsoTime for Time {
    const TYPE: TimeType = TimeType::Time;

    fn parts(&self) -> Parts {
        Parts::parse(self.as_str().as_bytes()).unwrap_or_default()
    }

    fn from_parts(parts: &Parts) -> Self {
        Self(parts.text().unwrap_or(Text::EMPTY))
    }

    fn text(&self) -> Text {
        self.0
    }
}

macro_rules! as_text {
    ($($type:ident)*) => {$(
        /// Reads the value notation, without its quotes.
        impl FromStr for $type {
            type Err = ValueError;

            fn from_str(text: &str) -> Result<Self, ValueError> {
                Self::TYPE.parse(text).map(|parts| Self::from_parts(&parts))
            }
        }

        /// Writes the value notation, without its quotes.
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.text().as_str())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }

        /// The text of the value notation.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                serializer.serialize_str(self.text().as_str())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(super::serde::Text("a time in ISO 8601", str::parse))
            }
        }
    )*};
}

as_text!(Date TimeOfDay DateTime Duration Time);

macro_rules! subtypes {
    ($($type:ident)*) => {$(
        impl From<$type> for Time {
            fn from(value: $type) -> Self {
                Self(value.text())
            }
        }

        /// Refuses a time that has other settings.
        impl TryFrom<Time> for $type {
            type Error = ValueError;

            fn try_from(time: Time) -> Result<Self, ValueError> {
                Self::checked(time.parts())
            }
        }
    )*};
}

subtypes!(Date TimeOfDay DateTime Duration);
