//! The steps that begin and end an alternative of a CHOICE. They know no alternative's type.

use super::compact::{Outline, names_of};
use super::strategy::{Strategy, Usage, needs_table};
use super::value::{self, descend_reading, descend_writing, step, wraps};
use crate::codec::{Call, Decoder, Encoder, Fail, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Head, Member, Members, Role, Table, Tag};

/// A variant of a CHOICE or of an open type that has begun. `N` is the back end's `Level`.
pub(super) struct Begun<N, M> {
    head: &'static Head,
    /// `None` where the rules can do without.
    table: Option<&'static Table>,
    names: &'static str,
    /// Past the table for the `unknown` variant, and [`FAILED`] if it could not begin.
    pub index: usize,
    pub level: Option<N>,
    /// With a table, a compact step looks up the variant's usage, and begins its explicit tag.
    pub usage: Usage<'static, M>,
    explicit: Option<N>,
}

pub(super) const FAILED: usize = usize::MAX;

impl<N, M: Strategy> Begun<N, M> {
    #[inline(always)]
    pub(super) fn new(
        (head, table): (&'static Head, Option<&'static Table>),
        names: &'static str,
        index: usize,
    ) -> Self {
        // Taken from the table where there is one, these need not be passed to a compact step.
        let (head, names) = table.map_or((head, names), |table| (&table.head, names_of(table)));
        let usage = Usage::new(Tag::NONE, Constraints::NONE);
        Self { head, table, names, index, level: None, usage, explicit: None }
    }

    #[inline(always)]
    pub(super) fn failed(self) -> Self {
        Self { index: FAILED, ..self }
    }

    #[inline(always)]
    pub(super) fn is_known(&self) -> bool {
        self.index < self.head.len.into()
    }

    /// Adds the variant to the path of the error.
    #[inline(always)]
    pub(super) fn blame(&self, call: &Call) -> Fail {
        call.add_to_error_path(self.names, self.index)
    }

    /// Takes the usage of the variant from the table, and gives its explicit tag.
    #[inline(always)]
    fn look_up(&mut self) -> Option<Tag> {
        let field = self.table?.entries.get(self.index)?.field();
        self.usage = Usage::new(field.tag, field.constraints);
        (!field.outer.is_none()).then_some(field.outer)
    }

    #[inline(always)]
    pub(super) fn begin_explicit<E: Encoder<Level = N>>(&mut self, e: &mut E) {
        if const { M::COMPACT && needs_table(E::RULES) } {
            self.explicit = self.look_up().map(|outer| e.begin_explicit(outer));
        }
    }

    #[inline(always)]
    pub(super) fn end_explicit<E: Encoder<Level = N>>(&mut self, e: &mut E) {
        if const { M::COMPACT && wraps(E::RULES) }
            && let Some(level) = self.explicit.take()
        {
            e.end_explicit(level);
        }
    }

    #[inline(always)]
    pub(super) fn enter_explicit<'de, D: Decoder<'de, Level = N>>(&mut self, d: &mut D) -> Step {
        if const { M::COMPACT && needs_table(D::RULES) } {
            self.explicit =
                self.look_up().map(|outer| value::enter_explicit::<D, M>(d, outer)).transpose()?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave_explicit<'de, D: Decoder<'de, Level = N>>(&mut self, d: &mut D) -> Step {
        if const { M::COMPACT && wraps(D::RULES) }
            && let Some(level) = self.explicit.take()
        {
            return d.end_explicit(level);
        }
        Ok(())
    }

    /// The alternative. Saying that a type has no additions lets their code fold away.
    #[inline(always)]
    fn member(&self) -> Member {
        let member = match self.table {
            Some(table) => table.member(self.index),
            None => Outline::new(*self.head).member(self.index),
        };
        if self.head.additions == 0 { Member { role: Role::Root, ..member } } else { member }
    }
}

/// Lets the optimiser see that `rules` which need a table have one.
#[inline(always)]
fn required<H, T>((head, table): (H, Option<T>), rules: RuleId) -> (H, Option<T>) {
    assert!(table.is_some() || !needs_table(rules));
    (head, table)
}

/// Evaluates `$step` with the table of `$begun`, or with its outline.
macro_rules! with_alternatives {
    ($begun:ident, $rules:expr, |$table:ident| $step:expr) => {
        if let Some($table) = $begun.table {
            $step
        } else if const { needs_table($rules) } {
            unreachable!()
        } else {
            let $table = Outline::new(*$begun.head);
            $step
        }
    };
}

step! {
    pub(super) fn begin_writing<E: Encoder, M>(
        e: &mut E,
        table: (&'static Head, Option<&'static Table>),
        names: &'static str,
        index: usize,
    ) -> Begun<E::Level, M> {
        let mut begun = Begun::new(required(table, E::RULES), names, index);
        if begun.is_known() {
            if descend_writing(e).is_err() {
                return begun.failed();
            }
            let level = with_alternatives!(begun, E::RULES, |all| e.begin_alternative(all, index));
            begun.level = Some(level);
            begun.begin_explicit(e);
        }
        begun
    }
}

step! {
    pub(super) fn end_writing<E: Encoder, M>(
        e: &mut E,
        begun: &mut Begun<E::Level, M>,
        written: Step,
    ) -> Step {
        let Some(level) = begun.level.take() else { return written };
        if written.is_ok() {
            begun.end_explicit(e);
            let index = begun.index;
            if with_alternatives!(begun, E::RULES, |all| e.check_member(all, index, &level)).is_ok() {
                e.end_alternative(begun.member(), level);
                *e.depth() += 1;
                return Ok(());
            }
        }
        Err(begun.blame(e.call()))
    }
}

step! {
    /// Finds the alternative that comes next. Of an unknown one it consumes nothing.
    pub(super) fn begin_reading<'de, D: Decoder<'de>, M>(
        d: &mut D,
        table: (&'static Head, Option<&'static Table>),
        names: &'static str,
    ) -> Begun<D::Level, M> {
        let mut begun = Begun::new(required(table, D::RULES), names, FAILED);
        if descend_reading(d).is_ok()
            && let Ok(index) = with_alternatives!(begun, D::RULES, |all| d.choice(all))
        {
            begun.index = index.min(begun.head.len.into());
            if begun.head.extensible && !begun.is_known() {
                *d.depth() += 1;
                return begun;
            }
            begun.level = d.begin_alternative(begun.member()).ok();
            if begun.level.is_none() || begun.enter_explicit(d).is_err() {
                begun.blame(d.context());
                return begun.failed();
            }
        }
        begun
    }
}

step! {
    pub(super) fn end_reading<'de, D: Decoder<'de>, M>(
        d: &mut D,
        begun: &mut Begun<D::Level, M>,
        read: Step,
    ) -> Step {
        let Some(level) = begun.level.take() else { return read };
        if read.is_ok()
            && begun.leave_explicit(d).is_ok()
            && d.end_alternative(begun.member(), level).is_ok()
        {
            *d.depth() += 1;
            return Ok(());
        }
        Err(begun.blame(d.context()))
    }
}

#[inline(always)]
pub(super) fn refuse_unknown<'de, D: Decoder<'de>>(d: &D) -> Fail {
    let text = "a newer alternative, and the enum has no `unknown` variant to keep it";
    d.fail(ErrorKind::UnknownExtension, text)
}
