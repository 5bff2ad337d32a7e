//! Table constraints (X.682 10), which make an open type a [`Table`].

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use asn1_core::__private::builder::FIELDS;

use super::keys::as_table;
use super::levels::{KeyTarget, Keys, Level};
use super::pending::{Columns, Relation, Work};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Class, Entity, Identity, ObjectSet, Site};
use crate::model::{Column, ComponentList, Kind, Member, Origin, Row, Table, Type, TypeId, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Setting};

/// The index of the last set of objects that `fields` lead through.
fn last_set(fields: &[Name]) -> Option<usize> {
    fields.split_last()?.1.iter().rposition(Name::is_capital)
}

pub(super) fn field_names(fields: &[String], span: Span) -> Vec<Name> {
    fields.iter().map(|field| Name { text: field.as_str().into(), span }).collect()
}

/// The one key, or a SEQUENCE of them all, if each is a value.
fn key_value(cells: Vec<Entity>) -> Option<Value> {
    let key = |(cell, name): (Entity, &str)| match cell {
        Entity::Value(key) if key.is_known() => Some((name.to_owned(), (*key).clone())),
        _ => None,
    };
    let mut keys = cells.into_iter().zip(FIELDS).map(key).collect::<Option<Vec<_>>>()?;
    Some(if keys.len() == 1 { keys.remove(0).1 } else { Value::Sequence(keys) })
}

