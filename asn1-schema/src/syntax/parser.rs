//! The cursor over tokens that every production uses.

use super::ast::{Name, Tokens};
use super::{Fault, Lexeme, Parsed, Token};
use crate::source::Span;

/// NR RRC, the deepest schema known, needs about a quarter of this.
const MAX_NESTING: usize = 100;

#[derive(Clone)]
pub struct Parser<'a> {
    pub(super) tokens: &'a [Token],
    pub at: usize,
    /// The token that closes the range: a `}` or the end of a file.
    pub(super) end: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], range: Tokens) -> Self {
        Self { tokens, at: range.start, end: range.end, depth: 0 }
    }

    pub fn peek(&self, ahead: usize) -> &'a Token {
        &self.tokens[(self.at + ahead).min(self.end)]
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.end
    }

    pub fn finish(&self) -> Parsed<()> {
        if self.is_done() { Ok(()) } else { Err(self.expected("`}`")) }
    }

    pub fn bump(&mut self) -> &'a Token {
        let token = self.peek(0);
        self.at = (self.at + 1).min(self.end);
        token
    }

    /// Whether the token `ahead` of this one is that keyword or symbol.
    pub fn sees_at(&self, ahead: usize, text: &str) -> bool {
        let token = self.peek(ahead);
        self.at + ahead < self.end
            && matches!(token.kind, Lexeme::Word | Lexeme::Symbol)
            && &*token.text == text
    }

    pub fn sees(&self, text: &str) -> bool {
        self.sees_at(0, text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        let token = self.peek(0);
        let found = match token.kind {
            Lexeme::End => "the end of the file".to_owned(),
            Lexeme::Text | Lexeme::Binary | Lexeme::Hex => "a string".to_owned(),
            _ => format!("`{}`", token.text),
        };
        Fault::new(token.span, format!("expected {wanted}, found {found}"))
    }

    pub fn name(&mut self, kind: Lexeme, wanted: &str) -> Parsed<Name> {
        if self.peek(0).kind != kind {
            return Err(self.expected(wanted));
        }
        let token = self.bump();
        Ok(Name { text: token.text.clone(), span: token.span })
    }

    pub(super) fn any_name(&mut self, wanted: &str) -> Parsed<Name> {
        let capital = self.peek(0).kind == Lexeme::Word;
        self.name(if capital { Lexeme::Word } else { Lexeme::Identifier }, wanted)
    }

    pub(super) fn span_since(&self, start: usize) -> Span {
        self.tokens[start].span.to(self.tokens[self.at.max(start + 1) - 1].span)
    }

    /// Runs a production that may recurse.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(Fault::new(
                self.peek(0).span,
                format!("nested more than {MAX_NESTING} deep"),
            ));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Skips from `open` to its `close`, and returns what is between them.
    pub(super) fn bracketed(&mut self, open: &str, close: &str) -> Parsed<Tokens> {
        let first = self.at;
        self.expect(open)?;
        let mut depth = 1_usize;
        while !self.is_done() && !self.sees("::=") {
            depth = depth + usize::from(self.sees(open)) - usize::from(self.sees(close));
            self.at += 1;
            if depth == 0 {
                return Ok(first + 1..self.at - 1);
            }
        }
        self.at = first;
        Err(Fault::new(self.peek(0).span, format!("this `{open}` has no closing `{close}`")))
    }

    /// `{ item, item }`, perhaps empty.
    pub(super) fn braced_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect("{")?;
        let mut items = Vec::new();
        while !self.eat("}") {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `}`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The comments on what was parsed since `start`, without those on its members.
    pub(super) fn docs_since(&self, start: usize) -> Vec<String> {
        let mut docs = self.tokens[start].above.clone();
        let mut depth = 0_usize;
        for token in &self.tokens[start..self.at + usize::from(self.sees(","))] {
            let is = |symbol| token.kind == Lexeme::Symbol && &*token.text == symbol;
            depth = depth.saturating_sub(usize::from(is("}")));
            if depth == 0 {
                docs.extend_from_slice(&token.beside);
            }
            depth += usize::from(is("{"));
        }
        docs
    }
}

/// The tokens on one line, the same however the source was laid out.
pub fn spelling(tokens: &[Token]) -> String {
    let mut line = String::new();
    let mut glued = true;
    for token in tokens {
        let symbol = if token.kind == Lexeme::Symbol { &*token.text } else { "" };
        if !glued && !matches!(symbol, ")" | "}" | "]" | "," | "." | "..") {
            line.push(' ');
        }
        glued = matches!(symbol, "(" | "{" | "[" | "." | ".." | "@" | "-");
        line += &match token.kind {
            Lexeme::Text => format!("\"{}\"", token.text.replace('"', "\"\"")),
            Lexeme::Binary => format!("'{}'B", token.text),
            Lexeme::Hex => format!("'{}'H", token.text),
            _ => token.text.to_string(),
        };
    }
    line
}
