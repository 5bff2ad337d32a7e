//! Conversions between the time types and those of the crate `time`.

use time::{Date, OffsetDateTime, PrimitiveDateTime};

use super::{GeneralizedTime, UtcTime, ValueError};

const RANGE: ValueError = ValueError::new("the time is outside the range of the crate `time`");

/// Gives the instant in UTC.
///
/// ```
/// use asn1_core::GeneralizedTime;
///
/// let noon = time::OffsetDateTime::from_unix_timestamp(1_709_208_000).unwrap();
/// assert_eq!(GeneralizedTime::try_from(noon)?.to_string(), "20240229120000Z");
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
impl TryFrom<OffsetDateTime> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: OffsetDateTime) -> Result<Self, ValueError> {
        Self::from_unix(time.unix_timestamp())?.with_nanosecond(time.nanosecond())
    }
}

/// Rounds down to the second.
impl TryFrom<OffsetDateTime> for UtcTime {
    type Error = ValueError;

    fn try_from(time: OffsetDateTime) -> Result<Self, ValueError> {
        Self::from_unix(time.unix_timestamp())
    }
}

/// Gives the instant in UTC. Refuses a local time.
impl TryFrom<GeneralizedTime> for OffsetDateTime {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        Self::from_unix_timestamp(time.to_unix()?)
            .and_then(|whole| whole.replace_nanosecond(time.nanosecond()))
            .map_err(|_| RANGE)
    }
}

impl From<UtcTime> for OffsetDateTime {
    fn from(time: UtcTime) -> Self {
        Self::from_unix_timestamp(time.to_unix()).expect("it holds the years 1949 to 2050")
    }
}

/// Gives a local time.
impl TryFrom<PrimitiveDateTime> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: PrimitiveDateTime) -> Result<Self, ValueError> {
        // A year that does not fit is refused as out of range.
        let year = time.year().try_into().unwrap_or(u16::MAX);
        let (hour, minute, second, nanosecond) = time.as_hms_nano();
        Self::local(year, time.month().into(), time.day(), hour, minute, second)?
            .with_nanosecond(nanosecond)
    }
}

/// Takes only a local time, since any other would lose its offset.
impl TryFrom<GeneralizedTime> for PrimitiveDateTime {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        if time.offset_minutes().is_some() {
            return Err(ValueError::new(
                "the time is not local; convert it to an `OffsetDateTime`",
            ));
        }
        let (hour, minute, second) = (time.hour(), time.minute(), time.second().min(59));
        (time.month().try_into())
            .and_then(|month| Date::from_calendar_date(time.year().into(), month, time.day()))
            .and_then(|date| date.with_hms_nano(hour, minute, second, time.nanosecond()))
            .map_err(|_| RANGE)
    }
}
