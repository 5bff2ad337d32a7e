//! Times the libraries of a row in turns.
//!
//! A shared core changes speed many times a second, and not by the same factor for all code. So the
//! libraries alternate in short samples, which gives each the same moments, and a figure is taken
//! from the calmest of those.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use bench_cases::Side;

use crate::rotation::{Rotation, Rotations};

/// Something for encoding, and for decoding.
pub type Pair<T> = [Option<T>; 2];

const OPERATIONS: [&str; 2] = ["encode", "decode"];

const SAMPLE: Duration = Duration::from_micros(400);
/// Before the samples of a round, to fill the caches that the other rows have used.
const WARM_UP: Duration = Duration::from_millis(2);
const TURNS: usize = 8;
/// A figure is the time that this share of the samples beat.
const QUANTILE: f64 = 0.02;

pub struct Stopwatch {
    filter: Vec<String>,
    rotations: Rotations,
    /// Nanoseconds a message. A side that stands in several rows has one pool.
    samples: HashMap<String, Vec<f64>>,
}

fn name(side: &Side, operation: usize) -> String {
    format!("{}/{}/{}", side.workload.name, OPERATIONS[operation], side.name)
}

/// Warms up, and gives the messages that a sample should have.
fn warm_up(rotation: &mut Rotation) -> usize {
    let (start, mut done) = (Instant::now(), 0);
    while done == 0 || start.elapsed() < WARM_UP {
        let count = done / 4 + 1;
        rotation.time(count);
        done += count;
    }
    (done as f64 * SAMPLE.div_duration_f64(start.elapsed())).ceil() as usize
}

impl Stopwatch {
    pub fn new(filter: Vec<String>) -> Self {
        Self { filter, rotations: Rotations::default(), samples: HashMap::new() }
    }

    /// How many sides have had their bytes checked.
    pub fn checked(&self) -> usize {
        self.rotations.len()
    }

    /// The operations that the filter selects in a row, whose first side is ours, and that we have.
    fn selected(&mut self, table: &str, sides: &[Side]) -> Vec<usize> {
        let matches = |operation: &usize| {
            let name = format!("{table}:{}", name(&sides[0], *operation));
            self.filter.iter().all(|word| name.contains(word))
        };
        let mut operations: Vec<usize> = (0..2).filter(matches).collect();
        operations.retain(|operation| self.rotations.of(&sides[0], *operation).is_some());
        operations
    }

    /// Calls `visit` with the name and the loop of each selected cell of a row.
    pub fn each_cell(
        &mut self,
        table: &str,
        sides: &[Side],
        mut visit: impl FnMut(&str, &mut Rotation),
    ) {
        for operation in self.selected(table, sides) {
            for side in sides {
                if let Some(rotation) = self.rotations.of(side, operation) {
                    visit(&name(side, operation), rotation);
                }
            }
        }
    }

    /// Takes one round of samples of a row.
    pub fn sample(&mut self, table: &str, sides: &[Side]) {
        for operation in self.selected(table, sides) {
            let count = |side| Some((side, warm_up(self.rotations.of(side, operation)?)));
            let counts: Vec<_> = sides.iter().filter_map(count).collect();
            for &(side, count) in counts.iter().cycle().take(TURNS * counts.len()) {
                let Some(rotation) = self.rotations.of(side, operation) else { continue };
                let time = rotation.time(count).as_nanos() as f64 / count as f64;
                self.samples.entry(name(side, operation)).or_default().push(time);
            }
        }
    }

    /// The nanoseconds a message of the operations that have been sampled.
    pub fn times(&self, side: &Side) -> Pair<f64> {
        [0, 1].map(|operation| {
            let mut samples = self.samples.get(&name(side, operation))?.clone();
            let rank = (samples.len() as f64 * QUANTILE) as usize;
            Some(*samples.select_nth_unstable_by(rank, f64::total_cmp).1)
        })
    }
}
