//! What the subtypes of TIME ask of a value (X.680 38.4.4, and 51.10 to 51.13).

use core::cmp::Ordering;

use super::parts::{Form, Parts, Point, Span};
use super::{IsoTime, Settings, Time};

/// The names of the parts of a duration, in their order.
const UNITS: [&str; 7] = ["years", "months", "weeks", "days", "hours", "minutes", "seconds"];

/// Imported types check their constraints with these.
///
/// ```
/// use asn1_core::Time;
/// use std::cmp::Ordering;
///
/// let time: Time = "08:30".parse()?;
/// assert!(time.has_settings("Basic=Time Time=HM"));
/// assert_eq!((time.compare("09:00"), time.compare("09:00Z")), (Some(Ordering::Less), None));
///
/// let duration: Time = "P2DT1.50H".parse()?;
/// assert_eq!((duration.component("days"), duration.component("years")), (Some(2), None));
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
impl Time {
    /// Whether it has `settings`, written as for the attribute of that name. `false` if they cannot
    /// be read.
    #[must_use]
    pub fn has_settings(&self, settings: &str) -> bool {
        Settings::parse(settings).is_some_and(|settings| self.parts().has(settings))
    }

    /// Its place beside the time whose text is `other`, if one range can hold both (X.680 51.11 and
    /// 51.12). Points must have the same form and offset. Durations may differ only in the value of
    /// their last part.
    #[must_use]
    pub fn compare(&self, other: &str) -> Option<Ordering> {
        let (own, other) = (self.parts(), Parts::parse(other.as_bytes())?);
        if own.form != other.form || own.form.is_recurring {
            return None;
        }
        match own.form.interval {
            None => {
                let (own, other) = (own.points[0], other.points[0]);
                let place = |it: Point| (it.year, it.month, it.day, it.clock, it.fraction);
                (own.offset == other.offset).then(|| place(own).cmp(&place(other)))
            }
            Some(Form::DURATION) => {
                let (own, other, last) = (own.span, other.span, usize::from(own.span.last));
                let is_alike = (own.last, own.digits) == (other.last, other.digits)
                    && own.parts[..last] == other.parts[..last];
                let place = |it: Span| (it.parts[last], it.fraction);
                is_alike.then(|| place(own).cmp(&place(other)))
            }
            Some(_) => None,
        }
    }

    /// A number in it, if it has that: `years` to `seconds`, `number-of-digits` or
    /// `fractional-value` of a duration (X.680 38.4.4.2), or the `recurrence-digits` of a recurring
    /// interval, which are `u64::MAX` if it has no end.
    #[must_use]
    pub fn component(&self, name: &str) -> Option<u64> {
        let Parts { form, span, recurrence_digits, .. } = self.parts();
        match name {
            "recurrence-digits" if recurrence_digits == 0 => form.is_recurring.then_some(u64::MAX),
            "recurrence-digits" => Some(recurrence_digits.into()),
            "number-of-digits" => (span.digits > 0).then_some(span.digits.into()),
            "fractional-value" => (span.digits > 0).then_some(span.fraction as u64),
            _ => {
                let index = UNITS.iter().position(|unit| *unit == name)?;
                let has_duration = form.pieces().contains(&None);
                (has_duration && span.has(index)).then_some(span.parts[index] as u64)
            }
        }
    }
}
