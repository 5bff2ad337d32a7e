//! The state that encoding and decoding have in common: the error, the limits and the key.

use core::cell::{Cell, RefCell};
use core::mem::ManuallyDrop;

use super::{RuleId, Shortfall};
use crate::allow::Allow;
use crate::error::{Cause, Error, ErrorKind};
use crate::options::Options;
use crate::spec::Tag;

/// A failure. Its detail is in the `Call`, so the success path carries nothing.
#[derive(Debug)]
pub struct Fail;

/// The result of each step of a walk.
pub type Step<T = ()> = Result<T, Fail>;

/// Builds with this `cfg` leave out names and explanations, to save flash.
pub(crate) const TERSE: bool = cfg!(asn1_terse_errors);

/// One call of an encoder or decoder.
///
/// Out-of-line code is handed this and never the back end itself, whose position can therefore
/// stay in registers.
pub struct Call {
    /// Never dropped: a failed call always takes its error, and a good one has none.
    error: ManuallyDrop<RefCell<Option<Error>>>,
    /// The variant that the key of the open type at hand selects.
    pub selected: Cell<u16>,
    /// Added to offsets while a decoder reads the joined pieces of a nested encoding.
    pub base: Cell<usize>,
    failed: Cell<bool>,
    /// What the contents of the innermost string with `CONTAINING` lack.
    pub shortfall: Cell<Shortfall>,
    /// The faults of the call, and those of the types and fields around the value at hand.
    pub allow: Cell<Allow>,
    /// Whether the walk has met a `Secret`, or unread bytes that may hold one.
    #[cfg(feature = "zeroize")]
    secret: Cell<bool>,
    /// Whether the bytes of one lie in the value at hand, and not behind a pointer in it.
    #[cfg(feature = "zeroize")]
    inline_secret: Cell<bool>,
    /// Whether the call may use the heap, as for a long error path.
    heap: bool,
    /// It follows from `rules`, but without it compact BER programs are 2% larger.
    in_bits: bool,
    pub(super) is_decoding: bool,
    pub max_depth: u32,
    pub(super) max_stack: u32,
    pub(crate) rules: RuleId,
    /// What is left of the memory limit. An encoder takes from it only for its checks.
    pub(super) memory_left: Cell<usize>,
}

impl Call {
    #[inline(always)]
    pub(super) fn new(options: &Options, heap: bool, rules: RuleId) -> Self {
        Self {
            error: ManuallyDrop::new(RefCell::new(None)),
            selected: Cell::new(0),
            base: Cell::new(0),
            failed: Cell::new(false),
            shortfall: Cell::new(Shortfall::of(0)),
            allow: Cell::new(options.allow),
            #[cfg(feature = "zeroize")]
            secret: Cell::new(false),
            #[cfg(feature = "zeroize")]
            inline_secret: Cell::new(false),
            heap,
            in_bits: rules.counts_bits(),
            is_decoding: false,
            max_depth: options.max_depth,
            max_stack: options.max_stack,
            rules,
            // Checks run before the length is known, and must pass whatever a decoder has passed.
            memory_left: Cell::new(options.memory_for(usize::MAX)),
        }
    }

    #[inline(always)]
    pub(super) fn for_decoding(options: &Options, rules: RuleId, input_len: usize) -> Self {
        let memory_left = Cell::new(options.memory_for(input_len));
        Self { is_decoding: !TERSE, memory_left, ..Self::new(options, true, rules) }
    }

    #[cold]
    #[inline(never)]
    fn record(&self, kind: ErrorKind, cause: Cause, at: usize) -> Fail {
        let at = at.saturating_add(self.base.get());
        self.failed.set(true);
        if let Ok(mut error) = self.error.try_borrow_mut() {
            // A call that goes on after an error has dropped it.
            #[allow(clippy::forget_non_drop, reason = "with `alloc` it has a destructor")]
            core::mem::forget(error.replace(Error::new(kind, cause, at, self.in_bits)));
        }
        Fail
    }

    /// Records an error at offset `at`. `text` must not depend on the contents of the message.
    #[inline(always)]
    pub fn fail(&self, kind: ErrorKind, text: &'static str, at: usize) -> Fail {
        if TERSE { self.fail_tersely(kind, at) } else { self.fail_with_text(kind, text, at) }
    }

    #[cold]
    #[inline(never)]
    fn fail_tersely(&self, kind: ErrorKind, at: usize) -> Fail {
        self.record(kind, Cause::Text(""), at)
    }

    #[cold]
    #[inline(never)]
    fn fail_with_text(&self, kind: ErrorKind, text: &'static str, at: usize) -> Fail {
        self.record(kind, Cause::Text(text), at)
    }

    /// The same, with `number` in place of the `#` in `text`.
    #[inline(always)]
    pub fn fail_counted(
        &self,
        kind: ErrorKind,
        text: &'static str,
        number: usize,
        at: usize,
    ) -> Fail {
        if TERSE {
            self.fail_tersely(kind, at)
        } else {
            self.record(kind, Cause::Counted(text, number), at)
        }
    }

