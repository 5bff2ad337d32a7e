//! From written constraints to effective ones (X.680 49 to 52; X.691 10.3).

use super::scope::Site;
use super::tables::Keys;
use super::types::Base;
use super::{Resolved, Resolver};
use crate::model::{Constraint, Constraints, Kind, Note, Ranges, Type, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Bound, ConstraintKind, Element, ElementSet, Setting, ValueKind};

/// What the values and ranges of a constraint stand for.
#[derive(Clone, Copy, PartialEq)]
enum Aspect {
    Value,
    Size,
    Alphabet,
}

/// What a constraint says that the model can hold.
#[derive(Default)]
struct Narrowing {
    held: Constraints,
    /// Whether that is all it says.
    exact: bool,
}

impl Narrowing {
    fn of(aspect: Aspect, root: Ranges) -> Self {
        let mut held = Constraints::default();
        *held.each_mut()[aspect as usize] = Some(Constraint { root, extensible: false });
        Self { held, exact: true }
    }

    fn count(&self) -> usize {
        self.held.each().into_iter().flatten().count()
    }

    fn intersect(mut self, other: &Self) -> Self {
        for (own, other) in self.held.each_mut().into_iter().zip(other.held.each()) {
            *own = match (own.take(), other) {
                (Some(a), Some(b)) => Some(Constraint {
                    root: a.root.intersection(&b.root),
                    extensible: a.extensible || b.extensible,
                }),
                (a, b) => a.or_else(|| b.clone()),
            };
        }
        Self { exact: self.exact && other.exact, ..self }
    }

    fn unite(mut self, other: &Self, aspect: Aspect) -> Self {
        let single = self.count() == 1 && other.count() == 1;
        for (own, other) in self.held.each_mut().into_iter().zip(other.held.each()) {
            let both = own.take().zip(other.as_ref());
            *own = both.map(|(a, b)| Constraint {
                root: a.root.union(&b.root),
                extensible: a.extensible || b.extensible,
            });
        }
        // `FROM ("a") | FROM ("b")` does not admit "ab", though `FROM ("a" | "b")` does.
        let mixes = self.held.alphabet.is_some() && aspect != Aspect::Alphabet;
        Self { exact: self.exact && other.exact && single && self.count() == 1 && !mixes, ..self }
    }

    /// PER ignores EXCEPT (X.691 10.3.21), so it is held only where it leaves the bounds alone.
    fn except(mut self, other: &Self, aspect: Aspect) -> Self {
        let mut applied = false;
        if let (true, Some(own), Some(dropped)) = (
            other.exact && other.count() == 1 && aspect != Aspect::Alphabet,
            &mut *self.held.each_mut()[aspect as usize],
            other.held.each()[aspect as usize],
        ) {
            let rest = own.root.intersection(&dropped.root.complement());
            applied = !own.extensible
                && !rest.intervals().is_empty()
                && (rest.min(), rest.max()) == (own.root.min(), own.root.max());
            if applied {
                own.root = rest;
            }
        }
        Self { exact: self.exact && applied, ..self }
    }
}

/// The type being constrained, and where.
struct Subject<'s> {
    base: &'s Base,
    site: &'s Site,
    span: Span,
}

