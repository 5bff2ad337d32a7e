//! The steps of a CHOICE.

use super::place::{Code, Sketch, names_of, needs_table};
use super::value::{self, checked};
use crate::codec::{Decoder, Encoder, Fail, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Field, Form, Head, Member, Members, Role, Table, Tag, Untagged};
use crate::walk::Encode;
use crate::walk::value::{descend_reading, descend_writing};

/// Stands in for the table of a CHOICE whose alternatives are written in their canonical order,
/// with automatic tags or for rules that send none.
#[derive(Clone, Copy)]
pub(super) struct Ordered(pub &'static Head);

impl Ordered {
    #[inline(always)]
    pub(super) fn serves(rules: RuleId, head: Head) -> bool {
        !needs_table(rules) && head.ordered && (head.automatic || rules.counts_bits())
    }
}

impl Members for Ordered {
    #[inline(always)]
    fn head(self) -> Head {
        Head { ordered: true, consecutive: true, ..*self.0 }
    }

    #[inline(always)]
    fn member(self, index: usize) -> Member {
        let nth = index as u16;
        let (role, slot) = match nth.checked_sub(self.0.roots) {
            Some(slot) => (Role::Addition, slot),
            None => (Role::Root, nth),
        };
        let tag = Tag::context(nth.into());
        Member { tag, untagged: Untagged::No, role, optional: false, slot, nth }
    }

    fn claims(self, index: usize, tag: Tag) -> bool {
        self.member(index).tag == tag
    }

    fn identifier(&self, _: usize) -> &str {
        ""
    }
}

/// A CHOICE whose alternative has begun. Dropping it ends that.
pub struct Choosing<'w, 'de, D: Decoder<'de>> {
    pub d: &'w mut D,
    /// Past the table for an unknown alternative, and after a failure.
    pub index: usize,
    names: &'static str,
    open: Option<(Member, D::Nest)>,
}

/// Begins the alternative that comes next. An unknown one is an error unless the type `keeps` it.
/// `head` is that of `table`, in a place of its own so that the table can be left out.
#[inline(always)]
pub fn choose<'w, 'de, D: Decoder<'de>>(
    d: &'w mut D,
    head: &'static Head,
    table: &'static Table,
    keeps: bool,
) -> Choosing<'w, 'de, D> {
    if Ordered::serves(D::RULES, table.head) {
        select(d, Ordered(head), names_of(table), keeps)
    } else {
        select(d, table, names_of(table), keeps)
    }
}

#[inline(never)]
fn select<'w, 'de, D: Decoder<'de>>(
    d: &'w mut D,
    table: impl Members,
    names: &'static str,
    keeps: bool,
) -> Choosing<'w, 'de, D> {
    let (mut index, mut open) = (usize::MAX, None);
    if !d.context().has_failed()
        && descend_reading(d).is_ok()
        && let Ok(chosen) = d.choice(table)
    {
        if chosen < table.head().len.into() {
            let member = table.member(chosen);
            if let Ok(nest) = d.begin_alternative(member) {
                (index, open) = (chosen, Some((member, nest)));
            } else {
                d.context().leave_member(names, chosen);
            }
        } else if !keeps {
            refuse_unknown(d);
        }
    }
    Choosing { d, index, names, open }
}

impl<'de, D: Decoder<'de>> Drop for Choosing<'_, 'de, D> {
    #[inline(never)]
    fn drop(&mut self) {
        let Some((member, nest)) = self.open.take() else { return };
        if checked(self.d, ()).and_then(|()| self.d.end_alternative(member, nest)).is_ok() {
            *self.d.depth() += 1;
        } else {
            self.d.context().leave_member(self.names, self.index);
        }
    }
}

#[inline(always)]
pub fn refuse_unknown<'de, D: Decoder<'de>>(d: &D) -> Fail {
    let text = "a newer alternative, and the enum has no `unknown` variant to keep it";
    d.fail(ErrorKind::UnknownExtension, text)
}

/// Writes the alternative at `index`.
#[inline(always)]
pub(in crate::walk) fn write<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    table: &Table,
    index: usize,
    value: &T,
) -> Step {
    if const { E::RULES.counts_bits() } {
        let (head, c) = (table.head, table.entries[index].field.constraints);
        let code = Code::new(table, index);
        write_indexed(e, value, (head.roots, head.extensible), code, c, names_of(table))
    } else {
        write_tagged(e, value, table, index)
    }
}

#[inline(never)]
fn write_tagged<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    value: &T,
    table: &Table,
    index: usize,
) -> Step {
    let nest = begin(e, table, index)?;
    let _ = value::write(e, table.entries[index].field, value);
    end(e, table, index, nest, names_of(table))
}

/// For rules that send an index, and so need no table.
#[inline(never)]
fn write_indexed<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    value: &T,
    (roots, extensible): (u16, bool),
    code: Code,
    constraints: &Constraints<'_>,
    names: &str,
) -> Step {
    let sketch = Sketch(Head { roots, ..Head::new(Form::Choice, false, extensible, false) }, code);
    let nest = begin(e, sketch, code.index())?;
    let _ = value::write(e, Field { outer: Tag::NONE, tag: Tag::NONE, constraints }, value);
    end(e, sketch, code.index(), nest, names)
}

#[inline(never)]
fn begin<E: Encoder>(e: &mut E, table: impl Members, index: usize) -> Step<E::Nest> {
    descend_writing(e)?;
    Ok(e.begin_alternative(table, index))
}

#[inline(never)]
fn end<E: Encoder>(
    e: &mut E,
    table: impl Members,
    index: usize,
    nest: E::Nest,
    names: &str,
) -> Step {
    if e.call().has_failed() || e.check_member(table, index, &nest).is_err() {
        return Err(e.call().leave_member(names, index));
    }
    e.end_alternative(table.member(index), nest);
    *e.depth() += 1;
    Ok(())
}
