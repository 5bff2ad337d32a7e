//! Defaults and keys as values of the interpreter.

use alloc::vec::Vec;

use super::literal::literal;
use super::{Asn1Schema, Exporter, Placed};
use crate::calls::Ber;
use crate::codec::{Backend, Context, Encoder, Output};
use crate::dynamic::tables::Around;
use crate::dynamic::xml::Typed;
use crate::dynamic::{Value, constant, decode};
use crate::error::{Error, ErrorKind};
use crate::kept::Key;
use crate::options::Options;
use crate::spec::{Field, View, Wide};
use crate::types::Oid;
use crate::walk::{Encode, Inlined, value};

/// The type of the keys of an open type.
#[diagnostic::on_unimplemented(
    message = "keys of type `{Self}` cannot be exported",
    note = "derive `Asn1Schema` for the type of the keys"
)]
pub trait KeyValue {
    fn to_value<'e>(&self, x: &mut Exporter<'e>) -> Result<Option<Value<'e>>, Error>;
}

impl<T: Asn1Schema> KeyValue for T {
    fn to_value<'e>(&self, x: &mut Exporter<'e>) -> Result<Option<Value<'e>>, Error> {
        let placed = x.field::<T>(T::__SHAPE.field);
        Ok(x.interpreted(T::__SHAPE.field, placed, self)?.map(|key| match key {
            Value::Text(text) => literal(View::Text(&text), x.key),
            other => other,
        }))
    }
}

impl KeyValue for Key {
    fn to_value<'e>(&self, x: &mut Exporter<'e>) -> Result<Option<Value<'e>>, Error> {
        let oid = self.as_oid().and_then(|oid| Oid::from_arcs(Vec::from_iter(oid.arcs())).ok());
        let view = (self.as_bool().map(View::Boolean).or(self.as_str().map(View::Text)))
            .unwrap_or(View::Integer(self.as_integer().map_or(Wide::MAX, Wide::signed)));
        Ok(Some(oid.map_or_else(|| literal(view, x.key), Value::Oid)))
    }
}

impl<'e> Exporter<'e> {
    /// `value` as the interpreter decodes it. In the first pass there is nothing to decode with.
    pub(super) fn interpreted(
        &self,
        field: Field<'_>,
        placed: Placed,
        value: &impl Encode,
    ) -> Result<Option<Value<'e>>, Error> {
        let Some(tables) = self.earlier else { return Ok(None) };
        let options = Options::new();
        let mut output = Output::growing(&options, Ber::ID, Vec::new(), false);
        let end = {
            let mut e = Ber::encoder(&mut output);
            value::write_field::<_, _, _, Inlined>(value, &mut e, field).map(|()| e.finish())
        };
        let bytes = end.map(|end| output.take_vec(end)).map_err(|_| output.take_error(""))?;
        let cx = Context::new(&options, Ber::ID, &bytes);
        let value = decode::message::<Ber>(
            &cx,
            tables,
            Typed::inner(&placed.place, Default::default()),
            Around::NOTHING,
        );
        value.map(|(value, _)| Some(value)).map_err(|_| cx.take_error(""))
    }
}

/// `value`, if a blob can hold it.
pub(super) fn storable(value: Value<'_>) -> Result<Value<'_>, Error> {
    let text = "a default or key of a schema cannot hold kept bytes or a number beyond `i128`";
    let is_storable = constant::read(&constant::to_bytes(&value)).is_some();
    is_storable.then_some(value).ok_or(Error::whole(ErrorKind::Overflow, text))
}
