//! Input that is deep, that is large once decoded, or that lies about its length.

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, Ber, BitString, Compact, Containing, Der, ErrorKind, Integer, Oid,
    Options, RelativeOid,
};
use asn1_core_suite::cases::{AlphaSole, FromZero, IntSix, ModeOld, PickOld, RecOld};
use asn1_core_suite::tlv::{length, tlv};
use asn1_core_suite::{Rule, unhex, with_rule};

use crate::expect::kind;

const MILLION: usize = 1_000_000;

pub fn on_a_2_mib_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Nest(Vec<Nest>);

#[derive(Debug, Asn1Decode)]
#[asn1(extensible)]
struct Skipping {}

/// `depth` encodings inside each other, each after the `header` for its length.
fn wrapped(depth: usize, header: impl Fn(usize) -> Vec<u8>) -> Vec<u8> {
    let mut reversed = Vec::new();
    for _ in 0..depth {
        reversed.extend(header(reversed.len()).into_iter().rev());
    }
    reversed.reverse();
    reversed
}

/// `depth` elements inside each other, of definite length.
fn definite(identifier: u8, depth: usize) -> Vec<u8> {
    wrapped(depth, |len| [vec![identifier], length(len)].concat())
}

/// `depth` lists inside each other.
fn nested(rule: Rule, depth: usize) -> Vec<u8> {
    match rule {
        Rule::Ber | Rule::Cer => unhex(&format!("3080*{depth} 0000*{depth}")),
        Rule::Der => definite(0x30, depth),
        _ if rule.is("oer coer") => unhex(&format!("0101*{} 0100", depth - 1)),
        _ => unhex(&format!("01*{} 00", depth - 1)),
    }
}

#[test]
fn nesting_stops_at_the_limit_which_can_be_changed() {
    on_a_2_mib_stack(|| {
        for &rule in Rule::ALL {
            let deepest = rule.decode::<Nest>(&nested(rule, 128)).unwrap();
            assert_eq!(rule.decode(&rule.encode(&deepest).unwrap()).as_ref(), Ok(&deepest));
            let too_deep = Nest(vec![deepest]);
            assert_eq!(kind(rule.encode(&too_deep)), ErrorKind::DepthLimit, "{rule:?}");
            assert_eq!(kind(rule.encoded_len(&too_deep)), ErrorKind::DepthLimit, "{rule:?}");

            let error = rule.decode::<Nest>(&nested(rule, 129)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::DepthLimit, "{rule:?}");
            assert!(error.to_string().contains("max_depth"), "{error}");
            let deeper = Options::new().max_depth(129);
            assert_eq!(rule.decode_with(deeper, &nested(rule, 129)), Ok(too_deep), "{rule:?}");
        }
    });
}

#[test]
fn a_million_levels_meet_the_depth_limit_or_else_the_stack_limit() {
    on_a_2_mib_stack(|| {
        for &rule in Rule::ALL {
            let bytes = nested(rule, MILLION);
            assert_eq!(kind(rule.decode::<Nest>(&bytes)), ErrorKind::DepthLimit, "{rule:?}");
            let error = rule.decode_with::<Nest>(Options::new().max_depth(usize::MAX), &bytes);
            let error = error.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::StackLimit, "{rule:?}");
            assert!(error.to_string().contains("max_stack"), "{rule:?}");
        }
    });
}

