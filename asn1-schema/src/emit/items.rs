//! One Rust item for each definition.

use super::names::implied_identifier;
use super::print::attribute;
use super::{Memory, Writer, attributes, docs, keys};
use crate::derived::{Primitive, RustType, derive_can_tag, holder};
use crate::model::{
    ComponentList, Enumeration, Kind, Member, Origin, Presence, Role, Type, TypeId,
};

/// A longer default moves out of its attribute into a function.
const MAX_INLINE_DEFAULT: usize = 60;

/// Whether a definition is only another name for a Rust type.
pub(super) fn is_alias(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Reference(_) | Kind::Oid | Kind::RelativeOid | Kind::Any)
        && attributes::of(ty, Memory::Owned).is_empty()
        && ty.checks.is_empty()
}

/// Whether the field for a component is an `Option`. An older sender leaves out any addition.
pub(super) fn is_option(member: &Member) -> bool {
    member.presence == Presence::Optional
        || (member.presence == Presence::Required && member.role != Role::Root)
}

/// Whether an alternative is a variant without data.
pub(super) fn is_unit(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Null)
}

fn identifier(written: &str, rust: &str) -> Option<String> {
    (implied_identifier(rust) != written).then(|| format!("name = {written:?}"))
}

impl Writer<'_> {
    pub(super) fn definition(&mut self, id: TypeId) {
        let (model, first) = (self.model, self.items.len());
        let ty = &model[id].ty;
        let name = format!("{}{}", self.names.types[id.0], self.lifetime(id));
        let mut said = attributes::of(ty, self.style.memory);
        let mut is_copy = false;
        let item = match &ty.kind {
            _ if is_alias(ty) => {
                let item = format!(
                    "{} pub type {name} = {};",
                    docs::of(&model[id].docs, ty),
                    self.rust_type(ty)
                );
                return self.items.push(item);
            }
            Kind::Sequence(all) | Kind::Set(all) | Kind::Choice(all) => {
                let automatic = self.is_automatic(id, all);
                let is_choice = matches!(ty.kind, Kind::Choice(_));
                let flags = [
                    ("set", matches!(ty.kind, Kind::Set(_))),
                    ("choice", is_choice && all.members.iter().all(|member| is_unit(&member.ty))),
                    ("automatic_tags", automatic),
                    ("extensible", all.insertion_point.is_some()),
                ];
                said.extend(flags.iter().filter(|flag| flag.1).map(|flag| flag.0.to_owned()));
                format!(
                    "pub {} {name} {{ {} }}",
                    if is_choice { "enum" } else { "struct" },
                    self.members(id, all, automatic)
                )
            }
            Kind::Enumerated(items) => {
                is_copy = true;
                said.extend(items.additions.as_ref().map(|_| "extensible".to_owned()));
                self.enumeration(id, items)
            }
            Kind::Table(table) => {
                said.push(self.open(id, table));
                format!("pub enum {name} {{ {} }}", self.rows(id, table))
            }
            _ => {
                is_copy = matches!(
                    holder(ty),
                    RustType::Integer(_)
                        | RustType::Word(_)
                        | RustType::Array(_)
                        | RustType::Plain("bool" | "()", _)
                );
                self.named_numbers(id, &name);
                said.extend(keys::passed_on(model, ty));
                format!("pub struct {name}(pub {});", self.rust_type(ty))
            }
        };
        let (validate, check) = self.check_method(id).unzip();
        said.extend(validate);
        said.extend(self.hot[id.0].then(|| "hot".to_owned()));
        if model[id].origin == Origin::Assigned && model[id].name != self.names.types[id.0] {
            said.push(format!("name = {:?}", model[id].name));
        }
        let item = format!(
            "{} #[derive({})] {} {item}",
            docs::of(&model[id].docs, ty),
            self.derives(is_copy, ty.kind.members().is_some_and(|all| all.keeps_rest)),
            attribute(&said)
        );
        self.items.insert(first, item);
        let mut methods = match &ty.kind {
            Kind::Sequence(all) | Kind::Set(all) => Vec::from_iter(self.constructor(id, all)),
            Kind::Choice(_) => self.accessors(id),
            Kind::Table(table) => self.column_methods(id, table),
            Kind::Enumerated(_) => Vec::new(),
            _ => {
                self.conversions(id, ty);
                Vec::new()
            }
        };
        methods.extend(self.getters(id).into_iter().chain(check));
        self.element_impls(id);
        let methods = methods.concat();
        if !methods.is_empty() {
            self.items.push(format!("impl{} {name} {{ {methods} }}", self.lifetime(id)));
        }
    }

    fn derives(&mut self, is_copy: bool, has_default: bool) -> String {
        let standard: &[&str] = if is_copy {
            &["Debug", "Clone", "Copy", "PartialEq", "Eq"]
        } else {
            &["Debug", "Clone", "PartialEq"]
        };
        let mut all: Vec<_> = standard.iter().map(|name| (*name).to_owned()).collect();
        all.extend(has_default.then(|| "Default".to_owned()));
        all.push(self.runtime("Asn1Codec"));
        for extra in &self.style.derives {
            if !all.contains(extra) {
                all.push(extra.clone());
            }
        }
        all.join(", ")
    }

    /// A group is tagged as its parent is.
    fn is_automatic(&self, id: TypeId, members: &ComponentList) -> bool {
        let parent = self.groups.get(&id).and_then(|&parent| self.model[parent].ty.kind.members());
        derive_can_tag(self.model, parent.unwrap_or(members))
    }

    fn members(&mut self, id: TypeId, all: &ComponentList, automatic: bool) -> String {
        let is_choice = matches!(self.model[id].ty.kind, Kind::Choice(_));
        let mut parts = Vec::new();
        for (index, member) in all.members.iter().enumerate() {
            let name = &self.names.parts[id.0][index];
            let mut said = if automatic {
                attributes::untagged(&member.ty, self.style.memory)
            } else {
                attributes::of(&member.ty, self.style.memory)
            };
            said.extend(self.defined_by(id, member));
            said.extend(self.default(id, index, member));
            match member.role {
                Role::Root => {}
                Role::Addition => said.push("extension".to_owned()),
                Role::Group => said.push("extension_group".to_owned()),
            }
            said.extend(identifier(&member.name, name).filter(|_| member.role != Role::Group));
            let body = if is_choice {
                self.variant(id, index, &member.ty)
            } else if is_option(member) {
                format!(
                    "pub {name}: {}<{}>",
                    self.import("core::option", "Option"),
                    self.part_type(id, index, &member.ty)
                )
            } else {
                format!("pub {name}: {}", self.part_type(id, index, &member.ty))
            };
            parts.push(format!(
                "{} {} {body},",
                docs::of(&member.docs, &member.ty),
                attribute(&said)
            ));
        }
        if let Some(index) = all.insertion_point {
            let unknown = if is_choice {
                self.unknown_variant(id, "UnknownAlternative")
            } else {
                let kept = self.stored("UnknownAdditions", self.style.capacity.into());
                format!(
                    "{} pub {}: {kept},",
                    attribute(&["unknown".to_owned()]),
                    self.names.unknowns[id.0]
                )
            };
            parts.insert(index, unknown);
        }
        if all.keeps_rest {
            let rest = self.stored("Rest", self.style.capacity.into());
            parts.push(format!("/// What a later release has put here.\n pub rest: {rest},"));
        }
        parts.concat()
    }

    fn default(&mut self, id: TypeId, index: usize, member: &Member) -> Option<String> {
        if !member.keyed_defaults.is_empty()
            || (member.has_empty_default() && !member.defined_by.is_empty())
        {
            let each = |value| self.part_value(id, index, value, &member.ty, member.span).text;
            return Some(format!(
                "default = [{}]",
                Vec::from_iter(member.keyed_defaults.iter().map(each)).join(", ")
            ));
        }
        let Presence::Default(value) = &member.presence else { return None };
        if let Some(literal) = self.literal(value, &member.ty) {
            return Some(format!("default = {literal}"));
        }
        let (expression, call) = (
            self.part_value(id, index, value, &member.ty, member.span).text,
            self.default_value(id, index, member)?,
        );
        if expression != call {
            let (owner, lifetime) = (&self.names.types[id.0], self.lifetime(id));
            let (function, ty) =
                (self.default_function(id, index), self.part_type(id, index, &member.ty));
            self.items.push(format!("impl{lifetime} {owner}{lifetime} {{ pub fn {function}() -> {ty} {{ {expression} }} }}"));
        }
        Some(format!("default = {call}"))
    }

    pub(super) fn default_function(&self, id: TypeId, index: usize) -> String {
        format!("default_{}", self.names.parts[id.0][index].trim_start_matches("r#"))
    }

    /// The member's DEFAULT, or if that is long the call of the function that gives it.
    pub(super) fn default_value(
        &mut self,
        id: TypeId,
        index: usize,
        member: &Member,
    ) -> Option<String> {
        let Presence::Default(value) = &member.presence else { return None };
        self.has_rounded = false;
        let expression = self.part_value(id, index, value, &member.ty, member.span).text;
        if self.has_rounded {
            let text = "no `f64` holds the REAL in this DEFAULT, so another value would be left out \
                in its place: import it as a `Real` with `--keep real=exact`, or shorten the number";
            self.fail(member.span, text);
        }
        Some(
            match expression.len() <= MAX_INLINE_DEFAULT
                || self.literal(value, &member.ty).is_some()
            {
                true => expression,
                false => {
                    format!("{}::{}()", self.names.types[id.0], self.default_function(id, index))
                }
            },
        )
    }

    pub(super) fn variant(&mut self, id: TypeId, index: usize, ty: &Type) -> String {
        let name = &self.names.parts[id.0][index];
        if is_unit(ty) && self.model[id].ty.kind.members().is_some() {
            name.clone()
        } else {
            format!("{name}({})", self.part_type(id, index, ty))
        }
    }

    pub(super) fn unknown_variant(&mut self, id: TypeId, kept: &str) -> String {
        let kept = if kept == "UnknownItem" {
            self.runtime(kept)
        } else {
            self.stored(kept, self.style.capacity.into())
        };
        format!("{} {}({kept}),", attribute(&["unknown".to_owned()]), self.names.unknowns[id.0])
    }

    fn enumeration(&mut self, id: TypeId, all: &Enumeration) -> String {
        let is_numbered = all.items().zip(0..).any(|(item, position)| item.number != position);
        let mut variants = String::new();
        for (index, (item, name)) in all.items().zip(&self.names.parts[id.0]).enumerate() {
            let extension = (index >= all.root.len()).then(|| "extension".to_owned());
            let said: Vec<_> = extension.into_iter().chain(identifier(&item.name, name)).collect();
            let number = if is_numbered { format!("= {}", item.number) } else { String::new() };
            variants +=
                &format!("{} {} {name} {number},", docs::comments(&item.docs), attribute(&said));
        }
        let numbers = || all.items().map(|item| item.number);
        let (low, mut high) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        if all.additions.is_some() {
            variants += &self.unknown_variant(id, "UnknownItem");
            // Rust would number it one past the item before it, which another item may have.
            high += 1;
            if numbers().last() != Some(high - 1) {
                variants.insert_str(variants.len() - 1, &format!("= {high}"));
            }
        }
        let representation = if is_numbered {
            let primitive = Primitive::smallest(low.into(), high.into());
            primitive.map(|it| format!("#[repr({})]", it.name())).unwrap_or_default()
        } else {
            String::new()
        };
        format!("{representation} pub enum {} {{ {variants} }}", self.names.types[id.0])
    }

    /// Named numbers as values of the type, and named bits as positions.
    fn named_numbers(&mut self, id: TypeId, name: &str) {
        let (numbers, are_bits) = match &self.model[id].ty.kind {
            Kind::Integer(numbers) => (numbers, false),
            Kind::BitString(bits) => (bits, true),
            _ => return,
        };
        // An `Integer` is on the heap, so it cannot be a constant.
        let is_unbounded = matches!(holder(&self.model[id].ty), RustType::Stored(_));
        let mut constants = String::new();
        for (named, constant) in numbers.iter().zip(&self.names.parts[id.0]) {
            let value = if are_bits {
                format!("usize = {}", named.number)
            } else if is_unbounded {
                format!("i128 = {}", named.number)
            } else {
                format!("Self = Self({})", named.number)
            };
            constants += &format!("{} pub const {constant}: {value};", docs::comments(&named.docs));
        }
        if !constants.is_empty() {
            self.items.push(format!("impl{} {name} {{ {constants} }}", self.lifetime(id)));
        }
    }
}
