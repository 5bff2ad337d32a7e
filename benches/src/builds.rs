//! What the crate of an imported schema costs to build, without its dependencies or build script.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};
use harness::protocol;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::Run;
use crate::cargo::{self, Checkout};
use crate::report::{BENCHMARKS, figure, markdown};

/// With this variable set, the driver is Cargo's `RUSTC_WRAPPER`, and writes a cost to that file.
pub const COST_FILE: &str = "DRIVER_COST_FILE";

/// Cargo's verb and profile.
type Job = (&'static str, &'static str);

const RELEASE: Job = ("build", "release");
const CHECK: Job = ("check", "dev");

#[derive(clap::Args)]
pub struct Options {
    /// Builds and checks these, such as lte-rrc-r8, in place of the manual's table
    #[arg(conflicts_with = "write")]
    protocols: Vec<String>,
    /// Builds H.245 beside rasn, in place of the manual's table
    #[arg(long, conflicts_with_all = ["write", "protocols"])]
    rasn: bool,
}

/// Processor seconds, and the peak of memory in MB.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

/// Builds the crates, and reports their costs.
pub fn measure(run: &mut Run, options: &Options) -> Result<()> {
    let mut jobs = Vec::new();
    for name in &options.protocols {
        jobs.push((format!("{name}, release build"), &name[..], RELEASE));
        jobs.push((format!("{name}, `cargo check`"), &name[..], CHECK));
    }
    if jobs.is_empty() {
        jobs.push(("H.245, release build".into(), "h245", RELEASE));
        if !options.rasn {
            jobs.push(("S1AP, release build".into(), "s1ap", RELEASE));
            jobs.push(("NR RRC, `cargo check`".into(), "nr-rrc", CHECK));
        }
    }
    for (_, name, _) in &jobs {
        protocol::named(name)?.files()?;
    }

    let mut rows = Vec::new();
    for (label, name, job) in jobs {
        // The smallest schema has the same dependencies as the others.
        let features = format!("{},typed", if run.no_run { "ten" } else { name });
        let costs = run.checkouts.iter().map(|checkout| cost(checkout, job, &features));
        let costs = costs.collect::<Result<Vec<_>>>()?;
        if !run.no_run {
            run.report.compare(&format!("{label}, s"), costs.iter().map(|cost| cost.seconds));
            run.report.compare(&format!("{label}, MB"), costs.iter().map(|cost| cost.megabytes));
            rows.push((label, costs[0]));
        }
    }
    if run.no_run {
        return Ok(());
    }
    if options.rasn {
        rows[0].0 = "asn1-core".into();
        rows.push(("rasn".into(), cost(&run.home, RELEASE, "h245,rasn")?));
    }
    let row = |(label, cost): (_, Cost)| vec![label, figure(cost.seconds), figure(cost.megabytes)];
    let rows: Vec<_> = rows.into_iter().map(row).collect();
    let table = markdown(&["", "Processor time, s", "Peak memory, MB"], &rows);
    run.report.table(BENCHMARKS, "builds", &table)
}

fn cost(checkout: &Checkout, (verb, profile): Job, features: &str) -> Result<Cost> {
    eprintln!("Measuring `cargo {verb}` of {features} in {}", checkout.root.display());
    let file = checkout.files.join("cost");
    fs::write(&file, "")?;
    let mut command = checkout.cargo(verb, "imported", profile, &format!("calls,{features}"));
    command.arg("--lib").env("RUSTC_WRAPPER", env::current_exe()?).env(COST_FILE, &file);
    command.env("CARGO_INCREMENTAL", "0");
    command.env("BUILD_NUMBER", SystemTime::UNIX_EPOCH.elapsed()?.as_nanos().to_string());
    cargo::run(command)?;
    let text = fs::read_to_string(file)?;
    let (seconds, megabytes) = text.split_once(' ').context("Cargo did not build the crate")?;
    Ok(Cost { seconds: seconds.parse()?, megabytes: megabytes.parse()? })
}

/// Runs the compiler that the arguments name. For the crate `imported`, writes its cost to `file`.
pub fn wrap_rustc(file: &Path) -> Result<ExitCode> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (rustc, rest) = arguments.split_first().context("Cargo names the compiler")?;
    let status = Command::new(rustc).args(rest).status()?;
    if rest.windows(2).any(|pair| pair == ["--crate-name", "imported"]) {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let seconds = (usage.user_time() + usage.system_time()).num_milliseconds() as f64 / 1e3;
        fs::write(file, format!("{seconds} {}", usage.max_rss() as f64 * 1024.0 / 1e6))?;
    }
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
