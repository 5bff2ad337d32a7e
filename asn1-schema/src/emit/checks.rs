//! The constraints that no attribute says, as the Rust of a `validate` function.

use std::ops::RangeInclusive;

use super::items::{is_alias, is_option, is_unit};
use super::{Writer, attributes};
use crate::derived::{RustType, holder};
use crate::model::{
    Condition, Constraint, Kind, MemberId, Number, Ranges, Type, TypeId, Value, Wrapper,
};

/// A condition that includes itself.
pub(super) struct Recursion {
    number: usize,
    body: Condition,
    /// The type for which it is being written as a function, if that has a name.
    id: Option<TypeId>,
}

/// The conditions of `ty` and of its elements or contents, with their texts.
fn conditions(ty: &Type) -> Vec<(Condition, &str)> {
    let mut all = match &ty.kind {
        Kind::List { element, .. } => {
            Vec::from_iter(conditions(element).into_iter().map(|it| (Condition::each(it.0), it.1)))
        }
        Kind::Containing { inner, .. } => Vec::from_iter(
            conditions(inner).into_iter().map(|it| (Condition::contents(it.0), it.1)),
        ),
        _ => Vec::new(),
    };
    all.extend(ty.checks.iter().map(|check| (check.condition.clone(), &*check.text)));
    all
}

pub(super) fn has_checks(ty: &Type) -> bool {
    !conditions(ty).is_empty()
}

/// `matches!(place, ..)` for those of `set` that are in `all`.
fn among(place: &str, set: &Ranges, all: &Ranges, spell: fn(Number) -> String) -> String {
    let pattern = |&(low, high): &(Number, Number)| match high {
        Number::Max => format!("{}..", spell(low)),
        _ if low == high => spell(low),
        _ => format!("{}..={}", spell(low), spell(high)),
    };
    match Vec::from_iter(set.intersection(all).intervals().iter().map(pattern)) {
        patterns if patterns.is_empty() => "false".to_owned(),
        patterns => format!("matches!({place}, {})", patterns.join(" | ")),
    }
}

/// The same for an `Integer`.
fn compared(place: &str, set: &Ranges) -> String {
    let end = |operator: &str, end: Number| match (end.signed(), end.unsigned()) {
        (Some(end), _) => format!("{place} {operator} {end}_i128"),
        (_, Some(end)) => format!("{place} {operator} {end}_u128"),
        _ => "true".to_owned(),
    };
    let interval = |&(low, high): &(Number, Number)| match low == high {
        true => end("==", low),
        false => format!("{} && {}", end(">=", low), end("<=", high)),
    };
    joined(set.intervals().iter().map(interval).collect(), "||", false)
}

/// Ranges of `i128`, with commas between them.
fn wide_ranges(all: &[RangeInclusive<i128>]) -> String {
    let end = |end: i128| match end {
        i128::MIN => "i128::MIN".to_owned(),
        i128::MAX => "i128::MAX".to_owned(),
        _ => end.to_string(),
    };
    Vec::from_iter(all.iter().map(|it| format!("{}..={}", end(*it.start()), end(*it.end()))))
        .join(", ")
}

/// Long unions are nested in halves, which keeps the compiler's stack low.
fn joined(mut parts: Vec<String>, operator: &str, empty: bool) -> String {
    if parts.len() > 16 {
        let later = parts.split_off(parts.len() / 2);
        parts = vec![joined(parts, operator, empty), joined(later, operator, empty)];
    }
    if parts.is_empty() {
        empty.to_string()
    } else {
        format!("({})", parts.join(&format!(" {operator} ")))
    }
}

/// `place` in front of a dot, where Rust dereferences by itself.
fn receiver(place: &str) -> &str {
    match place {
        "(*self)" => "self",
        "(*it)" => "it",
        _ => place,
    }
}

/// The size of named bits without their trailing zeros.
fn significant(base: &str) -> String {
    format!("(0..{base}.len()).rfind(|at| {base}.get(*at).unwrap_or(false)).map_or(0, |at| at + 1)")
}

