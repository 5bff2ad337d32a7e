//! XER through derived types.

use std::collections::BTreeMap;

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::{Message, unhex};

use crate::text;

/// Both strategies and every call write `xml`, and read it as `value`.
fn agree<R: Rules, T: Message>(value: &T, xml: &str) {
    assert_eq!(text(value.encode::<R>().unwrap()), xml);
    assert_eq!(text(value.encode::<Compact<R>>().unwrap()), xml);
    assert_eq!(value.encoded_len::<R>(), Ok(xml.len()));
    let mut exact = vec![0; xml.len()];
    assert_eq!(value.encode_to_slice::<R>(&mut exact), Ok(xml.len()));
    assert_eq!(text(exact), xml);
    assert_eq!(T::decode::<R>(xml.as_bytes()).as_ref(), Ok(value));
    let mut again = T::decode::<Compact<R>>(xml.as_bytes()).unwrap();
    again.decode_into::<R>(xml.as_bytes()).unwrap();
    assert_eq!(&again, value);
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
enum Mode {
    Slow,
    Fast,
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags, name = "T")]
struct Probe {
    #[asn1(range = ..)]
    id: i64,
    on: bool,
    key: Vec<u8>,
    mode: Mode,
    note: String,
    levels: Vec<Integer>,
}

