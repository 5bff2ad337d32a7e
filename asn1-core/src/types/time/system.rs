//! Conversions to and from the system clock.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{GeneralizedTime, UtcTime};
use crate::types::ValueError;

impl TryFrom<SystemTime> for GeneralizedTime {
    type Error = ValueError;

    fn try_from(time: SystemTime) -> Result<Self, ValueError> {
        const SECOND: i128 = 1_000_000_000;
        let nanoseconds = match time.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos().cast_signed(),
            Err(before) => -before.duration().as_nanos().cast_signed(),
        };
        // What does not fit is far out of range on either side, and refused as such.
        let seconds = i64::try_from(nanoseconds.div_euclid(SECOND)).unwrap_or(i64::MAX);
        Self::from_unix(seconds)?.with_nanosecond(nanoseconds.rem_euclid(SECOND) as u32)
    }
}

/// Rounds down to the second.
impl TryFrom<SystemTime> for UtcTime {
    type Error = ValueError;

    fn try_from(time: SystemTime) -> Result<Self, ValueError> {
        Self::from_unix(GeneralizedTime::try_from(time)?.to_unix()?)
    }
}

impl TryFrom<GeneralizedTime> for SystemTime {
    type Error = ValueError;

    fn try_from(time: GeneralizedTime) -> Result<Self, ValueError> {
        let seconds = time.to_unix()?;
        let distance = Duration::from_secs(seconds.unsigned_abs());
        let whole = if seconds < 0 {
            UNIX_EPOCH.checked_sub(distance)
        } else {
            UNIX_EPOCH.checked_add(distance)
        };
        whole
            .and_then(|whole| whole.checked_add(Duration::new(0, time.nanosecond())))
            .ok_or(ValueError::new("the time is outside the range of the system clock"))
    }
}

impl TryFrom<UtcTime> for SystemTime {
    type Error = ValueError;

    fn try_from(time: UtcTime) -> Result<Self, ValueError> {
        GeneralizedTime::from(time).try_into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_before_1970_counts_forward_from_its_second() {
        let clock = UNIX_EPOCH - Duration::from_millis(250);
        let time: GeneralizedTime = "19691231235959.75Z".parse().unwrap();
        assert_eq!(GeneralizedTime::try_from(clock), Ok(time));
        assert_eq!(SystemTime::try_from(time), Ok(clock));
        assert_eq!(UtcTime::try_from(clock), "691231235959Z".parse());
    }
}
