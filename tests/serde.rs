//! The serde forms of our types, and a struct that derives serde's traits beside ours.

use std::borrow::Cow;
use std::fmt::Debug;

use asn1_core::{
    Allow, Any, Asn1Decode, Asn1Encode, BitString, Containing, DecodeOwned, Der, GeneralizedTime,
    Integer, Lazy, Oid, Options, RelativeOid, UnknownAdditions, UnknownAlternative, UnknownItem,
    UtcTime, WithRaw,
};
use asn1_core_suite::{Rule, hex, unhex, with_rule};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Serialize, Deserialize)]
#[asn1(automatic_tags, extensible)]
struct Older {
    signed: WithRaw<(bool, u16)>,
    mode: Mode,
    action: Action,
    any: Any,
    contained: Containing<u8>,
    key: u8,
    #[asn1(defined_by = key)]
    open: WithRaw<Open>,
    #[asn1(unknown)]
    rest: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Serialize, Deserialize)]
#[asn1(extensible)]
enum Mode {
    Off,
    #[asn1(unknown)]
    Other(UnknownItem),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Serialize, Deserialize)]
#[asn1(automatic_tags, extensible)]
enum Action {
    Wait(u8),
    #[asn1(unknown)]
    Other(UnknownAlternative),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Serialize, Deserialize)]
#[asn1(open)]
enum Open {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(key = 2)]
    Level(u8),
}

#[derive(Asn1Encode)]
#[asn1(automatic_tags, extensible)]
struct Newer {
    signed: (bool, u16),
    mode: NewerMode,
    action: NewerAction,
    any: Any,
    contained: Containing<u8>,
    key: u8,
    #[asn1(defined_by = key)]
    open: Open,
    #[asn1(extension)]
    absent: Option<bool>,
    #[asn1(extension)]
    present: Option<u16>,
}

#[derive(Asn1Encode)]
#[asn1(extensible)]
enum NewerMode {
    _Off,
    #[asn1(extension)]
    On,
}

#[derive(Asn1Encode)]
#[asn1(automatic_tags, extensible)]
enum NewerAction {
    _Wait(u8),
    #[asn1(extension)]
    Go(u16),
}

#[test]
fn a_message_that_was_stored_with_serde_encodes_to_the_bytes_that_were_received() {
    for &rule in Rule::ALL {
        let newer = Newer {
            signed: (true, 300),
            mode: NewerMode::On,
            action: NewerAction::Go(400),
            any: with_rule!(rule, R => Any::from_value::<R>(&7u8)).unwrap(),
            contained: Containing(5),
            key: 2,
            open: Open::Level(9),
            absent: None,
            present: Some(500),
        };
        let bytes = rule.encode(&newer).unwrap();
        let older: Older = rule.decode(&bytes).unwrap();
        assert!(!older.rest.is_empty());
        let json = serde_json::to_string(&older).unwrap();
        let binary = postcard::to_allocvec(&older).unwrap();
        let from_json =
            serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error} {json}"));
        for stored in [from_json, postcard::from_bytes::<Older>(&binary).unwrap()] {
            assert_eq!(stored, older, "{rule:?}");
            assert_eq!(rule.encode(&stored).unwrap(), bytes, "{rule:?}");
        }
    }
}

