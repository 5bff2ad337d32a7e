//! The order of a SET OF in the canonical rules, against a plain sort.

use asn1_core_suite::tlv::{indefinite, tlv};
use asn1_core_suite::{Rule, hex};

use crate::random::rounds;
use crate::samples::Bag;

#[test]
fn a_set_of_is_sorted_by_its_encodings_in_every_buffer() {
    rounds(120, |s| {
        let rule = s.rule;
        let (count, size) = s.pick(&[(3, 2), (8, 3), (8, 300), (40, 1), (40, 140), (300, 4)]);
        let mut strings: Vec<Vec<u8>> =
            s.list(0..=count, |s| s.list(0..=size, |s| s.pick(&[0, 1, 0x80, 0xff])));
        match s.rng.u8(..6) {
            0 => strings.sort_by_key(|string| (string.len(), string.clone())),
            1 => strings.sort_by_key(|string| std::cmp::Reverse((string.len(), string.clone()))),
            _ => {}
        }

        let identifier: &[u8] = if rule.is("oer coer") { &[] } else { &[4] };
        let mut encodings: Vec<_> = strings.iter().map(|string| tlv(identifier, string)).collect();
        if rule.is("der cer coer") {
            encodings.sort();
        }
        let expected = match rule {
            Rule::Ber | Rule::Der => tlv(&[0x31], &encodings.concat()),
            Rule::Cer => indefinite(&[0x31], &encodings.concat()),
            _ if rule.is("oer coer") => {
                let count = (strings.len() as u16).to_be_bytes();
                [tlv(&[], &count[usize::from(count[0] == 0)..]), encodings.concat()].concat()
            }
            // PER keeps the order, as it does that of a SEQUENCE OF.
            _ => rule.encode(&strings).unwrap(),
        };

        let bag = Bag(strings);
        assert_eq!(hex(&rule.encode(&bag).unwrap()), hex(&expected), "{rule:?}");
        for spare in [0, 7, 2 * expected.len()] {
            let mut buffer = vec![0; expected.len() + spare];
            assert_eq!(rule.encode_to_slice(&bag, &mut buffer), Ok(expected.len()));
            assert!(buffer.starts_with(&expected), "{rule:?}, {spare} to spare, {bag:?}");
        }
        assert!(rule.decode::<Bag<Vec<u8>>>(&expected).is_ok(), "{rule:?} {bag:?}");
    });
}
