//! Contained subtypes, and the types that an open type is constrained to (X.680 51.3, 51.6).

use super::effective::{meets, spelt};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::selections::{Selection, way};
use super::stages::Base;
use crate::model::{Condition, Constraint, KeyPath, Kind, Origin, Table, Type, TypeId, Value};
use crate::source::Span;

const OTHER_TYPE: Condition =
    Condition::unchecked("it names a type that has other values (X.680 51.3.2)");

/// Whether a value of the kind `own` can be one of the kind `theirs`.
fn is_comparable(theirs: &Kind, own: &Kind) -> bool {
    match (theirs, own) {
        (Kind::Containing { .. }, Kind::OctetString | Kind::BitString(_))
        | (Kind::OctetString | Kind::BitString(_), Kind::Containing { .. })
        | (Kind::Any | Kind::Table(_), Kind::Any | Kind::Table(_)) => true,
        _ => std::mem::discriminant(theirs) == std::mem::discriminant(own),
    }
}

/// What a pair of types lies in.
struct Around {
    /// The definitions of the pairs further out, each with its number for [`Condition::Again`].
    pairs: Vec<([Option<TypeId>; 2], usize)>,
    /// The keys of the innermost member of the included type.
    keys: Vec<KeyPath>,
}

impl Resolver<'_> {
    /// What `ty` brings as a contained subtype: only its root (X.680 51.3.3).
    pub(super) fn root_of(&mut self, mut ty: Type) -> Resolved<Type> {
        ty.constraints = self.base(&ty, true)?.constraints;
        ty.constraints.change(Constraint::keep_root);
        self.close_checks(&mut ty);
        Ok(ty)
    }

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
        let (theirs, own) = (self.base(included, true)?, self.base(ty, true)?);
        match (&theirs.kind, &own.kind) {
            (Kind::Any | Kind::Table(_), _) => {}
            (_, Kind::Any) => return self.decodes(included, &around.keys, span),
            (_, Kind::Table(table)) => {
                return self.of_type(table, included, span, &mut |this, row| {
                    this.deeper(span, |this| this.subtype(included, row, span, around))
                });
            }
            _ => {}
        }
        let outer = self.entered.len();
        self.entered.extend(self.boundaries_of(included));
        let condition = self.direct_subtype((included, &theirs), (ty, &own), span, around);
        self.entered.truncate(outer);
        condition
    }

    /// The same unless only `ty` is an open type. Each type comes with its base.
    fn direct_subtype(
        &mut self,
        (included, theirs): (&Type, &Base),
        (ty, own): (&Type, &Base),
        span: Span,
        around: &mut Around,
    ) -> Resolved<Condition> {
        if !is_comparable(&theirs.kind, &own.kind) {
            return Ok(OTHER_TYPE);
        }
        let mut all = vec![meets(&theirs.constraints, &own.constraints, &own.kind)];
        // The value meets what `ty` inherits, whether or not that can be checked.
        let is_own = |layer: &Type| self.model.layers(ty).any(|own| std::ptr::eq(own, layer));
        let is_partly = self.model.layers(included).any(|it| it.has_unchecked && !is_own(it));
        all.extend(is_partly.then_some(Condition::UNSAID));
        let (known, mut wanted) = (self.model.checks(ty), self.model.checks(included));
        wanted.retain(|check| !known.contains(check));
        for check in Vec::from_iter(wanted.into_iter().cloned()) {
            let condition = check.source.job().map_or(Ok(check.condition), |job| self.job(job))?;
            if condition.boundary().is_none_or(|it| !self.entered.contains(&it)) {
                all.push(self.rows_as_trials(condition, included, ty, span)?);
            }
        }
        let pair = [included, ty].map(|it| self.model.definition_of(it));
        // One that is written in place may have keys outside it, so a named one is to come first.
        let is_in_place = pair[0].is_some_and(|id| self.model[id].origin == Origin::Inline);
        let earlier = around.pairs.iter().filter(|it| it.0 == pair).nth(usize::from(is_in_place));
        let again = earlier.map(|it| Condition::Again(it.1));
        if pair[0].is_some() && (pair[0] == pair[1] || again.is_some()) {
            let keyed = self.beyond_boundaries(included, None, span)?;
            all.push(self.rows_as_trials(keyed, included, ty, span)?);
            all.extend(again);
        } else {
            let number = self.new_number();
            around.pairs.push((pair, number));
            all.push(self.subtype_parts(theirs, own, ty, span, around)?.closed(number));
            around.pairs.pop();
        }
        Ok(Condition::all(all))
    }

    /// That the parts of a value of `ty`, whose base is `own`, are those of a value of `theirs`.
    fn subtype_parts(
        &mut self,
        theirs: &Base,
        own: &Base,
        ty: &Type,
        span: Span,
        around: &mut Around,
    ) -> Resolved<Condition> {
        let part = |theirs: &Type, own: &Type, this: &mut Self, around: &mut Around| {
            this.deeper(span, |this| this.subtype(theirs, own, span, around))
        };
        let mut all = Vec::new();
        match (&theirs.kind, &own.kind) {
            (Kind::String(theirs), Kind::String(own)) if theirs == own => {}
            (Kind::String(theirs), Kind::String(_)) if !theirs.is_legacy() => {
                all.push(spelt(&theirs.repertoire(), &own.kind))
            }
            (Kind::List { element: theirs, .. }, Kind::List { element: own, .. }) => {
                all.push(part(theirs, own, self, around)?.within(&mut Condition::each))
            }
            (Kind::Containing { inner: theirs, .. }, Kind::Containing { inner: own, .. }) => {
                all.push(part(theirs, own, self, around)?.within(&mut Condition::contents))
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
        let ways = Vec::from_iter(paths.into_iter().map(|path| way(path, None)));
        let otherwise = match &own {
            _ if !table.extensible => Condition::FALSE,
            Kind::Table(own) if own == table => Condition::TRUE,
            _ => Condition::UNSAID,
        };
        self.related(rows, &ways, &otherwise, span)
    }

    /// That a value of `table` has the type `wanted`, and meets what `inner` asks of its row's type.
    fn of_type(
        &mut self,
        table: &Table,
        wanted: &Type,
        span: Span,
        inner: &mut dyn FnMut(&mut Self, &Type) -> Resolved<Condition>,
    ) -> Resolved<Condition> {
        self.spend(table.rows.len(), span)?;
        self.complete_all(wanted)?;
        let (mut known, mut relations) = (Vec::new(), Vec::new());
        for row in &table.rows {
            self.complete_all(&row.ty)?;
            if matches!(self.model.base(&row.ty), Kind::Any | Kind::Table(_))
                || self.model.is_same_type(wanted, &row.ty)
            {
                let (own, relation) = inner(self, &row.ty)?.split();
                known.push(Condition::row(&row.key, own));
                relations.push(relation.within(&mut |it| Condition::if_row(&row.key, it)));
            }
        }
        // A value that is left encoded may be of any type.
        let unknown = table.extensible.then(|| {
            let rows = table.rows.iter().map(|row| Condition::row(&row.key, Condition::TRUE));
            Condition::all([Condition::any(rows).negated(), Condition::UNSAID])
        });
        relations.push(Condition::any(known.into_iter().chain(unknown)));
        Ok(Condition::all(relations))
    }
}
