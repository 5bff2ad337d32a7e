//! The argument of a parameterised type that takes a key from outside itself (X.682 10.13).
//!
//! The instance gets the argument without that key, and so with its open types left encoded. Where
//! the instance is used, a check asks of each place that holds the argument what the key selects.

use std::cell::RefCell;
use std::collections::HashSet;

use super::pending::{Job, Work};
use super::progress::{Resolved, Slot};
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Condition, Kind, Origin, Type, TypeId};
use crate::source::Span;
use crate::syntax::ast::{self, Reference, Setting, Tokens};

/// Whether `ty` is `argument`, perhaps with more tags and constraints. No other type has its checks.
fn is_argument(ty: &Type, argument: &Type) -> bool {
    ty.kind == argument.kind && argument.checks.iter().all(|check| ty.checks.contains(check))
}

impl Resolver<'_> {
    /// The tokens of `argument`, if it is a type that names a key outside itself.
    pub(super) fn keyed_argument(&self, argument: &Setting, site: &Site) -> Option<Tokens> {
        let (Setting::Type(ast::Type { span, .. }), Some(_)) = (argument, &site.level) else {
            return None;
        };
        let before =
            |at| self.tokens.partition_point(|it| (it.span.file, it.span.start) < (span.file, at));
        let tokens = before(span.start)..before(span.end);
        self.names_outer_key(&tokens, site.level.as_deref()).then_some(tokens)
    }

    /// Gives `ty`, which is what `reference` has just named, a check for each such argument.
    pub(super) fn defer_arguments(
        &mut self,
        ty: &mut Type,
        owner: Option<TypeId>,
        reference: &Reference,
        site: &Site,
    ) {
        for argument in &reference.arguments {
            if let (Some(tokens), Setting::Type(written)) =
                (self.keyed_argument(argument, site), argument)
                && let Some(bound) = self.keyed_arguments.remove(&tokens.start)
            {
                let subject = owner.map_or_else(|| ty.clone(), |id| Kind::Reference(id).into());
                let work = Work::Argument {
                    written: written.clone(),
                    bound: bound.into(),
                    site: site.clone(),
                };
                self.defer(ty, subject, self.quotation(&tokens), work);
            }
        }
    }

    /// That each value of the argument `bound` in an `instance` is as the keys in `written` ask.
    pub(super) fn argument_condition(
        &mut self,
        written: &ast::Type,
        bound: &Type,
        instance: &Type,
        site: &Site,
    ) -> Resolved<Condition> {
        let ((keyed, keys), span) = (self.type_in_constraint(written, site)?, written.span);
        let wanted = self.included_with_keys(&keyed, &keys, bound, span)?;
        self.complete_all(instance)?;
        if wanted != Condition::TRUE && !self.reaches(instance, bound, span)? {
            return Ok(Condition::unchecked("no part of the parameterised type has this type"));
        }
        let this = RefCell::new(self);
        Ok(wanted.within(&|asked| {
            let found = this.borrow_mut().wherever(instance, bound, &asked, &mut Vec::new(), span);
            found.unwrap_or(Condition::unchecked(""))
        }))
    }

    /// That each value of `argument` in a value of `ty` meets `asked`. `around` has the definitions
    /// further out, each with its number for [`Condition::Again`].
    fn wherever(
        &mut self,
        ty: &Type,
        argument: &Type,
        asked: &Condition,
        around: &mut Vec<(TypeId, usize)>,
        span: Span,
    ) -> Resolved<Condition> {
        if is_argument(ty, argument) {
            return Ok(asked.clone());
        } else if *asked == Condition::TRUE || !self.reaches(ty, argument, span)? {
            return Ok(Condition::TRUE);
        }
        let inside = |this: &mut Self, part: &Type, around: &mut Vec<_>| {
            this.deeper(span, |this| this.wherever(part, argument, asked, around, span))
        };
        let mut all = Vec::new();
        match &ty.kind {
            &Kind::Reference(id) => {
                if let Some(&(_, number)) = around.iter().find(|it| it.0 == id) {
                    return Ok(Condition::Again(number));
                }
                // The numbers are those of jobs, so it takes one that is done.
                let (number, result) = (self.jobs.len(), Some(Slot::Done(Ok(Condition::TRUE))));
                let (quotation, work) = ((span, String::new()), Work::Types(Vec::new()));
                self.jobs.push(Job { subject: ty.clone(), quotation, work, result });
                around.push((id, number));
                all.push(inside(self, &self.model[id].ty.clone(), around)?.closed(number));
                around.pop();
            }
            Kind::List { element, .. } => all.push(Condition::each(inside(self, element, around)?)),
            Kind::Containing { inner, .. } => {
                all.push(Condition::contents(inside(self, inner, around)?))
            }
            Kind::Table(table) => {
                for row in &table.rows {
                    all.push(Condition::if_row(&row.key, inside(self, &row.ty, around)?));
                }
            }
            kind => {
                for member in self.flat_members(kind) {
                    all.push(Condition::component(&member.name, inside(self, &member.ty, around)?));
                }
            }
        }
        Ok(Condition::all(all))
    }

    /// Whether a value of `ty` can hold one of `argument`, which no plain assignment can name.
    fn reaches(&mut self, ty: &Type, argument: &Type, span: Span) -> Resolved<bool> {
        let (mut waiting, mut seen, mut found) = (vec![ty], HashSet::new(), false);
        while let Some(ty) = waiting.pop() {
            ty.visit(&mut |part| found |= is_argument(part, argument));
            let new = ty.references().into_iter().filter(|&id| seen.insert(id));
            let new = new.map(|id| &self.model[id]).filter(|it| it.origin != Origin::Assigned);
            waiting.extend(new.map(|it| &it.ty));
        }
        self.spend(1 + seen.len(), span).map(|()| found)
    }
}
