//! Messages of real senders, as JSON, through derived types.

use asn1_core::{
    Allow, Any, Aper, Asn1Codec, Asn1Decode, Asn1Encode, Ber, Compact, Containing, DecodeOwned,
    Der, Jer, Oid, Options, Rules,
};
use asn1_core_suite::unhex;

/// The JSON of `bytes`, which only `fault` admits. It is read again with the same.
#[track_caller]
fn shown<R: Rules, T: Asn1Encode + DecodeOwned>(fault: Allow, bytes: &str) -> (String, T) {
    let (options, bytes) = (Options::new().allow(fault), unhex(bytes));
    let strict = T::decode::<Compact<R>>(&bytes).err().and_then(|error| error.lifted_by());
    assert_eq!(strict.unwrap_or(Allow::NONE), fault);
    let value: T = options.decode::<Compact<R>, T>(&bytes).unwrap();
    let json = options.encode::<Jer, T>(&value).unwrap();
    let again = options.decode::<Jer, T>(&json).unwrap();
    (String::from_utf8(json).unwrap(), again)
}

#[test]
fn the_faults_of_snmp_agents_are_shown() {
    #[derive(Asn1Codec)]
    struct VarBind {
        name: Oid,
        value: Syntax,
    }
    #[derive(Asn1Codec)]
    enum Syntax {
        Integer(#[asn1(range = -2147483648..=2147483647)] i64),
        Identifier(Oid),
    }
    for (fault, bytes, json) in [
        (
            Allow::PADDED_NUMBERS,
            "300e 06092b060104018081fe48 02010c",
            r#"{"name":"1.3.6.1.4.1.32584","value":{"integer":12}}"#,
        ),
        (
            Allow::EMPTY_VALUES,
            "300c 06082b06010201010200 0600",
            r#"{"name":"1.3.6.1.2.1.1.2.0","value":{"identifier":"0.0"}}"#,
        ),
        (
            Allow::CONSTRAINTS,
            "3011 06082b06010201010200 020500df650913",
            r#"{"name":"1.3.6.1.2.1.1.2.0","value":{"integer":3747940627}}"#,
        ),
    ] {
        assert_eq!(shown::<Ber, VarBind>(fault, bytes).0, json);
    }
}

#[test]
fn a_stray_character_and_a_passport_tag_are_shown() {
    #[derive(Asn1Codec)]
    struct Printable(#[asn1(string = printable)] String);

    #[derive(Asn1Codec)]
    #[asn1(implicit = application(0))]
    struct Common {
        #[asn1(implicit = application(1))]
        version: Vec<u8>,
        #[asn1(implicit = application(28))]
        groups: Vec<u8>,
    }
    assert_eq!(shown::<Der, Printable>(Allow::CHARACTERS, "1305 6162213132").0, r#""ab!12""#);
    let (json, _) = shown::<Ber, Common>(Allow::LONG_TAGS, "600b 5f010430313037 5c026175");
    assert_eq!(json, r#"{"version":"30313037","groups":"6175"}"#);
}

#[test]
fn a_name_comes_back_from_json() {
    #[derive(Asn1Codec)]
    struct Relative(#[asn1(set_of)] Vec<(Oid, Any)>);

    let der = "300e310c300a06035504030c03646576";
    let (json, name) = shown::<Der, Vec<Relative>>(Allow::NONE, der);
    assert!(json.contains(r#"{"_encoded":{"rules":"DER","hex":"0C03646576"}}"#), "{json}");
    assert_eq!(name.encode::<Compact<Der>>(), Ok(unhex(der)));
}

#[derive(Asn1Codec)]
enum Criticality {
    Reject,
    Ignore,
    Notify,
}

#[derive(Asn1Codec)]
#[asn1(open)]
enum Value {
    #[asn1(key = 0)]
    Mme(#[asn1(range = 0..=4294967295)] u32),
    #[asn1(key = 8)]
    Enb(#[asn1(range = 0..=16777215)] u32),
    #[asn1(unknown)]
    Other(Any),
}

#[derive(Asn1Codec)]
#[asn1(automatic_tags)]
struct Element {
    #[asn1(range = 0..=65535)]
    id: u16,
    criticality: Criticality,
    #[asn1(defined_by = id)]
    value: Value,
}

#[derive(Asn1Codec)]
#[asn1(automatic_tags, extensible)]
struct Response {
    #[asn1(size = 0..=65535)]
    elements: Vec<Element>,
}

#[test]
fn an_unknown_element_comes_back_from_json() {
    #[derive(Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Outcome {
        #[asn1(range = 0..=255)]
        code: u8,
        criticality: Criticality,
        value: Containing<Response>,
    }
    #[derive(Asn1Codec)]
    #[asn1(automatic_tags, extensible)]
    enum Pdu {
        Initiating,
        Successful(Outcome),
        Unsuccessful,
    }
    let aper = "2005001400000300004002000100084002000203e7400100";
    let (json, pdu) = shown::<Aper, Pdu>(Allow::NONE, aper);
    let last =
        r#"{"id":999,"criticality":"ignore","value":{"_encoded":{"rules":"APER","hex":"00"}}}"#;
    assert!(json.contains(last), "{json}");
    assert_eq!(pdu.encode::<Compact<Aper>>(), Ok(unhex(aper)));
}

#[test]
fn an_element_that_does_not_decode_is_shown_and_passed_on() {
    let options = Options::new().allow(Allow::BAD_OPEN_TYPES);
    let (json, element) = shown::<Aper, Element>(Allow::BAD_OPEN_TYPES, "0008 40 01 80");
    let value = r#"{"_encoded":{"rules":"APER","hex":"80"}}"#;
    assert_eq!(json, format!(r#"{{"id":8,"criticality":"ignore","value":{value}}}"#));
    assert_eq!(element.encode::<Compact<Aper>>(), Ok(unhex("0008 40 01 80")));
    let error = Element::decode::<Jer>(json.as_bytes()).err().unwrap();
    assert_eq!(error.lifted_by(), Some(Allow::BAD_OPEN_TYPES));

    // The contents of this one are not even BER.
    let ber = "300d 800108 810101 a205 3003 0405ff";
    let (_, element) = shown::<Ber, Element>(Allow::BAD_OPEN_TYPES, ber);
    assert_eq!(element.encode::<Compact<Ber>>(), Ok(unhex(ber)));

    let json = r#"[{"value":[-1],"id":8,"criticality":"ignore"},{"id":0,"criticality":"reject","value":5}]"#;
    let all: Vec<Element> = options.decode::<Compact<Jer>, _>(json.as_bytes()).unwrap();
    let values = (&all[0].value, &all[1].value);
    assert!(matches!(values, (Value::Other(any), Value::Mme(5)) if any.as_bytes() == b"[-1]"));
}

#[test]
fn a_containing_may_be_hex() {
    let value = Containing::<bool>::decode::<Jer>(br#""74727565""#).unwrap();
    assert_eq!(value.encode::<Jer>().unwrap(), br#"{"containing":true}"#);
}
