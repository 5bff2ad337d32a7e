//! Runs the jobs of the [deferred](super::deferred) constraints, which gives their [`Check`]s.

use std::collections::HashMap;

use asn1_core::__private::builder::MAX_CONDITION_DEPTH;

use super::pending::{Job, Work};
use super::progress::{Resolved, Slot};
use super::resolver::Resolver;
use crate::model::{Check, Condition, Constraints, Kind, Note, Source, Type};
use crate::source::Span;
use crate::syntax::Parser;

impl Resolver<'_> {
    /// The condition of a job, with what is [`Condition::Unknown`] still in it.
    pub(super) fn job(&mut self, index: usize) -> Resolved<Condition> {
        let Job { subject, quotation: (span, _), work, result } = &mut self.jobs[index];
        let (subject, span, work) = match result.clone() {
            Some(Slot::Done(done)) => {
                let span = *span;
                self.spend(done.as_ref().map_or(0, |it| it.extent().0), span)?;
                return done;
            }
            Some(Slot::Busy) => return Ok(Condition::Again(index)),
            None => (subject.clone(), *span, work.clone()),
        };
        *result = Some(Slot::Busy);
        let outer = (std::mem::take(&mut self.constrained), std::mem::take(&mut self.entered));
        let done = self.deeper(span, |this| this.work(&work, &subject, span));
        (self.constrained, self.entered) = outer;
        let done = done.map(|condition| condition.closed(index));
        // What stands for a job that is still under way has no meaning outside that job.
        let is_busy = |it: &Condition| matches!(*it, Condition::Again(other) if other != index && matches!(self.jobs.get(other), Some(Job { result: Some(Slot::Busy), .. })));
        let is_whole = !done.as_ref().is_ok_and(|it| it.contains(&is_busy));
        self.jobs[index].result = is_whole.then(|| Slot::Done(done.clone()));
        done
    }

    fn work(&mut self, work: &Work, subject: &Type, span: Span) -> Resolved<Condition> {
        match work {
            Work::Subtype(tokens, site) | Work::Root(tokens, site) => {
                let mut parser = Parser::new(self.tokens, tokens.clone());
                _ = parser.eat("(") || parser.eat("{");
                let elements = parser.element_set();
                let mut elements = self.parsed(elements)?;
                elements.extensible &= matches!(work, Work::Subtype(..));
                self.condition(&elements, subject, site, span)
            }
            Work::Contents(held, site) => {
                let (held, keys) = self.type_in_constraint(held, &site.contents())?;
                self.decodes(&held, &keys, span)
            }
            &Work::Boundary(number) => {
                Ok(self.beyond_boundaries(subject, Some(number), span)?.at_boundary(Some(number)))
            }
            Work::Types(all) => {
                let each = all.iter().map(|held| self.decodes(held, &[], span));
                let each = each.collect::<Resolved<_>>()?;
                self.union(each, span)
            }
            Work::Column { set, fields } => self.in_set(set, fields, subject, span),
            Work::Relation(relation) => self.written_relation(relation, subject, span),
        }
    }

    /// Runs the jobs of the definitions that are `reached`, and puts their results in the model.
    /// Gives `reached` with the definitions that those checks need.
    ///
    /// A fault in one is a warning: no encoding depends on the constraint.
    pub(super) fn run_jobs(&mut self, mut reached: Vec<bool>) -> Vec<bool> {
        if !self.faults.is_empty() {
            return reached;
        }
        let (definitions, constants, implicit) =
            (self.model.definitions.len(), self.model.constants.len(), self.implicit.len());
        let mut waiting =
            Vec::from_iter(self.model.ids().filter(|id| reached.get(id.0) == Some(&true)));
        let (mut results, mut next) = (HashMap::new(), 0);
        while let Some(&id) = waiting.get(next) {
            next += 1;
            let (mut needs, mut sources) = (self.model[id].ty.needs(), Vec::new());
            self.model[id].ty.visit(&mut |ty| sources.extend(ty.checks.iter().map(|it| it.source)));
            self.job_home = Some(self.model[id].module);
            for source in sources {
                if let (Source::Job(index), false) = (source, results.contains_key(&source)) {
                    let outcome = self.outcome(index);
                    needs.extend(outcome.0.iter().flat_map(|check| check.condition.tried()));
                    results.insert(source, outcome);
                }
            }
            reached.resize(self.stages.len(), false);
            waiting.extend(
                needs.into_iter().filter(|id| !std::mem::replace(&mut reached[id.0], true)),
            );
        }
        for id in self.model.ids().skip(definitions).filter(|id| !reached[id.0]) {
            self.model.definitions[id.0].ty = Kind::Null.into();
            self.spare.insert(id);
        }
        self.model.constants.truncate(constants);
        self.implicit.truncate(implicit);
        let mut fill = |ty: &mut Type| {
            let jobs = ty.checks.extract_if(.., |it| matches!(it.source, Source::Job(_)));
            for (check, note) in
                Vec::from_iter(jobs).iter().filter_map(|it| results.get(&it.source))
            {
                let is_partly = check.is_some() || ty.constraints != Constraints::default();
                ty.notes.extend(note.iter().map(|(note, cause)| {
                    let text =
                        format!("{}{}{cause}", note.text, if is_partly { " in full" } else { "" });
                    Note { text, ..*note }
                }));
                ty.checks.extend(check.clone());
            }
        };
        self.model.types_mut().for_each(|ty| ty.visit_mut(&mut fill));
        reached
    }

    /// What is checked, and the start and the end of a warning if that is not all.
    fn outcome(&mut self, index: usize) -> (Option<Check>, Option<(Note, String)>) {
        let is_deep = |it: &Condition| it.extent().1 >= usize::from(MAX_CONDITION_DEPTH) - 8;
        let mut cause = None;
        let condition = match self.job(index) {
            Ok(condition) if is_deep(&condition) => Condition::unchecked("it is nested too deep"),
            result => result.unwrap_or(Condition::unchecked("")),
        };
        let condition = condition.decided(true, &mut cause);
        let fault = self.faults.drain(..).next().map(|it| it.message);
        let cause = cause.map(|cause| match fault.as_deref().unwrap_or(cause) {
            "" => String::new(),
            text => format!(": {text}"),
        });
        let Job { quotation, work, .. } = &self.jobs[index];
        let source = match work {
            _ if condition.is_relation() => Source::Relation,
            Work::Column { .. } => Source::Column,
            _ => Source::Subtype,
        };
        let text = format!("the value breaks the constraint `{}`", quotation.1);
        let note = Self::unenforced(quotation, "");
        (
            (condition != Condition::TRUE).then_some(Check { condition, text, source }),
            cause.map(|cause| (note, cause)),
        )
    }
}
