//! The sizes of program that CI holds.

use anyhow::{Result, ensure};
use harness::protocol;

use crate::Run;
use crate::report::{STRATEGIES, figure, markdown};
use crate::whole::{Whole, program};

/// A label, a profile, features, and the most bytes allowed. A codec that also encodes is measured
/// as asn1c's is, by what it adds to an empty program.
const PROGRAMS: [(&str, &str, &str, Option<u32>); 6] = [
    ("H.245, inlined", "fast", "h245-control,typed,reused", Some(525_500)),
    ("H.245, compact", "small", "h245-control,typed,compact,reused", Some(219_500)),
    ("Z39.50, compact codec", "small", "z3950,typed,compact,encode", Some(184_000)),
    ("FTAM, compact codec", "small", "ftam,typed,compact,encode", Some(241_000)),
    ("Z39.50, inlined codec", "small", "z3950,typed,encode", Some(326_000)),
    ("H.245, interpreted", "small", "h245-control,interpreted,compact", None),
];

#[derive(clap::Args)]
pub struct Options {
    /// Builds only the programs that have a limit, and fails if one is above it
    #[arg(long, conflicts_with = "write")]
    check: bool,
}

/// Builds the programs, and reports their sizes.
pub fn measure(run: &mut Run, options: &Options) -> Result<()> {
    protocol::corpus()?;
    let empty = Whole::build(&run.home, &program("small", ""))?.size;
    let (mut rows, mut faults) = (Vec::new(), Vec::new());
    for (label, profile, features, limit) in PROGRAMS {
        if options.check && limit.is_none() {
            continue;
        }
        let base = if features.ends_with("encode") { empty } else { 0.0 };
        let size = |checkout| Ok(Whole::build(checkout, &program(profile, features))?.size - base);
        let sizes = run.checkouts.iter().map(size).collect::<Result<Vec<_>>>()?;
        if let Some(limit) = limit.map(f64::from).filter(|limit| sizes[0] > *limit) {
            faults.push(format!("{label}: {} bytes, above {}", figure(sizes[0]), figure(limit)));
        }
        rows.push(vec![label.into(), figure(sizes[0])]);
        run.report.compare(&format!("{label}, bytes"), sizes);
    }
    run.report.table(STRATEGIES, "sizes", &markdown(&["", "Bytes"], &rows))?;
    ensure!(!options.check || faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
