//! PER's paths for short fields and open types, against the plain ones that `Compact` takes.

use std::fmt::Debug;

use asn1_core::{
    Any, Aper, Asn1Codec, Asn1Decode, Asn1Encode, BitString, Compact, Containing, ErrorKind,
    Options, Rules, UnknownAdditions, Uper,
};
use asn1_core_suite::hex;
use fastrand::Rng;

use crate::compare::{EVERY_PHASE, holds, kind};
use crate::model::{Range, Value};

/// Strings of one size, on both sides of the sizes at which padding and the width of a load change.
#[derive(Debug, Clone, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
struct Fixed {
    #[asn1(bits, size = 1)]
    bits_1: u8,
    #[asn1(bits, size = 9)]
    bits_9: u16,
    #[asn1(bits, size = 16)]
    bits_16: u16,
    #[asn1(bits, size = 17)]
    bits_17: u32,
    octets_1: [u8; 1],
    octets_2: [u8; 2],
    octets_3: [u8; 3],
    #[asn1(bits, size = 57)]
    bits_57: u64,
    #[asn1(bits, size = 11)]
    array_of_11_bits: [u8; 2],
    #[asn1(bits, size = 64)]
    bits_64: u64,
    octets_8: [u8; 8],
}

fn fixed(rng: &mut Rng) -> Fixed {
    Fixed {
        bits_1: rng.u8(..2),
        bits_9: rng.u16(..1 << 9),
        bits_16: rng.u16(..),
        bits_17: rng.u32(..1 << 17),
        octets_1: [rng.u8(..)],
        octets_2: rng.u16(..).to_be_bytes(),
        octets_3: [rng.u8(..), rng.u8(..), rng.u8(..)],
        bits_57: rng.u64(..1 << 57),
        array_of_11_bits: (rng.u16(..) << 5).to_be_bytes(),
        bits_64: rng.u64(..),
        octets_8: rng.u64(..).to_be_bytes(),
    }
}

#[test]
fn strings_that_fit_a_word_have_the_plain_encoding_at_every_phase() {
    let size = |len: usize| Range::new(len..=len, false);
    let bits = |word: u64, len: usize| {
        Value::Bits((0..len).rev().map(|place| word >> place & 1 == 1).collect(), size(len))
    };
    let octets = |octets: &[u8]| Value::Octets(octets.to_vec(), size(octets.len()));
    for seed in 0..20 {
        let value = fixed(&mut Rng::with_seed(seed));
        let model = Value::Fields(vec![
            bits(value.bits_1.into(), 1),
            bits(value.bits_9.into(), 9),
            bits(value.bits_16.into(), 16),
            bits(value.bits_17.into(), 17),
            octets(&value.octets_1),
            octets(&value.octets_2),
            octets(&value.octets_3),
            bits(value.bits_57, 57),
            bits((u16::from_be_bytes(value.array_of_11_bits) >> 5).into(), 11),
            bits(value.bits_64, 64),
            octets(&value.octets_8),
        ]);
        holds(value, &model, EVERY_PHASE);
    }
}

#[test]
fn a_bit_outside_a_string_that_fits_a_word_is_refused() {
    let valid = fixed(&mut Rng::with_seed(0));
    let above = Fixed { bits_9: 1 << 9, ..valid.clone() };
    for value in [above, Fixed { array_of_11_bits: [0, 0x10], ..valid }] {
        assert_eq!(kind(value.encode::<Uper>()), Some(ErrorKind::Constraint));
        assert_eq!(value.encode::<Aper>(), value.encode::<Compact<Aper>>());
    }
}

