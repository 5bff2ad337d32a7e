//! Random values of the types of a schema.

use asn1_core::dynamic::Value;
use asn1_core::{Any, GeneralizedTime, Oid, RelativeOid, UtcTime};
use asn1_schema::model::{
    self, ComponentList, Condition, Constraint, KeyPath, Kind, Member, Model,
};
use asn1_schema::model::{Number, Presence, Role, StringKind, Table, Type};
use fastrand::Rng;

/// Where the search for a value gives up, as it must in an alternative that only recurses.
const MAX_VALUES: usize = 20_000;
const MAX_PLAIN_DEPTH: usize = 28;

/// Whoever is to decode the values.
pub trait Receiver {
    /// After this many values, or this deep, a message takes only what it must have.
    const RICH_VALUES: usize;
    const RICH_DEPTH: usize;

    /// `number` in the rules that it reads.
    fn any(&self, number: u16) -> Any;

    /// Whether it gets `value` itself wrong, apart from the values in it.
    fn gets_wrong(&self, _: &Model, _: &Type, _: &Value<'_>) -> bool {
        false
    }

    /// The size that it needs named bits to have, with the last bit set.
    fn last_named_bit(&self, _: &Model, _: &Type) -> Option<usize> {
        None
    }
}

fn is_noted(ty: &Type, words: &str) -> bool {
    ty.notes.iter().any(|note| note.text.contains(words))
}

/// What the values around one have settled for it.
#[derive(Clone, Default)]
struct Settled<'m> {
    /// The key of any open type that has its key outside.
    key: Option<&'m model::Value>,
    /// The values of the keys inside it, by their paths.
    keys: Vec<(&'m [String], Value<'m>)>,
}

impl<'m> Settled<'m> {
    /// For the member `name`, whose open type has `key`.
    fn inside(&self, name: &str, key: Option<&'m model::Value>) -> Self {
        let own = self.keys.iter().filter(|(path, _)| path.first().is_some_and(|it| it == name));
        Self { key, keys: own.map(|(path, value)| (&path[1..], value.clone())).collect() }
    }
}

pub struct Random<'m, R> {
    model: &'m Model,
    receiver: R,
    rng: Rng,
    values: usize,
    depth: usize,
}

impl<'m, R: Receiver> Random<'m, R> {
    pub fn new(model: &'m Model, receiver: R, seed: u64) -> Self {
        Self { model, receiver, rng: Rng::with_seed(seed), values: 0, depth: 0 }
    }

