//! A reading of calendar and clock, which both time types hold.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use crate::types::ValueError;

/// The offset of a local time.
pub(super) const LOCAL: i16 = i16::MIN;
pub(super) const NO_ZONE: ValueError = ValueError::new("a local time has no known offset from UTC");
const YEAR: ValueError = ValueError::new("the year is outside 0 to 9999");
const DAY_MINUTES: i64 = 24 * 60;
/// Days from 1 March of the year 0 to 1 January 1970.
const EPOCH: i64 = 719_468;
/// Days in 400 years.
const ERA: i64 = 146_097;

/// Which of the two types a moment has to suit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Utc,
    Generalized,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) year: u16,
    pub(super) month: u8,
    pub(super) day: u8,
    pub(super) hour: u8,
    pub(super) minute: u8,
    pub(super) second: u8,
    /// Minutes ahead of UTC, or [`LOCAL`].
    pub(super) offset: i16,
    pub(super) nanosecond: u32,
}

#[inline]
pub(in crate::types) const fn days_in_month(year: u16, month: u8) -> u8 {
    if month != 2 {
        // Long and short months alternate, and swap places in August.
        30 + ((month ^ (month >> 3)) & 1)
    } else if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) {
        29
    } else {
        28
    }
}

impl Moment {
    #[inline]
    pub(super) const fn new(
        year: u16,
        [month, day, hour, minute, second]: [u8; 5],
        offset: i16,
    ) -> Self {
        Self { year, month, day, hour, minute, second, offset, nanosecond: 0 }
    }

    pub(super) const fn checked(self, kind: Kind) -> Result<Self, ValueError> {
        let utc = matches!(kind, Kind::Utc);
        let local = self.offset == LOCAL;
        let reason = if utc && (self.year < 1950 || self.year > 2049) {
            "the year of a UTCTime is outside 1950 to 2049"
        } else if self.year > 9999 {
            YEAR.reason()
        } else if self.month < 1 || self.month > 12 {
            "the month is outside 1 to 12"
        } else if self.day < 1 || self.day > days_in_month(self.year, self.month) {
            "the month has no such day"
        } else if self.hour > 23 {
            // X.680 46.2 and 47.3 leave out the hour 24 of ISO 8601.
            "the hour is above 23"
        } else if self.minute > 59 {
            "the minute is above 59"
        } else if self.second > 60 || (utc && self.second == 60) {
            // X.680 47.3: UTCTime has no leap second.
            "the second is above 59"
        } else if self.nanosecond > 999_999_999 {
            "the nanoseconds make up a second or more"
        } else if utc && self.nanosecond != 0 {
            "a UTCTime has no fraction of a second"
        } else if utc && local {
            "a UTCTime needs Z or an offset"
        } else if self.second == 60 && !local && (self.minutes() + 1) % DAY_MINUTES != 0 {
            "a leap second comes only after 23:59:59 UTC"
        } else {
            return Ok(self);
        };
        Err(ValueError::new(reason))
    }

    /// Whole minutes since 1970 in UTC; for a local time, on its own clock.
    const fn minutes(&self) -> i64 {
        // Years that begin in March have their leap day last.
        let year = self.year as i64 - (self.month < 3) as i64;
        let month = (self.month as i64 + 9) % 12;
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        let days = 365 * year + leap_days + (153 * month + 2) / 5 + self.day as i64 - 1 - EPOCH;
        let offset = if self.offset == LOCAL { 0 } else { self.offset as i64 };
        days * DAY_MINUTES + self.hour as i64 * 60 + self.minute as i64 - offset
    }

    /// The inverse of [`minutes`](Self::minutes).
    fn from_minutes(minutes: i64, second: u8, offset: i16) -> Result<Self, ValueError> {
        let minutes = minutes + i64::from(offset);
        let (days, clock) =
            (minutes.div_euclid(DAY_MINUTES) + EPOCH, minutes.rem_euclid(DAY_MINUTES));
        // In quarter days, all centuries are equally long, and so are all years of a century.
        let quarters = 4 * days + 3;
        let (century, quarters) = (quarters.div_euclid(ERA), quarters.rem_euclid(ERA) | 3);
        let (year, day) = (100 * century + quarters / 1461, quarters % 1461 / 4);
        let month = (5 * day + 2) / 153;
        let year = u16::try_from(year + i64::from(month >= 10)).map_err(|_| YEAR)?;
        let fields = [
            (month + 2) % 12 + 1,
            day - (153 * month + 2) / 5 + 1,
            clock / 60,
            clock % 60,
            second.into(),
        ];
        Ok(Self::new(year, fields.map(|field| field as u8), offset))
    }

    pub(super) fn from_unix(seconds: i64, nanosecond: u32, kind: Kind) -> Result<Self, ValueError> {
        let whole = Self::from_minutes(seconds.div_euclid(60), seconds.rem_euclid(60) as u8, 0)?;
        Self { nanosecond, ..whole }.checked(kind)
    }

    /// Unix time has no leap second, so that one counts as the second before it.
    pub(super) fn unix(&self) -> i64 {
        self.minutes() * 60 + i64::from(self.second.min(59))
    }

    pub(super) fn to_offset(self, offset: i16, kind: Kind) -> Result<Self, ValueError> {
        if self.offset == LOCAL {
            return Err(NO_ZONE);
        }
        if i64::from(offset).abs() >= DAY_MINUTES {
            return Err(ValueError::new("the offset is a day or more"));
        }
        let whole = Self::from_minutes(self.minutes(), self.second, offset)?;
        Self { nanosecond: self.nanosecond, ..whole }.checked(kind)
    }

    pub(super) fn key(&self) -> (bool, i64, u8, u32) {
        (self.offset == LOCAL, self.minutes(), self.second, self.nanosecond)
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Moment {}

impl PartialOrd for Moment {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Moment {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Hash for Moment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
