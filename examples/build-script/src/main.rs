//! Sends and receives a message whose types `build.rs` imported from `schemas/greenhouse.asn`.

use asn1_core::{Asn1Decode, Asn1Encode, Error, Uper};

include!(concat!(env!("OUT_DIR"), "/greenhouse.rs"));

use greenhouse::{Quantities, Reading, Report, Urgency};

fn main() -> Result<(), Error> {
    let report = Report {
        station: "north".into(),
        urgency: Urgency::Routine,
        readings: vec![
            Reading { quantity: 1, value: Quantities::Temperature(215) },
            Reading { quantity: 2, value: Quantities::DoorOpen(false) },
        ],
        battery: Some(80),
        unknown: Default::default(),
    };
    let bytes = report.encode::<Uper>()?;
    println!("{} bytes: {bytes:02x?}", bytes.len());

    for reading in Report::decode::<Uper>(&bytes)?.readings {
        match reading.value {
            Quantities::Temperature(tenths) => println!("{:.1} degrees", f32::from(tenths) / 10.0),
            Quantities::DoorOpen(open) => println!("door open: {open}"),
            Quantities::Unknown(_) => {
                println!("quantity {} is newer than we are", reading.quantity)
            }
        }
    }
    Ok(())
}
