//! References, and assignments with their parameters (X.683).

use std::rc::Rc;

use super::progress::{Resolved, Slot, Stage};
use super::resolver::Resolver;
use super::scope::{Class, Entity, Env, ObjectSet, Site};
use super::stages::Head;
use super::symbols::Symbol;
use crate::model::{Constant, Kind, Note, Origin, Type, TypeId, Value};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{self, Body, Declaration, Reference, Setting, ValueKind};

/// How many instances may lead one to the next. NGAP needs four.
const MAX_GENERATIONS: usize = 40;
/// After this many errors, further ones come without suggestions.
const MAX_HINTS: usize = 50;

impl<'a> Resolver<'a> {
    fn symbol(&mut self, reference: &Reference, env: &Env) -> Resolved<Symbol> {
        let found = self.symbols.require(env.module, reference, self.faults.len() < MAX_HINTS);
        self.parsed(found)
    }

    /// Whether `reference`, without its fields, names a class. Nothing is resolved or reported.
    pub(super) fn names_class(&self, reference: &Reference, env: &Env) -> bool {
        match env.binding(reference) {
            Some(entity) => matches!(entity, Entity::Class(_)),
            None => self.symbols.is_class(env.module, reference),
        }
    }

    /// The class that `ty` names, if it is not a type after all.
    pub(super) fn class(&mut self, ty: &ast::Type, site: &Site) -> Resolved<Option<Rc<Class>>> {
        Ok(
            match ty
                .reference()
                .filter(|named| named.fields.is_empty() && self.names_class(named, &site.env))
            {
                Some(named) => match self.entity(named, site)? {
                    Entity::Class(class) => Some(class),
                    _ => None,
                },
                None => None,
            },
        )
    }

    pub(super) fn entity(&mut self, reference: &Reference, site: &Site) -> Resolved<Entity> {
        let mut entity = self.named(reference, site)?;
        for field in &reference.fields {
            entity = self.field_of(entity, field)?;
        }
        Ok(entity)
    }

    /// What `reference` names before any fields.
    pub(super) fn named(&mut self, reference: &Reference, site: &Site) -> Resolved<Entity> {
        if let Some(entity) = site.env.binding(reference) {
            return Ok(entity.clone());
        }
        let symbol = self.symbol(reference, &site.env)?;
        let bindings = self.bind(symbol, reference, site)?;
        self.assignment(symbol, bindings, site, reference.name.span)
    }

    /// For `Name ::= Template {..}`: the instance, as the body of `owner` and not a second type.
    pub(super) fn instance_as(
        &mut self,
        owner: TypeId,
        reference: &Reference,
        site: &Site,
    ) -> Resolved<Option<Type>> {
        if reference.arguments.is_empty()
            || !reference.fields.is_empty()
            || site.env.binding(reference).is_some()
        {
            return Ok(None);
        }
        let symbol = self.symbol(reference, &site.env)?;
        let Body::Setting(Setting::Type(body)) = &self.symbols.assignment(symbol).body else {
            return Ok(None);
        };
        let bindings = self.bind(symbol, reference, site)?;
        let env = Env {
            module: symbol.module,
            home: site.env.home,
            bindings,
            generation: site.env.generation + 1,
        };
        self.whole(
            body,
            &Site::new(Rc::new(env), site.name.clone()),
            Some(owner),
            &mut Default::default(),
        )
        .map(Some)
    }

    fn bind(
        &mut self,
        symbol: Symbol,
        reference: &Reference,
        site: &Site,
    ) -> Resolved<Vec<(Rc<str>, Entity)>> {
        let parameters = &self.symbols.assignment(symbol).parameters;
        let (name, wanted, given) = (&reference.name, parameters.len(), reference.arguments.len());
        let is_set = |it: &Declaration| {
            let class = it.governor.as_ref().and_then(ast::Type::reference);
            it.name.is_capital()
                && class.is_some_and(|class| {
                    class.fields.is_empty() && self.symbols.is_class(symbol.module, class)
                })
        };
        // No encoding depends on an object set, and X.509 has added some to its older types.
        if wanted > 0 && given == 0 && parameters.iter().all(is_set) {
            let text = format!(
                "`{}` lacks its object set, and is read with an empty, extensible one",
                name.text
            );
            self.symbols.note(Note { span: name.span, text });
            let any = Entity::Set(ObjectSet { extensible: true, ..ObjectSet::default() });
            return Ok(parameters
                .iter()
                .map(|each| (each.name.text.clone(), any.clone()))
                .collect());
        }
        if wanted != given {
            let names = Vec::from_iter(parameters.iter().map(|each| &*each.name.text)).join(", ");
            let (name, span) = (&name.text, name.span);
            let form = if wanted == 0 { name.to_string() } else { format!("{name} {{{names}}}") };
            return self.fail(
                span,
                format!("`{name}` takes {wanted} argument(s), not {given}: write it as `{form}`"),
            );
        }
        if wanted > 0 && site.env.generation >= MAX_GENERATIONS {
            return self.runaway(name.span, "this parameterised definition expands without end");
        }
        let mut bindings = Vec::new();
        for (parameter, argument) in parameters.iter().zip(&reference.arguments) {
            // A governor may be an earlier parameter.
            let env = Env {
                bindings: bindings.clone(),
                generation: site.env.generation + 1,
                ..Env::of(symbol.module)
            };
            // Only inside a boundary can an argument tell how far out a key is.
            let level = site.level.clone().filter(|level| level.boundary.is_some());
            let here = Site { level, ..site.part(&parameter.name.text) };
            let governor = Site::new(Rc::new(env), here.name.clone());
            let entity =
                self.deeper(name.span, |this| this.setting(parameter, &governor, argument, &here))?;
            bindings.push((parameter.name.text.clone(), entity));
        }
        Ok(bindings)
    }

