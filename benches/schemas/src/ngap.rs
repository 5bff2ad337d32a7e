//! NGAP, in aligned PER.

use bench_cases::Workload;
use bench_harness::{Row, Table};

use crate::corpus::{codec, messages};

pub fn table() -> Table {
    let all = Workload { name: "ngap/all", messages: || messages("ngap", &["NGAP-PDU"], |_| true) };
    let ours = all.side("owned", codec!(new, ngap_owned: pdu));
    let peers = vec![all.side("asn1-codecs", codec!(allocating, ngap_codecs: pdu))];
    Table::new("ngap", vec![Row::new("NGAP", ours, peers).target(3.0, 3.0)])
}
