//! Open types as enums, with a key on each variant.

use super::items::is_alias;
use super::print::attribute;
use super::{Writer, attributes, docs};
use crate::derived::{Holder, holder};
use crate::model::{Kind, Model, Table, Type, TypeId, Value};

/// The type of the keys, if the runtime's `Key` stands in for it. That costs nothing to make,
/// where an owned `Oid` or `Integer` would be built for each comparison.
fn plain_key<'a>(model: &'a Model, table: &'a Table) -> Option<&'a Type> {
    let is_passed =
        |layer: &&Type| matches!(layer.kind, Kind::Reference(id) if is_alias(&model[id].ty));
    let key = model.layers(&table.key).find(|layer| !is_passed(layer))?;
    matches!(holder(key), Holder::Stored("Oid" | "Integer") | Holder::Text).then_some(key)
}

impl Writer<'_> {
    pub(super) fn open(&mut self, id: TypeId, table: &Table) -> String {
        if plain_key(self.model, table).is_some() {
            return "open".to_owned();
        }
        let key_type = self.rust_type(&table.key);
        if key_type.contains("'a") && self.lifetime(id).is_empty() {
            let message = "with arena memory a key of this type needs an extensible object set";
            self.fail(self.model[id].span, message);
        }
        format!("open = {key_type}")
    }

    fn key(&mut self, id: TypeId, table: &Table, key: &Value) -> String {
        match (key, plain_key(self.model, table)) {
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
            (Value::Octets(_), None) if matches!(holder(&table.key), Holder::Array(_)) => {
                format!("[{}]", self.value(key, &table.key, self.model[id].span).text)
            }
            (_, None) => self.value(key, &table.key, self.model[id].span).text,
        }
    }

    pub(super) fn rows(&mut self, id: TypeId, table: &Table) -> String {
        let mut variants = String::new();
        for (index, row) in table.rows.iter().enumerate() {
            let mut said = vec![format!("key = {}", self.key(id, table, &row.key))];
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
