//! From written constraints to effective ones (X.680 49 to 52; X.691 10.3).

use super::levels::Keys;
use super::pending::Work;
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use super::stages::Base;
use crate::model::{
    Constraint, Constraints, Kind, Number, Ranges, Real, StringKind, Type, TypeId, Value,
};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{self, Bound, ConstraintKind, Element, ElementSet, Setting, ValueKind};

pub(super) const NO_FIELD: &str = "a table applies only to a type `CLASS.&field` (X.682 10.1)";

/// What the values and ranges of a constraint stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aspect {
    Value,
    Size,
    Alphabet,
}

/// What a constraint says that the model can hold.
#[derive(Default)]
pub(super) struct Narrowing {
    pub held: Constraints,
    /// Whether that is all it says.
    pub exact: bool,
}

impl Narrowing {
    fn of(aspect: Aspect, root: Ranges) -> Self {
        let mut held = Constraints::default();
        *held.each_mut()[aspect as usize] = Some(Constraint::of(root));
        Self { held, exact: true }
    }

    /// With none, no rule sees the constraint.
    fn count(&self) -> usize {
        self.held.each().into_iter().flatten().count()
    }

    fn intersect(mut self, other: &Self) -> Self {
        for (own, other) in self.held.each_mut().into_iter().zip(other.held.each()) {
            *own = match (own.take(), other) {
                (Some(a), Some(b)) => Some(a.combined(b, Ranges::intersection)),
                (a, b) => a.or_else(|| b.clone()),
            };
        }
        Self { exact: self.exact && other.exact, ..self }
    }

    fn unite(mut self, other: &Self, aspect: Aspect) -> Self {
        let single = self.count() == 1 && other.count() == 1;
        // X.691 B.3, A15: beside an alphabet every size is in the root, and a marker remains.
        let marked = [&self, other]
            .iter()
            .any(|it| it.held.size.as_ref().is_some_and(|size| size.extensible));
        let marked = marked && self.count() > 0 && other.count() > 0;
        for (own, other) in self.held.each_mut().into_iter().zip(other.held.each()) {
            *own = own.take().zip(other.as_ref()).map(|(a, b)| a.combined(b, Ranges::union));
        }
        // `FROM ("a") | FROM ("b")` does not admit "ab", though `FROM ("a" | "b")` does.
        let mixes = self.held.alphabet.is_some() && aspect != Aspect::Alphabet;
        self.exact &= other.exact && single && self.count() == 1 && !mixes;
        if marked && self.held.size.is_none() {
            self.held.size.insert(Constraint::of(Ranges::sizes())).extend();
        }
        self
    }

    fn except(mut self, other: &Self, aspect: Aspect) -> Self {
        // What is left of strings without those of one alphabet is no alphabet.
        let aspect = if other.held.size.is_some() { Aspect::Size } else { aspect };
        match (&mut *self.held.each_mut()[aspect as usize], other.held.each()[aspect as usize]) {
            (Some(own), Some(dropped)) if other.exact && other.count() == 1 => own.remove(dropped),
            _ => self.exact = false,
        }
        self
    }
}

/// Whether two types plainly have the same values.
fn is_alike(a: &Type, b: &Type) -> bool {
    a.constraints == b.constraints
        && b.is_held_in_full()
        && match (&a.kind, &b.kind) {
            (Kind::Reference(a), Kind::Reference(b)) => a == b,
            (Kind::List { element: a, .. }, Kind::List { element: b, .. })
            | (Kind::Containing { inner: a, .. }, Kind::Containing { inner: b, .. }) => {
                is_alike(a, b)
            }
            (a, b) => a.universal_tag().is_some() && a.universal_tag() == b.universal_tag(),
        }
}

/// The types that `elements` is the union of, if it is nothing else.
fn union_of_types(elements: &ElementSet) -> Option<Vec<&ast::Type>> {
    fn types(element: &Element) -> Option<Vec<&ast::Type>> {
        match element {
            Element::Single(Setting::Type(ty)) => Some(vec![ty]),
            Element::Union(all) => {
                Some(all.iter().map(types).collect::<Option<Vec<_>>>()?.concat())
            }
            Element::Nested(elements) => union_of_types(elements),
            _ => None,
        }
    }
    types(elements.root.as_ref().filter(|_| !elements.extensible)?)
}

/// The type being constrained, and where.
pub(super) struct Subject<'s> {
    pub base: &'s Base,
    pub site: &'s Site,
    pub span: Span,
}

