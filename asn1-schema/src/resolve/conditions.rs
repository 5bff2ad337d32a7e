//! From written constraints to conditions on a value (X.680 50, 51).

use super::constraints::{Aspect, Subject};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use super::stages::Base;
use crate::diagnostic::suggestion;
use crate::model::{
    Condition, Constraint, Constraints, Kind, Member, Number, Presence, Ranges, Real, Row, Source,
    StringKind, Type, TypeId, Value,
};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{
    self, Bound, ComponentConstraints, ConstraintKind, Element, ElementSet, Setting, TypeKind,
};

pub(super) const UNCHECKED: Condition = Condition::Unknown(true);

/// What a later version may add, and what only people can check.
pub(super) const UNSAID: Condition = Condition::Unknown(false);

/// That a value of the `kind` has one of these `sizes`.
fn sized(sizes: &Ranges, kind: &Kind) -> Condition {
    match kind {
        _ if sizes.covers(&Ranges::sizes()) => Condition::TRUE,
        Kind::Containing { .. } => UNCHECKED,
        // X.680 22.7: zeros can be added to named bits at will.
        Kind::BitString(names) if !names.is_empty() => {
            sizes.max().map_or(Condition::TRUE, |most| {
                Condition::Size(Ranges::new([(Number::Natural(0), most)]))
            })
        }
        _ => Condition::Size(sizes.clone()),
    }
}

/// That a string of the `kind` has only these `letters`.
fn spelt(letters: &Ranges, kind: &Kind) -> Condition {
    match kind {
        Kind::String(own) if letters.covers(&own.repertoire()) => Condition::TRUE,
        // Beyond ASCII the octets of a legacy string are not its characters.
        Kind::String(own) if own.is_legacy() && !StringKind::Ia5.repertoire().covers(letters) => {
            UNCHECKED
        }
        _ => Condition::Alphabet(letters.clone()),
    }
}

/// That a value of the `kind` meets those of `held` that `own` does not ask already.
fn meets(held: &Constraints, own: &Constraints, kind: &Kind) -> Condition {
    let makers: [fn(&Ranges, &Kind) -> Condition; 3] =
        [|set, _| Condition::Range(set.clone()), sized, spelt];
    let parts = makers.into_iter().zip(held.each()).zip(own.each());
    Condition::all(parts.filter_map(|((make, held), own)| {
        let held = held.as_ref().filter(|held| Some(*held) != own.as_ref())?;
        Some(match held.extensible {
            true => Condition::any([make(&held.root, kind), UNSAID]),
            false => make(held.admitted(), kind),
        })
    }))
}

/// That a REAL has a mantissa, a base and an exponent that `held` admits (X.680 21.5).
fn real_components(held: &Constraints) -> Condition {
    let end = |end: Number| {
        end.signed().unwrap_or(if end == Number::Min { i128::MIN } else { i128::MAX })
    };
    let ranges = |part: &Option<Constraint>| {
        let admitted = part.as_ref().map_or(Ranges::all(), |it| it.admitted().clone());
        Vec::from_iter(admitted.intervals().iter().map(|&(low, high)| end(low)..=end(high)))
    };
    let [mantissa, base, exponent] = &*held.real;
    let bases = [2, 10]
        .into_iter()
        .filter(|&it| base.as_ref().is_none_or(|base| base.admits(i128::from(it))));
    let numbers = bases.map(|base| Condition::Components(ranges(mantissa), base, ranges(exponent)));
    let is_marked = held.real.iter().flatten().any(|part| part.extensible);
    Condition::all([Condition::any(numbers)].into_iter().chain(is_marked.then_some(UNSAID)))
}

