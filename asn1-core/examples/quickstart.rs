//! One derived type: its bytes in each set of rules, the value back, and what errors look like.

use asn1_core::{Aper, Asn1Decode, Asn1Encode, Ber, Cer, Coer, Der, Error, Oer, Rules, Uper};

/// ```text
/// Reading ::= SEQUENCE {
///     sensor      INTEGER (1..4095),
///     site        IA5String (SIZE (1..32)),
///     samples     SEQUENCE (SIZE (0..64)) OF INTEGER (-400..1250),
///     calibrated  BOOLEAN DEFAULT FALSE
/// }
/// ```
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Reading {
    #[asn1(range = 1..=4095)]
    sensor: u16,
    #[asn1(string = ia5, size = 1..=32)]
    site: String,
    #[asn1(size = 0..=64, each(range = -400..=1250))]
    samples: Vec<i16>,
    #[asn1(default = false)]
    calibrated: bool,
}

fn show<R: Rules>(reading: &Reading) -> Result<(), Error> {
    let bytes = reading.encode::<R>()?;
    assert_eq!(Reading::decode::<R>(&bytes)?, *reading);

    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    println!("{:4} {:2} bytes  {hex}", R::NAME, bytes.len());
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut reading =
        Reading { sensor: 7, site: "roof".into(), samples: vec![215, -12], calibrated: false };

    show::<Ber>(&reading)?;
    show::<Der>(&reading)?;
    show::<Cer>(&reading)?;
    show::<Oer>(&reading)?;
    show::<Coer>(&reading)?;
    show::<Aper>(&reading)?;
    show::<Uper>(&reading)?;

    let mut der = reading.encode::<Der>()?;
    println!("\nDecoded: {:?}\n", Reading::decode::<Der>(&der)?);

    der[17] = 0x01;
    println!("Wrong bytes:   {}", Reading::decode::<Der>(&der).unwrap_err());

    reading.samples[0] = 2000;
    println!("A wrong value: {}", reading.encode::<Der>().unwrap_err());
    Ok(())
}
