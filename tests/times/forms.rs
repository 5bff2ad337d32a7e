//! Each form of a time, through the interpreter.

use asn1_core::{Cxer, ErrorKind, Xer};
use asn1_core_suite::{Rule, hex, unhex};

use crate::{decode, encode, schema, value};

/// The octets of these zeros and ones, between which spaces do not count.
fn bits(text: &str) -> Vec<u8> {
    let bits: Vec<u8> = text.bytes().filter(|bit| *bit != b' ').map(|bit| bit - b'0').collect();
    bits.chunks(8)
        .map(|octet| octet.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum())
        .collect()
}

fn time(settings: &str) -> String {
    format!("TIME (SETTINGS \"{settings}\")")
}

/// The bits are worked from X.691 32, the octets from X.696 29, and the contents from X.690 8.26.
/// OER's are `None` where they are those of DER with a length.
#[test]
fn each_type_has_its_form_in_ber_per_and_oer() {
    let months = "TIME ((SETTINGS \"Basic=Date Date=YM Year=Basic\") | (SETTINGS \"Basic=Date Date=YM Year=Proleptic\"))";
    let any = || "TIME".to_owned();
    for (ty, text, contents, uper, oer) in [
        ("DATE".into(), "2024-02-29", "20240229", "01 00000011 0001 11100", Some("0207e8021d")),
        (
            "DATE".into(),
            "1582-12-01",
            "15821201",
            "11 00000010 00000110 00101110 1011 00000",
            Some("02062e0c01"),
        ),
        ("TIME-OF-DAY".into(), "24:00:00", "240000", "11000 000000 000000", Some("180000")),
        (
            "DATE-TIME".into(),
            "2016-12-31T23:59:60",
            "20161231235960",
            "00 1011 1011 11110 10111 111011 111100",
            Some("0207e00c1f173b3c"),
        ),
        (
            "DURATION".into(),
            "P1Y40DT0S",
            "1Y40DT0S",
            "10010010 0 00001 1 00000001 00101000 0 000000",
            Some("92 0101 0128 0100"),
        ),
        (
            "DURATION".into(),
            "P2.50W",
            "2.50W",
            "00100001 0 000010 0 01 0 0000110001",
            Some("21 0102 0102 0132"),
        ),
        (months.into(), "2010-03", "2010-03", "00 0101 0010", Some("0207da03")),
        (time("Basic=Date Date=C Year=Basic"), "20C", "20C", "0010100", None),
        (
            time("Basic=Date Date=YD Year=Negative"),
            "-0004-366",
            "-0004-366",
            "00000001 11111100 101101101",
            None,
        ),
        (
            time("Basic=Date Date=Y"),
            "+12345",
            "+12345",
            "000011 00000010 00110000 00111001",
            Some("023039"),
        ),
        (
            time("Basic=Time Time=HM Local-or-UTC=LD"),
            "12:30-03:30",
            "12:30-03:30",
            "01100 011110 1 1 0011 011101",
            Some("0c1e ff2e"),
        ),
        (
            time("Basic=Time Time=HMSF3 Local-or-UTC=Z"),
            "01:02:03.004Z",
            "01:02:03.004Z",
            "00001 000010 000011 0 0000000100",
            Some("010203 0104"),
        ),
        (
            time("Basic=Rec-Interval Interval-type=D"),
            "R3/P1D",
            "R3/P1D",
            "1 00000001 00000011 00010000 0 00001",
            None,
        ),
        (any(), "2020-W53-7", "2020-W53-7", "001100 00 1111 110100 110", None),
        (any(), "12.5Z", "12.5Z", "011000 00000001 00000000 01100 0 0000000101", None),
        (
            any(),
            "2005-01-01T00+01",
            "2005-01-01T00+01",
            "100000 0110 00 0000 0000 00000 0 00010 00000 0 0 0001",
            None,
        ),
        (any(), "R/PT1H/12", "R/PT1H/12", "110011 0 00001000 0 00001 0 00000 01100", None),
        (any(), "19C/20C", "19C/20C", "100001 0000 0010011 0000 0010100", None),
    ] {
        let schema = schema(&ty);
        let t = schema.get("T").unwrap();
        let ours = value(t, text).expect(text);
        assert_eq!(ours.to_string(), format!("\"{text}\""));
        let tag = match &*ty {
            "DATE" => "1f1f",
            "TIME-OF-DAY" => "1f20",
            "DATE-TIME" => "1f21",
            "DURATION" => "1f22",
            _ => "0e",
        };
        let counted = [&[contents.len() as u8], contents.as_bytes()].concat();
        let der = [unhex(tag), counted.clone()].concat();
        for (rules, bytes) in
            [("der", der), ("uper", bits(uper)), ("oer", oer.map_or(counted, unhex))]
        {
            assert_eq!(hex(&encode(rules, t, &ours).unwrap()), hex(&bytes), "{text} in {rules}");
            assert_eq!(decode(rules, t, &bytes).as_ref(), Ok(&ours), "{text} in {rules}");
        }
        assert_eq!(t.encode::<Cxer>(&ours).unwrap(), format!("<T>{text}</T>").as_bytes());
    }
}

