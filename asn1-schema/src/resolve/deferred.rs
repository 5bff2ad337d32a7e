//! Puts off the constraints that become [`Check`]s. They look inside types, and so wait as jobs until
//! all are known.

use super::pending::{Job, Work};
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Check, Condition, Kind, Source, Type, TypeId};
use crate::source::Span;
use crate::syntax::ast::{ElementSet, Tokens};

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
        (tokens, elements): (Tokens, &ElementSet),
        site: &Site,
    ) {
        let subject = owner.map_or_else(|| ty.clone(), |id| Kind::Reference(id).into());
        let quotation = self.quotation(&tokens);
        let whole = Work::Subtype(tokens.clone(), site.clone());
        self.defer(ty, subject.clone(), quotation.clone(), whole);
        if elements.extensible {
            let work = Work::Root(tokens, site.clone());
            self.jobs.push(Job { subject, quotation, work, result: None });
        }
    }

    /// Has each check of `ty` that has a marker admit only its root (X.680 50.8, 51.3.3).
    pub(super) fn close_checks(&self, ty: &mut Type) {
        let checks = self.model.checks(ty);
        let roots = checks.iter().filter_map(|&check| {
            let next = check.source.job()? + 1;
            let root = Check { source: Source::Job(next), ..check.clone() };
            let is_root = matches!(self.jobs.get(next)?.work, Work::Root(..));
            (is_root && !checks.contains(&&root)).then_some(root)
        });
        let roots = Vec::from_iter(roots);
        ty.checks.extend(roots);
    }
}
