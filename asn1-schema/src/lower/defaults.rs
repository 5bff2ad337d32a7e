//! Gives the values of open types in DEFAULTs and constants their rows, or else their encodings.

use asn1_core::__private::builder::FIELDS;
use asn1_core::{BitString, Der};

use crate::model::{
    ComponentList, Constant, KeyPath, Kind, MemberId, Model, Presence, Row, Type, Value,
};

/// How deep such values may lie in each other through the DEFAULTs that they leave out.
const ROUNDS: usize = 4;

/// The values of the SEQUENCEs, SETs and CHOICEs around a value, outermost first.
type Around<'v> = Vec<(&'v Value, &'v ComponentList)>;

impl Model {
    /// Replaces each [`Value::Typed`] that it can, and drops the DEFAULTs that keep one.
    pub(crate) fn bind_typed_values(&mut self) {
        let mut keyed = Vec::new();
        for owner in self.ids() {
            let members = self.definitions[owner.0].ty.kind.members_mut();
            for (index, member) in members.into_iter().flat_map(|it| &mut it.members).enumerate() {
                keyed.extend(member.keyed_defaults.pop().map(|value| ((owner, index), value)));
            }
        }
        self.bind_defaults();
        self.drop_untyped_defaults();
        for (place, value) in keyed {
            self.bind_keyed_default(place, &value);
        }
        for index in 0..self.constants.len() {
            for _ in 0..ROUNDS {
                let Constant { ty, value, .. } = &self.constants[index];
                if value.typed_parts().is_empty() {
                    break;
                }
                self.constants[index].value = self.bound(value, ty, None, &Vec::new());
            }
        }
    }

    /// Gives the open type at `place` the DEFAULT `value` under each key whose type has it.
    fn bind_keyed_default(&mut self, place @ (owner, index): MemberId, value: &Value) {
        let mut member = self.members_of(owner)[index].clone();
        if let (Value::Typed(own, inner), Kind::Table(table)) = (value, self.base(&member.ty)) {
            let all = table.rows.iter().filter_map(|row| self.in_row(inner, own, row));
            member.keyed_defaults = all.collect();
        }
        self.set_member(place, member);
        self.drop_untyped_defaults_of(owner);
    }

    /// `value`, which is written with the type `own`, as one of `row` if that has it.
    fn in_row(&self, value: &Value, own: &Type, row: &Row) -> Option<Value> {
        let is_written_alike = own.kind == row.ty.kind && own.constraints == row.ty.constraints;
        let value = (is_written_alike || self.is_same_type(own, &row.ty))
            .then(|| self.bound(value, &row.ty, None, &Vec::new()))?;
        (is_written_alike || self.in_der(&value, &row.ty).is_some())
            .then(|| Value::Open(row.key.clone().into(), value.into()))
    }

    fn bind_defaults(&mut self) {
        for _ in 0..ROUNDS {
            let mut changed = Vec::new();
            for owner in self.ids() {
                for (index, member) in self.members_of(owner).iter().enumerate() {
                    let Presence::Default(value) = &member.presence else { continue };
                    let bound = (!value.is_known())
                        .then(|| self.bound(value, &member.ty, None, &Vec::new()));
                    if let Some(bound) = bound.filter(|bound| bound != value) {
                        let mut member = member.clone();
                        member.presence = Presence::Default(bound);
                        changed.push(((owner, index), member));
                    }
                }
            }
            if changed.is_empty() {
                return;
            }
            changed.into_iter().for_each(|(place, member)| self.set_member(place, member));
        }
    }

