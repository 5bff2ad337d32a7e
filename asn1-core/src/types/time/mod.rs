//! UTCTime and GeneralizedTime.

mod moment;
#[cfg(feature = "std")]
mod system;
#[cfg(all(test, feature = "alloc"))]
mod tests;
mod text;

use core::{fmt, str::FromStr};

use super::ValueError;
pub(super) use moment::days_in_month;
use moment::{Kind, LOCAL, Moment, NO_ZONE};
pub(crate) use text::{TOO_FINE, TimeFault};

/// A UTCTime: a whole second of the years 1950 to 2049, with its offset from UTC.
///
/// Times compare and hash as instants, whatever their offsets. They print and parse as in ASN.1.
/// Converting from a finer clock, such as `SystemTime`, rounds down to the second.
///
/// ```
/// use asn1_core::UtcTime;
///
/// let time: UtcTime = "8201020700-0500".parse()?;
/// assert_eq!(time, UtcTime::new(1982, 1, 2, 12, 0, 0)?);
/// assert_eq!(time.hour(), 7);
/// assert_eq!(time.to_offset(0)?.to_string(), "820102120000Z");
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UtcTime(Moment);

/// A GeneralizedTime: a nanosecond of the years 0 to 9999, with its offset from UTC or as a local time.
///
/// Times compare and hash as instants, whatever their offsets. A local time names no instant: it equals
/// only the same local time, and sorts after all times that are not local. Times print and parse as in
/// ASN.1. A leap second is kept as second 60; for clocks that have none it converts to second 59.
///
/// ```
/// use asn1_core::GeneralizedTime;
///
/// let time: GeneralizedTime = "19851106210627.3-0500".parse()?;
/// assert_eq!(time.nanosecond(), 300_000_000);
/// assert_eq!(time.to_offset(0)?.to_string(), "19851107020627.3Z");
/// assert!("19851106210627.3".parse::<GeneralizedTime>()?.to_unix().is_err());
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GeneralizedTime(Moment);

macro_rules! getters {
    ($($field:ident: $type:ty, $doc:literal;)*) => {$(
        #[doc = $doc]
        pub const fn $field(&self) -> $type {
            self.0.$field
        }
    )*};
}

