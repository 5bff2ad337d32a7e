//! Two strategies side by side, on messages and on damaged copies of them.

use asn1_core::Error;
use fastrand::Rng;

use crate::hex::hex;
use crate::{Codecs, Message, Outcome};

/// For each message, unless `ASN1_MUTATIONS` gives another number.
const MUTATIONS: usize = 300;

fn mutate(message: &Message, rng: &mut Rng) -> Message {
    let mut bytes = message.bytes.clone();
    for _ in 0..[1, 1, 1, 2, 3][rng.usize(..5)] {
        let at = rng.usize(..bytes.len().max(1));
        match (rng.u8(..10), bytes.get_mut(at)) {
            (0..4, Some(octet)) => *octet ^= 1 << rng.u8(..8),
            (4, Some(octet)) => *octet = rng.u8(..),
            (5, Some(octet)) => *octet = [0, 0x7f, 0x80, 0xff][rng.usize(..4)],
            (6, Some(octet)) => *octet = octet.wrapping_add([1, 0xff][rng.usize(..2)]),
            (7, Some(_)) => _ = bytes.remove(at),
            (8, Some(_)) => bytes.truncate(at),
            _ => bytes.insert(at, rng.u8(..)),
        }
    }
    Message { bytes, ..message.clone() }
}

fn show(outcome: &Outcome) -> String {
    match outcome {
        Ok(Ok(bytes)) => format!("writes {:.200}", hex(bytes)),
        Ok(Err(error)) => format!("cannot encode ({:?}): {error}", error.kind()),
        Err(error) => format!("cannot decode ({:?}): {error}", error.kind()),
    }
}

/// Whether the bytes are equal, or the errors' kinds and offsets. The interpreter's paths differ, as
/// identifiers do from Rust names.
pub fn same_verdict(inlined: &Outcome, interpreted: &Outcome) -> bool {
    let verdict = |error: &Error| (error.kind(), error.offset());
    match (inlined, interpreted) {
        // The interpreter holds any integer, and reads on.
        (Err(first), _) if first.to_string().contains("integer needs more bits") => true,
        (Ok(Ok(first)), Ok(Ok(second))) => first == second,
        (Ok(Err(first)), Ok(Err(second))) | (Err(first), Err(second)) => {
            verdict(first) == verdict(second)
        }
        _ => false,
    }
}

/// Holds that `codecs` and `other` give outcomes that are `alike`.
pub fn assert_alike(
    messages: &[Message],
    codecs: Codecs,
    other: Codecs,
    alike: fn(&Outcome, &Outcome) -> bool,
) {
    let count =
        std::env::var("ASN1_MUTATIONS").map_or(MUTATIONS, |count| count.parse().expect("a number"));
    let (mut faults, mut accepted, mut refused) = (Vec::new(), 0, 0);
    for (message, seed) in messages.iter().zip(0..) {
        let mut rng = Rng::with_seed(seed);
        let mutants = (0..count).map(|_| mutate(message, &mut rng));
        for input in [message.clone()].into_iter().chain(mutants) {
            let (first, second) = (input.recode(codecs), input.recode(other));
            if input.bytes != message.bytes {
                *(if first.is_ok() { &mut accepted } else { &mut refused }) += 1;
            }
            if !alike(&first, &second) {
                let (name, bytes) = (input.name, hex(&input.bytes));
                let (first, second) = (show(&first), show(&second));
                faults.push(format!("{name} as {bytes}\n  inlined {first}\n  the other {second}"));
            }
        }
    }
    let first = faults[..faults.len().min(10)].join("\n");
    assert!(faults.is_empty(), "{} inputs, among them:\n{first}", faults.len());
    assert!(accepted > 0 && refused > 0, "{accepted} mutations accepted, {refused} refused");
}
