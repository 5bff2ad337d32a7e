//! The elements of a list inside a message, typed and interpreted. The encodings are worked from X.690.

use std::io::{self, Read};

use asn1_core::dynamic::Export;
use asn1_core::stream::Framing;
use asn1_core::{Allow, Any, Asn1Encode, Asn1Schema, Ber, Der, ErrorKind, Oer, Options};

use crate::source::Fault::{self, Fatal, Passing};
use crate::source::{Script, outcomes};

#[derive(Asn1Encode, Asn1Schema)]
#[expect(dead_code, reason = "only its schema is used")]
enum File {
    #[asn1(implicit = application(1))]
    Batch {
        header: Option<Vec<bool>>,
        version: u8,
        others: Vec<u32>,
        calls: Option<Vec<u32>>,
        #[asn1(explicit = 0)]
        parts: Option<Vec<Part>>,
    },
    #[asn1(implicit = application(2))]
    Notice(()),
}

#[derive(Asn1Encode, Asn1Schema)]
#[asn1(set, automatic_tags)]
struct Part {
    id: Option<u8>,
    #[asn1(each(range = 1..=9))]
    small_counts: Vec<u32>,
}

fn bytes(hex: &str) -> Vec<u8> {
    base16ct::lower::decode_vec(hex.replace(' ', "")).unwrap()
}

/// The typed elements, which the interpreter must give too, in pieces of any size.
fn read(framing: Framing<Ber>, path: &str, hex: &str) -> Vec<Result<String, Fault>> {
    let (file, schema) = (bytes(hex), Export::new("M").with::<File>().to_schema().unwrap());
    let typed = |source| framing.each::<File, u32, _>(path, source).unwrap();
    let read = |source| outcomes(typed(source).map(|item| item.map(|it| it.to_string())));
    let whole = read(Script::of([&file[..]]));
    for size in 1..=file.len() {
        assert_eq!(read(Script::of(file.chunks(size))), whole);
        let values =
            framing.each_value(schema.get("File").unwrap(), path, Script::of(file.chunks(size)));
        assert_eq!(outcomes(values.unwrap().map(|item| item.map(|it| it.to_string()))), whole);
    }
    whole
}

fn calls(hex: &str) -> Vec<Result<String, Fault>> {
    read(Framing::new(), "batch.calls", hex)
}

fn ok(number: u32) -> Result<String, Fault> {
    Ok(number.to_string())
}

#[test]
fn the_list_is_told_from_members_with_the_same_tag_at_any_form_of_length() {
    for hex in [
        "6110 020101 3003020105 3006 020107 020109",
        "6115 30030101ff 020101 3003020105 3006 020107 020109",
        "6180 3080 0101ff 0000 020101 3080 020105 0000 3080 020107 020109 0000 0000",
        "618113 020101 3000 3080 020107 020109 0000 a0023000",
        "6180 020101 3000 3006 020107 020109 a080 3080 3180 a180 0000 0000 0000 0000 0000",
        "610a 020101 3000 3003020107  4200  610a 020102 3000 3003020109",
    ] {
        assert_eq!(calls(hex), [ok(7), ok(9)], "{hex}");
    }
}

#[test]
fn an_absent_list_and_another_alternative_have_no_elements() {
    assert_eq!(calls("6108 020101 3003020105"), []);
    assert_eq!(calls("4200"), []);
}

#[test]
fn a_path_leads_through_explicit_tags_lists_and_sets_and_the_elements_keep_their_constraints() {
    let hex = "611e 020101 3000 a017 3015 3108 a103020107 800101 3109 a107 02020100 020109";
    let expected = [ok(7), Err(Passing(ErrorKind::Constraint, 1, 25)), ok(9)];
    assert_eq!(read(Framing::new(), "batch.parts.smallCounts", hex), expected);
    let file = bytes(hex);
    let kept = Framing::<Ber>::new().each::<File, Any, _>("Batch.parts.small_counts", &file[..]);
    let kept: Vec<_> = kept.unwrap().map(|any| any.unwrap().as_bytes().len()).collect();
    assert_eq!(kept, [3, 4, 3]);
}

#[test]
fn a_bad_element_stops_no_other_and_a_bad_message_stops_all() {
    let bad = Err(Passing(ErrorKind::UnexpectedTag, 0, 9));
    assert_eq!(calls("610d 020101 3000 3006 0101ff 020109"), [bad, ok(9)]);
    for (hex, kind, offset) in [
        ("610d 020101 3000 3006 020107 0201", ErrorKind::Truncated, 12),
        ("6180 020101 3000 3003 020107", ErrorKind::Truncated, 12),
        ("610f 020101 3000 3003 020107 a003 30", ErrorKind::Truncated, 15),
        ("610d 020101 3000 3006 020107 020209", ErrorKind::Malformed, 12),
        ("610a 020101 3000 3080 020107 0000", ErrorKind::Malformed, 12),
        ("610c 020101 3000 3003 020107 0000", ErrorKind::Malformed, 12),
        ("610c 020101 3000 3003 020107 a001", ErrorKind::Malformed, 12),
        ("610c 020101 3000 3003 020107 8500", ErrorKind::UnexpectedTag, 12),
        ("610a 020101 3000 3003 020107 0500", ErrorKind::TrailingData, 12),
    ] {
        assert_eq!(calls(hex), [ok(7), Err(Fatal(kind, 1, offset))], "{hex}");
    }
    assert_eq!(calls("3000"), [Err(Fatal(ErrorKind::UnexpectedTag, 0, 0))]);
    assert_eq!(calls(""), [Err(Fatal(ErrorKind::Truncated, 0, 0))]);
    let absent = read(Framing::new(), "batch.others", "6103 020101");
    assert_eq!(absent, [Err(Fatal(ErrorKind::MissingField, 0, 5))]);
    let indefinite = bytes("6180 020101 3000 0000");
    let der = Framing::<Der>::new().each::<File, u32, _>("batch.calls", &indefinite[..]).unwrap();
    assert_eq!(outcomes(der), [Err(Fatal(ErrorKind::NotCanonical, 0, 0))]);
}

