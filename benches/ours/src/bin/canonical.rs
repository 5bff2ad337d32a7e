//! Canonical PER beside basic PER, on the synthetic messages.

use asn1_core::{Aper, Caper, Cuper, Uper};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    ours::add_narrow::<Uper>(&mut worker, "uper", "Uper");
    ours::add_narrow::<Cuper>(&mut worker, "uper", "Cuper");
    ours::add_narrow::<Aper>(&mut worker, "aper", "Aper");
    ours::add_narrow::<Caper>(&mut worker, "aper", "Caper");
    worker.serve()
}
