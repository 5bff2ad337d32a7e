//! Table constraints as conditions on a value and its keys (X.682 10).

use std::collections::HashMap;

use super::keys::as_table;
use super::levels::Level;
use super::pending::{Relation, Work};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Entity, Site};
use super::tables::field_names;
use crate::model::{Condition, KeyPath, Kind, Type, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Path, Setting, ValueKind};

const NO_KEY: &str = "its path does not name a component of the type `CLASS.&field` (X.682 10.14)";

/// The condition of a table at `level` whose key is not found. In an argument, another check has it.
fn without_key(level: Option<&Level>) -> Condition {
    match Level::outwards(level).any(|level| level.around_argument.is_some()) {
        true => Condition::UNSAID,
        false => Condition::unchecked(NO_KEY),
    }
}

/// One row of a table: what it asks of each key, and of the value.
pub(super) struct Selection {
    pub keys: Vec<Condition>,
    pub value: Condition,
}

/// That the value is that of one of `rows` which the keys at `paths` select, and meets `otherwise`
/// if they select none.
pub(super) fn related(rows: &[Selection], paths: &[KeyPath], otherwise: &Condition) -> Condition {
    if rows.iter().map(|row| &row.value).chain([otherwise]).all(|it| *it == Condition::TRUE) {
        return Condition::TRUE;
    }
    let farthest = paths.iter().map(|path| path.up).max().unwrap_or(0);
    related_at(farthest, &Vec::from_iter(rows), paths, otherwise)
}

/// The same for the keys that are at most `up` types out.
fn related_at(
    up: usize,
    rows: &[&Selection],
    paths: &[KeyPath],
    otherwise: &Condition,
) -> Condition {
    let (mut groups, mut places) = (Vec::<(Condition, Vec<&Selection>)>::new(), HashMap::new());
    for &row in rows {
        let own = paths.iter().zip(&row.keys).filter(|(path, _)| path.up == up);
        let is_selected = Condition::all(own.map(|(path, is_key)| {
            path.names.iter().rfold(is_key.clone(), |inner, name| Condition::has(name, inner))
        }));
        let place = *places.entry(is_selected.clone()).or_insert(groups.len());
        groups.extend((place == groups.len()).then_some((is_selected, Vec::new())));
        groups[place].1.push(row);
    }
    let inside = |rows: &[&Selection]| {
        let inner = match (up, rows) {
            (0, []) => otherwise.clone(),
            (0, _) => Condition::any(rows.iter().map(|row| row.value.clone())),
            _ => related_at(up - 1, rows, paths, otherwise),
        };
        Condition::Inside(up, inner.into())
    };
    // Unless any value will do under other keys, that one is absent is right under all.
    let is_other = (*otherwise == Condition::TRUE)
        .then(|| Condition::any(groups.iter().map(|it| it.0.clone())).negated());
    let other = Condition::all(is_other.into_iter().chain([inside(&[])]));
    let each = groups.iter().map(|(is_it, rows)| Condition::all([is_it.clone(), inside(rows)]));
    Condition::any(each.chain([other]))
}

/// How many objects or sets lead to both `a` and `b`.
fn shared_links(a: &[Name], b: &[Name]) -> usize {
    let links = a.iter().zip(b).take(a.len().min(b.len()) - 1);
    links.take_while(|(a, b)| a.text == b.text).count()
}

