//! The value notation of TIME (X.680 38.3), which is ISO 8601's extended format.

use core::fmt::{self, Write};

use super::parts::{Form, MAX_DIGITS, Parts, Point, Span};
use crate::types::ValueError;

/// The letters of the parts of a duration.
const DESIGNATORS: &[u8; 7] = b"YMWDHMS";

/// Room for the longest text of a duration.
const CAPACITY: usize = 160;

/// Some ASCII on the stack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    bytes: [u8; CAPACITY],
    len: u8,
}

impl Text {
    pub const EMPTY: Self = Self { bytes: [0; CAPACITY], len: 0 };
    pub const CAPACITY: u8 = CAPACITY as u8;

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes[self.len.into()..].get_mut(..text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.len += text.len() as u8;
        Ok(())
    }
}

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn eat(&mut self, octet: u8) -> bool {
        self.0.first() == Some(&octet) && self.0.split_off_first().is_some()
    }

    fn digits(&self) -> usize {
        self.0.iter().take_while(|octet| octet.is_ascii_digit()).count()
    }

    /// All the digits that are next, and how many they are.
    fn number(&mut self) -> Option<(i64, u8)> {
        let digits = self.0.split_off(..self.digits())?;
        Some((str::from_utf8(digits).ok()?.parse().ok()?, digits.len().try_into().ok()?))
    }

    fn exactly(&mut self, digits: u8) -> Option<i64> {
        self.number().filter(|(_, own)| *own == digits).map(|(number, _)| number)
    }

    /// A fraction and its digits, which are 0 if there is none.
    fn fraction(&mut self) -> Option<(i64, u8)> {
        if self.eat(b'.') || self.eat(b',') { self.number() } else { Some((0, 0)) }
    }

    fn sign(&mut self) -> Option<i64> {
        if self.eat(b'-') { Some(-1) } else { self.eat(b'+').then_some(1) }
    }

    fn date(&mut self, form: &mut Form, point: &mut Point) -> Option<()> {
        let (sign, first) = (self.sign(), self.0.first().copied());
        let (year, digits) = self.number()?;
        form.date = if self.eat(b'C') { Form::C } else { Form::Y };
        let usual = if form.date == Form::C { 2 } else { 4 };
        // Only a negative year and a long one have a sign, and neither has a needless zero.
        let is_spelt = match sign {
            None => digits == usual,
            Some(sign) if digits == usual => sign < 0 && year > 0,
            Some(_) => digits > usual && first != Some(b'0'),
        };
        (point.year, form.is_any_year) = (year * sign.unwrap_or(1), sign.is_some());
        if form.date == Form::Y && self.eat(b'-') {
            let is_week = self.eat(b'W');
            if !is_week && self.digits() == 3 {
                (form.date, point.day) = (Form::YD, self.exactly(3)?);
            } else {
                (form.date, point.month) =
                    (if is_week { Form::YW } else { Form::YM }, self.exactly(2)?);
                if self.eat(b'-') {
                    (form.date, point.day) =
                        (form.date + 1, self.exactly(if is_week { 1 } else { 2 })?);
                }
            }
        }
        is_spelt.then_some(())
    }

    fn clock(&mut self, form: &mut Form, point: &mut Point) -> Option<()> {
        point.clock[0] = self.exactly(2)?;
        while form.clock < Form::HMS && self.eat(b':') {
            form.clock += 1;
            point.clock[usize::from(form.clock)] = self.exactly(2)?;
        }
        (point.fraction, form.digits) = self.fraction()?;
        form.clock += if form.digits > 0 { 3 } else { 0 };
        if self.eat(b'Z') {
            form.zone = Form::UTC;
        } else if let Some(sign) = self.sign() {
            let (hours, minutes) =
                (self.exactly(2)?, if self.eat(b':') { self.exactly(2)? } else { 0 });
            (form.zone, point.offset) = (Form::OFFSET, sign * (hours * 60 + minutes));
            (minutes < 60 && (sign > 0 || point.offset < 0)).then_some(())?;
        }
        Some(())
    }

    fn point(&mut self) -> Option<(Form, Point)> {
        let (mut form, mut point) = (Form::default(), Point::default());
        if self.digits() == 2 && self.0.get(2) != Some(&b'C') {
            form.point = Form::CLOCK;
        } else {
            self.date(&mut form, &mut point)?;
            form.point = if self.eat(b'T') { Form::DATE_TIME } else { Form::DATE };
        }
        if form.has_clock() {
            self.clock(&mut form, &mut point)?;
        }
        Some((form, point))
    }

    /// What follows the `P`.
    fn span(&mut self) -> Option<Span> {
        let (mut span, mut next, mut in_time) = (Span::default(), 0, false);
        loop {
            if !in_time && self.eat(b'T') {
                (next, in_time) = (Span::HOURS, true);
            }
            let is_padded = self.digits() > 1 && self.0[0] == b'0';
            let whole = self.number().filter(|_| !is_padded)?.0;
            (span.fraction, span.digits) = self.fraction()?;
            let (letter, end) = (self.0.split_off_first()?, if in_time { 7 } else { Span::HOURS });
            let index = (next..end).find(|index| DESIGNATORS[*index] == *letter)?;
            let is_last = matches!(self.0, [] | [b'/', ..]);
            if (index == Span::WEEKS && (next > 0 || !is_last)) || (span.digits > 0 && !is_last) {
                return None;
            }
            (span.parts[index], span.last, next) = (whole, index as u8, index + 1);
            if is_last {
                return Some(span);
            }
        }
    }

    fn parts(&mut self) -> Option<Parts> {
        let mut parts = Parts::default();
        let is_recurring = self.eat(b'R');
        if is_recurring && !self.eat(b'/') {
            (parts.recurrences, parts.recurrence_digits) =
                self.number().filter(|it| it.1 <= MAX_DIGITS)?;
            self.eat(b'/').then_some(())?;
        }
        let mut interval = None;
        if self.eat(b'P') {
            parts.span = self.span()?;
            interval = Some(if self.eat(b'/') { Form::DURATION_END } else { Form::DURATION });
        }
        if interval != Some(Form::DURATION) {
            (parts.form, parts.points[0]) = self.point()?;
        }
        if interval.is_none() && self.eat(b'/') {
            if self.eat(b'P') {
                (interval, parts.span) = (Some(Form::START_DURATION), self.span()?);
            } else {
                let (mut form, mut end) = self.point()?;
                if parts.form.zone == Form::OFFSET && form.zone == 0 {
                    (form.zone, end.offset) = (Form::OFFSET, parts.points[0].offset);
                }
                (interval, parts.points[1]) =
                    (Some(Form::START_END), (form == parts.form).then_some(end)?);
            }
        }
        (parts.form.interval, parts.form.is_recurring) = (interval, is_recurring);
        (self.0.is_empty() && (interval.is_some() || !is_recurring)).then_some(parts)
    }
}

