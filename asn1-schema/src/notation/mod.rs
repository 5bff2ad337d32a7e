//! Messages in value notation (X.680), as values of the interpreter.
//!
//! The lexer and the parser are those of schemas. The resolver is not used, since its values are
//! made for defaults: they have 128 bits, a flag for each bit, and nothing that was kept encoded.

mod kept;
mod leaves;
mod structures;
mod typed;

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;
use std::sync::OnceLock;

use asn1_core::dynamic::{Schema, Value, written::Limits};
use asn1_core::{Der, ErrorKind, Options};

use self::structures::Frame;
use self::typed::WrittenType;
pub use self::typed::{Keeper, keep};
use crate::Import;
use crate::diagnostic::{Error, suggestion};
use crate::model::{Model, Type, TypeId};
use crate::source::Span;
use crate::syntax::{Fault, Lexeme, Parser, Token, lex_values};

/// The walk and the drop of a value recurse, whatever the options allow.
const MAX_DEPTH: usize = 1000;

/// A schema for the interpreter, with the names that only value notation needs.
#[derive(Debug)]
pub struct Notation {
    /// What it was made from.
    pub model: Model,
    /// For encoding what is read.
    pub schema: Schema,
    /// The same without roots, and what that gives. An ANY can hold a type that no root reaches.
    unrooted: Import,
    whole: OnceLock<Result<(Model, Schema), Error>>,
}

/// Why a text was not read.
#[derive(Clone, Debug)]
pub struct Misread {
    /// `Malformed`, or the limit that was met.
    pub kind: ErrorKind,
    /// In bytes of the text.
    pub offset: usize,
    message: String,
    /// The steps to the member, innermost first.
    path: Vec<String>,
}

impl From<Fault> for Misread {
    fn from(Fault { span, message }: Fault) -> Self {
        Self { kind: ErrorKind::Malformed, offset: span.start as usize, message, path: Vec::new() }
    }
}

impl Misread {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Fault::new(span, message).into()
    }

    fn inside(mut self, step: String) -> Self {
        self.path.push(step);
        self
    }
}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().rev().try_for_each(|step| f.write_str(step))?;
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.message)
    }
}

type Read<T> = Result<T, Misread>;

/// A value with a name, and what a use of it takes.
struct Assigned<'m> {
    value: Value<'m>,
    memory: usize,
    levels: usize,
}

/// Reads the messages of one input, and remembers its value assignments.
pub struct Reader<'m> {
    notation: &'m Notation,
    root: TypeId,
    keeper: Keeper,
    options: Options,
    assigned: HashMap<Rc<str>, Assigned<'m>>,
    /// How much more memory they may take.
    room: usize,
}

impl Notation {
    pub(crate) fn new(model: Model, schema: Schema, unrooted: Import) -> Self {
        Self { model, schema, unrooted, whole: OnceLock::new() }
    }

    /// A reader of values of the type `name`.
    pub fn reader(&self, name: &str, options: Options) -> Result<Reader<'_>, Error> {
        let (root, room) = (self.model.find(name)?, Limits::of(&options, 0).memory);
        let (keeper, assigned) = (keep::<Der> as Keeper, HashMap::new());
        Ok(Reader { notation: self, root, keeper, options, assigned, room })
    }
}

impl<'m> Reader<'m> {
    /// Sets what encodes a `Type : value` for which the schema has no type. By default DER does.
    #[must_use]
    pub fn keeping(self, keeper: Keeper) -> Self {
        Self { keeper, ..self }
    }

    /// The messages in `text`, each with its offset, up to the first mistake. One is a value of the
    /// type, bare or in an assignment. An assignment of another type only gives a name to a part.
    pub fn read(&mut self, text: &str) -> Vec<Result<(Value<'m>, usize), Misread>> {
        let mut messages = Vec::new();
        if let Err(mistake) = self.read_all(text, &mut |message| messages.push(Ok(message))) {
            messages.push(Err(mistake));
        }
        messages
    }

