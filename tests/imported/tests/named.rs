//! Imported types in XER and canonical PER, beside the interpreter.

use asn1_core::{Asn1Decode, Asn1Encode, Caper, Cxer, Oer};
use asn1_schema::Import;

include!(concat!(env!("OUT_DIR"), "/named.rs"));

#[test]
fn an_imported_type_has_the_names_and_the_times_of_its_schema() {
    let xml = "<Log-Book><day>2024-02-29</day><month>2024-02</month>\
        <breaks><pause>P1D</pause><pause>PT5M</pause></breaks><levels><Level-Of>7</Level-Of></levels>\
        <issuer>/ISO/1</issuer><inner><Level-Of>3</Level-Of></inner><id>1</id>\
        <value><Starts><DATE_TIME>2024-02-29T12:00:00</DATE_TIME></Starts></value></Log-Book>";
    let book = named::LogBook::decode::<Cxer>(xml.as_bytes()).unwrap();
    assert_eq!((book.day.year(), book.encode::<Cxer>().unwrap()), (2024, xml.into()));
    let schema = Import::new().text("named.asn", include_str!("../named.asn")).load().unwrap();
    let ty = schema.get("Log-Book").unwrap();
    let value = ty.decode::<Cxer>(xml.as_bytes()).unwrap();
    assert_eq!(book.encode::<Caper>(), ty.encode::<Caper>(&value));
    assert_eq!(book.encode::<Oer>(), ty.encode::<Oer>(&value));
    assert!(named::LogBook::decode::<Cxer>(xml.replace(">2024-02<", ">2024<").as_bytes()).is_err());
}
