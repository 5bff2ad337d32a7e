//! DER on the synthetic messages, and `Ber` reading the same bytes.

use asn1_core::{Ber, Der, Rules};
use bench_calls::fresh;
use bench_cases::{Codec, Messages, Side};
use bench_harness::{Row, Table};
use bench_peers::{Shape, der, formats};
use bench_types::{Report, wide};

fn codec<R: Rules>(shape: Shape) -> fn(Messages) -> Codec {
    match shape {
        Shape::Sequence | Shape::WideSequence => fresh::<R, wide::Sequence>,
        Shape::Set => fresh::<R, wide::Set>,
        Shape::Choice => fresh::<R, wide::Choice>,
        Shape::ShortList | Shape::LongList => fresh::<R, wide::List>,
        Shape::Report => fresh::<R, Report>,
    }
}

fn side<R: Rules>(name: &'static str, shape: Shape) -> Side {
    der(shape)[0].workload.side(name, codec::<R>(shape))
}

pub fn tables() -> Vec<Table> {
    let targets = [
        (Shape::Sequence, Some(6.0), Some(5.0)),
        (Shape::Set, Some(6.0), Some(6.0)),
        (Shape::Choice, Some(1.5), Some(2.0)),
        (Shape::ShortList, Some(5.0), Some(5.0)),
        (Shape::LongList, Some(5.0), Some(5.0)),
        (Shape::Report, None, None),
    ];
    let ours = |shape| side::<Der>("Der", shape);
    let peers = targets.map(|(shape, encode, decode)| {
        Row::new(shape.label(), ours(shape), der(shape)).target(encode, decode)
    });
    let ber = targets.map(|(shape, ..)| {
        Row::new(shape.label(), side::<Ber>("Ber", shape), vec![ours(shape)]).target(None, 0.87)
    });
    let others = [(Shape::Sequence, Shape::WideSequence), (Shape::Report, Shape::Report)].map(
        |(shape, same)| Some(Row::new(same.label(), ours(shape), formats(same)?).target(1.0, 1.0)),
    );
    vec![
        Table::new("der", peers.into()),
        Table { subject: "Ber", ..Table::new("ber", ber.into()) },
        Table::new("der-formats", others.into_iter().flatten().collect()),
    ]
}
