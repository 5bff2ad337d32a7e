//! The lengths around bulk data.

const FRAGMENT: usize = 16384;

/// The PER determinants of `items`, each with those that it counts (X.691 11.9.3.6 to 11.9.3.8).
pub fn fragments<T>(mut items: &[T], mut each: impl FnMut(&[u8], &[T])) {
    while items.len() >= FRAGMENT {
        let times = (items.len() / FRAGMENT).min(4);
        let fragment;
        (fragment, items) = items.split_at(times * FRAGMENT);
        each(&[0xc0 | times as u8], fragment);
    }
    let code = (0x8000 | items.len() as u16).to_be_bytes();
    each(&code[usize::from(items.len() < 128)..], items);
}

/// The count of the PER determinant in the octets that `next` gives, and whether another follows.
pub fn determinant(mut next: impl FnMut() -> Option<u8>) -> Option<(usize, bool)> {
    Some(match usize::from(next()?) {
        count @ 0..0x80 => (count, false),
        first @ 0x80..0xc0 => ((first & 0x3f) << 8 | usize::from(next()?), false),
        first => ((first & 7) * FRAGMENT, true),
    })
}

/// Gives `each` the count and the octets of every fragment of items of `bits`.
pub fn read_fragments(
    mut bytes: &[u8],
    bits: usize,
    mut each: impl FnMut(usize, &[u8]) -> Option<()>,
) -> Option<()> {
    loop {
        let (count, more) = determinant(|| bytes.split_off_first().copied())?;
        each(count, bytes.split_off(..(count * bits).div_ceil(8))?)?;
        if !more {
            return bytes.is_empty().then_some(());
        }
    }
}

/// `first`, and a `number` that needs three octets.
pub fn three_octets(first: u8, number: usize) -> [u8; 4] {
    assert!((1 << 16..1 << 24).contains(&number));
    (u32::from(first) << 24 | number as u32).to_be_bytes()
}

/// The contents of a DER element whose length has three octets.
pub fn der_contents(tag: u8, bytes: &[u8]) -> Option<&[u8]> {
    let ([first, length @ ..], contents) = bytes.split_first_chunk::<5>()?;
    (*first == tag && *length == three_octets(0x83, contents.len())).then_some(contents)
}