    /// What `setting` is, given how its parameter or field is declared.
    pub(super) fn setting(
        &mut self,
        declared: &Declaration,
        declared_at: &Site,
        setting: &Setting,
        site: &Site,
    ) -> Resolved<Entity> {
        let Some(governor) = &declared.governor else {
            if let Setting::Type(ty) = setting
                && let Some(class) = self.class(ty, site)?
            {
                return Ok(Entity::Class(class));
            }
            return self.type_setting(setting, site).map(Entity::Type);
        };
        match self.class(governor, declared_at)? {
            Some(class) if declared.name.is_capital() => {
                self.object_set(&class, setting, site).map(Entity::Set)
            }
            Some(class) => self.object(&class, setting, site, None).map(Entity::Object),
            None => {
                let ty = self.ty(governor, declared_at)?;
                self.governed(declared, ty, setting, site)
            }
        }
    }

    /// A value of `ty`, or a set of them.
    pub(super) fn governed(
        &mut self,
        declared: &Declaration,
        ty: Type,
        setting: &Setting,
        site: &Site,
    ) -> Resolved<Entity> {
        if let Some(named) = self.named_subset(declared, &ty, setting, site)? {
            Ok(Entity::Type(named))
        } else if declared.name.is_capital() {
            self.value_set(ty, None, setting, site).map(Entity::Type)
        } else {
            Ok(Entity::Value(Rc::new(self.value_setting(setting, &ty, site)?)))
        }
    }

    /// For a set of values that is written `{ Name }`, that type, if it is `ty` with constraints. So a
    /// set stays the same argument however often it is passed on.
    fn named_subset(
        &mut self,
        declared: &Declaration,
        ty: &Type,
        setting: &Setting,
        site: &Site,
    ) -> Resolved<Option<Type>> {
        let Setting::Value(ast::Value { kind: ValueKind::Block(block), .. }) = setting else {
            return Ok(None);
        };
        let mut parser = Parser::new(self.tokens, block.clone());
        let written = match parser.setting() {
            Ok(Setting::Type(it))
                if declared.name.is_capital() && block.len() == 1 && it.reference().is_some() =>
            {
                it
            }
            _ => return Ok(None),
        };
        let named = self.ty(&written, site)?;
        self.base(&named, false)?;
        let mut layers = self.model.layers(&named).take_while(|layer| layer.tags.is_empty());
        let is_subset = ty.reference().is_some_and(|id| {
            *ty == Kind::Reference(id).into() && layers.any(|it| it.reference() == Some(id))
        });
        drop(layers);
        Ok(is_subset.then_some(named))
    }

    pub(super) fn type_setting(&mut self, setting: &Setting, site: &Site) -> Resolved<Type> {
        match setting {
            Setting::Type(ty) => self.ty(ty, site),
            Setting::Value(ast::Value { kind: ValueKind::Reference(reference), .. }) => {
                self.referenced_type(reference, site)
            }
            Setting::Value(value) => self.fail(value.span, "expected a type, found a value"),
        }
    }

