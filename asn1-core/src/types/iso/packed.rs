//! A time as the numbers that PER (X.691 32) and OER (X.696 29) send.
//!
//! Each function serves both directions: it hands every number to a [`Wire`], which writes it or
//! overwrites it with the one that it reads.

use super::parts::{Form, Parts, Point, Span, digits_of};
use super::settings::{Property, Settings};
use crate::codec::{Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Interval, Wide};

pub(crate) trait Wire {
    /// An INTEGER with the constraints `c`.
    fn number(&mut self, c: &Constraints<'_>, number: &mut i64) -> Step;
    fn fail(&self, kind: ErrorKind, text: &'static str) -> Fail;
}

const fn range(lo: Wide, hi: Wide, extensible: bool) -> Constraints<'static> {
    Constraints { extensible, ..Constraints::integer(64, true, Interval { lo, hi }) }
}

/// The constraints of an INTEGER, written as in ASN.1.
macro_rules! integer {
    () => {
        &const { range(Wide::MIN, Wide::MAX, false) }
    };
    ($lo:literal .. MAX) => {
        &const { range(Wide::signed($lo), Wide::MAX, false) }
    };
    ($lo:literal .. $hi:literal) => {
        &const { range(Wide::signed($lo), Wide::signed($hi), false) }
    };
    ($lo:literal .. $hi:literal, ...) => {
        &const { range(Wide::signed($lo), Wide::signed($hi), true) }
    };
}

pub(crate) struct Packer<'w> {
    pub wire: &'w mut dyn Wire,
    pub is_oer: bool,
}

