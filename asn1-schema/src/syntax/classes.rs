//! Information object classes, and objects in their syntax (X.681 9 to 11).

use super::ast::{Class, Declaration, Field, Name, Setting, Syntax};
use super::{Fault, Lexeme, Parsed, Parser};

impl Parser<'_> {
    pub(super) fn class(&mut self) -> Parsed<Class> {
        let fields = self.braced_list(Self::field)?;
        let mut syntax = None;
        if self.eat("WITH") {
            self.expect("SYNTAX")?;
            self.expect("{")?;
            syntax = Some(self.syntax("}")?);
        }
        Ok(Class { fields, syntax })
    }

    fn field(&mut self) -> Parsed<Field> {
        let name = self.name(Lexeme::Field, "a field such as `&id`")?;
        let mut type_field = Vec::new();
        while self.peek(0).kind == Lexeme::Field {
            type_field.push(self.name(Lexeme::Field, "a field such as `&Type`")?);
            self.eat(".");
        }
        let bare = name.is_capital()
            && [",", "}", "OPTIONAL", "DEFAULT"].iter().any(|next| self.sees(next));
        let governor = if !type_field.is_empty() || bare { None } else { Some(self.ty()?) };
        self.eat("UNIQUE");
        let optional = self.eat("OPTIONAL");
        let default = if self.eat("DEFAULT") { Some(self.setting()?) } else { None };
        Ok(Field { declared: Declaration { name, governor }, type_field, optional, default })
    }

    fn syntax(&mut self, close: &str) -> Parsed<Vec<Syntax>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(if self.eat("[") {
                Syntax::Optional(self.nested(|parser| parser.syntax("]"))?)
            } else if self.peek(0).kind == Lexeme::Word || self.sees(",") {
                Syntax::Literal(self.bump().text.clone())
            } else {
                Syntax::Field(self.name(Lexeme::Field, &format!("a word, a field or `{close}`"))?)
            });
        }
        Ok(items)
    }

    /// The inside of an object's braces: the setting of each field that it names.
    pub fn object(&mut self, class: &Class) -> Parsed<Vec<(Name, Setting)>> {
        let mut settings = Vec::new();
        match &class.syntax {
            Some(syntax) => self.defined_syntax(syntax, &[], &mut settings)?,
            None => {
                while !self.is_done() && (settings.is_empty() || self.eat(",")) {
                    settings.push((
                        self.name(Lexeme::Field, "a field such as `&id`")?,
                        self.setting()?,
                    ));
                }
            }
        }
        self.finish()?;
        let is_known =
            |name: &Name| class.fields.iter().any(|field| field.declared.name.text == name.text);
        match settings.iter().find(|(name, _)| !is_known(name)) {
            Some((name, _)) => {
                Err(Fault::new(name.span, format!("the class has no field `{}`", name.text)))
            }
            None => Ok(settings),
        }
    }

    /// `after` holds what may follow `items` in each enclosing group.
    fn defined_syntax(
        &mut self,
        items: &[Syntax],
        after: &[&[Syntax]],
        settings: &mut Vec<(Name, Setting)>,
    ) -> Parsed<()> {
        for (index, item) in items.iter().enumerate() {
            match item {
                Syntax::Literal(word) => self.expect(word)?,
                Syntax::Field(name) => settings.push((name.clone(), self.setting()?)),
                Syntax::Optional(group) => {
                    let after = [after, &[&items[index + 1..]]].concat();
                    // X.681 10.12: a group that starts with a field is there unless a later word is.
                    let present = match group.first() {
                        Some(Syntax::Field(_)) => {
                            !self.is_done() && !after.iter().any(|rest| self.sees_start_of(rest))
                        }
                        _ => self.sees_start_of(group),
                    };
                    if present {
                        self.defined_syntax(group, &after, settings)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether all the words with which `items` start come next.
    fn sees_start_of(&self, items: &[Syntax]) -> bool {
        let words = items.iter().map_while(|item| match item {
            Syntax::Literal(word) => Some(word),
            _ => None,
        });
        if words.clone().next().is_some() {
            return words.enumerate().all(|(ahead, word)| self.sees_at(ahead, word));
        }
        for item in items {
            match item {
                Syntax::Literal(word) => return self.sees(word),
                Syntax::Field(_) => return false,
                Syntax::Optional(group) if self.sees_start_of(group) => return true,
                Syntax::Optional(_) => {}
            }
        }
        false
    }
}
