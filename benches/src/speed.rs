//! Times the libraries of each row in turns.
//!
//! A shared core changes speed many times a second, and not by the same factor for all code. So the
//! libraries alternate on one core in short samples, which gives each the same moments, and a figure
//! is taken from the calmest of those.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use harness::protocol;
use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;

use crate::Run;
use crate::cargo::{Checkout, Program};
use crate::published::{Duel, Duels, Times};
use crate::report::{figure, markdown, pair, ratio};
use crate::suites::{self, Row, Suite, Table};
use crate::workers::{Workers, parent};

const SAMPLE: Duration = Duration::from_micros(400);
/// The samples of a cell in a round, after a warm-up that is half as long as they are.
const TURNS: u64 = 8;
/// The programs are started this often, since a process's addresses can favour one of them.
const STARTS: u32 = 4;
/// A figure is the time that this share of the samples beat.
const QUANTILE: f64 = 0.02;

#[derive(clap::Args)]
pub struct Options {
    /// Such as der, x509 or ngap; a wrong name lists them [default: all]
    suites: Vec<String>,
    /// Builds with fat LTO and one codegen unit
    #[arg(long)]
    lto: bool,
    /// Times only the rows where our cell's name, such as uper/set/asn1-core/decode, holds each WORD
    #[arg(long, value_name = "WORD", num_args = 1.., conflicts_with = "write")]
    only: Vec<String>,
    /// How often each row is visited; 0 compares the bytes and times nothing
    #[arg(long, default_value_t = 60)]
    rounds: u32,
}

/// The position of a checkout, and the name of a cell. The peers count as the first checkout's.
type Cell = (usize, String);

/// Nanoseconds a message. A cell that stands in several rows has one pool of samples.
#[derive(Default)]
struct Samples(BTreeMap<Cell, Vec<f64>>);

/// Builds and times the suites, and reports their tables.
pub fn measure(run: &mut Run, options: &Options) -> Result<()> {
    let profile = if options.lto { "lto" } else { "release" };
    let suites = chosen(options)?;
    let tables: Vec<_> = suites.iter().flat_map(|suite| &suite.tables).collect();
    let groups = groups(&tables, &options.only, run.checkouts.len());
    ensure!(!groups.is_empty(), "no cell's name holds {}", options.only.join(" and "));

    let peers = build(&run.home, suites.iter().flat_map(|suite| &suite.peers), profile)?;
    let ours = |checkout| build(checkout, suites.iter().flat_map(|suite| &suite.ours), profile);
    let mut programs = run.checkouts.iter().map(ours).collect::<Result<Vec<_>>>()?;
    if run.no_run {
        return Ok(());
    }

    let mut writers = Workers::start(&peers, &run.home.files)?;
    let workloads = groups.iter().flatten().map(|(_, cell)| parent(parent(cell)));
    for workload in workloads.collect::<BTreeSet<_>>() {
        eprintln!("{workload} has {} messages", writers.write(workload)?);
    }
    programs[0].extend(peers);
    let samples = sample(&programs, &run.home, &groups, options.rounds)?;

    for table in &tables {
        if let Some(text) = samples.show(table) {
            println!("{} {profile}\n\n{text}", table.name);
        }
    }
    for (_, cell) in samples.0.keys().filter(|(checkout, _)| *checkout == 1) {
        let times = [0, 1].map(|checkout| samples.time(&(checkout, cell.clone())));
        run.report.compare(&format!("{cell}, ns"), times.into_iter().flatten());
    }
    if options.only.is_empty() && options.rounds > 0 {
        let file = run.checkouts[0].files.join("times.json");
        let mut times = Times::load(&file)?;
        for table in &tables {
            for row in &table.rows {
                times.set(profile, &table.name, &row.label, samples.duels(row));
            }
        }
        times.save(&file)?;
        if run.report.writes() {
            times.publish(&run.report)?;
        }
    }
    Ok(())
}

fn chosen(options: &Options) -> Result<Vec<Suite>> {
    let mut suites = suites::all();
    let names: Vec<_> = suites.iter().map(|suite| suite.name).collect();
    for name in &options.suites {
        ensure!(names.contains(&&name[..]), "{name} is none of the suites {}", names.join(", "));
    }
    suites.retain(|it| {
        options.suites.is_empty() || options.suites.iter().any(|name| name == it.name)
    });
    if let Some(suite) = suites.iter().find(|suite| suite.needs_corpus) {
        let without = |error| anyhow::anyhow!("the suite {} needs the corpus: {error}", suite.name);
        protocol::corpus().map_err(without)?;
    }
    Ok(suites)
}

/// Builds each of the programs once.
pub fn build<'a>(
    checkout: &Checkout,
    programs: impl IntoIterator<Item = &'a Program>,
    profile: &'static str,
) -> Result<Vec<PathBuf>> {
    let mut programs: Vec<_> = programs.into_iter().collect();
    programs.sort();
    programs.dedup();
    let build = |it: &Program| Ok(checkout.build(&Program { profile, ..it.clone() })?.executable);
    programs.into_iter().map(build).collect()
}

/// The cells that take turns: for each operation of each row, ours of every checkout and the peers'.
fn groups(tables: &[&Table], words: &[String], checkouts: usize) -> Vec<Vec<Cell>> {
    let mut groups = Vec::new();
    for row in tables.iter().flat_map(|table| &table.rows) {
        for operation in row.operations {
            let cell = |side: &String| format!("{side}/{operation}");
            if words.iter().all(|word| cell(&row.ours).contains(word)) {
                let ours = (0..checkouts).map(|checkout| (checkout, cell(&row.ours)));
                groups.push(ours.chain(row.peers.iter().map(|peer| (0, cell(peer)))).collect());
            }
        }
    }
    groups
}

