//! The values of the model as values of the interpreter.

use asn1_core::dynamic::Value;
use asn1_core::{Any, Der, Oid, RelativeOid};

use crate::derived;
use crate::diagnostic::Error;
use crate::model::{self, ComponentList, Kind, Model, Presence, RealForm, Role, Type};

/// Defaults that need defaults may branch without end, so this many values are all that one gets.
const MAX_VALUES: usize = 1 << 20;
const MAX_DEPTH: usize = 60;

impl Model {
    /// `value`, which is of the type `ty`, as the interpreter would decode it: with the defaults
    /// of its components filled in. It fails for a value that is in part [opaque](model::Value::Opaque).
    pub fn interpreted<'m>(
        &'m self,
        value: &'m model::Value,
        ty: &'m Type,
    ) -> Result<Value<'m>, Error> {
        Conversion { model: self, left: MAX_VALUES }.value(value, ty, MAX_DEPTH).ok_or_else(|| {
            Error::plain(format!(
                "the interpreter cannot hold a value of {}: it is too large, too deep or in an open type",
                self.type_name(ty)
            ))
        })
    }
}

struct Conversion<'m> {
    model: &'m Model,
    left: usize,
}

impl<'m> Conversion<'m> {
    fn value(&mut self, value: &'m model::Value, ty: &'m Type, depth: usize) -> Option<Value<'m>> {
        use model::Value as Written;
        self.left = self.left.checked_sub(1)?;
        let depth = depth.checked_sub(1)?;
        Some(match (value, self.model.base(ty)) {
            (Written::Null, _) => Value::Null,
            (Written::Boolean(value), _) => Value::Boolean(*value),
            (Written::Integer(value), _) => match value.signed() {
                Some(small) => Value::Integer(small),
                None => Value::BigInteger(value.unsigned()?.into()),
            },
            (Written::Real(value), _) => Value::Real(value.0),
            (Written::ExactReal(exact), _) => {
                let form = self.model.constraints(ty).real_form();
                let float =
                    model::float_of(exact, form).filter(|_| form == Some(RealForm::Decimal));
                float.map_or_else(|| Value::ExactReal(exact.clone()), Value::Real)
            }
            (Written::Enumerated(name), _) => Value::Enumerated(name),
            (Written::Bits(bits), _) => {
                let sized = Type { constraints: self.model.constraints(ty), ..ty.clone() };
                Value::BitString(derived::padded(bits, &sized).into_iter().collect())
            }
            (Written::Octets(octets), _) => Value::OctetString(octets.clone()),
            (Written::Text(text), Kind::Time(ty)) => Value::parse_time(*ty, text).ok()?,
            (Written::Text(text), Kind::UtcTime) => Value::UtcTime(text.parse().ok()?),
            (Written::Text(text), Kind::GeneralizedTime) => {
                Value::GeneralizedTime(text.parse().ok()?)
            }
            (Written::Text(text), Kind::String(kind)) if kind.is_legacy() => {
                Value::LegacyText(text.clone().into_bytes())
            }
            (Written::Text(text), _) => Value::Text(text.clone()),
            (Written::Oid(arcs), Kind::Oid) => Value::Oid(Oid::from_arcs(arcs).ok()?),
            (Written::Oid(arcs), _) => Value::RelativeOid(RelativeOid::from_arcs(arcs).ok()?),
            (Written::Sequence(given), Kind::Sequence(all) | Kind::Set(all)) => {
                Value::Sequence(self.components(given, all, depth)?)
            }
            (Written::Choice(name, value), Kind::Choice(all)) => {
                let member = all.members.iter().find(|member| member.name == *name)?;
                Value::Choice(name, Box::new(self.value(value, &member.ty, depth)?))
            }
            (Written::List(values), Kind::List { element, .. }) => Value::List(
                values
                    .iter()
                    .map(|value| self.value(value, element, depth))
                    .collect::<Option<_>>()?,
            ),
            (Written::Encoded(der), _) => Value::Any(Any::from_encoded::<Der>(der.clone()).ok()?),
            (Written::Containing(value), Kind::Containing { inner, .. }) => {
                Value::Containing(Box::new(self.value(value, inner, depth)?))
            }
            (Written::Open(key, value), Kind::Table(table)) => {
                let (_, row) = table.row(key)?;
                Value::Open(self.model.label(table, row), self.value(value, &row.ty, depth)?.into())
            }
            _ => return None,
        })
    }

    fn components(
        &mut self,
        given: &'m [(String, model::Value)],
        all: &'m ComponentList,
        depth: usize,
    ) -> Option<Vec<(&'m str, Value<'m>)>> {
        let find =
            |name: &str| given.iter().find(|(other, _)| other == name).map(|(_, value)| value);
        let mut components = Vec::new();
        for member in &all.members {
            if member.role == Role::Group {
                let group = self.model.base(&member.ty).members()?;
                if group.members.iter().any(|member| find(&member.name).is_some()) {
                    components.extend(self.components(given, group, depth)?);
                }
            } else if let (Some(value), _) | (None, Presence::Default(value)) =
                (find(&member.name), &member.presence)
            {
                components.push((member.name.as_str(), self.value(value, &member.ty, depth)?));
            }
        }
        Some(components)
    }
}
