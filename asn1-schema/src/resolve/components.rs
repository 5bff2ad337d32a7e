//! `WITH COMPONENTS` where an encoding depends on it: on a REAL, and on the identification of an
//! EMBEDDED PDV or a CHARACTER STRING.

use super::scope::Site;
use super::{Resolved, Resolver};
use crate::model::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::{
    self, ComponentConstraints, Element, ElementSet, Name, Reference, Setting, ValueKind,
};

/// The alternatives of an identification (X.680 36.5).
const ALTERNATIVES: usize = 6;

impl Resolver<'_> {
    pub(super) fn inner_constraints(
        &mut self,
        block: &ast::Tokens,
    ) -> Resolved<ComponentConstraints> {
        self.inside(block, |parser| parser.component_constraints())
    }

    /// If `elements` leaves an embedded value only one identification, makes `ty` the type of that
    /// "predefined" case (X.691 28.1 and 31.1; X.696 25.1 and 28.1), and says whether that is all
    /// that `elements` says.
    pub(super) fn predefine(
        &mut self,
        ty: &mut Type,
        elements: &ElementSet,
        site: &Site,
        span: Span,
    ) -> Resolved<Option<bool>> {
        self.base(ty, false)?;
        let last = self.model.layers(ty).filter_map(|layer| match layer.kind {
            Kind::Reference(id) => Some(&self.model[id]),
            _ => None,
        });
        let Some(general) = last.last().filter(|it| {
            self.model.modules[it.module].name == ast::BUILTIN
                && matches!(&*it.name, "EmbeddedPdv" | "CharacterString")
        }) else {
            return Ok(None);
        };
        let name = format!("Fixed{}", general.name);
        let Some(exact) = self.implies(elements, &Self::fixes_identification)? else {
            return Ok(None);
        };
        let named = |text: &str| Name { text: text.into(), span };
        let reference = Reference {
            module: Some(named(ast::BUILTIN)),
            name: named(&name),
            arguments: Vec::new(),
            fields: Vec::new(),
        };
        // The tags of the named types move here; the last is the built-in one's own.
        let mut layers: Vec<_> = self.model.layers(ty).cloned().collect();
        layers.pop();
        *ty = self.referenced_type(&reference, site)?;
        for layer in layers.into_iter().rev() {
            layer.tags.into_iter().rev().for_each(|tag| ty.tag(tag));
            ty.notes.extend(layer.notes);
        }
        Ok(Some(exact))
    }

    /// Whether every value of `set` is known to pass `test`, and then whether it says no more.
    fn implies(&mut self, set: &ElementSet, test: Test<'_, Self>) -> Resolved<Option<bool>> {
        match &set.root {
            Some(root) if !set.extensible => self.element_implies(root, test),
            _ => Ok(None),
        }
    }

    fn element_implies(
        &mut self,
        element: &Element,
        test: Test<'_, Self>,
    ) -> Resolved<Option<bool>> {
        match element {
            Element::Nested(set) => self.implies(set, test),
            Element::Except(Some(kept), _) => {
                Ok(self.element_implies(kept, test)?.and(Some(false)))
            }
            Element::Union(parts) | Element::Intersection(parts) => {
                let found = parts.iter().map(|part| self.element_implies(part, test));
                let passed = found.collect::<Resolved<Vec<_>>>()?.into_iter().flatten().count();
                let needed = if matches!(element, Element::Union(_)) { parts.len() } else { 1 };
                Ok((passed >= needed).then_some(false))
            }
            _ => test(self, element),
        }
    }

    fn fixes_identification(&mut self, element: &Element) -> Resolved<Option<bool>> {
        let Element::Components(block) = element else { return Ok(None) };
        let named = self.inner_constraints(block)?.named;
        let (own, others): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|it| &*it.name.text == "identification");
        let Some(values) = own.first().and_then(|it| it.values.as_ref()) else { return Ok(None) };
        let found = self.implies(values, &Self::is_fixed)?;
        Ok(found.map(|exact| exact && others.iter().all(|it| it.values.is_none())))
    }

    fn is_fixed(&mut self, element: &Element) -> Resolved<Option<bool>> {
        let is_fixed = match element {
            Element::Single(Setting::Value(ast::Value {
                kind: ValueKind::Choice(name, _),
                ..
            })) => &*name.text == "fixed",
            Element::Components(block) => {
                let ComponentConstraints { partial, named } = self.inner_constraints(block)?;
                let (absent, left): (Vec<_>, Vec<_>) =
                    named.iter().partition(|it| it.present == Some(false));
                let fixed = left.iter().find(|it| &*it.name.text == "fixed");
                let is_alone = match partial {
                    true => {
                        absent.len() == ALTERNATIVES - 1
                            && absent.iter().all(|it| &*it.name.text != "fixed")
                    }
                    false => left.len() == 1 && fixed.is_some(),
                };
                is_alone || fixed.is_some_and(|it| it.present == Some(true))
            }
            _ => false,
        };
        Ok(is_fixed.then_some(true))
    }
}

type Test<'t, R> = &'t dyn Fn(&mut R, &Element) -> Resolved<Option<bool>>;
