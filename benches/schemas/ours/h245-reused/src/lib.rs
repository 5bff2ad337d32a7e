//! Decoding H.245 in place. It is a crate of its own so that `h245-owned`, whose build is timed,
//! holds the same calls as `h245-rasn`.

use asn1_core::{Aper, Asn1Decode, Error};
use h245_owned::{channel, control};

#[inline(never)]
pub fn control(value: &mut control::Message, bytes: &[u8]) -> Result<(), Error> {
    value.decode_into::<Aper>(bytes)
}

#[inline(never)]
pub fn channel(value: &mut channel::Message, bytes: &[u8]) -> Result<(), Error> {
    value.decode_into::<Aper>(bytes)
}
