//! What the keys beyond a [boundary](super::boundaries) ask of the type that comes out of it.

use std::collections::{BTreeSet, HashSet};

use super::progress::Resolved;
use super::resolver::Resolver;
use crate::model::{Condition, Kind, Origin, Presence, Source, Type, TypeId, Value};
use crate::source::Span;

/// The places that have the check of one job.
#[derive(Clone, Copy)]
struct Places {
    job: usize,
    /// The nearest boundary that the job has a key beyond.
    boundary: usize,
    span: Span,
}

impl Resolver<'_> {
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
