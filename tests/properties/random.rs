//! Seeded random values and damage.

use asn1_core::{BitString, Integer, Oid};
use asn1_core_suite::{Message, Rule};
use fastrand::Rng;

/// A type whose valid values can be drawn.
pub trait Sample: Message {
    fn draw(source: &mut Source) -> Self;
}

pub struct Source {
    pub rng: Rng,
    /// The rules of the bytes that a drawn value keeps.
    pub rule: Rule,
}

/// Runs `check` in every rule, once for each seed. `ASN1_ROUNDS` multiplies the count of seeds.
pub fn rounds(seeds: u64, mut check: impl FnMut(&mut Source)) {
    let factor = std::env::var("ASN1_ROUNDS").map_or(1, |factor| factor.parse().expect("a number"));
    for (index, &rule) in (0..).zip(Rule::ALL) {
        for seed in 0..seeds * factor {
            check(&mut Source { rng: Rng::with_seed(seed << 8 | index), rule });
        }
    }
}

impl Source {
    pub fn draw<T: Sample>(&mut self) -> T {
        T::draw(self)
    }

    /// A value and its encoding.
    pub fn message<T: Sample>(&mut self) -> (T, Vec<u8>) {
        let (value, rule) = (self.draw(), self.rule);
        let bytes = rule.encode(&value).unwrap_or_else(|e| panic!("{rule:?}: {e} in {value:?}"));
        (value, bytes)
    }

    pub fn bool(&mut self) -> bool {
        self.rng.bool()
    }

    /// A number of at most `bits` bits with its sign. Every width is as likely, and so are edges.
    pub fn int(&mut self, bits: u32) -> i128 {
        let pattern = match self.rng.u8(..8) {
            0 => i128::MAX,
            1 => i128::MIN,
            _ => self.rng.i128(..),
        };
        pattern >> (128 - self.rng.u32(1..=bits))
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.bool().then(|| make(self))
    }

    pub fn pick<T: Clone>(&mut self, among: &[T]) -> T {
        among[self.rng.usize(..among.len())].clone()
    }

    pub fn list<T, C: FromIterator<T>>(
        &mut self,
        sizes: std::ops::RangeInclusive<usize>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> C {
        (0..self.rng.usize(sizes)).map(|_| make(self)).collect()
    }

    pub fn octets(&mut self, sizes: std::ops::RangeInclusive<usize>) -> Vec<u8> {
        self.list(sizes, |s| s.rng.u8(..))
    }

    pub fn bits(&mut self, sizes: std::ops::RangeInclusive<usize>) -> BitString {
        self.list(sizes, Self::bool)
    }

    pub fn text(&mut self, sizes: std::ops::RangeInclusive<usize>, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        self.list(sizes, |s| s.pick(&alphabet))
    }

    pub fn integer(&mut self) -> Integer {
        match self.rng.u8(..4) {
            0 => Integer::from_unsigned_bytes(&self.octets(0..=24)),
            _ => self.int(128).into(),
        }
    }

    pub fn oid(&mut self) -> Oid {
        let mut arcs = vec![self.rng.u128(0..=2), self.rng.u128(0..40)];
        arcs.extend(self.list::<_, Vec<_>>(0..=3, |s| s.int(100).unsigned_abs()));
        Oid::from_arcs(arcs).unwrap()
    }

    /// `bytes` with one small change.
    pub fn damaged(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        if bytes.is_empty() {
            return self.octets(1..=4);
        }
        let at = self.rng.usize(..bytes.len());
        match self.rng.u8(..10) {
            0 => drop(bytes.remove(at)),
            1 => bytes.insert(at, self.rng.u8(..)),
            2 => bytes[at] = self.pick(&[0, 1, 0x1f, 0x7f, 0x80, 0x81, 0x88, 0xc1, 0xc4, 0xff]),
            3 => bytes[at] = self.rng.u8(..),
            4 => bytes[at] = bytes[at].wrapping_add(self.pick(&[1, 0xff])),
            5 => {
                let other = self.rng.usize(..bytes.len());
                bytes.swap(at, other);
            }
            _ => bytes[at] ^= 1 << self.rng.u8(..8),
        }
        bytes
    }
}

/// A struct with the derives, each of whose fields says how it is drawn.
macro_rules! sampled {
    ($s:ident; $($(#[$meta:meta])* struct $name:ident {
        $($(#[$attribute:meta])* $field:ident: $type:ty = $draw:expr,)*
    })*) => {$(
        #[derive(Debug, PartialEq, asn1_core::Asn1Encode, asn1_core::Asn1Decode, asn1_core::Asn1Schema)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$attribute])* pub $field: $type,)*
        }

        impl $crate::random::Sample for $name {
            fn draw($s: &mut $crate::random::Source) -> Self {
                $(let $field: $type = $draw;)*
                Self { $($field),* }
            }
        }
    )*};
}
pub(crate) use sampled;
