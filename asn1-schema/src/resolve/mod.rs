//! From syntax trees to the [`Model`].
//!
//! Everything is worked out when it is first needed, and remembered. A type has two stages: its
//! head (tags, constraints, kind) and then its members. Referring to a type needs neither, which
//! is what lets types recurse; needing a stage that is under way is a circular definition.

mod aliases;
mod check;
mod constraints;
mod defaults;
mod embedded;
mod entities;
mod imports;
mod members;
mod numbers;
mod objects;
mod scope;
mod symbols;
mod tables;
mod types;
mod values;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::diagnostic::{Error, Severity};
use crate::model::{Model, Module, Note, TypeId};
use crate::source::{Sources, Span};
use crate::syntax::{self, Fault, Lexeme, Parsed, Parser, Token, ast};
use entities::Entity;
use scope::{Env, Site};
use symbols::{Symbol, Symbols};

/// How many things may wait on each other. The stack of [`crate::stack`] has room for them.
const MAX_DEPTH: usize = 4000;
/// Units of work, besides those earned by the size of the input. NGAP takes about a twentieth.
const BASE_FUEL: usize = 1_000_000;
const FUEL_PER_TOKEN: usize = 16;

/// The fault is in `Resolver::faults` already.
#[derive(Clone, Copy, Debug)]
struct Failed;

type Resolved<T> = Result<T, Failed>;

/// Something worked out at most once.
#[derive(Clone)]
enum Slot<T> {
    Busy,
    Done(Resolved<T>),
}

struct Resolver<'a> {
    tokens: &'a [Token],
    modules: &'a [ast::Module],
    symbols: Symbols<'a>,
    model: Model,
    /// One for each definition of the model.
    stages: Vec<types::Stages>,
    /// By assignment and arguments.
    entities: HashMap<(Symbol, String), Slot<Entity>>,
    objects: Vec<objects::Object>,
    tables: HashMap<String, TypeId>,
    /// What the word IMPLICIT was put on; only the finished model can tell if it may be.
    implicit: Vec<(Span, crate::model::Kind)>,
    faults: Vec<Fault>,
    depth: usize,
    /// Zero once expansion has run away.
    fuel: usize,
}

impl Model {
    /// Parses and resolves the modules in `sources`. The error holds every mistake found.
    pub fn resolve(sources: &Sources) -> Result<Model, Error> {
        if sources.files.is_empty() {
            return Err(Error::plain("no schema was given".to_owned()));
        }
        let mut sources = sources.clone();
        sources.add_bytes("<built in>", include_bytes!("builtin.asn"));
        match crate::stack::with_room(|| resolve(&sources))? {
            Ok(model) => Ok(Model { sources, ..model }),
            Err(mut faults) => {
                faults.sort();
                faults.dedup_by_key(|fault| (fault.span.file, fault.span.start));
                let shown =
                    |fault: Fault| sources.diagnostic(Severity::Error, fault.span, fault.message);
                Err(Error { diagnostics: faults.into_iter().map(shown).collect() })
            }
        }
    }
}

/// The modules by name, and then the built-in one.
fn parse(sources: &Sources, tokens: &mut Vec<Token>, faults: &mut Vec<Fault>) -> Vec<ast::Module> {
    let mut modules = Vec::new();
    for (index, file) in sources.files.iter().enumerate() {
        let (start, known) = (tokens.len(), faults.len());
        syntax::lex(&file.text, index as u32, tokens, faults);
        // Parsing around a gap in the tokens would report mistakes that are not there.
        if faults.len() == known {
            modules.extend(Parser::new(tokens, start..tokens.len() - 1).modules(faults));
        }
    }
    if let Some((builtin, written)) = modules.split_last_mut() {
        builtin.name.text = ast::BUILTIN.into();
        builtin.docs = vec!["The types that ASN.1 itself defines.".to_owned()];
        written.sort_by(|a, b| (&a.name.text, &a.identifier).cmp(&(&b.name.text, &b.identifier)));
    }
    modules
}

/// Later versions of a module `Name` are `Name-2`, `Name-3` and so on.
fn listed(modules: &[ast::Module]) -> Vec<Module> {
    let mut taken: HashSet<_> = modules.iter().map(|module| module.name.text.to_string()).collect();
    let versions = modules.chunk_by(|a, b| a.name.text == b.name.text);
    let mut listed = Vec::new();
    for (index, module) in versions.flat_map(|versions| versions.iter().enumerate()) {
        let (mut name, mut number) = (module.name.text.to_string(), index);
        while index > 0 && !taken.insert(name.clone()) {
            number += 1;
            name = format!("{}-{number}", module.name.text);
        }
        listed.push(Module { name, docs: module.docs.clone() });
    }
    listed
}

