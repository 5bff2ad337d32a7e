//! The memory limit, against what the allocator sees.

use std::any::type_name;
use std::collections::BTreeSet;

use asn1_core::dynamic::{Export, Value};
use asn1_core::{Asn1Codec, Asn1Encode, Asn1Schema, Compact, DecodeOwned, ErrorKind, Options};
use asn1_core_suite::{Rule, with_rule};

use crate::counting::held;

/// Large in memory, and as small as a [`Slim`] on the wire.
type Large = (Option<[u64; 24]>, Vec<u8>);
type Slim = (Option<()>, Vec<u8>);

const TAIL: usize = 6;
/// The memory that a decoded `Large` takes.
const LARGE: usize = size_of::<Large>() + TAIL;
/// The tests count memory in this many bytes.
const UNIT: usize = 10_000;

/// A list that takes about `bytes` as `Large`s.
fn slim(bytes: usize) -> Vec<Slim> {
    vec![(None, vec![7; TAIL]); bytes / LARGE]
}

#[test]
fn the_allocator_counts_what_is_held() {
    let (memory, _kept) = held(|| {
        drop(std::hint::black_box(vec![0u8; 99]));
        std::hint::black_box(vec![0u8; 7])
    });
    assert_eq!((memory.at_end, memory.peak), (7, 99));
}

/// BER never says how many elements a list has, and PER does not beyond 16K.
#[test]
fn spare_capacity_does_not_keep_a_value_from_fitting_the_limit() {
    let limit = 67 * UNIT;
    let options = Options::new().max_memory(limit);
    for (&rule, units) in Rule::ALL.iter().flat_map(|rule| [(rule, 46), (rule, 66)]) {
        let sent = slim(units * UNIT);
        let bytes = rule.encode(&sent).unwrap();
        for (memory, value) in [
            held(|| rule.decode_with::<Vec<Large>>(options, &bytes)),
            held(|| with_rule!(rule, R => options.decode::<Compact<R>, Vec<Large>>(&bytes))),
        ] {
            assert_eq!(value.map(|list| list.len()), Ok(sent.len()), "{rule:?}, {units}");
            assert!(memory.at_end <= limit, "{rule:?}, {units}: {memory:?}");
        }
    }
}

