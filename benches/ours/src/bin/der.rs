//! DER on the synthetic messages, and `Ber` reading the same bytes.

use asn1_core::{Ber, Der, Rules};
use harness::Worker;
use ours::{Report, fresh, wide};

fn add<R: Rules>(worker: &mut Worker, name: &str) {
    worker.side("der/sequence", name, fresh::<R, wide::Sequence>);
    worker.side("der/set", name, fresh::<R, wide::Set>);
    worker.side("der/choice", name, fresh::<R, wide::Choice>);
    worker.side("der/short-list", name, fresh::<R, wide::List>);
    worker.side("der/long-list", name, fresh::<R, wide::List>);
    worker.side("der/report", name, fresh::<R, Report>);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    add::<Der>(&mut worker, "Der");
    add::<Ber>(&mut worker, "Ber");
    worker.serve()
}
