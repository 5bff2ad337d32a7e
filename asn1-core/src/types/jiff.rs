//! Conversions between the time types and those of `jiff`.

use jiff::{Timestamp, civil::DateTime};

use super::{GeneralizedTime, UtcTime, ValueError};

const RANGE: ValueError = ValueError::new("the time is outside the range of jiff");

impl TryFrom<Timestamp> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: Timestamp) -> Result<Self, ValueError> {
        // Before 1970 the fraction of a timestamp is negative.
        let fraction = time.subsec_nanosecond();
        Self::from_unix(time.as_second() - i64::from(fraction < 0))?
            .with_nanosecond(fraction.rem_euclid(1_000_000_000).cast_unsigned())
    }
}

/// Rounds down to the second.
impl TryFrom<Timestamp> for UtcTime {
    type Error = ValueError;

    fn try_from(time: Timestamp) -> Result<Self, ValueError> {
        Self::from_unix(GeneralizedTime::try_from(time)?.to_unix()?)
    }
}

/// Refuses a local time, and the last day or so of 9999, which a `Timestamp` cannot hold.
impl TryFrom<GeneralizedTime> for Timestamp {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        Self::new(time.to_unix()?, time.nanosecond().cast_signed()).map_err(|_| RANGE)
    }
}

impl From<UtcTime> for Timestamp {
    fn from(time: UtcTime) -> Self {
        Self::from_second(time.to_unix()).expect("a timestamp holds the years 1949 to 2050")
    }
}

/// Gives a local time.
impl TryFrom<DateTime> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: DateTime) -> Result<Self, ValueError> {
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second()]
                .map(i8::cast_unsigned);
        // A negative year becomes one above 9999, and is refused as out of range.
        Self::local(time.year().cast_unsigned(), month, day, hour, minute, second)?
            .with_nanosecond(time.subsec_nanosecond().cast_unsigned())
    }
}

/// Takes only a local time, since any other would lose its offset.
impl TryFrom<GeneralizedTime> for DateTime {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        if time.offset_minutes().is_some() {
            return Err(ValueError::new("the time is not local; convert it to a timestamp"));
        }
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second().min(59)]
                .map(u8::cast_signed);
        let (year, fraction) = (time.year().cast_signed(), time.nanosecond().cast_signed());
        Self::new(year, month, day, hour, minute, second, fraction).map_err(|_| RANGE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::seeded;
    use jiff::{civil::date, tz::Offset};

    #[test]
    fn the_calendar_agrees_with_jiff_at_any_offset() {
        let mut next = seeded(7);
        for _ in 0..5000 {
            let seconds = (next() % 315_000_000_000) as i64 - 62_000_000_000;
            let stamp = Timestamp::new(seconds, (next() % 1_000_000_000) as i32).unwrap();
            let minutes = (next() % 2879) as i16 - 1439;
            let ours = GeneralizedTime::try_from(stamp).unwrap().to_offset(minutes).unwrap();
            let local = GeneralizedTime::local(
                ours.year(),
                ours.month(),
                ours.day(),
                ours.hour(),
                ours.minute(),
                ours.second(),
            )
            .and_then(|local| local.with_nanosecond(ours.nanosecond()));
            let theirs = Offset::from_seconds(i32::from(minutes) * 60).unwrap().to_datetime(stamp);
            assert_eq!(local, GeneralizedTime::try_from(theirs));
            assert_eq!(local.and_then(DateTime::try_from), Ok(theirs));
            assert_eq!(Timestamp::try_from(ours), Ok(stamp));
        }
    }

    #[test]
    fn a_utc_time_is_the_second_in_which_a_timestamp_lies() {
        let time = UtcTime::try_from(Timestamp::from_millisecond(-250).unwrap()).unwrap();
        assert_eq!(Timestamp::from(time).as_second(), -1);
    }

    #[test]
    fn what_the_other_side_cannot_hold_is_refused() {
        let time = |text: &str| text.parse::<GeneralizedTime>().unwrap();
        assert!(Timestamp::try_from(time("2024010100")).is_err());
        assert!(Timestamp::try_from(time("99991231235959Z")).is_err());
        assert!(DateTime::try_from(time("2024010100Z")).is_err());
        assert!(GeneralizedTime::try_from(date(-1, 1, 1).at(0, 0, 0, 0)).is_err());
    }
}