    /// A value of `ty`, unless none was found that keeps clear of the receiver's faults.
    pub fn message(&mut self, ty: &'m Type) -> Option<Value<'m>> {
        (0..8).find_map(|_| {
            self.values = 0;
            self.value(ty, &Settled::default())
        })
    }

    fn is_rich(&self) -> bool {
        self.values < R::RICH_VALUES && self.depth < R::RICH_DEPTH
    }

    fn value(&mut self, ty: &'m Type, settled: &Settled<'m>) -> Option<Value<'m>> {
        if let Some((_, key)) = settled.keys.iter().find(|(path, _)| path.is_empty()) {
            return Some(key.clone());
        }
        self.values += 1;
        if self.values > MAX_VALUES || self.depth > R::RICH_DEPTH + MAX_PLAIN_DEPTH {
            return None;
        }
        self.depth += 1;
        let (model, checks) = (self.model, self.model.checks(ty));
        let value = (0..if checks.is_empty() { 4 } else { 16 }).find_map(|_| {
            let listed = checks.iter().find_map(|check| self.listed(&check.condition, ty));
            let value = listed.or_else(|| self.any_value(ty, settled));
            let is_wrong = |value: &Value<'_>| {
                self.receiver.gets_wrong(model, ty, value)
                    || checks.iter().any(|check| !meets(model, &check.condition, ty, value))
            };
            (!value.as_ref().is_some_and(is_wrong)).then_some(value)
        });
        self.depth -= 1;
        value.flatten()
    }

    /// One of the values that `condition` lists, which chance would not find.
    fn listed(&mut self, condition: &'m Condition, ty: &'m Type) -> Option<Value<'m>> {
        match (condition, self.model.base(ty)) {
            (Condition::Any(all), _) => {
                let one = self.rng.choice(all)?;
                self.listed(one, ty)
            }
            (Condition::Is(value), _) => self.model.interpreted(value, ty).ok(),
            (Condition::Range(set), _) => {
                let (low, high) = self.interval(set.intervals());
                Some(Value::Integer(self.rng.i128(-200..200).clamp(low, high)))
            }
            (Condition::Has(name, inner), Kind::Choice(all)) => {
                let member = all.members.iter().find(|it| it.name == *name)?;
                Some(Value::Choice(name, self.listed(inner, &member.ty)?.into()))
            }
            (Condition::All(parts), Kind::Sequence(all)) => {
                let mut components = self.components(all, &Settled::default())?;
                for (name, inner) in parts.iter().filter_map(on_component) {
                    let member = self.model.flattened(all).find(|it| it.name == name)?;
                    let own = components.iter_mut().find(|it| it.0 == name);
                    if let Some((own, value)) = own.zip(self.listed(inner, &member.ty)) {
                        own.1 = value;
                    }
                }
                Some(Value::Sequence(components))
            }
            _ => None,
        }
    }

    fn any_value(&mut self, ty: &'m Type, settled: &Settled<'m>) -> Option<Value<'m>> {
        let (model, c) = (self.model, self.model.constraints(ty));
        Some(match model.base(ty) {
            Kind::Null => Value::Null,
            Kind::Boolean => Value::Boolean(self.rng.bool()),
            Kind::Integer(_) => Value::Integer(self.integer(c.value.as_ref())),
            Kind::Real => Value::Real(f64::from(self.rng.i32(..)) / 256.0),
            Kind::Enumerated(all) => {
                Value::Enumerated(&self.rng.choice(Vec::from_iter(all.items()))?.name)
            }
            Kind::BitString(_) => {
                let last = self.receiver.last_named_bit(model, ty);
                let len = last.unwrap_or_else(|| self.size(c.size.as_ref(), 40));
                Value::BitString((1..=len).map(|at| Some(at) == last || self.rng.bool()).collect())
            }
            Kind::OctetString => Value::OctetString(
                (0..self.size(c.size.as_ref(), 20)).map(|_| self.rng.u8(..)).collect(),
            ),
            Kind::String(kind) => {
                let len = self.size(c.size.as_ref(), 12);
                self.text(*kind, c.alphabet.as_ref(), len)
            }
            Kind::Oid => Value::Oid(Oid::from_arcs([&[1, 3], &*self.arcs()].concat()).unwrap()),
            Kind::RelativeOid => Value::RelativeOid(RelativeOid::from_arcs(self.arcs()).unwrap()),
            Kind::UtcTime => Value::UtcTime(UtcTime::from_unix(self.rng.i64(0..1 << 31)).unwrap()),
            Kind::GeneralizedTime => Value::GeneralizedTime(
                GeneralizedTime::from_unix(self.rng.i64(0..1 << 34)).unwrap(),
            ),
            Kind::Sequence(all) | Kind::Set(all) => Value::Sequence(self.components(all, settled)?),
            Kind::Choice(all) => {
                let mut members = Vec::from_iter(&all.members);
                self.rng.shuffle(&mut members);
                members.retain(|it| settled.keys.iter().all(|(path, _)| path[0] == it.name));
                members.into_iter().find_map(|member| {
                    Some(Value::Choice(
                        &member.name,
                        self.value(&member.ty, &settled.inside(&member.name, settled.key))?.into(),
                    ))
                })?
            }
            Kind::List { element, .. } => {
                let len = self.size(c.size.as_ref(), if self.is_rich() { 3 } else { 0 });
                Value::List((0..len).map(|_| self.value(element, settled)).collect::<Option<_>>()?)
            }
            Kind::Containing { inner, .. } => Value::Containing(self.value(inner, settled)?.into()),
            Kind::Table(table) => {
                let mut rows = table.rows.iter();
                let row = rows.find(|row| table.is_keyless() || Some(&row.key) == settled.key)?;
                Value::Open(
                    model.label(table, row),
                    self.value(&row.ty, &Settled::default())?.into(),
                )
            }
            // A table that the type does not show says what is valid here.
            Kind::Any
                if model.layers(ty).any(|layer| {
                    layer.why_encoded.is_some() || is_noted(layer, "not enforced")
                }) =>
            {
                return None;
            }
            Kind::Any => Value::Any(self.receiver.any(self.rng.u16(..))),
            other => panic!("no values for {other:?}"),
        })
    }

    fn components(
        &mut self,
        all: &'m ComponentList,
        outer: &Settled<'m>,
    ) -> Option<Vec<(&'m str, Value<'m>)>> {
        let (model, mut components, mut settled) = (self.model, Vec::new(), outer.clone());
        let keys =
            Vec::from_iter(all.members.iter().map(|it| self.settle_key(all, it, &mut settled)));
        for (member, key) in all.members.iter().zip(keys) {
            let inside = settled.inside(&member.name, key);
            let is_required = member.presence == Presence::Required
                || !member.keyed_defaults.is_empty()
                || !inside.keys.is_empty();
            if !(is_required || self.is_rich() && self.rng.bool()) {
                continue;
            }
            if member.role == Role::Group {
                let (group, inside) =
                    (model.base(&member.ty).members()?, Settled { key, ..settled.clone() });
                components.extend(self.components(group, &inside).into_iter().flatten());
                continue;
            }
            match self.value(&member.ty, &inside) {
                Some(value) => components.push((member.name.as_str(), value)),
                None if is_required => return None,
                None => {}
            }
        }
        Some(components)
    }

    /// The key of the open type in `member`, one of `all`. Its parts that are in `all` are settled.
    fn settle_key(
        &mut self,
        all: &'m ComponentList,
        member: &'m Member,
        settled: &mut Settled<'m>,
    ) -> Option<&'m model::Value> {
        let (model, first) = (self.model, member.defined_by.first()?);
        let is_own = |path: &KeyPath| {
            path.up == 0 && model.flattened(all).any(|it| it.name == path.names[0])
        };
        let table = self.table(&member.ty)?;
        let part =
            |key: &'m model::Value, nth: usize| match model.interpreted(key, &table.key).ok()? {
                Value::Sequence(mut all) if member.defined_by.len() > 1 => Some(all.remove(nth).1),
                only => Some(only),
            };
        let key = match settled.keys.iter().find(|(path, _)| **path == first.names) {
            _ if !is_own(first) => settled.key?,
            Some((_, value)) => {
                &table.rows.iter().find(|row| part(&row.key, 0).as_ref() == Some(value))?.key
            }
            None => &self.rng.choice(&table.rows)?.key,
        };
        for (nth, path) in member.defined_by.iter().enumerate().filter(|(_, path)| is_own(path)) {
            settled.keys.push((&path.names, part(key, nth)?));
        }
        Some(key)
    }

    /// The table that a key reaches in `ty`.
    fn table(&self, ty: &'m Type) -> Option<&'m Table> {
        match self.model.base(ty) {
            Kind::Table(table) => Some(table),
            Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => self.table(inner),
            kind => {
                let mut members = self.model.flattened(kind.members()?);
                let passes_on =
                    |it: &&Member| it.defined_by.first().is_some_and(|path| path.up > 0);
                let keyed = kind.members()?.members.iter().find(|it| !it.defined_by.is_empty());
                self.table(&members.find(passes_on).or(keyed)?.ty)
            }
        }
    }

    fn interval(&mut self, intervals: &[(Number, Number)]) -> (i128, i128) {
        let &(low, high) = self.rng.choice(intervals).unwrap();
        (end(low), end(high))
    }

    /// Often a bound, or a number at which an encoding grows.
    fn integer(&mut self, constraint: Option<&Constraint>) -> i128 {
        let bits = self.rng.u32(..63);
        let free = match self.rng.u8(..4) {
            0 => 1 << bits,
            1 => (1 << bits) - 1,
            _ => self.rng.i128(0..=1 << bits),
        };
        let signed = if self.rng.u8(..4) == 0 { -free } else { free };
        let Some(c) = constraint.filter(|c| !is_open(c) || self.rng.u8(..6) > 0) else {
            return signed;
        };
        match (self.interval(valid(c)), self.rng.u8(..5)) {
            ((i128::MIN, i128::MAX), _) => signed,
            ((i128::MIN, high), _) => high - free,
            ((low, i128::MAX), _) => low + free,
            ((low, _), 0) => low,
            ((_, high), 1) => high,
            ((low, high), 2) => (low + free).min(high),
            ((low, high), _) => self.rng.i128(low..=high),
        }
    }

    /// Up to `spread` above a least size. Seldom, it is large enough for a longer length.
    fn size(&mut self, constraint: Option<&Constraint>, spread: i128) -> usize {
        let spread =
            if self.is_rich() && spread > 3 && self.rng.u8(..12) == 0 { 300 } else { spread };
        let (low, high) = match constraint {
            Some(c) if is_open(c) && spread > 0 && self.rng.u8(..6) == 0 => {
                (end(c.root.min().unwrap()), i128::MAX)
            }
            Some(c) => self.interval(valid(c)),
            None => (0, i128::MAX),
        };
        self.rng.i128(low..=high.min(low + spread)) as usize
    }

    fn text(&mut self, kind: StringKind, alphabet: Option<&Constraint>, len: usize) -> Value<'m> {
        if kind.is_legacy() {
            return Value::LegacyText((0..len).map(|_| self.rng.u8(b' '..=b'~')).collect());
        }
        let codes = alphabet.map_or(kind.repertoire(), |it| {
            if it.extensible { &it.root } else { it.admitted() }.clone()
        });
        let characters = std::iter::repeat_with(|| {
            let (low, high) = self.interval(codes.intervals());
            let high = high.min(low + (1 << self.rng.u8(7..22)));
            char::from_u32(self.rng.i128(low..=high) as u32)
        });
        Value::Text(characters.flatten().take(len).collect())
    }

    fn arcs(&mut self) -> Vec<u128> {
        let arc = |rng: &mut Rng| u128::from(rng.u32(..) >> rng.u32(..32));
        (0..self.rng.u8(1..6)).map(|_| arc(&mut self.rng)).collect()
    }
}

