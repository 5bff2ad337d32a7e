//! Table constraints (X.682 10), which make an open type a [`Table`].

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use asn1_core::__private::builder::FIELDS;

use super::jobs::Work;
use super::keys::{KeyTarget, Keys, as_table};
use super::levels::way_out;
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Class, Entity, Identity, ObjectSet, Site};
use crate::model::{
    Column, ComponentList, Kind, Member, Note, Origin, Row, Table, Type, TypeId, Value,
};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Setting};

/// What the columns of a table are made from. They wait, since their types may hold the table.
pub(super) struct Columns {
    class: Rc<Class>,
    /// That of each row.
    objects: Vec<usize>,
    /// The fields that are keys.
    keys: Vec<String>,
}

/// A table constraint as it is written: `CLASS.&a.&b ({Set}{@key})`.
struct Written<'f> {
    class: Rc<Class>,
    set: ObjectSet,
    fields: &'f [Name],
    /// Where its paths lead, unless one leads to no key.
    keys: Option<Vec<KeyTarget>>,
}

impl Written<'_> {
    /// The index of the last set of objects that its fields lead through.
    fn last_set(&self) -> Option<usize> {
        self.fields.split_last()?.1.iter().rposition(Name::is_capital)
    }
}

const NO_KEY: &str = "does not name an earlier component of the type `CLASS.&field`";
const TWO_TYPES: &str = "gives two types for one key";

