//! How often each definition occurs in messages.

use asn1_core::dynamic::Value;

use crate::model::{ComponentList, Kind, Model, Presence, Role, Row, Type, TypeId};

impl Model {
    /// Adds to `counts` how many times a decoder visits each definition for a `message` of the type
    /// `root`. A component that has its DEFAULT is not sent, and does not count.
    pub fn count_visits(&self, root: TypeId, message: &Value<'_>, counts: &mut [u64]) {
        Counter { model: self, counts }.visit(&Kind::Reference(root).into(), message, None);
    }
}

struct Counter<'m> {
    model: &'m Model,
    counts: &'m mut [u64],
}

impl Counter<'_> {
    fn visit(&mut self, ty: &Type, value: &Value<'_>, key: Option<&Value<'_>>) {
        let model = self.model;
        for layer in model.layers(ty) {
            if let Kind::Reference(id) = layer.kind {
                self.counts[id.index()] += 1;
            }
        }
        match (model.base(ty), value) {
            (Kind::Sequence(all) | Kind::Set(all) | Kind::Choice(all), _) => {
                self.members(all, value)
            }
            (Kind::List { element, .. }, Value::List(values)) => {
                values.iter().for_each(|value| self.visit(element, value, key));
            }
            (Kind::Containing { inner, .. }, Value::Containing(value)) => {
                self.visit(inner, value, key);
            }
            (Kind::Table(table), Value::Open(name, value)) => {
                // A key that is not beside its open type is not followed: the type's name stands in.
                let is_it = |row: &&Row| match key {
                    Some(key) => {
                        model.interpreted(&row.key, &table.key).is_ok_and(|own| own == *key)
                    }
                    None => model.type_name(&row.ty) == *name,
                };
                if let Some(row) = table.rows.iter().find(is_it) {
                    self.visit(&row.ty, value, None);
                }
            }
            _ => {}
        }
    }

    fn members(&mut self, all: &ComponentList, whole: &Value<'_>) {
        let model = self.model;
        for member in &all.members {
            let value = match model.base(&member.ty).members() {
                Some(group) if member.role == Role::Group => group
                    .members
                    .iter()
                    .any(|each| whole.get(&each.name).is_some())
                    .then_some(whole),
                _ => whole.get(&member.name),
            };
            let is_sent = |value: &&Value<'_>| match &member.presence {
                Presence::Default(default) => {
                    model.interpreted(default, &member.ty).ok().as_ref() != Some(value)
                }
                _ => true,
            };
            if let Some(value) = value.filter(is_sent) {
                self.visit(&member.ty, value, member.sibling_key().and_then(|key| whole.get(key)));
            }
        }
    }
}
