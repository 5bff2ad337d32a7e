//! The constraints that become [`Check`]s. They look inside types, and so wait until all are known.

use std::collections::HashMap;
use std::rc::Rc;

use asn1_core::__private::builder::MAX_CONDITION_DEPTH;

use super::progress::{Resolved, Slot};
use super::resolver::Resolver;
use super::scope::{Class, Entity, Site};
use crate::model::{Check, Condition, Constraints, KeyPath, Kind, Note, Source, Type, TypeId};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{Name, Tokens};

pub(super) struct Job {
    subject: Type,
    /// Where the constraint is, and what it says.
    quotation: (Span, String),
    work: Work,
    result: Option<Slot<Condition>>,
}

#[derive(Clone)]
pub(super) enum Work {
    /// A set of elements, with any brackets around it.
    Subtype(Tokens, Site),
    /// The value is one of those that these objects have in `fields`.
    Column { objects: Vec<usize>, fields: Vec<Name> },
    /// The value is that of an object that the `keys` select.
    Relation {
        class: Rc<Class>,
        objects: Vec<usize>,
        fields: Vec<Name>,
        /// The members that the value is in, from the innermost out to the type that has the
        /// outermost key. `None` stands for the elements of a list.
        way: Vec<Option<Rc<str>>>,
        /// The path to each key, and the fields that it stands for.
        keys: Vec<(KeyPath, Vec<Name>)>,
    },
}

