//! A list that is left `Lazy` is searched without being stored.

use asn1_core::{Asn1Decode, Der, Integer, Lazy, Oer};
use asn1_core_suite::unhex;
use asn1_pkix::x509::CertificateList;

use crate::counting::allocations;

fn sequence(contents: &[u8]) -> Vec<u8> {
    [&[0x30, 0x84][..], &(contents.len() as u32).to_be_bytes(), contents].concat()
}

#[test]
fn finding_a_serial_in_a_crl_of_a_million_entries_allocates_nothing() {
    const FIRST: u32 = 0x0100_0000;
    let time = "170d 3236303130313030303030305a";
    let mut entry = unhex(&format!("3023 0204 00000000 {time} 300c 300a 0603551d15 04030a0101"));
    let mut entries = Vec::new();
    for serial in FIRST..FIRST + 1_000_000 {
        entry[4..8].copy_from_slice(&serial.to_be_bytes());
        entries.extend_from_slice(&entry);
    }
    let front = unhex(&format!("020101 3005 06032b6570 3000 {time}"));
    let tbs = sequence(&[front, sequence(&entries)].concat());
    let (der, last) = (sequence(&[tbs, unhex("3005 06032b6570 030100")].concat()), FIRST + 999_999);
    let serial = Integer::from(last);

    let (count, found) = allocations(|| {
        let crl = CertificateList::decode::<Der>(&der).unwrap();
        crl.find(&serial).unwrap().map(|entry| entry.serial_number == last)
    });
    assert_eq!((count, found), (0, Some(true)));
}

#[test]
fn a_list_without_a_length_is_passed_without_being_stored() {
    let oer = unhex("0203e8 0007*1000 ff");
    let (count, sum) = allocations(|| {
        let (list, _) = <(Lazy<Vec<u16>, &[u8]>, bool)>::decode::<Oer>(&oer).unwrap();
        list.iter_from::<Oer>().sum::<Result<u16, _>>()
    });
    assert_eq!((count, sum), (0, Ok(7000)));
}
