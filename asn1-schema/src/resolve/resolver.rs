//! The state of one resolution, with its faults and its limits.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::pending::{Columns, Job};
use super::progress::{Failed, Resolved, Slot};
use super::scope::{Entity, Identity, Object, Site};
use super::stages::Stages;
use super::symbols::{Symbol, Symbols};
use crate::model::{Kind, Member, Model, Note, Type, TypeId, Value};
use crate::source::Span;
use crate::syntax::{self, Fault, Parsed, Parser, Token, ast};

/// How many things may wait on each other. The stack of [`crate::stack`] has room for them.
const MAX_DEPTH: usize = 4000;
/// Units of work, besides those earned by the size of the input. NGAP takes about a twentieth.
const BASE_FUEL: usize = 1_000_000;
const FUEL_PER_TOKEN: usize = 16;

pub(super) struct Resolver<'a> {
    pub tokens: &'a [Token],
    pub modules: &'a [ast::Module],
    pub symbols: Symbols<'a>,
    pub model: Model,
    /// One for each definition of the model.
    pub stages: Vec<Stages>,
    /// By assignment and arguments.
    pub entities: HashMap<(Symbol, Vec<Identity>), Slot<Entity>>,
    pub objects: Vec<Object>,
    /// By the object set, the fields of the keys and the type, and the types of the keys.
    pub tables: HashMap<(Identity, Vec<Vec<String>>, Type), TypeId>,
    /// The tables that do not have their columns yet.
    pub columns: BTreeMap<TypeId, Columns>,
    /// The constraints that wait until every type is known.
    pub jobs: Vec<Job>,
    /// While those are resolved, the module that gets the types that kept bytes are tried as.
    pub job_home: Option<usize>,
    /// Those types: an open type of one type, by that type.
    pub tried: HashMap<Type, TypeId>,
    /// For each definition, whether a job has found it complete with all that it reaches.
    pub whole: Vec<bool>,
    /// The definitions that jobs have made and no check needs.
    pub spare: HashSet<TypeId>,
    /// The members of the types whose `WITH COMPONENTS` the job at hand is in, outermost first,
    /// each with the one that it constrains.
    pub constrained: Vec<(Vec<Member>, Member)>,
    /// Where the identifier of the innermost of those members is written.
    pub constrained_member: Span,
    /// The `CLASS.&field` of each member that is one or holds them, by the place of its identifier.
    pub class_fields: HashMap<Span, (ast::Reference, Site)>,
    /// The keys for which the object set of a table has several types, with those objects.
    pub disputed: HashMap<TypeId, Vec<(Value, Vec<usize>)>>,
    /// The open types that an earlier pass has found cannot be enums, by their places, and why.
    pub left_encoded: HashMap<Span, &'static str>,
    /// The first token of each `CONTAINING` inside `WITH COMPONENTS` that has become a type.
    pub applied_contents: HashSet<usize>,
    /// Whether any type is written inside a [boundary](super::boundaries).
    pub has_boundaries: bool,
    /// The boundaries that the job at hand has entered, and whose checks it has already.
    pub entered: Vec<usize>,
    /// The last that [`Self::new_number`] gave.
    number: usize,
    /// What the values of open types name as their types.
    pub value_types: Vec<TypeId>,
    /// What the word IMPLICIT was put on; only the finished model can tell if it may be.
    pub implicit: Vec<(Span, Kind)>,
    pub faults: Vec<Fault>,
    depth: usize,
    /// Zero once expansion has run away.
    pub fuel: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(tokens: &'a [Token], modules: &'a [ast::Module]) -> Self {
        Self {
            tokens,
            modules,
            symbols: Symbols::new(tokens, modules),
            model: Model::default(),
            stages: Vec::new(),
            entities: HashMap::new(),
            objects: Vec::new(),
            tables: HashMap::new(),
            value_types: Vec::new(),
            jobs: Vec::new(),
            job_home: None,
            tried: HashMap::new(),
            whole: Vec::new(),
            spare: HashSet::new(),
            constrained: Vec::new(),
            constrained_member: Span::default(),
            class_fields: HashMap::new(),
            disputed: HashMap::new(),
            left_encoded: HashMap::new(),
            applied_contents: HashSet::new(),
            has_boundaries: false,
            entered: Vec::new(),
            number: u32::MAX as usize,
            columns: BTreeMap::new(),
            implicit: Vec::new(),
            faults: Vec::new(),
            depth: 0,
            fuel: BASE_FUEL + FUEL_PER_TOKEN * tokens.len(),
        }
    }

    /// A number for a boundary or a recursion. It is less than those before it, and is no job's.
    pub fn new_number(&mut self) -> usize {
        self.number -= 1;
        self.number
    }

    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Resolved<T> {
        self.parsed(Err(Fault::new(span, message)))
    }

    pub fn parsed<T>(&mut self, result: Parsed<T>) -> Resolved<T> {
        result.map_err(|fault| {
            self.faults.push(fault);
            Failed
        })
    }

    /// Parses all of what stands between a pair of braces.
    pub fn inside<T>(
        &mut self,
        block: &ast::Tokens,
        parse: impl FnOnce(&mut Parser<'a>) -> Parsed<T>,
    ) -> Resolved<T> {
        self.spend(block.len() / 4, self.tokens[block.start].span)?;
        let mut parser = Parser::new(self.tokens, block.clone());
        let result = parse(&mut parser).and_then(|found| parser.finish().map(|()| found));
        self.parsed(result)
    }

    pub fn runaway<T>(&mut self, span: Span, message: &str) -> Resolved<T> {
        if std::mem::take(&mut self.fuel) == 0 { Err(Failed) } else { self.fail(span, message) }
    }

    pub fn spend(&mut self, work: usize, span: Span) -> Resolved<()> {
        if self.fuel <= work {
            return self.runaway(span, "this expands without end, or to more than any real schema");
        }
        self.fuel -= work;
        Ok(())
    }

    /// Runs a step that may recurse.
    pub fn deeper<T>(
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

    pub fn circular<T>(&mut self, span: Span, name: &str) -> Resolved<T> {
        self.fail(span, format!("`{name}` is defined in terms of itself"))
    }

    /// The place of `tokens`, and their start.
    pub fn quotation(&self, tokens: &ast::Tokens) -> (Span, String) {
        let tokens = &self.tokens[tokens.clone()];
        let mut quoted = syntax::spelling(&tokens[..tokens.len().min(200)]).replace('`', "'");
        if let Some((cut, _)) = quoted.char_indices().nth(200) {
            quoted.replace_range(cut.., " etc.");
        }
        (tokens[0].span.to(tokens[tokens.len() - 1].span), quoted)
    }

    /// The warning for the constraint with this quotation, which ends in `cause`.
    pub fn unenforced((span, quoted): &(Span, String), cause: &str) -> Note {
        Note { span: *span, text: format!("the constraint `{quoted}` is not enforced{cause}") }
    }

    /// What `step` gives, unless it fails. Its faults are then none of the schema's.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Resolved<T>) -> Option<T> {
        let faults = self.faults.len();
        let result = step(self).ok();
        if self.fuel > 0 {
            self.faults.truncate(faults);
        }
        result
    }

    pub fn tokens_of(&self, span: Span) -> ast::Tokens {
        let before =
            |at| self.tokens.partition_point(|it| (it.span.file, it.span.start) < (span.file, at));
        before(span.start)..before(span.end)
    }

    pub fn flat_members(&self, kind: &Kind) -> Vec<Member> {
        kind.members().into_iter().flat_map(|all| self.model.flattened(all)).cloned().collect()
    }

    pub fn mismatch<T>(&mut self, name: &ast::Name, found: &Entity, wanted: &str) -> Resolved<T> {
        self.fail(name.span, format!("expected {wanted}, but `{}` is {}", name.text, found.what()))
    }
}
