//! The reading of an open type, which is taken back if it fails and that is admitted.

use super::{Call, Decoder, Fail, RawContents, RuleId, Step};
use crate::allow::Allow;
use crate::error::ErrorKind;

/// Receives the bytes of a value that was refused, and their rules.
pub type Keep<'de, 'a> = &'a mut dyn FnMut(RawContents<'de, '_>, RuleId) -> Step;

/// The state of a call before an open type, if [`Allow::BAD_OPEN_TYPES`] may need it.
pub struct Attempt<C>(Option<Before<C>>);

struct Before<C> {
    decoder: C,
    depth: u32,
    allow: Allow,
    selected: u16,
    base: usize,
    enclosures: u32,
}

/// Whether the error at hand is the value's own. A limit, or the lack of room, is the caller's.
#[inline(always)]
fn is_the_senders(call: &Call) -> bool {
    use ErrorKind::{CannotBorrow, CollectionFull, DepthLimit, MemoryLimit, StackLimit};
    call.failure().is_some_and(|(kind, _)| {
        !matches!(kind, DepthLimit | StackLimit | MemoryLimit | CollectionFull | CannotBorrow)
    })
}

impl<C> Attempt<C> {
    #[inline(always)]
    pub fn begin<'de, D: Decoder<'de, Checkpoint = C>>(d: &mut D) -> Self {
        let mut attempt = Self(None);
        if d.context().allows(Allow::BAD_OPEN_TYPES) {
            attempt.save(d);
        }
        attempt
    }

    #[cold]
    #[inline(never)]
    fn save<'de, D: Decoder<'de, Checkpoint = C>>(&mut self, d: &mut D) {
        let (depth, cx) = (*d.depth(), d.context());
        self.0 = Some(Before {
            decoder: d.checkpoint(),
            depth,
            allow: cx.allow.get(),
            selected: cx.selected.get(),
            base: cx.base.get(),
            enclosures: cx.enclosures.get(),
        });
    }

    /// After the value has failed, drops its error and gives its bytes to `keep`, or fails for
    /// good. The memory that the value took stays counted, which bounds the work that is lost.
    #[cold]
    #[inline(never)]
    pub fn give_up<'de, D: Decoder<'de, Checkpoint = C>>(
        &mut self,
        d: &mut D,
        bare: bool,
        keep: Keep<'de, '_>,
    ) -> Step {
        let cx = d.context();
        if !is_the_senders(cx) {
            return Err(Fail);
        }
        let Some(before) = self.0.take() else {
            // Without all of its bytes, or any, there would be nothing to keep.
            let is_there = !matches!(cx.failure(), Some((ErrorKind::Truncated, _)));
            return Err(if is_there { cx.suggest(Allow::BAD_OPEN_TYPES) } else { Fail });
        };
        cx.drop_error();
        d.rewind(before.decoder);
        *d.depth() = before.depth;
        let cx = d.context();
        cx.allow.set(before.allow);
        cx.selected.set(before.selected);
        cx.base.set(before.base);
        cx.enclosures.set(before.enclosures);
        d.refused(bare, keep)
    }
}