#[test]
fn a_million_levels_in_a_string_an_any_or_an_addition_are_refused() {
    on_a_2_mib_stack(|| {
        let deep = |head: &str| unhex(&format!("{head}*{MILLION} 0000*{MILLION}"));
        let (octets, bits, lists) = (deep("2480"), deep("2380"), deep("3080"));
        let (definite_octets, definite_lists) = (definite(0x24, MILLION), definite(0x30, MILLION));
        for (options, expected) in REFUSALS {
            for result in [
                options.decode::<Ber, Vec<u8>>(&octets).map(drop),
                options.decode::<Ber, Vec<u8>>(&definite_octets).map(drop),
                options.decode::<Ber, BitString>(&bits).map(drop),
                options.decode::<Ber, Any>(&lists).map(drop),
                options.decode::<Der, Any>(&definite_lists).map(drop),
                options.decode::<Ber, Skipping>(&lists).map(drop),
                options.decode::<Der, Skipping>(&definite_lists).map(drop),
            ] {
                assert_eq!(kind(result), expected);
            }
        }
    });
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
enum Deep {
    End,
    Boxed(Box<Deep>),
    Contained(Containing<Box<Deep>>),
    #[asn1(extension)]
    Added(Box<Deep>),
}

/// What is too deep is refused for its depth or, with no limit on that, for its stack.
const REFUSALS: [(Options, ErrorKind); 2] = [
    (Options::new(), ErrorKind::DepthLimit),
    (Options::new().max_depth(usize::MAX), ErrorKind::StackLimit),
];

#[test]
fn encoding_a_value_that_is_a_million_levels_deep_is_an_error() {
    on_a_2_mib_stack(|| {
        for wrap in [Deep::Boxed, Deep::Added, |inner| Deep::Contained(Containing(inner))] {
            let deep = (0..MILLION).fold(Deep::End, |inner, _| wrap(inner.into()));
            // Dropping it would overflow the stack.
            let deep = std::mem::ManuallyDrop::new(deep);
            for (&rule, (options, expected)) in
                Rule::ALL.iter().flat_map(|r| REFUSALS.map(|x| (r, x)))
            {
                let results = with_rule!(rule, R => {
                    [options.encode::<R, _>(&*deep), options.encode::<Compact<R>, _>(&*deep)]
                });
                assert_eq!(results.map(kind), [expected; 2], "{rule:?}");
            }
        }
    });
}

/// `Deep::Boxed`, and `Deep::Added` or `Deep::Contained`, as deep as `rule` lets a length say.
fn deep_inputs(rule: Rule) -> Vec<Vec<u8>> {
    let counted = |first| definite(first, MILLION);
    match rule {
        Rule::Ber => vec![unhex("a180*1000000"), counted(0x82)],
        Rule::Der => vec![counted(0xa3), counted(0x82)],
        Rule::Cer => vec![unhex("a380*1000000")],
        Rule::Oer | Rule::Coer => vec![unhex("81*1000000"), counted(0x82), counted(0x83)],
        _ => {
            let short = |len: usize| match u16::try_from(len).unwrap() {
                len @ ..128 => vec![0x80, len as u8],
                len => [&[0x80], &(0x8000 | len).to_be_bytes()[..]].concat(),
            };
            // Beyond 16K every level has fragments of its own: here each says that 64K follow.
            let fragmented = (0..200).fold(vec![0; 70_000], |inner: Vec<u8>, _| {
                let (front, back) = inner.split_at(65536);
                [&[0x80, 0xc4], front, &short(back.len())[1..], back].concat()
            });
            vec![unhex("249249*125000"), wrapped(5000, short), fragmented]
        }
    }
}

#[test]
fn recursion_through_boxes_open_types_and_containing_is_limited() {
    on_a_2_mib_stack(|| {
        for &rule in Rule::ALL {
            for (index, bytes) in deep_inputs(rule).iter().enumerate() {
                // The fragmented input is too shallow to fill the stack.
                let shallow = rule.is("aper uper") && index == 2;
                for &(options, expected) in &REFUSALS[..if shallow { 1 } else { 2 }] {
                    let compact = with_rule!(rule, R => options.decode::<Compact<R>, Deep>(bytes));
                    for result in [rule.decode_with::<Deep>(options, bytes), compact] {
                        let kind = result.err().map(|error| error.kind());
                        assert_eq!(kind, Some(expected), "{rule:?}, input {index}");
                    }
                }
            }
        }
    });
}

#[test]
fn huge_frames_meet_the_stack_limit_before_the_depth_limit() {
    /// With a required `Box` it has no blank, and so is put together on the stack.
    #[derive(Asn1Decode)]
    #[asn1(automatic_tags)]
    struct Huge {
        _ballast: Option<[u8; 16_000]>,
        _required: Box<bool>,
        _next: Option<Box<Huge>>,
    }

    #[derive(Asn1Encode)]
    #[asn1(automatic_tags)]
    struct Slim(Option<()>, bool, Option<Box<Slim>>);

    on_a_2_mib_stack(|| {
        let slim =
            (0..120).fold(Slim(None, true, None), |inner, _| Slim(None, true, Some(inner.into())));
        for &rule in Rule::ALL {
            // An optimiser may make the frames so small that all of them fit.
            let error = rule.decode::<Huge>(&rule.encode(&slim).unwrap()).err();
            assert!(error.is_some() || !cfg!(debug_assertions), "{rule:?}");
            assert!(error.is_none_or(|error| error.kind() == ErrorKind::StackLimit), "{rule:?}");
        }
    });
}

#[test]
fn a_flood_of_small_elements_that_decode_large_meets_the_memory_limit() {
    type Large = (Option<[u8; 4000]>,);
    for &rule in Rule::ALL {
        let bytes = rule.encode(&vec![(None::<()>,); 20_000]).unwrap();
        let error = rule.decode::<Vec<Large>>(&bytes).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit, "{rule:?}");
        assert!(error.to_string().contains("max_memory"), "{error}");
    }
}