fn field_names(fields: &[String], span: Span) -> Vec<Name> {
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
        let set = self.object_set(&class, &Setting::Value(set.clone()), site)?;
        // An extensible set rules nothing out unless it ties this field to another.
        let is_idle =
            |set: &ObjectSet| set.extensible && (set.objects.is_empty() || paths.is_empty());
        // 3GPP TS 38.413 10.3.2 and its like: a receiver acts on the criticality that is sent.
        let is_criticality = !paths.is_empty()
            && ty.kind != Kind::Any
            && reference.fields.iter().any(|it| it.text.to_lowercase().contains("criticality"));
        if is_idle(&set) || is_criticality {
            return Ok(true);
        }
        let found = paths.iter().map(|path| self.follow(path, site.level.as_deref()));
        let found = found.collect::<Resolved<Option<Vec<_>>>>()?;
        let table =
            self.without_sets(Written { class, set, fields: &reference.fields, keys: found })?;
        match ty.kind {
            _ if is_idle(&table.set) => {}
            Kind::Any if paths.is_empty() => {
                self.without_key(ty, &table, constraint, site, written.span)?
            }
            Kind::Any => *keys = self.with_keys(ty, table, constraint, site, written.span)?,
            _ => self.value_constraint(ty, table, constraint, site),
        }
        Ok(true)
    }

    /// `OPERATION.&Errors.&code ({Operations})` as `ERROR.&code ({Operations.&Errors})`, if its keys
    /// are fields of those errors too (X.681 13.3).
    fn without_sets<'f>(&mut self, mut table: Written<'f>) -> Resolved<Written<'f>> {
        let Some(last) = table.last_set() else { return Ok(table) };
        let (way, fields) = table.fields.split_at(last + 1);
        let starts_alike = |it: &KeyTarget| {
            it.key.field.len() > way.len()
                && it.key.field.iter().zip(way).all(|(a, b)| **a == *b.text)
        };
        if !table.keys.iter().flatten().all(starts_alike) {
            return Ok(table);
        }
        let (mut class, mut set) =
            (Entity::Class(table.class.clone()), Entity::Set(table.set.clone()));
        for field in way {
            (class, set) = (self.field_of(class, field)?, self.field_of(set, field)?);
        }
        let (Entity::Class(class), Entity::Set(set)) = (class, set) else { return Ok(table) };
        table.keys.iter_mut().flatten().for_each(|it| _ = it.key.field.drain(..way.len()));
        Ok(Written { class, set, fields, keys: table.keys })
    }

    /// Applies a table without `@` to the open type `ty`.
    fn without_key(
        &mut self,
        ty: &mut Type,
        table: &Written,
        constraint: &ast::Constraint,
        site: &Site,
        span: Span,
    ) -> Resolved<()> {
        let mut types = Vec::new();
        for &object in &table.set.objects {
            if let Some(Entity::Type(held)) = self.cell(object, table.fields)? {
                types.push(held);
            }
        }
        if !types.is_empty() {
            return self.hold_only(ty, types, site, span);
        }
        ty.notes.push(Note { span, ..self.unenforced(constraint) });
        Ok(())
    }

    /// Applies a table with `@` to the open type `ty`, and gives the keys that it takes.
    fn with_keys(
        &mut self,
        ty: &mut Type,
        mut table: Written,
        constraint: &ast::Constraint,
        site: &Site,
        span: Span,
    ) -> Resolved<Keys> {
        let left_encoded =
            |this: &Self, why: &str| this.note(constraint, "the open type is left encoded:", why);
        let Some(mut keys) = table.keys.take().filter(|keys| keys.len() <= FIELDS.len()) else {
            ty.notes.push(left_encoded(self, NO_KEY));
            return Ok(Keys::new());
        };
        // An object without a type says that the string around the open type is a plain one, as it
        // is for a key that the table does not have.
        if site.is_contents && !table.set.extensible {
            for &object in &table.set.objects {
                table.set.extensible |= self.cell(object, table.fields)?.is_none();
            }
        }
        keys.sort_by_key(|it| (Reverse(it.path.up), it.position));
        match self.table(&table, &keys, constraint, site, span)? {
            Ok(Some(id)) => {
                ty.kind = Kind::Reference(id);
                return Ok(keys.into_iter().map(|it| it.path).collect());
            }
            Ok(None) if table.set.extensible => {}
            // X.682 10.6: with no type in the column, there is no value.
            Ok(None) => {
                let work = Work::Column { objects: Vec::new(), fields: Vec::new() };
                self.defer(ty, ty.clone(), self.quotation(&constraint.tokens), work);
            }
            Err(why) => ty.notes.push(left_encoded(self, why)),
        }
        Ok(Keys::new())
    }

    /// Applies a table whose field has values to `ty`.
    fn value_constraint(
        &mut self,
        ty: &mut Type,
        Written { class, set, fields, keys }: Written,
        constraint: &ast::Constraint,
        site: &Site,
    ) {
        let (objects, fields, quotation) =
            (set.objects, fields.to_vec(), self.quotation(&constraint.tokens));
        match keys {
            Some(keys) if keys.is_empty() => {}
            Some(keys) => {
                let farthest = keys.iter().map(|it| it.path.up).max().unwrap_or(0);
                let work = Work::Relation {
                    class,
                    objects: objects.clone(),
                    fields: fields.clone(),
                    way: way_out(site.level.as_deref(), farthest),
                    keys: (keys.into_iter())
                        .map(|it| (it.path, field_names(&it.key.field, quotation.0)))
                        .collect(),
                };
                self.defer(ty, ty.clone(), quotation.clone(), work);
            }
            None => ty.notes.push(self.note(constraint, "the constraint", NO_KEY)),
        }
        if !set.extensible {
            self.defer(ty, ty.clone(), quotation, Work::Column { objects, fields });
        }
    }

    /// Walks `object.&a.&b`; `None` where a field is not set.
    pub(super) fn cell(&mut self, object: usize, fields: &[Name]) -> Resolved<Option<Entity>> {
        let mut entity = Some(Entity::Object(object));
        for field in fields {
            let Some(Entity::Object(object)) = entity else { return Ok(None) };
            entity = self.object_field(object, field)?;
        }
        Ok(entity)
    }

    /// The table's definition, `None` if it has no rows, or why there can be none.
    fn table(
        &mut self,
        written @ Written { class, set, fields, .. }: &Written,
        keys: &[KeyTarget],
        constraint: &ast::Constraint,
        site: &Site,
        span: Span,
    ) -> Resolved<Result<Option<TypeId>, &'static str>> {
        if written.last_set().is_some() {
            return Ok(Err("gives a set of types for one key"));
        }
        let key_fields = Vec::from_iter(keys.iter().map(|it| field_names(&it.key.field, span)));
        let Some(key_type) = self.key_type(class, keys, span)? else {
            return Ok(Err("has no value for a key"));
        };
        let spelt = keys.iter().map(|it| it.key.field.clone());
        let spelt = spelt.chain([fields.iter().map(|field| field.text.to_string()).collect()]);
        let identity =
            (Identity::Set(set.objects.clone(), set.extensible), spelt.collect(), key_type.clone());
        if let Some(&id) = self.tables.get(&identity) {
            return Ok(Ok(Some(id)));
        }
        let (mut rows, mut seen, mut disputed) = (Vec::new(), HashMap::new(), HashSet::new());
        for &object in &set.objects {
            let cells = key_fields.iter().map(|field| self.cell(object, field));
            let (Some(cells), Some(ty)) =
                (cells.collect::<Resolved<Option<Vec<_>>>>()?, self.cell(object, fields)?)
            else {
                continue;
            };
            let (Some(key), Entity::Type(ty)) = (key_value(cells), ty) else {
                return Ok(Err("does not map plain values to types"));
            };
            match seen.get(&key) {
                None => {
                    let name = self.row_name(object, &key_fields[key_fields.len() - 1], &ty);
                    rows.push((Row { name, key: key.clone(), ty }, object));
                    seen.insert(key, rows.len() - 1);
                }
                Some(&earlier) if rows[earlier].0.ty == ty => {}
                Some(_) => _ = disputed.insert(key),
            }
        }
        // Nothing in a message tells which of two types is meant, so such a key is as an unknown one.
        let (dropped, kept): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|(row, _)| disputed.contains(&row.key));
        let (rows, objects): (Vec<_>, _) = kept.into_iter().unzip();
        if rows.is_empty() {
            return Ok(if dropped.is_empty() { Ok(None) } else { Err(TWO_TYPES) });
        }
        let mut named = Site::new(site.env.clone(), set.name.clone());
        if let Some(field) =
            fields.last().filter(|_| class.type_field_count() > 1 || fields.len() > 1)
        {
            named = named.part(&field.text);
        }
        let id = self.define(&named, Origin::Inline, span)?;
        let extensible = set.extensible || !dropped.is_empty();
        let table = Table { key: Box::new(key_type), rows, extensible, columns: Vec::new() };
        let names = Vec::from_iter(dropped.iter().map(|(row, _)| &*row.name)).join("`, `");
        let note = (!dropped.is_empty()).then(|| {
            self.note(
                constraint,
                &format!("the open type is left encoded under the key of `{names}`:"),
                TWO_TYPES,
            )
        });
        self.model.definitions[id.0].ty =
            Type { notes: Vec::from_iter(note), ..Kind::Table(table).into() };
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

    /// Adds to an extensible table what a value of the schema says: that `key` selects `ty`.
    pub(super) fn add_row(&mut self, table: TypeId, key: &Value, ty: &Type) {
        let row = Row { name: self.type_label(ty), key: key.clone(), ty: ty.clone() };
        if let Kind::Table(table) = &mut self.model.definitions[table.0].ty.kind {
            table.rows.push(row);
        }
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
