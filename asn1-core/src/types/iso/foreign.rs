//! Conversions between the calendar types and those of `chrono`, `jiff` and `time`.

use super::{Date, DateTime, TimeOfDay};
use crate::types::ValueError;

const NO_SUCH_TIME: ValueError =
    ValueError::new("the other crate has no such time, as for a leap second or 24:00:00");

/// A year that does not fit is refused as out of range.
fn date(year: impl TryInto<u16>, month: u8, day: u8) -> Result<Date, ValueError> {
    Date::new(year.try_into().unwrap_or(0), month, day)
}

/// The six conversions for a crate's date, time and both, from its ways to take them apart and to
/// make them.
macro_rules! conversions {
    (
        $Date:ty: $split_date:expr, $make_date:expr;
        $Time:ty: $split_time:expr, $make_time:expr;
        $Both:ty: $join:expr;
    ) => {
        /// Refuses a year outside 1582 to 9999.
        impl TryFrom<$Date> for Date {
            type Error = ValueError;

            fn try_from(theirs: $Date) -> Result<Self, ValueError> {
                let (year, month, day) = $split_date(theirs);
                date(year, month, day)
            }
        }

        impl From<Date> for $Date {
            fn from(ours: Date) -> Self {
                $make_date(ours.year(), ours.month(), ours.day())
                    .expect("the date has been checked")
            }
        }

        /// Rounds down to the second.
        impl From<$Time> for TimeOfDay {
            fn from(theirs: $Time) -> Self {
                let (hour, minute, second) = $split_time(theirs);
                Self::new(hour, minute, second).expect("the time has been checked")
            }
        }

        /// Refuses `24:00:00`, and a leap second that the other type cannot hold.
        impl TryFrom<TimeOfDay> for $Time {
            type Error = ValueError;

            fn try_from(ours: TimeOfDay) -> Result<Self, ValueError> {
                $make_time(ours.hour(), ours.minute(), ours.second()).ok_or(NO_SUCH_TIME)
            }
        }

        /// Rounds down to the second, and refuses a year outside 1582 to 9999.
        impl TryFrom<$Both> for DateTime {
            type Error = ValueError;

            fn try_from(theirs: $Both) -> Result<Self, ValueError> {
                Ok(Self::new(theirs.date().try_into()?, theirs.time().into()))
            }
        }

        /// Refuses `24:00:00`, and a leap second that the other type cannot hold.
        impl TryFrom<DateTime> for $Both {
            type Error = ValueError;

            fn try_from(ours: DateTime) -> Result<Self, ValueError> {
                Ok($join(ours.date().into(), ours.time().try_into()?))
            }
        }
    };
}

#[cfg(feature = "chrono")]
const _: () = {
    use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

    /// chrono has a leap second as second 59 with this many nanoseconds more.
    const LEAP: u32 = 1_000_000_000;

    conversions! {
        NaiveDate: |it: NaiveDate| (it.year(), it.month() as u8, it.day() as u8),
            |year: u16, month: u8, day: u8| NaiveDate::from_ymd_opt(year.into(), month.into(), day.into());
        NaiveTime: |it: NaiveTime| (it.hour() as u8, it.minute() as u8, (it.second() + it.nanosecond() / LEAP) as u8),
            |hour: u8, minute: u8, second: u8| {
                let leap = u32::from(second / 60) * LEAP;
                NaiveTime::from_hms_nano_opt(hour.into(), minute.into(), second.min(59).into(), leap)
            };
        NaiveDateTime: NaiveDateTime::new;
    }
};

#[cfg(feature = "jiff")]
const _: () = {
    use jiff::civil;

    conversions! {
        civil::Date: |it: civil::Date| (it.year(), it.month() as u8, it.day() as u8),
            |year, month, day| civil::Date::new(year as i16, month as i8, day as i8);
        civil::Time: |it: civil::Time| (it.hour() as u8, it.minute() as u8, it.second() as u8),
            |hour, minute, second| civil::Time::new(hour as i8, minute as i8, second as i8, 0).ok();
        civil::DateTime: civil::DateTime::from_parts;
    }
};

#[cfg(feature = "time")]
conversions! {
    time::Date: |it: time::Date| (it.year(), u8::from(it.month()), it.day()),
        |year: u16, month: u8, day| time::Date::from_calendar_date(year.into(), month.try_into()?, day);
    time::Time: time::Time::as_hms,
        |hour, minute, second| time::Time::from_hms(hour, minute, second).ok();
    time::PrimitiveDateTime: time::PrimitiveDateTime::new;
}