#[test]
fn a_few_bytes_that_claim_millions_of_empty_elements_meet_the_memory_limit() {
    for &rule in Rule::ALL {
        let (bytes, options) = match rule {
            _ if rule.is("oer coer") => (unhex("04 7fffffff"), Options::new()),
            _ if rule.is("aper uper") => (unhex("c4*100 00"), Options::new().max_memory(100_000)),
            _ => (rule.encode(&vec![(); 2000]).unwrap(), Options::new().max_memory(1000)),
        };
        let error = rule.decode_with::<Vec<()>>(options, &bytes).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit, "{rule:?}");
    }
}

#[test]
fn the_memory_limit_is_a_base_and_a_share_of_the_input_up_to_a_cap() {
    let bytes = unhex("64 aa*100");
    let fits = |base, per_byte, cap| {
        let options = Options::new().scaled_memory(base, per_byte, cap);
        match Rule::Oer.decode_with::<Vec<u8>>(options, &bytes) {
            Ok(_) => true,
            error => {
                assert_eq!(kind(error), ErrorKind::MemoryLimit);
                false
            }
        }
    };
    assert!(fits(100, 0, 100) && fits(0, 1, 100) && fits(usize::MAX, usize::MAX, 100));
    assert!(!fits(99, 0, 100) && !fits(100, 1, 99));

    // By default five bytes may hold 16 MiB and 5 times 256 bytes, and so many empty elements.
    let claim = |count: u32| [&[4], &count.to_be_bytes()[..]].concat();
    let most = (16 << 20) + 5 * 256;
    assert_eq!(kind(Rule::Oer.decode::<Vec<bool>>(&claim(most))), ErrorKind::Truncated);
    assert_eq!(kind(Rule::Oer.decode::<Vec<bool>>(&claim(most + 1))), ErrorKind::MemoryLimit);
}

#[test]
fn the_stack_limit_can_be_lowered_for_a_small_thread() {
    let refused = |rule| {
        let options = Options::new().max_depth(usize::MAX).max_stack(64 << 10);
        kind(Rule::decode_with::<Nest>(rule, options, &nested(rule, 10_000)))
    };
    for &rule in Rule::ALL {
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        assert_eq!(
            thread.spawn(move || refused(rule)).unwrap().join().unwrap(),
            ErrorKind::StackLimit
        );
    }
}

#[test]
fn an_arena_with_a_limit_of_its_own_gives_an_error_and_no_panic() {
    for &rule in Rule::ALL {
        let (numbers, arena) = (rule.encode(&vec![1u64; 2000]).unwrap(), bumpalo::Bump::new());
        arena.set_allocation_limit(Some(1000));
        let in_arena = Options::new().in_arena(&arena);
        let error = with_rule!(rule, R => in_arena.decode::<R, &[u64]>(&numbers)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit, "{rule:?}");
        assert!(error.to_string().contains("arena"), "{error}");
    }
}

