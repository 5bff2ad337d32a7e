//! The modules of all the files, with each fault of syntax put on the assignment that it spoils.

use std::collections::{HashMap, HashSet};

use crate::model::{Kind, Module, Note};
use crate::source::Sources;
use crate::syntax::{self, Fault, Lexeme, Parser, Token, ast};

#[derive(Default)]
pub(super) struct Parsed {
    pub tokens: Vec<Token>,
    /// By name, and then the built-in one.
    pub modules: Vec<ast::Module>,
    /// The faults that may have cost an assignment or a module its name.
    pub stray: Vec<Fault>,
    /// All the faults, without those that a gap in the tokens may have caused.
    pub faults: Vec<Fault>,
    pub notes: Vec<Note>,
}

pub(super) fn parse(sources: &Sources) -> Parsed {
    let mut all = Parsed::default();
    for (index, file) in sources.files.iter().enumerate() {
        all.add_file(&file.text, index as u32);
    }
    all.notes.extend(guessed_strings(sources, &all.tokens));
    if let Some(mut builtin) = all.modules.pop() {
        builtin.name.text = ast::BUILTIN.into();
        builtin.docs = vec!["The types that ASN.1 itself defines.".to_owned()];
        all.sort_modules();
        all.spoil_users_of_own_times();
        all.modules.push(builtin);
    }
    all
}

fn spoil(assignments: &mut [ast::Assignment], fault: &Fault) {
    assignments.iter_mut().for_each(|each| each.fault = Some(fault.clone()));
}

impl Parsed {
    fn add_file(&mut self, text: &str, file: u32) {
        let (start, mut gaps, mut stray) = (self.tokens.len(), Vec::new(), Vec::new());
        syntax::lex(text, file, &mut self.tokens, &mut gaps);
        let mut warnings = syntax::drop_ignored(&mut self.tokens, start);
        let mut modules =
            Parser::new(&self.tokens, start..self.tokens.len() - 1).modules(&mut stray);
        for gap in &gaps {
            let Some(module) = modules.iter_mut().rfind(|it| it.name.span <= gap.span) else {
                continue;
            };
            let all = &mut module.assignments;
            match all.partition_point(|each| each.declared.name.span <= gap.span) {
                // The gap is in the header, and may have held the default for tags.
                0 => spoil(all, gap),
                after => spoil(&mut all[after - 1..after], gap),
            }
        }
        for module in &mut modules {
            warnings.append(&mut module.warnings);
            spoil_repeated(&mut module.assignments);
        }
        if gaps.is_empty() {
            let assignments = modules.iter().flat_map(|module| &module.assignments);
            self.faults.extend(assignments.filter_map(|each| each.fault.clone()));
        } else {
            stray = gaps;
        }
        self.faults.extend_from_slice(&stray);
        self.stray.extend(stray);
        self.notes.extend(warnings.into_iter().map(|it| Note { span: it.span, text: it.message }));
        self.modules.extend(modules);
    }

    /// Where a schema defines `DATE` or its like for itself, a use would be taken for the built-in type.
    fn spoil_users_of_own_times(&mut self) {
        let is_time =
            |name: &ast::Name| matches!(syntax::plain_type(&name.text), Some(Kind::Time(_)));
        let assignments = self.modules.iter().flat_map(|module| &module.assignments);
        let own: Vec<_> = assignments
            .filter(|it| is_time(&it.declared.name))
            .filter_map(|it| Some((it.declared.name.text.clone(), it.fault.clone()?)))
            .collect();
        for (name, fault) in own {
            let uses = |module: &&mut ast::Module| {
                self.tokens[module.tokens.clone()].iter().any(|token| token.text == name)
            };
            self.modules
                .iter_mut()
                .filter(uses)
                .for_each(|module| spoil(&mut module.assignments, &fault));
        }
    }

    /// Sets of files often bring the same module along, and then one copy is kept.
    fn sort_modules(&mut self) {
        let words =
            |it: &ast::Module| self.tokens[it.tokens.clone()].iter().map(|token| &token.text);
        let by_name = |a: &ast::Module, b: &ast::Module| {
            (&a.name.text, &a.identifier).cmp(&(&b.name.text, &b.identifier))
        };
        self.modules.sort_by(|a, b| by_name(a, b).then_with(|| words(a).cmp(words(b))));
        self.modules.dedup_by(|later, first| {
    let is_copy = words(later).eq(words(first));
    if !is_copy && by_name(later, first).is_eq() {
        let text = format!("the module `{}` is defined twice, in different words: both are kept, and neither can be imported from", later.name.text);
        self.notes.push(Note { span: later.name.span, text });
    }
    is_copy
});
    }
}

fn spoil_repeated(assignments: &mut [ast::Assignment]) {
    let mut firsts = HashMap::new();
    for index in 0..assignments.len() {
        let name = assignments[index].declared.name.clone();
        let first = *firsts.entry(name.text.clone()).or_insert(index);
        if first != index && assignments[index].fault.is_none() {
            let fault = Fault::new(name.span, format!("`{}` is defined twice", name.text));
            assignments[first].fault.get_or_insert(fault);
        }
    }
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

/// Later versions of a module `Name` are `Name-2`, `Name-3` and so on.
pub(super) fn listed(modules: &[ast::Module]) -> Vec<Module> {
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
