//! Random values of the types of a schema.

use asn1_core::dynamic::Value;
use asn1_core::{Any, GeneralizedTime, Oid, RelativeOid, UtcTime};
use asn1_schema::model::{Constraint, Kind, Member, Members, Model, Number, Presence, Role, Row};
use asn1_schema::model::{StringKind, Table, Type};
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
            self.value(ty, None)
        })
    }

    fn is_rich(&self) -> bool {
        self.values < R::RICH_VALUES && self.depth < R::RICH_DEPTH
    }

    /// `row` is the one that the key of an open type within has selected.
    fn value(&mut self, ty: &'m Type, row: Option<&'m Row>) -> Option<Value<'m>> {
        self.values += 1;
        if self.values > MAX_VALUES || self.depth > R::RICH_DEPTH + MAX_PLAIN_DEPTH {
            return None;
        }
        self.depth += 1;
        let value = (0..4).find_map(|_| {
            let value = self.any_value(ty, row);
            let is_met =
                value.as_ref().is_some_and(|value| self.receiver.gets_wrong(self.model, ty, value));
            (!is_met).then_some(value)
        });
        self.depth -= 1;
        value.flatten()
    }

    fn any_value(&mut self, ty: &'m Type, row: Option<&'m Row>) -> Option<Value<'m>> {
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
            Kind::Sequence(all) | Kind::Set(all) => Value::Sequence(self.components(all)?),
            Kind::Choice(all) => {
                let mut members = Vec::from_iter(&all.members);
                self.rng.shuffle(&mut members);
                members.into_iter().find_map(|member| {
                    Some(Value::Choice(&member.name, self.value(&member.ty, None)?.into()))
                })?
            }
            Kind::List { element, .. } => {
                let len = self.size(c.size.as_ref(), if self.is_rich() { 3 } else { 0 });
                Value::List((0..len).map(|_| self.value(element, row)).collect::<Option<_>>()?)
            }
            Kind::Containing { inner, .. } => Value::Containing(self.value(inner, row)?.into()),
            Kind::Table(_) => {
                Value::Open(model.type_name(&row?.ty), self.value(&row?.ty, None)?.into())
            }
            // A table that the importer cannot follow says what is valid here.
            Kind::Any if model.layers(ty).any(|layer| is_noted(layer, "left encoded")) => {
                return None;
            }
            Kind::Any => Value::Any(self.receiver.any(self.rng.u16(..))),
            other => panic!("no values for {other:?}"),
        })
    }

    fn components(&mut self, all: &'m Members) -> Option<Vec<(&'m str, Value<'m>)>> {
        let (model, mut components) = (self.model, Vec::new());
        let mut rows = Vec::new();
        for member in &all.members {
            let is_required =
                member.presence == Presence::Required || !member.keyed_defaults.is_empty();
            // Without a table the importer warns, and makes this OPTIONAL. In X.400 it is a NULL.
            let has_open_default = is_noted(&member.ty, "a DEFAULT that holds an open type");
            if !(is_required || has_open_default || self.is_rich() && self.rng.bool()) {
                continue;
            }
            if member.role == Role::Group {
                components.extend(
                    self.components(model.base(&member.ty).members()?).into_iter().flatten(),
                );
                continue;
            }
            let mut selected =
                all.members.iter().filter(|other| other.defined_by.as_ref() == Some(&member.name));
            let value = if let Some(first) = selected.next() {
                let table = self.table(first);
                let key = &self.rng.choice(&table.rows)?.key;
                rows.push((&member.name, key));
                model.interpreted(key, &table.key).ok()
            } else {
                let key = rows.iter().find(|(name, _)| Some(*name) == member.defined_by.as_ref());
                let row = key.and_then(|(_, key)| {
                    self.table(member).rows.iter().find(|row| row.key == **key)
                });
                self.value(&member.ty, row)
            };
            match value {
                Some(Value::Open(_, value)) if has_open_default && *value == Value::Null => {}
                Some(value) => components.push((member.name.as_str(), value)),
                None if is_required => return None,
                None => {}
            }
        }
        Some(components)
    }

    fn table(&self, member: &'m Member) -> &'m Table {
        let mut ty = &member.ty;
        loop {
            match self.model.base(ty) {
                Kind::Table(table) => return table,
                Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => ty = inner,
                _ => panic!("{} has a key and no table", member.name),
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