#[test]
fn the_memory_limit_counts_strings_boxes_and_the_arena() {
    for &rule in Rule::ALL {
        let texts = rule.encode(&vec!["a".repeat(100); 10]).unwrap();
        let (numbers, array) = (rule.encode(&vec![1u64; 200]), rule.encode(&[1u64; 200]));
        let (numbers, array) = (numbers.unwrap(), array.unwrap());
        for (limit, expected) in [(900, Some(ErrorKind::MemoryLimit)), (20_000, None)] {
            let (options, arena) = (Options::new().max_memory(limit), bumpalo::Bump::new());
            let in_arena = options.in_arena(&arena);
            for error in [
                rule.decode_with::<Vec<String>>(options, &texts).err(),
                rule.decode_with::<Box<[u64; 200]>>(options, &array).err(),
                with_rule!(rule, R => in_arena.decode::<R, &[u64]>(&numbers)).err(),
            ] {
                assert_eq!(error.map(|error| error.kind()), expected, "{rule:?}");
            }
        }
    }
}

#[test]
fn a_length_near_two_to_the_64_is_neither_wrapped_nor_reserved() {
    use ErrorKind::{Malformed, Overflow, Truncated};
    let lengths = (0..12).map(|less| format!("88{:016x}", u64::MAX - less));
    let others = ["887fffffffffffffff", "888000000000000000", "84ffffffff", "89010000000000000001"];
    for length in lengths.chain(others.map(String::from)) {
        let element = |identifier: &str| unhex(&format!("{identifier} {length} 0101ff"));
        for &rule in Rule::ALL.iter().filter(|rule| rule.is("ber der oer coer")) {
            let tag = |tag| element(if rule.is("ber der") { tag } else { "-" });
            let mut errors = vec![
                kind(rule.decode::<Vec<u8>>(&tag("04"))),
                kind(rule.decode::<BitString>(&tag("03"))),
                kind(rule.decode::<Vec<bool>>(&tag("30"))),
                kind(rule.decode::<(Any,)>(&tag("30"))),
            ];
            if rule.is("ber der") {
                errors.push(kind(rule.decode::<Skipping>(&tlv(&[0x30], &tag("80")))));
            }
            for error in errors {
                assert!(matches!(error, Truncated | Malformed | Overflow), "{rule:?}: {error:?}");
            }
        }
    }
}

#[test]
fn floods_of_empty_lists_and_of_characters_without_bits_meet_the_memory_limit() {
    let small = Options::new().max_memory(100_000);
    for &rule in Rule::ALL.iter().filter(|rule| !rule.is("ber der cer")) {
        let (lists, flood) = match rule {
            Rule::Oer | Rule::Coer => ("0164 021000*100", "08 7fffffffffffffff"),
            _ => ("64 9000*100", "c4*100000 00"),
        };
        assert_eq!(
            kind(rule.decode_with::<Vec<Vec<()>>>(small, &unhex(lists))),
            ErrorKind::MemoryLimit
        );
        let (flood, arena) = (unhex(flood), bumpalo::Bump::new());
        let in_arena = Options::new().in_arena(&arena);
        for (error, expected) in [
            (rule.decode::<Vec<()>>(&flood).err(), ErrorKind::MemoryLimit),
            (
                with_rule!(rule, R => in_arena.decode::<R, &[()]>(&flood)).err(),
                ErrorKind::MemoryLimit,
            ),
            (rule.decode::<heapless::Vec<(), 9>>(&flood).err(), ErrorKind::CollectionFull),
        ] {
            assert_eq!(error.map(|error| error.kind()), Some(expected), "{rule:?}");
        }
    }
    let error = Rule::Uper.decode::<AlphaSole>(&unhex("c4*100000 00")).err();
    assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::MemoryLimit));
}

/// `contents` as those of the universal type `tag`, or after their length in rules without tags.
fn primitive(rule: Rule, tag: u8, contents: &[u8]) -> Vec<u8> {
    if rule.is("ber der cer") { tlv(&[tag], contents) } else { rule.encode(contents).unwrap() }
}

