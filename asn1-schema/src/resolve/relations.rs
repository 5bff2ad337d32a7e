//! Table constraints as conditions on a value and its keys (X.682 10).

use super::keys::as_table;
use super::levels::Level;
use super::pending::Relation;
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Entity, ObjectSet, Site};
use super::selections::{Selection, Way, way};
use super::tables::field_names;
use crate::model::{Condition, Kind, Type, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Setting, ValueKind};

const NO_KEY: &str = "its path does not name a component of the type `CLASS.&field` (X.682 10.14)";

/// How many objects or sets lead to both `a` and `b`.
fn shared_links(a: &[Name], b: &[Name]) -> usize {
    let links = a.iter().zip(b).take(a.len().min(b.len()) - 1);
    links.take_while(|(a, b)| a.text == b.text).count()
}

impl Resolver<'_> {
    /// That a value of `ty` meets the table without `@` of `set` (X.682 10.6).
    pub(super) fn in_set(
        &mut self,
        set: &ObjectSet,
        fields: &[Name],
        ty: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        let known = self.in_column(&set.objects, fields, ty, span)?.unwrap_or(Condition::FALSE);
        Ok(if set.extensible { known.extended() } else { known })
    }

    /// That a value of `ty` is one that some of `objects` has in `fields`. `None` if none has any.
    fn in_column(
        &mut self,
        objects: &[usize],
        fields: &[Name],
        ty: &Type,
        span: Span,
    ) -> Resolved<Option<Condition>> {
        let Some((field, later)) = fields.split_first() else { return Ok(None) };
        let mut all = Vec::new();
        for &object in objects {
            match (self.object_field(object, field)?, later) {
                (None, _) => {}
                (Some(Entity::Value(value)), []) => all.push(self.equal_to(&value, ty)?),
                (Some(Entity::Type(values)), []) => all.push(self.included_in(&values, ty, span)?),
                (Some(Entity::Object(object)), [_, ..]) => {
                    all.extend(self.in_column(&[object], later, ty, span)?)
                }
                (Some(Entity::Set(set)), [_, ..]) => {
                    self.spend(set.objects.len(), span)?;
                    all.extend(self.in_column(&set.objects, later, ty, span)?);
                    all.extend(set.extensible.then_some(Condition::UNSAID));
                }
                _ => all.push(Condition::unchecked(
                    "its field has neither a type nor values (X.681 14.5)",
                )),
            }
        }
        (!all.is_empty()).then(|| self.union(all, span)).transpose()
    }

    /// The condition of a table constraint that is written on `subject`.
    pub(super) fn written_relation(
        &mut self,
        relation: &Relation,
        subject: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        let level = relation.level.as_deref();
        let late = relation.paths.iter().map(|path| self.follow(path, level, true));
        let keys = match &relation.keys {
            Some(keys) => Some(keys.clone()),
            None => late.collect::<Resolved<_>>()?,
        };
        let Some(keys) = keys else { return Ok(Condition::unchecked(NO_KEY)) };
        let defaults = Level::defaults(level, keys.iter().map(|it| it.inner).max().unwrap_or(0));
        let keys = keys
            .into_iter()
            .map(|it| (way(it.path, it.boundary), field_names(&it.key.field, span)));
        self.relation(relation, keys.collect(), &defaults, subject, span)
    }

    /// The condition of `constraint`, if it is a table constraint inside `WITH COMPONENTS`. It is
    /// on the member whose identifier is at `member`, or on its elements.
    pub(super) fn inner_table(
        &mut self,
        constraint: &ast::Constraint,
        member: Span,
        subject: &Type,
        site: &Site,
        span: Span,
    ) -> Resolved<Option<Condition>> {
        let (Some((set, paths)), Some((field, home))) =
            (as_table(constraint), self.class_fields.get(&member).cloned())
        else {
            return Ok(None);
        };
        let Entity::Class(class) = self.named(&field, &home)? else { return Ok(None) };
        let site = self.in_constraint(site, span);
        let (boundary, written) = (self.boundary(set.span, &site), Setting::Value(set.clone()));
        let read = |this: &mut Self| this.object_set(&class, &written, &site.bounded(boundary));
        // Without a path it looks like a value.
        let set = match (&set.kind, paths) {
            (ValueKind::Block(block), []) if block.is_empty() => None,
            (_, []) => self.attempt(read),
            _ => Some(read(self)?),
        };
        let Some(set) = set else { return Ok(None) };
        let condition = if !paths.is_empty() {
            let class = set.objects.first().map_or(class, |&it| self.objects[it].class.clone());
            let relation = Relation::new(class, set, field.fields, paths, &site);
            self.written_relation(&Relation { boundary, ..relation }, subject, span)?
        } else {
            self.in_set(&set, &field.fields, subject, span)?.at_boundary(boundary)
        };
        Ok(Some(condition))
    }

    /// `keys` has the way to each key, and the fields that it stands for. `defaults` are those
    /// that can give the value without giving all its keys.
    fn relation(
        &mut self,
        Relation { class, set, fields, boundary, only, .. }: &Relation,
        keys: Vec<(Way, Vec<Name>)>,
        defaults: &[&Value],
        subject: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        let mut columns = Vec::new();
        for (_, own) in &keys {
            let field = own
                .iter()
                .try_fold(Entity::Class(class.clone()), |it, name| self.field_of(it, name));
            let Entity::Type(ty) = field? else { return Ok(Condition::unchecked(NO_KEY)) };
            columns.push((shared_links(own, fields), own, ty));
        }
        let shared = columns.iter().map(|it| it.0).max().unwrap_or(0);
        let (chains, has_more) = self.chains(&set.objects, &fields[..shared], span)?;
        // X.682 10.17, 10.18. A value's DEFAULT is there whether or not a key selects a row.
        let is_open = subject.kind == Kind::Any;
        let is_closed = !set.extensible && !has_more && (is_open || defaults.is_empty());
        // What a DEFAULT gives an open type is not sent, and so goes with any key.
        let absent = defaults.iter().filter(|_| is_open).flat_map(|it| it.typed_parts());
        let absent = absent.map(|(_, value)| self.equal_to(value, subject));
        let absent = absent.collect::<Resolved<Vec<_>>>()?;
        let or_absent = |it| Condition::any([it].into_iter().chain(absent.clone()));
        let otherwise = if is_closed { or_absent(Condition::FALSE) } else { Condition::UNSAID };
        let mut rows = Vec::new();
        for chain in chains {
            let cells = columns
                .iter()
                .map(|(links, own, ty)| self.in_column(&[chain[*links]], &own[*links..], ty, span));
            let Some(keys) = cells.collect::<Resolved<Option<Vec<_>>>>()? else { continue };
            let value = match only.as_ref().is_none_or(|only| only.contains(&chain[0])) {
                true => self.in_column(&[chain[shared]], &fields[shared..], subject, span)?,
                false => self.cell(chain[0], fields)?.map(|_| Condition::TRUE),
            };
            let value = value.map(|it| it.at_boundary(*boundary));
            rows.extend(value.map(|value| Selection { keys, value: or_absent(value) }));
        }
        self.related(rows, &Vec::from_iter(keys.iter().map(|it| it.0.clone())), &otherwise, span)
    }

    /// Each way from one of `objects` through the fields `links`, as the objects on it (X.681 13.3),
    /// and whether a later version may have more.
    fn chains(
        &mut self,
        objects: &[usize],
        links: &[Name],
        span: Span,
    ) -> Resolved<(Vec<Vec<usize>>, bool)> {
        let (mut chains, mut has_more) =
            (Vec::from_iter(objects.iter().map(|&it| vec![it])), false);
        for (depth, link) in links.iter().enumerate() {
            for chain in std::mem::take(&mut chains) {
                let next = match self.object_field(chain[depth], link)? {
                    Some(Entity::Object(object)) => vec![object],
                    Some(Entity::Set(set)) => {
                        has_more |= set.extensible;
                        set.objects
                    }
                    _ => Vec::new(),
                };
                self.spend(next.len(), span)?;
                chains.extend(next.into_iter().map(|object| [&chain[..], &[object]].concat()));
            }
        }
        Ok((chains, has_more))
    }
}