macro_rules! time {
    ($name:ident, $kind:expr) => {
        impl $name {
            pub(crate) const EPOCH: Self = Self(Moment::new(1970, [1, 1, 0, 0, 0], 0));

            /// A number that two times share exactly when they are equal.
            pub(crate) fn instant(&self) -> i128 {
                let (local, minutes, second, nanosecond) = self.0.key();
                let within = u64::from(local) << 40 | u64::from(second) << 32 | u64::from(nanosecond);
                i128::from(minutes) << 64 | i128::from(within)
            }

            pub(crate) const fn has_fraction(&self) -> bool {
                self.0.nanosecond != 0
            }

            /// The time, with `whole_seconds` without its fraction.
            #[inline(always)]
            pub(crate) const fn truncated_if(mut self, whole_seconds: bool) -> Self {
                if whole_seconds {
                    self.0.nanosecond = 0;
                }
                self
            }

            const fn checked(moment: Moment) -> Result<Self, ValueError> {
                match moment.checked($kind) {
                    Ok(moment) => Ok(Self(moment)),
                    Err(error) => Err(error),
                }
            }

            /// A time in UTC.
            ///
            /// # Errors
            ///
            /// If there is no such date or time of day, or the year is outside the range of the type.
            pub const fn new(year: u16, month: u8, day: u8, hour: u8, minute: u8, second: u8) -> Result<Self, ValueError> {
                Self::checked(Moment::new(year, [month, day, hour, minute, second], 0))
            }

            /// The time in UTC so many seconds after the start of 1970.
            ///
            /// # Errors
            ///
            /// If the year is outside the range of the type.
            pub fn from_unix(seconds: i64) -> Result<Self, ValueError> {
                Moment::from_unix(seconds, 0, $kind).map(Self)
            }

            /// The same instant on a clock that is `minutes` ahead of UTC.
            ///
            /// # Errors
            ///
            /// For a local time, an offset of a day or more, or a year outside the range of the type.
            pub fn to_offset(self, minutes: i16) -> Result<Self, ValueError> {
                self.0.to_offset(minutes, $kind).map(Self)
            }

            getters! {
                year: u16, "The year, with its century. Like all fields it is read at the time's own offset.";
                month: u8, "The month, from 1.";
                day: u8, "The day of the month, from 1.";
                hour: u8, "The hour, 0 to 23.";
                minute: u8, "The minute, 0 to 59.";
                second: u8, "The whole seconds of the minute.";
            }

            /// Reads any spelling, or with `canonical` only that of DER.
            #[inline]
            pub(crate) fn parse(text: &[u8], canonical: bool) -> Result<Self, TimeFault> {
                match text::parse_usual(text, $kind) {
                    Some(moment) => Ok(Self(moment)),
                    None => text::parse_plain(text, $kind, canonical).map(Self),
                }
            }

            /// Writes the text and returns its length. Only `canonical`, which converts to Z, can fail.
            #[inline]
            pub(crate) fn write(&self, canonical: bool, out: &mut [u8; 32]) -> Result<usize, ValueError> {
                text::write(&self.0, $kind, canonical, out)
            }
        }

        impl FromStr for $name {
            type Err = ValueError;

            fn from_str(text: &str) -> Result<Self, ValueError> {
                Self::parse(text.as_bytes(), false)
                    .map_err(|(TimeFault::Invalid(reason) | TimeFault::NotCanonical(reason) | TimeFault::TooFine(reason))| ValueError::new(reason))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut out = [0; 32];
                let len = self.write(false, &mut out).map_err(|_| fmt::Error)?;
                f.pad(core::str::from_utf8(&out[..len]).map_err(|_| fmt::Error)?)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}
time!(UtcTime, Kind::Utc);
time!(GeneralizedTime, Kind::Generalized);

impl UtcTime {
    /// The minutes by which the time's clock is ahead of UTC.
    pub const fn offset_minutes(&self) -> i16 {
        self.0.offset
    }

    /// The seconds since the start of 1970 in UTC.
    pub fn to_unix(self) -> i64 {
        self.0.unix()
    }
}

impl GeneralizedTime {
    /// A local time, whose offset from UTC is not known. DER and CER cannot carry it.
    ///
    /// # Errors
    ///
    /// If there is no such date or time of day, or the year is above 9999.
    pub const fn local(
        year: u16,
        month: u8,
        day: u8,
        hour: u8,
        minute: u8,
        second: u8,
    ) -> Result<Self, ValueError> {
        Self::checked(Moment::new(year, [month, day, hour, minute, second], LOCAL))
    }

    /// The same whole second with another fraction.
    ///
    /// # Errors
    ///
    /// If the nanoseconds make up a second or more.
    pub const fn with_nanosecond(self, nanosecond: u32) -> Result<Self, ValueError> {
        Self::checked(Moment { nanosecond, ..self.0 })
    }

    getters! {
        nanosecond: u32, "The fraction of the second, in nanoseconds.";
    }

    /// The minutes by which the time's clock is ahead of UTC, or `None` for a local time.
    pub const fn offset_minutes(&self) -> Option<i16> {
        if self.0.offset == LOCAL { None } else { Some(self.0.offset) }
    }

    /// The whole seconds since the start of 1970 in UTC; [`nanosecond`](Self::nanosecond) adds to them.
    ///
    /// # Errors
    ///
    /// For a local time.
    pub fn to_unix(self) -> Result<i64, ValueError> {
        self.offset_minutes().map(|_| self.0.unix()).ok_or(NO_ZONE)
    }
}

impl From<UtcTime> for GeneralizedTime {
    fn from(time: UtcTime) -> Self {
        Self(time.0)
    }
}

/// Loses nothing: it refuses a fraction, a leap second, a local time and a year out of range.
impl TryFrom<GeneralizedTime> for UtcTime {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        Self::checked(time.0)
    }
}
