//! The driver of the benchmarks. It links no codec: it builds programs, runs them in turns, and
//! writes the manual's tables and charts from what they report.

mod asn1c;
pub mod builds;
pub mod cargo;
mod chart;
pub mod dump;
mod published;
pub mod report;
pub mod sizes;
pub mod speed;
pub mod strategies;
pub mod suites;
mod whole;
pub mod workers;

use cargo::Checkout;
use report::Report;

/// What every measurement is given.
pub struct Run {
    /// The checkout that the driver is in. The peers are built here.
    pub home: Checkout,
    /// The checkout to measure, and then the one to compare it with, if any.
    pub checkouts: Vec<Checkout>,
    /// Whether to stop once the programs are built.
    pub no_run: bool,
    pub report: Report,
}
