//! From syntax trees to the [`Model`].
//!
//! Everything is worked out when it is first needed, and remembered. `progress`, `scope`, `stages`,
//! `keys`, `imports` and `symbols` hold data, and `resolver` the state that is made of them. The files
//! named after parts of the notation add methods to that state, which call each other as the grammar
//! does. `check` then runs on the finished model.

mod aliases;
mod check;
mod constraints;
mod defaults;
mod embedded;
mod entities;
mod imports;
mod keys;
mod members;
mod numbers;
mod objects;
mod progress;
mod resolver;
mod scope;
mod stages;
mod symbols;
mod tables;
mod types;
mod values;

use std::collections::HashSet;
use std::rc::Rc;

use crate::diagnostic::{Error, Severity};
use crate::model::{Model, Module, Note, TypeId};
use crate::source::Sources;
use crate::syntax::{self, Fault, Lexeme, Parser, Token, ast};
use resolver::Resolver;
use scope::{Env, Site};
use symbols::Symbol;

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
    let mut resolver = Resolver::new(&tokens, &modules);
    resolver.model.modules = listed(&modules);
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

impl Resolver<'_> {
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
}
