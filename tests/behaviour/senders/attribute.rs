//! The attribute `allow`.

use asn1_core::{Allow, Any, Asn1Decode, Asn1Encode, Der, Options, Uper, WithRaw};
use asn1_core_suite::unhex;

use super::derived;

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Fields {
    before: u8,
    #[asn1(allow(padded_numbers, sent_defaults), implicit = 0, default = 5)]
    loose: u8,
    after: u8,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(bits, allow(trailing_zeros, trailing_data))]
struct Usage {
    sign: bool,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
enum Name {
    Printable(#[asn1(string = printable, allow(characters))] String),
    Visible(#[asn1(string = visible)] String),
}

fn needs<T: asn1_core_suite::Message>(input: &str) -> Option<Allow> {
    derived::<Der, T>(Options::new(), input).unwrap_err().lifted_by()
}

#[test]
fn a_field_admits_its_faults_and_its_neighbours_do_not() {
    let fields = derived::<Der, Fields>(Options::new(), "300a 020101 80020005 020102").unwrap();
    assert_eq!(fields, Fields { before: 1, loose: 5, after: 2 });
    assert_eq!(fields.encode::<Der>(), Ok(unhex("3006 020101 020102")));
    assert_eq!(needs::<Fields>("300a 02020001 800106 020102"), Some(Allow::PADDED_NUMBERS));
    assert_eq!(needs::<Fields>("300a 020101 800106 02020002"), Some(Allow::PADDED_NUMBERS));
    assert_eq!(needs::<Fields>("3009 020101 8001ff 020102"), Some(Allow::UNSIGNED_INTEGERS));
}

#[test]
fn a_type_admits_its_faults_wherever_it_stands_and_no_further() {
    let usage = derived::<Der, Usage>(Options::new(), "0303 078000 ff").unwrap();
    assert_eq!(usage.encode::<Der>(), Ok(unhex("0302 0780")));
    assert!(derived::<Der, (Usage, u8)>(Options::new(), "3008 0303078000 020101").is_ok());
    assert_eq!(needs::<(Usage, u8)>("3008 0303078000 020101 ff"), Some(Allow::TRAILING_DATA));
}

#[test]
fn the_field_of_a_variant_admits_its_faults_and_a_with_raw_writes_them_again() {
    let name = derived::<Der, WithRaw<Name>>(Options::new(), "1301 2a").unwrap();
    assert_eq!(*name, Name::Printable("*".into()));
    assert_eq!(name.encode::<Der>(), Ok(unhex("1301 2a")));
    assert!((*name).encode::<Der>().is_err());
    assert_eq!(needs::<Name>("1a01 07"), Some(Allow::CHARACTERS));
}

#[test]
fn an_addition_is_ended_under_its_own_faults() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible, automatic_tags)]
    struct Grown {
        #[asn1(extension)]
        strict: Option<bool>,
        #[asn1(extension, allow(trailing_data))]
        loose: Option<bool>,
    }

    // The marker, a count of two, their presence bits, and an open type of two octets.
    let read = |input| derived::<Uper, Grown>(Options::new(), input);
    assert_eq!(read("81 40 a0 00 00"), Ok(Grown { strict: None, loose: Some(true) }));
    assert_eq!(read("81 80 a0 00 00").unwrap_err().lifted_by(), Some(Allow::TRAILING_DATA));
}

#[test]
fn the_faults_of_a_value_that_was_given_up_do_not_reach_what_follows() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open = u8, allow(bad_open_types))]
    enum Body {
        #[asn1(key = 1)]
        Fields(Fields),
        #[asn1(unknown)]
        Unknown(Any),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Carrier(u8, #[asn1(defined_by = 0)] Body, u8);

    let input = "300d 020101 3005 020101 8000 020107";
    let carrier = derived::<Der, Carrier>(Options::new(), input).unwrap();
    assert!(matches!(carrier, Carrier(1, Body::Unknown(_), 7)));
    assert_eq!(carrier.encode::<Der>(), Ok(unhex(input)));
    assert_eq!(
        needs::<Carrier>("300e 020101 3005 020101 8000 02020007"),
        Some(Allow::PADDED_NUMBERS)
    );
}
