//! Long PER and OER records that come in pieces.

use std::cell::Cell;
use std::io::{self, Read};

use asn1_core::stream::Framing;
use asn1_core::{Asn1Codec, Asn1Encode, Containing, ErrorKind, Oer, Rest, Uper};
use asn1_core_suite::{Rule, with_rule};

use crate::source::Script;

thread_local! {
    static DECODED: Cell<usize> = const { Cell::new(0) };
}

/// Counts how often it is decoded.
#[derive(Clone, Debug, PartialEq, Asn1Codec)]
#[asn1(validate = Self::count)]
struct Item {
    flag: bool,
    name: Vec<u8>,
}

impl Item {
    fn count(&self) -> bool {
        DECODED.set(DECODED.get() + 1);
        true
    }
}

#[derive(Debug, PartialEq, Asn1Codec)]
struct Record {
    corners: [u16; 3],
    nothing: [(); 2],
    blob: Vec<u8>,
    inner: Containing<Vec<Item>>,
    #[asn1(size = 1..)]
    flat: Vec<Item>,
    nested: Vec<(Vec<Item>, Vec<Item>)>,
    last: u8,
}

fn record(rng: &mut fastrand::Rng, items: usize, blob: usize) -> Record {
    let mut items = |share: usize| -> Vec<_> {
        let item = |_| Item { flag: rng.bool(), name: vec![rng.u8(..); rng.usize(..4)] };
        (0..items / share).map(item).collect()
    };
    Record {
        corners: [1, 2, 3],
        nothing: [(); 2],
        blob: vec![7; blob],
        inner: Containing(items(10)),
        flat: items(2),
        nested: (0..4).map(|_| (items(20), items(20))).collect(),
        last: 9,
    }
}

/// A source that must not be read any further.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("waited for input after a whole record");
    }
}

fn rules() -> impl Iterator<Item = Rule> {
    Rule::ALL.iter().copied().filter(|rule| rule.is("aper uper oer coer"))
}

/// Decoding again after each read would take each item some 200 times.
#[test]
fn a_long_record_in_pieces_is_decoded_only_a_few_times_over() {
    const ITEMS: usize = 36_000;
    let record = record(&mut fastrand::Rng::with_seed(1), ITEMS, 20_000);
    for rule in rules() {
        let bytes = rule.encode(&record).unwrap();
        let source = Script::of(bytes.chunks(300)).chain(Silent);
        DECODED.set(0);
        let read = with_rule!(rule, R => Framing::<R>::new().records::<Record, _>(source).next());
        assert!(read.unwrap().unwrap() == record, "{rule:?}");
        assert!(DECODED.get() < 6 * ITEMS, "{rule:?}: {}", DECODED.get());
    }
}

#[test]
fn bulk_in_boxes_arrays_and_validated_lists_is_decoded_only_a_few_times_over() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    enum Tree {
        Leaf(Item),
        Fork(Box<Tree>, Box<Tree>),
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(validate = |all: &Self| all.0.len() == 1000)]
    struct Counted(Vec<Item>);

    fn grow(depth: u8) -> Tree {
        match depth {
            0 => Tree::Leaf(Item { flag: true, name: vec![7; 20] }),
            _ => Tree::Fork(grow(depth - 1).into(), grow(depth - 1).into()),
        }
    }

    const ITEMS: usize = 1000 + 300 + (1 << 13);
    let item = Item { flag: true, name: vec![7; 20] };
    let array: [Item; 300] = std::array::from_fn(|_| item.clone());
    let record = (array, Counted(vec![item; 1000]), grow(13));
    macro_rules! check {
        ($($rules:ty),*) => {$(
            let bytes = record.encode::<$rules>().unwrap();
            let source = Script::of(bytes.chunks(1460)).chain(Silent);
            DECODED.set(0);
            assert!(Framing::<$rules>::new().records(source).next().unwrap().ok().as_ref() == Some(&record));
            // Decoding again after each read would take each item some 70 times.
            assert!(DECODED.get() < 10 * ITEMS, "{}", DECODED.get());
        )*};
    }
    check!(Uper, Oer);
}

#[test]
fn records_are_delivered_as_soon_as_they_are_whole_wherever_the_pieces_end() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (rule, piece) in rules().flat_map(|rule| [1, 7, 190].map(|piece| (rule, piece))) {
        let records = [100, 4, 400].map(|items| record(&mut rng, items, items));
        let bytes: Vec<_> = records.iter().flat_map(|each| rule.encode(each).unwrap()).collect();
        let source = Script::of(bytes.chunks(piece)).chain(Silent);
        let read: Result<Vec<Record>, _> =
            with_rule!(rule, R => Framing::<R>::new().records(source).take(3).collect());
        assert!(read.unwrap() == records, "{rule:?} {piece}");
    }
}

#[test]
fn a_fault_in_a_long_record_is_reported_before_its_end() {
    #[derive(Debug, Asn1Codec)]
    struct Digit(#[asn1(range = 0..=9)] u8);

    let mut bytes = vec![0u16; 10_000].encode::<Oer>().unwrap();
    bytes.truncate(5000);
    bytes[2000] = 10;
    let source = Script::of(bytes.chunks(100)).chain(Silent);
    let error = Framing::<Oer>::new().records::<Vec<Digit>, _>(source).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Constraint);
}

#[test]
fn a_rest_whose_end_nothing_tells_ends_the_stream() {
    let mut records =
        Framing::<Uper>::new().records::<(u8, Option<(Rest,)>), _>(&[1, 0, 0x81, 2, 3][..]);
    assert_eq!(records.next().unwrap().unwrap(), (2, None));
    let error = records.next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.is_fatal()), (ErrorKind::WrongRules, true));
}
