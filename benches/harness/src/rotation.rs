//! The timed loops, each going round its messages.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use bench_cases::{Batch, Messages, Side, Workload};

/// One operation of one library. It goes on from one sample to the next, however short they are.
pub struct Rotation {
    batch: Batch,
    len: usize,
    next: usize,
}

impl Rotation {
    /// The time of the next `count` messages.
    pub fn time(&mut self, mut count: usize) -> Duration {
        let start = Instant::now();
        while count > 0 {
            let stop = self.len.min(self.next + count);
            (self.batch)(self.next..stop);
            count -= stop - self.next;
            self.next = if stop == self.len { 0 } else { stop };
        }
        start.elapsed()
    }
}

/// The sides that have been prepared.
#[derive(Default)]
pub struct Rotations {
    messages: HashMap<&'static str, Messages>,
    sides: HashMap<(&'static str, &'static str), [Option<Rotation>; 2]>,
}

impl Rotations {
    pub fn len(&self) -> usize {
        self.sides.len()
    }

    /// The encoder (0) or decoder (1) of `side`, whose bytes are checked when it is first asked for.
    pub fn of(&mut self, side: &Side, operation: usize) -> Option<&mut Rotation> {
        let workload = side.workload;
        let pair = self.sides.entry((workload.name, side.name)).or_insert_with(|| {
            let messages = *self.messages.entry(workload.name).or_insert_with(|| load(workload));
            let len = messages.len();
            eprintln!("Checking {} on {} ({len})", side.name, workload.name);
            let codec = (side.prepare)(messages);
            [codec.encode, Some(codec.decode)].map(|batch| {
                let mut rotation = Rotation { batch: batch?, len, next: 0 };
                rotation.time(len);
                Some(rotation)
            })
        });
        pair[operation].as_mut()
    }
}

/// Lays the messages end to end, as a receive buffer would hold them.
fn load(workload: Workload) -> Messages {
    let messages = (workload.messages)();
    assert!(!messages.is_empty(), "{} has no messages", workload.name);
    let mut rest: &'static [u8] = messages.concat().leak();
    let cut = |message: &Vec<u8>| rest.split_off(..message.len()).expect("it was concatenated");
    messages.iter().map(cut).collect::<Vec<_>>().leak()
}
