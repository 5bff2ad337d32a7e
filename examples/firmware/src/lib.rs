//! The messages of a sensor, none of which needs a heap. `sensors.asn` has them in ASN.1.

#![no_std]

use asn1_core::{Asn1Decode, Asn1Encode};
use heapless::{String, Vec};

/// The message of ten fields whose codec is measured.
#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub struct Reading {
    #[asn1(range = 1..=4095)]
    pub sensor: u16,
    pub time: u32,
    #[asn1(range = -400..=1250)]
    pub temperature: i16,
    #[asn1(range = 0..=100)]
    pub humidity: u8,
    #[asn1(range = 300..=1100)]
    pub pressure: u16,
    pub light: u16,
    #[asn1(range = -128..=0)]
    pub signal: i8,
    pub power: Power,
    pub alarm: bool,
    #[asn1(range = 0..=100)]
    pub charge: Option<u8>,
}

pub const READING: Reading = Reading {
    sensor: 2049,
    time: 1_700_000_000,
    temperature: -55,
    humidity: 61,
    pressure: 1013,
    light: 40_000,
    signal: -87,
    power: Power::Battery,
    alarm: true,
    charge: Some(93),
};

#[derive(Clone, Copy, Debug, PartialEq, Asn1Encode, Asn1Decode)]
pub enum Power {
    Mains,
    Battery,
    Solar,
}

/// Arrays, `heapless` collections, a SET OF, and an addition, which PER sends as an open type.
#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
pub struct Report {
    pub serial: [u8; 4],
    #[asn1(string = ia5, size = 1..=16)]
    pub site: String<16>,
    #[asn1(each(range = -512..=511))]
    pub axes: [i16; 3],
    #[asn1(set_of, size = 0..=8)]
    pub faults: Vec<u16, 8>,
    #[asn1(extension)]
    pub latest: Option<Reading>,
}

/// Fields that point into the input.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub struct Log<'a> {
    pub text: &'a str,
    pub dump: &'a [u8],
}

/// An open type and the key that chooses it.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub struct Command {
    pub code: u8,
    #[asn1(defined_by = code)]
    pub argument: Argument,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open)]
pub enum Argument {
    #[asn1(key = 1)]
    Sleep(u32),
    #[asn1(key = 2)]
    Store(Report),
}
