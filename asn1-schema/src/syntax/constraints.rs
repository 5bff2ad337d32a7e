//! Constraints and sets of elements (X.680 49 to 53; X.682).

use super::ast::{
    Bound, ComponentConstraint, ComponentConstraints, Constraint, ConstraintKind, Element,
    ElementSet, Path, Setting,
};
use super::{Lexeme, Parsed, Parser};

impl Parser<'_> {
    pub(super) fn constraint(&mut self) -> Parsed<Constraint> {
        let start = self.at;
        self.expect("(")?;
        let kind = self.constraint_kind()?;
        self.exception()?;
        self.expect(")")?;
        Ok(Constraint { tokens: start..self.at, kind })
    }

    /// The `SIZE (..)` of `SEQUENCE SIZE (..) OF`.
    pub(super) fn bare_size(&mut self) -> Parsed<Constraint> {
        let start = self.at;
        let set = ElementSet { root: Some(self.element()?), extensible: false, additions: None };
        Ok(Constraint { tokens: start..self.at, kind: ConstraintKind::Elements(set) })
    }

    fn constraint_kind(&mut self) -> Parsed<ConstraintKind> {
        if self.eat("CONSTRAINED") {
            self.expect("BY")?;
            self.bracketed("{", "}")?;
            return Ok(ConstraintKind::UserDefined);
        }
        let contained = if self.eat("CONTAINING") { Some(self.ty()?) } else { None };
        if self.eat("ENCODED") {
            self.expect("BY")?;
            self.value()?;
            return Ok(ConstraintKind::Encoded);
        }
        if let Some(contained) = contained {
            return Ok(ConstraintKind::Containing(contained));
        }
        Ok(match self.element_set()? {
            ElementSet { root: Some(Element::Single(Setting::Value(set))), .. }
                if self.sees("{") =>
            {
                ConstraintKind::Relation(set, self.braced_list(Self::path)?)
            }
            set => ConstraintKind::Elements(set),
        })
    }

    fn path(&mut self) -> Parsed<Path> {
        self.expect("@")?;
        let mut dots = 0;
        while let Some(run) = [".", "..", "..."].iter().find(|run| self.eat(run)) {
            dots += run.len();
        }
        let mut names = Vec::new();
        while names.is_empty() || self.eat(".") {
            names.push(self.name(Lexeme::Identifier, "the name of a component")?);
        }
        Ok(Path { dots, names })
    }

    /// `! identification` tells an application what to do; it changes no encoding.
    pub(super) fn exception(&mut self) -> Parsed<()> {
        if self.eat("!") {
            self.setting()?;
        }
        Ok(())
    }

    pub fn element_set(&mut self) -> Parsed<ElementSet> {
        let root = if self.sees("...") { None } else { Some(self.union()?) };
        let extensible = root.is_none() || self.eat(",");
        if extensible {
            self.expect("...")?;
        }
        let additions = if extensible && self.eat(",") { Some(self.union()?) } else { None };
        Ok(ElementSet { root, extensible, additions })
    }

    /// X.680 51.8.
    pub fn component_constraints(&mut self) -> Parsed<ComponentConstraints> {
        let (partial, mut named) = (self.eat("..."), Vec::new());
        while (!partial && named.is_empty()) || self.eat(",") {
            let name = self.name(Lexeme::Identifier, "the name of a component")?;
            let constraint = self.sees("(").then(|| self.constraint()).transpose()?;
            let present =
                [("PRESENT", true), ("ABSENT", false)].into_iter().find(|(word, _)| self.eat(word));
            let (present, is_optional) =
                (present.map(|(_, it)| it), present.is_none() && self.eat("OPTIONAL"));
            named.push(ComponentConstraint { name, constraint, present, is_optional });
        }
        Ok(ComponentConstraints { partial, named })
    }

    fn union(&mut self) -> Parsed<Element> {
        self.operands(["|", "UNION"], Element::Union, |parser| {
            parser.operands(["^", "INTERSECTION"], Element::Intersection, Self::exclusion)
        })
    }

    fn operands(
        &mut self,
        marks: [&str; 2],
        join: fn(Vec<Element>) -> Element,
        operand: fn(&mut Self) -> Parsed<Element>,
    ) -> Parsed<Element> {
        let mut operands = vec![operand(self)?];
        while marks.iter().any(|mark| self.eat(mark)) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 { operands.remove(0) } else { join(operands) })
    }

    fn exclusion(&mut self) -> Parsed<Element> {
        let kept = if self.eat("ALL") { None } else { Some(self.element()?) };
        match kept {
            Some(kept) if !self.sees("EXCEPT") => Ok(kept),
            _ => {
                self.expect("EXCEPT")?;
                Ok(Element::Except(kept.map(Box::new), Box::new(self.element()?)))
            }
        }
    }

    fn parenthesised(&mut self) -> Parsed<Box<ElementSet>> {
        self.expect("(")?;
        let set = self.nested(Self::element_set)?;
        self.exception()?;
        self.expect(")")?;
        Ok(Box::new(set))
    }

    fn element(&mut self) -> Parsed<Element> {
        if self.sees("(") {
            return self.parenthesised().map(Element::Nested);
        } else if self.eat("SIZE") {
            return self.parenthesised().map(Element::Size);
        } else if self.eat("FROM") {
            return self.parenthesised().map(Element::From);
        } else if self.eat("INCLUDES") {
            return Ok(Element::Single(Setting::Type(self.ty()?)));
        } else if self.eat("SETTINGS") {
            return self.value().map(Element::Settings);
        } else if self.eat("PATTERN") {
            return self.value().map(|_| Element::Pattern);
        } else if self.eat("WITH") {
            if self.eat("COMPONENT") {
                return self.nested(Self::constraint).map(|each| Element::Each(each.into()));
            }
            self.expect("COMPONENTS")?;
            return self.bracketed("{", "}").map(Element::Components);
        }
        let value = if self.eat("MIN") {
            None
        } else {
            match self.setting()? {
                Setting::Value(value) if self.sees("..") || self.sees("<") => Some(value),
                single => return Ok(Element::Single(single)),
            }
        };
        let lower = Bound { value, excluded: self.eat("<") };
        self.expect("..")?;
        let excluded = self.eat("<");
        let value = if self.eat("MAX") { None } else { Some(self.value()?) };
        Ok(Element::Range(Box::new(lower), Box::new(Bound { value, excluded })))
    }
}
