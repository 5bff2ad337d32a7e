//! JER through derived types. The expected text is worked from X.697.

use std::borrow::Cow;
use std::fmt::Debug;

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, BitString, Compact, Containing, DecodeOwned, Der, ErrorKind,
    GeneralizedTime, Integer, Jer, Oid, Options, RelativeOid, UnknownAdditions, UnknownAlternative,
    Uper, WithRaw,
};

#[track_caller]
fn holds<T: Asn1Encode + DecodeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(String::from_utf8(value.encode::<Jer>().unwrap()).unwrap(), json);
    assert_eq!(value.encoded_len::<Jer>(), Ok(json.len()));
    assert_eq!(T::decode::<Jer>(json.as_bytes()), Ok(value));
}

#[track_caller]
fn refusal<T: DecodeOwned + Debug>(json: &str) -> (ErrorKind, String) {
    let error = T::decode::<Jer>(json.as_bytes()).unwrap_err();
    (error.kind(), error.to_string())
}

#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
enum Colour {
    Red,
    DarkBlue,
    #[asn1(name = "off-white")]
    Cream,
}

#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
enum Place {
    Nowhere,
    RoomNumber(#[asn1(range = 1..=99)] u8),
    #[asn1(unknown)]
    Newer(UnknownAlternative),
}

#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Power {
    volts: u8,
    amps: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Lamp {
    serial_number: u16,
    #[asn1(name = "hue")]
    colour: Option<Colour>,
    #[asn1(default = false)]
    lit: bool,
    places: Vec<Place>,
    #[asn1(extension_group)]
    power: Option<Power>,
    #[asn1(unknown)]
    newer: UnknownAdditions,
}

const FULL: &str = r#"{"serialNumber":7,"hue":"darkBlue","lit":true,"places":[{"nowhere":null},{"roomNumber":12}],"volts":5}"#;

fn full() -> Lamp {
    Lamp {
        serial_number: 7,
        colour: Some(Colour::DarkBlue),
        lit: true,
        places: vec![Place::Nowhere, Place::RoomNumber(12)],
        power: Some(Power { volts: 5, amps: None }),
        newer: UnknownAdditions::default(),
    }
}

fn bare() -> Lamp {
    Lamp { colour: None, lit: false, places: vec![], power: None, ..full() }
}

#[test]
fn identifiers_are_the_names_in_the_spelling_of_asn1() {
    holds(full(), FULL);
    holds(bare(), r#"{"serialNumber":7,"places":[]}"#);
    holds([Colour::Red, Colour::Cream], r#"["red","off-white"]"#);
}

#[test]
fn the_compact_strategy_gives_the_same_text() {
    assert_eq!(full().encode::<Compact<Jer>>().unwrap(), FULL.as_bytes());
    assert_eq!(Lamp::decode::<Compact<Jer>>(FULL.as_bytes()), Ok(full()));
}

#[test]
fn members_come_in_any_order_with_any_white_space_and_a_byte_order_mark() {
    let json = "\u{feff}{\r\n\t\"volts\" : 5, \"places\": [ {\"nowhere\": null},\r\n{\"roomNumber\": 12} ],\
        \"lit\": true, \"h\\u0075e\": \"darkBlue\", \"serialNumber\": 7 }\r\n";
    assert_eq!(Lamp::decode::<Jer>(json.as_bytes()), Ok(full()));
}

#[test]
fn null_stands_for_an_absent_member_unless_it_can_be_its_value() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct Marks {
        seen: Option<()>,
        other: Option<Any>,
    }

    let json = br#"{"serialNumber":7,"hue":null,"lit":null,"places":[],"volts":null,"amps":null}"#;
    assert_eq!(Lamp::decode::<Jer>(json), Ok(bare()));
    assert_eq!(Lamp::decode::<Compact<Jer>>(json), Ok(bare()));
    let other = Some(Any::from_value::<Jer>(&()).unwrap());
    holds(Marks { seen: Some(()), other }, r#"{"seen":null,"other":null}"#);
    assert_eq!(refusal::<Lamp>(r#"{"serialNumber":null,"places":[]}"#).0, ErrorKind::Malformed);
}

#[test]
fn integers_of_any_size_stay_exact() {
    holds(u128::MAX, "340282366920938463463374607431768211455");
    holds(i128::MIN, "-170141183460469231731687303715884105728");
    holds(9_007_199_254_740_993u64, "9007199254740993");
    let two_to_200 = Integer::from_unsigned_bytes(&[&[1][..], &[0; 25]].concat());
    holds(two_to_200, "1606938044258990275541962092341162602522202993782792835301376");
    for json in ["1.0", "1e2", "\"1\"", "true"] {
        assert_eq!(refusal::<u8>(json).0, ErrorKind::Malformed, "{json}");
    }
    for json in ["256", "-1", "340282366920938463463374607431768211456"] {
        assert!(matches!(refusal::<u8>(json).0, ErrorKind::Overflow | ErrorKind::Constraint));
    }
    assert!(u128::decode::<Jer>(b"340282366920938463463374607431768211456").is_err());
    assert!(i128::decode::<Jer>(b"-170141183460469231731687303715884105729").is_err());
}

#[test]
fn each_kind_of_value_has_its_form() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Fixed(#[asn1(size = 10)] BitString);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Wide(#[asn1(string = bmp)] String);

    let bits = || BitString::decode::<Der>(b"\x03\x03\x06\x55\x40").unwrap();
    holds(bits(), r#"{"value":"5540","length":10}"#);
    holds(Fixed(bits()), r#""5540""#);
    holds(vec![0x0a_u8, 0xff], r#""0AFF""#);
    assert_eq!(Vec::<u8>::decode::<Jer>(br#""0aFf""#).unwrap(), [0x0a, 0xff]);
    holds("1.2.840.113549".parse::<Oid>().unwrap(), r#""1.2.840.113549""#);
    holds("8571.3.2".parse::<RelativeOid>().unwrap(), r#""8571.3.2""#);
    holds(String::from("a\"\\\n\u{1b}é😀"), r#""a\"\\\n\u001bé😀""#);
    holds(Wide("é€".into()), r#""é€""#);
    let time = GeneralizedTime::decode::<Der>(b"\x18\x0f20240229120000Z").unwrap();
    holds(time, r#""20240229120000Z""#);
    holds([1.5, 0.0, f64::INFINITY, f64::NEG_INFINITY], r#"[1.5,0,"INF","-INF"]"#);
    assert_eq!([-0.0, f64::NAN].encode::<Jer>().unwrap(), br#"["-0","NaN"]"#);
    assert_eq!(f64::decode::<Jer>(br#""\u0049NF""#), Ok(f64::INFINITY));
    holds(0.1f32, "0.1");
    holds(Containing(true), r#"{"containing":true}"#);
    assert_eq!(refusal::<f32>("1e39").0, ErrorKind::Overflow);
    assert_eq!(refusal::<Wide>(r#""😀""#).0, ErrorKind::Constraint);
    assert_eq!(refusal::<Fixed>(r#""5541""#).0, ErrorKind::Malformed);
    assert_eq!(refusal::<BitString>(r#"{"value":"55","length":10}"#).0, ErrorKind::Malformed);
}

#[test]
fn errors_name_the_path_the_cause_and_the_offset() {
    let json = r#"{"serialNumber":7,"places":[{"nowhere":null},{"roomNumber":100}]}"#;
    let error = Lamp::decode::<Jer>(json.as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Constraint);
    assert_eq!((error.path(), error.offset()), ("Lamp.places[1].RoomNumber", 59));
    let lamp = Lamp { places: vec![Place::RoomNumber(0)], ..bare() };
    assert_eq!(lamp.encode::<Jer>().unwrap_err().path(), "Lamp.places[0].RoomNumber");

    assert_eq!(refusal::<Power>("{}").0, ErrorKind::MissingField);
    assert_eq!(refusal::<Power>(r#"{"volts":1,"volts":1}"#).0, ErrorKind::Duplicate);
    let (_, text) = refusal::<Power>(r#"{"volts":1,"ohms":1}"#);
    assert_eq!(text, "Power: the type has no member with this identifier at byte 11");
    assert_eq!(
        refusal::<Power>("{\"volts\":1,\n}").1,
        "Power: the input is not valid JSON at byte 12"
    );
    assert_eq!(refusal::<Power>(r#"{"volts":1} 2"#).0, ErrorKind::TrailingData);
    assert_eq!(refusal::<Colour>(r#""green""#).0, ErrorKind::Constraint);
}

#[test]
fn every_truncation_is_an_error_and_no_mutation_panics() {
    for len in 0..FULL.len() {
        assert_eq!(refusal::<Lamp>(&FULL[..len]).0, ErrorKind::Truncated, "{len}");
    }
    let mut random = fastrand::Rng::with_seed(697);
    let mut reused = full();
    for _ in 0..5000 {
        let mut json = FULL.as_bytes().to_vec();
        json[random.usize(..FULL.len())] = *random.choice(b"\"\\{}[],:019e-. n\xff").unwrap();
        let fresh = Lamp::decode::<Jer>(&json);
        assert_eq!(reused.decode_into::<Jer>(&json).map(|()| reused.clone()), fresh);
        if let Ok(lamp) = fresh {
            assert_eq!(Lamp::decode::<Jer>(&lamp.encode::<Jer>().unwrap()), Ok(lamp));
        }
    }
}

#[test]
fn what_a_newer_peer_sent_is_kept_for_jer_alone() {
    let json = br#"{"serialNumber":7,"places":[{"shelf":[1, 2]}],"watts":{"peak":9},"age":1}"#;
    let lamp = Lamp::decode::<Jer>(json).unwrap();
    assert_eq!(lamp.encode::<Jer>().unwrap(), json);
    assert_eq!(lamp.newer.as_bytes(), br#""watts":{"peak":9},"age":1"#);
    assert_eq!(lamp.encode::<Uper>().unwrap_err().kind(), ErrorKind::WrongRules);
    let signed = WithRaw::<Power>::decode::<Jer>(br#"{ "volts": 1 }"#).unwrap();
    assert_eq!(signed.as_bytes(), br#"{ "volts": 1 }"#);
}

#[test]
fn a_reference_never_borrows() {
    assert_eq!(<&str>::decode::<Jer>(br#""a""#).unwrap_err().kind(), ErrorKind::CannotBorrow);
    assert_eq!(Cow::<str>::decode::<Jer>(br#""a""#).unwrap(), "a");
}

#[test]
fn the_limits_hold() {
    #[derive(Debug, Asn1Decode)]
    struct Nest(Vec<Nest>);

    #[derive(Debug, PartialEq, Asn1Decode)]
    #[asn1(extensible)]
    struct Skipping {
        bits: BitString,
        text: String,
    }

    let nested = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    assert!(Nest::decode::<Jer>(nested(128).as_bytes()).is_ok());
    assert_eq!(refusal::<Nest>(&nested(129)).0, ErrorKind::DepthLimit);
    let deep = nested(1_000_000);
    let error = Nest::decode::<Jer>(deep.as_bytes()).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::DepthLimit, 128));
    let known = r#""bits":{"value":"80","length":1},"text":"\"[[{\\""#;
    assert_eq!(
        refusal::<Skipping>(&format!(r#"{{{known},"new":{deep}}}"#)).0,
        ErrorKind::DepthLimit
    );
    let flat = Options::new().max_depth(1).decode::<Jer, _>(format!("{{{known}}}").as_bytes());
    assert_eq!(flat, Ok(Skipping { bits: [true].into_iter().collect(), text: "\"[[{\\".into() }));
    let small = Options::new().max_memory(16);
    let error = small.decode::<Jer, Vec<u64>>(b"[1,2,3,4]").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

#[test]
fn an_integer_is_decimal_up_to_4096_octets_and_refused_beyond() {
    let least = Integer::from_signed_bytes([vec![0x80], vec![0; 4095]].concat()).unwrap();
    let json = (-num_bigint::BigInt::from(2).pow(32767)).to_string();
    assert_eq!(least.encode::<Jer>().unwrap(), json.as_bytes());
    assert_eq!(Integer::decode::<Jer>(json.as_bytes()), Ok(least));

    let longer = Integer::from_unsigned_bytes(&[1; 4097]);
    assert_eq!(longer.encode::<Jer>().unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(refusal::<Integer>(&"9".repeat(9865)).0, ErrorKind::Overflow);
    assert!("9".repeat(9865).parse::<Integer>().is_err());
}
