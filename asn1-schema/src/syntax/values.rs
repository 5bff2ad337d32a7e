//! Values and references (X.680 14, 17.7; X.681 15; X.683 9).

use std::rc::Rc;

use super::ast::{Reference, Setting, TypeKind, Value, ValueKind};
use super::{Fault, Lexeme, Parsed, Parser};
use crate::model::Number;

fn keyword_value(word: &str) -> Option<ValueKind> {
    Some(match word {
        "TRUE" => ValueKind::Boolean(true),
        "FALSE" => ValueKind::Boolean(false),
        "NULL" => ValueKind::Null,
        "PLUS-INFINITY" => ValueKind::Real(f64::INFINITY),
        "MINUS-INFINITY" => ValueKind::Real(f64::NEG_INFINITY),
        "NOT-A-NUMBER" => ValueKind::Real(f64::NAN),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn value(&mut self) -> Parsed<Value> {
        let start = self.at;
        let kind = self.nested(Self::value_kind)?;
        Ok(Value { span: self.span_since(start), kind })
    }

    /// Whether `Module.value` is next.
    pub fn sees_external_value(&self) -> bool {
        self.sees_at(1, ".") && self.peek(2).kind == Lexeme::Identifier
    }

    fn value_kind(&mut self) -> Parsed<ValueKind> {
        let token = self.peek(0);
        match token.kind {
            Lexeme::Number | Lexeme::Real => self.number(""),
            Lexeme::Symbol if self.eat("-") => self.number("-"),
            Lexeme::Symbol if self.sees("{") => Ok(ValueKind::Block(self.bracketed("{", "}")?)),
            Lexeme::Text => Ok(ValueKind::Text(self.bump().text.clone())),
            Lexeme::Binary | Lexeme::Hex => {
                let (octets, len) = self.bits()?;
                let is_set = |bit: usize| octets[bit / 8] << (bit % 8) >= 0x80;
                Ok(ValueKind::Bits((0..len).map(is_set).collect()))
            }
            Lexeme::Identifier if self.sees_at(1, ":") => {
                let name = self.any_name("an alternative")?;
                self.bump();
                Ok(ValueKind::Choice(name, Box::new(self.value()?)))
            }
            Lexeme::Identifier => self.referenced_value(),
            Lexeme::Word if self.sees_external_value() => self.referenced_value(),
            Lexeme::Word if self.eat("CONTAINING") => {
                Ok(ValueKind::Containing(Box::new(self.value()?)))
            }
            Lexeme::Word => {
                if let Some(kind) = keyword_value(&token.text).filter(|_| !self.sees_at(1, ":")) {
                    self.bump();
                    return Ok(kind);
                }
                let not_a_value = self.expected("a value");
                let Some(ty) = self.ty().ok().filter(|_| self.eat(":")) else {
                    return Err(not_a_value);
                };
                Ok(ValueKind::Open(ty, Box::new(self.value()?)))
            }
            _ => Err(self.expected("a value")),
        }
    }

    /// A reference, or `object.&Type : value`.
    fn referenced_value(&mut self) -> Parsed<ValueKind> {
        let (start, reference) = (self.at, self.reference()?);
        if reference.has_capital_field() && self.sees(":") {
            let ty = self.constrained(start, TypeKind::Reference(reference))?;
            self.bump();
            return Ok(ValueKind::Open(ty, Box::new(self.value()?)));
        }
        Ok(ValueKind::Reference(reference.into()))
    }

    /// Reads `'..'B` or `'..'H`: see [`Token::bits`](super::Token::bits).
    pub fn bits(&mut self) -> Parsed<(Vec<u8>, usize)> {
        let bits = self.peek(0).bits().ok_or_else(|| self.expected("hex digits such as '1F'H"))?;
        self.bump();
        Ok(bits)
    }

    fn number(&mut self, sign: &str) -> Parsed<ValueKind> {
        let token = self.peek(0);
        let text = format!("{sign}{}", token.text);
        let kind = match token.kind {
            // X.680 19.2: only a REAL has a minus zero.
            Lexeme::Number if text == "-0" => Some(ValueKind::Real(-0.0)),
            Lexeme::Number if sign.is_empty() => {
                text.parse().ok().map(Number::Natural).map(ValueKind::Integer)
            }
            Lexeme::Number => text.parse::<i128>().ok().map(Number::from).map(ValueKind::Integer),
            Lexeme::Real => {
                let is_finite = text.parse().is_ok_and(f64::is_finite);
                text.parse().ok().filter(|_| is_finite).map(ValueKind::Decimal)
            }
            _ => return Err(self.expected("a number")),
        };
        self.bump();
        kind.ok_or_else(|| {
            Fault::new(
                token.span,
                "this number is too large: integers have 128 bits, reals 64 bits",
            )
        })
    }

    /// A type or a value, whichever comes. A lone `NULL` is returned as the type.
    pub fn setting(&mut self) -> Parsed<Setting> {
        let token = self.peek(0);
        let is_type = match token.kind {
            Lexeme::Word => {
                self.sees("NULL")
                    || !(keyword_value(&token.text).is_some() || self.sees_external_value())
            }
            Lexeme::Identifier => self.sees_at(1, "<") && !self.sees_at(2, ".."),
            _ => self.sees("["),
        };
        let start = self.at;
        let ty = match (!is_type).then(|| self.value()).transpose()? {
            None => self.ty()?,
            Some(Value { kind: ValueKind::Reference(it), .. }) if it.has_capital_field() => {
                let kind = TypeKind::Reference(Rc::unwrap_or_clone(it));
                self.nested(|parser| parser.constrained(start, kind))?
            }
            Some(value) => return Ok(Setting::Value(value)),
        };
        if self.eat(":") {
            let value = Box::new(self.value()?);
            let span = ty.span.to(value.span);
            return Ok(Setting::Value(Value { span, kind: ValueKind::Open(ty, value) }));
        }
        Ok(Setting::Type(ty))
    }

    pub fn reference(&mut self) -> Parsed<Reference> {
        let mut module = None;
        let mut name = self.any_name("a name")?;
        if name.is_capital() && self.sees(".") && self.peek(1).kind != Lexeme::Field {
            self.bump();
            module = Some(std::mem::replace(&mut name, self.any_name("a name")?));
        }
        let arguments = if self.sees("{") { self.braced_list(Self::setting)? } else { Vec::new() };
        let mut fields = Vec::new();
        while self.eat(".") {
            fields.push(self.name(Lexeme::Field, "a field such as `&id`")?);
        }
        Ok(Reference { module, name, arguments, fields })
    }
}
