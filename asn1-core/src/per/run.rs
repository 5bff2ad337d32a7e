//! [Runs](crate::codec::run) of BOOLEANs, and of constrained integers that have no length.

use super::bit_reader::{BitReader, mask};
use super::bit_writer::BitWriter;
use super::number::bits_for;
use crate::codec::Backend;
use crate::codec::run::{Root, get_codes, put_codes};
use crate::spec::Constraints;

/// Gathers the low bits of eight octets, least significant octet first, in the top one.
const GATHER: u64 = 0x8040_2010_0804_0201;

/// The bits of each octet.
static BITS: [[bool; 8]; 256] = {
    let (mut bits, mut index) = ([[false; 8]; 256], 0);
    while index < 8 * 256 {
        bits[index / 8][index % 8] = (index / 8) << (index % 8) & 0x80 != 0;
        index += 1;
    }
    bits
};

/// How each element is sent (X.691 11.5).
#[derive(Clone, Copy)]
pub(super) struct Form {
    root: Root,
    /// Its bits, with the extension bit, which is 0.
    pub width: u32,
    /// Whether it starts on an octet.
    aligned: bool,
}

impl Form {
    /// `None` unless a run can take elements with `c`.
    #[inline(always)]
    pub fn of(c: &Constraints<'_>, aligned_variant: bool) -> Option<Self> {
        let root = Root::of(c).filter(|root| root.span > 0)?;
        let (bits, aligned) = (bits_for(root.span), aligned_variant && root.span >= 255);
        let width = if aligned { bits.next_multiple_of(8) } else { bits + u32::from(c.extensible) };
        let is_even = !aligned || (width <= 16 && !c.extensible);
        is_even.then_some(Self { root, width, aligned })
    }

    /// The octets of an element, if those are as many as a `T` can be cut to.
    #[inline(always)]
    fn octets<T>(self) -> Option<usize> {
        let octets = self.width as usize / 8;
        (matches!(self.width, 8 | 16 | 32 | 64) && octets <= size_of::<T>()).then_some(octets)
    }
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// Writes some of the first `items`, and gives their number.
    #[inline(always)]
    pub fn run<T>(&mut self, form: Form, items: &[T], word: impl Fn(&T) -> u64) -> usize {
        let (Form { root, width, .. }, offset) = (form, |item: &T| form.root.offset(word(item)));
        if let Some(octets) = form.octets::<T>()
            && (form.aligned || self.used.is_multiple_of(8))
        {
            let before = self.cursor();
            self.align();
            self.flush();
            let end = self.pos + items.len() * octets;
            let code = |item: &T| (offset(item), offset(item) <= root.span);
            if self.out.room(self.pos, end).is_some_and(|room| put_codes(room, octets, items, code))
            {
                self.pos = end;
                return items.len();
            }
            self.restore(before);
            return 0;
        }
        match width {
            1 => self.single_bits(items, offset),
            ..=12 => self.groups::<T, 4>(form, items, offset),
            ..=24 if const { size_of::<T>() >= 2 } => self.groups::<T, 2>(form, items, offset),
            ..=48 if const { size_of::<T>() >= 4 } => self.groups::<T, 1>(form, items, offset),
            _ => 0,
        }
    }

    /// Puts `N` elements at a time.
    #[inline(always)]
    fn groups<T, const N: usize>(
        &mut self,
        Form { root, width, .. }: Form,
        items: &[T],
        offset: impl Fn(&T) -> u64,
    ) -> usize {
        let mut done = 0;
        for group in items.as_chunks::<N>().0 {
            let mut codes = 0;
            for item in group {
                if offset(item) > root.span {
                    return done;
                }
                codes = codes << width | offset(item);
            }
            self.put(codes, N as u32 * width);
            done += N;
        }
        done
    }

    #[inline(always)]
    fn single_bits<T>(&mut self, items: &[T], offset: impl Fn(&T) -> u64) -> usize {
        let mut done = 0;
        for group in items.as_chunks::<32>().0 {
            let (mut codes, mut all) = (0, 0);
            for eight in group.as_chunks::<8>().0 {
                let mut octets = [0; 8];
                for (octet, item) in octets.iter_mut().zip(eight) {
                    *octet = offset(item).min(0xff) as u8;
                }
                all |= u64::from_le_bytes(octets);
                codes = codes << 8 | u64::from_le_bytes(octets).wrapping_mul(GATHER) >> 56;
            }
            if all & !0x0101_0101_0101_0101 != 0 {
                break;
            }
            self.put(codes, 32);
            done += 32;
        }
        done
    }
}

impl<R: Backend> BitReader<'_, '_, R> {
    /// Reads some of the first `items`, of which the input has all, and gives their number.
    #[inline(always)]
    pub fn run<T>(&mut self, form: Form, items: &mut [T], set: impl Fn(&mut T, u64)) -> usize {
        let store = |item: &mut T, offset: u64| {
            set(item, form.root.min.wrapping_add(offset));
            offset <= form.root.span
        };
        if let Some(octets) = form.octets::<T>()
            && (form.aligned || self.pos.is_multiple_of(8))
        {
            if !self.has_plain_padding() {
                return 0;
            }
            let start = self.pos.div_ceil(8);
            let stop = start + items.len() * octets;
            let codes = self.window.bytes.get(start..stop);
            if !codes.is_some_and(|codes| get_codes(codes, octets, items, store)) {
                return 0;
            }
            self.pos = 8 * stop;
            return items.len();
        }
        match form.width {
            1 => self.single_bits(items, store),
            width @ ..=14 => self.groups::<T, 4>(width, items, store),
            width @ ..=28 if const { size_of::<T>() >= 2 } => {
                self.groups::<T, 2>(width, items, store)
            }
            width @ ..=56 if const { size_of::<T>() >= 4 } => {
                self.groups::<T, 1>(width, items, store)
            }
            _ => 0,
        }
    }

    /// Loads `N` elements at a time.
    #[inline(always)]
    fn groups<T, const N: usize>(
        &mut self,
        width: u32,
        items: &mut [T],
        store: impl Fn(&mut T, u64) -> bool,
    ) -> usize {
        let (mut done, bits) = (0, N as u32 * width);
        for group in items.as_chunks_mut::<N>().0 {
            let (codes, mut later) = (self.window.before(self.pos + bits as usize, bits), bits);
            for item in group {
                later -= width;
                if !store(item, codes >> later & mask(width)) {
                    return done;
                }
            }
            self.pos += bits as usize;
            done += N;
        }
        done
    }

    /// Both codes of one bit are valid.
    #[inline(always)]
    fn single_bits<T>(&mut self, items: &mut [T], store: impl Fn(&mut T, u64) -> bool) -> usize {
        for group in items.as_chunks_mut::<32>().0 {
            self.pos += 32;
            let octets = (self.window.before(self.pos, 32) as u32).to_be_bytes();
            for (eight, octet) in group.as_chunks_mut::<8>().0.iter_mut().zip(octets) {
                for (item, bit) in eight.iter_mut().zip(BITS[usize::from(octet)]) {
                    store(item, bit.into());
                }
            }
        }
        items.len() / 32 * 32
    }
}
