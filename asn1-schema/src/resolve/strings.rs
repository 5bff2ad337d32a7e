//! SIZE and FROM as conditions on a value (X.680 51.5, 51.7).

use super::constraints::{Aspect, Subject};
use super::effective::{meets, sized, spelt};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use super::stages::Base;
use crate::model::{Condition, Constraints, Kind, Member, Number, Ranges, StringKind, Type, Value};
use crate::source::Span;
use crate::syntax::ast::{BUILTIN, Element, ElementSet, Setting};

/// The transfer syntaxes of ISO/IEC 10646 are these arcs, and then 2, 4 or 8.
const UNICODE: [u128; 5] = [1, 0, 10646, 1, 0];

/// `condition`, which is on an INTEGER, with what `measure` makes of each set of numbers in it.
fn measured(condition: Condition, measure: &dyn Fn(&Ranges) -> Condition) -> Condition {
    match condition {
        Condition::Range(set) => match set.intersection(&Ranges::sizes()) {
            sizes if sizes.intervals().is_empty() => Condition::FALSE,
            sizes => measure(&sizes),
        },
        other => other.with_parts(&mut |part| measured(part, measure)),
    }
}

/// That the `string-value` of a CHARACTER STRING in the Unicode transfer syntax `form` has one of
/// these numbers of characters. The forms 2 and 4 have so many octets for each.
fn counted(sizes: &Ranges, form: u128) -> Condition {
    let octets =
        |end: Number| end.unsigned().map_or(end, |it| Number::Natural(it.saturating_mul(form)));
    match form {
        8 => Condition::Utf8Size(sizes.clone()),
        _ => Condition::Size(Ranges::new(
            sizes.intervals().iter().map(|it| (octets(it.0), octets(it.1))),
        )),
    }
}

/// The characters that the strings which meet `condition` can have.
fn letters_of(condition: &Condition) -> Ranges {
    match condition {
        Condition::Is(Value::Text(text)) => Ranges::new(text.chars().map(|c| (c, c))),
        Condition::Alphabet(letters) => letters.clone(),
        Condition::Any(all) => {
            Ranges::new(all.iter().flat_map(|it| letters_of(it).intervals().to_vec()))
        }
        Condition::All(all) => {
            all.iter().fold(Ranges::all(), |set, it| set.intersection(&letters_of(it)))
        }
        _ => Ranges::all(),
    }
}