impl Resolver<'_> {
    /// Applies `constraint` to `ty`, written as `written`, if it is a table constraint.
    pub(super) fn table_constraint(
        &mut self,
        ty: &mut Type,
        written: &ast::Type,
        constraint: &ast::Constraint,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<bool> {
        let Some(reference) = written
            .reference()
            .filter(|named| !named.fields.is_empty() && self.names_class(named, &site.env))
        else {
            return Ok(false);
        };
        let Some((set, paths)) = as_table(constraint) else { return Ok(false) };
        let Entity::Class(class) = self.named(reference, site)? else { return Ok(false) };
        let (boundary, written_set) = (self.boundary(set.span, site), set.span);
        let set = self.object_set(&class, &Setting::Value(set.clone()), &site.bounded(boundary))?;
        // An extensible set gives no types unless a key selects them. Its values count after an EXCEPT.
        let is_open = ty.kind == Kind::Any;
        let is_idle = |set: &ObjectSet| {
            set.extensible && if paths.is_empty() { is_open } else { set.objects.is_empty() }
        };
        // 3GPP TS 38.413 10.3.2 and its like: a receiver acts on the criticality that is sent.
        let is_criticality = !paths.is_empty()
            && !is_open
            && reference.fields.iter().any(|it| it.text.to_lowercase().contains("criticality"));
        if is_idle(&set) || is_criticality {
            ty.has_unchecked = true;
            return Ok(true);
        }
        let found = paths.iter().map(|path| self.follow(path, site.level.as_deref(), false));
        let found = found.collect::<Resolved<Option<Vec<_>>>>()?;
        let table = Relation::new(class, set, reference.fields.clone(), paths, site);
        let table = self.without_sets(Relation { keys: found, boundary, ..table })?;
        let quotation = self.quotation(&constraint.tokens);
        match ty.kind {
            _ if is_idle(&table.set) => ty.has_unchecked = true,
            Kind::Any if paths.is_empty() => {
                self.without_key(ty, table, quotation, site, written.span)?
            }
            Kind::Any => *keys = self.with_keys(ty, table, quotation, site, written.span)?,
            _ => {
                let Relation { set, fields, .. } = table.clone();
                if !paths.is_empty() {
                    self.defer(ty, ty.clone(), quotation.clone(), Work::Relation(table));
                }
                self.defer(ty, ty.clone(), quotation, Work::Column { set, fields });
            }
        }
        self.defer_boundary(ty, boundary, written_set);
        Ok(true)
    }

    /// `OPERATION.&Errors.&code ({Operations})` as `ERROR.&code ({Operations.&Errors})`, if its keys
    /// are fields of those errors too (X.681 13.3).
    fn without_sets(&mut self, mut table: Relation) -> Resolved<Relation> {
        let (Some(last), Some(keys)) = (last_set(&table.fields), &mut table.keys) else {
            return Ok(table);
        };
        let (way, fields) = table.fields.split_at(last + 1);
        let starts_alike = |it: &KeyTarget| {
            it.key.field.len() > way.len()
                && it.key.field.iter().zip(way).all(|(a, b)| **a == *b.text)
        };
        if !keys.iter().all(starts_alike) {
            return Ok(table);
        }
        let (mut class, mut set) =
            (Entity::Class(table.class.clone()), Entity::Set(table.set.clone()));
        for field in way {
            (class, set) = (self.field_of(class, field)?, self.field_of(set, field)?);
        }
        let (Entity::Class(class), Entity::Set(set)) = (class, set) else { return Ok(table) };
        keys.iter_mut().for_each(|it| _ = it.key.field.drain(..way.len()));
        Ok(Relation { class, set, fields: fields.to_vec(), ..table })
    }

    /// Applies a table without `@` to the open type `ty`.
    fn without_key(
        &mut self,
        ty: &mut Type,
        Relation { set, fields, .. }: Relation,
        quotation: (Span, String),
        site: &Site,
        span: Span,
    ) -> Resolved<()> {
        let mut types = Vec::new();
        for &object in &set.objects {
            if let Some(Entity::Type(held)) = self.cell(object, &fields)? {
                types.push(held);
            }
        }
        if !types.is_empty() {
            return self.hold_only(ty, types, quotation, site, span);
        }
        ty.why_encoded = Some("its table has no types");
        self.defer(ty, Kind::Any.into(), quotation, Work::Column { set, fields });
        Ok(())
    }

    /// Applies a table with `@` to the open type `ty`, and gives the keys that it takes.
    fn with_keys(
        &mut self,
        ty: &mut Type,
        mut table: Relation,
        quotation: (Span, String),
        site: &Site,
        span: Span,
    ) -> Resolved<Keys> {
        // An object without a type says that the string around the open type is a plain one, as it
        // is for a key that the table does not have.
        if site.is_contents && !table.set.extensible {
            for &object in &table.set.objects {
                table.set.extensible |= self.cell(object, &table.fields)?.is_none();
            }
        }
        let levels = Level::outwards(site.level.as_deref());
        let member = levels.filter_map(|level| level.inside.as_ref()).next().map(|it| it.1.span);
        let mut keys = table.keys.clone().unwrap_or_default();
        keys.sort_by_key(|it| (Reverse(it.path.up), it.position));
        let typed = match member.and_then(|place| self.left_encoded.get(&place)) {
            Some(&why) => Err(why),
            None if keys.is_empty() => Err("no key is passed to it before it is read"),
            None if keys.len() > FIELDS.len() => Err("it has more than 8 keys"),
            None => self.table(&table, &keys, site, span)?,
        };
        let work = match typed {
            Ok(Some(id)) => {
                ty.kind = Kind::Reference(id);
                self.disputed.get(&id).map(|all| {
                    let only = Some(all.iter().flat_map(|it| it.1.clone()).collect());
                    Work::Relation(Relation { only, ..table })
                })
            }
            // X.682 10.6: with no type in the column, there is no value.
            Ok(None) => {
                ty.has_unchecked |= table.set.extensible;
                (!table.set.extensible).then_some(Work::Types(Vec::new()))
            }
            Err(why) => {
                ty.why_encoded = Some(why);
                Some(Work::Relation(table))
            }
        };
        if let Some(work) = work {
            self.defer(ty, Kind::Any.into(), quotation, work);
        }
        Ok(keys.into_iter().map(|it| it.path).filter(|_| ty.kind != Kind::Any).collect())
    }

    /// The table's definition, `None` if it has no rows, or why there can be none.
    fn table(
        &mut self,
        Relation { class, set, fields, .. }: &Relation,
        keys: &[KeyTarget],
        site: &Site,
        span: Span,
    ) -> Resolved<Result<Option<TypeId>, &'static str>> {
        if last_set(fields).is_some() {
            return Ok(Err("a key selects a set of types"));
        }
        let key_fields = Vec::from_iter(keys.iter().map(|it| field_names(&it.key.field, span)));
        let Some(key_type) = self.key_type(class, keys, span)? else {
            return Ok(Err("a key is no value"));
        };
        let spelt = keys.iter().map(|it| it.key.field.clone());
        let spelt = spelt.chain([fields.iter().map(|field| field.text.to_string()).collect()]);
        let identity =
            (Identity::Set(set.objects.clone(), set.extensible), spelt.collect(), key_type.clone());
        if let Some(&id) = self.tables.get(&identity) {
            if let (Kind::Table(table), true) =
                (&mut self.model.definitions[id.0].ty.kind, site.is_contents)
            {
                table.vacant.clear();
            }
            return Ok(Ok(Some(id)));
        }
        let mut vacant = Vec::new();
        // Each row has the objects with its key, and whether they differ in their types.
        let (mut rows, mut seen) = (Vec::<(Row, Vec<usize>, bool)>::new(), HashMap::new());
        for &object in &set.objects {
            let cells = key_fields.iter().map(|field| self.cell(object, field));
            let Some(cells) = cells.collect::<Resolved<Option<Vec<_>>>>()? else { continue };
            let Some(ty) = self.cell(object, fields)? else {
                vacant.extend(key_value(cells).filter(|_| !site.is_contents));
                continue;
            };
            let (Some(key), Entity::Type(ty)) = (key_value(cells), ty) else {
                return Ok(Err("its table does not map plain values to types"));
            };
            let place = *seen.entry(key.clone()).or_insert(rows.len());
            if let Some((row, objects, differ)) = rows.get_mut(place) {
                objects.push(object);
                *differ |= row.ty != ty;
            } else {
                let name = self.row_name(object, &key_fields[key_fields.len() - 1], &ty);
                rows.push((Row { name, key, ty }, vec![object], false));
            }
        }
        // Nothing in a message tells which of two types is meant, so such a value stays encoded.
        let (disputed, kept): (Vec<_>, Vec<_>) = rows.into_iter().partition(|it| it.2);
        let (rows, objects): (Vec<_>, _) = kept.into_iter().map(|it| (it.0, it.1[0])).unzip();
        if rows.is_empty() {
            return Ok(if disputed.is_empty() {
                Ok(None)
            } else {
                Err("each key has several types")
            });
        }
        let mut named = Site::new(site.env.clone(), set.name.clone());
        if let Some(field) =
            fields.last().filter(|_| class.type_field_count() > 1 || fields.len() > 1)
        {
            named = named.part(&field.text);
        }
        let id = self.define(&named, Origin::Inline, span)?;
        vacant.retain(|key| !seen.contains_key(key));
        let extensible = set.extensible || !disputed.is_empty();
        let table =
            Table { key: Box::new(key_type), rows, extensible, columns: Vec::new(), vacant };
        self.model.definitions[id.0].ty = Kind::Table(table).into();
        if !disputed.is_empty() {
            let names = Vec::from_iter(disputed.iter().map(|it| &*it.0.name)).join(", ");
            let line =
                format!("A value stays encoded under a key with several types: that of {names}.");
            self.model.definitions[id.0].docs.push(line);
            self.disputed.insert(id, disputed.into_iter().map(|it| (it.0.key, it.1)).collect());
        }
        self.tables.insert(identity, id);
        let keys = keys.iter().map(|it| it.key.field[0].clone()).collect();
        self.columns.insert(id, Columns { class: class.clone(), objects, keys });
        Ok(Ok(Some(id)))
    }

    /// The type of the one key, or a SEQUENCE of them all. `None` if one is no value.
    fn key_type(
        &mut self,
        class: &Rc<Class>,
        keys: &[KeyTarget],
        span: Span,
    ) -> Resolved<Option<Type>> {
        let mut members = Vec::new();
        for (KeyTarget { key, .. }, name) in keys.iter().zip(FIELDS) {
            let mut fields = field_names(&key.field, span).into_iter();
            let entity = fields
                .try_fold(Entity::Class(class.clone()), |it, field| self.field_of(it, &field))?;
            let Entity::Type(mut ty) = entity else { return Ok(None) };
            // The member may then be a narrower Rust integer, and only a plain key compares with any.
            if matches!(ty.kind, Kind::Integer(_)) && key.range != ty.constraints.value {
                ty.constraints.value = None;
            }
            members.push(Member::required(name, ty));
        }
        Ok(Some(match members.len() {
            1 => members.remove(0).ty,
            _ => Kind::Sequence(ComponentList { members, ..ComponentList::default() }).into(),
        }))
    }

    /// Gives the table `id` its columns, if they are still to do.
    pub(super) fn add_columns(&mut self, id: TypeId) -> Resolved<()> {
        let Some(Columns { class, objects, keys }) = self.columns.remove(&id) else {
            return Ok(());
        };
        for ast::Declaration { name, governor } in
            class.written.fields.iter().map(|it| &it.declared)
        {
            if name.is_capital() || governor.is_none() || keys.iter().any(|key| **key == *name.text)
            {
                continue;
            }
            let Entity::Type(ty) = self.field_of(Entity::Class(class.clone()), name)? else {
                continue;
            };
            let value = |&object: &usize| {
                Ok(match self.object_field(object, name)? {
                    Some(Entity::Value(value)) if value.is_known() => Some((*value).clone()),
                    _ => None,
                })
            };
            let values = objects.iter().map(value).collect::<Resolved<Vec<_>>>()?;
            if let Kind::Table(table) = &mut self.model.definitions[id.0].ty.kind
                && values.iter().any(Option::is_some)
            {
                table.columns.push(Column { name: name.text.to_string(), ty, values });
            }
        }
        Ok(())
    }

    fn row_name(&self, object: usize, key_fields: &[Name], ty: &Type) -> String {
        let object = &self.objects[object];
        let key = object
            .setting(&key_fields[0].text)
            .and_then(Setting::reference)
            .map(|key| &*key.name.text);
        let key = key.map(|key| key.strip_prefix("id-").unwrap_or(key).to_owned());
        object.name.clone().or(key).unwrap_or_else(|| self.type_label(ty))
    }
}
