//! The constraints that no attribute says, as the Rust of a `validate` function.

use std::ops::RangeInclusive;

use super::items::{is_alias, is_option, is_unit};
use super::{Writer, attributes};
use crate::derived::{RustType, holder};
use crate::model::{
    Condition, Constraint, Kind, MemberId, Number, Ranges, Type, TypeId, Value, Wrapper,
};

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
    /// The method that checks the constraints of `id` and of its members, if they have any.
    pub(super) fn check_method(&mut self, id: TypeId) -> Option<String> {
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
        Some(format!(
            "#[allow(unreachable_patterns, unused_parens, unused_variables)] #[inline] \
             fn check_constraints(&self) -> {result}<(), {violation}> {{ {} }}",
            Vec::from_iter(steps).join("?;")
        ))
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
                if let (Condition::Recursive(_) | Condition::Again(_), None) =
                    (condition, named.reference())
                {
                    return self.recursive_test(condition, &place, id, guess);
                }
                let is_whole = named.kind.members().is_some()
                    || matches!(named.kind, Kind::Enumerated(_) | Kind::Table(_));
                let place = if is_whole || is_alias(named) { place } else { format!("{base}.0") };
                return self.look_into(condition, place, named, Some(id), guess);
            }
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
            (Condition::Alphabet(set), holder) => {
                let letters = if matches!(holder, RustType::Text) {
                    "chars()"
                } else {
                    "iter().map(|c| char::from(*c))"
                };
                let all = Ranges::new([('\0', char::MAX)]);
                format!(
                    "{base}.{letters}.all(|c| {})",
                    among("c", set, &all, attributes::character)
                )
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
                let test = self.test(inner, "(*it)", element, true);
                (test == self.test(inner, "(*it)", element, false)).then_some(())?;
                format!("({base}.iter().filter(|&it| {test}).count() == {count})")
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

    /// The same for the value of the struct or enum `id`, and a condition that includes itself.
    fn recursive_test(
        &mut self,
        condition: &Condition,
        place: &str,
        id: TypeId,
        guess: bool,
    ) -> Option<String> {
        let Condition::Recursive(inner) = condition else {
            return (self.recursion == Some(id)).then(|| format!("holds(&{place})"));
        };
        let outer = self.recursion.replace(id);
        let test = self.test(inner, "(*it)", &Kind::Reference(id).into(), guess);
        self.recursion = outer;
        let ty = self.path(id) + &self.lifetime(id).replace("'a", "'_");
        Some(format!("({{ fn holds(it: &{ty}) -> bool {{ {test} }} holds(&{place}) }})"))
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
