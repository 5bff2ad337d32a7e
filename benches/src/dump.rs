//! `asn1 dump` into a pipe, beside `openssl asn1parse`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use crate::Run;
use crate::cargo::{self, Checkout};
use crate::report::{figure, markdown};

#[derive(clap::Args)]
pub struct Options {
    /// The size of each input
    #[arg(long, default_value_t = 100)]
    megabytes: usize,
    /// How often each program is run; the least time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// The DER of one element.
fn element(identifier: u8, parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    let len = contents.len().to_be_bytes();
    let long = &len[contents.len().leading_zeros() as usize / 8..];
    match contents.len() {
        ..0x80 => [&[identifier, contents.len() as u8], &contents[..]].concat(),
        _ => [&[identifier, 0x80 | long.len() as u8], long, &contents].concat(),
    }
}

/// An entry of a CRL: a serial number, a date, and the reason in an extension.
fn revoked(random: &mut fastrand::Rng) -> Vec<u8> {
    let serial = (random.u128(..) >> 2 | 1 << 126).to_be_bytes();
    let (month, day, hour) = (random.u8(1..=12), random.u8(1..=28), random.u8(..24));
    let date =
        format!("25{month:02}{day:02}{hour:02}{:02}{:02}Z", random.u8(..60), random.u8(..60));
    let reason = element(0x04, &[&element(0x0a, &[&[random.u8(..7)]])]);
    let extension = element(0x30, &[b"\x06\x03\x55\x1d\x15", &reason]);
    let extensions = element(0x30, &[&extension]);
    element(0x30, &[&element(0x02, &[&serial]), &element(0x17, &[date.as_bytes()]), &extensions])
}

/// A SEQUENCE of ten integers of one to four octets.
fn integers(random: &mut fastrand::Rng) -> Vec<u8> {
    let integer = |_| {
        let octets = [random.u8(1..0x7f), random.u8(..), random.u8(..), random.u8(..)];
        element(0x02, &[&octets[..random.usize(1..=4)]])
    };
    element(0x30, &[&(0..10).flat_map(integer).collect::<Vec<_>>()])
}

fn build(checkout: &Checkout) -> Result<PathBuf> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(&checkout.root).args(["build", "--quiet", "--message-format=json"]);
    command.args(["--release", "--package", "asn1-schema", "--bin", "asn1"]);
    let copy = checkout.files.join("asn1");
    fs::copy(cargo::run(command)?.executable, &copy)?;
    Ok(copy)
}

/// The least seconds until all that `command` writes of `input` has been read from a pipe.
fn seconds(command: &mut Command, input: &Path, rounds: u32) -> Result<f64> {
    let (command, mut least) = (command.arg(input).stdout(Stdio::piped()), f64::INFINITY);
    for _ in 0..rounds {
        let start = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
        io::copy(&mut child.stdout.take().context("there is no pipe")?, &mut io::sink())?;
        ensure!(child.wait()?.success(), "{command:?} failed");
        least = least.min(start.elapsed().as_secs_f64());
    }
    Ok(least)
}

/// Builds the command, and times it and OpenSSL on each input.
pub fn measure(run: &mut Run, options: &Options) -> Result<()> {
    let programs = run.checkouts.iter().map(build).collect::<Result<Vec<_>>>()?;
    if run.no_run {
        return Ok(());
    }
    let (input, mut rows) = (run.home.files.join("dump.der"), Vec::new());
    for (label, draw) in [("CRL entries", revoked as fn(&mut _) -> _), ("Small integers", integers)]
    {
        let (mut random, mut contents) = (fastrand::Rng::with_seed(690), Vec::new());
        while contents.len() < options.megabytes * 1_000_000 {
            contents.extend(draw(&mut random));
        }
        fs::write(&input, element(0x30, &[&contents]))?;
        let time = |program| seconds(Command::new(program).arg("dump"), &input, options.rounds);
        let ours = programs.iter().map(time).collect::<Result<Vec<_>>>()?;
        let mut openssl = Command::new("openssl");
        let theirs =
            seconds(openssl.args(["asn1parse", "-inform", "der", "-in"]), &input, options.rounds)?;
        rows.push(vec![
            label.into(),
            format!("{:.2}", ours[0]),
            format!("{theirs:.2}"),
            figure(theirs / ours[0]),
        ]);
        run.report.compare(&format!("dump, {label}, seconds"), ours);
    }
    let first = format!("{} MB into a pipe, seconds", options.megabytes);
    println!(
        "{}",
        markdown(&[&first, "`asn1 dump`", "`openssl asn1parse`", "Times faster"], &rows)
    );
    Ok(fs::remove_file(input)?)
}
