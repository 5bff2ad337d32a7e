//! The arithmetic between base 2 and base 10, on the stack.

/// A natural number, least significant limb first. The last limb in use is not zero.
#[derive(PartialEq)]
pub(super) struct Limbs {
    len: usize,
    limbs: [u32; Self::MOST],
}

impl From<u64> for Limbs {
    fn from(number: u64) -> Self {
        let mut limbs = [0; Self::MOST];
        (limbs[0], limbs[1]) = (number as u32, (number >> 32) as u32);
        Self { len: (64 - number.leading_zeros()).div_ceil(32) as usize, limbs }
    }
}

impl Limbs {
    /// 81 for the most digits, and 126 after the point for the least power of ten.
    const MOST: usize = 208;

    pub fn from_digits(digits: impl Iterator<Item = u8>) -> Self {
        let mut number = Self::from(0);
        digits.for_each(|digit| number.multiply(10, u32::from(digit - b'0')));
        number
    }

    /// Multiplies by these powers of two and of ten, and says whether a fraction was dropped.
    pub fn scale(&mut self, twos: i32, tens: i32) -> bool {
        // Each base with the most of it that a limb holds.
        let (powers, mut inexact) = ([(2u32, 31, twos + tens), (5, 13, tens)], false);
        // Multiplying comes first, so that dividing loses nothing that counts.
        for sign in [1, -1] {
            for (base, most, power) in powers {
                let mut left = sign * power;
                while left > 0 {
                    let factor = base.pow(left.min(most) as u32);
                    if sign > 0 {
                        self.multiply(factor, 0);
                    } else {
                        inexact |= self.divide(factor) != 0;
                    }
                    left -= most;
                }
            }
        }
        inexact
    }

    /// Multiplies by `factor`, and adds `carry`.
    pub fn multiply(&mut self, factor: u32, mut carry: u32) {
        for limb in self.limbs.iter_mut().take(self.len) {
            let product = u64::from(*limb) * u64::from(factor) + u64::from(carry);
            (*limb, carry) = (product as u32, (product >> 32) as u32);
        }
        if let (1.., Some(limb)) = (carry, self.limbs.get_mut(self.len)) {
            *limb = carry;
            self.len += 1;
        }
    }

    /// Divides by `divisor`, and gives the remainder.
    fn divide(&mut self, divisor: u32) -> u64 {
        let rest = self.limbs.iter_mut().take(self.len).rev().fold(0, |rest, limb| {
            let dividend = rest << 32 | u64::from(*limb);
            *limb = (dividend / u64::from(divisor)) as u32;
            dividend % u64::from(divisor)
        });
        self.len -= usize::from(self.limbs.get(self.len.wrapping_sub(1)) == Some(&0));
        rest
    }

    /// The last 64 bits.
    pub fn low(&self) -> u64 {
        u64::from(self.limbs[1]) << 32 | u64::from(self.limbs[0])
    }

    /// The leading 64 bits of a number that is not zero, whether any bit after them is set, and
    /// the power of two of the last of them.
    pub fn top(&self) -> (u64, bool, i32) {
        let mut limbs = self.limbs.iter().take(self.len).rev();
        let len = self.len as i32;
        let head = (0..4).fold(0, |head, _| head << 32 | u128::from(*limbs.next().unwrap_or(&0)));
        let zeros = head.leading_zeros() % 32;
        let more = (head << zeros) as u64 != 0 || limbs.any(|limb| *limb != 0);
        (((head << zeros) >> 64) as u64, more, 32 * (len - 2) - zeros as i32)
    }
}
