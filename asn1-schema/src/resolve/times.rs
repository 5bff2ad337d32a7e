//! The subtypes of TIME (X.680 51.10 to 51.13). Its SETTINGS choose its form in PER and OER.

use std::cmp::Ordering;

use asn1_core::__private::{Settings, TimeType};
use asn1_core::Time;

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Condition, Kind, Number, Ranges, Type, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Bound, Element, ElementSet, Setting, ValueKind};

/// Settings that every value has, and whether they say all that the constraint does.
type Held = (Settings, bool);

const NO_VALUE: &str = "no time has all these settings";

impl Resolver<'_> {
    /// Applies `elements` to a type that is an `own`. Returns whether all of them is held.
    pub(super) fn narrow_time(
        &mut self,
        ty: &mut Type,
        own: TimeType,
        elements: &ElementSet,
        site: &Site,
        span: Span,
    ) -> Resolved<bool> {
        let (stated, is_exact) = self.settings_of_set(elements, site, span)?;
        if own != TimeType::Time || stated == Settings::ANY {
            return Ok(is_exact && stated == Settings::ANY);
        }
        let inherited = self.base(ty, false)?.constraints.settings.unwrap_or_default();
        ty.constraints.settings =
            Some(stated.and(inherited).map_or_else(|| self.fail(span, NO_VALUE), Ok)?);
        Ok(is_exact)
    }

    /// A constraint with a marker admits any time, and PER does not see it (X.691 10.3.13).
    fn settings_of_set(
        &mut self,
        elements: &ElementSet,
        site: &Site,
        span: Span,
    ) -> Resolved<Held> {
        match &elements.root {
            Some(root) if !elements.extensible => self.settings_of(root, site, span),
            _ => Ok((Settings::ANY, false)),
        }
    }

    pub(super) fn settings(&mut self, written: &ast::Value) -> Resolved<Settings> {
        let parsed = match &written.kind {
            ValueKind::Text(text) => Settings::parse(text),
            _ => None,
        };
        let expected = "expected settings such as \"Basic=Date Date=YMD Year=Basic\"";
        parsed.map_or_else(|| self.fail(written.span, expected), Ok)
    }

    fn settings_of(&mut self, element: &Element, site: &Site, span: Span) -> Resolved<Held> {
        self.deeper(span, |this| match element {
            Element::Settings(written) => Ok((this.settings(written)?, true)),
            Element::Nested(elements) => this.settings_of_set(elements, site, span),
            Element::Union(all) | Element::Intersection(all) => {
                let mut whole = None::<Held>;
                for part in all {
                    let (own, is_exact) = this.settings_of(part, site, span)?;
                    let (joined, stays_exact) = match (whole, element) {
                        (None, _) => (own, true),
                        (Some((earlier, _)), Element::Union(_)) => earlier.or(own),
                        (Some((earlier, _)), _) => {
                            (earlier.and(own).map_or_else(|| this.fail(span, NO_VALUE), Ok)?, true)
                        }
                    };
                    whole = Some((joined, is_exact && stays_exact && whole.is_none_or(|it| it.1)));
                }
                Ok(whole.unwrap_or_default())
            }
            Element::Except(Some(kept), _) => Ok((this.settings_of(kept, site, span)?.0, false)),
            Element::Single(Setting::Type(included)) => {
                let included = this.ty(included, site)?;
                let base = this.base(&included, false)?;
                Ok(match base.kind {
                    Kind::Time(TimeType::Time) => {
                        (base.constraints.settings.unwrap_or_default(), base.exact)
                    }
                    Kind::Time(useful) => (useful.own_settings(), base.exact),
                    _ => (Settings::ANY, false),
                })
            }
            _ => Ok((Settings::ANY, false)),
        })
    }

    /// That a time lies from `low` to `high`. Numbers are those of the digits of a recurrence.
    pub(super) fn time_range(
        &mut self,
        low: &Bound,
        high: &Bound,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let (mut all, mut times) = (Vec::new(), Vec::new());
        for (Bound { value, excluded }, inward) in
            [(low, Ordering::Greater), (high, Ordering::Less)]
        {
            let Some(written) = value else { continue };
            let end = match &written.kind {
                ValueKind::Integer(number) => Value::Integer(*number),
                ValueKind::Reference(reference) => self.referenced_value(reference, site)?,
                _ => self.value(written, &Kind::Time(TimeType::Time).into(), site)?,
            };
            all.push(match end {
                Value::Integer(end) => {
                    let ends = if inward.is_gt() { (end, Number::Max) } else { (Number::Min, end) };
                    let left_out = Ranges::new(excluded.then_some((end, end))).complement();
                    let digits = Ranges::new([ends]).intersection(&left_out);
                    Condition::has("recurrence-digits", Condition::Range(digits))
                }
                Value::Text(end) => {
                    times.push(end.clone());
                    let orders = [inward].into_iter().chain((!excluded).then_some(Ordering::Equal));
                    Condition::Compares(end, orders.collect())
                }
                _ => return self.fail(written.span, "expected a time or a number"),
            });
        }
        if let Some((first, last)) = times.first().zip(times.last())
            && first.parse::<Time>().ok().and_then(|first| first.compare(last)).is_none()
        {
            let text = "its ends must be times of one form and offset, or durations that differ only in their last part";
            return self.fail(span, text);
        }
        Ok(Condition::all(all))
    }
}
