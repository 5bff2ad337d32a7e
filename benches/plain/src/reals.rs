//! A list of REAL in DER, each in base 2 with an exponent of one octet (X.690 8.5.7).

use crate::framing::{der_contents, three_octets};
use crate::{Plain, seeded};

pub struct DerReals;

impl Plain for DerReals {
    type Value = Vec<f64>;

    /// Readings of either sign: half of them with all their digits, half in steps of 1/16.
    fn value() -> Vec<f64> {
        seeded(100_000, |rng| {
            let size = 1.0 + 1000.0 * rng.f64();
            let size = if rng.bool() { size } else { (16.0 * size).round() / 16.0 };
            if rng.bool() { size } else { -size }
        })
        .collect()
    }

    fn encode(items: &Vec<f64>, out: &mut Vec<u8>) {
        out.extend([0x30, 0, 0, 0, 0]);
        for bits in items.iter().map(|item| item.to_bits()) {
            let mantissa = bits & ((1 << 52) - 1) | 1 << 52;
            let zeros = mantissa.trailing_zeros();
            let exponent = (bits >> 52 & 0x7ff) as i32 - 1075 + zeros as i32;
            let octets = &(mantissa >> zeros).to_be_bytes()[(11 + zeros as usize) / 8..];
            out.extend([
                9,
                2 + octets.len() as u8,
                0x80 | (bits >> 57) as u8 & 0x40,
                exponent as u8,
            ]);
            out.extend_from_slice(octets);
        }
        let length = three_octets(0x83, out.len() - 5);
        out[1..5].copy_from_slice(&length);
    }

    fn decode(items: &mut Vec<f64>, bytes: &[u8]) -> Option<()> {
        let mut rest = der_contents(0x30, bytes)?;
        items.clear();
        while let [9, len @ 3..=9, first @ (0x80 | 0xc0), exponent, after @ ..] = rest {
            let octets;
            (octets, rest) = after.split_at_checked(usize::from(len - 2))?;
            let mantissa = octets.iter().fold(0, |word, octet| word << 8 | i64::from(*octet));
            let scale = ((1023 + i64::from(*exponent as i8)) as u64) << 52;
            items.push(mantissa as f64 * f64::from_bits(u64::from(first & 0x40) << 57 | scale));
        }
        rest.is_empty().then_some(())
    }
}
