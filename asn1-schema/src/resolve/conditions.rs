//! From written constraints to conditions on a value (X.680 50, 51).

use std::cell::RefCell;
use std::rc::Rc;

use super::constraints::{Aspect, NO_FIELD, Subject};
use super::effective::{AFTER_CONTENTS, meets};
use super::levels::{Enclosing, Keys, Offer};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use super::stages::Base;
use super::trials::with_check;
use crate::diagnostic::suggestion;
use crate::model::{
    Condition, Constraint, Constraints, Kind, Member, Number, Presence, Ranges, Real, Type, Value,
};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{
    self, Bound, ComponentConstraints, ConstraintKind, Element, ElementSet, Name, Setting,
    Structure, TypeKind,
};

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
    Condition::all(
        [Condition::any(numbers)].into_iter().chain(is_marked.then_some(Condition::UNSAID)),
    )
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
        Ok(if elements.extensible { root.extended() } else { root })
    }

    /// `member` is where the identifier of the member is written that has `ty`, or a list of it.
    fn inner_condition(
        &mut self,
        inner: &ast::Constraint,
        member: Span,
        ty: &Type,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let kind = self.base(ty, true)?.kind;
        if !matches!(kind, Kind::List { .. })
            && let Some(condition) = self.inner_table(inner, member, ty, site, span)?
        {
            return Ok(condition);
        }
        Ok(match (&inner.kind, kind) {
            (ConstraintKind::Elements(elements), _) => {
                let outer = std::mem::replace(&mut self.constrained_member, member);
                let condition = self.deeper(span, |this| this.condition(elements, ty, site, span));
                self.constrained_member = outer;
                condition?
            }
            (ConstraintKind::UserDefined, _) => Condition::UNSAID,
            (ConstraintKind::Encoded, _) => Condition::unchecked(""),
            (ConstraintKind::Relation(..), _) => Condition::unchecked(NO_FIELD),
            _ if self.applied_contents.contains(&inner.tokens.start) => Condition::TRUE,
            (ConstraintKind::Containing(held), Kind::OctetString | Kind::BitString(_)) => {
                let (held, keys) = self.type_in_constraint(held, &site.contents())?;
                self.decodes(&held, &keys, span)?
            }
            (_, Kind::Containing { .. }) => Condition::unchecked(AFTER_CONTENTS),
            _ => Condition::unchecked(
                "CONTAINING needs an OCTET STRING or a BIT STRING (X.682 11.3)",
            ),
        })
    }

    /// `site` for a constraint, from which the way to a key leads out of each `WITH COMPONENTS` too.
    pub(super) fn in_constraint(&self, site: &Site, span: Span) -> Site {
        self.constrained.iter().fold(site.clone(), |site, (members, member)| {
            let offers = Rc::new(RefCell::new(members.iter().map(Offer::of).collect()));
            let enclosing =
                Enclosing { structure: Structure::Sequence, components: [].into(), offers };
            let site = site.in_member(&enclosing, Name { text: member.name.as_str().into(), span });
            if let Presence::Default(value) = &member.presence {
                site.set_default(value);
            }
            site
        })
    }

    /// A type that is written in a constraint, and the keys of its own open type.
    pub(super) fn type_in_constraint(
        &mut self,
        ty: &ast::Type,
        site: &Site,
    ) -> Resolved<(Type, Keys)> {
        let mut keys = Keys::new();
        Ok((self.whole(ty, &self.in_constraint(site, ty.span), None, &mut keys)?, keys))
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
            Element::Union(parts) => {
                let parts = each(parts)?;
                return self.union(parts, span);
            }
            Element::Intersection(parts) => return each(parts).map(Condition::all),
            Element::Except(kept, dropped) => {
                let kept =
                    kept.as_ref().map(|kept| self.one_of(kept, ty, site, span)).transpose()?;
                let dropped = self.one_of(dropped, ty, site, span)?;
                let dropped = self.with_untried(dropped)?.exclusions();
                let dropped = self.union(dropped, span)?;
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
                let (mut included, keys) =
                    self.type_in_constraint(included, &site.part("subtype"))?;
                // The type of an open type keeps its extensions (X.680 51.6).
                if !matches!(kind, Kind::Any | Kind::Table(_)) {
                    included = self.root_of(included)?;
                }
                self.included_with_keys(&included, &keys, ty, span)?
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
                let member = self.constrained_member;
                self.inner_condition(inner, member, element, site, span)?
                    .within(&mut Condition::each)
            }
            (Element::Range(low, high), Kind::Time(_)) => self.time_range(low, high, site, span)?,
            (Element::Settings(written), Kind::Time(_)) => {
                Condition::Settings(self.settings(written)?)
            }
            (
                Element::Size(_) | Element::From(_),
                Kind::UtcTime | Kind::GeneralizedTime | Kind::Time(_),
            ) => Condition::unchecked(
                "SIZE and FROM do not apply to a time (X.680 51.1, tables 11 and 12)",
            ),
            (Element::Size(sizes), _) => self.size_condition(element, sizes, ty, site, span)?,
            (Element::From(letters), Kind::String(kind)) => {
                self.alphabet_condition(element, letters, *kind, site, span)?
            }
            (Element::Range(..) | Element::From(_), kind) => {
                let subject = Subject { base: &base, site, span };
                meets(
                    &self.element(element, Aspect::Value, &subject)?.held,
                    &Constraints::default(),
                    kind,
                )
            }
            (Element::Pattern, _) => Condition::unchecked(""),
            _ => Condition::unchecked("it does not apply to this type (X.680 51.1, table 11)"),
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
            let inner = named.constraint.as_ref().map(|it| {
                self.constrained.push((members.to_vec(), member.clone()));
                let inner = self.inner_condition(it, member.written_at, &member.ty, site, span);
                self.constrained.pop();
                inner
            });
            let inner = inner.transpose()?.unwrap_or(Condition::TRUE);
            let (inner, relation) = self.or_default(inner, member)?.split();
            all.push(relation.within_member(name));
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

    /// `inner`, or if that decodes the bytes of `member` also its DEFAULT. Those bytes are the same in
    /// all rules, and need not be an encoding in each.
    pub(super) fn or_default(&mut self, inner: Condition, member: &Member) -> Resolved<Condition> {
        Ok(match &member.presence {
            Presence::Default(value) if value.is_known() && !inner.tried().is_empty() => {
                self.equal_to(value, &member.ty)?.or(inner)
            }
            _ => inner,
        })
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
            (Value::ExactReal(exact), _) => match (exact.to_f64(), Real(exact.to_f64_saturating()))
            {
                (Some(float), _) => Condition::Is(Value::Real(Real(float))),
                (None, nearest) => Condition::Between(nearest, nearest),
            },
            (Value::Integer(number), _) => Condition::Range(Ranges::new([(*number, *number)])),
            (Value::Oid(arcs), Kind::Oid) if arcs.len() < 2 => Condition::FALSE,
            (Value::Choice(name, value), _) => {
                match self.flat_members(&kind).iter().find(|it| it.name == *name) {
                    Some(member) => Condition::has(name, part(value, &member.ty, self)?),
                    None => Condition::FALSE,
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
                    // Elements that stay encoded cannot be counted.
                    true if own.has_unknown() => Condition::all([
                        Condition::each(own.clone().negated()).negated(),
                        if index == 0 {
                            Condition::each(Condition::any(parts.clone()))
                        } else {
                            Condition::TRUE
                        },
                    ]),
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
            (Value::Typed(own, value), Kind::Any | Kind::Table(_)) => {
                let only = with_check(own, part(value, own, self)?);
                self.included_in(&only, ty, span)?
            }
            (Value::Containing(value), Kind::Containing { inner, .. }) => {
                Condition::contents(part(value, inner, self)?)
            }
            _ if value.is_known() => Condition::Is(value.clone()),
            (_, Kind::Containing { .. }) => Condition::unchecked(AFTER_CONTENTS),
            _ => Condition::unchecked("a value of an open type must name its type (X.681 14.8)"),
        })
    }
}
