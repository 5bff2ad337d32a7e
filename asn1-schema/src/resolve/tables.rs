//! Table constraints (X.682 10), which make an open type a [`Table`].

use std::collections::HashMap;
use std::rc::Rc;

use super::keys::{Keys, as_table};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Class, Entity, Identity, ObjectSet, Site};
use crate::model::{Kind, Note, Origin, Row, Table, Type, TypeId, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Setting};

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
        let mut set = self.object_set(&class, &Setting::Value(set.clone()), site)?;
        // An extensible set rules nothing out unless it ties this field to another.
        if set.extensible && (set.objects.is_empty() || paths.is_empty()) {
            return Ok(true);
        }
        if paths.is_empty() || !matches!(ty.kind, Kind::Any) {
            ty.notes.push(Note { span: written.span, ..self.unenforced(constraint) });
            return Ok(true);
        }
        // An object without a type says that the string around the open type is a plain one, as it
        // is for a key that the table does not have.
        if site.is_contents && !set.extensible {
            for &object in &set.objects {
                set.extensible |= self.cell(object, &reference.fields)?.is_none();
            }
        }
        let table = match keys.follow(paths, site) {
            Some(key) => self
                .table(
                    &class,
                    &set,
                    &keys.offered[key].fields,
                    &reference.fields,
                    site,
                    written.span,
                )?
                .map(|id| (key, id)),
            None => Err(
                "does not name an earlier component of the same SEQUENCE or SET that is not OPTIONAL",
            ),
        };
        match table {
            Ok((key, Some(id))) => {
                ty.kind = Kind::Reference(id);
                keys.used = Some((key, !set.extensible));
            }
            Ok((_, None)) if set.extensible => {}
            Ok((_, None)) => ty.notes.push(self.unenforced(constraint)),
            Err(why) => ty.notes.push(self.note(constraint, "the open type is left encoded:", why)),
        }
        Ok(true)
    }

    /// Walks `object.&a.&b`; `None` where a field is not set.
    fn cell(&mut self, object: usize, fields: &[Name]) -> Resolved<Option<Entity>> {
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
        class: &Rc<Class>,
        set: &ObjectSet,
        key_fields: &[Name],
        fields: &[Name],
        site: &Site,
        span: Span,
    ) -> Resolved<Result<Option<TypeId>, &'static str>> {
        let spelt = |fields: &[Name]| fields.iter().map(|field| &*field.text).collect::<String>();
        let objects = Identity::Set(set.objects.clone(), set.extensible);
        let identity = (objects, [spelt(key_fields), spelt(fields)]);
        if let Some(&id) = self.tables.get(&identity) {
            return Ok(Ok(Some(id)));
        }
        let key_type = key_fields
            .iter()
            .try_fold(Entity::Class(class.clone()), |entity, field| self.field_of(entity, field))?;
        let Entity::Type(key_type) = key_type else { return Ok(Err("has no value for a key")) };
        let mut rows = Vec::new();
        let mut seen = HashMap::new();
        for &object in &set.objects {
            let (key, ty) = match (self.cell(object, key_fields)?, self.cell(object, fields)?) {
                (Some(Entity::Value(key)), Some(Entity::Type(ty))) if key.is_known() => (key, ty),
                (None, _) | (_, None) => continue,
                _ => return Ok(Err("does not map plain values to types")),
            };
            match seen.get(&key) {
                None => {
                    let name = self.row_name(object, key_fields, &ty);
                    rows.push(Row { name, key: (*key).clone(), ty });
                    seen.insert(key, rows.len() - 1);
                }
                Some(&earlier) if rows[earlier].ty == ty => {}
                Some(_) => return Ok(Err("gives two types for one key")),
            }
        }
        if rows.is_empty() {
            return Ok(Ok(None));
        }
        let mut named = Site::new(site.env.clone(), set.name.clone());
        if let Some(field) =
            fields.last().filter(|_| class.type_field_count() > 1 || fields.len() > 1)
        {
            named = named.part(&field.text);
        }
        let id = self.define(&named, Origin::Inline, span)?;
        self.model.definitions[id.0].ty =
            Kind::Table(Table { key: Box::new(key_type), rows, extensible: set.extensible }).into();
        self.tables.insert(identity, id);
        Ok(Ok(Some(id)))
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
