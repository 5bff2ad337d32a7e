//! A decoding call that is put aside, to go on later with the bytes of a `Lazy`.

use super::{Context, RuleId};
use crate::allow::Allow;
use crate::options::{ContentsCheck, Options};

/// The options of a call, and what was left of its limits when it came to a value.
#[derive(Clone, Copy)]
pub struct Suspended {
    /// The offset of the value in the whole message.
    pub base: usize,
    /// The levels of nesting that are left.
    pub depth: u32,
    /// If the value holds an open type, the variant that its key selects.
    pub selected: u16,
    memory_left: usize,
    max_depth: u32,
    max_stack: u32,
    pub allow: Allow,
    contents_check: Option<ContentsCheck>,
}

impl Suspended {
    /// The start of a call with the default options, and an input of `len` bytes.
    #[inline]
    pub fn start(len: usize) -> Self {
        let options = Options::new();
        let cx = Context::new(&options.max_memory(options.memory_for(len)), RuleId::Torn, &[]);
        Self::of(&cx, cx.max_depth)
    }

    /// The call `cx`, in which `depth` levels are left.
    #[inline(always)]
    pub fn of(cx: &Context<'_>, depth: u32) -> Self {
        Self {
            base: cx.base.get(),
            depth,
            selected: cx.selected.get(),
            memory_left: cx.memory_left(),
            max_depth: cx.max_depth,
            max_stack: cx.max_stack,
            allow: cx.allow.get(),
            contents_check: cx.contents_check,
        }
    }

    /// The same call, with the bytes of the value as its `input`.
    #[inline(always)]
    pub fn resume<'de>(&self, rules: RuleId, input: &'de [u8]) -> Context<'de> {
        let mut options = Options::new().max_memory(self.memory_left);
        (options.max_depth, options.max_stack) = (self.max_depth, self.max_stack);
        (options.allow, options.contents_check) = (self.allow, self.contents_check);
        let cx = Context::new(&options, rules, input);
        #[cfg(feature = "xer")]
        let cx = cx.without_lines();
        cx.base.set(self.base);
        cx.selected.set(self.selected);
        cx
    }
}

/// A decoder's place between two elements of a list, from which another decoder can go on.
#[derive(Clone, Copy, Default)]
pub struct ListPlace {
    pub position: usize,
    /// The elements that are left, in PER of the fragment at hand.
    pub left: usize,
    /// In PER, the elements of all fragments so far, and whether another fragment follows.
    pub total: usize,
    pub more: bool,
    /// Where the last two elements start, to check the order of a SET OF.
    pub previous: usize,
    pub last: usize,
    /// In BER, where the list ends if its length is definite.
    pub end: Option<usize>,
    /// In canonical PER, where the one before the last stops, and where each has its first padding.
    pub marks: [usize; 3],
}
