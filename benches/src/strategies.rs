//! The tables of `docs/strategies.md`, which are of whole programs.

use anyhow::{Context, Result};
use fastrand::Rng;
use harness::protocol::{self, Message, ONE_H245_MESSAGE};

use crate::cargo::Program;
use crate::report::{STRATEGIES, figure, markdown};
use crate::whole::{Whole, program, time};
use crate::{Run, asn1c, chart};

/// The name and the features of each strategy.
const EACH: [(&str, &str); 3] =
    [("inlined", "typed"), ("compact", "typed,compact"), ("interpreted", "interpreted")];

const BUDGETS: [u8; 6] = [0, 5, 10, 18, 25, 100];

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true)]
    tables: Vec<Table>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Table {
    /// BER on ten integers
    Throughput,
    /// BER codecs of four OSI protocols, beside asn1c and rasn
    CodeSize,
    /// Decoders of H.245
    H245,
    /// Hybrid decoders of H.245 and NGAP, and their chart
    Budget,
}

/// Builds and times the programs of each table, and reports it.
pub fn measure(run: &mut Run, options: &Options) -> Result<()> {
    if options.tables.iter().any(|table| *table != Table::Throughput) {
        protocol::corpus()?;
    }
    options.tables.iter().try_for_each(|table| match table {
        Table::Throughput => throughput(run),
        Table::CodeSize => code_size(run),
        Table::H245 => h245(run),
        Table::Budget => budget(run),
    })
}

/// For each root of `ten.asn`, 16,384 messages. An integer has 1 to 4 octets, evenly mixed.
fn ten_integers() -> [Vec<Vec<u8>>; 4] {
    fn element(tag: u8, contents: &[u8]) -> Vec<u8> {
        [&[tag, contents.len() as u8], contents].concat()
    }
    fn integer(rng: &mut Rng, tag: u8) -> Vec<u8> {
        let octets = rng.usize(1..=4);
        let least = if octets > 1 { 1 << (8 * octets - 9) } else { 0 };
        let value = rng.u32(least..1 << (8 * octets - 1));
        element(tag, &(if rng.bool() { value } else { !value }).to_be_bytes()[4 - octets..])
    }
    fn ten(rng: &mut Rng, outer: u8, tag: fn(u8) -> u8) -> Vec<u8> {
        element(outer, &(0..10).flat_map(|index| integer(rng, tag(index))).collect::<Vec<_>>())
    }
    let sequence = |rng: &mut Rng| ten(rng, 0x30, |_| 2);
    let set = |rng: &mut Rng| ten(rng, 0x31, |index| 0x80 + index);
    let choice = |rng: &mut Rng| {
        let tag = rng.u8(0x80..0x8a);
        integer(rng, tag)
    };
    let mut rng = Rng::with_seed(1);
    [sequence, set, choice, sequence].map(|make| (0..16_384).map(|_| make(&mut rng)).collect())
}

fn throughput(run: &mut Run) -> Result<()> {
    let mut built = Vec::new();
    for (name, features) in EACH {
        let program = program("fast", &format!("ten,{features},encode"));
        built.push(Whole::of_each(run, &format!("Ten integers, {name}"), &program)?);
    }
    if run.no_run {
        return Ok(());
    }
    let shapes = ten_integers();
    let messages =
        shapes.iter().zip(0..).flat_map(|(all, root)| all.iter().map(move |it| (root, &it[..])));
    let times = time(run, &built, messages)?;

    let mut rows = Vec::new();
    for (root, shape) in ["SEQUENCE", "SET", "CHOICE", "SEQUENCE OF"].into_iter().enumerate() {
        let bits = 8 * shapes[root].iter().map(Vec::len).sum::<usize>();
        for (job, operation) in [(2 * root + 1, "encode"), (2 * root, "decode")] {
            let label = format!("{shape}, {operation}");
            for ((name, _), times) in EACH.iter().zip(&times) {
                let each = times.iter().map(|jobs| jobs[job] / shapes[root].len() as f64);
                run.report.compare(&format!("{label}, {name}, ns"), each);
            }
            let [inlined, compact, interpreted] =
                [0, 1, 2].map(|strategy| 1e3 * bits as f64 / times[strategy][0][job]);
            let factors = [inlined / compact, compact / interpreted, inlined / interpreted];
            let figures = [inlined, compact, interpreted].into_iter().chain(factors).map(figure);
            rows.push([label].into_iter().chain(figures).collect());
        }
    }
    let factors = ["Inlined ÷ compact", "Compact ÷ interpreted", "Inlined ÷ interpreted"];
    let head = [&["Mbit/s", "Inlined", "Compact", "Interpreted"][..], &factors].concat();
    run.report.table(STRATEGIES, "throughput", &markdown(&head, &rows))
}

