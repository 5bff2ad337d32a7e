//! The SETTINGS of a TIME (X.680 51.10), which choose its form in PER and OER.

use asn1_core::__private::{Settings, TimeType};

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::{Element, ElementSet, Setting, ValueKind};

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
            _ => Ok((Settings::ANY, true)),
        }
    }

    fn settings_of(&mut self, element: &Element, site: &Site, span: Span) -> Resolved<Held> {
        self.deeper(span, |this| match element {
            Element::Settings(written) => {
                let parsed = match &written.kind {
                    ValueKind::Text(text) => Settings::parse(text),
                    _ => None,
                };
                let expected = "expected settings such as \"Basic=Date Date=YMD Year=Basic\"";
                parsed.map_or_else(|| this.fail(written.span, expected), |it| Ok((it, true)))
            }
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
}