impl Resolver<'_> {
    /// `owner` is the definition that `ty` is the whole of, if any.
    pub(super) fn constrain(
        &mut self,
        ty: &mut Type,
        owner: Option<TypeId>,
        constraint: &ast::Constraint,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<()> {
        let span = self.tokens[constraint.tokens.start]
            .span
            .to(self.tokens[constraint.tokens.end - 1].span);
        match &constraint.kind {
            ConstraintKind::Elements(elements) => {
                if let Some(types) = union_of_types(elements)
                    && self.base(ty, false)?.kind == Kind::Any
                    && self.model.checks(ty).is_empty()
                {
                    let (mut held, mut takes_key) = (Vec::new(), false);
                    for written in types {
                        let mut taken = Keys::new();
                        held.push(self.whole(written, &site.part("value"), None, &mut taken)?);
                        takes_key |= !taken.is_empty();
                    }
                    if !takes_key {
                        let quotation = self.quotation(&constraint.tokens);
                        return self.hold_only(ty, held, quotation, site, span);
                    }
                    ty.why_encoded = Some("one of its types takes a key");
                }
                let exact = match self.predefine(ty, elements, site, span)? {
                    Some(exact) => exact,
                    None => self.narrow(ty, elements, site, span)?,
                };
                if !exact {
                    self.contain_inside(ty, owner, constraint, site)?;
                    self.defer_subtype(ty, owner, (constraint.tokens.clone(), elements), site);
                }
            }
            ConstraintKind::Containing(inner) => {
                let is_string =
                    matches!(self.base(ty, false)?.kind, Kind::OctetString | Kind::BitString(_));
                // The checks of the string need its bytes, which a `Containing` does not keep.
                if is_string && !self.model.checks(ty).is_empty() {
                    let work = Work::Contents(inner.clone(), site.clone());
                    self.defer(ty, ty.clone(), self.quotation(&constraint.tokens), work);
                } else {
                    self.contain(ty, inner, site, keys)?
                }
            }
            ConstraintKind::UserDefined => ty.has_unchecked = true,
            kind @ (ConstraintKind::Relation(..) | ConstraintKind::Encoded) => {
                let cause = match kind {
                    ConstraintKind::Encoded => String::new(),
                    _ => format!(": {NO_FIELD}"),
                };
                ty.notes.push(Self::unenforced(&self.quotation(&constraint.tokens), &cause));
                ty.has_unchecked = true;
            }
        }
        Ok(())
    }

    /// `{ values }` as a subtype of `ty` (X.680 16.7).
    pub(super) fn value_set(
        &mut self,
        mut ty: Type,
        owner: Option<TypeId>,
        values: &Setting,
        site: &Site,
    ) -> Resolved<Type> {
        let Setting::Value(ast::Value { kind: ValueKind::Block(block), span }) = values else {
            return self.type_setting(values, site);
        };
        let elements = self.inside(block, |parser| parser.element_set())?;
        if !self.narrow(&mut ty, &elements, site, *span)? {
            self.defer_subtype(&mut ty, owner, (block.start - 1..block.end + 1, &elements), site);
        }
        Ok(ty)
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
        self.close_checks(ty);
        if let Kind::Time(own) = base.kind {
            return self.narrow_time(ty, own, elements, site, span);
        }
        let new =
            self.element_set(elements, Aspect::Value, &Subject { base: &base, site, span })?;
        for ((own, new), inherited) in
            ty.constraints.each_mut().into_iter().zip(new.held.each()).zip(base.constraints.each())
        {
            let mut parent = inherited.clone();
            parent.iter_mut().for_each(Constraint::close);
            match (new, parent) {
                (Some(new), Some(parent)) => {
                    *own = Some(new.combined(&parent, Ranges::intersection))
                }
                (Some(new), None) => *own = Some(new.clone()),
                (None, parent) if parent != *inherited => *own = parent,
                (None, _) => {}
            }
        }
        // The form of a REAL follows from its three parts together.
        if ty.constraints.real.iter().any(Option::is_some) {
            ty.constraints = std::mem::take(&mut ty.constraints).or(&base.constraints);
        }
        let Constraints { value, size, alphabet, .. } = &ty.constraints;
        if [value, size, alphabet].into_iter().flatten().any(Constraint::is_empty) {
            return self.fail(span, "this constraint admits no value");
        }
        Ok(new.exact)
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
            let additions = self.element(additions, aspect, subject)?;
            // X.691 B.2.2.10: additions that PER does not see hide the whole.
            if additions.count() == 0
                && matches!(subject.base.kind, Kind::String(_))
                && aspect == Aspect::Value
            {
                return Ok(Narrowing::default());
            }
            if let (Some(root), Some(added)) = (&mut narrowing.held.value, &additions.held.value) {
                root.add(added);
            }
        }
        if elements.extensible {
            narrowing.held.change(Constraint::extend);
        }
        Ok(narrowing)
    }

    pub(super) fn element(
        &mut self,
        element: &Element,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Narrowing> {
        let kind = &subject.base.kind;
        let counts = aspect != Aspect::Value || matches!(kind, Kind::Integer(_));
        match element {
            Element::Union(parts) | Element::Intersection(parts) => {
                let parts = parts.iter().map(|part| self.element(part, aspect, subject));
                let mut level = parts.collect::<Resolved<Vec<_>>>()?;
                // In pairs, so that a union of many values does not copy its set for each.
                while level.len() > 1 {
                    let mut parts = std::mem::take(&mut level).into_iter();
                    while let Some(first) = parts.next() {
                        level.push(match (parts.next(), element) {
                            (None, _) => first,
                            (Some(second), Element::Union(_)) => first.unite(&second, aspect),
                            (Some(second), _) => first.intersect(&second),
                        });
                    }
                }
                let whole = level.pop().unwrap_or_default();
                let held = whole.held.each().into_iter().flatten();
                self.spend(held.map(|held| held.root.intervals().len() / 4).sum(), subject.span)?;
                Ok(whole)
            }
            Element::Except(kept, dropped) => {
                let dropped = self.element(dropped, aspect, subject)?;
                let kept = match kept {
                    Some(kept) => self.element(kept, aspect, subject)?,
                    None if counts => Narrowing::of(aspect, Ranges::all()),
                    None => Narrowing::default(),
                };
                Ok(kept.except(&dropped, aspect))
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
                    let mut sizes = self.element_set(elements, Aspect::Size, subject)?;
                    let bounds = sizes
                        .held
                        .size
                        .iter()
                        .flat_map(|size| [&size.root, size.admitted(), size.unmarked()])
                        .flat_map(Ranges::intervals)
                        .flat_map(|&(low, high)| [low, high]);
                    if bounds
                        .filter(|&bound| bound != Number::Max)
                        .any(|bound| bound > Number::Natural(u64::MAX.into()))
                    {
                        return self.fail(subject.span, "a size must fit 64 bits");
                    }
                    sizes.held.change(|sizes| sizes.clip(&Ranges::sizes()));
                    Ok(sizes)
                }
                Kind::UtcTime | Kind::GeneralizedTime | Kind::Sequence(_) => {
                    Ok(Narrowing::default())
                }
                _ => self.fail(subject.span, "SIZE applies to strings and lists"),
            },
            Element::From(elements) => match kind {
                Kind::String(string) if !string.is_legacy() => {
                    let mut letters = self.element_set(elements, Aspect::Alphabet, subject)?;
                    letters.held.change(|letters| letters.clip(&string.repertoire()));
                    Ok(letters)
                }
                Kind::String(_) | Kind::UtcTime | Kind::GeneralizedTime => Ok(Narrowing::default()),
                _ => self.fail(subject.span, "FROM applies to character strings"),
            },
            Element::Range(low, high) if counts => {
                let (least, greatest) = if aspect == Aspect::Alphabet {
                    ('\0'.into(), char::MAX.into())
                } else {
                    (Number::Min, Number::Max)
                };
                // MIN and MAX are the parent's own bounds, which `MIN<..` then leaves out.
                let parent = subject.base.constraints.each()[aspect as usize]
                    .as_ref()
                    .map(|parent| &parent.root);
                let least = parent.and_then(Ranges::min).unwrap_or(if aspect == Aspect::Size {
                    Number::Natural(0)
                } else {
                    least
                });
                let low = self.bound(low, least, Number::successor, aspect, subject)?;
                let high = self.bound(
                    high,
                    parent.and_then(Ranges::max).unwrap_or(greatest),
                    Number::predecessor,
                    aspect,
                    subject,
                )?;
                Ok(Narrowing::of(aspect, Ranges::new([(low, high)])))
            }
            Element::Settings(_) => self.fail(subject.span, "SETTINGS applies to the time types"),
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
            Element::Single(Setting::Value(value)) if matches!(kind, Kind::Real) => {
                self.single_real(value, subject)
            }
            Element::Components(block) if matches!(kind, Kind::Real) => {
                self.real_parts(block, subject)
            }
            Element::Single(Setting::Value(_))
            | Element::Components(_)
            | Element::Each(_)
            | Element::Pattern => Ok(Narrowing::default()),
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
        let is_held = matches!(
            kind,
            Kind::Integer(_)
                | Kind::Real
                | Kind::String(_)
                | Kind::OctetString
                | Kind::BitString(_)
                | Kind::List { .. }
                | Kind::Containing { .. }
        );
        if !is_held && aspect == Aspect::Value {
            return Ok(Narrowing::default());
        }
        let Base { kind: other, constraints: mut held, mut exact, .. } =
            self.base(&included, false)?;
        held.change(Constraint::keep_root);
        match (kind, &other) {
            _ if aspect == Aspect::Size => {
                held = Constraints { size: held.value, ..Constraints::default() }
            }
            (Kind::String(own), Kind::String(other)) => {
                if own.is_legacy() || other.is_legacy() {
                    held.alphabet = None;
                    exact &= own == other;
                } else if !other.repertoire().covers(&own.repertoire()) {
                    // X.691 10.3.12: only the characters of that type are in any value.
                    let repertoire = Constraint::of(other.repertoire());
                    let alphabet = held.alphabet.get_or_insert(repertoire.clone());
                    *alphabet = alphabet.combined(&repertoire, Ranges::intersection);
                }
                // X.691 10.3.7, X.696 8.2.2 h.
                if own != other && (other.is_legacy() || *other == StringKind::Utf8) {
                    held.change(Constraint::hide);
                }
                held.size.take_if(|_| aspect == Aspect::Alphabet);
                held.size.iter_mut().for_each(|sizes| sizes.clip(&Ranges::sizes()));
                held.alphabet.iter_mut().for_each(|letters| letters.clip(&own.repertoire()));
            }
            _ if kind.universal_tag() != other.universal_tag() => return Ok(Narrowing::default()),
            (Kind::List { element: own, .. }, Kind::List { element: other, .. }) => {
                exact &= is_alike(own, other);
            }
            (_, Kind::Containing { .. }) => exact = false,
            _ => {}
        }
        Ok(Narrowing { held, exact })
    }

    /// The mantissa, base and exponent of a REAL (X.696 12.1), as far as they shape encodings.
    fn real_parts(&mut self, block: &ast::Tokens, subject: &Subject) -> Resolved<Narrowing> {
        let mut held = Constraints::default();
        for named in self.inside(block, Parser::component_constraints)?.named {
            let Some(at) =
                ["mantissa", "base", "exponent"].iter().position(|it| **it == *named.name.text)
            else {
                return self.fail(named.name.span, "a REAL has a mantissa, a base and an exponent");
            };
            let constraints = Constraints {
                value: subject.base.constraints.real[at].clone(),
                ..Constraints::default()
            };
            let base =
                &Base { constraints, ..Base::new(&Kind::Integer(Vec::new()), Default::default()) };
            if let Some(values) = named.values() {
                let part =
                    self.element_set(values, Aspect::Value, &Subject { base, ..*subject })?;
                held.real[at] = part.held.value;
            }
        }
        Ok(Narrowing { held, exact: false })
    }

    /// A zero or a special value has no parts, so it leaves a union as it is (X.696 8.2.1 b).
    fn single_real(&mut self, value: &ast::Value, subject: &Subject) -> Resolved<Narrowing> {
        let mut narrowing = Narrowing::default();
        if let Value::Real(Real(real)) = self.value(value, &Kind::Real.into(), subject.site)?
            && (real == 0.0 || !real.is_finite())
        {
            narrowing.held.real.fill(Some(Constraint::of(Ranges::default())));
        }
        Ok(narrowing)
    }

    /// `inward` is the step from an end that is left out to the first that is in.
    fn bound(
        &mut self,
        bound: &Bound,
        limit: Number,
        inward: fn(Number) -> Option<Number>,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Number> {
        let number = match &bound.value {
            None if limit == Number::Min || limit == Number::Max => return Ok(limit),
            None => limit,
            Some(value) => match self.numbers(value, aspect, subject)?[..] {
                [number] => number,
                _ => return self.fail(value.span, "an end of a range is one character"),
            },
        };
        Ok(inward(number).filter(|_| bound.excluded).unwrap_or(number))
    }

    /// The number that `value` is, or the code points in it.
    fn numbers(
        &mut self,
        value: &ast::Value,
        aspect: Aspect,
        subject: &Subject,
    ) -> Resolved<Vec<Number>> {
        if aspect == Aspect::Size {
            return Ok(vec![self.number(value, subject.site)?]);
        }
        // Without the parent's constraints: a bound may lie outside them, and is then cut off.
        let base = Base::new(&subject.base.kind, subject.base.numbers.clone());
        match self.value_of(value, &base, subject.site)? {
            Value::Integer(number) => Ok(vec![number]),
            Value::Text(text) => Ok(text.chars().map(Number::from).collect()),
            _ => self.fail(value.span, "expected a number or a string"),
        }
    }
}
