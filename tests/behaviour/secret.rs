//! A `Secret` is its value on the wire, and nowhere else. `tests/memory` watches what is freed.

use std::collections::BTreeMap;

use asn1_core::dynamic::Export;
use asn1_core::{
    Any, Asn1Codec, Asn1Decode, Asn1Encode, Asn1Schema, Ber, BitString, Der, ErrorKind, Integer,
    Secret, Uper, WithRaw, max_encoded_len,
};
use asn1_core_suite::unhex;

type Octets = Secret<Vec<u8>>;

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema, serde::Deserialize)]
#[asn1(automatic_tags)]
struct Login {
    #[asn1(string = numeric, size = 4, default = "0000")]
    pin: Secret<String>,
    #[asn1(range = 0..=15)]
    counter: Secret<Option<u8>>,
    #[asn1(size = 2, each(range = 0..=3))]
    digits: Secret<Vec<u16>>,
}

#[test]
fn a_secret_takes_the_attributes_of_its_value_and_has_its_bytes() {
    let login: Login =
        serde_json::from_str(r#"{"pin":"1234","counter":5,"digits":[1,2]}"#).unwrap();
    let der = unhex("3011 800431323334 810105 a206 020101 020102");
    assert_eq!(login.encode::<Der>().as_ref(), Ok(&der));
    assert_eq!(login.encode::<Uper>().unwrap(), [0xc8, 0xd1, 0x55, 0x80]);
    assert_eq!(max_encoded_len::<Uper, Login>(), 4);
    let mut reused = Login::decode::<Der>(&der).unwrap();
    assert_eq!(reused, login);
    reused.decode_into::<Uper>(&[0b00_11_00_00]).unwrap();
    assert_eq!((&**reused.pin.expose(), reused.counter.expose()), ("0000", &None));
    assert_eq!(reused.encode::<Uper>().unwrap(), [0b00_11_00_00]);
    let module = Export::new("Card").with::<Login>().to_schema().unwrap().to_asn1();
    assert!(module.contains("NumericString (SIZE (4)) DEFAULT \"0000\""), "{module}");
}

#[test]
fn what_is_stored_in_a_secret_is_neither_printed_nor_serialized() {
    let number = Integer::<Octets>::decode::<Der>(b"\x02\x01\x2a").unwrap();
    let bits = BitString::<Octets>::decode::<Der>(b"\x03\x02\x00\x2a").unwrap();
    let any = Any::<Octets>::decode::<Der>(b"\x02\x01\x2a").unwrap();
    let lent = Integer::from_signed_bytes(&number.clone().into_storage()).unwrap().to_string();
    assert_eq!(
        format!("{number} {number:?} {bits} {bits:?} {lent}"),
        "Secret(..) Integer(Secret(..)) Secret(..) BitString(Secret(..)) Secret(..)"
    );
    assert!(!format!("{any:?}").contains("42"));
    assert_eq!(number.borrowed().to_string(), "42");
    for json in
        [serde_json::to_string(&number), serde_json::to_string(&bits), serde_json::to_string(&any)]
    {
        assert!(json.unwrap_err().to_string().contains("stored in a `Secret`"));
    }
    assert_eq!(serde_json::from_str::<Integer<Octets>>("\"42\"").unwrap(), number);
}

#[test]
fn a_secret_beside_a_plain_storage_is_no_reason_to_refuse_it() {
    assert!(<(Octets, WithRaw<bool>)>::decode::<Der>(&unhex("3006 04012a 0101ff")).is_ok());
}

#[test]
fn a_map_of_secrets_keeps_each_value_with_its_key_and_refuses_a_duplicate() {
    type Map = BTreeMap<u8, (Option<Secret<u8>>,)>;
    let entries = "3005020109 3000 3008020105 3003020132 3008020101 300302010a";
    let map = Map::decode::<Ber>(&unhex(&format!("311b {entries}"))).unwrap();
    assert_eq!(map, [(1, (Some(10.into()),)), (5, (Some(50.into()),)), (9, (None,))].into());
    let error = Map::decode::<Ber>(&unhex(&format!("3122 {entries} 3005020109 3000"))).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Duplicate, 29));
}
