//! Every way of encoding gives the same bytes.

use asn1_core::ErrorKind;

use crate::random::{Sample, rounds};
use crate::samples::for_samples;

for_samples!(every_buffer_gets_the_same_bytes, reals Reals, kept Kept);
fn every_buffer_gets_the_same_bytes<T: Sample>() {
    rounds(40, |s| {
        let ((value, bytes), rule) = (s.message::<T>(), s.rule);
        assert_eq!(rule.encoded_len(&value), Ok(bytes.len()), "{rule:?} {value:?}");

        for spare in [0, s.rng.usize(1..=20), 4096] {
            let mut buffer = vec![s.pick(&[0x55, 0xff]); bytes.len() + spare];
            assert_eq!(rule.encode_to_slice(&value, &mut buffer), Ok(bytes.len()), "{rule:?}");
            assert_eq!(buffer[..bytes.len()], bytes, "{rule:?}, {spare} to spare, {value:?}");
        }
        for room in [bytes.len() - 1, s.rng.usize(..bytes.len())] {
            let error = rule.encode_to_slice(&value, &mut vec![0; room]).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::BufferFull, "{rule:?}, {room} bytes, {value:?}");
        }

        let front = s.octets(0..=9);
        let mut out = front.clone();
        rule.encode_to(&value, &mut out).unwrap();
        assert_eq!(out, [front, bytes].concat(), "{rule:?} {value:?}");
    });
}
