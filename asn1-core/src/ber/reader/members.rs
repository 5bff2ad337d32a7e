//! Finds the members of a SEQUENCE or SET: in their turn, or wherever they lie.

use super::{Level, Reader};
use crate::allow::Allow;
use crate::ber::header::CONSTRUCTED;
use crate::ber::set::{self, Scattered};
#[cfg(feature = "alloc")]
use crate::ber::set_index::{MANY, SetIndex};
use crate::ber::{element, order, sequence};
use crate::codec::{Additions, Backend, Contents, Decoder, RawContents, RuleId, Sink, Step, Take};
use crate::spec::{Form, Member, Members, Role, Tag, Untagged};

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub(super) level: Level,
    pub(super) start: usize,
    pub(super) shift: u32,
    /// Whether the members are those of an extension group.
    pub(super) grouped: bool,
    /// For the group at hand, what [`sequence::known_until`] gives.
    pub(super) known_until: usize,
    pub(super) scattered: Scattered,
    /// For a SEQUENCE whose members are out of order, one more than the bytes that none of them has
    /// taken yet; otherwise 0.
    pub(super) shuffled: usize,
}

/// Gives `take` the elements of `set` that no member owns, and gives their bytes too.
#[inline]
fn scattered_additions<'de, R: Backend, T>(
    all: RawContents<'de, '_>,
    set: &mut Scattered,
    table: impl Members,
    depth: u32,
    take: impl Take<'de, T, Additions>,
) -> Step<(Option<T>, usize)> {
    let bytes = all.slice().unwrap_or(&[]);
    let (len, stop) = set.take_unknown::<R>(all.cx, bytes, table, depth)?;
    let (set, all) = (*set, RawContents { at: set.stop, ..all });
    let pieces = |sink: Sink<'_>| set.stream_unknown(bytes, table, sink);
    let contents = stop.map_or(Contents::Pieces(len, &pieces), |stop| all.part(stop - len, stop));
    let kept = (len > 0).then(|| take(all.with(contents), Additions::plain(R::ID)));
    Ok((kept.transpose()?, len))
}

/// The same for a SEQUENCE whose members, from `all.at` on, are out of order.
#[cold]
#[inline(never)]
fn shuffled_additions<'de, R: Backend, T>(
    all: RawContents<'de, '_>,
    table: impl Members,
    depth: u32,
    take: impl Take<'de, T, Additions>,
) -> Step<(Option<T>, usize)> {
    let set = &mut Scattered::new(all.at, order::stop(all.slice().unwrap_or(&[]), all.at));
    scattered_additions::<R, T>(all, set, table, depth, take)
}

