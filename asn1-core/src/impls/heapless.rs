//! The collections of fixed capacity. A capacity is not a constraint: it changes no byte.

use heapless::{LenType, String, Vec};

use super::collection::{as_slice, full};
use super::text::{as_str, decode_text};
use crate::codec::{Decoder, Encoder, Found, Step};
use crate::spec::{Constraints, Kind, Shape, Tag};
use crate::walk::value::read_octets;
use crate::walk::{Decode, Decoding, Described, Encode, Side, list, value};

as_slice!([T, L: LenType, const N: usize] Vec<T, N, L>, T, Some(N));
keyed_through!([T, L: LenType, const N: usize] Vec<T, N, L>);

#[cfg_attr(not(debug_assertions), inline(always))]
fn push<'de, D: Decoder<'de>, T: Decode<'de>, L: LenType, const N: usize>(
    d: &mut D,
    c: &Constraints<'_>,
    items: &mut Vec<T, N, L>,
) -> Step {
    let at = d.position();
    let item = value::read(d, list::element::<Decoding, T>(c))?;
    items.push(item).map_err(|_| full(d.context(), N, at))
}

impl<'de, T: Decode<'de>, L: LenType, const N: usize> Decode<'de> for Vec<T, N, L> {
    placeholder!(Self::new());

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, Self::__store);
        }
        let mut items = Self::new();
        list::read(
            d,
            tag,
            c,
            0,
            &mut items,
            |_, _, _, _| Ok(()),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |d, items, _| push(d, c, items),
        )?;
        Ok(items)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, |found| self.__store_into(found));
        }
        let len = list::read(
            d,
            tag,
            c,
            0,
            self,
            |_, _, _, _| Ok(()),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |d, items, index| match items.get_mut(index) {
                Some(old) => value::read_into(d, list::element::<Decoding, T>(c), old),
                None => push(d, c, items),
            },
        )?;
        self.truncate(len);
        Ok(())
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        let mut octets = Self::new();
        octets.__store_into(found)?;
        Ok(octets)
    }

    #[inline]
    fn __store_into(&mut self, found: Found<'de, '_>) -> Step {
        if found.len() > N {
            return Err(full(found.cx, N, found.at));
        }
        self.clear();
        found.stream(|piece| {
            for octet in piece {
                // Cannot fail: the length was checked.
                let _ = self.push(T::__from_octet(*octet));
            }
        });
        Ok(())
    }
}

as_str!([L: LenType, const N: usize] String<N, L>, Some(N));
decode_text!([L: LenType, const N: usize] String<N, L>, Vec<u8, N, L>, |bytes| String::from_utf8(bytes).ok());