fn sample(
    programs: &[Vec<PathBuf>],
    home: &Checkout,
    groups: &[Vec<Cell>],
    rounds: u32,
) -> Result<Samples> {
    // The programs inherit the core.
    let mut core = CpuSet::new();
    core.set(sched_getcpu()?)?;
    sched_setaffinity(Pid::from_raw(0), &core)?;

    let mut samples = Samples::default();
    for start in 0..rounds.clamp(1, STARTS) {
        let workers = programs.iter().map(|programs| Workers::start(programs, &home.files));
        let mut workers = workers.collect::<Result<Vec<_>>>()?;
        let mut time = |(checkout, name): &Cell, count| workers[*checkout].time(name, count);
        let mut counts = BTreeMap::new();
        for cell in groups.iter().flatten().collect::<BTreeSet<_>>() {
            counts.insert(cell, messages_in_a_sample(|count| time(cell, count))?);
        }
        if start == 0 {
            eprintln!("The libraries of {} cells gave the expected bytes", counts.len());
        }
        for group in (start..rounds).step_by(STARTS as usize).flat_map(|_| groups) {
            for cell in group {
                time(cell, counts[cell] * TURNS / 2)?;
            }
            for cell in (0..TURNS).flat_map(|_| group) {
                let each = time(cell, counts[cell])?.as_nanos() as f64 / counts[cell] as f64;
                samples.0.entry(cell.clone()).or_default().push(each);
            }
        }
    }
    Ok(samples)
}

fn messages_in_a_sample(mut time: impl FnMut(u64) -> Result<Duration>) -> Result<u64> {
    let mut count = 1;
    loop {
        // The least of three, so that an interruption does not make the samples short.
        let least = time(count)?.min(time(count)?).min(time(count)?);
        if least >= SAMPLE {
            return Ok((count as f64 * SAMPLE.div_duration_f64(least)).ceil() as u64);
        }
        count *= 4;
    }
}

impl Samples {
    fn time(&self, cell: &Cell) -> Option<f64> {
        let mut samples = self.0.get(cell)?.clone();
        let rank = (samples.len() as f64 * QUANTILE) as usize;
        Some(*samples.select_nth_unstable_by(rank, f64::total_cmp).1)
    }

    fn times(&self, side: &str) -> [Option<f64>; 2] {
        ["encode", "decode"].map(|operation| self.time(&(0, format!("{side}/{operation}"))))
    }

    fn duels(&self, row: &Row) -> Duels {
        [0, 1].map(|operation| {
            let peers =
                row.peers.iter().map(|peer| Some((column(peer), self.times(peer)[operation]?)));
            let peers = peers.collect::<Option<Vec<_>>>()?;
            let peer = peers.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(Duel { ours: self.times(&row.ours)[operation]?, peer })
        })
    }

    fn ratios(&self, row: &Row) -> [Option<f64>; 2] {
        self.duels(row).map(|duel| Some(duel?.ratio()))
    }

    /// The rows that have been timed; `None` if there are none.
    fn show(&self, table: &Table) -> Option<String> {
        let mut columns = Vec::new();
        for name in table.rows.iter().flat_map(|row| &row.peers).map(|peer| column(peer)) {
            if !columns.contains(&name) {
                columns.push(name);
            }
        }
        let mut rows = Vec::new();
        for row in table.rows.iter().filter(|row| self.ratios(row) != [None; 2]) {
            let mut cells = vec![row.label.clone(), pair(self.times(&row.ours), figure)];
            for name in &columns {
                let peer = row.peers.iter().find(|peer| column(peer) == *name);
                cells.push(peer.map(|peer| pair(self.times(peer), figure)).unwrap_or_default());
            }
            cells.push(pair(self.ratios(row), ratio));
            rows.push(cells);
        }
        let mut head = vec!["", table.subject];
        head.extend(columns.iter().map(String::as_str).chain(["Times faster"]));
        (!rows.is_empty()).then(|| markdown(&head, &rows))
    }
}

/// The library of a side.
fn column(side: &str) -> String {
    side.rsplit('/').next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every cell takes 10 ns with asn1-core, 40 with rasn and 25 with the others.
    fn samples(tables: &[&Table]) -> Samples {
        let mut samples = Samples::default();
        for group in groups(tables, &[], 1) {
            for peer in &group[1..] {
                let time = if peer.1.contains("/rasn/") { 40.0 } else { 25.0 };
                samples.0.entry(peer.clone()).or_insert(vec![time]);
            }
            samples.0.insert(group[0].clone(), vec![90.0, 10.0, 11.0]);
        }
        samples
    }

    #[test]
    fn a_ratio_is_to_the_fastest_peer_of_its_row() {
        let suites = suites::all();
        let der = &suites[0].tables[0];
        let text = samples(&[der]).show(der).unwrap();
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(lines[0], "|  | asn1-core | rasn | der | asn1 | Times faster |");
        let set = "| SET | 10.0 / 10.0 | 40.0 / 40.0 | 25.0 / 25.0 | 25.0 / 25.0 | 2.50 / 2.50 |";
        assert_eq!(lines[3], set);
        assert_eq!(lines[7], "| Report | 10.0 / 10.0 | 40.0 / 40.0 |  |  | 4.00 / 4.00 |");
    }
}