/// A message in the manner of NGAP.
#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags, extensible)]
struct Signal {
    #[asn1(range = 0..=5)]
    small: Option<u8>,
    #[asn1(size = 0..=65535)]
    elements: Vec<Element>,
    #[asn1(extension)]
    added: Option<u8>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
struct Element {
    id: u16,
    #[asn1(range = 0..=2)]
    criticality: u8,
    #[asn1(defined_by = id)]
    value: Body,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(open = u16)]
enum Body {
    #[asn1(key = 0)]
    Nothing,
    #[asn1(key = 1)]
    Fixed(Fixed),
    #[asn1(key = 2)]
    Address(#[asn1(size(1..=160, extensible))] BitString),
    #[asn1(key = 3)]
    Octets(Vec<u8>),
    #[asn1(key = 4)]
    Nested(Containing<Signal>),
    #[asn1(unknown)]
    Unknown(Any),
}

fn signal(rng: &mut Rng, depth: u8) -> Signal {
    let element = |rng: &mut Rng| {
        let id = rng.u16(..if depth == 0 { 4 } else { 5 });
        let value = match id {
            0 => Body::Nothing,
            1 => Body::Fixed(fixed(rng)),
            2 => Body::Address((0..rng.u8(..170)).map(|_| rng.bool()).collect()),
            3 => Body::Octets(vec![0xa5; rng.choice([0, 1, 4, 5, 6, 7, 125, 126, 127]).unwrap()]),
            _ => Body::Nested(Containing(signal(rng, depth - 1))),
        };
        Element { id, criticality: rng.u8(..3), value }
    };
    Signal {
        small: rng.bool().then(|| rng.u8(..6)),
        elements: (0..rng.u8(..4)).map(|_| element(rng)).collect(),
        added: rng.bool().then(|| rng.u8(..)),
        unknown: UnknownAdditions::new(),
    }
}

/// Both paths give the same value or error, also over `reused`.
fn agree<'de, R: Rules, Plain: Rules, T: Asn1Decode<'de> + Debug + PartialEq>(
    bytes: &'de [u8],
    reused: &mut T,
) {
    let tight = Options::new().max_depth(3).max_memory(4 * bytes.len());
    for options in [Options::new(), Options::new().lenient(true), tight] {
        let plain = options.decode::<Plain, T>(bytes);
        assert_eq!(options.decode::<R, T>(bytes), plain, "{}", hex(bytes));
        let again = options.decode_into::<R, T>(reused, bytes);
        assert_eq!(again.as_ref().map(|()| &*reused), plain.as_ref(), "{}", hex(bytes));
    }
}

fn signals_agree<R: Rules, Plain: Rules>() {
    let rng = &mut Rng::with_seed(1);
    let reused = &mut signal(rng, 1);
    for _ in 0..60 {
        let value = signal(rng, 1);
        let bytes = value.encode::<R>().unwrap();
        assert_eq!(value.encode::<Plain>().as_ref(), Ok(&bytes));
        assert_eq!(value.encoded_len::<R>(), Ok(bytes.len()));
        assert_eq!(Signal::decode::<R>(&bytes), Ok(value));
        for at in 0..bytes.len().min(60) {
            agree::<R, Plain, _>(&bytes[..at], reused);
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << rng.u8(..8);
            agree::<R, Plain, _>(&damaged, reused);
            if let Ok(value) = Signal::decode::<R>(&damaged) {
                assert_eq!(value.encode::<R>(), value.encode::<Plain>());
            }
        }
    }
}

#[test]
fn whole_cut_and_damaged_messages_get_the_verdict_of_the_plain_paths() {
    signals_agree::<Aper, Compact<Aper>>();
    signals_agree::<Uper, Compact<Uper>>();
}

#[test]
fn a_bit_string_is_lent_just_where_the_plain_path_lends_it() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    struct Lent<'a>(#[asn1(size = 0..=15)] BitString<&'a [u8]>);

    for [first, second] in (0..=u16::MAX).step_by(7).map(u16::to_be_bytes) {
        let bytes = [first, second, second << (first % 8)];
        for bytes in [&bytes[..1], &bytes[..2], &bytes] {
            assert_eq!(Lent::decode::<Aper>(bytes), Lent::decode::<Compact<Aper>>(bytes));
            assert_eq!(Lent::decode::<Uper>(bytes), Lent::decode::<Compact<Uper>>(bytes));
        }
    }
    assert!(Lent::decode::<Aper>(&[0x40, 0xf0]).is_ok());
}
