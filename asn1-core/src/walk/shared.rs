//! The compact strategy: the same walks, calling steps that all types share.
//!
//! Three things make it small. A member's constants travel as one immediate and one pointer, so
//! rules without tags need no table. The steps do not depend on the member's type. And a failure is
//! sticky: a member that has a placeholder gives that and goes on, so a walk needs no early return,
//! and no code to drop what it has read, after each member. The next step notices the failure.

use super::sequence::{Reading, Writing};
use super::value::{descend_reading, descend_writing};
use super::{Decode, Encode};
use crate::codec::{Additions, Decoder, Encoder, Fail, Found, Presence, RuleId, Step};
use crate::kept::UnknownAdditions;
use crate::spec::{Constraints, Field, Head, Member, Members, Role, Table, Tag, Untagged};

/// Whether the members of a SEQUENCE are told apart by more than their place.
const fn needs_table(rules: RuleId) -> bool {
    matches!(rules.family(), RuleId::Ber | RuleId::Jer)
}

/// What rules without tags need of a member: its index, slot, role and whether it is optional.
#[derive(Clone, Copy)]
pub(super) struct Code(u32);

impl Code {
    #[inline(always)]
    pub(super) fn new(table: &Table, index: usize) -> Self {
        let member = table.entries[index].member;
        let flags = u32::from(member.optional) | u32::from(member.is_addition()) << 1;
        Self(flags | (index as u32) << 2 | u32::from(member.slot) << 16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0 as u16 >> 2)
    }

    #[inline(always)]
    fn member(self) -> Member {
        let role = if self.0 & 2 == 0 { Role::Root } else { Role::Addition };
        let slot = (self.0 >> 16) as u16;
        Member {
            tag: Tag::NONE,
            untagged: Untagged::No,
            role,
            optional: self.0 & 1 != 0,
            slot,
            nth: 0,
        }
    }
}

/// Stands in for a table, of which it knows the head and the member at hand.
#[derive(Clone, Copy)]
struct Sketch(Head, Code);

impl Members for Sketch {
    #[inline(always)]
    fn head(self) -> Head {
        self.0
    }

    #[inline(always)]
    fn member(self, _: usize) -> Member {
        self.1.member()
    }

    fn claims(self, _: usize, _: Tag) -> bool {
        false
    }

    fn identifier(&self, _: usize) -> &str {
        ""
    }
}

/// Where a walk is in its SEQUENCE or SET. The inlined strategy never reads it.
pub(super) struct Place<N> {
    table: Option<&'static Table>,
    names: &'static str,
    sketch: Sketch,
    /// What the back end needs to end the member at hand, which the next step does.
    open: Option<N>,
}

impl<N> Place<N> {
    #[inline(always)]
    pub(super) fn new(rules: RuleId, table: &'static Table) -> Self {
        Self::of(table.head, names_of(table), needs_table(rules).then_some(table))
    }

    #[inline(always)]
    fn of(head: Head, names: &'static str, table: Option<&'static Table>) -> Self {
        Self { table, names, sketch: Sketch(head, Code(0)), open: None }
    }

    #[inline(always)]
    fn member(&self, rules: RuleId) -> Member {
        let code = self.sketch.1;
        self.table
            .filter(|_| needs_table(rules))
            .map_or(code.member(), |table| table.member(code.index()))
    }

    /// The field of the member at hand, whose constraints are `c`.
    #[inline(always)]
    fn field(&self, rules: RuleId, shift: u32, c: &'static Constraints<'static>) -> Field<'static> {
        let entry = self
            .table
            .filter(|_| needs_table(rules))
            .and_then(|table| table.entries.get(self.sketch.1.index()));
        entry.map_or(Field { outer: Tag::NONE, tag: Tag::NONE, constraints: c }, |entry| {
            entry.field.shifted(shift)
        })
    }
}

#[inline(always)]
fn names_of(table: &Table) -> &'static str {
    if cfg!(asn1_terse_errors) { "" } else { table.names }
}

/// The constraints to pass for a member: none if the step finds them in the table.
#[inline(always)]
fn constraints_of(rules: RuleId, table: &Table, index: usize) -> &'static Constraints<'static> {
    if needs_table(rules) { Constraints::NONE } else { table.entries[index].field.constraints }
}

/// Evaluates `$call` with `$table` as the type's table, or as a sketch where that is enough.
macro_rules! with_table {
    ($rules:expr, $place:expr, |$table:ident| $call:expr) => {
        if const { needs_table($rules) } {
            $place.table.ok_or(Fail).and_then(|$table| $call)
        } else {
            let $table = $place.sketch;
            $call
        }
    };
}

#[inline(always)]
pub(super) fn begin<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    table: &'static Table,
) -> Reading<'de, D> {
    start(d, tag, table.head, names_of(table), needs_table(D::RULES).then_some(table))
}