/// A note on each string whose characters depend on a guess at the encoding of its file.
fn guessed_strings(sources: &Sources, tokens: &[Token]) -> impl Iterator<Item = Note> {
    let strings =
        tokens.iter().filter(|token| token.kind == Lexeme::Text && !token.text.is_ascii());
    strings.filter_map(|token| {
        let guess = sources.files[token.span.file as usize].guess?;
        let text = format!("the file is not valid UTF-8, and this string was read as {guess}");
        Some(Note { span: token.span, text })
    })
}

fn resolve(sources: &Sources) -> Result<Model, Vec<Fault>> {
    let (mut tokens, mut faults) = (Vec::new(), Vec::new());
    let modules = parse(sources, &mut tokens, &mut faults);
    if !faults.is_empty() {
        return Err(faults);
    }
    let mut resolver = Resolver {
        tokens: &tokens,
        modules: &modules,
        symbols: Symbols::new(&tokens, &modules, &mut faults),
        model: Model { modules: listed(&modules), ..Model::default() },
        stages: Vec::new(),
        entities: HashMap::new(),
        objects: Vec::new(),
        tables: HashMap::new(),
        implicit: Vec::new(),
        faults,
        depth: 0,
        fuel: BASE_FUEL + FUEL_PER_TOKEN * tokens.len(),
    };
    guessed_strings(sources, &tokens).for_each(|note| resolver.symbols.note(note));
    resolver.run();
    let Resolver { mut model, mut faults, implicit, symbols, .. } = resolver;
    model.shared_notes = symbols.shared_notes();
    if faults.is_empty() {
        faults = check::finish(&mut model, &implicit);
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    model.mark_placeholders();
    Ok(model)
}

impl<'a> Resolver<'a> {
    /// Asks for every assignment of the user's, and then for all that those left waiting.
    fn run(&mut self) {
        let (mut types, mut objects) = (0, 0);
        for (module, written) in self.modules.iter().enumerate().take(self.modules.len() - 1) {
            let site = Site::new(Rc::new(Env::of(module)), String::new());
            for (index, assignment) in written.assignments.iter().enumerate() {
                if assignment.parameters.is_empty() {
                    _ = self.assignment(
                        Symbol { module, index },
                        Vec::new(),
                        &site,
                        assignment.declared.name.span,
                    );
                }
            }
        }
        while self.fuel > 0 {
            if types < self.stages.len() {
                _ = self.complete(TypeId(types));
                types += 1;
            } else if objects < self.objects.len() {
                self.complete_object(objects);
                objects += 1;
            } else {
                break;
            }
        }
    }

    fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Resolved<T> {
        self.parsed(Err(Fault::new(span, message)))
    }

    fn parsed<T>(&mut self, result: Parsed<T>) -> Resolved<T> {
        result.map_err(|fault| {
            self.faults.push(fault);
            Failed
        })
    }

    /// Parses all of what stands between a pair of braces.
    fn inside<T>(
        &mut self,
        block: &ast::Tokens,
        parse: impl FnOnce(&mut Parser<'a>) -> Parsed<T>,
    ) -> Resolved<T> {
        self.spend(block.len() / 4, self.tokens[block.start].span)?;
        let mut parser = Parser::new(self.tokens, block.clone());
        let result = parse(&mut parser).and_then(|found| parser.finish().map(|()| found));
        self.parsed(result)
    }

    fn runaway<T>(&mut self, span: Span, message: &str) -> Resolved<T> {
        if std::mem::take(&mut self.fuel) == 0 { Err(Failed) } else { self.fail(span, message) }
    }

    fn spend(&mut self, work: usize, span: Span) -> Resolved<()> {
        if self.fuel <= work {
            return self.runaway(span, "this expands without end, or to more than any real schema");
        }
        self.fuel -= work;
        Ok(())
    }

    /// Runs a step that may recurse.
    fn deeper<T>(
        &mut self,
        span: Span,
        step: impl FnOnce(&mut Self) -> Resolved<T>,
    ) -> Resolved<T> {
        self.spend(1, span)?;
        if self.depth == MAX_DEPTH {
            return self.runaway(span, "this depends on too long a chain of definitions");
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    fn circular<T>(&mut self, span: Span, name: &str) -> Resolved<T> {
        self.fail(span, format!("`{name}` is defined in terms of itself"))
    }

    /// `before`, the quoted constraint, and `after`.
    fn note(&self, constraint: &ast::Constraint, before: &str, after: &str) -> Note {
        let tokens = &self.tokens[constraint.tokens.clone()];
        let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
        let mut quoted = syntax::spelling(tokens).replace('`', "'");
        if let Some((cut, _)) = quoted.char_indices().nth(200) {
            quoted.replace_range(cut.., " etc.");
        }
        Note { span, text: format!("{before} `{quoted}` {after}") }
    }

    fn unenforced(&self, constraint: &ast::Constraint) -> Note {
        self.note(constraint, "the constraint", "is not enforced")
    }
}
