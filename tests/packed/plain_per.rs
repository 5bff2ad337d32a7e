//! X.691, clause by clause and with no thought of speed.

use num_bigint::BigInt;

use crate::model::{Alphabet, Range, Value};

const K16: usize = 16384;

/// The complete encoding, unless a value outside its constraint has no code.
pub fn encode(value: &Value, aligned: bool) -> Option<Vec<u8>> {
    Some(Fields::of(value, aligned)?.complete())
}

struct Fields {
    aligned: bool,
    octets: Vec<u8>,
    bits: usize,
}

impl Fields {
    fn of(value: &Value, aligned: bool) -> Option<Self> {
        let mut fields = Self { aligned, octets: vec![], bits: 0 };
        fields.value(value)?;
        Some(fields)
    }

    /// 11.1
    fn complete(self) -> Vec<u8> {
        if self.bits == 0 { vec![0] } else { self.octets }
    }

    fn bit(&mut self, bit: bool) {
        if self.bits.is_multiple_of(8) {
            self.octets.push(0);
        }
        self.octets[self.bits / 8] |= u8::from(bit) << (7 - self.bits % 8);
        self.bits += 1;
    }

    fn octet(&mut self, octet: u8) {
        match self.bits % 8 {
            0 => self.octets.push(octet),
            used => {
                self.octets[self.bits / 8] |= octet >> used;
                self.octets.push(octet << (8 - used));
            }
        }
        self.bits += 8;
    }

    fn small(&mut self, number: usize, bits: usize) {
        (0..bits).rev().for_each(|place| self.bit(number >> place & 1 == 1));
    }

    fn number(&mut self, number: &BigInt, bits: u64) -> Option<()> {
        (0..bits).rev().for_each(|place| self.bit(number.bit(place)));
        (*number >= BigInt::ZERO && number.bits() <= bits).then_some(())
    }

    fn align(&mut self) {
        if self.aligned {
            self.bits = 8 * self.octets.len();
        }
    }

    /// 11.5, for a number from 0 to `span`.
    fn constrained(&mut self, number: &BigInt, span: &BigInt) -> Option<()> {
        if !self.aligned || *span < 255.into() {
            return self.number(number, span.bits());
        }
        let mut octets = span.bits().div_ceil(8);
        if octets > 2 {
            let most = std::mem::replace(&mut octets, number.bits().div_ceil(8).max(1));
            self.constrained(&(octets - 1).into(), &(most - 1).into())?;
        }
        self.align();
        self.number(number, 8 * octets)
    }

    /// 11.9.3.5 to 11.9.3.8
    fn fragments(&mut self, count: usize, item: Item<'_>) -> Option<()> {
        let mut done = 0;
        loop {
            self.align();
            let left = count - done;
            let now = if left < K16 { left } else { (left / K16).min(4) * K16 };
            match left {
                ..128 => self.small(now, 8),
                128..K16 => self.small(0x8000 + now, 16),
                _ => self.small(0xc0 + now / K16, 8),
            }
            (done..done + now).try_for_each(|index| item(self, index))?;
            done += now;
            if left < K16 {
                return Some(());
            }
        }
    }

    /// `count` items under a size constraint. `aligns` is given the upper bound.
    fn sized(
        &mut self,
        (count, size): (usize, &Range),
        aligns: impl Fn(usize) -> bool,
        item: Item<'_>,
    ) -> Option<()> {
        if size.marker {
            self.bit(!size.has(count));
        }
        match (&size.lo, &size.hi) {
            (Some(lo), Some(hi)) if *hi < 65536.into() && (!size.marker || size.has(count)) => {
                self.constrained(&(count - lo), &(hi - lo))?;
                if count > 0 && aligns(hi.try_into().unwrap()) {
                    self.align();
                }
                (0..count).try_for_each(|index| item(self, index))
            }
            _ => self.fragments(count, item),
        }
    }

    /// 17
    fn octets(&mut self, octets: &[u8], size: &Range) -> Option<()> {
        self.sized((octets.len(), size), |most| !size.is_single() || most > 2, &|fields, index| {
            fields.octet(octets[index]);
            Some(())
        })
    }

    /// 16
    fn bits(&mut self, bits: &[bool], size: &Range) -> Option<()> {
        self.sized((bits.len(), size), |most| !size.is_single() || most > 16, &|fields, index| {
            fields.bit(bits[index]);
            Some(())
        })
    }

