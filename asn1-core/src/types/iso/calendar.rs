//! DATE, TIME-OF-DAY and DATE-TIME.

use super::parts::{Form, Parts, Point};
use super::{IsoTime, TimeType};
use crate::types::ValueError;

/// A DATE: a day of the Gregorian calendar, in the years 1582 to 9999.
///
/// ```
/// use asn1_core::{Asn1Encode, Date, Der, Uper};
///
/// let date = Date::new(2024, 2, 29)?;
/// assert_eq!(date, "2024-02-29".parse()?);
/// assert_eq!(date.encode::<Der>()?, b"\x1f\x1f\x0820240229");
/// assert_eq!(date.encode::<Uper>()?, [0x40, 0xc7, 0x80]);
/// assert!(Date::new(2023, 2, 29).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

impl Date {
    pub(crate) const EPOCH: Self = Self { year: 1970, month: 1, day: 1 };

    /// The date with these numbers.
    ///
    /// # Errors
    ///
    /// If there is no such day, or its year is outside 1582 to 9999.
    pub fn new(year: u16, month: u8, day: u8) -> Result<Self, ValueError> {
        Self::checked(Self { year, month, day }.parts())
    }

    /// From 1582 to 9999.
    #[must_use]
    pub const fn year(self) -> u16 {
        self.year
    }

    /// From 1 to 12.
    #[must_use]
    pub const fn month(self) -> u8 {
        self.month
    }

    /// From 1 to 31.
    #[must_use]
    pub const fn day(self) -> u8 {
        self.day
    }
}

/// A TIME-OF-DAY: a local time to the second, from `00:00:00` to `24:00:00`.
///
/// ```
/// use asn1_core::{Asn1Encode, Oer, TimeOfDay};
///
/// let time = TimeOfDay::new(23, 59, 1)?;
/// assert_eq!(time.to_string(), "23:59:01");
/// assert_eq!(time.encode::<Oer>()?, [23, 59, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeOfDay {
    hour: u8,
    minute: u8,
    second: u8,
}

impl TimeOfDay {
    /// The start of the day.
    pub const MIDNIGHT: Self = Self { hour: 0, minute: 0, second: 0 };

    /// The time with these numbers.
    ///
    /// # Errors
    ///
    /// If no clock shows it.
    pub fn new(hour: u8, minute: u8, second: u8) -> Result<Self, ValueError> {
        Self::checked(Self { hour, minute, second }.parts())
    }

    /// From 0 to 23, or 24 at the end of the day.
    #[must_use]
    pub const fn hour(self) -> u8 {
        self.hour
    }

    /// From 0 to 59.
    #[must_use]
    pub const fn minute(self) -> u8 {
        self.minute
    }

    /// From 0 to 59, or 60 in a leap second.
    #[must_use]
    pub const fn second(self) -> u8 {
        self.second
    }
}

/// A DATE-TIME: a [`Date`] and a local [`TimeOfDay`].
///
/// ```
/// use asn1_core::{Date, DateTime, TimeOfDay};
///
/// let start = DateTime::new(Date::new(2024, 2, 29)?, TimeOfDay::MIDNIGHT);
/// assert_eq!(start.to_string(), "2024-02-29T00:00:00");
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime {
    date: Date,
    time: TimeOfDay,
}

impl DateTime {
    /// That time on that day.
    #[must_use]
    pub const fn new(date: Date, time: TimeOfDay) -> Self {
        Self { date, time }
    }

    /// The day.
    #[must_use]
    pub const fn date(self) -> Date {
        self.date
    }

    /// The time on that day.
    #[must_use]
    pub const fn time(self) -> TimeOfDay {
        self.time
    }
}

fn parts(point: u8, Date { year, month, day }: Date, time: TimeOfDay) -> Parts {
    let clock = [time.hour, time.minute, time.second].map(i64::from);
    let own = Point {
        year: year.into(),
        month: month.into(),
        day: day.into(),
        clock,
        ..Point::default()
    };
    let form = Form { point, date: Form::YMD, clock: Form::HMS, ..Form::default() };
    Parts { form, points: [own; 2], ..Parts::default() }
}

impl IsoTime for Date {
    const TYPE: TimeType = TimeType::Date;

    fn parts(&self) -> Parts {
        parts(Form::DATE, *self, TimeOfDay::MIDNIGHT)
    }

    fn from_parts(parts: &Parts) -> Self {
        let Point { year, month, day, .. } = parts.points[0];
        Self { year: year as u16, month: month as u8, day: day as u8 }
    }
}

impl IsoTime for TimeOfDay {
    const TYPE: TimeType = TimeType::TimeOfDay;

    fn parts(&self) -> Parts {
        parts(Form::CLOCK, Date::EPOCH, *self)
    }

    fn from_parts(parts: &Parts) -> Self {
        let [hour, minute, second] = parts.points[0].clock.map(|unit| unit as u8);
        Self { hour, minute, second }
    }
}

impl IsoTime for DateTime {
    const TYPE: TimeType = TimeType::DateTime;

    fn parts(&self) -> Parts {
        parts(Form::DATE_TIME, self.date, self.time)
    }

    fn from_parts(parts: &Parts) -> Self {
        Self { date: Date::from_parts(parts), time: TimeOfDay::from_parts(parts) }
    }
}
