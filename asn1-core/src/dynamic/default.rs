//! Tells whether a value is a constant of the schema: a DEFAULT, or the key of a row.

use super::tables::{Body, Part, Row, Span, TableView, Tables, Use};
use super::value::{Value, component, real, small_integer};
use crate::spec::{self, Kind};
use crate::walk::{Described, Encoding};

impl Tables {
    /// `key` is that of the member, if it has one.
    pub fn is_default(&self, part: &Part, value: &Value<'_>, key: Option<&Value<'_>>) -> bool {
        !part.default.is_empty()
            && self
                .default_of(part, key)
                .is_some_and(|own| self.same(&part.place, value, &own, key))
    }

    /// The DEFAULT of a member. An open type has it only under a `key` that selects its type, which
    /// is told by the label, or else by a list that has the DEFAULT of each row.
    pub fn default_of(&self, part: &Part, key: Option<&Value<'_>>) -> Option<Value<'_>> {
        let value = self.constant(part.default)?;
        match (&self.node(self.unwrapped(&part.place)).body, value) {
            (Body::Open { rows, .. }, value @ Value::Open(name, _)) => {
                self.row_of(*rows, key, name).is_some().then_some(value)
            }
            (Body::Open { rows, .. }, Value::List(all)) => {
                let selected = self.row(*rows, key)?;
                let index =
                    rows.of(&self.rows).iter().position(|row| core::ptr::eq(row, selected))?;
                all.into_iter().nth(index).filter(|value| matches!(value, Value::Open(..)))
            }
            (_, value) => Some(value),
        }
    }

    /// The row that `key` selects.
    pub fn row(&self, rows: Span, key: Option<&Value<'_>>) -> Option<&Row> {
        let selected = key.and_then(|key| {
            let is_key =
                |row: &&Row| self.constant(row.key).is_some_and(|own| equal(key, &own, false));
            self.rows_like(rows, key).find(is_key)
        });
        selected.or_else(|| if let [only] = self.keyless_rows(rows) { Some(only) } else { None })
    }

    /// All the `rows`, if their open type needs no key. Each then has an empty list of keys.
    #[cold]
    pub fn keyless_rows(&self, rows: Span) -> &[Row] {
        let all = rows.of(&self.rows);
        match all.first().and_then(|first| self.constant(first.key)) {
            Some(Value::Sequence(keys)) if keys.is_empty() => all,
            _ => &[],
        }
    }

    /// What a [`Value::Open`] calls `row`: the name of its type, or its own if that does not tell it
    /// from the other `rows` and no key does.
    pub fn label(&self, rows: Span, row: &Row) -> &str {
        let name = self.name(row.type_name);
        let mut alike = self.keyless_rows(rows).iter().filter(|it| self.name(it.type_name) == name);
        if alike.nth(1).is_some() { self.name(row.name) } else { name }
    }

    /// The first of the `rows` that has this [label](Self::label).
    pub fn row_labelled(&self, rows: Span, label: &str) -> Option<&Row> {
        let may_be =
            |row: &&Row| [row.type_name, row.name].iter().any(|it| self.name(*it) == label);
        rows.of(&self.rows).iter().filter(may_be).find(|row| self.label(rows, row) == label)
    }

    /// The row of a value with this `label`, if `key` selects that or none is needed.
    #[inline]
    pub fn row_of(&self, rows: Span, key: Option<&Value<'_>>, label: &str) -> Option<&Row> {
        match self.row(rows, key) {
            Some(row) => (self.name(row.type_name) == label).then_some(row),
            None if self.keyless_rows(rows).is_empty() => None,
            None => self.row_labelled(rows, label),
        }
    }

    /// Whether `value` is `constant` but for the order of components and those that have defaults.
    /// `key` selects the row of an open type in `constant`.
    fn same(
        &self,
        place: &Use,
        value: &Value<'_>,
        constant: &Value<'_>,
        key: Option<&Value<'_>>,
    ) -> bool {
        let node = self.node(self.unwrapped(place));
        match (&node.body, value, constant) {
            (Body::Sequence(table), Value::Sequence(_), Value::Sequence(_)) => {
                self.same_components(&self.view(table), value, constant, key)
            }
            (Body::Choice(table), Value::Choice(name, value), Value::Choice(own, constant)) => {
                let part = self.view(table).parts.iter().find(|part| self.name(part.name) == *own);
                name == own && part.is_some_and(|part| self.same(&part.place, value, constant, key))
            }
            (Body::Open { rows, .. }, Value::Open(name, value), Value::Open(own, constant)) => {
                let row = self.row_of(*rows, key, name);
                name == own && row.is_some_and(|row| self.same(&row.place, value, constant, None))
            }
            (Body::Containing(inner), Value::Containing(value), Value::Containing(constant)) => {
                self.same(inner, value, constant, key)
            }
            (Body::List(element), Value::List(values), Value::List(constants))
                if node.constraints.kind == Kind::SetOf =>
            {
                let count = |all: &[Value<'_>], constant| {
                    all.iter().filter(|value| self.same(element, value, constant, key)).count()
                };
                values.len() == constants.len()
                    && constants.iter().all(|own| count(values, own) == count(constants, own))
            }
            (Body::List(element), Value::List(values), Value::List(constants)) => {
                values.len() == constants.len()
                    && values.iter().zip(constants).all(|(a, b)| self.same(element, a, b, key))
            }
            (Body::Real, Value::ExactReal(exact), Value::Real(_)) => {
                equal(&real(exact.clone(), self.constraints(node, &mut None)), constant, false)
            }
            _ => equal(value, constant, node.constraints.named_bits),
        }
    }

    fn same_components(
        &self,
        view: &TableView<'_>,
        value: &Value<'_>,
        constant: &Value<'_>,
        outer: Option<&Value<'_>>,
    ) -> bool {
        let Value::Sequence(components) = value else { return false };
        let (mut same, mut known) = (true, 0);
        view.each_with_key(constant, outer, &mut |part, key| {
            let name = self.name(part.name);
            let given = component(components, name);
            known += usize::from(given.is_some());
            same &= match (given, constant.get(name)) {
                (Some(given), Some(own)) => self.same(&part.place, given, own, key),
                (Some(given), None) => self.is_default(part, given, key),
                // The constants of a schema are complete, so they compare as they are.
                (None, Some(own)) => {
                    self.constant(part.default).is_some_and(|default| equal(&default, own, false))
                }
                (None, None) => true,
            };
        });
        let is_void = |value: &Value<'_>| matches!(value, Value::UnknownAdditions(unknown) if unknown.is_empty());
        same && known == components.iter().filter(|(_, value)| !is_void(value)).count()
    }
}

/// Like `==` for the values that a constant can be, with floats and bits compared as a DEFAULT is.
pub(super) fn equal(value: &Value<'_>, constant: &Value<'_>, named_bits: bool) -> bool {
    let view = <crate::types::BitString as Described<Encoding>>::__view;
    match (value, constant) {
        (Value::Null, Value::Null) => true,
        (Value::Boolean(a), Value::Boolean(b)) => a == b,
        (Value::Integer(a), Value::Integer(b)) => a == b,
        (Value::BigInteger(a), Value::BigInteger(b)) => a == b,
        (Value::BigInteger(a), Value::Integer(b)) => small_integer(a.as_bytes()) == Some(*b),
        (Value::Real(a), Value::Real(b)) => spec::View::Real(*a).is(spec::View::Real(*b), false),
        (Value::ExactReal(a), Value::ExactReal(b)) => a == b,
        (Value::Enumerated(a), Value::Enumerated(b)) => a == b,
        (Value::BitString(a), Value::BitString(b)) => view(a).is(view(b), named_bits),
        (Value::OctetString(a), Value::OctetString(b))
        | (Value::LegacyText(a), Value::LegacyText(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Oid(a), Value::Oid(b)) => a == b,
        (Value::Any(a), Value::Any(b)) => a == b,
        (Value::RelativeOid(a), Value::RelativeOid(b)) => a == b,
        (Value::UtcTime(a), Value::UtcTime(b)) => a == b,
        (Value::GeneralizedTime(a), Value::GeneralizedTime(b)) => a == b,
        (Value::Date(a), Value::Date(b)) => a == b,
        (Value::TimeOfDay(a), Value::TimeOfDay(b)) => a == b,
        (Value::DateTime(a), Value::DateTime(b)) => a == b,
        (Value::Duration(a), Value::Duration(b)) => a == b,
        (Value::Time(a), Value::Time(b)) => a == b,
        (Value::Choice(x, a), Value::Choice(y, b)) | (Value::Open(x, a), Value::Open(y, b)) => {
            x == y && equal(a, b, false)
        }
        (Value::Containing(a), Value::Containing(b)) => equal(a, b, false),
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b, false))
        }
        (Value::Sequence(a), Value::Sequence(b)) => {
            a.len() == b.len()
                && b.iter().all(|(name, b)| component(a, name).is_some_and(|a| equal(a, b, false)))
        }
        _ => false,
    }
}
