//! Types that name a key outside themselves, and are not used where they are written (X.682 10.13).
//!
//! Such are the arguments of a parameterised type, the type after `COMPONENTS OF` or `<`, and the
//! types in the object set of a table. They are resolved inside a *boundary*. An open type whose key
//! lies beyond that stays encoded, and its check goes wherever the type is used or copied. At the
//! boundary one more check gathers all those, and takes them on to their keys.

use std::collections::{BTreeSet, HashSet};

use super::pending::Work;
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Condition, Kind, Origin, Presence, Source, Type, TypeId, Value};
use crate::source::Span;
use crate::syntax::ast::Tokens;

/// The places that have the check of one job.
#[derive(Clone, Copy)]
struct Places {
    job: usize,
    /// The nearest boundary that the job has a key beyond.
    boundary: usize,
    span: Span,
}

impl Resolver<'_> {
    pub(super) fn tokens_of(&self, span: Span) -> Tokens {
        let before =
            |at| self.tokens.partition_point(|it| (it.span.file, it.span.start) < (span.file, at));
        before(span.start)..before(span.end)
    }

    /// Whether `written` has an `@` path.
    pub(super) fn has_path(&self, written: Tokens) -> bool {
        self.tokens[written].iter().any(|token| &*token.text == "@")
    }

    /// The number of a new boundary around `written`, unless that can name no key outside it.
    pub(super) fn boundary(&mut self, written: Span, site: &Site) -> Option<usize> {
        let is_needed = site.level.is_some() && self.has_path(self.tokens_of(written));
        self.has_boundaries |= is_needed;
        is_needed.then(|| self.new_number())
    }

    /// Gives `ty`, which comes out of the `boundary` around `written`, the check of that.
    pub(super) fn defer_boundary(&mut self, ty: &mut Type, boundary: Option<usize>, written: Span) {
        if let Some(number) = boundary {
            let quotation = self.quotation(&self.tokens_of(written));
            self.defer(ty, ty.clone(), quotation, Work::Boundary(number));
        }
    }

    /// The boundaries whose checks are among those of `ty`.
    pub(super) fn boundaries_of(&self, ty: &Type) -> Vec<usize> {
        let number = |job: usize| match self.jobs[job].work {
            Work::Boundary(number) => Some(number),
            _ => None,
        };
        self.model.checks(ty).iter().filter_map(|check| number(check.source.job()?)).collect()
    }

    /// What the keys beyond `boundary`, or beyond any that has not been entered, ask of a `ty`.
    pub(super) fn beyond_boundaries(
        &mut self,
        ty: &Type,
        boundary: Option<usize>,
        span: Span,
    ) -> Resolved<Condition> {
        if !self.has_boundaries {
            return Ok(Condition::TRUE);
        }
        self.complete_all(ty)?;
        let mut all = Vec::new();
        for job in self.jobs_in(ty, span)? {
            let Some(condition) = self.attempt(|this| this.job(job)) else {
                // It is to fail again in its own turn, when the warning can give its fault.
                self.jobs[job].result = None;
                continue;
            };
            let is_wanted =
                |it: &usize| boundary.map_or(!self.entered.contains(it), |own| own == *it);
            let Some(boundary) = condition.boundary().filter(is_wanted) else { continue };
            let places = Places { job, boundary, span };
            if self.wherever(ty, places, &Condition::FALSE, &mut Vec::new())? != Condition::TRUE {
                all.push(condition.with_bounded(&mut |asked| {
                    let found = self.wherever(ty, places, &asked, &mut Vec::new());
                    found.unwrap_or(Condition::unchecked(""))
                }));
            }
        }
        Ok(Condition::all(all))
    }

    /// That each of the `places` in a value of `ty` meets `asked`. `around` has the definitions
    /// further out, each with its number for [`Condition::Again`].
    fn wherever(
        &mut self,
        ty: &Type,
        places @ Places { job, boundary, span }: Places,
        asked: &Condition,
        around: &mut Vec<(TypeId, usize)>,
    ) -> Resolved<Condition> {
        if *asked == Condition::TRUE
            || self.boundaries_of(ty).contains(&boundary)
            || !self.jobs_in(ty, span)?.contains(&job)
        {
            return Ok(Condition::TRUE);
        }
        let inside = |this: &mut Self, part: &Type, around: &mut Vec<_>| {
            this.deeper(span, |this| this.wherever(part, places, asked, around))
        };
        let is_here = ty.checks.iter().any(|check| check.source == Source::Job(job));
        let mut all = Vec::from_iter(is_here.then(|| asked.clone()));
        match &ty.kind {
            &Kind::Reference(id) => match around.iter().find(|it| it.0 == id) {
                Some(&(_, number)) => all.push(Condition::Again(number)),
                None => {
                    let number = self.new_number();
                    around.push((id, number));
                    all.push(inside(self, &self.model[id].ty.clone(), around)?.closed(number));
                    around.pop();
                }
            },
            Kind::List { element, .. } => {
                all.push(inside(self, element, around)?.within(&mut Condition::each))
            }
            Kind::Containing { inner, .. } => {
                all.push(inside(self, inner, around)?.within(&mut Condition::contents))
            }
            Kind::Table(table) => {
                for row in &table.rows {
                    let inner = inside(self, &row.ty, around)?;
                    all.push(inner.within(&mut |it| Condition::if_row(&row.key, it)));
                }
            }
            kind => {
                for member in self.flat_members(kind) {
                    let mut inner = inside(self, &member.ty, around)?;
                    // X.682 10.16: a value that is not sent goes with any key.
                    if let Presence::Default(value) = &member.presence
                        && inner != Condition::TRUE
                        && *value != Value::Opaque
                    {
                        inner = self.equal_to(value, &member.ty)?.or(inner);
                    }
                    all.push(inner.within_member(&member.name));
                }
            }
        }
        Ok(Condition::all(all))
    }

    /// The jobs of `ty` and of all that it holds, but not in a plain assignment, which can be
    /// inside no boundary.
    fn jobs_in(&mut self, ty: &Type, span: Span) -> Resolved<BTreeSet<usize>> {
        let (mut waiting, mut seen, mut found) = (vec![ty], HashSet::new(), BTreeSet::new());
        while let Some(ty) = waiting.pop() {
            ty.visit(&mut |part| found.extend(part.checks.iter().filter_map(|it| it.source.job())));
            let new = ty.references().into_iter().filter(|&id| seen.insert(id));
            let new = new.map(|id| &self.model[id]).filter(|it| it.origin != Origin::Assigned);
            waiting.extend(new.map(|it| &it.ty));
        }
        self.spend(1 + seen.len(), span).map(|()| found)
    }
}
