//! Unaligned and aligned PER on the synthetic messages.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    ours::add_narrow::<asn1_core::Uper>(&mut worker, "uper");
    ours::add_narrow::<asn1_core::Aper>(&mut worker, "aper");
    worker.serve()
}
