//! Modules and assignments (X.680 13, 16; X.683 8).

use std::rc::Rc;

use super::ast::{
    Assignment, Body, Declaration, Import, Module, Name, Setting, Tagging, Type, TypeKind, Versions,
};
use super::types::plain_type;
use super::{Fault, Lexeme, Parsed, Parser, module_identifier};
use crate::model::Kind;

const INSTRUCTIONS: &str =
    "only the encoding instructions of XER are supported: these would change the encodings";

impl Parser<'_> {
    /// Every module of a file. After a mistake it goes on with the next assignment.
    pub fn modules(&mut self, faults: &mut Vec<Fault>) -> Vec<Module> {
        let mut modules = Vec::new();
        loop {
            match self.module(faults) {
                Ok(module) => modules.push(module),
                Err(fault) => {
                    faults.push(fault);
                    while !self.is_done() && !self.eat("END") {
                        self.bump();
                    }
                }
            }
            if self.is_done() {
                return modules;
            }
        }
    }

    fn module(&mut self, faults: &mut Vec<Fault>) -> Parsed<Module> {
        let (start, docs) = (self.at, self.peek(0).above.clone());
        let name = self.name(Lexeme::Word, "a module, such as `Name DEFINITIONS ::= BEGIN`")?;
        let block = self.sees("{").then(|| self.bracketed("{", "}")).transpose()?;
        let identifier = block.and_then(|block| module_identifier(self.tokens, &block, |_| None));
        if self.peek(0).kind == Lexeme::Text {
            self.bump();
        }
        if !self.eat("DEFINITIONS") {
            return Err(self.expected("`DEFINITIONS` after the name of the module"));
        }
        if self.sees_at(1, "INSTRUCTIONS") {
            return Err(Fault::new(self.peek(0).span, INSTRUCTIONS));
        }
        let tagging =
            if self.eat("AUTOMATIC") { Some(Tagging::Automatic) } else { self.tag_mode() };
        if tagging.is_some() {
            self.expect("TAGS")?;
        }
        let extensibility_implied = self.eat("EXTENSIBILITY");
        if extensibility_implied {
            self.expect("IMPLIED")?;
        }
        self.expect("::=")?;
        self.expect("BEGIN")?;
        if self.eat("EXPORTS") {
            while !self.is_done() && !self.sees(";") && !self.sees("::=") && !self.sees("IMPORTS") {
                self.bump();
            }
            self.expect(";")?;
        }
        let imports = if self.eat("IMPORTS") { self.imports()? } else { Vec::new() };
        let mut warnings = Vec::new();
        let assignments = self.assignments(faults, &mut warnings)?;
        let tagging = tagging.unwrap_or(Tagging::Explicit);
        Ok(Module {
            name,
            identifier,
            docs,
            tagging,
            extensibility_implied,
            imports,
            assignments,
            tokens: start..self.at,
            warnings,
        })
    }

    fn imports(&mut self) -> Parsed<Vec<Import>> {
        let mut imports = Vec::new();
        while !self.eat(";") {
            let mut symbols = Vec::new();
            loop {
                symbols.push(self.any_name("a name to import, or `;`")?);
                if self.eat("{") {
                    self.expect("}")?;
                }
                if !self.eat(",") {
                    break;
                }
            }
            if !self.eat("FROM") {
                return Err(self.expected("`,` or `FROM` (the imports end with `;`)"));
            }
            let module = self.name(Lexeme::Word, "the name of a module")?;
            // X.680 13.16: a lone identifier is the module's own, unless it starts the next list.
            let starts_list = [",", "FROM", "{"].iter().any(|next| self.sees_at(1, next));
            let is_named = self.peek(0).kind == Lexeme::Identifier && !starts_list;
            let identifier = (self.sees("{") || is_named).then(|| self.value()).transpose()?;
            let versions = match self.eat("WITH") {
                false => Versions::Exact,
                true if self.eat("SUCCESSORS") => Versions::Successors,
                true if self.eat("DESCENDANTS") => Versions::Descendants,
                true => return Err(self.expected("`SUCCESSORS` or `DESCENDANTS`")),
            };
            imports.push(Import { symbols, module, identifier, versions });
        }
        Ok(imports)
    }

    fn assignments(
        &mut self,
        faults: &mut Vec<Fault>,
        warnings: &mut Vec<Fault>,
    ) -> Parsed<Vec<Assignment>> {
        let mut assignments = Vec::<Assignment>::new();
        while !self.eat("END") {
            if self.is_done() {
                // Had the file been cut inside a value in braces, that would have shown.
                let is_value = assignments.last().is_some_and(|it| !it.declared.name.is_capital());
                let last = &self.tokens[self.at - 1];
                if !is_value || &*last.text != "}" {
                    return Err(self.expected("`END`"));
                }
                warnings.push(Fault::new(last.span, "the file ends here, without `END`"));
                break;
            } else if self.sees("ENCODING-CONTROL") {
                return Err(Fault::new(self.peek(0).span, INSTRUCTIONS));
            }
            let start = self.at;
            if let Some(fault) = self.pass_macro() {
                assignments.push(self.faulty(start, fault));
                continue;
            }
            match self.assignment(warnings) {
                // Modules from before 1994 define the newer string types for themselves.
                Ok(found)
                    if plain_type(&found.declared.name.text)
                        .is_some_and(|kind| !matches!(kind, Kind::Time(_))) => {}
                Ok(found) if plain_type(&found.declared.name.text).is_some() => {
                    let Name { text, span } = found.declared.name;
                    let message = format!(
                        "`{text}` is a built-in type since 2008: give this one another name"
                    );
                    assignments.push(self.faulty(start, Fault::new(span, message)));
                }
                Ok(found) => assignments.push(found),
                Err(fault) => {
                    if self.is_assignment(start) {
                        assignments.push(self.faulty(start, fault));
                    } else {
                        if let Some(before) = assignments.last_mut() {
                            before.fault.get_or_insert(fault.clone());
                        }
                        faults.push(fault);
                    }
                    self.skip_to_assignment(start);
                    if self.is_done() {
                        break;
                    }
                }
            }
        }
        Ok(assignments)
    }

    fn assignment(&mut self, warnings: &mut Vec<Fault>) -> Parsed<Assignment> {
        let start = self.at;
        let name = self.any_name("an assignment or `END`")?;
        let parameters =
            if self.sees("{") { self.braced_list(Self::parameter)? } else { Vec::new() };
        let governor = if name.is_capital() && self.sees("::=") {
            None
        } else if self.sees("::=") && self.sees_at(1, "{") {
            let text = format!("`{}` has no type, and is read as an OBJECT IDENTIFIER", name.text);
            warnings.push(Fault::new(name.span, text));
            Some(Type { span: name.span, kind: Rc::new(TypeKind::Plain(Kind::Oid)) })
        } else if self.sees("::=") {
            return Err(Fault::new(
                name.span,
                "the name of a type starts with a capital, and a value needs its type before `::=`",
            ));
        } else if self.peek(0).kind == Lexeme::Symbol && !self.sees("[") {
            return Err(self.expected("`::=`"));
        } else {
            Some(self.ty()?)
        };
        self.expect("::=")?;
        let body = match governor {
            Some(_) => Body::Setting(Setting::Value(self.value()?)),
            None if self.eat("CLASS") => Body::Class(Rc::new(self.class()?)),
            None => Body::Setting(Setting::Type(self.ty()?)),
        };
        Ok(Assignment {
            declared: Declaration { name, governor },
            docs: self.docs_since(start),
            parameters,
            body,
            fault: None,
        })
    }

    fn parameter(&mut self) -> Parsed<Declaration> {
        let alone = self.sees_at(1, ",") || self.sees_at(1, "}");
        let governor = if alone { None } else { Some(self.ty()?) };
        if !alone {
            self.expect(":")?;
        }
        Ok(Declaration { name: self.any_name("the name of a parameter")?, governor })
    }
}