impl Resolver<'_> {
    /// That a value of `ty` is one that some of `objects` has in `fields`. `None` if none has any.
    pub(super) fn in_column(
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
        Ok((!all.is_empty()).then(|| Condition::any(all)))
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
        let Some(keys) = keys else { return Ok(without_key(level)) };
        let keys = keys.into_iter().map(|it| (it.path, field_names(&it.key.field, span)));
        self.relation(relation, keys.collect(), subject, span)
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
        let read = |this: &mut Self| this.object_set(&class, &Setting::Value(set.clone()), site);
        // Without a path it looks like a value.
        let set = match (&set.kind, paths) {
            (ValueKind::Block(block), []) if block.is_empty() => None,
            (_, []) => self.attempt(read),
            _ => Some(read(self)?),
        };
        let Some(set) = set else { return Ok(None) };
        if paths.is_empty() {
            let objects = if set.extensible { &[][..] } else { &set.objects };
            let listed = self.in_column(objects, &field.fields, subject, span)?;
            return Ok(Some(listed.unwrap_or(if set.extensible {
                Condition::UNSAID
            } else {
                Condition::FALSE
            })));
        }
        let keys = paths.iter().map(|path| self.inner_key(path, site, span));
        let Some(keys) = keys.collect::<Resolved<_>>()? else {
            return Ok(Some(without_key(site.level.as_deref())));
        };
        let class = set.objects.first().map_or(class, |&first| self.objects[first].class.clone());
        let (fields, paths, level) = (field.fields, Vec::new(), None);
        let relation = Relation {
            class,
            set,
            fields,
            paths,
            level,
            keys: None,
            only: None,
            defaults: Vec::new(),
        };
        self.relation(&relation, keys, subject, span).map(Some)
    }

    /// Where `path` leads from inside `WITH COMPONENTS`, and the fields that the key there stands for.
    fn inner_key(
        &mut self,
        path: &Path,
        site: &Site,
        span: Span,
    ) -> Resolved<Option<(KeyPath, Vec<Name>)>> {
        let (names, depth) = (&path.names, self.constrained.len());
        let mut starts = (0..depth)
            .filter(|&at| self.constrained[at].iter().any(|member| member.name == *names[0].text));
        let Some(start) = (if path.dots == 0 { starts.next() } else { starts.next_back() }) else {
            let outer = self.follow(path, site.level.as_deref(), true)?;
            return Ok(outer.map(|it| {
                (KeyPath { up: it.path.up + depth, ..it.path }, field_names(&it.key.field, span))
            }));
        };
        let (mut members, mut fields) = (self.constrained[start].clone(), Vec::new());
        for name in names {
            let Some(member) = members.into_iter().find(|it| it.name == *name.text) else {
                return Ok(None);
            };
            let kind = self.base(&member.ty, true)?.kind;
            (members, fields) = (self.flat_members(&kind), field_names(&member.class_field, span));
        }
        let names = names.iter().map(|name| name.text.to_string()).collect();
        Ok((!fields.is_empty()).then_some((KeyPath { up: depth - 1 - start, names }, fields)))
    }

    /// Tells the open types in the member at `member`, whose tables are among the jobs from `first`
    /// on, of its DEFAULT.
    pub(super) fn note_default(&mut self, first: usize, member: Span, default: &Value) {
        for job in self.jobs[first..].iter_mut().filter(|job| job.subject.kind == Kind::Any) {
            let Work::Relation(relation) = &mut job.work else { continue };
            let levels = Level::outwards(relation.level.as_deref());
            let mut members = levels.filter_map(|level| level.inside.as_ref());
            let Some(up) = members.position(|it| it.1.span == member) else { continue };
            if up == 0 || relation.keys.iter().flatten().any(|key| key.path.up >= up) {
                relation.defaults.extend(default.typed_parts().into_iter().map(|it| it.1.clone()));
            }
        }
    }

    /// `keys` has the path to each key, and the fields that it stands for.
    fn relation(
        &mut self,
        Relation { class, set, fields, only, defaults, .. }: &Relation,
        keys: Vec<(KeyPath, Vec<Name>)>,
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
        // A key of a value has a check of its own, and an object may leave the value unsaid.
        let is_closed = subject.kind == Kind::Any && !set.extensible && !has_more;
        let absent = defaults.iter().map(|value| self.equal_to(value, subject));
        let absent = absent.collect::<Resolved<Vec<_>>>()?;
        let or_absent = |it| Condition::any([it].into_iter().chain(absent.clone()));
        let otherwise = if is_closed { or_absent(Condition::FALSE) } else { Condition::TRUE };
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
            rows.extend(value.map(|value| Selection { keys, value: or_absent(value) }));
        }
        Ok(related(&rows, &Vec::from_iter(keys.iter().map(|it| it.0.clone())), &otherwise))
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
