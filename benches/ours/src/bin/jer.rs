//! JER on the structs of serde_json's workloads.

use asn1_core::{Asn1Decode, Asn1Encode, Jer};

#[derive(Asn1Encode, Asn1Decode)]
enum State {
    Idle,
    Measuring,
    LowBattery,
    Offline,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Reading {
    sensor_id: u32,
    taken_at: u64,
    site_name: String,
    #[asn1(range = -400..=850)]
    temperature: i16,
    calibrated: bool,
    state: State,
    remark: Option<String>,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
enum Uplink {
    Channel(u8),
    Gateway(String),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Station {
    number: u16,
    uplink: Uplink,
    readings: Vec<Reading>,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Network {
    operator: String,
    stations: Vec<Station>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    worker.side("jer/flat", "asn1-core", ours::fresh::<Jer, Reading>);
    worker.side("jer/nested", "asn1-core", ours::fresh::<Jer, Network>);
    worker.serve()
}
