use asn1_core::{
    Asn1Decode, Asn1Encode, BitString, Cer, Containing, Der, GeneralizedTime, Integer, Oid, UtcTime,
};
use asn1_core_suite::{Folder, hex};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Broad {
    flag: bool,
    negative: i16,
    wide: u128,
    big: Integer,
    nothing: (),
    mode: Mode,
    id: Oid,
    octets: Vec<u8>,
    bits: BitString,
    usage: Usage,
    utf8: String,
    #[asn1(string = ia5)]
    ia5: String,
    #[asn1(string = printable)]
    printable: String,
    #[asn1(string = numeric)]
    numeric: String,
    #[asn1(string = visible)]
    visible: String,
    #[asn1(string = teletex)]
    teletex: String,
    #[asn1(string = bmp)]
    bmp: String,
    #[asn1(string = universal)]
    universal: String,
    utc: UtcTime,
    generalized: GeneralizedTime,
    #[asn1(implicit = 1000)]
    implicit: u8,
    #[asn1(explicit = application(31))]
    explicit: Option<bool>,
    #[asn1(implicit = private(2), default = 5)]
    defaulted: u8,
    choice: Choice,
    set: Set,
    #[asn1(set_of)]
    sorted: Vec<u16>,
    containing: Containing<u8>,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
enum Mode {
    Fast = 300,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Usage {
    first: bool,
    #[asn1(bit = 9)]
    last: bool,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
enum Choice {
    Nothing,
    Number(u8),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Set(String, bool);

/// The value of [`broad`], in the notation of `openssl asn1parse -genconf`.
const NOTATION: &str = "\
asn1 = SEQUENCE:broad
[broad]
flag = BOOLEAN:TRUE
negative = INTEGER:-129
wide = INTEGER:0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
big = INTEGER:-1234567890123456789012345678901234567890123
nothing = NULL
mode = ENUMERATED:300
id = OID:2.999.840.113549
octets = OCTETSTRING:abc
bits = FORMAT:BITLIST,BITSTRING:0,2
usage = FORMAT:BITLIST,BITSTRING:9
utf8 = FORMAT:UTF8,UTF8:né
ia5 = IA5:a@b
printable = PRINTABLE:A-1
numeric = NUMERIC:1 2
visible = VISIBLE:x~
teletex = FORMAT:UTF8,T61:né
bmp = FORMAT:UTF8,BMP:€
universal = FORMAT:UTF8,UNIV:𝄞
utc = UTCTIME:491231235959Z
generalized = GENTIME:20500101000000.25Z
implicit = IMPLICIT:1000,INTEGER:200
explicit = EXPLICIT:31A,BOOLEAN:FALSE
defaulted = IMPLICIT:2P,INTEGER:6
choice = IMPLICIT:1,INTEGER:4
set = SET:set
sorted = SET:sorted
containing = OCTWRAP,INTEGER:7
[set]
text = UTF8:z
flag = BOOLEAN:TRUE
[sorted]
long = INTEGER:256
short = INTEGER:3
";

fn broad() -> Broad {
    Broad {
        flag: true,
        negative: -129,
        wide: u128::MAX,
        big: "-1234567890123456789012345678901234567890123".parse().unwrap(),
        nothing: (),
        mode: Mode::Fast,
        id: "2.999.840.113549".parse().unwrap(),
        octets: b"abc".to_vec(),
        bits: "101".parse().unwrap(),
        usage: Usage { first: false, last: true },
        utf8: "né".into(),
        ia5: "a@b".into(),
        printable: "A-1".into(),
        numeric: "1 2".into(),
        visible: "x~".into(),
        teletex: "né".into(),
        bmp: "€".into(),
        universal: "𝄞".into(),
        utc: "491231235959Z".parse().unwrap(),
        generalized: "20500101000000.25Z".parse().unwrap(),
        implicit: 200,
        explicit: Some(false),
        defaulted: 6,
        choice: Choice::Number(4),
        set: Set("z".into(), true),
        sorted: vec![3, 256],
        containing: Containing(7),
    }
}

#[test]
#[ignore = "needs openssl"]
fn openssl_writes_the_same_der_for_the_same_value() {
    let folder = Folder::new();
    folder.write("value.cnf", NOTATION);
    let theirs = folder.openssl("asn1parse -genconf value.cnf -noout -out -");
    assert_eq!(hex(&broad().encode::<Der>().unwrap()), hex(&theirs));
    assert_eq!(Broad::decode::<Der>(&theirs).unwrap(), broad());
}

#[test]
#[ignore = "needs openssl"]
fn openssl_reads_the_values_in_our_der_and_cer() {
    let folder = Folder::new();
    let value = Broad { octets: vec![b'a'; 1001], ..broad() };
    let segments = format!("OCTET STRING :{} ", "a".repeat(1000));
    for (bytes, segmented) in [(value.encode::<Der>(), false), (value.encode::<Cer>(), true)] {
        folder.write("value", bytes.unwrap());
        let text = folder.openssl("asn1parse -inform DER -in value");
        let text = String::from_utf8_lossy(&text).split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(text.contains(&segments), segmented);
        for expected in [
            "INTEGER :-81",
            "ENUMERATED :012C",
            "OBJECT :2.999.840.113549",
            "UTF8STRING :né",
            "PRINTABLESTRING :A-1",
            "UTCTIME :491231235959Z",
            "GENERALIZEDTIME :20500101000000.25Z",
            "prim: cont [ 1000 ]",
            "cons: appl [ 31 ]",
            "prim: priv [ 2 ]",
            "OCTET STRING [HEX DUMP]:020107",
        ] {
            assert!(text.contains(expected), "no `{expected}` in {text}");
        }
    }
}
