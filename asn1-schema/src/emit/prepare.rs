//! Reshapes the model where the derive needs a named type that the schema lacks.

use super::{Memory, Style};
use crate::diagnostic::{Error, Severity};
use crate::model::{Constraints, Definition, Kind, Model, Note, Origin, Type, TypeId};
use crate::source::Span;

pub(super) fn prepare(model: &mut Model, style: &Style) -> Result<(), Error> {
    let cycles = model.cycles();
    if style.memory == Memory::Heapless {
        refuse_recursion(model, &cycles)?;
    }
    let mut cycle_of = vec![0; model.definitions.len()];
    for (index, cycle) in cycles.iter().enumerate() {
        cycle.iter().for_each(|id| cycle_of[id.0] = index);
    }
    super::xml::note_names(model);
    let mut index = 0;
    while index < model.definitions.len() {
        let owner = TypeId(index);
        let mut definition = model[owner].clone();
        let mut reshaper = Reshaper { model, style, cycle_of: &mut cycle_of, owner };
        reshaper.place(&mut definition.ty, &definition.name, definition.span);
        model.definitions[index] = definition;
        index += 1;
    }
    model.plain_unknown_contents();
    model.drop_untyped_defaults();
    super::xml::drop_implied_names(model);
    Ok(())
}

fn refuse_recursion(model: &Model, cycles: &[Vec<TypeId>]) -> Result<(), Error> {
    let is_recursive = |cycle: &&Vec<TypeId>| {
        cycle.len() > 1 || model[cycle[0]].ty.references().contains(&cycle[0])
    };
    let mut firsts: Vec<_> =
        cycles.iter().filter(is_recursive).filter_map(|cycle| cycle.iter().min()).collect();
    firsts.sort();
    let refusal = |&id: &TypeId| {
        let message = format!(
            "`{}` is recursive, which heapless types cannot be; choose other memory, or roots that do not reach it",
            model[id].name
        );
        model.sources.diagnostic(Severity::Error, model[id].span, message)
    };
    if firsts.is_empty() {
        Ok(())
    } else {
        Err(Error::new(firsts.into_iter().map(refusal).collect()))
    }
}

struct Reshaper<'a> {
    model: &'a mut Model,
    style: &'a Style,
    cycle_of: &'a mut Vec<usize>,
    owner: TypeId,
}

impl Reshaper<'_> {
    fn place(&mut self, ty: &mut Type, name: &str, span: Span) {
        // One place takes one tag.
        if ty.tags.len() > 1 {
            let outer = ty.tags.remove(0);
            self.name(ty, format!("{name}-inner"), span);
            return ty.tags.push(outer);
        }
        self.note_capacity(ty, span);
        match &mut ty.kind {
            Kind::List { element, .. } | Kind::Containing { inner: element, .. } => {
                // `each(..)` reads the constants of the element, which must not lead back here.
                let returns = element
                    .references()
                    .iter()
                    .any(|id| self.cycle_of[id.0] == self.cycle_of[self.owner.0]);
                if returns && has_attributes(element) && !self.holds_table(element) {
                    self.name(element, format!("{name}-item"), span);
                } else {
                    self.place(element, &format!("{name}-item"), span);
                }
            }
            Kind::Table(table) => table
                .rows
                .iter_mut()
                .for_each(|row| self.place(&mut row.ty, &format!("{name}-{}", row.name), span)),
            kind => {
                for member in kind.members_mut().into_iter().flat_map(|all| &mut all.members) {
                    self.place(&mut member.ty, &format!("{name}-{}", member.name), member.span);
                }
            }
        }
    }

    fn holds_table(&self, ty: &Type) -> bool {
        ty.references().iter().any(|&id| matches!(self.model[id].ty.kind, Kind::Table(_)))
    }

    /// Moves `ty` into a definition of its own, which is reshaped in its turn.
    fn name(&mut self, ty: &mut Type, name: String, span: Span) {
        let id = TypeId(self.model.definitions.len());
        let reference = Type { xml_name: ty.xml_name.take(), ..Kind::Reference(id).into() };
        let ty = std::mem::replace(ty, reference);
        let module = self.model[self.owner].module;
        self.model.definitions.push(Definition {
            name,
            module,
            origin: Origin::Inline,
            docs: Vec::new(),
            ty,
            span,
        });
        self.cycle_of.push(self.cycle_of[self.owner.0]);
    }

    fn note_capacity(&self, ty: &mut Type, span: Span) {
        let unit = match ty.kind {
            _ if self.style.memory != Memory::Heapless => return,
            Kind::List { .. } => "elements",
            Kind::String(string) if !string.is_legacy() => "characters",
            Kind::OctetString | Kind::BitString(_) | Kind::String(_) => "octets",
            _ => return,
        };
        let capacity = self.style.capacity;
        if super::storage::longest(ty).is_none_or(|longest| longest > capacity.into()) {
            ty.notes.push(Note {
                span,
                text: format!("there is room for {capacity} {unit}, though the schema admits more"),
            });
        }
    }
}

fn has_attributes(element: &Type) -> bool {
    !element.tags.is_empty()
        || element.constraints != Constraints::default()
        || match &element.kind {
            Kind::List { set, element } => *set || has_attributes(element),
            Kind::Containing { bits, inner } => *bits || has_attributes(inner),
            _ => false,
        }
}