impl Parts {
    /// Reads any spelling. The value is still to be checked.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        Cursor(text).parts()
    }

    /// The canonical spelling (X.690 11.9).
    pub(crate) fn text(&self) -> Result<Text, ValueError> {
        let mut text = Text::EMPTY;
        self.write(&mut text)
            .map_err(|_| ValueError::new("the time has more than 160 characters"))?;
        Ok(text)
    }

    fn write(&self, out: &mut Text) -> fmt::Result {
        match (self.form.is_recurring, usize::from(self.recurrence_digits)) {
            (false, _) => {}
            (true, 0) => out.write_str("R/")?,
            (true, digits) => write!(out, "R{:0digits$}/", self.recurrences)?,
        }
        for (place, piece) in self.form.pieces().iter().enumerate() {
            out.write_str(if place > 0 { "/" } else { "" })?;
            let Some(index) = *piece else {
                write_span(out, &self.span)?;
                continue;
            };
            let point = &self.points[index];
            if self.form.has_date() {
                write_date(out, self.form, point)?;
            }
            if self.form.has_clock() {
                write_clock(
                    out,
                    self.form,
                    point,
                    index == 0 || point.offset != self.points[0].offset,
                )?;
            }
        }
        Ok(())
    }
}

fn write_fraction(out: &mut Text, fraction: i64, digits: u8) -> fmt::Result {
    if digits == 0 { Ok(()) } else { write!(out, ".{fraction:0width$}", width = digits.into()) }
}

fn write_span(out: &mut Text, span: &Span) -> fmt::Result {
    let mut in_time = false;
    out.write_char('P')?;
    for index in (0..DESIGNATORS.len()).filter(|index| span.has(*index)) {
        if index >= Span::HOURS && !core::mem::replace(&mut in_time, true) {
            out.write_char('T')?;
        }
        write!(out, "{}", span.parts[index])?;
        write_fraction(
            out,
            span.fraction,
            if index == usize::from(span.last) { span.digits } else { 0 },
        )?;
        out.write_char(DESIGNATORS[index].into())?;
    }
    Ok(())
}

fn write_date(out: &mut Text, form: Form, &Point { year, month, day, .. }: &Point) -> fmt::Result {
    let sign = if year < 0 { "-" } else { &"+"[..form.is_any_year.into()] };
    write!(out, "{sign}{:01$}", year.unsigned_abs(), if form.date == Form::C { 2 } else { 4 })?;
    match form.date {
        Form::C => out.write_char('C'),
        Form::Y => Ok(()),
        Form::YM => write!(out, "-{month:02}"),
        Form::YMD => write!(out, "-{month:02}-{day:02}"),
        Form::YD => write!(out, "-{day:03}"),
        Form::YW => write!(out, "-W{month:02}"),
        _ => write!(out, "-W{month:02}-{day}"),
    }
}

fn write_clock(out: &mut Text, form: Form, point: &Point, has_offset: bool) -> fmt::Result {
    let first = if form.has_date() { "T" } else { "" };
    for (before, unit) in [first, ":", ":"].iter().zip(&point.clock[..form.units()]) {
        write!(out, "{before}{unit:02}")?;
    }
    write_fraction(out, point.fraction, form.digits)?;
    let (sign, minutes) = (if point.offset < 0 { '-' } else { '+' }, point.offset.abs());
    match (form.zone, minutes / 60, minutes % 60) {
        (Form::UTC, ..) => out.write_char('Z'),
        (Form::OFFSET, hours, 0) if has_offset => write!(out, "{sign}{hours:02}"),
        (Form::OFFSET, hours, minutes) if has_offset => {
            write!(out, "{sign}{hours:02}:{minutes:02}")
        }
        _ => Ok(()),
    }
}
