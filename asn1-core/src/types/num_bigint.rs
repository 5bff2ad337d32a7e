//! Conversions between [`Integer`] and the types of `num-bigint`, which can calculate.

use num_bigint::{BigInt, BigUint};

use super::{Integer, Unsigned, ValueError};

impl From<&BigInt> for Integer {
    fn from(value: &BigInt) -> Self {
        Self::from_magnitude(value < &BigInt::ZERO, &value.magnitude().to_bytes_be())
    }
}

impl From<&BigUint> for Integer {
    fn from(value: &BigUint) -> Self {
        Self::from_unsigned_bytes(&value.to_bytes_be())
    }
}

impl<S: AsRef<[u8]>> From<&Integer<S>> for BigInt {
    fn from(value: &Integer<S>) -> Self {
        Self::from_signed_bytes_be(value.bytes.as_ref())
    }
}

impl<S: AsRef<[u8]>> TryFrom<&Integer<S>> for BigUint {
    type Error = ValueError;

    fn try_from(value: &Integer<S>) -> Result<Self, ValueError> {
        value
            .borrowed()
            .unsigned_bytes()
            .map(Self::from_bytes_be)
            .ok_or(ValueError::new("the integer is negative"))
    }
}

impl From<BigInt> for Integer {
    fn from(value: BigInt) -> Self {
        Self::from(&value)
    }
}

impl From<BigUint> for Integer {
    fn from(value: BigUint) -> Self {
        Self::from(&value)
    }
}

impl<S: AsRef<[u8]>> From<Integer<S>> for BigInt {
    fn from(value: Integer<S>) -> Self {
        Self::from(&value)
    }
}

impl<S: AsRef<[u8]>> TryFrom<Integer<S>> for BigUint {
    type Error = ValueError;

    fn try_from(value: Integer<S>) -> Result<Self, ValueError> {
        Self::try_from(&value)
    }
}

impl From<&BigUint> for Unsigned {
    fn from(value: &BigUint) -> Self {
        Self::from_bytes(value.to_bytes_be())
    }
}

impl<S: AsRef<[u8]>> From<&Unsigned<S>> for BigUint {
    fn from(value: &Unsigned<S>) -> Self {
        Self::from_bytes_be(value.significant())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::seeded;
    use alloc::{string::ToString, vec::Vec};

    #[test]
    fn octets_and_decimal_text_agree_with_num_bigint() {
        let mut next = seeded(6);
        for _ in 0..1000 {
            let octets: Vec<u8> = (0..next() % 70)
                .map(|_| [0, 0x80, 0xff, next() as u8][next() as usize % 4])
                .collect();
            let big = BigInt::from_signed_bytes_be(&octets);
            let ours: Integer = big.clone().into();
            assert_eq!(ours.as_bytes(), big.to_signed_bytes_be());
            assert_eq!(ours.to_string(), big.to_string());
            assert_eq!(big.to_string().parse::<Integer>().unwrap(), ours);
            assert_eq!(BigUint::try_from(&ours).ok(), big.to_biguint());
            assert_eq!(BigInt::from(ours), big);
        }
        assert_eq!(<Integer>::from(BigUint::from(128u8)).as_bytes(), [0, 0x80]);
    }
}
