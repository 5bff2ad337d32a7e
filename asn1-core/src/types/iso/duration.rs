//! DURATION.

use super::parts::{Form, Parts, Span};
use super::{IsoTime, TimeType};
use crate::types::ValueError;

/// A DURATION: years, months, days, hours, minutes and seconds, or else weeks.
///
/// The last part that is written is its accuracy, and can have a fraction. So `PT1H` and `PT60M`
/// are different values, as are `PT1H` and `PT1H0M` (X.680 38.3.6.14).
///
/// ```
/// use asn1_core::Duration;
///
/// let duration: Duration = "P0Y2DT1.5H".parse()?;
/// assert_eq!(duration.to_string(), "P2DT1.5H");
/// assert_eq!((duration.days(), duration.hours(), duration.fraction()), (2, 1, (5, 1)));
/// assert_eq!(core::time::Duration::try_from(duration)?.as_secs(), 178_200);
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Duration(Span);

macro_rules! parts {
    ($($name:ident $index:literal)*) => {$(
        #[doc = concat!("The whole ", stringify!($name), " that are written, or 0.")]
        #[must_use]
        pub const fn $name(&self) -> u64 {
            self.0.parts[$index] as u64
        }
    )*};
}

impl Duration {
    /// `PT0S`.
    pub const ZERO: Self = Self(Span { parts: [0; 7], last: 6, digits: 0, fraction: 0 });

    parts!(years 0 months 1 weeks 2 days 3 hours 4 minutes 5 seconds 6);

    /// The digits after the point in the last part as a number, and how many they are.
    #[must_use]
    pub const fn fraction(&self) -> (u64, u8) {
        (self.0.fraction as u64, self.0.digits)
    }
}

impl IsoTime for Duration {
    const TYPE: TimeType = TimeType::Duration;

    fn parts(&self) -> Parts {
        let form = Form { interval: Some(Form::DURATION), ..Form::default() };
        Parts { form, span: self.0, ..Parts::default() }
    }

    fn from_parts(parts: &Parts) -> Self {
        Self(parts.span)
    }
}

const TOO_LONG: ValueError = ValueError::new("the duration is too long");
const NANOSECONDS: u128 = 1_000_000_000;

/// Gives seconds, with as many digits of a fraction as it needs.
impl TryFrom<core::time::Duration> for Duration {
    type Error = ValueError;

    fn try_from(duration: core::time::Duration) -> Result<Self, ValueError> {
        let mut span = Span { fraction: duration.subsec_nanos().into(), digits: 9, ..Self::ZERO.0 };
        span.parts[6] = duration.as_secs().try_into().map_err(|_| TOO_LONG)?;
        while span.digits > 0 && span.fraction % 10 == 0 {
            (span.fraction, span.digits) = (span.fraction / 10, span.digits - 1);
        }
        Ok(Self(span))
    }
}

/// Takes a day as 24 hours, and rounds down to the nanosecond. Refuses years and months, whose
/// lengths vary.
impl TryFrom<Duration> for core::time::Duration {
    type Error = ValueError;

    fn try_from(Duration(span): Duration) -> Result<Self, ValueError> {
        let units = [0, 0, 7 * 86_400, 86_400, 3600, 60, 1].map(|seconds| seconds * NANOSECONDS);
        let (last, fraction) = (units[usize::from(span.last)], span.fraction as u128);
        if span.parts[..Span::WEEKS] != [0; 2] || (last == 0 && fraction > 0) {
            return Err(ValueError::new("years and months have no fixed length"));
        }
        let whole: u128 =
            span.parts.iter().zip(units).map(|(part, unit)| *part as u128 * unit).sum();
        let all = whole + fraction * last / 10_u128.pow(span.digits.into());
        let seconds = (all / NANOSECONDS).try_into().map_err(|_| TOO_LONG)?;
        Ok(Self::new(seconds, (all % NANOSECONDS) as u32))
    }
}
