//! A REAL is the sender's number or an error.

use asn1_core::dynamic::{Export, Value};
use asn1_core::{
    Asn1Codec, Asn1Decode, Asn1Encode, Asn1Schema, Ber, Coer, Der, ErrorKind, Jer, Real, Uper,
};
use asn1_core_suite::{hex, unhex};
use asn1_schema::{Import, Keep, Memory};

use crate::expect::{kind, refusal};
use crate::trio::Trio;

/// Two to the power of 53, and one.
const FINE: &str = "0909 8000 20000000000001";
/// 0.1 of base 10.
const TENTH: &str = "0906 03 312e452d31";

#[test]
fn an_exact_real_keeps_its_digits_and_its_base_in_every_strategy() {
    let trio = Trio::<Real>::new("REAL");
    for der in
        [FINE, TENTH, "0904 81 7fff 01", "0907 03 312e45393939", "0903 80ff03", "090143", "0900"]
    {
        trio.passes_on::<Der>(der);
        trio.gives::<Der, Uper>(der, &der[2..]);
        trio.gives::<Coer, Der>(&der[2..], der);
    }
    trio.gives::<Ber, Der>("0905 02 302c3130", TENTH);
    trio.gives::<Ber, Der>("090a a0ff 0200000000000010", FINE);
    trio.refuses::<Der, Der>("0905 02 302c3130", "NotCanonical");
}

