//! The driver's command line.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use driver::cargo::Checkout;
use driver::report::Report;
use driver::{Run, builds, dump, sizes, speed, strategies};

/// Measures asn1-core and prints tables. See docs/benchmarks.md.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Measures the library of this checkout, in place of the one that the driver is in
    #[arg(long, global = true, value_name = "DIR")]
    checkout: Option<PathBuf>,
    /// Also measures the library of this checkout, in turns, and prints each figure beside it
    #[arg(long, global = true, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Puts the tables and charts that were measured into the manual
    #[arg(long, global = true)]
    write: bool,
    /// Builds the programs, and runs none
    #[arg(long, global = true, conflicts_with = "write")]
    no_run: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Times asn1-core beside other libraries
    Speed(speed::Options),
    /// Sizes and times whole programs: inlined, compact and interpreted
    Strategies(strategies::Options),
    /// Sizes the programs that have a limit, and the interpreter
    Sizes(sizes::Options),
    /// Measures the processor time and memory that an imported schema takes to build
    Builds(builds::Options),
    /// Times `asn1 dump` into a pipe, beside `openssl asn1parse`
    Dump(dump::Options),
}

fn main() -> Result<ExitCode> {
    if let Some(file) = env::var_os(builds::COST_FILE) {
        return builds::wrap_rustc(file.as_ref());
    }
    let Arguments { command, checkout, against, write, no_run } = Arguments::parse();
    let home = Checkout::home()?;
    let mut checkouts = vec![checkout.map_or_else(|| Ok(home.clone()), |root| home.other(&root))?];
    checkouts.extend(against.map(|root| home.other(&root)).transpose()?);
    let report = Report::new(write.then(|| checkouts[0].root.join("docs")));
    let mut run = Run { home, checkouts, no_run, report };
    match command {
        Command::Speed(options) => speed::measure(&mut run, &options)?,
        Command::Strategies(options) => strategies::measure(&mut run, &options)?,
        Command::Sizes(options) => sizes::measure(&mut run, &options)?,
        Command::Builds(options) => builds::measure(&mut run, &options)?,
        Command::Dump(options) => dump::measure(&mut run, &options)?,
    }
    run.report.print_comparison();
    Ok(ExitCode::SUCCESS)
}
