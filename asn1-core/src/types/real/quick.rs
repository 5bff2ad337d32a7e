//! The usual REAL, a normal float in base 2, without a branch on its length.

use crate::short;

/// A length octet, the first contents octet, an exponent of one octet, and a mantissa.
#[derive(Clone, Copy)]
pub(crate) struct Quick {
    pub head: [u8; 3],
    pub mantissa: u64,
    /// The octets of the mantissa: 1 to 7.
    pub octets: u32,
}

impl Quick {
    /// The contents of [`super::encode`], if their exponent is one octet.
    #[inline(always)]
    pub fn new(value: f64) -> Option<Self> {
        let bits = value.to_bits();
        let mantissa = bits & ((1 << 52) - 1) | 1 << 52;
        let zeros = mantissa.trailing_zeros();
        // Zero, infinity, NaN and the subnormal floats are all far outside this range.
        let exponent = i8::try_from((bits >> 52 & 0x7ff) as i32 - 1075 + zeros as i32).ok()?;
        let octets = (60 - zeros) / 8;
        let head = [2 + octets as u8, 0x80 | (bits >> 57) as u8 & 0x40, exponent as u8];
        Some(Self { head, mantissa: mantissa >> zeros, octets })
    }

    /// Stores the length and the contents, and gives their octets.
    #[inline(always)]
    pub fn put(self, [len, first, exponent, mantissa @ ..]: &mut [u8; 11]) -> usize {
        [*len, *first, *exponent] = self.head;
        *mantissa = self.mantissa.rotate_right(8 * self.octets).to_be_bytes();
        3 + self.octets as usize
    }
}

/// What [`super::decode`] gives, if `contents` are canonical and well inside the normal floats.
#[inline]
pub(crate) fn decode(contents: &[u8], single: bool) -> Option<f64> {
    let (first, exponent, octets) = match *contents {
        [first @ (0x80 | 0xc0), low, ref octets @ ..] => (first, i16::from(low as i8), octets),
        [first @ (0x81 | 0xc1), high, low, ref octets @ ..] if high as i8 != low as i8 >> 7 => {
            (first, i16::from_be_bytes([high, low]), octets)
        }
        _ => return None,
    };
    if octets.len() > 7 || *octets.first()? == 0 {
        return None;
    }
    let mantissa = short::word(octets).swap_bytes() >> (64 - 8 * octets.len());
    let (bits, exponents) = if single { (24, -126..=103) } else { (53, -1022..=970) };
    let scale = u64::from(first & 0x40) << 57 | ((i64::from(exponent) + 1023) as u64) << 52;
    (mantissa & (u64::MAX << bits | 1) == 1 && exponents.contains(&exponent))
        .then(|| mantissa as i64 as f64 * f64::from_bits(scale))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::{real, seeded};

    #[test]
    fn the_quick_paths_agree_with_the_plain_ones() {
        let (mut next, mut written, mut read) = (seeded(8), 0, 0);
        for _ in 0..20_000 {
            let exponent = [next() % 2048, 900 + next() % 300][next() as usize % 2];
            let fraction = next() >> 12 & u64::MAX << (next() % 53);
            let value = f64::from_bits(next() << 63 | exponent << 52 | fraction);
            let (mut contents, mut room) = ([0; 32], [0; 11]);
            let mut len = real::encode(value, &mut contents);
            if let Some(quick) = Quick::new(value) {
                assert_eq!((quick.put(&mut room), room[0]), (len + 1, len as u8));
                assert_eq!(room[1..=len], contents[..len]);
                written += 1;
            }
            match next() % 4 {
                0 => contents[next() as usize % 10] ^= 1 << (next() % 8),
                1 => contents[next() as usize % 4] = [0, 0xff, 0x81][next() as usize % 3],
                2 => len = next() as usize % 12,
                _ => {}
            }
            for (canonical, single) in [(true, true), (true, false), (false, true), (false, false)]
            {
                if let Some(quick) = decode(&contents[..len], single) {
                    assert_eq!(real::decode(&contents[..len], canonical, single), Ok(quick));
                    read += 1;
                }
            }
        }
        assert!(written > 5_000 && read > 20_000, "{written} {read}");
    }
}
