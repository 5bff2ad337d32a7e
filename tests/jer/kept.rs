//! Kept bytes as `_encoded`, to JSON and back. The bytes are worked from X.690, X.691 and X.696.

use std::fmt::Debug;

use asn1_core::{
    Allow, Any, Aper, Asn1Codec, Asn1Decode, Asn1Encode, Ber, Cer, Compact, Containing,
    DecodeOwned, Der, ErrorKind, Jer, Oer, Options, Rest, Rules, UnknownAdditions,
    UnknownAlternative, UnknownItem, Uper, WithRaw,
};
use asn1_core_suite::{hex, unhex};

use super::interpreter::schema;

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags, extensible)]
struct Old {
    a: bool,
    #[asn1(unknown)]
    newer: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(choice, automatic_tags, extensible)]
enum Pick {
    A,
    #[asn1(unknown)]
    Newer(UnknownAlternative),
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(extensible)]
enum Item {
    A,
    #[asn1(extension)]
    B,
    #[asn1(unknown)]
    Newer(UnknownItem),
}

#[derive(Debug, PartialEq, Asn1Codec)]
struct Token {
    flag: bool,
    rest: Rest,
}

#[derive(Debug, PartialEq, Asn1Codec)]
struct Sealed(#[asn1(size = 2..=3)] Containing<Any>);

/// Shows that `bytes` are `json`, in which `@` stands for the name, and that this is those again.
#[track_caller]
fn crosses<R: Rules, T>(bytes: &str, json: &str)
where
    T: Asn1Encode + DecodeOwned + PartialEq + Debug,
{
    let (bytes, json) = (unhex(bytes), json.replace('@', r#""_encoded""#));
    let value = T::decode::<Compact<R>>(&bytes).unwrap();
    assert_eq!(String::from_utf8(value.encode::<Jer>().unwrap()).unwrap(), json);
    assert_eq!(value.encoded_len::<Jer>(), Ok(json.len()));
    let again = T::decode::<Jer>(json.as_bytes()).unwrap();
    assert_eq!(hex(&again.encode::<Compact<R>>().unwrap()), hex(&bytes));
    assert_eq!(again, value);
}

/// The same through the interpreter too, in which the value has this `notation`.
#[track_caller]
fn both_cross<R: Rules, T>(ty: &str, bytes: &str, json: &str, notation: &str)
where
    T: Asn1Encode + DecodeOwned + PartialEq + Debug,
{
    crosses::<R, T>(bytes, json);
    let schema = schema(&format!("T ::= {ty}"));
    let (ty, bytes) = (schema.get("T").unwrap(), unhex(bytes));
    let (value, json) = (ty.decode::<R>(&bytes).unwrap(), json.replace('@', r#""_encoded""#));
    assert_eq!(value.to_string(), notation);
    assert_eq!(ty.encode::<Jer>(&value).unwrap(), json.as_bytes());
    assert_eq!(ty.encode::<R>(&ty.decode::<Jer>(json.as_bytes()).unwrap()), Ok(bytes));
}

#[test]
fn unknown_additions_cross() {
    let json = |fields| format!(r#"{{"a":true,@:{{"kind":"additions","rules":{fields}}}}}"#);
    both_cross::<Uper, Old>(
        "SEQUENCE { a BOOLEAN, ... }",
        "c0a03000",
        &json(r#""UPER","hex":"0180","present":"01""#),
        r#"{ a TRUE, _encoded { kind "additions", rules "UPER", hex '0180'H, present '01'B } }"#,
    );
    crosses::<Aper, Old>("c0a0 0180", &json(r#""APER","hex":"0180","present":"01""#));
    crosses::<Oer, Old>(
        "80ff 03078080 0105 0106",
        &json(r#""OER","hex":"01050106","present":"100000001""#),
    );
    crosses::<Der, Old>("3008 8001ff 8201ff 8300", &json(r#""DER","hex":"8201FF8300""#));
}

#[test]
fn the_known_additions_among_the_kept_bytes_are_left_out() {
    let schema = schema("T ::= SEQUENCE { ..., b BOOLEAN OPTIONAL }");
    let ty = schema.get("T").unwrap();
    let json =
        r#"{"b":true,"_encoded":{"kind":"additions","rules":"APER","hex":"0107","present":"1"}}"#;
    let value = ty.decode::<Aper>(&unhex("81c0 0180 0107")).unwrap();
    assert_eq!(ty.encode::<Jer>(&value).unwrap(), json.as_bytes());
    let edited = ty.decode::<Jer>(json.replace(r#""b":true,"#, "").as_bytes()).unwrap();
    assert_eq!(ty.encode::<Aper>(&edited), Ok(unhex("8140 0107")));
}

#[test]
fn unknown_alternatives_and_items_cross() {
    let json = |fields| format!(r#"{{@:{{"kind":"alternative","rules":{fields}}}}}"#);
    both_cross::<Uper, Pick>(
        "CHOICE { a NULL, ... }",
        "81 0180",
        &json(r#""UPER","hex":"80","index":1"#),
        r#"_encoded : { kind "alternative", rules "UPER", hex '80'H, index 1 }"#,
    );
    crosses::<Der, Pick>("8201ff", &json(r#""DER","hex":"8201FF""#));
    crosses::<Oer, Pick>("8201ff", &json(r#""OER","hex":"8201FF""#));
    both_cross::<Der, Item>(
        "ENUMERATED { a, ..., b }",
        "0a01f9",
        r#"{@:{"kind":"item","number":-7}}"#,
        r#"_encoded : { kind "item", number -7 }"#,
    );
    crosses::<Uper, Item>("81", r#"{@:{"kind":"item","index":1}}"#);
}

#[test]
fn values_of_unknown_type_cross() {
    both_cross::<Der, Any>(
        "ANY",
        "0c03646576",
        r#"{@:{"rules":"DER","hex":"0C03646576"}}"#,
        r#"_encoded : { rules "DER", hex '0C03646576'H }"#,
    );
    let long = format!("0481C8{}", "AB".repeat(200));
    crosses::<Der, Any>(&long, &format!(r#"{{@:{{"rules":"DER","hex":"{long}"}}}}"#));
    crosses::<Der, Sealed>("0402 0500", r#"{"containing":{@:{"rules":"DER","hex":"0500"}}}"#);
    crosses::<Der, Sealed>("0402 ffff", r#"{"containing":{@:{"rules":"none","hex":"FFFF"}}}"#);
    // JSON that only holds kept bytes is itself kept.
    let json = br#"{"_encoded":{"kind":"item","number":7}}"#;
    assert_eq!(<Any>::decode::<Jer>(json).unwrap().as_bytes(), json);
}

#[test]
fn a_rest_crosses() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Tagged(#[asn1(implicit = 1)] Rest);

    let json = |fields| format!(r#"{{"flag":true,"rest":{{@:{{"kind":"rest",{fields}}}}}}}"#);
    crosses::<Uper, Token>("c4", &json(r#""rules":"UPER","hex":"88","bits":7"#));
    crosses::<Der, Token>("3004 0101ff 05", &json(r#""rules":"DER","hex":"05""#));
    crosses::<Der, Tagged>("8101 05", r#""05""#);
    crosses::<Der, Tagged>("a100", r#"{@:{"kind":"rest","hex":"","constructed":true}}"#);
}

#[test]
fn a_value_with_its_bytes_is_decoded_from_them() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Signed {
        first: bool,
        body: WithRaw<(bool, String)>,
    }
    let json = |fields: &str| format!(r#"{{"first":true,"body":{{@:{{"rules":{fields}}}}}}}"#);
    // No encoder of ours would write these.
    let loose = "A1800101010C01610000";
    crosses::<Ber, Signed>(
        &format!("300d 8001ff {loose}"),
        &json(&format!(r#""BER","hex":"{loose}""#)),
    );
    crosses::<Oer, Signed>("ff 01 810161", &json(r#""OER","hex":"01810161""#));
    crosses::<Aper, Signed>("c0 0161", &json(r#""APER","hex":"400161","lead":1"#));
    crosses::<Uper, Signed>("c05840", &json(r#""UPER","hex":"80B080""#));

    for (fields, path) in [
        (&*format!(r#""DER","hex":"{loose}""#), "Signed.body"),
        (r#""DER","hex":"A1060101FF0C01FF""#, "Signed.body.1"),
        (r#""OER","hex":"FF01""#, "Signed.body.1"),
        (r#""OER","hex":"FF016100""#, "Signed.body"),
        (r#""none","hex":"00""#, "Signed.body"),
    ] {
        let json = json(fields).replace('@', r#""_encoded""#);
        let error = Signed::decode::<Jer>(json.as_bytes()).unwrap_err();
        assert_eq!((error.path(), error.offset()), (path, 21), "{error}");
        assert_ne!(error.kind(), ErrorKind::Truncated);
    }
}

#[test]
fn an_empty_open_type_crosses_where_its_fault_is_allowed() {
    fn crosses<T: Asn1Encode + DecodeOwned + Debug>(bytes: &str) {
        let (options, bytes) = (Options::new().allow(Allow::EMPTY_VALUES), unhex(bytes));
        let json = options.decode::<Compact<Aper>, T>(&bytes).unwrap().encode::<Jer>().unwrap();
        assert_eq!(T::decode::<Jer>(&json).unwrap_err().lifted_by(), Some(Allow::EMPTY_VALUES));
        assert_eq!(options.decode::<Jer, T>(&json).unwrap().encode::<Compact<Aper>>(), Ok(bytes));
    }
    crosses::<Pick>("80 00");
    crosses::<Old>("c040 00");
    crosses::<Vec<Any>>("01 00");
}

fn refusal<T: DecodeOwned + Debug>(json: &str) -> ErrorKind {
    T::decode::<Jer>(json.replace('@', r#""_encoded""#).as_bytes()).expect_err(json).kind()
}

#[test]
fn what_could_break_a_binary_message_is_refused() {
    let malformed = |refusal: fn(&str) -> ErrorKind, frame: &str, all: &[&str]| {
        for fields in all {
            assert_eq!(refusal(&frame.replace('%', fields)), ErrorKind::Malformed, "{fields}");
        }
    };
    malformed(
        refusal::<Vec<Any>>,
        "[{@:{%}}]",
        &[
            r#""rules":"DER","hex":"0501""#,
            r#""rules":"DER","hex":"05000500""#,
            r#""rules":"DER","hex":"30800000""#,
            r#""rules":"BER","hex":"0000""#,
            r#""rules":"UPER","hex":"""#,
            r#""rules":"none","hex":"0500""#,
            r#""rules":"JER","hex":"31""#,
            r#""rules":"XYZ","hex":"0500""#,
            r#""rules":"DER","hex":"050""#,
            r#""rules":"DER","hex":"0500","hex":"0500""#,
            r#""rules":"DER","hex":"0500","index":0"#,
            r#""rules":"DER","hex":"0500"},"more":{"#,
            r#""rules":"DER""#,
            r#""hex":"0500""#,
        ],
    );
    malformed(
        refusal::<Old>,
        r#"{"a":true,@:{"kind":"additions",%}}"#,
        &[
            r#""rules":"DER","hex":"8201""#,
            r#""rules":"DER","hex":"""#,
            r#""rules":"DER","hex":"8200","present":"1""#,
            r#""rules":"DER","hex":"8200"},"more":{"#,
            r#""rules":"UPER","hex":"0180""#,
            r#""rules":"UPER","hex":"0180","present":"11""#,
            r#""rules":"UPER","hex":"018000","present":"1""#,
            r#""rules":"OER","hex":"0280","present":"1""#,
            r#""rules":"OER","hex":"0180","present":"2""#,
        ],
    );
    malformed(
        refusal::<Pick>,
        r#"{@:{%}}"#,
        &[
            r#""rules":"DER","hex":"8200""#,
            r#""kind":"alternative","rules":"UPER","hex":"80""#,
            r#""kind":"alternative","rules":"UPER","hex":"80","index":-1"#,
            r#""kind":"alternative","rules":"OER","hex":"8202ff""#,
        ],
    );
    malformed(
        refusal::<Token>,
        r#"{"flag":true,"rest":{@:{"kind":"rest",%}}}"#,
        &[
            r#""rules":"CER","hex":"0000""#,
            r#""rules":"UPER","hex":"88","bits":16"#,
            r#""rules":"OER","hex":"88","bits":7"#,
        ],
    );
    for known in [r#""number":1"#, r#""index":0"#] {
        let json = format!(r#"{{@:{{"kind":"item",{known}}}}}"#);
        assert_eq!(refusal::<Item>(&json), ErrorKind::Constraint);
    }

    let json = br#"{"_encoded":{"kind":"alternative","rules":"DER","hex":"8000"}}"#;
    let known = Pick::decode::<Jer>(json).unwrap();
    assert_eq!(known.encode::<Compact<Der>>().unwrap_err().kind(), ErrorKind::Duplicate);
    assert_eq!(known.encode::<Compact<Uper>>().unwrap_err().kind(), ErrorKind::WrongRules);
    let json = br#"{"_encoded":{"rules":"BER","hex":"300430023000"}}"#;
    let error = Options::new().max_depth(2).decode::<Jer, Any>(json).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DepthLimit);
    let loose = <Any>::decode::<Jer>(json).unwrap();
    assert_eq!(loose.encode::<Compact<Cer>>().unwrap_err().kind(), ErrorKind::WrongRules);
}

#[test]
fn kept_contents_are_held_to_the_size_of_their_string() {
    let json = r#"{"containing":{@:{"rules":"DER","hex":"02020100"}}}"#;
    assert_eq!(refusal::<Sealed>(json), ErrorKind::Constraint);
    let long = Sealed(Containing(Any::from_value::<Der>(&256).unwrap()));
    assert_eq!(long.encode::<Jer>().unwrap_err().kind(), ErrorKind::Constraint);
}
