//! Gives each cell of the tables of speeds to criterion. Without `ASN1_CORPUS`, the suites that
//! need it are left out.

use std::collections::BTreeSet;

use anyhow::Result;
use criterion::Criterion;
use driver::cargo::Checkout;
use driver::speed::build;
use driver::suites::{self, Suite};
use driver::workers::{Workers, parent};

fn start(home: &Checkout, suite: &Suite) -> Result<Workers> {
    let programs = build(home, suite.peers.iter().chain(&suite.ours), "release")?;
    let mut workers = Workers::start(&programs, &home.files)?;
    for cell in cells(suite) {
        workers.write(parent(parent(&cell)))?;
        workers.time(&cell, 1)?;
    }
    Ok(workers)
}

fn cells(suite: &Suite) -> BTreeSet<String> {
    let mut cells = BTreeSet::new();
    for row in suite.tables.iter().flat_map(|table| &table.rows) {
        for side in row.sides() {
            cells.extend(row.operations.iter().map(|operation| format!("{side}/{operation}")));
        }
    }
    cells
}

fn main() -> Result<()> {
    let home = Checkout::home()?;
    let mut criterion = Criterion::default().configure_from_args();
    for suite in suites::all() {
        if let (true, Err(error)) = (suite.needs_corpus, harness::protocol::corpus()) {
            eprintln!("Leaving out the suite {}: {error}", suite.name);
            continue;
        }
        // A suite is built when criterion's filter first lets one of its cells through. The
        // quick mode would take that for the cell's running time, and stop after two messages.
        let is_quick = std::env::args().any(|argument| argument == "--quick");
        let mut workers = is_quick.then(|| start(&home, &suite)).transpose()?;
        for cell in cells(&suite) {
            criterion.bench_function(&cell, |bencher| {
                let workers = workers.get_or_insert_with(|| start(&home, &suite).unwrap());
                bencher.iter_custom(|count| workers.time(&cell, count).unwrap());
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
