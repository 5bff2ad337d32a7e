//! DATE, TIME-OF-DAY, DATE-TIME, DURATION and TIME.

use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Kind, RustKind, Shape, Structure, View};
use crate::types::iso::{IsoTime, Text};
use crate::types::{Date, DateTime, Duration, Time, TimeOfDay};
use crate::walk::{Decode, Described, Side, Strategy, Usage};

/// `$longest` is the length of the text that BER sends, which no binary rule exceeds.
macro_rules! times {
    ($($type:ty, $kind:ident, $longest:expr, $blank:expr;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape =
                Shape::new(Self::TYPE.tag(), RustKind::Scalar, &const { Constraints::new(Kind::$kind) });
            const __STRUCTURE: Structure = Structure::Time($longest, $longest);

            fn __inspect(&self, _: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                then(View::Text(self.text().as_str()))
            }

            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                Self::TYPE.write(e, u.tag, u.c, self.parts())
            }
        }

        impl<'de> Decode<'de> for $type {
            blank!(read: $blank);

            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                Self::TYPE.read(d, u.tag, u.c).map(|parts| Self::from_parts(&parts))
            }
        }
    )*};
}

times! {
    Date, Other, 8, Self::EPOCH;
    TimeOfDay, Other, 6, Self::MIDNIGHT;
    DateTime, Other, 14, Self::new(Date::EPOCH, TimeOfDay::MIDNIGHT);
    Duration, Other, Text::CAPACITY, Self::ZERO;
    Time, Time, Text::CAPACITY, Date::EPOCH.into();
}