#[inline(never)]
fn start<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    head: Head,
    names: &'static str,
    table: Option<&'static Table>,
) -> Reading<'de, D> {
    let place = Place::of(head, names, table);
    let frame = descend_reading(d)
        .and_then(|()| with_table!(D::RULES, place, |table| d.begin_sequence(tag, table)));
    Reading { frame: frame.ok(), grouped: false, place }
}

/// Ends the member at hand. If it has failed, adds its name to the path and ends the frame.
#[inline(always)]
fn settle<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>) {
    if let Some(nest) = r.place.open.take()
        && !d.context().has_failed()
    {
        let _ = d.end_member(r.place.member(D::RULES), nest);
    }
    if d.context().has_failed() && r.frame.take().is_some() {
        d.context().leave_member(r.place.names, r.place.sketch.1.index());
    }
}

/// The same, before a step that is not shared, or before a walk gives up.
#[inline(never)]
pub(super) fn pause<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>) {
    settle(d, r);
}

/// Moves on to a member, and says whether it is there to be read.
#[inline(never)]
fn enter<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>, code: Code) -> bool {
    settle(d, r);
    r.place.sketch.1 = code;
    if let Some(frame) = &mut r.frame {
        let nest =
            with_table!(D::RULES, r.place, |table| d.begin_member(frame, table, code.index()));
        r.place.open = nest.unwrap_or(None);
    }
    r.place.open.is_some()
}

#[inline(always)]
fn field<'de, D: Decoder<'de>>(
    r: &Reading<'de, D>,
    c: &'static Constraints<'static>,
) -> Field<'static> {
    r.place.field(D::RULES, r.frame.as_ref().map_or(0, D::tag_shift), c)
}

#[inline(always)]
pub(super) fn read_member<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
) -> Step<T> {
    let (code, c) = (Code::new(table, index), constraints_of(D::RULES, table, index));
    if T::__placeholder().is_some() { Ok(sticky(d, r, code, c)) } else { fallible(d, r, code, c) }
}

/// A required member cannot be absent without the back end having failed, so a placeholder can
/// also stand for an absent value: it is `None` for an `Option`.
#[inline(never)]
fn sticky<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    c: &'static Constraints<'static>,
) -> T {
    if enter(d, r, code)
        && let Ok(value) = read(d, field(r, c))
    {
        return value;
    }
    T::__placeholder().expect("only called for a type that has one")
}

fn fallible<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    c: &'static Constraints<'static>,
) -> Step<T> {
    let value = if enter(d, r, code) {
        read(d, field(r, c))
    } else if T::__TRAITS.optional && !d.context().has_failed() {
        T::__absent(d)
    } else {
        Err(Fail)
    };
    pause(d, r);
    value
}

#[inline(always)]
pub(super) fn read_member_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    value: &mut T,
) {
    overwrite(d, r, Code::new(table, index), constraints_of(D::RULES, table, index), value);
}

#[inline(never)]
fn overwrite<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    c: &'static Constraints<'static>,
    value: &mut T,
) {
    if enter(d, r, code) {
        let _ = read_into(d, field(r, c), value);
    } else if T::__TRAITS.optional
        && !d.context().has_failed()
        && let Ok(absent) = T::__absent(d)
    {
        *value = absent;
    }
}

/// Moves on to the unknown additions, and gives what `keep` makes of them.
#[inline(never)]
pub(super) fn rest<'de, D: Decoder<'de>, T>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    keep: impl FnOnce(Found<'de, '_>, Additions) -> Step<T>,
) -> Option<T> {
    pause(d, r);
    r.place.sketch.1 = code;
    let frame = r.frame.as_mut()?;
    with_table!(D::RULES, r.place, |table| d.rest(frame, table, code.index(), keep)).unwrap_or(None)
}

#[inline(always)]
pub(super) fn read_rest<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
) -> UnknownAdditions<S> {
    UnknownAdditions {
        kept: rest(d, r, code, |found, additions| Ok((additions, S::__store(found)?))),
    }
}

/// Passes over the unknown additions. They have no field, and so no name in a path.
#[inline(always)]
pub(super) fn skip_rest<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>, code: Code) {
    rest(d, r, code, |_, _| Ok(()));
}

#[inline(never)]
pub(super) fn end<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>) -> Step {
    settle(d, r);
    let frame = r.frame.as_mut().ok_or(Fail)?;
    if !r.grouped {
        with_table!(D::RULES, r.place, |table| d.end_sequence(frame, table))?;
        *d.depth() += 1;
    }
    Ok(())
}

/// Reads a value by shared code.
#[inline(always)]
pub fn read<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> Step<T> {
    if D::RULES.family() == RuleId::Ber && !field.outer.is_none() {
        return read_wrapped(d, field);
    }
    T::__read_shared(d, field.tag, field.constraints)
}