#[test]
fn a_huge_integer_fits_only_an_integer_without_bounds() {
    #[derive(Debug, Asn1Decode)]
    struct Free<T>(#[asn1(range = ..)] T);

    for &rule in Rule::ALL {
        let bytes = primitive(rule, 2, &vec![0x7f; MILLION]);
        assert_eq!(kind(rule.decode::<Free<i64>>(&bytes)), ErrorKind::Overflow, "{rule:?}");
        assert_eq!(kind(rule.decode::<Free<u128>>(&bytes)), ErrorKind::Overflow, "{rule:?}");
        assert_eq!(kind(rule.decode::<FromZero>(&bytes)), ErrorKind::Overflow, "{rule:?}");
        let huge = rule.decode::<Free<Integer>>(&bytes).unwrap().0;
        assert!(huge.as_bytes() == vec![0x7f; MILLION], "{rule:?}");
        // Decimal digits would take quadratic time.
        assert!(huge.to_string().starts_with("0x7f7f"));
        let tight = Options::new().max_memory(MILLION / 2);
        let error = rule.decode_with::<Free<Integer>>(tight, &bytes).err();
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::MemoryLimit), "{rule:?}");
        if rule.is("ber der cer") {
            assert_eq!(kind(rule.decode::<IntSix>(&bytes)), ErrorKind::Constraint, "{rule:?}");
        }
    }
}

#[test]
fn a_huge_arc_or_exponent_is_refused() {
    let arc = unhex("2a 81*1000000 01");
    for &rule in Rule::ALL {
        assert_eq!(kind(rule.decode::<Oid>(&primitive(rule, 6, &arc))), ErrorKind::Overflow);
        assert_eq!(
            kind(rule.decode::<RelativeOid>(&primitive(rule, 13, &arc))),
            ErrorKind::Overflow
        );
        let real = primitive(rule, 9, &unhex("83 ff 7f*255 01"));
        assert_eq!(kind(rule.decode::<f64>(&real)), ErrorKind::Overflow, "{rule:?}");
    }
}

#[test]
fn a_huge_tag_index_or_item_is_refused() {
    for &rule in Rule::ALL {
        let (alternative, item) = match rule {
            Rule::Aper => ("c0 09 ff*9 0100", "c0 09 ff*9"),
            Rule::Uper => ("c27f ff*8 c04000", "c27f ff*8 c0"),
            Rule::Oer | Rule::Coer => ("bf ff*1000000 7f 00", "ff 7f*127"),
            _ => ("9f ff*1000000 7f 00", "0a7f 7f*127"),
        };
        let error = rule.decode::<PickOld>(&unhex(alternative)).unwrap_err();
        assert!(error.to_string().contains("32 bits"), "{rule:?}: {error}");
        assert_eq!(kind(rule.decode::<ModeOld>(&unhex(item))), ErrorKind::Overflow, "{rule:?}");
    }
}

#[test]
fn a_huge_extension_bitmap_is_refused() {
    use ErrorKind::{Overflow, Truncated};
    for (rules, bytes, expected) in [
        ("aper", "e0 c4 ff*1000000", Overflow),
        ("uper", "f89f ff*1000000", Overflow),
        ("aper", "e0 bfff ff*2048 0100*100", Truncated),
        ("uper", "f7 ff*2050", Truncated),
        ("oer coer", "80ff 830f4241 00 ff*1000000", Overflow),
        ("oer coer", "80ff 821001 00 ff*4096 00*100", Truncated),
        ("oer coer", "80ff 88ffffffffffffffff 00 ff", Truncated),
    ] {
        for rule in Rule::ALL.iter().filter(|rule| rule.is(rules)) {
            assert_eq!(kind(rule.decode::<RecOld>(&unhex(bytes))), expected, "{rule:?} {bytes}");
        }
    }
}

#[test]
fn empty_elements_of_an_array_count_against_the_memory_limit() {
    let decode = |count| {
        Options::new().max_memory(100_000).decode::<asn1_core::Uper, Vec<[(); 1000]>>(&[count])
    };
    assert_eq!(decode(99).unwrap().len(), 99);
    assert_eq!(decode(100).unwrap_err().kind(), ErrorKind::MemoryLimit);
}
