//! Members in any order, in derived types and the interpreter, and JSON that is spelt otherwise.

use std::fmt::Debug;

use asn1_core::dynamic::Schema;
use asn1_core::{
    Any, Asn1Decode, Asn1Encode, BitString, Compact, Containing, DecodeOwned, Der, ErrorKind, Jer,
    Options, UnknownAdditions,
};
use asn1_core_suite::hex;
use serde_json::Value as Json;

use super::interpreter::schema;

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Load {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(key = 2)]
    Inner(Box<Parcel>),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Fees {
    #[asn1(range = 0..=99)]
    duty: u8,
    tax: Option<u8>,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Parcel {
    kind: u8,
    #[asn1(defined_by = kind)]
    load: Load,
    marks: Option<Vec<BitString>>,
    #[asn1(extension_group)]
    fees: Option<Fees>,
    #[asn1(extension)]
    label: Option<String>,
    #[asn1(unknown)]
    newer: UnknownAdditions,
}

fn parcels() -> Schema {
    schema(
        "K ::= CLASS { &id INTEGER UNIQUE, &Type }
         Ks K ::= { { &id 1, &Type BOOLEAN } | { &id 2, &Type T } }
         T ::= SEQUENCE { kind K.&id ({Ks}), load K.&Type ({Ks}{@kind}),
            marks SEQUENCE OF BIT STRING OPTIONAL, ...,
            [[ duty INTEGER (0..99), tax INTEGER (0..255) OPTIONAL ]], label UTF8String OPTIONAL }",
    )
}

const PARCEL: &str = concat!(
    r#"{"kind":2,"load":{"kind":1,"load":true,"marks":[],"duty":10},"#,
    r#""marks":[{"value":"80","length":1},{"value":"","length":0}],"#,
    r#""duty":3,"tax":4,"label":"é\n","later":[{"a":[1,"]"]}]}"#,
);

/// What each strategy and the interpreter write after reading `json`, which must be the same.
#[track_caller]
fn rewritten<T: Asn1Encode + DecodeOwned>(
    schema: &Schema,
    json: &[u8],
) -> Result<String, (ErrorKind, usize)> {
    let ty = schema.get("T").unwrap();
    let [inlined, compact, interpreted] = [
        T::decode::<Jer>(json).map(|value| value.encode::<Jer>()),
        T::decode::<Compact<Jer>>(json).map(|value| value.encode::<Compact<Jer>>()),
        ty.decode::<Jer>(json).map(|value| ty.encode::<Jer>(&value)),
    ];
    assert_eq!(inlined, compact, "{}", json.escape_ascii());
    let [inlined, interpreted] = [inlined, interpreted].map(|result| match result {
        Ok(json) => Ok(String::from_utf8(json.unwrap()).unwrap()),
        Err(error) => Err((error.kind(), error.offset())),
    });
    assert_eq!(inlined, interpreted, "{}", json.escape_ascii());
    inlined
}

/// `value` with its members shuffled, and here and there white space and an escape in a name.
fn respelt(value: &Json, random: &mut fastrand::Rng) -> String {
    let spaced = |text: String, random: &mut fastrand::Rng| {
        let mut space = || *random.choice(&["", "", "", " ", "\r\n\t"]).unwrap();
        [space(), &text, space()].concat()
    };
    let text = match value {
        Json::Array(all) => {
            let all: Vec<_> = all.iter().map(|each| respelt(each, random)).collect();
            format!("[{}]", spaced(all.join(","), random))
        }
        Json::Object(all) => {
            let mut members = Vec::new();
            for (name, value) in all {
                let escaped = format!("\\u{:04x}{}", name.as_bytes()[0], &name[1..]);
                let name = format!("\"{}\"", if random.u8(..5) == 0 { &escaped } else { name });
                members.push(format!("{}:{}", spaced(name, random), respelt(value, random)));
            }
            random.shuffle(&mut members);
            format!("{{{}}}", members.join(","))
        }
        _ => value.to_string(),
    };
    spaced(text, random)
}

#[test]
fn neither_the_order_of_members_nor_their_spelling_changes_the_value() {
    let (schema, mut random) = (parcels(), fastrand::Rng::with_seed(697));
    assert_eq!(rewritten::<Parcel>(&schema, PARCEL.as_bytes()).as_deref(), Ok(PARCEL));
    let tree: Json = serde_json::from_str(PARCEL).unwrap();
    let (ty, known) = (schema.get("T").unwrap(), PARCEL.split_once(r#","later""#).unwrap().0);
    let value = ty.decode::<Jer>(PARCEL.as_bytes()).unwrap();
    let names = |value: &asn1_core::dynamic::Value<'_>| match value {
        asn1_core::dynamic::Value::Sequence(all) => all.iter().map(|it| it.0).collect::<String>(),
        _ => String::new(),
    };
    for _ in 0..500 {
        let json = respelt(&tree, &mut random);
        let again = rewritten::<Parcel>(&schema, json.as_bytes()).unwrap();
        assert!(again.starts_with(known), "{json}");
        assert_eq!(serde_json::from_str::<Json>(&again).unwrap(), tree, "{json}");
        assert_eq!(names(&ty.decode::<Jer>(json.as_bytes()).unwrap()), names(&value));
    }
}

/// A name that is spelt as an encoder writes it is compared in place. An escape takes the plain path.
#[test]
fn an_item_and_an_alternative_are_the_same_with_an_escape_in_their_names() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    enum Item {
        A,
        Ab,
        Aba,
        B,
    }
    #[derive(Debug, PartialEq, Asn1Decode)]
    #[asn1(automatic_tags)]
    enum Pick {
        Ab(Item),
        A(Item),
        Ba(Item),
    }
    let (mut random, mut taken) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..2000 {
        let mut name = || String::from_iter((0..random.u8(1..4)).map(|_| random.char('a'..='b')));
        let tree = serde_json::json!({ name(): name() });
        let escaped = tree.to_string().replace('a', "\\u0061").replace('b', "\\u0062");
        let [quick, spaced, plain] = [tree.to_string(), respelt(&tree, &mut random), escaped]
            .map(|json| Pick::decode::<Jer>(json.as_bytes()).map_err(|error| error.kind()));
        assert_eq!([&quick, &spaced], [&plain; 2], "{tree}");
        taken += usize::from(plain.is_ok());
    }
    assert!(taken > 200, "{taken}");
}

#[test]
fn json_is_taken_exactly_when_serde_json_takes_it() {
    let (schema, mut random) = (parcels(), fastrand::Rng::with_seed(8259));
    let (tree, mut taken) = (serde_json::from_str(PARCEL).unwrap(), 0);
    for round in 0..6000 {
        let whole = if round % 2 == 0 { PARCEL.into() } else { respelt(&tree, &mut random) };
        let (mut json, at) = (whole.clone().into_bytes(), random.usize(..whole.len()));
        let octet = *random.choice(b"\"\\{}[],:019e-. n\x00\xff").unwrap();
        match round % 3 {
            0 => json[at] = octet,
            1 => json.insert(at, octet),
            _ => _ = json.remove(at),
        }
        let is_json = str::from_utf8(&json)
            .is_ok_and(|text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok());
        assert_eq!(<Any>::decode::<Jer>(&json).is_ok(), is_json, "{}", json.escape_ascii());
        let typed = [Parcel::decode::<Jer>(&json), Parcel::decode::<Compact<Jer>>(&json)];
        assert_eq!(typed[0], typed[1], "{}", json.escape_ascii());
        let is_taken = typed[0].is_ok() || schema.get("T").unwrap().decode::<Jer>(&json).is_ok();
        assert!(is_json || !is_taken, "{}", json.escape_ascii());
        taken += usize::from(is_taken);
        let cut = &whole.as_bytes()[..at.min(whole.trim_end().len() - 1)];
        assert_eq!(rewritten::<Parcel>(&schema, cut), Err((ErrorKind::Truncated, cut.len())));
    }
    assert!(taken > 300, "{taken}");
}

#[test]
fn an_error_in_a_member_that_was_set_aside_has_its_path_and_offset() {
    use ErrorKind::{Constraint, Duplicate, Malformed, MissingField, UnknownKey};
    let schema = parcels();
    // The offset is that of the `^`.
    for (json, kind, path) in [
        (r#"{"load":^5,"kind":1}"#, Malformed, ".load.Flag"),
        (r#"{"load":{"load":^5,"kind":1},"kind":2}"#, Malformed, ".load.Inner.load.Flag"),
        (r#"{"load":[1,^],"kind":1}"#, Malformed, ".load"),
        (r#"{"load":^true,"kind":3}"#, UnknownKey, ".load"),
        (r#"{"load":true,"kind":1,^"load":true}"#, Duplicate, ".load"),
        (r#"{"load":true,^"load":true}"#, Duplicate, ".load"),
        (r#"{"duty":1,"load":true,"kind":1,^"duty":1}"#, Duplicate, ".fees.duty"),
        (r#"^{"tax":1,"load":true,"kind":1}"#, MissingField, ".fees.duty"),
        (r#"{"duty":^100,"load":true,"kind":1}"#, Constraint, ".fees.duty"),
        (r#"^{"kind":1}"#, MissingField, ".load"),
        (r#"{"kind":1 ^"load":true}"#, Malformed, ""),
    ] {
        let (at, json) = (json.find('^').unwrap(), json.replace('^', ""));
        let found = rewritten::<Parcel>(&schema, json.as_bytes());
        assert_eq!(found, Err((kind, at)), "{json}");
        let error = Parcel::decode::<Jer>(json.as_bytes()).unwrap_err();
        assert_eq!(error.path(), format!("Parcel{path}"));
    }
}

#[test]
fn keys_may_come_after_their_open_types_at_every_level() {
    let mut late = String::from(r#"{"load":true,"kind":1}"#);
    let mut early = String::from(r#"{"kind":1,"load":true}"#);
    for _ in 0..40 {
        late = format!(r#"{{"load":{late},"kind":2}}"#);
        early = format!(r#"{{"kind":2,"load":{early}}}"#);
    }
    assert_eq!(rewritten::<Parcel>(&parcels(), late.as_bytes()), Ok(early));
    let error = Options::new().max_depth(60).decode::<Jer, Parcel>(late.as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DepthLimit);
}

#[test]
fn an_open_type_waits_for_the_default_of_its_key() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct Usual {
        #[asn1(default = 1)]
        kind: u8,
        #[asn1(defined_by = kind)]
        load: Load,
    }
    let usual = Usual::decode::<Jer>(br#"{"load":true}"#);
    assert_eq!(usual, Ok(Usual { kind: 1, load: Load::Flag(true) }));
}

#[test]
fn a_long_table_finds_each_member_and_each_repetition() {
    macro_rules! long {
        ($($name:ident)*) => {
            #[derive(Asn1Encode, Asn1Decode)]
            #[asn1(automatic_tags)]
            struct Long { $($name: Option<bool>),* }
            #[derive(Asn1Encode, Asn1Decode)]
            #[asn1(automatic_tags)]
            struct Flattening { #[asn1(flatten)] all: Long }
            const NAMES: &[&str] = &[$(stringify!($name)),*];
        };
    }
    long!(zz z y x w v u t s r q p o n m l k j i h g f e d c b a aa ab ac ad ae af ag ah ai aj ak
        al am an ao ap aq ar at au av aw ax ay az alpha beta gamma delta zeta eta theta iota kappa
        mu nu xi pi rho sigma tau);
    let members = NAMES.iter().map(|name| format!("{name} BOOLEAN OPTIONAL")).collect::<Vec<_>>();
    let schema = schema(&format!("T ::= SEQUENCE {{ {} }}", members.join(", ")));
    let object = |names: &[&str]| {
        let members = names.iter().map(|name| format!(r#""{name}":{}"#, name.len() == 2));
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    };
    let read = |names: &[&str]| {
        let json = object(names).into_bytes();
        let again = Flattening::decode::<Compact<Jer>>(&json).map(|it| it.all.encode::<Jer>());
        let result = rewritten::<Long>(&schema, &json);
        assert_eq!(again.ok(), result.clone().ok().map(|json| Ok(json.into_bytes())));
        result
    };
    let backwards: Vec<_> = NAMES.iter().rev().copied().collect();
    assert_eq!(read(&backwards), Ok(object(NAMES)));
    for name in NAMES {
        assert_eq!(read(&[name]), Ok(object(&[name])));
        assert_eq!(read(&[name, name]).unwrap_err().0, ErrorKind::Duplicate);
    }
    assert_eq!(read(&["omega"]), Err((ErrorKind::Malformed, 1)));
}

#[test]
fn a_containing_is_read_as_hex_too_and_then_has_a_size() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct Wrapped {
        #[asn1(size = 4..=40)]
        octets: Containing<Vec<Containing<u16>>>,
        #[asn1(bits)]
        bits: Option<Containing<bool>>,
    }
    let schema = schema(
        "T ::= SEQUENCE {
            octets OCTET STRING (SIZE (4..40))
                (CONTAINING SEQUENCE OF OCTET STRING (CONTAINING INTEGER (0..65535))),
            bits BIT STRING (CONTAINING BOOLEAN) OPTIONAL }",
    );
    let read = |contents: &str, more: &str| {
        let json = format!(r#"{{"octets":"{}"{more}}}"#, hex(contents.as_bytes()));
        rewritten::<Wrapped>(&schema, json.as_bytes()).map_err(|(kind, _)| kind)
    };
    let bits = |len: u8| format!(r#","bits":{{"length":{len},"value":"74727565"}}"#);
    let json = r#"{"octets":{"containing":[{"containing":12},{"containing":3}]},"bits":{"containing":true}}"#;
    assert_eq!(read(r#" ["3132", {"containing":3}] "#, &bits(32)).as_deref(), Ok(json));
    assert_eq!(read("[]", ""), Err(ErrorKind::Constraint));
    assert_eq!(read("[]  1", ""), Err(ErrorKind::TrailingData));
    assert_eq!(read("[   ", ""), Err(ErrorKind::Malformed));
    assert_eq!(read("\x30\x02\x05\x00", ""), Err(ErrorKind::Malformed));
    assert_eq!(read("[  ]", &bits(31)), Err(ErrorKind::Malformed));
    // The other form has no size until binary rules give it one.
    let short = Wrapped::decode::<Jer>(br#"{"octets":{"containing":[]}}"#).unwrap();
    assert_eq!(short.encode::<Der>().unwrap_err().kind(), ErrorKind::Constraint);
}

#[test]
fn numbers_and_strings_are_written_as_serde_json_writes_them_into_any_buffer() {
    #[track_caller]
    fn agrees(value: impl Asn1Encode + serde::Serialize + DecodeOwned + PartialEq + Debug) {
        let json = serde_json::to_vec(&value).unwrap();
        let (mut exact, mut roomy) = (vec![0; json.len()], Vec::with_capacity(4096));
        assert_eq!(value.encode_to_slice::<Jer>(&mut exact), Ok(json.len()));
        assert!(value.encode_to_slice::<Jer>(&mut vec![0; json.len() - 1]).is_err());
        value.encode_to::<Jer>(&mut roomy).unwrap();
        assert_eq!([&exact, &roomy, &value.encode::<Jer>().unwrap()], [&json; 3], "{value:?}");
        assert_eq!(value.encoded_len::<Jer>(), Ok(json.len()));
        assert_eq!(DecodeOwned::decode_reader::<Jer>(&json[..]).ok(), Some(value));
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        agrees(vec![random.u64(..) >> random.u32(..64); 2]);
        agrees(vec![random.i64(..) >> random.u32(..64); 2]);
        agrees(random.i128(..) >> random.u32(..128));
        agrees(f64::from(random.i32(1..)) * 10f64.powi(random.i32(-30..30)));
        agrees((1.0 - random.f32()) * 10f32.powi(random.i32(-30..30)));
        let from = &['\0', '\n', '"', '\\', '\x7f', 'a', 'é', '😀'][..random.usize(1..=8)];
        agrees((0..random.usize(..200)).map(|_| random.choice(from).unwrap()).collect::<String>());
    }
}
