//! Damage inside one element of a message in the style of 3GPP leaves the others as they are.

use std::ops::Range;
use std::path::PathBuf;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Allow, Any, Aper, Asn1Decode, Asn1Encode, Containing, OpenDecode, Options};
use asn1_core_suite::{hex, unhex};
use asn1_schema::Import;
use fastrand::Rng;

use super::{derived, schema};

const BAD: Options = Options::new().allow(Allow::BAD_OPEN_TYPES);

/// Where the value of each element lies, in a ProtocolIE-Container at `at`.
fn element_values(bytes: &[u8], mut at: usize) -> Vec<Range<usize>> {
    let count = u16::from_be_bytes([bytes[at], bytes[at + 1]]);
    at += 2;
    let value = |_| {
        let range = open_type(bytes, at + 3);
        at = range.end;
        range
    };
    (0..count).map(value).collect()
}

/// The contents of the open type at `at`.
fn open_type(bytes: &[u8], at: usize) -> Range<usize> {
    match usize::from(bytes[at]) {
        len @ ..0x80 => at + 1..at + 1 + len,
        high => at + 2..at + 2 + ((high & 0x3f) << 8 | usize::from(bytes[at + 1])),
    }
}

fn damaged(rng: &mut Rng, bytes: &[u8], inside: &Range<usize>) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        bytes[rng.usize(inside.clone())] ^= rng.u8(1..);
    }
    bytes
}

fn elements<'v, 's>(mut value: &'v Value<'s>) -> &'v [Value<'s>] {
    loop {
        value = match value {
            Value::List(elements) => return elements,
            Value::Choice(_, inner) | Value::Open(_, inner) => inner,
            _ => value.get("protocolIEs").or(value.get("value")).unwrap(),
        }
    }
}

/// Checks the message `bad`, which is `good` with damage in the element at `index`. Gives whether
/// that element was kept as bytes; otherwise the damage has made another valid value of it.
fn holds(ty: Type<'_>, good: &[u8], bad: &[u8], index: usize) -> bool {
    let (ty, input) = (ty.options(BAD), hex(bad));
    let (good, value) = (ty.decode::<Aper>(good).unwrap(), ty.decode::<Aper>(bad).expect(&input));
    let (before, after) = (elements(&good), elements(&value));
    assert_eq!((&before[..index], &before[index + 1..]), (&after[..index], &after[index + 1..]));
    let errors = ty.bad_open_types::<Aper>(&value);
    let place = format!("protocolIEs[{index}].value");
    assert!(errors.iter().all(|error| error.path().contains(&place)), "{input}: {errors:?}");
    let strict = ty.options(Options::new()).decode::<Aper>(bad);
    assert_eq!(strict.is_ok(), errors.is_empty(), "{input}");
    let is_kept = matches!(after[index].get("value"), Some(Value::Any(_)));
    if is_kept {
        assert_eq!(hex(&ty.options(Options::new()).encode::<Aper>(&value).unwrap()), input);
    }
    is_kept
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
struct Setup {
    #[asn1(size = 0..=65535)]
    elements: Vec<Element>,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Element {
    id: u16,
    #[asn1(range = 0..=2)]
    criticality: u8,
    #[asn1(defined_by = id)]
    value: Ie,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open = u16)]
enum Ie {
    #[asn1(key = 82, string = printable, size(1..=150, extensible))]
    Name(String),
    #[asn1(key = 85)]
    Id(u32),
    #[asn1(key = 102, size = 1..=16)]
    Areas(Vec<[u8; 3]>),
    #[asn1(key = 74)]
    Transfer(Containing<Setup>),
    #[asn1(unknown)]
    Unknown(Any),
}

const SETUP: &str = "SEQUENCE { protocolIEs SEQUENCE (SIZE (0..65535)) OF Element, ... }
    Element ::= SEQUENCE {
        id IE.&id ({Ies}), criticality INTEGER (0..2), value IE.&Value ({Ies}{@id}) }
    IE ::= CLASS { &id INTEGER (0..65535) UNIQUE, &Value }
    Ies IE ::= {
        {&id 82, &Value PrintableString (SIZE (1..150, ...))} |
        {&id 85, &Value INTEGER (0..4294967295)} |
        {&id 102, &Value SEQUENCE (SIZE (1..16)) OF OCTET STRING (SIZE (3))} |
        {&id 74, &Value OCTET STRING (CONTAINING T)}, ... }";

#[test]
fn damage_inside_one_element_changes_no_other_and_is_passed_on() {
    let good = unhex(
        "00 0004  0052 40 05 0100 674e42  0055 00 03 400102  0066 00 07 10 000001 000002
         004a 00 0a 09 00 0001 0055 00 02 0007",
    );
    let (schema, rng, mut kept) = (schema(SETUP), &mut Rng::with_seed(17), 0);
    let original = derived::<Aper, Setup>(Options::new(), &hex(&good)).unwrap();
    for (index, range) in element_values(&good, 1).iter().enumerate() {
        for _ in 0..250 {
            let bad = damaged(rng, &good, range);
            let is_kept = holds(schema.get("T").unwrap(), &good, &bad, index);
            let setup = derived::<Aper, Setup>(BAD, &hex(&bad)).unwrap();
            for (at, pair) in setup.elements.iter().zip(&original.elements).enumerate() {
                assert!(at == index || pair.0 == pair.1, "{}", hex(&bad));
            }
            let Element { id, value, .. } = &setup.elements[index];
            assert_eq!(matches!(value, Ie::Unknown(_)), is_kept, "{}", hex(&bad));
            if let Ie::Unknown(any) = value {
                assert_eq!(any.as_bytes(), &bad[range.clone()]);
                assert!(Ie::decode_for::<Aper>(id, any.as_bytes()).is_err());
                assert_eq!(setup.encode::<Aper>(), Ok(bad));
                kept += 1;
            }
        }
    }
    assert!(kept > 400, "{kept}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_same_holds_for_every_element_of_real_ngap_messages() {
    let corpus =
        PathBuf::from(std::env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS names the corpus"));
    let schema = Import::new().schema(corpus.join("schemas/ngap")).root("NGAP-PDU").load().unwrap();
    let table = std::fs::read_to_string(corpus.join("messages/ngap.tsv")).unwrap();
    let (ty, rng) = (schema.get("NGAP-PDU").unwrap(), &mut Rng::with_seed(17));
    let (mut tried, mut kept) = (0, 0);
    for row in table.lines().map(|row| row.split('\t').collect::<Vec<_>>()) {
        let [_, "NGAP-PDU", _, sent, canonical] = row[..] else { continue };
        let good = unhex(if canonical == "same" { sent } else { canonical });
        // The message follows its kind, procedure and criticality, and starts with its marker.
        for (index, range) in
            element_values(&good, open_type(&good, 3).start + 1).iter().enumerate()
        {
            for _ in 0..20 {
                kept += usize::from(holds(ty, &good, &damaged(rng, &good, range), index));
                tried += 1;
            }
        }
    }
    println!("{kept} of {tried} damaged elements were kept");
    assert!(tried > 3000 && kept > tried / 4, "{kept} of {tried}");
}
