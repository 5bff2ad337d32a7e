//! Owned, borrowed, shared, arena and heapless storage of the same values.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, Ber, BitString, Der, ErrorKind, Integer, Oid, Options,
    RelativeOid, Storage, UnknownAdditions, UnknownAlternative, WithRaw, oid,
};
use asn1_core_suite::{Rule, unhex};
use bytes::Bytes;

use crate::expect::{is, kind, refusal};

#[derive(Clone, Copy, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum Pick<S> {
    Known(bool),
    #[asn1(unknown)]
    Unknown(UnknownAlternative<S>),
}

#[derive(Clone, Copy, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
struct Stored<S> {
    integer: Integer<S>,
    bits: BitString<S>,
    oid: Oid<S>,
    relative: RelativeOid<S>,
    any: Any<S>,
    raw: WithRaw<u8, S>,
    pick: Pick<S>,
    #[asn1(unknown)]
    unknown: UnknownAdditions<S>,
}

const STORED: &str = "301b 0202ff7f 030205a0 06022a03 0d0107 0500 020109 8501aa 8602bbcc";

fn holds_the_message<S: Storage + std::fmt::Debug>(stored: &Stored<S>)
where
    Stored<S>: Asn1Encode,
{
    assert_eq!(stored.integer, Integer::from(-129));
    assert_eq!(stored.bits, BitString::from_static(&[0xa0], 3));
    assert_eq!(stored.oid.borrowed(), oid!("1.2.3"));
    assert_eq!(stored.relative, RelativeOid::from_arcs([7]).unwrap());
    assert_eq!(stored.any, Any::from_value::<Der>(&()).unwrap());
    assert_eq!((*stored.raw, stored.raw.as_bytes()), (9, &[2, 1, 9][..]));
    assert!(matches!(&stored.pick, Pick::Unknown(kept) if kept.as_bytes() == [0x85, 1, 0xaa]));
    assert!(!stored.unknown.is_empty());
    assert_eq!(stored.encode::<Der>(), Ok(unhex(STORED)));
}

#[test]
fn our_types_work_in_every_storage_and_are_equal_across_them() {
    let input = Bytes::from(unhex(STORED));
    macro_rules! storages {
        ($($storage:ty),*) => {
            $(let stored = Stored::<$storage>::decode_bytes::<Der>(&input).unwrap();
            holds_the_message(&stored);
            assert!(stored.oid == oid!("1.2.3") && stored.oid.to_owned_storage() == stored.oid);)*
        };
    }
    storages!(Vec<u8>, &[u8], Cow<'_, [u8]>, Bytes, Box<[u8]>, Arc<[u8]>, heapless::Vec<u8, 4>);
}

#[test]
fn borrowed_and_shared_storage_point_into_the_input() {
    fn starts<S: Storage>(stored: Stored<S>) -> [*const u8; 5] {
        let Stored { integer, bits, oid, any, raw, .. } = &stored;
        [integer.as_bytes(), bits.as_bytes(), oid.as_bytes(), any.as_bytes(), raw.as_bytes()]
            .map(<[u8]>::as_ptr)
    }
    let input = Bytes::from(unhex(STORED));
    let expected = [4, 9, 12, 17, 19].map(|at| input[at..].as_ptr());
    let borrowed = Stored::<&[u8]>::decode::<Der>(&input).unwrap();
    assert_eq!([starts(borrowed), starts(borrowed)], [expected; 2]);
    assert_eq!(starts(Stored::<Cow<'_, [u8]>>::decode::<Der>(&input).unwrap()), expected);
    assert_eq!(starts(Stored::<Bytes>::decode_bytes::<Der>(&input).unwrap()), expected);
}

#[test]
fn a_reference_that_cannot_borrow_names_cow_and_works_in_an_arena() {
    let (segmented, arena) = (unhex("2c06 040161 040162"), bumpalo::Bump::new());
    let error = <&str>::decode::<Ber>(&segmented).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::CannotBorrow);
    assert!(error.to_string().contains("Cow"), "{error}");
    assert_eq!(Cow::<str>::decode::<Ber>(&segmented).unwrap(), "ab");
    assert_eq!(Options::new().in_arena(&arena).decode::<Ber, &str>(&segmented), Ok("ab"));

    let list = unhex("3003 0101ff");
    for error in [<&[bool]>::decode::<Der>(&list).err(), <&(bool,)>::decode::<Der>(&list).err()] {
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::CannotBorrow);
        assert!(error.to_string().contains("arena"), "{error}");
    }
}

#[test]
fn a_reference_borrows_in_every_rule_but_uper() {
    for &rule in Rule::ALL {
        let bytes = rule.encode("abc").unwrap();
        let text = rule.decode::<&str>(&bytes).map_err(|error| error.kind());
        assert_eq!(text, if rule.is("uper") { Err(ErrorKind::CannotBorrow) } else { Ok("abc") });
    }
}

#[test]
fn a_full_collection_is_an_error_that_names_it() {
    #[derive(Debug, Asn1Decode)]
    struct Small {
        _list: heapless::Vec<bool, 2>,
        _octets: heapless::Vec<u8, 2>,
        _text: heapless::String<2>,
    }

    for &rule in Rule::ALL {
        let decode = |list: usize, octets: usize, text: &str| {
            let bytes = rule.encode(&(vec![true; list], vec![1u8; octets], text)).unwrap();
            let error = rule.decode::<Small>(&bytes).err()?;
            assert_eq!(error.kind(), ErrorKind::CollectionFull, "{rule:?}");
            error.path().split('[').next().map(str::to_owned)
        };
        assert_eq!(decode(2, 2, "é"), None);
        assert_eq!(decode(3, 2, "é").unwrap(), "Small._list");
        assert_eq!(decode(2, 3, "é").unwrap(), "Small._octets");
        assert_eq!(decode(2, 2, "aé").unwrap(), "Small._text");
    }
}

#[test]
fn an_array_takes_exactly_its_length() {
    is([true, false], "3006 0101ff 010100");
    for wrong in ["3003 0101ff", "3009 0101ff*3"] {
        assert_eq!(refusal::<[bool; 2]>(wrong).kind(), ErrorKind::Constraint);
    }
    for wrong in ["0401 00", "0403 000000"] {
        assert_eq!(refusal::<[u8; 2]>(wrong).kind(), ErrorKind::Constraint);
    }
}

#[test]
fn a_set_or_map_refuses_a_key_that_comes_twice() {
    is(BTreeSet::from([-1i8, 1]), "3106 020101 0201ff");
    is(BTreeMap::from([(1u8, true)]), "3108 3006 020101 0101ff");
    assert_eq!(refusal::<BTreeSet<i8>>("3106 020101*2").kind(), ErrorKind::Duplicate);
    let twice = unhex("3110 3006020101010100 30060201010101ff");
    assert_eq!(kind(BTreeMap::<u8, bool>::decode::<Der>(&twice)), ErrorKind::Duplicate);
}

#[test]
fn decoding_into_a_shared_pointer_leaves_its_other_owners_alone() {
    let other = Rc::new(1u8);
    let mut value = Rc::clone(&other);
    value.decode_into::<Der>(&[2, 1, 2]).unwrap();
    assert_eq!((*other, *value), (1, 2));
}