impl Resolver<'_> {
    pub(super) fn defer(
        &mut self,
        ty: &mut Type,
        subject: Type,
        quotation: (Span, String),
        work: Work,
    ) {
        let source = Source::Job(self.jobs.len());
        ty.checks.push(Check { condition: Condition::TRUE, text: String::new(), source });
        self.jobs.push(Job { subject, quotation, work, result: None });
    }

    /// `owner` is the definition that `ty` is the whole of, and which will have its members.
    pub(super) fn defer_subtype(
        &mut self,
        ty: &mut Type,
        owner: Option<TypeId>,
        tokens: Tokens,
        site: &Site,
    ) {
        let subject = owner.map_or_else(|| ty.clone(), |id| Kind::Reference(id).into());
        self.defer(ty, subject, self.quotation(&tokens), Work::Subtype(tokens, site.clone()));
    }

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
        let done = self.deeper(span, |this| this.work(&work, &subject, span));
        let done = done.map(|condition| condition.closed(index));
        // What stands for a job that is still under way has no meaning outside that job.
        let is_busy = |it: &Condition| matches!(*it, Condition::Again(other) if other != index && matches!(self.jobs[other].result, Some(Slot::Busy)));
        let is_whole = !done.as_ref().is_ok_and(|it| it.contains(&is_busy));
        self.jobs[index].result = is_whole.then(|| Slot::Done(done.clone()));
        done
    }

    fn work(&mut self, work: &Work, subject: &Type, span: Span) -> Resolved<Condition> {
        match work {
            Work::Subtype(tokens, site) => {
                let mut parser = Parser::new(self.tokens, tokens.clone());
                _ = parser.eat("(") || parser.eat("{");
                let elements = parser.element_set();
                let elements = self.parsed(elements)?;
                self.condition(&elements, subject, site, span)
            }
            Work::Column { objects, fields } => {
                let cells =
                    objects.iter().map(|&object| self.is_cell(object, fields, subject, span));
                Ok(Condition::any(cells.collect::<Resolved<Vec<_>>>()?.into_iter().flatten()))
            }
            Work::Relation { class, objects, fields, way, keys } => {
                let (mut rows, mut places) = (Vec::<(Vec<_>, Vec<_>)>::new(), HashMap::new());
                for &object in objects {
                    let Some(is_selected) = self.selection_of(object, class, keys, span)? else {
                        continue;
                    };
                    let place = *places.entry(is_selected.clone()).or_insert(rows.len());
                    rows.extend((place == rows.len()).then_some((is_selected, Vec::new())));
                    // An object that leaves the field unset does not say what it may be.
                    rows[place].1.push(
                        self.is_cell(object, fields, subject, span)?.unwrap_or(Condition::TRUE),
                    );
                }
                Ok(Condition::all(rows.into_iter().map(|(is_selected, values)| {
                    let mut up = 0;
                    way.iter().fold(Condition::any(values), |inner, step| {
                        let Some(member) = step else { return Condition::each(inner) };
                        let own = keys.iter().zip(&is_selected).filter(|(key, _)| key.0.up == up);
                        let is_selected = Condition::all(own.map(|(_, is_key)| is_key.clone()));
                        up += 1;
                        Condition::any([is_selected.negated(), Condition::component(member, inner)])
                    })
                })))
            }
        }
    }

    /// For each of `keys`, that it is the one of `object`. `None` if that has no value for one.
    fn selection_of(
        &mut self,
        object: usize,
        class: &Rc<Class>,
        keys: &[(KeyPath, Vec<Name>)],
        span: Span,
    ) -> Resolved<Option<Vec<Condition>>> {
        let mut all = Vec::new();
        for (path, fields) in keys {
            let field = fields
                .iter()
                .try_fold(Entity::Class(class.clone()), |it, name| self.field_of(it, name))?;
            let Entity::Type(ty) = field else { return Ok(None) };
            let Some(is_key) = self.is_cell(object, fields, &ty, span)? else { return Ok(None) };
            all.push(path.names.iter().rfold(is_key, |inner, name| Condition::has(name, inner)));
        }
        Ok(Some(all))
    }

    /// That a value of `ty` is the value, or in the set of values, that `object` has in `fields`.
    fn is_cell(
        &mut self,
        object: usize,
        fields: &[Name],
        ty: &Type,
        span: Span,
    ) -> Resolved<Option<Condition>> {
        Ok(match self.cell(object, fields)? {
            Some(Entity::Value(value)) => Some(self.equal_to(&value, ty)?),
            Some(Entity::Type(values)) => Some(self.included_in(&values, ty, span)?),
            Some(_) => Some(Condition::Unknown(true)),
            // The way may lead through a set of objects, which is not followed.
            None => (fields.len() > 1).then_some(Condition::Unknown(true)),
        })
    }

    /// Runs the jobs of the definitions that are `reached`, and puts their results in the model.
    ///
    /// A fault in one is a warning: no encoding depends on the constraint.
    pub(super) fn run_jobs(&mut self, reached: &[bool]) {
        if !self.faults.is_empty() {
            return;
        }
        let mut waiting = Vec::new();
        for (definition, _) in self.model.definitions.iter().zip(reached).filter(|it| *it.1) {
            definition.ty.visit(&mut |ty| waiting.extend(ty.checks.iter().map(|it| it.source)));
        }
        let (model, mut results) = (&self.model, HashMap::new());
        let (definitions, constants, implicit) =
            (model.definitions.len(), model.constants.len(), self.implicit.len());
        self.is_in_job = true;
        for source in waiting {
            if let (Source::Job(index), false) = (source, results.contains_key(&source)) {
                results.insert(source, self.outcome(index));
            }
        }
        self.model.definitions.truncate(definitions);
        self.model.constants.truncate(constants);
        self.implicit.truncate(implicit);
        let mut fill = |ty: &mut Type| {
            for (check, note) in
                std::mem::take(&mut ty.checks).iter().filter_map(|it| results.get(&it.source))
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
    }

    /// What is checked, and the start and the end of a warning if that is not all.
    fn outcome(&mut self, index: usize) -> (Option<Check>, Option<(Note, String)>) {
        let is_shallow = |it: &Condition| it.extent().1 < usize::from(MAX_CONDITION_DEPTH) - 8;
        let (condition, mut warns) = (self.job(index).ok().filter(is_shallow), false);
        let condition = condition.unwrap_or(Condition::Unknown(true)).decided(true, &mut warns);
        let cause = self.faults.drain(..).next().map(|it| format!(": {}", it.message));
        let Job { quotation: (span, quoted), work, .. } = &self.jobs[index];
        let source = match work {
            Work::Subtype(..) => Source::Subtype,
            Work::Column { .. } => Source::Column,
            Work::Relation { way, .. } => Source::Relation(way.iter().flatten().count() - 1),
        };
        let text = format!("the value breaks the constraint `{quoted}`");
        let note = Note { span: *span, text: format!("the constraint `{quoted}` is not enforced") };
        (
            (condition != Condition::TRUE).then_some(Check { condition, text, source }),
            warns.then(|| (note, cause.unwrap_or_default())),
        )
    }
}
