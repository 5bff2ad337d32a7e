//! The arcs of an object identifier (X.680 32.3).

use super::ast::{Reference, Tokens, Value, ValueKind};
use super::{Lexeme, Parsed, Parser, Token};

/// The arcs that may be named without their number (X.660 annexes A to C).
pub fn well_known_arc(before: &[u128], name: &str) -> Option<u128> {
    Some(match (before, name) {
        ([], "itu-t" | "ccitt" | "itu-r") | ([0], "recommendation") | ([1], "standard") => 0,
        ([], "iso") | ([0], "question") | ([1], "registration-authority") => 1,
        ([], "joint-iso-itu-t" | "joint-iso-ccitt")
        | ([0], "administration")
        | ([1], "member-body") => 2,
        ([0], "network-operator") | ([1], "identified-organization") => 3,
        ([0], "identified-organization") => 4,
        ([0, 0], letter) if letter.len() == 1 => u128::from(letter.as_bytes()[0] - b'a') + 1,
        _ => return None,
    })
}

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
