//! What version 0.1.0 wrote still opens. Its command made the files in `release`: `small.rs` of
//! `small.asn`, and of `constraints.asn` the blob and those messages whose bytes were wrong.

use asn1_core::dynamic::{Schema, Type};
use asn1_core::{Asn1Decode, Asn1Encode, Der, Oer, Uper};

use super::{cells, constraints, load};
use crate::hex::{hex, unhex};

include!("release/blob.rs");
include!("release/small.rs");

const MESSAGES: &str = include_str!("release/messages.tsv");

fn assert_reads(ty: Type<'_>, [name, _, der, uper, oer]: [&str; 5]) {
    for value in [ty.decode::<Uper>(&unhex(uper)), ty.decode::<Oer>(&unhex(oer))] {
        assert_eq!(hex(&ty.encode::<Der>(&value.expect(name)).unwrap()), der, "{name}");
    }
}

#[test]
fn a_blob_of_format_1_reads_what_its_release_wrote() {
    assert_eq!(SCHEMA[4], 1);
    let schema = Schema::from_bytes(SCHEMA).unwrap();
    cells(MESSAGES).for_each(|row| assert_reads(schema.get(row[0]).unwrap(), row));
}

#[test]
fn a_type_with_one_flat_constraint_reads_what_the_release_wrote() {
    for row in cells(MESSAGES) {
        let schema = load(&format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN T ::= {} END", row[1]));
        assert_reads(schema.get("T").unwrap(), row);
    }
}

#[test]
fn a_real_of_base_10_is_read_in_base_2_too() {
    let read = constraints::Decimal::decode::<Der>(&unhex("090980c90ccccccccccccd"));
    assert_eq!(read.unwrap().0, 0.1);
}

#[test]
fn rust_that_the_release_generated_reads_and_writes_its_messages() {
    use small::{Reading, ReadingMode, Ten};
    let value =
        Reading { level: Ten(3), port: 5, site: "AD".into(), gain: 1.5, mode: ReadingMode::On };
    let (der, uper) = (unhex("300f80010381010582024144830380ff03"), unhex("1c260701fe06"));
    assert_eq!(Reading::decode::<Der>(&der).unwrap(), value);
    assert_eq!(Reading::decode::<Uper>(&uper).unwrap(), value);
    assert_eq!((value.encode::<Der>().unwrap(), value.encode::<Uper>().unwrap()), (der, uper));
    // X.696 8.2.7: `level` has the one octet of its parent, where the release sent a length too.
    assert_eq!(hex(&value.encode::<Oer>().unwrap()), "0003050241440380ff03");
}

#[test]
fn a_marker_on_a_plain_integer_reads_the_oer_of_the_release() {
    #[derive(Asn1Decode)]
    struct Reading {
        #[asn1(range(0..=5, extensible))]
        level: u8,
    }
    assert_eq!(Reading::decode::<Oer>(&unhex("0103")).unwrap().level, 3);
}

#[test]
fn a_size_and_an_alphabet_on_one_type_keep_the_marker_that_the_release_kept_through_a_name() {
    #[derive(Asn1Decode)]
    #[asn1(string = ia5, size(1..=4, extensible), alphabet = 'A'..='D')]
    struct Site(String);
    // X.691 30.4: the extension bit, then a size of 2 and two characters.
    assert_eq!(Site::decode::<Uper>(&unhex("26")).unwrap().0, "AD");
}
