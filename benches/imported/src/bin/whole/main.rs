//! A whole program, whose size and time are measured. It decodes, and with the feature `encode`
//! encodes, the messages on standard input.
//!
//! Each message is the index of its root in one byte, its length in four, and its bytes. For each
//! job that has messages, the program writes the nanoseconds of its fastest pass over them in
//! eight bytes. It aborts if a message fails.

#![cfg_attr(not(feature = "std"), no_std)]
#![no_main]

extern crate alloc;

#[cfg(any(feature = "typed", feature = "interpreted", feature = "rasn"))]
include!(concat!(env!("OUT_DIR"), "/roots.rs"));

#[cfg_attr(feature = "typed", path = "typed.rs")]
#[cfg_attr(feature = "interpreted", path = "interpreted.rs")]
#[cfg_attr(feature = "rasn", path = "with_rasn.rs")]
mod codec;
mod system;

use alloc::vec::Vec;

const NANOSECONDS: u64 = 150_000_000;
/// The least number of messages between two looks at the clock.
const BATCH: usize = 256;

#[inline(never)]
fn messages(mut input: &[u8], root: u8) -> Vec<&[u8]> {
    let mut messages = Vec::new();
    while let Some(([of, len @ ..], rest)) = input.split_first_chunk::<5>() {
        let message;
        (message, input) = system::sure(rest.split_at_checked(u32::from_le_bytes(*len) as usize));
        if *of == root {
            messages.push(message);
        }
    }
    messages
}

#[inline(never)]
fn time(messages: &[&[u8]], job: &mut dyn FnMut(usize, &[u8]) -> bool) {
    if messages.is_empty() {
        return;
    }
    let (begun, passes, mut best) = (system::now(), BATCH.div_ceil(messages.len()), u64::MAX);
    while system::now() - begun < NANOSECONDS {
        let start = system::now();
        for _ in 0..passes {
            let good = messages.iter().enumerate().all(|(index, message)| job(index, message));
            system::sure(good.then_some(()));
        }
        best = best.min((system::now() - start) / passes as u64);
    }
    system::write(&best.to_le_bytes());
}

/// Checks that `encode` gives each message, and then times it with one buffer.
#[cfg(feature = "encode")]
#[inline(never)]
fn time_encoding(messages: &[&[u8]], encode: &mut dyn FnMut(usize, &mut Vec<u8>) -> bool) {
    let mut out = Vec::with_capacity(4096);
    for (index, message) in messages.iter().enumerate() {
        out.clear();
        system::sure((encode(index, &mut out) && out == *message).then_some(()));
    }
    time(messages, &mut |index, _| {
        out.clear();
        encode(index, &mut out)
    });
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    codec::run(&system::read());
    0
}
