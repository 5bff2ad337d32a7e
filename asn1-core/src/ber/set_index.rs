//! The elements of a SET with many members, sorted so that no member has to search them all.

use alloc::{boxed::Box, collections::BinaryHeap, vec::Vec};

use super::set::Scattered;
use crate::codec::Context;
use crate::spec::{Member, Members, Tag, Untagged};

/// A SET of more members than this is indexed.
pub(super) const MANY: u16 = 64;

/// The index of the innermost SET that has one.
pub(super) struct SetIndex {
    /// What [`identity`] gives for its SET.
    set: [usize; 3],
    /// The tag, start and end of each element. `None` if the memory limit leaves no room.
    elements: Option<Vec<(Tag, usize, usize)>>,
    outer: Option<Box<Self>>,
}

fn identity(cx: &Context<'_>, set: Scattered) -> [usize; 3] {
    [cx.base.get(), set.start, set.stop]
}

impl SetIndex {
    /// Drops the indexes that SETs inside `set` have left, by failing in an open type that is kept.
    fn return_to(innermost: &mut Option<Box<Self>>, cx: &Context<'_>, set: Scattered) {
        while let Some(left) = innermost.take_if(|index| index.set != identity(cx, set)) {
            *innermost = left.outer;
        }
    }

    #[inline(never)]
    pub fn push(
        innermost: &mut Option<Box<Self>>,
        cx: &Context<'_>,
        bytes: &[u8],
        set: Scattered,
        table: impl Members,
    ) {
        let count = set.elements(bytes, table).count();
        let size = count.saturating_mul(size_of::<(Tag, usize, usize)>());
        // The value keeps most of what the limit allows.
        let elements = (size <= cx.memory_left() / 16 && cx.charge(size, 0).is_ok()).then(|| {
            let mut elements = Vec::with_capacity(count);
            elements.extend(set.elements(bytes, table));
            // This is far less code than the sort of slices.
            BinaryHeap::from(elements).into_sorted_vec()
        });
        *innermost =
            Some(Box::new(Self { set: identity(cx, set), elements, outer: innermost.take() }));
    }

    #[inline(never)]
    pub fn pop(innermost: &mut Option<Box<Self>>, cx: &Context<'_>, set: Scattered) {
        Self::return_to(innermost, cx, set);
        if let Some(index) = innermost.take() {
            cx.refund(index.elements.as_deref().map_or(0, size_of_val));
            *innermost = index.outer;
        }
    }

    /// What [`Scattered::take`] gives, unless that is an error or the member has several tags.
    #[inline(never)]
    pub fn take(
        innermost: &mut Option<Box<Self>>,
        cx: &Context<'_>,
        set: Scattered,
        member: Member,
        shift: u32,
    ) -> Option<(Option<usize>, Scattered)> {
        Self::return_to(innermost, cx, set);
        let elements =
            innermost.as_ref()?.elements.as_ref().filter(|_| member.untagged == Untagged::No)?;
        let tag = Some(member.tag.shifted(shift)).filter(|tag| tag.form().is_none())?;
        let from = &elements[elements.partition_point(|(own, ..)| *own < tag)..];
        let mut matches = from.iter().take_while(|(own, ..)| *own == tag);
        match (matches.next(), matches.next()) {
            (Some((_, start, end)), None) => Some((Some(*start), set.without(end - start))),
            (None, _) if member.optional => Some((None, set)),
            _ => None,
        }
    }
}
