//! The spellings of a time: X.680 46 and 47, narrowed by X.690 11.7 and 11.8.

use super::moment::{Kind, LOCAL, Moment, days_in_month};
use crate::types::ValueError;

/// Why text is not an acceptable time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeFault {
    Invalid(&'static str),
    NotCanonical(&'static str),
    TooFine(&'static str),
}
use TimeFault::{Invalid, NotCanonical, TooFine};

pub(crate) const TOO_FINE: &str = "the time is finer than a nanosecond";

const SECOND: u64 = 1_000_000_000;

/// RFC 5280 4.1.2.5.1 places the two-digit years.
#[inline]
fn full_year(short: u8) -> u16 {
    u16::from(short) + if short < 50 { 2000 } else { 1900 }
}

/// Eight digits as four numbers.
#[inline]
fn pairs(digits: [u8; 8]) -> Option<[u8; 4]> {
    const ONES: u64 = u64::MAX / 0xff;
    let values = u64::from_le_bytes(digits) ^ (ONES * 0x30);
    if (values.wrapping_add(ONES * 0x76) | values) & (ONES * 0x80) != 0 {
        return None;
    }
    let [a, _, b, _, c, _, d, _] = (values * 10 + (values >> 8)).to_le_bytes();
    Some([a, b, c, d])
}

/// Reads whole seconds with Z. All else, faults too, is left to [`parse_plain`].
#[inline(always)]
pub(super) fn parse_usual(text: &[u8], kind: Kind) -> Option<Moment> {
    let [digits @ .., b'Z'] = text else {
        return None;
    };
    if digits.len() != if kind == Kind::Utc { 12 } else { 14 } {
        return None;
    }
    let [a, b, c, _] = pairs(*digits.first_chunk()?)?;
    let [day, hour, minute, second] = pairs(*digits.last_chunk()?)?;
    let (year, month) = match kind {
        Kind::Utc => (full_year(a), b),
        Kind::Generalized => (u16::from(a) * 100 + u16::from(b), c),
    };
    let date =
        (1..=12).contains(&month) && day >= 1 && (day <= 28 || day <= days_in_month(year, month));
    (date && hour < 24 && minute < 60 && second < 60)
        .then(|| Moment::new(year, [month, day, hour, minute, second], 0))
}

/// Takes two digits off the front of `text`, if they are there.
fn pair(text: &mut &[u8]) -> Option<u8> {
    let [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] = *text else {
        return None;
    };
    *text = rest;
    Some((tens - b'0') * 10 + (ones - b'0'))
}

/// The nanoseconds in a decimal fraction of `unit` nanoseconds.
fn nanoseconds(fraction: &[u8], unit: u64) -> Result<u64, TimeFault> {
    // The whole is exact only if each of its tails is.
    fraction.iter().rev().try_fold(0, |tail, digit| {
        let tenfold = u64::from(digit - b'0') * unit + tail;
        match tenfold % 10 {
            0 => Ok(tenfold / 10),
            _ => Err(TooFine(TOO_FINE)),
        }
    })
}

fn zone(text: &[u8], kind: Kind) -> Option<i16> {
    let (sign, mut digits) = match text {
        [] => return Some(LOCAL),
        b"Z" => return Some(0),
        [b'+', digits @ ..] => (1, digits),
        [b'-', digits @ ..] => (-1, digits),
        _ => return None,
    };
    let hours = pair(&mut digits)?;
    let minutes = pair(&mut digits).or((kind == Kind::Generalized).then_some(0))?;
    (digits.is_empty() && hours < 24 && minutes < 60)
        .then(|| sign * (i16::from(hours) * 60 + i16::from(minutes)))
}

#[inline(never)]
pub(super) fn parse_plain(
    mut text: &[u8],
    kind: Kind,
    canonical: bool,
) -> Result<Moment, TimeFault> {
    let mut field =
        || pair(&mut text).ok_or(Invalid("a time starts with the digits of a date and an hour"));
    let year = match kind {
        Kind::Utc => full_year(field()?),
        Kind::Generalized => u16::from(field()?) * 100 + u16::from(field()?),
    };
    let (month, day, hour) = (field()?, field()?, field()?);
    let (minute, second) = (pair(&mut text), pair(&mut text));
    if kind == Kind::Utc && minute.is_none() {
        return Err(Invalid("a UTCTime needs minutes"));
    }

    let (mut fraction, mut comma) = (&[][..], false);
    if let (Kind::Generalized, [mark @ (b'.' | b','), rest @ ..]) = (kind, text) {
        comma = *mark == b',';
        (fraction, text) = rest.split_at(rest.iter().take_while(|b| b.is_ascii_digit()).count());
        if fraction.is_empty() {
            return Err(Invalid("the time has no digit after its decimal mark"));
        }
    }
    let unit = match (minute, second) {
        (None, _) => 3600 * SECOND,
        (_, None) => 60 * SECOND,
        _ => SECOND,
    };
    let extra = nanoseconds(fraction, unit)?;
    let minute = minute.unwrap_or((extra / SECOND / 60) as u8);
    let fields = [month, day, hour, minute, second.unwrap_or((extra / SECOND % 60) as u8)];
    let offset =
        zone(text, kind).ok_or(Invalid("the time ends in neither Z nor a valid offset"))?;
    let moment =
        Moment { nanosecond: (extra % SECOND) as u32, ..Moment::new(year, fields, offset) }
            .checked(kind)
            .map_err(|error| Invalid(error.reason()))?;

    match fraction {
        _ if !canonical => Ok(moment),
        _ if text != b"Z" => Err(NotCanonical("the time does not end in Z")),
        _ if second.is_none() => Err(NotCanonical("the time has no seconds")),
        _ if comma => Err(NotCanonical("the decimal mark of the time is a comma")),
        [.., b'0'] => Err(NotCanonical("the fraction of a second ends in zero")),
        _ => Ok(moment),
    }
}

/// Four numbers below 100 as eight digits.
#[inline]
fn digits([a, b, c, d]: [u8; 4]) -> [u8; 8] {
    let values = u64::from_le_bytes([a, 0, b, 0, c, 0, d, 0]);
    // Below 100, multiplying by 103/1024 divides by ten.
    let tens = ((values * 103) >> 10) & 0x000f_000f_000f_000f;
    (tens | (values - tens * 10) << 8 | 0x3030_3030_3030_3030).to_le_bytes()
}

/// Writes from the year to the whole second, and returns the length.
#[inline(always)]
fn write_seconds(moment: &Moment, kind: Kind, out: &mut [u8; 32]) -> usize {
    let (century, year) = ((moment.year / 100) as u8, (moment.year % 100) as u8);
    let (date, len) = match kind {
        Kind::Utc => ([year, moment.month, 0, 0], 12),
        Kind::Generalized => ([century, year, moment.month, 0], 14),
    };
    out[..8].copy_from_slice(&digits(date));
    out[len - 8..len].copy_from_slice(&digits([
        moment.day,
        moment.hour,
        moment.minute,
        moment.second,
    ]));
    len
}

#[inline(always)]
pub(super) fn write(
    moment: &Moment,
    kind: Kind,
    canonical: bool,
    out: &mut [u8; 32],
) -> Result<usize, ValueError> {
    if moment.offset != 0 || moment.nanosecond != 0 {
        return write_plain(*moment, kind, canonical, out);
    }
    let len = write_seconds(moment, kind, out);
    out[len] = b'Z';
    Ok(len + 1)
}

#[inline(never)]
fn write_plain(
    moment: Moment,
    kind: Kind,
    canonical: bool,
    out: &mut [u8; 32],
) -> Result<usize, ValueError> {
    let moment = if canonical && moment.offset != 0 { moment.to_offset(0, kind)? } else { moment };
    let mut len = write_seconds(&moment, kind, out);
    let mut push = |octet| {
        out[len] = octet;
        len += 1;
    };
    let mut rest = u64::from(moment.nanosecond);
    if rest != 0 {
        push(b'.');
    }
    while rest != 0 {
        push(b'0' + (rest * 10 / SECOND) as u8);
        rest = rest * 10 % SECOND;
    }
    match moment.offset {
        LOCAL => {}
        0 => push(b'Z'),
        offset => {
            push(if offset < 0 { b'-' } else { b'+' });
            let (hours, minutes) = ((offset.abs() / 60) as u8, (offset.abs() % 60) as u8);
            digits([hours, minutes, 0, 0]).into_iter().take(4).for_each(push);
        }
    }
    Ok(len)
}
