//! The reading of an open type, which is taken back if it fails and that is admitted.

use super::{Call, Decoder, Fail, RuleId, Step};
use crate::allow::Allow;
use crate::error::ErrorKind;

/// The state of a decoder before a value. A back end uses the parts that it needs.
#[derive(Clone, Copy, Default)]
pub struct Checkpoint {
    pub position: usize,
    /// Where the encoding around the value ends.
    pub end: usize,
    /// In PER, where the innermost message starts, and the joined encodings around the value.
    pub message_start: usize,
    pub joins: usize,
    /// In canonical aligned PER, what is known of the padding in the SET OF around the value.
    pub watch: usize,
    /// In BER, the rules of the contents of the string around the value.
    pub contained: Option<RuleId>,
}

/// The state of a call before an open type, if [`Allow::BAD_OPEN_TYPES`] may need it.
pub struct Attempt(Option<Before>);

pub(super) struct Before {
    decoder: Checkpoint,
    depth: u32,
    allow: Allow,
    selected: u16,
    base: usize,
    enclosures: u32,
    lists: super::progress::Nesting,
}

/// Whether the error at hand is the value's own. A limit, or a lack of room, is the caller's; and
/// a value that is cut short has no bytes to keep.
#[inline(always)]
pub(super) fn is_in_the_value(call: &Call) -> bool {
    use ErrorKind::{CannotBorrow, CollectionFull, DepthLimit, MemoryLimit, StackLimit, Truncated};
    call.failure().is_some_and(|(kind, _)| {
        !matches!(
            kind,
            DepthLimit | StackLimit | MemoryLimit | CollectionFull | CannotBorrow | Truncated
        )
    })
}

impl Attempt {
    /// An attempt that cannot be taken back, until [`Self::begin`].
    pub const NONE: Self = Self(None);

    /// An open type that is not `keyed` can be a message in its own right, so it is taken back
    /// even as the whole of one.
    #[inline(always)]
    pub fn begin<'de>(&mut self, d: &mut impl Decoder<'de>, keyed: bool) {
        if d.context().allows(Allow::BAD_OPEN_TYPES) {
            self.save(d, keyed);
        }
    }

    #[cold]
    #[inline(never)]
    fn save<'de>(&mut self, d: &mut impl Decoder<'de>, keyed: bool) {
        // No recovery if one with a key is the whole message: `decode_for` is then asking for its
        // error.
        self.0 = (!keyed || *d.depth() < d.context().max_depth).then(|| Before::of(d));
    }

    /// After the value has failed, drops its error and goes back to its start, or fails for good.
    ///
    /// The memory that the value took stays counted, which bounds the work that is lost.
    #[cold]
    #[inline(never)]
    pub fn take_back<'de>(&self, d: &mut impl Decoder<'de>) -> Step {
        if !is_in_the_value(d.context()) {
            return Err(Fail);
        }
        let Some(before) = &self.0 else { return Err(d.context().suggest(Allow::BAD_OPEN_TYPES)) };
        before.restore(d)
    }
}

impl Before {
    #[inline(always)]
    pub fn of<'de>(d: &mut impl Decoder<'de>) -> Self {
        let (depth, cx) = (*d.depth(), d.context());
        Self {
            decoder: d.checkpoint(),
            depth,
            allow: cx.allow.get(),
            selected: cx.selected.get(),
            base: cx.base.get(),
            enclosures: cx.enclosures.get(),
            lists: cx.list_nesting(),
        }
    }

    /// Goes back to this state, and drops any error.
    #[inline(always)]
    pub fn restore<'de>(&self, d: &mut impl Decoder<'de>) -> Step {
        d.rewind(&self.decoder)?;
        *d.depth() = self.depth;
        let cx = d.context();
        cx.drop_error();
        cx.allow.set(self.allow);
        cx.selected.set(self.selected);
        cx.base.set(self.base);
        cx.enclosures.set(self.enclosures);
        cx.abandon_lists(self.lists);
        Ok(())
    }
}
