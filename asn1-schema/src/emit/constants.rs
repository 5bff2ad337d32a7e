//! Value assignments as constants.

use super::values::{Expression, is_lone_arc};
use super::{Writer, docs, names};
use crate::derived::{Primitive, RustType, holder};
use crate::model::{Constant, Type, Value};
use crate::source::Span;

impl Writer<'_> {
    /// The Rust type of `ty`, and `value` as one.
    fn typed(&mut self, value: &Value, ty: &Type, span: Span) -> (String, Expression) {
        (self.rust_type(ty).replace("'a", "'static"), self.value(value, ty, span))
    }

    pub(super) fn constants(&mut self) {
        let mut space = self.names.namespace(self.module);
        let mut constants: Vec<_> = self
            .model
            .constants
            .iter()
            .filter(|constant| constant.module == self.module)
            .filter(|constant| self.model.untyped(&constant.value, &constant.ty).is_none())
            .collect();
        constants.sort_by_key(|constant| constant.span);
        for Constant { name, docs, ty, value, span, .. } in constants {
            let base = self.model.layers(ty).last().unwrap_or(ty);
            let (rust_type, expression) = match (value, holder(base)) {
                _ if is_lone_arc(value, base) => continue,
                // With arena or heapless memory, not every value of an open type can be written.
                _ if !value.is_known() => {
                    let Some(written) = self.attempt(|this| Some(this.typed(value, ty, *span)))
                    else {
                        continue;
                    };
                    written
                }
                (Value::Integer(number), RustType::Stored(_)) => (
                    Primitive::holding(*number, *number, true, 64)
                        .map_or("u128".to_owned(), Primitive::name),
                    Expression::constant(number.to_string()),
                ),
                (_, RustType::Bytes | RustType::Text | RustType::Stored(_)) => {
                    match self.borrowed(value, base) {
                        Some((slice @ ("&str" | "&[u8]"), text, _)) => {
                            (slice.to_owned(), Expression::constant(text))
                        }
                        Some((stored, text, _)) => {
                            (self.runtime(stored) + "<&[u8]>", Expression::constant(text))
                        }
                        None => continue,
                    }
                }
                _ => self.typed(value, ty, *span),
            };
            let (docs, text) = (docs::of(docs, ty), expression.text);
            self.items.push(if expression.is_const {
                format!(
                    "{docs} pub const {}: {rust_type} = {text};",
                    space.claim(names::shouting(name))
                )
            } else {
                format!(
                    "{docs} pub fn {}() -> {rust_type} {{ {text} }}",
                    space.claim(names::snake(name))
                )
            });
        }
    }
}
