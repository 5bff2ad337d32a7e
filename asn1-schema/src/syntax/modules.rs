//! Modules and assignments (X.680 13, 16; X.683 8).

use std::rc::Rc;

use super::ast::{Assignment, Body, Declaration, Import, Module, Setting, Tagging, Versions};
use super::types::plain_type;
use super::{Fault, Lexeme, Parsed, Parser, module_identifier};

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
        let docs = self.peek(0).above.clone();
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
            return Err(Fault::new(self.peek(0).span, "encoding instructions are not supported"));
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
        let assignments = self.assignments(faults)?;
        let tagging = tagging.unwrap_or(Tagging::Explicit);
        Ok(Module { name, identifier, docs, tagging, extensibility_implied, imports, assignments })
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

    fn assignments(&mut self, faults: &mut Vec<Fault>) -> Parsed<Vec<Assignment>> {
        let mut assignments = Vec::new();
        while !self.eat("END") {
            if self.is_done() {
                return Err(self.expected("`END`"));
            }
            let start = self.at;
            match self.assignment() {
                // Modules from before 1994 define the newer string types for themselves.
                Ok(found) if plain_type(&found.declared.name.text).is_some() => {}
                Ok(found) => assignments.push(found),
                Err(fault) => {
                    faults.push(fault);
                    self.skip_to_assignment(start);
                    if self.is_done() {
                        break;
                    }
                }
            }
        }
        Ok(assignments)
    }

    /// Moves to the line of the first `::=` that does not belong to the assignment at `failed`.
    fn skip_to_assignment(&mut self, failed: usize) {
        self.at = failed + 1;
        let mut line = failed;
        while !self.is_done() && !self.sees("END") {
            if self.sees("::=") && line > failed {
                self.at = line;
                return;
            }
            if self.peek(0).starts_line
                && matches!(self.peek(0).kind, Lexeme::Word | Lexeme::Identifier)
            {
                line = self.at;
            }
            self.at += 1;
        }
    }

    fn assignment(&mut self) -> Parsed<Assignment> {
        let start = self.at;
        let name = self.any_name("an assignment or `END`")?;
        if self.sees("MACRO") || &*name.text == "ENCODING-CONTROL" {
            let what = if self.sees("MACRO") {
                "macros, which left ASN.1 in 1994,"
            } else {
                "encoding instructions"
            };
            while !self.is_done() && !self.sees("END") {
                self.bump();
            }
            return Err(Fault::new(name.span, format!("{what} are not supported")));
        }
        let parameters =
            if self.sees("{") { self.braced_list(Self::parameter)? } else { Vec::new() };
        let governor = if name.is_capital() && self.sees("::=") {
            None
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
