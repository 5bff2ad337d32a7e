//! Hash tables and the memory limit.

use std::collections::{HashMap, HashSet};

use asn1_core::{Asn1Decode, Asn1Encode, Der, ErrorKind, Options};

use crate::counting::held;

#[test]
fn a_hash_table_is_read_within_the_memory_limit_or_refused() {
    const LIMIT: usize = 100_000;
    let options = Options::new().max_memory(LIMIT);
    let mut verdicts = HashSet::new();
    // A table is emptiest just after it has doubled, at 7/8 of a power of two.
    for len in [100, 897, 1793, 3585, 7169u32] {
        let bytes = (0..len).map(|n| (n, n)).collect::<HashMap<_, _>>().encode::<Der>().unwrap();
        let (memory, map) = held(|| options.decode::<Der, HashMap<u32, u32>>(&bytes));
        assert!(memory.peak <= LIMIT, "{len}: {memory:?}");
        verdicts.insert(map.map(|map| map.len() == len as usize).map_err(|error| error.kind()));
    }
    assert_eq!(verdicts, [Ok(true), Err(ErrorKind::MemoryLimit)].into());
}

#[test]
fn a_hash_table_that_is_decoded_over_keeps_no_spare_room() {
    let mut set: HashSet<u32> = (0..10_000).collect();
    set.decode_into::<Der>(b"\x31\x03\x02\x01\x07").unwrap();
    assert_eq!(set, [7].into());
    assert!(set.capacity() < 8);
}
