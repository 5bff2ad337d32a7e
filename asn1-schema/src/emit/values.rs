//! Values as Rust expressions.

use super::items::{is_alias, is_option, is_unit};
use super::storage::capacity;
use super::{Memory, Writer};
use crate::derived::{RustType, holder, padded};
use crate::model::{ComponentList, Kind, Number, Presence, Role, Type, TypeId, Value, float_of};
use crate::source::Span;

/// Why a conversion in the output cannot fail.
const CHECKED: &str = ".expect(\"checked on import\")";

pub(super) struct Expression {
    pub text: String,
    pub is_const: bool,
}

impl Expression {
    pub fn constant(text: String) -> Self {
        Self { text, is_const: true }
    }

    fn computed(text: String) -> Self {
        Self { text, is_const: false }
    }

    fn within(self, before: &str, after: &str) -> Self {
        Self { text: format!("{before}{}{after}", self.text), ..self }
    }

    fn joined(parts: Vec<Self>) -> Self {
        let is_const = parts.iter().all(|part| part.is_const);
        Self {
            text: parts.into_iter().map(|part| part.text).collect::<Vec<_>>().join(", "),
            is_const,
        }
    }
}

fn array(octets: &[u8]) -> String {
    format!(
        "[{}]",
        octets.iter().map(|octet| format!("{octet:#04x}")).collect::<Vec<_>>().join(", ")
    )
}

fn slice(octets: &[u8]) -> String {
    format!("b\"{}\".as_slice()", octets.escape_ascii())
}

fn real(real: f64) -> String {
    match real {
        f64::INFINITY => "f64::INFINITY".to_owned(),
        f64::NEG_INFINITY => "f64::NEG_INFINITY".to_owned(),
        _ if real.is_nan() => "f64::NAN".to_owned(),
        _ => format!("{real:?}"),
    }
}

/// Whether it is only the start of other identifiers, such as `{ iso }`.
pub(super) fn is_lone_arc(value: &Value, ty: &Type) -> bool {
    matches!((value, &ty.kind), (Value::Oid(arcs), Kind::Oid) if arcs.len() < 2)
}