impl<'de, R: Backend> Reader<'_, 'de, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_members(&mut self, tag: Tag, table: impl Members) -> Step<Frame> {
        let level = self.open(tag)?;
        let scattered = match table.head() {
            head if head.form == Form::Set && !head.regular => self.scatter(level, table)?,
            _ => Scattered::default(),
        };
        let shuffled = match Self::may_shuffle(table) && self.cx.allows(Allow::MEMBER_ORDER) {
            true => order::survey(self.bytes(), self.pos, table),
            false => 0,
        };
        Ok(Frame {
            level,
            start: self.pos,
            shift: 0,
            grouped: false,
            known_until: 0,
            scattered,
            shuffled,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn find_member(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
    ) -> Step<Option<Level>> {
        let Member { optional, untagged, role, .. } = table.member(index);
        if R::ID != RuleId::Der && untagged == Untagged::Remainder {
            self.in_indefinite = frame.level.indefinite;
        }
        if R::ID == RuleId::Ber && frame.shuffled != 0 {
            let len = self.seek(frame.start, table, index, (frame.shift, frame.grouped));
            frame.shuffled = frame.shuffled.wrapping_sub(len);
        }
        if frame.scattered.stop == 0 {
            let is_set = table.head().form == Form::Set;
            if !optional && !is_set {
                // A misplaced member must not pass for an unknown alternative.
                if untagged == Untagged::ExtensibleChoice
                    && self
                        .ahead()
                        .is_some_and(|[id, _]| sequence::may_be_another(table, index, id))
                {
                    self.is_next(table, index, frame)?;
                }
                return Ok(Some(Level::default()));
            }
            if role == Role::Group && !is_set && !table.head().automatic {
                frame.known_until = sequence::known_until(self.bytes(), self.pos, table, index);
                if self.pos < frame.known_until {
                    return Ok(Some(Level::default()));
                }
            }
            if self.is_next(table, index, frame)? {
                return Ok(Some(Level::default()));
            }
            if optional && (!is_set || R::ID.is_canonical() || !self.more()) {
                return self.check_stop(frame.level, self.pos).map(|()| None);
            }
            if R::ID.is_canonical() {
                return Err(set::out_of_turn::<R>(
                    self.cx,
                    self.bytes(),
                    frame.start,
                    self.pos,
                    table,
                ));
            }
            frame.scattered =
                self.scatter(frame.level, table).map_err(|_| self.cx.blame_holder())?;
        }
        #[cfg(feature = "alloc")]
        if table.head().len > MANY
            && frame.scattered.indexed
            && let Some((start, left)) = SetIndex::take(
                &mut self.set_index,
                self.cx,
                frame.scattered,
                table.member(index),
                frame.shift,
            )
        {
            (self.pos, frame.scattered) = (start.unwrap_or(left.stop), left);
            return Ok(start.map(|_| Level::default()));
        }
        let start;
        (start, frame.scattered) = frame.scattered.take(
            self.cx,
            self.bytes(),
            table,
            index,
            (frame.shift, frame.grouped),
        )?;
        self.pos = start.unwrap_or(frame.scattered.stop);
        Ok(start.map(|_| Level::default()))
    }

    #[inline(always)]
    pub(super) fn open_group(
        &mut self,
        parent: &mut Frame,
        member: Member,
        group: impl Members,
    ) -> Step<Option<Frame>> {
        if self.pos < parent.known_until
            && !sequence::may_start(
                group,
                element::tag_at::<R>(self.cx, self.bytes(), self.pos, group)?,
            )
        {
            return Ok(None);
        }
        Ok(Some(Frame {
            shift: if group.head().automatic { member.tag.number() } else { 0 },
            grouped: true,
            ..*parent
        }))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass_additions<T>(
        &mut self,
        frame: &mut Frame,
        table: impl Members,
        index: usize,
        take: impl Take<'de, T, Additions>,
    ) -> Step<Option<T>> {
        if table.head().form == Form::Set {
            let (all, set) = (self.found(self.pos, 0, self.end), &mut frame.scattered);
            return Ok(scattered_additions::<R, T>(all, set, table, self.depth, take)?.0);
        } else if R::ID == RuleId::Ber && frame.shuffled != 0 {
            let all = self.found(frame.start, 0, self.end);
            let (kept, len) = shuffled_additions::<R, T>(all, table, self.depth, take)?;
            frame.shuffled = frame.shuffled.wrapping_sub(len);
            return Ok(kept);
        }
        let start = self.pos;
        if self.more() {
            self.pos = sequence::pass_unknown::<R>(
                self.cx,
                self.bytes(),
                start,
                table,
                index,
                self.depth,
            )?;
        }
        (self.pos > start)
            .then(|| take(self.found(start, start, self.pos), Additions::plain(R::ID)))
            .transpose()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close_members(&mut self, frame: &mut Frame, table: impl Members) -> Step {
        if table.head().form == Form::Set {
            if frame.scattered.stop != 0 {
                frame.scattered.finish(self.cx, self.bytes(), table)?;
                self.pos = frame.scattered.stop;
                #[cfg(feature = "alloc")]
                if table.head().len > MANY {
                    SetIndex::pop(&mut self.set_index, self.cx, frame.scattered);
                }
            } else if self.more() {
                return Err(set::left_over::<R>(
                    self.cx,
                    self.bytes(),
                    frame.start,
                    self.pos,
                    table,
                ));
            }
        } else if R::ID == RuleId::Ber && frame.shuffled != 0 {
            self.pos = order::finish(self.cx, self.bytes(), frame.start, frame.shuffled)?;
        }
        // Not `inspect_err`: where that stays a call, as at `-Oz`, the frame's fields do not fold.
        let closed = self.close(frame.level);
        if closed.is_err() {
            self.explain_members(frame, table);
        }
        closed
    }

    /// Moves to a member that is out of order, and gives the bytes that it takes. One copy serves
    /// all members, in a program that is optimised for size.
    #[inline]
    fn seek(
        &mut self,
        start: usize,
        table: impl Members,
        index: usize,
        place: (u32, bool),
    ) -> usize {
        let len;
        (self.pos, len) = order::seek(self.bytes(), start, table, index, place);
        len
    }

    #[inline(always)]
    fn scatter(&mut self, level: Level, table: impl Members) -> Step<Scattered> {
        let scattered = set::scatter::<R>(self.cx, self.bytes(), self.pos, table)?;
        self.check_stop(level, scattered.stop)?;
        #[cfg(feature = "alloc")]
        if table.head().len > MANY {
            let (bytes, mut indexed) = (&self.input[..self.end.min(self.input.len())], scattered);
            SetIndex::push(&mut self.set_index, self.cx, bytes, scattered, table);
            indexed.indexed = true;
            return Ok(indexed);
        }
        Ok(scattered)
    }

    /// Whether the next element is the member at `index`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_next(&self, table: impl Members, index: usize, frame: &Frame) -> Step<bool> {
        let member = table.member(index);
        let tag = member.tag.shifted(frame.shift);
        Ok(match member.untagged {
            Untagged::No if tag.is_short() && !table.head().long_tags => {
                // The long form is refused, or admitted, when the member is read.
                self.bytes().get(self.pos).is_some_and(|id| {
                    id & !CONSTRUCTED == tag.octet()
                        || (id & !CONSTRUCTED == tag.octet() | 31
                            && self.bytes().get(self.pos + 1) == Some(&(tag.octet() & 31)))
                })
            }
            Untagged::Open => self.more(),
            _ => {
                self.more()
                    && sequence::is_member::<R>(
                        self.cx,
                        self.bytes(),
                        self.pos,
                        table,
                        index,
                        (frame.shift, frame.grouped.then_some(frame.known_until)),
                    )?
            }
        })
    }

    /// Whether [`Allow::MEMBER_ORDER`] applies to the members of `table`.
    #[inline(always)]
    pub(super) fn may_shuffle(table: impl Members) -> bool {
        R::ID == RuleId::Ber && table.head().form == Form::Sequence && table.head().len > 1
    }
}
