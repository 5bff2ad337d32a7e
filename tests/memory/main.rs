//! What is promised not to allocate does not, in every rule.

mod counting;
mod hashed;
mod lazy;
mod limit;
mod secret;

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, BitString, Containing, ErrorKind, GeneralizedTime, Integer, Oid,
    Options, UnknownAdditions, UnknownAlternative, WithRaw, oid,
};
use asn1_core_suite::cases::{PickNew, RecNew};
use asn1_core_suite::{Rule, unhex, with_rule};
use counting::{allocated, allocations};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Record<Text, Octets: AsRef<[u8]>, List, Pointer> {
    flag: bool,
    #[asn1(string = ia5)]
    name: Text,
    #[asn1(default = "none")]
    label: Text,
    octets: Octets,
    number: Integer<Octets>,
    bits: BitString<Octets>,
    oid: Oid<Octets>,
    time: GeneralizedTime,
    real: f64,
    #[asn1(set_of)]
    list: List,
    pointer: Option<Pointer>,
    contained: Containing<(bool, Text)>,
    #[asn1(extension)]
    added: Option<Text>,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
enum Tree {
    Leaf(#[asn1(string = bmp)] String),
    Branch { label: Option<String>, children: Vec<Tree> },
    Boxed(Box<Tree>),
}

type Owned = Record<String, Vec<u8>, Vec<String>, Box<Tree>>;
type Plain<Text, Octets, List> = Record<Text, Octets, List, (bool, u16)>;

fn record<Pointer>(word: &str, pointer: Pointer) -> Record<String, Vec<u8>, Vec<String>, Pointer> {
    Record {
        flag: true,
        name: word.into(),
        label: "none".into(),
        octets: word.repeat(40).into(),
        number: Integer::from_unsigned_bytes(&[0xff; 30]),
        bits: BitString::from_iter([true; 11]),
        oid: Oid::from_bytes(oid!("1.2.840.113549").as_bytes().to_vec()).unwrap(),
        time: GeneralizedTime::from_unix(1 << 30).unwrap(),
        real: 0.1,
        list: (0..20).map(|n| format!("{word}{}", n * 7 % 10)).collect(),
        pointer: Some(pointer),
        contained: Containing((true, word.into())),
        added: Some(word.into()),
    }
}

fn owned(word: &str) -> Owned {
    let leaf = || Tree::Boxed(Tree::Leaf(word.into()).into());
    record(word, Tree::Branch { label: Some(word.into()), children: vec![leaf(), leaf()] }.into())
}

fn plain(rule: Rule) -> Vec<u8> {
    rule.encode(&record("word", (true, 7u16))).unwrap()
}

#[test]
fn the_allocator_counts() {
    assert_eq!(allocations(|| std::hint::black_box(Box::new(1))).0, 1);
    assert_eq!(allocated(|| std::hint::black_box(vec![0u8; 99])).0, 99);
}

#[test]
fn encoding_into_a_reused_buffer_does_not_allocate() {
    for &rule in Rule::ALL {
        let (value, mut out) = (owned("word"), Vec::new());
        rule.encode_to(&value, &mut out).unwrap();
        out.clear();
        assert_eq!(allocations(|| rule.encode_to(&value, &mut out)), (0, Ok(())), "{rule:?}");

        let mut out = bytes::BytesMut::new();
        let mut encode = || {
            out.clear();
            with_rule!(rule, R => value.encode_to::<R>(&mut out))
        };
        encode().unwrap();
        assert_eq!(allocations(encode), (0, Ok(())), "{rule:?}");
    }
}

#[test]
fn encoding_into_a_slice_and_measuring_never_allocate() {
    for &rule in Rule::ALL {
        let (mut value, mut buffer) = (owned("word"), vec![0; 100_000]);
        // Long enough for the segments of CER and the fragments of PER.
        value.added = Some("a".repeat(20_000));
        let (count, len) = allocations(|| rule.encoded_len(&value).unwrap());
        assert_eq!(count, 0, "{rule:?}");
        for room in [buffer.len(), len, len - 1, 0] {
            let (count, result) = allocations(|| rule.encode_to_slice(&value, &mut buffer[..room]));
            assert_eq!((count, result.ok()), (0, (room >= len).then_some(len)), "{rule:?}");
        }

        let tree = (0..50).fold(Tree::Leaf("𝄞".into()), |tree, _| Tree::Boxed(tree.into()));
        value.pointer = Some(tree.into());
        let (count, result) = allocations(|| rule.encode_to_slice(&value, &mut buffer));
        assert_eq!((count, result.unwrap_err().kind()), (0, ErrorKind::Constraint), "{rule:?}");
    }
}

#[test]
fn decoding_a_type_that_only_borrows_does_not_allocate() {
    type Borrowed<'a> = Plain<&'a str, &'a [u8], heapless::Vec<&'a str, 20>>;
    for &rule in Rule::ALL.iter().filter(|rule| !rule.is("uper")) {
        let bytes = plain(rule);
        let (count, value) = allocations(|| rule.decode::<Borrowed<'_>>(&bytes));
        assert_eq!((count, rule.encode(&value.unwrap())), (0, Ok(bytes.clone())), "{rule:?}");
        let (count, cut) = allocations(|| rule.decode::<Borrowed<'_>>(&bytes[..200]).is_err());
        assert_eq!((count, cut), (0, true), "{rule:?}");
    }
}

#[test]
fn decoding_into_heapless_collections_does_not_allocate() {
    type Text = heapless::String<8>;
    type Heapless = Plain<Text, heapless::Vec<u8, 160>, heapless::Vec<Text, 20>>;
    for &rule in Rule::ALL {
        let bytes = plain(rule);
        let (count, value) = allocations(|| rule.decode::<Heapless>(&bytes));
        assert_eq!((count, rule.encode(&value.unwrap())), (0, Ok(bytes)), "{rule:?}");
    }
}

#[test]
fn decoding_into_an_arena_that_was_reset_does_not_allocate() {
    type InArena<'a> = Record<&'a str, &'a [u8], &'a [&'a str], &'a (bool, u16)>;
    assert!(!std::mem::needs_drop::<InArena<'_>>());
    for &rule in Rule::ALL {
        let (bytes, mut arena) = (plain(rule), bumpalo::Bump::new());
        for round in 0..5 {
            arena.reset();
            let options = Options::new().in_arena(&arena);
            let (count, value) =
                allocations(|| with_rule!(rule, R => options.decode::<R, InArena<'_>>(&bytes)));
            assert_eq!(rule.encode(&value.unwrap()).as_ref(), Ok(&bytes), "{rule:?}");
            assert!(round < 3 || count == 0, "{rule:?}: {count} allocations");
        }
    }
}

#[test]
fn decoding_into_a_value_of_the_same_shape_does_not_allocate() {
    for &rule in Rule::ALL {
        let mut labelled = owned("word");
        labelled.label = "a label".into();
        let messages =
            [labelled, owned("ab"), owned("xyz")].map(|each| rule.encode(&each).unwrap());
        let mut value: Owned = rule.decode(&messages[0]).unwrap();
        for (index, bytes) in messages.iter().cycle().enumerate().take(6) {
            let counted = allocations(|| rule.decode_into(&mut value, bytes));
            assert_eq!(counted, (0, Ok(())), "{rule:?}, message {index}");
            assert_eq!(rule.decode(bytes).as_ref(), Ok(&value), "{rule:?}");
        }
    }
}

#[test]
fn decoding_kept_bytes_into_a_value_of_the_same_shape_does_not_allocate() {
    #[derive(Debug, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Older(bool, #[asn1(unknown)] UnknownAdditions);

    #[derive(Debug, Asn1Decode)]
    #[asn1(automatic_tags, choice, extensible)]
    enum Pick {
        A,
        B,
        #[asn1(unknown)]
        Unknown(UnknownAlternative),
    }

    for &rule in Rule::ALL {
        let message = |n: u8| {
            let newer = RecNew { a: true, b: Some(n), c: Some(vec![n; 9]), d: None };
            let any = with_rule!(rule, R => Any::from_value::<R>(&n)).unwrap();
            rule.encode(&(newer, PickNew::C(n.into()), any, "text")).unwrap()
        };
        let (first, second) = (message(1), message(2));
        let mut value: (Older, Pick, Any, WithRaw<String>) = rule.decode(&first).unwrap();
        assert_eq!(allocations(|| rule.decode_into(&mut value, &second)), (0, Ok(())), "{rule:?}");
        assert!(value.0.0 && !value.0.1.is_empty());
        assert!(matches!(value.1, Pick::Unknown(kept) if kept.as_bytes().ends_with(&[2])));
    }
}

#[test]
fn a_length_on_the_wire_is_not_trusted_for_a_reservation() {
    for &rule in Rule::ALL {
        let (list, octets) = match rule {
            Rule::Cer => ("3080 020101", "2480 048203e8 00"),
            Rule::Ber | Rule::Der => ("3083ffffff 020101", "0483ffffff 00"),
            _ if rule.is("oer coer") => ("030fffff 00*8", "83ffffff 00"),
            _ => ("c4 00*8", "c4 00"),
        };
        let (list, octets) = (unhex(list), unhex(octets));
        let (bytes, kinds) = allocated(|| {
            [rule.decode::<Vec<u64>>(&list).err(), rule.decode::<Vec<u8>>(&octets).err()]
                .map(|error| error.map(|error| error.kind()))
        });
        assert_eq!(kinds, [Some(ErrorKind::Truncated); 2], "{rule:?}");
        assert!(bytes <= 8192, "{rule:?}: {bytes} bytes");
    }
}

#[test]
fn decoding_into_a_boxed_slice_or_a_long_identifier_does_not_allocate() {
    type Pair = (Box<[u32]>, Oid);
    let long = format!("1.2{}", ".300".repeat(20));
    let mut pair: Pair = ([70_000; 7].into(), long.parse().unwrap());
    let (der, cer) =
        (pair.encode::<asn1_core::Der>().unwrap(), pair.encode::<asn1_core::Cer>().unwrap());
    assert_eq!(allocations(|| pair.decode_into::<asn1_core::Der>(&der).unwrap()).0, 0);
    assert_eq!(allocations(|| pair.decode_into::<asn1_core::Cer>(&cer).unwrap()).0, 0);
}
