//! Conversions between the time types and those of `chrono`.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeZone, Timelike, Utc};

use super::{GeneralizedTime, UtcTime, ValueError};

const RANGE: ValueError = ValueError::new("the time is outside the range of chrono");

/// chrono has a leap second as second 59 with this many nanoseconds more.
const LEAP: u32 = 1_000_000_000;

/// The date and the time of day, as a local time or in UTC, as `new` says.
fn from_naive(
    time: NaiveDateTime,
    new: fn(u16, u8, u8, u8, u8, u8) -> Result<GeneralizedTime, ValueError>,
) -> Result<GeneralizedTime, ValueError> {
    let second = time.second() + time.nanosecond() / LEAP;
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), second].map(|field| field as u8);
    // A year that does not fit is refused as out of range.
    new(time.year().try_into().unwrap_or(u16::MAX), month, day, hour, minute, second)?
        .with_nanosecond(time.nanosecond() % LEAP)
}

fn to_naive(time: GeneralizedTime) -> Result<NaiveDateTime, ValueError> {
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(u32::from);
    let nanosecond = time.nanosecond() + second / 60 * LEAP;
    NaiveDate::from_ymd_opt(time.year().into(), month, day)
        .and_then(|date| date.and_hms_nano_opt(hour, minute, second.min(59), nanosecond))
        .ok_or(RANGE)
}

/// Gives the instant in UTC.
///
/// ```
/// use asn1_core::GeneralizedTime;
/// use chrono::{DateTime, Utc};
///
/// let noon: DateTime<Utc> = "2024-02-29T13:00:00+01:00".parse().unwrap();
/// assert_eq!(GeneralizedTime::try_from(noon)?.to_string(), "20240229120000Z");
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
impl<Zone: TimeZone> TryFrom<DateTime<Zone>> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: DateTime<Zone>) -> Result<Self, ValueError> {
        from_naive(time.naive_utc(), Self::new)
    }
}

/// Rounds down to the second.
impl<Zone: TimeZone> TryFrom<DateTime<Zone>> for UtcTime {
    type Error = ValueError;

    fn try_from(time: DateTime<Zone>) -> Result<Self, ValueError> {
        Self::from_unix(time.timestamp())
    }
}

/// Refuses a local time.
impl TryFrom<GeneralizedTime> for DateTime<Utc> {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        let nanosecond = time.nanosecond() + u32::from(time.second() / 60) * LEAP;
        Self::from_timestamp(time.to_unix()?, nanosecond).ok_or(RANGE)
    }
}

impl From<UtcTime> for DateTime<Utc> {
    fn from(time: UtcTime) -> Self {
        Self::from_timestamp(time.to_unix(), 0).expect("chrono holds the years 1949 to 2050")
    }
}

/// Gives a local time.
impl TryFrom<NaiveDateTime> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: NaiveDateTime) -> Result<Self, ValueError> {
        from_naive(time, Self::local)
    }
}

/// Takes only a local time, since any other would lose its offset.
impl TryFrom<GeneralizedTime> for NaiveDateTime {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        if time.offset_minutes().is_some() {
            return Err(ValueError::new("the time is not local; convert it to a `DateTime<Utc>`"));
        }
        to_naive(time)
    }
}
