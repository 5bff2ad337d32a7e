//! From text to a syntax tree (X.680 to X.683).
//!
//! What stands between the braces of a value depends on a type or class that may be in another
//! file. The tree keeps it as a range of tokens, and the resolver calls the [`Parser`] again.

mod arcs;
pub mod ast;
mod classes;
mod constraints;
mod ignored;
mod lexer;
mod modules;
mod parser;
mod recovery;
mod types;
mod values;

pub use arcs::{module_identifier, well_known_arc};
pub use ignored::drop_ignored;
#[cfg(feature = "_notation")]
pub use lexer::lex_values;
pub use lexer::{Lexeme, Token, lex};
pub use parser::{Parser, spelling};
pub use types::plain_type;

use crate::source::Span;

/// A mistake in a schema.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    pub span: Span,
    pub message: String,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

pub(crate) type Parsed<T> = Result<T, Fault>;
