//! The constraints that leave an EMBEDDED PDV or a CHARACTER STRING only one identification.

use asn1_core::Oid;

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use super::values::{named_value, separated};
use crate::model::{Kind, Type, Value};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{
    self, ComponentConstraints, Element, ElementSet, Reference, Setting, ValueKind,
};

/// The alternatives of an identification (X.680 36.5).
const ALTERNATIVES: usize = 6;

/// The one value that a constraint leaves.
struct Only {
    /// The identifiers in it: the two of `syntaxes`, or none for `fixed`.
    values: Vec<Setting>,
    /// Whether the constraint says nothing else.
    exact: bool,
}

impl Only {
    fn of(values: Vec<Setting>) -> Option<Self> {
        Some(Self { values, exact: true })
    }
}

/// Finds the one value that a single element leaves.
type Finder<R> = fn(&mut R, &Element) -> Resolved<Option<Only>>;

impl Resolver<'_> {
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
        let is_builtin =
            |this: &Self, module: usize| this.model.modules[module].name == ast::BUILTIN;
        // Only the built-in templates have an OBJECT IDENTIFIER that is predefined.
        if let (Kind::Oid, Some(Element::Single(only))) = (&ty.kind, &elements.root)
            && is_builtin(self, site.env.module)
        {
            return match self.value_setting(only, ty, site)? {
                Value::Oid(arcs) if <Oid>::from_arcs(&arcs).is_ok() => {
                    ty.constraints.predefined = Some(arcs.into());
                    Ok(Some(true))
                }
                _ => self.fail(span, "a syntax is not a whole OBJECT IDENTIFIER"),
            };
        }
        self.base(ty, false)?;
        let last = self.model.layers(ty).filter_map(|layer| match layer.kind {
            Kind::Reference(id) => Some(&self.model[id]),
            _ => None,
        });
        let Some(general) = last.last().filter(|it| {
            is_builtin(self, it.module) && matches!(&*it.name, "EmbeddedPdv" | "CharacterString")
        }) else {
            return Ok(None);
        };
        let general = general.name.clone();
        let Some(Only { values, exact }) = self.only(elements, Self::identification)? else {
            return Ok(None);
        };
        let name = format!("{}{general}", if values.is_empty() { "Fixed" } else { "Predefined" });
        let reference = Reference::builtin(&name, values, span);
        // The tags of the named types move here; the last is the built-in one's own.
        let mut layers: Vec<_> = self.model.layers(ty).cloned().collect();
        layers.pop();
        *ty = self.referenced_type(&reference, site)?;
        for layer in layers.into_iter().rev() {
            layer.tags.into_iter().rev().for_each(|tag| ty.tag(tag));
            ty.notes.extend(layer.notes);
            ty.checks.extend(layer.checks);
            ty.has_unchecked |= layer.has_unchecked;
        }
        Ok(Some(exact))
    }

    fn only(&mut self, set: &ElementSet, find: Finder<Self>) -> Resolved<Option<Only>> {
        match &set.root {
            Some(root) if !set.extensible => self.only_of(root, find),
            _ => Ok(None),
        }
    }

    fn only_of(&mut self, element: &Element, find: Finder<Self>) -> Resolved<Option<Only>> {
        let mut each = |parts: &[Element]| -> Resolved<Vec<_>> {
            parts.iter().map(|part| self.only_of(part, find)).collect()
        };
        let found = match element {
            Element::Nested(set) => return self.only(set, find),
            Element::Except(Some(kept), _) => self.only_of(kept, find)?,
            Element::Intersection(parts) => each(parts)?.into_iter().flatten().next(),
            Element::Union(parts) => {
                let is_fixed =
                    |only: &Option<Only>| only.as_ref().is_some_and(|it| it.values.is_empty());
                if each(parts)?.iter().all(is_fixed) { Only::of(Vec::new()) } else { None }
            }
            _ => return find(self, element),
        };
        Ok(found.map(|only| Only { exact: false, ..only }))
    }

    /// The one value that the constraint on the component `name` leaves.
    fn only_for(
        &mut self,
        all: &ComponentConstraints,
        name: &str,
        find: Finder<Self>,
    ) -> Resolved<Option<Only>> {
        let named = all.named.iter().find(|it| &*it.name.text == name);
        named.and_then(|it| it.values()).map_or(Ok(None), |values| self.only(values, find))
    }

    /// For an element of the constraint on an embedded value.
    fn identification(&mut self, element: &Element) -> Resolved<Option<Only>> {
        let Element::Components(block) = element else { return Ok(None) };
        let all = self.inside(block, Parser::component_constraints)?;
        let is_alone = all.named.iter().filter(|it| it.values().is_some()).count() == 1;
        let found = self.only_for(&all, "identification", Self::alternative)?;
        Ok(found.map(|only| Only { exact: only.exact && is_alone, ..only }))
    }

    /// For one of the constraint on its identification.
    fn alternative(&mut self, element: &Element) -> Resolved<Option<Only>> {
        match element {
            Element::Single(Setting::Value(ast::Value {
                kind: ValueKind::Choice(name, value),
                ..
            })) => match &*name.text {
                "fixed" => Ok(Only::of(Vec::new())),
                "syntaxes" => self.syntaxes(&Element::Single(Setting::Value((**value).clone()))),
                _ => Ok(None),
            },
            Element::Components(block) => {
                match self.inside(block, Parser::component_constraints)? {
                    all if is_chosen(&all, "fixed") => Ok(Only::of(Vec::new())),
                    all if is_chosen(&all, "syntaxes") => {
                        self.only_for(&all, "syntaxes", Self::syntaxes)
                    }
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    /// For one of the constraint on `syntaxes`.
    fn syntaxes(&mut self, element: &Element) -> Resolved<Option<Only>> {
        let mut values = Vec::new();
        match element {
            Element::Single(Setting::Value(ast::Value {
                kind: ValueKind::Block(block), ..
            })) => {
                let named = self.inside(block, |parser| separated(parser, named_value))?;
                values.extend(named.into_iter().map(|(_, value)| Setting::Value(value)));
            }
            Element::Components(block) => {
                let all = self.inside(block, Parser::component_constraints)?;
                for name in ["abstract", "transfer"] {
                    let found = self.only_for(&all, name, |_, element| match element {
                        Element::Single(value @ Setting::Value(_)) => {
                            Ok(Only::of(vec![value.clone()]))
                        }
                        _ => Ok(None),
                    })?;
                    values.extend(found.into_iter().flat_map(|only| only.values));
                }
            }
            _ => {}
        }
        Ok(Only::of(values).filter(|only| only.values.len() == 2))
    }
}

/// Whether `all` leaves an identification no alternative but `name`.
fn is_chosen(all: &ComponentConstraints, name: &str) -> bool {
    let (absent, left): (Vec<_>, Vec<_>) =
        all.named.iter().partition(|it| it.present == Some(false));
    match left.iter().find(|it| &*it.name.text == name) {
        Some(own) if own.present == Some(true) || (!all.partial && left.len() == 1) => true,
        _ => absent.len() == ALTERNATIVES - 1 && absent.iter().all(|it| &*it.name.text != name),
    }
}
