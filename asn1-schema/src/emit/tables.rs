//! Open types as enums, with a key on each variant.

use super::items::is_alias;
use super::print::attribute;
use super::{Writer, attributes, docs};
use crate::derived::{RustType, holder};
use crate::model::{Kind, Model, Row, Table, Type, TypeId, Value};

/// The type of the keys, if the runtime's `Key` stands in for it. That costs nothing to make,
/// where an owned `Oid` or `Integer` would be built for each comparison.
pub(super) fn plain_key<'a>(model: &'a Model, key: &'a Type) -> Option<&'a Type> {
    let is_passed =
        |layer: &&Type| matches!(layer.kind, Kind::Reference(id) if is_alias(&model[id].ty));
    let key = model.layers(key).find(|layer| !is_passed(layer))?;
    matches!(holder(key), RustType::Stored("Oid" | "Integer") | RustType::Text).then_some(key)
}

/// The type of each of the table's keys.
pub(super) fn key_types(table: &Table) -> Vec<&Type> {
    table
        .key
        .kind
        .members()
        .map_or(vec![&table.key], |all| all.members.iter().map(|it| &it.ty).collect())
}

/// The value of each of them in `row`.
pub(super) fn key_values<'r>(table: &Table, row: &'r Row) -> Vec<&'r Value> {
    match &row.key {
        Value::Sequence(keys) if table.key.kind.members().is_some() => {
            keys.iter().map(|(_, key)| key).collect()
        }
        only => vec![only],
    }
}

/// A tuple of `parts`, or the only one.
pub(super) fn tuple(mut parts: Vec<String>) -> String {
    if parts.len() == 1 { parts.remove(0) } else { format!("({})", parts.join(", ")) }
}

impl Writer<'_> {
    pub(super) fn open(&mut self, id: TypeId, table: &Table) -> String {
        let (model, keys) = (self.model, key_types(table));
        if keys.iter().all(|key| plain_key(model, key).is_some()) {
            return "open".to_owned();
        }
        let spelt = |key| {
            if plain_key(model, key).is_some() { self.runtime("Key") } else { self.rust_type(key) }
        };
        let key_type = tuple(keys.into_iter().map(spelt).collect());
        if key_type.contains("'a") && self.lifetime(id).is_empty() {
            let message = "with arena memory a key of this type needs an extensible object set";
            self.fail(self.model[id].span, message);
        }
        format!("open = {key_type}")
    }

    fn key(&mut self, id: TypeId, ty: &Type, key: &Value, is_alone: bool) -> String {
        match (key, plain_key(self.model, ty)) {
            (Value::Integer(number), Some(_)) => {
                if number.signed().is_none() {
                    self.fail(
                        self.model[id].span,
                        "a key of an unbounded INTEGER must fit an `i128`",
                    );
                }
                number.to_string()
            }
            (_, Some(plain)) => {
                self.borrowed(key, plain).map(|(_, text, _)| text).unwrap_or_default()
            }
            // The derive takes a bare array for several keys.
            (Value::Octets(_), None) if is_alone && matches!(holder(ty), RustType::Array(_)) => {
                format!("[{}]", self.value(key, ty, self.model[id].span).text)
            }
            (_, None) => self.value(key, ty, self.model[id].span).text,
        }
    }

    pub(super) fn rows(&mut self, id: TypeId, table: &Table) -> String {
        let mut variants = String::new();
        for (index, row) in table.rows.iter().enumerate() {
            let (types, values) = (key_types(table), key_values(table, row));
            let keys =
                types.iter().zip(values).map(|(ty, key)| self.key(id, ty, key, types.len() == 1));
            let mut said = vec![format!("key = {}", tuple(keys.collect()))];
            said.extend(attributes::of(&row.ty, self.style.memory));
            said.extend(row.ty.xml_name.iter().map(|name| format!("xml_name = {name:?}")));
            let variant = self.variant(id, index, &row.ty);
            variants += &format!("{} {} {variant},", docs::of(&[], &row.ty), attribute(&said));
        }
        if table.extensible {
            variants += &self.unknown_variant(id, "Any");
        }
        variants
    }
}