#[test]
fn spare_capacity_does_not_keep_an_interpreted_value_from_fitting_the_limit() {
    #[derive(Asn1Codec, Asn1Schema)]
    struct Strings(Vec<Vec<u8>>);

    let (limit, count) = (67 * UNIT, 46 * UNIT / (size_of::<Value<'_>>() + TAIL));
    let schema = Export::new("M").with::<Strings>().to_schema().unwrap();
    let ty = schema.get("Strings").unwrap().options(Options::new().max_memory(limit));
    for &rule in Rule::ALL {
        let bytes = rule.encode(&Strings(vec![vec![7; TAIL]; count])).unwrap();
        let (memory, value) = held(|| rule.decode_value(ty, &bytes));
        assert!(matches!(value.unwrap(), Value::List(all) if all.len() == count), "{rule:?}");
        assert!(memory.at_end <= limit, "{rule:?}: {memory:?}");
    }
}

#[test]
fn a_value_that_is_decoded_into_holds_no_more_than_the_limit() {
    /// Each of twenty messages has `large` in another place.
    fn stays_within<T: DecodeOwned, S: Asn1Encode + Default + Clone>(rule: Rule, large: &S) {
        let limit = 31 * UNIT;
        let options = Options::new().max_memory(limit);
        let messages = Vec::from_iter((0..20).map(|index| {
            let mut lists = vec![S::default(); 20];
            lists[index] = large.clone();
            rule.encode(&lists).unwrap()
        }));
        for (count, is_compact) in [(2, false), (2, true), (20, false), (20, true)] {
            let (memory, _value) = held(|| {
                let mut value = Vec::<T>::new();
                for bytes in &messages[..count] {
                    with_rule!(rule, R => match is_compact {
                        true => options.decode_into::<Compact<R>, _>(&mut value, bytes),
                        false => options.decode_into::<R, _>(&mut value, bytes),
                    })
                    .unwrap();
                }
                value
            });
            let is_within = (22 * UNIT..=limit).contains(&memory.at_end);
            assert!(is_within, "{rule:?}, {count} of {}: {memory:?}", type_name::<T>());
        }
    }

    for &rule in Rule::ALL {
        stays_within::<Vec<Large>, _>(rule, &slim(23 * UNIT));
        stays_within::<Vec<u8>, _>(rule, &vec![7u8; 23 * UNIT]);
        stays_within::<String, _>(rule, &"a".repeat(23 * UNIT));
    }
}

#[test]
fn an_arena_grows_by_no_more_than_the_limit_and_two_pages() {
    // One page is the step by which it grows, and the other covers the ends of its chunks.
    const SLACK: usize = 2 * 4096;
    type InArena<'a> = &'a [&'a [(Option<[u64; 24]>, &'a [u8])]];

    let limit = 154 * UNIT;
    for &rule in Rule::ALL {
        for (lists, units, fits) in
            [(1, 140, true), (10, 100, true), (200, 100, true), (1, 200, false), (200, 200, false)]
        {
            let bytes = rule.encode(&vec![slim(units * UNIT / lists); lists]).unwrap();
            let arena = bumpalo::Bump::new();
            let options = Options::new().max_memory(limit).in_arena(&arena);
            let (memory, value) =
                held(|| with_rule!(rule, R => options.decode::<R, InArena<'_>>(&bytes)));
            let place = format!("{rule:?}, {units} in {lists} lists: {memory:?}");
            let expected = if fits { Ok(lists) } else { Err(ErrorKind::MemoryLimit) };
            assert_eq!(value.map(<[_]>::len).map_err(|error| error.kind()), expected, "{place}");
            // A long list is gathered on the heap before it moves to the arena.
            assert!(memory.at_end <= limit + SLACK && memory.peak <= 2 * limit + SLACK, "{place}");
        }
    }
}

/// PER sends these as a fragment of 16K and then the rest (X.691 11.9.3.8).
#[test]
fn a_list_in_fragments_takes_its_room_in_an_arena_only_once() {
    // Each element takes 100 bytes.
    let (sent, limit) = (vec![(None::<()>, true); 23_000], 335 * UNIT);
    for &rule in Rule::ALL {
        let (bytes, arena) = (rule.encode(&sent).unwrap(), bumpalo::Bump::new());
        let options = Options::new().max_memory(limit).in_arena(&arena);
        let value = with_rule!(rule, R => options.decode::<R, &[(Option<[u8; 98]>, bool)]>(&bytes));
        assert_eq!(value.map(<[_]>::len), Ok(sent.len()), "{rule:?}");
    }
}

#[test]
fn a_flood_is_refused_before_it_has_held_twice_the_memory_limit() {
    const LIMIT: usize = 100_000;

    fn is_bounded<T: DecodeOwned>(rule: Rule, flood: &impl Asn1Encode) {
        let (flood, options) = (rule.encode(flood).unwrap(), Options::new().max_memory(LIMIT));
        let (memory, error) = held(|| rule.decode_with::<T>(options, &flood).err());
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::MemoryLimit), "{rule:?}");
        // A list that moves holds both copies.
        assert!(memory.peak <= 2 * LIMIT, "{rule:?}: {memory:?} for {}", type_name::<T>());
    }

    let (empty, numbers) = (vec![vec![(None::<()>,); 99]; 99], BTreeSet::from_iter(0..30_000u32));
    for &rule in Rule::ALL {
        is_bounded::<Vec<Large>>(rule, &slim(2 * LIMIT));
        is_bounded::<Vec<Vec<(Option<[u8; 200]>,)>>>(rule, &empty);
        is_bounded::<Vec<Vec<Box<(Option<[u8; 200]>,)>>>>(rule, &empty);
        is_bounded::<BTreeSet<u32>>(rule, &numbers);
    }
}