    /// Records that `found` is not `expected`, or with [`Tag::NONE`] not any tag allowed there.
    #[inline]
    pub fn fail_tag(&self, expected: Tag, found: Tag, at: usize) -> Fail {
        self.record(ErrorKind::UnexpectedTag, Cause::Tags(expected, found), at)
    }

    /// Records an error whose text is made at run time; `fallback` stands in if it has no room.
    #[cold]
    pub fn fail_described(
        &self,
        kind: ErrorKind,
        fallback: &'static str,
        message: &dyn core::fmt::Display,
        at: usize,
    ) -> Fail {
        let fail = self.fail(kind, fallback, at);
        #[cfg(feature = "alloc")]
        if self.heap {
            let message = alloc::string::ToString::to_string(message);
            self.amend(|error| error.describe(&message, true));
            return fail;
        }
        let mut text = ShortText { bytes: [0; 64], len: 0 };
        if !TERSE
            && core::fmt::write(&mut text, format_args!("{message}")).is_ok()
            && let Ok(text) = core::str::from_utf8(&text.bytes[..text.len])
        {
            self.amend(|error| error.describe(text, false));
        }
        fail
    }

    #[inline(always)]
    fn amend(&self, change: impl FnOnce(&mut Error)) {
        if let Ok(Some(error)) = self.error.try_borrow_mut().as_deref_mut() {
            change(error);
        }
    }

    /// Records an error that another call, or this one, has made.
    #[cfg(feature = "_text")]
    #[cold]
    pub fn adopt(&self, error: Error) -> Fail {
        self.failed.set(true);
        self.error.replace(Some(error));
        Fail
    }

    /// The kind and the offset of the error, if there is one.
    #[inline]
    pub fn failure(&self) -> Option<(ErrorKind, usize)> {
        self.error.try_borrow().ok()?.as_ref().map(|error| (error.kind(), error.offset()))
    }

    #[cfg(feature = "dynamic")]
    pub(super) fn has_failed_with(&self, text: &str) -> bool {
        self.error.try_borrow().is_ok_and(|error| error.as_ref().is_some_and(|it| it.says(text)))
    }

    /// Goes on as if the call had not failed.
    #[inline(always)]
    pub(crate) fn drop_error(&self) {
        self.failed.set(false);
        drop(self.error.try_borrow_mut().map(|mut error| error.take()));
    }

    /// Says that allowing `fault` would lift the error, unless another fault has been named.
    #[inline(always)]
    pub fn suggest(&self, fault: Allow) -> Fail {
        if !TERSE && !self.allows(fault) {
            self.amend(|error| error.fault = error.lifted_by().unwrap_or(fault));
        }
        Fail
    }

    /// Gives the error, whose text is a constant, another kind and text.
    #[inline(always)]
    pub fn reword(&self, kind: ErrorKind, text: &'static str) -> Fail {
        self.amend(|error| error.reword(kind, if TERSE { "" } else { text }));
        Fail
    }

    /// Keeps the member at hand out of the path: the fault is in an element that is not that one.
    #[inline(always)]
    pub fn blame_holder(&self) -> Fail {
        if !TERSE {
            self.amend(|error| error.skips_member = true);
        }
        Fail
    }

    #[cold]
    #[inline(never)]
    fn prepend(&self, step: &[u8]) {
        self.amend(|error| error.prepend(step, self.heap));
    }

    #[inline(always)]
    pub fn may_allocate(&self) -> bool {
        self.heap
    }

    /// Whether an error has been recorded.
    #[inline(always)]
    pub fn has_failed(&self) -> bool {
        self.failed.get()
    }

    /// Called before the first byte of a `Secret` moves.
    #[inline(always)]
    pub fn note_secret(&self) {
        #[cfg(feature = "zeroize")]
        self.secret.set(true);
    }

    /// Whether one has been noted.
    #[inline(always)]
    pub fn has_secret(&self) -> bool {
        #[cfg(feature = "zeroize")]
        return self.secret.get();
        #[cfg(not(feature = "zeroize"))]
        false
    }

    /// Whether the value being decoded holds a secret's bytes directly, not behind a pointer.
    /// Always false if `T` needs no drop, since it then holds no `Secret`.
    #[inline(always)]
    pub fn has_inline_secret<T>(&self) -> bool {
        #[cfg(feature = "zeroize")]
        return core::mem::needs_drop::<T>() && self.inline_secret.get();
        #[cfg(not(feature = "zeroize"))]
        false
    }

    /// Sets the flag of [`Self::has_inline_secret`]. A container that keeps its `T` on the heap
    /// restores the earlier value after decoding it.
    #[inline(always)]
    pub fn set_inline_secret<T>(&self, _is_inline: bool) {
        #[cfg(feature = "zeroize")]
        if core::mem::needs_drop::<T>() {
            self.inline_secret.set(_is_inline);
        }
    }