impl Packer<'_> {
    /// The index of an alternative, presence bits or a count of digits.
    fn small(&mut self, c: &Constraints<'_>, value: u8) -> Step<u8> {
        let mut number = value.into();
        self.wire.number(c, &mut number)?;
        number
            .try_into()
            .map_err(|_| self.wire.fail(ErrorKind::Overflow, "a fraction has too many digits"))
    }

    /// A presence bit of PER.
    fn flag(&mut self, is_set: bool) -> Step<bool> {
        self.small(integer!(0..1), is_set.into()).map(|bit| bit == 1)
    }

    fn require(&self, holds: bool, otherwise: &'static str) -> Step {
        if holds { Ok(()) } else { Err(self.wire.fail(ErrorKind::Malformed, otherwise)) }
    }

    /// X.691 32.2.3.
    fn year(&mut self, year: &mut i64) -> Step {
        let era = |year| match year {
            2005..=2020 => 0,
            2021..=2276 => 1,
            1749..=2004 => 2,
            _ => 3,
        };
        let sent = self.small(integer!(0..3), era(*year))?;
        let eras = [integer!(2005..2020), integer!(2021..2276), integer!(1749..2004), integer!()];
        self.wire.number(eras[usize::from(sent & 3)], year)?;
        self.require(era(*year) == sent, "the year is not in the alternative that PER has for it")
    }

    fn date(&mut self, form: Form, point: &mut Point) -> Step {
        match form.date {
            _ if self.is_oer || form.is_any_year => self.wire.number(integer!(), &mut point.year),
            Form::C => self.wire.number(integer!(0..99), &mut point.year),
            _ => self.year(&mut point.year),
        }?;
        match form.date {
            Form::YM | Form::YMD => self.wire.number(integer!(1..12), &mut point.month),
            Form::YW | Form::YWD => self.wire.number(integer!(1..53), &mut point.month),
            _ => Ok(()),
        }?;
        match form.date {
            Form::YMD => self.wire.number(integer!(1..31), &mut point.day),
            Form::YD => self.wire.number(integer!(1..366), &mut point.day),
            Form::YWD => self.wire.number(integer!(1..7), &mut point.day),
            _ => Ok(()),
        }
    }

    fn clock(&mut self, form: Form, point: &mut Point) -> Step {
        let units = [integer!(0..24), integer!(0..59), integer!(0..60)];
        for (c, unit) in units.into_iter().zip(&mut point.clock).take(form.units()) {
            self.wire.number(c, unit)?;
        }
        if form.has_fraction() {
            let c = if self.is_oer { integer!(0..MAX) } else { integer!(0..999, ...) };
            self.wire.number(c, &mut point.fraction)?;
        }
        if form.zone != Form::OFFSET {
            return Ok(());
        } else if self.is_oer {
            return self.wire.number(integer!(-900..900), &mut point.offset);
        }
        // X.691 32.3.3.
        let (mut hours, mut minutes) = (point.offset.abs() / 60, point.offset.abs() % 60);
        let (has_minutes, is_negative) = (self.flag(minutes != 0)?, self.flag(point.offset < 0)?);
        self.wire.number(integer!(0..15), &mut hours)?;
        if has_minutes {
            self.wire.number(integer!(1..59), &mut minutes)?;
        }
        point.offset =
            hours.saturating_mul(60).saturating_add(minutes) * if is_negative { -1 } else { 1 };
        self.require(is_negative == (point.offset < 0), "an offset of zero is not negative")
    }

    /// X.691 32.6, X.696 29.4. The presence bits of both are one octet, which PER does not align.
    fn span(&mut self, span: &mut Span) -> Step {
        let own = (0..7).fold(0, |bits, index| bits << 1 | u8::from(span.has(index))) << 1;
        let own = own | u8::from(span.digits > 0);
        let present = match self.is_oer {
            true => self.small(integer!(0..255), own)?,
            false => {
                self.small(integer!(0..15), own >> 4)? << 4
                    | self.small(integer!(0..15), own & 15)?
            }
        };
        self.require(present > 1, "a duration has no part")?;
        span.last = 7 - (present & !1).trailing_zeros() as u8;
        let (short, usual, long) =
            (integer!(0..15, ...), integer!(0..31, ...), integer!(0..63, ...));
        for (index, c) in [usual, short, long, usual, usual, long, long].into_iter().enumerate() {
            if present << index >= 0x80 {
                self.wire.number(
                    if self.is_oer { integer!(0..MAX) } else { c },
                    &mut span.parts[index],
                )?;
                self.require(
                    span.has(index),
                    "only the last part of a duration is sent if it is zero",
                )?;
            }
        }
        if present & 1 == 1 {
            let [digits, fraction] = match self.is_oer {
                true => [integer!(0..MAX); 2],
                false => [integer!(1..3, ...), integer!(1..999, ...)],
            };
            span.digits = self.small(digits, span.digits)?;
            self.require(span.digits > 0, "a fraction has no digits")?;
            self.wire.number(fraction, &mut span.fraction)?;
        }
        Ok(())
    }

    /// X.691 32.11.5: the row of the table of forms, counted from 0.
    fn row(&mut self, form: &mut Form) -> Step {
        let own = match form.interval {
            None if form.point == Form::DATE => date_row(*form),
            None if form.point == Form::CLOCK => 14 + clock_row(*form),
            None => 32,
            Some(interval) => {
                [33, 36, 37, 40][usize::from(interval)]
                    + form.point
                    + 10 * u8::from(form.is_recurring)
            }
        };
        match self.small(integer!(0..52), own)? {
            row @ ..14 => {
                (form.point, form.date, form.is_any_year) = (Form::DATE, row / 2, row % 2 == 1)
            }
            row @ ..32 => {
                (form.point, form.clock, form.zone) = (Form::CLOCK, (row - 14) / 3, (row - 14) % 3);
                if form.has_fraction() {
                    form.digits = self.small(integer!(1..MAX), form.digits)?;
                }
            }
            32 => form.point = Form::DATE_TIME,
            row => {
                let (interval, point) = match (row - 33) % 10 {
                    point @ ..3 => (Form::START_END, point),
                    3 => (Form::DURATION, 0),
                    place @ ..7 => (Form::START_DURATION, place - 4),
                    place => (Form::DURATION_END, place - 7),
                };
                (form.interval, form.point, form.is_recurring) = (Some(interval), point, row >= 43);
            }
        }
        Ok(())
    }

    /// One that `names_forms` has the rows of its date and its clock (X.691 32.11.7, 32.11.8).
    fn point(&mut self, form: &mut Form, point: &mut Point, names_forms: bool) -> Step {
        if form.has_date() {
            if names_forms {
                let row = self.small(integer!(0..13), date_row(*form))?;
                (form.date, form.is_any_year) = (row / 2, row % 2 == 1);
            }
            self.date(*form, point)?;
        }
        if form.has_clock() {
            if names_forms {
                let has_digits = self.flag(form.has_fraction())?;
                form.digits =
                    if has_digits { self.small(integer!(1..MAX), form.digits)? } else { 0 };
                let row = self.small(integer!(0..17), clock_row(*form))?;
                (form.clock, form.zone) = (row / 3, row % 3);
                self.require(
                    has_digits == form.has_fraction(),
                    "only a fraction has a number of digits",
                )?;
            }
            self.clock(*form, point)?;
        }
        Ok(())
    }

    /// The value of a type with `settings`, which in OER must decide its form.
    pub(crate) fn parts(&mut self, parts: &mut Parts, settings: Settings) -> Step {
        let fixed = settings.form(self.is_oer);
        match fixed {
            Some(form) => parts.form = form,
            None => self.row(&mut parts.form)?,
        }
        if parts.form.is_recurring && self.flag(parts.recurrence_digits > 0)? {
            self.wire.number(integer!(), &mut parts.recurrences)?;
            let digits = digits_of(parts.recurrences).max(settings.number(Property::Recurrence));
            if ![0, digits].contains(&core::mem::replace(&mut parts.recurrence_digits, digits)) {
                let text = "PER cannot send the leading zeros of this number of recurrences";
                return Err(self.wire.fail(ErrorKind::Constraint, text));
            }
        }
        let is_compound = parts.form.interval.is_some() || parts.form.point == Form::DATE_TIME;
        for piece in parts.form.pieces() {
            let before = parts.form;
            match *piece {
                None => self.span(&mut parts.span)?,
                Some(index) => self.point(
                    &mut parts.form,
                    &mut parts.points[index],
                    is_compound && fixed.is_none(),
                )?,
            }
            self.require(
                *piece != Some(1) || before == parts.form,
                "the ends of an interval differ in form",
            )?;
        }
        if self.is_oer && parts.form.has_date() {
            parts.form.is_any_year = parts.points[0].is_any_year(parts.form);
        }
        Ok(())
    }
}

fn date_row(form: Form) -> u8 {
    2 * form.date + u8::from(form.is_any_year)
}

fn clock_row(form: Form) -> u8 {
    3 * form.clock + form.zone
}
