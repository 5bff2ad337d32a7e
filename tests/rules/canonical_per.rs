//! The order of a SET OF, and the forms that only basic PER accepts.

use asn1_core::dynamic::Value;
use asn1_core::{Allow, Aper, Asn1Decode, Asn1Encode, Caper, Compact, Cuper, Der, ErrorKind};
use asn1_core::{Containing, Lazy, Options, Rules, Uper, WithRaw};
use asn1_core_suite::{hex, unhex};

use crate::notation;

/// Checks that `text` has the encoding `bytes` in `R`, which are read and written again.
fn gives<R: Rules>(types: &str, text: &str, bytes: &str) {
    let names = notation(types);
    let (value, _) = names.reader("T", Options::new()).unwrap().read(text).remove(0).unwrap();
    let ty = names.schema.get("T").unwrap();
    assert_eq!(hex(&ty.encode::<R>(&value).unwrap()), hex(&unhex(bytes)), "{types}");
    assert_eq!(ty.encode::<R>(&ty.decode::<R>(&unhex(bytes)).unwrap()).unwrap(), unhex(bytes));
}

#[test]
fn a_set_of_is_sorted_by_the_bits_of_its_elements() {
    gives::<Cuper>("T ::= SET OF INTEGER (0..15)", "{ 9, 2, 5 }", "03 2590");
    gives::<Caper>("T ::= SET OF INTEGER (0..15)", "{ 9, 2, 5 }", "03 2590");
    // The length comes first, so -1 is before 256.
    gives::<Cuper>("T ::= SET OF INTEGER", "{ 256, -1, 1 }", "03 0101 01ff 020100");
    // Each inner set is sorted before the outer one: 10 01 10, 10 01 11, 01 11.
    let nested = "T ::= SET (SIZE (3)) OF SET (SIZE (0..3)) OF INTEGER (0..3)";
    gives::<Cuper>(nested, "{ { 3, 1 }, { 3 }, { 2, 1 } }", "79a7");
}

#[test]
fn an_aligned_element_is_padded_for_the_place_that_it_is_sorted_to() {
    // 0 1, then 1 and padding before each octet.
    let choice = "T ::= SET (SIZE (3)) OF CHOICE { a BOOLEAN, b INTEGER (0..255) }";
    gives::<Caper>(choice, "{ b : 7, a : TRUE, b : 3 }", "6003 8007");
    // The padding inside a contained encoding is not that of the element.
    let inside =
        "T ::= SET (SIZE (2)) OF SEQUENCE { a BOOLEAN, b OCTET STRING (SIZE (2)) (CONTAINING U) }
        U ::= SEQUENCE { c BOOLEAN, d INTEGER (0..255) }";
    let text =
        "{ { a TRUE, b CONTAINING { c TRUE, d 1 } }, { a FALSE, b CONTAINING { c TRUE, d 3 } } }";
    gives::<Caper>(inside, text, "4001 e000 40");
}

#[test]
fn an_open_type_that_is_given_up_inside_a_set_leaves_the_order_around_it_as_it_was() {
    let names = notation(
        "T ::= SET (SIZE (2)) OF SEQUENCE { id K.&id ({Ks}), v K.&Type ({Ks}{@id}) }
        K ::= CLASS { &id INTEGER (0..1) UNIQUE, &Type }
        Ks K ::= { { &id 0, &Type SET (SIZE (1)) OF INTEGER (0..2) } }",
    );
    let ty = names.schema.get("T").unwrap().options(Options::new().allow(Allow::BAD_OPEN_TYPES));
    // One element has the number 3, and so is kept as bytes.
    assert!(ty.decode::<Caper>(&unhex("00 01 80  00 01 c0")).is_ok());
    let refusal = ty.decode::<Caper>(&unhex("00 01 c0  00 01 80")).unwrap_err();
    assert_eq!(refusal.lifted_by(), Some(Allow::UNSORTED_SETS));
}

