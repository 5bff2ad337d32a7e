//! Members that `Import::keep` has wrapped. The bytes are worked out from X.690 and X.691.

use asn1_core::{Aper, Asn1Decode, Asn1Encode, Der, ErrorKind, Lazy, Options};
use bumpalo::Bump;

#[deny(warnings)]
mod owned {
    include!(concat!(env!("OUT_DIR"), "/kept_owned.rs"));
}

#[deny(warnings)]
mod arena {
    include!(concat!(env!("OUT_DIR"), "/kept_arena.rs"));
}

#[deny(warnings)]
mod in_place {
    include!(concat!(env!("OUT_DIR"), "/kept_heapless.rs"));
}

#[deny(warnings)]
mod exact {
    include!(concat!(env!("OUT_DIR"), "/kept_exact.rs"));
}

#[test]
fn exact_reals_keep_their_base_and_their_digits() {
    use exact::reals::{Reading, tenth};

    // In base 10: 1 and 0.5, which are not the defaults, and 0.1.
    let der = b"\x30\x18\x80\x06\x031.E+0\x81\x06\x035.E-1\x82\x06\x031.E-1";
    let reading = Reading::decode::<Der>(der).unwrap();
    assert_eq!(reading.encode::<Der>().unwrap(), der);
    assert_eq!(reading.share.unwrap().0, tenth());

    let defaults = Reading::decode::<Der>(b"\x30\x00").unwrap();
    assert_eq!(defaults.fine.to_string(), "1.00000000000000000001");
    assert_eq!(defaults.half.as_bytes(), b"\x80\xff\x01");
    assert!(Reading::decode::<Der>(b"\x30\x08\x82\x06\x032.E+0").is_err());
}

#[test]
fn the_components_of_an_exact_real_are_checked_to_its_last_digit() {
    let price = |text: &str| exact::reals::Price(text.parse().unwrap()).encode::<Der>().map(drop);
    let digits = "1234567890".repeat(5);
    assert_eq!(price(&format!("{digits}.01")), Ok(()));
    assert_eq!(price(&format!("{digits}.001")).unwrap_err().kind(), ErrorKind::Constraint);
}

#[test]
fn a_real_beyond_a_float_meets_the_ranges_that_it_is_in() {
    use exact::reals::{Positive, Share, Wide};

    let import = asn1_schema::Import::new().text("reals.asn", include_str!("../../reals.asn"));
    let (schema, _) = import.load_with_warnings().unwrap();
    for (number, expected) in [
        ("1e399", [false, true, true]),
        ("{ mantissa 1, base 2, exponent 1100 }", [false, true, true]),
        ("2", [false, true, true]),
        ("1e-999", [true, true, false]),
        ("{ mantissa 1, base 2, exponent -2000 }", [true, true, false]),
        ("-1e-999", [false; 3]),
        ("-1e999", [false; 3]),
    ] {
        let der = &number.parse::<asn1_core::Real>().unwrap().encode::<Der>().unwrap();
        let derived = [
            Share::decode::<Der>(der).is_ok(),
            Positive::decode::<Der>(der).is_ok(),
            Wide::decode::<Der>(der).is_ok(),
        ];
        let interpreted = ["Share", "Positive", "Wide"]
            .map(|it| schema.get(it).unwrap().decode::<Der>(der).is_ok());
        assert_eq!([derived, interpreted], [expected; 2], "{number}");
    }
}

/// Two elements: the first with two octets for its BOOLEAN, which is one too many.
const MESSAGE: &[u8] = b"\x02\x00\x01\x02\x80\x00\x00\x02\x02\xca\xfe";

#[test]
fn one_lazy_element_is_read_and_the_others_are_passed_on_unread() {
    let message = owned::kept::Message::decode::<Aper>(MESSAGE).unwrap();
    let [damaged, sound] = &message.0[..] else { panic!("{message:?}") };
    assert!(format!("{:?}", sound.value.get_from::<Aper>().unwrap()).ends_with("([202, 254])"));
    assert_eq!(damaged.value.get_from::<Aper>().unwrap_err().kind(), ErrorKind::TrailingData);
    assert_eq!(message.encode::<Aper>().unwrap(), MESSAGE);

    let bump = Bump::new();
    let borrowed: arena::kept::Message =
        Options::new().in_arena(&bump).decode::<Aper, _>(MESSAGE).unwrap();
    assert_eq!(borrowed.0[1].value.as_bytes().as_ptr(), MESSAGE[9..].as_ptr());
    assert_eq!(borrowed.encode::<Aper>().unwrap(), MESSAGE);
    let in_place = in_place::kept::Message::decode::<Aper>(MESSAGE).unwrap();
    assert_eq!(in_place.encode::<Aper>().unwrap(), MESSAGE);
}

#[test]
fn each_open_type_of_a_list_is_lazy_by_itself() {
    let der = b"\x30\x0b\x80\x01\x01\xa1\x06\x01\x01\x00\x01\x01\xff";
    let attribute = owned::kept::Attribute::decode::<Der>(der).unwrap();
    assert!(format!("{:?}", attribute.values[1].get_from::<Der>().unwrap()).ends_with("(true)"));
    assert_eq!(attribute.encode::<Der>().unwrap(), der);
}

#[test]
fn members_are_raw_lazy_secret_or_bytes_with_their_tags_and_constraints() {
    let der = b"\x30\x11\xa0\x03\x80\x01\xff\x81\x01\x05\xa2\x04\x04\x02\xca\xfe\x83\x01\x00";
    let mut signed = owned::kept::Signed::decode::<Der>(der).unwrap();
    assert_eq!((signed.body.flag, signed.body.as_bytes()), (true, &der[2..7]));
    assert_eq!(signed.level.get_from::<Der>().unwrap().0, 5);
    assert_eq!(signed.key.expose(), &[0xca, 0xfe]);
    assert_eq!(signed.inner, [0]);
    assert_eq!(signed.encode::<Der>().unwrap(), der);
    signed.level = Lazy::decode::<Der>(b"\x02\x01\x08").unwrap();
    assert_eq!(signed.level.get_from::<Der>().unwrap_err().kind(), ErrorKind::Constraint);

    let bump = Bump::new();
    let borrowed: arena::kept::Signed =
        Options::new().in_arena(&bump).decode::<Der, _>(der).unwrap();
    assert_eq!(borrowed.encode::<Der>().unwrap(), der);
    assert_eq!(in_place::kept::Signed::decode::<Der>(der).unwrap().encode::<Der>().unwrap(), der);
}

#[test]
fn a_lazy_member_ends_a_recursion_without_a_box() {
    let tree = owned::kept::Tree::decode::<Der>(b"\x30\x02\xa0\x00").unwrap();
    let next: Lazy<owned::kept::Tree> = tree.next.unwrap();
    assert_eq!(next.get_from::<Der>().unwrap(), owned::kept::LEAF);
}

#[test]
fn a_lazy_member_with_a_secret_inside_keeps_its_bytes_in_a_secret() {
    let der =
        b"\x30\x13\xa0\x11\xa0\x03\x80\x01\xff\x81\x01\x05\xa2\x04\x04\x02\xca\xfe\x83\x01\x00";
    let vault = owned::kept::Vault::decode::<Der>(der).unwrap();
    assert_eq!(vault.signed.get_from::<Der>().unwrap().key.expose(), &[0xca, 0xfe]);
    let storage: asn1_core::Secret<Vec<u8>> = vault.signed.into_storage();
    assert_eq!(storage.expose(), &der[2..]);
}
