//! `SystemTime`, which is a GeneralizedTime in UTC.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::codec::{Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Layout, Shape, Structure, View};
use crate::types::GeneralizedTime;
use crate::walk::{Decode, Described, Side, Strategy, Usage, layout, value};

impl<S: Side> Described<S> for SystemTime {
    const __SHAPE: Shape = <GeneralizedTime as Described<S>>::__SHAPE;
    const __STRUCTURE: Structure = Structure::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<S, GeneralizedTime>()];

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        GeneralizedTime::try_from(*self).is_ok_and(|time| Described::<S>::__inspect(&time, c, then))
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        let time = GeneralizedTime::try_from(*self);
        let time = time.map_err(|fault| e.fail(ErrorKind::Constraint, fault.reason()))?;
        value::write::<S, _, E, M>(&time, e, u)
    }
}

impl<'de> Decode<'de> for SystemTime {
    blank!(read: UNIX_EPOCH);

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        let at = d.position();
        let time = Self::try_from(value::read::<GeneralizedTime, D, M>(d, u)?);
        time.map_err(|fault| d.context().fail(ErrorKind::Overflow, fault.reason(), at))
    }
}
