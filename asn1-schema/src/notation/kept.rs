//! What was kept encoded, and is written as `_encoded`.

use asn1_core::dynamic::Value;
use asn1_core::dynamic::written::{Encoded, KeptKind};

use super::{Misread, Read, Walk};
use crate::model::{ComponentList, Enumeration, Role};
use crate::syntax::Lexeme;

pub(super) const NAME: &str = "_encoded";

impl<'m> Walk<'_, 'm> {
    /// Reads `_encoded : { .. }`.
    pub(super) fn kept(&mut self, place: KeptKind) -> Read<Value<'m>> {
        self.parser.bump();
        self.parser.expect(":")?;
        self.fields(place)
    }

    /// Reads the component `_encoded { .. }`.
    pub(super) fn additions(&mut self, all: &ComponentList) -> Read<Value<'m>> {
        self.parser.bump();
        let known = all.members.iter().filter(|member| member.role != Role::Root).count();
        self.fields(KeptKind::Additions { known: known as u16 })
    }

    /// Reads the component `rest`.
    pub(super) fn rest(&mut self) -> Read<Value<'m>> {
        self.parser.bump();
        if &*self.parser.peek(0).text == NAME {
            return self.kept(KeptKind::Rest);
        }
        let (octets, _) = self.parser.bits()?;
        self.charge(octets.len()).map(|()| Value::Rest(asn1_core::Rest::new(octets)))
    }

    pub(super) fn newer_item(&mut self, all: &Enumeration, additions: usize) -> Read<Value<'m>> {
        let (start, value) = (self.span(), self.kept(KeptKind::Item)?);
        if let Value::UnknownItem(item) = &value
            && (item.index().is_some_and(|index| index < additions as u64)
                || all.items().any(|known| item.number().map(i128::from) == Some(known.number)))
        {
            return Err(Misread::new(start, "the type has an identifier for this item"));
        }
        Ok(value)
    }

    fn fields(&mut self, place: KeptKind) -> Read<Value<'m>> {
        let (start, mut encoded) = (self.span(), Encoded::default());
        self.braces(|this| {
            let name = this.parser.name(Lexeme::Identifier, "a field of `_encoded`")?;
            let token = this.parser.peek(0);
            this.charge(token.text.len())?;
            let set = match token.kind {
                _ if &*name.text == "hex" => encoded.set_hex(this.parser.bits()?.0),
                Lexeme::Text | Lexeme::Binary | Lexeme::Word => {
                    encoded.set(&name.text, &this.parser.bump().text)
                }
                _ => encoded.set(&name.text, &this.digits(false)?),
            };
            set.map_err(|text| Misread::new(name.span, text))
        })?;
        encoded.value(place, &self.reader.options, self.depth).map_err(|error| Misread {
            kind: error.kind(),
            ..Misread::new(start, error.reason().to_string())
        })
    }
}