/// Each of the 53 rows of X.691's table, and damaged bytes of each, which are refused or are written again.
#[test]
fn every_kind_of_time_comes_back_from_every_rule() {
    let dates = [
        "19C",
        "-01C",
        "0001",
        "-0001",
        "2024-02",
        "+10000-02",
        "2024-02-29",
        "-0004-02-29",
        "2024-366",
        "+99999-001",
        "2020-W53",
        "-2020-W01",
        "2024-W09-4",
        "+12345-W01-1",
    ];
    let clocks = ["07", "07:08", "07:08:09", "07.5", "07:08.25", "07:08:09.123456789"];
    let clocks: Vec<_> = clocks
        .iter()
        .flat_map(|it| ["", "Z", "-09:30"].map(|zone| format!("{it}{zone}")))
        .collect();
    let both = [6, 7, 8, 9, 12, 13]
        .iter()
        .zip(clocks.iter().step_by(3))
        .map(|(date, clock)| format!("{}T{clock}", dates[*date]));
    let mut all: Vec<_> =
        dates.map(String::from).into_iter().chain(clocks.clone()).chain(both).collect();
    let intervals: Vec<_> = all
        .iter()
        .flat_map(|it| [format!("{it}/{it}"), format!("{it}/P1M"), format!("PT1.5M/{it}")])
        .chain(["P100Y".into()])
        .collect();
    all.extend(
        intervals.iter().flat_map(|it| ["", "R/", "R12/"].map(|before| format!("{before}{it}"))),
    );
    let (schema, mut random) = (schema("TIME"), fastrand::Rng::with_seed(32));
    let (t, mut rows) = (schema.get("T").unwrap(), std::collections::BTreeSet::new());
    for text in &all {
        let ours = value(t, text).expect(text);
        assert_eq!(t.decode::<Xer>(&t.encode::<Xer>(&ours).unwrap()).as_ref(), Ok(&ours));
        rows.insert(Rule::Uper.encode_value(t, &ours).unwrap()[0] >> 2);
        for rule in Rule::ALL {
            let mut bytes = rule.encode_value(t, &ours).unwrap();
            assert_eq!(rule.decode_value(t, &bytes).as_ref(), Ok(&ours), "{text} in {rule:?}");
            let at = random.usize(..bytes.len());
            bytes[at] ^= 1 << random.u8(..8);
            if let Ok(other) = rule.decode_value(t, &bytes) {
                let again = rule.encode_value(t, &other).unwrap();
                assert_eq!(rule.decode_value(t, &again), Ok(other));
                assert!(again == bytes || !rule.is("der cer coer"), "{text} in {rule:?}");
            }
        }
    }
    assert_eq!(rows.len(), 53);
}

