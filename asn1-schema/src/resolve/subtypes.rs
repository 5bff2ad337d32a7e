//! Contained subtypes, and the types that an open type is constrained to (X.680 51.3, 51.6).

use super::progress::Resolved;
use super::relations::{Selection, related};
use super::resolver::Resolver;
use super::strings::{meets, spelt};
use crate::model::{Condition, Constraint, KeyPath, Kind, Source, Table, Type, TypeId, Value};
use crate::source::Span;

const OTHER_TYPE: Condition =
    Condition::unchecked("it names a type that has other values (X.680 51.3.2)");

/// What a pair of types lies in.
struct Around {
    /// The definitions of the pairs further out.
    pairs: Vec<[Option<TypeId>; 2]>,
    /// The keys of the innermost member of the included type.
    keys: Vec<KeyPath>,
}

impl Resolver<'_> {
    /// That a value of `ty` is one of `included` too.
    pub(super) fn included_in(
        &mut self,
        included: &Type,
        ty: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        self.included_with_keys(included, &[], ty, span)
    }

    /// The same where `included` is, or lists or contains, an open type with these `keys`.
    pub(super) fn included_with_keys(
        &mut self,
        included: &Type,
        keys: &[KeyPath],
        ty: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        self.subtype(included, ty, span, &mut Around { pairs: Vec::new(), keys: keys.to_vec() })
    }

    fn subtype(
        &mut self,
        included: &Type,
        ty: &Type,
        span: Span,
        around: &mut Around,
    ) -> Resolved<Condition> {
        let (mut theirs, own) = (self.base(included, true)?, self.base(ty, true)?);
        let part = |theirs: &Type, own: &Type, this: &mut Self, around: &mut Around| {
            this.deeper(span, |this| this.subtype(theirs, own, span, around))
        };
        match (&theirs.kind, &own.kind) {
            (Kind::Any | Kind::Table(_), _) => {}
            (_, Kind::Any) => return self.decodes(included, &around.keys, span),
            (_, Kind::Table(table)) => {
                return self.of_type(table, included, span, &mut |this, row| {
                    part(included, row, this, around)
                });
            }
            _ => {}
        }
        let pair = [included, ty].map(|it| self.model.definition_of(it));
        // X.680 51.3.3: it brings only its root.
        if around.pairs.is_empty() {
            theirs.constraints.change(Constraint::keep_root);
        }
        let mut all = vec![meets(&theirs.constraints, &own.constraints, &own.kind)];
        let (known, mut wanted) = (self.model.checks(ty), self.model.checks(included));
        wanted.retain(|check| !known.contains(check));
        for check in Vec::from_iter(wanted.into_iter().cloned()) {
            let condition = match check.source {
                Source::Job(index) => self.job(index)?,
                _ => check.condition,
            };
            all.push(self.rows_as_trials(condition, included, ty, span)?);
        }
        if pair[0].is_some() && (pair[0] == pair[1] || around.pairs.contains(&pair)) {
            return Ok(Condition::all(all));
        }
        around.pairs.push(pair);
        match (&theirs.kind, &own.kind) {
            (Kind::String(theirs), Kind::String(own)) if theirs == own => {}
            (Kind::String(theirs), Kind::String(_)) if !theirs.is_legacy() => {
                all.push(spelt(&theirs.repertoire(), &own.kind))
            }
            (Kind::List { element: theirs, .. }, Kind::List { element: own, .. }) => {
                all.push(part(theirs, own, self, around)?.within(&Condition::each))
            }
            (Kind::Containing { inner: theirs, .. }, Kind::Containing { inner: own, .. }) => {
                all.push(part(theirs, own, self, around)?.within(&Condition::contents))
            }
            (Kind::Containing { inner, .. }, Kind::OctetString | Kind::BitString(_)) => {
                let is_plain = self.base(inner, true)?.kind == Kind::Any && inner.checks.is_empty();
                all.extend(
                    (!is_plain).then(|| self.decodes(inner, &around.keys, span)).transpose()?,
                );
            }
            (Kind::OctetString | Kind::BitString(_), Kind::Containing { .. })
            | (Kind::Any, Kind::Any | Kind::Table(_)) => {}
            (Kind::Table(theirs), Kind::Any | Kind::Table(_)) if theirs.is_keyless() => {
                let each = theirs.rows.iter().map(|row| part(&row.ty, ty, self, around));
                let each = each.collect::<Resolved<_>>()?;
                all.push(self.union(each, span)?);
            }
            (Kind::Table(theirs), Kind::Any | Kind::Table(_)) => {
                all.push(self.keyed_subtype(theirs, ty, span, around)?)
            }
            (Kind::Enumerated(_), Kind::Enumerated(_)) => {
                let mut items = Vec::from_iter(
                    theirs.numbers.keys().filter(|it| own.numbers.contains_key(*it)),
                );
                items.sort();
                all.push(Condition::any(
                    items.into_iter().map(|it| Condition::Is(Value::Enumerated(it.clone()))),
                ));
            }
            (a, b) if std::mem::discriminant(a) != std::mem::discriminant(b) => {
                all = vec![OTHER_TYPE]
            }
            (Kind::String(_), _) => all.push(OTHER_TYPE),
            (Kind::Time(a), Kind::Time(b)) => {
                if a != b || theirs.constraints.settings != own.constraints.settings {
                    all.push(Condition::Settings(
                        theirs.constraints.settings.unwrap_or(a.own_settings()),
                    ));
                }
            }
            _ => {
                let members = self.flat_members(&own.kind);
                for theirs in self.flat_members(&theirs.kind) {
                    let Some(own) = members.iter().find(|own| own.name == theirs.name) else {
                        all.push(OTHER_TYPE);
                        continue;
                    };
                    around.keys = theirs.defined_by;
                    let inner = part(&theirs.ty, &own.ty, self, around)?;
                    all.push(self.or_default(inner, own)?.within_member(&own.name));
                }
            }
        }
        around.pairs.pop();
        Ok(Condition::all(all))
    }

    /// That a value of the open type `ty` has the type that its keys select in `table`.
    fn keyed_subtype(
        &mut self,
        table: &Table,
        ty: &Type,
        span: Span,
        around: &mut Around,
    ) -> Resolved<Condition> {
        let (paths, own, mut rows) = (around.keys.clone(), self.base(ty, true)?.kind, Vec::new());
        let key_types = self.flat_members(&table.key.kind);
        for row in &table.rows {
            let keys = match &row.key {
                Value::Sequence(all) if paths.len() > 1 => {
                    let each =
                        all.iter().zip(&key_types).map(|(it, key)| self.equal_to(&it.1, &key.ty));
                    each.collect::<Resolved<_>>()?
                }
                only => vec![self.equal_to(only, &table.key)?],
            };
            let value = match &own {
                Kind::Table(own) if own.row(&row.key).is_some_and(|it| it.1.ty == row.ty) => {
                    Condition::TRUE
                }
                _ => self.deeper(span, |this| this.subtype(&row.ty, ty, span, around))?,
            };
            rows.push(Selection { keys, value });
        }
        Ok(related(
            &rows,
            &paths,
            &if table.extensible { Condition::TRUE } else { Condition::FALSE },
        ))
    }
}
