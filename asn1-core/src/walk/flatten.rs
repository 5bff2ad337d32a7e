//! A struct whose root members are those of its parent. Its fields are walked with the parent's
//! table, in which they have consecutive entries.

use super::allowing::within;
use super::any_order;
use super::compact::Cursor;
use super::fields::{At, Fields, FieldsMut, KeptAdditions, NewFields};
use super::member::Pending;
use super::reading::Reading;
use super::side::{Decoding, Side};
use super::strategy::{LeftOut, Strategy};
use super::traits::{Builder, Decode, Described, Visitor, VisitorMut};
use super::writing::Writing;
use crate::codec::{Decoder, Encoder, Presence};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Inspector, Role, Table, View};

/// A flattened field. Its open members have their places in `selected` from `SLOT` on.
pub struct Flatten<T, const SLOT: usize>(pub T);

const fn is_root(table: &Table, index: usize) -> bool {
    matches!(table.entries[index].member.role, Role::Root)
}

const fn is_all_root(table: &Table) -> bool {
    table.head.roots == table.head.len
}

/// The indexes of the flattened struct's `table` to visit: all of them, or only that of the
/// parent's member `next`. The struct starts at `at` in the parent.
#[inline(always)]
fn due<const ALL: bool>(table: &Table, at: At, next: u16) -> core::ops::Range<usize> {
    let own = usize::from(next).wrapping_sub(at.index);
    if ALL { 0..table.entries.len() } else { own..own + 1 }
}

struct Mark<'a>(At, &'a mut [u64]);

impl Visitor for Mark<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        fields: impl Fields<S>,
    ) {
        fields.mark(self.0, self.1, &mut None);
    }
}

struct Write<'a, 'w, E: Encoder, M: Strategy, const ALL: bool>(At, &'a mut Writing<'w, E, M>);

impl<E: Encoder, M: Strategy, const ALL: bool> Visitor for Write<'_, '_, E, M, ALL> {
    type Output = bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        fields: impl Fields<S>,
    ) -> bool {
        let Self(at, w) = self;
        if const { is_all_root(O::__TABLE) } {
            return fields.write::<E, M, ALL>(at, w);
        }
        for index in due::<ALL>(O::__TABLE, at, w.cursor.next) {
            w.cursor.next = (at.index + index) as u16;
            if is_root(O::__TABLE, index) {
                if !fields.write::<E, M, false>(at, w) {
                    return false;
                }
            } else if has_value::<S, N>(&fields, O::__TABLE, index) && !w.e.call().has_failed() {
                let text = "this addition would be lost: `flatten` sends only the root members";
                w.e.fail(ErrorKind::Constraint, text);
                w.cursor.advance(true);
                return false;
            } else {
                w.cursor.next += 1;
            }
        }
        true
    }
}

/// Whether the member at `index` of `table`, which is not in its root, has anything to send.
#[inline(always)]
fn has_value<S: Side, const N: usize>(
    fields: &impl Fields<S>,
    table: &'static Table,
    index: usize,
) -> bool {
    let (mut words, mut unknown, member) = ([0; N], None, table.entries[index].member);
    fields.mark(At::start(table), &mut words, &mut unknown);
    match member.role {
        Role::UnknownAdditions => unknown.is_some_and(|(_, bytes)| !bytes.is_empty()),
        Role::Phantom => false,
        _ => Presence { words: &words, unknown: None }.get(Presence::place(table.head, member)),
    }
}

/// Inspects the member with this index in the flattened struct.
struct Inspect<'a>(usize, Inspector<'a>);

impl Visitor for Inspect<'_> {
    type Output = bool;

    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        fields: impl Fields<S>,
    ) -> bool {
        if O::__TABLE.entries[self.0].member.role == Role::Phantom {
            return self.1(View::Absent, Constraints::NONE);
        }
        fields.inspect(At::start(O::__TABLE), self.0, self.1)
    }
}

impl<S: Side, T: Described<S>, const SLOT: usize> Fields<S> for Flatten<&T, SLOT> {
    const LEN: usize = T::__TABLE.entries.len();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark<'a>(&'a self, at: At, words: &mut [u64], _: &mut KeptAdditions<'a>) {
        self.0.__fields(Mark(at, words));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        self.0.__fields(Write::<E, M, ALL>(at, w))
    }

    fn inspect(&self, at: At, wanted: usize, then: Inspector<'_>) -> bool {
        self.0.__fields(Inspect(wanted - at.index, then))
    }
}

struct Fill<'a, 'r, 'de, D: Decoder<'de>, M: Strategy, const ALL: bool> {
    at: At,
    r: &'a mut Reading<'r, 'de, D, M>,
    selected: &'a mut [u16],
}