    pub(super) fn assignment(
        &mut self,
        symbol: Symbol,
        bindings: Vec<(Rc<str>, Entity)>,
        site: &Site,
        span: Span,
    ) -> Resolved<Entity> {
        let assignment = self.symbols.assignment(symbol);
        self.parsed(assignment.fault.clone().map_or(Ok(()), Err))?;
        let key =
            (symbol, bindings.iter().map(|(_, argument)| argument.identity()).collect::<Vec<_>>());
        self.spend(
            1 + bindings.iter().map(|(_, argument)| argument.weight()).sum::<usize>(),
            span,
        )?;
        match self.entities.get(&key) {
            Some(Slot::Done(entity)) => return entity.clone(),
            Some(Slot::Busy) => return self.circular(span, &assignment.declared.name.text),
            None => self.entities.insert(key.clone(), Slot::Busy),
        };
        let labels = self.labels(assignment, &bindings);
        let home = if labels.is_empty() { symbol.module } else { site.env.home };
        let generation = if bindings.is_empty() { 0 } else { site.env.generation + 1 };
        let name = labels.iter().fold(assignment.declared.name.text.to_string(), |name, label| {
            format!("{name}-{label}")
        });
        let inner =
            Site::new(Rc::new(Env { module: symbol.module, home, bindings, generation }), name);
        let entity = self.deeper(span, |this| this.body(assignment, inner));
        self.entities.insert(key, Slot::Done(entity.clone()));
        entity
    }

    /// What the arguments add to the name of an instance: each only once, and beside an object set no
    /// class or set of values.
    fn labels(&self, assignment: &ast::Assignment, bindings: &[(Rc<str>, Entity)]) -> Vec<String> {
        let has_set = bindings
            .iter()
            .any(|(_, it)| matches!(it, Entity::Set(set) if !set.objects.is_empty()));
        let mut labels = Vec::new();
        for (parameter, (_, argument)) in assignment.parameters.iter().zip(bindings) {
            let is_minor = match argument {
                Entity::Type(_) => parameter.governor.is_some(),
                other => matches!(other, Entity::Class(_)),
            };
            let is_repeated =
                |label: &String| !matches!(argument, Entity::Value(_)) && labels.contains(label);
            let label =
                self.label(argument).filter(|label| !(is_repeated(label) || has_set && is_minor));
            labels.extend(label);
        }
        labels
    }

    /// What one of them is called.
    fn label(&self, argument: &Entity) -> Option<String> {
        match argument {
            Entity::Type(ty) => Some(self.type_label(ty)),
            Entity::Value(value) => match &**value {
                Value::Integer(number) => Some(number.to_string()),
                Value::Enumerated(item) => Some(item.clone()),
                _ => None,
            },
            Entity::Class(class) => Some(class.site.name.clone()),
            Entity::Object(index) => self.objects[*index].name.clone(),
            // All empty sets share one instance, so it cannot bear the name of any.
            Entity::Set(set) => (!set.objects.is_empty()).then(|| set.name.clone()),
        }
    }

    fn body(&mut self, assignment: &'a ast::Assignment, site: Site) -> Resolved<Entity> {
        let Declaration { name, governor } = &assignment.declared;
        let is_instance = !assignment.parameters.is_empty();
        let define = |this: &mut Self, ty: &ast::Type, values: Option<&Setting>, site: Site| {
            let origin = if is_instance { Origin::Instance } else { Origin::Assigned };
            let id = this.define(&site, origin, name.span)?;
            let definition = &mut this.model.definitions[id.0];
            definition.docs.clone_from(&assignment.docs);
            if !is_instance {
                definition.name = name.text.to_string();
            }
            this.stages[id.0].head =
                Stage::Waiting(Head { ty: ty.clone(), values: values.cloned(), site });
            Ok(Entity::Type(Kind::Reference(id).into()))
        };
        let setting = match &assignment.body {
            Body::Class(class) => {
                return Ok(Entity::Class(Rc::new(Class::new(class.clone(), site))));
            }
            Body::Setting(setting) => setting,
        };
        let Some(governor) = governor else {
            return match setting {
                Setting::Type(ty)
                    if self.class(ty, &site)?.is_none()
                        && (!is_instance || ty.needs_definition()) =>
                {
                    define(self, ty, None, site)
                }
                _ => self.setting(&assignment.declared, &site, setting, &site),
            };
        };
        match self.class(governor, &site)? {
            Some(class) if name.is_capital() => {
                let set = self.object_set(&class, setting, &site)?;
                Ok(Entity::Set(ObjectSet { name: site.name, ..set }))
            }
            Some(class) => {
                self.object(&class, setting, &site, Some(site.name.clone())).map(Entity::Object)
            }
            None if name.is_capital() => define(self, governor, Some(setting), site),
            None => {
                let ty = self.ty(governor, &site)?;
                let value = self.value_setting(setting, &ty, &site)?;
                if !is_instance {
                    let (module, docs) = (site.env.module, assignment.docs.clone());
                    self.model.constants.push(Constant {
                        name: name.text.to_string(),
                        module,
                        docs,
                        ty,
                        value: value.clone(),
                        span: name.span,
                    });
                }
                Ok(Entity::Value(Rc::new(value)))
            }
        }
    }
}
