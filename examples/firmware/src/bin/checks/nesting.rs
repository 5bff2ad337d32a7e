//! An element of unknown type is checked at every depth, so its sender chooses the recursion.

use asn1_core::{Any, Ber, ErrorKind, Options};
use cortex_m_semihosting::hprintln;

use crate::known::kind;

const LEVELS: usize = 100;

pub fn check() {
    let mut nested = [0; 4 * LEVELS];
    nested[..2 * LEVELS].chunks_mut(2).for_each(|header| header.copy_from_slice(&[0x30, 0x80]));
    let within = |bytes| kind(Options::new().max_stack(bytes).decode::<Ber, Any<&[u8]>>(&nested));
    assert_eq!(within(32 * 1024), None);
    assert_eq!(within(1024), Some(ErrorKind::StackLimit));
    hprintln!("nesting is held to the limit of the stack");
}