fn read_wrapped<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> Step<T> {
    let nest = begin_explicit(d, field.outer)?;
    let value = T::__read_shared(d, field.tag, field.constraints)?;
    end_explicit(d, nest).map(|()| value)
}

#[inline(never)]
pub fn read_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    field: Field<'_>,
    value: &mut T,
) -> Step {
    let wrapped = D::RULES.family() == RuleId::Ber && !field.outer.is_none();
    let nest = if wrapped { Some(begin_explicit(d, field.outer)?) } else { None };
    value.__read_into(d, field.tag, field.constraints)?;
    nest.map_or(Ok(()), |nest| end_explicit(d, nest))
}

#[inline(never)]
fn begin_explicit<'de, D: Decoder<'de>>(d: &mut D, tag: Tag) -> Step<D::Nest> {
    d.begin_explicit(tag)
}

#[inline(never)]
fn end_explicit<'de, D: Decoder<'de>>(d: &mut D, nest: D::Nest) -> Step {
    d.end_explicit(nest)
}

/// Writes a value by shared code.
#[inline(always)]
pub fn write<E: Encoder, T: Encode + ?Sized>(e: &mut E, field: Field<'_>, value: &T) -> Step {
    let wrapped = E::RULES.family() == RuleId::Ber && !field.outer.is_none();
    let nest = wrapped.then(|| open_explicit(e, field.outer));
    value.__write_shared(e, field.tag, field.constraints)?;
    if let Some(nest) = nest {
        close_explicit(e, nest);
    }
    Ok(())
}

#[inline(never)]
fn open_explicit<E: Encoder>(e: &mut E, tag: Tag) -> E::Nest {
    e.begin_explicit(tag)
}

#[inline(never)]
fn close_explicit<E: Encoder>(e: &mut E, nest: E::Nest) {
    e.end_explicit(nest);
}

#[inline(always)]
pub(super) fn open<'p, E: Encoder>(
    e: &mut E,
    tag: Tag,
    table: &'static Table,
    presence: Presence<'p>,
) -> Writing<'p, E> {
    open_frame(
        e,
        tag,
        table.head,
        names_of(table),
        needs_table(E::RULES).then_some(table),
        presence,
    )
}

#[inline(never)]
fn open_frame<'p, E: Encoder>(
    e: &mut E,
    tag: Tag,
    head: Head,
    names: &'static str,
    table: Option<&'static Table>,
    presence: Presence<'p>,
) -> Writing<'p, E> {
    let place = Place::of(head, names, table);
    let frame = descend_writing(e).and_then(|()| {
        with_table!(E::RULES, place, |table| e.begin_sequence(tag, table, &presence))
    });
    Writing { frame: frame.ok(), presence, place }
}

/// Ends the member at hand. If it has failed, adds its name to the path and ends the frame.
#[inline(never)]
pub(super) fn flush<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>) {
    let nest = w.place.open.take();
    if !e.call().has_failed() {
        if let Some(nest) = nest {
            e.end_member(w.place.member(E::RULES), nest);
        }
    } else if w.frame.take().is_some() {
        e.call().leave_member(w.place.names, w.place.sketch.1.index());
    }
}

/// Moves on to a member, begins it if it is `present`, and says whether the walk goes on.
#[inline(never)]
fn advance<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>, code: Code, present: bool) -> bool {
    flush(e, w);
    w.place.sketch.1 = code;
    let Some(frame) = &mut w.frame else { return false };
    if present {
        w.place.open = with_table!(E::RULES, w.place, |table| Ok::<_, Fail>(e.begin_member(
            frame,
            table,
            code.index(),
            &w.presence
        )))
        .ok();
    }
    true
}

#[inline(always)]
pub(super) fn write_member<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    w: &mut Writing<'_, E>,
    table: &Table,
    index: usize,
    value: &T,
) {
    put(e, w, Code::new(table, index), constraints_of(E::RULES, table, index), value);
}

#[inline(never)]
fn put<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    w: &mut Writing<'_, E>,
    code: Code,
    c: &'static Constraints<'static>,
    value: &T,
) {
    if value.__is_present() {
        if advance(e, w, code, true) {
            let _ = write(
                e,
                w.place.field(E::RULES, w.frame.as_ref().map_or(0, E::tag_shift), c),
                value,
            );
        }
    } else if T::__TRAITS.keyed && advance(e, w, code, false) {
        let _ = value.__write_absent(e);
    }
}

#[inline(never)]
pub(super) fn write_rest<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>, code: Code) {
    advance(e, w, code, false);
    if let Some(frame) = &mut w.frame {
        let _ = with_table!(E::RULES, w.place, |table| e.rest(frame, table, &w.presence));
    }
}

#[inline(never)]
pub(super) fn close<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>) -> Step {
    flush(e, w);
    let frame = w.frame.take().ok_or(Fail)?;
    *e.depth() += 1;
    with_table!(E::RULES, w.place, |table| {
        e.end_sequence(frame, table);
        Ok(())
    })
}
