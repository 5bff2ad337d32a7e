//! From syntax trees to the [`Model`].
//!
//! Everything is worked out when it is first needed, and remembered. Most files add methods to one state,
//! the `Resolver`. Each layer uses only those before it:
//!
//! 1. Data: `progress`, `levels`, `scope`, `stages`, `pending`, `imports`, `symbols`, and `resolver`.
//! 2. Steps that resolve nothing: `definitions`, `deferred`, `boundaries`, `open`, `selections` and `effective`.
//! 3. Types, which hold constraints and values, which hold types. So these call each other as the grammar
//!    does: `types`, `members`, `numbers`, `constraints`, `contents`, `embedded`, `times`, `tables`, `keys`,
//!    `values`, `objects` and `entities`.
//! 4. `completion`, which asks for all that a type reaches.
//! 5. Conditions. A constraint includes types that have constraints of their own, so these call each other too:
//!    `jobs`, `conditions`, `associated`, `strings`, `subtypes`, `relations`, `trials` and `outer_keys`.
//! 6. `roots`, which sets it all going.
//!
//! `modules` comes before them all. `check`, with `aliases` and `defaults`, runs on the finished model.
//! If that shows an open type that cannot be an enum, all is resolved once more with that one left
//! encoded, so that every check sees it as it is.

mod aliases;
mod associated;
mod boundaries;
mod check;
mod completion;
mod conditions;
mod constraints;
mod contents;
mod defaults;
mod deferred;
mod definitions;
mod effective;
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
mod outer_keys;
mod pending;
mod progress;
mod relations;
mod resolver;
mod roots;
mod scope;
mod selections;
mod stages;
mod strings;
mod subtypes;
mod symbols;
mod tables;
mod times;
mod trials;
mod types;
mod values;

use std::collections::HashMap;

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
        match passes(&parsed, &|resolver| resolver.resolve_all()) {
            Ok(model) => return Ok(model),
            Err(found) => faults = found,
        }
    }
    if roots.is_empty() {
        let advice = "name the types that you need with `--root`: a fault that they do not reach is no error";
        // The built-in module is one of them.
        return Err((faults, (parsed.modules.len() > 2).then(|| advice.to_owned())));
    }
    let resolver = start(&parsed);
    if let Some(unknown) = roots.iter().find(|root| resolver.named_root(root).is_empty()) {
        return Err((faults, Some(format!("no type `{unknown}` was found in what could be read"))));
    }
    let symbols = Vec::from_iter(roots.iter().flat_map(|root| resolver.named_root(root)));
    passes(&parsed, &|resolver| resolver.resolve_roots(symbols.clone())).map_err(|reached| {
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

/// Does `work` until it finds no more open types that must be left encoded.
fn passes(parsed: &Parsed, work: &dyn Fn(&mut Resolver<'_>)) -> Result<Model, Vec<Fault>> {
    let mut known = HashMap::new();
    loop {
        let mut resolver = start(parsed);
        resolver.left_encoded = known;
        work(&mut resolver);
        let Resolver { mut model, faults, implicit, symbols, spare, left_encoded, .. } = resolver;
        if !faults.is_empty() {
            return Err(faults);
        }
        model.shared_notes = symbols.shared_notes();
        known = HashMap::from_iter(check::finish(&mut model, &implicit)?);
        known.extend(&left_encoded);
        if known.len() == left_encoded.len() {
            if !spare.is_empty() {
                model.retain(&Vec::from_iter(model.ids().filter(|id| !spare.contains(id))));
            }
            model.mark_placeholders();
            return Ok(model);
        }
    }
}
