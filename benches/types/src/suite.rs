//! The tables that the PER and OER suites have in common.

use asn1_core::Rules;
use bench_cases::Side;
use bench_harness::{Row, Table};
use bench_peers::{Shape, formats};

use crate::{Report, narrow, wide};
use bench_calls::fresh;

/// One rule beside its peers, and beside prost and postcard. The targets are for a SEQUENCE, a SET,
/// a CHOICE and the lists, in both directions.
pub fn tables<R: Rules>(
    names: [&'static str; 2],
    peers: fn(Shape) -> Vec<Side>,
    [sequence, set, choice, list]: [f64; 4],
) -> [Table; 2] {
    let (mut beside_peers, mut beside_formats) = (Vec::new(), Vec::new());
    let mut add = |shape: Shape, codec, target: Option<f64>| {
        let ours = peers(shape)[0].workload.side("asn1-core", codec);
        beside_peers.push(Row::new(shape.label(), ours, peers(shape)).target(target, target));
        let row = |formats| Row::new(shape.label(), ours, formats).target(1.0, 1.0);
        beside_formats.extend(formats(shape).map(row));
    };
    add(Shape::Sequence, fresh::<R, narrow::Sequence>, Some(sequence));
    add(Shape::Set, fresh::<R, narrow::Set>, Some(set));
    add(Shape::Choice, fresh::<R, narrow::Choice>, Some(choice));
    add(Shape::ShortList, fresh::<R, narrow::List>, Some(list));
    add(Shape::LongList, fresh::<R, narrow::List>, Some(list));
    add(Shape::WideSequence, fresh::<R, wide::Sequence>, None);
    add(Shape::Report, fresh::<R, Report>, None);
    [Table::new(names[0], beside_peers), Table::new(names[1], beside_formats)]
}
