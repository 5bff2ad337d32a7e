//! The standard library's addresses, clock, deque and hash tables as fields.

use std::collections::{HashMap, HashSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use asn1_core::dynamic::Export;
use asn1_core::{
    Asn1Codec, Asn1Decode, Asn1Encode, Asn1Schema, Ber, Compact, Der, ErrorKind, GeneralizedTime,
    Jer, Oer, Options, Uper, max_encoded_len,
};
use asn1_core_suite::{Rule, unhex, with_rule};

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
struct Host {
    #[asn1(default = Ipv4Addr::LOCALHOST)]
    four: Ipv4Addr,
    six: Option<Ipv6Addr>,
    #[asn1(default = IpAddr::V6(Ipv6Addr::LOCALHOST))]
    either: IpAddr,
    #[asn1(default = UNIX_EPOCH)]
    seen: SystemTime,
    #[asn1(size = 0..=3, default = VecDeque::from([1, 2]))]
    octets: VecDeque<u8>,
    #[asn1(size = 0..=3)]
    flags: VecDeque<bool>,
    #[asn1(size = 0..=9, default = HashSet::from([1, 2]))]
    ports: HashSet<u8>,
    #[asn1(size = 0..=9, default = HashMap::from([(1, true)]))]
    open: HashMap<u8, bool>,
}

/// The same in the types that the case tables cover.
#[derive(Asn1Encode)]
#[asn1(automatic_tags)]
struct Plain {
    four: Option<[u8; 4]>,
    six: Option<[u8; 16]>,
    #[asn1(size = [4, 16])]
    either: Option<Vec<u8>>,
    seen: Option<GeneralizedTime>,
    #[asn1(size = 0..=3)]
    octets: Option<Vec<u8>>,
    #[asn1(size = 0..=3)]
    flags: Vec<bool>,
    #[asn1(size = 0..=9, set_of)]
    ports: Option<Vec<u8>>,
    #[asn1(size = 0..=9, set_of)]
    open: Option<Vec<(u8, bool)>>,
}

/// A deque whose elements wrap around the end of its buffer.
fn wrapped<T: Copy>(items: &[T]) -> VecDeque<T> {
    let mut deque = VecDeque::with_capacity(8);
    deque.extend(&items[1..]);
    deque.push_front(items[0]);
    assert!(!deque.as_slices().1.is_empty());
    deque
}

fn usual() -> Host {
    Host {
        four: Ipv4Addr::LOCALHOST,
        six: None,
        either: Ipv6Addr::LOCALHOST.into(),
        seen: UNIX_EPOCH,
        octets: wrapped(&[1, 2]),
        flags: VecDeque::new(),
        ports: [2, 1].into(),
        open: [(1, true)].into(),
    }
}

#[test]
fn everyday_types_have_the_bytes_of_what_they_stand_for_in_every_rule() {
    let host = Host {
        four: [192, 0, 2, 1].into(),
        six: Some([9; 16].into()),
        either: [192, 0, 2, 2].into(),
        seen: UNIX_EPOCH + Duration::from_millis(1500),
        octets: wrapped(&[3, 4, 5]),
        flags: wrapped(&[true, false, false]),
        ports: (0..9).collect(),
        open: (0..9).map(|port| (port, port < 4)).collect(),
    };
    let plain = Plain {
        four: Some([192, 0, 2, 1]),
        six: Some([9; 16]),
        either: Some(vec![192, 0, 2, 2]),
        seen: "19700101000001.5Z".parse().ok(),
        octets: Some(vec![3, 4, 5]),
        flags: vec![true, false, false],
        ports: Some((0..9).collect()),
        open: Some((0..9).map(|port| (port, port < 4)).collect()),
    };
    for &rule in Rule::ALL {
        let (bytes, mut reused) = (rule.encode(&plain).unwrap(), usual());
        assert_eq!(rule.encode(&host).as_ref(), Ok(&bytes), "{rule:?}");
        rule.decode_into(&mut reused, &bytes).unwrap();
        assert_eq!(reused, host, "{rule:?}");
        rule.decode_into(&mut reused, &rule.encode(&usual()).unwrap()).unwrap();
        assert_eq!(reused, usual(), "{rule:?}");
        assert!(bytes.len() <= with_rule!(rule, R => max_encoded_len::<R, Host>()), "{rule:?}");
    }
    let bytes = plain.encode::<Uper>().unwrap();
    assert_eq!(host.encode::<Compact<Uper>>().as_ref(), Ok(&bytes));
    assert_eq!(Host::decode::<Compact<Uper>>(&bytes).as_ref(), Ok(&host));
    let json = plain.encode::<Jer>().unwrap();
    assert_eq!(Host::decode::<Jer>(&host.encode::<Jer>().unwrap()).as_ref(), Ok(&host));
    assert_eq!(json[..60], host.encode::<Jer>().unwrap()[..60]);
}

#[test]
fn everyday_defaults_are_not_sent() {
    assert_eq!(usual().encode::<Der>().unwrap(), unhex("3002 a500"));
}

#[test]
fn an_address_of_either_kind_has_a_size_of_4_or_16() {
    let address = IpAddr::from([192, 0, 2, 1]);
    assert_eq!(address.encode::<Uper>().unwrap(), unhex("0c0000 2010"));
    assert_eq!(address.encode::<Oer>().unwrap(), unhex("04 c0000201"));
    assert_eq!(max_encoded_len::<Der, IpAddr>(), 18);
    let five = unhex("0405 c000020100");
    assert_eq!(IpAddr::decode::<Der>(&five).unwrap_err().kind(), ErrorKind::Constraint);
    assert_eq!(Ipv4Addr::decode::<Der>(&five).unwrap_err().kind(), ErrorKind::Constraint);
    let lenient = Options::new().lenient(true).decode::<Der, IpAddr>(&five);
    assert_eq!(lenient.unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(IpAddr::decode::<Ber>(&unhex("2480 0401c0 0403000201 0000")), Ok(address));
}

#[test]
fn the_clock_takes_any_offset_but_no_local_time() {
    let time = SystemTime::decode::<Ber>(b"\x18\x1319700101010000+0100");
    assert_eq!(time, Ok(UNIX_EPOCH));
    let error = SystemTime::decode::<Ber>(b"\x18\x0e19700101010000").unwrap_err();
    assert!(error.to_string().contains("a local time has no known offset"), "{error}");
    let late = UNIX_EPOCH + Duration::from_secs(1 << 39);
    assert_eq!(late.encode::<Der>().unwrap_err().kind(), ErrorKind::Constraint);
}

#[test]
fn a_hash_table_refuses_a_duplicate_and_names_it() {
    let error = HashSet::<u8>::decode::<Ber>(&unhex("3106 020107 020107")).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Duplicate, 5));
    let entries = unhex("3110 3006020107 0101ff 3006020107 010100");
    let error = HashMap::<u8, bool>::decode::<Ber>(&entries).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Duplicate, 10));
}

#[test]
fn everyday_types_are_exported_with_their_defaults() {
    let module = Export::new("Net").with::<Host>().to_schema().unwrap().to_asn1();
    let module = module.split_whitespace().filter(|word| !word.starts_with('['));
    let module = module.collect::<Vec<_>>().join(" ");
    for member in [
        "four OCTET STRING (SIZE (4)) DEFAULT '7F000001'H",
        "six OCTET STRING (SIZE (16)) OPTIONAL",
        "either OCTET STRING (SIZE (4 | 16)) DEFAULT '00000000000000000000000000000001'H",
        "seen GeneralizedTime DEFAULT \"19700101000000Z\"",
        "octets OCTET STRING (SIZE (0..3)) DEFAULT '0102'H",
        "flags SEQUENCE (SIZE (0..3)) OF BOOLEAN",
        "ports SET (SIZE (0..9)) OF INTEGER (0..255) DEFAULT { 1, 2 }",
        "open SET (SIZE (0..9)) OF SEQUENCE { key INTEGER (0..255), value BOOLEAN }",
    ] {
        assert!(module.contains(member), "{member}: {module}");
    }
}