fn code_size(run: &mut Run) -> Result<()> {
    let empty = Whole::build(&run.home, &program("small", ""))?.size;
    let empty_with_std = Whole::build(&run.home, &program("small", "std"))?.size;
    let empty_c = asn1c::program_size(&run.home.files, None)?.context("cc builds no program")?;
    let added = |size: Option<f64>, empty| {
        size.map_or("does not compile".into(), |size| figure(size - empty))
    };
    let mut rows = Vec::new();
    for (title, name) in
        [("X.400", "x400-p1"), ("Z39.50", "z3950"), ("FTAM", "ftam"), ("X.500", "x500")]
    {
        let asn1c = asn1c::program_size(&run.home.files, Some(protocol::named(name)?))?;
        let mut row = vec![title.to_owned()];
        for (strategy, features) in EACH {
            let program = program("small", &format!("{name},{features},encode"));
            let built = &Whole::of_each(run, &format!("{title}, {strategy}"), &program)?[0];
            row.extend(built.blob.map(figure));
            row.push(figure(built.size - built.blob.unwrap_or(0.0) - empty));
        }
        let rasn = Whole::build(&run.home, &program("small", &format!("{name},rasn,encode")));
        row.extend([added(asn1c, empty_c), added(rasn.ok().map(|it| it.size), empty_with_std)]);
        rows.push(row);
    }
    let head =
        ["Bytes", "Inlined", "Compact", "Interpreted: tables", "Interpreter", "asn1c", "rasn"];
    run.report.table(STRATEGIES, "code-size", &markdown(&head, &rows))
}

fn h245(run: &mut Run) -> Result<()> {
    /// A label, a profile and features.
    const ROWS: [(&str, &str, &str); 12] = [
        ("rasn, fresh", "fast", "rasn"),
        ("Inlined, fresh", "fast", "typed"),
        ("Inlined, reused", "fast", "typed,reused"),
        ("Inlined, arena", "fast", "typed,arena"),
        ("Compact, fresh", "small", "typed,compact"),
        ("Compact, reused", "small", "typed,compact,reused"),
        ("Compact, arena", "small", "typed,compact,arena"),
        ("Compact, fresh, terse errors", "small", "typed,compact"),
        ("Compact, arena, terse errors", "small", "typed,compact,arena"),
        ("Interpreted", "fast", "interpreted"),
        ("Interpreted", "small", "interpreted,compact"),
        ("Interpreted, terse errors", "small", "interpreted,compact"),
    ];
    let mut built = Vec::new();
    for (label, profile, features) in ROWS {
        let terse = label.ends_with("terse errors");
        let program = Program { terse, ..program(profile, &format!("h245-control,{features}")) };
        built.push(match features {
            "rasn" => vec![Whole::build(&run.home, &program)?],
            _ => Whole::of_each(run, &format!("{label}, {profile}"), &program)?,
        });
    }
    if run.no_run {
        return Ok(());
    }
    let messages = protocol::named("h245")?.messages()?;
    let message = messages.iter().find(|message| message.name == ONE_H245_MESSAGE);
    let message = message.with_context(|| format!("the corpus lacks {ONE_H245_MESSAGE}"))?;
    let times = time(run, &built, [record(message)])?;

    let mut rows = Vec::new();
    for (((label, profile, _), built), each) in ROWS.into_iter().zip(&built).zip(&times) {
        run.report.compare(&format!("{label}, {profile}, ns"), each.iter().map(|jobs| jobs[0]));
        let level = if profile == "fast" { "3" } else { "z" };
        let (ns, ratio) = (figure(each[0][0]), format!("{:.2}", times[0][0][0] / each[0][0]));
        rows.push(vec![label.into(), level.into(), figure(built[0].size), ns, ratio]);
    }
    let head = ["", "`opt-level`", "Bytes", "ns", "Times faster than rasn"];
    run.report.table(STRATEGIES, "h245", &markdown(&head, &rows))
}

fn record(message: &Message) -> (u8, &[u8]) {
    (message.root, &message.bytes)
}

fn budget(run: &mut Run) -> Result<()> {
    let (mut rows, mut curves) = (Vec::new(), Vec::new());
    for (title, name) in [("H.245", "h245"), ("NGAP", "ngap")] {
        let mut built = Vec::new();
        for percent in BUDGETS {
            let compact = program("fast", &format!("{name},typed,compact"));
            let hybrid = Program { budget: Some(percent), ..compact };
            built.push(Whole::of_each(run, &format!("{title}, {percent}%"), &hybrid)?);
        }
        if run.no_run {
            continue;
        }
        // The build script takes the other messages as samples.
        let messages = protocol::named(name)?.messages()?;
        let timed = messages.iter().skip(1).step_by(2).map(record);
        let mean = |jobs: &Vec<f64>| jobs.iter().sum::<f64>() / timed.len() as f64;
        let times = time(run, &built, timed.clone())?;

        let sizes: Vec<_> = built.iter().map(|each| each[0].size).collect();
        let means: Vec<_> = times.iter().map(|each| mean(&each[0])).collect();
        // Adding zero turns a negative zero into a plain one.
        let share =
            |all: &[f64], at: usize| (all[at] - all[0]) / (all[all.len() - 1] - all[0]) + 0.0;
        let mut curve = Vec::new();
        for (at, percent) in BUDGETS.into_iter().enumerate() {
            run.report.compare(&format!("{title}, {percent}%, ns"), times[at].iter().map(mean));
            let shares = [share(&sizes, at), share(&means, at)];
            let mut row = vec![title.into(), format!("{percent}%")];
            row.extend([sizes[at], means[at]].map(figure));
            row.extend(shares.map(|share| format!("{:.0}%", 100.0 * share)));
            rows.push(row);
            curve.push(shares.into());
        }
        curves.push((title, curve));
    }
    if run.no_run {
        return Ok(());
    }
    let head =
        ["", "Budget", "Bytes", "ns a message", "Share of the extra size", "Share of the gain"];
    run.report.table(STRATEGIES, "budget", &markdown(&head, &rows))?;
    run.report.chart("budget.svg", &chart::budget(&curves)?)
}