    /// 13
    fn integer(&mut self, number: &BigInt, range: &Range) -> Option<()> {
        let outside = range.marker && !range.has(number.clone());
        if range.marker {
            self.bit(outside);
        }
        match (&range.lo, &range.hi) {
            (Some(lo), Some(hi)) if !outside => self.constrained(&(number - lo), &(hi - lo)),
            (Some(lo), None) if !outside => {
                self.octets(&(number - lo).to_biguint()?.to_bytes_be(), &Range::any_size())
            }
            _ => self.octets(&number.to_signed_bytes_be(), &Range::any_size()),
        }
    }

    /// 30.5
    fn text(&mut self, text: &str, Alphabet(alphabet, _): Alphabet, size: &Range) -> Option<()> {
        let count: u64 = alphabet.iter().map(|part| u64::from(part.end() - part.start()) + 1).sum();
        let least = (0..).find(|bits| 1u64 << bits >= count)?;
        let width = [1, 2, 4, 8, 16, 32].into_iter().find(|width| *width >= least)?;
        let width = if self.aligned { width } else { least };
        let as_itself = u64::from(*alphabet.last()?.end()) < 1 << width;
        let codes: Vec<u32> = text.chars().map(u32::from).collect();
        let aligns = |most| most * width >= if size.is_single() { 17 } else { 16 };
        self.sized((codes.len(), size), aligns, &|fields, index| {
            let code = codes[index];
            let before = || alphabet.iter().cloned().flatten().position(|each| each == code);
            fields.small(if as_itself { code as usize } else { before()? }, width);
            Some(())
        })
    }

    /// 11.2
    fn open(&mut self, value: &Value) -> Option<()> {
        self.octets(&encode(value, self.aligned)?, &Range::any_size())
    }

    /// 19
    fn extensible(&mut self, root: &[Option<Value>], additions: &[Option<Value>]) -> Option<()> {
        let extended = additions.iter().any(Option::is_some);
        self.bit(extended);
        root.iter().for_each(|member| self.bit(member.is_some()));
        root.iter().flatten().try_for_each(|member| self.value(member))?;
        if !extended {
            return Some(());
        }
        let presence: Vec<bool> = additions.iter().map(Option::is_some).collect();
        if presence.len() <= 64 {
            self.small(presence.len() - 1, 7);
            presence.iter().for_each(|bit| self.bit(*bit));
        } else {
            self.bit(true);
            self.bits(&presence, &Range::any_size())?;
        }
        additions.iter().flatten().try_for_each(|addition| self.open(addition))
    }

    /// 23, and 11.6 for the index of an addition.
    fn chosen(&mut self, index: usize, value: &Value) -> Option<()> {
        self.bit(index > 0);
        match index.checked_sub(1) {
            None => return self.value(value),
            Some(added @ ..64) => self.small(added, 7),
            Some(added) => {
                self.bit(true);
                self.integer(&added.into(), &Range::any_size())?;
            }
        }
        self.open(value)
    }

    fn value(&mut self, value: &Value) -> Option<()> {
        match value {
            Value::Boolean(bit) => {
                self.bit(*bit);
                Some(())
            }
            Value::Integer(number, range) => self.integer(number, range),
            Value::Octets(octets, size) => self.octets(octets, size),
            Value::Bits(bits, size) => self.bits(bits, size),
            Value::Text(text, alphabet, size) => self.text(text, *alphabet, size),
            Value::List(all, size) => {
                self.sized((all.len(), size), |_| false, &|fields, index| fields.value(&all[index]))
            }
            Value::Fields(all) => all.iter().try_for_each(|field| self.value(field)),
            Value::Extensible(root, additions) => self.extensible(root, additions),
            Value::Chosen(index, value) => self.chosen(*index, value),
            Value::Open(inner) => self.open(inner),
            Value::InOctets(inner, size) => self.octets(&encode(inner, self.aligned)?, size),
            Value::InBits(inner, size) => {
                let inner = Self::of(inner, self.aligned)?;
                // 11.1.3.2: the unaligned variant is not padded here, and has at least one bit.
                let len = inner.bits.max(1).next_multiple_of(if self.aligned { 8 } else { 1 });
                let octets = inner.complete();
                let bits: Vec<_> = (0..len).map(|at| octets[at / 8] << (at % 8) >= 0x80).collect();
                self.bits(&bits, size)
            }
        }
    }
}

/// Writes the item with an index.
type Item<'a> = &'a dyn Fn(&mut Fields, usize) -> Option<()>;