#[test]
fn a_set_in_fragments_is_sorted_as_a_whole() {
    let names = notation("T ::= SET OF INTEGER (0..255)");
    let ty = names.schema.get("T").unwrap();
    for len in [16384, 16385, 81920] {
        let mut numbers = Vec::from_iter((0..len).map(|index| 255 - index % 256));
        let list =
            |numbers: &[i128]| Value::List(numbers.iter().copied().map(Value::Integer).collect());
        let bytes = ty.encode::<Caper>(&list(&numbers)).unwrap();
        numbers.sort_unstable();
        assert!(bytes == ty.encode::<Aper>(&list(&numbers)).unwrap());
        assert!(ty.decode::<Caper>(&bytes).unwrap() == list(&numbers));
    }
    let broken = [&[0xc1][..], &[1; 16384], &[1, 0]].concat();
    assert_eq!(ty.decode::<Caper>(&broken).unwrap_err().lifted_by(), Some(Allow::UNSORTED_SETS));
}

fn is_only_basic<Basic: Rules, Canonical: Rules>(types: &str, bytes: &[u8], words: &str) {
    let names = notation(types);
    let ty = names.schema.get("T").unwrap();
    assert!(ty.decode::<Basic>(bytes).is_ok(), "{types}");
    let error = ty.decode::<Canonical>(bytes).expect_err(types);
    assert!(
        error.kind() == ErrorKind::NotCanonical && error.to_string().contains(words),
        "{types}: {error}"
    );
}

