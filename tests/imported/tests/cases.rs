//! Every row of `cases.tsv`, through the types imported from `cases.asn`.

use std::fmt::Debug;

use asn1_core::{Aper, Asn1Encode, Ber, Cer, DecodeOwned, Der, Oer, Rules, UnknownAdditions, Uper};

#[path = "../../support/hex.rs"]
mod hex;

use cases_auto::{
    BoxModeOld, BoxPickOld, BoxRecOld, Carrier, Flag, Kinds, ModeOld, Nothing, Octets, PickOld, U8,
};
use hex::{hex, unhex};

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

type Row = (&'static str, &'static str, fn() -> Result<(), String>);

const ROWS: &[Row] = include!(concat!(env!("OUT_DIR"), "/rows.rs"));

enum Expected<T> {
    Refused,
    /// The bytes decode to this value.
    Read(T),
    /// The same, and the value encodes to the bytes.
    Written(T),
    /// The bytes come from a newer version of the type, and decode to a value that passes this.
    Newer(fn(&T) -> bool),
}

/// The importer writes no value of an open type.
fn carrier(value: &str) -> Carrier {
    let (id, body) = match value {
        "{ id 1, lead TRUE, body Flag : TRUE }" => (1, Kinds::Flag(Flag(true))),
        "{ id 2, lead TRUE, body Nothing : NULL }" => (2, Kinds::Nothing(Nothing(()))),
        "{ id 3, lead TRUE, body Octets : '0000'H }" => (3, Kinds::Octets(Octets(vec![0, 0]))),
        "{ id 3, lead TRUE, body Octets : 16382 octets of 0xAB }" => {
            (3, Kinds::Octets(Octets(vec![0xab; 16382])))
        }
        _ => panic!("no value for {value}"),
    };
    Carrier { id: U8(id), lead: true, body }
}

fn keeps_additions(value: &BoxRecOld) -> bool {
    value.rec.a && value.rec.unknown != <UnknownAdditions>::default() && value.tail == 77
}

fn keeps_alternative(value: &BoxPickOld) -> bool {
    matches!(value, BoxPickOld { pick: PickOld::Unknown(_), tail: 77 })
}

fn keeps_item(value: &BoxModeOld) -> bool {
    matches!(value, BoxModeOld { mode: ModeOld::Unknown(_), tail: 77 })
}

/// Rust tells apart what ASN.1 does not: a SET OF's order, zeros after named bits, NaN. DER does not.
fn is_same<T: Asn1Encode + PartialEq>(first: &T, second: &T) -> bool {
    first == second || first.encode::<Der>().is_ok_and(|der| second.encode::<Der>() == Ok(der))
}

fn writes<T: Asn1Encode, R: Rules>(value: &T, bytes: &[u8]) -> Result<(), String> {
    let written = value.encode::<R>().map_err(|error| error.to_string())?;
    if written == bytes { Ok(()) } else { Err(format!("wrote {}", hex(&written))) }
}

fn check<T: DecodeOwned + Asn1Encode + PartialEq + Debug, R: Rules>(
    expected: Expected<T>,
    runs: &str,
) -> Result<(), String> {
    let bytes = unhex(runs);
    match (T::decode::<R>(&bytes), expected) {
        (Err(_), Expected::Refused) => Ok(()),
        (Err(error), _) => Err(error.to_string()),
        (Ok(read), Expected::Read(value)) if is_same(&read, &value) => Ok(()),
        (Ok(read), Expected::Written(value)) if is_same(&read, &value) => {
            writes::<T, R>(&value, &bytes)
        }
        // `Ber` writes no indefinite length, so such a row cannot come back as it was sent.
        (Ok(read), Expected::Newer(holds)) if holds(&read) && runs.starts_with("3080") => Ok(()),
        (Ok(read), Expected::Newer(holds)) if holds(&read) => writes::<T, R>(&read, &bytes),
        (Ok(read), _) => Err(format!("read {read:?}")),
    }
}

#[test]
fn the_imported_types_give_the_bytes_and_values_of_every_row() {
    assert_eq!(ROWS.len(), 564);
    let wrong: Vec<_> = ROWS
        .iter()
        .filter_map(|(name, rule, check)| Some(format!("{name} ({rule}): {:.300}", check().err()?)))
        .collect();
    assert!(wrong.is_empty(), "{} rows:\n{}", wrong.len(), wrong.join("\n"));
}
