//! A value of TIME as numbers, and the checks that make it a possible one.

use super::settings::{Property, Settings};
use crate::types::ValueError;
use crate::types::time::days_in_month;

/// The most digits in a year, a fraction or a count of recurrences.
pub(super) const MAX_DIGITS: u8 = 18;

/// The properties that decide the components of a value. Each number is the index of a setting.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub is_recurring: bool,
    pub interval: Option<u8>,
    /// What the value is, or in an interval its start and its end.
    pub point: u8,
    pub date: u8,
    /// Whether the year is negative, or has more than four digits.
    pub is_any_year: bool,
    pub clock: u8,
    pub zone: u8,
    /// Those of the fraction of the clock.
    pub digits: u8,
}

impl Form {
    pub const DATE: u8 = 0;
    pub const CLOCK: u8 = 1;
    pub const DATE_TIME: u8 = 2;

    pub const C: u8 = 0;
    pub const Y: u8 = 1;
    pub const YM: u8 = 2;
    pub const YMD: u8 = 3;
    pub const YD: u8 = 4;
    pub const YW: u8 = 5;
    pub const YWD: u8 = 6;

    pub const HMS: u8 = 2;

    pub const UTC: u8 = 1;
    pub const OFFSET: u8 = 2;

    pub const START_END: u8 = 0;
    pub const DURATION: u8 = 1;
    pub const START_DURATION: u8 = 2;
    pub const DURATION_END: u8 = 3;

    pub fn has_point(self) -> bool {
        self.interval != Some(Self::DURATION)
    }

    pub fn has_date(self) -> bool {
        self.has_point() && self.point != Self::CLOCK
    }

    pub fn has_clock(self) -> bool {
        self.has_point() && self.point != Self::DATE
    }

    pub fn has_fraction(self) -> bool {
        self.clock > Self::HMS
    }

    /// How many of the hour, the minute and the second the clock has.
    pub fn units(self) -> usize {
        usize::from(self.clock % 3) + 1
    }

    /// Its points, and its duration as `None`, in their order.
    pub fn pieces(self) -> &'static [Option<usize>] {
        match self.interval {
            None => &[Some(0)],
            Some(Self::START_END) => &[Some(0), Some(1)],
            Some(Self::DURATION) => &[None],
            Some(Self::START_DURATION) => &[Some(0), None],
            Some(_) => &[None, Some(0)],
        }
    }
}

/// A date, a time of day, or both.
#[derive(Clone, Copy, Default)]
pub(crate) struct Point {
    /// Or the century.
    pub year: i64,
    /// Or the week.
    pub month: i64,
    pub day: i64,
    /// The hour, the minute and the second.
    pub clock: [i64; 3],
    pub fraction: i64,
    /// In minutes.
    pub offset: i64,
}

/// A duration. Only its last part can be zero.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    /// The years, months, weeks, days, hours, minutes and seconds.
    pub parts: [i64; 7],
    /// The index of the last that is given, which is its accuracy, and has any fraction.
    pub last: u8,
    pub digits: u8,
    pub fraction: i64,
}

impl Span {
    pub const WEEKS: usize = 2;
    pub const HOURS: usize = 4;

