//! What a decoder reads from: the input, or the joined fragments of an encoding nested in it.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::mem::{ManuallyDrop, replace};

use super::bit_reader::{BitReader, Window};
use super::length::Length;
use super::string::Verbatim;
use crate::codec::{
    Backend, Contents, Context, Input, RawContents, Sink, Step, contents_of, input_of,
};

pub(super) struct Source<'de> {
    /// Owned only while there is an `outer`.
    input: ManuallyDrop<Input<'de>>,
    short: u64,
    #[cfg(feature = "alloc")]
    outer: ManuallyDrop<Option<Box<Outer<'de>>>>,
}

/// What to go back to after joined fragments.
#[cfg(feature = "alloc")]
struct Outer<'de> {
    source: Source<'de>,
    base: usize,
    pos: usize,
}

/// Hands the parts over by value. A drop in place would pin the whole decoder in memory.
#[cfg(feature = "alloc")]
impl Drop for Source<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn release(_: Input<'_>, _: Box<Outer<'_>>) {}

        if let Some(outer) = self.outer.take() {
            release(replace(&mut self.input, input_of(&[])), outer);
        }
    }
}

impl<'de> Source<'de> {
    #[inline(always)]
    #[allow(clippy::useless_asref, reason = "with `alloc` it is no plain slice")]
    pub fn new(input: Input<'de>) -> Self {
        Self {
            short: Window::new(input.as_ref()).short,
            input: ManuallyDrop::new(input),
            #[cfg(feature = "alloc")]
            outer: ManuallyDrop::new(None),
        }
    }

    #[inline(always)]
    pub fn window(&self) -> Window<'_> {
        Window { bytes: &self.input, short: self.short }
    }

    /// All of it, for a value at `at` to take its part of.
    #[inline(always)]
    pub fn found<'s>(&'s self, cx: &'s Context<'de>, at: usize) -> RawContents<'de, 's> {
        RawContents { cx, at, contents: contents_of(&self.input, 0, self.input.len()) }
    }

    /// How many times it has turned to joined fragments, and not gone back.
    #[inline]
    pub fn joins(&self) -> usize {
        #[cfg(feature = "alloc")]
        return core::iter::successors(self.outer.as_ref(), |it| it.source.outer.as_ref()).count();
        #[cfg(not(feature = "alloc"))]
        0
    }

    /// Lends the source to `work`, which is out of line, by way of a copy.
    #[inline(always)]
    pub fn out_of_line<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut source = replace(self, Self::new(input_of(&[])));
        let result = work(&mut source);
        #[allow(clippy::forget_non_drop, reason = "with `alloc` it has a destructor")]
        core::mem::forget(replace(self, source));
        result
    }

    /// Turns to a copy of the items of `width` bits at `pos`, and gives their number.
    #[cold]
    #[inline(never)]
    pub fn join<R: Backend>(
        &mut self,
        cx: &Context<'de>,
        (pos, end): (usize, usize),
        first: Length,
        width: u32,
    ) -> Step<usize> {
        let mut reader = BitReader::<R>::new(cx, self.window(), pos, end);
        let extent = reader.extent(first, width)?;
        let pieces = |sink: Sink<'_>| _ = reader.stream(extent, Verbatim(width), sink);
        let contents = Contents::Pieces((extent.total * width as usize).div_ceil(8), &pieces);
        let joined = RawContents { cx, at: pos, contents }.to_input()?;
        #[cfg(feature = "alloc")]
        {
            let (after, base) = (reader.pos, cx.base.replace(cx.base.get() + pos));
            let source = replace(self, Self::new(joined));
            *self.outer = Some(Box::new(Outer { source, base, pos: after }));
        }
        // Without an allocator, joining has failed.
        #[cfg(not(feature = "alloc"))]
        let _ = joined;
        Ok(extent.total)
    }

    /// Goes back to what was read before the last [`Self::join`], and gives the position there.
    #[cfg(feature = "alloc")]
    #[cold]
    #[inline(never)]
    pub fn leave(&mut self, cx: &Context<'de>) -> usize {
        let Some(outer) = self.outer.take() else { return 0 };
        cx.release(replace(&mut *self.input, input_of(&[])));
        *self = outer.source;
        cx.base.set(outer.base);
        outer.pos
    }
}