#[test]
fn headers_filler_and_trailing_data_apply_to_the_messages() {
    let allowing = |fault| Framing::new().options(Options::new().allow(fault));
    let hex = "cafe 01 610a 020101 3000 3003020107 ffff 02 610a 020101 3000 3003020109 0000";
    let framing = allowing(Allow::FILLER).skip(2).record_header(1);
    assert_eq!(read(framing, "batch.calls", hex), [ok(7), ok(9)]);
    let hex = "610a 020101 3000 3003020107 0d0a";
    assert_eq!(read(allowing(Allow::TRAILING_DATA), "batch.calls", hex), [ok(7)]);
}

#[test]
fn a_path_leads_through_flattened_structs_groups_and_tags_given_by_their_octets() {
    #[derive(Asn1Encode)]
    #[asn1(automatic_tags)]
    struct Common {
        id: u8,
        early: Vec<u32>,
    }

    #[derive(Asn1Encode)]
    #[asn1(automatic_tags)]
    struct Added {
        flag: bool,
        late: Vec<u32>,
    }

    #[derive(Asn1Encode)]
    #[asn1(automatic_tags, extensible)]
    struct Report {
        #[asn1(flatten)]
        common: Common,
        middle: Vec<u32>,
        #[asn1(extension_group)]
        added: Option<Added>,
    }

    #[derive(Asn1Encode)]
    struct Card {
        #[asn1(implicit = octets(0x61))]
        short: Option<Vec<u32>>,
        #[asn1(implicit = octets(0x5F01))]
        long: Vec<u32>,
    }

    let report = bytes("3018 800101 a103020107 a203020108 8301ff a403020109 8501ff");
    for (path, number) in [("early", 7), ("middle", 8), ("late", 9)] {
        let all = Framing::<Ber>::new().each::<Report, u32, _>(path, &report[..]).unwrap();
        assert_eq!(outcomes(all), [Ok(number)]);
    }
    let card = bytes("300b 6103020107 5f0103020109");
    for (path, number) in [("short", 7), ("long", 9)] {
        let all = Framing::<Ber>::new().each::<Card, u32, _>(path, &card[..]).unwrap();
        assert_eq!(outcomes(all), [Ok(number)]);
    }
}

#[test]
fn a_member_far_above_the_longest_element_is_passed() {
    let (front, back) = (bytes("6180 020101 308400100000"), bytes("3003020107 0000"));
    let file = front.as_slice().chain(io::repeat(0).take(1 << 20)).chain(&back[..]);
    let calls = Framing::<Ber>::new().max_len(8).each::<File, u32, _>("batch.calls", file);
    assert_eq!(outcomes(calls.unwrap()), [Ok(7)]);
}

#[test]
fn a_path_to_no_list_is_refused_with_the_names_that_there_are() {
    let schema = Export::new("M").with::<File>().to_schema().unwrap();
    for (path, expected) in [
        ("batches", "the message has no member `batches`; it has `batch` and `notice`"),
        ("batch.version", "`version` is no list"),
        ("batch", "`batch` is no list; it has `header`, `version`, `others`, `calls` and `parts`"),
    ] {
        assert_eq!(schema.get("File").unwrap().element(path).unwrap_err().to_string(), expected);
        assert!(Framing::<Ber>::new().each::<File, u32, _>(path, io::empty()).is_err());
    }
}

#[test]
fn an_interpreted_record_that_only_decoding_ends_is_read_from_small_pieces() {
    #[derive(Asn1Encode, Asn1Schema)]
    struct Blob(Vec<u8>);

    let schema = Export::new("M").with::<Blob>().to_schema().unwrap();
    let file = [&b"\x01\x07\x83\x03\x00\x00"[..], &[9; 0x30000], b"\x01\x07\x02\x07"].concat();
    let mut values =
        Framing::<Oer>::new().values(schema.get("Blob").unwrap(), Script::of(file.chunks(999)));
    let mut offsets = Vec::new();
    let error = loop {
        match values.next().unwrap() {
            Ok(_) => offsets.push(values.last_offset()),
            Err(error) => break Fault::from(&error),
        }
    };
    assert_eq!((offsets, error), (vec![0, 2, 0x30006], Fatal(ErrorKind::Truncated, 3, 0x30008)));
}
