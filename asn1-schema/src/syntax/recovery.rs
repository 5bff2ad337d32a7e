//! What is left of an assignment that cannot be parsed, and where the next one starts.

use std::rc::Rc;

use super::ast::{Assignment, Body, Declaration, Name, Setting, Type, TypeKind};
use super::{Fault, Lexeme, Parser};
use crate::model::Kind;

/// The macros of X.219 and of SNMP that define types, and the words that can follow their names.
const TYPE_MACROS: [(&str, &[&str]); 3] = [
    ("OPERATION", &["ARGUMENT", "PARAMETER", "RESULT", "ERRORS", "LINKED"]),
    ("ERROR", &["PARAMETER"]),
    ("TEXTUAL-CONVENTION", &["DISPLAY-HINT", "STATUS"]),
];

/// The first words of the built-in types that have several.
const COMPOUND_TYPES: [&str; 8] =
    ["BIT", "CHARACTER", "EMBEDDED", "INSTANCE", "OBJECT", "OCTET", "SEQUENCE", "SET"];

impl Parser<'_> {
    fn is_keyword(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        token.kind == Lexeme::Word && !token.text.contains(char::is_lowercase)
    }

    /// If the next assignment defines or uses a macro, passes over it and gives its fault.
    pub(super) fn pass_macro(&mut self) -> Option<Fault> {
        let (start, span) = (self.at, self.peek(0).span);
        let is_use = |(name, clauses): &(&str, &[&str])| {
            self.sees_at(2, name) && clauses.iter().any(|word| self.sees_at(3, word))
        };
        let name = if self.sees_at(1, "MACRO") {
            let name = self.peek(0);
            while !self.is_done() && !self.eat("END") {
                self.bump();
            }
            name
        } else if self.sees_at(1, "::=")
            && TYPE_MACROS.iter().any(is_use)
            && !(self.sees_at(4, "::=") || (self.is_keyword(4) && self.sees_at(5, "::=")))
        {
            let name = self.peek(2);
            self.skip_to_assignment(start);
            name
        } else if self.peek(0).kind == Lexeme::Identifier
            && self.is_keyword(1)
            && self.is_keyword(2)
            && !COMPOUND_TYPES.iter().chain(&["ANY"]).any(|word| self.sees_at(1, word))
            && !self.sees_at(2, "END")
            && !self.sees_at(3, "::=")
        {
            let name = self.peek(1);
            while !self.is_done() && !self.sees("END") && !self.eat("::=") {
                self.bump();
            }
            _ = self.value();
            name
        } else {
            return None;
        };
        let message = format!(
            "`{}` is a macro, and macros left ASN.1 in 1994: use a later edition of the module, \
             or leave this out and use the types that it names",
            name.text
        );
        Some(Fault::new(span, message))
    }

    /// Whether the tokens from `start`, which have failed to parse here, are an assignment at all.
    /// If not, they may be the end of the one before.
    pub(super) fn is_assignment(&self, start: usize) -> bool {
        let is_on_line = |at: &usize| *at <= self.at || !self.tokens[*at].starts_line;
        let mut own = (start..self.end).take_while(is_on_line);
        self.tokens[start].starts_line && own.any(|at| &*self.tokens[at].text == "::=")
    }

    /// Moves to the line of the first `::=` that does not belong to the assignment at `failed`.
    pub(super) fn skip_to_assignment(&mut self, failed: usize) {
        self.at = failed + 1;
        let mut line = failed;
        while !self.is_done() && !self.sees("END") {
            if self.sees("::=") && line > failed {
                self.at = line;
                return;
            }
            if self.peek(0).starts_line
                && matches!(self.peek(0).kind, Lexeme::Word | Lexeme::Identifier)
            {
                line = self.at;
            }
            self.at += 1;
        }
    }

    /// Stands for the assignment at `start`, so that its `fault` is an error where it is used.
    pub(super) fn faulty(&self, start: usize, fault: Fault) -> Assignment {
        let token = &self.tokens[start];
        let nothing = Type { span: token.span, kind: Rc::new(TypeKind::Plain(Kind::Null)) };
        let name = Name { text: token.text.clone(), span: token.span };
        Assignment {
            declared: Declaration { name, governor: None },
            docs: Vec::new(),
            parameters: Vec::new(),
            body: Body::Setting(Setting::Type(nothing)),
            fault: Some(fault),
        }
    }
}
