//! The seeded values of the synthetic workloads.

use std::array;
use std::iter::repeat_with;
use std::ops::RangeInclusive;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// With much fewer, the processor learns the branches of each message.
const ROTATION: usize = 16_384;
/// Of 10,000 elements each: twice as many integers as a rotation of ten-integer messages.
const LONG_LISTS: usize = 33;

const NARROW: [RangeInclusive<i32>; 10] =
    [0..=7, 0..=255, 1..=1000, 0..=65535, 0..=1, 0..=15, -50..=50, 0..=4095, 1..=32, 0..=100];

fn seeded<T>(count: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(1);
    repeat_with(|| make(&mut rng)).take(count).collect()
}

#[derive(Clone, Copy)]
pub enum Width {
    /// One to four content bytes, evenly mixed, of both signs.
    Wide,
    Narrow,
}

impl Width {
    fn integer(self, rng: &mut Rng, narrow: RangeInclusive<i32>) -> i32 {
        match self {
            Self::Narrow => rng.i32(narrow),
            Self::Wide => {
                let sizes = [0..=0x7f, 0x80..=0x7fff, 0x8000..=0x7f_ffff, 0x80_0000..=i32::MAX];
                let size = sizes[rng.usize(..4)].clone();
                let magnitude = rng.i32(size);
                if rng.bool() { !magnitude } else { magnitude }
            }
        }
    }

    pub fn tens(self) -> Vec<[i32; 10]> {
        seeded(ROTATION, |rng| array::from_fn(|i| self.integer(rng, NARROW[i].clone())))
    }

    /// The index of an alternative, and its value.
    pub fn choices(self) -> Vec<(usize, i32)> {
        seeded(ROTATION, |rng| {
            let index = rng.usize(..10);
            (index, self.integer(rng, NARROW[index].clone()))
        })
    }

    pub fn lists(self, len: usize) -> Vec<Vec<i32>> {
        let count = if len < 10_000 { ROTATION } else { LONG_LISTS };
        seeded(count, |rng| repeat_with(|| self.integer(rng, 1..=1000)).take(len).collect())
    }
}

#[derive(prost::Message, Serialize, Deserialize)]
pub struct Report {
    #[prost(uint32, tag = "1")]
    pub id: u32,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(string, tag = "3")]
    pub site: String,
    #[prost(bytes = "vec", tag = "4")]
    #[serde(with = "serde_bytes")]
    pub payload: Vec<u8>,
    #[prost(bool, tag = "5")]
    pub active: bool,
    #[prost(uint32, optional, tag = "6")]
    pub level: Option<u32>,
    #[prost(string, optional, tag = "7")]
    pub note: Option<String>,
    #[prost(uint32, optional, tag = "8")]
    pub battery: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    pub uptime: Option<u32>,
}

pub fn reports() -> Vec<Report> {
    fn text(rng: &mut Rng, len: RangeInclusive<usize>) -> String {
        (0..rng.usize(len)).map(|_| rng.alphanumeric()).collect()
    }
    seeded(ROTATION, |rng| Report {
        id: rng.u32(..) >> rng.u32(..32),
        name: text(rng, 4..=24),
        site: text(rng, 1..=32),
        payload: (0..rng.usize(1..=64)).map(|_| rng.u8(..)).collect(),
        active: rng.bool(),
        level: rng.bool().then(|| rng.u32(..=100)),
        note: rng.bool().then(|| text(rng, 1..=40)),
        battery: rng.bool().then(|| rng.u32(..=255)),
        uptime: rng.bool().then(|| rng.u32(..) >> rng.u32(..32)),
    })
}
