//! The steps that write a SEQUENCE or SET.

use super::place::{Code, Place, constraints_of, names_of, needs_table, with_table};
use super::value::write;
use crate::codec::{Encoder, Fail, Presence, Step};
use crate::spec::{Constraints, Head, Table, Tag};
use crate::walk::Encode;
use crate::walk::sequence::Writing;
use crate::walk::value::descend_writing;

#[inline(always)]
pub(in crate::walk) fn open<'p, E: Encoder>(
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
pub(in crate::walk) fn flush<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>) {
    let nest = w.place.open.take();
    if let (Some(table), Some(nest), false) = (w.place.table, &nest, e.call().has_failed()) {
        let _ = e.check_member(table, w.place.sketch.1.index(), nest);
    }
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
pub(in crate::walk) fn write_member<E: Encoder, T: Encode + ?Sized>(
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
pub(in crate::walk) fn write_rest<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>, code: Code) {
    advance(e, w, code, false);
    if let Some(frame) = &mut w.frame {
        let _ = with_table!(E::RULES, w.place, |table| e.rest(frame, table, &w.presence));
    }
}

#[inline(never)]
pub(in crate::walk) fn close<E: Encoder>(e: &mut E, w: &mut Writing<'_, E>) -> Step {
    flush(e, w);
    let frame = w.frame.take().ok_or(Fail)?;
    *e.depth() += 1;
    with_table!(E::RULES, w.place, |table| {
        e.end_sequence(frame, table);
        Ok(())
    })
}
