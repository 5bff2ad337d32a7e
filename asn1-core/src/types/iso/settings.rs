//! The properties of a time (X.680 38.2), and the settings of them that a type permits.

use core::fmt;

use super::parts::Form;

/// The name of each property, and its settings. A `#` stands for a number.
const PROPERTIES: [(&str, &[&str]); 9] = [
    ("Basic", &["Date", "Time", "Date-Time", "Interval", "Rec-Interval"]),
    ("Date", &["C", "Y", "YM", "YMD", "YD", "YW", "YWD"]),
    ("Year", &["Basic", "Proleptic", "Negative", "L#"]),
    ("Time", &["H", "HM", "HMS", "HF#", "HMF#", "HMSF#"]),
    ("Local-or-UTC", &["L", "Z", "LD"]),
    ("Interval-type", &["SE", "D", "SD", "DE"]),
    ("SE-point", &["Date", "Time", "Date-Time"]),
    ("Recurrence", &["Unlimited", "R#"]),
    ("Midnight", &["Start", "End"]),
];

/// An index into [`PROPERTIES`].
#[derive(Clone, Copy)]
pub(super) enum Property {
    Basic,
    Date,
    Year,
    Time,
    Zone,
    Interval,
    Point,
    Recurrence,
    Midnight,
}

/// Where the bits of the property at `index` start.
const fn first_bit(index: usize) -> usize {
    [0, 5, 12, 16, 22, 25, 29, 32, 34, 36][index]
}

/// Where the seven bits of its number start, if it can have one.
const fn number_bit(index: usize) -> Option<usize> {
    match index {
        2 => Some(36),
        3 => Some(43),
        7 => Some(50),
        _ => None,
    }
}

const fn mask(index: usize) -> u64 {
    (1 << first_bit(index + 1)) - (1 << first_bit(index))
}

const SETTINGS: u64 = (1 << first_bit(PROPERTIES.len())) - 1;

/// A bit for each setting that is ruled out, and the number in those that remain, or 0 for any.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub struct Settings(pub u64);

/// Whether `text` has `word` at `at`, and where that ends. A `#` in the word ends it.
const fn after(text: &[u8], mut at: usize, word: &str) -> Option<usize> {
    let (word, mut i) = (word.as_bytes(), 0);
    while i < word.len() && word[i] != b'#' {
        if at == text.len() || text[at] != word[i] {
            return None;
        }
        (at, i) = (at + 1, i + 1);
    }
    Some(at)
}

/// The index of the one of `names` at `at`, its number or 0, and where it ends.
const fn setting(text: &[u8], at: usize, names: &[&str]) -> Option<(usize, u64, usize)> {
    let mut index = 0;
    while index < names.len() {
        if let Some(mut end) = after(text, at, names[index]) {
            let (is_numbered, mut number) = (matches!(names[index].as_bytes(), [.., b'#']), 0);
            while is_numbered && end < text.len() && text[end].is_ascii_digit() && number < 128 {
                (number, end) = (number * 10 + (text[end] - b'0') as u64, end + 1);
            }
            if end < text.len() && is_numbered && text[end] == b'n' && number == 0 {
                end += 1;
            } else if is_numbered && (number == 0 || number > 127) {
                end = at;
            }
            if end > at
                && (end == text.len() || text[end] == b'|' || text[end].is_ascii_whitespace())
            {
                return Some((index, number, end));
            }
        }
        index += 1;
    }
    None
}

impl Settings {
    /// No setting is ruled out.
    pub const ANY: Self = Self(0);

    /// Reads `Property=Setting` pairs (X.680 51.10), in which `|` separates alternatives, and `n`
    /// stands for any number.
    pub const fn parse(text: &str) -> Option<Self> {
        let (text, mut at, mut all) = (text.as_bytes(), 0, 0);
        while at < text.len() {
            if text[at].is_ascii_whitespace() {
                at += 1;
                continue;
            }
            let mut index = 0;
            at = loop {
                if index == PROPERTIES.len() {
                    return None;
                } else if let Some(end) = after(text, at, PROPERTIES[index].0)
                    && end < text.len()
                    && text[end] == b'='
                {
                    break end;
                }
                index += 1;
            };
            if all & mask(index) != 0 {
                return None;
            }
            all |= mask(index);
            while at < text.len() && !text[at].is_ascii_whitespace() {
                let Some((own, number, end)) = setting(text, at + 1, PROPERTIES[index].1) else {
                    return None;
                };
                if let Some(bit) = number_bit(index) {
                    let earlier = all >> bit & 127;
                    if number != 0 && earlier != 0 && earlier != number {
                        return None;
                    }
                    all |= number << bit;
                }
                (all, at) = (all & !(1 << (first_bit(index) + own)), end);
            }
        }
        Some(Self(all))
    }