impl Resolver<'_> {
    /// That a value of `ty` meets `element`, which is `SIZE (sizes)`.
    pub(super) fn size_condition(
        &mut self,
        element: &Element,
        sizes: &ElementSet,
        ty: &Type,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let base = self.base(ty, true)?;
        let narrowing =
            self.element(element, Aspect::Value, &Subject { base: &base, site, span })?;
        if narrowing.exact {
            return Ok(meets(&narrowing.held, &Constraints::default(), &base.kind));
        }
        let numbers = self.condition(sizes, &Kind::Integer(Vec::new()).into(), site, span)?;
        let module =
            self.model.definition_of(ty).map(|id| &*self.model.modules[self.model[id].module].name);
        match (&self.flat_members(&base.kind)[..], module) {
            ([identification, value], Some(BUILTIN)) if value.name == "string-value" => {
                self.character_count(numbers, identification)
            }
            _ if base.kind.members().is_some() => {
                Ok(Condition::unchecked("SIZE applies to strings and lists (X.680 51.5.2)"))
            }
            _ => Ok(measured(numbers, &|sizes| sized(sizes, &base.kind))),
        }
    }

    /// That the number of characters in a CHARACTER STRING meets `numbers`.
    fn character_count(
        &mut self,
        numbers: Condition,
        identification: &Member,
    ) -> Resolved<Condition> {
        const OTHER: &str = "characters are counted in the transfer syntaxes UCS-2, UCS-4 and UTF-8, \
            and this string is `ENCODED BY` another";
        if numbers.clone().decided(true, &mut None) == Condition::TRUE {
            return Ok(numbers);
        }
        let kind = self.base(&identification.ty, true)?.kind;
        let (alternatives, mut predefined) = (self.flat_members(&kind), None);
        if let [only] = &alternatives[..] {
            let kind = self.base(&only.ty, true)?.kind;
            predefined = self.flat_members(&kind).pop().and_then(|it| it.ty.constraints.predefined);
        }
        let (mut all, mut is_known) = (Vec::new(), Vec::new());
        for form in [2, 4, 8] {
            let arcs = [&UNICODE[..], &[form]].concat();
            let fits = measured(numbers.clone(), &|sizes| counted(sizes, form));
            let fits = Condition::has("string-value", fits);
            if predefined.as_deref() == Some(&arcs) {
                return Ok(fits);
            }
            let is_it = || Condition::Is(Value::Oid(arcs.clone()));
            let named = alternatives.iter().filter_map(|it| {
                let inner = match &*it.name {
                    "syntaxes" if predefined.is_none() => Condition::has("transfer", is_it()),
                    "context-negotiation" => Condition::has("transfer-syntax", is_it()),
                    "transfer-syntax" => is_it(),
                    _ => return None,
                };
                Some(Condition::has(&it.name, inner))
            });
            let is_form = Condition::has(&identification.name, Condition::any(named));
            all.push(Condition::all([is_form.clone(), fits]));
            is_known.push(is_form);
        }
        let is_known = Condition::any(is_known);
        let other = if is_known == Condition::FALSE {
            Condition::unchecked(OTHER)
        } else {
            Condition::UNSAID
        };
        all.push(Condition::all([is_known.negated(), other]));
        Ok(Condition::any(all))
    }

    /// That a string of the `kind` meets `element`, which is `FROM (letters)`.
    pub(super) fn alphabet_condition(
        &mut self,
        element: &Element,
        letters: &ElementSet,
        kind: StringKind,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let (kind, text) = (
            Kind::String(kind),
            Kind::String(if kind.is_legacy() { StringKind::Utf8 } else { kind }),
        );
        let subject = Subject { base: &Base::new(&text, Default::default()), site, span };
        let narrowing = self.element(element, Aspect::Value, &subject)?;
        if narrowing.exact {
            return Ok(meets(&narrowing.held, &Constraints::default(), &kind));
        }
        let mut cause = None;
        let ty = kind.clone().into();
        let [most, least] = self.letters_in(letters, &ty, &subject, &mut cause)?;
        let unsaid = (most != least).then_some(Condition::UNSAID);
        let condition = Condition::all([spelt(&most, &kind)].into_iter().chain(unsaid));
        Ok(cause.map_or(condition, Condition::unchecked))
    }

    fn letters_in(
        &mut self,
        set: &ElementSet,
        ty: &Type,
        subject: &Subject,
        cause: &mut Option<&'static str>,
    ) -> Resolved<[Ranges; 2]> {
        match &set.root {
            Some(root) if !set.extensible => self.letters(root, ty, subject, cause),
            _ => Ok([Ranges::all(), Ranges::default()]),
        }
    }

    /// The characters of the values of `ty` that `element` may admit, and those that it surely does
    /// (X.680 51.7.3). Sets `cause` if that they differ is worth a warning.
    fn letters(
        &mut self,
        element: &Element,
        ty: &Type,
        subject: &Subject,
        cause: &mut Option<&'static str>,
    ) -> Resolved<[Ranges; 2]> {
        let mut of = |part: &Element| self.letters(part, ty, subject, cause);
        Ok(match element {
            Element::Union(all) => {
                let sets = all.iter().map(of).collect::<Resolved<Vec<_>>>()?;
                [0, 1].map(|at| Ranges::new(sets.iter().flat_map(|it| it[at].intervals()).copied()))
            }
            Element::Intersection(all) => {
                let sets = all.iter().map(of).collect::<Resolved<Vec<_>>>()?;
                [0, 1]
                    .map(|at| sets.iter().fold(Ranges::all(), |set, it| set.intersection(&it[at])))
            }
            Element::Except(kept, dropped) => {
                let kept = kept.as_deref().map_or(Ok([Ranges::all(), Ranges::all()]), &mut of)?;
                let dropped = of(dropped)?;
                [0, 1].map(|at| kept[at].intersection(&dropped[1 - at].complement()))
            }
            Element::Nested(set) => self.letters_in(set, ty, subject, cause)?,
            Element::Single(Setting::Type(included)) => {
                let included = self.ty(included, &subject.site.part("subtype"))?;
                let included = self.root_of(included)?;
                let condition = self.included_in(&included, ty, subject.span)?;
                [true, false].map(|guess| letters_of(&condition.clone().decided(guess, cause)))
            }
            _ => {
                let held = self.element(element, Aspect::Alphabet, subject)?.held.alphabet;
                *cause = cause.or(held.is_none().then_some(""));
                let letters = held.map_or(Ranges::all(), |it| it.admitted().clone());
                [letters.clone(), letters]
            }
        })
    }
}