    /// Whether memory that the call is done with may hold a secret: it has met one, or has failed
    /// before it could.
    #[inline(always)]
    pub fn must_wipe(&self) -> bool {
        crate::wipe::ENABLED && (self.has_secret() || self.has_failed())
    }

    /// Adds the member at `index` of `names` to the path of the error on its way out.
    #[inline(always)]
    pub fn add_to_error_path(&self, names: &str, index: usize) -> Fail {
        if !TERSE {
            self.add_member(names, index);
        }
        Fail
    }

    #[cold]
    #[inline(never)]
    fn add_member(&self, names: &str, mut index: usize) {
        let mut is_skipped = false;
        self.amend(|error| is_skipped = core::mem::take(&mut error.skips_member));
        if is_skipped {
            return;
        }
        // As `nth_word`, in half the code: bytes need no check for the boundary of a character.
        let (names, mut start, mut end) = (names.as_bytes(), 0, 0);
        while let Some(byte) = names.get(end) {
            if *byte == b' ' {
                let Some(later) = index.checked_sub(1) else { break };
                (start, index) = (end + 1, later);
            }
            end += 1;
        }
        if let (0, Some(name @ [_, ..])) = (index, names.get(start..end)) {
            self.prepend(name);
            self.prepend(b".");
        }
    }

    /// Adds a list index to the path of the error on its way out.
    #[inline(always)]
    pub fn add_index_to_error_path(&self, index: usize) -> Fail {
        if !TERSE {
            self.add_element(index);
        }
        Fail
    }

    #[cold]
    #[inline(never)]
    fn add_element(&self, mut index: usize) {
        let mut text = [b'['; 22];
        text[21] = b']';
        let mut start = 20;
        for digit in text[1..21].iter_mut().rev() {
            *digit = b'0' + (index % 10) as u8;
            index /= 10;
            start -= 1;
            if index == 0 {
                break;
            }
        }
        self.prepend(text.get(start..).unwrap_or(&[]));
    }

    /// The recorded error, with the name of the outermost type in front of its path.
    #[inline(always)]
    pub fn take_error(&self, root: &str) -> Error {
        self.finish_error(if TERSE { "" } else { root })
    }

    #[cold]
    #[inline(never)]
    fn finish_error(&self, root: &str) -> Error {
        if !TERSE {
            self.prepend(root.as_bytes());
        }
        match self.error.try_borrow_mut().ok().and_then(|mut error| error.take()) {
            Some(error) => error,
            None => Error::whole(ErrorKind::Malformed, ""),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn too_deep(&self, at: usize) -> Fail {
        let text = "nested deeper than the limit of # levels";
        self.fail_counted(ErrorKind::DepthLimit, text, self.max_depth as usize, at)
    }

    #[inline(always)]
    pub fn memory_left(&self) -> usize {
        self.memory_left.get()
    }

    /// Counts `bytes` against the memory limit.
    #[inline(always)]
    pub fn charge(&self, bytes: usize, at: usize) -> Step {
        let Some(left) = self.memory_left().checked_sub(bytes) else {
            return Err(self.out_of_memory(at));
        };
        self.memory_left.set(left);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub fn out_of_memory(&self, at: usize) -> Fail {
        let text = "the value needs more memory than the limit";
        self.fail(ErrorKind::MemoryLimit, text, at)
    }

    /// The bytes of stack that the call has used, from where `self` was put on it.
    #[inline(always)]
    pub(super) fn stack_used(&self) -> usize {
        let here = 0u8;
        (&raw const *self).addr().abs_diff((&raw const here).addr())
    }

    /// Checks the stack used since the call began.
    ///
    /// Every recursive type passes through a list or a pointer, so only those call this.
    #[inline(always)]
    pub fn check_stack(&self, at: usize) -> Step {
        if self.stack_used() > self.max_stack as usize {
            Err(self.out_of_stack(at))
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn out_of_stack(&self, at: usize) -> Fail {
        let text = "nested values use more than the limit of # bytes of stack";
        self.fail_counted(ErrorKind::StackLimit, text, self.max_stack as usize, at)
    }
}

/// Text for a message. Formatting the `str` itself would link the code that pads it.
pub(crate) struct Unpadded<'a>(pub &'a str);

impl core::fmt::Display for Unpadded<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.0)
    }
}

/// A message formatted without the heap.
struct ShortText {
    bytes: [u8; 64],
    len: usize,
}

impl core::fmt::Write for ShortText {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        let room = self.bytes.get_mut(self.len..self.len + text.len()).ok_or(core::fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }
}

/// Marks the branch that calls it as seldom taken, so that the usual path is laid out straight.
#[cold]
#[inline(always)]
pub(crate) const fn seldom() {}
