//! Times one library in one cell.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bench_cases::{Batch, Messages, Side, Workload};
use criterion::{Criterion, SamplingMode};

/// Something for encoding, and for decoding.
pub type Pair<T> = [Option<T>; 2];

const OPERATIONS: [&str; 2] = ["encode", "decode"];

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Check,
    Quick,
    Full,
}

impl Pace {
    /// A shared machine's speed drifts within seconds, so the libraries take turns.
    pub fn rounds(self) -> usize {
        if self == Self::Full { 40 } else { 1 }
    }
}

pub struct Stopwatch {
    pace: Pace,
    filter: Vec<String>,
    folder: PathBuf,
    criterion: Criterion,
    messages: HashMap<&'static str, Messages>,
    checked: HashSet<(&'static str, &'static str)>,
    /// A side that stands in several rows is timed once a round.
    timed: HashSet<String>,
    least: HashMap<String, f64>,
}

impl Stopwatch {
    pub fn new(pace: Pace, filter: Vec<String>, folder: PathBuf) -> Self {
        let criterion = Criterion::default()
            .without_plots()
            .output_directory(&folder)
            .warm_up_time(Duration::from_millis(4))
            .measurement_time(Duration::from_millis(20))
            .sample_size(10)
            .nresamples(1001);
        let (messages, checked, timed, least) = Default::default();
        Self { pace, filter, folder, criterion, messages, checked, timed, least }
    }

    pub fn start_round(&mut self) {
        self.timed.clear();
    }

    /// How many sides have had their bytes checked.
    pub fn checked(&self) -> usize {
        self.checked.len()
    }

    /// Which operations of a row the filter selects.
    pub fn selects(&self, table: &str, side: &Side) -> [bool; 2] {
        OPERATIONS.map(|operation| {
            let name = format!("{table}:{}/{operation}/{}", side.workload.name, side.name);
            self.filter.iter().all(|word| name.contains(word))
        })
    }

    /// The fastest sample of the rounds so far, in nanoseconds a message, for those wanted
    /// operations that the side has.
    pub fn time(&mut self, side: &Side, wanted: [bool; 2]) -> Result<Pair<f64>, Box<dyn Error>> {
        let workload = side.workload;
        let messages = *self.messages.entry(workload.name).or_insert_with(|| load(workload));
        if self.checked.insert((workload.name, side.name)) {
            eprintln!("Checking {} on {} ({})", side.name, workload.name, messages.len());
        }
        let codec = (side.prepare)(messages);
        let mut times = [None; 2];
        for (index, batch) in [codec.encode, Some(codec.decode)].into_iter().enumerate() {
            let Some(mut batch) = batch.filter(|_| wanted[index]) else { continue };
            let name = format!("{}/{}/{}", workload.name, OPERATIONS[index], side.name);
            if self.timed.insert(name.clone()) {
                batch(0..messages.len());
                if self.pace != Pace::Check {
                    let time = self.fastest(&name, batch, messages.len())?;
                    let least = self.least.entry(name.clone()).or_insert(time);
                    *least = least.min(time);
                }
            }
            times[index] = self.least.get(&name).copied();
        }
        Ok(times)
    }

    fn fastest(&mut self, name: &str, mut batch: Batch, len: usize) -> Result<f64, Box<dyn Error>> {
        // Criterion uses the name for a folder, and would change other characters in its own way.
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let mut group = self.criterion.benchmark_group(&name);
        group.sampling_mode(SamplingMode::Flat);
        // The rotation goes on from one sample to the next, however short they are.
        let mut next = 0;
        group.bench_function("message", |bencher| {
            bencher.iter_custom(|iterations| {
                let mut left = usize::try_from(iterations).expect("a sample is short");
                let start = Instant::now();
                while left > 0 {
                    let count = left.min(len - next);
                    batch(next..next + count);
                    next = if next + count == len { 0 } else { next + count };
                    left -= count;
                }
                start.elapsed()
            });
        });
        group.finish();

        let path = self.folder.join(name).join("message/new/sample.json");
        let json = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let samples: serde_json::Value = serde_json::from_slice(&json)?;
        let column = |key| samples[key].as_array().into_iter().flatten().filter_map(|n| n.as_f64());
        let each = column("times").zip(column("iters")).map(|(time, count)| time / count);
        Ok(each.reduce(f64::min).ok_or_else(|| format!("{}: no samples", path.display()))?)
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