/// The ends of `i128` stand for MIN and MAX.
fn end(number: Number) -> i128 {
    number.signed().unwrap_or(if number == Number::Min { i128::MIN } else { i128::MAX })
}

/// Whether a marker admits any value.
fn is_open(constraint: &Constraint) -> bool {
    constraint.extensible && constraint.admitted().max().is_none()
}

fn valid(constraint: &Constraint) -> &[(Number, Number)] {
    if is_open(constraint) { &constraint.root } else { constraint.admitted() }.intervals()
}

/// The component that `condition` is about, and what it must meet if it is there.
fn on_component(condition: &Condition) -> Option<(&str, &Condition)> {
    let Condition::Not(has) = condition else { return None };
    let Condition::Has(name, not) = &**has else { return None };
    let Condition::Not(inner) = &**not else { return None };
    Some((name, inner))
}

/// Whether `value`, of the type `ty`, meets `condition`.
fn meets(model: &Model, condition: &Condition, ty: &Type, value: &Value<'_>) -> bool {
    let holds = |condition| meets(model, condition, ty, value);
    match (condition, model.base(ty), value) {
        (Condition::Any(all), ..) => all.iter().any(holds),
        (Condition::All(all), ..) => all.iter().all(holds),
        (Condition::Not(inner), ..) => !holds(inner),
        (Condition::Has(name, inner), kind, _) => {
            let member =
                model.flattened(kind.members().unwrap()).find(|it| it.name == *name).unwrap();
            let default = match &member.presence {
                Presence::Default(default) => model.interpreted(default, &member.ty).ok(),
                _ => None,
            };
            value
                .get(name)
                .or(default.as_ref())
                .is_some_and(|it| meets(model, inner, &member.ty, it))
        }
        (Condition::Is(own), _, Value::BitString(bits)) => {
            let ones = |bits: &mut dyn Iterator<Item = bool>| {
                Vec::from_iter(bits.zip(0..).filter(|it| it.0))
            };
            matches!(own, model::Value::Bits(own) if ones(&mut own.iter().copied()) == ones(&mut bits.iter()))
        }
        (Condition::Is(own), ..) => model.interpreted(own, ty).is_ok_and(|own| own == *value),
        (Condition::Range(set), _, Value::Integer(number)) => set.contains(*number),
        (Condition::Size(set), ..) => set.contains(match value {
            Value::BitString(bits) => bits.len(),
            Value::OctetString(octets) | Value::LegacyText(octets) => octets.len(),
            Value::Text(text) => text.chars().count(),
            Value::List(all) => all.len(),
            other => panic!("{other} has no size"),
        } as i128),
        (Condition::Alphabet(set), _, Value::Text(text)) => text.chars().all(|c| set.contains(c)),
        (Condition::Between(low, high), _, Value::Real(real)) => (low.0..=high.0).contains(real),
        (Condition::Count(count, inner), Kind::List { element, .. }, Value::List(all)) => {
            all.iter().filter(|it| meets(model, inner, element, it)).count() == *count
        }
        (Condition::Nth(index, inner), Kind::List { element, .. }, Value::List(all)) => {
            all.get(*index).is_some_and(|it| meets(model, inner, element, it))
        }
        other => panic!("no values for {other:?}"),
    }
}