    fn bound<'v>(
        &'v self,
        value: &'v Value,
        ty: &'v Type,
        key: Option<&Value>,
        around: &Around<'v>,
    ) -> Value {
        let member = |all: &'v ComponentList, name: &str, inner: &'v Value| {
            let Some(member) = self.flattened(all).find(|it| it.name == name) else {
                return inner.clone();
            };
            let around = [&around[..], &[(value, all)]].concat();
            self.bound(inner, &member.ty, self.key(&member.defined_by, &around).as_ref(), &around)
        };
        let encoded = |value: &Value| match value {
            Value::Typed(own, inner) => {
                self.in_der(&self.bound(inner, own, None, &Vec::new()), own)
            }
            _ => None,
        };
        let or_as_it_is = |bound: Option<Value>| bound.unwrap_or_else(|| value.clone());
        match (value, self.base(ty)) {
            (Value::Typed(..), Kind::Any) => or_as_it_is(encoded(value).map(Value::Encoded)),
            (Value::Typed(own, inner), Kind::Table(table)) => {
                or_as_it_is(match key.map(|key| table.row(key)) {
                    _ if table.is_keyless() => {
                        table.rows.iter().find_map(|row| self.in_row(inner, own, row))
                    }
                    Some(Some((_, row))) => self.in_row(inner, own, row),
                    Some(None) if table.extensible => encoded(value).map(Value::Encoded),
                    _ => None,
                })
            }
            // These have become plain strings, since the type inside is not known.
            (Value::Containing(inner), Kind::OctetString) => {
                or_as_it_is(encoded(inner).map(Value::Octets))
            }
            (Value::Containing(inner), Kind::BitString(_)) => {
                let bits = encoded(inner).and_then(|der| {
                    let len = der.len() * 8;
                    <BitString>::new(der, len).ok()
                });
                or_as_it_is(bits.map(|bits| Value::Bits(bits.iter().collect())))
            }
            (Value::Open(key, inner), Kind::Table(table)) => match table.row(key) {
                Some((_, row)) => {
                    Value::Open(key.clone(), self.bound(inner, &row.ty, None, &Vec::new()).into())
                }
                None => value.clone(),
            },
            (Value::Containing(inner), Kind::Containing { inner: ty, .. }) => {
                Value::Containing(self.bound(inner, ty, key, around).into())
            }
            (Value::List(values), Kind::List { element, .. }) => {
                Value::List(values.iter().map(|it| self.bound(it, element, key, around)).collect())
            }
            (Value::Choice(name, inner), Kind::Choice(all)) => {
                Value::Choice(name.clone(), member(all, name, inner).into())
            }
            (Value::Sequence(given), Kind::Sequence(all) | Kind::Set(all)) => Value::Sequence(
                given
                    .iter()
                    .map(|(name, inner)| (name.clone(), member(all, name, inner)))
                    .collect(),
            ),
            _ => value.clone(),
        }
    }

    /// The key that `paths` lead to from the innermost of the values `around`.
    fn key(&self, paths: &[KeyPath], around: &Around<'_>) -> Option<Value> {
        let follow = |(path, field): (&KeyPath, &str)| {
            let (mut value, all) = *around.iter().nth_back(path.up)?;
            let mut members = Some(all);
            for name in &path.names {
                let member = self.flattened(members?).find(|it| it.name == *name)?;
                let given = match value {
                    Value::Sequence(all) => all.iter().find(|it| it.0 == *name).map(|it| &it.1),
                    Value::Choice(chosen, inner) if chosen == name => Some(&**inner),
                    _ => None,
                };
                value = match (given, &member.presence) {
                    (Some(value), _) | (None, Presence::Default(value)) => value,
                    _ => return None,
                };
                members = self.base(&member.ty).members();
            }
            Some((field.to_owned(), value.clone()))
        };
        let mut keys = paths.iter().zip(FIELDS).map(follow).collect::<Option<Vec<_>>>()?;
        if keys.len() > 1 { Some(Value::Sequence(keys)) } else { keys.pop().map(|(_, key)| key) }
    }

    fn in_der(&self, value: &Value, ty: &Type) -> Option<Vec<u8>> {
        // Unlike those of the model, the tags of a type that is written in a value are as written.
        let mut tagged = ty.clone();
        tagged.visit_mut(&mut |part| {
            let is_untagged = self.is_untagged(&part.kind);
            part.tags.last_mut().into_iter().for_each(|tag| tag.explicit |= is_untagged);
        });
        let schema = self.lowered([("M", "T", &tagged)]).ok()?;
        schema.get("T")?.encode::<Der>(&self.interpreted(value, ty).ok()?).ok()
    }
}