impl Writer<'_> {
    /// The attribute and the method that check the constraints of `id` and of its members, if they
    /// have any.
    pub(super) fn check_method(&mut self, id: TypeId) -> Option<(String, String)> {
        self.has_trials = false;
        let (ty, names) = (&self.model[id].ty, &self.names.parts[id.0]);
        let (whole, mut tests) = (Type::from(Kind::Reference(id)), Vec::new());
        for (member, name) in self.model.members_of(id).iter().zip(names) {
            for (condition, text) in conditions(&member.ty) {
                let condition = Condition::component(&member.name, condition);
                tests.push((
                    self.test(&condition, "(*self)", &whole, true),
                    name.trim_start_matches("r#"),
                    text,
                ));
            }
        }
        for (index, row) in self.model.table(id).into_iter().flat_map(|it| &it.rows).enumerate() {
            for (condition, text) in conditions(&row.ty) {
                let test =
                    self.test(&condition, &self.unboxed("(*it)", (id, index)), &row.ty, true);
                tests.push((
                    format!("!matches!(self, Self::{}(it) if !{test})", names[index]),
                    &names[index],
                    text,
                ));
            }
        }
        for (condition, text) in conditions(ty) {
            tests.push((self.test(&condition, "(*self)", &whole, true), "", text));
        }
        tests.first()?;
        let (violation, result) =
            (self.runtime("Violation"), self.import("core::result", "Result"));
        let steps = tests.iter().map(|(test, member, text)| {
            format!("{violation}::unless({test}, {member:?}, {text:?})")
        });
        let (mut function, mut parameter) = ("Self::check_constraints".to_owned(), String::new());
        if self.has_trials {
            let trials = self.runtime("Trials");
            function = format!("{trials}::with({function})");
            parameter = format!(", trials: &{trials}<'_>");
        }
        let method = format!(
            "#[allow(unreachable_patterns, unused_parens, unused_variables)] #[inline] \
             fn check_constraints(&self{parameter}) -> {result}<(), {violation}> {{ {} }}",
            Vec::from_iter(steps).join("?;")
        );
        Some((format!("validate = {function}"), method))
    }

    /// The Rust type of `id`, with its lifetime left to inference.
    fn elided(&mut self, id: TypeId) -> String {
        self.path(id) + &self.lifetime(id).replace("'a", "'_")
    }

    fn unboxed(&self, place: &str, (owner, index): MemberId) -> String {
        if self.layout.is_boxed(owner, index) { format!("(*{place})") } else { place.to_owned() }
    }

    /// An expression for whether the value of `ty` in `place` meets `condition`. What cannot be
    /// seen, as inside a `Lazy`, counts as `guess`.
    fn test(&mut self, condition: &Condition, place: &str, ty: &Type, guess: bool) -> String {
        let mut each =
            |all: &[Condition]| all.iter().map(|it| self.test(it, place, ty, guess)).collect();
        match condition {
            Condition::Any(all) => joined(each(all), "||", false),
            Condition::All(all) => joined(each(all), "&&", true),
            Condition::Not(inner) => match self.test(inner, place, ty, !guess) {
                test if test.starts_with('!') => test[1..].to_owned(),
                test => format!("!{test}"),
            },
            _ => self
                .look_into(condition, place.to_owned(), ty, None, guess)
                .unwrap_or_else(|| guess.to_string()),
        }
    }

    /// The same for a condition on the value itself. `id` is the definition that `ty` is.
    fn look_into(
        &mut self,
        condition: &Condition,
        mut place: String,
        ty: &Type,
        id: Option<TypeId>,
        guess: bool,
    ) -> Option<String> {
        match ty.wrapper {
            Some(Wrapper::Lazy) => return None,
            // A trial would copy the secret into a value that nothing wipes.
            Some(Wrapper::Secret) if matches!(condition, Condition::Decodes(_)) => return None,
            Some(Wrapper::WithRaw) => place = format!("(*{place})"),
            Some(Wrapper::Secret) => place = format!("(*{place}.expose())"),
            None => {}
        }
        let base = &receiver(&place).to_owned();
        if ty.is_exact && !matches!(condition, Condition::Components(..)) {
            let float = Type { is_exact: false, wrapper: None, ..ty.clone() };
            let test = self.look_into(condition, "it".to_owned(), &float, id, guess)?;
            return Some(match condition {
                Condition::Between(..) => {
                    format!("({{ let it = {base}.to_f64_saturating(); {test} }})")
                }
                _ => format!("{base}.to_f64().is_some_and(|it| {test})"),
            });
        }
        let has_named_bits = matches!(&ty.kind, Kind::BitString(names) if !names.is_empty());
        let sizes = Ranges::new([(0, i128::from(u32::MAX))]);
        let size = |len: String, set: &Ranges| {
            among(
                &len,
                set,
                &if set.max().is_some() { sizes.clone() } else { Ranges::sizes() },
                |it| it.to_string(),
            )
        };
        Some(match (condition, holder(ty)) {
            (_, RustType::Named(id)) => {
                let named = &self.model[id].ty;
                if let (Condition::Recursive(..) | Condition::Again(_), None) =
                    (condition, named.reference())
                {
                    return self.recursive_test(condition, &place, ty, Some(id), guess);
                }
                let is_whole = named.kind.members().is_some()
                    || matches!(named.kind, Kind::Enumerated(_) | Kind::Table(_));
                let place = if is_whole || is_alias(named) { place } else { format!("{base}.0") };
                return self.look_into(condition, place, named, Some(id), guess);
            }
            (Condition::Recursive(..) | Condition::Again(_), _) => {
                self.recursive_test(condition, &place, ty, None, guess)?
            }
            (Condition::Decodes(tried), _) => self.trial(*tried, &place, ty, id, guess)?,
            (Condition::Is(_) | Condition::Size(_), RustType::Containing(_)) => return None,
            (Condition::Has(..) | Condition::Settings(_) | Condition::Compares(..), _)
                if matches!(ty.kind, Kind::Time(_)) =>
            {
                self.time_test(condition, &place, guess)?
            }
            (Condition::Has(name, inner), _) => {
                self.member_test(&self.model.places(id?, name)?, inner, &place, guess)
            }
            (Condition::Row(key, inner), _) => {
                let (id, (index, row)) = (id?, self.model.table(id?)?.row(key)?);
                let variant = format!("{}::{}", self.path(id), self.names.parts[id.0][index]);
                match &*self.test(inner, &self.unboxed("(*it)", (id, index)), &row.ty, guess) {
                    "true" => format!("matches!({place}, {variant} {{ .. }})"),
                    test => format!("matches!(&{place}, {variant}(it) if {test})"),
                }
            }
            (Condition::Range(set), RustType::Integer(word)) => {
                among(&place, set, &word.range(), |it| it.to_string())
            }
            (Condition::Range(set), _) => compared(&place, set),
            (Condition::Size(set), RustType::Word(_)) => {
                set.contains(ty.constraints.size.as_ref()?.fixed()?).to_string()
            }
            (Condition::Size(set), RustType::Text) => size(format!("{base}.chars().count()"), set),
            (Condition::Size(set), _) if has_named_bits => size(significant(base), set),
            (Condition::Size(set), _) => size(format!("{base}.len()"), set),
            (Condition::Utf8Size(set), _) => {
                size(format!("{base}.iter().filter(|octet| **octet & 0xc0 != 0x80).count()"), set)
            }
            (Condition::Alphabet(set), holder) => {
                let test =
                    among("c", set, &Ranges::new([('\0', char::MAX)]), attributes::character);
                match (holder, &ty.kind) {
                    (RustType::Text, _) => format!("{base}.chars().all(|c| {test})"),
                    (_, Kind::String(kind)) if kind.needs_reading(set) => {
                        format!("{}(&{place}[..], &|c| {test})", self.runtime("spells_only"))
                    }
                    _ => format!("{base}.iter().map(|c| char::from(*c)).all(|c| {test})"),
                }
            }
            (Condition::Between(low, high), _) => {
                let [low, high] = [low, high]
                    .map(|end| self.value(&Value::Real(*end), ty, Default::default()).text);
                format!("({low}..={high}).contains(&{place})")
            }
            (Condition::Components(mantissa, radix, exponent), _) => {
                let [mantissa, exponent] = [mantissa, exponent].map(|all| wide_ranges(all));
                let call = if ty.is_exact { "admits_exact(&" } else { "admits(" };
                format!(
                    "({} {{ mantissa: &[{mantissa}], base: {radix}, exponent: &[{exponent}] }}).{call}{place})",
                    self.runtime("RealComponents")
                )
            }
            (Condition::Count(0, inner), RustType::List(element)) => {
                format!("!{base}.iter().any(|it| {})", self.test(inner, "(*it)", element, !guess))
            }
            (Condition::Count(count, inner), RustType::List(element)) => {
                let [most, least] = [guess, !guess].map(|guess| {
                    let test = self.test(inner, "(*it)", element, guess);
                    format!("{base}.iter().filter(|&it| {test}).count()")
                });
                match most == least {
                    true => format!("({most} == {count})"),
                    false => format!("({most} >= {count} && {least} <= {count})"),
                }
            }
            (Condition::Nth(index, inner), RustType::List(element)) => {
                format!(
                    "{base}.get({index}).is_some_and(|it| {})",
                    self.test(inner, "(*it)", element, guess)
                )
            }
            (Condition::Contents(inner), RustType::Containing(ty)) => {
                self.test(inner, &format!("{base}.0"), ty, guess)
            }
            (Condition::Is(value @ Value::Enumerated(_)), _) => {
                let (id, index) = (id?, *self.names.values[id?.0].get(value)?);
                format!("matches!({place}, {}::{})", self.path(id), self.names.parts[id.0][index])
            }
            (Condition::Is(Value::Real(real)), _) if real.0.is_nan() => format!("{base}.is_nan()"),
            (Condition::Is(Value::Real(real)), _) => {
                format!("({base}.to_bits() == {:#x})", real.0.to_bits())
            }
            (Condition::Is(value), RustType::Plain(..) | RustType::Word(_)) => {
                format!("({place} == {})", self.value(value, ty, Default::default()).text)
            }
            (Condition::Is(value), holder) => match (holder, self.borrowed(value, ty)?.1) {
                (RustType::Text, text) => format!("(&*{place} == {text})"),
                (RustType::Bytes | RustType::Array(_), text) => format!("(&{place}[..] == {text})"),
                (_, text) if has_named_bits => {
                    let Value::Bits(bits) = value else { return None };
                    format!(
                        "({} == {} && {base}.iter().zip({text}.iter()).all(|(a, b)| a == b))",
                        significant(base),
                        bits.len()
                    )
                }
                (_, text) => format!("({place} == {text})"),
            },
            _ => return None,
        })
    }

    /// The same for a condition that includes itself. `id` is the struct or enum that `ty` names:
    /// each gets a function, and for other types the condition is written out.
    fn recursive_test(
        &mut self,
        condition: &Condition,
        place: &str,
        ty: &Type,
        id: Option<TypeId>,
        guess: bool,
    ) -> Option<String> {
        self.has_trials = true;
        let (number, body) = match *condition {
            Condition::Recursive(number, ref body) => (number, (**body).clone()),
            Condition::Again(number) => {
                let is_it = |it: &Recursion| it.number == number && it.id == id && id.is_some();
                if let Some(level) = self.recursions.iter().rposition(is_it) {
                    return Some(format!("(trials.step() && holds_{level}(&{place}, trials))"));
                }
                (number, self.recursions.iter().rfind(|it| it.number == number)?.body.clone())
            }
            _ => return None,
        };
        let (level, bare) = (self.recursions.len(), Type { wrapper: None, ..ty.clone() });
        self.recursions.push(Recursion { number, body: body.clone(), id });
        let test = self.test(&body, if id.is_some() { "(*it)" } else { place }, &bare, guess);
        self.recursions.pop();
        let Some(id) = id else { return Some(test) };
        Some(format!(
            "({{ fn holds_{level}(it: &{}, trials: &{}<'_>) -> bool {{ {test} }} holds_{level}(&{place}, trials) }})",
            self.elided(id),
            self.runtime("Trials")
        ))
    }

    /// Whether the bytes in `place` decode as `tried`. `id` is the definition that `ty` is.
    fn trial(
        &mut self,
        tried: TypeId,
        place: &str,
        ty: &Type,
        id: Option<TypeId>,
        guess: bool,
    ) -> Option<String> {
        let (method, bytes) = match (&ty.kind, holder(ty)) {
            (Kind::Any, _) => ("fits", format!("&{place}")),
            (Kind::Table(table), _) if table.extensible => ("fits", "it".to_owned()),
            (Kind::OctetString, _) => ("fits_contents", format!("&{place}[..]")),
            (Kind::BitString(_), RustType::Word(word)) => {
                let size = ty.constraints.size.as_ref()?.fixed()?.unsigned()? as u32;
                let (spare, len) = (word.bits - size, size.div_ceil(8));
                ("fits_contents", format!("&({place} << {spare}).to_be_bytes()[..{len}]"))
            }
            (Kind::BitString(_), _) => ("fits_contents", format!("{}.as_bytes()", receiver(place))),
            _ => return None,
        };
        self.has_trials = true;
        let test = format!("trials.{method}::<{}>({bytes}).unwrap_or({guess})", self.elided(tried));
        let (Kind::Table(_), Some(id)) = (&ty.kind, id) else { return Some(test) };
        let unknown = format!("{}::{}", self.path(id), self.names.unknowns[id.0]);
        Some(format!("(match &{place} {{ {unknown}(it) => {test}, _ => {guess} }})"))
    }

    /// The same for a time.
    fn time_test(&mut self, condition: &Condition, place: &str, guess: bool) -> Option<String> {
        let call = match condition {
            Condition::Settings(settings) => format!("has_settings(\"{settings}\")"),
            Condition::Compares(other, orders) => {
                let orders =
                    Vec::from_iter(orders.iter().map(|it| {
                        format!("it.is_{}()", ["lt", "eq", "gt"][(*it as i8 + 1) as usize])
                    }));
                format!("compare({other:?}).is_some_and(|it| {})", orders.join(" || "))
            }
            Condition::Has(name, inner) => {
                let mut number = Type::from(Kind::Integer(Vec::new()));
                number.constraints.value =
                    Some(Constraint::of(Ranges::new([(0, i128::from(u64::MAX))])));
                format!(
                    "component({name:?}).is_some_and(|it| {})",
                    self.test(inner, "it", &number, guess)
                )
            }
            _ => return None,
        };
        Some(format!("{}::from({place}).{call}", self.runtime("Time")))
    }

    /// Whether the member at the end of `places` is in `place`, and meets `condition`.
    fn member_test(
        &mut self,
        places: &[MemberId],
        condition: &Condition,
        place: &str,
        guess: bool,
    ) -> String {
        let (&(id, index), later) = (&places[0], &places[1..]);
        let (member, name) = (&self.model.members_of(id)[index], &self.names.parts[id.0][index]);
        let (base, is_choice) =
            (receiver(place), matches!(self.model[id].ty.kind, Kind::Choice(_)));
        let inner = match (is_choice && is_unit(&member.ty), is_choice || is_option(member)) {
            (true, _) => "()".to_owned(),
            (_, true) => self.unboxed("(*it)", (id, index)),
            _ => self.unboxed(&format!("{base}.{name}"), (id, index)),
        };
        let test = match later {
            [] => self.test(condition, &inner, &member.ty, guess),
            _ => self.member_test(later, condition, &inner, guess),
        };
        match (is_choice, is_option(member), test == "true") {
            (true, _, true) => format!("matches!({place}, {}::{name} {{ .. }})", self.path(id)),
            (true, ..) if is_unit(&member.ty) => {
                format!("matches!({place}, {}::{name} if {test})", self.path(id))
            }
            (true, ..) => format!("matches!(&{place}, {}::{name}(it) if {test})", self.path(id)),
            (_, true, true) => format!("{base}.{name}.is_some()"),
            (_, true, _) => format!("{base}.{name}.as_ref().is_some_and(|it| {test})"),
            _ => test,
        }
    }
}