    fn read_all(&mut self, text: &str, take: &mut dyn FnMut((Value<'m>, usize))) -> Read<()> {
        let Limits { depth, mut memory } = Limits::of(&self.options, text.len());
        // The lexer takes 8 bytes for a character, and the text of a token as much again.
        let most = memory.saturating_sub(text.len().saturating_mul(10)) / size_of::<Token>();
        let tokens = lex_values(text, most).map_err(|fault| match fault {
            Some(fault) => fault.into(),
            None => too_large(Span::default()),
        })?;
        let mut parser = Parser::new(&tokens, 0..tokens.len() - 1);
        while !parser.is_done() {
            let (first, root) = (parser.peek(0), &self.notation.model[self.root]);
            let is_assignment = first.kind == Lexeme::Identifier && is_assignment(&parser);
            let other = if is_assignment { self.assigned_type(&mut parser)? } else { None };
            let depth = depth.min(MAX_DEPTH);
            let mut walk = Walk {
                reader: self,
                model: &self.notation.model,
                tokens: &tokens,
                parser: parser.clone(),
                frames: Vec::new(),
                memory,
                depth,
                least: depth,
            };
            let value = match &other {
                None => walk.value(&root.ty).map_err(|it| it.inside(root.name.clone())),
                Some(Part::Named(ty)) => walk.value(ty),
                Some(Part::Builtin(ty)) => walk.builtin(ty),
            }?;
            let (used, levels) = (memory - walk.memory, depth - walk.least);
            (parser.at, memory) = (walk.parser.at, walk.memory);
            if is_assignment {
                self.assigned.remove(&first.text);
                // Past its room, a long file is still read, and only its later names are unknown.
                if let Some(room) =
                    self.room.checked_sub(used + 2 * size_of::<Assigned<'_>>() + first.text.len())
                {
                    let assigned = Assigned { value: value.clone(), memory: used, levels };
                    self.assigned.insert(first.text.clone(), assigned);
                    self.room = room;
                } else if other.is_some() {
                    return Err(too_large(first.span));
                }
            }
            if other.is_none() {
                take((value, first.span.start as usize));
            }
        }
        Ok(())
    }

    /// Reads `name Type ::=`. Gives `None` for the type of the messages.
    fn assigned_type(&self, parser: &mut Parser<'_>) -> Read<Option<Part<'m>>> {
        parser.bump();
        let (model, written) = (&self.notation.model, WrittenType::parse(parser)?);
        parser.expect("::=")?;
        let (name, span) = match written {
            WrittenType::Builtin(ty) => return Ok(Some(Part::Builtin(ty))),
            WrittenType::Named(name, span) => (name, span),
        };
        let root = &model[self.root].name;
        let id = if name == *root { Ok(self.root) } else { model.find(&name) };
        let id = id.map_err(|_| {
            let hint = suggestion(&name, model.definitions.iter().map(|it| it.name.as_str()));
            Misread::new(span, format!("`{name}` is neither `{root}` nor a type inside it{hint}"))
        })?;
        Ok((id != self.root).then(|| Part::Named(&model[id].ty)))
    }
}

/// The type of an assignment that is no message.
enum Part<'m> {
    Named(&'m Type),
    Builtin(Box<Type>),
}

/// Whether a type follows the name at hand. A bare item may be followed by `TRUE` or `Module.name`.
fn is_assignment(parser: &Parser<'_>) -> bool {
    parser.peek(1).kind == Lexeme::Word
        && !(parser.sees_at(2, ".") && parser.peek(3).kind == Lexeme::Identifier)
}

fn too_large(span: Span) -> Misread {
    Misread {
        kind: ErrorKind::MemoryLimit,
        ..Misread::new(span, "the value needs more memory than the limit")
    }
}

/// The reading of one value.
struct Walk<'r, 'm> {
    reader: &'r Reader<'m>,
    /// That of the type at hand.
    model: &'m Model,
    tokens: &'r [Token],
    parser: Parser<'r>,
    /// The SEQUENCEs, SETs and CHOICEs around the place at hand.
    frames: Vec<Frame<'m>>,
    /// What is left of the limits, and the least depth that was left.
    memory: usize,
    depth: usize,
    least: usize,
}

impl<'m> Walk<'_, 'm> {
    fn span(&self) -> Span {
        self.parser.peek(0).span
    }

    fn expected<T>(&self, wanted: &str) -> Read<T> {
        Err(self.parser.expected(wanted).into())
    }

    fn charge(&mut self, bytes: usize) -> Read<()> {
        self.memory = self.memory.checked_sub(bytes).ok_or_else(|| too_large(self.span()))?;
        Ok(())
    }

    /// Checks that there is room for `levels` more, and gives the depth that is left in there.
    fn reach(&mut self, levels: usize) -> Read<usize> {
        let left = self.depth.checked_sub(levels).ok_or_else(|| Misread {
            kind: ErrorKind::DepthLimit,
            ..Misread::new(self.span(), "the value nests deeper than the limit")
        })?;
        self.least = self.least.min(left);
        Ok(left)
    }

    /// Reads the name of a value: of an assignment above, or else of the schema.
    fn reference(&mut self, wanted: &str) -> Read<Value<'m>> {
        let (reader, model) = (self.reader, self.model);
        let is_external = self.parser.sees_external_value();
        let name = self.parser.peek(if is_external { 2 } else { 0 });
        if name.kind != Lexeme::Identifier {
            return self.expected(wanted);
        }
        let module = is_external.then(|| &*self.parser.peek(0).text);
        let value = if let Some(own) = reader.assigned.get(&name.text).filter(|_| !is_external) {
            self.charge(own.memory)?;
            self.reach(own.levels)?;
            own.value.clone()
        } else {
            let mut found = model.constants.iter().filter(|it| {
                it.name == *name.text
                    && module.is_none_or(|module| model.modules[it.module].name == module)
            });
            let Some(constant) = found.next() else { return self.expected(wanted) };
            if found.any(|other| other.value != constant.value) {
                let text = format!("several modules define `{0}`; write `Module.{0}`", name.text);
                return Err(Misread::new(name.span, text));
            }
            self.constant(&constant.value, &constant.ty)?
        };
        (0..if is_external { 3 } else { 1 }).for_each(|_| _ = self.parser.bump());
        Ok(value)
    }

    /// A value that is written in the schema.
    fn constant(&mut self, value: &'m crate::model::Value, ty: &'m Type) -> Read<Value<'m>> {
        self.charge(value.weight().saturating_mul(size_of::<Value<'_>>()))?;
        let value = self.model.interpreted(value, ty);
        value.map_err(|error| Misread::new(self.span(), error.diagnostics()[0].message()))
    }

    /// Reads `{ item, item }`.
    fn braces(&mut self, mut item: impl FnMut(&mut Self) -> Read<()>) -> Read<()> {
        self.parser.expect("{")?;
        let mut is_first = true;
        while !self.parser.eat("}") {
            if !std::mem::take(&mut is_first) && !self.parser.eat(",") {
                return self.expected("`,` or `}`");
            }
            item(self)?;
        }
        Ok(())
    }
}
