//! Builds a message of information elements without writing a key or a criticality, and finds what
//! a received one lacks. `cargo run -p elements-example`

use asn1_core::{Aper, Asn1Decode, Asn1Encode, Error, InformationElements};

include!(concat!(env!("OUT_DIR"), "/depot.rs"));
use depot::*;

fn request() -> SetupRequest {
    SetupRequest::new(vec![
        SetupRequestIes::Vehicle(Vehicle::new(7)).into(),
        SetupRequestIes::Nickname(Nickname("Ada".into())).into(),
        SetupRequestIes::Lines(vec![4, 11].into()).into(),
        SetupRequestIes::Heartbeat(Heartbeat::S30).into(),
    ])
}

fn main() -> Result<(), Error> {
    let bytes = request().encode::<Aper>()?;
    println!("{} bytes: {bytes:02x?}", bytes.len());

    let mut received = SetupRequest::decode::<Aper>(&bytes)?;
    println!("from {:?}, called {:?}", received.vehicle(), received.nickname());

    // A receiver refuses the request if what it lacks has the criticality `reject`.
    received.protocol_ies.truncate(2);
    for (id, criticality) in received.protocol_ies.missing() {
        println!("without element {}: {criticality:?}", id.0);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use asn1_core::{Any, ErrorKind, ValueError};

    use super::*;

    /// The bytes are pycrate's.
    #[test]
    fn each_element_gets_its_key_and_its_criticality() {
        let expected = b"\x00\x00\x04\x00\x1b\x00\x02\x00\x07\x00\x52\x40\x05\x01\x00\x41\
            \x64\x61\x00\x66\x00\x03\x10\x04\x0b\x00\x15\x40\x01\x20";
        assert_eq!(request().encode::<Aper>().unwrap(), expected);
        assert_eq!(request().heartbeat(), Some(&Heartbeat::S30));
        let element = SetupRequestIes::Heartbeat(Heartbeat::S10);
        assert_eq!(element.presence(), Some(Presence::Mandatory));
    }

    #[test]
    fn a_request_says_which_elements_are_missing_and_which_are_repeated() {
        let whole = request().protocol_ies;
        assert_eq!(whole.missing().chain(whole.repeated()).count(), 0);
        let name = || SetupRequestIes::Nickname(Nickname("Ada".into())).into();
        let request = SetupRequest::new(vec![name(), name()]);
        let (reject, ignore) = (Criticality::Reject, Criticality::Ignore);
        let missing = Vec::from_iter(request.protocol_ies.missing());
        assert_eq!(missing, [(ID_VEHICLE, reject), (ID_LINES, reject), (ID_HEARTBEAT, ignore)]);
        assert!(request.protocol_ies.repeated().eq([(ID_NICKNAME, ignore)]));
        assert_eq!(request.vehicle(), None);
    }

    #[test]
    fn a_criticality_that_differs_from_the_table_is_no_error() {
        let mut request = request();
        request.protocol_ies[0].criticality = Criticality::Notify;
        assert_eq!(SetupRequest::decode::<Aper>(&request.encode::<Aper>().unwrap()), Ok(request));
    }

    #[test]
    fn an_unknown_value_is_not_sent_under_a_key_that_was_made_up() {
        let unknown = SetupRequestIes::Unknown(Any::from_value::<Aper>(&true).unwrap());
        assert_eq!(FieldSetupRequestIes::try_from(&unknown), Err(ValueError::NO_KEY));
        let error = SetupRequest::new(vec![unknown.into()]).encode::<Aper>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::KeyMismatch);
    }
}
