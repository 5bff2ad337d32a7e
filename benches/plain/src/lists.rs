//! Lists of numbers and of BOOLEAN.

use std::array::from_fn;
use std::marker::PhantomData;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::framing::{fragments, read_fragments, three_octets};
use crate::{Plain, seeded};

const LEN: usize = 100_000;

/// An element of whole octets.
pub trait Element: Sized + 'static {
    fn draw(rng: &mut Rng) -> Self;
    fn write(items: &[Self], out: &mut Vec<u8>);
    fn read(items: &mut Vec<Self>, octets: &[u8]);
}

macro_rules! element {
    ($($type:ident: $draw:expr, $to:expr, $from:expr;)*) => {$(
        impl Element for $type {
            fn draw(rng: &mut Rng) -> Self {
                $draw(rng)
            }

            fn write(items: &[Self], out: &mut Vec<u8>) {
                out.extend(items.iter().copied().flat_map($to));
            }

            fn read(items: &mut Vec<Self>, octets: &[u8]) {
                items.extend(octets.as_chunks().0.iter().copied().map($from));
            }
        }
    )*};
}

element! {
    u16: |rng: &mut Rng| rng.u16(..), u16::to_be_bytes, u16::from_be_bytes;
    u32: |rng: &mut Rng| rng.u32(..), u32::to_be_bytes, u32::from_be_bytes;
    bool: Rng::bool, |item| [u8::from(item).wrapping_neg()], |[octet]: [u8; 1]| octet != 0;
}

pub struct Oer<T>(PhantomData<T>);

impl<T: Element> Plain for Oer<T> {
    type Value = Vec<T>;

    fn value() -> Vec<T> {
        seeded(LEN, T::draw).collect()
    }

    fn encode(items: &Vec<T>, out: &mut Vec<u8>) {
        out.extend(three_octets(3, items.len()));
        T::write(items, out);
    }

    fn decode(items: &mut Vec<T>, bytes: &[u8]) -> Option<()> {
        let (quantity, octets) = bytes.split_first_chunk()?;
        items.clear();
        T::read(items, octets);
        (*quantity == three_octets(3, items.len())).then_some(())
    }
}

pub struct Uper<T>(PhantomData<T>);

impl<T: Element> Plain for Uper<T> {
    type Value = Vec<T>;

    fn value() -> Vec<T> {
        Oer::value()
    }

    fn encode(items: &Vec<T>, out: &mut Vec<u8>) {
        fragments(items, |code, items| {
            out.extend_from_slice(code);
            T::write(items, out);
        });
    }

    fn decode(items: &mut Vec<T>, bytes: &[u8]) -> Option<()> {
        items.clear();
        read_fragments(bytes, 8 * size_of::<T>(), |_, octets| {
            T::read(items, octets);
            Some(())
        })
    }
}

/// `INTEGER (1..1000)`, four to five octets.
pub struct UperTenBits;

impl Plain for UperTenBits {
    type Value = Vec<u16>;

    fn value() -> Vec<u16> {
        seeded(LEN, |rng| rng.u16(1..=1000)).collect()
    }

    fn encode(items: &Vec<u16>, out: &mut Vec<u8>) {
        fragments(items, |code, items| {
            out.extend_from_slice(code);
            for four in items.as_chunks::<4>().0 {
                let word = four.iter().fold(0, |word, item| word << 10 | u64::from(item - 1));
                out.extend_from_slice(&word.to_be_bytes()[3..]);
            }
        });
    }

    fn decode(items: &mut Vec<u16>, bytes: &[u8]) -> Option<()> {
        items.clear();
        read_fragments(bytes, 10, |_, octets| {
            items.extend(octets.as_chunks().0.iter().flat_map(|&[first, rest @ ..]: &[u8; 5]| {
                let word = u64::from(first) << 32 | u64::from(u32::from_be_bytes(rest));
                [30, 20, 10, 0].map(|shift| (word >> shift & 0x3ff) as u16 + 1)
            }));
            Some(())
        })
    }
}

pub struct UperBooleans;

impl Plain for UperBooleans {
    type Value = Vec<bool>;

    fn value() -> Vec<bool> {
        Oer::value()
    }

    fn encode(items: &Vec<bool>, out: &mut Vec<u8>) {
        let octet = |eight: &[bool; 8]| {
            (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x8040_2010_0804_0201) >> 56)
                as u8
        };
        fragments(items, |code, items| {
            out.extend_from_slice(code);
            out.extend(items.as_chunks().0.iter().map(octet));
        });
    }

    fn decode(items: &mut Vec<bool>, bytes: &[u8]) -> Option<()> {
        static TABLE: LazyLock<[[bool; 8]; 256]> =
            LazyLock::new(|| from_fn(|octet| from_fn(|bit| octet << bit & 0x80 != 0)));
        let (table, mut len) = (&*TABLE, 0);
        read_fragments(bytes, 1, |count, octets| {
            items.resize(items.len().max(len + count), false);
            for (eight, octet) in items[len..].as_chunks_mut().0.iter_mut().zip(octets) {
                *eight = table[usize::from(*octet)];
            }
            len += count;
            Some(())
        })?;
        items.truncate(len);
        Some(())
    }
}