#[test]
fn kept_json_must_be_whole_values_and_members() {
    let kept = |json: &str, rest: &str| format!(r#"["JER","{}"{rest}]"#, hex(json.as_bytes()));
    refuses::<Any>(&kept("[1]", ""), &[&kept("1,2", "")]);
    refuses::<UnknownAdditions>(
        &kept(r#""a":1,"b":2"#, ",0,0,0"),
        &[&kept(r#""a":1},{"b":2"#, ",0,0,0"), &kept(" ", ",0,0,0")],
    );
}

#[test]
fn bytes_and_heapless_vectors_are_storages_too() {
    refuses::<Any<bytes::Bytes>>(r#"["DER","0500"]"#, &[r#"["DER","05"]"#]);
    refuses::<Any<heapless::Vec<u8, 2>>>(r#"["DER","0500"]"#, &[r#"["DER","0101ff"]"#]);
}

#[test]
fn json_shows_the_rules_and_the_bytes() {
    let kept = (Any::from_value::<Der>(&true).unwrap(), WithRaw::new::<Der>(5u8).unwrap());
    assert_eq!(
        serde_json::to_string(&(kept, Containing(1), <UnknownAdditions>::new())).unwrap(),
        r#"[[["DER","0101ff"],[5,"DER","020105",0,0]],1,null]"#
    );
}

#[track_caller]
fn refuses<T: DeserializeOwned>(good: &str, bad: &[&str]) {
    assert_eq!(serde_json::from_str::<T>(good).err().map(|error| error.to_string()), None);
    for json in bad {
        assert!(serde_json::from_str::<T>(json).is_err(), "{json}");
    }
}

#[test]
fn a_value_that_is_not_that_of_its_bytes_is_refused() {
    refuses::<WithRaw<bool>>(
        r#"[true,"BER","810101",0,0]"#,
        &[
            r#"[false,"BER","810101",0,0]"#,
            r#"[true,"DER","810101",0,0]"#,
            r#"[true,"BER","81010100",0,0]"#,
            r#"[true,"UPER","40",1,0]"#,
            r#"[true,"APER","80",1,0]"#,
        ],
    );
}

/// Decodes `input` with `faults`, and checks its serde form and that it is written as it came.
#[track_caller]
fn reopens<T>(faults: Allow, input: &str, form: &str) -> T
where
    T: Asn1Encode + DecodeOwned + Serialize + DeserializeOwned,
{
    let value: T = Options::new().allow(faults).decode::<Der, T>(&unhex(input)).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), form);
    let opened: T = serde_json::from_str(form).unwrap();
    assert_eq!(hex(&opened.encode::<Der>().unwrap()), input);
    opened
}

#[test]
fn what_was_kept_from_a_faulty_sender_opens_again() {
    #[derive(Asn1Encode, Asn1Decode, Serialize, Deserialize)]
    #[asn1(extensible)]
    struct Grown(bool, #[asn1(unknown)] UnknownAdditions);

    #[derive(Asn1Encode, Asn1Decode, Serialize, Deserialize)]
    #[asn1(open)]
    enum Value {
        #[asn1(key = 1)]
        Pair((bool, bool)),
        #[asn1(unknown)]
        Other(Any),
    }

    #[derive(Asn1Encode, Asn1Decode, Serialize, Deserialize)]
    struct Keyed {
        id: u8,
        #[asn1(defined_by = id)]
        value: Value,
    }

    reopens::<Any>(Allow::LONG_TAGS, "30045f010100", r#"["DER","30045f010100"]"#);
    reopens::<Grown>(Allow::LONG_TAGS, "30070101ff5f010100", r#"[true,["DER","5f010100",0,0,0]]"#);
    let bad = r#"{"id":1,"value":{"Other":["DER+bad-open-types","30020105"]}}"#;
    reopens::<Keyed>(Allow::BAD_OPEN_TYPES, "300702010130020105", bad);

    let padded = r#"[5,"DER+padded-numbers","02020005",0,0]"#;
    assert_eq!(*reopens::<WithRaw<u8>>(Allow::PADDED_NUMBERS, "02020005", padded), 5);
    let padded = r#"["DER+padded-numbers","02020005",0,[0,0,0,65535]]"#;
    let lazy = reopens::<Lazy<u8>>(Allow::PADDED_NUMBERS, "02020005", padded);
    assert_eq!(lazy.get_from::<Der>(), Ok(5));

    // The first is what version 0.1.0 stored after a lenient decode.
    refuses::<WithRaw<u8>>(
        r#"[5,"DER","02020005",0,0]"#,
        &[r#"[5,"OER+trailing-data","0500",0,0]"#, r#"[5,"DER+padding","020105",0,0]"#],
    );
}

#[test]
fn bytes_that_would_break_the_message_around_them_are_refused() {
    refuses::<Any>(
        r#"["BER","018101FF"]"#,
        &[r#"["DER","018101ff"]"#, r#"["BER","0102ff"]"#, r#"["XER","00"]"#, r#"["OER","0"]"#],
    );
    refuses::<UnknownAlternative>(
        r#"["OER","810107",0]"#,
        &[r#"["OER","810207",0]"#, r#"["OER","81010700",0]"#, r#"["BER","8102",0]"#],
    );
    refuses::<UnknownAdditions>(
        r#"["OER","800107",0,1,8]"#,
        &[
            r#"["OER","c00107",0,2,8]"#,
            r#"["OER","800107",0,9,8]"#,
            r#"["OER","800107",255,1,8]"#,
            r#"["APER","800107",0,1,4000]"#,
            r#"["BER","050005",0,0,0]"#,
        ],
    );
    refuses::<UnknownItem>("[-1,false]", &["[-1,true]"]);
}

fn has_forms<T: Serialize + DeserializeOwned + PartialEq + Debug>(text: &str, binary: &[u8]) {
    let json = format!("\"{text}\"");
    let value: T = serde_json::from_str(&json).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(postcard::to_slice(&value, &mut [0; 40]).unwrap(), binary);
    assert_eq!(postcard::from_bytes::<T>(binary).unwrap(), value);
}

#[test]
fn values_are_text_in_json_and_octets_in_postcard() {
    has_forms::<Integer>("-129", b"\x02\xff\x7f");
    has_forms::<BitString<Box<[u8]>>>("101", b"\x05\x01\xa0");
    has_forms::<BitString>("", b"\x00\x00");
    has_forms::<Oid>("2.999.1", b"\x03\x88\x37\x01");
    has_forms::<RelativeOid>("999.1", b"\x03\x87\x67\x01");
    has_forms::<UtcTime>("310405060708-0330", b"\x11310405060708-0330");
    has_forms::<GeneralizedTime>("19851106210627.3", b"\x1019851106210627.3");
}

#[test]
fn a_slice_is_borrowed_only_where_the_format_lends() {
    let input = *b"\x02\x2a\x03";
    let oid: Oid<&[u8]> = postcard::from_bytes(&input).unwrap();
    assert!(core::ptr::eq(oid.as_bytes(), &input[1..]));
    assert!(serde_json::from_str::<Oid<&[u8]>>("\"1.2.3\"").is_err());
    assert_eq!(serde_json::from_str::<Oid<Cow<[u8]>>>("\"1.2.3\"").unwrap(), oid);
}

#[test]
fn invalid_values_are_refused_on_the_way_in() {
    assert!(postcard::from_bytes::<Integer>(b"\x02\x00\x01").is_err());
    assert!(postcard::from_bytes::<Oid>(b"\x02\x2a\x81").is_err());
    for bits in [&b"\x01\x00"[..], b"\x08\x01\x00", b"\x05\x01\xa1"] {
        assert!(postcard::from_bytes::<BitString>(bits).is_err());
    }
    assert!(serde_json::from_str::<UtcTime>("\"310229000000Z\"").is_err());
}

#[test]
fn only_decimal_text_has_a_limit_and_all_that_is_written_is_within_it() {
    assert!(serde_json::from_str::<Integer>(&format!("\"{}\"", "9".repeat(20_000))).is_err());
    for len in [4096, 20_000] {
        let value = Integer::from_signed_bytes(vec![0x80; len]).unwrap();
        let json = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<Integer>(&json).unwrap(), value);
    }
}
