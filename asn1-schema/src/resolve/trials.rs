//! The types that kept bytes are tried as.
//!
//! A trial has no keys. So a type that takes some from outside is tried as a copy that has none,
//! once for each key, with a check of what that key asks.

use std::cell::RefCell;
use std::rc::Rc;

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Env, Site};
use crate::model::{Check, Condition, KeyPath, Kind, Origin, Presence, Source, Type};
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
        let Some(mut copy) = self.without_keys(held, span)? else { return self.tried(held, span) };
        let asked = self.included_with_keys(held, keys, &copy, span)?;
        // The bytes are then the open type itself.
        if copy.kind == Kind::Any && copy.tags.is_empty() && copy.checks.is_empty() {
            return Ok(asked);
        }
        let (own, relation) = asked.split();
        if relation == Condition::TRUE && keys.is_empty() {
            return self.tried(held, span);
        }
        copy = with_check(&copy, own);
        let this = RefCell::new(self);
        Ok(relation.within(&|asked| match asked {
            _ if asked == Condition::FALSE => asked,
            _ => (this.borrow_mut().tried(&with_check(&copy, asked), span))
                .unwrap_or(Condition::unchecked("")),
        }))
    }

    fn tried(&mut self, held: &Type, span: Span) -> Resolved<Condition> {
        if !self.tried.contains_key(held) {
            let site = self.site_for_trial(self.type_label(held));
            let id = self.keyless_table(vec![held.clone()], &site, span)?;
            let line = "What a constraint decodes kept bytes as, to check them.";
            self.model.definitions[id.0].docs.push(line.to_owned());
            self.tried.insert(held.clone(), id);
        }
        Ok(Condition::Decodes(self.tried[held]))
    }

    fn site_for_trial(&self, name: String) -> Site {
        Site::new(Rc::new(Env::of(self.job_home.unwrap_or(0))), name)
    }

    /// A copy of `ty` in which nothing depends on a key, or `None` if nothing does in `ty`. Only
    /// the types that are written in place can name a key outside themselves.
    fn without_keys(&mut self, ty: &Type, span: Span) -> Resolved<Option<Type>> {
        let mut copy = Type { checks: Vec::new(), ..ty.clone() };
        for check in &ty.checks {
            if !matches!(check.source, Source::Job(job) if self.job(job)?.is_relation()) {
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
    let (mut ty, condition) = (ty.clone(), condition.decided(true, &mut None));
    let text = "the value is not one that a constraint admits".to_owned();
    let check = Check { condition, text, source: Source::Subtype };
    ty.checks.extend((check.condition != Condition::TRUE).then_some(check));
    ty
}