    pub fn has(&self, index: usize) -> bool {
        self.parts[index] != 0 || index == usize::from(self.last)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Parts {
    pub form: Form,
    pub points: [Point; 2],
    pub span: Span,
    /// How often a recurring interval comes, unless without end, and the digits of that number.
    pub recurrences: i64,
    pub recurrence_digits: u8,
}

pub(super) fn digits_of(number: i64) -> u8 {
    number.unsigned_abs().checked_ilog10().unwrap_or(0) as u8 + 1
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), ValueError> {
    if holds { Ok(()) } else { Err(ValueError::new(otherwise)) }
}

fn check_fraction(fraction: i64, digits: u8) -> Result<(), ValueError> {
    require(digits <= MAX_DIGITS, "a fraction has more than 18 digits")?;
    require((0..10_i64.pow(digits.into())).contains(&fraction), "a fraction has too many digits")
}

impl Point {
    fn check_date(&self, form: Form) -> Result<(), ValueError> {
        require(digits_of(self.year) <= MAX_DIGITS, "the year has more than 18 digits")?;
        // The calendar repeats after 400 years, the days of the week too.
        let year = self.year.rem_euclid(400) as u16 + 400;
        let weekday = |year: u16| (year + year / 4 - year / 100 + year / 400) % 7;
        let weeks = 52 + i64::from(weekday(year) == 4 || weekday(year - 1) == 3);
        let days = match form.date {
            Form::YM | Form::YMD => {
                require((1..=12).contains(&self.month), "there is no such month")?;
                days_in_month(year, self.month as u8).into()
            }
            Form::YW | Form::YWD => {
                require((1..=weeks).contains(&self.month), "the year has no such week")
                    .map(|()| 7)?
            }
            _ => 337 + i64::from(days_in_month(year, 2)),
        };
        let has_day = matches!(form.date, Form::YMD | Form::YD | Form::YWD);
        require(has_day || !form.has_clock(), "a time of day needs a date with a day")?;
        let no_day = if form.date == Form::YMD {
            "the month has no such day"
        } else {
            "there is no such day"
        };
        require(!has_day || (1..=days).contains(&self.day), no_day)
    }

    fn check_clock(&self, form: Form) -> Result<(), ValueError> {
        let is_valid = matches!(self.clock, [0..24, 0..60, 0..=60]) || self.midnight() == Some(1);
        require(is_valid, "there is no such time of day")?;
        require((-900..=900).contains(&self.offset), "the offset is more than 15 hours")?;
        check_fraction(self.fraction, form.digits)
    }

    /// The setting of `Midnight`.
    fn midnight(&self) -> Option<u8> {
        (matches!(self.clock, [0 | 24, 0, 0]) && self.fraction == 0)
            .then_some(self.clock[0] as u8 / 24)
    }

    /// The setting of `Year`, and its number.
    fn year_setting(&self, form: Form) -> (u8, u8) {
        let (century, digits) = match form.date {
            Form::C => (self.year, digits_of(self.year) + 2),
            _ => (self.year.div_euclid(100), digits_of(self.year)),
        };
        match century {
            _ if digits > 4 => (3, digits),
            ..0 => (2, 0),
            _ => (u8::from(self.year < if form.date == Form::C { 15 } else { 1582 }), 0),
        }
    }

    pub(super) fn is_any_year(&self, form: Form) -> bool {
        self.year_setting(form).0 >= 2
    }
}

impl Parts {
    fn own_points(&self) -> impl Iterator<Item = &Point> {
        self.form.pieces().iter().flatten().map(|index| &self.points[*index])
    }

    /// Refuses what no calendar or clock has.
    pub(crate) fn check(&self) -> Result<(), ValueError> {
        let Self { form, span, .. } = *self;
        for point in self.own_points() {
            if form.has_date() {
                point.check_date(form)?;
                require(
                    point.is_any_year(form) == form.is_any_year,
                    "the year is not of its kind",
                )?;
            }
            if form.has_clock() {
                point.check_clock(form)?;
            }
        }
        let count = self.recurrences;
        require(count >= 0 && digits_of(count) <= MAX_DIGITS, "no interval recurs that often")?;
        require(span.parts.iter().all(|part| *part >= 0), "a part of a duration is too large")?;
        let is_alone =
            || (0..span.parts.len()).all(|index| index == Span::WEEKS || !span.has(index));
        require(!span.has(Span::WEEKS) || is_alone(), "a duration in weeks has no other part")?;
        check_fraction(span.fraction, span.digits)
    }

    /// Whether the value has `settings`. A property that it does not have says nothing.
    pub(crate) fn has(&self, settings: Settings) -> bool {
        let (form, permits) = (self.form, |property, index| settings.permits(property, index, 0));
        let basic = form.interval.map_or(form.point, |_| 3 + u8::from(form.is_recurring));
        let counted = self.recurrence_digits;
        permits(Property::Basic, basic)
            && form.interval.is_none_or(|interval| {
                permits(Property::Interval, interval)
                    && (!form.has_point() || permits(Property::Point, form.point))
            })
            && (!form.is_recurring
                || settings.permits(Property::Recurrence, counted.min(1), counted))
            && self.own_points().all(|point| {
                let (year, digits) = point.year_setting(form);
                let has_date = permits(Property::Date, form.date)
                    && settings.permits(Property::Year, year, digits);
                let has_clock = settings.permits(Property::Time, form.clock, form.digits)
                    && permits(Property::Zone, form.zone)
                    && point.midnight().is_none_or(|it| permits(Property::Midnight, it));
                (has_date || !form.has_date()) && (has_clock || !form.has_clock())
            })
    }
}
