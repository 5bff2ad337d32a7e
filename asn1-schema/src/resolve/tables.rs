//! Table constraints (X.682 10), which make an open type a [`Table`].

use std::collections::HashMap;
use std::rc::Rc;

use super::entities::Entity;
use super::objects::{Class, ObjectSet};
use super::scope::Site;
use super::{Resolved, Resolver};
use crate::model::{Kind, Member, Model, Note, Origin, Row, Table, Type, TypeId};
use crate::source::Span;
use crate::syntax::ast::{
    self, ConstraintKind, Element, ElementSet, Name, Path, Setting, TypeKind, ValueKind,
};

/// A member that a later one can take as its key.
struct Key {
    name: Rc<str>,
    /// The `&id` of its type `CLASS.&id`.
    fields: Vec<Name>,
    span: Span,
}

/// The keys on offer to the member in hand.
#[derive(Default)]
pub(super) struct Keys {
    offered: Vec<Key>,
    /// The one that it took, and whether its table admits no other keys than its own.
    used: Option<(usize, bool)>,
}

/// The object set and the paths, if `constraint` has the form of a table constraint.
fn as_table(constraint: &ast::Constraint) -> Option<(&ast::Value, &[Path])> {
    match &constraint.kind {
        ConstraintKind::Relation(set, paths) => Some((set, paths)),
        ConstraintKind::Elements(ElementSet {
            root: Some(Element::Single(Setting::Value(set))),
            ..
        }) if matches!(set.kind, ValueKind::Block(_)) => Some((set, &[])),
        _ => None,
    }
}

/// Whether other constraints make it a different type from the keys of a table.
fn is_narrowed(ty: &ast::Type) -> bool {
    match &*ty.kind {
        TypeKind::Tagged { inner, .. } => is_narrowed(inner),
        TypeKind::Constrained(_, constraints) => {
            constraints.iter().any(|each| as_table(each).is_none())
        }
        _ => false,
    }
}

impl Keys {
    pub fn offer(&mut self, member: &ast::Member) {
        if let Some(reference) = member
            .ty
            .core()
            .reference()
            .filter(|reference| !reference.fields.is_empty() && !is_narrowed(&member.ty))
        {
            self.offered.push(Key {
                name: member.name.text.clone(),
                fields: reference.fields.clone(),
                span: member.ty.core().span,
            });
        }
    }

    pub fn start_member(&mut self) {
        self.used = None;
    }

    pub fn used_name(&self) -> Option<String> {
        self.used.map(|(index, _)| self.offered[index].name.to_string())
    }

    /// The place of the note on the key, if the member's table enforces the key's constraint.
    pub fn enforced_note(&self) -> Option<Span> {
        self.used.filter(|&(_, closed)| closed).map(|(index, _)| self.offered[index].span)
    }

    /// X.682 10.7: without dots a path starts at the outermost type, else that many levels up.
    fn follow(&self, paths: &[Path], site: &Site) -> Option<usize> {
        let [Path { dots, names }] = paths else { return None };
        let (_, enclosing) = site.path.split_last()?;
        let start = if *dots == 0 { 0 } else { site.path.len().checked_sub(*dots)? };
        let (key, parents) = names.split_last()?;
        let is_sibling = parents.iter().map(|name| &name.text).eq(&enclosing[start..]);
        self.offered.iter().position(|offered| is_sibling && offered.name == key.text)
    }
}

impl Model {
    /// Makes a plain string of each `CONTAINING` whose type is not known. Its contents need not be
    /// an encoding: under RFC 5912, an RSA signature is none.
    pub(crate) fn plain_unknown_contents(&mut self) {
        let is_any = |ty: &Type| matches!(self.base(ty), Kind::Any) && self.tags(ty).is_empty();
        let open: Vec<_> = self.definitions.iter().map(|each| is_any(&each.ty)).collect();
        let mut simplify = |ty: &mut Type| {
            let Kind::Containing { bits, inner } = &mut ty.kind else { return };
            let is_open = match inner.kind {
                Kind::Reference(id) => open[id.0],
                ref kind => matches!(kind, Kind::Any),
            };
            if is_open && inner.tags.is_empty() {
                ty.notes.append(&mut inner.notes);
                ty.kind = if *bits { Kind::BitString(Vec::new()) } else { Kind::OctetString };
            }
        };
        self.types_mut().for_each(|ty| ty.visit_mut(&mut simplify));
    }

    /// Turns the member's table, if it has one, into a plain open type.
    pub(crate) fn forget_table(&self, member: &mut Member, why: &str) {
        if member.defined_by.take().is_none() {
            return;
        }
        member.ty.visit_mut(&mut |ty| {
            if matches!(ty.kind, Kind::Reference(id) if matches!(self[id].ty.kind, Kind::Table(_)))
            {
                ty.kind = Kind::Any;
            }
        });
        member.ty.notes.push(Note {
            span: member.span,
            text: format!("`{}` is left encoded: {why}", member.name),
        });
    }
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
            None => Err("does not name an earlier, required component of the same SEQUENCE or SET"),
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
        let identity =
            format!("{:?}{}{};{}", set.objects, set.extensible, spelt(key_fields), spelt(fields));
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
            let shape = format!("{ty:?}");
            match seen.insert(format!("{key:?}"), shape.clone()) {
                None => rows.push(Row {
                    name: self.row_name(object, key_fields, &ty),
                    key: (*key).clone(),
                    ty,
                }),
                Some(earlier) if earlier == shape => {}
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
