//! Lengths that a 32-bit `usize` cannot hold. Cut to 32 bits, most would give a valid message.

use asn1_core::stream::Framing;
use asn1_core::{Asn1Decode, Ber, Der, ErrorKind, Oer, Rules, Uper};
use cortex_m_semihosting::hprintln;
use heapless::Vec;
use hex_literal::hex;

use crate::known::kind;

#[track_caller]
fn refuses<R: Rules, T: Asn1Decode<'static>>(bytes: &'static [u8], expected: ErrorKind) {
    assert_eq!(kind(T::decode::<R>(bytes)), Some(expected));
}

pub fn check() {
    assert_eq!(usize::BITS, 32);
    // 2^32 + 1 octets, and so many that adding them to the position wraps around.
    for bytes in [&hex!("04 85 0100000001 aa")[..], &hex!("04 84 ffffffff aa")] {
        refuses::<Der, &[u8]>(bytes, ErrorKind::Truncated);
        refuses::<Ber, &[u8]>(bytes, ErrorKind::Truncated);
        let mut framer = Framing::<Der>::new().framer([0; 16]);
        assert_eq!(framer.feed(&mut &*bytes).unwrap_err().kind(), ErrorKind::LengthLimit);
    }
    refuses::<Oer, &[u8]>(&hex!("85 0100000001 aa"), ErrorKind::Overflow);
    refuses::<Oer, &[u8]>(&hex!("84 ffffffff aa"), ErrorKind::Truncated);
    // 2^32 + 1 elements.
    refuses::<Oer, Vec<bool, 4>>(&hex!("05 0100000001 ff"), ErrorKind::Overflow);
    // PER counts at most 64K at a time, so there only a value can pass 32 bits.
    refuses::<Uper, Vec<u8, 4>>(&hex!("c4 aa"), ErrorKind::Truncated);
    refuses::<Uper, usize>(&hex!("0000000100000001"), ErrorKind::Overflow);
    hprintln!("lengths beyond 32 bits are refused");
}
