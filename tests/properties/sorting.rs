//! The order of a SET OF in the canonical rules, against a plain sort.

use std::cell::Cell;

use asn1_core::{Asn1Encode, Coer};
use asn1_core_suite::tlv::{indefinite, tlv};
use asn1_core_suite::{Rule, hex};

use crate::random::{Source, rounds};
use crate::samples::Bag;

#[test]
fn a_set_of_is_sorted_by_its_encodings_in_every_buffer() {
    rounds(120, |s| {
        let rule = s.rule;
        let (count, size) = s.pick(&[(3, 2), (8, 3), (8, 300), (40, 1), (40, 140), (300, 4)]);
        let mut strings: Vec<Vec<u8>> =
            s.list(0..=count, |s| s.list(0..=size, |s| s.pick(&[0, 1, 0x80, 0xff])));
        match s.rng.u8(..6) {
            0 => strings.sort_by_key(|string| (string.len(), string.clone())),
            1 => strings.sort_by_key(|string| std::cmp::Reverse((string.len(), string.clone()))),
            _ => {}
        }

        let identifier: &[u8] = if rule.is("oer coer") { &[] } else { &[4] };
        let mut encodings: Vec<_> = strings.iter().map(|string| tlv(identifier, string)).collect();
        if rule.is("der cer coer") {
            encodings.sort();
        }
        let expected = match rule {
            Rule::Ber | Rule::Der => tlv(&[0x31], &encodings.concat()),
            Rule::Cer => indefinite(&[0x31], &encodings.concat()),
            _ if rule.is("oer coer") => {
                let count = (strings.len() as u16).to_be_bytes();
                [tlv(&[], &count[usize::from(count[0] == 0)..]), encodings.concat()].concat()
            }
            // PER keeps the order, as it does that of a SEQUENCE OF.
            _ => rule.encode(&strings).unwrap(),
        };

        let bag = Bag(strings);
        assert_eq!(hex(&rule.encode(&bag).unwrap()), hex(&expected), "{rule:?}");
        for spare in [0, 7, 2 * expected.len()] {
            let mut buffer = vec![0; expected.len() + spare];
            assert_eq!(rule.encode_to_slice(&bag, &mut buffer), Ok(expected.len()));
            assert!(buffer.starts_with(&expected), "{rule:?}, {spare} to spare, {bag:?}");
        }
        assert!(rule.decode::<Bag<Vec<u8>>>(&expected).is_ok(), "{rule:?} {bag:?}");
    });
}

#[derive(Asn1Encode)]
#[asn1(set_of)]
struct Sets(Vec<Sets>);

impl Sets {
    fn grow(s: &mut Source, depth: usize) -> Self {
        Self(s.list(0..=depth, |s| Self::grow(s, depth - 1)))
    }

    /// X.696 17 and 31.
    fn coer(&self) -> Vec<u8> {
        let mut elements: Vec<_> = self.0.iter().map(Self::coer).collect();
        elements.sort();
        let count = self.0.len().to_be_bytes().into_iter().skip_while(|octet| *octet == 0);
        let count = if self.0.is_empty() { vec![0] } else { count.collect() };
        [tlv(&[], &count), elements.concat()].concat()
    }

    fn is_sorted_where_room_can_grow(&self) {
        let (mut bytes, mut written) = (bytes::BytesMut::new(), Vec::new());
        self.encode_to::<Coer>(&mut bytes).unwrap();
        self.encode_to_writer::<Coer>(&mut written).unwrap();
        for got in [self.encode::<Coer>().unwrap(), bytes.into(), written] {
            assert_eq!(hex(&got), hex(&self.coer()));
        }
    }

    fn is_sorted_with(&self, spare: usize) {
        let expected = self.coer();
        let mut buffer = vec![0xff; expected.len() + spare];
        assert_eq!(self.encode_to_slice::<Coer>(&mut buffer), Ok(expected.len()));
        assert_eq!(hex(&buffer[..expected.len()]), hex(&expected), "{spare} to spare");
    }
}

#[test]
fn sets_inside_sets_are_sorted_in_coer_with_any_room_to_spare() {
    rounds(40, |s| {
        let sets = Sets::grow(s, 4);
        sets.is_sorted_where_room_can_grow();
        for spare in [0, s.rng.usize(..30), s.rng.usize(..200)] {
            sets.is_sorted_with(spare);
        }
    });
}

/// Writing each level twice would never end.
#[test]
fn sets_that_are_a_hundred_deep_are_sorted_in_coer() {
    for place in 0..3 {
        let deep = (0..100).fold(Sets(vec![]), |inner, _| {
            let mut elements = vec![Sets(vec![]), Sets(vec![Sets(vec![])])];
            elements.insert(place, inner);
            Sets(elements)
        });
        deep.is_sorted_where_room_can_grow();
        for spare in [0, 24, 500] {
            deep.is_sorted_with(spare);
        }
    }
}

/// Selecting each element in turn would write 400 million.
#[test]
fn a_large_set_is_sorted_in_coer_where_room_can_grow() {
    let element = |index| Sets((0..index % 3).map(|_| Sets(vec![])).collect());
    Sets((0..20_000).map(element).collect()).is_sorted_where_room_can_grow();
}

#[test]
fn wide_sets_of_very_different_elements_are_sorted_in_an_exact_slice() {
    rounds(60, |s| {
        let leaves = |s: &mut Source, most| Sets(s.list(0..=most, |_| Sets(vec![])));
        let sets = Sets(s.list(17..=60, |s| match s.rng.u8(..12) {
            0 => leaves(s, 300),
            1 | 2 => Sets(s.list(15..=25, |s| leaves(s, 3))),
            _ => leaves(s, 4),
        }));
        for spare in [0, s.rng.usize(..40)] {
            sets.is_sorted_with(spare);
        }
    });
}

thread_local! {
    static WRITTEN: Cell<usize> = const { Cell::new(0) };
}

/// Counts how often it is written.
#[derive(Asn1Encode)]
#[asn1(validate = Self::count)]
struct Counted(Vec<u8>);

impl Counted {
    fn count(&self) -> bool {
        WRITTEN.set(WRITTEN.get() + 1);
        true
    }
}

#[derive(Asn1Encode)]
#[asn1(set_of)]
struct Set<T>(Vec<T>);

/// Selecting each element in turn would write each 3,000 times.
#[test]
fn coer_writes_an_element_only_a_few_times_to_sort_in_an_exact_slice() {
    fn writes(value: &impl Asn1Encode) -> usize {
        let expected = value.encode::<Coer>().unwrap();
        let mut buffer = vec![0; expected.len()];
        WRITTEN.set(0);
        assert_eq!(value.encode_to_slice::<Coer>(&mut buffer), Ok(expected.len()));
        assert!(buffer == expected);
        WRITTEN.get()
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let mut set = |len| Set((0..len).map(|_| Counted(vec![rng.u8(..); rng.usize(1..4)])).collect());
    assert!(writes(&set(3000)) < 30 * 3000);
    assert!(writes(&Set((0..55).map(|_| set(55)).collect())) < 40 * 3000);
    let mut skewed = set(3000);
    skewed.0.splice(1..1, [9000, 9001].map(|len| Counted(vec![0; len])));
    assert!(writes(&skewed) < 40 * 3000);
}
