//! NGAP, in aligned PER.

use bench_cases::Workload;
use bench_harness::{Row, Table};

use crate::corpus::{codec, messages};

/// The messages that the peer decodes and encodes again to the same bytes.
fn handled() -> Vec<Vec<u8>> {
    use ngap_codecs::pdu::{decode, encode};
    let mut all = messages("ngap", &["NGAP-PDU"], |_| true);
    all.retain(|led| decode(&led[1..]).and_then(|pdu| encode(&pdu)).is_ok_and(|b| b == led[1..]));
    all
}

pub fn table() -> Table {
    let all = Workload { name: "ngap/all", messages: handled };
    let ours = all.side("owned", codec!(new, ngap_owned: pdu));
    let peers = vec![all.side("asn1-codecs", codec!(allocating, ngap_codecs: pdu))];
    Table::new("ngap", vec![Row::new("NGAP", ours, peers).target(3.0, 3.0)])
}
