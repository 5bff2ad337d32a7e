//! From syntax trees to the [`Model`].
//!
//! Everything is worked out when it is first needed, and remembered. `progress`, `scope`, `stages`,
//! `levels`, `imports` and `symbols` hold data, and `resolver` the state that is made of them. The files
//! named after parts of the notation add methods to that state, which call each other as the grammar
//! does. `check` then runs on the finished model.

mod aliases;
mod associated;
mod check;
mod conditions;
mod constraints;
mod contents;
mod defaults;
mod embedded;
mod entities;
mod imports;
mod jobs;
mod keys;
mod levels;
mod members;
mod modules;
mod numbers;
mod objects;
mod open;
mod progress;
mod resolver;
mod roots;
mod scope;
mod stages;
mod symbols;
mod tables;
mod times;
mod types;
mod values;

use crate::diagnostic::{Error, Severity};
use crate::model::Model;
use crate::source::Sources;
use crate::syntax::Fault;
use modules::Parsed;
use resolver::Resolver;

impl Model {
    /// Parses and resolves the modules in `sources`. The error holds every mistake found.
    pub fn resolve(sources: &Sources) -> Result<Model, Error> {
        Self::resolve_for(sources, &[])
    }

    /// The same, but if there are `roots`, a mistake that they do not reach is no error. The model
    /// is then only good for what they reach.
    pub fn resolve_for(sources: &Sources, roots: &[String]) -> Result<Model, Error> {
        if sources.files.is_empty() {
            return Err(Error::plain("no schema was given".to_owned()));
        }
        let mut sources = sources.clone();
        sources.add_bytes("<built in>", include_bytes!("builtin.asn"));
        match crate::stack::with_room(|| resolve(&sources, roots))? {
            Ok(model) => Ok(Model { sources, ..model }),
            Err((mut faults, advice)) => {
                faults.sort();
                faults.dedup_by_key(|fault| (fault.span.file, fault.span.start));
                let shown =
                    |fault: Fault| sources.diagnostic(Severity::Error, fault.span, fault.message);
                Err(Error { diagnostics: faults.into_iter().map(shown).collect(), advice })
            }
        }
    }
}

/// The error has the faults, and any way round them.
fn resolve(sources: &Sources, roots: &[String]) -> Result<Model, (Vec<Fault>, Option<String>)> {
    let parsed = modules::parse(sources);
    let mut faults = parsed.faults.clone();
    if faults.is_empty() {
        let mut resolver = start(&parsed);
        resolver.resolve_all();
        match finish(resolver) {
            Ok(model) => return Ok(model),
            Err(found) => faults = found,
        }
    }
    if roots.is_empty() {
        let advice = "name the types that you need with `--root`: a fault that they do not reach is no error";
        // The built-in module is one of them.
        return Err((faults, (parsed.modules.len() > 2).then(|| advice.to_owned())));
    }
    let mut resolver = start(&parsed);
    if let Some(unknown) = roots.iter().find(|root| resolver.named_root(root).is_empty()) {
        return Err((faults, Some(format!("no type `{unknown}` was found in what could be read"))));
    }
    resolver.resolve_roots(roots.iter().flat_map(|root| resolver.named_root(root)).collect());
    finish(resolver).map_err(|reached| {
        let advice = format!(
            "`{}` needs this: mend it in a copy of the file, or name a type that does not reach it",
            roots.join("` or `")
        );
        ([reached, parsed.stray.clone()].concat(), Some(advice))
    })
}

fn start(parsed: &Parsed) -> Resolver<'_> {
    let mut resolver = Resolver::new(&parsed.tokens, &parsed.modules);
    resolver.model.modules = modules::listed(&parsed.modules);
    parsed.notes.iter().for_each(|note| resolver.symbols.note(note.clone()));
    resolver
}

fn finish(resolver: Resolver<'_>) -> Result<Model, Vec<Fault>> {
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
