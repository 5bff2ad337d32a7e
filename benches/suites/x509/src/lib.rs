//! The system's root certificates, in each kind of storage.

mod model;

use asn1_core::{Ber, Der};
use bench_calls::in_arena;
use bench_calls::{fresh, reused};
use bench_harness::{Row, Table};
use bench_peers::{certificates, certificates_with_raw_names};

pub fn tables() -> Vec<Table> {
    let roots = certificates()[0].workload;
    let borrowed = roots.side("borrowed", fresh::<Der, model::borrowed::Certificate>);
    let owned = roots.side("owned", fresh::<Der, model::owned::Certificate>);
    let reused = roots.side("reused", reused::<Der, model::owned::Certificate>);
    let arena = roots.side("arena", in_arena!(Der, model::arena::Certificate));
    let ber = roots.side("Ber", fresh::<Ber, model::borrowed::Certificate>);

    let stored = vec![
        Row::new("Borrowed", borrowed, certificates()).target(2.0, 2.5),
        Row::new("Owned", owned, certificates()),
        Row::new("Owned, reused", reused, certificates()),
        Row::new("Arena", arena, certificates()).target(None, 3.5),
    ];
    let raw = vec![Row::new("Arena, all stored", arena, certificates_with_raw_names())];
    let ber = vec![Row::new("Certificates", ber, vec![borrowed]).target(None, 0.87)];
    vec![
        Table::new("certificates", stored),
        Table::new("certificates-raw", raw),
        Table { subject: "borrowed, Ber", ..Table::new("certificates-ber", ber) },
    ]
}