impl Writer<'_> {
    /// A string-like value in static storage: its type, the expression, and its octets at most.
    pub(super) fn borrowed(
        &mut self,
        value: &Value,
        ty: &Type,
    ) -> Option<(&'static str, String, usize)> {
        Some(match (value, &ty.kind) {
            (Value::Text(text), Kind::String(string)) if string.is_legacy() => {
                ("&[u8]", format!("{text:?}.as_bytes()"), text.len())
            }
            (Value::Text(text), Kind::String(_)) => ("&str", format!("{text:?}"), text.len()),
            (Value::Octets(octets), _) => ("&[u8]", slice(octets), octets.len()),
            (Value::Bits(bits), _) => {
                let bits: asn1_core::BitString = padded(bits, ty).into_iter().collect();
                let expression = format!(
                    "{}::from_static(&{}, {})",
                    self.runtime("BitString"),
                    array(bits.as_bytes()),
                    bits.len()
                );
                ("BitString", expression, bits.as_bytes().len())
            }
            (Value::Oid(arcs), kind) => {
                let (name, literal) = if matches!(kind, Kind::Oid) {
                    ("Oid", "oid")
                } else {
                    ("RelativeOid", "relative_oid")
                };
                let dotted = arcs.iter().map(u128::to_string).collect::<Vec<_>>().join(".");
                let octets = arcs.iter().map(|arc| arc.max(&1).ilog2() as usize / 7 + 1).sum();
                (name, format!("{}!({dotted:?})", self.runtime(literal)), octets)
            }
            _ => return None,
        })
    }

    /// What the derive takes as a default without building a value of the field's type.
    pub(super) fn literal(&self, value: &Value, ty: &Type) -> Option<String> {
        match (value, holder(ty)) {
            (Value::Text(text), RustType::Text) if self.style.memory != Memory::Heapless => {
                Some(format!("{text:?}"))
            }
            (Value::Integer(number), RustType::Stored(_)) if self.style.memory == Memory::Owned => {
                Some(number.to_string())
            }
            _ => None,
        }
    }

    fn check_room(&mut self, needed: usize, ty: &Type, span: Span) {
        if self.style.memory == Memory::Heapless && needed as u64 > capacity(ty, self.style) {
            self.fail(span, "a value here is larger than the capacity");
        }
    }

    /// In an arena's types, a value behind a reference must be a constant.
    fn reference(&mut self, to: Expression, span: Span) -> Expression {
        if !to.is_const {
            self.fail(span, "a value here cannot be written with arena memory");
        }
        to.within("const { &", " }")
    }

    pub(super) fn value(&mut self, value: &Value, ty: &Type, span: Span) -> Expression {
        let memory = self.style.memory;
        match (value, holder(ty)) {
            (_, RustType::Named(id)) => self.named_value(value, id, span),
            (Value::Containing(value), RustType::Containing(inner)) => {
                self.value(value, inner, span).within(&(self.runtime("Containing") + "("), ")")
            }
            (Value::Encoded(der), _) if memory == Memory::Arena => {
                Expression::constant(format!("{}::__from_der({})", self.runtime("Any"), slice(der)))
            }
            (Value::Encoded(der), _) => {
                let bytes =
                    self.value(&Value::Octets(der.clone()), &Kind::OctetString.into(), span);
                let (any, rules) = (self.runtime("Any"), self.runtime("Der"));
                Expression::computed(format!(
                    "{any}::from_encoded::<{rules}>({}){CHECKED}",
                    bytes.text
                ))
            }
            (Value::Boolean(flag), _) => Expression::constant(flag.to_string()),
            (Value::Real(number), _) if ty.is_exact => {
                Expression::computed(format!("{}::from({})", self.runtime("Real"), real(number.0)))
            }
            (Value::ExactReal(exact), _) if ty.is_exact => Expression::computed(format!(
                "{:?}.parse::<{}>(){CHECKED}",
                exact.to_string(),
                self.runtime("Real")
            )),
            (Value::Real(number), _) => Expression::constant(real(number.0)),
            (Value::ExactReal(exact), _) => {
                self.has_rounded |= float_of(exact, ty.constraints.real_form()).is_none();
                Expression::constant(real(exact.to_f64().unwrap_or(0.0)))
            }
            (Value::Integer(number), RustType::Integer(primitive)) => {
                if !primitive.range().contains(*number) {
                    self.fail(
                        span,
                        &format!("the value {number} does not fit an `{}`", primitive.name()),
                    );
                }
                Expression::constant(number.to_string())
            }
            (Value::Integer(number), _) => match memory {
                Memory::Owned => {
                    let suffix = match number.signed().map(i32::try_from) {
                        Some(Ok(_)) => "",
                        Some(Err(_)) => "_i128",
                        None => "_u128",
                    };
                    Expression::computed(format!(
                        "{}::from({number}{suffix})",
                        self.runtime("Integer")
                    ))
                }
                Memory::Arena => Expression::constant(self.static_integer(*number)),
                Memory::Heapless => {
                    Expression::computed(self.static_integer(*number) + &self.to_heapless(ty))
                }
            },
            (Value::Bits(bits), RustType::Word(_)) => Expression::constant(format!(
                "0b{}",
                String::from_iter(bits.iter().map(|&bit| if bit { '1' } else { '0' }))
            )),
            (Value::Octets(octets), RustType::Array(_)) => Expression::constant(array(octets)),
            (Value::Text(text), RustType::Plain(time, _)) => {
                Expression::computed(format!("{text:?}.parse::<{}>(){CHECKED}", self.runtime(time)))
            }
            (Value::List(values), RustType::List(element)) => {
                self.check_room(values.len(), ty, span);
                let values = Expression::joined(
                    values.iter().map(|value| self.value(value, element, span)).collect(),
                );
                match (memory, values.text.is_empty()) {
                    (Memory::Owned, true) => {
                        Expression::constant(self.import("alloc::vec", "Vec") + "::new()")
                    }
                    (Memory::Owned, false) => Expression::computed(format!(
                        "{}::from([{}])",
                        self.import("alloc::vec", "Vec"),
                        values.text
                    )),
                    (Memory::Arena, _) => {
                        self.reference(values.within("[", "]"), span).within("", ".as_slice()")
                    }
                    (Memory::Heapless, true) => {
                        Expression::constant("heapless::Vec::new()".to_owned())
                    }
                    (Memory::Heapless, false) => {
                        Expression::computed(format!("heapless::Vec::from_iter([{}])", values.text))
                    }
                }
            }
            (_, holder) => {
                if is_lone_arc(value, ty) {
                    self.fail(span, "an object identifier needs two arcs to be encoded");
                }
                let Some((_, text, octets)) = self.borrowed(value, ty) else {
                    return Expression::constant("()".to_owned());
                };
                self.check_room(octets, ty, span);
                match (memory, holder) {
                    (Memory::Arena, _) => Expression::constant(text),
                    (Memory::Owned, RustType::Stored(_)) => {
                        Expression::computed(text + ".to_owned_storage()")
                    }
                    (Memory::Heapless, RustType::Stored(_)) => {
                        Expression::computed(text + &self.to_heapless(ty))
                    }
                    (Memory::Owned, _) => {
                        Expression::computed(format!("<{}>::from({text})", self.rust_type(ty)))
                    }
                    (Memory::Heapless, _) => Expression::computed(format!(
                        "<{}>::try_from({text}){CHECKED}",
                        self.rust_type(ty)
                    )),
                }
            }
        }
    }

    fn to_heapless(&self, ty: &Type) -> String {
        format!(".to_storage::<heapless::Vec<u8, {}>>(){CHECKED}", capacity(ty, self.style))
    }

    /// A value for member `index` of `owner`, behind a pointer if that is.
    pub(super) fn part_value(
        &mut self,
        owner: TypeId,
        index: usize,
        value: &Value,
        ty: &Type,
        span: Span,
    ) -> Expression {
        let plain = self.value(value, ty, span);
        match self.style.memory {
            _ if !self.layout.is_boxed(owner, index) => plain,
            Memory::Arena => self.reference(plain, span),
            _ => Expression::computed(format!(
                "{}::new({})",
                self.import("alloc::boxed", "Box"),
                plain.text
            )),
        }
    }

    fn named_value(&mut self, value: &Value, id: TypeId, span: Span) -> Expression {
        let (ty, names) = (&self.model[id].ty, &self.names.parts[id.0]);
        if is_alias(ty) {
            return self.value(value, ty, span);
        }
        let path = self.path(id);
        let position = match (value, &ty.kind) {
            (Value::Sequence(given), Kind::Sequence(all) | Kind::Set(all)) => {
                return self.fields(given, id, all, span).within(&format!("{path} {{ "), " }");
            }
            (Value::Choice(name, value), Kind::Choice(all)) => {
                match all.members.iter().enumerate().find(|(_, member)| member.name == *name) {
                    Some((index, member)) if !is_unit(&member.ty) => {
                        return self
                            .part_value(id, index, value, &member.ty, span)
                            .within(&format!("{path}::{}(", names[index]), ")");
                    }
                    found => found.map(|(index, _)| index),
                }
            }
            (Value::Open(key, value), Kind::Table(table)) => {
                let (index, row) = table.row(key).expect("a DEFAULT without a row is dropped");
                return self
                    .part_value(id, index, value, &row.ty, span)
                    .within(&format!("{path}::{}(", names[index]), ")");
            }
            (Value::Encoded(_), Kind::Table(_)) => {
                return self
                    .value(value, &Kind::Any.into(), span)
                    .within(&format!("{path}::{}(", self.names.unknowns[id.0]), ")");
            }
            _ => self.names.values[id.0].get(value).copied(),
        };
        match position {
            Some(index) => Expression::constant(format!("{path}::{}", names[index])),
            None => self.value(value, ty, span).within(&format!("{path}("), ")"),
        }
    }

    fn fields(
        &mut self,
        given: &[(String, Value)],
        id: TypeId,
        all: &ComponentList,
        span: Span,
    ) -> Expression {
        let find =
            |name: &str| given.iter().find(|(given, _)| given == name).map(|(_, value)| value);
        let whole = Value::Sequence(given.to_vec());
        let mut fields = Vec::new();
        for (index, member) in all.members.iter().enumerate() {
            let group =
                self.model.base(&member.ty).members().filter(|_| member.role == Role::Group);
            let value = match (group, &member.presence) {
                (Some(group), _) => group
                    .members
                    .iter()
                    .any(|member| find(&member.name).is_some())
                    .then_some(&whole),
                (None, Presence::Default(default)) => find(&member.name).or(Some(default)),
                (None, _) => find(&member.name),
            };
            let field = match value.map(|value| self.part_value(id, index, value, &member.ty, span))
            {
                Some(value) if is_option(member) => {
                    value.within(&(self.import("core::option::Option", "Some") + "("), ")")
                }
                Some(value) => value,
                None => Expression::constant(self.import("core::option::Option", "None")),
            };
            fields.push(field.within(&format!("{}: ", self.names.parts[id.0][index]), ""));
        }
        fields.extend(self.hidden_fields(id, all).into_iter().map(Expression::constant));
        Expression::joined(fields)
    }

    fn static_integer(&mut self, number: Number) -> String {
        let integer = match number {
            Number::Natural(number) => asn1_core::Integer::from(number),
            _ => asn1_core::Integer::from(number.signed().unwrap_or(0)),
        };
        format!("{}::from_static(&{})", self.runtime("Integer"), array(integer.as_bytes()))
    }
}