#[test]
fn json_keeps_the_digits_and_the_base_or_refuses() {
    let (trio, json) = (Trio::<Real>::new("REAL"), |text: &str| hex(text.as_bytes()));
    trio.gives::<Der, Jer>(TENTH, &json(r#"{"base10Value":0.1}"#));
    trio.gives::<Jer, Der>(&json(r#"{"base10Value":0.1}"#), TENTH);
    trio.gives::<Jer, Der>(&json("1.5"), "0903 80ff03");
    trio.gives::<Jer, Der>(&json("1e999"), "0907 03 312e45393939");
    trio.gives::<Jer, Jer>(&json("9007199254740993"), &json(r#"{"base10Value":9007199254740993}"#));
    trio.passes_on::<Jer>(&json(r#""-INF""#));
    trio.refuses::<Der, Jer>(FINE, "would round");
    assert_eq!(kind(f64::decode::<Jer>(b"9007199254740993")), ErrorKind::Overflow);
    assert_eq!(f64::decode::<Jer>(b"0.10000000000000001"), Ok(0.1));
}

#[test]
fn a_float_reads_what_it_holds_and_refuses_the_rest() {
    assert_eq!(f64::decode::<Der>(&unhex(TENTH)), Ok(0.1));
    assert_eq!(f32::decode::<Der>(&unhex(TENTH)), Ok(0.1));
    assert!(refusal::<f64>(FINE).to_string().contains("more digits than its float holds"));
    assert_eq!(refusal::<f32>("0909 80c9 0ccccccccccccd").kind(), ErrorKind::Overflow);
    assert_eq!(Real::decode::<Der>(&unhex(FINE)).unwrap().to_f64(), Some(2f64.powi(53)));
}

#[test]
fn a_type_of_base_10_writes_the_der_that_it_has_read() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(real = decimal)]
    struct Price(f64);

    let trio = Trio::<Price>::new("REAL (WITH COMPONENTS { ..., base (10) })");
    trio.passes_on::<Der>(TENTH);
    let ty = trio.schema.get("T").unwrap();
    assert_eq!(ty.decode::<Der>(&unhex(TENTH)), Ok(Value::Real(0.1)));

    let long = b"\x09\x17\x0310000000000000001.E-17";
    assert_eq!(kind(Price::decode::<Der>(long)), ErrorKind::Overflow);
    assert_eq!(Price::decode::<Ber>(long), Ok(Price(0.1)));
    assert_eq!(ty.encode::<Der>(&ty.decode::<Der>(long).unwrap()).unwrap(), long);
}

#[test]
fn an_exact_real_is_a_default_and_goes_through_serde() {
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    struct T {
        #[asn1(default = "0.1".parse::<Real>().unwrap())]
        step: Real,
    }

    let trio = Trio::<T>::of(Export::new("M").with::<T>().to_schema().unwrap());
    trio.gives::<Ber, Der>(&format!("3008 {TENTH}"), "3000");
    trio.passes_on::<Der>("300b 0909 80c9 0ccccccccccccd");

    let tenth: Real = serde_json::from_str(r#""0.10""#).unwrap();
    assert_eq!(tenth.encode::<Der>().unwrap(), unhex(TENTH));
    assert_eq!(serde_json::to_string(&tenth).unwrap(), r#""0.1""#);
}

/// X.696 12.2 and 12.3 bound the exponents from below, and asn1tools from above.
#[test]
fn an_exported_format_of_ieee_754_has_exponents_on_which_implementations_agree() {
    #[derive(Asn1Codec, Asn1Schema)]
    struct Floats(#[asn1(real = binary32)] f32, #[asn1(real = binary64)] f64);

    let module = Export::new("M").with::<Floats>().to_schema().unwrap().to_asn1();
    assert!(module.contains("16777215), base (2), exponent (-126..104)"), "{module}");
    assert!(module.contains("9007199254740991), base (2), exponent (-1022..971)"), "{module}");
}

fn with_default(ty: &str, default: &str) -> Import {
    let text = format!(
        "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN T ::= SEQUENCE {{ d {ty} DEFAULT {default} }} END"
    );
    Import::new().text("m.asn", text)
}

/// X.680 21.8: a number in decimal has base 10, unless the type allows only base 2.
#[test]
fn a_default_of_a_schema_keeps_its_base_and_its_digits() {
    let (tenth, one, binary_one) =
        ("3008 8006 03312e452d31", "3008 8006 03312e452b30", "3005 8003 800001");
    let fine = format!("301d 801b 03{}", hex(b"100000000000000000001.E-20"));
    let (binary_tenth, wide) = ("300b 8009 80c9 0ccccccccccccd", "300b 8009 8000 20000000000001");
    let [decimal, binary] =
        [10, 2].map(|base| format!("REAL (WITH COMPONENTS {{ ..., base ({base}) }})"));
    for (ty, default, itself, other) in [
        ("REAL", "{ mantissa 1, base 10, exponent -1 }", tenth, binary_tenth),
        ("REAL", "0.10", tenth, binary_tenth),
        ("REAL", "1", one, binary_one),
        ("REAL", "1.00000000000000000001", &fine, one),
        ("REAL", "1.00000000000000000001", &fine, binary_one),
        ("REAL", "{ mantissa 9007199254740993, base 2, exponent 0 }", wide, "3005 8003 803501"),
        (&decimal, "0.1", tenth, one),
        (&decimal, "1.00000000000000000001", &fine, one),
        (&binary, "0.1", binary_tenth, binary_one),
    ] {
        let (schema, _) = with_default(ty, default).load_with_warnings().unwrap();
        let (ty, itself, other) = (schema.get("T").unwrap(), unhex(itself), unhex(other));
        let sent = ty.decode::<Ber>(&itself).unwrap();
        assert_eq!(ty.decode::<Der>(&[0x30, 0]).unwrap(), sent, "{default}");
        assert_eq!(ty.encode::<Der>(&sent).unwrap(), [0x30, 0], "{default}");
        assert_eq!(kind(ty.decode::<Der>(&itself)), ErrorKind::NotCanonical, "{default}");
        assert_eq!(ty.encode::<Der>(&ty.decode::<Der>(&other).unwrap()).unwrap(), other);
    }
}

#[test]
fn the_importer_says_what_a_float_would_lose() {
    let fine = || with_default("SEQUENCE OF REAL", "{ 1.00000000000000000001 }");
    let error = fine().generate().unwrap_err().to_string();
    assert!(error.contains("no `f64` holds the REAL in this DEFAULT"), "{error}");
    let exact = fine().keep("T.d", Keep::Exact);
    let generated = exact.generate().unwrap();
    assert!(generated.code().contains("pub d: Vec<Real>,") && generated.warnings().is_empty());
    assert!(
        exact.memory(Memory::Heapless).generate().unwrap_err().to_string().contains("owned memory")
    );
    assert!(with_default("BOOLEAN", "TRUE").keep("T.d", Keep::Exact).generate().is_err());

    let generated = with_default("REAL", "0.1").generate().unwrap();
    assert!(generated.code().contains("pub d: f64,"));
    assert!(generated.warnings()[0].message().contains("--keep real=exact"));
}
