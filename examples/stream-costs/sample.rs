//! The messages that are measured, and the timing of a pass over them.

use std::time::Instant;

use asn1_core::{Asn1Decode, Asn1Encode};
use fastrand::Rng;

/// So many different messages that the processor cannot learn their branches.
pub const COUNT: usize = 16_384;

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
pub struct Ten(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32);

/// Integers of one to four bytes, about evenly mixed, of both signs.
pub fn tens() -> Vec<Ten> {
    let mut rng = Rng::with_seed(10);
    let mut n = || rng.i32(..) >> (8 * rng.u32(0..4));
    (0..COUNT).map(|_| Ten(n(), n(), n(), n(), n(), n(), n(), n(), n(), n())).collect()
}

/// The median time of a pass over [`COUNT`] messages, in nanoseconds for each.
pub fn nanoseconds(mut pass: impl FnMut()) -> f64 {
    let mut times = [(); 31].map(|()| {
        let start = Instant::now();
        pass();
        start.elapsed()
    });
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e9 / COUNT as f64
}
