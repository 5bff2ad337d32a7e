//! `Type : value` where the schema does not tell the type (X.681 14.8). It is kept encoded.

use asn1_core::dynamic::{self, Schema, Value};
use asn1_core::{Any, Error, Rules};

use super::{Misread, Read, Walk};
use crate::model::{Kind, Model, Type, TypeId};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::TypeKind;

/// Encodes a value, so that it can stand in an open type.
pub type Keeper = fn(&dynamic::Type<'_>, &Value<'_>) -> Result<Any, Error>;

/// The [`Keeper`] for the binary rules `R`.
pub fn keep<R: Rules>(ty: &dynamic::Type<'_>, value: &Value<'_>) -> Result<Any, Error> {
    Any::from_encoded::<R>(ty.encode::<R>(value)?)
}

/// A type that a message can name.
pub(super) enum WrittenType {
    Named(String, Span),
    /// One that holds no other, and has no tags, constraints or names of its own.
    Builtin(Box<Type>),
}

impl WrittenType {
    pub(super) fn parse(parser: &mut Parser<'_>) -> Read<Self> {
        let written = parser.ty()?;
        let kind = match &*written.kind {
            TypeKind::Reference(reference) => {
                let module = reference.module.as_ref().map(|module| format!("{}.", module.text));
                let name = module.unwrap_or_default() + &reference.name.text;
                return Ok(Self::Named(name, written.span));
            }
            TypeKind::Plain(kind) => kind.clone(),
            TypeKind::Integer(names) if names.is_empty() => Kind::Integer(Vec::new()),
            TypeKind::BitString(names) if names.is_empty() => Kind::BitString(Vec::new()),
            _ => return Err(Misread::new(written.span, "expected the name of a type")),
        };
        Ok(Self::Builtin(Box::new(kind.into())))
    }
}

fn misread(span: Span, error: &crate::Error) -> Misread {
    Misread::new(span, error.diagnostics()[0].message())
}

impl<'m> Walk<'_, 'm> {
    pub(super) fn typed(&mut self) -> Read<Value<'m>> {
        let (start, written) = (self.span(), WrittenType::parse(&mut self.parser)?);
        self.parser.expect(":")?;
        match written {
            WrittenType::Builtin(ty) => {
                let schema = self.model.lowered([("M", "T", &*ty)]);
                let value = self.builtin(&ty)?;
                self.encoded(&schema.map_err(|it| misread(start, &it))?, "T", &value, start)
            }
            WrittenType::Named(name, _) => {
                let (model, schema, id) = self.find(&name).map_err(|it| misread(start, &it))?;
                let outer = std::mem::replace(&mut self.model, model);
                let value = self.value(&model[id].ty)?;
                self.model = outer;
                self.encoded(schema, &name, &value, start)
            }
        }
    }

    /// The type `name`, whether or not the type of the messages reaches it.
    fn find(&self, name: &str) -> Result<(&'m Model, &'m Schema, TypeId), crate::Error> {
        let own = self.reader.notation;
        if let Ok(id) = own.model.find(name) {
            return Ok((&own.model, &own.schema, id));
        }
        let whole = own.whole.get_or_init(|| own.unrooted.load_with_model());
        let (model, schema) = whole.as_ref().map_err(Clone::clone)?;
        Ok((model, schema, model.find(name)?))
    }

    fn encoded(
        &mut self,
        schema: &Schema,
        name: &str,
        value: &Value<'_>,
        start: Span,
    ) -> Read<Value<'m>> {
        let ty = schema.get(name).expect("a schema has the types of its model");
        let any = (self.reader.keeper)(&ty.options(self.reader.options), value);
        let any = any.map_err(|error| {
            let inside = error.path().strip_prefix(ty.name()).unwrap_or_default().to_owned();
            let mistake = Misread::new(start, error.reason().to_string()).inside(inside);
            Misread { kind: error.kind(), ..mistake }
        })?;
        self.charge(any.as_bytes().len()).map(|()| Value::Any(any))
    }
}