#[test]
fn each_form_that_the_encoder_does_not_write_is_refused_by_name() {
    for (ty, bytes, words) in [
        ("BOOLEAN", "81", "padding"),
        ("NULL", "80", "padding"),
        ("OCTET STRING (CONTAINING BOOLEAN)", "0181", "padding"),
        ("BIT STRING (CONTAINING BOOLEAN)", "0880", "has padding"),
        ("OCTET STRING", "800141", "two octets"),
        ("INTEGER (0..7, ...)", "808080", "in the root"),
        ("OCTET STRING (SIZE (1, ...))", "808080", "in the root"),
        ("ENUMERATED { a, ..., b }", "c04000", "long form"),
        ("SEQUENCE { ..., a NULL }", "8000", "no addition"),
        ("SEQUENCE { ..., a NULL }", "c0602000", "long form"),
        ("SEQUENCE { ..., [[ a NULL OPTIONAL ]] }", "80808000", "none of its members"),
        ("BIT STRING { a(0) }", "0280", "least size"),
        ("SEQUENCE { a BOOLEAN DEFAULT TRUE }", "c0", "DEFAULT"),
        ("SET OF BOOLEAN", "0280", "not sorted"),
        ("REAL", "03800002", ""),
    ] {
        is_only_basic::<Uper, Cuper>(&format!("T ::= {ty}"), &unhex(bytes), words);
    }
    is_only_basic::<Aper, Caper>(
        "T ::= SEQUENCE { a BOOLEAN, b INTEGER (0..255) }",
        &[0x81, 7],
        "padding",
    );
    let halves = [&[0xc1][..], &[0; 16384], &[0xc1], &[0; 16384], &[0]].concat();
    is_only_basic::<Aper, Caper>("T ::= OCTET STRING", &halves, "smaller than it can be");
    let beyond = [&[0x80, 0xc1][..], &[0; 16384], &[0]].concat();
    is_only_basic::<Aper, Caper>(
        "T ::= OCTET STRING (SIZE (0..20000, ...))",
        &beyond,
        "in the root",
    );
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Nibble(#[asn1(range = 0..=15)] u8);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Set<T>(#[asn1(set_of)] Vec<T>);

#[test]
fn a_derived_set_is_sorted_into_a_vec_and_into_a_slice_of_just_its_size() {
    let set = Set(vec![Nibble(9), Nibble(2), Nibble(5)]);
    assert_eq!(set.encode::<Cuper>().unwrap(), [0x03, 0x25, 0x90]);
    assert_eq!(set.encode::<Compact<Cuper>>().unwrap(), [0x03, 0x25, 0x90]);
    let (mut slice, mut appended) = ([0xff; 3], vec![0xff]);
    assert_eq!((set.encode_to_slice::<Cuper>(&mut slice), slice), (Ok(3), [0x03, 0x25, 0x90]));
    assert!(set.encode_to_slice::<Cuper>(&mut [0; 2]).is_err());
    assert_eq!(set.encoded_len::<Cuper>(), Ok(3));
    assert!(Set(vec![Nibble(1), Nibble(16)]).encode_to::<Cuper>(&mut appended).is_err());
    set.encode_to::<Cuper>(&mut appended).unwrap();
    assert_eq!(appended, [0xff, 0x03, 0x25, 0x90]);
    // Long enough to be read and written in runs, were it a SEQUENCE OF.
    let long = Set(Vec::from_iter((0..100_u16).rev()));
    let bytes = long.encode::<Caper>().unwrap();
    assert_eq!(Set::<u16>::decode::<Caper>(&bytes).unwrap().0, Vec::from_iter(0..100));
    assert!(Set::<u16>::decode::<Caper>(&long.encode::<Aper>().unwrap()).is_err());
}

#[test]
fn kept_bytes_are_sorted_like_their_values() {
    type Item = (bool, u8, bool);
    let items = [(true, 1, true), (false, 9, true), (false, 2, false)];
    let expected = unhex("03 0002 0009 c001 80");
    assert_eq!(Set(items.to_vec()).encode::<Caper>().unwrap(), expected);
    let lazy = Set(Vec::from(items.map(|item| Lazy::<Item>::new::<Caper>(&item).unwrap())));
    assert_eq!(lazy.encode::<Caper>().unwrap(), expected);
    let mut kept = Set::<WithRaw<Item>>::decode::<Caper>(&expected).unwrap();
    kept.0.reverse();
    assert_eq!(kept.encode::<Caper>().unwrap(), expected);
    let list = Set::<Lazy<std::collections::BTreeSet<Item>>>::decode::<Caper>(
        &[&[1], &expected[..]].concat(),
    );
    let list = list.unwrap().0.remove(0);
    assert_eq!(list.iter_from::<Caper>().map(Result::unwrap).count(), 3);
    let padded = Lazy::<Containing<bool>>::decode::<Cuper>(&[1, 0x81]).and_then(|it| it.get());
    assert_eq!(padded.unwrap_err().kind(), ErrorKind::NotCanonical);
}

#[test]
fn a_lazy_value_has_its_padding_checked_and_adds_none() {
    #[derive(Debug, Asn1Decode)]
    #[asn1(open = u8)]
    enum Keyed {
        #[asn1(key = 1)]
        Flag(bool),
    }
    #[derive(Asn1Decode)]
    struct Field {
        id: u8,
        #[asn1(defined_by = id)]
        value: Lazy<Keyed>,
    }
    let get = |last| {
        Field::decode::<Caper>(&[1, 1, last])
            .map(|it| (it.id, it.value.get_from::<Caper>().is_ok()))
    };
    assert_eq!((get(0x80), get(0x81)), (Ok((1, true)), Ok((1, false))));

    #[derive(Asn1Encode, Asn1Decode)]
    struct InBits(#[asn1(bits)] Containing<Lazy<bool>>);
    assert_eq!(InBits::decode::<Cuper>(&[1, 0x80]).unwrap().encode::<Cuper>().unwrap(), [1, 0x80]);
}

#[test]
fn a_derived_type_is_what_its_value_notation_says() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    #[asn1(automatic_tags)]
    enum Kind {
        None(()),
        Level(i32),
    }
    #[derive(Debug, PartialEq, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct T {
        id: i32,
        key: Vec<u8>,
        kind: Kind,
    }
    let names = notation(
        "T ::= SEQUENCE { id INTEGER, key OCTET STRING, kind CHOICE { none NULL, level INTEGER } }",
    );
    let text = "{ id 7, key 'CAFE'H, -- a comment\n kind level : 3 }";
    let (value, _) = names.reader("T", Options::new()).unwrap().read(text).remove(0).unwrap();
    let der = names.schema.get("T").unwrap().encode::<Der>(&value).unwrap();
    assert_eq!(
        T::decode::<Der>(&der),
        Ok(T { id: 7, key: vec![0xca, 0xfe], kind: Kind::Level(3) })
    );
}

#[test]
fn limits_stop_a_set_that_is_too_deep_or_has_too_many_elements() {
    let names = notation("Deep ::= SET OF Deep  Empty ::= SET OF NULL");
    for (name, bytes, kinds) in [
        ("Deep", vec![1; 1 << 20], [ErrorKind::DepthLimit, ErrorKind::StackLimit]),
        ("Empty", [vec![0xc4; 1 << 16], vec![0]].concat(), [ErrorKind::MemoryLimit; 2]),
    ] {
        let ty = names.schema.get(name).unwrap();
        for refusal in [ty.decode::<Caper>(&bytes).err(), ty.decode::<Cuper>(&bytes).err()] {
            assert!(refusal.is_some_and(|it| kinds.contains(&it.kind())), "{name}");
        }
    }
}
