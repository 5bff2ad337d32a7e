//! LTE RRC, in unaligned PER.

use bench_cases::Workload;
use bench_harness::{Row, Table};

use crate::corpus::{codec, messages};

const TYPES: [&str; 5] = [
    "PCCH-Message",
    "BCCH-BCH-Message",
    "BCCH-DL-SCH-Message",
    "DL-DCCH-Message",
    "UL-DCCH-Message",
];

macro_rules! all_types {
    ($how:ident, $library:ident) => {
        codec!($how, $library: pcch, bcch_bch, bcch_dl_sch, dl_dcch, ul_dcch)
    };
}

pub fn table() -> Table {
    let all = Workload { name: "rrc/all", messages: || messages("lte-rrc-r8", &TYPES, |_| true) };
    let ours = all.side("owned", all_types!(new, rrc_owned));
    let peers = vec![
        all.side("rasn", all_types!(new, rrc_rasn)),
        all.side("asn1-codecs", all_types!(allocating, rrc_codecs)),
    ];
    Table::new("rrc", vec![Row::new("LTE RRC", ours, peers).target(3.0, 3.0)])
}
