//! The other libraries, and the workloads. Nothing here depends on asn1-core.

#![allow(clippy::result_large_err, reason = "the asn1 crate's error is large")]

mod certificates;
mod formats;
mod hosts;
mod values;
mod with_asn1;
mod with_asn1_codecs;
mod with_der;
mod with_rasn;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    certificates::add(&mut worker);
    formats::add(&mut worker);
    hosts::add(&mut worker);
    with_asn1::add(&mut worker);
    with_asn1_codecs::add(&mut worker);
    with_der::add(&mut worker);
    with_rasn::add(&mut worker);
    worker.serve()
}
