//! The contents of a string as a decoder finds them, before they are stored.

use super::{Context, Fail, Step};
use crate::error::ErrorKind;
#[cfg(feature = "alloc")]
use crate::wipe::Scratch;

/// Receives the contents of a string piece by piece.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]);

#[derive(Clone, Copy)]
pub enum Contents<'de, 's> {
    /// In the input, whole and aligned: a reference may point at them.
    Lent(&'de [u8]),
    /// In a buffer that will be gone: they must be copied.
    Passing(&'s [u8]),
    /// The same, and known to be UTF-8.
    Text(&'s str),
    /// So many octets, which the function gives to a sink each time that it is called. The
    /// decoder has already checked that they are all there.
    Pieces(usize, &'s dyn Fn(Sink<'_>)),
}

/// Contents, with what is needed to store them or to report on them.
#[derive(Clone, Copy)]
pub struct RawContents<'de, 's> {
    pub cx: &'s Context<'de>,
    /// The offset of the value, for errors.
    pub at: usize,
    pub contents: Contents<'de, 's>,
}

impl<'de, 's> RawContents<'de, 's> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self.contents {
            Contents::Lent(octets) => octets.len(),
            Contents::Passing(octets) => octets.len(),
            Contents::Text(text) => text.len(),
            Contents::Pieces(len, _) => len,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The octets, if they lie in one piece.
    #[inline(always)]
    pub fn slice(&self) -> Option<&'s [u8]> {
        match self.contents {
            Contents::Lent(octets) => Some(octets),
            Contents::Passing(octets) => Some(octets),
            Contents::Text(text) => Some(text.as_bytes()),
            Contents::Pieces(..) => None,
        }
    }

    #[inline(always)]
    pub fn stream(&self, mut sink: impl FnMut(&[u8])) {
        match self.contents {
            Contents::Lent(octets) => sink(octets),
            Contents::Passing(octets) => sink(octets),
            Contents::Text(text) => sink(text.as_bytes()),
            Contents::Pieces(_, pieces) => pieces(&mut sink),
        }
    }

    /// Copies as many of the octets as fit to the front of `target`.
    #[inline]
    pub fn copy_to(&self, mut target: &mut [u8]) {
        self.stream(|piece| {
            let len = piece.len().min(target.len());
            let (front, back) = core::mem::take(&mut target).split_at_mut(len);
            front.copy_from_slice(&piece[..len]);
            target = back;
        });
    }

    /// The last octet, or 0.
    #[inline]
    pub fn last(&self) -> u8 {
        let mut last = 0;
        self.stream(|piece| last = piece.last().copied().unwrap_or(last));
        last
    }

    /// The octets `start..stop` of contents that lie in one piece.
    #[inline(always)]
    pub fn part(&self, start: usize, stop: usize) -> Contents<'de, 's> {
        match self.contents {
            Contents::Lent(octets) => Contents::Lent(octets.get(start..stop).unwrap_or(&[])),
            _ => Contents::Passing(
                self.slice().and_then(|octets| octets.get(start..stop)).unwrap_or(&[]),
            ),
        }
    }

    /// Other contents for the same value.
    #[inline(always)]
    pub fn with<'t>(&self, contents: Contents<'de, 't>) -> RawContents<'de, 't>
    where
        's: 't,
    {
        RawContents { cx: self.cx, at: self.at, contents }
    }

    /// Calls `then` with the contents cut or padded with zeros to `len` octets, and with the last
    /// `unused` bits cleared.
    pub fn resized<T>(
        &self,
        len: usize,
        unused: u8,
        then: impl FnOnce(RawContents<'de, '_>) -> T,
    ) -> T {
        let pieces = |sink: Sink<'_>| {
            let mut left = len;
            self.stream(|piece| match piece.get(left.wrapping_sub(1)) {
                Some(last) => {
                    sink(&piece[..left - 1]);
                    sink(&[last & (0xff << unused)]);
                    left = 0;
                }
                None if left == 0 => {}
                None => {
                    sink(piece);
                    left -= piece.len();
                }
            });
            (0..left).for_each(|_| sink(&[0]));
        };
        then(self.with(Contents::Pieces(len, &pieces)))
    }

    /// Calls `then` with these contents of a string, whose unused bits are made zero.
    #[inline]
    pub fn without_unused<T>(self, then: impl FnOnce(RawContents<'de, '_>) -> T) -> T {
        let unused = self.cx.shortfall.get().unused() % 8;
        if unused > 0 && self.last() & !(0xff << unused) != 0 {
            return self.resized(self.len(), unused, then);
        }
        then(self)
    }

    /// Calls `then` with the octets in one piece, joined on the stack if they are few.
    #[inline(always)]
    pub fn contiguous<T>(&self, then: impl FnOnce(&[u8]) -> Step<T>) -> Step<T> {
        match self.slice() {
            Some(octets) => then(octets),
            None => self.copied_together(then),
        }
    }

    #[inline(never)]
    fn copied_together<T>(&self, then: impl FnOnce(&[u8]) -> Step<T>) -> Step<T> {
        if let Some(room) = [0; 128].get_mut(..self.len()) {
            self.copy_to(room);
            return then(room);
        }
        #[cfg(feature = "alloc")]
        return {
            let octets = Scratch(self.to_vec()?);
            then(&octets.0).inspect(|_| octets.release(self.cx.must_wipe()))
        };
        #[cfg(not(feature = "alloc"))]
        Err(self.needs_allocator())
    }

    /// A copy on the heap, counted against the memory limit.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn to_vec(self) -> Step<alloc::vec::Vec<u8>> {
        self.cx.charge(self.len(), self.at)?;
        let mut octets = alloc::vec::Vec::with_capacity(self.len());
        self.stream(|piece| octets.extend_from_slice(piece));
        Ok(octets)
    }

    /// The octets with the lifetime of the input: in it, or else in the arena.
    #[inline(always)]
    pub fn lend(&self) -> Step<&'de [u8]> {
        match self.contents {
            Contents::Lent(octets) => Ok(octets),
            _ => self.copy_to_arena(),
        }
    }

    #[inline(never)]
    fn copy_to_arena(self) -> Step<&'de [u8]> {
        #[cfg(feature = "bumpalo")]
        if let Some(arena) = self.cx.arena {
            self.cx.charge(self.len(), self.at)?;
            let room = arena.try_alloc_slice_fill_copy(self.len(), 0);
            let room = room.map_err(|_| self.cx.arena_full(self.at))?;
            self.copy_to(room);
            return Ok(room);
        }
        let text = "a reference cannot point at these contents in the input: \
            use `Cow` or an owned type, or decode with `Options::in_arena`";
        Err(self.fail(ErrorKind::CannotBorrow, text))
    }

    /// The octets as a buffer to decode from: borrowed if possible, or else a copy.
    pub fn to_input(self) -> Step<super::Input<'de>> {
        if matches!(self.contents, Contents::Lent(_)) || self.cx.joins_in_arena() {
            return self.lend().map(super::input_of);
        }
        #[cfg(feature = "alloc")]
        return self.to_vec().map(|octets| super::Input::Owned(Scratch(octets)));
        #[cfg(not(feature = "alloc"))]
        Err(self.needs_allocator())
    }

    #[cfg(not(feature = "alloc"))]
    pub fn needs_allocator(&self) -> Fail {
        let text = "joining the pieces of this value needs an allocator (the feature `alloc`)";
        self.fail(ErrorKind::CollectionFull, text)
    }

    #[inline(always)]
    pub fn fail(&self, kind: ErrorKind, text: &'static str) -> Fail {
        self.cx.fail(kind, text, self.at)
    }
}
