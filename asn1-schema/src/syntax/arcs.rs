//! The arcs of an object identifier (X.680 32.3).

pub use asn1_core::__private::well_known_arc;

use super::ast::{Reference, Tokens, Value, ValueKind};
use super::{Lexeme, Parsed, Parser, Token};

impl Parser<'_> {
    /// All that is left, as numbers and references. Of `name (number)` only the number is kept.
    pub fn arcs(&mut self) -> Parsed<Vec<Value>> {
        let mut arcs = Vec::new();
        while !self.is_done() {
            let numbered = self.peek(0).kind == Lexeme::Identifier && self.sees_at(1, "(");
            if numbered {
                self.name(Lexeme::Identifier, "an arc")?;
                self.expect("(")?;
            }
            arcs.push(self.value()?);
            if numbered {
                self.expect(")")?;
            }
        }
        Ok(arcs)
    }
}

/// The identifier of a module, between the braces around `block`, if all its arcs are known.
/// `defined` gives those that a reference stands for.
pub fn module_identifier(
    tokens: &[Token],
    block: &Tokens,
    mut defined: impl FnMut(&Reference) -> Option<Vec<u128>>,
) -> Option<Vec<u128>> {
    let mut arcs = Vec::new();
    for arc in Parser::new(tokens, block.clone()).arcs().ok()? {
        match &arc.kind {
            ValueKind::Integer(number) => arcs.push(number.unsigned()?),
            ValueKind::Reference(reference) => match defined(reference) {
                Some(more) => arcs.extend(more),
                None => arcs.push(well_known_arc(&arcs, reference.bare()?)?),
            },
            _ => return None,
        }
    }
    (!arcs.is_empty()).then_some(arcs)
}
