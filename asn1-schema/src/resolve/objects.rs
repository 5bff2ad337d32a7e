//! Classes, objects and object sets (X.681).

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::pending::Work;
use super::progress::{Resolved, Slot};
use super::resolver::Resolver;
use super::scope::{Class, Entity, Object, ObjectSet, Site};
use crate::model::{Kind, Value};
use crate::syntax::ast::{self, Element, ElementSet, Name, Setting, ValueKind};

impl Resolver<'_> {
    fn declared<'c>(&mut self, class: &'c Class, name: &Name) -> Resolved<&'c ast::Field> {
        match class.written.fields.iter().find(|field| field.declared.name.text == name.text) {
            Some(field) => Ok(field),
            None => self.fail(
                name.span,
                format!("the class `{}` has no field `{}`", class.site.name, name.text),
            ),
        }
    }

    /// `entity.&name` (X.681 14, 15).
    pub(super) fn field_of(&mut self, entity: Entity, name: &Name) -> Resolved<Entity> {
        match entity {
            Entity::Class(class) => self.class_field(&class, name),
            Entity::Object(object) => match self.object_field(object, name)? {
                Some(entity) => Ok(entity),
                None => self.unset_field(object, name),
            },
            Entity::Set(set) => {
                let mut found = ObjectSet {
                    name: format!("{}-{}", set.name, &name.text[1..]),
                    objects: Vec::new(),
                    extensible: set.extensible,
                };
                for &object in &set.objects {
                    match self.object_field(object, name)? {
                        Some(Entity::Object(object)) => found.objects.push(object),
                        Some(Entity::Set(set)) => found.add(set),
                        Some(_) => return self.column(object, &set, name),
                        None => {}
                    }
                }
                Ok(Entity::Set(found.without_repeats()))
            }
            other => self.fail(name.span, format!("{} has no fields", other.what())),
        }
    }

    /// X.500 takes a set of objects that is not given for an empty one.
    fn unset_field(&mut self, object: usize, name: &Name) -> Resolved<Entity> {
        match self.class_field(&self.objects[object].class.clone(), name)? {
            Entity::Class(_) if name.is_capital() => Ok(Entity::Set(ObjectSet::default())),
            _ => self.fail(name.span, format!("the object does not set `{}`", name.text)),
        }
    }

    /// The values that the objects of `set` have in one field, as a subtype of the field's.
    fn column(&mut self, object: usize, set: &ObjectSet, name: &Name) -> Resolved<Entity> {
        let mut entity = self.class_field(&self.objects[object].class.clone(), name)?;
        if let Entity::Type(ty) = &mut entity {
            let quotation = (name.span, format!("{}.{}", set.name, name.text));
            let work = Work::Column { set: set.clone(), fields: vec![name.clone()] };
            self.defer(ty, ty.clone(), quotation, work);
        }
        Ok(entity)
    }

    fn class_field(&mut self, class: &Class, name: &Name) -> Resolved<Entity> {
        let Some(governor) = &self.declared(class, name)?.declared.governor else {
            return Ok(Entity::Type(Kind::Any.into()));
        };
        let known = class.fields.borrow().get(&name.text).cloned();
        match known {
            Some(Slot::Done(entity)) => return entity,
            Some(Slot::Busy) => return self.circular(name.span, &name.text),
            None => class.fields.borrow_mut().insert(name.text.clone(), Slot::Busy),
        };
        let site = class.site.part(&name.text);
        let entity = self.class(governor, &site).and_then(|found| match found {
            Some(class) => Ok(Entity::Class(class)),
            None => self.ty(governor, &site).map(Entity::Type),
        });
        class.fields.borrow_mut().insert(name.text.clone(), Slot::Done(entity.clone()));
        entity
    }

    /// `None` for an OPTIONAL field that is not set.
    pub(super) fn object_field(&mut self, object: usize, name: &Name) -> Resolved<Option<Entity>> {
        match self.objects[object].fields.get(&name.text) {
            Some(Slot::Done(entity)) => return entity.clone(),
            Some(Slot::Busy) => return self.circular(name.span, &name.text),
            None => self.objects[object].fields.insert(name.text.clone(), Slot::Busy),
        };
        let entity = self.deeper(name.span, |this| this.read_field(object, name));
        self.objects[object].fields.insert(name.text.clone(), Slot::Done(entity.clone()));
        entity
    }

    fn read_field(&mut self, object: usize, name: &Name) -> Resolved<Option<Entity>> {
        let class = self.objects[object].class.clone();
        let field = self.declared(&class, name)?;
        let own = &self.objects[object];
        let (setting, site) = match (own.setting(&name.text), &field.default) {
            (Some(setting), _) => (setting.clone(), own.site.part(&name.text)),
            (None, Some(default)) => (default.clone(), class.site.part(&name.text)),
            (None, None) => return Ok(None),
        };
        if !field.type_field.is_empty() {
            let Some(Entity::Type(mut ty)) = self.cell(object, &field.type_field)? else {
                return Ok(Some(Entity::Value(Rc::new(Value::Opaque))));
            };
            // X.691 10.3.4: a set of values reaches an open type by a table, which no encoding sees.
            if let Setting::Value(ast::Value { kind: ValueKind::Block(block), .. }) = &setting
                && name.is_capital()
            {
                let elements = self.inside(block, |parser| parser.element_set())?;
                self.defer_subtype(
                    &mut ty,
                    None,
                    (block.start - 1..block.end + 1, &elements),
                    &site,
                );
                return Ok(Some(Entity::Type(ty)));
            }
            return Ok(Some(
                match self.governed(&field.declared, ty.clone(), &setting, &site)? {
                    Entity::Value(value) => {
                        Entity::Value(Rc::new(Value::Typed(ty.into(), (*value).clone().into())))
                    }
                    values => values,
                },
            ));
        }
        // The type of a value field is resolved once, so that all objects share it.
        if field.declared.governor.is_some()
            && let Entity::Type(ty) = self.class_field(&class, name)?
        {
            return self.governed(&field.declared, ty, &setting, &site).map(Some);
        }
        self.setting(&field.declared, &class.site, &setting, &site).map(Some)
    }

    /// Reads every field, for its mistakes and for the types written in it.
    pub(super) fn complete_object(&mut self, object: usize) {
        let names: Vec<_> =
            self.objects[object].settings.iter().map(|(name, _)| name.clone()).collect();
        for name in names {
            _ = self.object_field(object, &name);
        }
    }

    pub(super) fn object(
        &mut self,
        class: &Rc<Class>,
        setting: &Setting,
        site: &Site,
        name: Option<String>,
    ) -> Resolved<usize> {
        if let Some(reference) = setting.reference() {
            return match self.entity(reference, site)? {
                Entity::Object(object) => Ok(object),
                other => self.mismatch(&reference.name, &other, "an object"),
            };
        }
        let Setting::Value(ast::Value { kind: ValueKind::Block(block), span }) = setting else {
            return self.fail(setting.span(), "expected an object");
        };
        let settings = self.inside(block, |parser| parser.object(&class.written))?;
        let object = Object {
            name,
            class: class.clone(),
            site: site.clone(),
            settings,
            fields: HashMap::new(),
        };
        let mut required =
            class.written.fields.iter().filter(|field| !field.optional && field.default.is_none());
        if let Some(missing) =
            required.find(|field| object.setting(&field.declared.name.text).is_none())
        {
            return self
                .fail(*span, format!("this object does not set `{}`", missing.declared.name.text));
        }
        self.objects.push(object);
        Ok(self.objects.len() - 1)
    }

    pub(super) fn object_set(
        &mut self,
        class: &Rc<Class>,
        setting: &Setting,
        site: &Site,
    ) -> Resolved<ObjectSet> {
        let set = match setting {
            Setting::Value(ast::Value { kind: ValueKind::Block(block), .. })
                if block.is_empty() =>
            {
                ObjectSet::default()
            }
            Setting::Value(ast::Value { kind: ValueKind::Block(block), .. }) => {
                let elements = self.inside(block, |parser| parser.element_set())?;
                self.objects_in(class, &elements, site, setting)?
            }
            _ => self.one_element(class, setting, site)?,
        };
        self.spend(set.objects.len() / 4, setting.span())?;
        let name = if set.name.is_empty() { site.name.clone() } else { set.name.clone() };
        Ok(ObjectSet { name, ..set.without_repeats() })
    }

    fn objects_in(
        &mut self,
        class: &Rc<Class>,
        elements: &ElementSet,
        site: &Site,
        whole: &Setting,
    ) -> Resolved<ObjectSet> {
        let mut set = match &elements.root {
            Some(root) => self.objects_of(class, root, site, whole)?,
            None => ObjectSet::default(),
        };
        if let Some(additions) = &elements.additions {
            set.add(self.objects_of(class, additions, site, whole)?);
        }
        set.extensible |= elements.extensible;
        Ok(set)
    }

    fn objects_of(
        &mut self,
        class: &Rc<Class>,
        element: &Element,
        site: &Site,
        whole: &Setting,
    ) -> Resolved<ObjectSet> {
        let mut of = |element| self.objects_of(class, element, site, whole);
        match element {
            Element::Union(parts) => {
                let parts: Vec<_> = parts.iter().map(of).collect();
                let mut set = ObjectSet::default();
                for part in parts {
                    set.add(part?);
                }
                Ok(set)
            }
            Element::Intersection(parts) => {
                let mut set = of(&parts[0])?;
                for part in &parts[1..] {
                    let other = of(part)?;
                    set.extensible |= other.extensible;
                    let other: HashSet<_> = other.objects.into_iter().collect();
                    set.objects.retain(|object| other.contains(object));
                }
                Ok(set)
            }
            Element::Except(Some(kept), dropped) => {
                let (mut set, dropped) = (of(kept)?, of(dropped)?);
                let dropped: HashSet<_> = dropped.objects.into_iter().collect();
                set.objects.retain(|object| !dropped.contains(object));
                Ok(set)
            }
            Element::Nested(elements) => self.objects_in(class, elements, site, whole),
            Element::Single(setting) => self.one_element(class, setting, site),
            _ => self.fail(whole.span(), "an object set holds only objects and other sets"),
        }
    }

    fn one_element(
        &mut self,
        class: &Rc<Class>,
        setting: &Setting,
        site: &Site,
    ) -> Resolved<ObjectSet> {
        let object = match setting.reference() {
            None => self.object(class, setting, site, None)?,
            Some(reference) => match self.entity(reference, site)? {
                Entity::Set(set) => return Ok(set),
                Entity::Object(object) => object,
                other => {
                    return self.mismatch(&reference.name, &other, "an object or an object set");
                }
            },
        };
        Ok(ObjectSet { objects: vec![object], ..ObjectSet::default() })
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
}
