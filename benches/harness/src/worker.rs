//! A program that times its libraries when the driver asks.
//!
//! A *workload* is a list of encoded messages, with a name such as `uper/choice`. A *side* is one
//! library on one workload, `uper/choice/rasn`, and a *cell* is one operation of a side,
//! `uper/choice/rasn/decode`.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use crate::{Batch, Codec, Messages};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The workloads that a program can write, and the sides that it can time.
#[derive(Default)]
pub struct Worker {
    workloads: BTreeMap<String, fn() -> Vec<Vec<u8>>>,
    sides: BTreeMap<String, fn(Messages) -> Codec>,
}

impl Worker {
    /// Adds a workload. Only peers do, so that asn1-core writes none of the messages.
    pub fn workload(&mut self, name: &str, messages: fn() -> Vec<Vec<u8>>) {
        self.workloads.insert(name.into(), messages);
    }

    /// Adds a library to a workload, which may be another program's.
    pub fn side(&mut self, workload: &str, name: &str, prepare: fn(Messages) -> Codec) {
        self.sides.insert(format!("{workload}/{name}"), prepare);
    }

    /// Prints a line with the names of the workloads and sides, and then answers each line of
    /// standard input with a number. The program's argument is the folder of the workloads' files.
    ///
    /// - `WORKLOAD` writes that file, and gives the number of its messages.
    /// - `CELL COUNT` gives the nanoseconds of the cell's next `COUNT` messages. The first time, it
    ///   checks that the side encodes each message again to the same bytes.
    pub fn serve(self) -> Outcome<()> {
        let folder = PathBuf::from(env::args_os().nth(1).ok_or("name the folder of workloads")?);
        let names: Vec<_> = self.workloads.keys().chain(self.sides.keys()).cloned().collect();
        println!("{}", names.join(" "));

        let mut rotations = HashMap::new();
        for line in io::stdin().lines() {
            let line = line?;
            let Some((cell, count)) = line.split_once(' ') else {
                let messages = self.workloads.get(&line).ok_or("no such workload")?();
                let text: String = messages.iter().map(|bytes| hex::encode(bytes) + "\n").collect();
                fs::write(file(&folder, &line), text)?;
                println!("{}", messages.len());
                continue;
            };
            if !rotations.contains_key(cell) {
                let (side, _) = cell.rsplit_once('/').ok_or("no such cell")?;
                rotations.extend(self.prepare(&folder, side)?);
            }
            let rotation = rotations.get_mut(cell).ok_or("no such operation")?;
            let count: usize = count.parse()?;
            // Refills the caches after the other programs' turns.
            rotation.time((count / 8).min(rotation.len));
            println!("{}", rotation.time(count).as_nanos());
        }
        Ok(())
    }

    /// The cells of a side.
    fn prepare(&self, folder: &Path, side: &str) -> Outcome<Vec<(String, Rotation)>> {
        let prepare = self.sides.get(side).ok_or("no such side")?;
        let (workload, _) = side.rsplit_once('/').ok_or("no such side")?;
        let messages = load(&file(folder, workload))?;
        let Codec { encode, decode } = prepare(messages);
        let cell = |(operation, batch): (&str, Option<Batch>)| {
            let mut rotation = Rotation { batch: batch?, len: messages.len(), next: 0 };
            rotation.time(messages.len());
            Some((format!("{side}/{operation}"), rotation))
        };
        Ok([("encode", encode), ("decode", Some(decode))].into_iter().filter_map(cell).collect())
    }
}

fn file(folder: &Path, workload: &str) -> PathBuf {
    folder.join(workload.replace('/', "-") + ".hex")
}

/// Lays the messages end to end, as a receive buffer would hold them.
fn load(path: &Path) -> Outcome<Messages> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let messages = text.lines().map(hex::decode).collect::<Result<Vec<_>, _>>()?;
    if messages.is_empty() {
        return Err(format!("{} has no messages", path.display()).into());
    }
    let mut rest: &'static [u8] = messages.concat().leak();
    let cut = |message: &Vec<u8>| rest.split_off(..message.len()).expect("it was concatenated");
    Ok(messages.iter().map(cut).collect::<Vec<_>>().leak())
}

/// A cell's loop round its messages. It goes on from one sample to the next, however short they are.
struct Rotation {
    batch: Batch,
    len: usize,
    next: usize,
}

impl Rotation {
    /// The time of the next `count` messages.
    fn time(&mut self, mut count: usize) -> Duration {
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