impl<'de, D: Decoder<'de>, M: Strategy, const ALL: bool> Fill<'_, '_, 'de, D, M, ALL> {
    /// Reads the member at `index` of `table` if it is in the root, and else makes it absent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member(
        &mut self,
        fields: &mut impl FieldsMut<'de>,
        table: &'static Table,
        index: usize,
    ) -> bool {
        self.r.cursor.next = (self.at.index + index) as u16;
        if is_root(table, index) {
            return fields.fill::<D, M, false>(self.at, self.r, self.selected);
        }
        let (frame, mut cursor) = (&mut D::Frame::default(), Cursor::new(&table.head, "", table));
        (cursor.next, self.r.cursor.next) = (index as u16, self.r.cursor.next + 1);
        let absent = &mut Reading::<D, LeftOut>::new(self.r.d, frame, cursor);
        fields.fill::<D, LeftOut, false>(At::start(table), absent, self.selected)
    }
}

impl<'de, D: Decoder<'de>, M: Strategy, const ALL: bool> VisitorMut<'de>
    for Fill<'_, '_, 'de, D, M, ALL>
{
    type Output = bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<O: Described<Decoding>, const TABLE: usize, const N: usize>(
        mut self,
        _: usize,
        mut fields: impl FieldsMut<'de>,
    ) -> bool {
        if const { is_all_root(O::__TABLE) } {
            return fields.fill::<D, M, ALL>(self.at, self.r, self.selected);
        }
        for index in due::<ALL>(O::__TABLE, self.at, self.r.cursor.next) {
            if !self.member(&mut fields, O::__TABLE, index) {
                return false;
            }
        }
        true
    }
}

/// Reads all of a struct that has no blank. Its root members come one after another.
impl<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy, const ALL: bool> Builder<'de, T>
    for Fill<'_, '_, 'de, D, M, ALL>
{
    type Output = Option<T>;

    #[inline]
    fn members<const TABLE: usize, const N: usize, F: NewFields<'de>>(
        mut self,
        _: usize,
        make: impl FnOnce(F) -> T,
    ) -> Option<T> {
        let (At { table: parent, index: start }, own) = (self.at, T::__TABLE);
        let (mut fields, len) = (F::pending(), own.entries.len());
        let (positions, mut unread) = (0..parent.entries.len(), None);
        for position in positions.clone() {
            let index = parent.step(position, false).wrapping_sub(start);
            if index >= len || (is_root(own, index) && Some(position) < unread) {
                continue;
            } else if const { D::ANY_ORDER } && is_root(own, index) && unread.is_some() {
                any_order::advance(self.r, parent).ok()?;
            }
            self.member(&mut fields, own, index).then_some(())?;
            // A struct that is flattened into this one may have read more than that member.
            let is_last = |at: &usize| parent.step(*at, false) == usize::from(self.r.cursor.index);
            unread = positions.clone().skip(position).find(is_last).map(|last| last + 1).or(unread);
        }
        self.r.cursor.next = (start + len) as u16;
        F::finish(fields).map(make)
    }
}

impl<'de, T: Decode<'de>, const SLOT: usize> FieldsMut<'de> for Flatten<&mut T, SLOT> {
    const LEN: usize = T::__TABLE.entries.len();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<D: Decoder<'de>, M: Strategy, const ALL: bool>(
        &mut self,
        at: At,
        r: &mut Reading<'_, 'de, D, M>,
        selected: &mut [u16],
    ) -> bool {
        let selected = &mut selected[SLOT..];
        if const { T::__ALLOW.0 == 0 } {
            return self.0.__fields_mut(Fill::<D, M, ALL> { at, r, selected });
        }
        within(r, T::__ALLOW, |r| self.0.__fields_mut(Fill::<D, M, ALL> { at, r, selected }))
    }
}

impl<'de, T: Decode<'de>, const SLOT: usize> FieldsMut<'de> for Flatten<Pending<T>, SLOT> {
    const LEN: usize = T::__TABLE.entries.len();

    #[inline]
    fn fill<D: Decoder<'de>, M: Strategy, const ALL: bool>(
        &mut self,
        at: At,
        r: &mut Reading<'_, 'de, D, M>,
        selected: &mut [u16],
    ) -> bool {
        let Pending(place) = &mut self.0;
        if const { T::__BLANK.is_some() } {
            let mut filled = Flatten::<_, SLOT>(place.get_or_insert_with(T::__blank));
            return filled.fill::<D, M, ALL>(at, r, selected);
        } else if place.is_some() {
            return true;
        } else if const { D::ANY_ORDER }
            // Postpone its members to the end of the object, where they are read in one go.
            && let Some(goes_on) = any_order::postpone(r, At { index: r.cursor.next.into(), ..at }, any_order::NO_KEY)
        {
            return goes_on;
        }
        let selected = &mut selected[SLOT..];
        *place = within(r, T::__ALLOW, |r| T::__build(Fill::<D, M, ALL> { at, r, selected }));
        place.is_some()
    }
}

impl<'de, T: Decode<'de>, const SLOT: usize> NewFields<'de> for Flatten<T, SLOT> {
    type Pending = Flatten<Pending<T>, SLOT>;

    #[inline(always)]
    fn blank() -> Self {
        Self(T::__blank())
    }

    #[inline(always)]
    fn pending() -> Self::Pending {
        Flatten(Pending(None))
    }

    #[inline(always)]
    fn finish(pending: Self::Pending) -> Option<Self> {
        pending.0.0.map(Self)
    }
}
