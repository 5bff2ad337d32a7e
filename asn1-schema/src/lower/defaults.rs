//! Gives the values of open types in DEFAULTs and constants their rows, or else their encodings.

use asn1_core::__private::builder::FIELDS;
use asn1_core::Der;

use crate::model::{ComponentList, Constant, KeyPath, Kind, Model, Presence, Type, Value};

/// How deep such values may lie in each other through the DEFAULTs that they leave out.
const ROUNDS: usize = 4;

/// The values of the SEQUENCEs, SETs and CHOICEs around a value, outermost first.
type Around<'v> = Vec<(&'v Value, &'v ComponentList)>;

impl Model {
    /// Replaces each [`Value::Typed`] that it can.
    pub(crate) fn bind_typed_values(&mut self) {
        self.bind_defaults();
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
        match (value, self.base(ty)) {
            (Value::Typed(own, inner), Kind::Any) => {
                let inner = self.bound(inner, own, None, &Vec::new());
                self.in_der(&inner, own).map_or_else(|| value.clone(), Value::Encoded)
            }
            (Value::Typed(own, inner), Kind::Table(table)) => {
                let mut rows = table.rows.iter().filter(|row| row.ty == **own);
                match rows.find(|row| table.is_keyless() || Some(&row.key) == key) {
                    Some(row) => Value::Open(row.key.clone().into(), inner.clone()),
                    None => value.clone(),
                }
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
        // The tags of a type that is written in a value are not settled.
        let schema = self.lowered([("M", "T", ty)]).ok().filter(|_| ty.tags.is_empty())?;
        schema.get("T")?.encode::<Der>(&self.interpreted(value, ty).ok()?).ok()
    }
}
