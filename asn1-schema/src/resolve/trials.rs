//! The types that kept bytes are tried as.
//!
//! A trial has no keys. So a type that takes some from outside is tried as a copy that has none,
//! once for each key, with a check of what that key asks.

use std::collections::HashSet;
use std::rc::Rc;

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Env, Site};
use crate::model::{Check, Condition, KeyPath, Kind, Origin, Presence, Source, Tag, Type, TypeId};
use crate::source::Span;

impl Resolver<'_> {
    /// That kept bytes are an encoding of a value of `held`, whose own open type has these `keys`.
    pub(super) fn decodes(
        &mut self,
        held: &Type,
        keys: &[KeyPath],
        span: Span,
    ) -> Resolved<Condition> {
        self.complete_all(held)?;
        let is_bounded = self.beyond_boundaries(held, None, span)? != Condition::TRUE;
        let copy = self.without_keys(held, span)?.or(is_bounded.then(|| held.clone()));
        let Some(mut copy) = copy else { return self.tried(held, span) };
        // The bytes are then those of the open type's value, with no length of their own in PER.
        if copy.kind == Kind::Any {
            let asked = self.included_with_keys(held, keys, &Kind::Any.into(), span)?;
            return Ok(asked.with_tried(&mut |id| {
                let Some(table) = self.model.table(id) else { return Condition::Decodes(id) };
                let mut tagged = table.rows[0].ty.clone();
                copy.tags.iter().rev().for_each(|tag| tagged.tag(Tag { explicit: true, ..*tag }));
                self.tried(&tagged, span).unwrap_or(Condition::unchecked(""))
            }));
        }
        let (own, relation) = self.included_with_keys(held, keys, &copy, span)?.split();
        if relation == Condition::TRUE && keys.is_empty() {
            return self.tried(held, span);
        }
        copy = with_check(&copy, own);
        let all = relation.within(&mut |asked| match asked {
            _ if asked == Condition::FALSE => asked,
            _ => self.tried(&with_check(&copy, asked), span).unwrap_or(Condition::unchecked("")),
        });
        // The trial for a key implies the one for none, which would double the size of a union.
        Ok(if all.is_relation() { all.split().1 } else { all })
    }

    fn tried(&mut self, held: &Type, span: Span) -> Resolved<Condition> {
        let untried = held.has_unchecked.then_some(Condition::UNSAID);
        let held = &Type { has_unchecked: false, ..held.clone() };
        if !self.tried.contains_key(held) {
            let site = self.site_for_trial(self.type_label(held));
            let id = self.keyless_table(vec![held.clone()], &site, span)?;
            let line = "What a constraint decodes kept bytes as, to check them.";
            self.model.definitions[id.0].docs.push(line.to_owned());
            self.tried.insert(held.clone(), id);
        }
        Ok(Condition::all([Condition::Decodes(self.tried[held])].into_iter().chain(untried)))
    }

    /// `condition`, in which the trial of a type that is not checked in full leaves the rest unsaid.
    /// Only an `EXCEPT` needs that: bytes that pass such a trial may still be no value of the type.
    pub(super) fn with_untried(&mut self, condition: Condition) -> Resolved<Condition> {
        let mut partial = HashSet::new();
        for id in condition.tried() {
            partial.extend(self.reaches_unchecked(id)?.then_some(id));
        }
        Ok(condition.with_tried(&mut |id| {
            let untried = partial.contains(&id).then_some(Condition::UNSAID);
            Condition::all([Condition::Decodes(id)].into_iter().chain(untried))
        }))
    }

    /// Whether `first`, or a type that it holds or tries, has a constraint that is not checked in full.
    fn reaches_unchecked(&mut self, first: TypeId) -> Resolved<bool> {
        let (mut waiting, mut seen) = (vec![first], HashSet::from([first]));
        while let Some(id) = waiting.pop() {
            self.spend(1, self.model[id].span)?;
            let (mut needs, mut jobs) = (self.model[id].ty.needs(), Vec::new());
            let mut is_partial =
                self.model.table(id).is_some_and(|it| it.extensible && !it.is_keyless());
            self.model[id].ty.visit(&mut |ty| {
                is_partial |= ty.has_unchecked;
                jobs.extend(ty.checks.iter().filter_map(|check| check.source.job()));
            });
            for job in jobs {
                let condition = self.job(job)?;
                // Of a job that is still under way, nothing is known.
                is_partial |= condition.has_unknown() || condition == Condition::Again(job);
                needs.extend(condition.tried());
            }
            if is_partial {
                return Ok(true);
            }
            waiting.extend(needs.into_iter().filter(|&id| seen.insert(id)));
        }
        Ok(false)
    }

    /// `condition`, which is on `typed`, for a value of `kept`. Where that has bytes in place of a
    /// row of a table or of the contents of a string, they are tried as that type.
    pub(super) fn rows_as_trials(
        &mut self,
        condition: Condition,
        typed: &Type,
        kept: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        if !condition.contains(&|it| matches!(it, Condition::Row(..) | Condition::Contents(_))) {
            return Ok(condition);
        }
        let (theirs, own) = (self.base(typed, true)?.kind, self.base(kept, true)?.kind);
        let inside = |kind: &Kind| match (&condition, kind) {
            (Condition::Has(name, _), _) => {
                self.flat_members(kind).into_iter().find(|it| it.name == *name).map(|it| it.ty)
            }
            (Condition::Count(..) | Condition::Nth(..), Kind::List { element: inner, .. })
            | (Condition::Contents(_), Kind::Containing { inner, .. }) => Some((**inner).clone()),
            _ => None,
        };
        let (typed, kept) =
            inside(&theirs).zip(inside(&own)).unwrap_or((typed.clone(), kept.clone()));
        match (condition, &theirs, &own) {
            (Condition::Row(key, inner), Kind::Table(table), Kind::Any) => match table.row(&key) {
                Some((_, row)) => self.decodes(&with_check(&row.ty, *inner), &[], span),
                None => Ok(Condition::FALSE),
            },
            (
                Condition::Contents(asked),
                Kind::Containing { inner, .. },
                Kind::OctetString | Kind::BitString(_),
            ) => self.decodes(&with_check(inner, *asked), &[], span),
            (row @ Condition::Row(..), ..) => Ok(row),
            (other, ..) => Ok(other.with_parts(&mut |part| {
                self.rows_as_trials(part, &typed, &kept, span).unwrap_or(Condition::unchecked(""))
            })),
        }
    }

    fn site_for_trial(&self, name: String) -> Site {
        Site::new(Rc::new(Env::of(self.job_home.unwrap_or(0))), name)
    }

    /// A copy of `ty` in which nothing depends on a key, or `None` if nothing does in `ty`. Only
    /// the types that are written in place can name a key outside themselves.
    fn without_keys(&mut self, ty: &Type, span: Span) -> Resolved<Option<Type>> {
        let is_keyed = |it: &Condition| matches!(it, Condition::Inside(..) | Condition::Row(..));
        let mut copy = Type { checks: Vec::new(), ..ty.clone() };
        for check in &ty.checks {
            if !matches!(check.source, Source::Job(job) if self.job(job)?.contains(&is_keyed)) {
                copy.checks.push(check.clone());
            }
        }
        let mut change = |part: &mut Type| {
            let new = self.deeper(span, |this| this.without_keys(part, span))?;
            Ok(new.map(|new| *part = new).is_some())
        };
        match &mut copy.kind {
            Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => {
                change(inner)?;
            }
            Kind::Table(table) => {
                table.rows.iter_mut().try_for_each(|row| change(&mut row.ty).map(drop))?
            }
            &mut Kind::Reference(id) => {
                let definition = self.model[id].clone();
                if self.model.table(id).is_some_and(|table| !table.is_keyless()) {
                    (copy.kind, copy.why_encoded) =
                        (Kind::Any, Some("it is in a type that is tried"));
                } else if matches!(definition.origin, Origin::Inline | Origin::Group)
                    && let Some(new) =
                        self.deeper(span, |it| it.without_keys(&definition.ty, span))?
                {
                    let site = self.site_for_trial(definition.name);
                    let id = self.define(&site, definition.origin, span)?;
                    (self.model.definitions[id.0].ty, copy.kind) = (new, Kind::Reference(id));
                }
            }
            kind => {
                for member in kind.members_mut().into_iter().flat_map(|all| &mut all.members) {
                    if change(&mut member.ty)? {
                        member.defined_by.clear();
                        member.keyed_defaults.clear();
                        // A DEFAULT is a value of the type as it was.
                        if matches!(member.presence, Presence::Default(_)) {
                            member.presence = Presence::Optional;
                        }
                    }
                }
            }
        }
        Ok((copy != *ty).then_some(copy))
    }
}

/// `ty`, whose values must also meet `condition`.
pub(super) fn with_check(ty: &Type, condition: Condition) -> Type {
    let mut ty = Type { has_unchecked: ty.has_unchecked || condition.has_unknown(), ..ty.clone() };
    let condition = condition.decided(true, &mut None);
    let text = "the value is not one that a constraint admits".to_owned();
    let check = Check { condition, text, source: Source::Subtype };
    ty.checks.extend((check.condition != Condition::TRUE).then_some(check));
    ty
}