    /// What both permit. `None` if that is no setting of some property.
    pub const fn and(self, other: Self) -> Option<Self> {
        let (both, mut index) = (self.0 | other.0, 0);
        while index < PROPERTIES.len() {
            let (ours, theirs) = (self.number_at(index), other.number_at(index));
            if both & mask(index) == mask(index) || (ours != theirs && ours != 0 && theirs != 0) {
                return None;
            }
            index += 1;
        }
        Some(Self(both))
    }

    /// The least that permit what either does, and whether they permit nothing more.
    pub fn or(self, other: Self) -> (Self, bool) {
        let mut either = self.0 & other.0 & SETTINGS;
        let (mut differences, mut is_exact) = (0, true);
        for index in 0..PROPERTIES.len() {
            let (ours, theirs) = (self.number_at(index), other.number_at(index));
            differences += usize::from((self.0 ^ other.0) & mask(index) != 0);
            is_exact &= ours == theirs;
            either |= number_bit(index)
                .filter(|_| ours == theirs)
                .map_or(0, |bit| u64::from(ours) << bit);
        }
        (Self(either), is_exact && differences <= 1)
    }

    const fn number_at(self, index: usize) -> u8 {
        match number_bit(index) {
            Some(bit) => (self.0 >> bit & 127) as u8,
            None => 0,
        }
    }

    /// The number in the setting of `property`, or 0 for any.
    pub(super) fn number(self, property: Property) -> u8 {
        self.number_at(property as usize)
    }

    /// A bit for each setting of `property` that is permitted.
    fn permitted(self, property: Property) -> u8 {
        ((!self.0 & mask(property as usize)) >> first_bit(property as usize)) as u8
    }

    /// Whether `property` can have the setting at `index`, with `number` unless that is 0.
    pub(super) fn permits(self, property: Property, index: u8, number: u8) -> bool {
        self.permitted(property) >> index & 1 == 1
            && (number == 0 || [0, number].contains(&self.number(property)))
    }

    fn only(self, property: Property) -> Option<u8> {
        let permitted = self.permitted(property);
        permitted.is_power_of_two().then_some(permitted.trailing_zeros() as u8)
    }

    /// The form that all values have, if PER has an encoding for it (X.691 32.1.2), or if `is_oer`
    /// OER has (X.696 29.1).
    pub(super) fn form(self, is_oer: bool) -> Option<Form> {
        let mut form = Form::default();
        match self.only(Property::Basic)? {
            point @ ..=Form::DATE_TIME => form.point = point,
            basic => {
                (form.interval, form.is_recurring) =
                    (Some(self.only(Property::Interval)?), basic == 4)
            }
        }
        if is_oer && form.interval.is_some() && (form.is_recurring || form.has_point()) {
            return None;
        } else if form.interval.is_some() && form.has_point() {
            form.point = self.only(Property::Point)?;
        }
        if form.has_date() {
            let years = self.permitted(Property::Year);
            (form.date, form.is_any_year) = (self.only(Property::Date)?, years & 3 == 0);
            let is_sent = match is_oer {
                true => (Form::Y..=Form::YMD).contains(&form.date),
                false => years & 3 == 0 || years & 12 == 0,
            };
            is_sent.then_some(())?;
        }
        if form.has_clock() {
            (form.clock, form.zone) = (self.only(Property::Time)?, self.only(Property::Zone)?);
            form.digits = if form.has_fraction() { self.number(Property::Time) } else { 0 };
            if form.has_fraction() && (form.digits == 0 || (is_oer && form.units() < 3)) {
                return None;
            }
        }
        Some(form)
    }
}

/// What [`Settings::parse`] reads.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (index, (property, names)) in PROPERTIES.iter().enumerate() {
            let number = self.number_at(index);
            if self.0 & mask(index) == 0 && number == 0 {
                continue;
            }
            write!(f, "{}{property}", core::mem::replace(&mut gap, " "))?;
            let mut before = '=';
            for (name, bit) in names.iter().zip(first_bit(index)..) {
                if self.0 >> bit & 1 == 0 {
                    write!(
                        f,
                        "{}{}",
                        core::mem::replace(&mut before, '|'),
                        name.trim_end_matches('#')
                    )?;
                    match (name.ends_with('#'), number) {
                        (false, _) => {}
                        (true, 0) => f.write_str("n")?,
                        (true, _) => write!(f, "{number}")?,
                    }
                }
            }
        }
        Ok(())
    }
}
