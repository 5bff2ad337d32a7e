//! Quick paths for the usual forms of strings and large integers. Each takes only what the plain
//! one does, and leaves all else to it.

use super::element;
use crate::codec::{Backend, RuleId};
use crate::spec::Tag;

/// Whether the rules have these paths, which are not worth their size in small programs. CER cuts
/// long strings into segments.
#[inline(always)]
pub(super) const fn is_tuned<R: Backend>() -> bool {
    crate::short::PAYS && !R::COMPACT && !matches!(R::ID, RuleId::Cer)
}

/// The first octet and the contents of an element with a short tag and a usual definite length.
#[inline(always)]
pub(super) fn header(bytes: &[u8], at: usize) -> Option<(u8, usize, usize)> {
    header_within(bytes, at, bytes.len())
}

/// The same for an element that must stop by `end`, which is within `bytes`.
#[inline(always)]
pub(super) fn header_within(bytes: &[u8], at: usize, end: usize) -> Option<(u8, usize, usize)> {
    let &[id, len] = bytes.get(at..at.wrapping_add(2))? else { return None };
    let (start, stop) = match len {
        0..0x80 => (at + 2, at + 2 + usize::from(len)),
        _ => element::long(bytes, at, id)?,
    };
    (id & 31 != 31 && stop <= end).then_some((id, start, stop))
}

/// Where the octets of a primitive BIT STRING without unused bits start and stop.
#[inline(always)]
pub(super) fn whole_octets(bytes: &[u8], at: usize, tag: Tag) -> Option<(usize, usize)> {
    let (id, start, stop) = header(bytes, at)?;
    let is_whole = matches!(bytes.get(start..stop)?, [0, ..]);
    (is_whole && tag.is_short() && id == tag.octet()).then_some((start + 1, stop))
}

/// Where the contents of an INTEGER start and stop, if it is not negative and in its shortest form.
#[inline(always)]
pub(super) fn natural(bytes: &[u8], at: usize, tag: Tag) -> Option<(usize, usize)> {
    let (id, start, stop) = header(bytes, at)?;
    let is_natural = matches!(bytes.get(start..stop)?, [1..0x80, ..] | [0] | [0, 0x80..=0xff, ..]);
    (is_natural && tag.is_short() && id == tag.octet()).then_some((start, stop))
}

#[cfg(test)]
mod tests {
    use super::super::{integer, segment, untyped};
    use super::*;
    use crate::calls::{Ber, Der};
    use crate::codec::Context;
    use crate::options::Options;
    use crate::spec::{Constraints, Interval};

    /// Counts the quick paths that take `bytes`.
    fn agree<R: Backend>(bytes: &[u8], tag: Tag, taken: &mut [usize; 3]) {
        let cx = Context::new(&Options::new(), R::ID, bytes);
        if let Some((start, stop)) = whole_octets(bytes, 0, tag) {
            let plain = segment::survey::<R>(&cx, bytes, 0, tag, true, 0).unwrap();
            assert_eq!((plain.len, plain.end, plain.unused), (stop - start, stop, 0));
            taken[0] += 1;
        }
        if let Some((start, stop)) = natural(bytes, 0, tag) {
            let c = &Constraints::integer(0, true, Interval::ALL);
            assert_eq!(
                integer::contents::<R>(&cx, bytes, 0, tag, c).unwrap(),
                (start, stop, false)
            );
            taken[1] += 1;
        }
        for expected in [tag, Tag::NONE] {
            let plain =
                untyped::skip::<R::Compact>(&cx, bytes, 0, expected).map_err(|_| cx.take_error(""));
            let quick = untyped::skip::<R>(&cx, bytes, 0, expected).map_err(|_| cx.take_error(""));
            taken[2] += usize::from(quick.is_ok());
            assert_eq!(quick, plain);
        }
    }

    #[test]
    fn the_quick_paths_take_only_what_the_plain_ones_take() {
        let mut taken = [0; 3];
        let fronts: [&[u8]; 4] = [
            &[0x81, 1, 0],
            &[0x81, 2, 0, 0x80],
            &[0x81, 0x81, 0x80, 0, 0x80],
            &[0x81, 0x82, 1, 0, 0, 0x80],
        ];
        for front in fronts {
            for (at, octet) in
                (0..front.len()).flat_map(|at| (0..=255).map(move |octet| (at, octet)))
            {
                let mut bytes = [7; 260];
                bytes[..front.len()].copy_from_slice(front);
                bytes[at] = octet;
                for len in [2, 3, 4, 130, 131, 259, 260] {
                    agree::<Der>(&bytes[..len], Tag::context(1), &mut taken);
                    agree::<Ber>(&bytes[..len], Tag::context(1), &mut taken);
                }
            }
        }
        assert!(taken.iter().all(|count| *count > 1000), "{taken:?}");
    }
}
