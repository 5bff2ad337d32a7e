//! The times of certificates, CRLs and signatures (RFC 5280, 4.1.2.5).

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use asn1_core::{Asn1Codec, GeneralizedTime, UtcTime, ValueError};

/// A whole second. Times compare as instants, and print as RFC 3339 has it.
///
/// A new one is written as RFC 5280 demands: in UTC, without a fraction, as a UTCTime from 1950 to
/// 2049 and as a GeneralizedTime otherwise. A decoded one is written in the form that it came in.
///
/// ```
/// use asn1_pkix::{Asn1Encode, Der, x509::Time};
///
/// let last = Time::new(2049, 12, 31, 23, 59, 59)?;
/// assert_eq!(last.to_string(), "2049-12-31T23:59:59Z");
/// assert_eq!(last.encode::<Der>()?, b"\x17\x0d491231235959Z");
/// assert_eq!(Time::from_unix(last.to_unix() + 1)?.encode::<Der>()?, b"\x18\x0f20500101000000Z");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct Time(Form);

#[derive(Clone, Copy, Asn1Codec)]
enum Form {
    Utc(UtcTime),
    #[asn1(whole_seconds)]
    Generalized(GeneralizedTime),
}

impl Time {
    /// The end of a certificate that does not expire: the last second of the year 9999.
    pub const NO_EXPIRY: Self = match GeneralizedTime::new(9999, 12, 31, 23, 59, 59) {
        Ok(time) => Self(Form::Generalized(time)),
        Err(_) => unreachable!(),
    };

    /// A time in UTC.
    ///
    /// # Errors
    ///
    /// If there is no such date or time of day, or the year is above 9999.
    pub fn new(
        year: u16,
        month: u8,
        day: u8,
        hour: u8,
        minute: u8,
        second: u8,
    ) -> Result<Self, ValueError> {
        GeneralizedTime::new(year, month, day, hour, minute, second)?.try_into()
    }

    /// The time so many seconds after the start of 1970.
    ///
    /// # Errors
    ///
    /// If the year is not one of 0 to 9999.
    pub fn from_unix(seconds: i64) -> Result<Self, ValueError> {
        let time = GeneralizedTime::from_unix(seconds)?;
        Ok(Self(time.try_into().map_or(Form::Generalized(time), Form::Utc)))
    }

    /// The seconds since the start of 1970.
    pub fn to_unix(self) -> i64 {
        // Only what a failed `decode_into` leaves can be a local time.
        GeneralizedTime::from(self).to_unix().unwrap_or(0)
    }

    /// BER can carry a local time, which names no instant.
    #[inline]
    fn check(&self) -> Result<(), &'static str> {
        match self.0 {
            Form::Generalized(time) if time.offset_minutes().is_none() => {
                Err("the time has no zone")
            }
            _ => Ok(()),
        }
    }
}

impl From<Time> for GeneralizedTime {
    fn from(time: Time) -> Self {
        match time.0 {
            Form::Utc(time) => time.into(),
            Form::Generalized(time) => time,
        }
    }
}

/// Drops any fraction, and refuses a local time.
impl TryFrom<GeneralizedTime> for Time {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        Self::from_unix(time.to_unix()?)
    }
}

/// Drops any fraction.
#[cfg(feature = "std")]
impl TryFrom<std::time::SystemTime> for Time {
    type Error = ValueError;

    fn try_from(time: std::time::SystemTime) -> Result<Self, ValueError> {
        GeneralizedTime::try_from(time)?.try_into()
    }
}

#[cfg(feature = "std")]
impl TryFrom<Time> for std::time::SystemTime {
    type Error = ValueError;

    fn try_from(time: Time) -> Result<Self, ValueError> {
        GeneralizedTime::from(time).try_into()
    }
}

impl PartialEq for Time {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Time {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_unix().cmp(&other.to_unix())
    }
}

impl Hash for Time {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_unix().hash(state);
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let it = GeneralizedTime::from(*self);
        write!(f, "{:04}-{:02}-{:02}", it.year(), it.month(), it.day())?;
        write!(f, "T{:02}:{:02}:{:02}", it.hour(), it.minute(), it.second())?;
        match it.offset_minutes().unwrap_or(0) {
            0 => f.write_str("Z"),
            ahead => {
                let sign = if ahead < 0 { '-' } else { '+' };
                write!(f, "{sign}{:02}:{:02}", ahead.abs() / 60, ahead.abs() % 60)
            }
        }
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Time({self})")
    }
}

/// When a certificate holds (RFC 5280, 4.1.2.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct Validity {
    /// The first second.
    pub not_before: Time,
    /// The last second.
    pub not_after: Time,
}

impl Validity {
    /// Whether `time` is in the period, which includes both ends.
    pub fn contains(&self, time: Time) -> bool {
        (self.not_before..=self.not_after).contains(&time)
    }
}