#[test]
fn what_no_calendar_has_is_refused() {
    for (ty, texts) in [
        (
            "DATE",
            "2023-02-29 1900-02-29 2024-13-01 2024-04-31 2024-00-10 1581-12-31 20240229 2024-2-9 2024-060",
        ),
        ("TIME-OF-DAY", "24:00:01 12:60:00 12:00:61 12:00 12:00:00Z 12:00:00.5"),
        ("DATE-TIME", "2024-02-30T00:00:00 2024-02-29 2024-02-29T25:00:00"),
        (
            "DURATION",
            "P PT P1 P1H P1DT P01D P1.5DT1H P1W1D P1Y1W P1D1M -P1D R/P1D P99999999999999999999D",
        ),
        (
            "TIME",
            "2023-366 2021-W53 2024-W01-8 2024-02T12 12+16 12-00 +2024 -0000 R/12 12/12Z P1D/P1D 12.0000000000000000001",
        ),
    ] {
        let schema = schema(ty);
        for text in texts.split(' ').chain([""]) {
            let refusal = value(schema.get("T").unwrap(), text).expect_err(text);
            assert_eq!(refusal.kind(), ErrorKind::Malformed, "{text}");
        }
    }
    let date = schema("DATE");
    for (rules, bytes) in
        [("oer", "0207e7021d"), ("uper", "408780"), ("der", "1f1f083230323330323239")]
    {
        let refusal = decode(rules, date.get("T").unwrap(), &unhex(bytes)).unwrap_err();
        assert!(refusal.to_string().contains("no such day"), "{refusal}");
    }
}

/// X.690 11.9.
#[test]
fn canonical_rules_have_one_spelling_of_a_time() {
    let schema = schema("TIME");
    let t = schema.get("T").unwrap();
    for (other, canonical) in [
        ("12,5", "12.5"),
        ("12+01:00", "12+01"),
        ("12+01/13+01", "12+01/13"),
        ("P0Y1MT0H0S", "P1MT0S"),
    ] {
        let [other, canonical] =
            [other, canonical].map(|it| [&[0x0e, it.len() as u8], it.as_bytes()].concat());
        assert_eq!(encode("der", t, &decode("ber", t, &other).unwrap()), Ok(canonical));
        assert_eq!(decode("der", t, &other).unwrap_err().kind(), ErrorKind::NotCanonical);
    }
}

#[test]
fn settings_are_enforced_and_a_default_is_left_out() {
    let months = schema(&time("Basic=Date Date=YM"));
    assert_eq!(
        value(months.get("T").unwrap(), "2024-02-29").unwrap_err().kind(),
        ErrorKind::Constraint
    );
    let whole =
        schema("SEQUENCE { on DATE DEFAULT \"2024-02-29\", for DURATION DEFAULT \"P0Y1D\" }");
    let t = whole.get("T").unwrap();
    let given = decode("jer", t, br#"{"on":"2024-02-29","for":"P1D"}"#).unwrap();
    assert_eq!(encode("der", t, &given).unwrap(), [0x30, 0]);
    assert_eq!(decode("der", t, &[0x30, 0]), Ok(given));
}

/// X.690 8.21 and 8.22, X.691 26 and 27, X.696 23 and 24.
#[test]
fn an_iri_is_its_utf8_with_a_length() {
    for (ty, tag, text, faults) in [
        ("OID-IRI", "1f23", "/ISO/é/0", "ISO / /a/ //a /01 /a:b"),
        ("RELATIVE-OID-IRI", "1f24", "a-b/10", "/a a/ a//b 007"),
    ] {
        let schema = schema(ty);
        let t = schema.get("T").unwrap();
        let (ours, counted) =
            (value(t, text).unwrap(), [&[text.len() as u8], text.as_bytes()].concat());
        for rule in Rule::ALL {
            let tag = unhex(if rule.is("ber der cer") { tag } else { "" });
            let bytes = [tag, counted.clone()].concat();
            assert_eq!(rule.encode_value(t, &ours).as_ref(), Ok(&bytes), "{rule:?}");
            assert_eq!(rule.decode_value(t, &bytes).as_ref(), Ok(&ours));
        }
        assert_eq!(t.encode::<Xer>(&ours).unwrap(), format!("<T>{text}</T>").as_bytes());
        for fault in faults.split(' ').chain([""]) {
            assert_eq!(value(t, fault).expect_err(fault).kind(), ErrorKind::Constraint);
        }
    }
}
