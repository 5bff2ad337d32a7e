//! Messages as real senders write them, in types that have only what these messages need.

use asn1_core::{Allow, Asn1Decode, Asn1Encode, Ber, Der, Jer, Oid, Uper};
use asn1_core_suite::unhex;

use super::{allowing, derived};

fn needs<T: std::fmt::Debug>(result: Result<T, asn1_core::Error>, words: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_paging_message_is_read_out_of_its_transport_block() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(choice, automatic_tags)]
    enum Pcch {
        Paging {
            records: Option<()>,
            system_info_modification: Option<()>,
            etws: Option<()>,
            more: Option<()>,
        },
        MessageClassExtension,
    }

    let paging =
        Pcch::Paging { records: None, system_info_modification: Some(()), etws: None, more: None };
    assert_eq!(derived::<Uper, _>(allowing(Allow::TRAILING_DATA), "20000000"), Ok(paging));
}

#[test]
fn padding_names_its_fault() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Record(#[asn1(implicit = 0)] i64, Option<()>);

    needs(
        derived::<Der, Record>(allowing(Allow::NONE), "3003 800105 ffffff"),
        "Allow::TRAILING_DATA",
    );
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct VarBind {
    name: Oid,
    value: Syntax,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
enum Syntax {
    Integer(#[asn1(range = -2147483648..=2147483647)] i64),
    Identifier(Oid),
    #[asn1(implicit = application(1))]
    Counter(u32),
}

#[test]
fn the_faults_of_snmp_agents_are_admitted_one_by_one() {
    let read = |fault, input| derived::<Ber, VarBind>(allowing(fault), input);
    let counter = "3010 06082b06010201010200 4104b39961ed";
    needs(read(Allow::NONE, counter), "Allow::UNSIGNED_INTEGERS");
    assert_eq!(read(Allow::UNSIGNED_INTEGERS, counter).unwrap().value, Syntax::Counter(0xb39961ed));

    let padded = read(Allow::PADDED_NUMBERS, "300e 06092b060104018081fe48 02010c").unwrap();
    assert_eq!(padded.name.to_string(), "1.3.6.1.4.1.32584");

    let empty = read(Allow::EMPTY_VALUES, "300c 06082b06010201010200 0600").unwrap();
    assert_eq!(empty.value, Syntax::Identifier("0.0".parse().unwrap()));

    let large = read(Allow::CONSTRAINTS, "3011 06082b06010201010200 020500df650913").unwrap();
    let json = allowing(Allow::CONSTRAINTS).encode::<Jer, _>(&large.value).unwrap();
    assert_eq!(json, br#"{"integer":3747940627}"#);
}

#[test]
fn admitting_other_faults_leaves_a_negative_number_negative() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(range = 0..=255)]
    struct PathLength(i16);

    let others = allowing(Allow::PADDED_NUMBERS | Allow::TRAILING_ZEROS | Allow::CONSTRAINTS);
    assert_eq!(derived::<Der, _>(others, "0201ff"), Ok(PathLength(-1)));
    assert!(derived::<Der, u8>(others, "0201ff").is_err());
}

#[test]
fn a_stray_character_is_read_and_shown() {
    let options = allowing(Allow::CHARACTERS);
    let name = derived::<Der, asn1_core_suite::cases::Printable>(options, "1305 6162213132");
    assert_eq!(options.encode::<Jer, _>(&name.unwrap()).unwrap(), br#""ab!12""#);
}

#[test]
fn a_passport_tag_is_read() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(implicit = application(0))]
    struct Common {
        #[asn1(implicit = application(1))]
        version: Vec<u8>,
        #[asn1(implicit = application(28))]
        groups: Vec<u8>,
    }

    let read = derived::<Ber, _>(allowing(Allow::LONG_TAGS), "600b 5f010430313037 5c026175");
    assert_eq!(read, Ok(Common { version: b"0107".into(), groups: vec![0x61, 0x75] }));
}

#[test]
fn members_out_of_order_are_written_in_order() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    struct Token {
        #[asn1(implicit = 0)]
        id: i64,
        #[asn1(implicit = 2)]
        expires: Option<i64>,
        #[asn1(implicit = 3, default = false)]
        revoked: bool,
    }

    let token = derived::<Ber, Token>(allowing(Allow::MEMBER_ORDER), "3009 800101 8301ff 820109");
    assert_eq!(token.unwrap().encode::<Der>(), Ok(unhex("3009 800101 820109 8301ff")));
}
