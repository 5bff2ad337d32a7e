//! The other libraries, and the workloads. Nothing here depends on asn1-core.
//!
//! Each function gives the peers for one row. The first one's workload is the row's.

#![allow(clippy::result_large_err, reason = "the asn1 crate's error is large")]

mod certificates;
mod formats;
mod values;
mod with_asn1;
mod with_asn1_codecs;
mod with_der;
mod with_rasn;

use bench_cases::Side;

pub use certificates::{certificates, certificates_with_raw_names};
pub use formats::formats;

/// The kinds of message. The first five hold wide integers in DER, and narrow ones elsewhere.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Sequence,
    Set,
    Choice,
    ShortList,
    LongList,
    WideSequence,
    Report,
}

impl Shape {
    pub fn label(self) -> &'static str {
        match self {
            Self::Sequence => "SEQUENCE",
            Self::Set => "SET",
            Self::Choice => "CHOICE",
            Self::ShortList => "SEQUENCE OF, ten",
            Self::LongList => "SEQUENCE OF, 10,000",
            Self::WideSequence => "SEQUENCE, wide",
            Self::Report => "Report",
        }
    }
}

pub fn der(shape: Shape) -> Vec<Side> {
    let rasn = with_rasn::der(shape);
    let der = with_der::codec(shape).map(|codec| rasn.workload.side("der", codec));
    let asn1 = with_asn1::codec(shape).map(|codec| rasn.workload.side("asn1", codec));
    [Some(rasn), der, asn1].into_iter().flatten().collect()
}

pub fn uper(shape: Shape) -> Vec<Side> {
    let rasn = with_rasn::uper(shape);
    let other = with_asn1_codecs::uper(shape).map(|codec| rasn.workload.side("asn1-codecs", codec));
    [rasn].into_iter().chain(other).collect()
}

pub fn aper(shape: Shape) -> Vec<Side> {
    let rasn = with_rasn::aper(shape);
    let other = with_asn1_codecs::aper(shape).map(|codec| rasn.workload.side("asn1-codecs", codec));
    [rasn].into_iter().chain(other).collect()
}

pub fn oer(shape: Shape) -> Vec<Side> {
    vec![with_rasn::oer(shape)]
}
