//! Unaligned and aligned PER on the synthetic messages.

use asn1_core::{Aper, Uper};
use bench_harness::Table;
use bench_types::suite;

pub fn tables() -> Vec<Table> {
    let targets = [15.0, 15.0, 3.0, 5.0];
    let uper = suite::tables::<Uper>(["uper", "uper-formats"], bench_peers::uper, targets);
    let aper = suite::tables::<Aper>(["aper", "aper-formats"], bench_peers::aper, targets);
    uper.into_iter().chain(aper).collect()
}
