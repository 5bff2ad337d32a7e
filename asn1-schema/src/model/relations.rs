//! The checks of table constraints that involve two members, and so belong to a type that has both.

use std::collections::HashMap;

use super::{Check, Condition, Kind, Model, Origin, Presence, Role, Source, Type, TypeId};

/// `check` of the member `name`, as a check of a type around it.
fn moved(name: &str, check: &Check, condition: Condition) -> Check {
    Check { condition, text: format!("`{name}`: {}", check.text), source: Source::Subtype }
}

/// A check on its way out to its keys.
#[derive(Clone)]
struct Lifted<'m> {
    check: &'m Check,
    /// The innermost member that it has left.
    member: Option<&'m str>,
    /// What it asks of the type that it has reached.
    condition: Condition,
}

struct Lifter<'m> {
    model: &'m Model,
    known: HashMap<TypeId, Vec<Lifted<'m>>>,
}

impl<'m> Lifter<'m> {
    fn definition(&mut self, id: TypeId) -> Vec<Lifted<'m>> {
        if !self.known.contains_key(&id) {
            self.known.insert(id, Vec::new());
            let found = self.relations(&self.model[id].ty);
            self.known.insert(id, found);
        }
        self.known[&id].clone()
    }

    /// The checks with keys in `ty` and in the types that are written inside it, as checks of `ty`.
    fn relations(&mut self, ty: &'m Type) -> Vec<Lifted<'m>> {
        let own = ty.checks.iter().filter(|check| check.source == Source::Relation);
        let start =
            |check: &'m Check| Lifted { check, member: None, condition: check.condition.clone() };
        let (model, mut found) = (self.model, Vec::from_iter(own.map(start)));
        let mut add = |inner: Vec<Lifted<'m>>, name, step: &dyn Fn(Condition) -> Condition| {
            let pending = inner.into_iter().filter(|it| it.condition.is_relation());
            found.extend(pending.map(|Lifted { check, member, condition }| Lifted {
                check,
                member: member.or(name),
                condition: step(condition),
            }));
        };
        match &ty.kind {
            &Kind::Reference(id) if model[id].origin == Origin::Inline => {
                add(self.definition(id), None, &|it| it)
            }
            Kind::List { element, .. } => {
                add(self.relations(element), None, &|it| it.within(&mut Condition::each))
            }
            Kind::Containing { inner, .. } => {
                add(self.relations(inner), None, &|it| it.within(&mut Condition::contents))
            }
            Kind::Table(table) if table.is_keyless() => {
                for row in &table.rows {
                    let step = |it: Condition| it.within(&mut |it| Condition::if_row(&row.key, it));
                    add(self.relations(&row.ty), None, &step);
                }
            }
            kind => {
                for member in kind.members().into_iter().flat_map(|all| model.flattened(all)) {
                    let name = &*member.name;
                    add(self.relations(&member.ty), Some(name), &|it| it.within_member(name));
                }
            }
        }
        found
    }
}

impl Model {
    /// Moves the check of each table with `@` to the type that has its outermost key.
    pub(crate) fn lift_relations(&mut self) {
        let mut has_any = false;
        for definition in &self.definitions {
            definition.ty.visit(&mut |ty| {
                has_any |= ty.checks.iter().any(|check| check.source == Source::Relation)
            });
        }
        if !has_any {
            return;
        }
        let mut lifter = Lifter { model: self, known: HashMap::new() };
        let mut placed = Vec::new();
        for owner in self.ids().filter(|&id| self[id].origin != Origin::Group) {
            for Lifted { check, member, condition } in lifter.definition(owner) {
                if let (Some(name), false) = (member, condition.is_relation()) {
                    placed.push((owner, moved(name, check, condition)));
                }
            }
        }
        for (owner, check) in placed {
            self.definitions[owner.0].ty.checks.push(check);
        }
        // One in a type that is only tried, or inside a boundary, is a part of another check.
        for definition in &mut self.definitions {
            definition.ty.visit_mut(&mut |ty| ty.checks.retain(|it| it.source != Source::Relation));
        }
    }

    /// Moves the check of a key's column to the type that has the key and its open type.
    ///
    /// An open type checks its own key, and has its own error and its own way to admit that fault.
    /// So the key's column is checked only where the open type is absent.
    pub(crate) fn lift_key_checks(&mut self) {
        for owner in self.ids() {
            let Some(all) =
                self[owner].ty.kind.members().filter(|_| self[owner].origin != Origin::Group)
            else {
                continue;
            };
            let (mut lifted, mut changed) = (Vec::new(), Vec::new());
            for member in self.flattened(all).filter(|member| !member.ty.checks.is_empty()) {
                let open = self.flattened(all).find(|open| {
                    let table = open.ty.innermost().and_then(|id| self.table(id));
                    open.sibling_key() == Some(&member.name)
                        && table.is_some_and(|it| !it.extensible)
                });
                let mut kept = member.clone();
                kept.ty.checks.retain(|check| {
                    let condition = match (check.source, open) {
                        (Source::Column, Some(open)) => {
                            let is_list = matches!(open.ty.kind, Kind::List { .. });
                            let is_sent = open.presence == Presence::Required
                                && all
                                    .members
                                    .iter()
                                    .any(|it| it.name == open.name && it.role == Role::Root);
                            if is_sent && !is_list {
                                return false;
                            }
                            let has_value = if is_list {
                                Condition::Nth(0, Condition::TRUE.into())
                            } else {
                                Condition::TRUE
                            };
                            Condition::any([
                                Condition::has(&open.name, has_value),
                                Condition::component(&member.name, check.condition.clone()),
                            ])
                        }
                        _ => return true,
                    };
                    lifted.push(moved(&member.name, check, condition));
                    false
                });
                changed.extend(
                    self.places(owner, &member.name)
                        .and_then(|mut it| it.pop())
                        .map(|place| (place, kept)),
                );
            }
            changed.into_iter().for_each(|(place, member)| self.set_member(place, member));
            self.definitions[owner.0].ty.checks.extend(lifted);
        }
    }
}
