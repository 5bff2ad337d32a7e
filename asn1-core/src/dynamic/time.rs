//! The values of the five time types.

use alloc::boxed::Box;

use super::value::Value;
use crate::types::ValueError;
use crate::types::iso::{IsoTime, Parts, TimeType};

/// Whether the interpreter has their code, which is an eighth of it. If not, no schema has them.
pub(super) const HAS_TIMES: bool = cfg!(feature = "dynamic-time");

impl Value<'_> {
    pub(super) fn of_time(ty: TimeType, parts: &Parts) -> Self {
        match ty {
            TimeType::Date => Self::Date(IsoTime::from_parts(parts)),
            TimeType::TimeOfDay => Self::TimeOfDay(IsoTime::from_parts(parts)),
            TimeType::DateTime => Self::DateTime(IsoTime::from_parts(parts)),
            TimeType::Duration => Self::Duration(Box::new(IsoTime::from_parts(parts))),
            TimeType::Time => Self::Time(Box::new(IsoTime::from_parts(parts))),
        }
    }

    pub(super) fn as_time(&self) -> Option<(TimeType, Parts)> {
        Some(match self {
            Self::Date(value) => (TimeType::Date, value.parts()),
            Self::TimeOfDay(value) => (TimeType::TimeOfDay, value.parts()),
            Self::DateTime(value) => (TimeType::DateTime, value.parts()),
            Self::Duration(value) => (TimeType::Duration, value.parts()),
            Self::Time(value) => (TimeType::Time, value.parts()),
            _ => return None,
        })
    }

    /// The value of `ty` whose notation is `text`.
    #[doc(hidden)]
    pub fn parse_time(ty: TimeType, text: &str) -> Result<Self, ValueError> {
        ty.parse(text).map(|parts| Self::of_time(ty, &parts))
    }
}
