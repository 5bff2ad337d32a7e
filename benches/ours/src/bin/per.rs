//! Unaligned and aligned PER on the synthetic messages.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    ours::add_narrow::<asn1_core::Uper>(&mut worker, "uper", "asn1-core");
    ours::add_narrow::<asn1_core::Aper>(&mut worker, "aper", "asn1-core");
    worker.serve()
}
