//! The IP addresses, which are OCTET STRINGs in network order.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::codec::{Decoder, Encoder, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::{
    Constraints, Detail, Interval, Kind, Layout, RustKind, Shape, Structure, Tag, View, Wide,
};
use crate::walk::{Decode, Described, Side, Strategy, Usage, layout, value};

const V4: Interval = Interval::single(4);
const V6: Interval = Interval::single(16);

/// `SIZE (4 | 16)`.
const EITHER: Constraints<'static> = {
    const SIZES: Detail<'static> = Detail { union: &[V4, V6], ..*Detail::NONE };
    Constraints {
        detail: Some(&SIZES),
        ..sized(Interval::stated(Wide::unsigned(4), Wide::unsigned(16)))
    }
};

const fn sized(size: Interval) -> Constraints<'static> {
    Constraints::new(Kind::Octets).bounded(size)
}

#[inline]
fn with_octets<T>(address: IpAddr, then: impl FnOnce(&[u8]) -> T) -> T {
    match address {
        IpAddr::V4(address) => then(&address.octets()),
        IpAddr::V6(address) => then(&address.octets()),
    }
}

#[inline]
fn read_either<'de, D: Decoder<'de>, M>(d: &mut D, u: Usage<'_, M>) -> Step<IpAddr> {
    d.octets(u.tag, u.c, |found: RawContents<'de, '_>, ()| {
        found.cx.check_size(u.c, found.len(), found.at)?;
        match found.len() {
            4 => value::stored::<[u8; 4]>(found).map(IpAddr::from),
            16 => value::stored::<[u8; 16]>(found).map(IpAddr::from),
            _ => Err(found.fail(ErrorKind::Overflow, "an IP address has 4 or 16 octets")),
        }
    })
}

macro_rules! address {
    ($type:ty, $constraints:expr, $blank:expr, $read:expr) => {
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape =
                Shape::new(Tag::OCTET_STRING, RustKind::Other, &const { $constraints });
            const __STRUCTURE: Structure = Structure::Same;
            const __PARTS: &'static [Layout] = &[layout::of::<S, [u8]>()];

            fn __inspect(&self, _: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                with_octets((*self).into(), |octets| then(View::Octets(octets)))
            }

            #[inline]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                with_octets((*self).into(), |octets| value::write::<S, _, E, M>(octets, e, u))
            }
        }

        impl<'de> Decode<'de> for $type {
            blank!(read: $blank);

            #[inline]
            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                $read(d, u).map(Self::from)
            }
        }
    };
}

address!(Ipv4Addr, sized(V4), Self::UNSPECIFIED, value::read::<[u8; 4], D, M>);
address!(Ipv6Addr, sized(V6), Self::UNSPECIFIED, value::read::<[u8; 16], D, M>);
address!(IpAddr, EITHER, Ipv4Addr::UNSPECIFIED.into(), read_either);
