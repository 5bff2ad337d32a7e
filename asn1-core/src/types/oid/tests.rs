use alloc::{format, string::ToString, vec::Vec};

use super::contents::is_valid_plain;
use super::*;
use crate::types::seeded;

#[test]
fn dotted_text_and_contents_match_x690() {
    let edges = b"\x2a\x00\x7f\x81\x00\xff\x7f\x81\x80\x00\x90\x80\x80\x80\x00";
    for (text, contents) in [
        ("2.999.1", &b"\x88\x37\x01"[..]),
        ("2.40", b"\x78"),
        ("2.48", b"\x81\x00"),
        ("1.39", b"\x4f"),
        ("0.0", b"\x00"),
        ("1.2.0.127.128.16383.16384.4294967296", edges),
    ] {
        assert_eq!(text.parse::<Oid>().unwrap().as_bytes(), contents);
        assert_eq!(Oid::from_bytes(contents).unwrap().to_string(), text);
    }
    assert_eq!(format!("{:?}", crate::relative_oid!("999.1")), "RelativeOid(999.1)");
}

#[test]
fn an_arc_has_at_most_128_bits() {
    let mut contents = [0xff; 19];
    (contents[0], contents[18]) = (0x83, 0x7f);
    assert_eq!(RelativeOid::from_arcs([u128::MAX]).unwrap().as_bytes(), contents);
    assert_eq!(u128::MAX.to_string().parse::<RelativeOid>().unwrap().as_bytes(), contents);
    assert!(Oid::from_bytes(contents).unwrap().arcs().eq([2, u128::MAX - 80]));
    assert!(Oid::from_arcs([2, u128::MAX - 79]).is_err());
    assert!(!is_valid(&[&[0x81], &contents[..]].concat()));
    contents[0] = 0x84;
    assert!(!is_valid(&contents));
    assert!("340282366920938463463374607431768211456".parse::<RelativeOid>().is_err());
}

#[test]
fn what_names_no_identifier_is_refused() {
    for text in ["", "1", "3.1", "1.40", "1..2", "1.2.", ".1.2", "1.02", "1.+2", "1.2 ", "1.a"] {
        assert!(text.parse::<Oid>().is_err(), "{text}");
    }
    for contents in [&b""[..], b"\x2a\x80\x01", b"\x80\x01", b"\x2a\x81"] {
        assert!(Oid::from_bytes(contents).is_err());
    }
    assert!(RelativeOid::from_arcs([]).is_err());
}

#[test]
fn identifiers_are_ordered_by_arcs_and_not_by_octets() {
    assert!(crate::oid!("1.2.16383") < crate::oid!("1.2.16384"));
    let child: Oid = crate::oid!("1.2.0").into();
    assert!(crate::oid!("1.2") < child);
}

#[test]
fn the_fast_check_agrees_with_the_plain_one() {
    const OCTETS: [u8; 8] = [0, 1, 0x2a, 0x7f, 0x80, 0x81, 0x82, 0xff];
    let mut next = seeded(3);
    for _ in 0..100_000 {
        let contents: Vec<u8> = (0..next() % 13).map(|_| OCTETS[next() as usize % 8]).collect();
        assert_eq!(is_valid(&contents), is_valid_plain(&contents), "{contents:x?}");
    }
}
