//! Builds, sizes and times `imported`'s whole program.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::Run;
use crate::cargo::{Checkout, Program};

/// How often each program is run.
const ROUNDS: usize = 15;

/// The whole program in the profile `fast` or `small`.
pub fn program(profile: &'static str, features: &str) -> Program {
    let features = format!("whole,{features}");
    Program { package: "imported", bin: "whole", profile, features, ..Program::default() }
}

/// A whole program that has been built.
pub struct Whole {
    path: PathBuf,
    /// Its bytes, once stripped.
    pub size: f64,
    /// The bytes of the schema that an interpreted program embeds.
    pub blob: Option<f64>,
}

impl Whole {
    pub fn build(checkout: &Checkout, program: &Program) -> Result<Self> {
        let built = checkout.build(program)?;
        let path = built.executable.with_extension("stripped");
        let status = Command::new("strip").arg("-o").arg(&path).arg(&built.executable).status();
        ensure!(status.context("cannot run strip, from binutils")?.success(), "strip failed");
        Ok(Self { size: size(&path)?, blob: size(&built.generated.join("blob")).ok(), path })
    }

    /// The program of each checkout. Their sizes are compared under `label`.
    pub fn of_each(run: &mut Run, label: &str, program: &Program) -> Result<Vec<Self>> {
        let all = run.checkouts.iter().map(|checkout| Self::build(checkout, program));
        let all = all.collect::<Result<Vec<_>>>()?;
        run.report.compare(&format!("{label}, bytes"), all.iter().map(|each| each.size));
        Ok(all)
    }
}

/// The bytes of a file.
pub fn size(path: &Path) -> Result<f64> {
    Ok(fs::metadata(path).with_context(|| path.display().to_string())?.len() as f64)
}

/// The least nanoseconds over all the `messages`, each with the position of its root, as
/// `[row][checkout][job]`. The programs take turns, so that a change in the machine's speed meets
/// them all.
pub fn time<'a>(
    run: &Run,
    rows: &[Vec<Whole>],
    messages: impl IntoIterator<Item = (u8, &'a [u8])>,
) -> Result<Vec<Vec<Vec<f64>>>> {
    let record = |(root, bytes): (u8, &[u8])| {
        [&[root][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat()
    };
    let input = run.home.files.join("messages");
    fs::write(&input, messages.into_iter().flat_map(record).collect::<Vec<_>>())?;

    let mut best: Vec<_> = rows.iter().map(|row| vec![Vec::new(); row.len()]).collect();
    for _ in 0..ROUNDS {
        for (Whole { path, .. }, best) in rows.iter().flatten().zip(best.iter_mut().flatten()) {
            let mut command = Command::new(path);
            let output = command.stdin(File::open(&input)?).stderr(Stdio::inherit()).output()?;
            ensure!(output.status.success(), "{} failed on a message", path.display());
            let (times, _) = output.stdout.as_chunks();
            best.resize(times.len(), f64::INFINITY);
            for (best, time) in best.iter_mut().zip(times) {
                *best = best.min(u64::from_le_bytes(*time) as f64);
            }
        }
    }
    Ok(best)
}