impl Resolver<'_> {
    /// That a value of `ty` is one of `elements`.
    pub(super) fn condition(
        &mut self,
        elements: &ElementSet,
        ty: &Type,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let root =
            elements.root.as_ref().map(|root| self.one_of(root, ty, site, span)).transpose()?;
        let root = root.unwrap_or(Condition::FALSE);
        // With a marker nothing is refused, so nothing is left unchecked.
        Ok(if elements.extensible {
            Condition::any([root.decided(false, &mut false), UNSAID])
        } else {
            root
        })
    }

    fn inner_condition(
        &mut self,
        inner: &ast::Constraint,
        ty: &Type,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        match &inner.kind {
            ConstraintKind::Elements(elements) => {
                self.deeper(span, |this| this.condition(elements, ty, site, span))
            }
            ConstraintKind::UserDefined => Ok(UNSAID),
            ConstraintKind::Containing(_)
                if self.applied_contents.contains(&inner.tokens.start) =>
            {
                Ok(Condition::TRUE)
            }
            _ => Ok(UNCHECKED),
        }
    }

    fn one_of(
        &mut self,
        element: &Element,
        ty: &Type,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let mut each = |parts: &[Element]| -> Resolved<Vec<_>> {
            parts.iter().map(|part| self.one_of(part, ty, site, span)).collect()
        };
        match element {
            Element::Union(parts) => return each(parts).map(Condition::any),
            Element::Intersection(parts) => return each(parts).map(Condition::all),
            Element::Except(kept, dropped) => {
                let kept =
                    kept.as_ref().map(|kept| self.one_of(kept, ty, site, span)).transpose()?;
                let dropped = self.one_of(dropped, ty, site, span)?.negated();
                return Ok(Condition::all(kept.into_iter().chain([dropped])));
            }
            Element::Nested(elements) => return self.condition(elements, ty, site, span),
            _ => {}
        }
        let base = self.base(ty, true)?;
        // Without the parent's constraints: what is excluded may lie outside them.
        let plain = Base::new(&base.kind, base.numbers.clone());
        Ok(match (element, &base.kind) {
            (Element::Single(Setting::Type(null)), Kind::Null)
                if matches!(*null.kind, TypeKind::Plain(Kind::Null)) =>
            {
                Condition::TRUE
            }
            (Element::Single(Setting::Type(included)), kind) => {
                let included = self.ty(included, &site.part("subtype"))?;
                let is_open =
                    matches!(self.base(&included, true)?.kind, Kind::Any | Kind::Table(_));
                match kind {
                    Kind::Table(table) if !is_open => {
                        self.of_type(table, &included, span, &mut |this, row| {
                            this.included_in(&included, row, span)
                        })?
                    }
                    _ => self.included_in(&included, ty, span)?,
                }
            }
            (Element::Single(Setting::Value(value)), _) => {
                let value = self.value_of(value, &plain, site)?;
                self.equal_to(&value, ty)?
            }
            (Element::Range(low, high), Kind::Real) => Condition::Between(
                self.real_bound(low, f64::NEG_INFINITY, f64::next_up, site)?,
                self.real_bound(high, f64::INFINITY, f64::next_down, site)?,
            ),
            (Element::Components(_), Kind::Real) => {
                let parts =
                    self.element(element, Aspect::Value, &Subject { base: &base, site, span })?;
                real_components(&parts.held)
            }
            (Element::Components(block), Kind::Time(_)) => {
                self.duration_components(block, site, span)?
            }
            (Element::Components(block), Kind::Sequence(_) | Kind::Set(_) | Kind::Choice(_)) => {
                let written = self.inside(block, Parser::component_constraints)?;
                let members = self.flat_members(&base.kind);
                match self.embedded_components(&written, &members, site, span)? {
                    Some(condition) => condition,
                    None => {
                        let is_choice = matches!(base.kind, Kind::Choice(_));
                        self.with_components(&written, &members, is_choice, site, span)?
                    }
                }
            }
            (Element::Each(inner), Kind::List { element, .. }) => {
                Condition::each(self.inner_condition(inner, element, site, span)?)
            }
            (Element::Range(low, high), Kind::Time(_)) => self.time_range(low, high, site, span)?,
            (Element::Settings(written), Kind::Time(_)) => {
                Condition::Settings(self.settings(written)?)
            }
            (_, Kind::Time(_)) => UNCHECKED,
            (Element::Range(..) | Element::Size(_) | Element::From(_), kind) => {
                let ascii = Base::new(&Kind::String(StringKind::Ia5), Default::default());
                let is_legacy = matches!(kind, Kind::String(own) if own.is_legacy());
                let subject = Subject { base: if is_legacy { &ascii } else { &base }, site, span };
                let narrowing = self.element(element, Aspect::Value, &subject)?;
                let held = meets(&narrowing.held, &Constraints::default(), kind);
                if narrowing.exact { held } else { Condition::all([held, UNCHECKED]) }
            }
            _ => UNCHECKED,
        })
    }

    /// `inward` is the step from an end that is left out to the first that is in.
    fn real_bound(
        &mut self,
        bound: &Bound,
        limit: f64,
        inward: fn(f64) -> f64,
        site: &Site,
    ) -> Resolved<Real> {
        let end = match bound
            .value
            .as_ref()
            .map(|it| self.value(it, &Kind::Real.into(), site))
            .transpose()?
        {
            Some(Value::Real(Real(end))) => end,
            Some(Value::ExactReal(exact)) => match exact.to_f64() {
                Some(end) => end,
                // That float stands for numbers on both sides of this end, so it must stay in.
                None => return Ok(Real(exact.to_f64_saturating())),
            },
            _ => limit,
        };
        Ok(Real(if bound.excluded { inward(end) } else { end }))
    }

    pub(super) fn flat_members(&self, kind: &Kind) -> Vec<Member> {
        kind.members().into_iter().flat_map(|all| self.model.flattened(all)).cloned().collect()
    }

    /// X.680 51.8.
    pub(super) fn with_components(
        &mut self,
        written: &ComponentConstraints,
        members: &[Member],
        is_choice: bool,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        self.spend(members.len(), span)?;
        let mut all = Vec::new();
        for named in &written.named {
            let name = &*named.name.text;
            let Some(member) = members.iter().find(|member| member.name == name) else {
                let near = suggestion(name, members.iter().map(|member| &*member.name));
                return self
                    .fail(named.name.span, format!("the type has no member `{name}`{near}"));
            };
            let inner = named
                .constraint
                .as_ref()
                .map(|it| self.inner_condition(it, &member.ty, site, span));
            let inner = inner.transpose()?.unwrap_or(Condition::TRUE);
            let is_implied =
                !written.partial && !named.is_optional && member.presence == Presence::Optional;
            all.push(match (named.present.or(is_implied.then_some(true)), &member.presence) {
                (Some(true), _) => Condition::has(name, inner),
                // A component with a DEFAULT is absent from the encoding if it has that value.
                (Some(false), Presence::Default(value)) => {
                    Condition::has(name, self.equal_to(value, &member.ty)?)
                }
                (Some(false), _) => Condition::has(name, Condition::TRUE).negated(),
                (None, _) => Condition::component(name, inner),
            });
        }
        let is_named =
            |member: &&Member| written.named.iter().any(|it| *it.name.text == member.name);
        let has = |member: &Member| Condition::has(&member.name, Condition::TRUE);
        if !written.partial && is_choice {
            all.push(Condition::any(members.iter().filter(is_named).map(has)));
        } else if !written.partial {
            let others =
                members.iter().filter(|it| it.presence == Presence::Optional && !is_named(it));
            all.extend(others.map(|member| has(member).negated()));
        }
        Ok(Condition::all(all))
    }

    /// That a value of `ty` is `value`.
    pub(super) fn equal_to(&mut self, value: &Value, ty: &Type) -> Resolved<Condition> {
        let kind = self.base(ty, true)?.kind;
        let span = ty.reference().map_or(Span::default(), |id| self.model[id].span);
        let part = |value: &Value, ty: &Type, this: &mut Self| {
            this.deeper(span, |this| this.equal_to(value, ty))
        };
        Ok(match (value, &kind) {
            (Value::Null, _) => Condition::TRUE,
            // Constraints compare floats, so that they hold for either base.
            (Value::ExactReal(exact), _) => {
                exact.to_f64().map_or(UNCHECKED, |float| Condition::Is(Value::Real(Real(float))))
            }
            (Value::Integer(number), _) => Condition::Range(Ranges::new([(*number, *number)])),
            (Value::Oid(arcs), Kind::Oid) if arcs.len() < 2 => Condition::FALSE,
            (Value::Choice(name, value), _) => {
                match self.flat_members(&kind).iter().find(|it| it.name == *name) {
                    Some(member) => Condition::has(name, part(value, &member.ty, self)?),
                    None => UNCHECKED,
                }
            }
            (Value::Sequence(given), _) => {
                let mut all = Vec::new();
                for Member { name, ty, presence, .. } in self.flat_members(&kind) {
                    all.push(
                        match (given.iter().find(|it| it.0 == name).map(|it| &it.1), &presence) {
                            (Some(value), _) | (None, Presence::Default(value)) => {
                                Condition::has(&name, part(value, &ty, self)?)
                            }
                            (None, _) => Condition::has(&name, Condition::TRUE).negated(),
                        },
                    );
                }
                Condition::all(all)
            }
            (Value::List(values), Kind::List { set, element }) => {
                let parts = values
                    .iter()
                    .map(|it| part(it, element, self))
                    .collect::<Resolved<Vec<_>>>()?;
                self.spend(if *set { parts.len().pow(2) / 16 } else { 0 }, span)?;
                let placed = parts.iter().enumerate().map(|(index, own)| match set {
                    false => Condition::Nth(index, own.clone().into()),
                    true if own.clone().decided(true, &mut false)
                        != own.clone().decided(false, &mut false) =>
                    {
                        UNCHECKED
                    }
                    true => Condition::Count(
                        parts.iter().filter(|it| *it == own).count(),
                        own.clone().into(),
                    ),
                });
                let len = Number::Natural(values.len() as u128);
                Condition::all(
                    [Condition::Size(Ranges::new([(len, len)]))].into_iter().chain(placed),
                )
            }
            (Value::Typed(own, value), Kind::Table(table)) => {
                self.of_type(table, own, span, &mut |this, row| part(value, row, this))?
            }
            (Value::Open(key, value), Kind::Table(table)) => match table.row(key) {
                Some((_, own)) => {
                    self.of_type(table, &own.ty, span, &mut |this, row| part(value, row, this))?
                }
                None => UNCHECKED,
            },
            (Value::Containing(value), Kind::Containing { inner, .. }) => {
                Condition::contents(part(value, inner, self)?)
            }
            _ if value.is_known() => Condition::Is(value.clone()),
            _ => UNCHECKED,
        })
    }

    /// That a value of `ty` is one of `included` too (X.680 51.3).
    pub(super) fn included_in(
        &mut self,
        included: &Type,
        ty: &Type,
        span: Span,
    ) -> Resolved<Condition> {
        self.subtype(included, ty, span, &mut Vec::new())
    }

    /// `around` has the definitions of the pairs that this one lies in.
    fn subtype(
        &mut self,
        included: &Type,
        ty: &Type,
        span: Span,
        around: &mut Vec<[Option<TypeId>; 2]>,
    ) -> Resolved<Condition> {
        let (mut theirs, own) = (self.base(included, true)?, self.base(ty, true)?);
        let pair = [included, ty].map(|it| self.model.definition_of(it));
        // X.680 51.3.3: it brings only its root.
        if around.is_empty() {
            theirs.constraints.change(Constraint::keep_root);
        }
        let mut all = vec![meets(&theirs.constraints, &own.constraints, &own.kind)];
        let sources =
            |it: &Type| Vec::from_iter(self.model.checks(it).iter().map(|check| check.source));
        let (known, wanted) = (sources(ty), sources(included));
        for source in wanted.into_iter().filter(|source| !known.contains(source)) {
            if let Source::Job(index) = source {
                all.push(match self.job(index)? {
                    Condition::Again(_) if pair[0] != pair[1] => UNCHECKED,
                    condition => condition,
                });
            }
        }
        if pair[0].is_some() && (pair[0] == pair[1] || around.contains(&pair)) {
            return Ok(Condition::all(all));
        }
        around.push(pair);
        let mut part = |theirs: &Type, own: &Type, this: &mut Self| {
            this.deeper(span, |this| this.subtype(theirs, own, span, around))
        };
        match (&theirs.kind, &own.kind) {
            (Kind::String(theirs), Kind::String(own)) if theirs == own => {}
            (Kind::String(theirs), Kind::String(_)) if !theirs.is_legacy() => {
                all.push(spelt(&theirs.repertoire(), &own.kind))
            }
            (Kind::List { element: theirs, .. }, Kind::List { element: own, .. }) => {
                all.push(Condition::each(part(theirs, own, self)?))
            }
            (Kind::Containing { inner: theirs, .. }, Kind::Containing { inner: own, .. }) => {
                all.push(Condition::contents(part(theirs, own, self)?))
            }
            (Kind::Table(theirs), Kind::Table(own)) if theirs.is_keyless() => {
                let each = theirs.rows.iter().map(|Row { ty, .. }| {
                    self.of_type(own, ty, span, &mut |this, row| part(ty, row, this))
                });
                all.push(Condition::any(each.collect::<Resolved<Vec<_>>>()?));
            }
            (Kind::Enumerated(_), Kind::Enumerated(_)) => {
                let mut items = Vec::from_iter(
                    theirs.numbers.keys().filter(|it| own.numbers.contains_key(*it)),
                );
                items.sort();
                all.push(Condition::any(
                    items.into_iter().map(|it| Condition::Is(Value::Enumerated(it.clone()))),
                ));
            }
            (a, b) if std::mem::discriminant(a) != std::mem::discriminant(b) => {
                all = vec![UNCHECKED]
            }
            (Kind::String(_), _) => all.push(UNCHECKED),
            (Kind::Time(a), Kind::Time(b)) => {
                if a != b || theirs.constraints.settings != own.constraints.settings {
                    all.push(Condition::Settings(
                        theirs.constraints.settings.unwrap_or(a.own_settings()),
                    ));
                }
            }
            _ => {
                let members = self.flat_members(&own.kind);
                for theirs in self.flat_members(&theirs.kind) {
                    all.push(match members.iter().find(|own| own.name == theirs.name) {
                        Some(own) => {
                            Condition::component(&own.name, part(&theirs.ty, &own.ty, self)?)
                        }
                        None => UNCHECKED,
                    });
                }
            }
        }
        around.pop();
        Ok(Condition::all(all))
    }
}
