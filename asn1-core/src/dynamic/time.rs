//! The values of the five time types.

use alloc::boxed::Box;

use super::value::Value;
use crate::types::ValueError;
use crate::types::iso::{IsoTime, Parts, TimeType};

/// Whether the interpreter has their code, which is an eighth of it. If not, no schema has them.
pub(super) const HAS_TIMES: bool = cfg!(feature = "dynamic-time");

pub(super) const NO_TIMES: &str =
    "the schema has DATE or another TIME type, which needs the feature `dynamic-time`";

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

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;
    use crate::dynamic::builder::{Builder, Node, Use};
    use crate::spec::Tag;
    use crate::types::iso::Settings;

    #[test]
    fn a_schema_with_a_time_type_loads_or_names_the_feature() {
        for ty in [TimeType::Time, TimeType::Date, TimeType::Duration] {
            let mut builder = Builder::default();
            let node = builder.add(Node::time(ty, Settings::ANY));
            builder.assign("M", "T", Use { outer: Tag::NONE, tag: Tag::NONE, node });
            match builder.finish() {
                Ok(schema) => assert_eq!(schema.get("T").is_some(), HAS_TIMES),
                Err(error) => assert!(!HAS_TIMES && error.to_string().contains("`dynamic-time`")),
            }
        }
    }
}
