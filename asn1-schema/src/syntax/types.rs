//! Types (X.680 17 to 44).

use std::rc::Rc;

use asn1_core::__private::TimeType;

use super::ast::{
    Component, ConstraintKind, Element, ElementSet, Member, NamedNumber, Reference, Setting,
    Structure, Tagging, Type, TypeKind,
};
use super::{Lexeme, Parsed, Parser};
use crate::model::{Kind, StringKind, TagClass};

/// Keywords that a slip of the pen is likely to leave where a type belongs.
const NOT_TYPES: [&str; 10] = [
    "END", "OPTIONAL", "DEFAULT", "OF", "SIZE", "FROM", "BEGIN", "IMPORTS", "IMPLICIT", "EXPLICIT",
];

/// The built-in types that are one word.
pub fn plain_type(word: &str) -> Option<Kind> {
    Some(match word {
        "BOOLEAN" => Kind::Boolean,
        "NULL" => Kind::Null,
        "REAL" => Kind::Real,
        "RELATIVE-OID" => Kind::RelativeOid,
        "UTCTime" => Kind::UtcTime,
        "GeneralizedTime" => Kind::GeneralizedTime,
        "TIME" => Kind::Time(TimeType::Time),
        "DATE" => Kind::Time(TimeType::Date),
        "TIME-OF-DAY" => Kind::Time(TimeType::TimeOfDay),
        "DATE-TIME" => Kind::Time(TimeType::DateTime),
        "DURATION" => Kind::Time(TimeType::Duration),
        "OID-IRI" => Kind::String(StringKind::OidIri),
        "RELATIVE-OID-IRI" => Kind::String(StringKind::RelativeOidIri),
        "UTF8String" => Kind::String(StringKind::Utf8),
        "IA5String" => Kind::String(StringKind::Ia5),
        "PrintableString" => Kind::String(StringKind::Printable),
        "NumericString" => Kind::String(StringKind::Numeric),
        "VisibleString" | "ISO646String" => Kind::String(StringKind::Visible),
        "BMPString" => Kind::String(StringKind::Bmp),
        "UniversalString" => Kind::String(StringKind::Universal),
        "TeletexString" | "T61String" => Kind::String(StringKind::Teletex),
        "VideotexString" => Kind::String(StringKind::Videotex),
        "GraphicString" => Kind::String(StringKind::Graphic),
        "GeneralString" => Kind::String(StringKind::General),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn ty(&mut self) -> Parsed<Type> {
        self.nested(|parser| {
            let start = parser.at;
            let kind = parser.unconstrained()?;
            parser.constrained(start, kind)
        })
    }

    /// The type `kind`, which was read from `start` on, with the constraints that follow it.
    pub(super) fn constrained(&mut self, start: usize, kind: TypeKind) -> Parsed<Type> {
        let inner = self.type_since(start, kind);
        let mut constraints = Vec::new();
        while self.sees("(") {
            constraints.push(self.constraint()?);
        }
        Ok(if constraints.is_empty() {
            inner
        } else {
            self.type_since(start, TypeKind::Constrained(inner, constraints))
        })
    }

    fn type_since(&self, start: usize, kind: TypeKind) -> Type {
        Type { span: self.span_since(start), kind: Rc::new(kind) }
    }

    fn unconstrained(&mut self) -> Parsed<TypeKind> {
        let token = self.peek(0);
        if self.eat("[") {
            return self.tagged();
        }
        if token.kind == Lexeme::Identifier && self.sees_at(1, "<") {
            let name = self.any_name("an alternative")?;
            self.bump();
            return Ok(TypeKind::Selection(name, self.ty()?));
        }
        if token.kind == Lexeme::Identifier && (self.sees_at(1, ".") || self.sees_at(1, "{")) {
            return Ok(TypeKind::Reference(self.reference()?));
        }
        if token.kind != Lexeme::Word || NOT_TYPES.contains(&&*token.text) {
            return Err(self.expected("a type"));
        }
        let start = self.at;
        self.bump();
        let builtin =
            |name, arguments| TypeKind::Reference(Reference::builtin(name, arguments, token.span));
        Ok(match &*token.text {
            "INTEGER" => TypeKind::Integer(self.named_numbers()?),
            "ENUMERATED" => self.enumerated()?,
            "BIT" => {
                self.expect("STRING")?;
                TypeKind::BitString(self.named_numbers()?)
            }
            "OCTET" => self.expect("STRING").map(|()| TypeKind::Plain(Kind::OctetString))?,
            "OBJECT" => self.expect("IDENTIFIER").map(|()| TypeKind::Plain(Kind::Oid))?,
            "CHOICE" => self.structure(Structure::Choice)?,
            "SEQUENCE" if self.sees("{") => self.structure(Structure::Sequence)?,
            "SET" if self.sees("{") => self.structure(Structure::Set)?,
            word @ ("SEQUENCE" | "SET") => self.list(start, word == "SET")?,
            "ANY" => {
                if self.eat("DEFINED") {
                    self.expect("BY")?;
                    self.name(Lexeme::Identifier, "the name of a component")?;
                }
                TypeKind::Plain(Kind::Any)
            }
            "EXTERNAL" => builtin("External", Vec::new()),
            "EMBEDDED" => self.expect("PDV").map(|()| builtin("EmbeddedPdv", Vec::new()))?,
            "CHARACTER" => {
                self.expect("STRING").map(|()| builtin("CharacterString", Vec::new()))?
            }
            "INSTANCE" => {
                let arguments = self.instance_of()?;
                builtin(if arguments.len() == 1 { "InstanceOf" } else { "Instance" }, arguments)
            }
            word => match plain_type(word) {
                Some(kind) => TypeKind::Plain(kind),
                None => {
                    self.at = start;
                    TypeKind::Reference(self.reference()?)
                }
            },
        })
    }

    /// The class, and the object set if a table constraint follows (X.682 annex A).
    fn instance_of(&mut self) -> Parsed<Vec<Setting>> {
        self.expect("OF")?;
        let start = self.at;
        let class = TypeKind::Reference(self.reference()?);
        let mut arguments = vec![Setting::Type(self.type_since(start, class))];
        if self.sees("(") && self.sees_at(1, "{") {
            let before = self.at;
            match self.constraint()?.kind {
                ConstraintKind::Elements(ElementSet {
                    root: Some(Element::Single(set)), ..
                }) => arguments.push(set),
                _ => self.at = before,
            }
        }
        Ok(arguments)
    }

    pub(super) fn tag_mode(&mut self) -> Option<Tagging> {
        if self.eat("IMPLICIT") {
            Some(Tagging::Implicit)
        } else {
            self.eat("EXPLICIT").then_some(Tagging::Explicit)
        }
    }

    fn tagged(&mut self) -> Parsed<TypeKind> {
        let classes = [
            ("UNIVERSAL", TagClass::Universal),
            ("APPLICATION", TagClass::Application),
            ("PRIVATE", TagClass::Private),
        ];
        let class = classes
            .iter()
            .find(|(word, _)| self.eat(word))
            .map_or(TagClass::Context, |found| found.1);
        if self.peek(0).kind == Lexeme::Word && !self.sees_at(1, ".") {
            return Err(
                self.expected("a tag number (of encoding instructions, only XER's are read)")
            );
        }
        let number = self.value()?;
        self.expect("]")?;
        let mode = self.tag_mode();
        Ok(TypeKind::Tagged { class, number, mode, inner: self.ty()? })
    }

    fn list(&mut self, start: usize, set: bool) -> Parsed<TypeKind> {
        let constraint = if self.sees("(") {
            Some(self.constraint()?)
        } else if self.sees("SIZE") {
            Some(self.bare_size()?)
        } else {
            None
        };
        if !self.eat("OF") {
            return Err(self.expected("`{` or `OF`"));
        }
        let is_named = self.peek(0).kind == Lexeme::Identifier
            && !self.sees_at(1, "<")
            && !self.sees_at(1, ".");
        let identifier = is_named.then(|| self.bump().text.clone());
        let list = TypeKind::List { set, identifier, element: self.ty()? };
        Ok(match constraint {
            Some(constraint) => {
                TypeKind::Constrained(self.type_since(start, list), vec![constraint])
            }
            None => list,
        })
    }

    fn named_number(&mut self) -> Parsed<NamedNumber> {
        let start = self.at;
        let name = self.name(Lexeme::Identifier, "a name that starts with a small letter")?;
        let mut number = None;
        if self.eat("(") {
            number = Some(self.value()?);
            self.expect(")")?;
        }
        Ok(NamedNumber { name, docs: self.docs_since(start), number })
    }

    fn named_numbers(&mut self) -> Parsed<Vec<NamedNumber>> {
        if self.sees("{") { self.braced_list(Self::named_number) } else { Ok(Vec::new()) }
    }

    fn enumerated(&mut self) -> Parsed<TypeKind> {
        let mut root = Vec::new();
        let mut additions = None;
        self.braced_list(|parser| {
            if additions.is_none() && parser.eat("...") {
                additions = Some(Vec::new());
                return parser.exception();
            }
            additions.as_mut().unwrap_or(&mut root).push(parser.named_number()?);
            Ok(())
        })?;
        Ok(TypeKind::Enumerated { root, additions })
    }

    fn structure(&mut self, structure: Structure) -> Parsed<TypeKind> {
        Ok(TypeKind::Structure(structure, self.braced_list(Self::component)?.into()))
    }

    fn component(&mut self) -> Parsed<Component> {
        let span = self.peek(0).span;
        if self.eat("...") {
            self.exception()?;
            return Ok(Component::Marker(span));
        }
        if !(self.sees("[") && self.sees_at(1, "[")) {
            return self.member();
        }
        self.at += 2;
        if self.peek(0).kind == Lexeme::Number {
            self.bump();
            self.expect(":")?;
        }
        let mut members = vec![self.member()?];
        while self.eat(",") {
            members.push(self.member()?);
        }
        if !(self.eat("]") && self.eat("]")) {
            return Err(self.expected("`,` or `]]`"));
        }
        Ok(Component::Group(span, members))
    }

    fn member(&mut self) -> Parsed<Component> {
        if self.eat("COMPONENTS") {
            self.expect("OF")?;
            return Ok(Component::ComponentsOf(self.ty()?));
        }
        let start = self.at;
        let name =
            self.name(Lexeme::Identifier, "the name of a component, starting with a small letter")?;
        let ty = self.ty()?;
        let optional = self.eat("OPTIONAL");
        let default = if !optional && self.eat("DEFAULT") { Some(self.value()?) } else { None };
        Ok(Component::Member(Member { name, docs: self.docs_since(start), ty, optional, default }))
    }
}
