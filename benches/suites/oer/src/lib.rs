//! OER on the synthetic messages.

use asn1_core::Oer;
use bench_harness::Table;
use bench_types::suite;

pub fn tables() -> Vec<Table> {
    suite::tables::<Oer>(["oer", "oer-formats"], bench_peers::oer, [8.0, 15.0, 2.0, 3.0]).into()
}
