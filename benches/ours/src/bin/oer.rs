//! OER on the synthetic messages.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    ours::add_narrow::<asn1_core::Oer>(&mut worker, "oer", "asn1-core");
    worker.serve()
}