impl Resolver<'_> {
    pub(super) fn constrain(
        &mut self,
        ty: &mut Type,
        constraint: &ast::Constraint,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<()> {
        let span = self.tokens[constraint.tokens.start]
            .span
            .to(self.tokens[constraint.tokens.end - 1].span);
        let exact = match &constraint.kind {
            ConstraintKind::Elements(elements) => self.narrow(ty, elements, site, span)?,
            ConstraintKind::Containing(inner) => self.contain(ty, inner, site, keys)?,
            ConstraintKind::Relation(..) | ConstraintKind::Informal => false,
        };
        if !exact {
            let partly = matches!(constraint.kind, ConstraintKind::Elements(_))
                && ty.constraints != Constraints::default();
            ty.notes.push(if partly {
                self.note(constraint, "the constraint", "is not enforced in full")
            } else {
                self.unenforced(constraint)
            });
        }
        Ok(())
    }

    /// `{ values }` as a subtype of `ty` (X.680 16.7).
    pub(super) fn value_set(
        &mut self,
        mut ty: Type,
        values: &Setting,
        site: &Site,
    ) -> Resolved<Type> {
        let Setting::Value(ast::Value { kind: ValueKind::Block(block), span }) = values else {
            return self.type_setting(values, site);
        };
        let elements = self.inside(block, |parser| parser.element_set())?;
        if !self.narrow(&mut ty, &elements, site, *span)? {
            let written = ast::Constraint {
                tokens: block.start - 1..block.end + 1,
                kind: ConstraintKind::Informal,
            };
            ty.notes.push(Note { span: *span, ..self.unenforced(&written) });
        }
        Ok(ty)
    }

    fn contain(
        &mut self,
        ty: &mut Type,
        inner: &ast::Type,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<bool> {
        let base = self.base(ty, false)?;
        let bits = match base.kind {
            Kind::OctetString => false,
            Kind::BitString(names) if names.is_empty() => true,
            _ => {
                return self.fail(
                    inner.span,
                    "CONTAINING needs an OCTET STRING, or a BIT STRING without named bits",
                );
            }
        };
        // The named string type is replaced, so what it says must move here.
        let layers: Vec<_> = self.model.layers(ty).cloned().collect();
        *ty = Type {
            constraints: base.constraints,
            ..Kind::Containing { bits, inner: self.inner(inner, &site.contents(), keys)? }.into()
        };
        for layer in layers.into_iter().rev() {
            layer.tags.into_iter().rev().for_each(|tag| ty.tag(tag));
            ty.notes.extend(layer.notes);
        }
        Ok(true)
    }

    /// Returns whether all of `elements` is held.
    fn narrow(
        &mut self,
        ty: &mut Type,
        elements: &ElementSet,
        site: &Site,
        span: Span,
    ) -> Resolved<bool> {
        let base = self.base(ty, false)?;
        let new =
            self.element_set(elements, Aspect::Value, &Subject { base: &base, site, span })?;
        let mut reopens = false;
        for ((own, new), inherited) in
            ty.constraints.each_mut().into_iter().zip(new.held.each()).zip(base.constraints.each())
        {
            match (new, inherited) {
                (Some(new), Some(old)) => {
                    reopens |= new.extensible && !old.extensible;
                    *own = Some(Constraint {
                        root: new.root.intersection(&old.root),
                        extensible: new.extensible,
                    })
                }
                (Some(new), None) => *own = Some(new.clone()),
                // X.691 10.3.18: any later constraint ends the extensibility of earlier ones.
                (None, Some(old)) if old.extensible => {
                    *own = Some(Constraint { root: old.root.clone(), extensible: false })
                }
                (None, _) => {}
            }
        }
        if ty.constraints.each().into_iter().flatten().any(|held| held.root.intervals().is_empty())
        {
            return self.fail(span, "this constraint admits no value");
        }
        // With a marker, what is not held would not be refused anyway.
        Ok(!reopens && (new.exact || (elements.extensible && new.count() == 0)))
    }

    fn element_set(
        &mut self,
        elements: &ElementSet,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Narrowing> {
        let Some(root) = &elements.root else {
            return self.fail(subject.span, "a constraint needs something before its `...`");
        };
        let mut narrowing = self.element(root, aspect, subject)?;
        if let Some(additions) = &elements.additions {
            self.element(additions, aspect, subject)?;
        }
        narrowing
            .held
            .each_mut()
            .into_iter()
            .flatten()
            .for_each(|held| held.extensible |= elements.extensible);
        Ok(narrowing)
    }

    fn element(
        &mut self,
        element: &Element,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Narrowing> {
        let kind = &subject.base.kind;
        let counts = aspect != Aspect::Value || matches!(kind, Kind::Integer(_));
        match element {
            Element::Union(parts) | Element::Intersection(parts) => {
                let mut whole = self.element(&parts[0], aspect, subject)?;
                for part in &parts[1..] {
                    let part = self.element(part, aspect, subject)?;
                    self.spend(
                        whole
                            .held
                            .each()
                            .into_iter()
                            .flatten()
                            .map(|held| held.root.intervals().len() / 64)
                            .sum(),
                        subject.span,
                    )?;
                    whole = if matches!(element, Element::Union(_)) {
                        whole.unite(&part, aspect)
                    } else {
                        whole.intersect(&part)
                    };
                }
                Ok(whole)
            }
            Element::Except(kept, dropped) => {
                let dropped = self.element(dropped, aspect, subject)?;
                let Some(kept) = kept else { return Ok(Narrowing::default()) };
                Ok(self.element(kept, aspect, subject)?.except(&dropped, aspect))
            }
            Element::Nested(elements) => self.element_set(elements, aspect, subject),
            Element::Size(_) | Element::From(_) if aspect != Aspect::Value => {
                self.fail(subject.span, "SIZE and FROM do not nest")
            }
            Element::Size(elements) => match kind {
                Kind::BitString(_)
                | Kind::OctetString
                | Kind::String(_)
                | Kind::List { .. }
                | Kind::Containing { .. } => {
                    let sizes = self.element_set(elements, Aspect::Size, subject)?;
                    let bounds = sizes
                        .held
                        .size
                        .iter()
                        .flat_map(|size| size.root.intervals())
                        .flat_map(|&(low, high)| [low, high]);
                    if bounds
                        .filter(|&bound| bound != i128::MAX)
                        .any(|bound| bound > u64::MAX.into())
                    {
                        return self.fail(subject.span, "a size must fit 64 bits");
                    }
                    let natural = Narrowing::of(Aspect::Size, Ranges::new([(0, i128::MAX)]));
                    Ok(if sizes.count() == 0 { sizes } else { sizes.intersect(&natural) })
                }
                Kind::UtcTime | Kind::GeneralizedTime | Kind::Sequence(_) => {
                    Ok(Narrowing::default())
                }
                _ => self.fail(subject.span, "SIZE applies to strings and lists"),
            },
            Element::From(elements) => match kind {
                Kind::String(string) if !string.is_legacy() => {
                    let letters = self.element_set(elements, Aspect::Alphabet, subject)?;
                    let repertoire = Narrowing::of(Aspect::Alphabet, string.repertoire());
                    Ok(if letters.count() == 0 { letters } else { letters.intersect(&repertoire) })
                }
                Kind::String(_) | Kind::UtcTime | Kind::GeneralizedTime => Ok(Narrowing::default()),
                _ => self.fail(subject.span, "FROM applies to character strings"),
            },
            Element::Range(low, high) if counts => {
                let (least, greatest) = if aspect == Aspect::Alphabet {
                    (0, i128::from(u32::from(char::MAX)))
                } else {
                    (i128::MIN, i128::MAX)
                };
                // MIN and MAX are the parent's own bounds, which `MIN<..` then leaves out.
                let parent = subject.base.constraints.each()[aspect as usize]
                    .as_ref()
                    .map(|parent| &parent.root);
                let least = parent.and_then(Ranges::min).unwrap_or(if aspect == Aspect::Size {
                    0
                } else {
                    least
                });
                let low = self.bound(low, least, 1, aspect, subject)?;
                let high = self.bound(
                    high,
                    parent.and_then(Ranges::max).unwrap_or(greatest),
                    -1,
                    aspect,
                    subject,
                )?;
                Ok(Narrowing::of(aspect, Ranges::new([(low, high)])))
            }
            Element::Range(..) if matches!(kind, Kind::Real) => Ok(Narrowing::default()),
            Element::Range(..) => self.fail(
                subject.span,
                "a range applies to INTEGER and REAL, or goes inside SIZE or FROM",
            ),
            Element::Single(Setting::Type(included)) => self.included(included, aspect, subject),
            Element::Single(Setting::Value(value)) if counts => {
                let numbers = self.numbers(value, aspect, subject)?;
                Ok(Narrowing::of(
                    aspect,
                    Ranges::new(numbers.into_iter().map(|number| (number, number))),
                ))
            }
            Element::Single(Setting::Value(_)) | Element::Unchecked => Ok(Narrowing::default()),
        }
    }

    fn included(
        &mut self,
        included: &ast::Type,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Narrowing> {
        let included = self.ty(included, &subject.site.part("subtype"))?;
        let kind = &subject.base.kind;
        if !matches!(
            kind,
            Kind::Integer(_) | Kind::String(_) | Kind::OctetString | Kind::BitString(_)
        ) && aspect == Aspect::Value
        {
            return Ok(Narrowing::default());
        }
        let Base { kind: included, constraints: held, exact } = self.base(&included, false)?;
        let same_type = aspect == Aspect::Size || kind.universal_tag() == included.universal_tag();
        let mut held = match aspect {
            Aspect::Value => held,
            Aspect::Size => Constraints { size: held.value, ..Constraints::default() },
            Aspect::Alphabet => Constraints { alphabet: held.alphabet, ..Constraints::default() },
        };
        if aspect == Aspect::Value && !same_type {
            return Ok(Narrowing::default());
        }
        // X.680 51.3: a contained subtype brings its root only.
        held.each_mut().into_iter().flatten().for_each(|held| held.extensible = false);
        Ok(Narrowing { held, exact: exact && same_type })
    }

    /// `inward` is the step from an end that is left out to the first that is in.
    fn bound(
        &mut self,
        bound: &Bound,
        limit: i128,
        inward: i128,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<i128> {
        let number = match &bound.value {
            None if limit == i128::MIN || limit == i128::MAX => return Ok(limit),
            None => limit,
            Some(value) => match self.numbers(value, aspect, subject)?[..] {
                [number] => number,
                _ => return self.fail(value.span, "an end of a range is one character"),
            },
        };
        Ok(if bound.excluded { number + inward } else { number })
    }

    /// The number that `value` is, or the code points in it.
    fn numbers(
        &mut self,
        value: &ast::Value,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Vec<i128>> {
        if aspect == Aspect::Size {
            return Ok(vec![self.integer(value, subject.site)?]);
        }
        // Without the parent's constraints: a bound may lie outside them, and is then cut off.
        match self.value(value, &subject.base.kind.clone().into(), subject.site)? {
            Value::Integer(number) => Ok(vec![number]),
            Value::Text(text) => Ok(text.chars().map(|c| u32::from(c).into()).collect()),
            _ => self.fail(value.span, "expected a number or a string"),
        }
    }
}