#[test]
fn a_document_as_a_tester_keeps_it_gives_its_der() {
    let xml = r#"<?xml version="1.0" encoding="UTF-8"?>
<T><id>7</id> <on><true /></on> <key>CAFE</key> <mode><fast /></mode> <note>a&lt;b&amp;c</note>
<levels><INTEGER>1</INTEGER><INTEGER>2</INTEGER></levels></T>"#;
    let mut probe = Probe::decode::<Xer>(xml.as_bytes()).unwrap();
    let der = "301c8001078101ff8202cafe8301018405613c622663a506020101020102";
    assert_eq!(probe.encode::<Der>().unwrap(), unhex(der));
    (probe.note, probe.levels) = ("</note><x>&amp;".into(), Vec::new());
    let xml = "<T><id>7</id><on><true/></on><key>CAFE</key><mode><fast/></mode>\
        <note>&lt;/note&gt;&lt;x&gt;&amp;amp;</note><levels/></T>";
    agree::<Xer, _>(&probe, xml);
    let error = Probe::decode::<Xer>(xml.replace("fast", "rapid").as_bytes());
    assert_eq!(
        error.unwrap_err().to_string(),
        "Probe.mode: no item of the ENUMERATED has this identifier at line 1, column 51"
    );
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(name = "Level-Of")]
struct Level(u8);

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(open = u8)]
enum Setting {
    #[asn1(key = 1)]
    Level(Level),
    #[asn1(key = 2, string = ia5)]
    Name(String),
    #[asn1(key = 3)]
    Reset,
    #[asn1(key = 4)]
    Span { from: u8 },
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
struct Field {
    id: u8,
    #[asn1(defined_by = id)]
    value: Setting,
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
struct Lists {
    fields: Vec<Field>,
    #[asn1(xml_item = "mode")]
    named: Vec<Mode>,
    #[asn1(set_of)]
    modes: Vec<Mode>,
    #[asn1(each(string = printable))]
    words: [String; 1],
    map: BTreeMap<u8, bool>,
    inner: Containing<Box<Level>>,
    #[asn1(default = 3)]
    retries: u8,
}

#[test]
fn types_are_named_in_lists_open_types_and_strings_as_their_exported_schema_names_them() {
    let settings = [
        Setting::Level(Level(5)),
        Setting::Name("n".into()),
        Setting::Reset,
        Setting::Span { from: 1 },
    ];
    let lists = Lists {
        fields: (1..).zip(settings).map(|(id, value)| Field { id, value }).collect(),
        named: vec![Mode::Fast],
        modes: vec![Mode::Fast, Mode::Slow],
        words: ["w".into()],
        map: [(1, true)].into(),
        inner: Containing(Box::new(Level(9))),
        retries: 3,
    };
    let xml = "<Lists><fields>\
        <Field><id>1</id><value><Level-Of>5</Level-Of></value></Field>\
        <Field><id>2</id><value><IA5String>n</IA5String></value></Field>\
        <Field><id>3</id><value><NULL/></value></Field>\
        <Field><id>4</id><value><SEQUENCE><from>1</from></SEQUENCE></value></Field></fields>\
        <named><fast/></named><modes><fast/><slow/></modes>\
        <words><PrintableString>w</PrintableString></words>\
        <map><SEQUENCE><key>1</key><value><true/></value></SEQUENCE></map>\
        <inner><Level-Of>9</Level-Of></inner><retries>3</retries></Lists>";
    agree::<Cxer, _>(&lists, xml);
    let basic = xml.replace("<retries>3</retries>", "");
    assert_eq!(text(lists.encode::<Compact<Xer>>().unwrap()), basic);
    assert_eq!(
        Lists::decode::<Cxer>(basic.as_bytes()).unwrap_err().kind(),
        ErrorKind::NotCanonical
    );

    let schema = Export::new("M").with::<Lists>().to_schema().unwrap();
    let ty = schema.get("Lists").unwrap();
    assert_eq!(text(ty.encode::<Cxer>(&ty.decode::<Cxer>(xml.as_bytes()).unwrap()).unwrap()), xml);
    let alone = Setting::decode_for::<Xer>(&1, b"<Level-Of>5</Level-Of>");
    assert_eq!(alone, Ok(Setting::Level(Level(5))));
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
struct Signed {
    raw: WithRaw<Level>,
    modes: Lazy<Vec<Mode>>,
    each: Vec<Lazy<Mode>>,
    any: Any,
}

#[test]
fn kept_xml_is_the_contents_of_its_element() {
    let xml = "<Signed><raw> 5 </raw><modes> <slow/> <fast /> </modes><each><fast /><slow/></each>\
        <any><Level-Of>1</Level-Of></any></Signed>";
    let signed = Signed::decode::<Xer>(xml.as_bytes()).unwrap();
    assert_eq!((&*signed.raw, signed.raw.as_bytes()), (&Level(5), &b" 5 "[..]));
    assert_eq!(signed.modes.get(), Ok(vec![Mode::Slow, Mode::Fast]));
    assert_eq!(Vec::from_iter(signed.modes.iter()), [Ok(Mode::Slow), Ok(Mode::Fast)]);
    assert_eq!(signed.each[1].get(), Ok(Mode::Slow));
    assert_eq!(signed.any.decode_as::<Xer, Level>(), Ok(Level(1)));
    assert_eq!(text(signed.encode::<Xer>().unwrap()), xml);
    assert_eq!(signed.encode::<Cxer>().unwrap_err().kind(), ErrorKind::WrongRules);

    fn made<R: Rules>() -> Result<Signed, Error> {
        let (raw, any) = (WithRaw::new::<R>(Level(5))?, Any::from_value::<R>(&Level(1))?);
        Ok(Signed {
            raw,
            modes: Lazy::new::<R>(&vec![])?,
            each: vec![Lazy::new::<R>(&Mode::Fast)?],
            any,
        })
    }
    let xml = "<Signed><raw>5</raw><modes/><each><fast/></each><any><Level-Of>1</Level-Of></any></Signed>";
    assert_eq!(text(made::<Xer>().unwrap().encode::<Xer>().unwrap()), xml);
    let binary = made::<Der>().unwrap();
    let again = Signed::decode::<Xer>(&binary.encode::<Xer>().unwrap()).unwrap();
    assert_eq!(again.encode::<Der>(), binary.encode::<Der>());
}

#[test]
fn a_carriage_return_is_refused_in_canonical_xer_whatever_holds_it() {
    #[derive(Asn1Encode)]
    #[asn1(automatic_tags)]
    enum Held {
        Text(&'static str),
        Bytes(#[asn1(string = ia5)] Vec<u8>),
        Legacy(#[asn1(string = general)] Vec<u8>),
        Units(#[asn1(string = bmp)] Vec<u8>),
    }
    for held in
        [Held::Text("\r"), Held::Bytes(vec![13]), Held::Legacy(vec![13]), Held::Units(vec![0, 13])]
    {
        assert_eq!(held.encode::<Cxer>().unwrap_err().kind(), ErrorKind::Constraint);
        assert_eq!(held.encode::<Compact<Cxer>>().unwrap_err().kind(), ErrorKind::Constraint);
    }
}

#[test]
fn plain_digits_go_into_an_any_and_into_nothing_that_keeps_text() {
    let (xml, json) = (b"<OCTET_STRING>0500</OCTET_STRING>", br#""0500""#);
    for read in [Containing::<Any>::decode::<Xer>(xml), Containing::<Any>::decode::<Jer>(json)] {
        assert_eq!(read.unwrap().encode::<Der>().unwrap(), [4, 2, 5, 0]);
    }
    type Kept = Containing<WithRaw<Any>>;
    for refusal in [Kept::decode::<Xer>(xml), Kept::decode::<Jer>(json)] {
        assert!(refusal.unwrap_err().to_string().contains("does not tell their rules"));
    }
}

#[test]
fn the_instances_of_a_generic_type_agree_with_their_exported_module_by_xml_item() {
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    struct Boxed<T>(T);
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    struct Boxes(#[asn1(xml_item = "box")] Vec<Boxed<u8>>);

    let xml = "<Boxes><box>1</box></Boxes>";
    assert_eq!(text(Boxes(vec![Boxed(1)]).encode::<Cxer>().unwrap()), xml);
    let exported = Export::new("M").with::<Boxes>().to_schema().unwrap();
    let imported = asn1_schema::Import::new().text("m.asn", exported.to_asn1()).load().unwrap();
    for schema in [exported, imported] {
        assert!(schema.get("Boxes").unwrap().decode::<Cxer>(xml.as_bytes()).is_ok());
    }
}

/// X.693 9.5.
#[test]
fn canonical_xer_writes_a_group_that_has_only_its_defaults() {
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    #[asn1(automatic_tags)]
    struct More {
        #[asn1(default = 3)]
        retries: u8,
    }
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    #[asn1(automatic_tags, extensible)]
    struct T {
        id: u8,
        #[asn1(extension_group)]
        more: Option<More>,
    }
    let schema = Export::new("M").with::<T>().to_schema().unwrap();
    let ty = schema.get("T").unwrap();
    for (more, xml) in [
        (Some(More { retries: 3 }), "<T><id>1</id><retries>3</retries></T>"),
        (None, "<T><id>1</id></T>"),
    ] {
        agree::<Cxer, _>(&T { id: 1, more }, xml);
        assert_eq!(
            text(ty.encode::<Cxer>(&ty.decode::<Cxer>(xml.as_bytes()).unwrap()).unwrap()),
            xml
        );
    }
}
